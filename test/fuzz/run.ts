// The long run of the fuzzer: `npm run fuzz -- --count 20000`. Each find is saved in finds/, where it is a test.

import { Command } from "commander";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type Build, commandBuild, compiledFlags, quickBuild } from "./builds.js";
import { findFaults, shrink } from "./differential.js";
import { type FuzzKernel, generateKernel } from "./kernels.js";
import { programOf } from "./program.js";
import { inSinglePrecision } from "./single-precision.js";

const command = new Command("fuzz")
  .argument("[flags...]", "after a second --, the flags of `cupbop cc` to compare with fibers", compiledFlags)
  .option("--seed <number>", "the first kernel's seed", Number, Date.now() % 2 ** 30)
  .option("--count <number>", "how many kernels to try", Number, 1000)
  .option("--batch <number>", "how many kernels go in one program", Number, 200)
  .option("--optimised <share>", "the share of them that the command builds, as for a user", Number, 0.05)
  .option("--out <folder>", "where finds are saved", path.join(import.meta.dirname, "finds"))
  .option("--single", "use floats for doubles, which WGSL lacks")
  .option("--no-shrink", "save finds as they were generated")
  .parse();
const options = command.opts();
const [flags] = command.processedArgs;

/** Gives the number of finds. */
async function tryKernels(kernels: readonly FuzzKernel[], build: Build): Promise<number> {
  const finds = await findFaults(options.single ? kernels.map(inSinglePrecision) : kernels, build);
  for (const find of finds) {
    const { kernel, fault } = options.shrink ? await shrink(find, build) : find;
    const file = path.join(options.out, `seed_${kernel.seed}.cu`);
    mkdirSync(options.out, { recursive: true });
    writeFileSync(file, programOf([kernel]));
    console.log(`${file}\n${fault}`);
  }
  return finds.length;
}

let found = 0;
for (let done = 0; done < options.count; done += options.batch) {
  const length = Math.min(options.batch, options.count - done);
  const kernels = Array.from({ length }, (_, at) => generateKernel(options.seed + done + at));
  const optimised = Math.round(length * options.optimised);
  found += await tryKernels(kernels.slice(0, optimised), commandBuild(flags));
  found += await tryKernels(kernels.slice(optimised), quickBuild(flags));
  console.log(`${done + length} kernels from seed ${options.seed}: ${found} found`);
}
process.exitCode = found > 0 ? 1 : 0;
