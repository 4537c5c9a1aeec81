// Builds the side that runs on a real GPU: the user's own sources and flags, untouched, given to NVIDIA's nvcc, with
// the recorder linked in.

import { Failure } from "../../diagnostic.js";
import { parseFlags } from "../flags/parse.js";
import { ownFlags } from "../flags/table.js";
import { scratchFile } from "../lifetime.js";
import type { Log } from "../log.js";
import { findProgram } from "../search-path.js";
import { runTool } from "../tool.js";
import { recorderSource, wrapFlags } from "./recorder.js";

async function nvcc(args: readonly string[], verbose: boolean, log: Log): Promise<void> {
  const path = findProgram("nvcc");
  if (path === undefined) {
    throw new Failure("cannot find NVIDIA's 'nvcc' on PATH", {
      advice: "On a machine with a GPU, 'cupbop record FILE --with nvcc -o TRACE' writes a trace to compare with here.",
    });
  }
  log.relay((await runTool(path, args, { trace: verbose ? log : undefined })).stderr);
}

function withoutOwnFlags(flags: readonly string[]): string[] {
  const ownFlag = (word = ""): (typeof ownFlags)[number] | undefined => ownFlags.find(({ names }) => names === word);
  return flags.filter((word, index) => !ownFlag(word.split("=")[0]) && !ownFlag(flags[index - 1])?.value);
}

/** All of the flags that nvcc is to get. */
async function nvccFlags(flags: readonly string[], log: Log): Promise<string[]> {
  const { record, hostCompiler, verbose } = parseFlags(flags);
  const given = withoutOwnFlags(flags);
  if (!record) return given;
  const object = scratchFile("-recorder.o");
  const compiler = hostCompiler === undefined ? [] : ["-ccbin", hostCompiler];
  await nvcc(
    [...compiler, "-std=c++17", "-O1", "-w", "-Xcompiler=-fPIC", "-c", recorderSource, "-o", object],
    verbose,
    log,
  );
  return [...given, "-Xlinker", [object, ...wrapFlags("nvidia.h")].join()];
}

export async function buildWithNvcc(flags: readonly string[], log: Log): Promise<string> {
  const program = scratchFile(".nvcc");
  await nvcc([...(await nvccFlags(flags, log)), "-o", program], parseFlags(flags).verbose, log);
  return program;
}

/** For a build that calls nvcc itself. It must link with nvcc too. */
export async function nvccEnvironment(flags: readonly string[], log: Log): Promise<Record<string, string>> {
  return {
    NVCC_APPEND_FLAGS: [process.env.NVCC_APPEND_FLAGS ?? "", ...(await nvccFlags(flags, log))].join(" ").trim(),
  };
}
