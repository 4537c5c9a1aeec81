// The workers target. It compiles as the native target does, with emscripten's clang for a host compiler, and has a
// link step of its own, which ends in a program for Node.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../diagnostic.js";
import { imageFormat, mostPages, printProgram } from "../../runtime/workers/image.js";
import { packageFolder } from "../installation.js";
import { linkWithLibraries } from "../libraries/linking.js";
import { scratchFile } from "../lifetime.js";
import type { Log } from "../log.js";
import { librarySearchFlags } from "../native/compiler-flags.js";
import { describeCompiler, type HostCompiler } from "../native/host-compiler.js";
import { linkerArguments, NativeToolchain } from "../native/toolchain.js";
import type { Options } from "../options.js";
import type { LinkInput, Toolchain } from "../toolchain.js";
import { type Emscripten, openEmscripten } from "./emscripten.js";
import { compilerFlags, hostFlagsFor, linkerFlags, linkerOperands, system } from "./flags.js";
import { finishModule } from "./module.js";

const launcherFile = join(packageFolder, "dist", "workers-launcher.js");

/** Half a worker's stack. The runtime gives fibers to a compiled kernel that needs more. */
const largestFrame = 4 * 2 ** 20;

export async function openWorkersToolchain(given: Options, log: Log): Promise<Toolchain> {
  const options = { ...given, hostFlags: hostFlagsFor(given) };
  const emscripten = await openEmscripten(log);
  const clang = await describeCompiler(
    join(emscripten.llvmFolder, "clang++"),
    compilerFlags(emscripten.sysroot),
    options,
  );
  return new WorkersToolchain(emscripten, { ...clang, toolPrefix: "llvm-", system }, options, log);
}

class WorkersToolchain extends NativeToolchain {
  override readonly runtimeOperands = undefined;

  constructor(
    private readonly emscripten: Emscripten,
    compiler: HostCompiler,
    options: Options,
    log: Log,
  ) {
    super(compiler, options, log);
  }

  markFibers(frameSizes: readonly number[]): string {
    return frameSizes.some((size) => size >= largestFrame) ? "#include <cupbop/keeps_fibers.h>\n" : "";
  }

  override async link(inputs: readonly LinkInput[], output: string): Promise<void> {
    const { linkAs } = this.options;
    if (linkAs === "relocatable") return this.runLinker(["-mwasm64", "--relocatable"], inputs, [], output);
    const linked = scratchFile(".wasm");
    const libraries = [(await this.runtimeLibrary()).path, ...this.emscripten.libraries];
    await linkWithLibraries(this.options, this.buildLibrary, () =>
      this.runLinker(linkerFlags(linkAs, mostPages), inputs, libraries, linked),
    );
    const wasmOpt = (args: readonly string[]): Promise<Buffer> =>
      this.run(this.emscripten.wasmOpt, args).then(({ stdout }) => stdout);
    const { hasMain, ...parts } = await finishModule(linked, linkAs === "shared", wasmOpt);
    if (linkAs === "program" && !hasMain) throw new Failure("undefined reference to 'main'");
    const image = { format: imageFormat, builder: packageFolder, ...parts };
    writeFileSync(output, printProgram(readFileSync(launcherFile, "utf8"), image), { mode: 0o777 });
  }

  /** Emscripten's headers change only with its clang, and are too many to look at before each run. */
  override influences(): readonly string[] {
    return [...super.influences().filter((path) => !path.startsWith(this.emscripten.sysroot)), launcherFile];
  }

  private async runLinker(
    flags: readonly string[],
    inputs: readonly LinkInput[],
    libraries: readonly string[],
    output: string,
  ): Promise<void> {
    const operands = linkerOperands([
      ...this.options.hostFlags.filter((flag) => /^-(Wl,|l)/.test(flag)),
      ...inputs.flatMap((input) => linkerArguments(input, this.options)),
    ]);
    const args = [...flags, ...librarySearchFlags(this.options), ...operands, ...libraries, "--trace", "-o", output];
    const { stdout, stderr } = await this.run(join(this.emscripten.llvmFolder, "wasm-ld"), args);
    this.noteLinkedFiles(stdout, libraries);
    this.log.relay(stderr);
  }
}
