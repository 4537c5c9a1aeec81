// Finds how an expression varies across the lanes of a gang, given how its variables do.
//
// An affine value is `base + step * (the lane's place in its row)`, wrapping as its type does, with one base for the gang
// or one for each row. A step of 0 makes it uniform. The rules have one invariant: the base of an affine result is the
// same operation on the operands' bases, so it is computed by scalar code.

import { integerValue } from "../../ir/build.js";
import type { Expression, ExpressionOf, Variable } from "../../ir/kernel.js";
import { bitsOf, isFloat, isInteger } from "../../ir/types.js";
import { childrenOf } from "../../ir/walk.js";
import type { RangeOf } from "./ranges.js";

export interface Affine {
  readonly kind: "affine";
  readonly step: number;
  readonly perRow: boolean;
  /** The base is a multiple of 2 to this power. */
  readonly alignment: number;
}

/** An `irregular` value comes from data, not from thread indices alone, so neighbouring lanes are seldom alike. */
export type Shape = Affine | { readonly kind: "varying"; readonly irregular: boolean };

export const affine = (step: number, perRow = false, alignment = 0): Affine => ({
  kind: "affine",
  step,
  perRow,
  alignment: Math.min(alignment, 64),
});
export const varying = (irregular: boolean): Shape => ({ kind: "varying", irregular });

export const isLevel = (shape: Shape): shape is Affine => shape.kind === "affine" && shape.step === 0;
export const isUniform = (shape: Shape): boolean => isLevel(shape) && !shape.perRow;
export const isIrregular = (shape: Shape): boolean => shape.kind === "varying" && shape.irregular;

/** The shape of a variable that may hold either. */
export function join(a: Shape, b: Shape): Shape {
  if (a.kind === "affine" && b.kind === "affine" && a.step === b.step) {
    return affine(a.step, a.perRow || b.perRow, Math.min(a.alignment, b.alignment));
  }
  return varying(isIrregular(a) || isIrregular(b));
}

function trailingZeros(value: bigint): number {
  return value === 0n ? 64 : (value & -value).toString(2).length - 1;
}

/** Larger steps gain nothing over a gather, and this keeps a gang's span in bytes within 32 bits. */
export const largestStep = 2 ** 22;

export interface ShapeContext {
  readonly rowWidth: number;
  /** blockDim.x is a multiple of 2 to this power. */
  readonly blockAlignment: number;
  readonly rangeOf: RangeOf;
  shapeOfVariable(variable: Variable): Shape;
}

export interface Shapes {
  shapeOf(expression: Expression): Shape;
  /** Whether an affine integer is still affine when it is widened. */
  neverWraps(expression: Expression): boolean;
}

/** The answers are remembered, so they hold only while the variables' shapes stay the same. */
export function shapeRules({ rowWidth, blockAlignment, rangeOf, shapeOfVariable }: ShapeContext): Shapes {
  const known = new WeakMap<Expression, Shape>();

  /** If the lanes of a row differ only in some low bits, which are zero in the base: how many. */
  function laneBits({ step, alignment }: Affine): number | undefined {
    const bits = step > 0 ? (step * (rowWidth - 1)).toString(2).length : Infinity;
    return bits <= Math.min(alignment, 30) ? bits : undefined;
  }

  function neverWraps(expression: Expression): boolean {
    const shape = shapeOf(expression);
    if (shape.kind === "varying") return false;
    if (shape.step === 0 || !isInteger(expression.type) || bitsOf(expression.type) === 64) return true;
    const { min, max } = rangeOf(expression);
    return laneBits(shape) !== undefined || max - min + BigInt(Math.abs(shape.step)) < 1n << 32n;
  }

  /** Division and bitwise operations, where the other operand leaves the lanes' bits alone or drops them all. */
  function splitByBits(expression: ExpressionOf<"binary">, a: Affine, b: Affine): number | undefined {
    const { operator, left, right } = expression;
    if (a.step === 0 && (operator === "or" || operator === "xor")) {
      return a.alignment >= (laneBits(b) ?? Infinity) ? b.step : undefined;
    }
    const bits = laneBits(a);
    if (bits === undefined || b.step !== 0) return undefined;
    const value = integerValue(right);
    const clear = b.alignment >= bits;
    const dividesRows = clear && rangeOf(left).min >= 0n && rangeOf(right).min > 0n;
    switch (operator) {
      case "and":
        return clear ? 0 : value !== undefined && trailingZeros(value + 1n) >= bits ? a.step : undefined;
      case "or":
      case "xor":
        return clear ? a.step : undefined;
      case "shiftRight":
        return rangeOf(right).min >= bits ? 0 : undefined;
      case "divide":
        return dividesRows ? 0 : undefined;
      default:
        return dividesRows ? a.step : undefined;
    }
  }

  function stepOfBinary(expression: ExpressionOf<"binary">, a: Affine, b: Affine): number | undefined {
    const signed = (side: Expression): number => {
      const value = integerValue(side);
      return value !== undefined && isInteger(side.type) ? Number(BigInt.asIntN(bitsOf(side.type), value)) : NaN;
    };
    switch (expression.operator) {
      case "add":
        return a.step + b.step;
      case "subtract":
        return a.step - b.step;
      case "multiply":
        return a.step === 0 ? b.step * signed(expression.left) : a.step * signed(expression.right);
      case "shiftLeft":
        return a.step * 2 ** Number(integerValue(expression.right) ?? NaN);
      default:
        return splitByBits(expression, a, b);
    }
  }

  function alignmentOfBinary({ operator, right }: ExpressionOf<"binary">, a: Affine, b: Affine): number {
    switch (operator) {
      case "multiply":
        return a.alignment + b.alignment;
      case "and":
        return Math.max(a.alignment, b.alignment);
      case "shiftLeft":
        return a.alignment + Number(rangeOf(right).min);
      case "shiftRight":
        return Math.max(0, Math.min(a.alignment, 31) - Number(rangeOf(right).max));
      case "divide":
        return 0;
      case "remainder":
        return rangeOf(right).min > 0n ? Math.min(a.alignment, b.alignment) : 0;
      default:
        return Math.min(a.alignment, b.alignment);
    }
  }

  /** Whether all lanes of a row fall on the same side of a comparison. */
  function decidesRows({ operator, left, right }: ExpressionOf<"compare">, a: Affine, b: Affine): boolean {
    if (operator === "==" || operator === "!=") return a.step === b.step;
    const [ramp, level, bound] = a.step !== 0 ? [a, b, right] : [b, a, left];
    const bits = laneBits(ramp);
    if (bits === undefined || level.step !== 0) return false;
    // The outcome changes at the bound itself, or just after it.
    if ((operator === "<" || operator === ">=") === (a.step !== 0)) return level.alignment >= bits;
    const value = integerValue(bound);
    return value !== undefined && trailingZeros(value + 1n) >= bits;
  }

  /** The step and alignment of an operation on affine operands. An undefined step means that it varies. */
  function combine(expression: Expression, operands: readonly Affine[]): [number | undefined, number] {
    const level = operands.every((operand) => operand.step === 0);
    const [a = affine(0), b = a, c = a] = operands;
    if (isFloat(expression.type)) return [level ? 0 : undefined, 0];
    switch (expression.kind) {
      case "unary":
        return [-a.step, expression.operator === "negate" ? a.alignment : 0];
      case "binary":
        return [level ? 0 : stepOfBinary(expression, a, b), alignmentOfBinary(expression, a, b)];
      case "compare":
        return [level || decidesRows(expression, a, b) ? 0 : undefined, 0];
      case "select":
        return [b.step === c.step ? b.step : undefined, Math.min(b.alignment, c.alignment)];
      case "offset":
        return [neverWraps(expression.index) ? a.step + b.step * expression.scale : undefined, 0];
      case "convert": {
        const { type, operand } = expression;
        const alignment = isInteger(type) && isInteger(operand.type) ? a.alignment : 0;
        const bits = isInteger(type) ? bitsOf(type) : type === "ptr" ? 64 : 0;
        return [level || bits === 32 || (bits === 64 && neverWraps(operand)) ? a.step : undefined, alignment];
      }
      default:
        return [level ? 0 : undefined, 0];
    }
  }

  function compute(expression: Expression): Shape {
    const { min, max } = rangeOf(expression);
    if (min === max) return affine(0, false, trailingZeros(min));
    if (expression.kind === "variable") return shapeOfVariable(expression.variable);
    if (expression.kind === "coordinate") {
      return affine(0, false, expression.coordinate === "blockDim" && expression.axis === "x" ? blockAlignment : 0);
    }
    const operands = childrenOf(expression).map(shapeOf);
    const affines = operands.filter((operand) => operand.kind === "affine");
    if (affines.length === operands.length) {
      const [step, alignment] = combine(expression, affines);
      const perRow = affines.some((operand) => operand.perRow);
      if (step !== undefined && Math.abs(step) <= largestStep) return affine(step || 0, perRow, alignment);
    }
    return varying(isFloat(expression.type) || operands.some(isIrregular));
  }

  function shapeOf(expression: Expression): Shape {
    let shape = known.get(expression);
    if (!shape) known.set(expression, (shape = compute(expression)));
    return shape;
  }

  return { shapeOf, neverWraps };
}
