// Which vector instructions this machine has. <cupbop/cpu_check.h> asks the same of the CPU when a program starts.

import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readSync } from "node:fs";
import type { Cpu } from "../options.js";

const avx2 = ["avx2", "fma", "bmi1", "bmi2"];

/** Best first, with the names that Linux and macOS give the features. */
const requirements: readonly (readonly [Cpu, readonly string[]])[] = [
  ["avx512", [...avx2, "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512cd"]],
  ["avx2", avx2],
];

export function thisMachinesCpu(): Cpu {
  const features = new Set(listFeatures()?.toLowerCase().split(/\s/));
  return requirements.find(([, needed]) => needed.every((feature) => features.has(feature)))?.[0] ?? "generic";
}

export function listFeatures(): string | undefined {
  if (process.platform !== "darwin") return /^flags\s*:(.*)$/m.exec(firstProcessor())?.[1];
  const names = ["machdep.cpu.features", "machdep.cpu.leaf7_features"];
  return spawnSync("/usr/sbin/sysctl", ["-n", ...names], { encoding: "utf8" }).stdout;
}

/** The whole file is slow to produce on a machine with many cores. */
function firstProcessor(): string {
  if (!existsSync("/proc/cpuinfo")) return "";
  const file = openSync("/proc/cpuinfo", "r");
  const buffer = Buffer.alloc(8192);
  const length = readSync(file, buffer);
  closeSync(file);
  return buffer.toString("latin1", 0, length);
}
