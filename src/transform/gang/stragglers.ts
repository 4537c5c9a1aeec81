// Plans the scalar ending of a loop whose length depends on data. A gang stays in such a loop until its last lane is
// done, and a gather costs as much for one lane as for all. So the last few lanes finish one after another, each in a copy
// of the loop that has variables of its own.

import { read } from "../../ir/build.js";
import type { Statement, StatementOf, Variable } from "../../ir/kernel.js";
import { analyseLiveness } from "../../ir/liveness.js";
import { mapExpressions, mapStatements, operandsOf, statementsOf, targetOf, variablesOf } from "../../ir/walk.js";
import { exitsFrom } from "../inspect.js";
import { copyBody } from "../unshare.js";
import { analyseDivergence } from "./divergence.js";
import { scalarLayout } from "./layout.js";
import type { Plan } from "./plan.js";
import { isIrregular, isUniform } from "./shapes.js";
import { seesWarps } from "./warps.js";

export interface Copy {
  readonly original: Variable;
  readonly copy: Variable;
  /** Whether it starts with its lane's value, and whether the lane takes its last one. */
  readonly isInput: boolean;
  readonly isOutput: boolean;
}

export interface Stragglers {
  /** The copy of the loop, and the plan for printing it. */
  readonly loop: Statement;
  readonly plan: Plan;
  readonly copies: readonly Copy[];
  /** The number of lanes from which down it is used. */
  readonly fewest: number;
}

/** In statements. */
const longestLoop = 60;
const fewest = 4;

export function planStragglers(original: StatementOf<"block" | "loop">, plan: Plan): Stragglers | undefined {
  const { gang, liveness, moved, rangeOf } = plan;
  const body = mapStatements([original], (statement) => (moved.has(statement) ? [] : statement));
  const statements = statementsOf(body);
  const gathers = statements.some((access) => "address" in access && isIrregular(gang.shapeOf(access.address)));
  const speaks = statements.some(({ kind }) => kind === "print" || kind === "call" || kind === "trap");
  if (!gathers || speaks || statements.length > longestLoop) return undefined;
  if (exitsFrom(body).length > 0 || seesWarps({ ...plan.kernel, body })) return undefined;

  const assigned = new Set(statements.flatMap((statement) => targetOf(statement) ?? []));
  const varies = (variable: Variable): boolean => !isUniform(gang.shapeOfVariable(variable));
  const own = new Set([...assigned, ...[...variablesOf(statements.flatMap(operandsOf))].filter(varies)]);
  const renamed = new Map([...own].map((variable) => [variable, { ...variable }]));
  const copies = [...renamed].map(([variable, copy]) => ({
    original: variable,
    copy,
    isInput: !assigned.has(variable) || liveness.before(original).has(variable),
    isOutput: assigned.has(variable) && liveness.after(original).has(variable),
  }));

  const rename = (variable: Variable): Variable => renamed.get(variable) ?? variable;
  const reading = mapExpressions(copyBody(body), (node) =>
    node.kind === "variable" ? read(rename(node.variable)) : node,
  );
  const alone = mapStatements(reading, (statement) =>
    "target" in statement && statement.target ? { ...statement, target: rename(statement.target) } : statement,
  );
  const layout = scalarLayout;
  const shapes = analyseDivergence(alone, { layout, liveness: analyseLiveness(alone), rangeOf }, "gang");
  const [loop] = alone;
  return loop && { loop, plan: { ...plan, layout, gang: shapes }, copies, fewest };
}
