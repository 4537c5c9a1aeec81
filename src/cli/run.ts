// `cupbop run`: builds a program into the cache, unless it is there, and runs it.

import { resolve } from "node:path";
import { parseFlags } from "../driver/flags/parse.js";
import { checkDestination } from "../driver/output.js";
import { cachedProgram, programName } from "../driver/program-cache.js";
import { becomeProgram } from "../driver/program.js";
import { requireProgram } from "../driver/subject.js";
import { log } from "./logger.js";

export async function run(args: readonly string[]): Promise<void> {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  // To nvcc, --profile means gprof. Here it is ours.
  const isProfile = (flag: string): boolean => /^--profile(=|$)/.test(flag);
  const flags = args.slice(0, end);
  const options = parseFlags(flags.filter((flag) => !isProfile(flag)));
  requireProgram(options);
  const program = await cachedProgram(options, log);
  const name = programName(options);
  const programArguments = [...options.runArguments, ...args.slice(end + 1)];
  const profile = flags.findLast(isProfile);
  if (profile === undefined) return becomeProgram(program, `./${name}`, programArguments);

  const { finishProfile, formatProfile, startProfile } = await import("../driver/profile.js");
  const trace = profile.slice("--profile=".length) || `${name}.trace.json`;
  checkDestination(trace, options);
  startProfile(trace);
  await becomeProgram(program, `./${name}`, programArguments, { CUPBOP_PROFILE: resolve(trace) }, async () => {
    log.relay(`\n${formatProfile(await finishProfile(trace))}The timeline is in ${trace}, for Perfetto.\n`);
  });
}
