// `cupbop cc` as a Makefile uses it, and what it says when the input is bad.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { cupbop, requireTool, run, scratch, succeeded } from "../support/index.js";

const emptyMain = "int main() { return 0; }\n";
const deviceFunction = "__device__ int twice(int x) { return 2 * x; }\n";
const launcher = `
#include "answer.h"
extern __device__ int twice(int);
__global__ void fill(int* out) { *out = twice(HALF); }
extern "C" int answer() {
  int *device, host;
  cudaMalloc(&device, sizeof host);
  fill<<<1, 1>>>(device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  return host;
}`;
const caller = `
#include <cuda_runtime.h>
#include <stdio.h>
int answer(void);
int main(void) { int class = 0; cudaGetDeviceCount(&class); printf("%d %d\\n", answer(), class); return 0; }`;

/** Runs `cupbop cc` in a folder, expecting it to succeed in silence. */
async function cc(cwd, line, env = {}) {
  const outcome = await cupbop(["cc", ...line.split(" ")], { cwd, env });
  expect(outcome).toMatchObject({ status: 0, stderr: "" });
  return outcome.stdout;
}

async function refusal(files, args, env = {}) {
  const cwd = scratch(files);
  const { status, stderr } = await cupbop(args, { cwd, env });
  expect(status).toBe(1);
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+\)?$|internal error|cupbop-\w{6}\//m);
  expect(readdirSync(cwd).sort()).toEqual([...new Set(Object.keys(files).map((name) => name.split("/")[0]))].sort());
  return stderr;
}

test("objects, a device link, static and shared libraries, and a C caller", async () => {
  const files = { "a.cu": launcher, "b.cu": deviceFunction, "main.c": caller, "my inc/answer.h": "#define HALF 21\n" };
  const cwd = scratch({ ...files, flags: '-I"my inc" -Xcompiler -fPIC,-Wall,-Wextra,-Werror -arch=sm_13' });
  await cc(cwd, "-optf flags -dc -MMD -MP a.cu b.cu");
  expect(readFileSync(path.join(cwd, "a.d"), "utf8")).toBe(
    "a.o : a.cu \\\n    my\\ inc/answer.h\n\nmy\\ inc/answer.h:\n",
  );
  await cc(cwd, "-dlink a.o b.o -o link.o");
  await cc(cwd, "-lib a.o b.o link.o -o libstatic.a");
  await cc(cwd, "-shared a.o b.o -o libshared.so");
  await cc(cwd, "-L. -lstatic main.c -lcudart -lcuda -lcublas");
  expect(succeeded(await run(path.join(cwd, "a.out")))).toBe("42 1\n");
  expect(await cc(cwd, "main.c -L. -lshared -Xlinker -rpath,$ORIGIN -o app -run")).toBe("42 1\n");
});

test("standard input, -shared without -fPIC, rules beside a link, and -run of a program", async () => {
  const cwd = scratch({ "n.h": "#define N 3\n", "lib.c": "int n; int get(void) { return n; }" });
  await cc(cwd, "-shared -MMD lib.c");
  expect(readFileSync(path.join(cwd, "lib.d"), "utf8")).toBe("lib.o : lib.c\n");
  const input = '#include "n.h"\nint main() { return N + __CUDA_API_VER_MAJOR__ - __CUDACC_VER_MAJOR__; }';
  succeeded(await cupbop(["cc", "-noeh", "-x", "cu", "-", "-o", "app"], { cwd, input }));
  expect(await cupbop(["cc", "-run", "app"], { cwd })).toMatchObject({ status: 3, stderr: "" });
});

test("-E and -M see the device's side too", async () => {
  const cwd = scratch({
    "a.cpp": '#ifdef __CUDA_ARCH__\n#include "device.h"\n#else\n#include "host.h"\n#endif\n',
    "device.h": "int architecture = __CUDA_ARCH__, n = N;\n",
    "host.h": "\n",
  });
  expect(await cc(cwd, "-E -x cu -arch=sm_61 -DN=7 a.cpp")).toContain("int architecture = 610, n = 7;");
  expect(await cc(cwd, "-MM -x cu -odir obj a.cpp")).toBe("obj/a.o : a.cpp \\\n    host.h \\\n    device.h\n");
});

test("the version and architecture that we claim are the runtime's", async () => {
  const cwd = scratch({
    "a.cpp": `#include <cuda_runtime.h>
      #include <cstdio>
      int main() {
        cudaDeviceProp p;
        cudaGetDeviceProperties(&p, 0);
        std::printf("release %d.%d,sm_%d%d", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, p.major, p.minor);
      }`,
  });
  const [release, code] = (await cc(cwd, "-run a.cpp")).split(",");
  expect(await cc(cwd, "--version")).toContain(`Cuda compilation tools, ${release}, V`);
  expect(await cc(cwd, "--list-gpu-code")).toBe(`${code}\n`);
});

test("the host compiler is -ccbin, then CUPBOP_CXX, then CXX", async (context) => {
  const clang = requireTool(context, "clang++-19", "clang++");
  const cwd = scratch({ "a.cpp": "#ifdef __clang__\nis_clang\n#endif\n" });
  const isClang = async (flags, env) => (await cc(cwd, `${flags} a.cpp`, env)).includes("is_clang");
  expect(await isClang("-E", { CUPBOP_CXX: "", CXX: clang })).toBe(true);
  expect(await isClang("-E", { CUPBOP_CXX: "g++", CXX: clang })).toBe(false);
  expect(await isClang(`-E -ccbin ${clang.replace("++", "")}`, { CUPBOP_CXX: "g++" })).toBe(true);
});

describe("an installed toolkit", () => {
  const toolkit = (folder) => ({
    [`${folder}/include/cuda_runtime_api.h`]: "",
    [`${folder}/include/cuda_runtime.h`]: "#error the toolkit was used\n",
    [`${folder}/include/driver_types.h`]: "\n",
    [`${folder}/include/crt/host_config.h`]: "",
    [`${folder}/include/cudnn.h`]: '#include "driver_types.h"\n',
    [`${folder}/include/other.h`]: "\n",
    [`${folder}/lib64/libcudart.so`]: "not a library",
  });

  test("is passed over in flags and in the environment", async () => {
    const source = `#include <cuda_runtime.h>\n#include <other.h>\n${emptyMain}`;
    const cwd = scratch({ ...toolkit("cuda"), ...toolkit("prefix"), "a.c": source });
    const flags = "-Icuda/include -Iprefix/include -Xcompiler -Icuda/include -Lcuda/lib64 -lcudart -Xlinker -lcudart";
    await cc(cwd, `${flags} a.c cuda/lib64/libcudart.so`, { CPATH: "cuda/include", LIBRARY_PATH: "cuda/lib64" });
    expect(succeeded(await run(path.join(cwd, "a.out")))).toBe("");
  });

  test("is refused where it shares a folder with other headers", async () => {
    const files = { ...toolkit("prefix"), "a.c": "#include <cudnn.h>\n" };
    expect(await refusal(files, ["cc", "-Iprefix/include", "a.c"])).toContain("cudnn.h' from NVIDIA's toolkit");
  });
});

describe("bad input", () => {
  const utf16 = Buffer.from(`\ufeff${emptyMain}`, "utf16le");

  test.each([
    [
      "a type error in a kernel",
      { "a.cu": "__global__ void k(int* p) {\n  *p = missing;\n}\n" },
      "cc a.cu",
      /^a\.cu:2:\d+: error/m,
    ],
    [
      "a syntax error",
      { "a.cu": "__global__ void k() {}\nint main() {\n  k<<<1, 1>>>(;\n}\n" },
      "run a.cu",
      /^a\.cu:3:\d+: error/m,
    ],
    ["an error in a kernel's prologue", { "a.cu": "__global__ int k() { return 1; }\n" }, "cc -c a.cu", /^a\.cu: In/],
    ["an unclosed brace", { "a.cu": "__global__ void k() {}\nint main() {\n" }, "cc -c a.cu", /^a\.cu:2:\d+: error/m],
    [
      "an error under explain",
      { "a.cu": "__global__ void k() {}\nint n = missing;\n" },
      "explain a.cu",
      /^a\.cu:2:\d+: error/m,
    ],
    [
      "an undefined function",
      { "a.cu": "int gone();\nint main() { return gone(); }\n" },
      "cc a.cu",
      /a\.(cu|o).*gone\(\)/s,
    ],
    ["a missing header", { "a.cu": '\n#include "gone.h"\n' }, "cc -c a.cu", /^a\.cu:2:\d+: fatal error.*gone\.h/m],
    ["a missing file", {}, "run gone.cu", /no such file: 'gone\.cu'/],
    ["no file", {}, "cc", /no input files/],
    ["a missing compiler", { "a.cu": "" }, "cc -ccbin g++-0 a.cu", /'g\+\+-0' that -ccbin names\n.*Install/],
    ["UTF-16", { "a.cu": utf16 }, "cc a.cu", /'a\.cu' is saved as UTF-16/],
    [
      "a header in UTF-16",
      { "a.cu": '#include "b.h"\n', "b.h": utf16 },
      "cc a.cu",
      /^cupbop: error: '(\.\/)?b\.h' is saved as UTF-16/,
    ],
    ["a file past the limit", { "a.cu": Buffer.alloc(2 ** 26 + 1, " ") }, "cc a.cu", /'a\.cu' is larger than 64 MiB/],
    [
      "too many tokens",
      { "a.cu": `char t[] = {${"0,".repeat(5e6)}};` },
      "cc a.cu",
      /^a\.cu:1:\d+: error: .* 10 million tokens/,
    ],
    ["an output that is an input", { "a.c": emptyMain }, "cc a.c -o ./a.c", /also an input/],
    ["a missing output folder", { "a.c": emptyMain }, "cc a.c -o gone/a", /cannot write 'gone\/a'/],
    ["one output for two objects", { "a.c": "", "b.c": "" }, "cc -c a.c b.c -o a.o", /-o names one file/],
    ["-o under run", { "a.c": emptyMain }, "run a.c -o a", /writes no files/],
  ])("%s", async (_, files, line, message) => {
    expect(await refusal(files, line.split(" "))).toMatch(message);
  });

  test("no compiler at all", async () => {
    const env = { PATH: scratch(), CXX: "", CUPBOP_CXX: "" };
    expect(await refusal({ "a.cu": "" }, ["cc", "a.cu"], env)).toMatch(/no C\+\+ compiler.*\n.*Install g\+\+/);
  });

  test("a failed link leaves the last output as it was", async () => {
    const cwd = scratch({ "a.c": "int gone(void); int main(void) { return gone(); }", app: "before" });
    const { status, stderr } = await cupbop(["cc", "a.c", "-o", "app"], { cwd });
    expect([status, stderr.includes("gone")]).toEqual([1, true]);
    expect(readFileSync(path.join(cwd, "app"), "utf8")).toBe("before");
    expect(existsSync(path.join(cwd, "a.o"))).toBe(false);
  });
});
