// The runtime under load, and under the sanitizers. Each of those builds the runtime anew, which is the cost here.

import path from "node:path";
import { describe, expect, test } from "vitest";
import { selectCases } from "../conformance/cases.js";
import { judge } from "../conformance/judge.js";
import { buildFile, run, runSource, succeeded } from "../support/index.js";

const program = (name: string) => path.join(import.meta.dirname, "programs", name);

test("a million launches neither leak nor hang, over eight streams from four threads or with no wait at all", async () => {
  const stress = await buildFile(program("stress.cu"), ["-O2"]);
  for (const [scenario, callbacks] of Object.entries({ threads: 4000, flood: 0 })) {
    const [counts, growth] = succeeded(await run(stress, [scenario, "1000000"])).split("\ngrowth ");
    expect(counts).toBe(`steps 1000000 callbacks ${callbacks} errors 0`);
    // In KiB. The smallest allocation, lost at each launch, would make 28,000.
    expect(Number(growth)).toBeLessThan(8000);
  }
});

test("peak memory is within a tenth and 32 MB of what a program allocates, whatever the size of its pieces", async () => {
  const footprint = await buildFile(program("footprint.cu"));
  const total = 200e6;
  for (const size of [total, 5e6, 2.2e6, 1.1e6, 66e3])
    expect(Number(succeeded(await run(footprint, [String(total), String(size)])))).toBeLessThan(1.1 * total + 32e6);
});

/** Between them these use each kind of operation, and each way of waiting. */
const cases = selectCases([
  "api/graph_capture",
  "api/graph_nodes",
  "api/host_threads",
  "api/kernel_waits_for_host",
  "api/pitched_3d",
  "api/stream_callbacks",
  "api/symbols",
  "atomics/wait_for_later_block",
  "cxx/device_printf",
  "cxx/dynamic_parallelism",
  "legacy/texture_ref_array",
  "warp/groups_grid_sync",
]);

/** A fault in a kernel that each sanitizer must find, which shows that it is at work. */
const planted = {
  "address,undefined": ["int local[2] = {}, *volatile at = local; __syncthreads(); *out = at[2];", "buffer-overflow"],
  thread: ["*out = 1; atomicAdd(out + 1, 1); while (atomicAdd(out + 1, 0) < 4) {} *out = 2;", "data race"],
};

describe.each(Object.entries(planted))("-fsanitize=%s", (sanitizers, [fault, report]) => {
  const flags = ["-lineinfo", "-Xcompiler", `-fsanitize=${sanitizers},-fno-sanitize-recover=all`];
  const onFibers = [...flags, "--kernels", "fibers"];

  test("is quiet on launches from many threads", { timeout: 900_000 }, async () => {
    const stress = await buildFile(program("stress.cu"), flags, { seconds: 800 });
    const outcome = await run(stress, ["threads", "40000"], { env: { CUPBOP_THREADS: "3" } });
    expect(outcome).toMatchObject({ status: 0, stdout: expect.stringMatching(/^steps 40000 /), stderr: "" });
  });

  test("is quiet when a kernel faults, and when one outlives the program", async () => {
    const faults = await buildFile(program("faults.cu"), onFibers);
    for (const scenario of ["bad pointer", "overflow", "deadlock", "spinners", "endless kernel at exit"]) {
      // With one thread, the blocks that all store to one place do so in turn.
      const outcome = await run(faults, [scenario], { env: { CUPBOP_THREADS: "1" } });
      expect(outcome).toMatchObject({ status: 0, stderr: expect.not.stringMatching(/Sanitizer|ASan|runtime error/) });
    }
  });

  // That case hands over through a volatile flag, which CUDA allows and C++ calls a race.
  const suitable = cases.filter(({ id }) => sanitizers !== "thread" || id !== "api/kernel_waits_for_host");

  test.each(suitable)("is quiet on $id", async (each) => {
    expect(await judge(each, onFibers)).toBeUndefined();
  });

  test("names the line of a kernel's fault", async () => {
    const source = `__global__ void faulty(int* out) {\n${fault}\n}
      int main() { int* out; cudaMalloc(&out, 8); faulty<<<2, 2>>>(out); cudaDeviceSynchronize(); }`;
    const { stderr } = await runSource(source, onFibers);
    expect(stderr).toMatch(new RegExp(`${report}.*?#0 [^\\n]*faulty[^\\n]*main\\.cu:2`, "s"));
  });
});
