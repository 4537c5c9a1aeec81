// Decides whether a block can run in lockstep: all lanes under masks, `then` before `else`, and the warps one after
// another between barriers. A GPU's lanes go on independently, so a thread there may wait for any other; in lockstep
// it can only wait at a barrier that the others reach too, or for something outside its block.

import type { RuntimeCallName } from "../ir/calls.js";
import type { Kernel, Label, Statement } from "../ir/kernel.js";
import { type BlockOrder, chooseBlockOrder } from "./hazards/block-order.js";
import { Dependences } from "./hazards/dependences.js";
import { Divergence } from "./hazards/divergence.js";
import { checkPairing } from "./hazards/pairing.js";
import { findWaitingLoops } from "./hazards/waiting.js";

export interface Hazards {
  /** Whether the kernel may wait for another block or the host, so that it cannot run inside its launch. */
  readonly mayWait: boolean;
  /** The loops in which it does, and in which it must give way to other blocks. */
  readonly waitingLoops: ReadonlySet<Label>;
  readonly blockOrder: BlockOrder;
}

const calls = (statement: Statement, name: RuntimeCallName): boolean =>
  statement.kind === "call" && statement.name === name;

/** The innermost loop around each reading of the clock, which may be waiting for time to pass. */
function timedLoops(dependences: Dependences): Label[] {
  return dependences.statements
    .filter((statement) => calls(statement, "readClock"))
    .flatMap((reading) => [...dependences.around(reading)].find((outer) => outer.kind === "loop")?.label ?? []);
}

/** Takes a result of `simplify`. Throws `Unsupported` where lockstep could hang or differ from a GPU. */
export function findHazards({ body }: Kernel): Hazards {
  const dependences = new Dependences(body);
  const divergence = new Divergence(dependences);
  checkPairing(body, dependences, divergence);
  const waitingLoops = new Set([...findWaitingLoops(body, dependences, divergence), ...timedLoops(dependences)]);
  const mayWait = waitingLoops.size > 0 || dependences.statements.some((statement) => calls(statement, "awaitGrid"));
  return { mayWait, waitingLoops, blockOrder: mayWait ? "any" : chooseBlockOrder(body, dependences) };
}
