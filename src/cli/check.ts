// `cupbop check`: runs a program with every access watched, and reports memory errors and races by their lines.

import { resolve } from "node:path";
import { asDiagnostics, asJson, namingOf } from "../check/report.js";
import { runnerFor, type Subject as CheckedProgram } from "../check/runs.js";
import { type Outcome, trySchedules } from "../check/schedules.js";
import { Failure } from "../diagnostic.js";
import { parseFlags } from "../driver/flags/parse.js";
import { dieOf } from "../driver/lifetime.js";
import { checkDestination, deliverText } from "../driver/output.js";
import { cachedProgram, programName } from "../driver/program-cache.js";
import { argumentsOf, readSubject, type Subject } from "../driver/subject.js";
import { commandInToolkit } from "../driver/toolkit/command.js";
import { checkFlags } from "./command-flags.js";
import { CommandLine } from "./command-line.js";
import { log } from "./logger.js";

const checkedBuild = "--kernels=checked";
const limits = { "--schedules": 100_000, "--seed": 2 ** 32 };

export async function check(args: readonly string[]): Promise<void> {
  const line = new CommandLine(args, checkFlags);
  const [count, seed] = (["--schedules", "--seed"] as const).map((flag) => readNumber(flag, line.text(flag)));
  const report = line.text("--report");
  const subject = readSubject(line.rest, line.afterDashes);
  if (report !== undefined) checkDestination(report, subject.options, [subject.program]);
  const program = await prepare(subject);
  const { shown, findings } = await examine(program, count, seed);
  if (shown.processes === 0) {
    throw new Failure(`'${program.name}' ran no program that was built for checking`, {
      advice:
        "Have it built afresh, as by 'cupbop check -- make -B run' or 'cupbop exec --kernels checked -- make -B'.",
    });
  }

  const name = namingOf(line.rest);
  for (const diagnostic of asDiagnostics(findings, name)) log.report(diagnostic);
  if (report !== undefined) deliverText(Buffer.from(asJson(findings, name)), report);
  if (findings.length > 0) process.exitCode = 1;
  else if (typeof shown.ending === "number") process.exitCode = shown.ending;
  else dieOf(shown.ending);
}

async function examine(program: CheckedProgram, count: number | undefined, seed: number | undefined): Promise<Outcome> {
  const run = runnerFor(program);
  if (count === undefined && seed === undefined) return run().then((shown) => ({ shown, findings: shown.findings }));
  const seeds = Array.from({ length: count ?? 1 }, (_, index) => (seed ?? 1) + index);
  return trySchedules(run, seeds, count === undefined);
}

function readNumber(name: keyof typeof limits, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text) && Number(text) <= limits[name]) return Number(text);
  throw new Failure(`'${name}' takes a number from 1 to ${limits[name]}, not '${text}'`);
}

async function prepare(subject: Subject): Promise<CheckedProgram> {
  const flags = [...subject.flags, checkedBuild];
  const args = argumentsOf(subject);
  switch (subject.form) {
    case "executable":
      return { path: resolve(subject.program), name: subject.program, args, environment: {} };
    case "sources": {
      const path = await cachedProgram(parseFlags(flags), log);
      return { path, name: `./${programName(subject.options)}`, args, environment: {} };
    }
    case "command": {
      const [name = "", ...commandArguments] = subject.words;
      return { ...(await commandInToolkit(name, flags, log)), name, args: commandArguments };
    }
  }
}
