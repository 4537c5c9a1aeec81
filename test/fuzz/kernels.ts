// Random race-free kernels. A thread writes only its own elements, or shared memory between two barriers, or through
// atomics whose order does not matter. Barriers and warp operations stand only where the whole block arrives.
// A kernel stays race-free when any of its steps is removed, which is how a find is made small.

import { Dice } from "../support/dice.js";
import { Expressions, integerTypes, isFloat, type Scope, types } from "./expressions.js";

/** A statement, or the lines that stand or fall together, with the bodies that go between them. */
export type Step = readonly (string | readonly Step[])[];

type Extent = readonly [x: number, y: number, z: number];

export interface FuzzKernel {
  readonly seed: number;
  readonly block: Extent;
  /** The size of a second launch, which the translator cannot foresee, and which runs the variant for any size. */
  readonly otherBlock: Extent;
  readonly grid: Extent;
  readonly isSizeHidden: boolean;
  readonly steps: readonly Step[];
}

interface Context extends Scope {
  readonly depth: number;
  /** Whether all threads of the block that have not returned come here together. */
  readonly converged: boolean;
  /** Whether the innermost loop has one count for the block, and so may hold barriers. */
  readonly loop?: "uniform" | "divergent";
}

// prettier-ignore
const blockSizes = [
  [32, 1, 1], [64, 1, 1], [128, 1, 1], [256, 1, 1], [96, 1, 1], [1, 1, 1], [7, 1, 1], [33, 1, 1], [50, 1, 1], [100, 1, 1],
  [16, 16, 1], [16, 4, 1], [8, 8, 1], [32, 4, 1], [16, 3, 1], [5, 7, 1], [48, 2, 1], [1, 40, 1], [4, 4, 4], [3, 5, 3],
] as const;

// prettier-ignore
const gridSizes = [[1, 1, 1], [2, 1, 1], [3, 1, 1], [4, 1, 1], [2, 2, 1], [1, 3, 1], [9, 1, 1], [3, 2, 2]] as const;

/** As in the prelude. */
const mostThreads = 1024;

const countOf = ([x, y, z]: Extent) => x * y * z;

/** Each has sixteen counters of its own, so that the order of its updates does not matter. */
const atomics = ["atomicAdd", "atomicMin", "atomicMax", "atomicAnd", "atomicOr", "atomicXor", "atomicMultiply"];

export function generateKernel(seed: number): FuzzKernel {
  const dice = new Dice(seed);
  const block = dice.pick(blockSizes);
  const hasFullWarps = countOf(block) % 32 === 0;
  const otherBlock = dice.pick(
    blockSizes.filter((size) => size !== block && size[0] % 32 !== 0 && (!hasFullWarps || countOf(size) % 32 === 0)),
  );
  const threads = Math.max(countOf(block), countOf(otherBlock));
  const grid = dice.pick(gridSizes.filter((size) => countOf(size) * threads <= mostThreads));
  // Reading a lane that has returned is undefined, so a kernel has either early returns or warp operations.
  const mayReturn = dice.chance(0.3);
  const make = new Expressions(dice, dice.chance(0.3));

  function assignment(at: Context): string {
    const type = dice.pick(types);
    const value = make.value(type, at);
    const integer = () => make.value(dice.pick(integerTypes), at);
    return dice.weighted([
      [8, () => `${make.variable(type)} = ${isFloat(type) ? `bounded(${value})` : value};`],
      [2, () => `${make.variable(dice.pick(["u32", "u64"]))} ${dice.pick(["+=", "*=", "^="])} ${integer()};`],
      [5, () => `${make.place(at)} ${dice.pick(["=", "=", "^="])} ${integer()};`],
      [
        1,
        () => `cursor = ${dice.chance(0.5) ? `(cursor + ${make.uniform(at)}) % 1024` : `tid + ${make.uniform(at)}`};`,
      ],
      [0.5, () => `pointer = &${dice.pick([make.ownElement("alias", at), make.ownElement("words", at), "local[2]"])};`],
      [0.5, () => `exchange(${type}a, ${type}b);`],
      [1, () => `scattered[scatter] ${dice.pick(["=", "+="])} ${make.value("u32", at)};`],
      [0.5, () => `{ uint4 quad = ((const uint4*)arrays.input)[${make.affine(at)}]; u32a += quad.x ^ quad.w; }`],
      [0.5, () => `arrays.pairs[gid] = make_uint2(arrays.pairs[gid].y, ${make.value("u32", at)});`],
      [0.5, () => `record.mix(${make.value("u32", at)});`],
      [0.5, () => `record = recordOf(${make.value("u32", at)}, ${make.value("u64", at)});`],
    ]);
  }

  function atomic(at: Context): string {
    const kind = dice.below(atomics.length);
    const value = make.value("u32", at);
    return dice.weighted([
      // Small whole numbers add up exactly in any order.
      [0.5, () => `atomicAdd(arrays.sums + ${make.below(16, at)}, (f32)(${value} % 4));`],
      [2, () => `${atomics[kind]}(&arrays.counters[${kind * 16} + ${make.below(16, at)}], ${value});`],
      [1, () => `atomicAdd(&bins[${make.below(16, at)}], ${value});`],
      [
        1,
        () =>
          `u32a = ${dice.pick(["atomicAdd", "atomicExch", "atomicInc"])}(&${make.ownElement("words", at)}, ${value});`,
      ],
    ]);
  }

  function sharing(at: Context): Step {
    const read = `${make.variable("u32")} += tile[${dice.pick(["threads - 1 - tid", "0", make.below("threads", at)])}];`;
    const write = `if (${dice.chance(0.6) ? "true" : make.condition(at)}) tile[tid] = ${make.value("u32", at)};`;
    const vote = dice.pick(["__syncthreads_count", "__syncthreads_or", "__syncthreads_and"]);
    const tree = [
      "for (i32 step = 64; step > 0; step >>= 1) {",
      "  if (tid < step && tid + step < threads) tile[tid] += tile[tid + step];",
      "  __syncthreads();",
      "}",
    ];
    // The other thread's word is written by the kernel's other steps too, under either of its names.
    const peek = `${make.variable("u32")} += ${make.elementOf("alias", `(gid - tid + ${make.below("threads", at)})`, at)};`;
    const [row, column] = ["threadIdx.x", "(threadIdx.y + threadIdx.z * blockDim.y)"];
    const transpose = `if (${dice.chance(0.6) ? "true" : make.condition(at)}) tile[${row} * (threads / blockDim.x) + ${column}] += ${make.value("u32", at)};`;
    return dice.weighted<Step>([
      [1, () => ["__syncthreads();", peek, "__syncthreads();"]],
      [1, () => [transpose, "__syncthreads();", read, "__syncthreads();"]],
      [4, () => [write, "__syncthreads();", read, "__syncthreads();"]],
      [1, () => [write, "__syncthreads();", ...tree, read, "__syncthreads();"]],
      [1, () => [`i32a = ${vote}(!!(${make.condition(at)}))${vote.endsWith("count") ? "" : " != 0"};`]],
    ]);
  }

  function warpOperation(at: Context): Step {
    const type = dice.pick(["i32", "u32", "f32", "u64", "f64"]);
    const [target, source] = [make.variable(type), make.variable(type)];
    const width = dice.pick([32, 32, 16, 4]);
    const shift = dice.pick(["__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync", "__shfl_sync"]);
    const amongSome = (): Step => [
      `{ bool chosen = ${make.condition(at)}; u32 some = __ballot_sync(warp, chosen);`,
      `  if (chosen) ${target} = __shfl_sync(some, ${source}, __ffs(some) - 1); }`,
    ];
    return dice.weighted<Step>([
      [hasFullWarps ? 4 : 0, () => [`${target} = ${shift}(~0u, ${source}, ${make.below(width, at)}, ${width});`]],
      [2, () => [`${target} = __shfl_sync(warp, ${source}, ${make.below("lanes", at)});`]],
      [1, () => [`u32b = __ballot_sync(warp, !!(${make.condition(at)}));`]],
      [1, () => [`i32b = !${dice.pick(["__any_sync", "__all_sync"])}(warp, !!(${make.condition(at)}));`]],
      [1, amongSome],
    ]);
  }

  function branch(at: Context): Step {
    const isUniform = dice.chance(0.25);
    const inner = { ...at, depth: at.depth - 1, converged: at.converged && isUniform };
    const condition = isUniform ? `${make.uniform(at)} ${dice.pick(["% 2", "> 9"])}` : make.condition(at);
    return [`if (${condition}) {`, body(inner), ...(dice.chance(0.5) ? ["} else {", body(inner)] : []), "}"];
  }

  function choice(at: Context): Step {
    const inner = { ...at, depth: at.depth - 1, converged: false };
    const cases = ["case 0:", "case 2:", "default:"].flatMap((label) => [
      `${label};`,
      [...body(inner, dice.below(3)), ...(dice.chance(0.7) ? [["break;"]] : [])],
    ]);
    return [`switch (${make.below(4, at)}) {`, ...cases, "}"];
  }

  function loop(at: Context): Step {
    const i = `i${at.depth}`;
    const isUniform = at.converged && dice.chance(0.5);
    const count =
      isUniform || dice.chance(0.3) ? dice.pick([`${dice.below(6)}`, `${make.uniform(at)} % 5`]) : make.below(6, at);
    const inner: Context = isUniform
      ? { ...at, depth: at.depth - 1, loop: "uniform", uniformCounters: [...at.uniformCounters, i] }
      : { ...at, depth: at.depth - 1, loop: "divergent", converged: false, counters: [...at.counters, i] };
    const steps = body(inner);
    return dice.weighted<Step>([
      [4, () => [`for (i32 ${i} = 0, end = ${count}; ${i} < end; ${i}++) {`, steps, "}"]],
      [1, () => [`for (i32 ${i} = (${count}) * 3; ${i} > 0; ${i} >>= 1) {`, steps, "}"]],
      [1, () => [`{ i32 ${i} = ${count}; do {`, steps, `} while (${i}-- > 0); }`]],
      [isUniform ? 0 : 1, () => [`for (i32 ${i} = tid; ${i} < n; ${i} += threads + 9) {`, steps, "}"]],
    ]);
  }

  function gridStride(at: Context): string {
    const head = `for (i32 j = gid; j < ${make.uniform(at)} * 9; j += threads * gridDim.x * gridDim.y * gridDim.z)`;
    return `${head} strided[j] += arrays.input[j + ${dice.below(3)}] + ${make.value("u32", at, 1)};`;
  }

  function jump(at: Context): string {
    const condition = at.loop === "uniform" ? `${make.uniform(at)} % 3 == 0` : make.condition(at);
    return `if (${condition}) ${dice.pick(["break", "continue"])};`;
  }

  function step(at: Context): Step {
    const converged = Number(at.converged);
    return dice.weighted<Step>([
      [8, () => [assignment(at)]],
      [1, () => [atomic(at)]],
      [0.4, () => [`for (i32 j = 0; j < 4; j++) fixed[j] += fixed[3 - j] + ${make.value("u32", at, 1)};`]],
      [0.6, () => [gridStride(at)]],
      [converged * 0.5, () => [`level = ${make.uniform(at)};`]],
      [converged * 2, () => sharing(at)],
      [mayReturn ? 0 : converged * 2, () => warpOperation(at)],
      [mayReturn ? 0.6 : 0, () => [`if ((${make.condition(at)}) && (${make.condition(at)})) return;`]],
      [at.loop === "divergent" || (at.loop && at.converged) ? 2 : 0, () => [jump(at)]],
      [at.depth, () => branch(at)],
      [at.depth / 6, () => choice(at)],
      [at.depth * 0.7, () => loop(at)],
    ]);
  }

  const body = (at: Context, length = 1 + dice.below(3)): Step[] => Array.from({ length }, () => step(at));

  // Most are short, since a build costs as much for each line, and short kernels are the ones that get every optimisation.
  const [depth, length] = dice.chance(0.2) ? [3, 3 + dice.below(6)] : [2, 2 + dice.below(3)];
  const steps = body({ depth, converged: true, counters: [], uniformCounters: [] }, length);
  return { seed, block, otherBlock, grid, isSizeHidden: dice.chance(0.4), steps };
}
