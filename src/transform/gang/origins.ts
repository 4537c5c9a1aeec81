// Guesses how the lanes' addresses are arranged where nothing can be proved, from the arithmetic that makes them. The
// guess only chooses what is tested first at run time; cupbop/simd/anywhere.h describes each.

import type { Body, Expression } from "../../ir/kernel.js";
import { childrenOf, operandsOf } from "../../ir/walk.js";
import { reachable } from "../graph.js";
import type { Plan } from "./plan.js";

export type Origin = "loaded" | "computed" | "strided" | "flipped" | "padded";

/** Looking further back would make the time quadratic. */
const mostNodes = 200;

/** `small` says that the address is in shared or private storage. */
export function originOf(address: Expression, small: boolean, { gang, definitions }: Plan): Origin {
  let visited = 0;
  const definitionsOf = (node: Expression): Body => (node.kind === "variable" ? definitions.all(node.variable) : []);
  const sourcesOf = (node: Expression): readonly Expression[] =>
    ++visited > mostNodes
      ? []
      : [...childrenOf(node), ...definitionsOf(node).flatMap(operandsOf)].filter(
          (source) => gang.shapeOf(source).kind === "varying",
        );
  const nodes = [...reachable([address], sourcesOf)];
  if (nodes.flatMap(definitionsOf).some(({ kind }) => kind !== "assign")) return "loaded";

  const steps = nodes.flatMap((node) =>
    node.kind === "binary" ? node.operator : node.kind === "select" ? node.kind : [],
  );
  if (steps.includes("xor")) return "flipped";
  const isLinear = steps.every((step) => step === "add" || step === "subtract" || step === "multiply");
  return isLinear && steps.includes("multiply") ? "strided" : small ? "padded" : "computed";
}
