// Prints the CMakeLists.txt of a translation. Each source is compiled with the flags that `cupbop cc` would give the
// host compiler, with the user's folders replaced by their copies. What is the same for every program is in
// runtime.cmake.

import { join, relative, resolve } from "node:path";
import { Failure } from "../../diagnostic.js";
import { codeFolder, includeFolder } from "../installation.js";
import { ccclHeaderFlags, raiseStandard } from "../libraries/compiling.js";
import { commonFlags, librarySearchFlags, quietingFlags, sourceFlags, unitFlags } from "../native/compiler-flags.js";
import { isToolkitLibraryFile, isToolkitLibraryFlag } from "../native/foreign-toolkit.js";
import type { Input, Language, Options } from "../options.js";
import type { UsedLibrary } from "./libraries.js";

/** Where a translation keeps the runtime. */
export const runtimePlace = "cupbop";

export interface CompiledSource {
  /** Relative to the translation's folder, as all paths here are. */
  readonly path: string;
  /** The source's name on the command line, which __FILE__ and debuggers are still to give. */
  readonly original: string;
  /** A `preprocessed` source is a CUDA one that needs no macros and no headers of the user's. */
  readonly language: Language | "preprocessed";
  /** The copy of a file or folder of the user's, if it has one. */
  readonly copyOf: (path: string) => string | undefined;
  /** The digest of each file that its compiled kernels were made from. Empty if it has none. */
  readonly digests: ReadonlyMap<string, string>;
}

const workersToolchain = [
  `set(CUPBOP_TRANSLATED_BY ${JSON.stringify(codeFolder)})`,
  `include(${runtimePlace}/workers.cmake)`,
];

const takesPath = new Set(["-I", "-L", "-isystem", "-iquote", "-idirafter", "-include", "-imacros"]);
const takesValue = new Set([...takesPath, "-D", "-U", "-x"]);
const reservedTargets = /^(all|clean|depend|help|install|package|preinstall|test|cupbop.*|m|dl|\W.*|)$/;

const escape = (text: string): string => text.replace(/["\\$]/g, "\\$&");

/** An element of a list that is searched for generator expressions, and split at semicolons outside brackets. */
function quoteFlag(flag: string): string {
  if (/^[\w=+,./:-]+$/.test(flag)) return flag;
  if (flag.split("[").length !== flag.split("]").length) {
    throw new Failure(`CMake cannot pass on '${flag}', whose square brackets do not match`);
  }
  return `"${escape(flag.replaceAll("$<", "$<1:$><").replaceAll(";", "\\$<SEMICOLON>"))}"`;
}

function quotePath(path: string): string {
  const [odd] = /[;"\\[\]\n]|\$[<({]/.exec(path) ?? [];
  if (odd === undefined) return `"${escape(path)}"`;
  throw new Failure(`CMake cannot build '${path}', whose name holds ${JSON.stringify(odd)}`, { advice: "Rename it." });
}

/** A flag joined to a path within the translation, wherever that has been moved. */
function flagWithPlace(flag: string, place: string): string {
  return `"${flag}\${CMAKE_CURRENT_SOURCE_DIR}/${quotePath(place).slice(1)}`;
}

/** Pairs each flag with its value, because CMake drops a word that it has seen before. */
function paired(words: readonly string[]): [flag: string, value: string][] {
  const rest = words.filter((word) => word !== "-fdiagnostics-color" && !quietingFlags.includes(word));
  const pairs: [string, string][] = [];
  for (let flag = rest.shift(); flag !== undefined; flag = rest.shift()) {
    pairs.push([flag, (takesValue.has(flag) && rest.shift()) || ""]);
  }
  // CMake finds these folders itself.
  const ownFolders = [includeFolder, ...ccclHeaderFlags().slice(1)];
  return pairs.filter(([flag, value]) => flag !== "-x" && !ownFolders.includes(value));
}

function spell([flag, value]: [string, string], copyOf: CompiledSource["copyOf"] = () => undefined): string {
  if (!takesPath.has(flag)) return quoteFlag(flag + value);
  const isOurs = value.startsWith(includeFolder);
  const copy = isOurs ? join(runtimePlace, "include", relative(includeFolder, value)) : copyOf(value);
  if (copy !== undefined) return flagWithPlace(flag, copy);
  // A header that is not at this path is found on the search path.
  return quoteFlag(flag + (flag === "-include" || flag === "-imacros" ? value : resolve(value)));
}

function compileFlags({ language, copyOf }: CompiledSource, options: Options): string[] {
  const isForPreprocessor = ([flag]: [string, string]): boolean => takesPath.has(flag) || /^-[DU]/.test(flag);
  const ofUnit = paired(unitFlags(options, "gcc"));
  const pairs =
    language === "preprocessed"
      ? ofUnit
      : language === "cu"
        ? [
            ...ofUnit.filter((pair) => !isForPreprocessor(pair)),
            ...paired(sourceFlags(options, "gcc", language)).filter(isForPreprocessor),
          ]
        : paired(sourceFlags(options, "gcc", language));
  return pairs.map((pair) => spell(pair, copyOf));
}

function linkItems(input: Input): string[] {
  switch (input.kind) {
    case "source":
      return [];
    case "object":
      return isToolkitLibraryFile(input.path) ? [] : [quotePath(resolve(input.path))];
    case "library":
      return isToolkitLibraryFlag(`-l${input.name}`) ? [] : [quoteFlag(`-l${input.name}`)];
    case "linkerFlag":
      return isToolkitLibraryFlag(input.flag) ? [] : [quoteFlag(`-Wl,${input.flag}`)];
  }
}

const lineWidth = 100;

/** A command with its further arguments on indented lines. One without any is left out. */
function command(opening: string, words: readonly string[]): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const line = lines.at(-1);
    if (line === undefined || line.length + word.length >= lineWidth) lines.push(`  ${word}`);
    else lines.splice(-1, 1, `${line} ${word}`);
  }
  return lines.length > 0 ? [`${opening}\n${lines.join("\n")})`] : [];
}

function describeLibraries(target: string, libraries: readonly UsedLibrary[]): string[] {
  const uses = libraries.map(
    ({ name, hint }) => `cupbop_use_library(${target} ${name}${hint ? ` ${quotePath(hint)}` : ""})`,
  );
  return uses.length > 0 ? [`include(${runtimePlace}/libraries/libraries.cmake)`, ...uses] : [];
}

function describeSource(source: CompiledSource, options: Options, usesCccl: boolean): string[] {
  const given = compileFlags(source, options);
  const flags = usesCccl ? raiseStandard(given) : given;
  const path = quotePath(source.path);
  const keepName = flagWithPlace("-ffile-prefix-map=", `${source.path}=${source.original}`);
  const digests = [...source.digests].map(([file, digest]) => `${quotePath(file)} ${digest}`);
  return [
    "",
    ...command(`set_property(SOURCE ${path} PROPERTY COMPILE_OPTIONS`, [...flags, keepName]),
    ...command(`cupbop_use_compiled_kernels(${path}`, digests),
  ];
}

export function printCMakeLists(
  program: string,
  sources: readonly CompiledSource[],
  options: Options,
  libraries: readonly UsedLibrary[],
): string {
  const usesCccl = libraries.some(({ name }) => name === "cccl");
  const plainName = program.replace(/[^\w.+-]/g, "_");
  const target = reservedTargets.test(plainName) ? "program" : plainName;
  const languages = sources.some(({ language }) => language === "c") ? "C CXX" : "CXX";
  const linkFlags = paired([...commonFlags(options, "gcc"), ...librarySearchFlags(options)]).map((pair) => spell(pair));
  return [
    "# Written by `cupbop translate`. Build with: cmake -S . -B build && cmake --build build",
    "cmake_minimum_required(VERSION 3.16)",
    ...(options.target === "workers" ? workersToolchain : []),
    `project(${target} LANGUAGES ${languages})`,
    `include(${runtimePlace}/runtime.cmake)`,
    "",
    ...command(
      `add_executable(${target}`,
      sources.map(({ path }) => quotePath(path)),
    ),
    ...(target === program ? [] : [`set_property(TARGET ${target} PROPERTY OUTPUT_NAME ${quotePath(program)})`]),
    ...command(`target_link_libraries(${target} PRIVATE`, [...options.inputs.flatMap(linkItems), "cupbop_runtime"]),
    ...command(`target_link_options(${target} PRIVATE`, linkFlags),
    ...describeLibraries(target, libraries),
    ...sources.flatMap((source) => describeSource(source, options, usesCccl)),
    "",
  ].join("\n");
}
