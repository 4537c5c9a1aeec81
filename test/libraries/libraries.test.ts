import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeEach, expect, test } from "vitest";
import { firstDifference } from "../conformance/compare.js";
import { requireComponent, requireHeader } from "../support/components.js";
import { cupbop, requireTool, root, run, runFile, scratch, succeeded } from "../support/index.js";

const programOf = (name: string) => path.join(import.meta.dirname, "programs", name);
const compiled = ["--kernels", "compiled"];

beforeEach((context) => requireComponent(context, "libraries"));

test.each([
  ["cublas.cu", [programOf("legacy_blas.c")], 31],
  ["cufft.cu", [], 18],
  ["cub.cu", ["-std=c++11", ...compiled], 20],
  // Thrust needs C++17, whatever the Makefile says.
  ["thrust.cu", ["-std=c++11"], 26],
  ["per_thread.cu", ["--default-stream", "per-thread", "--kernels", "fibers"], 4],
  ["nested.cu", ["-rdc=true"], 2],
  ["group_atomics.cu", ["--kernels", "fibers"], 4],
])("%s passes its own checks", async (name, flags, checks) => {
  expect(succeeded(await runFile(programOf(name), flags))).toBe(`${checks} checked\n`);
});

test("cuRAND gives a GPU's sequences, in compiled kernels too", async () => {
  const output = succeeded(await runFile(programOf("curand.cu"), compiled));
  expect(firstDifference(readFileSync(programOf("curand.expected"), "utf8"), output)).toBeUndefined();
});

test.each([
  ["#include <cudnn.h>", "<cudnn.h> belongs to cuDNN, which cupbop lacks"],
  ["#include <cub/agent/agent_scan.cuh>", "cupbop's CUB has no <cub/agent/agent_scan.cuh>"],
  ["#include <cuda.h>\nint main() { cuModuleLoad(0, 0); }", "'cuModuleLoad' belongs to the CUDA driver API"],
  ["#include <cufft.h>\nint main() { cufftSetJITCallback(); }", "cuFFT has no 'cufftSetJITCallback'"],
])("%j is refused by name", async (text, message) => {
  const { status, stderr } = await cupbop(["cc", "-c", "main.cpp"], { cwd: scratch({ "main.cpp": `${text}\n` }) });
  expect(stderr).toContain(message);
  expect(status).toBe(1);
});

test("NV_IF_TARGET is refused at its line, since a kernel would take the host's branch", async () => {
  const text =
    "#include <nv/target>\n// NV_IF_TARGET\n__global__ void k(int* p) { NV_IF_TARGET(NV_IS_DEVICE, (*p = 1;)) }\n";
  const outcome = await cupbop(["cc", "-c", "main.cu"], { cwd: scratch({ "main.cu": text }) });
  expect(outcome).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^main\.cu:3:29: .* support NV_IF_TARGET/),
  });
});

test("CUB_PTX_ARCH is the device's in a kernel", async () => {
  const text = `#include <cub/util_type.cuh>
    __global__ void k(int* p) { *p = CUB_PTX_ARCH; }
    int main() { int* p; cudaMallocManaged(&p, 4); k<<<1, 1>>>(p); cudaDeviceSynchronize(); return *p / 10 + CUB_PTX_ARCH; }`;
  expect((await runFile(path.join(scratch({ "main.cu": text }), "main.cu"), ["--kernels", "fibers"])).status).toBe(80);
});

const user = `#include <cublas_v2.h>
#include <cufft.h>
#include <nvToolsExt.h>
#include <stdio.h>
int main(void) {
  cufftComplex *z;
  cufftHandle plan;
  cublasHandle_t blas;
  float sum;
  nvtxRangePushA("all");
  cudaMallocManaged((void**)&z, 4 * sizeof *z, cudaMemAttachGlobal);
  z[0] = make_cuComplex(1, 2);
  cufftPlan1d(&plan, 4, CUFFT_C2C, 1);
  cufftExecC2C(plan, z, z, CUFFT_FORWARD);
  cublasCreate(&blas);
  cublasScasum(blas, 4, z, 1, &sum);
  nvtxRangePop();
  return printf("%g\\n", sum) < 0;
}
`;

test("plain gcc links the libraries of the toolkit", async () => {
  const toolkit = succeeded(await cupbop(["toolkit"])).trim();
  const cwd = scratch({ "main.c": user });
  const flags = ["-Wall", "-Wextra", "-Werror", `-I${toolkit}/include`, `-L${toolkit}/lib64`];
  succeeded(await run("gcc", ["main.c", ...flags, "-lcublas", "-lcufft", "-lcudart"], { cwd }));
  expect(succeeded(await run(path.join(cwd, "a.out")))).toBe("12\n");
});

test("a translation brings only the libraries that it calls", async () => {
  const cwd = scratch({ "main.c": user });
  succeeded(await cupbop(["translate", "main.c", "-o", "out"], { cwd }));
  const lists = readFileSync(path.join(cwd, "out/CMakeLists.txt"), "utf8");
  expect(lists.match(/(?<=cupbop_use_library\(main )\w+/g)).toEqual(["cublas", "cufft"]);
});

const mpirun = ["--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--mca", "btl", "self,vader"];

test("the halo exchange gives one answer on 1, 2 and 4 ranks", async (context) => {
  requireTool(context, "mpirun");
  await requireHeader(context, "mpi.h", "mpicxx");
  const program = path.join(scratch(), "halo");
  const source = path.join(root, "examples/mpi/halo_exchange.cu");
  succeeded(await cupbop(["cc", "-ccbin", "mpicxx", ...compiled, source, "-o", program]));
  const answers = new Set<string>();
  for (const ranks of ["1", "2", "4"]) answers.add(succeeded(await run("mpirun", [...mpirun, "-np", ranks, program])));
  expect([...answers]).toEqual([expect.stringMatching(/: [1-9]\d+\n$/)]);
});

test("ranks that share a machine share out its cores", async () => {
  const text = "#include <cupbop/libraries/work.h>\nint main() { return __cupbop::library::threadCount(); }\n";
  const source = path.join(scratch({ "main.cpp": text }), "main.cpp");
  const env = { CUPBOP_THREADS: "", OMPI_COMM_WORLD_LOCAL_SIZE: "4096" };
  expect((await runFile(source, [], { env })).status).toBe(1);
});

test.for(["workers", "webgpu"])("Thrust's algorithms are refused by name on %s", async (target, context) => {
  await requireComponent(context, target);
  const text = "#include <thrust/device_vector.h>\nint main() { thrust::device_vector<int> ones(4, 1); }\n";
  const { status, stderr } = await cupbop(["cc", "--target", target, "main.cu"], { cwd: scratch({ "main.cu": text }) });
  expect(stderr).toContain("Thrust's and CUB's device-wide algorithms");
  expect(status).toBe(1);
});
