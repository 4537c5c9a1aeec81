// Runs compilers and their kin: never through a shell, with their output held until we know whether it is wanted, and
// each in a process group of its own, so that stopping one also stops the programs that it started.

import { delimiter } from "node:path";
import { execa } from "execa";
import { Failure } from "../diagnostic.js";
import { onExit, scratchFolder } from "./lifetime.js";
import type { Log } from "./log.js";
import { searchPath } from "./search-path.js";

/** A tool has refused its input. Its own output tells the user why. */
export class ToolFailure extends Failure {
  constructor(
    message: string,
    readonly output: Buffer,
  ) {
    super(message);
  }
}

/** For a promise's `catch`: makes a tool's refusal a result, and leaves any other error an error. */
export function toolFailureOnly(error: unknown): ToolFailure {
  if (error instanceof ToolFailure) return error;
  throw error;
}

export interface ToolOutput {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

export interface ToolSettings {
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly cwd?: string;
  /** Where to show the command, if anywhere. */
  readonly trace?: Log | undefined;
}

export async function runTool(tool: string, args: readonly string[], settings: ToolSettings = {}): Promise<ToolOutput> {
  settings.trace?.relay(`#$ ${[tool, ...args].map(quoteForDisplay).join(" ")}\n`);
  const running = execa(tool, args, {
    cwd: settings.cwd,
    env: { PATH: searchPath().join(delimiter), ...settings.env, TMPDIR: scratchFolder() },
    stdin: "ignore",
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: 500_000_000,
    detached: true,
    reject: false,
  });
  const finished = onExit(() => killGroup(running.pid));
  const result = await running;
  finished();
  const output = { stdout: Buffer.from(result.stdout ?? []), stderr: withoutScratchPaths(result.stderr) };
  if (!result.failed) return output;
  if (result.signal !== undefined) throw new Failure(`'${tool}' was ended by ${result.signal}`);
  if (result.exitCode === undefined) throw new Failure(`cannot run '${tool}' (${result.code ?? "too much output"})`);
  // That is no fault of the input, so nobody is to try another way and then keep the result.
  if (/: (No space left on device|Disk quota exceeded)/.test(output.stderr.toString())) {
    throw new Failure(`'${tool}' found no space left in the temporary folder`, {
      advice: "Free some space, or point TMPDIR at a disk that has some.",
    });
  }
  throw new ToolFailure(`'${tool}' failed with status ${result.exitCode}`, output.stderr);
}

/** A linker's message reads better with `main.o` than with the path of a file that is gone by the time it is read. */
function withoutScratchPaths(message: Uint8Array | undefined): Buffer {
  const [first, ...rest] = Buffer.from(message ?? [])
    .toString("latin1")
    .split(`${scratchFolder()}/`);
  return Buffer.from([first, ...rest.map((part) => part.replace(/^\d+-/, ""))].join(""), "latin1");
}

export function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}

function quoteForDisplay(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `"${word.replace(/["$\\`]/g, "\\$&")}"`;
}
