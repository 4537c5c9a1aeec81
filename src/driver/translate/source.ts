// Translates one source with its headers. CUDA's edits are made in copies of the original files, and the copies are
// preprocessed again: only if that gives the very tokens that `cupbop cc` would compile are they used. Otherwise the
// translation is that preprocessed text itself, which is as right, but hard to read.

import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Location } from "../../diagnostic.js";
import { tokenize } from "../../frontend/tokens.js";
import type { Build } from "../build.js";
import { mendDoubleBytes } from "../double-bytes.js";
import { includeFolder } from "../installation.js";
import { scratchFile } from "../lifetime.js";
import type { Log } from "../log.js";
import { describesLines, type Options, type Source } from "../options.js";
import { contains } from "../paths.js";
import { pinLines } from "../pin-lines.js";
import { ToolFailure } from "../tool.js";
import { openToolchain } from "../toolchain.js";
import { translateUnit, type Unit } from "../unit.js";
import { carryEdits, findDeparture, type Rewriting } from "./carry-edits.js";
import { type Files, writeFiles } from "./folder.js";
import type { Layout } from "./layout.js";
import { rebase } from "./rebase.js";

export interface ReadSource {
  readonly source: Source;
  /** The text of the source and of each header of the user's, by absolute path. */
  readonly texts: ReadonlyMap<string, string>;
  /** Only a CUDA source has one. */
  readonly unit: Unit | undefined;
}

export interface TranslatedSource {
  readonly source: Source;
  readonly main: string;
  readonly isPreprocessed: boolean;
  readonly files: Files;
  readonly hasKernelsFile: boolean;
}

export const kernelsSuffix = ".kernels.inc";
const stageSuffix = "-cupbop-translation";

const silence: Log = { report: () => undefined, relay: () => undefined };
const bytesOf = (text: string): Buffer => Buffer.from(text, "latin1");

export async function readSource(source: Source, { options, toolchain, log }: Build): Promise<ReadSource> {
  const draft =
    source.language === "cu"
      ? await translateUnit(source.path, options, toolchain, log, { portable: true })
      : undefined;
  const unit = await draft?.settle((text) => toolchain.checkUnit(text));
  if (!unit) await toolchain.compilePlain(source, scratchFile(".o"));
  const paths = toolchain.dependenciesOf(source.path).filter((path) => !contains(includeFolder, path));
  const texts = new Map(paths.map((path) => [resolve(path), mendDoubleBytes(readFileSync(path, "latin1"))]));
  return { source, unit, texts };
}

function place(source: Source, texts: ReadonlyMap<string, string>, layout: Layout): Map<string, Buffer> {
  const nameOf = (path: string): string =>
    path === resolve(source.path)
      ? layout.translationOf(source)
      : join(layout.copyOf(dirname(path)) ?? "", basename(path));
  return new Map([...texts].map(([path, text]) => [nameOf(path), bytesOf(text)]));
}

/** Preprocesses the copies, with the user's flags pointing at them. Gives no text if that fails. */
async function preprocessCopy(files: Files, main: string, layout: Layout, options: Options): Promise<string> {
  const stage = scratchFile(stageSuffix);
  writeFiles(stage, files);
  const staged = (path: string): string => {
    const copy = layout.copyOf(path);
    return copy === undefined ? path : join(stage, copy);
  };
  const moved = { includePaths: options.includePaths.map(staged), preIncludes: options.preIncludes.map(staged) };
  const toolchain = await openToolchain({ ...options, ...moved }, silence);
  try {
    return await toolchain.preprocess(join(stage, main), "host");
  } catch (error) {
    if (error instanceof ToolFailure) return "";
    throw error;
  }
}

/** The compiled kernels, out of the reach of every macro that the program defines. */
function kernelsFile({ source, texts }: ReadSource, kernels: string, options: Options): Buffer {
  const directives = [...texts.values()].flatMap((text) => tokenize(text).filter(({ kind }) => kind === "directive"));
  const definitions = [...directives.map(({ text }) => text), ...options.macros, ...options.hostFlags];
  const macros = new Set(definitions.flatMap((text) => /^(?:#\s*define\s+|-D)(\w+)/.exec(text)?.[1] ?? []));
  const heading = `// The kernels of ${JSON.stringify(basename(source.path))}, compiled to SIMD code by cupbop.\n\n`;
  const undefinitions = [...macros].map((name) => `#undef ${name}\n`).join("");
  return Buffer.concat([
    Buffer.from(heading),
    bytesOf(undefinitions + (describesLines(options) ? pinLines(kernels) : kernels)),
  ]);
}

/** The user's files with the edits made in them, and where they stop being the right program, if they do. */
async function editOriginals(
  { source, texts }: ReadSource,
  unit: Unit,
  layout: Layout,
  options: Options,
): Promise<{ edited: Files; departure: Location | undefined }> {
  const { text, program, isVerbatim } = unit.source;
  const wanted: Rewriting = { text, tokens: program.syntax.tokens, edits: unit.edits };
  const hostText = async (): Promise<string> => (await openToolchain(options, silence)).preprocess(source.path, "host");
  const ofHost = isVerbatim ? wanted : rebase(wanted, await hostText());
  const edited = place(source, carryEdits(source.path, ofHost, texts), layout);
  const preprocessed = await preprocessCopy(edited, layout.translationOf(source), layout, options);
  return { edited, departure: findDeparture(preprocessed, wanted, stageSuffix) };
}

export async function translateSource(read: ReadSource, layout: Layout, build: Build): Promise<TranslatedSource> {
  const { source, texts, unit } = read;
  const { options, toolchain, log } = build;
  const main = layout.translationOf(source);
  if (!unit) return { source, main, isPreprocessed: false, files: place(source, texts, layout), hasKernelsFile: false };

  const { edited, departure } = await editOriginals(read, unit, layout, options);
  const files = new Map(departure ? [] : edited);
  if (departure) {
    log.report({
      severity: "warning",
      location: departure,
      message: `this cannot be edited where it stands, so the translation of '${source.path}' is preprocessed text`,
      advice: "That holds this system's headers, and may build only with this compiler.",
    });
    files.set(main, bytesOf(unit.text.slice(0, unit.text.length - unit.epilogue(toolchain.isa).length)));
  }

  const kernels = unit.epilogue(options.cpu ?? "preprocessor");
  if (kernels !== "") {
    const name = main.replace(/\.cpp$/, kernelsSuffix);
    const inclusion = `\n\n#ifdef __CUPBOP_USE_COMPILED_KERNELS\n#include "${basename(name)}"\n#endif\n`;
    files.set(main, Buffer.concat([files.get(main) ?? Buffer.of(), Buffer.from(inclusion)]));
    files.set(name, kernelsFile(read, kernels, options));
  }
  return { source, main, isPreprocessed: departure !== undefined, files, hasKernelsFile: kernels !== "" };
}
