// Links cuBLAS, cuFFT and cuRAND. Makefiles name libraries that they never use, and `cupbop run` is given no -l flag, so
// flags do not decide: a program is first linked without any, and the names that the linker misses say which to build.

import { Failure } from "../../diagnostic.js";
import type { Part, RuntimeLibrary } from "../native/runtime-library.js";
import type { Options, Target } from "../options.js";
import { ToolFailure } from "../tool.js";
import { type LinkedLibrary, linkedLibraries } from "./catalogue.js";
import { demand, lackOf, locate } from "./prerequisites.js";

export type BuildArchive = (part: Part) => Promise<RuntimeLibrary>;

/**
 * The symbols of cupbop/libraries/work.h through which Thrust and CUB reach device memory from the host's threads. Only
 * the native target's runtime has them.
 */
const workSymbols = ["__cupbop_submit_work", "__cupbop_library_working"];

function buildLibrary({ name, needs }: LinkedLibrary, build: BuildArchive): Promise<RuntimeLibrary> {
  const flags = needs?.flags(demand(needs.prerequisite)) ?? [];
  return build({ name: `libcupbop-${name}.a`, folders: [`libraries/${name}`], flags });
}

export interface PreparedLibraries {
  readonly archives: readonly string[];
  /** Lines for a linker script, which stop a link that needs one of the libraries that could not be built. */
  readonly refusals: readonly string[];
}

/** For links that we will not see: all the libraries that this machine can have. */
export async function prepareLibraries({ target }: Options, build: BuildArchive): Promise<PreparedLibraries> {
  const [archives, refusals]: [string[], string[]] = [[], []];
  for (const library of linkedLibraries) {
    const prerequisite = library.needs?.prerequisite;
    const lack = prerequisite && locate(prerequisite) === undefined ? lackOf(prerequisite) : undefined;
    const failure = target === "native" ? lack : refusal(library.title, target);
    if (failure === undefined) archives.push((await buildLibrary(library, build)).path);
    else refusals.push(...library.entries.map((entry) => refusalOfSymbol(entry, failure)));
  }
  return { archives, refusals };
}

/** The linker evaluates this only if the symbol is needed. */
function refusalOfSymbol(symbol: string, { message, advice }: Failure): string {
  return `PROVIDE(${symbol} = ASSERT(0, "cupbop: ${message}. ${advice}"));\n`;
}

export function refusal(what: string, target: Target): Failure {
  return new Failure(`${what} cannot run on the ${target} target`, { advice: "Use --target native." });
}

/** A shared library may leave names undefined, so it gets the libraries that its flags name. */
function namedLibraries({ linkAs, inputs }: Options): LinkedLibrary[] {
  const names = inputs.flatMap((input) => (input.kind === "library" ? [input.name.replace(/_static$/, "")] : []));
  return linkAs === "shared" ? linkedLibraries.filter(({ name }) => names.includes(name)) : [];
}

/** Has `link` try with further operands until it lacks no library of ours. */
export async function linkWithLibraries<Result>(
  options: Options,
  build: BuildArchive,
  link: (operands: readonly string[]) => Promise<Result>,
  libraries: readonly LinkedLibrary[] = namedLibraries(options),
): Promise<Result> {
  const isNative = options.target === "native";
  if (libraries[0] && !isNative) throw refusal(libraries[0].title, options.target);
  const archives: string[] = [];
  for (const library of libraries) archives.push((await buildLibrary(library, build)).path);
  try {
    return await link(archives);
  } catch (error) {
    if (!(error instanceof ToolFailure)) throw error;
    const names: readonly string[] = error.output.toString().match(/\w+/g) ?? [];
    if (!isNative && names.some((name) => workSymbols.includes(name)))
      throw refusal("Thrust's and CUB's device-wide algorithms", options.target);
    const missed = linkedLibraries.filter(
      (library) => !libraries.includes(library) && names.some((name) => library.functions.test(name)),
    );
    if (missed.length === 0) throw error;
    return linkWithLibraries(options, build, link, [...libraries, ...missed]);
  }
}
