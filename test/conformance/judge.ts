// Builds and runs one case in a folder of its own, and says what went wrong.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { cupbop, run, type Outcome } from "../support/process.js";
import type { Case } from "./cases.js";
import { firstDifference } from "./compare.js";

const secondsToRun = 20;

function excerpt({ stderr }: Outcome): string {
  const lines = stderr.trim().split("\n");
  const firstError = lines.findIndex((line) => /error|undefined/i.test(line));
  const shown = lines.slice(Math.max(0, firstError)).slice(0, 6);
  return shown.map((line) => line.slice(0, 240)).join("\n");
}

/** Runs a case's program. Returns the fault, or nothing if it behaves as it did on the GPU. */
async function judgeProgram(each: Case, program: string, emulator: readonly string[]): Promise<string | undefined> {
  const [command, ...args] = [...emulator, program];
  const outcome = await run(command, args, { cwd: path.dirname(program), seconds: secondsToRun });
  if (outcome.status !== each.expectedStatus) {
    const end = outcome.signal === "SIGTERM" ? "timed out" : `ended with ${outcome.signal ?? outcome.status}`;
    return `${end}, not with status ${each.expectedStatus}\n${excerpt(outcome)}`;
  }
  const difference = firstDifference(each.expectedOutput, outcome.stdout);
  return difference && `wrong output\n${difference}`;
}

/** Builds a case with `cupbop cc` and these flags, and judges the program. */
export async function judge(
  each: Case,
  flags: readonly string[],
  emulator: readonly string[] = [],
): Promise<string | undefined> {
  const folder = await mkdtemp(path.join(tmpdir(), "cupbop-conformance-"));
  try {
    const program = path.join(folder, "program");
    const args = ["cc", "-std=c++17", ...flags, ...each.flags, ...each.sources, "-o", program];
    const build = await cupbop(args, { cwd: folder });
    return build.status === 0 ? await judgeProgram(each, program, emulator) : `did not build\n${excerpt(build)}`;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
