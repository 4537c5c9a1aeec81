// Habits of real programs that CUDA's rules forbid and a GPU forgives.

import path from "node:path";
import { expect, test } from "vitest";
import { runFile, succeeded } from "../support/index.js";

const program = (name) => path.join(import.meta.dirname, "programs", name);

test.each(["fibers", "compiled"])(
  "threads keep in step where a barrier was forgotten, with kernels %s",
  async (kernels) => {
    expect(succeeded(await runFile(program("in_step.cu"), ["--kernels", kernels]))).toBe("1000 896 128 128 128\n");
  },
);

test("blocks that race in a known way get a fixed order", async () => {
  expect(succeeded(await runFile(program("block_order.cu"), ["--kernels", "compiled"]))).toBe("5050 7\n");
});
