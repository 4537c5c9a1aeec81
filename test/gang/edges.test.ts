import path from "node:path";
import { describe, expect, test } from "vitest";
import { runFile, succeeded } from "../support/index.js";

describe.each([
  ["edges.cu", 15],
  ["accesses.cu", 16],
])("%s", (name, lines) => {
  const file = path.join(import.meta.dirname, name);
  let onFibers;

  test.each([[[]], [["--cpu", "generic"]]])("gives what fibers give, with %j", async (flags) => {
    onFibers ??= succeeded(await runFile(file, ["--kernels", "fibers"]));
    expect(onFibers.trim().split("\n")).toHaveLength(lines);
    expect(succeeded(await runFile(file, ["--kernels", "compiled", ...flags]))).toBe(onFibers);
  });
});
