// Builds the recorder (src/runtime/record/) into the cache, and says how to link it. The linker's --wrap sends the
// program's calls of some CUDA functions to the recorder, so the runtime itself needs to know nothing of it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findOrMake, keyOf, lookUp, store } from "../cache.js";
import { runtimeFolder } from "../installation.js";
import { scratchFile } from "../lifetime.js";
import type { Log } from "../log.js";
import { abiFlags } from "../native/runtime-library.js";
import { defaultOptions, type Options } from "../options.js";
import { type LinkInput, openToolchain } from "../toolchain.js";

const folder = join(runtimeFolder, "record");
export const recorderSource = join(folder, "recorder.cpp");

const read = (path: string): string => readFileSync(path, "latin1");

/** The linker's flags for the recorder, given the header that adapts it to a runtime. */
export function wrapFlags(platform: "cupbop.h" | "nvidia.h"): string[] {
  const text = read(recorderSource) + read(join(folder, platform));
  return [...text.matchAll(/^WRAP(?:\(\w+,\s*|_\w+\(\s*)(\w+)/gm)].map(([, name]) => `--wrap=${name}`);
}

async function buildRecorder({ target, hostCompiler, hostFlags }: Options, log: Log): Promise<string> {
  const flags = ["-O1", "-fPIC", "-w", ...hostFlags.filter((flag) => abiFlags.test(flag))];
  const toolchain = await openToolchain(
    { ...defaultOptions, target, hostCompiler, hostFlags: flags, standard: "c++17" },
    log,
  );
  const source = { kind: "source", path: recorderSource, language: "c++" } as const;
  const key = keyOf("recorder", toolchain.identity, flags, await toolchain.preprocessPlain(source));
  const { path } = await findOrMake(
    key,
    () => lookUp(key),
    async () => {
      const object = scratchFile(".o");
      await toolchain.compilePlain(source, object);
      return store(key, object, "recorder.o", null);
    },
  );
  return path;
}

/** What a link needs more if the options ask for recording. */
export async function recorderInputs(options: Options, log: Log): Promise<LinkInput[]> {
  if (!options.record || options.linkAs === "relocatable") return [];
  const path = await buildRecorder(options, log);
  return [{ kind: "object", path }, ...wrapFlags("cupbop.h").map((flag) => ({ kind: "linkerFlag" as const, flag }))];
}

/** The same for a command of plain gcc or clang, if it ends with the runtime as a link under `cupbop exec` does. */
export async function withRecorder(args: string[], options: Options, log: Log): Promise<string[]> {
  if (args.at(-1)?.endsWith("/libcudart.so") !== true) return args;
  const words = [await buildRecorder(options, log), ...wrapFlags("cupbop.h")];
  return args.toSpliced(-2, 0, ...words.flatMap((word) => ["-Xlinker", word]));
}
