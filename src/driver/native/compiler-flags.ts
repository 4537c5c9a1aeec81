// The host compiler's flags for each step, from the user's options.

import { chooseArchitecture, cudaVersion, includeFolder } from "../installation.js";
import { ccclHeaderFlags } from "../libraries/compiling.js";
import type { Language, Options } from "../options.js";
import { checkingFlags, checkingHeaderFlags } from "./checking-flags.js";
import { holdsToolkitHeaders, isToolkitFolder, isToolkitLibraryFlag } from "./foreign-toolkit.js";
import type { Family } from "./host-compiler.js";
import { legacyDialectFlags, legacyHeaderFlags, legacySearchFlags } from "./legacy-flags.js";

/** Puts our headers within reach of a source, whether we compile it or the build's own gcc does. */
export const ownHeaderFlags: readonly string[] = ["-isystem", includeFolder];

/** These follow the user's flags, so that a project's own copy of the SDK's headers wins. */
export const sdkHeaderFlags: readonly string[] = ["-idirafter", `${includeFolder}/sdk`];

/** Host flags that take a folder or a file, or define a macro, whether the value is joined to them or follows. */
const preprocessorFlag = /^(-[DUIL]|-include|-imacros|-isystem|-iquote|-idirafter)(.*)$/s;
const searchPathFlags = ["-I", "-L", "-isystem", "-iquote", "-idirafter"];

/** Warnings that only come up because a unit is text that was preprocessed once already. */
const warningsOfPreprocessedText: Record<Family, readonly string[]> = {
  gcc: ["-Wno-pedantic", "-Wno-misleading-indentation", "-Wno-implicit-fallthrough", "-Wno-tautological-compare"],
  clang: ["-Wno-gnu-line-marker", "-Wno-parentheses-equality", "-Wno-self-assign", "-Wno-constant-logical-operand"],
};

const alwaysFlags: Record<Family, readonly string[]> = {
  gcc: ["-Wno-psabi"],
  clang: ["-Wno-psabi", "-Wno-invalid-source-encoding", "-Qunused-arguments"],
};

/** Those of our flags for g++ that only hide warnings. */
export const quietingFlags: readonly string[] = [...warningsOfPreprocessedText.gcc, ...alwaysFlags.gcc];

/** A flag with its value, if it is one that `preprocessorFlag` knows. */
type HostFlag = readonly [flag: string, value?: string];

function readHostFlags(options: Options): HostFlag[] {
  const words = [...options.hostFlags];
  const flags: HostFlag[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, flag, joined] = preprocessorFlag.exec(word) ?? [];
    flags.push(flag === undefined ? [word] : [flag, joined || (words.shift() ?? "")]);
  }
  return flags;
}

/** Every folder that the user has the compiler or the linker search, and the other flags of the preprocessor. */
function searchFlags(options: Options): Required<HostFlag>[] {
  const all: HostFlag[] = [
    ...readHostFlags(options),
    ...options.includePaths.map((folder): HostFlag => ["-I", folder]),
    ...options.systemIncludePaths.map((folder): HostFlag => ["-isystem", folder]),
    ...options.libraryPaths.map((folder): HostFlag => ["-L", folder]),
  ];
  return all.flatMap(([flag, value]): Required<HostFlag>[] => {
    if (value === undefined) return [];
    return searchPathFlags.includes(flag) ? redirectSearch(flag, value) : [[flag, value]];
  });
}

/** A toolkit's own folder is not searched at all, and one that it shares with others comes after our headers. */
export function redirectSearch(flag: string, folder: string): Required<HostFlag>[] {
  if (isToolkitFolder(folder)) return [];
  return [[holdsToolkitHeaders(folder) && flag !== "-L" ? "-idirafter" : flag, folder]];
}

export function searchedFolders(options: Options): string[] {
  return searchFlags(options).flatMap(([flag, value]) => (searchPathFlags.includes(flag) ? [value] : []));
}

export function librarySearchFlags(options: Options): string[] {
  return searchFlags(options).flatMap((pair) => (pair[0] === "-L" ? pair : []));
}

/** What every step gets, linking too. */
export function commonFlags(options: Options, family: Family): string[] {
  const hostFlags = readHostFlags(options).flatMap(([flag, value]) => (value === undefined ? [flag] : []));
  const colour = process.stderr.isTTY && !process.env.NO_COLOR ? ["-fdiagnostics-color"] : [];
  return [...colour, ...hostFlags.filter((flag) => !isToolkitLibraryFlag(flag)), ...alwaysFlags[family]];
}

function standardFlag({ standard }: Options): string[] {
  return standard === undefined ? [] : [`-std=${standard}`];
}

function languageFlags(options: Options, family: Family, language: Language): string[] {
  const legacy = options.legacy ? legacyDialectFlags(family, language, options.hostFlags) : [];
  const common = commonFlags(options, family);
  if (language === "c") return ["-x", "c", ...legacy, ...common.filter((flag) => !/^-std=\w+\+\+/.test(flag))];
  const all = [...legacy, ...common, ...standardFlag(options)];
  // Our headers need C++11.
  return ["-x", "c++", ...all.map((flag) => flag.replace(/(?<=^-std=\w+\+\+)(98|03)$/, "11"))];
}

/** For a source of the user's, whether it is to be preprocessed or compiled. */
export function sourceFlags(options: Options, family: Family, language: Language): string[] {
  const architectures = options.architectures.length > 0 ? options.architectures : [chooseArchitecture([])];
  const cuda = ["-D__CUDACC__", ...options.cudaMacros, "-include", `${includeFolder}/cuda_runtime.h`];
  return [
    ...languageFlags(options, family, language),
    "-D__NVCC__",
    "-D__CUPBOP__",
    `-D__CUDACC_VER_MAJOR__=${cudaVersion.major}`,
    `-D__CUDACC_VER_MINOR__=${cudaVersion.minor}`,
    `-D__CUDACC_VER_BUILD__=${cudaVersion.build}`,
    `-D__CUDA_API_VER_MAJOR__=${cudaVersion.major}`,
    `-D__CUDA_API_VER_MINOR__=${cudaVersion.minor}`,
    "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1",
    `-D__CUDA_ARCH_LIST__=${[...new Set(architectures)].sort((a, b) => a - b).join(",")}`,
    ...checkingHeaderFlags(options),
    ...(language === "cu" ? cuda : checkingFlags(options, family, "plain")),
    ...(options.legacy ? legacyHeaderFlags(language, [...standardFlag(options), ...options.hostFlags]) : []),
    ...ownHeaderFlags,
    ...searchFlags(options).flatMap((pair) => (pair[0] === "-L" ? [] : pair)),
    ...(options.legacy ? legacySearchFlags : []),
    ...sdkHeaderFlags,
    ...ccclHeaderFlags(),
    ...options.macros,
    ...options.preIncludes.flatMap((header) => ["-include", header]),
  ];
}

export function passFlags(options: Options, family: Family, pass: "host" | "device"): string[] {
  return [
    ...sourceFlags(options, family, "cu"),
    // Keeps CUDA's qualifiers as tokens.
    "-D__CUPBOP_SCANNING",
    // Otherwise g++ breaks a line around each macro of a system header.
    ...(family === "gcc" ? ["-ftrack-macro-expansion=0"] : []),
    ...(pass === "device" ? [`-D__CUDA_ARCH__=${chooseArchitecture(options.architectures)}`, "-w"] : []),
  ];
}

/** For a translated unit. The host's flags must not change what kernels compute. */
export function unitFlags(options: Options, family: Family): string[] {
  const flags = languageFlags(options, family, "cu");
  const unsafeMath = /^-(Ofast|f(fast-math|unsafe-math-opt|finite-math-only|associative-math|reciprocal-math))/;
  return [
    ...flags.filter((flag) => !unsafeMath.test(flag) && !/^-W?pedantic/.test(flag)),
    ...warningsOfPreprocessedText[family],
    // If these names are still in the text, the program has undefined them.
    ...["-Ulinux", "-Uunix"],
    ...["-isystem", includeFolder],
    ...(options.deviceDebug ? ["-g"] : ["-O3"]),
    ...["-ffp-contract=off", "-fno-strict-aliasing", "-fno-math-errno", "-fwrapv"],
    // A large frame must not step over the guard page of a fiber's stack.
    "-fstack-clash-protection",
    ...checkingFlags(options, family, "unit"),
  ];
}
