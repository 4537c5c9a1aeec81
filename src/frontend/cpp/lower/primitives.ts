// The functions that are known by name, because the IR has a statement or an expression for them. A name counts only
// where the C library or our own headers declare it: a program's own `atomicMax` or `rsqrtf` is inlined like any other.

import { bitcast, constant, intrinsic, lane, unary } from "../../../ir/build.js";
import { evaluate } from "../../../ir/evaluate.js";
import { intrinsics, isIntrinsic } from "../../../ir/intrinsics.js";
import type { AtomicOperator, CollectiveOperator, Expression } from "../../../ir/kernel.js";
import { isFloat, isInteger, type Type } from "../../../ir/types.js";
import type { TermOf } from "../semantics/tree.js";
import { findScalar } from "../symbols/arithmetic.js";
import { findDefinition } from "../symbols/definitions.js";
import type { Routine } from "../symbols/entities.js";
import type { Use } from "./calls.js";
import { valueOf } from "./expressions.js";
import { libraryFunctions, type Primitive } from "./library.js";
import { type Lowering, zeroOf } from "./lowering.js";
import { fixedAddress } from "./machine.js";
import { convertValue } from "./memory.js";
import { runtimePrimitives } from "./runtime-calls.js";

const statement =
  (emitted: Parameters<Lowering["machine"]["emit"]>[0]): Primitive =>
  ({ lowering }) =>
    void lowering.machine.emit(emitted);

/** `types` are those of the IR's operands. */
const collective =
  (operator: CollectiveOperator, ...types: readonly Type[]): Primitive =>
  ({ lowering }, ...values) => {
    const target = operator === "syncWarp" ? undefined : lowering.variable(operator, "u32");
    const operands = types.map((type, index) => convertValue(type, values[index] ?? zeroOf(type)));
    lowering.machine.emit({ kind: "collective", operator, target, operands });
    return target && lowering.machine.read(target);
  };

const shuffle = (operator: CollectiveOperator): Primitive => collective(operator, "u32", "u32", "u32", "u32");

const vote: Primitive = ({ lowering }, predicate) => {
  const target = lowering.variable("votes", "u32");
  lowering.machine.emit({ kind: "vote", target, predicate: convertValue("bool", predicate) });
  return lowering.machine.read(target);
};

const atomic =
  (operator: AtomicOperator, negates = false): Primitive =>
  ({ lowering, isDiscarded }, address, first, second) => {
    const [expected, value] = second
      ? [first, second]
      : [undefined, negates ? evaluate(unary("negate", first)) : first];
    const target = isDiscarded ? undefined : lowering.variable("old", value.type);
    lowering.machine.emit({ kind: "atomic", operator, target, address, space: "generic", value, expected });
    return target && lowering.machine.read(target);
  };

const reinterpret =
  (type: Type): Primitive =>
  (_, value) =>
    evaluate(bitcast(type, value));

function textAt(lowering: Lowering, address: Expression, what: string): string {
  const { storage, offset: start = 0 } = fixedAddress(address) ?? {};
  if (storage?.kind !== "data") lowering.refuse(`${what} is not a string literal`);
  return Buffer.from(storage.bytes.subarray(start, storage.bytes.indexOf(0, start))).toString("latin1");
}

/** On a GPU, printf returns the number of its arguments. */
const print: Primitive = ({ lowering, terms }, format, ...rest) => {
  const operands = rest.slice(0, terms.length - 1);
  lowering.machine.emit({ kind: "print", format: textAt(lowering, format, "the format of a printf"), operands });
  return constant("i32", operands.length);
};

const primitives = new Map<string, Primitive>(
  Object.entries({
    __syncthreads: statement({ kind: "barrier" }),
    "device::syncWide": statement({ kind: "barrier" }),
    __syncthreads_count: vote,
    __syncwarp: collective("syncWarp", "u32"),
    __activemask: collective("activeMask"),
    __ballot_sync: collective("ballot", "u32", "bool"),
    __cupbop_match: collective("match", "u32", "u64"),
    __cupbop_shuffle: shuffle("shuffle"),
    __cupbop_shuffle_up: shuffle("shuffleUp"),
    __cupbop_shuffle_down: shuffle("shuffleDown"),
    __cupbop_shuffle_xor: shuffle("shuffleXor"),
    __cupbop_lane: () => lane,
    __is_constant_evaluated: ({ lowering }) => constant("bool", lowering.machine.isEvaluating),
    "__cupbop::yield": () => undefined,
    "__cupbop::onDevice": () => constant("bool", true),
    "__cupbop::inDeviceCode": () => constant("bool", true),
    __threadfence_block: statement({ kind: "fence", scope: "block" }),
    __threadfence: statement({ kind: "fence", scope: "device" }),
    __threadfence_system: statement({ kind: "fence", scope: "device" }),

    atomicAdd: atomic("add"),
    atomicSub: atomic("add", true),
    atomicExch: atomic("exchange"),
    atomicMin: atomic("min"),
    atomicMax: atomic("max"),
    atomicInc: atomic("increment"),
    atomicDec: atomic("decrement"),
    atomicCAS: atomic("compareExchange"),
    atomicAnd: atomic("and"),
    atomicOr: atomic("or"),
    atomicXor: atomic("xor"),

    __float_as_int: reinterpret("i32"),
    __float_as_uint: reinterpret("u32"),
    __int_as_float: reinterpret("f32"),
    __uint_as_float: reinterpret("f32"),
    __double_as_longlong: reinterpret("i64"),
    __longlong_as_double: reinterpret("f64"),

    printf: print,
    __trap: statement({ kind: "trap" }),
    __assert_fail: ({ lowering }, text) =>
      void lowering.machine.emit({ kind: "trap", assertion: textAt(lowering, text, "an assertion") }),
    ...libraryFunctions,
    ...runtimePrimitives,
  } satisfies Record<string, Primitive>),
);

const known = new WeakMap<Routine, string | undefined>();

/** The name under which a function is a primitive or an intrinsic, if it is one. */
export function primitiveFor(lowering: Lowering, routine: Routine): string | undefined {
  if (!known.has(routine)) known.set(routine, isPrimitive(lowering, routine) ? fullName(routine) : undefined);
  return known.get(routine);
}

const fullName = ({ name, overload: { scope } }: Routine): string => (scope.parent ? `${scope.name}::${name}` : name);

function isPrimitive(lowering: Lowering, routine: Routine): boolean {
  const name = fullName(routine);
  if (!primitives.has(name) && !isIntrinsic(name)) return false;
  const { source, model } = lowering.site.scope.program;
  const definition = findDefinition(routine);
  if (definition && source.location(definition.declaration.at)) return false;
  const types = routine.parameters.map((type) =>
    type.kind === "enum" || type.kind === "reference" ? undefined : findScalar(type, model),
  );
  if (isIntrinsic(name)) return intrinsics[name].parameters.join() === types.join();
  const [first] = types;
  if (name.endsWith("abs")) return first !== undefined && isInteger(first);
  if (/^(is|signbit)/.test(name)) return first !== undefined && isFloat(first);
  return !types.includes(undefined);
}

export function lowerPrimitive(
  lowering: Lowering,
  name: string,
  call: TermOf<"call" | "builtin">,
  use: Use,
): Expression | undefined {
  const terms = call.arguments;
  const values = terms.map((term) => lowering.hold("argument", valueOf(lowering, term)));
  const [first = zeroOf("i32"), second = zeroOf("i32"), ...rest] = values;
  const result = isIntrinsic(name)
    ? evaluate(intrinsic(name, ...values))
    : primitives.get(name)?.({ lowering, terms, isDiscarded: use.isDiscarded ?? false }, first, second, ...rest);
  return result && convertValue(lowering.scalar(call.type), result);
}
