// Compiles a program's shaders and keeps their pipelines, which all have one layout.

import { attempt } from "./adapter.js";
import { inlinedSize } from "./shader-size.js";

/** Mesa's takes several seconds over one of this size. */
const largestSoftwareShader = 80_000;
/** Programs stray a little outside their shared arrays, and get away with it. */
const sharedMargin = 256;

/** Those of launch.wgsl. */
const standardBindings: readonly GPUBufferBindingLayout[] = [
  { type: "uniform", hasDynamicOffset: true },
  { type: "storage" },
  { type: "storage" },
];

/**
 * A driver caches and reorders loads much more freely through a read-only binding. WebGPU forbids one for a buffer that
 * is also written, so the standard text has none.
 */
const withInputView = (code: string): string =>
  code.replace(
    /^fn loadInput\(.*/m,
    `@group(0) @binding(3) var<storage, read> inputWords: array<u32>;
     fn loadInput(address: u32) -> u32 { return inputWords[globalIndex(address)]; }`,
  );

type Overrides = Readonly<Record<string, number>>;

export class Pipelines {
  readonly bindings: GPUBindGroupLayout;
  private readonly layout: GPUPipelineLayout;
  private readonly compiled = new Map<number, GPUComputePipeline>();
  private readonly modules = new Map<string, GPUShaderModule | string>();
  /** Mesa's drivers take an `fma` apart and regroup the pieces. NVIDIA's own does not. */
  private readonly computesAsWritten: number;

  constructor(
    private readonly gpu: GPUDevice,
    /** Whether global memory is bound a second time, to be read only. */
    readonly hasInputView: boolean,
  ) {
    const bindings = [...standardBindings, ...(hasInputView ? [{ type: "read-only-storage" } as const] : [])];
    const entries = bindings.map((buffer, binding) => ({ binding, buffer, visibility: GPUShaderStage.COMPUTE }));
    this.bindings = gpu.createBindGroupLayout({ entries });
    this.layout = gpu.createPipelineLayout({ bindGroupLayouts: [this.bindings] });
    this.computesAsWritten = Number(gpu.adapterInfo.description.startsWith("NVIDIA"));
  }

  get(number: number): GPUComputePipeline {
    const pipeline = this.compiled.get(number);
    if (!pipeline) throw new Error(`pipeline ${number} was never compiled`);
    return pipeline;
  }

  /**
   * Gives the reason if the adapter refuses. Inputs are steady if the launches write nothing that `loadInput` reads.
   * Shared memory gets its margins unless they take it past the adapter's limit.
   */
  async compile(number: number, text: string, sizes: Overrides, hasSteadyInputs: boolean): Promise<string | undefined> {
    if (this.gpu.adapterInfo.isFallbackAdapter && inlinedSize(text) > largestSoftwareShader) {
      return "it is so long that a software driver would take many seconds to compile it";
    }
    const code = hasSteadyInputs && this.hasInputView ? withInputView(text) : text;
    const padded = await this.create(code, { ...sizes, sharedMargin });
    const pipeline = typeof padded === "string" ? await this.create(code, sizes) : padded;
    if (typeof pipeline === "string") return pipeline;
    this.compiled.set(number, pipeline);
    return undefined;
  }

  private async create(code: string, sizes: Overrides): Promise<GPUComputePipeline | string> {
    const { gpu, layout, computesAsWritten } = this;
    const module = this.modules.get(code) ?? (await attempt(gpu, () => gpu.createShaderModule({ code })));
    this.modules.set(code, module);
    if (typeof module === "string") return module;
    const overrides = Object.entries({ ...sizes, computesAsWritten });
    const constants = Object.fromEntries(overrides.filter(([name]) => code.includes(`override ${name}:`)));
    return attempt(gpu, () => gpu.createComputePipeline({ layout, compute: { module, constants } }));
  }
}
