// Takes an address apart into the pointer that it starts from and the scaled indices that are added to it.

import { offset } from "../../ir/build.js";
import type { Expression } from "../../ir/kernel.js";
import type { Shapes } from "./shapes.js";

export interface Term {
  readonly index: Expression;
  readonly scale: number;
}

export interface AddressParts {
  readonly root: Expression;
  readonly terms: readonly Term[];
}

export function splitTerms(address: Expression): AddressParts {
  const terms: Term[] = [];
  let root = address;
  for (; root.kind === "offset"; root = root.base) terms.unshift({ index: root.index, scale: root.scale });
  return { root, terms };
}

export function joinTerms({ root, terms }: AddressParts): Expression {
  return terms.reduce((base, term) => offset(base, term.index, term.scale), root);
}

/** The bytes from one lane to the next while no index wraps, unless some part varies freely. */
export function strideOf({ root, terms }: AddressParts, { shapeOf }: Shapes): number | undefined {
  let stride = 0;
  for (const { index, scale } of [{ index: root, scale: 1 }, ...terms]) {
    const shape = shapeOf(index);
    if (shape.kind === "varying") return undefined;
    stride += shape.step * scale;
  }
  return stride;
}
