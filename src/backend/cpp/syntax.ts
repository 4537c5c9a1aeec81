// The spelling of types, literals and operators in C++, with the parentheses that a reader needs.

import type { Type } from "../../ir/types.js";

export const scalarType = (type: Type): string => (type === "ptr" ? "Address" : type);

/** The type of one lane, as the SIMD library's templates take it. */
export const elementType = (type: Type): string => (type === "ptr" ? "uptr" : type === "bool" ? "u8" : type);

export const gangType: Readonly<Record<Type, string>> = {
  bool: "Mask",
  i8: "Int",
  u8: "UInt",
  i16: "Int",
  u16: "UInt",
  i32: "Int",
  u32: "UInt",
  i64: "Long",
  u64: "ULong",
  f32: "Float",
  f64: "Double",
  ptr: "Pointer",
};

/** A piece of an expression, and its outermost operator unless it binds tightly. */
export interface Code {
  readonly text: string;
  readonly operator?: string;
}

export const atom = (text: string): Code => ({ text });

export const call = (name: string, ...operands: readonly (Code | string)[]): Code =>
  atom(`${name}(${operands.map((operand) => (typeof operand === "string" ? operand : operand.text)).join(", ")})`);

const enclosed = (code: Code): string => (code.operator ? `(${code.text})` : code.text);

/** Operators whose order of binding every reader knows, loosest first. */
const familiar = [["&&", "||"], ["<", "<=", ">", ">=", "==", "!="], ["+", "-"], ["*", "/", "%"], ["prefix"]];
const rank = (operator: string): number => familiar.findIndex((level) => level.includes(operator));

export function infix(left: Code, operator: string, right: Code): Code {
  const bindsTighter = ({ operator: inner }: Code): boolean =>
    !inner || inner === "prefix" || (rank(operator) >= 0 && rank(inner) > rank(operator));
  const chains = left.operator !== undefined && (rank(operator) >= 2 ? rank(left.operator) === rank(operator) : false);
  const repeats = left.operator === operator && rank(operator) !== 1;
  const first = bindsTighter(left) || chains || repeats ? left.text : enclosed(left);
  return { text: `${first} ${operator} ${bindsTighter(right) ? right.text : enclosed(right)}`, operator };
}

export const prefix = (operator: string, operand: Code): Code => ({
  text: operator + enclosed(operand),
  operator: "prefix",
});

export function conditional(condition: Code, then: Code, otherwise: Code): Code {
  const [test, a, b] = [condition, then, otherwise].map((code) => (code.operator === "?" ? enclosed(code) : code.text));
  return { text: `${test} ? ${a} : ${b}`, operator: "?" };
}

function floatLiteral(value: number, single: boolean): Code {
  const suffix = single ? "f" : "";
  if (Number.isNaN(value)) return atom(`__builtin_nan${suffix}("")`);
  if (value < 0 || Object.is(value, -0)) return prefix("-", floatLiteral(-value, single));
  if (value === Infinity) return atom(`__builtin_inf${suffix}()`);
  // A float needs at most nine digits. Any fewer are tried first, for the reader.
  const candidates = single ? [6, 9].map((digits) => Number(value.toPrecision(digits))) : [];
  const digits = String(candidates.find((candidate) => Math.fround(candidate) === value) ?? value);
  return atom((/[.e]/.test(digits) ? digits : `${digits}.0`) + suffix);
}

const integerSuffix: Partial<Record<Type, string>> = { i32: "", u32: "u", i64: "ll", u64: "ull" };

export function literal(type: Type, value: bigint | number): Code {
  if (typeof value === "number") return floatLiteral(value, type === "f32");
  if (type === "bool") return atom(String(value !== 0n));
  const suffix = integerSuffix[type];
  if (suffix === undefined) return call(scalarType(type), type === "ptr" ? `${value}ull` : String(value));
  if (value >= 0n) return atom(value + suffix);
  // The least integer has no literal: its magnitude is too large for its type.
  const isLeast = -value === 1n << (type === "i32" ? 31n : 63n);
  return isLeast ? call(type, `${-value}ull`) : prefix("-", atom(-value + suffix));
}

/** A string literal for latin1 text. */
export function quote(text: string): string {
  const escape = (character: string): string =>
    character === "\n" ? "\\n" : `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${text.replace(/[^ -~]|["\\?]/g, escape)}"`;
}

/** A string literal for text that has been decoded, such as a file's name. It holds the text's UTF-8. */
export const quoteText = (text: string): string => quote(Buffer.from(text).toString("latin1"));
