// What compiling needs for Thrust and libcu++. CCCL's folder is searched last, so that our headers shadow some of its
// own, and its CUB, which is all GPU code, is never to be read.

import { relative } from "node:path";
import { isSystemHeader } from "../installation.js";
import { ToolFailure } from "../tool.js";
import { explainFailure, lackOfCubHeader } from "./catalogue.js";
import { cccl, locate } from "./prerequisites.js";

/** Folders that the compiler searches anyway. CCCL's headers may lie in one of them. */
const systemFolders = ["/usr/include", "/usr/local/include"];

let located: { readonly folder: string | undefined } | undefined;

function ccclFolder(): string | undefined {
  return (located ??= { folder: locate(cccl) }).folder;
}

export function ccclHeaderFlags(): string[] {
  const folder = ccclFolder();
  return folder === undefined || systemFolders.includes(folder) ? [] : ["-idirafter", folder];
}

/** The name under which a file is included, if it is one of CCCL's. */
function nameInCccl(path: string): string | undefined {
  const folder = ccclFolder();
  const name = folder !== undefined && path.startsWith(folder) ? relative(folder, path) : "";
  return /^(thrust|cuda|nv|cub)\//.test(name) ? name : undefined;
}

/** Whether a file is neither CCCL's, ours nor the system's. */
export function isUsersFile(path: string): boolean {
  return nameInCccl(path) === undefined && !isSystemHeader(path);
}

export function refuseCcclsCub(headers: readonly string[]): void {
  const header = headers.map(nameInCccl).find((name) => name?.startsWith("cub/"));
  if (header !== undefined) throw lackOfCubHeader(header);
}

/** CCCL needs C++17, which programs that were written for an older Thrust do not ask for. */
export function raiseStandard(flags: readonly string[]): string[] {
  return flags.map((flag) => flag.replace(/(?<=^-std=\w+\+\+)(98|03|0x|11|1y|14)$/, "17"));
}

export function usesCccl(preprocessed: string): boolean {
  return preprocessed.includes("/cuda/std/__cccl/");
}

/** Runs the compiler, and again as C++17 if CCCL asks for that. */
export async function withStandardForCccl<Result>(
  flags: readonly string[],
  compile: (flags: readonly string[]) => Promise<Result>,
): Promise<Result> {
  try {
    return await compile(flags);
  } catch (error) {
    if (!(error instanceof ToolFailure) || !/requires at least C\+\+ ?17/.test(error.output.toString())) throw error;
    return compile(raiseStandard(flags));
  }
}

/** A tool's messages, followed by what they mean for CUDA's libraries. */
export function withLibraryAdvice(output: Buffer): Buffer {
  const failure = explainFailure(output.toString());
  if (failure === undefined) return output;
  return Buffer.concat([output, Buffer.from(`cupbop: error: ${failure.message}\n  ${failure.advice}\n`)]);
}
