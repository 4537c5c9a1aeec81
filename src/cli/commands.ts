// The commands. Each is loaded only when it is asked for.

import { checkFlags, type CommandFlag, diffFlags, explainFlags, recordFlags, runFlags } from "./command-flags.js";

export interface Subcommand {
  readonly name: string;
  readonly usage: string;
  readonly summary: string;
  readonly example: string;
  /** Those that only this command takes. */
  readonly flags?: readonly CommandFlag[];
  /** The exit status when it fails, if not 1. As with diff(1), that may be kept for a finding. */
  readonly failureStatus?: number;
  readonly load: () => Promise<(args: readonly string[]) => Promise<void>>;
}

export const subcommands: readonly Subcommand[] = [
  {
    name: "run",
    usage: "[flags] FILE... [-- ARGS]",
    summary: "Build a CUDA program, or take it from the cache, and run it",
    example: "cupbop run -DN=1024 saxpy.cu -- input.txt",
    flags: runFlags,
    load: async () => (await import("./run.js")).run,
  },
  {
    name: "cc",
    usage: "[flags] FILE...",
    summary: "Compile and link, as nvcc does",
    example: "cupbop cc -O2 -arch=sm_70 kernels.cu main.cpp -o app",
    load: async () => (await import("./cc.js")).cc,
  },
  {
    name: "exec",
    usage: "[flags] -- COMMAND...",
    summary: "Run a build, such as make or cmake, with cupbop as its CUDA toolkit",
    example: "cupbop exec --legacy -- make",
    load: async () => (await import("./exec.js")).exec,
  },
  {
    name: "toolkit",
    usage: "[flags]",
    summary: "Print the folder that stands in for an installed CUDA toolkit",
    example: 'make CUDA_PATH="$(cupbop toolkit)"',
    load: async () => (await import("./toolkit.js")).toolkit,
  },
  {
    name: "explain",
    usage: "[flags] FILE... [--json]",
    summary: "Say how each kernel runs, and why",
    example: "cupbop explain -I include kernels.cu --json",
    flags: explainFlags,
    load: async () => (await import("./explain.js")).explain,
  },
  {
    name: "diff",
    usage: "[flags] FILE... [--against WHAT] [-- ARGS]",
    summary: "Run a program two ways, and name the first launch that differs",
    example: "cupbop diff saxpy.cu --against h100.trace --html diff.html",
    flags: diffFlags,
    failureStatus: 2,
    load: async () => (await import("./diff.js")).diff,
  },
  {
    name: "record",
    usage: "[flags] FILE... -o TRACE [--with nvcc] [-- ARGS]",
    summary: "Save a run's device memory and outputs, to compare with later",
    example: "cupbop record saxpy.cu --with nvcc -o h100.trace",
    flags: recordFlags,
    failureStatus: 2,
    load: async () => (await import("./record.js")).record,
  },
  {
    name: "translate",
    usage: "[flags] FILE... [-o FOLDER]",
    summary: "Write a program as C++ that builds with CMake alone",
    example: "cupbop translate saxpy.cu -o saxpy-cpp",
    load: async () => (await import("./translate.js")).translate,
  },
  {
    name: "check",
    usage: "[flags] FILE... [-- ARGS]",
    summary: "Run a program, and find its memory errors and races",
    example: "cupbop check reduce.cu --schedules 20",
    flags: checkFlags,
    failureStatus: 2,
    load: async () => (await import("./check.js")).check,
  },
  {
    name: "doctor",
    usage: " ",
    summary: "Say what works on this machine, and what to do about the rest",
    example: "cupbop doctor",
    load: async () => (await import("./doctor.js")).doctor,
  },
  {
    name: "setup",
    usage: "COMPONENT...",
    summary: "Download into the cache what a component needs: libraries, workers or webgpu",
    example: "cupbop setup workers",
    load: async () => (await import("./setup.js")).setup,
  },
];
