// How a block's threads are dealt out to gangs, the groups of lanes that one SIMD instruction works on.
//
// Threads are put in numbered slots, x fastest, and each gang takes consecutive slots. A gang is cut into rows of equal
// width, chosen so that threadIdx.y is the same throughout a row. A gang of 32 is exactly a warp, unless rows of the
// block are padded, which is done only for kernels that cannot tell.

import { axes, mostThreads, warpSize } from "../../ir/block.js";
import { binary, compare, constant, coordinate, read } from "../../ir/build.js";
import type { Axis, BlockSize, Body, Expression, Kernel, Statement, Variable } from "../../ir/kernel.js";
import { mapExpressions } from "../../ir/walk.js";

export type Layout = { readonly lanes: number; readonly rowWidth: number } & (
  | { readonly kind: "exact"; readonly size: BlockSize; readonly pitch: number }
  /** For any block whose blockDim.x is a multiple of the gang. */
  | { readonly kind: "aligned" }
  /** For any block at all: threadIdx is looked up for each lane. */
  | { readonly kind: "table" }
);

/** Except in a table, a layout serves grids of at most this many threads along x, so that indices cannot overflow. */
export const widestGrid = 2 ** 30;

const narrowestRow = 8;

const variable = (name: string): Variable => ({ name, type: "u32" });

/** The variables that the loop over gangs provides. */
export const given = {
  /** The slot of the gang's lane 0. */
  first: variable("first"),
  laneInGang: variable("laneInGang"),
  laneInRow: variable("laneInRow"),
  /** threadIdx: of lane 0 in an aligned layout, and of each lane in a table. */
  x: variable("x"),
  y: variable("y"),
  z: variable("z"),
} as const;

export const isGiven = (candidate: Variable): boolean => Object.values(given).includes(candidate);

export const scalarLayout: Layout = { kind: "aligned", lanes: 1, rowWidth: 1 };
export const alignedLayout = (lanes: number): Layout => ({ kind: "aligned", lanes, rowWidth: lanes });
export const tableLayout: Layout = { kind: "table", lanes: warpSize, rowWidth: warpSize };

const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

export function exactLayout(size: BlockSize, lanes: number, mayPad: boolean): Layout {
  if (size.y * size.z === 1) return { kind: "exact", lanes, rowWidth: lanes, size, pitch: size.x };
  const padded = roundUp(size.x, size.x <= narrowestRow ? narrowestRow : 2 * narrowestRow);
  const pitch = mayPad && size.x % narrowestRow !== 0 && padded <= 2 * size.x ? padded : size.x;
  const width = Math.min(lanes, pitch & -pitch);
  return { kind: "exact", lanes, rowWidth: width >= narrowestRow ? width : lanes, size, pitch };
}

export const rowsOf = (layout: Layout): number => layout.lanes / layout.rowWidth;

/** The slots of a block, in whole gangs: at most this many where its size is not known. */
export function slotsOf(layout: Layout): number {
  return layout.kind === "exact" ? roundUp(layout.pitch * layout.size.y * layout.size.z, layout.lanes) : mostThreads;
}

const u32 = (value: number): Expression => constant("u32", value);

export const slot: Expression = binary("add", read(given.first), read(given.laneInGang));

export function threadIndex(layout: Layout): Record<Axis, Expression> {
  if (layout.kind !== "exact") {
    const x = layout.kind === "table" ? read(given.x) : binary("add", read(given.x), read(given.laneInGang));
    return { x, y: read(given.y), z: read(given.z) };
  }
  const { size, pitch, rowWidth } = layout;
  if (size.y * size.z === 1) return { x: slot, y: u32(0), z: u32(0) };
  const row = binary("divide", slot, u32(pitch));
  return {
    x: pitch === rowWidth ? read(given.laneInRow) : binary("remainder", slot, u32(pitch)),
    y: size.z === 1 ? row : binary("remainder", row, u32(size.y)),
    z: binary("divide", row, u32(size.y)),
  };
}

/** The tests that tell a slot with a thread from an empty one. */
function occupancyTests(layout: Layout, x: Expression): readonly Expression[] {
  if (layout.kind === "aligned") return [];
  if (layout.kind === "table") {
    const extents = axes.map((axis) => coordinate("blockDim", axis));
    const threads = extents.reduce((product, extent) => binary("multiply", product, extent));
    return [compare("<", slot, threads)];
  }
  const { size, pitch, lanes } = layout;
  const used = pitch * size.y * size.z;
  return [
    ...(pitch > size.x ? [compare("<", x, u32(size.x))] : []),
    ...(used % lanes ? [compare("<", slot, u32(used))] : []),
  ];
}

/** Expresses threadIdx and the lane by the given variables, and keeps empty slots from running. */
export function bindThreads(kernel: Kernel, layout: Layout): Kernel {
  const index = threadIndex(layout);
  const named = new Map<Axis, Variable>();
  let body: Body = mapExpressions(kernel.body, (node) => {
    if (node.kind === "lane") return read(given.laneInGang);
    if (node.kind !== "coordinate" || node.coordinate !== "threadIdx") return node;
    const name = named.get(node.axis) ?? variable(`threadIdx_${node.axis}`);
    named.set(node.axis, name);
    return read(name);
  });
  const tests = occupancyTests(layout, index.x);
  if (tests.length > 0) {
    body = [{ kind: "if", condition: tests.reduce((a, b) => binary("and", a, b)), then: body, else: [] }];
  }
  const definitions = [...named].map(([axis, target]): Statement => ({ kind: "assign", target, value: index[axis] }));
  return { ...kernel, body: [...definitions, ...body] };
}
