// What a command line asks for, once nvcc's flags and our own have been read. flags/ builds one of these; everything
// else in the driver only reads it.

export const kernelPolicies = ["auto", "fibers", "compiled", "checked"] as const;
export const targets = ["native", "workers", "webgpu"] as const;
export const cpus = ["avx512", "avx2", "generic"] as const;

export type Target = (typeof targets)[number];
export type Cpu = (typeof cpus)[number];
export type Language = "cu" | "c++" | "c";

/** The step after which to stop. */
export type Phase =
  | "version"
  | "listArchitecturesWithCodes"
  | "listArchitectures"
  | "listCodes"
  | "dependencies"
  | "preprocess"
  | "translate"
  | "compile"
  | "deviceLink"
  | "archive"
  | "link"
  | "run";

export interface Source {
  readonly kind: "source";
  /** Safe as an argument of another program: it starts with neither `-` nor `@`. */
  readonly path: string;
  readonly language: Language;
}

export type Input =
  | Source
  | { readonly kind: "object"; readonly path: string }
  | { readonly kind: "library"; readonly name: string }
  | { readonly kind: "linkerFlag"; readonly flag: string };

export interface Options {
  readonly phase: Phase;
  /** In the order of the command line, which matters to the linker. */
  readonly inputs: readonly Input[];
  readonly output: string | undefined;
  readonly outputDirectory: string | undefined;

  /** Each is `-DNAME[=VALUE]` or `-UNAME`, in order. */
  readonly macros: readonly string[];
  readonly includePaths: readonly string[];
  readonly systemIncludePaths: readonly string[];
  readonly preIncludes: readonly string[];
  /** As in "c++14". */
  readonly standard: string | undefined;

  /** Which headers a Makefile rule is to list, if one is to be written. */
  readonly dependencies: "all" | "user" | undefined;
  readonly dependencyFile: string | undefined;
  readonly dependencyTarget: string | undefined;
  readonly phonyHeaders: boolean;

  readonly hostCompiler: string | undefined;
  /** For every step of the host compiler: -O, -g and all that -Xcompiler gave. */
  readonly hostFlags: readonly string[];
  readonly archiver: string | undefined;
  readonly archiverFlags: readonly string[];
  readonly libraryPaths: readonly string[];
  readonly linkAs: "program" | "shared" | "relocatable";
  readonly runArguments: readonly string[];

  /** Each architecture asked for, as __CUDA_ARCH__ counts them: 750 for sm_75. */
  readonly architectures: readonly number[];
  /** Macros that nvcc defines in CUDA sources only, as `-DNAME`. */
  readonly cudaMacros: readonly string[];
  /** -G with `--kernels fibers`: kernels are not optimised. */
  readonly deviceDebug: boolean;
  readonly fuseMultiplyAdd: boolean;
  /** --use_fast_math: shaders may flush denormals to zero. */
  readonly fastMath: boolean;

  readonly kernels: (typeof kernelPolicies)[number];
  readonly target: Target;
  /** Undefined stands for this machine's. */
  readonly cpu: Cpu | undefined;
  /** The sources are for the host compilers of years ago. */
  readonly legacy: boolean;
  /** Whether to build the recorder of `cupbop diff` into the program. */
  readonly record: boolean;
  readonly dumpIr: boolean;
  readonly verbose: boolean;
  /** Where to leave each translated unit, if anywhere. */
  readonly keepDirectory: string | undefined;
}

export const defaultOptions: Options = {
  phase: "link",
  inputs: [],
  output: undefined,
  outputDirectory: undefined,
  macros: [],
  includePaths: [],
  systemIncludePaths: [],
  preIncludes: [],
  standard: undefined,
  dependencies: undefined,
  dependencyFile: undefined,
  dependencyTarget: undefined,
  phonyHeaders: false,
  hostCompiler: undefined,
  hostFlags: [],
  archiver: undefined,
  archiverFlags: [],
  libraryPaths: [],
  linkAs: "program",
  runArguments: [],
  architectures: [],
  cudaMacros: [],
  deviceDebug: false,
  fuseMultiplyAdd: true,
  fastMath: false,
  kernels: "auto",
  target: "native",
  cpu: undefined,
  legacy: false,
  record: false,
  dumpIr: false,
  verbose: false,
  keepDirectory: undefined,
};

export function sourcesOf(options: Options): Source[] {
  return options.inputs.filter((input) => input.kind === "source");
}

/** Whether the user asked for optimised host code. Old programs lean on its being unoptimised otherwise. */
export function optimisesHost(options: Options): boolean {
  const level = options.hostFlags.findLast((flag) => flag.startsWith("-O"));
  return level !== undefined && level !== "-O0";
}

/** Whether the user asked for debug information, if only line numbers. */
export function describesLines(options: Options): boolean {
  return options.hostFlags.some((flag) => flag.startsWith("-g"));
}
