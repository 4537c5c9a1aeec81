// `cupbop explain`, and the flags that choose how kernels are built.

import { expect, test } from "vitest";
import { cupbop, scratch, succeeded } from "../support/index.js";

const plain = "__global__ void fill(float* p) { p[threadIdx.x] = 1; }\n";
const indirect = "__global__ void call(void (*visit)()) {\n  visit();\n}\n";
const cwd = scratch({ "a.cu": plain + indirect, "b.cu": `${plain}int main() { fill<<<0, 1>>>(0); }` });

test("each kernel has a mode, and one on fibers has a reason and its line", async () => {
  const { kernels } = JSON.parse(succeeded(await cupbop(["explain", "a.cu", "--json"], { cwd })));
  expect(kernels).toEqual([
    { name: "fill", file: "a.cu", line: 1, mode: "vector", reason: expect.any(String) },
    { name: "call", file: "a.cu", line: 2, mode: "fibers", reason: expect.stringContaining("pointer") },
  ]);
  const text = succeeded(await cupbop(["explain", "a.cu"], { cwd }));
  expect(text).toMatch(/^a\.cu:1:\d+: note: kernel 'fill' runs as vector code.*\n {4}1 \| __global__ void fill/);
  expect(text).toMatch(/^a\.cu:[23]:\d+: note: kernel 'call' runs on fibers: /m);
});

test("--kernels chooses between compiling none and compiling all", async () => {
  const none = await cupbop(["explain", "b.cu"], { cwd, env: { CUPBOP_KERNELS: "fibers" } });
  expect(succeeded(none)).toContain("'fill' runs on fibers");
  const all = await cupbop(["cc", "-c", "--kernels", "compiled", "a.cu"], { cwd });
  expect([all.status, all.stderr]).toEqual([1, expect.stringMatching(/^a\.cu:\d+:\d+: error: .*'call'/)]);
});

test("--dump-ir prints on standard error", async () => {
  const { stdout, stderr } = await cupbop(["explain", "--dump-ir", "--json", "b.cu"], { cwd });
  expect(JSON.parse(stdout).kernels).toHaveLength(1);
  expect(stderr).toContain("fill");
});
