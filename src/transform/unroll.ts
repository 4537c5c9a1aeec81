// Unrolls loops whose number of turns is known, inner ones first and within a budget.
//
// A counter is a variable that is constant on entry and that the loop assigns only at its top level. The turns are
// counted by running the counters' assignments until one of the loop's tests holds, so any recurrence will do.
// The copies still assign the counters; propagation then makes them constants.

import { integerValue, read } from "../ir/build.js";
import type { Body, Expression, Kernel, Label, Statement, StatementOf, Storage, Variable } from "../ir/kernel.js";
import { bodiesOf, mapStatements, statementsOf, targetOf, variablesOf } from "../ir/walk.js";
import { splitAddress, storageAt } from "./addresses.js";
import { Flow } from "./flow.js";
import { substitute } from "./fold.js";
import { append, reachable } from "./graph.js";
import { alwaysExits, countNodes, isBarrier, someNode } from "./inspect.js";
import { copyBody } from "./unshare.js";

type Loop = StatementOf<"loop">;
type Values = Map<Variable, Expression>;

/**
 * The most turns, and the most statements of the loop and of the kernel after unrolling, by what there is to gain.
 * The last bounds the host compiler's time.
 */
const budgets = {
  /** The counter and its test. */
  plain: { turns: 32, statements: 192, kernel: 400 },
  /** Constant distances and bounds for barriers and shuffles. */
  cooperative: { turns: 32, statements: 400, kernel: 800 },
  /** An array in registers. */
  privateArray: { turns: 64, statements: 600, kernel: 1200 },
  /** Nothing, unless the loop does not repeat. */
  none: { turns: 1, statements: Infinity, kernel: 0 },
} as const;

/** A statement with a long expression counts once more for each this many nodes. */
const nodesInStatement = 12;

function isFixed(value: Expression): boolean {
  return value.kind === "constant" || splitAddress(value).base.kind === "address";
}

function sizeOf(statements: readonly Statement[]): number {
  const extra = (statement: Statement): number =>
    "value" in statement ? Math.floor(countNodes(statement.value) / nodesInStatement) : 0;
  return statements.reduce((size, statement) => size + 1 + extra(statement), 0);
}

/** For each loop, the values of its counters on entry. */
function findCounters(body: Body): Map<Label, Values> {
  const counters = new Map<Label, Values>();
  Flow.walk(body, {
    rewrite(statement, flow) {
      if (statement.kind !== "loop") return statement;
      const values: Values = new Map();
      for (const inner of statement.body) {
        const entry = inner.kind === "assign" && flow.definitionOf(read(inner.target), isFixed);
        if (entry) values.set(inner.target, entry.value);
      }
      counters.set(statement.label, values);
      return statement;
    },
  });
  return counters;
}

/** Private storage that is indexed by a loaded or thread's own value, which no unrolling can make constant. */
function findIndexedStorage(statements: readonly Statement[]): Set<Storage | undefined> {
  const isInput = ({ kind }: Expression): boolean => kind === "coordinate" || kind === "lane";
  const inputs: Variable[] = [];
  const users = new Map<Variable, Variable[]>();
  for (const statement of statements) {
    const target = targetOf(statement);
    if (!target) continue;
    if (statement.kind !== "assign" || someNode(statement.value, isInput)) inputs.push(target);
    else for (const source of variablesOf([statement.value])) append(users, source, target);
  }
  const unknown = reachable(inputs, (variable) => users.get(variable));
  const isUnknown = (node: Expression): boolean =>
    isInput(node) || (node.kind === "variable" && unknown.has(node.variable));
  return new Set(
    statements.flatMap((access) =>
      "address" in access && someNode(access.address, isUnknown) ? [storageAt(access.address)] : [],
    ),
  );
}

function budgetFor(
  inner: readonly Statement[],
  counters: Values,
  indexed: Set<Storage | undefined>,
): keyof typeof budgets {
  const mayBeFreed = (address: Expression): boolean => {
    const storage = storageAt(address);
    return storage?.kind === "private" && !indexed.has(storage);
  };
  const indexesArray = (access: Statement): boolean =>
    "address" in access && !isFixed(access.address) && mayBeFreed(access.address);
  if (inner.some(indexesArray) || [...counters.values()].some(mayBeFreed)) return "privateArray";
  if (inner.some(({ kind }) => kind === "loop")) return "none";
  if (inner.some((statement) => isBarrier(statement) || statement.kind === "collective")) return "cooperative";
  return inner.filter(({ kind }) => kind === "exit").length === 1 ? "plain" : "none";
}

interface Ending {
  /** The number of whole turns. */
  readonly turns: number;
  /** What runs of the turn after those. */
  readonly last: Body;
}

function findEnding(loop: Loop, counters: Values, mostTurns: number): Ending | undefined {
  const values = new Map(counters);
  const valueOf = (expression: Expression): Expression =>
    substitute(expression, (node) => (node.kind === "variable" ? values.get(node.variable) : undefined));
  const steps = loop.body.map((statement) => ({
    statement,
    assigned: [statement, ...statementsOf(bodiesOf(statement).flat())].flatMap((inner) => targetOf(inner) ?? []),
  }));
  for (let turns = 0; turns <= mostTurns; turns++) {
    for (const [index, { statement, assigned }] of steps.entries()) {
      if (statement.kind === "if" && alwaysExits(statement.then) && integerValue(valueOf(statement.condition)) === 1n) {
        return { turns, last: [...loop.body.slice(0, index), ...statement.then] };
      }
      const value = statement.kind === "assign" && valueOf(statement.value);
      for (const target of assigned) {
        if (value && isFixed(value)) values.set(target, value);
        else values.delete(target);
      }
    }
    if (values.size === 0) break;
  }
  return undefined;
}

export function unrollLoops(kernel: Kernel): Kernel {
  const statements = statementsOf(kernel.body);
  if (!statements.some(({ kind }) => kind === "loop")) return kernel;
  const countersOf = findCounters(kernel.body);
  const indexed = findIndexedStorage(statements);
  let total = sizeOf(statements);

  function unroll(loop: Statement): Statement {
    const counters = loop.kind === "loop" && countersOf.get(loop.label);
    if (!counters || counters.size === 0) return loop;
    const inner = statementsOf(loop.body);
    const size = sizeOf(inner);
    const budget = budgets[budgetFor(inner, counters, indexed)];
    const room = budget.kernel - total;
    const affordable = Math.floor(Math.min(budget.statements, room) / size);
    const ending = findEnding(loop, counters, Math.max(1, Math.min(budget.turns, affordable)));
    if (!ending) return loop;
    const added = (ending.turns - 1) * size + sizeOf(statementsOf(ending.last));
    if (ending.turns > 0 && added > Math.max(room, 0) + 1) return loop;
    total += added;
    const turns = [...Array<Body>(ending.turns).fill(loop.body), ending.last];
    return { ...loop, kind: "block", body: turns.flatMap((turn) => copyBody(turn)) };
  }

  return { ...kernel, body: mapStatements(kernel.body, unroll) };
}
