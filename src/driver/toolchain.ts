// The seam between the driver and a target. A toolchain turns C++ into something that runs; the rest of the driver
// knows nothing of which compiler does that, or with what flags. All text is latin1, so the user's bytes survive.
// A step that fails throws a ToolFailure, whose output has not been shown yet, so a caller may try another way.

import type { PreparedLibraries } from "./libraries/linking.js";
import type { Log } from "./log.js";
import { openNativeToolchain } from "./native/toolchain.js";
import type { Cpu, Input, Options, Source, Target } from "./options.js";

export interface Toolchain {
  /** Stands for the compiler in a key of the cache. */
  readonly identity: string;
  readonly family: "gcc" | "clang";
  readonly pointerSize: 4 | 8;
  readonly longSize: 4 | 8;
  readonly charIsSigned: boolean;
  /** The instructions that compiled kernels may use. */
  readonly isa: Cpu;

  /**
   * A CUDA source as nvcc's preprocessor sees it: with the user's flags, __CUDACC__, <cuda_runtime.h> and line markers.
   * The device pass also defines __CUDA_ARCH__.
   */
  preprocess(source: string, pass: "host" | "device"): Promise<string>;
  /** The same for a plain C or C++ source. */
  preprocessPlain(source: Source): Promise<string>;
  /** Compiles a translated unit: with our headers in reach, without the user's macros, and at -O3 unless it is to be debugged. */
  compileUnit(unit: string, object: string, extraFlags?: readonly string[]): Promise<void>;
  /**
   * Text for a unit whose kernels need these sizes of stack when compiled, with Infinity for one that is not compiled.
   * A toolchain that adds fibers only to the programs that need them learns of that need from it.
   */
  markFibers?(frameSizes: readonly number[]): string;
  /** Throws if a translated unit has a syntax or type error. */
  checkUnit(unit: string): Promise<void>;
  /** Compiles a translated unit quickly, and lists the symbols that it defines. */
  listSymbols(unit: string): Promise<SymbolName[]>;
  compilePlain(source: Source, object: string): Promise<void>;
  /** Starts on what `link` will need, so that this goes on while sources compile. */
  prepareLink(): Promise<void>;
  /** Links objects, libraries and the runtime. */
  link(inputs: readonly LinkInput[], output: string): Promise<void>;
  /** The archives and -l flags that a C++ link needs for the runtime. Absent if the host's linker cannot do the link. */
  readonly runtimeOperands?: () => Promise<string[]>;
  /** Makes one archive of several. Present if that linker reads no scripts, which could name them all. */
  readonly joinArchives?: (archives: readonly string[], output: string) => Promise<unknown>;
  /** Builds cuBLAS and its kin for such a link. */
  readonly prepareLibraries: () => Promise<PreparedLibraries>;
  archive(objects: readonly string[], output: string): Promise<void>;

  /** The files that were read for a source so far, itself first. */
  dependenciesOf(source: string): readonly string[];
  /** Every file and folder that has had a say in the results so far, the tools among them. */
  influences(): readonly string[];
}

export interface SymbolName {
  readonly mangled: string;
  readonly demangled: string;
}

export type LinkInput = Exclude<Input, Source>;

const toolchains: Record<Target, (options: Options, log: Log) => Promise<Toolchain>> = {
  native: openNativeToolchain,
  workers: async (options, log) => (await import("./workers/toolchain.js")).openWorkersToolchain(options, log),
  webgpu: openNativeToolchain,
};

export function openToolchain(options: Options, log: Log): Promise<Toolchain> {
  return toolchains[options.target](options, log);
}
