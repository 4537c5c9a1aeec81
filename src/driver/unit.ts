// Takes one CUDA source to one C++ translation unit. The source is rewritten so that every kernel can run on fibers;
// then the kernels that can be compiled are appended, and take over from their fibers when the program starts.

import { stripVTControlCharacters } from "node:util";
import type { Isa } from "../backend/cpp/index.js";
import type { Shader } from "../backend/wgsl/index.js";
import { Failure, type Location } from "../diagnostic.js";
import type { Program } from "../frontend/scan.js";
import { addChecks } from "../transform/source/checks.js";
import { type Edit, applyEdits } from "../transform/source/edit.js";
import { leaveHostCodeUnoptimized } from "../transform/source/host-code.js";
import { rewriteForErrors, rewriteSource } from "../transform/source/index.js";
import { type KernelInstance, listInstances, markTemplates } from "../transform/source/instances.js";
import type { Log } from "./log.js";
import { describesLines, type Options, optimisesHost } from "./options.js";
import { mapInParallel } from "./parallel.js";
import { pinLines } from "./pin-lines.js";
import { ToolFailure, toolFailureOnly } from "./tool.js";
import type { Toolchain } from "./toolchain.js";
import { type Outcome, compileKernels, internalError, isCompiled, printEpilogue, shadersOf } from "./unit-kernels.js";
import { type ScannedSource, readSource } from "./unit-source.js";

export interface KernelReport {
  readonly name: string;
  /** Of the definition. */
  readonly location: Location;
  readonly mode: "vector" | "scalar" | "wgsl" | "fibers";
  readonly reason: string;
  readonly reasonLocation?: Location | undefined;
}

export interface Unit {
  /** C++ for the toolchain to compile. */
  readonly text: string;
  /** One for each instantiation. */
  readonly kernels: readonly KernelReport[];
  readonly shaders: readonly Shader[];
  readonly source: ScannedSource;
  /** What turns the source's text into C++. */
  readonly edits: readonly Edit[];
  /** The text that follows the rewritten source. It is empty if no kernel is compiled. */
  epilogue(isa: Isa): string;
  /**
   * Has `attempt` compile the text, and gives the unit that passed. Kernels whose generated code does not compile go
   * back to fibers, so that any error thrown is one in the user's own code.
   */
  settle(attempt: (text: string) => Promise<void>): Promise<Unit>;
}

/** All of a unit that does not depend on which kernels are compiled. */
interface Rewritten {
  readonly source: ScannedSource;
  readonly edits: readonly Edit[];
  readonly text: string;
  readonly options: Options;
  readonly toolchain: Toolchain;
}

/** Preprocessed text holds cupbop/compiled.h but not its guard, and compiled kernels include it again. */
const prelude = "#include <cupbop/macros.h>\n#define __CUPBOP_COMPILED_H\n";
/** Keeps the user's warnings, and any packing that they left in force, away from compiled kernels. */
const epilogueMarker = '\n# 1 "<compiled kernels>" 3\n#pragma pack()\n';

/**
 * When no kernel is to be compiled, a template is reported as one kernel unless `listInstantiations` is set.
 * The kernels of a `portable` unit suit any machine.
 */
export async function translateUnit(
  path: string,
  options: Options,
  toolchain: Toolchain,
  log: Log,
  { listInstantiations = false, portable = false } = {},
): Promise<Unit> {
  // The front end loads while the preprocessor runs.
  if (options.kernels !== "fibers" && options.kernels !== "checked")
    void import("../frontend/cpp/syntax/outline.js").then(({ loadParser }) => loadParser()).catch(() => undefined);
  const source = await readSource(path, options, toolchain);
  const { program } = source;
  const changes = rewriteSource(program, { relocatable: options.cudaMacros.includes("-D__CUDACC_RDC__") });
  const fences = optimisesHost(options) || options.deviceDebug ? [] : leaveHostCodeUnoptimized(program);
  const edits = [...fences, ...(options.kernels === "checked" ? addChecks(program) : []), ...changes];
  const recording = options.record ? await import("./record/unit.js") : undefined;
  const text = prelude + (recording?.markLaunches(source, edits) ?? applyEdits(source.text, edits));
  const rewritten = { source, edits, text, options, toolchain };

  const reason = reasonToCompileNone(options, program);
  const instances = findInstances(rewritten, reason === undefined || listInstantiations || options.record);
  const outcomes =
    reason === undefined
      ? await compileKernels(source, instances, {
          options,
          toolchain,
          log,
          isa: portable ? "preprocessor" : toolchain.isa,
        })
      : (await instances).map((instance) => ({ instance, reason }));
  const description = (await recording?.printDescription(source, await instances, options.target, toolchain)) ?? "";
  return assemble({ ...rewritten, text: text + description }, outcomes);
}

function reasonToCompileNone(options: Options, program: Program): string | undefined {
  if (options.kernels === "fibers" || options.kernels === "checked")
    return `--kernels ${options.kernels} asks for that`;
  if (!program.syntax.balanced) return "its file has a bracket without a partner";
  return program.kernels.length === 0 ? "there is nothing to compile" : undefined;
}

async function findInstances(rewritten: Rewritten, instantiate: boolean): Promise<KernelInstance[]> {
  const { source, edits, toolchain } = rewritten;
  const marks = instantiate ? markTemplates(source.program) : [];
  if (marks.length === 0) return listInstances(source.program, undefined);
  const symbols = await toolchain
    .listSymbols(prelude + applyEdits(source.text, [...edits, ...marks]))
    .catch(async (error: unknown) => Promise.reject(await clearest(rewritten, error)));
  return listInstances(source.program, symbols);
}

async function assemble(rewritten: Rewritten, outcomes: readonly Outcome[]): Promise<Unit> {
  const { source, edits, options } = rewritten;
  const kernels = outcomes.map((outcome) => report(source.program, outcome));
  if (options.kernels === "compiled") await refuseFibers(rewritten, kernels);

  const compiled = outcomes.filter(isCompiled);
  const unit: Unit = {
    text: textWith(rewritten, outcomes),
    kernels,
    shaders: shadersOf(compiled),
    source,
    edits,
    epilogue: (isa) => printEpilogue(source.program, compiled, isa),
    async settle(attempt) {
      const failure = await failureOf(attempt(unit.text));
      if (!failure) return unit;
      if (compiled.length === 0) throw await clearest(rewritten, failure);
      await checkUsersCode(rewritten);
      const revised = await assemble(rewritten, await dropFaultyKernels(rewritten, outcomes, failure));
      return revised.settle(attempt);
    },
  };
  return unit;
}

function textWith({ text, source, options, toolchain }: Rewritten, outcomes: readonly Outcome[]): string {
  const mark = toolchain.markFibers?.(outcomes.map((each) => (isCompiled(each) ? each.kernel.frameSize : Infinity)));
  const epilogue = printEpilogue(source.program, outcomes.filter(isCompiled), toolchain.isa);
  const ending = (mark ?? "") + (describesLines(options) ? pinLines(epilogue) : epilogue);
  // An unclosed bracket is reported at the end of the text, which must then still be the user's file.
  return source.program.syntax.balanced ? text + epilogueMarker + ending : text;
}

/** Sends back to fibers each kernel that does not compile by itself, or all of them if there is no such kernel. */
async function dropFaultyKernels(
  rewritten: Rewritten,
  outcomes: readonly Outcome[],
  failure: ToolFailure,
): Promise<Outcome[]> {
  const failures = await mapInParallel(outcomes, async (outcome) =>
    isCompiled(outcome) ? failureOf(rewritten.toolchain.checkUnit(textWith(rewritten, [outcome]))) : undefined,
  );
  const isExplained = failures.some(Boolean);
  return outcomes.map((outcome, index) => {
    const own = isExplained ? failures[index] : failure;
    return own && isCompiled(outcome)
      ? { instance: outcome.instance, reason: internalError(firstError(own)) }
      : outcome;
  });
}

function failureOf(step: Promise<void>): Promise<ToolFailure | undefined> {
  return step.then(() => undefined, toolFailureOnly);
}

async function checkUsersCode(rewritten: Rewritten): Promise<void> {
  const failure = await failureOf(rewritten.toolchain.checkUnit(rewritten.text));
  if (failure) throw await clearest(rewritten, failure);
}

/** An error in a kernel's head sets off more in its prologue, so errors are best shown in text that has none. */
async function clearest({ source, toolchain }: Rewritten, error: unknown): Promise<unknown> {
  if (!(error instanceof ToolFailure) || !source.program.syntax.balanced) return error;
  const plain = prelude + applyEdits(source.text, rewriteForErrors(source.program));
  return (await failureOf(toolchain.checkUnit(plain))) ?? error;
}

function firstError(failure: ToolFailure): string {
  const [, message = failure.message] = /error: (.*)/i.exec(stripVTControlCharacters(failure.output.toString())) ?? [];
  return `the host compiler refused the generated code: ${message}`;
}

/** An error in the program itself also stops a kernel from being compiled, and is then the one to show. */
async function refuseFibers(rewritten: Rewritten, kernels: readonly KernelReport[]): Promise<void> {
  const kernel = kernels.find(({ mode }) => mode === "fibers");
  if (!kernel) return;
  await checkUsersCode(rewritten);
  throw new Failure(`kernel '${kernel.name}' cannot be compiled: ${kernel.reason}`, {
    location: kernel.reasonLocation ?? kernel.location,
    advice: `Without --kernels compiled it runs on ${rewritten.options.target === "webgpu" ? "the CPU" : "fibers"}.`,
  });
}

function report({ syntax }: Program, outcome: Outcome): KernelReport {
  const { name, definition } = outcome.instance;
  const { file, line, column } = syntax.at(definition.qualifier);
  const kernel = { name, location: { file, line, column } };
  if (isCompiled(outcome))
    return { ...kernel, mode: outcome.kernel.mode, reason: outcome.kernel.reason, reasonLocation: outcome.location };
  return { ...kernel, mode: "fibers", reason: outcome.reason, reasonLocation: outcome.location };
}
