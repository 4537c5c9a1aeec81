// Turns a CUDA program into a folder that CMake builds with no Node and no CUDA: the user's files as C++ under src/,
// a copy of the runtime, and a CMakeLists.txt. All of it is worked out in memory before anything is written.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { printShaderFiles } from "../backend/wgsl/manifest.js";
import { Failure } from "../diagnostic.js";
import { startBuild } from "./build.js";
import { digest } from "./cache.js";
import { packageFolder, runtimeFolder } from "./installation.js";
import type { Log } from "./log.js";
import { type Options, sourcesOf } from "./options.js";
import { mapInParallel } from "./parallel.js";
import { type CompiledSource, printCMakeLists, runtimePlace } from "./translate/cmake.js";
import { type Files, publish } from "./translate/folder.js";
import { type Layout, layOut } from "./translate/layout.js";
import { findUsedLibraries } from "./translate/libraries.js";
import { kernelsSuffix, readSource, type TranslatedSource, translateSource } from "./translate/source.js";

function runtimeFiles(withLibraries: boolean): [string, Buffer][] {
  const within = (folder: string): string[] =>
    readdirSync(join(runtimeFolder, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  const names = ["runtime.cmake", "workers.cmake", ...["core", "include", "macos"].flatMap(within)].sort();
  if (withLibraries) names.push(...within("libraries").sort());
  return [
    [join(runtimePlace, "LICENSE"), readFileSync(join(packageFolder, "LICENSE"))],
    ...names
      .filter((name) => statSync(join(runtimeFolder, name)).isFile())
      .map((name): [string, Buffer] => [join(runtimePlace, name), readFileSync(join(runtimeFolder, name))]),
  ];
}

/** Sources share src/ unless they need different edits to one header. Those that do get src2/ and so on. */
function chooseTree(taken: Files, { files }: TranslatedSource): string {
  for (let number = 1; ; number++) {
    const tree = number === 1 ? "src" : `src${number}`;
    if ([...files].every(([name, contents]) => taken.get(join(tree, name))?.equals(contents) ?? true)) return tree;
  }
}

/** Adds a source's files to the translation, and says how to compile it. */
function addSource(translation: Map<string, Buffer>, translated: TranslatedSource, layout: Layout): CompiledSource {
  const tree = chooseTree(translation, translated);
  const files = [...translated.files].map(([name, contents]) => [join(tree, name), contents] as const);
  for (const [name, contents] of files) translation.set(name, contents);
  const originals = translated.hasKernelsFile ? files.filter(([name]) => !name.endsWith(kernelsSuffix)) : [];
  return {
    path: join(tree, translated.main),
    original: translated.source.path,
    language: translated.isPreprocessed ? "preprocessed" : translated.source.language,
    digests: new Map(originals.map(([name, contents]) => [name, digest(contents)])),
    copyOf(path) {
      const copy = layout.copyOf(path);
      return copy === undefined ? undefined : join(tree, copy);
    },
  };
}

/** Returns the folder that it wrote and the name of the program that this builds. */
export async function translateProgram(options: Options, log: Log): Promise<{ folder: string; program: string }> {
  if (options.phase !== "link" || options.linkAs !== "program") {
    throw new Failure("'cupbop translate' makes whole programs only", {
      advice: "Leave out flags such as -c, -lib and -shared, and name all the program's sources.",
    });
  }
  const build = await startBuild({ ...options, dependencies: "user" }, log);
  const sources = sourcesOf(options);
  if (sources[0] === undefined) throw new Failure("none of the inputs is a source", { advice: "Name a .cu file." });
  const program = parse(sources[0].path).name;

  const read = await mapInParallel(sources, (source) => readSource(source, build));
  const layout = layOut(
    read.flatMap(({ texts }) => [...texts.keys()]),
    options,
  );
  const translated = await mapInParallel(read, (source) => translateSource(source, layout, build));

  const libraries = findUsedLibraries(
    read.flatMap(({ texts }) => [...texts.values()]),
    options,
  );
  const translation = new Map(runtimeFiles(libraries.length > 0));
  const compiled = translated.map((source) => addSource(translation, source, layout));
  const shaders = read.flatMap(({ unit }) => unit?.shaders ?? []);
  for (const [name, text] of options.target === "webgpu" ? printShaderFiles(shaders) : []) {
    translation.set(join("wgsl", name), Buffer.from(text));
  }
  translation.set("CMakeLists.txt", Buffer.from(printCMakeLists(program, compiled, options, libraries)));
  const folder = options.output ?? `${program}-cpp`;
  publish(folder, translation);
  return { folder, program };
}
