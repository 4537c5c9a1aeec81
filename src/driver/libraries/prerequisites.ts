// Finds what CUDA's libraries are served on: CCCL, OpenBLAS and KISS FFT. Each is looked for under the prefixes of
// CUPBOP_LIBRARIES, then where `cupbop setup libraries` puts it, then in the active conda environment and the system.
// Looking costs a few system calls, so every build may do it.

import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { machine } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { Failure } from "../../diagnostic.js";
import { toolsFolder } from "../cache.js";
import { scratchFolder } from "../lifetime.js";
import type { Log } from "../log.js";
import { type CondaEnvironment, installedFolder, installEnvironment } from "../setup/conda.js";
import { findProgram } from "../search-path.js";
import { runTool } from "../tool.js";

export interface Prerequisite {
  readonly name: string;
  /** What needs it. */
  readonly serves: string;
  /** Where it may lie under a prefix. */
  readonly places: readonly string[];
  readonly isUsable: (path: string) => boolean;
  /** Where `setup` gets it. */
  readonly origin: CondaEnvironment | { readonly debianPackage: string };
  readonly otherRemedy: string;
}

/** Our device system for Thrust is written against this release's inner headers. */
const ccclVersion = { text: "3.2", macro: /^#define CCCL_VERSION 3002\d{3}$/m };

export const cccl: Prerequisite = {
  name: `CCCL ${ccclVersion.text}`,
  serves: "Thrust and libcu++",
  places: ["include/cccl", "include"],
  isUsable(folder) {
    const header = join(folder, "cuda/std/__cccl/version.h");
    return existsSync(header) && ccclVersion.macro.test(readFileSync(header, "latin1"));
  },
  origin: { name: "cccl", packages: [`cccl=${ccclVersion.text}`], megabytes: 40 },
  otherRemedy: "name the prefix of a copy in CUPBOP_LIBRARIES",
};

export const openBlas: Prerequisite = {
  name: "OpenBLAS",
  serves: "cuBLAS",
  places: [
    ...[`lib/${machine()}-linux-gnu`, "lib64", "lib"].map((folder) => `${folder}/libopenblas.so.0`),
    ...["lib", "opt/openblas/lib"].map((folder) => `${folder}/libopenblas.0.dylib`),
  ],
  isUsable: existsSync,
  origin: { name: "openblas", packages: ["libopenblas"], megabytes: 60 },
  otherRemedy: "install the system's (on Debian, 'apt install libopenblas0')",
};

export const kissFft: Prerequisite = {
  name: "KISS FFT",
  serves: "cuFFT",
  places: ["include/kissfft"],
  isUsable: (folder) => existsSync(join(folder, "kissfft.hh")),
  origin: { debianPackage: "libkissfft-dev" },
  otherRemedy: "install the system's (on Debian, 'apt install libkissfft-dev')",
};

const prerequisites: readonly Prerequisite[] = [cccl, openBlas, kissFft];

const systemPrefixes = ["/usr/local", "/usr", "/opt/homebrew"];

function installedPrefix({ origin }: Prerequisite): string | undefined {
  return "debianPackage" in origin ? join(toolsFolder(), origin.debianPackage, "usr") : installedFolder(origin);
}

export function locate(prerequisite: Prerequisite): string | undefined {
  const { CUPBOP_LIBRARIES = "", CONDA_PREFIX } = process.env;
  return [...CUPBOP_LIBRARIES.split(delimiter), installedPrefix(prerequisite), CONDA_PREFIX, ...systemPrefixes]
    .flatMap((prefix) => (prefix ? prerequisite.places.map((place) => resolve(prefix, place)) : []))
    .find(prerequisite.isUsable);
}

export function lackOf({ name, serves, otherRemedy }: Prerequisite): Failure {
  return new Failure(`${name}, on which cupbop runs ${serves}, is not installed`, {
    advice: `Run 'cupbop setup libraries', or ${otherRemedy}.`,
  });
}

/** Gives its path, or throws a Failure with the remedy. */
export function demand(prerequisite: Prerequisite): string {
  const path = locate(prerequisite);
  if (path === undefined) throw lackOf(prerequisite);
  return path;
}

export function describeLibraries(): string {
  const missing = prerequisites.filter((each) => locate(each) === undefined);
  if (missing.length === 0) return prerequisites.map((each) => `${each.name} (${demand(each)})`).join(", ");
  throw new Failure(`missing ${missing.map(({ name, serves }) => `${name} (for ${serves})`).join(", ")}`, {
    advice: "Run 'cupbop setup libraries'. Only programs that use those need them.",
  });
}

export async function installLibraries(log: Log): Promise<void> {
  for (const prerequisite of prerequisites.filter((each) => locate(each) === undefined)) {
    const { origin } = prerequisite;
    if ("debianPackage" in origin) await unpackDebianPackage(prerequisite, origin.debianPackage, log);
    else await installEnvironment(origin, log);
  }
}

/** For headers that conda-forge lacks. Unpacking a package into the cache needs no privilege. */
async function unpackDebianPackage({ name }: Prerequisite, debianPackage: string, log: Log): Promise<void> {
  const [apt, dpkg] = ["apt-get", "dpkg-deb"].map(findProgram);
  if (apt === undefined || dpkg === undefined) {
    throw new Failure(`cannot install ${name}: conda-forge does not have it, and this system has no apt-get`, {
      advice: "Install the system's own package, or name the prefix of a copy in CUPBOP_LIBRARIES.",
    });
  }
  const folder = join(toolsFolder(), debianPackage);
  log.relay(`Unpacking the system's package ${debianPackage} into '${folder}'.\n`);
  const download = mkdtempSync(join(scratchFolder(), "package-"));
  await runTool(apt, ["download", debianPackage], { cwd: download });
  for (const file of readdirSync(download)) await runTool(dpkg, ["--extract", join(download, file), folder]);
}
