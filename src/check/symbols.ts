// Turns return addresses into source lines with addr2line. One address gives several frames where calls were inlined.

import { existsSync } from "node:fs";
import { normalize } from "node:path";
import { Failure } from "../diagnostic.js";
import { includeFolder } from "../driver/installation.js";
import { isUsersFile } from "../driver/libraries/compiling.js";
import { findProgram } from "../driver/search-path.js";
import { runTool } from "../driver/tool.js";
import { type Code, type Event, keyOfCode, type Suspicion } from "./log.js";

export interface Frame {
  readonly file: string;
  readonly line: number;
  readonly function: string;
  /** Whether it lies in our headers, in Thrust's or CUB's, in the system's, or in the program. */
  readonly owner: "cupbop" | "library" | "system" | "user";
}

const owners: readonly (readonly [Frame["owner"], (file: string) => boolean])[] = [
  ["library", (file) => !isUsersFile(file) && /\/(thrust|cub|cuda\/std)\//.test(file.replace(includeFolder, ""))],
  ["cupbop", (file) => file.startsWith(`${includeFolder}/`)],
  ["system", (file) => !isUsersFile(file) || file.includes("/include/c++/") || !existsSync(file)],
];

export async function symbolise(suspicions: readonly Suspicion<Code>[]): Promise<Suspicion<Frame>[]> {
  const codes = suspicions.flatMap((each) => [each, ...each.notes]).flatMap(({ stack }) => stack);
  const frames = new Map<string, Frame[]>();
  for (const file of new Set(codes.map((code) => code.file))) {
    // The system's libraries hold none of the user's lines, and can take seconds to search.
    if (/^(\/usr)?\/lib(32|64)?\//.test(file) || !existsSync(file)) continue;
    const addresses = [...new Set(codes.filter((code) => code.file === file).map((code) => code.address))];
    const found = await lookUp(file, addresses);
    addresses.forEach((address, index) => frames.set(keyOfCode({ file, address }), found[index] ?? []));
  }
  const withFrames = <Each extends Event<Code>>(event: Each): Omit<Each, "stack"> & { stack: Frame[] } => ({
    ...event,
    stack: event.stack.flatMap((code) => frames.get(keyOfCode(code)) ?? []),
  });
  return suspicions.map((each) => ({ ...withFrames(each), notes: each.notes.map(withFrames) }));
}

async function lookUp(file: string, returnAddresses: readonly number[]): Promise<Frame[][]> {
  const tool = findProgram("addr2line") ?? findProgram("llvm-addr2line");
  if (tool === undefined) throw new Failure("cannot find 'addr2line' on PATH", { advice: "Install binutils." });
  const calls = returnAddresses.map((address) => `0x${(address - 1).toString(16)}`);
  const { stdout } = await runTool(tool, ["--addresses", "--inlines", "--functions", "-C", "-e", file, ...calls]);
  const answers = stdout.toString().split(/^0x[\da-f]+\n/m);
  return answers.slice(1).map((answer) => [...answer.matchAll(/(.*)\n(.*)\n/g)].flatMap(readFrame));
}

function readFrame([, name = "", place = ""]: RegExpExecArray): Frame[] {
  const [, path, line] = /^(.*):([1-9]\d*)(?: \(discriminator \d+\))?$/.exec(place) ?? [];
  if (path === undefined) return [];
  const file = normalize(path);
  const owner = owners.find(([, holds]) => holds(file))?.[0] ?? "user";
  return [{ file, line: Number(line), function: name, owner }];
}
