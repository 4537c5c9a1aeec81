// Where our own files are, and which CUDA we stand in for.

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

function packageAround(folder: string): string {
  return existsSync(join(folder, "package.json")) || dirname(folder) === folder
    ? folder
    : packageAround(dirname(folder));
}

/** The folder of the running code: dist/, or src/driver/ under a test. */
export const codeFolder = dirname(fileURLToPath(import.meta.url));
export const packageFolder = packageAround(codeFolder);
export const commandScript = join(packageFolder, "dist", "cupbop.js");
export const runtimeFolder = join(packageFolder, "src", "runtime");
export const includeFolder = join(runtimeFolder, "include");

/** These agree with CUDART_VERSION and the device's compute capability; a test holds them to it. */
export const cudaVersion = { major: 13, minor: 0, build: 0 } as const;
export const deviceArchitecture = 800;

/** A GPU runs the newest code that is not newer than itself. Where all is newer, we run the oldest. */
export function chooseArchitecture(architectures: readonly number[]): number {
  if (architectures.length === 0) return deviceArchitecture;
  const runnable = architectures.filter((architecture) => architecture <= deviceArchitecture);
  return runnable.length > 0 ? Math.max(...runnable) : Math.min(...architectures);
}

/** Whether a header is ours, the system's or that of a compiler's own sysroot, and so not the user's. */
export function isSystemHeader(path: string): boolean {
  const full = resolve(path);
  return (
    full.startsWith(`${includeFolder}/`) ||
    /^\/usr\/(include|lib)\/|\/sysroot\/include\/|\/lib\/clang\/\d+\/|\.sdk\/usr\/include\//.test(full)
  );
}
