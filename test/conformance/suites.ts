// The ways in which the tests run the cases.

export interface Suite {
  readonly name: string;
  /** For `cupbop cc`. */
  readonly flags: readonly string[];
  /** Areas and cases; an empty list is all of them. */
  readonly selection: readonly string[];
  /** Cases of the selection that this way of running cannot get right. */
  readonly except?: readonly string[];
  /** A program that not every machine has. */
  readonly tool?: string;
  /** The command that runs a program which was built for another processor. */
  readonly emulator?: readonly string[];
  /** The processor that the machine must have, as Node names it. */
  readonly arch?: NodeJS.Architecture;
  /** What `cupbop setup` must have installed. */
  readonly component?: string;
}

/** Few cases that between them use most of what the back end emits. */
const kernelSpread = [
  "atomics/int32_operations",
  "barriers/live_locals",
  "basics/char_short_arrays",
  "basics/float4_access",
  "basics/int32_arithmetic",
  "basics/odd_block_sizes",
  "basics/tiled_matmul",
  "control/divergent_loops",
  "control/guarded_access",
  "warp/shuffle_widths",
];

/** Few cases that between them use most of the source rewriting and the fibers. */
const hostSpread = [
  "atomics/spin_lock_in_block",
  "barriers/dynamic_shared",
  "control/recursion",
  "source/mixed_languages",
  "source/openmp_host",
  "source/qualifiers",
  "source/separate_compilation",
  "source/template_brackets",
];

/** A few cases from each area, with those that lean most on threads, fibers and the C library. */
const workersSpread = [
  "api/error_sticky",
  "api/graph_capture",
  "api/host_threads",
  "api/kernel_waits_for_host",
  "atomics/int32_operations",
  "atomics/spin_lock_in_block",
  "barriers/dynamic_shared",
  "barriers/live_locals",
  "basics/char_short_arrays",
  "basics/float4_access",
  "basics/tiled_matmul",
  "control/divergent_loops",
  "control/recursion",
  "cxx/cuda_arch_paths",
  "cxx/device_heap",
  "cxx/device_printf",
  "cxx/virtual_calls",
  "legacy/volatile_reduction",
  "math/float_to_int",
  "math/libm_functions",
  "source/mixed_languages",
  "source/separate_compilation",
  "texture/address_modes",
  "warp/shuffle_widths",
];

/** Cases that lean on the processor: its conversions, its atomics, its traps and the switching of stacks. */
const processorSpread = [
  "api/error_sticky",
  "atomics/spin_lock_in_block",
  "barriers/live_locals",
  "cxx/device_printf",
  "math/float_to_int",
  "warp/shuffle_types",
];

export const aarch64 = {
  flags: ["-ccbin", "aarch64-linux-gnu-g++"],
  tool: "aarch64-linux-gnu-g++",
  emulator: ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
} as const;

export const suites: readonly Suite[] = [
  { name: "default", flags: [], selection: [] },
  // C++ leaves those casts undefined, so only a compiled kernel gives the GPU's answers.
  { name: "fibers", flags: ["--kernels", "fibers"], selection: [], except: ["math/saturating_casts"] },
  { name: "clang", flags: ["-ccbin", "clang++-19"], selection: [...kernelSpread, ...hostSpread], tool: "clang++-19" },
  { name: "avx2", flags: ["--cpu", "avx2"], selection: kernelSpread, arch: "x64" },
  { name: "generic", flags: ["--cpu", "generic"], selection: kernelSpread },
  { ...aarch64, name: "aarch64", selection: [...kernelSpread, ...processorSpread] },
  { ...aarch64, name: "aarch64-fibers", flags: [...aarch64.flags, "--kernels", "fibers"], selection: processorSpread },
  { name: "workers", flags: ["--target", "workers"], selection: workersSpread, component: "workers" },
];
