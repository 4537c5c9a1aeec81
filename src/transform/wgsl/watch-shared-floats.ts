// A tile in shared memory is read many times for each time that it is written. So its floats are tested as they are
// stored, and a tiny one sets a flag of the block's. A quick block then reads that flag, in place of testing each load.
// Whatever orders a load after a store also orders the reading of the flag after its setting.

import { addressOf, compare, read } from "../../ir/build.js";
import type { Body, Statement, Storage, Variable } from "../../ir/kernel.js";
import { mapStatements, statementsOf, storageOf } from "../../ir/walk.js";
import { storageAt } from "../addresses.js";
import { doubtIf, isTiny } from "./quick-copy.js";
import { when, word } from "./statements.js";

const flag: Storage = { kind: "shared", name: "hasTinyFloats", size: 4, alignment: 4 };
const flagAccess = { address: addressOf(flag), space: "shared", volatile: false } as const;
const setFlag = (value: number): Statement => ({ kind: "store", value: word(value), ...flagAccess });

/** Adapters' limits on shared memory are multiples of this. */
const limitUnit = 16 << 10;
/** Fewer loads in one run, outside any loop, do not pay for the flag. */
const leastLoads = 8;

export const storageLoadedBy = (statement: Statement): Storage | undefined =>
  statement.kind === "load" && statement.target.type === "f32" ? storageAt(statement.address) : undefined;

function hasRoomForFlag(storage: readonly Storage[]): boolean {
  const size = storage.reduce((sum, each) => sum + (each.kind === "shared" ? each.size : 0), 0);
  return size % limitUnit !== 0 && !storage.some(({ kind }) => kind === "dynamicShared");
}

function isReadOften(storage: Storage, run: Body): boolean {
  const loadsIn = (body: Body): number => statementsOf(body).filter((each) => storageLoadedBy(each) === storage).length;
  return loadsIn(run) >= leastLoads || loadsIn(statementsOf(run).filter(({ kind }) => kind === "loop")) > 0;
}

/** The shared arrays that are worth watching, and that only plain stores of floats can write. */
export function chooseWatched(body: Body, runs: readonly Body[]): ReadonlySet<Storage | undefined> {
  const storage = [...storageOf(body)];
  const watched = new Set(
    storage.filter((each) => each.kind === "shared" && runs.some((run) => isReadOften(each, run))),
  );
  if (!hasRoomForFlag(storage)) watched.clear();
  for (const write of statementsOf(body)) {
    if ((write.kind !== "store" && write.kind !== "atomic") || !["shared", "generic"].includes(write.space)) continue;
    const written = storageAt(write.address);
    if (!written) watched.clear();
    else if (write.kind === "atomic" || write.value.type !== "f32") watched.delete(written);
  }
  return watched;
}

export function doubtIfFlagged(): Body {
  const target: Variable = { name: "flag", type: "u32" };
  return [{ kind: "load", target, ...flagAccess }, doubtIf(compare("!=", read(target), word(0)))];
}

export function watchStores(body: Body, watched: ReadonlySet<Storage | undefined>): Body {
  if (watched.size === 0) return body;
  const tested = mapStatements(body, (store) =>
    store.kind === "store" && watched.has(storageAt(store.address))
      ? [store, when(isTiny(store.value), setFlag(1))]
      : store,
  );
  return [setFlag(0), { kind: "barrier" }, ...tested];
}
