// Writes generated kernels as one self-contained CUDA program, which prints a line for each.

import { readFileSync } from "node:fs";
import { isFloat, types, variablesOf } from "./expressions.js";
import type { FuzzKernel, Step } from "./kernels.js";

const prelude = readFileSync(new URL("prelude.cuh", import.meta.url), "latin1");

function linesOf(steps: readonly Step[], indent: string): string[] {
  return steps.flat().flatMap((part) => (typeof part === "string" ? indent + part : linesOf(part, `${indent}  `)));
}

/** What the steps may use, each with the lines that start and end it. Only those that they mention are written. */
const facilities: readonly { name: string; start: string; end?: string }[] = [
  { name: "level", start: "i32 level = n / 2;" },
  { name: "cursor", start: "i32 cursor = gid;", end: "hash = hash * 31 + cursor;" },
  { name: "warp|lanes", start: "i32 lanes = min(32, threads - tid / 32 * 32); u32 warp = ~0u >> (32 - lanes);" },
  { name: "scattered", start: "u32* scattered = arrays.spread; i32 scatter = (gid * (n | 1) + 5) % MOST_THREADS;" },
  { name: "strided", start: "u32* strided = arrays.spread + MOST_THREADS;" },
  { name: "pointer", start: "u32 spare = 3, *pointer = &spare;" },
  { name: "local", start: "u32 local[5] = {1, (u32)tid};", end: "for (u32 x : local) hash = hash * 31 + x;" },
  { name: "fixed", start: "u32 fixed[4] = {(u32)gid, 2, 3, 4};", end: "for (u32 x : fixed) hash = hash * 31 + x;" },
  {
    name: "record",
    start: "Record record = {gid, 1, {2, 3, 4}, 5};",
    end: "hash = hash * 31 + record.count + record.key + record.tag + record.parts[0] + record.parts[1];",
  },
  { name: "tile", start: "__shared__ u32 tile[256]; tile[tid] = gid; __syncthreads();" },
  {
    name: "bins",
    start: "__shared__ u32 bins[16]; for (i32 j = tid; j < 16; j += threads) bins[j] = 0; __syncthreads();",
    end: "__syncthreads(); hash = hash * 31 + bins[tid % 16];",
  },
  ...[...new Set(types)].flatMap((type) =>
    variablesOf(type).map((name, at) => {
      const input = isFloat(type) ? `arrays.input[gid] / 3.0f` : `((const ${type}*)arrays.input)[gid]`;
      const bits = { f32: `__float_as_uint(${name})`, f64: `__double_as_longlong(${name})` }[type] ?? name;
      return { name, start: `${type} ${name} = ${at === 0 ? input : "n"};`, end: `hash = hash * 31 + ${bits};` };
    }),
  ),
];

function definitionOf({ seed, grid, steps }: FuzzKernel, name: string): string {
  const body = linesOf(steps, "");
  const used = facilities.filter(({ name }) => new RegExp(`\\b(${name})\\b`).test(body.join("\n")));
  const lines = [
    "i32 threads = blockDim.x * blockDim.y * blockDim.z;",
    "i32 tid = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;",
    `i32 gid = ${grid[1] > 1 ? "((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x)" : "blockIdx.x"} * threads + tid;`,
    ...used.map(({ start }) => start),
    ...body,
    "u64 hash = 0;",
    ...used.flatMap(({ end }) => end ?? []),
    "results[gid] = hash;",
  ];
  const head = `__global__ void ${name}(Arrays arrays, u32* words, u32* alias, u64* results, i32 n)`;
  return `// Seed ${seed}.\n${head} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

function launchOf({ seed, block, otherBlock, grid, isSizeHidden }: FuzzKernel, name: string): string {
  const dim3 = (extents: readonly unknown[]) => `dim3(${extents.join(", ")})`;
  const size = dim3(block.map((extent) => (isSizeHidden ? `atoi("${extent}")` : extent)));
  const [blocks, n] = [dim3(grid), seed % 61];
  const parameters = `t.arrays(), t.words.device, t.words.device, t.results.device, ${n}`;
  return [
    `  { Trial t; ${name}<<<${blocks}, ${size}>>>(${parameters}); t.report("${name}"); }\n`,
    `  tryUnforeseen(${name}, ${blocks}, ${dim3(otherBlock)}, ${n});\n`,
  ].join("");
}

export function programOf(kernels: readonly FuzzKernel[]): string {
  const definitions = kernels.map((kernel, at) => definitionOf(kernel, `kernel${at}`));
  const launches = kernels.map((kernel, at) => launchOf(kernel, `kernel${at}`));
  return [prelude, ...definitions, `int main() {\n${launches.join("")}}\n`].join("\n");
}
