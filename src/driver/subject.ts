// The program that a command is to run. It is given as sources, as an executable that is built already, or as a command
// that builds and runs it.

import { Failure } from "../diagnostic.js";
import { languageOf, objectName, parseFlags } from "./flags/parse.js";
import type { Options } from "./options.js";
import { isProgram } from "./search-path.js";

export interface Subject {
  readonly form: "sources" | "executable" | "command";
  /** What the user called it. */
  readonly program: string;
  readonly flags: readonly string[];
  readonly options: Options;
  /** What followed `--`. */
  readonly words: readonly string[];
}

export function readSubject(flags: readonly string[], words: readonly string[]): Subject {
  const [only = ""] = flags;
  if (flags.length === 1 && languageOf(only) === undefined && !objectName.test(only) && isProgram(only)) {
    return { form: "executable", program: only, flags: [], options: parseFlags([]), words };
  }
  const options = parseFlags(flags);
  requireProgram(options);
  const paths = options.inputs.flatMap((input) => ("path" in input ? [input.path] : []));
  if (paths.length === 0 && words.length === 0) {
    throw new Failure("no program to run", { advice: "Name a .cu file, or give a command, as in '-- make -B run'." });
  }
  const program = (paths.length > 0 ? paths : words).join(" ");
  return { form: paths.length > 0 ? "sources" : "command", program, flags, options, words };
}

export function requireProgram({ phase, linkAs, output, dependencies }: Options): void {
  if (["link", "run"].includes(phase) && linkAs === "program" && (output ?? dependencies) === undefined) return;
  throw new Failure(
    "this command runs a program and writes no files, so it takes no flag such as -o, -c, -M or -shared",
    {
      advice:
        "Those are for 'cupbop cc'; a file to compare is named with --file. The program's own arguments follow '--'.",
    },
  );
}

/** The arguments of the program itself, which a command does not show. */
export function argumentsOf({ form, options, words }: Subject): readonly string[] {
  return form === "command" ? [] : [...options.runArguments, ...words];
}
