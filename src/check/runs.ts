// Runs a checked program and gathers what it has found. A single run has our own standard streams. Runs that are to be
// compared get the same input, which the first one records, and their output is kept.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { Failure } from "../diagnostic.js";
import { dieOf, onExit, scratchFile } from "../driver/lifetime.js";
import { type Digest, readLog } from "./log.js";
import { symbolise } from "./symbols.js";
import { type Finding, judge } from "./verdicts.js";

export interface Subject {
  readonly path: string;
  /** What it takes its own name to be. */
  readonly name: string;
  readonly args: readonly string[];
  readonly environment: Readonly<Record<string, string | undefined>>;
}

export interface Run {
  readonly ending: number | NodeJS.Signals;
  /** Empty unless it ran under a schedule. */
  readonly output: string;
  readonly findings: readonly Finding[];
  readonly digests: readonly Digest[];
  /** How many of its processes were checked programs. */
  readonly processes: number;
}

/** Seed 0 is the usual order, on one core. */
export interface Schedule {
  readonly seed: number;
  readonly isShown: boolean;
}

export type Runner = (schedule?: Schedule) => Promise<Run>;

export function runnerFor(subject: Subject): Runner {
  const peeks = new Set<string>();
  const input: Input = { chunks: [], isRecorded: false };
  return async (schedule) => {
    const folder = scratchFile("-log");
    mkdirSync(folder);
    const { ending, output } = await execute(subject, folder, input, schedule);
    const { suspicions, digests, processes } = readLog(folder, peeks);
    const seed = schedule?.seed || undefined;
    const all = judge(await symbolise(suspicions)).map((finding) => ({ ...finding, seed }));
    // A program that gives up over a fault does not tidy up first.
    const faults = all.filter(({ kind }) => kind !== "leak");
    const findings = ending !== 0 && faults.length > 0 ? faults : all;
    return { ending, output, findings, digests, processes };
  };
}

interface Input {
  readonly chunks: Buffer[];
  isRecorded: boolean;
}

async function execute(
  subject: Subject,
  log: string,
  input: Input,
  schedule?: Schedule,
): Promise<Pick<Run, "ending" | "output">> {
  const scheduling = { CUPBOP_CHECK_SEED: schedule?.seed.toString(), ...(schedule && { CUPBOP_THREADS: "1" }) };
  const program = spawn(subject.path, subject.args, {
    argv0: subject.name,
    env: { ...process.env, ...subject.environment, ...scheduling, CUPBOP_CHECK_LOG: log },
    stdio: schedule ? ["pipe", "pipe", schedule.isShown ? "inherit" : "ignore"] : "inherit",
  });
  const chunks: Buffer[] = [];
  program.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
  if (schedule?.isShown) program.stdout?.pipe(process.stdout, { end: false });
  const stopFeeding = program.stdin ? feed(program.stdin, input) : undefined;

  const stopWatching = onExit(() => program.kill("SIGKILL"));
  // Interrupting a program that hangs is how to see what has been found so far.
  const interrupt = (): boolean => program.kill("SIGINT");
  process.off("SIGINT", dieOf).on("SIGINT", interrupt);
  await once(program, "close").catch((error: NodeJS.ErrnoException) => {
    throw new Failure(`cannot start '${subject.path}' (${error.code})`);
  });
  process.off("SIGINT", interrupt).on("SIGINT", dieOf);
  stopWatching();
  stopFeeding?.();
  return { ending: program.signalCode ?? program.exitCode ?? 0, output: Buffer.concat(chunks).toString() };
}

/** Gives the function to call when the program has ended. */
function feed(stdin: NodeJS.WritableStream, input: Input): () => void {
  // A program need not read all of its input.
  stdin.on("error", () => undefined);
  const record = (chunk: Buffer): number => input.chunks.push(chunk);
  if (input.isRecorded) stdin.end(Buffer.concat(input.chunks));
  else process.stdin.on("data", record).pipe(stdin);
  input.isRecorded = true;
  return () => void process.stdin.off("data", record).unpipe(stdin).destroy();
}
