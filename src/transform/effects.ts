// What a statement may change in memory, and which changes a load must fear.
//
// Memory is followed in parts: each named storage, and each space for accesses through other pointers. A store
// changes its whole part, whatever its index, because old code relies on a warp's lanes seeing each other's stores.
// Whatever may order this thread after another changes everything that threads share.

import type { Access, Space, Statement } from "../ir/kernel.js";
import { storageAt } from "./addresses.js";
import type { Changeable } from "./flow.js";
import { isBarrier } from "./inspect.js";

const anywhereIn = (space: Space): string => `anywhere in ${space}`;
const unnamedIn = (space: Space): string => `unnamed in ${space}`;

/** A thread learns nothing from an atomic whose result it drops. */
function orders(statement: Statement): boolean {
  if (statement.kind === "atomic") return statement.target !== undefined;
  const isVolatile = "volatile" in statement && statement.volatile;
  return isVolatile || isBarrier(statement) || ["fence", "collective", "call"].includes(statement.kind);
}

export function changes(statement: Statement): readonly Changeable[] {
  const parts: Changeable[] = orders(statement) ? ["order"] : [];
  if (statement.kind === "store" || statement.kind === "atomic") {
    const { address, space } = statement;
    const storage = space !== "generic" && storageAt(address);
    parts.push(storage || unnamedIn(space), anywhereIn(space), anywhereIn("generic"));
  }
  return parts;
}

/** The changes that may alter what an access reads. */
export function threatsTo({ address, space }: Access): readonly Changeable[] {
  if (space === "parameter" || space === "constant") return [];
  const storage = space !== "generic" && storageAt(address);
  const writes = storage ? [storage, unnamedIn(space)] : [anywhereIn(space)];
  return [...writes, unnamedIn("generic"), ...(space === "private" ? [] : ["order"])];
}
