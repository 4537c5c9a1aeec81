// Builds the runtime into the cache, once for each compiler. Keys are made of contents and relative paths, so copies
// of the package share their entries. An object's key covers the headers that its source included when it was last
// compiled: if that list has changed since, then so has a file in it, and the key is a miss either way.

import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { digest, type Entry, findOrMake, keyOf, lookUp, store, trimCache } from "../cache.js";
import { runtimeFolder } from "../installation.js";
import { scratchFile } from "../lifetime.js";
import { readPrerequisites } from "../make-rule.js";
import type { Options } from "../options.js";
import { mapInParallel } from "../parallel.js";
import { runTool } from "../tool.js";
import { renameStandardFunctions } from "./checked-runtime.js";
import { findBinaryTool, type HostCompiler } from "./host-compiler.js";

const flags = ["-std=c++17", "-O2", "-fPIC", "-pthread", "-w", "-Iinclude"];

/** A sanitizer's reports need lines, and its checks make optimising slow. */
const sanitizedFlags = ["-O1", "-g1"];

/** Flags of the user's that all the objects of a program must agree on. */
export const abiFlags =
  /^(-m32|-stdlib=|-D_GLIBCXX_(USE_CXX11_ABI|DEBUG)\b|-f(no-)?sanitize|--target=|--sysroot=|--gcc-toolchain=)/;

/** The files that went into an entry, relative to the runtime's folder. */
type Files = readonly string[];

export interface RuntimeLibrary {
  readonly path: string;
  readonly influences: readonly string[];
}

/** A part of src/runtime that is built into one archive. */
export interface Part {
  readonly name: string;
  readonly folders: readonly string[];
  readonly otherSources?: readonly string[];
  /** Changes the archive in place. */
  readonly finish?: (compiler: HostCompiler, archive: string) => Promise<void>;
  readonly flags: readonly string[];
}

/** A source in a later folder takes the place of the one of its name in core/. */
export function runtimePart({ system: { runtimePort } }: HostCompiler, { kernels, target }: Options): Part {
  return {
    name: "libcupbop.a",
    folders: ["core", ...(runtimePort ? [runtimePort.folder] : []), ...(target === "native" ? [] : ["no_libraries"])],
    ...(kernels === "checked" && { otherSources: ["check/whole.cpp"], finish: renameStandardFunctions }),
    flags: runtimePort?.flags ?? [],
  };
}

export async function buildArchive(
  compiler: HostCompiler,
  userFlags: readonly string[],
  { name, folders, otherSources = [], finish, flags: ownFlags }: Part,
): Promise<RuntimeLibrary> {
  const isSanitized = userFlags.some((flag) => flag.startsWith("-fsanitize="));
  const base = isSanitized ? [...flags, ...sanitizedFlags] : flags;
  const allFlags = [...base, ...ownFlags, ...userFlags.filter((flag) => abiFlags.test(flag))];
  const sources = [...[...new Map(folders.flatMap(sourcesIn)).values()].sort(), ...otherSources];
  const objects = await mapInParallel(sources, (source) => buildObject(compiler, allFlags, source));
  const paths = objects.map((object) => object.path);
  const key = keyOf("runtime library", paths);
  const library = await findOrMake(
    key,
    () => lookUp(key),
    async () => {
      const archive = scratchFile(".a");
      await runTool(findBinaryTool(compiler, "ar"), ["qcs", archive, ...paths]);
      await finish?.(compiler, archive);
      trimCache();
      return store(key, archive, name, null);
    },
  );
  const files = [...folders, ...objects.flatMap((object) => object.note)];
  return { path: library.path, influences: files.map((file) => resolve(runtimeFolder, file)) };
}

/** The path of each source, after its name within the folder. */
function sourcesIn(folder: string): [name: string, path: string][] {
  return readdirSync(join(runtimeFolder, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".cpp"))
    .map((name) => [name, join(folder, name)]);
}

function buildObject(compiler: HostCompiler, allFlags: readonly string[], source: string): Promise<Entry<Files>> {
  const listKey = keyOf("runtime source", compiler.identity, allFlags, source, contentsOf(source));
  const objectKey = (files: Files): string => keyOf(listKey, files, files.map(contentsOf));

  function find(): Entry<Files> | undefined {
    const files = lookUp<Files>(listKey)?.note;
    return files && lookUp<Files>(objectKey(files));
  }

  async function make(): Promise<Entry<Files>> {
    const [object, rule] = [scratchFile(".o"), scratchFile(".d")];
    const args = [...compiler.leadingArguments, ...allFlags, "-MMD", "-MT", "x", "-MF", rule, "-c", source];
    const env = { CPATH: undefined, CPLUS_INCLUDE_PATH: undefined };
    await runTool(compiler.path, [...args, "-o", object], { cwd: runtimeFolder, env });
    const files = readPrerequisites(readFileSync(rule, "utf8"));
    // An object whose sources were edited meanwhile serves this build only, under a key that nobody will ask for.
    const edited = files.some((file) => statSync(resolve(runtimeFolder, file)).ctimeMs >= performance.timeOrigin);
    const entry = store(edited ? keyOf(object) : objectKey(files), object, `${basename(source, ".cpp")}.o`, files);
    writeFileSync(rule, "");
    store(listKey, rule, "list", files);
    return entry;
  }

  return findOrMake(listKey, find, make);
}

const digests = new Map<string, string>();

function contentsOf(file: string): string {
  const path = resolve(runtimeFolder, file);
  const known = digests.get(path) ?? (existsSync(path) ? digest(readFileSync(path)) : "missing");
  digests.set(path, known);
  return known;
}
