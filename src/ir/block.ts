// What CUDA fixes about a block of threads.

import type { Axis, BlockSize } from "./kernel.js";

export const axes: readonly Axis[] = ["x", "y", "z"];
export const warpSize = 32;
export const mostThreads = 1024;

export const threadsOf = ({ x, y, z }: BlockSize): number => x * y * z;
