// Prints expressions. WGSL's operators serve for 32-bit integers wherever they mean what the IR means. All else is a
// call of the library: 64-bit values are pairs of words, and floats go through functions that hold them to IEEE 754.
// Narrow integers are kept in a word, extended by their own signedness.

import { type Location, Unsupported } from "../../diagnostic.js";
import { constant, integerValue } from "../../ir/build.js";
import type { Comparison, Expression, ExpressionOf, Storage, Variable } from "../../ir/kernel.js";
import { symbols } from "../../ir/print.js";
import { bitsOf, isInteger, isSigned, type Type } from "../../ir/types.js";
import { fusedOperands } from "../../transform/wgsl/float-grain.js";
import type { FloatOptions } from "../../transform/wgsl/index.js";
import { comparesWithLimit, doubt, hasQuickForm, hasTriedForm } from "../../transform/wgsl/quick-copy.js";
import { wgslIntrinsics } from "./intrinsics.js";

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export const isLong = (type: Type): boolean => type.endsWith("64");

export function typeName(type: Type): string {
  if (type === "bool" || type === "f32") return type;
  if (isLong(type)) return "Long";
  return isSigned(type) ? "i32" : "u32";
}

/** An operand is in parentheses unless it is a name, a number or a call. This takes them off. */
export const bare = (text: string): string => (text.startsWith("(") ? text.slice(1, -1) : text);

/** Between arguments, WGSL would take `a < b, c > d` for a template. */
export const call = (name: string, ...operands: readonly string[]): string =>
  `${name}(${operands.map((text) => (/ [<>]/.test(text) ? text : bare(text))).join(", ")})`;

const infix = (left: string, operator: string, right: string): string => `(${left} ${operator} ${right})`;
export const wordLiteral = (value: bigint | number): string =>
  value < 0x10000 ? `${value}u` : `0x${value.toString(16)}u`;

const comparisonNames: Record<Comparison, string> = {
  "==": "equal",
  "!=": "unequal",
  "<": "less",
  "<=": "atMost",
  ">": "greater",
  ">=": "atLeast",
};

function floatLiteral(value: number): string {
  if (value !== 0 && Number.isFinite(value) && Math.abs(value) >= 2 ** -126 && Math.abs(value) < 2 ** 127) {
    const digits = [1, 2, 3, 4, 5, 6, 7, 8].find((count) => Math.fround(Number(value.toPrecision(count))) === value);
    return `${Number(value.toPrecision(digits ?? 9))}f`.replace(/^(-?\d+)f$/, "$1.0f");
  }
  const [bits = 0] = new Uint32Array(Float32Array.of(value).buffer);
  return bits === 0 ? "0.0f" : call("floatOfBits", wordLiteral(bits));
}

function literal({ type, value }: ExpressionOf<"constant">): string {
  if (type === "bool") return String(value !== 0n);
  if (type === "f32") return floatLiteral(Number(value));
  if (isLong(type)) {
    const { buffer } = typeof value === "number" ? Float64Array.of(value) : BigUint64Array.of(value);
    return call("Long", ...[...new Uint32Array(buffer)].map(wordLiteral));
  }
  if (!isSigned(type)) return wordLiteral(value);
  return value === -(2n ** 31n) ? `i32(${value})` : String(value);
}

/** A driver that knows a float to be zero or NaN simplifies arithmetic on it in ways that IEEE 754 forbids. */
export const hidden = (float: string): string => call("opaque", float);

const fromWord = (type: Type, word: string): string => (isSigned(type) ? call("i32", word) : word);

/** Makes a value of any type but a 64-bit one from its bits, which for a narrow integer may have others above them. */
export function fromBits(type: Type, word: string): string {
  if (type === "bool") return infix(word, "!=", "0u");
  if (type === "f32") return call("bitcast<f32>", word);
  if (!isInteger(type) || bitsOf(type) === 32) return fromWord(type, word);
  return call("extractBits", fromWord(type, word), "0u", `${bitsOf(type)}u`);
}

export class Expressions {
  /** Of the statement that is being printed. */
  location: Location | undefined;
  isInQuickBlock = false;

  constructor(
    private readonly nameOf: (entity: Variable | Storage) => string,
    private readonly floats: FloatOptions,
  ) {}

  print(node: Expression): string {
    switch (node.kind) {
      case "constant":
        return node.type === "f32" && !node.value ? hidden(literal(node)) : literal(node);
      case "variable":
        return this.nameOf(node.variable);
      case "coordinate":
        return `${node.coordinate}.${node.axis}`;
      case "lane":
        return "lane()";
      case "address":
        return this.nameOf(node.storage);
      case "offset":
        return infix(this.print(node.base), "+", this.scaled(node.index, node.scale));
      case "unary":
        return this.unary(node);
      case "binary":
        return this.binary(node);
      case "compare":
        return this.compare(node, this.isInQuickBlock);
      case "select":
        return this.call("select", node.else, node.then, node.condition);
      case "convert":
        return this.convert(node.type, node.operand);
      case "bitcast":
        if (node.type === "f32") return hidden(this.call("bitcast<f32>", node.operand));
        return isLong(node.type) ? this.print(node.operand) : this.call(`bitcast<${node.type}>`, node.operand);
      case "intrinsic": {
        const name = wgslIntrinsics[node.name];
        if (!name) throw new Unsupported(`it calls '${node.name}', which has no exact form in WGSL`, this.location);
        return this.floatCall(node, name, node.operands);
      }
    }
  }

  /** The low 32 bits of a value, as a u32. */
  bits(node: Expression): string {
    const known = integerValue(node);
    if (known !== undefined) return wordLiteral(BigInt.asUintN(32, known));
    if (node.type === "f32") return call("bitcast<u32>", this.exposed(node));
    if (isLong(node.type)) return call("lowWord", this.print(node));
    return typeName(node.type) === "u32" ? this.print(node) : this.call("u32", node);
  }

  /** For an operand whose bits are all that matters. */
  private exposed(node: Expression): string {
    return node.kind === "constant" ? literal(node) : this.print(node);
  }

  private call(name: string, ...operands: readonly Expression[]): string {
    return call(name, ...operands.map((operand) => this.print(operand)));
  }

  private scaled(index: Expression, scale: number): string {
    const known = integerValue(index);
    if (known !== undefined) return this.bits(constant("u32", known * BigInt(scale)));
    return scale === 1 ? this.bits(index) : infix(this.bits(constant("u32", scale)), "*", this.bits(index));
  }

  private unary({ operator, operand, type }: ExpressionOf<"unary">): string {
    const text = this.print(operand);
    if (operator === "not") return `(${type === "bool" ? "!" : "~"}${text})`;
    if (type === "f32" || isLong(type)) return call(type === "f32" ? "negateFloat" : "negateLong", text);
    return infix(type === "u32" ? "0u" : "0", "-", text);
  }

  private binary(node: ExpressionOf<"binary">): string {
    const { operator, left, right, type } = node;
    if (type === "f32") return this.floatBinary(node);
    const native = (symbol = symbols[operator]): string => infix(this.print(left), symbol, this.print(right));
    if (type === "bool" && operator === "xor") return native("!=");
    if (operator === "and" || operator === "or" || operator === "xor") return native();
    const minds = operator === "divide" || operator === "remainder" || operator === "shiftRight";
    if (isLong(type)) return this.call(`${operator}${minds && !isSigned(type) ? "Unsigned" : ""}Long`, left, right);
    if (!minds && operator !== "shiftLeft") return native();
    const known = integerValue(right);
    const isOrdinary = known !== undefined && (operator.startsWith("shift") ? known < 32n : known > 0n);
    return isOrdinary ? native() : this.call(`${operator}${isSigned(type) ? "Int" : "Unsigned"}`, left, right);
  }

  private floatBinary(node: ExpressionOf<"binary">): string {
    const fused = this.floats.fuseMultiplyAdd ? fusedOperands(node) : undefined;
    const name = fused ? "multiplyAdd" : `${node.operator}Float`;
    return this.floatCall(node, name, fused ?? [node.left, node.right]);
  }

  /** The library has a function with a prefix for each operation that has another form. */
  private floatCall(node: Expression, name: string, operands: readonly Expression[]): string {
    if (this.isInQuickBlock && hasTriedForm(node)) {
      return call(`tried${capitalised(name)}`, ...operands.map((each) => this.print(each)), `&${this.nameOf(doubt)}`);
    }
    if (!(this.isInQuickBlock || this.floats.flushDenormals) || !hasQuickForm(node))
      return this.call(name, ...operands);
    const print = (operand: Expression): string =>
      operand.kind === "unary" ? this.call("quickNegateFloat", operand.operand) : this.print(operand);
    return call(`quick${capitalised(name)}`, ...operands.map(print));
  }

  private compare(node: ExpressionOf<"compare">, isQuick = false): string {
    const { operator, left, right } = node;
    const { type } = left;
    if (type === "f32") {
      const name = comparisonNames[operator];
      const general = isQuick ? `quick${capitalised(name)}Float` : `${name}Float`;
      return call(comparesWithLimit(node) ? `${name}Limit` : general, this.print(left), this.exposed(right));
    }
    if (isLong(type))
      return infix(this.call(isSigned(type) ? "orderLong" : "orderUnsignedLong", left, right), operator, "0");
    return type === "bool"
      ? infix(this.bits(left), operator, this.bits(right))
      : infix(this.print(left), operator, this.print(right));
  }

  private convert(type: Type, operand: Expression): string {
    const from = operand.type;
    if (type === "ptr") return this.call("locate", operand);
    if (type === "bool")
      return this.compare({ kind: "compare", type, operator: "!=", left: operand, right: constant(from, 0) });
    if (type === "f32")
      return call(
        "opaque",
        this.call(isLong(from) ? `floatOf${isSigned(from) ? "" : "Unsigned"}Long` : "f32", operand),
      );
    if (from === "f32") {
      const isNarrow = isInteger(type) && bitsOf(type) < 32;
      if (isNarrow) return fromBits(type, call("u32", this.call("intOfFloat", operand)));
      const name = isLong(type) ? (isSigned(type) ? "long" : "unsignedLong") : isSigned(type) ? "int" : "unsigned";
      return this.call(`${name}OfFloat`, operand);
    }
    if (!isLong(type)) return fromBits(type, this.bits(operand));
    if (isLong(from)) return this.print(operand);
    return isSigned(from) ? this.call("longOfInt", operand) : call("Long", this.bits(operand), "0u");
  }
}
