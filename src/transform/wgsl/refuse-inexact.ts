// Stops at whatever WGSL cannot do exactly. A double may be copied, as two words, but nothing may be computed with it.

import { Unsupported } from "../../diagnostic.js";
import { runtimeCalls } from "../../ir/calls.js";
import type { Expression, Kernel, Statement } from "../../ir/kernel.js";
import { sizeOf } from "../../ir/types.js";
import { childrenOf, operandsOf, statementsOf, visitExpression } from "../../ir/walk.js";
import { someNode } from "../inspect.js";

const copies: readonly Expression["kind"][] = ["constant", "variable", "select", "bitcast"];

const computesWithDouble = (node: Expression): boolean =>
  !copies.includes(node.kind) && [node, ...childrenOf(node)].some(({ type }) => type === "f64");

function objectionTo(statement: Statement, { pointerSize }: Kernel): string | undefined {
  if (statement.kind === "print") return "it calls printf";
  if (statement.kind === "call") return `it ${runtimeCalls[statement.name].purpose}`;
  if (operandsOf(statement).some((operand) => someNode(operand, computesWithDouble))) {
    return "it computes in double precision, which WGSL lacks";
  }
  const bits = statement.kind === "atomic" ? 8 * sizeOf(statement.value.type, pointerSize) : 32;
  return bits === 32 ? undefined : `it updates ${bits} bits atomically, and WGSL's atomics have 32`;
}

export function refuseInexact(kernel: Kernel): void {
  for (const statement of statementsOf(kernel.body)) {
    const objection = objectionTo(statement, kernel);
    if (objection) throw new Unsupported(objection, statement.location);
  }
}

export const isFloatOperation = ({ kind, type }: Expression): boolean =>
  type === "f32" && (kind === "binary" || kind === "intrinsic");

/** A driver takes some milliseconds to compile each one's checks, and longer the more there are. */
const mostFloatOperations = 2000;

export function refuseLong(kernel: Kernel): Kernel {
  let count = 0;
  for (const operand of statementsOf(kernel.body).flatMap(operandsOf)) {
    visitExpression(operand, (node) => (count += Number(isFloatOperation(node))));
  }
  if (count > mostFloatOperations) {
    throw new Unsupported(
      `it has more than ${mostFloatOperations} float operations, which a driver is slow to compile exactly`,
    );
  }
  return kernel;
}
