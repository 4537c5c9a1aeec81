// Guesses how the lanes' addresses are arranged where nothing can be proved, from the arithmetic that makes them. The
// guess only chooses what is tested first at run time; cupbop/simd/anywhere.h describes each.

import type { Expression } from "../../ir/kernel.js";
import { childrenOf } from "../../ir/walk.js";
import { reachable } from "../graph.js";
import type { Plan } from "./plan.js";
import { isIrregular } from "./shapes.js";

export type Origin = "loaded" | "computed" | "strided" | "flipped" | "padded";

/** `small` says that the address is in shared or private storage. */
export function originOf(address: Expression, small: boolean, { gang, definitions }: Plan): Origin {
  if (isIrregular(gang.shapeOf(address))) return "loaded";
  const varies = (node: Expression | undefined): node is Expression => !!node && gang.shapeOf(node).kind === "varying";
  const sourcesOf = (node: Expression): readonly Expression[] =>
    (node.kind === "variable" ? [definitions.valueOf(node.variable)] : childrenOf(node)).filter(varies);
  const steps = [...reachable([address], sourcesOf)].flatMap((node) =>
    node.kind === "binary" ? node.operator : node.kind === "select" ? node.kind : [],
  );
  if (steps.includes("xor")) return "flipped";
  const isLinear = steps.every((step) => step === "add" || step === "subtract" || step === "multiply");
  return isLinear && steps.includes("multiply") ? "strided" : small ? "padded" : "computed";
}
