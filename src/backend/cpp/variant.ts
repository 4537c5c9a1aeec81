// Prints one variant of a kernel as a function that runs a run of blocks.

import { Unsupported } from "../../diagnostic.js";
import type { SimdForm } from "../../ir/intrinsics.js";
import type { Storage } from "../../ir/kernel.js";
import { isFloat, sizeOf } from "../../ir/types.js";
import { storageOf } from "../../ir/walk.js";
import type { Backlog } from "../../transform/gang/backlogs.js";
import { slotsOf } from "../../transform/gang/layout.js";
import type { Plan } from "../../transform/gang/plan.js";
import type { Specialised } from "../../transform/likely-arguments.js";
import type { ControlOptions } from "./control.js";
import { Expressions } from "./expressions.js";
import { type Context, Operations, updateOf } from "./operations.js";
import { mostPatterns } from "./places.js";
import { BlockPrinter } from "./steps.js";
import { Names, Writer } from "./writer.js";

/** What a variant assumes of its arguments, and the function that runs where they are otherwise. */
export interface Guard extends Pick<Specialised, "assumptions"> {
  readonly otherwise: string;
}

export interface VariantOptions extends Omit<ControlOptions, "park"> {
  readonly name: string;
  readonly guard: Guard | undefined;
  readonly fuseMultiplyAdd: boolean;
}

export interface Variant {
  readonly text: string;
  readonly functions: ReadonlySet<SimdForm>;
  readonly frameSize: number;
}

/** It must leave room on the smallest stack that the runtime gives a kernel. */
const largestFrame = 4 << 20;

/** At least those of the class in cupbop/simd/backlog.h. */
const backlogSizes = { integer: 20 << 10, float: 140 << 10 };

function declareStorage(storage: Storage, { out, names }: Context): void {
  const name = names.of(storage, `${storage.name}_bytes`);
  const pointTo = (value: string): void => out.line(`const Address ${name} = ${value};`);
  switch (storage.kind) {
    case "parameter":
      return pointTo(`Address(blocks.arguments[${storage.index}])`);
    case "dynamicShared":
      return pointTo("Address(blocks.dynamicShared)");
    case "symbol":
      return pointTo(`(Address)__builtin_addressof(::${[...storage.scope, storage.name].join("::")})`);
    case "data": {
      const table = names.fresh(storage.name);
      out.line(`alignas(${storage.alignment}) static const u8 ${table}[] = {${storage.bytes.join(", ") || "0"}};`);
      return pointTo(`(Address)${table}`);
    }
    case "shared":
    case "private": {
      const whole = names.fresh(storage.name);
      // Programs read shared memory that they have not written, and get away with it on a GPU.
      out.line(`Storage<${storage.size}, ${storage.alignment}> ${whole}${storage.kind === "shared" ? "{}" : ""};`);
      return pointTo(`${whole}.start()`);
    }
  }
}

function printGuard({ assumptions, otherwise }: Guard, { out, expressions }: Context): void {
  for (const [{ index }, value] of assumptions) {
    const argument = `load<${value.type}>(Address(blocks.arguments[${index}]))`;
    out.line(`if (${argument} != ${expressions.scalar(value).text}) return ${otherwise}(blocks);`);
  }
}

function declareBacklog(backlog: Backlog, { out, names, expressions }: Context): void {
  const pointers = [backlog.root, ...backlog.otherRoots].map((root) => expressions.scalar(root).text);
  out.line(`Backlog<${updateOf(backlog.operator)}, ${backlog.type}> ${names.of(backlog)}(${pointers.join(", ")});`);
}

function frameSizeOf({ kernel, layout, savedVariables, backlogs }: Plan, storages: Iterable<Storage>): number {
  const stored = [...storages].map(({ kind, size }) => (kind === "shared" || kind === "private" ? size + 384 : 0));
  const saved = [...savedVariables].map(({ type }) => Math.max(4, sizeOf(type, kernel.pointerSize)) * slotsOf(layout));
  const table = layout.kind === "table" ? 12 * slotsOf(layout) : 0;
  const pending = backlogs.map(({ type }) => (isFloat(type) ? backlogSizes.float : backlogSizes.integer));
  return [...stored, ...saved, ...pending].reduce((sum, size) => sum + size, table);
}

export function printVariant(plan: Plan, options: VariantOptions): Variant {
  const { kernel, layout } = plan;
  const storages = storageOf(kernel.body);
  const frameSize = frameSizeOf(plan, storages);
  if (frameSize > largestFrame) {
    throw new Unsupported(`the local variables of one block take more than ${largestFrame >> 20} MiB`, kernel.location);
  }

  const [out, names] = [new Writer(), new Names()];
  const context = { plan, out, names, expressions: new Expressions(plan, names, options) };
  const operations = new Operations(context, options.effort);
  out.from(kernel.location);
  out.braces(
    `${options.effort.compact ? "__CUPBOP_COMPACT" : "__CUPBOP_TUNED"} void ${options.name}(const Blocks& blocks)`,
    () => {
      if (options.guard) printGuard(options.guard, context);
      out.line("const Extent gridDim = blocks.grid, blockDim = blocks.block;");
      const rounded = `(blockDim.x * blockDim.y * blockDim.z + ${layout.lanes - 1}) / ${layout.lanes}`;
      out.line(`const u32 gangs = ${layout.kind === "exact" ? slotsOf(layout) / layout.lanes : rounded};`);
      if (layout.kind === "table") out.line("const ThreadTable table(blockDim);");
      for (const storage of storages) declareStorage(storage, context);
      for (const load of plan.prologue) {
        operations.undeclared.add(load.target);
        operations.print(load, undefined);
      }
      for (const backlog of plan.backlogs) declareBacklog(backlog, context);
      const declarePatterns = out.reserve();
      out.line("Cursor<> blockIdx(gridDim, blocks.first);");
      out.braces("for (u64 blocksLeft = blocks.end - blocks.first; blocksLeft; blocksLeft--, blockIdx.next())", () =>
        new BlockPrinter(context, operations, options).print(),
      );
      const patterns = Math.min(operations.places.patterns, mostPatterns);
      if (patterns > 0) declarePatterns(`Pattern patterns[${patterns}];`);
      for (const backlog of plan.backlogs) out.line(`${names.of(backlog)}.flush();`);
    },
  );
  return { text: out.toString(), functions: context.expressions.functions, frameSize };
}
