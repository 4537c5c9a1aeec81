// Takes each kernel of a unit down the lower path: to IR, and from there to SIMD C++, or first to WGSL if that is the
// target. A kernel that every way gives up on, by design or by a fault of ours, keeps its fibers and carries the reason.

import { type CompiledKernel, type Isa, compileKernel, printKernels } from "../backend/cpp/index.js";
import type { Shader } from "../backend/wgsl/index.js";
import { printShaders } from "../backend/wgsl/record.js";
import { type Location, Unsupported } from "../diagnostic.js";
import { likelyArgument, likelyBlockSizes } from "../frontend/block-sizes.js";
import type { KernelRequest, LayoutCheck, LoweredKernel } from "../frontend/cpp/index.js";
import type { KernelDefinition, Program } from "../frontend/scan.js";
import type { Token } from "../frontend/tokens.js";
import { type KernelInstance, attachment } from "../transform/source/instances.js";
import type { Log } from "./log.js";
import type { Options } from "./options.js";
import type { Toolchain } from "./toolchain.js";
import type { ScannedSource } from "./unit-source.js";
import { deviceProgram } from "./webgpu/device-program.js";

/** It has no SIMD form, so a launch that the GPU cannot take runs on fibers. */
interface ShaderKernel extends Pick<CompiledKernel, "identifier" | "reason" | "frameSize"> {
  readonly mode: "wgsl";
  readonly shader: Shader;
}

export interface Compiled {
  readonly instance: KernelInstance;
  readonly kernel: CompiledKernel | ShaderKernel;
  /** Of whatever keeps it from the GPU. */
  readonly location?: Location | undefined;
  readonly layoutChecks: readonly LayoutCheck[];
}

export interface OnFibers {
  readonly instance: KernelInstance;
  readonly reason: string;
  readonly location?: Location | undefined;
}

export type Outcome = Compiled | OnFibers;

export function isCompiled(outcome: Outcome): outcome is Compiled {
  return "kernel" in outcome;
}

const fewInstances = 8;

/** The front end reads the unit while the host compiler is still finding the instances. */
export async function compileKernels(
  source: ScannedSource,
  pendingInstances: Promise<readonly KernelInstance[]>,
  { options, toolchain, log, isa }: { options: Options; toolchain: Toolchain; log: Log; isa: Isa },
): Promise<Outcome[]> {
  const { tokens } = source.device.syntax;
  const [instances, lower] = await Promise.all([pendingInstances, openFrontEnd(tokens, toolchain)]);
  const shaders = options.target === "webgpu" ? await import("./webgpu/shaders.js") : undefined;
  const identifiers = new Set<string>();
  return instances.map((instance) => {
    try {
      const token = deviceTwin(source, instance.definition).qualifier;
      const { kernel, layoutChecks } = lower({ token, instantiation: instance.symbol?.demangled });
      const trace = (pass: string, ir: string): void => log.relay(`// ${instance.name}: ${pass}\n${ir}\n`);
      const settings = {
        identifier: newIdentifier(instance.name, identifiers),
        blockSizes: likelyBlockSizes(tokens, instance.name),
        likelyArgument: (parameter: number) => likelyArgument(tokens, instance.name, parameter),
        isa,
        mayDecline: options.kernels === "auto" && options.target === "native",
        isOneOfMany: instances.filter(({ definition }) => definition === instance.definition).length > fewInstances,
        fuseMultiplyAdd: options.fuseMultiplyAdd,
        trace: options.dumpIr ? trace : undefined,
      };
      if (!shaders) return { instance, kernel: compileKernel(kernel, settings), layoutChecks };
      const forGpu = (): Shader => shaders.shaderOf(kernel, settings.identifier, options, settings.trace);
      const forCpu = options.kernels === "compiled" ? undefined : () => compileKernel(kernel, settings);
      return { instance, layoutChecks, ...preferShader(forGpu, forCpu) };
    } catch (error) {
      return { instance, ...objectionIn(error) };
    }
  });
}

function objectionIn(error: unknown): Omit<OnFibers, "instance"> {
  if (error instanceof Unsupported) return { reason: error.message, location: error.location };
  return { reason: internalError(error instanceof Error ? error.message : String(error)) };
}

/** What makes a shader slower than most, if anything. */
function remarkOn({ isSerial, pointers }: Shader): string {
  if (isSerial) return "it calls __threadfence, so its blocks run one after another";
  return pointers === "wide" ? "it keeps pointers in memory or in integers, so each access looks one up" : "";
}

function preferShader(
  forGpu: () => Shader,
  forCpu: (() => CompiledKernel) | undefined,
): Pick<Compiled, "kernel" | "location"> {
  try {
    const shader = forGpu();
    return { kernel: { identifier: shader.identifier, mode: "wgsl", reason: remarkOn(shader), frameSize: 0, shader } };
  } catch (error) {
    if (!forCpu) throw error;
    const { reason, location } = objectionIn(error);
    return { kernel: { ...forCpu(), reason }, location };
  }
}

/** The front end and its parser are slow to load, so they wait for a kernel. A fault in reading is each kernel's. */
async function openFrontEnd(
  tokens: readonly Token[],
  toolchain: Toolchain,
): Promise<(request: KernelRequest) => LoweredKernel> {
  try {
    const { readUnit, lowerKernel } = await import("../frontend/cpp/index.js");
    const unit = await readUnit(tokens, toolchain);
    return (request) => lowerKernel(unit, request);
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

export function internalError(detail: string): string {
  return `cupbop has a fault in compiling it (${detail.split("\n", 1).join("")})`;
}

/** The device's side of a kernel of the merged text, whose body came from there. */
function deviceTwin({ program, device }: ScannedSource, definition: KernelDefinition): KernelDefinition {
  const { file, line } = program.syntax.at(definition.body);
  const alike = ({ kernels, syntax }: Program): KernelDefinition[] =>
    kernels.filter(
      ({ name, body }) => name === definition.name && syntax.at(body).file === file && syntax.at(body).line === line,
    );
  const twin = alike(device)[alike(program).indexOf(definition)];
  if (!twin) throw new Unsupported("it is not defined where __CUDA_ARCH__ is");
  return twin;
}

function newIdentifier(name: string, taken: Set<string>): string {
  const stem = (name.match(/[A-Za-z0-9_]+/g) ?? ["kernel"]).join("_").slice(0, 60);
  let identifier = stem;
  for (let number = 2; taken.has(identifier); number++) identifier = `${stem}_${number}`;
  taken.add(identifier);
  return identifier;
}

export const shadersOf = (compiled: readonly Compiled[]): Shader[] =>
  compiled.flatMap(({ kernel }) => (kernel.mode === "wgsl" ? kernel.shader : []));

/** The end of a unit: the compiled kernels, checks of the layouts that they assume, and their ties to the stubs. */
export function printEpilogue(program: Program, compiled: readonly Compiled[], isa: Isa): string {
  if (compiled.length === 0) return "";
  const checks = compiled
    .flatMap(({ layoutChecks }) => layoutChecks)
    .map(({ expression, value }) => `static_assert(${expression} == ${value}, "a compiled kernel assumes this");`);
  const kernels = compiled.flatMap(({ kernel }) => (kernel.mode === "wgsl" ? [] : kernel));
  const shaders = shadersOf(compiled);
  // Code that is to be built anywhere must not name this installation.
  const records = shaders.length > 0 ? [printShaders(shaders, isa === "preprocessor" ? undefined : deviceProgram)] : [];
  if (kernels.length > 0) records.push(printKernels(kernels, isa));
  const attachments = compiled.map(({ instance, kernel }) => attachment(program, instance, kernel.identifier));
  return `${[...new Set(checks), ...records, ...attachments].join("\n")}\n`;
}
