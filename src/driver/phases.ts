// Does what nvcc would do with a command line: one function for each phase, and nvcc's names for what they write.

import { writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { buffer } from "node:stream/consumers";
import { Failure } from "../diagnostic.js";
import { type Build, compileInputs, compileSource, linkInputs, startBuild, translateSource } from "./build.js";
import { cudaVersion, deviceArchitecture, includeFolder } from "./installation.js";
import { scratchFile, scratchFolder } from "./lifetime.js";
import type { Log } from "./log.js";
import { escapeForMake, printRule } from "./make-rule.js";
import { type Options, type Phase, type Source, sourcesOf } from "./options.js";
import { checkDestination, deliver, deliverText } from "./output.js";
import { mapInParallel } from "./parallel.js";

type Query = Extract<Phase, "version" | `list${string}`>;

interface Rule {
  readonly file: string;
  readonly target: string;
  readonly sources: readonly Source[];
}

const release = `${cudaVersion.major}.${cudaVersion.minor}`;

/** Build systems match these lines against nvcc's. */
const answers: Record<Query, string> = {
  version: `nvcc: NVIDIA (R) Cuda compiler driver, as cupbop stands in for it\nCuda compilation tools, release ${release}, V${release}.${cudaVersion.build}\n`,
  listArchitecturesWithCodes: `arch=compute_${deviceArchitecture / 10},code=sm_${deviceArchitecture / 10}\n`,
  listArchitectures: `compute_${deviceArchitecture / 10}\n`,
  listCodes: `sm_${deviceArchitecture / 10}\n`,
};

const steps: Record<Exclude<Phase, Query>, (build: Build) => Promise<void>> = {
  dependencies: listDependencies,
  preprocess,
  translate,
  compile,
  deviceLink,
  archive,
  link,
  run: link,
};

function isQuery(phase: Phase): phase is Query {
  return phase in answers;
}

export async function runPhase(options: Options, log: Log): Promise<void> {
  if (isQuery(options.phase)) process.stdout.write(answers[options.phase]);
  else await steps[options.phase](await startBuild(await withStandardInput(options), log));
}

/** A source is read more than once, so the one that is named `-` is first saved. */
async function withStandardInput(options: Options): Promise<Options> {
  const piped = sourcesOf(options).find(({ path }) => path === "./-");
  if (piped === undefined) return options;
  const path = join(scratchFolder(), "stdin");
  writeFileSync(path, await buffer(process.stdin));
  return {
    ...options,
    inputs: options.inputs.map((input) => (input === piped ? { ...piped, path } : input)),
    hostFlags: ["-iquote", ".", ...options.hostFlags],
  };
}

export function linkedPath(options: Options): string {
  return outputPath(options, options.linkAs === "relocatable" ? "a.o" : "a.out");
}

function outputPath(options: Options, usualName: string): string {
  return options.output ?? join(options.outputDirectory ?? ".", usualName);
}

function objectName(source: Source): string {
  return `${parse(source.path).name}.o`;
}

/** The sources of a phase that has one output for each. */
function separateSources(options: Options): Source[] {
  const sources = sourcesOf(options);
  if (sources.length > 1 && options.output !== undefined) {
    throw new Failure("-o names one file, but each of these sources has an output of its own", {
      advice: "Leave -o out, or name one source at a time.",
    });
  }
  if (sources.length === 0) throw new Failure("none of the inputs is a source");
  return sources;
}

function preprocessSource(source: Source, { toolchain }: Build): Promise<string> {
  return source.language === "cu" ? toolchain.preprocess(source.path, "device") : toolchain.preprocessPlain(source);
}

async function preprocess(build: Build): Promise<void> {
  const { output } = build.options;
  if (output !== undefined) checkDestination(output, build.options);
  const texts = await mapInParallel(separateSources(build.options), (source) => preprocessSource(source, build));
  deliverText(Buffer.from(texts.join(""), "latin1"), output);
}

async function listDependencies(build: Build): Promise<void> {
  const { options, toolchain } = build;
  const destination = options.dependencyFile ?? options.output;
  if (destination !== undefined) checkDestination(destination, options);
  const rules = await mapInParallel(separateSources(options), async (source) => {
    if (source.language === "cu") await toolchain.preprocess(source.path, "host");
    await preprocessSource(source, build);
    return ruleFor([source], join(options.outputDirectory ?? ".", objectName(source)), build);
  });
  deliverText(Buffer.from(rules.join("")), destination);
}

function ruleFor(sources: readonly Source[], target: string, { options, toolchain }: Build): string {
  const files = new Set(sources.flatMap((source) => toolchain.dependenciesOf(source.path)));
  // <cuda_runtime.h> is included by its full path, so the compiler does not count it as a system header.
  const prerequisites = [...files].filter((file) => options.dependencies === "all" || !file.startsWith(includeFolder));
  return printRule(options.dependencyTarget ?? escapeForMake(target), prerequisites, options.phonyHeaders);
}

/** What -MD asks for: a rule for the output if -o names it, or else one for each source's object. */
function rulesBeside(path: string, sources: Source[], { options }: Build): Rule[] {
  const rule = (target: string, sources: Source[]): Rule => {
    const { dir, name } = parse(target);
    return { file: options.dependencyFile ?? join(dir, `${name}.d`), target, sources };
  };
  if (options.dependencies === undefined || sources.length === 0) return [];
  if (options.output !== undefined) return [rule(path, sources)];
  return sources.map((source) => rule(outputPath(options, objectName(source)), [source]));
}

/** Makes one output from some sources, and the rules for it. */
async function produce(path: string, sources: Source[], build: Build, make: () => Promise<string>): Promise<void> {
  const rules = rulesBeside(path, sources, build);
  for (const destination of [path, ...rules.map(({ file }) => file)]) checkDestination(destination, build.options);
  const file = await make();
  for (const rule of rules) deliverText(Buffer.from(ruleFor(rule.sources, rule.target, build)), rule.file);
  deliver(file, path);
}

async function translate(build: Build): Promise<void> {
  const { options, toolchain } = build;
  await mapInParallel(separateSources(options), (source) =>
    produce(outputPath(options, `${parse(source.path).base}.cpp.ii`), [source], build, async () => {
      if (source.language !== "cu") throw new Failure(`-cuda takes CUDA sources, and '${source.path}' is not one`);
      const { text } = await (await translateSource(source, build)).settle((unit) => toolchain.checkUnit(unit));
      const file = scratchFile(".ii");
      await toolchain.compileUnit(text, file, ["-E"]);
      return file;
    }),
  );
}

async function compile(build: Build): Promise<void> {
  await mapInParallel(separateSources(build.options), (source) =>
    produce(outputPath(build.options, objectName(source)), [source], build, () => compileSource(source, build)),
  );
}

/** Device code is host code here, so nothing is left for a device link but to write the object that builds expect. */
function deviceLink(build: Build): Promise<void> {
  return produce(outputPath(build.options, "a_dlink.o"), [], build, () => {
    const path = scratchFile(".c");
    writeFileSync(path, "typedef int cupbopDeviceLink;\n");
    return compileSource({ kind: "source", path, language: "c" }, build);
  });
}

function archive(build: Build): Promise<void> {
  return produce(outputPath(build.options, "a.a"), sourcesOf(build.options), build, async () => {
    const objects = (await compileInputs(build)).flatMap((input) => (input.kind === "object" ? [input.path] : []));
    const nested = objects.find((path) => /\.(a|so[.\d]*)$/.test(path));
    if (nested !== undefined) throw new Failure(`-lib cannot put the library '${nested}' into another`);
    const library = scratchFile(".a");
    await build.toolchain.archive(objects, library);
    return library;
  });
}

function link(build: Build): Promise<void> {
  return produce(linkedPath(build.options), sourcesOf(build.options), build, () => linkInputs(build));
}
