// Finds the atomics on global memory that can wait until the end of a run of blocks, so that those on one address are
// combined and the cores do not fight over its cache line.
//
// Nothing may be able to tell. So their results are unused, the kernel has no way to signal that it has done them, and
// it reaches their allocation in no other way. That last is known only at the launch, from the pointers that the
// kernel's accesses start from.

import type { AtomicOperator, Body, Expression, Statement, StatementOf, Variable } from "../../ir/kernel.js";
import type { Type } from "../../ir/types.js";
import { statementsOf } from "../../ir/walk.js";
import { rootOf } from "../addresses.js";
import type { Definitions } from "../definitions.js";
import { append, reachable } from "../graph.js";
import { expressionKeys } from "../inspect.js";

export interface Backlog {
  readonly name: string;
  readonly operator: AtomicOperator;
  readonly type: Type;
  readonly atomics: ReadonlySet<Statement>;
  /** The argument or device variable that they all start from. */
  readonly root: Expression;
  /** Those of the kernel's other accesses, which must be in other allocations. */
  readonly otherRoots: readonly Expression[];
}

type MemoryStatement = StatementOf<"load" | "store" | "atomic">;

const commutative: readonly AtomicOperator[] = ["add", "min", "max", "and", "or", "xor"];

/** Each takes stack. */
const mostBacklogs = 4;

const signals = (statement: Statement): boolean =>
  statement.kind === "fence" ||
  statement.kind === "call" ||
  ("volatile" in statement && statement.volatile && statement.space !== "shared");

const isGlobal = (statement: Statement): statement is MemoryStatement =>
  "space" in statement && (statement.space === "global" || statement.space === "generic");

/** The arguments and device variables that an address may start from, if all are known. */
function rootsOf(
  address: Expression,
  definitions: Definitions,
  argumentVariables: ReadonlySet<Variable>,
): readonly Expression[] | undefined {
  const isKnown = (root: Expression): boolean =>
    root.kind === "address"
      ? root.storage.kind === "symbol"
      : root.kind === "variable" && argumentVariables.has(root.variable);
  const sourcesOf = (root: Expression): readonly Expression[] | undefined => {
    if (root.kind === "select") return [root.then, root.else].map(rootOf);
    const all = root.kind === "variable" ? definitions.all(root.variable) : [];
    const assignments = all.filter((definition) => definition.kind === "assign");
    return all.length > 0 && assignments.length === all.length
      ? assignments.map(({ value }) => rootOf(value))
      : undefined;
  };
  const ends = [...reachable([rootOf(address)], sourcesOf)].filter((root) => !sourcesOf(root));
  return ends.every(isKnown) ? ends : undefined;
}

export function findBacklogs(
  body: Body,
  definitions: Definitions,
  argumentVariables: ReadonlySet<Variable>,
): readonly Backlog[] {
  const statements = statementsOf(body);
  if (!statements.some(({ kind }) => kind === "atomic") || statements.some(signals)) return [];
  const keyOf = expressionKeys();
  const roots = new Map<string, Expression>();
  const accesses = new Map<string, MemoryStatement[]>();
  const ambiguous = new Set<Statement>();
  for (const access of statements.filter(isGlobal)) {
    const found = rootsOf(access.address, definitions, argumentVariables);
    if (!found) return [];
    if (new Set(found.map(keyOf)).size > 1) ambiguous.add(access);
    for (const root of found) {
      roots.set(keyOf(root), root);
      append(accesses, keyOf(root), access);
    }
  }

  const backlogs = [...roots].flatMap(([key, root]): Backlog[] => {
    const atomics = accesses.get(key) ?? [];
    const [first] = atomics;
    if (first?.kind !== "atomic" || !commutative.includes(first.operator)) return [];
    const { operator, value } = first;
    const joins = (other: MemoryStatement): boolean =>
      other.kind === "atomic" && !other.target && other.operator === operator && other.value.type === value.type;
    if (!atomics.every((atomic) => joins(atomic) && !ambiguous.has(atomic))) return [];
    const otherRoots = [...roots.values()].filter((other) => other !== root);
    return [{ name: "backlog", operator, type: value.type, atomics: new Set(atomics), root, otherRoots }];
  });
  return backlogs.slice(0, mostBacklogs);
}
