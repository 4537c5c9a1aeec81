// `cupbop cc`: stands in for nvcc.

import { resolve } from "node:path";
import { objectName, parseFlags } from "../driver/flags/parse.js";
import { linkedPath, runPhase } from "../driver/phases.js";
import { becomeProgram } from "../driver/program.js";
import { log } from "./logger.js";

export async function cc(args: readonly string[]): Promise<void> {
  const options = parseFlags(args);
  const given = options.inputs.find((input) => input.kind === "object" && !objectName.test(input.path));
  if (given === undefined) await runPhase(options, log);
  if (options.phase !== "run") return;
  const program = given?.kind === "object" ? given.path : linkedPath(options);
  await becomeProgram(resolve(program), program, options.runArguments);
}
