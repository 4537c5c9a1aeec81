// What `cupbop diff` and `cupbop record` give every run of a program, as their shared flags ask.

import type { NamedFile } from "../diff/compare.js";
import { numberFormats } from "../diff/format.js";
import { SharedInput } from "../driver/record/input.js";
import { OutputFile } from "../driver/record/output-files.js";
import type { Conditions } from "../driver/record/run.js";
import type { CommandLine } from "./command-line.js";

type RunFlags = Pick<CommandLine<"--file" | "--patience">, "all" | "number">;

const defaultPatience = 60;

export function namedFiles(line: RunFlags): NamedFile[] {
  return line.all("--file").map((text) => {
    const format = numberFormats.find((each) => text.endsWith(`:${each}`));
    return { path: format ? text.slice(0, text.lastIndexOf(":")) : text, format };
  });
}

export async function underConditions<T>(line: RunFlags, work: (conditions: Conditions) => Promise<T>): Promise<T> {
  const patience = line.number("--patience") ?? defaultPatience;
  const files = namedFiles(line).map(({ path }) => new OutputFile(path));
  const input = new SharedInput();
  try {
    return await work({ input, files, patience });
  } finally {
    input.close();
  }
}
