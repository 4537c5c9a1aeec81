// Finds where each variable is assigned. Most have one assignment, and can stand for its value.

import type { Body, Expression, Statement, Variable } from "../ir/kernel.js";
import { statementsOf, targetOf } from "../ir/walk.js";

export interface Definitions {
  all(variable: Variable): readonly Statement[];
  only(variable: Variable): Statement | undefined;
  /** The value of a variable whose only definition is an assignment. */
  valueOf(variable: Variable): Expression | undefined;
}

export function findDefinitions(body: Body): Definitions {
  const found = new Map<Variable, Statement[]>();
  for (const statement of statementsOf(body)) {
    const target = targetOf(statement);
    if (target && !found.get(target)?.push(statement)) found.set(target, [statement]);
  }
  const all = (variable: Variable): readonly Statement[] => found.get(variable) ?? [];
  const only = (variable: Variable): Statement | undefined =>
    all(variable).length === 1 ? all(variable)[0] : undefined;
  return {
    all,
    only,
    valueOf(variable) {
      const definition = only(variable);
      return definition?.kind === "assign" ? definition.value : undefined;
    },
  };
}
