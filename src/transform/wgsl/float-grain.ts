// Bounds that prove a float to be no denormal. A value's *grain* is a power of two that it is a multiple of: a sum is a
// multiple of its terms' finer grain however they cancel, and a product of the product of its factors' grains. Rounding
// keeps both true. Zero, infinity and NaN satisfy every bound.

import { unary } from "../../ir/build.js";
import type { Expression, ExpressionOf } from "../../ir/kernel.js";

/** Both are exponents of two. */
export interface Bound {
  /** A value that is not zero is at least this large. */
  readonly size: number;
  readonly grain: number;
  /** The exponent of a constant, which keeps a sum's grain from being much finer than its own. */
  readonly anchor?: number;
}

const fractionBits = 23;
const leastNormal = -126;

export function boundOf(size: number, grain = -Infinity): Bound {
  return { size: Math.max(size, grain), grain: Math.max(grain, size - fractionBits) };
}

export const anyFloat = boundOf(-149, -149);
export const normal = boundOf(leastNormal);
export const wholeNumber = boundOf(0, 0);
/** It may be a term of a sum. */
export const summable = boundOf(leastNormal, leastNormal);
/** The product of two of these is summable. */
export const sizeable = boundOf(-40);

export const satisfies = (bound: Bound, wanted: Bound): boolean =>
  bound.size >= wanted.size && bound.grain >= wanted.grain;

export const weakest = (...bounds: readonly Bound[]): Bound =>
  boundOf(Math.min(...bounds.map(({ size }) => size)), Math.min(...bounds.map(({ grain }) => grain)));

export function boundOfConstant(value: number): Bound {
  if (value === 0 || !Number.isFinite(value)) return boundOf(Infinity);
  const anchor = Math.floor(Math.log2(Math.abs(value)));
  let grain = anchor;
  while (!Number.isInteger(value / 2 ** grain)) grain--;
  return { ...boundOf(anchor, grain), anchor };
}

export const boundOfProduct = (a: Bound, b: Bound): Bound => boundOf(a.size + b.size, a.grain + b.grain);

/**
 * Either term may be an exact product, of 48 bits. Beside a constant, it either is less than half of that and cannot
 * cancel it, or has no bit far below the constant's.
 */
export function boundOfSum(a: Bound, b: Bound): Bound {
  const anchor = Math.max(a.anchor ?? -Infinity, b.anchor ?? -Infinity);
  return boundOf(-Infinity, Math.max(Math.min(a.grain, b.grain), anchor - 2 * (fractionBits + 1) - 2));
}

/** The factors and the term of a sum that may be one fused operation. */
export function fusedOperands(node: ExpressionOf<"binary">): [Expression, Expression, Expression] | undefined {
  const { operator, left, right } = node;
  if (operator !== "add" && operator !== "subtract") return undefined;
  const signed = (term: Expression): Expression => (operator === "add" ? term : unary("negate", term));
  if (left.kind === "binary" && left.operator === "multiply") return [left.left, left.right, signed(right)];
  return right.kind === "binary" && right.operator === "multiply" ? [signed(right.left), right.right, left] : undefined;
}
