// `cupbop record`: runs a program one way and saves its trace.

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { Failure } from "../diagnostic.js";
import { describeStatus } from "../diff/compare.js";
import { counted } from "../diff/wording.js";
import { checkDestination, deliver } from "../driver/output.js";
import { recordRun } from "../driver/record/run.js";
import { prepareSide, ways } from "../driver/record/sides.js";
import { readSubject } from "../driver/subject.js";
import { recordFlags } from "./command-flags.js";
import { CommandLine } from "./command-line.js";
import { log } from "./logger.js";
import { underConditions } from "./run-conditions.js";

export async function record(args: readonly string[]): Promise<void> {
  const line = new CommandLine(args, recordFlags);
  const [destination, wanted] = [line.text("-o"), line.text("--with")];
  if (destination === undefined) throw new Failure("no file for the trace", { advice: "Name one with '-o TRACE'." });
  const way = ways.find((each) => each === wanted);
  if (wanted !== way)
    throw new Failure(`'${wanted}' is not a value for '--with'`, { advice: `Choose from ${ways.join(", ")}.` });
  const subject = { ...readSubject(line.rest, line.afterDashes), recordsMemory: true };
  checkDestination(destination, subject.options, [subject.program]);
  const side = await prepareSide(subject, way, log);
  const { trace, stdout, stderr, status, launches } = await underConditions(line, (conditions) =>
    recordRun(side, conditions),
  );
  await pipeline(createReadStream(stdout), process.stdout, { end: false });
  await pipeline(createReadStream(stderr), process.stderr, { end: false });
  deliver(trace, destination);
  if (status === "0") return;
  const message = `the program ended with ${describeStatus(status)} after ${counted(launches, "launch", "launches")}, and the trace says so`;
  log.report({ severity: "note", message });
}
