// Drivers flush denormals, so an exact float operation tests its result and branches, which costs several times the
// operation. But denormals are rare. So a *run* of statements that changes nothing but variables is first done quickly,
// with few tests or none (see quick-copy.ts). Only a thread that ends in doubt puts its variables back and does the run
// again, exactly.

import { read } from "../../ir/build.js";
import type { Body, Expression, Kernel, Label, Pass, Statement, Variable } from "../../ir/kernel.js";
import { analyseLiveness, type Liveness } from "../../ir/liveness.js";
import {
  bodiesOf,
  mapBodies,
  mapExpressions,
  mapStatements,
  operandsOf,
  statementsOf,
  targetOf,
  variablesOf,
} from "../../ir/walk.js";
import { append, reachable } from "../graph.js";
import { someNode } from "../inspect.js";
import { copyBody } from "../unshare.js";
import { isMeeting } from "./converge-meetings.js";
import { countOperations, doubt, quickCopy } from "./quick-copy.js";
import { isFloatOperation } from "./refuse-inexact.js";
import { assign, escapesOf, targetsIn, when } from "./statements.js";
import { analyseUniformity } from "./uniformity.js";
import { chooseWatched, doubtIfFlagged, storageLoadedBy, watchStores } from "./watch-shared-floats.js";

/** The tests of a run with fewer cost as much as they save, unless it has a loop. */
const leastOperations = 4;
const harmless: readonly Statement["kind"][] = ["assign", "load", "if", "block", "loop", "exit"];

/** Moves the working out of a float from its store, which can be in no run, to the run before it. */
function withValueNamed(store: Statement): Statement | Body {
  if (store.kind !== "store" || !someNode(store.value, isFloatOperation)) return store;
  const result: Variable = { name: "result", type: store.value.type };
  return [
    { ...assign(result, store.value), location: store.location },
    { ...store, value: read(result) },
  ];
}

/** The uniform variables that decide whether threads meet. WGSL would not take them for uniform after a run. */
function findSteering(body: Body): ReadonlySet<Variable> {
  const statements = statementsOf(body);
  const holdsMeeting = (statement: Statement): boolean => statementsOf([statement]).some(isMeeting);
  const labels = new Set<Label>(statements.flatMap((each) => ("body" in each && holdsMeeting(each) ? each.label : [])));
  const steers = (fork: Statement): boolean =>
    fork.kind === "if" && (holdsMeeting(fork) || [...escapesOf(fork)].some((label) => labels.has(label)));
  const sources = new Map<Variable, Variable[]>();
  for (const statement of statements) {
    const target = targetOf(statement);
    if (target) for (const source of variablesOf(operandsOf(statement))) append(sources, target, source);
  }
  const { varies } = analyseUniformity(body);
  const steering = reachable(variablesOf(statements.filter(steers).flatMap(operandsOf)), (each) => sources.get(each));
  return new Set([...steering].filter((variable) => !varies(read(variable))));
}

/** The runs that are worth doing twice, at any depth. */
function findRuns(body: Body, steering: ReadonlySet<Variable>): Body[] {
  const isHarmless = (each: Statement): boolean =>
    harmless.includes(each.kind) && !("volatile" in each && each.volatile);
  const canRepeat = (statement: Statement): boolean =>
    statementsOf([statement]).every(isHarmless) &&
    escapesOf(statement).size === 0 &&
    !targetsIn([statement]).some((target) => steering.has(target));
  const rows: Statement[][] = [[]];
  const inner: Body[] = [];
  for (const statement of body) {
    if (canRepeat(statement)) {
      rows.at(-1)?.push(statement);
    } else {
      rows.push([]);
      inner.push(...bodiesOf(statement).flatMap((each) => findRuns(each, steering)));
    }
  }
  return [...rows.map(trimmed).filter(isWorthwhile), ...inner];
}

/** From the first statement with float arithmetic or a load of a shared float, to the last with arithmetic. */
function trimmed(row: Body): Body {
  const computes = (statement: Statement): boolean => countOperations([statement]) > 0;
  const first = row.findIndex((statement) => computes(statement) || storageLoadedBy(statement)?.kind === "shared");
  return row.slice(first, row.findLastIndex(computes) + 1);
}

const isWorthwhile = (run: Body): boolean =>
  countOperations(run) >= leastOperations ||
  countOperations(statementsOf(run).filter(({ kind }) => kind === "loop")) > 0;

/** A copy in which variables that are not `kept` are new ones, so that each is still assigned in one place. */
function withOwnTemporaries(run: Body, isKept: (variable: Variable) => boolean): Body {
  const copies = new Map(targetsIn(run).map((variable) => [variable, isKept(variable) ? variable : { ...variable }]));
  const rename = (node: Expression): Expression =>
    node.kind === "variable" ? read(copies.get(node.variable) ?? node.variable) : node;
  return mapStatements(mapExpressions(copyBody(run), rename), (statement) =>
    "target" in statement && statement.target
      ? { ...statement, target: copies.get(statement.target) ?? statement.target }
      : statement,
  );
}

function speculate(run: Body, liveness: Liveness, quickly: (isLive: (variable: Variable) => boolean) => Body): Body {
  const [first, last] = [run[0], run.at(-1)];
  if (!first || !last) return run;
  const [before, after] = [liveness.before(first), liveness.after(last)];
  const saved = targetsIn(run)
    .filter((variable) => before.has(variable))
    .map((variable) => ({ variable, copy: { name: `${variable.name}_before`, type: variable.type } }));
  const exact = withOwnTemporaries(run, (variable) => before.has(variable) || after.has(variable));
  return [
    ...saved.map(({ variable, copy }) => assign(copy, read(variable))),
    ...quickly((variable) => before.has(variable)),
    when(read(doubt), ...saved.map(({ variable, copy }) => assign(variable, read(copy))), ...exact),
  ];
}

export function speculationFor(fuseMultiplyAdd: boolean): Pass {
  return function speculateFloats(kernel: Kernel): Kernel {
    const body = mapStatements(copyBody(kernel.body), withValueNamed);
    const runs = findRuns(body, findSteering(body));
    if (runs.length === 0) return kernel;
    const liveness = analyseLiveness(body);
    const watched = chooseWatched(body, runs);
    const isVouchedFor = (load: Statement): boolean => watched.has(storageLoadedBy(load));
    const replacements = new Map<Statement, Body>();
    for (const run of runs) {
      const first = statementsOf(run).some(isVouchedFor) ? doubtIfFlagged() : [];
      const both = speculate(run, liveness, (isLive) =>
        quickCopy(run, first, { fuseMultiplyAdd, isLive, isVouchedFor }),
      );
      run.forEach((statement, index) => replacements.set(statement, index === 0 ? both : []));
    }
    const replace = (statements: Body): Body =>
      statements.flatMap((statement) => replacements.get(statement) ?? mapBodies(statement, replace));
    return { ...kernel, body: watchStores(replace(body), watched) };
  };
}
