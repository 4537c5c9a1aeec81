// Chooses the versions in which a kernel is compiled: one for each likely block size, and one that serves any launch.
//
// A gang is two registers wide, which hides most of an instruction's latency and leaves room for many values. It is a whole
// warp where the kernel can tell, and four registers where little else would keep the processor busy. It is one where that
// holds the block, or where the kernel is very long: it then has more values than registers, and half the code builds sooner.

import { threadsOf, warpSize } from "../../ir/block.js";
import { coordinate } from "../../ir/build.js";
import type { BlockSize, Coordinate, Kernel, LikelySizes, Statement } from "../../ir/kernel.js";
import { isFloat } from "../../ir/types.js";
import { operandsOf, statementsOf } from "../../ir/walk.js";
import { same, someNode } from "../inspect.js";
import { alignedLayout, exactLayout, type Layout, rowsOf, scalarLayout, slotsOf, tableLayout } from "./layout.js";
import { seesWarps } from "./warps.js";

export interface Variants {
  /** A launch takes the first that fits it, or else runs on fibers. */
  readonly layouts: readonly Layout[];
  readonly mode: "vector" | "scalar";
  readonly reason: string;
}

const fewestLanes = 4;
const mostRows = 4;
/** In statements. */
const longKernel = 150;
const veryLongKernel = 350;
const commonestTile: BlockSize = { x: 16, y: 16, z: 1 };

/** Whether both its blocks and its grid have rows. */
function isTiled(statements: readonly Statement[]): boolean {
  const operands = statements.flatMap(operandsOf);
  const readsY = (name: Coordinate): boolean =>
    operands.some((operand) => someNode(operand, (node) => same(node, coordinate(name, "y"))));
  return readsY("threadIdx") && readsY("blockIdx");
}

/** Whether a loop does little but a short chain of float arithmetic, which waits on itself unless many lanes run. */
function isLatencyBound(statement: Statement): boolean {
  if (statement.kind !== "loop") return false;
  const inside = statementsOf(statement.body);
  const floats = inside.filter((inner) => inner.kind === "assign" && isFloat(inner.target.type));
  const pure = inside.every(({ kind }) => kind === "assign" || kind === "if" || kind === "exit" || kind === "block");
  return pure && floats.length > 0 && floats.length <= 8;
}

const describe = ({ x, y, z }: BlockSize): string => (z > 1 ? [x, y, z] : y > 1 ? [x, y] : [x]).join("x");

export interface VariantOptions {
  /** How many 32-bit values a register of the machine holds. */
  readonly registerLanes: number;
  /** Whether there need not be a variant for every launch. */
  readonly mayDecline: boolean;
  /** Whether it is one of many instantiations of a template, which would be slow to build in every variant. */
  readonly isOneOfMany: boolean;
}

export function chooseVariants(kernel: Kernel, likely: LikelySizes, options: VariantOptions): Variants {
  const { registerLanes, mayDecline, isOneOfMany } = options;
  const statements = statementsOf(kernel.body);
  const warps = seesWarps(kernel);
  const guessed = likely.sizes.length === 0 && isTiled(statements) ? [commonestTile] : likely.sizes;
  const sizes = guessed.filter((size) => warps || threadsOf(size) >= fewestLanes);
  if (sizes.length === 0 && likely.complete) {
    return { layouts: [scalarLayout], mode: "scalar", reason: "its blocks have too few threads to fill a vector" };
  }

  const lanes = warps ? warpSize : (statements.length > veryLongKernel ? 1 : 2) * registerLanes;
  const wide = !warps && statements.some(isLatencyBound);
  const exact = sizes.map((size) => {
    if (!warps && size.x <= registerLanes && threadsOf(size) === size.x) return exactLayout(size, registerLanes, true);
    const [usual, widened] = [exactLayout(size, lanes, !warps), exactLayout(size, 2 * lanes, true)];
    return wide && rowsOf(widened) <= mostRows && slotsOf(widened) === slotsOf(usual) ? widened : usual;
  });
  // One lane at a time is as fast as a table of thread indices and builds much faster, but it has no warps.
  const general = warps ? tableLayout : scalarLayout;
  if (mayDecline && likely.complete && (statements.length > longKernel || isOneOfMany)) {
    const reason = `compiled to SIMD for blocks of ${sizes.map(describe).join(" and ")}; any other size runs on fibers`;
    return { layouts: exact, mode: "vector", reason };
  }
  if (isOneOfMany && !likely.complete) {
    return { layouts: [alignedLayout(lanes), general], mode: "vector", reason: "compiled to SIMD" };
  }
  const layouts = [...exact, ...(likely.complete ? [] : [alignedLayout(lanes)]), general];
  const tuned = sizes.length > 0 ? `, tuned for blocks of ${sizes.map(describe).join(" and ")}` : "";
  return { layouts, mode: "vector", reason: `compiled to SIMD${tuned}` };
}
