// Places a kernel's storage in the address ranges of its regions, and its arguments in the uniform buffer of a launch.

import { Unsupported } from "../../diagnostic.js";
import type { Kernel, Storage } from "../../ir/kernel.js";
import { storageOf } from "../../ir/walk.js";
import { spaceOf } from "../../transform/addresses.js";
import { type Region, regionOf } from "../../transform/wgsl/address-map.js";

export interface Layout {
  /** From the start of its region. */
  readonly offsets: ReadonlyMap<Storage, number>;
  /** In bytes, without dynamic shared memory, which comes last. */
  readonly sizes: Readonly<Record<Region, number>>;
}

/** The fields of `Launch` in launch.wgsl that stand before the arguments. */
export const launchHeader = {
  size: 48,
  fields: { gridDim: 0, zero: 12, firstBlock: 16, kernel: 28, memorySize: 32, table: 36, tableLength: 40 },
} as const;

const limits: Partial<Record<Region, { readonly bytes: number; readonly what: string }>> = {
  parameter: { bytes: 8192 - launchHeader.size, what: "its arguments take" },
  // The least that WGSL guarantees.
  private: { bytes: 8192, what: "the local arrays of a thread take" },
};

const roundUp = (size: number, unit: number): number => Math.ceil(size / unit) * unit;

/** Shared scalars follow the arrays, whose rows then stay aligned for a driver's wide loads. */
function rank({ kind, size }: Storage): number {
  if (kind === "dynamicShared") return 2;
  return kind === "shared" && size < 16 ? 1 : 0;
}

export function layOut(kernel: Kernel): Layout {
  const offsets = new Map<Storage, number>();
  const sizes: Record<Region, number> = { parameter: 0, shared: 0, private: 0, global: 0 };
  for (const storage of [...storageOf(kernel.body)].sort((a, b) => rank(a) - rank(b))) {
    const region = regionOf(spaceOf(storage));
    const start = roundUp(sizes[region], Math.max(storage.kind === "dynamicShared" ? 16 : 4, storage.alignment));
    offsets.set(storage, start);
    sizes[region] = roundUp(start + storage.size, 4);
    const limit = limits[region];
    if (limit && sizes[region] > limit.bytes) throw new Unsupported(`${limit.what} more than ${limit.bytes} bytes`);
  }
  return { offsets, sizes };
}
