import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { succeeded } from "../support/process.js";
import { commandBuild, compiledFlags, quickBuild, referenceBuild } from "./builds.js";
import { findFaults } from "./differential.js";
import { generateKernel } from "./kernels.js";
import { programOf } from "./program.js";

const kernelsFrom = (seed: number, length: number) => Array.from({ length }, (_, at) => generateKernel(seed + at));
const [many, few] = [kernelsFrom(350, 150), kernelsFrom(1000, 12)];

test.each([
  ["unoptimised", many, quickBuild(compiledFlags)],
  ["as the command builds them", few, commandBuild(compiledFlags)],
])("seeded random kernels give what fibers give, %s", async (_, kernels, build) => {
  const finds = await findFaults(kernels, build);
  expect(finds.map(({ kernel, fault }) => `seed ${kernel.seed}: ${fault}`)).toEqual([]);
});

test("a build that computes something else is found out", async () => {
  const faulty = (source: string) => referenceBuild(source.replace("results[gid] = hash;", "results[gid] = ~hash;"));
  expect((await findFaults(few.slice(0, 2), faulty)).map(({ kernel }) => kernel)).toEqual([few[0]]);
});

test("the kernels have every kind of statement", () => {
  const text = programOf(many).replace(programOf([]).split("int main")[0], "");
  const kinds = ["switch (", "continue;", "return;", "do {", "__syncthreads_or", "__shfl_xor_sync", "__ballot_sync"];
  const accesses = ["atomicMin(", "atomicMultiply(", "alias[", "strided[", "scattered[", "(i8)", "(u64)", "dim3(5, 7"];
  expect([...kinds, ...accesses].filter((kind) => !text.includes(kind))).toEqual([]);
});

const folder = path.join(import.meta.dirname, "finds");

test.each(existsSync(folder) ? readdirSync(folder) : [])("the find %s gives what fibers give", async (name) => {
  const source = readFileSync(path.join(folder, name), "latin1");
  expect(succeeded(await commandBuild(compiledFlags)(source))).toBe(succeeded(await referenceBuild(source)));
});
