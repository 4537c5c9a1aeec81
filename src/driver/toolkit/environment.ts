// The environment in which a build finds our toolkit, whichever way it looks: on PATH, through one of the customary
// variables, or by a path that its Makefile spells out (see toolkit.mk).

import { readdirSync } from "node:fs";
import { machine } from "node:os";
import { delimiter, join } from "node:path";
import { environmentWithoutToolkit } from "../native/foreign-toolkit.js";
import { findProgram, searchPath, standInsFolderName } from "../search-path.js";

const rootVariables = ["CUPBOP_TOOLKIT", "CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_DIR", "CUDA_INSTALL_PATH"];

/** Builds need none of these, but would follow one to NVIDIA's toolkit. Each has the path within a toolkit. */
const redirectedVariables = {
  NVCC: "bin/nvcc",
  CUDACXX: "bin/nvcc",
  CUDA_NVCC_EXECUTABLE: "bin/nvcc",
  CUDAToolkit_ROOT: "",
  CUDA_TOOLKIT_ROOT: "",
  CUDA_TOOLKIT_ROOT_DIR: "",
  CUDA_BIN_PATH: "bin",
  CUDA_INC_PATH: "include",
  CUDA_LIB_PATH: "lib64",
};

const compilerName = new RegExp(
  `^(${machine()}-[\\w-]*linux-gnu-)?(cc|c\\+\\+|gcc|g\\+\\+|clang(\\+\\+)?)(-[\\d.]+)?$`,
);

/** The C and C++ compilers for this machine: of each name, the one that PATH gives. */
export function compilersOnPath(): string[] {
  const names = new Set(searchPath().flatMap((folder) => namesIn(folder).filter((name) => compilerName.test(name))));
  return [...names].flatMap((name) => findProgram(name) ?? []);
}

/** PATH often names folders that are gone, or are another user's. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Overrides for the environment of a build. */
export function toolkitEnvironment(folder: string): Record<string, string | undefined> {
  const redirected = Object.entries(redirectedVariables).flatMap(([name, path]): [string, string][] => {
    const value = process.env[name];
    // Flags may follow the compiler's name.
    return value ? [[name, join(folder, path) + (/ -.*/s.exec(value)?.[0] ?? "")]] : [];
  });
  const otherMakefiles = process.env.MAKEFILES?.split(" ").filter((file) => !file.endsWith("/toolkit.mk")) ?? [];
  return {
    ...environmentWithoutToolkit(),
    ...Object.fromEntries(rootVariables.map((name) => [name, folder])),
    ...Object.fromEntries(redirected),
    PATH: [join(folder, "bin"), join(folder, standInsFolderName), ...searchPath()].join(delimiter),
    MAKEFILES: [join(folder, "toolkit.mk"), ...otherMakefiles].join(" "),
    CUPBOP_COMPILERS: compilersOnPath().join(" "),
  };
}
