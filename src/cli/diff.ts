// `cupbop diff`: runs a program two ways and says where the runs differ. If they do, each side that can runs a second
// time, since what differs between two runs of one side says nothing about the other.

import { existsSync, statSync } from "node:fs";
import { Failure } from "../diagnostic.js";
import { compareTraces, type Rules } from "../diff/compare.js";
import type { Runs } from "../diff/compare-launches.js";
import type { TraceSource } from "../diff/container.js";
import { printPage } from "../diff/page.js";
import { Replay } from "../diff/replay.js";
import type { Report } from "../diff/report.js";
import { describeReport } from "../diff/wording.js";
import { splitWords } from "../driver/flags/words.js";
import { checkDestination, deliverText } from "../driver/output.js";
import { type Conditions, lastWords, type Recording, recordRun, traceAt } from "../driver/record/run.js";
import { foreignSide, prepareSide, type RecordedSubject, type Side, ways } from "../driver/record/sides.js";
import { argumentsOf, readSubject } from "../driver/subject.js";
import { diffFlags } from "./command-flags.js";
import { CommandLine } from "./command-line.js";
import { formatDiagnostic, log } from "./logger.js";
import { namedFiles, underConditions } from "./run-conditions.js";

type DiffLine = CommandLine<(typeof diffFlags)[number]["name"]>;

/** A side to run, or the path of its trace. */
type Party = Side | string;

const documents = [
  ["--html", printPage],
  ["--report", (report: Report) => `${JSON.stringify(report)}\n`],
] as const;

export async function diff(args: readonly string[]): Promise<void> {
  const line = new CommandLine(args, diffFlags);
  const rules = readRules(line);
  const subject = { ...readSubject(line.rest, line.afterDashes), recordsMemory: rules.comparesMemory };
  const kept = [subject.program, ...line.all("--against")];
  for (const [flag] of documents) {
    for (const path of line.all(flag)) checkDestination(path, subject.options, kept);
  }
  const theirs = await prepareOther(line, subject);
  const ours = await prepareSide(subject, undefined, log);
  const report = await underConditions(line, (conditions) =>
    compareSides([ours, theirs], rules, conditions, line.has("--strict")),
  );
  for (const [flag, print] of documents) {
    for (const path of line.all(flag)) deliverText(Buffer.from(print(report)), path);
  }
  show(report);
  process.exitCode = report.same ? 0 : 1;
}

function readRules(line: DiffLine): Rules {
  if (line.has("--against") && line.has("--against-command")) {
    throw new Failure("--against and --against-command cannot both be given");
  }
  return {
    tolerance: { rtol: line.number("--rtol"), atol: line.number("--atol"), ulps: line.number("--ulps") },
    ignored: line.all("--ignore").map(readPattern),
    files: namedFiles(line),
    comparesMemory: !line.has("--outputs-only") && !line.has("--against-command"),
  };
}

function readPattern(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch {
    throw new Failure(`'${text}' is not a regular expression, which '--ignore' needs`);
  }
}

async function prepareOther(line: DiffLine, subject: RecordedSubject): Promise<Party> {
  const command = line.text("--against-command");
  if (command !== undefined) return foreignSide(splitWords(command), subject);
  const against = line.text("--against") ?? "fibers";
  const way = ways.find((each) => each === against);
  if (way) return prepareSide(subject, way, log);
  if (!existsSync(against) || !statSync(against).isFile()) {
    throw new Failure(`there is no trace '${against}'`, {
      advice: `--against takes a file, or one of ${ways.join(", ")}.`,
    });
  }
  const replay = await Replay.open(traceAt(against));
  await replay.close();
  const [recorded, given] = [replay.run.arguments, argumentsOf(subject)].map((words) => JSON.stringify(words));
  if (recorded === given) return against;
  throw new Failure(`the trace '${against}' does not match this run: its arguments were ${recorded}, not ${given}`);
}

async function compareSides(
  parties: readonly [Side, Party],
  rules: Rules,
  conditions: Conditions,
  isStrict: boolean,
): Promise<Report> {
  const recordings = new Map<Side, Recording>();
  const firstRun = async (party: Party): Promise<Runs<TraceSource>> => {
    if (typeof party === "string") return { first: traceAt(party) };
    const recording = await recordRun(party, conditions);
    recordings.set(party, recording);
    return { first: traceAt(recording.trace) };
  };
  const runs: [Runs<TraceSource>, Runs<TraceSource>] = [await firstRun(parties[0]), await firstRun(parties[1])];
  let report = await compareTraces(runs, rules);
  for (const index of isStrict ? [] : ([0, 1] as const)) {
    const party = parties[index];
    if (report.same || typeof party === "string") break;
    runs[index] = { ...runs[index], again: traceAt((await recordRun(party, conditions, { slowed: true })).trace) };
    report = await compareTraces(runs, rules);
  }
  for (const [{ name }, recording] of recordings) {
    const words = recording.status === "0" ? "" : lastWords(recording);
    if (words) log.report({ severity: "note", message: `${name} wrote on standard error:\n${words}` });
  }
  return report;
}

/** What a program printed must not drive the terminal. */
const harmless = (text: string): string => text.replace(/[^\P{Cc}\t]/gu, "\uFFFD");

function show(report: Report): void {
  const { heading, lines } = describeReport(report);
  if (heading) process.stdout.write(formatDiagnostic({ ...heading, message: harmless(heading.message) }));
  process.stdout.write(lines.map((line) => `${harmless(line)}\n`).join(""));
  for (const note of report.notes) log.report({ severity: "note", message: harmless(note) });
}
