// A side is one way of running the user's program: built for a target, left on fibers, or built by NVIDIA's nvcc.

import { resolve } from "node:path";
import { Failure } from "../../diagnostic.js";
import { parseFlags } from "../flags/parse.js";
import type { Log } from "../log.js";
import { type Target, targets } from "../options.js";
import { cachedProgram, programName } from "../program-cache.js";
import { findCommand } from "../search-path.js";
import { argumentsOf, type Subject } from "../subject.js";
import { commandInToolkit } from "../toolkit/command.js";
import { buildWithNvcc, nvccEnvironment } from "./nvcc.js";

export const ways = ["fibers", ...targets, "nvcc"] as const;
export type Way = (typeof ways)[number];

type Environment = Readonly<Record<string, string | undefined>>;

export interface Side {
  readonly name: string;
  /** What the user called the program, and the arguments that they gave it. */
  readonly program: string;
  readonly programArguments: readonly string[];
  readonly path: string;
  readonly argv0: string;
  readonly args: readonly string[];
  readonly environment: Environment;
  /** What the recorder must turn out to be built for. Undefined if there is no recorder. */
  readonly builtFor: Target | "nvcc" | "any" | undefined;
}

export interface RecordedSubject extends Subject {
  readonly recordsMemory: boolean;
}

/** Another program altogether, of which only the outputs count. */
export function foreignSide([name = "", ...args]: readonly string[], subject: Subject): Side {
  const programArguments = argumentsOf(subject);
  return {
    name,
    program: name,
    programArguments,
    path: findCommand(name),
    argv0: name,
    args: [...args, ...programArguments],
    environment: {},
    builtFor: undefined,
  };
}

/** Builds a side. With no `way`, it is the one that the subject's own flags ask for. */
export async function prepareSide(subject: RecordedSubject, way: Way | undefined, log: Log): Promise<Side> {
  const { form, program, options, recordsMemory } = subject;
  const isOnFibers = way === "fibers" || (way === undefined && options.kernels === "fibers");
  const target = way === "fibers" ? "native" : (way ?? options.target);
  const launcher = await launchers[form](subject, buildFlags(subject, way), target === "nvcc", log);
  return {
    name: isOnFibers && target === "native" ? "fibers" : form === "executable" ? program : target,
    program,
    programArguments: argumentsOf(subject),
    ...launcher,
    environment: { ...launcher.environment, CUPBOP_TRACE_FIBERS: isOnFibers ? "1" : undefined },
    builtFor: !recordsMemory ? undefined : form === "executable" ? "any" : target,
  };
}

/** Undefined if no rebuild is called for: the recorder can leave a native program's kernels on fibers as it starts. */
function flagsForWay({ options, recordsMemory }: RecordedSubject, way: Way | undefined): string[] | undefined {
  if (way === undefined || (way === "fibers" && options.target === "native" && recordsMemory)) return undefined;
  if (way === "nvcc") return [];
  return way === "fibers" ? ["--target=native", "--kernels=fibers"] : [`--target=${way}`, "--kernels=auto"];
}

function buildFlags(subject: RecordedSubject, way: Way | undefined): string[] {
  const changes = flagsForWay(subject, way);
  if (changes && subject.form === "executable") {
    throw new Failure(`'${subject.program}' is built already, so it cannot run another way`, {
      advice: "Give its sources or the command that builds it, or record the other side and compare with its trace.",
    });
  }
  // nvcc warns of a flag that is given twice.
  const fusing = subject.flags.some((word) => /^--?fmad\b/.test(word)) ? [] : ["--fmad=false"];
  return [...fusing, ...(subject.recordsMemory ? ["--record"] : []), ...subject.flags, ...(changes ?? [])];
}

type Launcher = Pick<Side, "path" | "argv0" | "args" | "environment">;
type Prepare = (subject: Subject, flags: readonly string[], withNvcc: boolean, log: Log) => Promise<Launcher>;

const launchers: Record<Subject["form"], Prepare> = {
  async sources(subject, flags, withNvcc, log) {
    const path = await (withNvcc ? buildWithNvcc(flags, log) : cachedProgram(parseFlags(flags), log));
    return { path, argv0: `./${programName(subject.options)}`, args: argumentsOf(subject), environment: {} };
  },

  async executable({ program, words }) {
    return { path: resolve(program), argv0: program, args: words, environment: {} };
  },

  async command({ words: [name = "", ...args] }, flags, withNvcc, log) {
    if (!withNvcc) return { ...(await commandInToolkit(name, flags, log)), argv0: name, args };
    return { path: findCommand(name), argv0: name, args, environment: await nvccEnvironment(flags, log) };
  },
};
