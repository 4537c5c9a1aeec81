// The WGSL that shaders share, from src/runtime/wgsl/. WGSL has no modules, so each shader gets a copy of the
// declarations that it reaches. Declarations are parted by blank lines. A file's first paragraph describes the file.

import type { Region } from "../../transform/wgsl/address-map.js";
import { capitalised } from "./expressions.js";

/** The text of each file, by its name without the extension. */
export type LibraryFiles = Readonly<Record<string, string>>;

/** The text of each declaration, by the name that it declares. */
export type Library = ReadonlyMap<string, string>;

export interface LibraryChoice {
  readonly atomicRegions: ReadonlySet<Region>;
  readonly usesSubgroups: boolean;
}

const always = ["launch", "integer", "long", "float", "quick", "rounding", "exp", "log", "trig", "warp"];

function declarationsIn(text: string): [name: string, text: string][] {
  return text.split(/\r?\n\r?\n(?=\S)/).flatMap((paragraph): [string, string][] => {
    const name = /^(?:@.*\s+)?(?:fn|const|alias|struct|override|var<[^>]*>) (\w+)/m.exec(paragraph)?.[1];
    return name === undefined ? [] : [[name, paragraph.trim()]];
  });
}

export function assembleLibrary(files: LibraryFiles, { atomicRegions, usesSubgroups }: LibraryChoice): Library {
  /** The files about memory are written for any region, with `REGION` and `region` in place of its name. */
  const about = (region: Region | "input", ...names: string[]): string[] =>
    names.map((name) =>
      (files[name] ?? "").replaceAll("REGION", capitalised(region)).replace(/\bregion(?=[A-Z])/g, region),
    );
  const texts = [
    ...(["global", "shared", "private"] as const).flatMap((region) =>
      about(region, atomicRegions.has(region) ? "atomic-words" : "plain-words", "accesses"),
    ),
    ...about("parameter", "accesses"),
    ...about("input", "accesses"),
    ...[...always, usesSubgroups ? "lanes-in-subgroup" : "lanes-in-memory"].map((name) => files[name] ?? ""),
  ];
  return new Map(texts.flatMap(declarationsIn));
}

const codeOf = (text: string): string => text.replace(/\/\/.*/g, "");

/** The names that the library declares or calls, which a kernel must not hide. */
export function namesIn(library: Library): string[] {
  return [...library.keys(), ...(codeOf([...library.values()].join("\n")).match(/\w+(?=[(<])/g) ?? [])];
}

/** The declarations that a text needs, directly or not, in the library's order. */
export function neededBy(text: string, library: Library): Library {
  const needed = new Set<string>();
  function visit(user: string): void {
    for (const name of codeOf(user).match(/(?<![.\w])[a-zA-Z]\w*/g) ?? []) {
      const declaration = needed.has(name) ? undefined : library.get(name);
      if (declaration === undefined) continue;
      needed.add(name);
      visit(declaration);
    }
  }
  visit(text);
  return new Map([...library].filter(([name]) => needed.has(name)));
}
