// The target-independent passes, in order.
//
// Each opens work for the others: a propagated address lets storage become variables, which gives a loop a known
// count, whose unrolling makes more addresses constant. So they run in rounds, until a round changes nothing.
// They expect, and keep, a body in which no statement or label stands in two places.

import type { Kernel, Pass } from "../ir/kernel.js";
import { printKernel } from "../ir/print.js";
import { validate } from "../ir/validate.js";
import { operandsOf, statementsOf } from "../ir/walk.js";
import { cleanControl } from "./clean-control.js";
import { coalesceCopies } from "./coalesce-copies.js";
import { formSelects } from "./form-selects.js";
import { forwardTemporaries } from "./forward-temporaries.js";
import { hoistInvariants } from "./hoist-invariants.js";
import { inferSpaces } from "./infer-spaces.js";
import { countNodes } from "./inspect.js";
import { orderArms } from "./order-arms.js";
import { promoteStorage } from "./promote-storage.js";
import { propagate } from "./propagate.js";
import { removeDeadCode } from "./remove-dead-code.js";
import { reuseLoads } from "./reuse-loads.js";
import { keepInStep } from "./keep-in-step.js";
import { splitWebs } from "./split-webs.js";
import { threadJumps } from "./thread-jumps.js";
import { unrollLoops } from "./unroll.js";
import { unshare } from "./unshare.js";

export { fold } from "./fold.js";
export { specialiseBlockSize } from "./specialise.js";

export type Trace = (pass: string, ir: string) => void;

const round: readonly Pass[] = [
  promoteStorage,
  unrollLoops,
  cleanControl,
  formSelects,
  threadJumps,
  splitWebs,
  coalesceCopies,
  propagate,
  inferSpaces,
  hoistInvariants,
  reuseLoads,
  removeDeadCode,
  forwardTemporaries,
  removeDeadCode,
];

/** Every round gives a right kernel, so stopping early loses only speed. The bound keeps the time linear. */
const mostRounds = 12;

function applyPasses(kernel: Kernel, passes: readonly Pass[], trace: Trace | undefined): Kernel {
  return passes.reduce((input, pass) => {
    const output = pass(input);
    if (trace) {
      trace(pass.name, printKernel(output));
      validate(output, pass.name);
    }
    return output;
  }, kernel);
}

/** Runs passes in order and validates the result. With a trace, it prints and validates the result of each. */
export function runPasses(kernel: Kernel, passes: readonly Pass[], trace?: Trace): Kernel {
  const result = applyPasses(kernel, passes, trace);
  validate(result, passes.at(-1)?.name);
  return result;
}

/** The kind and size of each statement, which almost any useful change alters. */
function outlineOf({ body }: Kernel): string {
  return statementsOf(body)
    .map((statement) => statement.kind + operandsOf(statement).map(countNodes).join())
    .join();
}

export function simplify(kernel: Kernel, trace?: Trace): Kernel {
  let current = runPasses(kernel, [unshare], trace);
  let outline = "";
  for (let count = 0; count < mostRounds; count++) {
    current = applyPasses(current, round, trace);
    const previous = outline;
    outline = outlineOf(current);
    if (outline === previous) break;
  }
  return runPasses(current, [orderArms, keepInStep], trace);
}
