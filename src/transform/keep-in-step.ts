// On a GPU the warps of a block keep roughly in step, and programs lean on that where they have forgotten a barrier.
// All threads read one shared value, and a little later one thread overwrites it; or one loop fills an array, and the
// next reads what other warps wrote. Here the first warp would run ahead before the next had started, so the barrier
// is supplied. It goes only where all threads that pass a neighbouring barrier must pass it too, so it can only order
// what was unordered. source/keep-in-step.ts does the same for fibers.

import type { Body, Expression, Kernel, Statement } from "../ir/kernel.js";
import { mapBodies, statementsOf } from "../ir/walk.js";
import { splitAddress, storageAt } from "./addresses.js";
import { append } from "./graph.js";
import { Dependences } from "./hazards/dependences.js";
import { isWrite } from "./hazards/polls.js";
import { findPlaces, mayOverlap } from "./hazards/waiting.js";
import { exitsFrom, isBarrier, same } from "./inspect.js";

const isFixed = (address: Expression): boolean => splitAddress(address).base.kind === "address";

/** Whether `write` may change the one shared value that `read` gives to all threads. */
function overwrites(write: Statement, read: Statement): boolean {
  if (read.kind !== "load" || read.space !== "shared" || !isFixed(read.address) || !isWrite(write)) return false;
  return isFixed(write.address)
    ? same(write.address, read.address)
    : storageAt(write.address) === storageAt(read.address);
}

function mayPoll(statement: Statement): boolean {
  const rereads = (inner: Statement): boolean =>
    inner.kind === "atomic" || inner.kind === "fence" || (inner.kind === "load" && inner.volatile);
  return statement.kind === "loop" && !statement.body.some(isBarrier) && statementsOf(statement.body).some(rereads);
}

/** The parts of a body that one of its own barriers begins or ends. */
function stretchesOf(body: Body): Body[] {
  const barriers = body.flatMap((statement, index) => (isBarrier(statement) ? [index] : []));
  return barriers.length === 0 ? [] : [-1, ...barriers].map((start, index) => body.slice(start + 1, barriers[index]));
}

export function keepInStep(kernel: Kernel): Kernel {
  const places = findPlaces(kernel.body, () => []);
  const phases = new Map<unknown, Statement[]>();
  for (const [statement, { phase }] of places) append(phases, phase.leader, statement);
  let dependences: Dependences | undefined;
  /** What may run between the same two barriers. */
  const alongside = (statement: Statement): Body => phases.get(places.get(statement)?.phase.leader) ?? [];

  /** The last of the reads at the start of `body` whose value is overwritten too soon. */
  function lastEarlyRead(body: Body): Statement | undefined {
    const end = body.findIndex(({ kind }) => kind !== "assign" && kind !== "load");
    return body
      .slice(0, end < 0 ? undefined : end)
      .findLast((read) => read.kind === "load" && alongside(read).some((write) => overwrites(write, read)));
  }

  /** A thread that polls might be waiting for this very write, and would never reach a barrier before it. */
  function isLateWrite(statement: Statement | undefined): boolean {
    if (statement?.kind !== "if" || exitsFrom([statement]).length > 0) return false;
    const inner = new Set(statementsOf([statement]));
    const others = alongside(statement).filter((other) => !inner.has(other));
    const writes = [...inner].filter((write) => isWrite(write) && isFixed(write.address));
    const clashes = writes.some((write) => others.some((read) => overwrites(write, read)));
    return clashes && ![...inner].some(isBarrier) && !others.some(mayPoll);
  }

  /** The statements before the loops that read an array which an earlier loop wrote, all between two barriers. */
  function beforeLateReaders(stretch: Body): (Statement | undefined)[] {
    const loops = stretch.filter((statement) => statementsOf([statement]).some(({ kind }) => kind === "loop"));
    if (loops.length < 2 || statementsOf(stretch).some(isBarrier) || exitsFrom(stretch).length > 0) return [];
    if (loops.flatMap(alongside).some(mayPoll)) return [];
    const known = (dependences ??= new Dependences(kernel.body));
    const readers = loops.filter((loop, index) => {
      const stores = statementsOf(loops.slice(0, index)).filter((store) => store.kind === "store");
      const loads = statementsOf([loop]).filter((load) => load.kind === "load");
      return loads.some((load) => load.space !== "private" && stores.some((store) => mayOverlap(load, store, known)));
    });
    return readers.map((loop) => stretch[stretch.indexOf(loop) - 1]);
  }

  function settle(body: Body): Body {
    const followedByBarrier = new Set(stretchesOf(body).flatMap(beforeLateReaders));
    for (const [index, statement] of body.entries()) {
      if (!isBarrier(statement)) continue;
      followedByBarrier.add(lastEarlyRead(body.slice(index + 1)));
      const last = body.slice(0, index).findLastIndex(({ kind }) => kind !== "assign");
      if (isLateWrite(body[last])) followedByBarrier.add(body[last - 1]);
    }
    return body.flatMap((statement): Body => [
      mapBodies(statement, settle),
      ...(followedByBarrier.has(statement) ? [{ kind: "barrier" } as const] : []),
    ]);
  }

  return { ...kernel, body: settle(kernel.body) };
}
