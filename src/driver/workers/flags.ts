// The flags of clang, wasm-ld and wasm-opt on the workers target.

import { Failure } from "../../diagnostic.js";
import { linux, type System } from "../native/systems.js";
import type { Options } from "../options.js";

/** Flags for a native machine or its linker, which old makefiles are full of and which mean nothing here. */
const nativeFlag =
  /^-(m(arch|tune|cpu|cmodel|fpmath|64|(no-)?(sse|ssse|avx|fma|bmi|popcnt))|f(PI[CE]|pi[ce])$|r?dynamic$|static|(no-)?pie$)/;

const refusals: readonly (readonly [RegExp, string])[] = [
  [/^-fopenmp(=|$)/, "emscripten has no OpenMP library"],
  [/^-fsanitize=/, "the sanitizers' libraries are not built for it"],
  [/^-m32$/, "its programs have 64-bit pointers"],
];

export function hostFlagsFor({ hostFlags, kernels }: Options): string[] {
  if (kernels === "checked") throw new Failure("programs are checked on the native target only");
  for (const [pattern, reason] of refusals) {
    const flag = hostFlags.find((each) => pattern.test(each));
    if (flag !== undefined) throw new Failure(`--target workers cannot build with ${flag}: ${reason}`);
  }
  return hostFlags.filter((flag) => !nativeFlag.test(flag));
}

const featureFlags = ["-pthread", "-msimd128", "-fwasm-exceptions"];

/** What em++ would add for those features. */
export function compilerFlags(sysroot: string): string[] {
  return [
    "--target=wasm64-unknown-emscripten",
    `--sysroot=${sysroot}`,
    ...["-Xclang", "-iwithsysroot/include/compat"],
    "-D__EMSCRIPTEN_SHARED_MEMORY__=1",
    ...featureFlags,
    "-ftls-model=local-exec",
    ...["-wasm-enable-sjlj", "-wasm-use-legacy-eh", "-disable-lsr"].flatMap((flag) => ["-mllvm", flag]),
  ];
}

/** Emscripten imitates Linux. */
export const system: System = { ...linux, runtimePort: { folder: "wasm", flags: ["-fno-PIC"] } };

/** Libraries that are part of emscripten's, and flags about shared libraries or the order of archives. */
const needlessForLinker =
  /^(-l(c|m|dl|rt|pthread|atomic|gcc(_s)?|stdc\+\+(fs)?|c\+\+)|--?((no-)?as-needed|(start|end)-group|export-dynamic|B(static|dynamic)|(rpath(-link)?|soname)=.*))$/;
const needlessWithValue = /^--?(rpath(-link)?|soname|z)$/;

/** For wasm-ld, from the words that a compiler would get for its link. */
export function linkerOperands(words: readonly string[]): string[] {
  const own = words.flatMap((word) =>
    word.startsWith("-Wl,") ? word.split(",").slice(1) : word === "-Xlinker" ? [] : [word],
  );
  return own.filter(
    (word, index) =>
      !needlessForLinker.test(word) && ![word, own[index - 1] ?? ""].some((each) => needlessWithValue.test(each)),
  );
}

const mebibyte = 2 ** 20;
const pageSize = 2 ** 16;

/** The compiler gives `main` one of these names, by its parameters. */
export const mainNames = ["__main_void", "__main_argc_argv", "main"];

export function linkerFlags(linkAs: "program" | "shared", mostPages: number): string[] {
  const globals = ["__stack_pointer", "__stack_low", "__stack_high", "__tls_base"];
  return [
    ...["-mwasm64", "--no-entry", "--export-table", "--strip-debug"],
    ...["--import-memory", "--shared-memory", `--max-memory=${mostPages * pageSize}`],
    // wasm/null_page.h has the first mebibyte.
    ...[`--global-base=${mebibyte}`, "-z", `stack-size=${64 * mebibyte}`],
    // A call to a function that was declared with another type would trap.
    "--fatal-warnings",
    ...globals.map((name) => `--export=${name}`),
    "--export-if-defined=__wasm_apply_global_tls_relocs",
    ...mainNames.flatMap((name) => [`--undefined=${name}`, `--export-if-defined=${name}`]),
    `--undefined=${linkAs === "shared" ? "startLibrary" : "runMain"}`,
  ];
}

/** Makes a stack overflow trap, and the memory one of 32 bits, which is all that Node 20 has. */
export const loweringFlags = ["--stack-check", "--pass-arg=stack-check-handler@overflow", "--memory64-lowering"];

/** These make indirect calls, so Asyncify would rewrite them all, but none can lead to a switch of fibers. */
const neverSwitching = [
  ...[
    "basic_",
    "__basic_",
    "num_",
    "__num_",
    "money",
    "__money",
    "time_",
    "__time",
    "locale",
    "ctype",
    "codecvt",
    "ios_",
  ].map((prefix) => `std::__2::${prefix}*`),
  ...["*streambuf_iterator*", "*itanium_demangle*", "__cxxabiv1::*", "__cxa_*", "printf_core", "fmt_fp", "vf*"],
];

/** Makes the copy of a module that runs fibers. Device code has no exceptions. */
export const fiberFlags = [
  ...["--strip-eh", "--optimize-level=1", "--asyncify", "--pass-arg=asyncify-ignore-imports"],
  `--pass-arg=asyncify-removelist@${neverSwitching.join(",")}`,
];
