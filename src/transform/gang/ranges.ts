// Bounds the value of each integer expression. The bounds use no branch conditions, so they hold in every lane of a
// gang, masked or not. They show that an index does not wrap, that a dividend is not negative, or that a test is decided.

import { mostThreads } from "../../ir/block.js";
import type { Expression, ExpressionOf, Variable } from "../../ir/kernel.js";
import { isCounted, limitsOf, type Type } from "../../ir/types.js";
import type { Definitions } from "../definitions.js";
import { given, type Layout, slotsOf, widestGrid } from "./layout.js";

export interface Range {
  readonly min: bigint;
  readonly max: bigint;
}

export type RangeOf = (expression: Expression) => Range;

const between = (min: number | bigint, max: number | bigint): Range => ({ min: BigInt(min), max: BigInt(max) });
const lesser = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const greater = (a: bigint, b: bigint): bigint => (a > b ? a : b);
const spanning = (...values: bigint[]): Range => ({ min: values.reduce(lesser), max: values.reduce(greater) });

const whole = (type: Type): Range => between(...limitsOf(isCounted(type) ? type : "u64"));

function ofBinary({ operator, type }: ExpressionOf<"binary">, a: Range, b: Range): Range | undefined {
  const corners = (apply: (x: bigint, y: bigint) => bigint): Range =>
    spanning(apply(a.min, b.min), apply(a.min, b.max), apply(a.max, b.min), apply(a.max, b.max));
  if (type === "bool") {
    return operator === "and" ? corners((x, y) => x & y) : operator === "or" ? corners((x, y) => x | y) : undefined;
  }
  switch (operator) {
    case "add":
      return corners((x, y) => x + y);
    case "subtract":
      return corners((x, y) => x - y);
    case "multiply":
      return corners((x, y) => x * y);
    case "divide":
      return b.min > 0n ? corners((x, y) => x / y) : undefined;
    case "remainder":
      return b.min > 0n && a.min >= 0n ? between(0, lesser(a.max, b.max - 1n)) : undefined;
    case "shiftLeft":
      return b.max < 64n ? corners((x, y) => x << y) : undefined;
    case "shiftRight":
      return corners((x, y) => x >> y);
    case "and": {
      const limits = [a, b].filter((side) => side.min >= 0n).map((side) => side.max);
      return limits.length > 0 ? between(0, limits.reduce(lesser)) : undefined;
    }
    case "or":
    case "xor":
      return a.min >= 0n && b.min >= 0n
        ? between(0, (1n << BigInt((a.max | b.max).toString(2).length)) - 1n)
        : undefined;
  }
}

function ofComparison({ operator }: ExpressionOf<"compare">, a: Range, b: Range): Range {
  const [below, above] = [a.min < b.max, a.max > b.min];
  const equal = a.min <= b.max && b.min <= a.max;
  const outcomes = [
    ...(below ? [operator.startsWith("<") || operator === "!="] : []),
    ...(above ? [operator.startsWith(">") || operator === "!="] : []),
    ...(equal ? [operator.endsWith("=") && operator !== "!="] : []),
  ];
  return spanning(...outcomes.map(BigInt));
}

/** Whether a layout is used only for launches within `widestGrid`. */
export const boundsGrid = (layout: Layout): boolean => layout.kind !== "table" && layout.lanes > 1;

export const mostBlocksAlongX = (layout: Layout): number =>
  layout.kind === "exact" ? Math.floor(widestGrid / layout.size.x) : 2 ** 31 - 1;

function ofCoordinate({ coordinate, axis }: ExpressionOf<"coordinate">, layout: Layout): Range {
  if (coordinate === "blockDim") return between(1, mostThreads);
  const blocks = axis === "x" ? mostBlocksAlongX(layout) : 65535;
  return coordinate === "gridDim" ? between(1, blocks) : between(0, blocks - 1);
}

/** Whether it is blockDim.x times blockIdx.x or gridDim.x. */
function countsThreadsAlongX(expression: ExpressionOf<"binary">): boolean {
  const factors = [expression.left, expression.right].flatMap((side) =>
    side.kind === "coordinate" && side.axis === "x" ? [side.coordinate] : [],
  );
  return (
    expression.operator === "multiply" && factors.length === 2 && factors.filter((f) => f === "blockDim").length === 1
  );
}

export function analyseRanges(definitions: Definitions, layout: Layout): RangeOf {
  const lastIndex = mostThreads - 1;
  const ofVariable = new Map<Variable, Range>([
    [given.first, between(0, slotsOf(layout) - layout.lanes)],
    [given.laneInGang, between(0, layout.lanes - 1)],
    [given.laneInRow, between(0, layout.rowWidth - 1)],
    [given.x, between(0, layout.kind === "aligned" ? mostThreads - layout.lanes : lastIndex)],
    [given.y, between(0, lastIndex)],
    [given.z, between(0, lastIndex)],
  ]);
  const known = new WeakMap<Expression, Range>();

  function variableRange(variable: Variable): Range | undefined {
    const value = definitions.valueOf(variable);
    if (value && !ofVariable.has(variable)) {
      // The first entry ends the search if the variable depends on itself.
      ofVariable.set(variable, whole(variable.type));
      ofVariable.set(variable, rangeOf(value));
    }
    return ofVariable.get(variable);
  }

  /** Bounds on the result as it would be with no wrapping. */
  function unbounded(expression: Expression): Range | undefined {
    switch (expression.kind) {
      case "constant":
        return between(expression.value, expression.value);
      case "variable":
        return variableRange(expression.variable);
      case "coordinate":
        return ofCoordinate(expression, layout);
      case "convert":
        return isCounted(expression.operand.type) && expression.type !== "bool"
          ? rangeOf(expression.operand)
          : undefined;
      case "unary": {
        const { min, max } = rangeOf(expression.operand);
        if (expression.type === "bool") return between(1n - max, 1n - min);
        return expression.operator === "negate" ? between(-max, -min) : undefined;
      }
      case "binary":
        if (boundsGrid(layout) && countsThreadsAlongX(expression)) return between(0, widestGrid);
        return ofBinary(expression, rangeOf(expression.left), rangeOf(expression.right));
      case "compare":
        if (!isCounted(expression.left.type)) return undefined;
        return ofComparison(expression, rangeOf(expression.left), rangeOf(expression.right));
      case "select": {
        const [a, b] = [rangeOf(expression.then), rangeOf(expression.else)];
        return spanning(a.min, a.max, b.min, b.max);
      }
      default:
        return undefined;
    }
  }

  function rangeOf(expression: Expression): Range {
    let range = known.get(expression);
    if (!range) {
      const limit = whole(expression.type);
      const exact = isCounted(expression.type) ? unbounded(expression) : undefined;
      range = exact && exact.min >= limit.min && exact.max <= limit.max ? exact : limit;
      known.set(expression, range);
    }
    return range;
  }

  return rangeOf;
}
