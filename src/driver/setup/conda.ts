// Installs conda-forge packages into the cache, for `cupbop setup`. Nothing else in cupbop downloads anything. An
// environment holds its own path, so it is made in place, and counts as installed once a record has been added to it.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { Failure } from "../../diagnostic.js";
import { toolsFolder } from "../cache.js";
import type { Log } from "../log.js";
import { findProgram } from "../search-path.js";

export interface CondaEnvironment {
  /** Of its folder. */
  readonly name: string;
  /** As in "binaryen=121". */
  readonly packages: readonly string[];
  /** Whether only the packages' own files are wanted, and not what they need to run. */
  readonly withoutDependencies?: boolean;
  /** Roughly what it takes on disk. */
  readonly megabytes: number;
}

const installers = ["micromamba", "mamba", "conda"];
const recordName = ".cupbop-packages";

/** The environment's folder, if it is complete and holds these very packages. */
export function installedFolder({ name, packages }: CondaEnvironment): string | undefined {
  const folder = join(toolsFolder(), name);
  const record = join(folder, recordName);
  return existsSync(record) && readFileSync(record, "utf8") === packages.join("\n") ? folder : undefined;
}

/** Gives the environment's folder. The installer shows its own progress, on standard error. */
export async function installEnvironment(environment: CondaEnvironment, log: Log): Promise<string> {
  const { name, packages, megabytes, withoutDependencies } = environment;
  const folder = join(toolsFolder(), name);
  if (installedFolder(environment) !== undefined) return folder;
  const installer = installers.map(findProgram).find((path) => path !== undefined);
  if (installer === undefined) {
    throw new Failure(`cannot install ${name}: none of ${installers.join(", ")} is on PATH`, {
      advice: `Install micromamba and run this again, or install ${packages.join(" and ")} yourself.`,
    });
  }
  log.relay(`Installing ${packages.join(", ")} from conda-forge into '${folder}' (about ${megabytes} MB).\n`);
  rmSync(folder, { recursive: true, force: true });
  const args = ["create", "--yes", "--prefix", folder, "--override-channels", "--channel", "conda-forge"];
  const wanted = withoutDependencies ? ["--no-deps", ...packages] : packages;
  const { failed } = await execa(installer, [...args, ...wanted], { stdio: ["ignore", 2, 2], reject: false });
  if (failed) {
    rmSync(folder, { recursive: true, force: true });
    throw new Failure(`'${installer}' could not install ${packages.join(", ")}`, {
      advice: "Its messages above say why. It needs to reach conda-forge, and room in the cache.",
    });
  }
  writeFileSync(join(folder, recordName), packages.join("\n"));
  return folder;
}
