// The WGSL back end: compiles a kernel to a module with one entry point, and says what a launch must give it.

import type { Kernel, StatementOf, StorageOf } from "../../ir/kernel.js";
import { sizeOf, type Type } from "../../ir/types.js";
import { statementsOf } from "../../ir/walk.js";
import { spaceOf, storageAt } from "../../transform/addresses.js";
import { simplify, type Trace } from "../../transform/passes.js";
import { firstAddresses, type Region, regionOf } from "../../transform/wgsl/address-map.js";
import { type FloatOptions, prepareForWgsl } from "../../transform/wgsl/index.js";
import type { LoweredPointers, PointerSlot } from "../../transform/wgsl/lower-pointers.js";
import { Names, Writer } from "../cpp/writer.js";
import { needsAtomics } from "./accesses.js";
import { Expressions, wordLiteral } from "./expressions.js";
import { launchHeader, type Layout, layOut } from "./layout.js";
import { assembleLibrary, type Library, type LibraryFiles, namesIn, neededBy } from "./library.js";
import { reservedWords } from "./reserved.js";
import { BodyPrinter } from "./statements.js";

export interface ShaderOptions extends FloatOptions {
  readonly identifier: string;
  readonly library: LibraryFiles;
  readonly trace?: Trace | undefined;
}

/** Bytes of a launch's uniform buffer: an argument as it is, or with a slot, a pointer. */
export interface ShaderArgument {
  readonly parameter: StorageOf<"parameter">;
  readonly offset: number;
  readonly slot: PointerSlot | undefined;
  /** Unless it is a struct. */
  readonly type: Type | undefined;
}

export interface Shader {
  /** As the user would write it. */
  readonly name: string;
  /** Tells it from the other shaders of its unit. */
  readonly identifier: string;
  readonly entryPoint: string;
  /** Standard WGSL, for any adapter. */
  readonly text: string;
  /** The same for an adapter whose subgroups have 32 lanes, if it has warp operations. */
  readonly subgroupText: string | undefined;
  readonly pointers: LoweredPointers["form"];
  readonly arguments: readonly ShaderArgument[];
  readonly launchSize: number;
  readonly hasDynamicShared: boolean;
  /** It orders memory between blocks. WebGPU does that only between dispatches, so each block needs its own. */
  readonly isSerial: boolean;
  /** The names of what it holds of the library. */
  readonly declarations: readonly string[];
  readonly traps: readonly StatementOf<"trap">[];
}

function atomicRegionsOf({ body }: Kernel): Set<Region> {
  const regions = statementsOf(body).flatMap((statement) =>
    "space" in statement && needsAtomics(statement) ? regionOf(statement.space) : [],
  );
  return new Set(regions.filter((region) => region !== "private"));
}

function scalarTypeOf(parameter: StorageOf<"parameter">, { body, pointerSize }: Kernel): Type | undefined {
  const loads = statementsOf(body).flatMap((load) =>
    load.kind === "load" && storageAt(load.address) === parameter ? load : [],
  );
  return loads.find(({ target }) => sizeOf(target.type, pointerSize) === parameter.size)?.target.type;
}

/** The constants that the library leaves to each shader. */
function sizesOf({ sizes }: Layout): [string, string][] {
  const constants = {
    parameterVectors: `${Math.max(1, Math.ceil(sizes.parameter / 16))}`,
    privateLength: `${Math.max(1, sizes.private / 4)}`,
    staticSharedSize: wordLiteral(sizes.shared),
    ...Object.fromEntries(
      Object.entries(firstAddresses).map(([region, first]) => [`${region}Start`, wordLiteral(first)]),
    ),
  };
  return Object.entries(constants).map(([name, value]) => [name, `const ${name} = ${value};`]);
}

function printEntry(entryPoint: string, threadFunction: string): string {
  const out = new Writer();
  out.line("@compute @workgroup_size(blockThreads)");
  const builtins = "@builtin(workgroup_id) workgroupId: vec3u, @builtin(local_invocation_index) localIndex: u32";
  out.braces(`fn ${entryPoint}(${builtins})`, () => {
    out.line("let blockIdx = launch.firstBlock + workgroupId;");
    out.line("let threadIdx = startThread(localIndex);");
    out.line(`${threadFunction}(threadIdx, blockIdx, vec3u(blockX, blockY, blockZ), launch.gridDim);`);
    out.line("endThread(blockIdx, threadIdx);");
  });
  return out.toString();
}

function printFunctions(
  kernel: Kernel,
  layout: Layout,
  library: Library,
  options: ShaderOptions,
): Pick<Shader, "entryPoint" | "text" | "traps"> {
  const [out, names] = [new Writer(), new Names()];
  for (const word of new Set([...reservedWords, ...namesIn(library)])) names.fresh(word);
  const entryPoint = names.fresh(options.identifier);
  const threadFunction = names.fresh(`${entryPoint}_thread`);
  const nameOf = (entity: { readonly name: string; readonly kind?: string }): string =>
    names.of(entity, entity.kind === "parameter" ? `${entity.name}_argument` : entity.name);
  const printer = new BodyPrinter(kernel.body, out, names, new Expressions(nameOf, options));

  out.braces(`fn ${threadFunction}(threadIdx: vec3u, blockIdx: vec3u, blockDim: vec3u, gridDim: vec3u)`, () => {
    for (const [storage, offset] of layout.offsets) {
      out.line(`let ${nameOf(storage)} = ${regionOf(spaceOf(storage))}Start + ${wordLiteral(offset)};`);
    }
    printer.print();
  });
  return { entryPoint, text: `${out.toString()}\n${printEntry(entryPoint, threadFunction)}`, traps: printer.traps };
}

/** Whole warps may skip a warp operation, which WGSL would have only whole workgroups do. */
const subgroupDirectives = ["enable subgroups;", "diagnostic(off, subgroup_uniformity);"];

/** Throws `Unsupported` if the kernel has to run on the CPU. */
export function compileShader(source: Kernel, options: ShaderOptions): Shader {
  const simplified = simplify(source, options.trace);
  const { kernel, form, slots } = prepareForWgsl(simplified, options, options.trace);
  const layout = layOut(kernel);
  const atomicRegions = atomicRegionsOf(kernel);
  const libraryFor = (usesSubgroups: boolean): Library =>
    new Map([...sizesOf(layout), ...assembleLibrary(options.library, { atomicRegions, usesSubgroups })]);
  const library = libraryFor(false);
  const { entryPoint, text, traps } = printFunctions(kernel, layout, library, options);
  const needed = neededBy(text, library);
  const heading = `// The CUDA kernel ${kernel.name.replace(/[^ -~]/g, "?")}, translated by cupbop.`;
  const moduleOf = (declarations: Library, ...directives: string[]): string =>
    `${[heading, ...directives, text.trimEnd(), ...declarations.values()].join("\n\n")}\n`;
  const hasWarps = statementsOf(kernel.body).some(({ kind }) => kind === "collective");

  return {
    name: kernel.name,
    identifier: options.identifier,
    entryPoint,
    text: moduleOf(needed),
    subgroupText: hasWarps ? moduleOf(neededBy(text, libraryFor(true)), ...subgroupDirectives) : undefined,
    pointers: form,
    arguments: kernel.parameters.flatMap((parameter) => {
      const offset = layout.offsets.get(parameter);
      const slot = slots.find((each) => each.parameter === parameter);
      return offset === undefined
        ? []
        : { parameter, offset: launchHeader.size + offset, slot, type: scalarTypeOf(parameter, kernel) };
    }),
    launchSize: launchHeader.size + 16 * Math.max(1, Math.ceil(layout.sizes.parameter / 16)),
    hasDynamicShared: [...layout.offsets.keys()].some(({ kind }) => kind === "dynamicShared"),
    isSerial: statementsOf(simplified.body).some((each) => each.kind === "fence" && each.scope === "device"),
    declarations: [...needed.keys()],
    traps,
  };
}
