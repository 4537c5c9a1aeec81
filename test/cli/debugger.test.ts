// Programs in gdb, at the lines of their .cu files.

import { expect, test } from "vitest";
import { cupbop, requireTool, run, scratch, succeeded } from "../support/index.js";

// It tests __CUDA_ARCH__, so its unit is merged from two passes of the preprocessor.
const source = `__host__ __device__ int twice(int x) {
#ifdef __CUDA_ARCH__
  return 2 * x;
#else
  return 0;
#endif
}
__global__ void fill(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int value = twice(i + 1);
  __syncthreads();
  if (i < n)
    out[i] = value;
}
int main() {
  int* out;
  cudaMallocManaged(&out, 256);
  fill<<<1, 64>>>(out, 64);
  cudaDeviceSynchronize();
  return out[5] - 12;
}
`;

/** Gives all that gdb prints, and the lines that it stops at. */
async function debug(context, flags, commands) {
  const gdb = requireTool(context, "gdb");
  const cwd = scratch({ "app.cu": source });
  succeeded(await cupbop(["cc", ...flags, "app.cu", "-o", "app"], { cwd }));
  const script = commands.flatMap((command) => ["-ex", command]);
  const text = succeeded(await run(gdb, ["-batch", "-nx", ...script, "app"], { cwd, env: { DEBUGINFOD_URLS: "" } }));
  return { text, stops: [...text.matchAll(/^(\d+)\t/gm)].map(([, line]) => Number(line)) };
}

test("one thread of a kernel on fibers is stepped, into a call and over a barrier", async (context) => {
  const toKernel = ["break main", "run", "next", "tbreak app.cu:10 if __cupbop_threadIdx.x == 5", "continue"];
  const commands = [...toKernel, "step", "next", "finish", "next", "next", "next", "print value"];
  const { text, stops } = await debug(context, ["--kernels", "fibers", "-G"], commands);
  expect([...new Set(stops)]).toEqual([17, 18, 10, 1, 3, 11, 12, 13]);
  expect(text).toMatch(/^\$\d = 12$/m);
});

test("a compiled kernel stops at its own lines, and at none of the host's", async (context) => {
  const commands = ["break app.cu:13", "break app.cu:17", "break app.cu:19", "break app.cu:20", "run", "info source"];
  const { text, stops } = await debug(context, ["-g", "-G"], [...commands, "continue", "continue"]);
  // The kernel runs beside the host, so either may reach its line first.
  expect(stops.toSorted()).toEqual([13, 17, 19]);
  expect(text).not.toMatch(/app\.cu:(17|19|20)\. \(\d+ locations/);
  expect(text).toContain("Current source file is app.cu");
});
