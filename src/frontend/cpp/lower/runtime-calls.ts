// Lowers what needs the runtime: the clock, the heap and the grid's barrier.

import { compare, coordinate } from "../../../ir/build.js";
import { type RuntimeCall, type RuntimeCallName, runtimeCalls } from "../../../ir/calls.js";
import type { Expression } from "../../../ir/kernel.js";
import type { Primitive } from "./library.js";
import { type Lowering, zeroOf } from "./lowering.js";
import { convertValue, destroy, operate } from "./memory.js";

/** Gives the result, or 0 if there is none. */
export function callRuntime(lowering: Lowering, name: RuntimeCallName, ...values: readonly Expression[]): Expression {
  const { parameters, result }: RuntimeCall = runtimeCalls[name];
  const target = result && lowering.variable(name, result);
  const operands = parameters.map((type, index) => convertValue(type, values[index] ?? zeroOf(type)));
  lowering.machine.emit({ kind: "call", name, target, operands });
  return target ? lowering.machine.read(target) : zeroOf("i32");
}

const calling =
  (name: RuntimeCallName): Primitive =>
  ({ lowering }, first) => {
    const value = callRuntime(lowering, name, first);
    return "result" in runtimeCalls[name] ? value : undefined;
  };

/** One thread waits for the other blocks, while its own block waits for it. */
const synchroniseGrid: Primitive = ({ lowering }) => {
  const index = operate(
    "or",
    operate("or", coordinate("threadIdx", "x"), coordinate("threadIdx", "y")),
    coordinate("threadIdx", "z"),
  );
  lowering.machine.emit({ kind: "barrier" });
  lowering.branch(compare("==", index, zeroOf("u32")), () => callRuntime(lowering, "awaitGrid"));
  lowering.machine.emit({ kind: "barrier" });
  return undefined;
};

const destroyObject: Primitive = ({ lowering, terms: [pointer] }, address) => {
  if (pointer?.type.kind === "pointer") destroy(lowering, address, pointer.type.target);
  return undefined;
};

const deleteObject: Primitive = (invocation, address) => {
  invocation.lowering.branch(convertValue("bool", address), () => {
    destroyObject(invocation, address, address);
    callRuntime(invocation.lowering, "releaseObject", address);
  });
  return undefined;
};

export const runtimePrimitives: Record<string, Primitive> = {
  clock: calling("readClock"),
  __cupbop_cycles: calling("readClock"),
  malloc: calling("allocateBytes"),
  free: calling("releaseBytes"),
  "__cupbop::isCooperative": calling("hasGridBarrier"),
  __cupbop_grid_sync: synchroniseGrid,
  "(destroy)": destroyObject,
  "(delete)": deleteObject,
};
