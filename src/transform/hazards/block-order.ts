// Blocks run in any order, here as on a GPU. But a GPU runs a small grid all at once and the same way each time, which
// hides two races. Kernels that have one are given an order, and no kernel that is free of races can tell.
//
// - Every block writes its part of an array, and then, with nothing but a barrier between, the grid's first thread goes
//   through all of it. On a GPU the blocks are done long before one thread is, so here the first block runs last.
// - Blocks that are told apart by their numbers, and do different jobs, store to one place. They run one after another,
//   so that the same one wins each time.

import { integerValue } from "../../ir/build.js";
import type { Body, Expression, ExpressionOf, Statement, StatementOf } from "../../ir/kernel.js";
import { childrenOf } from "../../ir/walk.js";
import { splitAddress } from "../addresses.js";
import { append } from "../graph.js";
import { expressionKeys, same } from "../inspect.js";
import type { Dependences } from "./dependences.js";
import { isWrite } from "./polls.js";
import { equalitiesOf, findPlaces, mayOverlap } from "./waiting.js";

/** As `BlockOrder` in cupbop/compiled.h. */
export type BlockOrder = "any" | "firstLast" | "ascending";

/** A test such as `blockIdx.x == 1` or `gid == 0`, if one holds wherever a statement runs. */
type BlockTestOf = (statement: Statement) => ExpressionOf<"compare"> | undefined;

/** How many variables deep an expression is opened to see its form. */
const deepestLook = 8;

function growsWithBlock(index: Expression, dependences: Dependences, depth = 0): boolean {
  if (index.kind === "coordinate") return index.coordinate === "blockIdx";
  const known = dependences.valueOf(index);
  if (known) return depth < deepestLook && growsWithBlock(known, dependences, depth + 1);
  const grows =
    index.kind === "binary" ? ["add", "multiply", "shiftLeft"].includes(index.operator) : index.kind === "convert";
  return grows && childrenOf(index).some((part) => growsWithBlock(part, dependences, depth));
}

function firstBlockGathers(dependences: Dependences, testOf: BlockTestOf): boolean {
  const isInFirst = (statement: Statement): boolean => {
    const test = testOf(statement);
    return test !== undefined && integerValue(test.right) === 0n;
  };
  const writes = dependences.statements.filter(isWrite).filter(({ space }) => space === "global");
  // What the first block writes before the others do, they may be counting on.
  const firstOwn = writes.find(isInFirst);
  const isRepeated = (load: Statement): boolean =>
    [...dependences.around(load)].some((outer) => outer.kind === "loop" && isInFirst(outer));
  const isBefore = (a: Statement, b: Statement): boolean => dependences.positionOf(a) < dependences.positionOf(b);
  const isGathered = (load: StatementOf<"load">): boolean =>
    writes.some(
      (write) => isBefore(write, load) && isBefore(write, firstOwn ?? load) && mayOverlap(load, write, dependences),
    );
  return dependences.statements.some((load) => load.kind === "load" && isRepeated(load) && isGathered(load));
}

function blocksOverwriteEachOther(dependences: Dependences, testOf: BlockTestOf): boolean {
  const isGiven = (base: Expression): boolean =>
    base.kind === "address" ||
    (base.kind === "variable" &&
      dependences.assignmentsOf(base.variable).every((load) => load.kind === "load" && load.space === "parameter"));
  const keyOf = expressionKeys();
  const byPlace = new Map<string, { store: StatementOf<"store">; test: ExpressionOf<"compare"> }[]>();
  for (const store of dependences.statements) {
    const test = testOf(store);
    if (store.kind !== "store" || store.space !== "global" || !test) continue;
    const { base, bytes } = splitAddress(store.address);
    if (isGiven(base)) append(byPlace, keyOf(base) + bytes, { store, test });
  }
  return [...byPlace.values()].some(([first, ...others]) =>
    others.some(
      ({ store, test }) =>
        same(test.left, first?.test.left) && !same(test, first?.test) && !same(store.value, first?.store.value),
    ),
  );
}

export function chooseBlockOrder(body: Body, dependences: Dependences): BlockOrder {
  const places = findPlaces(body, (test, holds) =>
    equalitiesOf(test, holds, dependences)
      .filter(({ left, right }) => right.kind === "constant" && growsWithBlock(left, dependences))
      .map((equality) => ({ test: equality, axes: [] })),
  );
  const testOf: BlockTestOf = (statement) => places.get(statement)?.pins[0]?.test;
  if (firstBlockGathers(dependences, testOf)) return "firstLast";
  return blocksOverwriteEachOther(dependences, testOf) ? "ascending" : "any";
}
