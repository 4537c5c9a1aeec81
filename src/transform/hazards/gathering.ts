// A habit of programs with small grids: every block writes its part of an array, and then, with nothing but a barrier
// between, the grid's first thread goes through all of it. On a GPU the blocks run together, and are done long before one
// thread is. Here the first block would be done before the next had started, so such a kernel runs it after the others.
// No kernel that is free of races can tell the difference.

import { integerValue } from "../../ir/build.js";
import type { Body, Expression, Statement } from "../../ir/kernel.js";
import { childrenOf } from "../../ir/walk.js";
import type { Dependences } from "./dependences.js";
import { isWrite } from "./polls.js";
import { equalitiesOf, findPlaces, mayOverlap } from "./waiting.js";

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

export function firstBlockGathers(body: Body, dependences: Dependences): boolean {
  const places = findPlaces(body, (test, holds) =>
    equalitiesOf(test, holds, dependences)
      .filter(({ left, right }) => integerValue(right) === 0n && growsWithBlock(left, dependences))
      .map((equality) => ({ test: equality, axes: [] })),
  );
  const isInFirst = (statement: Statement): boolean => (places.get(statement)?.pins.length ?? 0) > 0;
  const writes = dependences.statements.filter(isWrite).filter(({ space }) => space === "global");
  // What the first block writes before the others do, they may be counting on.
  const [firstOwn] = writes.filter(isInFirst);
  const isRepeated = (load: Statement): boolean =>
    [...dependences.around(load)].some((outer) => outer.kind === "loop" && isInFirst(outer));
  const isBefore = (a: Statement, b: Statement): boolean => dependences.positionOf(a) < dependences.positionOf(b);
  return dependences.statements.some(
    (load) =>
      load.kind === "load" &&
      isInFirst(load) &&
      isRepeated(load) &&
      writes.some(
        (write) => isBefore(write, load) && isBefore(write, firstOwn ?? load) && mayOverlap(load, write, dependences),
      ),
  );
}
