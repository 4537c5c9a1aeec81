import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { requireHeader } from "../support/components.js";
import { cupbop, requireTool, root, run, scratch, succeeded } from "../support/index.js";

const kernel = `
  #include <cstdio>
  __device__ int answer();
  __global__ void show() { printf("%d\\n", answer()); }
  void launch() { show<<<1, 1>>>(); }`;
const sources = {
  "kernel.cu": kernel,
  "answer.cu": "__device__ int answer() { return 42; }",
  "main.cpp": "#include <cuda_runtime.h>\nvoid launch();\nint main() { launch(); return cudaDeviceSynchronize(); }",
};

/** Only the first step runs under `exec`, since CMake remembers what it finds. */
async function buildAndRun(context, lists, files = sources, flags = []) {
  requireTool(context, "cmake");
  const cwd = scratch({ ...files, "CMakeLists.txt": lists });
  succeeded(await cupbop(["exec", "--kernels", "fibers", "--", "cmake", "-B", "build", ...flags], { cwd }));
  succeeded(await run("cmake", ["--build", "build"], { cwd }));
  return succeeded(await run("env", ["-i", "build/app"], { cwd }));
}

test("the example passes its tests, by the commands of its workflow", async (context) => {
  requireTool(context, "cmake");
  await requireHeader(context, "gtest/gtest.h");
  const cwd = path.join(root, "examples/cmake-gtest");
  const workflow = readFileSync(path.join(cwd, ".github/workflows/test.yml"), "utf8");
  const build = scratch();
  let output = "";
  for (const [, line] of workflow.matchAll(/run: (\w.*)/g)) {
    const [program, ...args] = line.split(" ").map((word) => (word === "build" ? build : word));
    output = succeeded(await (program === "cupbop" ? cupbop(args, { cwd }) : run(program, args, { cwd })));
  }
  expect(output).toContain("100% tests passed, 0 tests failed out of 2");
});

test("CUDA as the only language, with separate compilation and the shared runtime", async (context) => {
  const lists = `
    cmake_minimum_required(VERSION 3.18)
    project(x CUDA)
    set_source_files_properties(main.cpp PROPERTIES LANGUAGE CUDA)
    add_executable(app main.cpp kernel.cu answer.cu)
    target_compile_options(app PRIVATE -Wall -Werror)
    set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RUNTIME_LIBRARY Shared)`;
  expect(await buildAndRun(context, lists)).toBe("42\n");
});

test("find_package(CUDAToolkit) for C, with a compiler that is named by its path", async (context) => {
  const lists = `
    cmake_minimum_required(VERSION 3.18)
    project(x C)
    find_package(CUDAToolkit 11 REQUIRED)
    add_executable(app main.c)
    target_link_libraries(app CUDA::cudart CUDA::cuda_driver CUDA::cublas)`;
  const main = `
    #include <cuda_runtime.h>
    #include <stdio.h>
    int main(void) { int count = 0; cudaGetDeviceCount(&count); printf("%d\\n", count); }`;
  expect(await buildAndRun(context, lists, { "main.c": main }, ["-DCMAKE_C_COMPILER=/usr/bin/cc"])).toBe("1\n");
});

test("the old find_package(CUDA)", async (context) => {
  const lists = `
    cmake_minimum_required(VERSION 3.5)
    project(x)
    find_package(CUDA REQUIRED)
    set(CUDA_SEPARABLE_COMPILATION ON)
    set(CMAKE_CXX_FLAGS "-Wall -Werror")
    cuda_select_nvcc_arch_flags(architectures Auto)
    cuda_add_executable(app main.cpp kernel.cu answer.cu OPTIONS \${architectures})`;
  expect(await buildAndRun(context, lists)).toBe("42\n");
});
