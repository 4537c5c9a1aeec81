// The functions of the runtime that a kernel can call. Unlike intrinsics they have effects, so a call is a statement.
// Each is `__cupbop::calls::name` in cupbop/compiled.h. None reads or writes the kernel's memory, and addresses pass as u64.

import type { Type } from "./types.js";

export interface RuntimeCall {
  readonly parameters: readonly Type[];
  readonly result?: Type;
  /** Completes "it …", for a target that cannot make the call. */
  readonly purpose: string;
}

export const runtimeCalls = {
  readClock: { parameters: [], result: "i64", purpose: "reads the clock" },
  allocateBytes: { parameters: ["u64"], result: "u64", purpose: "calls malloc" },
  releaseBytes: { parameters: ["u64"], purpose: "calls free" },
  allocateObject: { parameters: ["u64"], result: "u64", purpose: "allocates with 'new'" },
  releaseObject: { parameters: ["u64"], purpose: "uses 'delete'" },
  hasGridBarrier: { parameters: [], result: "u32", purpose: "asks whether its launch is cooperative" },
  /** For one thread of each block, between two barriers. */
  awaitGrid: { parameters: [], purpose: "synchronises the whole grid" },
} satisfies Record<string, RuntimeCall>;

export type RuntimeCallName = keyof typeof runtimeCalls;
