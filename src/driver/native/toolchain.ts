// The native target: the host's own g++ or clang++, its binutils, and the runtime as a static library.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Failure } from "../../diagnostic.js";
import { tokenize } from "../../frontend/tokens.js";
import * as libraries from "../libraries/compiling.js";
import { type BuildArchive, linkWithLibraries, prepareLibraries } from "../libraries/linking.js";
import { scratchFile, scratchFolder } from "../lifetime.js";
import type { Log } from "../log.js";
import { readPrerequisites } from "../make-rule.js";
import type { Cpu, Options, Source } from "../options.js";
import { contains, foldersOfRivals } from "../paths.js";
import { checkSourceText } from "../source-file.js";
import { SourceView } from "../source-view.js";
import { runTool, ToolFailure, toolFailureOnly, type ToolOutput } from "../tool.js";
import type { LinkInput, SymbolName, Toolchain } from "../toolchain.js";
import { hoistingFlags } from "./checking-flags.js";
import * as flags from "./compiler-flags.js";
import { thisMachinesCpu } from "./cpu.js";
import * as foreign from "./foreign-toolkit.js";
import { findBinaryTool, findHostCompiler, type HostCompiler } from "./host-compiler.js";
import { legacyLinkFlags, withLegacyAdvice } from "./legacy-flags.js";
import { buildArchive, type RuntimeLibrary, runtimePart } from "./runtime-library.js";
import { findOwnSdkLibrary } from "./sdk-libraries.js";
import { refuseWhatSystemLacks } from "./systems.js";

const linkModes: Record<Options["linkAs"], readonly string[]> = {
  program: [],
  shared: ["-shared"],
  relocatable: ["-r", "-nostdlib"],
};

const linkCheck = ["-include", "cupbop/link_check.h"];

export async function openNativeToolchain(options: Options, log: Log): Promise<Toolchain> {
  return new NativeToolchain(await findHostCompiler(options), options, log);
}

function chooseIsa(compiler: HostCompiler, requested: Cpu | undefined): Cpu {
  if (compiler.macros.has("__x86_64__")) return requested ?? thisMachinesCpu();
  if (requested === undefined || requested === "generic") return "generic";
  throw new Failure(`--cpu ${requested} needs a compiler for x86-64, which '${compiler.path}' is not`);
}

export class NativeToolchain implements Toolchain {
  readonly identity: string;
  readonly family: Toolchain["family"];
  readonly pointerSize: 4 | 8;
  readonly longSize: 4 | 8;
  readonly charIsSigned: boolean;
  readonly isa: Cpu;
  readonly runtimeOperands: Toolchain["runtimeOperands"] = () => this.runtimeArguments();
  readonly joinArchives: Toolchain["joinArchives"];
  readonly prepareLibraries: Toolchain["prepareLibraries"] = () => prepareLibraries(this.options, this.buildLibrary);

  private readonly environment = foreign.environmentWithoutToolkit();
  private readonly dependencies = new Map<string, readonly string[]>();
  private readonly otherInfluences: string[] = [];
  private runtime: Promise<RuntimeLibrary> | undefined;

  constructor(
    private readonly compiler: HostCompiler,
    protected readonly options: Options,
    protected readonly log: Log,
  ) {
    refuseWhatSystemLacks(compiler.system, options);
    this.identity = compiler.identity;
    this.family = compiler.family;
    this.pointerSize = compiler.macros.get("__SIZEOF_POINTER__") === "4" ? 4 : 8;
    this.longSize = compiler.macros.get("__SIZEOF_LONG__") === "4" ? 4 : 8;
    this.charIsSigned = !compiler.macros.has("__CHAR_UNSIGNED__");
    this.isa = chooseIsa(compiler, options.cpu);
    this.joinArchives = compiler.system.hasGnuLinker
      ? undefined
      : (archives, output) =>
          this.run(findBinaryTool(compiler, "libtool"), ["-static", "-D", "-o", output, ...archives]);
  }

  preprocess(source: string, pass: "host" | "device"): Promise<string> {
    return this.preprocessWith(source, flags.passFlags(this.options, this.family, pass));
  }

  preprocessPlain(source: Source): Promise<string> {
    return this.preprocessWith(source.path, flags.sourceFlags(this.options, this.family, source.language));
  }

  async compilePlain(source: Source, object: string): Promise<void> {
    const sourceFlags = flags.sourceFlags(this.options, this.family, source.language);
    await this.readSource(source.path, sourceFlags, ["-c", "-o", object]);
  }

  async compileUnit(unit: string, object: string, extraFlags: readonly string[] = []): Promise<void> {
    const needsCheck = this.isa !== "generic" && unit.includes("#include <cupbop/simd/");
    const check = needsCheck ? [`-D__CUPBOP_NEEDS_${this.isa.toUpperCase()}`, "-include", "cupbop/cpu_check.h"] : [];
    const rule = scratchFile(".d");
    const { stderr } = await this.compileText(unit, [
      ...check,
      ...linkCheck,
      ...extraFlags,
      ...ruleFlags(rule),
      "-c",
      "-o",
      object,
    ]);
    this.otherInfluences.push(...readRule(rule));
    this.log.relay(stderr);
  }

  async checkUnit(unit: string): Promise<void> {
    await this.compileText(unit, ["-w", "-fsyntax-only"]);
  }

  async listSymbols(unit: string): Promise<SymbolName[]> {
    const object = scratchFile(".o");
    await this.compileText(unit, ["-w", "-O0", "-g0", "-fno-lto", "-c", "-o", object]);
    const names = async (...style: string[]): Promise<string[]> => {
      const { stdout } = await this.run(findBinaryTool(this.compiler, "nm"), [
        "-p",
        "--defined-only",
        ...style,
        object,
      ]);
      return [...stdout.toString("latin1").matchAll(/^\S+ \S (.*)$/gm)].map(([, name = ""]) => name);
    };
    const [mangled, demangled] = await Promise.all([names(), names("-C")]);
    return mangled.map((name, index) => ({ mangled: name, demangled: demangled[index] ?? name }));
  }

  async prepareLink(): Promise<void> {
    await this.runtimeLibrary();
  }

  private async runtimeArguments(): Promise<string[]> {
    return [(await this.runtimeLibrary()).path, ...this.compiler.system.libraries];
  }

  async link(inputs: readonly LinkInput[], output: string): Promise<void> {
    const { linkAs } = this.options;
    const runtime = linkAs === "relocatable" ? [] : await this.runtimeArguments();
    const operands = [...inputs.flatMap((input) => linkerArguments(input, this.options)), ...runtime];
    // As with nvcc, the order of libraries does not matter. Apple's linker needs no group for that.
    const { hasGnuLinker } = this.compiler.system;
    const { stdout, stderr } = await linkWithLibraries(this.options, this.buildLibrary, (added) =>
      this.runCompiler([
        ...flags.commonFlags(this.options, this.family),
        ...linkModes[linkAs],
        ...(this.options.legacy && hasGnuLinker ? legacyLinkFlags(operands) : []),
        ...flags.librarySearchFlags(this.options),
        ...(hasGnuLinker ? ["-Wl,--start-group", ...operands, ...added, "-Wl,--end-group"] : [...operands, ...added]),
        ...["-Wl,-t", "-o", output],
      ]),
    );
    this.noteLinkedFiles(stdout, runtime);
    this.log.relay(stderr);
  }

  async archive(objects: readonly string[], output: string): Promise<void> {
    const archiver = this.options.archiver ?? findBinaryTool(this.compiler, "ar");
    const { stderr } = await this.run(archiver, ["qcs", ...this.options.archiverFlags, output, ...objects]);
    this.log.relay(stderr);
  }

  dependenciesOf(source: string): readonly string[] {
    return this.dependencies.get(source) ?? [];
  }

  influences(): readonly string[] {
    const read = [...this.dependencies.values()].flat();
    const folders = foldersOfRivals(read.filter(libraries.isUsersFile), flags.searchedFolders(this.options));
    const flagFiles = this.options.hostFlags.filter((flag) => flag.startsWith("@")).map((flag) => flag.slice(1));
    const all = new Set([this.compiler.path, ...flagFiles, ...read, ...folders, ...this.otherInfluences]);
    return [...all].filter((path) => !contains(scratchFolder(), path));
  }

  protected readonly buildLibrary: BuildArchive = async (part) => {
    const library = await buildArchive(this.compiler, [...this.options.macros, ...this.options.hostFlags], part);
    this.otherInfluences.push(...library.influences);
    return library;
  };

  protected runtimeLibrary(): Promise<RuntimeLibrary> {
    return (this.runtime ??= this.buildLibrary(runtimePart(this.compiler, this.options)));
  }

  /** Notes and vets the files that a linker's trace lists, apart from the runtime's. */
  protected noteLinkedFiles(trace: Buffer, runtime: readonly string[]): void {
    const traced = trace.toString().split("\n");
    const linked = traced.map((line) => line.replace(/\([^/]*\)$/, "")).filter(existsSync);
    foreign.refuseToolkitLibraries(linked);
    this.otherInfluences.push(...linked.filter((file) => !runtime.includes(file)));
  }

  private async preprocessWith(source: string, args: readonly string[]): Promise<string> {
    const output = scratchFile(".ii");
    const view = await this.readSource(source, args, ["-E", "-o", output]);
    return view.restore(readFileSync(output, "latin1"));
  }

  /** Runs the compiler on a file of the user's, and notes and vets all that it includes. Gives the view that it had. */
  private async readSource(
    source: string,
    args: readonly string[],
    outputArgs: readonly string[],
    given?: SourceView,
  ): Promise<SourceView> {
    checkSourceText(source);
    const [view, rule] = [given ?? new SourceView([source]), scratchFile(".d")];
    const outputs = [...outputArgs, ...ruleFlags(rule, this.options.dependencies)];
    const outcome = await libraries
      .withStandardForCccl(args, (raised) =>
        this.runCompiler([...outputs, ...view.adapt([...raised, source])], view.folder),
      )
      .catch(toolFailureOnly);
    const files = readRule(rule);
    // A header that we refuse explains the compiler's errors better than they do themselves.
    this.noteHeaders(
      source,
      files.map((file) => view.restore(file)),
    );
    const next = view.next(files.filter((file) => libraries.isUsersFile(view.restore(file))));
    if (next !== undefined) return this.readSource(source, args, outputArgs, next);
    const restore = (messages: Buffer): Buffer => Buffer.from(view.restore(messages.toString("latin1")), "latin1");
    if (outcome instanceof ToolFailure) throw new ToolFailure(outcome.message, restore(outcome.output));
    this.log.relay(restore(outcome.stderr));
    return view;
  }

  private noteHeaders(source: string, files: readonly string[]): void {
    foreign.refuseToolkitHeaders(source, files);
    libraries.refuseCcclsCub(files);
    files.slice(1).filter(libraries.isUsersFile).forEach(checkSourceText);
    this.dependencies.set(source, [...new Set([...this.dependenciesOf(source), ...files])]);
  }

  private async compileText(unit: string, args: readonly string[]): Promise<ToolOutput> {
    const file = scratchFile(".cpp");
    writeFileSync(file, unit, "latin1");
    // Linkers and debuggers are to name the user's file, which the first line marker gives. The flag cannot hold a `=`.
    const source = tokenize(`${/^# \d+ ".*/m.exec(unit)?.[0] ?? ""}\n;`, "unit.cu")[0]?.file;
    const stableName = `-ffile-prefix-map=${file}=${source?.replaceAll("=", "-")}`;
    const given = [...flags.unitFlags(this.options, this.family), ...hoistingFlags(this.options, this.compiler, unit)];
    const unitFlags = libraries.usesCccl(unit) ? libraries.raiseStandard(given) : given;
    const outcome = await this.runCompiler([...unitFlags, "-pipe", stableName, ...args, file]).catch(toolFailureOnly);
    if (outcome instanceof ToolFailure)
      throw new ToolFailure(outcome.message, withoutInclusionBy(file, outcome.output));
    return { ...outcome, stderr: withoutInclusionBy(file, outcome.stderr) };
  }

  private async runCompiler(args: readonly string[], cwd?: string): Promise<ToolOutput> {
    try {
      return await this.run(this.compiler.path, [...this.compiler.leadingArguments, ...args], cwd);
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      const output = libraries.withLibraryAdvice(error.output);
      throw new ToolFailure(error.message, this.options.legacy ? output : withLegacyAdvice(output));
    }
  }

  protected run(tool: string, args: readonly string[], cwd?: string): Promise<ToolOutput> {
    return runTool(tool, args, { cwd, env: this.environment, trace: this.options.verbose ? this.log : undefined });
  }
}

export function linkerArguments(input: LinkInput, options: Options): string[] {
  switch (input.kind) {
    case "object":
      return foreign.isToolkitLibraryFile(input.path) ? [] : [input.path];
    case "library": {
      const ownCopy = findOwnSdkLibrary(input.name, flags.searchedFolders(options));
      if (ownCopy !== undefined) return [ownCopy];
      return foreign.isToolkitLibraryFlag(`-l${input.name}`) ? [] : [`-l${input.name}`];
    }
    case "linkerFlag":
      return foreign.isToolkitLibraryFlag(input.flag) ? [] : ["-Xlinker", input.flag];
  }
}

/** A message about one of our macros starts by saying that the unit includes it, which means nothing to the user. */
function withoutInclusionBy(unit: string, messages: Buffer): Buffer {
  const isInclusion = (line: string): boolean =>
    stripVTControlCharacters(line).startsWith(`In file included from ${basename(unit)}:`);
  const lines = messages.toString("latin1").split("\n");
  return Buffer.from(lines.filter((line) => !isInclusion(line)).join("\n"), "latin1");
}

function ruleFlags(rule: string, headers: Options["dependencies"] = "all"): string[] {
  return [headers === "user" ? "-MMD" : "-MD", "-MT", "x", "-MF", rule];
}

function readRule(rule: string): string[] {
  return existsSync(rule) ? readPrerequisites(readFileSync(rule, "utf8")) : [];
}
