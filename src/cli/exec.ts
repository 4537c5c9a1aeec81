// `cupbop exec`: runs a build with cupbop as its CUDA toolkit.

import { Failure } from "../diagnostic.js";
import { becomeProgram } from "../driver/program.js";
import { commandInToolkit } from "../driver/toolkit/command.js";
import { log } from "./logger.js";

export async function exec(args: readonly string[]): Promise<void> {
  // With no flags before it, the command needs no `--`.
  const end = args[0]?.startsWith("-") ? args.indexOf("--") : undefined;
  const [name, ...commandArguments] = end === undefined ? args : args.slice(end + 1);
  if (name === undefined || end === -1) {
    throw new Failure("no command to run", { advice: "It follows '--', as in 'cupbop exec --legacy -- make'." });
  }
  const { path, environment } = await commandInToolkit(name, args.slice(0, end ?? 0), log);
  await becomeProgram(path, name, commandArguments, environment);
}
