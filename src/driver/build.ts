// From sources to objects, and from objects to a program: the steps that `cc` and `run` share.

import { join, parse } from "node:path";
import { Failure } from "../diagnostic.js";
import { scratchFile } from "./lifetime.js";
import type { Log } from "./log.js";
import type { Options, Source } from "./options.js";
import { checkDestination, deliverText } from "./output.js";
import { mapInParallel } from "./parallel.js";
import { recorderInputs } from "./record/recorder.js";
import { checkInputExists } from "./source-file.js";
import { type LinkInput, openToolchain, type Toolchain } from "./toolchain.js";
import { isToolkitLibraryFile } from "./native/foreign-toolkit.js";
import type { Unit } from "./unit.js";

export interface Build {
  readonly options: Options;
  readonly toolchain: Toolchain;
  readonly log: Log;
}

function checkInputs(options: Options): void {
  const paths = options.inputs.flatMap((input) => ("path" in input ? [input.path] : []));
  if (paths.length === 0 && !options.inputs.some((input) => input.kind === "library")) {
    throw new Failure("no input files", { advice: "Name a .cu file; --help has an example." });
  }
  paths.filter((path) => !isToolkitLibraryFile(path)).forEach(checkInputExists);
}

export async function startBuild(options: Options, log: Log): Promise<Build> {
  checkInputs(options);
  return { options, toolchain: await openToolchain(options, log), log };
}

/** The translator is loaded on demand, since many commands only link or compile plain C++. */
export async function translateSource(
  source: Source,
  build: Build,
  { listInstantiations = false } = {},
): Promise<Unit> {
  const { translateUnit } = await import("./unit.js");
  return translateUnit(source.path, build.options, build.toolchain, build.log, { listInstantiations });
}

/** Gives the path of a temporary object. */
export async function compileSource(source: Source, build: Build): Promise<string> {
  const { options, toolchain } = build;
  const { name } = parse(source.path);
  const object = scratchFile(`-${name.slice(0, 100)}.o`);
  if (source.language !== "cu") {
    await toolchain.compilePlain(source, object);
    return object;
  }
  const kept = options.keepDirectory === undefined ? undefined : join(options.keepDirectory, `${name}.cupbop.cpp`);
  if (kept !== undefined) checkDestination(kept, options);
  const unit = await translateSource(source, build);
  const { kernels } = await unit.settle((text) => {
    if (kept !== undefined) deliverText(Buffer.from(text, "latin1"), kept);
    return toolchain.compileUnit(text, object);
  });
  if (options.target === "webgpu" && options.kernels !== "fibers") noteKernelsOnCpu(kernels, build.log);
  return object;
}

function noteKernelsOnCpu(kernels: Unit["kernels"], log: Log): void {
  for (const { name, mode, reason, reasonLocation, location } of kernels) {
    if (mode === "wgsl") continue;
    log.report({
      severity: "note",
      message: `kernel '${name}' runs on the CPU: ${reason}`,
      location: reasonLocation ?? location,
    });
  }
}

/** The inputs in their order, with each source's object in its place. */
export function compileInputs(build: Build): Promise<LinkInput[]> {
  return mapInParallel(build.options.inputs, async (input) =>
    input.kind === "source" ? { kind: "object", path: await compileSource(input, build) } : input,
  );
}

/** Gives the path of a temporary program, or whatever else the options ask the linker for. */
export async function linkInputs(build: Build): Promise<string> {
  const [inputs, recorder] = await Promise.all([
    compileInputs(build),
    recorderInputs(build.options, build.log),
    build.toolchain.prepareLink(),
  ]);
  const output = scratchFile(".out");
  await build.toolchain.link([...inputs, ...recorder], output);
  return output;
}
