// Puts finished outputs where the user wants them. Each appears whole or not at all, and never in place of an input.

import { randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Failure } from "../diagnostic.js";
import { removeOnExit, scratchFile } from "./lifetime.js";
import type { Options } from "./options.js";

/** Refuses a destination before any work is done for it. `otherInputs` are files to spare that the options do not name. */
export function checkDestination(path: string, { inputs }: Options, otherInputs: readonly string[] = []): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Failure(`cannot write '${path}': it is a folder`);
  if (isSpecial(path)) return;
  for (const input of [...inputs.flatMap((each) => ("path" in each ? each.path : [])), ...otherInputs]) {
    const stats = existsSync(input) ? statSync(input) : undefined;
    if (stats !== undefined && stats.ino === existing?.ino && stats.dev === existing.dev) {
      throw new Failure(`the output '${path}' is also an input`, { advice: "Name another output." });
    }
  }
  try {
    accessSync(dirname(path), constants.W_OK);
  } catch {
    throw new Failure(`cannot write '${path}': its folder is missing or read-only`);
  }
}

/** A pipe, a device such as /dev/null, or a link to an open file must be written to, not replaced. */
function isSpecial(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === false || /^\/(dev\/(std|fd\/)|proc\/)/.test(path);
}

export function deliver(file: string, destination: string): void {
  if (isSpecial(destination)) {
    writeFileSync(destination, readFileSync(file));
    return;
  }
  const draft = join(dirname(destination), `.cupbop-${randomUUID()}.draft`);
  const delivered = removeOnExit(draft);
  copyFileSync(file, draft, constants.COPYFILE_EXCL);
  renameSync(draft, destination);
  delivered();
}

/** Writes to standard output if there is no destination. */
export function deliverText(text: Buffer, destination: string | undefined): void {
  if (destination === undefined || destination === "-") {
    process.stdout.write(text);
    return;
  }
  const file = scratchFile(".txt");
  writeFileSync(file, text);
  deliver(file, destination);
}
