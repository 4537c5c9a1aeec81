// Prints loads, stores and atomic updates, as calls of the library's functions for the access's region.

import { Unsupported } from "../../diagnostic.js";
import type { Access, AtomicOperator, StatementOf } from "../../ir/kernel.js";
import { isSigned, sizeOf, type Type } from "../../ir/types.js";
import { regionOf } from "../../transform/wgsl/address-map.js";
import { call, capitalised, type Expressions, fromBits, hidden, isLong } from "./expressions.js";

const suffixOf = ({ space }: Access): string => (space === "constant" ? "Input" : capitalised(regionOf(space)));
const widthOf = (type: Type): number => 8 * sizeOf(type, 4);

/** Whether an access needs its region's words to be atomic: other threads may be writing the rest of the word. */
export const needsAtomics = (access: StatementOf<"load" | "store" | "atomic">): boolean =>
  access.kind === "atomic" || (access.kind === "store" && widthOf(access.value.type) < 32);

export function printLoad(load: StatementOf<"load">, expressions: Expressions): string {
  const { type } = load.target;
  const [name, address] = [`load${suffixOf(load)}`, expressions.print(load.address)];
  if (isLong(type)) return call(`${name}Long`, address);
  // A driver may know what a thread's own array holds.
  if (type === "f32" && load.space === "private") return hidden(fromBits(type, call(name, address)));
  if (widthOf(type) === 32) return fromBits(type, call(name, address));
  const part = call(`${name}Part`, address, `${widthOf(type)}u`);
  return isSigned(type) || type === "bool" ? fromBits(type, part) : part;
}

export function printStore(store: StatementOf<"store">, expressions: Expressions): string {
  const { value } = store;
  const [name, address] = [`store${suffixOf(store)}`, expressions.print(store.address)];
  if (isLong(value.type)) return call(`${name}Long`, address, expressions.print(value));
  const width = widthOf(value.type);
  return width === 32
    ? call(name, address, expressions.bits(value))
    : call(`${name}Part`, address, expressions.bits(value), `${width}u`);
}

function updateName(operator: AtomicOperator, type: Type): string {
  if (operator === "add" && type === "f32") return "addFloat";
  return (operator === "min" || operator === "max") && isSigned(type) ? `${operator}Int` : operator;
}

/** Gives the bits of the old value. */
export function printAtomic(atomic: StatementOf<"atomic">, expressions: Expressions): string {
  const { operator, value, expected, space, location } = atomic;
  if (space === "private" || space === "parameter") {
    throw new Unsupported("it updates a thread's own variable atomically", location);
  }
  const operands = [...(expected ? [expected] : []), value].map((operand) => expressions.bits(operand));
  return call(`${updateName(operator, value.type)}${suffixOf(atomic)}`, expressions.print(atomic.address), ...operands);
}
