// Decides how much of the C++ compiler's time a variant may take. That time grows faster than a function does, so long
// variants, and those that seldom run, trade some speed for a quick build.

import { Unsupported } from "../../diagnostic.js";
import { type Intrinsic, intrinsics, type SimdForm } from "../../ir/intrinsics.js";
import type { Body, Expression, Kernel, Statement } from "../../ir/kernel.js";
import { bodiesOf, operandsOf, statementsOf, visitExpression } from "../../ir/walk.js";
import type { Plan } from "../../transform/gang/plan.js";
import { isLevel } from "../../transform/gang/shapes.js";

export interface Effort {
  /** Whether the C++ compiler's costly passes are left out. */
  readonly compact: boolean;
  /** Whether long math functions, and all but the simplest accesses to memory, are calls. */
  readonly prefersCalls: boolean;
  /** The accesses that are inline even so: those of the deepest loops, where the time is likely to go. */
  readonly hot: ReadonlySet<Statement>;
  /** Takes the cost of printing a body a second time from what is left, or says that too little is. */
  mayRepeat(body: Body): boolean;
}

// A weight is about one plain statement on one register.
const weights = { node: 0.15, statement: 0.5, access: 3, inlinedAccess: 16, inlinedFunction: 20 };
const limits = { repeated: 700, hot: 400, inlined: 1600, fullyOptimised: 2500 };

/** In nodes of expressions. Past it the C++ compiler needs minutes at any effort. */
const largestKernel = 50_000;

export function refuseTooLong({ body, location }: Kernel): void {
  let nodes = 0;
  for (const operand of statementsOf(body).flatMap(operandsOf)) visitExpression(operand, () => void nodes++);
  if (nodes > largestKernel) throw new Unsupported("it is too long to build as SIMD code in reasonable time", location);
}

/** Whether an intrinsic takes many instructions. */
export const isLong = (form: SimdForm | undefined): boolean => form !== undefined && form.header !== "basic";

/** The bodies of the loops that hold no other, the deepest first. */
function innermostLoops(body: Body): readonly Body[] {
  const found: { body: Body; depth: number }[] = [];
  function walk(statements: Body, depth: number): void {
    for (const statement of statements) {
      const before = found.length;
      for (const inner of bodiesOf(statement)) walk(inner, depth + Number(statement.kind === "loop"));
      if (statement.kind === "loop" && found.length === before) found.push({ body: statement.body, depth });
    }
  }
  walk(body, 0);
  return found.sort((a, b) => b.depth - a.depth).map((loop) => loop.body);
}

export function chooseEffort({ kernel, layout, gang }: Plan, registerLanes: number): Effort {
  const registers = Math.max(1, layout.lanes / registerLanes);

  function weigh(body: Body, inlined: boolean): number {
    let sum = 0;
    const addNode = (node: Expression): void => {
      const long = inlined && node.kind === "intrinsic" && isLong((intrinsics[node.name] as Intrinsic).simd);
      const width = gang.shapeOf(node).kind === "varying" ? registers : 1;
      sum += (long ? weights.inlinedFunction : weights.node) * width * (node.type.endsWith("64") ? 2 : 1);
    };
    for (const statement of statementsOf(body)) {
      const shape = "address" in statement ? gang.shapeOf(statement.address) : undefined;
      const access = inlined && shape?.kind === "varying" ? weights.inlinedAccess : weights.access;
      sum += registers * (shape && !isLevel(shape) ? access : weights.statement);
      for (const operand of operandsOf(statement)) visitExpression(operand, addNode);
    }
    return sum;
  }

  const compact = layout.kind === "table" || weigh(kernel.body, false) > limits.fullyOptimised;
  const whole = weigh(kernel.body, true);
  const prefersCalls = compact || whole > limits.inlined;
  let left = prefersCalls ? 0 : Math.min(limits.repeated, 2 * whole);
  let room = layout.kind === "table" ? 0 : limits.hot;
  const hotLoops = innermostLoops(kernel.body).filter((loop) => (room -= weigh(loop, true)) >= 0);
  return {
    compact,
    prefersCalls,
    hot: new Set(statementsOf(hotLoops.flat())),
    mayRepeat(body) {
      const cost = weigh(body, true);
      if (cost > left) return false;
      left -= cost;
      return true;
    },
  };
}
