import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { cupbop, scratch } from "./support/index.js";

const program = `
#include <cupbop/profile.h>
template <int n> __global__ void fill(int* x) { x[threadIdx.x] = n; }
__device__ int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
__global__ void recurse(int* x) { x[threadIdx.x] = depth(x[threadIdx.x]); }
int main() {
  int* x;
  cudaMalloc(&x, 256);
  __cupbop_profile_push("a \\"range\\"");
  for (int i = 0; i < 50; i++) fill<3><<<1, 64>>>(x);
  __cupbop_profile_pop();
  recurse<<<1, 64>>>(x);
  cudaDeviceSynchronize();
  return 7;
}`;

test("--profile counts each kernel's launches, names its mode and writes a trace", async () => {
  const cwd = scratch({ "timed.cu": program });
  const { stderr, status } = await cupbop(["run", "--profile", "timed.cu"], { cwd });
  expect(status).toBe(7);
  expect(stderr).toMatch(/ 50 +[\d.]+ +vector +fill<3>\n/);
  expect(stderr).toMatch(/ 1 +[\d.]+ +fibers +recurse\n/);

  const events = JSON.parse(readFileSync(path.join(cwd, "timed.trace.json"), "utf8"));
  expect(events[0]).toMatchObject({ ph: "B", name: 'a "range"' });
  expect(events.at(-1)).toMatchObject({ ph: "X", name: "recurse", args: { grid: [1, 1, 1], block: [64, 1, 1] } });

  const refused = await cupbop(["run", "--profile=missing/trace.json", "timed.cu"], { cwd });
  expect(refused.stderr).toContain("cannot write 'missing/trace.json'");
  expect((await cupbop(["run", "--profile=timed.cu", "timed.cu"], { cwd })).stderr).toContain("is also an input");
  expect(readFileSync(path.join(cwd, "timed.cu"), "utf8")).toBe(program);
});
