// The SIMD C++ back end: compiles a kernel to a few variants, and prints the text that ends a translation unit.

import type { SimdForm } from "../../ir/intrinsics.js";
import type { Kernel, LikelySizes } from "../../ir/kernel.js";
import { printKernel } from "../../ir/print.js";
import { type Layout, widestGrid } from "../../transform/gang/layout.js";
import { planKernel } from "../../transform/gang/plan.js";
import { boundsGrid, mostBlocksAlongX } from "../../transform/gang/ranges.js";
import { chooseVariants } from "../../transform/gang/variants.js";
import { findHazards } from "../../transform/hazards.js";
import type { BlockOrder } from "../../transform/hazards/block-order.js";
import { specialiseArguments } from "../../transform/likely-arguments.js";
import { simplify, specialiseBlockSize } from "../../transform/passes.js";
import { chooseEffort, refuseTooLong } from "./effort.js";
import { quote } from "./syntax.js";
import { type Guard, printVariant, type Variant } from "./variant.js";

export interface CompileOptions {
  /** The C++ name that it gets in `__cupbop::kernels`. */
  readonly identifier: string;
  /** Any other size works too, more slowly. */
  readonly blockSizes: LikelySizes;
  /** What its launches seem to pass for a parameter. Any other value works too. */
  readonly likelyArgument: (parameter: number) => number | undefined;
  readonly isa: Isa;
  /** Whether a launch with a surprising block size may be left to fibers, where serving it would be slow to build. */
  readonly mayDecline: boolean;
  /** Whether it is one of many instantiations of a template. */
  readonly isOneOfMany: boolean;
  readonly fuseMultiplyAdd: boolean;
  readonly trace?: ((pass: string, ir: string) => void) | undefined;
}

export interface CompiledKernel {
  readonly identifier: string;
  readonly name: string;
  readonly mode: "vector" | "scalar";
  readonly reason: string;
  /** Its functions, for the inside of `__cupbop::simd`. */
  readonly text: string;
  readonly functions: readonly SimdForm[];
  readonly mayWait: boolean;
  readonly blockOrder: BlockOrder;
  readonly frameSize: number;
}

/** `preprocessor` takes whatever the C++ compiler has been told to build for. */
export type Isa = "avx512" | "avx2" | "generic" | "preprocessor";

/** Gangs that suit the widest machine work on any. */
const registerLanes: Readonly<Record<Isa, number>> = { avx512: 16, avx2: 8, generic: 4, preprocessor: 16 };

/** The test that a launch must pass to use a layout that does not serve all. */
function guardOf(layout: Layout): string {
  if (layout.kind !== "exact") {
    return `block.x % ${layout.lanes} == 0 && u64(grid.x) * block.x <= ${widestGrid}`;
  }
  const sizes = (["x", "y", "z"] as const).map((axis) => `block.${axis} == ${layout.size[axis]}`);
  return [...sizes, `grid.x <= ${mostBlocksAlongX(layout)}`].join(" && ");
}

function suffixOf(layout: Layout): string {
  if (layout.kind === "exact") return [layout.size.x, layout.size.y, layout.size.z].join("x");
  return layout.lanes === 1 ? "scalar" : layout.kind;
}

function compileVariant(
  general: Kernel,
  layout: Layout,
  guard: Guard | undefined,
  { identifier, isa, fuseMultiplyAdd, trace }: CompileOptions,
): Variant & Pick<CompiledKernel, "name" | "mayWait" | "blockOrder"> {
  const kernel = layout.kind === "exact" ? simplify(specialiseBlockSize(general, layout.size)) : general;
  const { mayWait, blockOrder, waitingLoops } = findHazards(kernel);
  const plan = planKernel(kernel, layout, mayWait);
  const suffix = suffixOf(layout) + (guard ? "_unrolled" : "");
  trace?.(`bindThreads (${suffix})`, printKernel(plan.kernel));
  const name = `${identifier}_${suffix}`;
  const effort = chooseEffort(plan, registerLanes[isa]);
  return {
    name,
    mayWait,
    blockOrder,
    ...printVariant(plan, { name, guard, fuseMultiplyAdd, waitingLoops, effort }),
  };
}

export function compileKernel(source: Kernel, options: CompileOptions): CompiledKernel {
  const { identifier, trace } = options;
  const general = simplify(source, trace);
  refuseTooLong(general);
  const { layouts, mode, reason } = chooseVariants(general, options.blockSizes, {
    registerLanes: registerLanes[options.isa],
    mayDecline: options.mayDecline,
    isOneOfMany: options.isOneOfMany,
  });
  const specialised = specialiseArguments(general, options.likelyArgument);
  const families = layouts.map((layout, index) => {
    const plain = compileVariant(general, layout, undefined, options);
    if (!specialised || index > 0 || layout.kind === "table") return { layout, entry: plain, members: [plain] };
    const { kernel, assumptions } = specialised;
    const entry = compileVariant(kernel, layout, { assumptions, otherwise: plain.name }, options);
    return { layout, entry, members: [plain, entry] };
  });
  const variants = families.flatMap(({ members }) => members);

  const functions = families.map(
    ({ layout, members }) => `namespace gang${layout.lanes} {\n${members.map(({ text }) => text).join("\n")}}\n`,
  );
  const choices = families.map(({ layout, entry: { name } }) => {
    const entry = `return gang${layout.lanes}::${name};`;
    return boundsGrid(layout) ? `  if (${guardOf(layout)}) ${entry}\n` : `  ${entry}\n`;
  });
  if (layouts.every(boundsGrid)) choices.push("  return nullptr;\n");
  return {
    identifier,
    name: source.name,
    mode,
    reason,
    text: `${functions.join("\n")}\nstatic CompiledEntry choose_${identifier}(Extent grid, Extent block) {\n${choices.join("")}}\n`,
    functions: variants.flatMap((variant) => [...variant.functions]),
    mayWait: variants.some((variant) => variant.mayWait),
    blockOrder: variants.find((variant) => variant.blockOrder !== "any")?.blockOrder ?? "any",
    frameSize: Math.max(...variants.map((variant) => variant.frameSize)),
  };
}

export function printKernels(kernels: readonly CompiledKernel[], isa: Isa): string {
  const functions = kernels.flatMap((kernel) => kernel.functions);
  const distinct = (lines: readonly string[]): string[] => [...new Set(lines)];
  const records = kernels.map(
    ({ identifier, name, mode, mayWait, frameSize, blockOrder }) =>
      `const CompiledKernel ${identifier} = {simd::choose_${identifier}, ${mayWait}, ${frameSize}, ${quote(name)}, "${mode}", BlockOrder::${blockOrder}};`,
  );
  return [
    `#define __CUPBOP_TARGET_${isa.toUpperCase()}`,
    "#include <cupbop/simd/begin.h>",
    ...distinct(functions.map(({ header }) => `#include <cupbop/simd/math/${header}.h>`)),
    "",
    "namespace __cupbop {",
    "namespace simd {",
    ...distinct(functions.map(({ name }) => `__CUPBOP_LIFT(${name})`)),
    "",
    ...kernels.map((kernel) => kernel.text),
    "}  // namespace simd",
    "",
    "namespace kernels {",
    ...records,
    "}  // namespace kernels",
    "}  // namespace __cupbop",
    "#include <cupbop/simd/end.h>",
    "",
  ].join("\n");
}
