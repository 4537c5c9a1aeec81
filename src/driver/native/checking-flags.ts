// The flags that make a checked program. The compiler puts ThreadSanitizer's hooks before each load and store, and the
// runtime's checker answers them, so none of these flags may reach the linker. Code is optimised a little, or it would
// crawl, but no access may be moved from under its condition, or merged with one from another line.

import { Failure } from "../../diagnostic.js";
import { includeFolder } from "../installation.js";
import type { Options } from "../options.js";
import type { Family, HostCompiler } from "./host-compiler.js";

const llvm = (options: string): string[] => options.split(" ").flatMap((option) => ["-mllvm", option]);

const hookFlags: Record<Family, readonly string[]> = {
  gcc: [
    ...["--param=tsan-distinguish-volatile=1", "--param=tsan-instrument-func-entry-exit=0", "-Wno-tsan"],
    // Otherwise some block copies become instructions after the hooks are in.
    ...["-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset"],
  ],
  clang: [
    ...llvm("-tsan-distinguish-volatile -tsan-instrument-read-before-write -tsan-instrument-func-entry-exit=0"),
    // Otherwise its line tables have no full names for inlined functions.
    "-fdebug-info-for-profiling",
  ],
};

const deviceFlags: Record<Family, readonly string[]> = {
  gcc: ["-finline-functions", "-finline-small-functions", "-fno-tree-loop-im", "-fno-tree-sink", "-fno-ssa-phiopt"],
  clang: llvm("-simplifycfg-hoist-common=0 -simplifycfg-sink-common=0 -enable-tail-merge=0 -disable-licm-promotion"),
};

/**
 * A load that a loop cannot change needs one hook. Before version 12, g++ would move the loop's stores as well. It takes
 * the load of a variable from under its condition too, which could invent a race on one that kernels write.
 */
export function hoistingFlags({ kernels }: Options, { family, macros }: HostCompiler, unit: string): string[] {
  const canHoist = kernels === "checked" && family === "gcc" && Number(macros.get("__GNUC__")) >= 12;
  const isSafe = canHoist && !/__CUPBOP_VARIABLE\((device|managed),/.test(unit);
  return isSafe ? ["-ftree-loop-im", "-fno-move-loop-stores"] : [];
}

/** For each source of the user's, before any other header. */
export function checkingHeaderFlags({ kernels, target }: Options): string[] {
  if (kernels !== "checked") return [];
  if (target !== "native") throw new Failure(`only the native target can be checked, not '${target}'`);
  return ["-U_FORTIFY_SOURCE", "-U__SANITIZE_THREAD__", "-include", `${includeFolder}/cupbop/check.h`];
}

/** For a plain source or a translated unit, after the user's flags. */
export function checkingFlags({ kernels }: Options, family: Family, code: "plain" | "unit"): string[] {
  if (kernels !== "checked") return [];
  return [
    // Otherwise these calls can become instructions, or vanish with the accesses between them.
    ...["memcmp", "strcpy", "malloc", "free"].map((name) => `-fno-builtin-${name}`),
    ...["-fsanitize=thread", "-gdwarf-4", "-g1", "-fno-lto", "-fno-optimize-sibling-calls", ...hookFlags[family]],
    ...(code === "unit" ? ["-O1", "-fsanitize=alignment", ...deviceFlags[family]] : []),
  ];
}
