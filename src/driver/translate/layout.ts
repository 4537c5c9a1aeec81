// Decides where the copies of the user's files go. They keep their places relative to one another, so that every
// #include finds what it found before.

import { dirname, join, parse, relative, resolve } from "node:path";
import { searchedFolders } from "../native/compiler-flags.js";
import type { Options, Source } from "../options.js";
import { contains } from "../paths.js";

export interface Layout {
  /** The relative path of the copy of a file, or of a folder with copied files in it. */
  readonly copyOf: (path: string) => string | undefined;
  /** The relative path of a source's translation, whose extension tells CMake its language. */
  readonly translationOf: (source: Source) => string;
}

/** `files` are the absolute paths of all sources and of the user's headers. */
export function layOut(files: readonly string[], options: Options): Layout {
  const isCopied = (path: string): boolean => files.some((file) => contains(path, file));
  const folders = [...files.map((file) => dirname(file)), ...searchedFolders(options).filter(isCopied)];
  let base = resolve(folders[0] ?? ".");
  while (!folders.every((folder) => contains(base, folder))) base = dirname(base);

  return {
    copyOf: (path) => (isCopied(path) && contains(base, path) ? relative(base, path) : undefined),
    translationOf({ path, language }) {
      const { dir, name, ext } = parse(resolve(path));
      const extension = language === "c" ? ".c" : ".cpp";
      const renamed = join(dir, name + extension);
      return relative(base, ext !== extension && files.includes(renamed) ? resolve(path) + extension : renamed);
    },
  };
}
