// Short constructors for the statements that these passes add, and questions about statements.

import { compare, constant, read } from "../../ir/build.js";
import type { Body, Expression, Label, Statement, Variable } from "../../ir/kernel.js";
import { statementsOf, targetOf } from "../../ir/walk.js";

export const word = (value: number): Expression => constant("u32", value);
export const when = (condition: Expression, ...then: Body): Statement => ({ kind: "if", condition, then, else: [] });
export const assign = (target: Variable, value: Expression): Statement => ({ kind: "assign", target, value });

/** A loop that all threads of the block go round while the predicate holds for any. Each turn starts at a barrier. */
export function untilNoThread(predicate: Expression, name: string, body: Body): Statement {
  const label: Label = { name };
  const target: Variable = { name: "running", type: "u32" };
  const leave = when(compare("==", read(target), word(0)), { kind: "exit", label });
  return { kind: "loop", label, body: [{ kind: "vote", target, predicate }, leave, ...body] };
}

/** The labels outside a statement that exits inside it leave. */
export function escapesOf(statement: Statement): Set<Label> {
  const inside = statementsOf([statement]);
  const labels = new Set(inside.flatMap((inner) => (inner.kind === "exit" ? inner.label : [])));
  for (const inner of inside) if ("body" in inner) labels.delete(inner.label);
  return labels;
}

export const targetsIn = (body: Body): Variable[] => [
  ...new Set(statementsOf(body).flatMap((each) => targetOf(each) ?? [])),
];
