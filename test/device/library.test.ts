// The device library against outside answers. special.expected was computed by mpmath to 400 digits. The other
// .expected files were recorded on an H100, from programs built by nvcc 13.0 with -arch=sm_90.

import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { requireTool, root, run, runFile, scratch, succeeded } from "../support/index.js";

const program = (name: string) => path.join(import.meta.dirname, "programs", `${name}.cu`);
const lines = (text: string) => text.trimEnd().split("\n");
const expected = (name: string) => lines(readFileSync(program(name).replace(/cu$/, "expected"), "utf8"));
const output = async (name: string, flags: string[]) => lines(succeeded(await runFile(program(name), flags)));

// On fibers only: kernels of this size take a minute each to compile as vector code.
test.each(["integers", "rounding", "groups"])("%s.cu prints what a GPU does", async (name) => {
  expect(await output(name, ["--kernels", "fibers"])).toEqual(expected(name));
});

describe.each(["fibers", "compiled"])("with --kernels %s", (kernels) => {
  test("half and bfloat16 are rounded once, shuffled and summed", async () => {
    expect(await output("float16", ["--kernels", kernels])).toEqual([
      "2050 2050 258 258 258 -5.96046448e-08 -65504 4094 -32768 0 ",
      "992 -64 31",
    ]);
  });

  test("old conversions, byte swaps, complex halves and saturating casts follow their definitions", async () => {
    expect(await output("rare", ["--kernels", kernels])).toEqual(["3 63 -128 2 -268 25000000000 1 127 1250 32767 250"]);
  });

  test("a program's own definitions are preferred to the library's", async () => {
    expect(await output("own_definitions", ["--kernels", kernels])).toEqual(["1 2 3 4 5 132 6 7 8 9"]);
  });
});

test("the special functions are within 1e-15 of their values", async () => {
  const valueOf = (line = "") => Number(line.split(": ")[1]?.replace("inf", "Infinity"));
  const actual = await output("special", ["--kernels", "fibers"]);
  const wrong = expected("special").filter((line, index) => {
    const [got, exact] = [valueOf(actual[index]), valueOf(line)];
    return !(got === exact || Object.is(got, exact) || Math.abs(got / exact - 1) <= 1e-15);
  });
  expect(actual).toHaveLength(expected("special").length);
  expect(wrong).toEqual([]);
});

test("clock and assert know the device from the host", async () => {
  const { stdout, stderr, signal } = await runFile(program("system"));
  expect(lines(stdout)).toEqual(["64 waited, host clock small", "cudaErrorAssert"]);
  expect(stderr).toMatch(/system\.cu:2: .*thread: \[1,0,0\] Assertion `value != 1` failed/);
  expect(signal).toBe("SIGABRT");
});

describe("the headers raise no warning", () => {
  const strictly = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-I", path.join(root, "src/runtime/include")];
  const including = (...headers: string[]) => headers.map((header) => `#include <${header}.h>\n`).join("");

  test.for(["g++", "clang++"])("in C++11 under %s", async (name, context) => {
    const compiler = requireTool(context, name, `${name}-19`);
    const source = including("cuda_bf16", "cooperative_groups/reduce", "cooperative_groups/memcpy_async");
    const file = path.join(scratch({ "all.cpp": source }), "all.cpp");
    expect(await run(compiler, [...strictly, "-std=c++11", "-D__CUDACC__", file])).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  test("in a C++ file that is not CUDA", async () => {
    const source = `${including("cuda_bf16")}half twice(half x) { return x + x; }`;
    const file = path.join(scratch({ "all.cpp": source }), "all.cpp");
    expect(await run("g++", [...strictly, "-std=c++11", file])).toMatchObject({ status: 0, stderr: "" });
  });

  test("in C", async () => {
    const source = including("vector_functions", "builtin_types", "math_constants", "device_launch_parameters");
    const file = path.join(
      scratch({ "all.c": `${source}__host__ float2 f(void) { return make_float2(CUDART_PI_F, 0); }` }),
      "all.c",
    );
    expect(await run("gcc", [...strictly, "-std=c99", file])).toMatchObject({ status: 0, stderr: "" });
  });
});
