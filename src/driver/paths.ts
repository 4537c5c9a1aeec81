// How paths lie to each other.

import { dirname, isAbsolute, join, relative, sep } from "node:path";

/** Whether a path is the folder or lies in it, going by their names alone. */
export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The folders in which a new file could be found before one of these, which were read. */
export function foldersOfRivals(files: readonly string[], searched: readonly string[]): string[] {
  const folders = [...new Set([...searched, ...files.map(dirname)])];
  // A header may have been included with a folder in its name, which any of the others could come to hold too.
  const names = folders.flatMap((folder) => files.map((file) => relative(folder, file)));
  const subfolders = new Set(names.filter((name) => name.includes("/") && !name.startsWith("../")).map(dirname));
  return folders.flatMap((folder) => [folder, ...[...subfolders].map((subfolder) => join(folder, subfolder))]);
}
