// The functions of the C library that kernels call and that are no single intrinsic, written in terms of the IR.

import { bitcast, compare, constant, integerValue, intrinsic, offset, select, unary } from "../../../ir/build.js";
import { evaluate } from "../../../ir/evaluate.js";
import type { Expression } from "../../../ir/kernel.js";
import { type Type } from "../../../ir/types.js";
import type { Term } from "../semantics/tree.js";
import { findScalar, unsignedOfSize } from "../symbols/arithmetic.js";
import { alignmentOf, sizeOf } from "../symbols/layout.js";
import { type CType, decay, sameUnqualified } from "../symbols/types.js";
import { type Lowering, zeroOf } from "./lowering.js";
import { atOffset, convertValue, copyObject, inMemory, load, operate, repeat, store, zeroObject } from "./memory.js";

interface Invocation {
  readonly lowering: Lowering;
  readonly terms: readonly Term[];
  readonly isDiscarded: boolean;
}

/** Gets the values of the arguments, and gives that of the result. */
export type Primitive = (
  invocation: Invocation,
  first: Expression,
  second: Expression,
  ...rest: readonly Expression[]
) => Expression | undefined;

const absolute: Primitive = (_, value) =>
  evaluate(select(evaluate(compare("<", value, zeroOf(value.type))), evaluate(unary("negate", value)), value));

/** Compares with infinity. */
const compareMagnitude = (operator: "==" | "<", value: Expression): Expression =>
  compare(operator, mathOf("fabs", value), constant(value.type, Infinity));

/** The intrinsic for the type of its first operand: `sin` or `sinf`. */
function mathOf(
  name: "sin" | "cos" | "trunc" | "copysign" | "fabs" | "ilogb" | "scalbn",
  first: Expression,
  ...rest: readonly Expression[]
): Expression {
  return intrinsic(first.type === "f32" ? `${name}f` : name, first, ...rest);
}

const sineAndCosine: Primitive = ({ lowering }, angle, sine, cosine = sine) => {
  store(lowering, inMemory(sine), mathOf("sin", angle));
  store(lowering, inMemory(cosine), mathOf("cos", angle));
  return undefined;
};

const splitAtPoint: Primitive = ({ lowering }, value, wholePart) => {
  const whole = lowering.hold("whole", mathOf("trunc", value));
  store(lowering, inMemory(wholePart), whole);
  const fraction = select(compare("==", value, whole), zeroOf(value.type), operate("subtract", value, whole));
  return mathOf("copysign", fraction, value);
};

const splitExponent: Primitive = ({ lowering }, value, address) => {
  const isOrdinary = operate("and", compare("!=", value, zeroOf(value.type)), compareMagnitude("<", value));
  const power = operate("add", mathOf("ilogb", value), constant("i32", 1));
  const exponent = lowering.hold("exponent", select(isOrdinary, power, zeroOf("i32")));
  store(lowering, inMemory(address), exponent);
  return mathOf("scalbn", value, unary("negate", exponent));
};

/** What a `void*` argument pointed to before it was converted. */
function pointeeOf(term: Term | undefined): CType | undefined {
  if (term?.kind === "convert" && term.operand.type.kind === "pointer") return pointeeOf(term.operand);
  const type = term?.kind === "address" ? term.operand.type : term && decay(term.type);
  const pointee = term?.kind !== "address" && type?.kind === "pointer" ? type.target : type;
  return pointee?.kind === "void" ? undefined : pointee;
}

/** Visits the bytes in the widest integers that the pointers' types and the size allow. */
function forEachWord(
  { lowering }: Invocation,
  pointees: readonly (CType | undefined)[],
  size: Expression,
  visit: (type: Type, locate: (start: Expression) => Expression) => void,
): void {
  const bytes = Number(integerValue(size) ?? 1);
  const width = Math.min(
    8,
    bytes & -bytes || 1,
    ...pointees.map((type) => (type ? alignmentOf(type, lowering.site) : 1)),
  );
  const type = unsignedOfSize(width);
  if (size.kind === "constant" && bytes <= 16 * width) {
    for (let at = 0; at < bytes; at += width) visit(type, (start) => atOffset(start, at));
  } else
    repeat(lowering, operate("divide", size, constant(size.type, width)), (index) =>
      visit(type, (start) => offset(start, index, width)),
    );
}

/** Whether all of one object is meant, and it has no padding that its scalars would miss. */
function coversScalar(lowering: Lowering, type: CType | undefined, size: Expression): type is CType {
  const scalar = type && findScalar(type, lowering.site.scope.program.model);
  return !!scalar && scalar !== "bool" && BigInt(sizeOf(type, lowering.site)) === integerValue(size);
}

const copyBytes: Primitive = (invocation, to, from, size = zeroOf("u64")) => {
  const { lowering, terms } = invocation;
  const [target, source] = [pointeeOf(terms[0]), pointeeOf(terms[1])];
  if (coversScalar(lowering, target, size) && source && sameUnqualified(source, target))
    copyObject(lowering, to, from, target);
  else {
    forEachWord(invocation, [target, source], size, (type, locate) => {
      store(lowering, inMemory(locate(to)), load(lowering, inMemory(locate(from)), type));
    });
  }
  return to;
};

const setBytes: Primitive = (invocation, to, value, size = zeroOf("u64")) => {
  const { lowering, terms } = invocation;
  const target = pointeeOf(terms[0]);
  const pattern = operate(
    "multiply",
    convertValue("u64", convertValue("u8", value)),
    constant("u64", 0x0101010101010101n),
  );
  if (coversScalar(lowering, target, size) && integerValue(pattern) === 0n) zeroObject(lowering, to, target);
  else
    forEachWord(invocation, [target], size, (type, locate) =>
      store(lowering, inMemory(locate(to)), convertValue(type, pattern)),
    );
  return to;
};

export const libraryFunctions: Record<string, Primitive> = {
  memcpy: copyBytes,
  memset: setBytes,
  abs: absolute,
  labs: absolute,
  llabs: absolute,
  isnan: (_, value) => compare("!=", value, value),
  isinf: (_, value) => compareMagnitude("==", value),
  isfinite: (_, value) => compareMagnitude("<", value),
  signbit: (_, value) => {
    const bits = bitcast(value.type === "f32" ? "i32" : "i64", value);
    return compare("<", bits, zeroOf(bits.type));
  },
  sincos: sineAndCosine,
  sincosf: sineAndCosine,
  __sincosf: sineAndCosine,
  modf: splitAtPoint,
  modff: splitAtPoint,
  frexp: splitExponent,
  frexpf: splitExponent,
  nan: () => constant("f64", NaN),
  nanf: () => constant("f32", NaN),
};
