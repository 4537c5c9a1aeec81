// The passes that bring a simplified kernel within what WGSL can say, in order.

import type { Kernel, Pass } from "../../ir/kernel.js";
import { runPasses, type Trace } from "../passes.js";
import { propagate } from "../propagate.js";
import { removeDeadCode } from "../remove-dead-code.js";
import { convergeMeetings } from "./converge-meetings.js";
import { exitAtTraps } from "./exit-at-traps.js";
import { type LoweredPointers, lowerPointers } from "./lower-pointers.js";
import { overlapLoads } from "./overlap-loads.js";
import { refuseInexact, refuseLong } from "./refuse-inexact.js";
import { chooseSchedule } from "./schedule.js";
import { speculationFor } from "./speculate-floats.js";
import { splitGenericAccesses } from "./split-generic-accesses.js";

export interface FloatOptions {
  readonly fuseMultiplyAdd: boolean;
  readonly flushDenormals: boolean;
}

/** Takes a result of `simplify`, and throws `Unsupported` if WGSL cannot do the same. */
export function prepareForWgsl(source: Kernel, floats: FloatOptions, trace?: Trace): LoweredPointers {
  refuseInexact(source);
  const passes: readonly Pass[] = [
    exitAtTraps,
    chooseSchedule(source),
    overlapLoads,
    ...(floats.flushDenormals ? [] : [refuseLong, speculationFor(floats.fuseMultiplyAdd)]),
    splitGenericAccesses,
    convergeMeetings,
  ];
  const lowered = lowerPointers(source);
  // These take a conversion to `ptr` for arithmetic, which on wide pointers it is not.
  const tidying = lowered.form === "narrow" ? [propagate, removeDeadCode] : [];
  return { ...lowered, kernel: runPasses(lowered.kernel, [...tidying, ...passes], trace) };
}
