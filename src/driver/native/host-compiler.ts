// Finds the user's C++ compiler and asks it what it is. Its predefined macros stand for it in cache keys, since they
// tell the truth even through a wrapper such as ccache.

import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Failure } from "../../diagnostic.js";
import { keyOf } from "../cache.js";
import type { Options } from "../options.js";
import { findProgram } from "../search-path.js";
import { runTool, ToolFailure } from "../tool.js";
import { linux, macos, type System } from "./systems.js";

const usualNames = ["c++", "g++", "clang++"];
const advice = "Install g++ or clang++ (on Debian, 'apt install g++'), or name one with -ccbin or CUPBOP_CXX.";
/** These change the machine that the compiler builds for, or its types. */
const machineFlag = /^(--target=.*|-m32|-f(no-)?(un)?signed-char)$/;

export type Family = "gcc" | "clang";

export interface HostCompiler {
  readonly path: string;
  /** What must come first in each command, as when CXX is "ccache g++". */
  readonly leadingArguments: readonly string[];
  readonly family: Family;
  /** The system that it builds for. */
  readonly system: System;
  readonly macros: ReadonlyMap<string, string>;
  readonly identity: string;
  /** What the names of its `ar` and `nm` start with, if its own name does not show that. */
  readonly toolPrefix?: string;
}

export async function findHostCompiler(options: Options): Promise<HostCompiler> {
  const [path, ...leadingArguments] = locate(options.hostCompiler);
  return describeCompiler(path, leadingArguments, options);
}

export async function describeCompiler(
  path: string,
  leadingArguments: readonly string[],
  options: Options,
): Promise<HostCompiler> {
  const macros = await predefinedMacros(path, [
    ...leadingArguments,
    ...options.hostFlags.filter((flag) => machineFlag.test(flag)),
  ]);
  if (!macros.has("__GNUC__")) throw new Failure(`the host compiler '${path}' is neither g++ nor clang++`, { advice });
  const { size, mtimeMs } = statSync(path);
  return {
    path,
    leadingArguments,
    family: macros.has("__clang__") ? "clang" : "gcc",
    system: macros.has("__APPLE__") ? macos : linux,
    macros,
    identity: keyOf(realpathSync(path), size, mtimeMs, leadingArguments, [...macros].sort()),
  };
}

function locate(ccbin: string | undefined): [string, ...string[]] {
  const requests = {
    "-ccbin": ccbin,
    CUPBOP_CXX: process.env.CUPBOP_CXX,
    NVCC_CCBIN: process.env.NVCC_CCBIN,
    // A build that compiles everything with nvcc exports it as CXX, and we must not call that, or ourselves.
    CXX: /(^|[\s/])(nvcc|cupbop)[^/]*$/.test(process.env.CXX ?? "") ? undefined : process.env.CXX,
  };
  for (const [origin, request] of Object.entries(requests)) {
    if (!request) continue;
    const command = commandFor(request);
    if (command === undefined) {
      throw new Failure(`cannot find the host compiler '${request}' that ${origin} names`, { advice });
    }
    return command;
  }
  const usual = firstProgram(usualNames);
  if (usual === undefined) throw new Failure(`no C++ compiler on PATH (tried ${usualNames.join(", ")})`, { advice });
  return [usual];
}

/** A request names a compiler, the folder that holds one, or a command of several words. */
function commandFor(request: string): [string, ...string[]] | undefined {
  const whole = findProgram(request) ?? firstProgram(usualNames.map((name) => `${request}/${name}`));
  if (whole !== undefined) return [cxxBeside(whole)];
  const [first = "", ...rest] = request.trim().split(/\s+/);
  const program = findProgram(first);
  return program === undefined ? undefined : [program, ...rest];
}

/** nvcc is often given the C compiler, which would link without the C++ library. */
function cxxBeside(path: string): string {
  const cxxNames: Record<string, string> = { gcc: "g++", clang: "clang++", cc: "c++" };
  const name = basename(path).replace(/(?<=^|-)(gcc|clang|cc)(?=(-[\d.]+)?$)/, (c) => cxxNames[c] ?? c);
  return findProgram(join(dirname(path), name)) ?? path;
}

function firstProgram(names: readonly string[]): string | undefined {
  return names.map(findProgram).find((path) => path !== undefined);
}

async function predefinedMacros(path: string, flags: readonly string[]): Promise<Map<string, string>> {
  try {
    const { stdout } = await runTool(path, [...flags, "-dM", "-E", "-x", "c++", "/dev/null"]);
    const definitions = stdout.toString().matchAll(/^#define (\w+) (.*)$/gm);
    return new Map([...definitions].map(([, name = "", value = ""]) => [name, value]));
  } catch (error) {
    if (!(error instanceof ToolFailure)) throw error;
    const reason = error.output.toString().trim().split("\n")[0] || error.message;
    throw new Failure(`the host compiler '${path}' cannot compile C++: ${reason}`, { advice });
  }
}

/** The archiver or symbol lister that understands this compiler's objects, which for a cross compiler has a prefix. */
export function findBinaryTool(compiler: HostCompiler, tool: "ar" | "nm" | "objcopy" | "libtool"): string {
  const prefix = compiler.toolPrefix ?? /^(.+-)(g|c|clang)\+\+/.exec(basename(compiler.path))?.[1] ?? "";
  const found = firstProgram([join(dirname(compiler.path), prefix + tool), prefix + tool, tool, `llvm-${tool}`]);
  if (found === undefined) throw new Failure(`cannot find '${tool}' on PATH`, { advice: "Install binutils." });
  return found;
}
