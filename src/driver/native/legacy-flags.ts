// What --legacy adds, so that today's host compiler takes code that was written for the compilers of 2008 to 2015.
// These come before the user's own flags, which win.

import { includeFolder } from "../installation.js";
import type { Language } from "../options.js";
import type { Family } from "./host-compiler.js";

type FlagsFor = Readonly<Record<Family | "both", readonly string[]>>;

/** Old optimisers did not act on these kinds of undefined behaviour. */
const restraint: FlagsFor = {
  both: ["-fno-strict-aliasing", "-fno-delete-null-pointer-checks"],
  gcc: ["-fno-aggressive-loop-optimizations"],
  clang: ["-Wno-unknown-warning-option", "-Qunused-arguments"],
};

const oldC: FlagsFor = {
  both: [
    "-std=gnu11",
    "-fcommon",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
  ],
  gcc: [],
  clang: ["-Wno-error=incompatible-function-pointer-types", "-Wno-error=return-mismatch"],
};

const oldCxx: FlagsFor = {
  both: ["-std=gnu++14", "-Wno-narrowing"],
  gcc: ["-fpermissive"],
  clang: ["-fno-strict-return", "-Wno-reserved-user-defined-literal", "-Wno-error=address-of-temporary"],
};

export function legacyDialectFlags(family: Family, language: Language, userFlags: readonly string[]): string[] {
  const flags = [restraint, language === "c" ? oldC : oldCxx].flatMap((table) => [...table.both, ...table[family]]);
  // With no standard named, `inline` meant in C what it means in GNU C89: the function also gets a definition to link.
  const hasOldInline = language === "c" && !userFlags.some((flag) => /^-std=(?!\w+\+\+)/.test(flag));
  return hasOldInline ? [...flags, "-fgnu89-inline"] : flags;
}

export function legacyHeaderFlags(language: Language, userFlags: readonly string[]): string[] {
  if (language === "c") return [];
  const asksForCxx11 = userFlags.some((flag) => /^-std=\w+\+\+(?!98|03)/.test(flag));
  return [...(asksForCxx11 ? ["-D__CUPBOP_IMPLY_CXX11"] : []), "-include", `${includeFolder}/cupbop/implied_headers.h`];
}

/** Programs for the first releases of nvcc count on its searching the current folder, as in `#include <kernel.cu>`. */
export const legacySearchFlags: readonly string[] = ["-I."];

/** The compilers' words for errors that --legacy is likely to cure. */
const symptomsOfOldCode =
  /did you forget to .{1,3}#include|\[-fpermissive\]|ISO C\+\+17 does not allow|error: .*(narrowing conversion|cannot be narrowed)|\.cu(: No such file|' file not found)|DSO missing from command line/;

/** Gives a compiler's errors, with advice if they look like those of old code. */
export function withLegacyAdvice(errors: Buffer): Buffer {
  const advice = "cupbop: note: if older compilers accepted this code, try cupbop's --legacy flag\n";
  return symptomsOfOldCode.test(errors.toString()) ? Buffer.concat([errors, Buffer.from(advice)]) : errors;
}

/** Libraries that used to depend on others, and so spared programs the naming of those. */
const impliedLibraries: Readonly<Record<string, readonly string[]>> = { "-lglut": ["-lGLU", "-lGL"] };

/** Old linkers kept every shared library that was named, wherever it stood, and searched the libraries that it needs. */
export function legacyLinkFlags(operands: readonly string[]): string[] {
  const implied = Object.entries(impliedLibraries).flatMap(([flag, others]) => (operands.includes(flag) ? others : []));
  return ["-Wl,--no-as-needed", "-Wl,--copy-dt-needed-entries", ...implied];
}
