// Every flag that has an effect, one row each. The parser and the reference in docs/commands.md both read this table;
// inert.ts lists the flags that are accepted without effect, and those that are refused.

import { Failure } from "../../diagnostic.js";
import { deviceArchitecture } from "../installation.js";
import { cpus, kernelPolicies, type Phase, targets } from "../options.js";
import { append, both, choice, type Effect, type Flag, nothing, set, setText, stopAfter, type Value } from "./flag.js";
import { splitWords } from "./words.js";

const anything = /./s;
const file: Value = { name: "FILE" };
const folder: Value = { name: "DIR" };
const booleans = ["true", "false"] as const;
const list = (name: string): Value => ({ name, list: true });
const joinedList = (name: string): Value => ({ name, list: true, joined: anything });

const hostFlag = (flag: string): Effect => append("hostFlags", (value) => [flag + value]);
/** Tracking variables through SIMD code costs much build time. The flag goes first, so that a `-g` overrides it. */
const lineTables: Effect = (_, { hostFlags }) => ({ hostFlags: ["-g1", ...hostFlags] });
const cudaMacro = (name: string): Effect => append("cudaMacros", () => [`-D${name}`]);
const macro = (name: string): Effect => append("macros", () => [`-D${name}`]);
const relocatable = set({ relocatable: true });

const standards = ["c++98", "c++03", "c++0x", "c++11", "c++1y", "c++14", "c++1z", "c++17", "c++20", "c++23"];
const nvccWarnings =
  /^((all-warnings|cross-execution-space-call|reorder|default-stream-launch|missing-launch-bounds|ext-lambda-captures-this|deprecated-declarations),?)+$/;

function readArchitecture(value: string): number {
  const number = /^(?:sm|compute|lto)_(\d{2,3})[af]?$/.exec(value)?.[1];
  if (number === undefined && !["native", "all", "all-major"].includes(value)) {
    throw new Failure(`'${value}' is not a GPU architecture`, { advice: "Name one as sm_75, compute_75 or native." });
  }
  return number === undefined ? deviceArchitecture : Number(number) * 10;
}

const addCodeSpecification: Effect = (value, { architectures }) => ({
  architectures: [...architectures, readArchitecture(/\barch="?(\w+)/.exec(value)?.[1] ?? value)],
});

/** nvcc cuts `-fsanitize=address,undefined` in two at its comma, which nobody means. */
const addHostFlags: Effect = (value, { hostFlags }) => {
  const last = hostFlags.at(-1);
  const isSanitizer = last !== undefined && /^-f(no-)?sanitize[\w-]*=/.test(last) && /^[a-z][a-z-]*$/.test(value);
  return { hostFlags: isSanitizer ? hostFlags.with(-1, `${last},${value}`) : [...hostFlags, ...splitWords(value)] };
};

function listing(own: Phase, other: Phase): Effect {
  return (value, reading) => stopAfter(reading.phase === other ? "listArchitecturesWithCodes" : own)(value, reading);
}

export const addLinkerFlags: Effect = (value, { files }) => ({
  files: [...files, ...splitWords(value).map((flag) => ({ kind: "linkerFlag" as const, flag }))],
});

function refuse(flag: string, reason: string): never {
  throw new Failure(`cupbop cannot honour '${flag}': ${reason}`, { advice: "Build without it." });
}

// prettier-ignore
export const ownFlags: readonly Flag[] = [
  { names: "--kernels", ...choice(kernelPolicies, (kernels) => ({ kernels })), meaning: "Compile each kernel that can be and run the rest on fibers (`auto`, the default), compile none, make falling back an error, or build for `cupbop check`." },
  { names: "--target", ...choice(targets, (target) => ({ target })), meaning: "What to build for: `native` is machine code on a thread pool, `workers` is WebAssembly on Node's Worker threads, `webgpu` runs kernels as WGSL on any GPU." },
  { names: "--cpu", ...choice(cpus, (cpu) => ({ cpu })), meaning: "The instructions that kernels may use. The default is the best that this machine has." },
  { names: "--legacy", effect: set({ legacy: true }), meaning: "Accept code that was written for the host compilers of years ago." },
  { names: "--record", effect: set({ record: true, fuseMultiplyAdd: false }), meaning: "Build a program that `cupbop diff` and `cupbop record` can run. It also sets `--fmad=false`." },
  { names: "--dump-ir", effect: set({ dumpIr: true }), meaning: "Print each kernel's IR after each pass, on standard error." },
];

// prettier-ignore
export const nvccFlags: readonly Flag[] = [
  { names: "--compile -c", effect: stopAfter("compile"), meaning: "Compile each source to an object." },
  { names: "--device-c -dc", effect: both(stopAfter("compile"), relocatable), meaning: "The same, with `-rdc=true`." },
  { names: "--device-w -dw", effect: stopAfter("compile"), meaning: "The same as `-c`." },
  { names: "--device-link -dlink", effect: stopAfter("deviceLink"), meaning: "Write an empty object, since the host's linker joins device code too." },
  { names: "--lib -lib", effect: stopAfter("archive"), meaning: "Build a static library." },
  { names: "--shared -shared", effect: both(set({ linkAs: "shared" }), hostFlag("-fPIC")), meaning: "Build a shared library, from sources compiled with `-fPIC`." },
  { names: "--relocatable-link -r", effect: both(set({ linkAs: "relocatable" }), relocatable), meaning: "Link into one object, with `-rdc=true`." },
  { names: "--run -run", effect: stopAfter("run"), meaning: "Link, then run the program. A program that is the only input is just run." },
  { names: "--run-args -run-args", value: list("ARG"), effect: append("runArguments", splitWords), meaning: "Arguments for `-run`." },
  { names: "--preprocess -E", effect: stopAfter("preprocess"), meaning: "Print the preprocessed source, as the device sees it." },
  { names: "--cuda -cuda", effect: stopAfter("translate"), meaning: "Write preprocessed C++, `NAME.cu.cpp.ii`, whose kernels run on fibers." },
  { names: "--generate-dependencies -M", effect: both(stopAfter("dependencies"), set({ dependencies: "all" })), meaning: "Print a Makefile rule that lists the headers." },
  { names: "--generate-nonsystem-dependencies -MM", effect: both(stopAfter("dependencies"), set({ dependencies: "user" })), meaning: "The same, without system headers." },
  { names: "--generate-dependencies-with-compile -MD", effect: set({ dependencies: "all" }), meaning: "Write that rule to a `.d` file while compiling." },
  { names: "--generate-nonsystem-dependencies-with-compile -MMD", effect: set({ dependencies: "user" }), meaning: "The same, without system headers." },
  { names: "--dependency-output -MF", value: file, effect: setText("dependencyFile"), meaning: "Where the rule goes." },
  { names: "--dependency-target-name -MT", value: { name: "TARGET" }, effect: setText("dependencyTarget"), meaning: "The rule's target." },
  { names: "--generate-dependency-targets -MP", effect: set({ phonyHeaders: true }), meaning: "Add an empty rule for each header." },
  { names: "--output-file -o", value: { name: "FILE", joined: anything }, effect: setText("output"), meaning: "Where the output goes." },
  { names: "--output-directory -odir", value: folder, effect: setText("outputDirectory"), meaning: "Where outputs go that `-o` does not name." },
  { names: "--x -x", value: { name: "cu|c++|c", choices: ["cu", "c++", "c"], joined: /^c/ }, effect: (value) => ({ language: value === "cu" || value === "c" ? value : "c++" }), meaning: "The language of every source, whatever its suffix, and of standard input, which is named `-`." },

  { names: "--define-macro -D", value: joinedList("NAME[=VALUE]"), effect: append("macros", (value) => [`-D${value}`]), meaning: "Define a macro." },
  { names: "--undefine-macro -U", value: joinedList("NAME"), effect: append("macros", (value) => [`-U${value}`]), meaning: "Undefine a macro." },
  { names: "--include-path -I", value: joinedList("DIR"), effect: append("includePaths"), meaning: "Search a folder for headers." },
  { names: "--system-include -isystem", value: joinedList("DIR"), effect: append("systemIncludePaths"), meaning: "Search a folder for system headers." },
  { names: "--pre-include -include", value: list("FILE"), effect: append("preIncludes"), meaning: "Include a header first." },
  { names: "--library -l", value: joinedList("NAME"), effect: (name, { files }) => ({ files: [...files, { kind: "library", name }] }), meaning: "Link a library. The runtime stands in for NVIDIA's." },
  { names: "--library-path -L", value: joinedList("DIR"), effect: append("libraryPaths"), meaning: "Search a folder for libraries." },
  { names: "--std -std", value: { name: "c++NN", choices: standards.flatMap((name) => [name, name.replace("c", "gnu")]) }, effect: setText("standard"), meaning: "The C++ standard; one older than C++11 is raised to it." },

  { names: "--compiler-bindir -ccbin", value: { name: "PATH" }, effect: setText("hostCompiler"), meaning: "The host compiler, or its folder." },
  { names: "--archiver-binary -arbin", value: { name: "PATH" }, effect: setText("archiver"), meaning: "The archiver for `-lib`." },
  { names: "--compiler-options -Xcompiler", value: list("FLAG"), effect: addHostFlags, meaning: "Flags for the host compiler." },
  { names: "--linker-options -Xlinker", value: list("FLAG"), effect: addLinkerFlags, meaning: "Flags for the linker." },
  { names: "--archive-options -Xarchive", value: list("FLAG"), effect: append("archiverFlags", splitWords), meaning: "Flags for the archiver." },
  { names: "--forward-unknown-to-host-compiler --forward-unknown-to-host-linker --forward-unknown-opts -forward-unknown-to-host-compiler -forward-unknown-to-host-linker -forward-unknown-opts", effect: set({ forwardUnknown: true }), meaning: "Give unknown flags to the host compiler." },
  { names: "--optimize -O", value: { name: "LEVEL", joined: /^(\d|s|g|fast)$/, optional: /^\d$/ }, effect: (level) => ({ optimisation: `-O${level}` }), meaning: "Optimise host code, whatever level `-Xcompiler` gives. Kernels are optimised regardless." },
  { names: "--debug -g", value: { name: "LEVEL", joined: /^\d$/, optional: /(?!)/ }, effect: hostFlag("-g"), meaning: "Write debug information." },
  { names: "--device-debug -G", effect: both(set({ deviceDebug: true }), both(lineTables, cudaMacro("__CUDACC_DEBUG__"))), meaning: "Write line numbers. With `--kernels fibers`, also leave kernels unoptimised and describe their variables." },
  { names: "--generate-line-info -lineinfo", effect: lineTables, meaning: "Write only line numbers, for profilers." },
  { names: "--profile -pg", effect: hostFlag("-pg"), meaning: "Instrument for gprof." },
  { names: "--disable-warnings -w", effect: hostFlag("-w"), meaning: "Show no warnings." },
  { names: "--Werror -Werror", value: { name: "KIND", optional: nvccWarnings }, effect: (kind, reading) => (nvccWarnings.test(kind) ? {} : hostFlag("-Werror")(kind && `=${kind}`, reading)), meaning: "nvcc's own kinds have no effect; anything else goes to the host compiler." },
  { names: "--Wno-deprecated-declarations -Wno-deprecated-declarations", effect: hostFlag("-Wno-deprecated-declarations"), meaning: "Do not warn of deprecated names." },
  { names: "--no-exceptions -noeh", effect: hostFlag("-fno-exceptions"), meaning: "Compile host code without exceptions." },
  { names: "--ftemplate-depth -ftemplate-depth", value: { name: "N" }, effect: hostFlag("-ftemplate-depth="), meaning: "How deeply templates may nest." },
  { names: "--ftemplate-backtrace-limit -ftemplate-backtrace-limit", value: { name: "N" }, effect: hostFlag("-ftemplate-backtrace-limit="), meaning: "How many instantiations an error shows." },
  { names: "--machine -m", value: { name: "64", choices: ["32", "64"], joined: /^\d+$/ }, effect: (bits) => (bits === "64" ? {} : refuse("-m32", "the runtime is 64-bit")), meaning: "Only 64-bit code is built." },

  { names: "--gpu-architecture -arch", value: { name: "ARCH" }, effect: (value) => ({ architecture: readArchitecture(value) }), meaning: "Sets `__CUDA_ARCH__`, and nothing else. The last one counts." },
  { names: "--generate-code -gencode", value: { name: "SPEC" }, effect: addCodeSpecification, meaning: "Adds the architecture of its `arch=`." },
  { names: "--relocatable-device-code -rdc", ...choice(booleans, (on) => ({ relocatable: on === "true" })), meaning: "Whether sources share their device variables. It defines `__CUDACC_RDC__`." },
  { names: "--dlink-time-opt --lto -dlto -lto", effect: relocatable, meaning: "The same as `-rdc=true`." },
  { names: "--extensible-whole-program -ewp", effect: cudaMacro("__CUDACC_EWP__"), meaning: "Defines its macro; kernels can always launch kernels." },
  { names: "--use_fast_math -use_fast_math --use-fast-math -use-fast-math", effect: set({ fastMath: true }), meaning: "Lets kernels in WGSL flush denormal numbers to zero, which is faster. On a CPU it changes nothing." },
  { names: "--fmad -fmad", ...choice(booleans, (on) => ({ fuseMultiplyAdd: on === "true" })), meaning: "Whether compiled kernels may fuse a multiplication and an addition." },
  { names: "--ftz -ftz", ...choice(booleans, (on) => ({ keepsDenormals: on === "false" })), meaning: "`false` undoes `-use_fast_math`. With `true`, denormal numbers are kept all the same." },
  { names: "--default-stream -default-stream", ...choice(["legacy", "null", "per-thread"], (kind) => ({ perThreadStream: kind === "per-thread" })), meaning: "Whether each host thread has a default stream of its own." },
  { names: "--expt-relaxed-constexpr -expt-relaxed-constexpr", effect: cudaMacro("__CUDACC_RELAXED_CONSTEXPR__"), meaning: "Defines its macro; the feature is always on." },
  { names: "--extended-lambda --expt-extended-lambda -extended-lambda -expt-extended-lambda", effect: cudaMacro("__CUDACC_EXTENDED_LAMBDA__"), meaning: "Defines its macro; the feature is always on." },
  { names: "--device-emulation -deviceemu", effect: macro("__DEVICE_EMULATION__"), meaning: "Defines `__DEVICE_EMULATION__`." },

  { names: "--keep --save-temps -keep -save-temps", effect: set({ keep: true }), meaning: "Keep each translated unit, as `NAME.cupbop.cpp`." },
  { names: "--keep-dir -keep-dir", value: folder, effect: setText("keepDirectory"), meaning: "Where `-keep` puts them." },
  { names: "--verbose -v", effect: set({ verbose: true }), meaning: "Show each command." },
  { names: "--version -V", effect: stopAfter("version"), meaning: "Print the CUDA version, in nvcc's form." },
  { names: "--list-gpu-arch -arch-ls", effect: listing("listArchitectures", "listCodes"), meaning: "Print the device's architecture, as `compute_NN`." },
  { names: "--list-gpu-code -code-ls", effect: listing("listCodes", "listArchitectures"), meaning: "The same, as `sm_NN`; with both flags, as a value for `-gencode`." },
];

/** The parser reads these files itself, as their words take the flag's place. */
export const optionsFileFlag: Flag = {
  names: "--options-file -optf",
  value: list("FILE"),
  effect: nothing,
  meaning: "Read more arguments from a file, as `@FILE` also does.",
};
