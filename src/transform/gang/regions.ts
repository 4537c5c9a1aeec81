// Splits a kernel at its barriers. What lies between them becomes regions, each a loop over the block's gangs, and the
// control flow around them runs once for the block.
//
// A statement is at block level if it is or holds a barrier, or computes what such control flow depends on. Where that
// control flow differs between threads, the block keeps a set of running threads, as a gang keeps a mask.

import type { Body, Expression, Label, Statement, StatementOf, Variable } from "../../ir/kernel.js";
import { bodiesOf, operandsOf, statementsOf, targetOf, variablesOf } from "../../ir/walk.js";
import { exitsFrom, isBarrier } from "../inspect.js";
import type { Definitions } from "../definitions.js";
import type { Divergence } from "./divergence.js";
import { isUniform } from "./shapes.js";

/** Work for each gang. `partial` says that some threads of the block may not be running. */
export type GangStep = { readonly partial: boolean } & (
  | { readonly kind: "region"; readonly body: Body }
  | { readonly kind: "vote"; readonly statement: StatementOf<"vote"> }
  /** An `if` on which threads may disagree. */
  | { readonly kind: "fork"; readonly statement: StatementOf<"if">; readonly then: Steps; readonly else: Steps }
);

export type Step =
  | GangStep
  /** An assignment, load or exit. */
  | { readonly kind: "once"; readonly statement: Statement }
  | { readonly kind: "branch"; readonly condition: Expression; readonly then: Steps; readonly else: Steps }
  | { readonly kind: "scope"; readonly statement: StatementOf<"block" | "loop">; readonly body: Steps }
  /** Follows work from which threads may have left, and is skipped if none remains. */
  | { readonly kind: "guard"; readonly body: Steps };

export type Steps = readonly Step[];

export interface Split {
  readonly steps: Steps;
  /** The variables that have one value for the whole block. */
  readonly blockVariables: ReadonlySet<Variable>;
}

function findBlockLevel(
  body: Body,
  block: Divergence,
  definitions: Definitions,
  isAvailable: (variable: Variable) => boolean,
): { statements: Set<Statement>; variables: Set<Variable> } {
  const parents = new Map<Statement, Statement>();
  const exitsTo = new Map<Label, Statement[]>();
  const all = statementsOf(body);
  for (const statement of all) {
    for (const child of bodiesOf(statement).flat()) parents.set(child, statement);
    if (statement.kind === "exit" && !block.partialExits.has(statement)) {
      exitsTo.set(statement.label, [...(exitsTo.get(statement.label) ?? []), statement]);
    }
  }

  const variables = new Set<Variable>();
  // A set's iterator also visits what is added on the way.
  const statements = new Set<Statement>(all.filter(isBarrier));
  const demand = (variable: Variable): void => {
    if (variables.has(variable) || isAvailable(variable)) return;
    variables.add(variable);
    for (const definition of definitions.all(variable)) statements.add(definition);
  };
  for (const statement of statements) {
    const parent = parents.get(statement);
    if (parent) statements.add(parent);
    if ("body" in statement) exitsTo.get(statement.label)?.forEach((exit) => statements.add(exit));
    const operands = statement.kind === "vote" ? [] : operandsOf(statement);
    if (operands.every((operand) => isUniform(block.shapeOf(operand)))) {
      // An operand may be uniform for its range alone, and then it is a constant and reads nothing.
      for (const variable of variablesOf(operands)) if (isUniform(block.shapeOfVariable(variable))) demand(variable);
    }
    if (statement.kind === "vote" && isUniform(block.shapeOfVariable(statement.target))) demand(statement.target);
  }
  return { statements, variables };
}

/** `isAvailable` names the variables that are computed before any block starts. */
export function splitAtBarriers(
  body: Body,
  block: Divergence,
  definitions: Definitions,
  isAvailable: (variable: Variable) => boolean,
): Split {
  const blockLevel = findBlockLevel(body, block, definitions, isAvailable);
  const losesThreads = (statements: Body): boolean =>
    exitsFrom(statements).some((exit) => block.partialExits.has(exit));

  function stepsOf(statement: Statement, partial: boolean): Steps {
    switch (statement.kind) {
      case "barrier":
        return [];
      case "vote":
        return [{ kind: "vote", statement, partial }];
      case "if": {
        const { condition } = statement;
        const agreed = isUniform(block.shapeOf(condition));
        const arms = {
          then: split(statement.then, partial || !agreed),
          else: split(statement.else, partial || !agreed),
        };
        return [agreed ? { kind: "branch", condition, ...arms } : { kind: "fork", statement, partial, ...arms }];
      }
      case "block":
      case "loop": {
        const thinned = statement.kind === "loop" && block.divergentLabels.has(statement.label);
        return [{ kind: "scope", statement, body: split(statement.body, partial || thinned) }];
      }
      default:
        return [{ kind: "once", statement }];
    }
  }

  /** Whether an assignment can move up past these statements, and so need not end their region. */
  function canPrecede(statement: Statement, pending: Body): boolean {
    const target = statement.kind === "assign" && targetOf(statement);
    return !!target && !variablesOf(statementsOf(pending).flatMap(operandsOf)).has(target);
  }

  function split(statements: Body, partial: boolean): Steps {
    const steps: Step[] = [];
    let pending: Statement[] = [];
    const guarded = (from: number): Steps => {
      const rest = split(statements.slice(from), true);
      return rest.length > 0 ? [...steps, { kind: "guard", body: rest }] : steps;
    };
    for (const [index, statement] of statements.entries()) {
      if (!blockLevel.statements.has(statement)) {
        pending.push(statement);
        continue;
      }
      if (pending.length > 0 && (losesThreads(pending) || !canPrecede(statement, pending))) {
        steps.push({ kind: "region", body: pending, partial });
        if (losesThreads(pending)) return guarded(index);
        pending = [];
      }
      steps.push(...stepsOf(statement, partial));
      if (losesThreads([statement])) return guarded(index + 1);
    }
    return pending.length > 0 ? [...steps, { kind: "region", body: pending, partial }] : steps;
  }

  return { steps: split(body, false), blockVariables: blockLevel.variables };
}

/** Every step at any depth. */
export function allSteps(steps: Steps): Steps {
  return steps.flatMap((step) => {
    if (step.kind === "branch" || step.kind === "fork") return [step, ...allSteps(step.then), ...allSteps(step.else)];
    return step.kind === "scope" || step.kind === "guard" ? [step, ...allSteps(step.body)] : [step];
  });
}
