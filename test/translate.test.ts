import { existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { cupbop, requireTool, run, scratch, succeeded } from "./support/index.js";

const project = {
  "my app/app.cu": `#include <cstdio>
#include "scale.cuh"
#define THREADS 32
#define LAUNCH(kernel, ...) kernel<<<1, THREADS>>>(__VA_ARGS__)
#define DEFINE_ADD(name, amount) __global__ void name(int* x) { x[threadIdx.x] += amount; }
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 50000;  // on the host
#endif
}
extern "C" int offset(void);
void twice(int* x), thrice(int* x);
DEFINE_ADD(addOne, side())

int main() {
  int* x;
  cudaMallocManaged(&x, THREADS * sizeof(int));
  for (int i = 0; i < THREADS; i++) x[i] = i;
  scale<<<1, THREADS>>>(x);  // this comment stays
  LAUNCH(addOne,
         x);
  twice(x), thrice(x);
  cudaDeviceSynchronize();
  printf("%s %d %s:%d\\n", GREETING, x[5] + offset() + side(), __FILE__, __LINE__);
}
#define kernels these would break
#define simd the generated code
`,
  "my app/offset.c": "int offset(void) { return sizeof 'c' * 1000; }\n",
  "my app/twice.cu": `#define NAME first
#include "step.inc"
#undef NAME
#define NAME second
#include "step.inc"
void twice(int* x) { first<<<1, 32>>>(x); second<<<1, 32>>>(x); }
`,
  "my app/thrice.cu": "#include <installed.cuh>\nvoid thrice(int* x) { installed<<<1, 32>>>(x); }\n",
  "system/installed.cuh": "__global__ void installed(int* x) { x[threadIdx.x] += 600000; }\n",
  "include/step.inc": "__global__ void NAME(int* x) { x[threadIdx.x] += 100; }\n",
  "include/scale.cuh":
    "#define FACTOR 3\r\n/* caf\xe9 */\r\n__global__ void scale(int* x) { x[threadIdx.x] *= FACTOR; }\r\n",
};

const small = "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n";

test("a translation keeps the user's text, and builds alone after being moved", async (context) => {
  requireTool(context, "cmake");
  const cwd = scratch(project);
  const sources = ["my app/app.cu", "my app/offset.c", "my app/twice.cu", "my app/thrice.cu"];
  const flags = ["-Iinclude", "-isystem", "system", '-DGREETING="a;b ${c} $<d>"', "--kernels", "compiled"];
  const translation = await cupbop(["translate", ...flags, ...sources, "-o", "out"], { cwd });
  succeeded(translation);
  expect(translation.stderr.match(/.*warning.*/g)).toEqual([
    expect.stringMatching(/installed.cuh:1:.*thrice.cu' is preprocessed/),
  ]);

  const folder = path.join(scratch(), "moved");
  renameSync(path.join(cwd, "out"), folder);
  rmSync(cwd, { recursive: true });
  const header = path.join(folder, "src/include/scale.cuh");
  expect(readFileSync(header, "utf8")).toMatch(/\/\* café \*\/\r\n.*\*= FACTOR; }\r\n$/);
  expect(readFileSync(path.join(folder, "src/my app/app.cpp"), "utf8")).toContain(
    "(__cupbop_configure(1, THREADS), scale(x));  // this comment stays",
  );

  const buildAndRun = async () => {
    succeeded(await run("cmake", ["--build", "build", "--parallel", "2"], { cwd: folder }));
    return succeeded(await run(path.join(folder, "build/app")));
  };
  succeeded(await run("cmake", ["-S", ".", "-B", "build"], { cwd: folder }));
  expect(await buildAndRun()).toBe("a;b ${c} $<d> 654216 my app/app.cu:26\n");

  writeFileSync(header, readFileSync(header, "utf8").replace("FACTOR 3", "FACTOR 5"));
  expect(await buildAndRun(), "an edit to a kernel takes effect").toBe("a;b ${c} $<d> 654226 my app/app.cu:26\n");
});

test("translating again replaces only its own, unedited files", async () => {
  const cwd = scratch({ "a.cu": small, "b.cu": small, "a-cpp/notes.txt": "mine" });
  const listing = () => readdirSync(path.join(cwd, "a-cpp/src")).filter((name) => name.endsWith(".cpp"));
  const translate = (source: string) => cupbop(["translate", "--kernels", "fibers", source, "-o", "a-cpp"], { cwd });
  succeeded(await cupbop(["translate", "a.cu"], { cwd }));
  succeeded(await translate("b.cu"));
  expect(listing()).toEqual(["b.cpp"]);

  writeFileSync(path.join(cwd, "a-cpp/CMakeLists.txt"), "edited");
  const refusal = await translate("a.cu");
  expect(refusal.status).toBe(1);
  expect(refusal.stderr).toContain("a-cpp/CMakeLists.txt");
  expect(listing()).toEqual(["b.cpp"]);
  expect(readFileSync(path.join(cwd, "a-cpp/CMakeLists.txt"), "utf8")).toBe("edited");
  expect(readFileSync(path.join(cwd, "a-cpp/notes.txt"), "utf8")).toBe("mine");
});

test("the flags that turn errors off stay, those of --legacy and the user's own", async () => {
  const cwd = scratch({ "a.cu": `${small}int ones[] = {0xffffffff};\n` });
  succeeded(await cupbop(["translate", "--kernels=fibers", "--legacy", "-Xcompiler=-Wno-unused", "a.cu"], { cwd }));
  const words = readFileSync(path.join(cwd, "a-cpp/CMakeLists.txt"), "utf8").split(/\s+/);
  expect(words).toEqual(expect.arrayContaining(["-Wno-narrowing", "-Wno-unused"]));
});

test("nothing is written through a symbolic link", async () => {
  const cwd = scratch({ "a.cu": small, "out/keep": "", "elsewhere/keep": "" });
  symlinkSync("../elsewhere", path.join(cwd, "out/src"));
  expect((await cupbop(["translate", "a.cu", "-o", "out"], { cwd })).status).toBe(1);
  expect(readdirSync(path.join(cwd, "elsewhere"))).toEqual(["keep"]);
});

test("an error is shown at the user's line, and leaves no folder", async () => {
  const cwd = scratch({ "a.cu": `${small}int wrong = missing;\n` });
  const outcome = await cupbop(["translate", "a.cu", "-o", "out"], { cwd });
  expect(outcome.status).toBe(1);
  expect(outcome.stderr).toMatch(/a\.cu:3:.*missing/);
  expect(existsSync(path.join(cwd, "out"))).toBe(false);
});
