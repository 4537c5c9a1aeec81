// Runs programs on processors other than this machine's, under qemu. The conformance suite does so for AArch64 too.

import path from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { aarch64 } from "../conformance/suites.js";
import { buildFile, cupbop, requireThat, requireTool, root, run, succeeded } from "../support/index.js";

const source = (name: string) => path.join(import.meta.dirname, name);

describe("AArch64", () => {
  const [qemu, ...qemuFlags] = aarch64.emulator;
  const runThere = async (name: string, flags: readonly string[]) =>
    succeeded(await run(qemu, [...qemuFlags, await buildFile(source(name), [...aarch64.flags, ...flags])]));

  beforeEach((context) => [aarch64.tool, qemu].forEach((tool) => requireTool(context, tool)));

  test.each([
    [["--kernels", "compiled"], "10200 10200\n"],
    [["--kernels", "fibers"], "10200 10200\n"],
    [["--kernels", "compiled", "-Xcompiler", "-fsigned-char"], "944 944\n"],
  ])("char has the host's sign with %j", async (flags, expected) => {
    expect(await runThere("plain_char.cu", flags)).toBe(expected);
  });

  test("kernels reach the C library", async () => {
    expect(await runThere("c_library.cu", [])).toBe("-0.077 3.219 1 1\n");
  });

  test("an instruction set of x86-64 is refused", async () => {
    const outcome = await cupbop(["explain", ...aarch64.flags, "--cpu", "avx2", source("plain_char.cu")]);
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining("needs a compiler for x86-64") });
  });
});

describe("older x86-64", () => {
  const buildFor = (cpu: string) =>
    buildFile(path.join(root, "examples/reduction.cu"), ["--kernels", "compiled", "--cpu", cpu]);
  const runOn = (model: string, program: string) => run("qemu-x86_64", ["-cpu", model, program]);
  const refusal = (text: string) => ({ status: 1, stdout: "", stderr: expect.stringContaining(text) });
  const agreement = { status: 0, stdout: expect.stringContaining("The host agrees.") };

  beforeEach((context) => {
    requireThat(context, process.arch === "x64", "this machine is not x64");
    requireTool(context, "qemu-x86_64");
  });

  test("a program for AVX-512 says that Haswell lacks it", async () => {
    expect(await runOn("Haswell", await buildFor("avx512"))).toMatchObject(refusal("needs AVX-512"));
  });

  test("a program for AVX2 is right on Haswell, and says that Ivy Bridge lacks it", async () => {
    const program = await buildFor("avx2");
    expect(await runOn("Haswell", program)).toMatchObject(agreement);
    expect(await runOn("IvyBridge", program)).toMatchObject(refusal("needs AVX2"));
  });

  test("a generic program is right with nothing but SSE2", async () => {
    expect(await runOn("Opteron_G1", await buildFor("generic"))).toMatchObject(agreement);
  });
});
