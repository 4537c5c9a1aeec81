// Runs generated kernels on fibers and another way, finds those that differ, and makes them small.

import { succeeded } from "../support/process.js";
import { type Build, referenceBuild } from "./builds.js";
import type { FuzzKernel, Step } from "./kernels.js";
import { programOf } from "./program.js";

export interface Find {
  readonly kernel: FuzzKernel;
  readonly fault: string;
}

/** A build that fails, or a run that ends early, is halved until it has only one kernel. */
export async function findFaults(kernels: readonly FuzzKernel[], build: Build): Promise<Find[]> {
  if (kernels.length === 0) return [];
  const source = programOf(kernels);
  const outcome = await build(source);
  if (outcome.status !== 0) {
    if (kernels.length === 1) return [{ kernel: kernels[0], fault: outcome.stderr || `ended with ${outcome.signal}` }];
    const half = kernels.length >> 1;
    return [...(await findFaults(kernels.slice(0, half), build)), ...(await findFaults(kernels.slice(half), build))];
  }
  const expected = succeeded(await referenceBuild(source)).split("\n");
  const actual = outcome.stdout.split("\n");
  return kernels.flatMap((kernel, at) =>
    actual[at] === expected[at] ? [] : { kernel, fault: `expected ${expected[at]}\n but got ${actual[at]}` },
  );
}

const bodiesOf = (step: Step) => step.filter((part) => typeof part !== "string");
const allSteps = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => [step, ...allSteps(bodiesOf(step).flat())]);

function without(steps: readonly Step[], removed: readonly Step[]): Step[] {
  return steps
    .filter((step) => !removed.includes(step))
    .map((step) => step.map((part) => (typeof part === "string" ? part : without(part, removed))));
}

/** Tries removing each step, and then ever more of those that can go alone. One build tries many removals. */
export async function shrink(find: Find, build: Build): Promise<Find> {
  const { kernel } = find;
  const steps = allSteps(kernel.steps);
  const singles = steps.map((step) => ({ ...kernel, steps: without(kernel.steps, [step]) }));
  const spare = (await findFaults(singles, build)).map((still) => steps[singles.indexOf(still.kernel)]);
  const runs = spare.map((_, at) => ({ ...kernel, steps: without(kernel.steps, spare.slice(0, at + 1)) }));
  const smallest = (await findFaults(runs, build)).at(-1);
  return smallest ? shrink(smallest, build) : find;
}
