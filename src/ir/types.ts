// The types of IR values. All are scalars: structs and arrays live in storage and are reached through addresses.

export type IntegerType = "i8" | "u8" | "i16" | "u16" | "i32" | "u32" | "i64" | "u64";
export type FloatType = "f32" | "f64";

/** Arithmetic has 32 or 64 bits. Narrower integers are only loaded, stored, compared, selected and converted. */
export type Type = "bool" | IntegerType | FloatType | "ptr";

const bits = { i8: 8, u8: 8, i16: 16, u16: 16, i32: 32, u32: 32, i64: 64, u64: 64, f32: 32, f64: 64 } as const;

export const isInteger = (type: Type): type is IntegerType => type[0] === "i" || type[0] === "u";
export const isSigned = (type: Type): boolean => type[0] === "i";
export const isFloat = (type: Type): type is FloatType => type[0] === "f";
export const isCounted = (type: Type): type is IntegerType | "bool" => type === "bool" || isInteger(type);
export const bitsOf = (type: IntegerType | FloatType): number => bits[type];

/** The bytes that a value takes in memory. A bool is one byte, 0 or 1. */
export function sizeOf(type: Type, pointerSize: number): number {
  if (type === "ptr") return pointerSize;
  return type === "bool" ? 1 : bits[type] / 8;
}

export function limitsOf(type: IntegerType | "bool"): readonly [least: bigint, greatest: bigint] {
  const count = type === "bool" ? 2n : 1n << BigInt(bits[type]);
  return isSigned(type) ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}

/** Reduces an integer to the range of a type, as two's complement does. */
export function wrap(value: bigint, type: IntegerType): bigint {
  return isSigned(type) ? BigInt.asIntN(bits[type], value) : BigInt.asUintN(bits[type], value);
}
