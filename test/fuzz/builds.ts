// The two ways to build and run a generated program. The command's own build is what users get, and most of its time goes
// on the C++ optimiser. The quick build translates in this process, where the translator is already warm, and neither
// optimises nor inlines the C++: the same generated code is tried, at a fraction of the cost.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { startBuild, translateSource } from "../../src/driver/build.js";
import { parseFlags } from "../../src/driver/flags/parse.js";
import { cleanUp, scratchFile } from "../../src/driver/lifetime.js";
import { cupbop, type Outcome, run, succeeded } from "../support/process.js";

/** Builds and runs a program. A failed build is its outcome too. */
export type Build = (source: string) => Promise<Outcome>;

export const compiledFlags = ["--kernels", "compiled"];

const unoptimised = ["-w", "-O0", "-fno-asynchronous-unwind-tables", "-Dalways_inline=", "-Doptimize(...)="];
const silence = { report() {}, relay() {} };

function building(compile: (file: string, program: string) => Promise<unknown>): Build {
  return async (source) => {
    const folder = mkdtempSync(path.join(tmpdir(), "cupbop-fuzz-"));
    const [file, program] = [path.join(folder, "fuzz.cu"), path.join(folder, "fuzz")];
    try {
      writeFileSync(file, source);
      await compile(file, program);
      return await run(program, [], { seconds: 600 });
    } catch (error) {
      return { status: undefined, signal: undefined, stdout: "", stderr: String(error) };
    } finally {
      rmSync(folder, { recursive: true });
    }
  };
}

export function commandBuild(flags: readonly string[]): Build {
  return building(async (file, program) =>
    succeeded(await cupbop(["cc", "--fmad=false", ...flags, file, "-o", program], { seconds: 3600 })),
  );
}

export function quickBuild(flags: readonly string[]): Build {
  return building(async (file, program) => {
    const build = await startBuild(parseFlags(["--fmad=false", ...flags, file]), silence);
    try {
      const object = scratchFile(".o");
      const unit = await translateSource({ kind: "source", path: file, language: "cu" }, build);
      await unit.settle((text) => build.toolchain.compileUnit(text, object, unoptimised));
      await build.toolchain.link([{ kind: "object", path: object }], program);
    } finally {
      cleanUp();
    }
  });
}

export const referenceBuild = quickBuild(["--kernels", "fibers"]);
