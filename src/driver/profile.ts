// Finishes the trace that a program has written for `cupbop run --profile`, and sums up its kernels.

import { createReadStream, statSync, truncateSync, appendFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

interface TraceEvent {
  readonly cat: string;
  readonly name: string;
  /** In microseconds. */
  readonly dur: number;
  /** A launch that the host thread began and the workers finished has two events. */
  readonly args: { readonly mode: string; readonly firstBlock: number };
}

export interface KernelTime {
  readonly name: string;
  readonly mode: string;
  readonly launches: number;
  readonly microseconds: number;
}

const opening = "[\n";
const separator = ",\n";

export function startProfile(path: string): void {
  writeFileSync(path, opening);
}

/** Closes the trace's array, and gives the kernels, slowest first. */
export async function finishProfile(path: string): Promise<KernelTime[]> {
  const kernels = new Map<string, KernelTime>();
  for await (const line of createInterface({ input: createReadStream(path) })) {
    if (!line.endsWith("},")) continue;
    const { cat, name, dur, args } = JSON.parse(line.slice(0, -1)) as TraceEvent;
    if (cat !== "kernel") continue;
    const key = `${args.mode} ${name}`;
    const { launches = 0, microseconds = 0 } = kernels.get(key) ?? {};
    const isNew = args.firstBlock === 0;
    kernels.set(key, { name, mode: args.mode, launches: launches + Number(isNew), microseconds: microseconds + dur });
  }
  const { size } = statSync(path);
  if (size > opening.length) truncateSync(path, size - separator.length);
  appendFileSync(path, "\n]\n");
  return [...kernels.values()].sort((a, b) => b.microseconds - a.microseconds);
}

export function formatProfile(kernels: readonly KernelTime[]): string {
  const total = kernels.reduce((sum, kernel) => sum + kernel.microseconds, 0);
  const rows = kernels.map(({ name, mode, launches, microseconds }) => [
    (microseconds / 1000).toFixed(3),
    `${((100 * microseconds) / total).toFixed(1)}%`,
    String(launches),
    (microseconds / launches).toFixed(1),
    mode,
    name,
  ]);
  const table = [["total ms", "share", "launches", "mean us", "mode", "kernel"], ...rows];
  const widthOf = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number): string => cell[column < 4 ? "padStart" : "padEnd"](widthOf(column));
  return table.map((row) => `${row.map(pad).join("  ").trimEnd()}\n`).join("");
}
