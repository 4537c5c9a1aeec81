// The cache behind `cupbop run`. The key is what is known without starting a compiler: the options, the environment,
// the CPU and our own code. The entry then lists a stamp for each file and folder that had a say in the build, and
// serves only while all of them still match. The rest of the driver is not even loaded until there is a miss.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { parse } from "node:path";
import { digest, findOrMake, keyOf, lookUp, store, trimCache } from "./cache.js";
import { codeFolder } from "./installation.js";
import type { Log } from "./log.js";
import { listFeatures } from "./native/cpu.js";
import type { Options } from "./options.js";

const buildVariables =
  /^(PATH|CXX|CUPBOP_(CXX|LIBRARIES)|CONDA_PREFIX|EM_\w+|NVCC_CCBIN|CPATH|C(PLUS)?_INCLUDE_PATH|LIBRARY_PATH|LD_RUN_PATH|COMPILER_PATH|GCC_EXEC_PREFIX|SOURCE_DATE_EPOCH|SDKROOT)$/;
/** What a compiler or a linker might look for. Programs write other files beside their sources all the time. */
const searchableName = /\.(h|hh|hpp|hxx|cuh|inc|inl|tcc|cu|c|cc|cpp|a|so|dylib)$/;
const largestHashedFile = 2 ** 20;

type Stamps = readonly (readonly [path: string, stamp: string])[];

export function programName(options: Options): string {
  const first = options.inputs.find((input) => "path" in input);
  return parse(first?.path ?? "").name.replace(/^\.+/, "") || "program";
}

/** Gives the path of the program, which is built first unless the cache has it. */
export function cachedProgram(options: Options, log: Log): Promise<string> {
  const environment = Object.entries(process.env).filter(([name]) => buildVariables.test(name));
  // The names of our bundled files hold hashes of their contents.
  const ourCode = [codeFolder, readdirSync(codeFolder)];
  const key = keyOf("program", options, process.cwd(), environment.sort(), listFeatures(), ourCode);
  const wantsToWatch = options.dumpIr || options.verbose || options.keepDirectory !== undefined;

  function find(): string | undefined {
    const entry = wantsToWatch ? undefined : lookUp<Stamps>(key);
    return entry?.note.every(([path, stamp]) => stampOf(path) === stamp) ? entry.path : undefined;
  }

  async function make(): Promise<string> {
    const { linkInputs, startBuild } = await import("./build.js");
    const started = Date.now();
    const build = await startBuild(options, log);
    const program = await linkInputs(build);
    const stamps: Stamps = build.toolchain
      .influences()
      .map((path) => [path, isSettled(path, started) ? stampOf(path) : `unsettled ${started}`]);
    trimCache();
    return store(key, program, programName(options), stamps).path;
  }

  return findOrMake(key, find, make);
}

/** Whether a stamp taken now describes what the build read: not so for a pipe, or a file that was saved meanwhile. */
function isSettled(path: string, started: number): boolean {
  // A name that is not UTF-8 has lost bytes on its way here, so the file cannot be looked at.
  if (path.includes("\ufffd")) return false;
  const stats = statSync(path, { throwIfNoEntry: false });
  // File times come from a coarser clock, which lags a little.
  return stats === undefined || stats.isDirectory() || (stats.isFile() && stats.ctimeMs < started - 10);
}

/** Contents decide for the files that people edit, since two saves can fall within one tick of a file's clock. */
function stampOf(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return keyOf(readdirSync(path).filter((name) => searchableName.test(name)));
    const isBulky = !stats.isFile() || path.startsWith("/usr/") || stats.size > largestHashedFile;
    return isBulky ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : digest(readFileSync(path));
  } catch {
    return "missing";
  }
}
