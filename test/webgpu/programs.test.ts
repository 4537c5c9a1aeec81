import { readdirSync } from "node:fs";
import path from "node:path";
import { beforeEach, expect, test } from "vitest";
import { commandBuild } from "../fuzz/builds.js";
import { findFaults } from "../fuzz/differential.js";
import { generateKernel } from "../fuzz/kernels.js";
import { inSinglePrecision } from "../fuzz/single-precision.js";
import { buildFile, cupbop, root, run, runFile, runSource, scratch, succeeded } from "../support/index.js";
import { requireAdapter, webgpuFlags } from "./adapter.js";
import { randomFloatProgram } from "./random-floats.js";

const onlyWgsl = [...webgpuFlags, "--kernels", "compiled"];
const programs = path.join(import.meta.dirname, "programs");
const examples = path.join(root, "examples");

beforeEach(requireAdapter);

test.each(readdirSync(examples).filter((name) => name.endsWith(".cu")))("%s agrees with the host", async (name) => {
  const outcome = await cupbop(["run", ...onlyWgsl, name], { cwd: examples });
  expect(outcome).toMatchObject({ status: 0, stderr: "", stdout: expect.stringMatching(/The host agrees\.\n$/) });
});

test("arithmetic is exact, and functions are within CUDA's bounds", async () => {
  const outcome = await runFile(path.join(programs, "arithmetic.cu"), [...onlyWgsl, "--fmad=false"]);
  expect(outcome.stderr).toBe("");
  const lines = succeeded(outcome).trimEnd().split("\n");
  expect(lines.length).toBeGreaterThan(40);
  expect(lines.filter((line) => !line.endsWith(": 0 wrong"))).toEqual([]);
});

test("random float arithmetic near the denormals is exact", async () => {
  const outcome = await runSource(randomFloatProgram(0, 8), [...onlyWgsl, "--fmad=false", "-I", programs]);
  expect(outcome).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("memory is coherent between the GPU, the CPU and the host", async () => {
  const source = path.join(programs, "memory.cu");
  const program = path.join(scratch(), "memory");
  const build = await cupbop(["cc", ...webgpuFlags, source, "-o", program]);
  expect(build.stderr.match(/note: .*/g)).toEqual([expect.stringContaining("'halveOnCpu' runs on the CPU")]);
  const native = succeeded(await run(await buildFile(source, ["--kernels", "fibers"])));
  const strictDawn = { NODE_OPTIONS: `--require ${JSON.stringify(path.join(programs, "strict-dawn.cjs"))}` };
  // The program waits for the GPU in another way where it has cores to spare.
  for (const env of [{ CUPBOP_THREADS: "2" }, { CUPBOP_THREADS: "4" }, { CUPBOP_THREADS: "4", ...strictDawn }]) {
    expect(await run(program, [], { env })).toMatchObject({ status: 0, stdout: native, stderr: "" });
  }
});

test("random kernels give what fibers give", async () => {
  const kernels = Array.from({ length: 10 }, (_, seed) => inSinglePrecision(generateKernel(seed)));
  const finds = await findFaults(kernels, commandBuild(onlyWgsl));
  expect(finds.map(({ kernel, fault }) => `seed ${kernel.seed}: ${fault}`)).toEqual([]);
});
