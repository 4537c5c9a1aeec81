// Works out a node whose operands are all constants, exactly as kernel.ts defines it.
// JavaScript does not keep the bits of a NaN, so whatever would make one is left for run time.

import { bitcast, constant } from "./build.js";
import type { BinaryOperator, Comparison, Expression } from "./kernel.js";
import { bitsOf, type IntegerType, isFloat, isInteger, limitsOf, sizeOf, type Type, wrap } from "./types.js";
import { childrenOf } from "./walk.js";

type Value = bigint | number;

const onIntegers: Record<BinaryOperator, (a: bigint, b: bigint) => bigint> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => (b === 0n ? -1n : a / b),
  remainder: (a, b) => (b === 0n ? -1n : a % b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shiftLeft: (a, b) => (b < 64n ? a << b : 0n),
  shiftRight: (a, b) => a >> b,
};

/** Rounding these in double and again in float gives the same as rounding once in float. */
const onFloats: Partial<Record<BinaryOperator, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
};

export const comparisons: Record<Comparison, (a: Value, b: Value) => boolean> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

function truncate(value: number, type: IntegerType): bigint | undefined {
  if (Number.isNaN(value)) return undefined;
  const [least, greatest] = limitsOf(type);
  if (value >= least && value <= greatest) return BigInt(Math.trunc(value));
  if (bitsOf(type) < 32) return undefined;
  return value < least ? least : greatest;
}

function converted(value: Value, type: Type): Value | boolean | undefined {
  if (type === "bool") return Number(value) !== 0;
  if (typeof value === "number") return isInteger(type) ? truncate(value, type) : value;
  const roundsTwice = type === "f32" && BigInt(Number(value)) !== value;
  return roundsTwice ? undefined : value;
}

function reinterpreted(value: Value, type: Type): Value | undefined {
  if (typeof value === "bigint") {
    const { buffer } = type === "f32" ? Uint32Array.of(Number(wrap(value, "u32"))) : BigUint64Array.of(value);
    return (type === "f32" ? new Float32Array(buffer) : new Float64Array(buffer))[0];
  }
  if (Number.isNaN(value)) return undefined;
  return type === "i32" || type === "u32"
    ? new Uint32Array(Float32Array.of(value).buffer)[0]
    : new BigUint64Array(Float64Array.of(value).buffer)[0];
}

function valueOf(node: Expression, a: Value, b: Value): Value | boolean | undefined {
  switch (node.kind) {
    case "unary":
      if (node.operator === "negate") return -a;
      return node.type === "bool" ? a === 0n : ~a;
    case "binary":
      return isFloat(node.type)
        ? onFloats[node.operator]?.(Number(a), Number(b))
        : onIntegers[node.operator](BigInt(a), BigInt(b));
    case "compare":
      return comparisons[node.operator](a, b);
    case "convert":
      return converted(a, node.type);
    case "bitcast":
      return reinterpreted(a, node.type);
    case "intrinsic":
      return ["sqrt", "sqrtf"].includes(node.name) ? Math.sqrt(Number(a)) : undefined;
    default:
      return undefined;
  }
}

/** The node's value if its operands are constants, or a select's condition is, and otherwise the node itself. */
export function evaluate(node: Expression): Expression {
  const [first, second = first] = childrenOf(node);
  if (first?.kind !== "constant") return node;
  if (node.kind === "select") return first.value ? node.then : node.else;
  if (second?.kind !== "constant") return node;
  const value = valueOf(node, first.value, second.value);
  return value === undefined || Number.isNaN(value) ? node : constant(node.type, value);
}

/** The bits of the NaN that a constant stands for. */
export const plainNaN = { f32: 0x7fc00000n, f64: 0x7ff8000000000000n } as const;

/** The value at a place in constant bytes, or nothing if that is outside them. Any other NaN stays a cast of its bits. */
export function decode(bytes: Uint8Array, offset: number, type: Type, pointerSize: number): Expression | undefined {
  const size = sizeOf(type, pointerSize);
  if (offset < 0 || offset + size > bytes.length) return undefined;
  const bits = bytes.subarray(offset, offset + size).reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
  if (!isFloat(type)) return constant(type, type === "bool" ? bits !== 0n : bits);
  if (bits === plainNaN[type]) return constant(type, NaN);
  return evaluate(bitcast(type, constant(size === 4 ? "u32" : "u64", bits)));
}
