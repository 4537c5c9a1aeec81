// Questions about expressions and statements that several passes ask.

import type { Body, Expression, Statement, StatementOf, Variable } from "../ir/kernel.js";
import { numbering } from "../ir/trie.js";
import { childrenOf, operandsOf, statementsOf, targetOf, visitExpression } from "../ir/walk.js";

export function countNodes(expression: Expression): number {
  return childrenOf(expression).reduce((count, child) => count + countNodes(child), 1);
}

export function someNode(expression: Expression, test: (node: Expression) => boolean): boolean {
  return test(expression) || childrenOf(expression).some((child) => someNode(child, test));
}

/** What tells a node from others of its kind and type, besides its children. */
function detailOf(node: Expression): unknown {
  switch (node.kind) {
    case "constant":
      return Object.is(node.value, -0) ? "-0" : node.value;
    case "variable":
      return node.variable;
    case "coordinate":
      return node.coordinate + node.axis;
    case "address":
      return node.storage;
    case "offset":
      return node.scale;
    case "intrinsic":
      return node.name;
    default:
      return "operator" in node && node.operator;
  }
}

/** Whether two expressions are written alike. */
export function same(a: Expression, b: Expression | undefined): boolean {
  if (a === b) return true;
  if (a.kind !== b?.kind || a.type !== b.type || detailOf(a) !== detailOf(b)) return false;
  const others = childrenOf(b);
  return childrenOf(a).every((child, index) => same(child, others[index]));
}

/** Makes a function that gives equal keys to expressions that are written alike. */
export function expressionKeys(): (expression: Expression) => string {
  const numberOf = numbering<unknown>();
  return (expression) => {
    let key = "";
    visitExpression(expression, (node) => (key += `${node.kind}${node.type}:${numberOf(detailOf(node))} `));
    return key;
  };
}

export const isBarrier = ({ kind }: Statement): boolean => kind === "barrier" || kind === "vote";

/** Whether control never reaches the end of a body, because each path through its last statement is an exit. */
export function alwaysExits(body: Body): boolean {
  const last = body.at(-1);
  return last?.kind === "exit" || (last?.kind === "if" && alwaysExits(last.then) && alwaysExits(last.else));
}

/** The exits in a body that leave it. */
export function exitsFrom(body: Body): readonly StatementOf<"exit">[] {
  const all = statementsOf(body);
  const inner = new Set(all.flatMap((statement) => ("body" in statement ? [statement.label] : [])));
  return all.filter((statement) => statement.kind === "exit").filter((exit) => !inner.has(exit.label));
}

/** The exit that is all of a body, if one is. */
export const onlyExit = (body: Body): StatementOf<"exit"> | undefined =>
  body.length === 1 && body[0]?.kind === "exit" ? body[0] : undefined;

export interface Usage {
  /** Whether the variable is assigned in one place and read in one place. */
  isTemporary(variable: Variable): boolean;
}

export function countUsage(body: Body): Usage {
  const reads = new Map<Variable, number>();
  const writes = new Map<Variable, number>();
  const count = (counts: typeof reads, variable: Variable): unknown =>
    counts.set(variable, (counts.get(variable) ?? 0) + 1);
  const countRead = (node: Expression): unknown => node.kind === "variable" && count(reads, node.variable);
  for (const statement of statementsOf(body)) {
    const target = targetOf(statement);
    if (target) count(writes, target);
    for (const operand of operandsOf(statement)) visitExpression(operand, countRead);
  }
  return {
    isTemporary: (variable) => reads.get(variable) === 1 && writes.get(variable) === 1,
  };
}
