// Finds programs on PATH. Under `cupbop exec`, PATH starts with stand-ins for the host compilers, which call us; we
// look past them, and hide them from the tools that we start, or a wrapper such as ccache would call them back.

import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, dirname, resolve } from "node:path";
import { Failure } from "../diagnostic.js";

/** The folder of a toolkit that holds those stand-ins. */
export const standInsFolderName = "cupbop-compilers";

export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((folder) => basename(folder) !== standInsFolderName);
}

/** The absolute path of a program, which is looked for on PATH unless its name has a slash. */
export function findProgram(name: string): string | undefined {
  if (basename(dirname(name)) === standInsFolderName) return findProgram(basename(name));
  return findIn(searchPath(), name);
}

/** Finds a command of the user's as a shell would with this PATH, stand-ins and all. */
export function findCommand(name: string, path = process.env.PATH ?? ""): string {
  const found = findIn(path.split(delimiter), name);
  if (found !== undefined) return found;
  throw new Failure(`cannot find the command '${name}'`, {
    advice: "It runs without a shell, so write ./name for a program in this folder.",
  });
}

function findIn(folders: readonly string[], name: string): string | undefined {
  return (name.includes("/") ? ["."] : folders).map((folder) => resolve(folder, name)).find(isProgram);
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
