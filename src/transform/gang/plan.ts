// Decides everything about running a kernel in one layout, so that the back end only has to print it: the shapes, the
// regions, and where each variable lives.
//
// A value that one region leaves to another is computed again where that is cheap and depends only on the thread's place
// and the arguments. Otherwise it is saved in an array with an element for each gang.

import { integerValue } from "../../ir/build.js";
import type { Body, Expression, Kernel, Statement, StatementOf, Variable } from "../../ir/kernel.js";
import { analyseLiveness, type Liveness } from "../../ir/liveness.js";
import { childrenOf, operandsOf, statementsOf, targetOf, variablesOf } from "../../ir/walk.js";
import { storageAt } from "../addresses.js";
import { type Definitions, findDefinitions } from "../definitions.js";
import { exitsFrom } from "../inspect.js";
import { type Backlog, findBacklogs } from "./backlogs.js";
import { analyseDivergence, type Divergence } from "./divergence.js";
import { bindThreads, isGiven, type Layout } from "./layout.js";
import { layOutPrivateStorage } from "./private.js";
import { analyseRanges, type RangeOf } from "./ranges.js";
import { allSteps, type GangStep, type Split, splitAtBarriers } from "./regions.js";
import { isUniform } from "./shapes.js";
import { splitTerms } from "./terms.js";

/** What one gang does before and after a step's own work. */
export interface Traffic {
  readonly restored: readonly Variable[];
  readonly recomputed: readonly StatementOf<"assign">[];
  readonly saved: readonly Variable[];
}

export interface Plan extends Split {
  readonly kernel: Kernel;
  readonly layout: Layout;
  readonly gang: Divergence;
  readonly block: Divergence;
  readonly rangeOf: RangeOf;
  readonly definitions: Definitions;
  readonly liveness: Liveness;
  readonly backlogs: readonly Backlog[];
  /** The loads of arguments, done once for all blocks. */
  readonly prologue: readonly StatementOf<"load">[];
  /** The statements that are done elsewhere than where they stand: the prologue, and what is recomputed. */
  readonly moved: ReadonlySet<Statement>;
  readonly savedVariables: ReadonlySet<Variable>;
  trafficOf(step: GangStep): Traffic;
}

/** In vector instructions, about what a save and a restore cost. */
const recomputationLimit = 4;

function readsArgument(statement: Statement): statement is StatementOf<"load"> {
  if (statement.kind !== "load" || storageAt(statement.address)?.kind !== "parameter") return false;
  return splitTerms(statement.address).terms.every((term) => integerValue(term.index) !== undefined);
}

/** The statements that a step runs for each gang, and the first of them. A fork runs only its test. */
function workOf(step: GangStep): { readonly start: Statement | undefined; readonly statements: Body } {
  if (step.kind === "region") return { start: step.body[0], statements: statementsOf(step.body) };
  return { start: step.statement, statements: [step.statement] };
}

/** The vector instructions that it takes to compute a variable from scratch, or Infinity if it cannot be. */
function recomputationCost(
  definitions: Definitions,
  gang: Divergence,
  isAvailable: (variable: Variable) => boolean,
): (variable: Variable) => number {
  const costs = new Map<Variable, number>();
  function ofVariable(variable: Variable): number {
    if (isAvailable(variable)) return 0;
    const value = definitions.valueOf(variable);
    if (!costs.has(variable)) {
      costs.set(variable, Infinity);
      if (value) costs.set(variable, ofExpression(value));
    }
    return costs.get(variable) ?? Infinity;
  }
  function ofExpression(expression: Expression): number {
    if (expression.kind === "variable") return ofVariable(expression.variable);
    const divides = expression.kind === "binary" && ["divide", "remainder"].includes(expression.operator);
    const slow = expression.kind === "intrinsic" || (divides && expression.right.kind !== "constant");
    const own = slow ? Infinity : gang.shapeOf(expression).kind === "varying" ? 1 : 0.05;
    return childrenOf(expression).reduce((sum, child) => sum + ofExpression(child), own);
  }
  return ofVariable;
}

export function planKernel(source: Kernel, layout: Layout, mayWait: boolean): Plan {
  const kernel = layOutPrivateStorage(bindThreads(source, layout), layout);
  const definitions = findDefinitions(kernel.body);
  const liveness = analyseLiveness(kernel.body);
  const rangeOf = analyseRanges(definitions, layout);
  const gang = analyseDivergence(kernel.body, { layout, liveness, rangeOf }, "gang");
  const block = analyseDivergence(kernel.body, { layout, liveness, rangeOf }, "block");

  const prologue = statementsOf(kernel.body)
    .filter(readsArgument)
    .filter(({ target }) => definitions.only(target) && isUniform(gang.shapeOfVariable(target)));
  const argumentVariables = new Set(prologue.map((load) => load.target));
  const isAvailable = (variable: Variable): boolean => isGiven(variable) || argumentVariables.has(variable);
  const split = splitAtBarriers(kernel.body, block, definitions, isAvailable);
  const isOwn = (variable: Variable): boolean => !isAvailable(variable) && !split.blockVariables.has(variable);

  /** The variables that a step reads or blends into, which may have their values from an earlier one. */
  function inputsOf(step: GangStep): readonly Variable[] {
    const { start, statements } = workOf(step);
    const live = start && liveness.before(start);
    const blended = statements.filter((statement) => gang.blends.has(statement)).flatMap((s) => targetOf(s) ?? []);
    const read = [...variablesOf(statements.flatMap(operandsOf))].filter((variable) => live?.has(variable));
    // A variable that is assigned on some paths only must carry its old value through the others.
    const passing = statements.flatMap((statement) => targetOf(statement) ?? []).filter((target) => live?.has(target));
    return [...new Set([...read, ...passing, ...blended])].filter(isOwn);
  }

  const gangSteps = allSteps(split.steps).filter((step) => "partial" in step);
  const crossing = new Set(
    gangSteps.flatMap((step) => {
      const { start } = workOf(step);
      // Nothing comes before the kernel's first step, so what is live there is merely uninitialised.
      return start && step !== split.steps[0]
        ? inputsOf(step).filter((input) => liveness.before(start).has(input))
        : [];
    }),
  );
  const costOf = recomputationCost(definitions, gang, isAvailable);
  const isRecomputed = (variable: Variable): boolean => isOwn(variable) && costOf(variable) <= recomputationLimit;
  const savedVariables = new Set([...crossing].filter((variable) => !isRecomputed(variable)));

  /** The assignments that compute these variables and what they depend on, each after those that it needs. */
  function recipe(wanted: Iterable<Variable>, found = new Set<StatementOf<"assign">>()): Set<StatementOf<"assign">> {
    for (const variable of wanted) {
      const definition = definitions.only(variable);
      if (definition?.kind !== "assign" || found.has(definition) || !isRecomputed(variable)) continue;
      recipe(variablesOf([definition.value]), found).add(definition);
    }
    return found;
  }
  const moved = new Set<Statement>([...prologue, ...recipe(crossing)]);

  function trafficOf(step: GangStep): Traffic {
    const statements = workOf(step).statements.filter((statement) => !moved.has(statement));
    const read = [...variablesOf(statements.flatMap(operandsOf))];
    const ends = step.kind === "region" ? step.body.slice(-1) : [step.statement];
    const exits = step.kind === "region" ? exitsFrom(step.body) : [];
    const later = [...ends.map(liveness.after), ...exits.map((exit) => liveness.afterLabel(exit.label))];
    const assigned = new Set(statements.flatMap((statement) => targetOf(statement) ?? []));
    return {
      restored: step === split.steps[0] ? [] : inputsOf(step).filter((variable) => savedVariables.has(variable)),
      recomputed: [...recipe(read.filter((variable) => definitions.all(variable).some((d) => moved.has(d))))],
      saved: [...assigned].filter((target) => savedVariables.has(target) && later.some((live) => live.has(target))),
    };
  }

  const analyses = { gang, block, rangeOf, definitions, liveness };
  const backlogs = mayWait ? [] : findBacklogs(kernel.body, definitions, argumentVariables);
  return { ...split, ...analyses, kernel, layout, backlogs, prologue, moved, savedVariables, trafficOf };
}
