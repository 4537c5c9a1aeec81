// What becomes of a command that a build gives to plain gcc or clang. NVIDIA's folders and libraries are taken out,
// our headers come within reach, and a link that named any CUDA library gets the runtime last, where a static library
// has to be. All else passes as it is, including flags that we have never heard of.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { languageOf, objectName } from "../flags/parse.js";
import { splitWords } from "../flags/words.js";
import { ccclHeaderFlags } from "../libraries/compiling.js";
import { ownHeaderFlags, redirectSearch, sdkHeaderFlags } from "../native/compiler-flags.js";
import { isToolkitLibraryFile, isToolkitLibraryFlag } from "../native/foreign-toolkit.js";
import type { HostCompiler } from "../native/host-compiler.js";
import { legacyDialectFlags, legacyHeaderFlags, legacyLinkFlags } from "../native/legacy-flags.js";
import { findOwnSdkLibrary } from "../native/sdk-libraries.js";
import { thisSystem } from "../native/systems.js";
import type { Language } from "../options.js";

const stopsBeforeLinking = /^-(c|S|E|M|MM|fsyntax-only)$/;
const searchFlag = /^(-[IL]|-isystem|-iquote|-idirafter)(.+)$/s;
const takesNextWord = /^-([ILlo]|isystem|iquote|idirafter|M[FTQ]|X(linker|clang|preprocessor|assembler))$/;

export interface HostCommand {
  readonly name: string;
  readonly family: HostCompiler["family"];
  readonly args: readonly string[];
}

export function adaptHostCommand(command: HostCommand, toolkitFolder: string, legacy: boolean): string[] {
  const args = command.args.flatMap(expandIfAboutCuda);
  const hasInputs = args.some(
    (word) => languageOf(word) !== undefined || objectName.test(word) || /^(-$|@)/.test(word),
  );
  if (!hasInputs && !args.some((word) => word.startsWith("-x"))) return args;

  const links = !args.some((word) => stopsBeforeLinking.test(word));
  const { kept, namesCudaLibrary } = withoutNvidia(args);
  const language = languageOfCommand(command.name, args);
  return [
    ...(command.family === "clang" ? ["-Qunused-arguments"] : []),
    ...(legacy ? [...legacyDialectFlags(command.family, language, args), ...legacyHeaderFlags(language, args)] : []),
    ...(legacy && links && thisSystem.hasGnuLinker ? legacyLinkFlags(args) : []),
    ...ownHeaderFlags,
    // For the libraries that are named where we do not look, as in -Wl,-lcudart.
    ...(links ? [`-L${join(toolkitFolder, "lib64")}`] : []),
    ...kept,
    ...sdkHeaderFlags,
    ...ccclHeaderFlags(),
    ...(links && namesCudaLibrary ? ["-Xlinker", join(toolkitFolder, "lib64", "libcudart.so")] : []),
  ];
}

/** An option file is there to keep the command short, so most are left to the compiler. */
function expandIfAboutCuda(word: string): string[] {
  if (!word.startsWith("@") || !existsSync(word.slice(1))) return [word];
  const text = readFileSync(word.slice(1), "utf8");
  return /cuda/i.test(text) ? splitWords(text) : [word];
}

function withoutNvidia(args: readonly string[]): { kept: string[]; namesCudaLibrary: boolean } {
  const words = args.toReversed();
  const kept: string[] = [];
  let namesCudaLibrary = false;
  for (let word = words.pop(); word !== undefined; word = words.pop()) {
    const given = [word, ...(takesNextWord.test(word) ? words.splice(-1) : [])];
    const [, flag, folder] = searchFlag.exec(given.join("")) ?? [];
    if (flag !== undefined && folder !== undefined) {
      kept.push(...redirectSearch(flag, folder).map((pair) => pair.join("")));
    } else if (word.startsWith("-") ? isToolkitLibraryFlag(given.join("")) : isToolkitLibraryFile(word)) {
      namesCudaLibrary = true;
      const ownCopy = findOwnSdkLibrary(given.join("").slice("-l".length), libraryFolders(args));
      if (ownCopy !== undefined) kept.push(ownCopy);
    } else {
      kept.push(...given);
    }
  }
  return { kept, namesCudaLibrary };
}

function libraryFolders(args: readonly string[]): string[] {
  return args.flatMap((word, index) => (word.startsWith("-L") ? [word.slice(2) || (args[index + 1] ?? "")] : []));
}

function languageOfCommand(name: string, args: readonly string[]): Language {
  const isCxx = (word: string): boolean => languageOf(word) === "c++" || /^(-x)?c\+\+/.test(word);
  return name.includes("++") || args.some(isCxx) ? "c++" : "c";
}
