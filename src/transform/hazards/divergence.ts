// Finds what may differ between the threads of a block, or between the lanes of a warp: whatever depends on the
// thread's coordinates, its private memory or the result of an atomic update.

import { integerValue } from "../../ir/build.js";
import type { Axis, Expression, Statement } from "../../ir/kernel.js";
import { childrenOf, operandsOf } from "../../ir/walk.js";
import { append, reachable } from "../graph.js";
import { isWrite } from "./polls.js";
import type { Dependences, Dependent } from "./dependences.js";

type Source = Dependent | "thread";
type Test = (expression: Expression) => boolean;

/** How many variables deep an expression is opened to see its form. */
const deepestLook = 8;

export class Divergence {
  readonly variesInBlock: Test;
  readonly variesInWarp: Test;

  constructor(private readonly dependences: Dependences) {
    this.variesInBlock = this.analyse("block");
    this.variesInWarp = this.analyse("warp");
  }

  /** The axes of a thread's index: threadIdx.x, plus multiples of y and z, plus anything that the block shares. */
  axesOf(index: Expression, depth = 0): readonly Axis[] | undefined {
    if (!this.variesInBlock(index)) return [];
    if (index.kind === "coordinate") return [index.axis];
    const inner = index.kind === "convert" ? index.operand : this.dependences.valueOf(index);
    if (inner) return depth < deepestLook ? this.axesOf(inner, depth + 1) : undefined;
    if (index.kind !== "binary" || !["add", "subtract", "multiply"].includes(index.operator)) return undefined;
    const [left, right] = [this.axesOf(index.left, depth), this.axesOf(index.right, depth)];
    const axes = left && right && [...left, ...right];
    return index.operator === "multiply" && axes?.includes("x") ? undefined : axes;
  }

  /** Whether a node only tells warps apart, as `tid / 32` and `tid < 64` do. */
  private isWarpIndex(node: Expression): boolean {
    if (node.kind !== "binary" && node.kind !== "compare") return false;
    const right = Number(integerValue(node.right));
    const steps = { shiftRight: 2 ** right, divide: right, "<": right, ">=": right, "<=": right + 1, ">": right + 1 };
    const step = (steps as Partial<Record<typeof node.operator, number>>)[node.operator] ?? NaN;
    return step > 0 && step % 32 === 0 && this.axesOf(node.left)?.includes("x") === true;
  }

  private analyse(scope: "block" | "warp"): Test {
    const inExpression = (node: Expression): readonly Source[] => {
      if (node.kind === "variable") return [node.variable];
      if (node.kind === "lane" || (node.kind === "coordinate" && node.coordinate === "threadIdx")) return ["thread"];
      return scope === "warp" && this.isWarpIndex(node) ? [] : childrenOf(node).flatMap(inExpression);
    };

    const inStatement = (statement: Statement): readonly Source[] => {
      if (statement.kind === "vote") return [];
      if (statement.kind === "call") return statement.name === "hasGridBarrier" ? [] : ["thread"];
      if (statement.kind === "collective") {
        const { operator, operands } = statement;
        const isBroadcast = operator === "ballot" || operator === "shuffle" || operator === "activeMask";
        return scope === "warp" && isBroadcast ? operands.toSpliced(1, 1).flatMap(inExpression) : ["thread"];
      }
      const mayBePrivate = statement.kind === "load" && ["private", "generic"].includes(statement.space);
      return mayBePrivate || (statement.kind === "atomic" && isWrite(statement))
        ? ["thread"]
        : operandsOf(statement).flatMap(inExpression);
    };

    const users = new Map<Source, Source[]>();
    for (const [user, sources] of this.dependences.sources) for (const source of sources) append(users, source, user);
    for (const user of this.dependences.statements) for (const source of inStatement(user)) append(users, source, user);
    const varying = reachable<Source>(["thread"], (source) => users.get(source));
    return (expression) => inExpression(expression).some((source) => varying.has(source));
  }
}
