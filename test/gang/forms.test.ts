// What the analyses must find for kernels to be fast. That the code is right is for the programs that run to show.

import path from "node:path";
import { expect, test } from "vitest";
import { compileKernel } from "../../src/backend/cpp/index.js";
import { copyBody } from "../../src/transform/unshare.js";
import { lowerFile } from "../passes/lower.js";

const kernels = await lowerFile(path.join(import.meta.dirname, "forms.cu"));

function compile(name, [x, y = 1], { isa = "avx512", complete = true, argument = undefined } = {}) {
  const blockSizes = { sizes: [{ x, y, z: 1 }], complete };
  const kernel = kernels.find((each) => each.name === name);
  return compileKernel(kernel, {
    identifier: name,
    blockSizes,
    isa,
    fuseMultiplyAdd: true,
    likelyArgument: () => argument,
  });
}

/** The variant for the block size itself, which comes first. */
const codeOf = (...given) => compile(...given).text.split("\n}\n")[0];

test("a simple kernel reads like its source", async () => {
  const { text } = compile("saxpy", [256]);
  await expect(text.replaceAll(import.meta.dirname, ".")).toMatchFileSnapshot("saxpy.snapshot");
});

test.each([
  ["a struct's field is a strided line", "fields", [64], "Line<8, 32>"],
  ["an index that might wrap is tested", "shifted", [64], "Stepped<i32, 1, 4, 32>"],
  ["threadIdx.y is uniform in a row", "tile", [16, 16], "Lanes<f32, 2>"],
  ["an index divided by the warp size is uniform", "perWarp", [128], "= load<i32>(starts + "],
  ["a short chain in a loop gets wide gangs", "escape", [128], "namespace gang64"],
  ["a value that is dead after a divergent loop is not blended", "escape", [128], /x\w* = mulAdd/],
  ["a value that outlives a divergent loop is", "escape", [128], /turns = select\(inside/],
  ["shared atomics are plain updates", "counters", [256], "atomic<Update::add, inBlock"],
  ["atomics on one address are combined", "ticket", [256], "atomicTogether<Update::add, acrossBlocks"],
  ["atomics that nothing can observe wait in a backlog", "tally", [256], "Backlog<Update::add, f32> backlog(sums, "],
  [
    "a row of floats is loaded as records, before the loop that reads it",
    "nearest",
    [64],
    /loadRecord<16>[^]*for \(;;\)/,
  ],
  ["the bytes of a pixel travel together", "pixels", [64], /loadRecord<4>[^]*storeRecord<4>/],
  ["the last lanes of a loop over data finish alone", "neighbours", [64], "for (int lane : Active(inside))"],
  ["a butterfly is looked for where there is an exclusive or", "butterfly", [64], "indexed<4, flipped>"],
])("%s", (_, name, size, expected) => {
  expect(codeOf(name, size)).toMatch(expected);
});

test.each([
  ["saxpy", [256]],
  ["tile", [16, 16]],
  ["tile", [14, 14]],
  ["scratch", [64]],
])("%s in blocks of %j needs no gather", (name, size) => {
  expect(codeOf(name, size)).not.toMatch(/indexed|scattered/);
});

test("a likely argument gets a guarded variant only where that unrolls a loop", () => {
  expect(compile("repeated", [64], { argument: 5 }).text).toMatch(/_unrolled.*\n.* != 5\) return repeated_64x1x1\(/);
  expect(compile("saxpy", [64], { argument: 5 }).text).not.toContain("unrolled");
});

test("an atomic does not wait if the kernel may read or signal it", () => {
  expect(codeOf("tallyAndRead", [64]) + codeOf("tallyAndSignal", [64])).not.toContain("Backlog");
});

test("a loaded value is saved over a barrier, and an index is computed again", () => {
  expect(codeOf("carried", [128]).match(/\w+(?=_saved\[4\])/g)).toEqual(["mine"]);
});

test("gangs are two registers wide, unless threads may rely on lockstep", () => {
  expect(codeOf("saxpy", [256], { isa: "avx2" })).toContain("namespace gang16");
  expect(codeOf("lockstep", [32], { isa: "generic" })).toContain("namespace gang32");
  expect(compile("lockstep", [32]).text).toContain("lockstep_table");
});

test("a doubtful block size gets a variant for any whole number of gangs", () => {
  expect(compile("saxpy", [256]).text).not.toContain("saxpy_aligned");
  expect(compile("saxpy", [256], { complete: false }).text).toContain("saxpy_aligned");
});

test("blocks of one thread run as scalar code", () => {
  expect(compile("saxpy", [1]).mode).toBe("scalar");
});

test.each([
  [true, ["many_64x1x1"]],
  [false, ["many_aligned", "many_scalar"]],
])("one of many instantiations gets few variants, where its sizes' being known is %s", (complete, variants) => {
  const kernel = kernels.find((each) => each.name === "saxpy");
  const blockSizes = { sizes: [{ x: 64, y: 1, z: 1 }], complete };
  const options = { identifier: "many", blockSizes, isa: "avx512", likelyArgument: () => undefined };
  const { text } = compileKernel(kernel, { ...options, mayDecline: true, isOneOfMany: true });
  expect(text.match(/\w+(?=\(const Blocks)/g)).toEqual(variants);
});

test("a kernel that would take minutes to build keeps its fibers", () => {
  const kernel = kernels.find((each) => each.name === "saxpy");
  const long = { ...kernel, body: Array.from({ length: 4000 }, () => copyBody(kernel.body)).flat() };
  expect(() => compileKernel(long, {})).toThrow("too long to build");
});

test("a long kernel leaves surprising block sizes to fibers, where it may", () => {
  const kernel = kernels.find((each) => each.name === "carried");
  const long = { ...kernel, body: Array(100).fill(kernel.body).flat() };
  const blockSizes = { sizes: [{ x: 64, y: 1, z: 1 }], complete: true };
  const options = { identifier: "long", blockSizes, isa: "avx512", likelyArgument: () => undefined };
  expect(compileKernel(long, { ...options, mayDecline: true }).text).toContain("return nullptr;");
  expect(compileKernel(long, { ...options, mayDecline: false }).text).toContain("return gang1::long_scalar;");
});
