import path from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { cupbop, requireTool, run, runFile, scratch, succeeded } from "../support/index.js";

const program = (name) => fileURLToPath(new URL(`programs/${name}`, import.meta.url));
const fibers = ["--kernels", "fibers"];

async function buildAndRun(files, flags = []) {
  const cwd = scratch(files);
  const sources = Object.keys(files).filter((name) => name.endsWith(".cu"));
  succeeded(await cupbop(["cc", ...flags, ...sources, "-o", "program"], { cwd }));
  return succeeded(await run(path.join(cwd, "program"), [])).trim();
}

const command = (args, text) => cupbop([...args, "main.cu"], { cwd: scratch({ "main.cu": text }) });

describe.for([
  ["g++", "-std=c++11"],
  ["clang++", "-std=c++17"],
])("with %s %s", ([family, standard]) => {
  const output = async (context, name, flags) => {
    const compiler = requireTool(context, `${family}-19`, family);
    const outcome = await runFile(program(name), ["-ccbin", compiler, standard, "--extended-lambda", ...flags]);
    return succeeded(outcome).trim().split("\n");
  };

  it("runs every form of kernel, launch and variable", async (context) => {
    expect(await output(context, "forms.cu", fibers)).toEqual(["31 checks"]);
  });

  it("keeps lanes in lockstep at volatile accesses", async (context) => {
    expect(await output(context, "lockstep.cu", fibers)).toEqual(Array(6).fill("5984"));
  });
});

it("gives each side its own view of __CUDA_ARCH__", async () => {
  const output = succeeded(await runFile(program("sides.cu"), ["--extended-lambda"]));
  expect(output).toBe("start 2\ndevice 20672 105 64 55\nhost 20058 -1 2\n");
});

it("rewrites device code in a header that -isystem finds, and that -MMD does not list", async () => {
  const files = {
    "include/library.h": `
      #ifdef __CUDA_ARCH__
      const int side = 1;
      #else
      const int side = 0;
      #endif
      inline __device__ int sumOfWarp(volatile int* s, int t) {
        for (int step = 16; step > 0; step /= 2) s[t] += s[t + step];
        return s[0];
      }`,
    "main.cu": `#include <cstdio>
      #include <library.h>
      __global__ void k() {
        __shared__ int s[48];
        s[threadIdx.x] = 1;
        __syncthreads();
        int sum = sumOfWarp(s, threadIdx.x);
        if (threadIdx.x == 0) printf("%d %d ", sum, side);
      }
      int main() { k<<<1, 32>>>(); cudaDeviceSynchronize(); printf("%d", side); }`,
  };
  expect(await buildAndRun(files, [...fibers, "-isystem", "include", "-MMD"])).toBe("32 1 0");
});

it("takes a project's own copy of Eigen as the host sees it", async () => {
  const header = "struct Traits {\n#ifdef __CUDA_ARCH__\nenum { large = 0 };\n#else\nenum { large = 1 };\n#endif\n};";
  const cwd = scratch({ "Eigen/src/Core/Traits.h": header, "main.cu": '#include "Eigen/src/Core/Traits.h"' });
  expect(await cupbop(["cc", "-c", "main.cu"], { cwd })).toMatchObject({ status: 0, stderr: "" });
});

it("runs every form alike when kernels are compiled", async () => {
  expect((await runFile(program("forms.cu"), ["--extended-lambda"])).stdout.trim()).toBe("31 checks");
});

it("gives each unit its own device variables and functions, under strict warnings", async () => {
  const files = {
    "shared.h": `
      __constant__ int bias;
      template <class T> __noinline__ __device__ T shifted(T x) { return x * SCALE + bias; }
      struct Biased { __attribute__((noinline)) __device__ int operator()(int x) const { return x + bias; } };
      template <class T> __global__ void shift(T* x) {
        __shared__ int staged[1];
        staged[0] = *x;
      #pragma unroll
        for (int i = 0; i < 1; i++) *x = Biased()(shifted(staged[i]));
      }
      static void step(int* x, int b) { cudaMemcpyToSymbol(bias, &b, sizeof b); shift<<<1, 1>>>(x); }`,
    "other.cu": '#define SCALE 100\n#include "shared.h"\nvoid other(int* x) { step(x, 2); }',
    "main.cu": `#define SCALE 10
      #include "shared.h"
      #include <cstdio>
      void other(int*);
      int main() { int* x; cudaMallocManaged(&x, 4); *x = 1; step(x, 1); other(x); cudaDeviceSynchronize(); printf("%d", *x); }`,
  };
  expect(await buildAndRun(files, [...fibers, "-Xcompiler", "-Wall,-Wextra,-Wshadow,-Werror"])).toBe("1204");
});

it("optimises device code always, and host code when asked", async () => {
  const text = `#include <cstdio>
    __device__ int onDevice(int x) { return __builtin_constant_p(x); }
    static inline int onHost(int x) { return __builtin_constant_p(x); }
    __global__ void k() { printf("%d", onDevice(1)); }
    int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); printf("%d", onHost(1)); }`;
  expect(await buildAndRun({ "main.cu": text }, fibers)).toBe("10");
  expect(await buildAndRun({ "main.cu": text }, [...fibers, "-O2"])).toBe("11");
});

// Only a compiled kernel divides by zero as a GPU does, which gives -1.
it("ties each compiled kernel to its own stub", async () => {
  const kernels = (base) => `
    static __global__ void k(int* x, int zero) { x[threadIdx.x] += ${base} + 7 / zero; }
    static __global__ void k(int* x, char zero = 0) { x[threadIdx.x] += ${base * 2} + 7 / zero; }
    template <int N> __global__ void k(int* x, int zero) { x[threadIdx.x] += ${base} * N + 7 / zero; }
    namespace a { namespace { typedef int Zero; __global__ void k(int* x, Zero zero) { x[threadIdx.x] += ${base * 5} + 7 / zero; } } }
    static void all(int* x) {
      k<<<1, 32>>>(x, 0), k<<<1, 32>>>(x + 32), k<3><<<1, 32>>>(x + 64, 0), k<4><<<1, 32>>>(x + 96, 0), a::k<<<1, 32>>>(x + 128, 0);
    }`;
  const files = {
    "other.cu": `${kernels(1000)} void other(int* x) { all(x); }`,
    "main.cu": `#include <cstdio>
      ${kernels(10)}
      __managed__ int x[160];
      void other(int*);
      int main() { all(x); other(x); cudaDeviceSynchronize(); for (int i = 0; i < 160; i += 32) printf("%d ", x[i]); }`,
  };
  expect(await buildAndRun(files, ["--kernels", "compiled"])).toBe("1008 2018 3028 4038 5048");
});

describe("reports", () => {
  it("names a file in any script when a compiled kernel's assertion fails", async () => {
    const text = `#include <cassert>
      __global__ void k(int n) { assert(threadIdx.x < n); }
      int main() { k<<<1, 8>>>(7); cudaDeviceSynchronize(); }`;
    const cwd = scratch({ "日本é/main.cu": text });
    const { stderr } = await cupbop(["run", "--kernels", "compiled", "日本é/main.cu"], { cwd });
    expect(stderr).toMatch(/^日本é\/main.cu:2: /);
  });

  it("puts a kernel back on fibers, and no other, when its generated code does not compile", async () => {
    // At the end of the unit, where the kernel's type is spelt again, `Number` is ambiguous.
    const text = `typedef int Number;
      __global__ void first(Number* x) { x[threadIdx.x] = 1; }
      __global__ void second(int* x) { x[threadIdx.x] = 2; }
      namespace other { typedef long Number; }
      using namespace other;`;
    const { kernels } = JSON.parse(succeeded(await command(["explain", "--json"], text)));
    expect(kernels).toMatchObject([
      { mode: "fibers", reason: expect.stringMatching(/generated code/) },
      { mode: "vector" },
    ]);
  });

  it("has one for each instantiation", async () => {
    const text = `namespace n { template <class T, int N> static __global__ void k(T* x) { *x = N; } }
      template <class T> __global__ void never(T) {}
      __global__ void plain(int* x) { *x = 1; }
      void f(int* a, float* b) { n::k<int, 10><<<1, 64>>>(a); n::k<int, 2><<<1, 64>>>(a); n::k<float, 2><<<1, 64>>>(b); }`;
    const { kernels } = JSON.parse(succeeded(await command(["explain", "--json"], text)));
    expect(kernels.map(({ name, line, mode }) => `${name} ${line} ${mode}`)).toEqual([
      "n::k<float, 2> 1 vector",
      "n::k<int, 2> 1 vector",
      "n::k<int, 10> 1 vector",
      "plain 3 vector",
    ]);
  });

  it.each([
    ["a type error in a kernel", "__global__ void k(int* x,\n int) {\n *x = missing;\n}", [], /main.cu:3:.*missing/],
    [
      "the same when compiling is a must",
      "__global__ void k() {\n missing();\n}",
      ["--kernels", "compiled"],
      /main.cu:2:.*error:.*(declared|undeclared)/,
    ],
    [
      "an error after a long launch",
      "__global__ void k() {}\nvoid f() { k<<<1,\n 1>>>\n();\n missing(); }",
      [],
      /main.cu:5:.*missing/,
    ],
    ["a launch left open", "__global__ void k() {}\nvoid f() {\n k<<<1, 1>>(); }", [], /main.cu:3:.*>>>/],
    ["a missing brace", "__global__ void k() {\n if (1) {\n}\nint main() { k<<<1, 1>>>(); }", [], /main.cu:4:.*error/],
    [
      "a kernel that needs fibers",
      "__global__ void k(void (*f)()) {\n f();\n}",
      ["--kernels", "compiled"],
      /main.cu:\d:.*kernel 'k' cannot be compiled/,
    ],
    [
      "a class with two layouts",
      "\nstruct S {\n#ifdef __CUDA_ARCH__\nint a;\n#endif\n};",
      [],
      /main.cu:2:.*__CUDA_ARCH__/,
    ],
  ])("shows %s at the user's line", async (_, text, flags, message) => {
    const { stderr } = await command(["cc", "-c", ...flags], text);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\.cpp:|\.js:/);
  });
});
