import { execa } from "execa";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { buildFile, root, run, scratch } from "../support/index.js";
import { requireAdapter, webgpuFlags } from "./adapter.js";

let program: string;
beforeAll(async () => {
  program = await buildFile(path.join(import.meta.dirname, "programs/faults.cu"), [
    ...webgpuFlags,
    "--kernels",
    "compiled",
  ]);
});
beforeEach(requireAdapter);

const recovery = "cudaSuccess 7\n";

test.each([
  [
    "null",
    "cudaErrorIllegalAddress 0",
    /error: kernel 'store' failed in block \(0,0,0\), thread \(0,0,0\): an illegal/,
  ],
  ["far", "cudaErrorIllegalAddress 0", /error: kernel 'store' failed/],
  ["misaligned", "cudaErrorIllegalAddress 0", /misaligned/],
  [
    "assert",
    "cudaErrorAssert 0",
    /faults\.cu:10: insist: block: \[0,0,0\], thread: \[41,0,0\] Assertion `threadIdx.x != limit`/,
  ],
  ["trap", "cudaErrorLaunchFailure 0", /kernel 'giveUp' failed .* __trap/],
  ["foreign", "cudaSuccess 0", /note: a launch of kernel 'store' runs on the CPU: .* no allocation/],
  ["shifted", "cudaSuccess 7", /note: a launch of kernel 'store' runs on the CPU: .* no allocation/],
  ["shared", "cudaSuccess 7", /note: a launch of kernel 'useShared' runs on the CPU: .*workgroup storage/],
])("%s gives %s and one line, and the device works after a reset", async (scenario, result, line) => {
  const { status, stdout, stderr } = await run(program, [scenario], { env: { CUPBOP_THREADS: "4" } });
  expect({ status, stdout }).toEqual({ status: 0, stdout: `${result}\n${recovery}` });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(line)]);
});

test("without an adapter, calls fail and a line says what to do", async () => {
  const { stdout, stderr } = await run(program, ["trap"], {
    env: { VK_DRIVER_FILES: path.join(scratch(), "none.json") },
  });
  expect(stdout).toBe("cudaErrorNoDevice 0\n".repeat(2));
  expect(stderr).toMatch(/^cupbop: error: WebGPU finds no adapter\. .*cupbop setup webgpu/);
});

test("without the optional package, doctor says so and still examines the rest", async () => {
  const installation = scratch({ "package.json": readFileSync(path.join(root, "package.json")) });
  cpSync(path.join(root, "dist"), path.join(installation, "dist"), { recursive: true });
  const { stdout } = await run(process.execPath, [path.join(installation, "dist/cupbop.js"), "doctor"]);
  expect(stdout).toMatch(/^native +ok/m);
  expect(stdout).toMatch(/^webgpu +missing +.*needs the npm package 'webgpu'/m);
});

/** Starts a scenario, and finds the process that drives its GPU. */
async function start(scenario: string) {
  const running = execa(program, [scenario], { reject: false, timeout: 120_000 });
  await once(running.stdout, "data");
  return { running, driver: Number(readFileSync(`/proc/${running.pid}/task/${running.pid}/children`, "utf8")) };
}

test.each(["pause", "endless"])("the death of the GPU's process in '%s' is an error", async (scenario) => {
  const { running, driver } = await start(scenario);
  expect(driver).toBeGreaterThan(1);
  process.kill(driver, "SIGKILL");
  running.stdin.end("\n");
  const { stdout, stderr } = await running;
  expect(`${stdout}\n`).toBe(`started\ncudaErrorLaunchFailure 0\n${recovery}`);
  expect(stderr).toBe("cupbop: error: the process that drives the GPU has ended");
});

function isAlive(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test.each(["pause", "endless"])("the death of the program in '%s' leaves no orphan", async (scenario) => {
  const { running, driver } = await start(scenario);
  expect(isAlive(driver)).toBe(true);
  running.kill("SIGKILL");
  await running;
  await expect.poll(() => isAlive(driver), { timeout: 30_000 }).toBe(false);
});
