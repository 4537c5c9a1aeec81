// Lowers terms. A scalar becomes a pure IR expression, after statements for its loads and side effects; a glvalue
// becomes a place; and a class or array is built straight into its destination. Operands go from left to right,
// except that an assignment starts with its right side.

import { axes } from "../../../ir/block.js";
import { addressOf, compare, constant, coordinate, integerValue, offset, select, unary } from "../../../ir/build.js";
import { evaluate } from "../../../ir/evaluate.js";
import type { Body, Coordinate, Expression } from "../../../ir/kernel.js";
import type { Type } from "../../../ir/types.js";
import type { Part, Term, TermOf } from "../semantics/tree.js";
import { sizeOf } from "../symbols/layout.js";
import { arithmetic, type CType, isScalar, same } from "../symbols/types.js";
import { lowerCall } from "./calls.js";
import { type Lowering, type Place, zeroOf } from "./lowering.js";
import { fixedAddress } from "./machine.js";
import {
  addressOfPlace,
  allocate,
  atOffset,
  convertValue,
  copyObject,
  destroyLater,
  forEachElement,
  inMemory,
  load,
  operate,
  repeat,
  store,
  zeroObject,
} from "./memory.js";
import { callRuntime } from "./runtime-calls.js";

export const addressOfTerm = (lowering: Lowering, term: Term): Expression =>
  addressOfPlace(lowering, placeOf(lowering, term));

export function valueOf(lowering: Lowering, term: Term): Expression {
  lowering.countWork();
  const type = lowering.scalar(term.type);
  switch (term.kind) {
    case "constant":
      return constant(type, term.value);
    case "held":
      return lowering.frame.held?.[term.what] ?? lowering.refuse("it uses a member without an object");
    case "load":
      return readObject(lowering, term.operand);
    case "address":
      return addressOfTerm(lowering, term.operand);
    case "convert":
      return convertTerm(lowering, type, term.operand);
    case "adjust":
      return adjust(lowering.hold("pointer", valueOf(lowering, term.operand)), term.bytes);
    case "unary":
      return evaluate(unary(term.operator, valueOf(lowering, term.operand)));
    case "binary": {
      const [left, right] = inOrder(lowering, valueOf(lowering, term.left), () => valueOf(lowering, term.right));
      return operate(term.operator, left, term.operator.startsWith("shift") ? convertValue("u32", right) : right);
    }
    case "compare":
      return compareValues(
        term,
        ...inOrder(lowering, valueOf(lowering, term.left), () => valueOf(lowering, term.right)),
      );
    case "logical":
      return logical(lowering, term);
    case "conditional":
      return choose(
        lowering,
        valueOf(lowering, term.condition),
        () => valueOf(lowering, term.then),
        () => valueOf(lowering, term.else),
      );
    case "comma":
      discard(lowering, term.left);
      return valueOf(lowering, term.right);
    case "update":
      return update(lowering, term).old;
    case "call":
    case "builtin":
      return lowerCall(lowering, term) ?? zeroOf(type);
    case "new":
      return lowerNew(lowering, term);
    case "copy":
      return readObject(lowering, term.operand);
    default:
      return lowering.refuse("it uses something that has no value");
  }
}

/** Evaluates `second`, keeping `first` safe from any variable that it assigns. */
function inOrder<Second>(lowering: Lowering, first: Expression, second: () => Second): [Expression, Second] {
  const { result, body, isLocal } = attempt(lowering, second, true);
  const held = isLocal ? first : lowering.hold("earlier", first);
  replay(lowering, body);
  return [held, result];
}

/** Lowers without emitting. `isLocal` says that the statements only assign, or load into, variables of their own. */
function attempt<Result>(
  lowering: Lowering,
  work: () => Result,
  mayLoad = false,
): { result: Result; body: Body; isLocal: boolean } {
  const first = lowering.serials.size;
  const results: Result[] = [];
  const body = lowering.machine.capture(() => results.push(work()));
  const isLocal = body.every(
    (each) =>
      (each.kind === "assign" || (mayLoad && each.kind === "load")) &&
      (lowering.serials.get(each.target) ?? 0) >= first,
  );
  return { result: results[0] as Result, body, isLocal };
}

function replay(lowering: Lowering, body: Body): void {
  for (const statement of body) lowering.machine.emit(statement);
}

/** Limits such as DBL_MAX are spelt as long doubles that are then narrowed. */
function convertTerm(lowering: Lowering, type: Type, operand: Term): Expression {
  const isLongDouble = operand.kind === "constant" && same(operand.type, arithmetic("long double"));
  const value = isLongDouble ? constant("f64", operand.value) : valueOf(lowering, operand);
  return type === "bool" && fixedAddress(value) ? constant(type, true) : convertValue(type, value);
}

function adjust(pointer: Expression, bytes: number): Expression {
  const moved = atOffset(pointer, bytes);
  return bytes === 0 || fixedAddress(pointer) ? moved : evaluate(select(convertValue("bool", pointer), moved, pointer));
}

function compareValues({ operator }: TermOf<"compare">, left: Expression, right: Expression): Expression {
  const [a, b] = [fixedAddress(left), fixedAddress(right)];
  if (a && b?.storage === a.storage)
    return evaluate(compare(operator, constant("i64", a.offset), constant("i64", b.offset)));
  if (a && integerValue(right) === 0n) return evaluate(compare(operator, constant("i32", 1), zeroOf("i32")));
  return evaluate(compare(operator, left, right));
}

/** Lowers a part of an expression that may not be evaluated, such as one side of `?:`. */
function conditionally<Result>(lowering: Lowering, work: () => Result): Result {
  const due = lowering.cleanups.length;
  const result = work();
  if (lowering.cleanups.length > due)
    lowering.refuse("it makes a temporary with a destructor in one branch of an expression");
  return result;
}

/** A `select` if neither side touches memory or anything else, and otherwise an `if`. */
function choose(
  lowering: Lowering,
  condition: Expression,
  then: () => Expression,
  otherwise: () => Expression,
): Expression {
  const known = integerValue(condition);
  if (known !== undefined) return known ? then() : otherwise();
  if (lowering.machine.isEvaluating) lowering.refuse("a constant expression could not be evaluated");
  const first = attempt(lowering, () => conditionally(lowering, then));
  const second = attempt(lowering, () => conditionally(lowering, otherwise));
  if (first.isLocal && second.isLocal) {
    replay(lowering, [...first.body, ...second.body]);
    return select(condition, first.result, second.result);
  }
  const chosen = lowering.variable("chosen", first.result.type);
  const finish =
    ({ body, result }: typeof first) =>
    (): void => {
      replay(lowering, body);
      lowering.assign(chosen, result);
    };
  lowering.branch(condition, finish(first), finish(second));
  return lowering.machine.read(chosen);
}

function logical(lowering: Lowering, { operator, left, right }: TermOf<"logical">): Expression {
  const first = valueOf(lowering, left);
  const second = (): Expression => valueOf(lowering, right);
  const decided = (): Expression => constant("bool", operator === "or");
  const result =
    operator === "and" ? choose(lowering, first, second, decided) : choose(lowering, first, decided, second);
  if (result.kind !== "select" || result.condition !== first) return result;
  return operate(operator, first, operator === "and" ? result.then : result.else);
}

/** The value of a scalar glvalue. One that was just assigned, or that a function returns, need not be in memory. */
export function readObject(lowering: Lowering, term: Term): Expression {
  const type = lowering.scalar(term.type);
  switch (term.kind) {
    case "view":
      if (!term.type.volatile) return readObject(lowering, term.operand);
      break;
    case "conditional":
      return choose(
        lowering,
        valueOf(lowering, term.condition),
        () => readObject(lowering, term.then),
        () => readObject(lowering, term.else),
      );
    case "call":
      if (!term.type.volatile) return lowerCall(lowering, term, { readsResult: true }) ?? zeroOf(type);
      break;
    case "assign":
    case "update": {
      const { place, value } = term.kind === "assign" ? assign(lowering, term) : update(lowering, term);
      return value && place.kind === "memory" && !place.bits ? value : load(lowering, place, type);
    }
    default:
  }
  return load(lowering, placeOf(lowering, term), type, term.type.volatile);
}

function assign(lowering: Lowering, { target, value: source }: TermOf<"assign">): { place: Place; value?: Expression } {
  const isWhole = target.type.kind === "class";
  const right = isWhole ? addressOfTerm(lowering, source) : valueOf(lowering, source);
  const [value, place] = inOrder(lowering, right, () => placeOf(lowering, target));
  if (isWhole) copyObject(lowering, addressOfPlace(lowering, place), value, target.type);
  else store(lowering, place, value, target.type.volatile);
  return { place, value };
}

function update(lowering: Lowering, term: TermOf<"update">): { place: Place; old: Expression; value: Expression } {
  const { target } = term;
  const [operand, place] = inOrder(lowering, valueOf(lowering, term.operand), () => placeOf(lowering, target));
  const current = load(lowering, place, lowering.scalar(target.type), target.type.volatile);
  const old = term.category === "prvalue" ? lowering.hold("old", current) : current;
  lowering.frame.held = { old, operand };
  const value = valueOf(lowering, term.value);
  lowering.frame.held = undefined;
  store(lowering, place, value, target.type.volatile);
  return { place, old, value };
}

/** threadIdx and its kin are values in the IR. One that is used whole is copied to memory. */
function spillCoordinate(lowering: Lowering, name: Coordinate, type: CType): Place {
  const address = addressOf(allocate(lowering, name, type));
  axes.forEach((axis, index) => store(lowering, inMemory(atOffset(address, 4 * index)), coordinate(name, axis)));
  return inMemory(address);
}

function placeOf(lowering: Lowering, term: Term): Place {
  lowering.countWork();
  switch (term.kind) {
    case "local":
      return (
        lowering.frame.places.get(term.local) ?? lowering.refuse(`it needs the value of '${term.local.name}' too early`)
      );
    case "global": {
      const { global } = term;
      return global.coordinate
        ? spillCoordinate(lowering, global.coordinate, global.type)
        : inMemory(addressOf(global.storage()));
    }
    case "member": {
      const { object, subobject } = term;
      const [name, axis] = [object.kind === "global" && object.global.coordinate, axes[subobject.offset / 4]];
      if (name && axis) return { kind: "value", value: coordinate(name, axis) };
      return {
        kind: "memory",
        address: atOffset(addressOfTerm(lowering, object), subobject.offset),
        bits: subobject.bits,
      };
    }
    case "element": {
      const start = term.base.type.kind === "array" ? addressOfTerm(lowering, term.base) : valueOf(lowering, term.base);
      const [base, index] = inOrder(lowering, start, () => valueOf(lowering, term.index));
      return inMemory(offset(base, index, term.type.kind === "void" ? 1 : sizeOf(term.type, lowering.site)));
    }
    case "dereference":
      return inMemory(valueOf(lowering, term.operand));
    case "view":
      return placeOf(lowering, term.operand);
    case "temporary":
      return lowering.frame.places.get(term) ?? makeTemporary(lowering, term.operand);
    case "comma":
      discard(lowering, term.left);
      return placeOf(lowering, term.right);
    case "assign":
      return assign(lowering, term).place;
    case "update":
      return update(lowering, term).place;
    case "conditional": {
      const condition = valueOf(lowering, term.condition);
      return inMemory(
        choose(
          lowering,
          condition,
          () => addressOfTerm(lowering, term.then),
          () => addressOfTerm(lowering, term.else),
        ),
      );
    }
    case "call":
      return inMemory(lowerCall(lowering, term) ?? zeroOf("ptr"));
    default:
      return lowering.refuse("it uses something that is not an object");
  }
}

function makeTemporary(lowering: Lowering, value: Term): Place {
  const address = addressOf(allocate(lowering, "temporary", value.type));
  initialize(lowering, address, value.type, value);
  destroyLater(lowering, address, value.type);
  return inMemory(address);
}

export const isUninitialized = (term: Term): boolean =>
  term.kind === "parts" && term.parts.length === 0 && !term.zeroFirst;

/** Builds an object of a declared type, which may be a reference, at an address that does not change meanwhile. */
export function initialize(lowering: Lowering, address: Expression, type: CType, term: Term): void {
  if (isUninitialized(term)) return;
  if (type.kind === "reference") return store(lowering, inMemory(address), addressOfTerm(lowering, term));
  if (isScalar(type)) return store(lowering, inMemory(address), valueOf(lowering, term));
  lowering.countWork();
  switch (term.kind) {
    case "parts":
      return initializeParts(lowering, address, term);
    case "copy":
      return copyObject(lowering, address, addressOfTerm(lowering, term.operand), type, term.operand.type.volatile);
    case "call":
      lowerCall(lowering, term, { object: address });
      return;
    case "comma":
      discard(lowering, term.left);
      return initialize(lowering, address, type, term.right);
    case "conditional":
      return branchOn(lowering, term, (side) => initialize(lowering, address, type, side));
    default:
      lowering.scalar(type);
  }
}

function initializeParts(lowering: Lowering, address: Expression, term: TermOf<"parts">): void {
  if (term.zeroFirst) zeroObject(lowering, address, term.type);
  if (term.self) lowering.frame.places.set(term.self, { kind: "value", value: address });
  for (const part of term.parts) {
    if (term.areSeparate) lowering.scoped(() => initializePart(lowering, address, part));
    else initializePart(lowering, address, part);
  }
}

function initializePart(
  lowering: Lowering,
  whole: Expression,
  { type, offset: bytes, bits, value, count }: Part,
): void {
  const start = atOffset(whole, bytes);
  if (count !== undefined) {
    const build = (address: Expression): void => lowering.scoped(() => initialize(lowering, address, type, value));
    forEachElement(lowering, type, count, (locate) => build(locate(start)));
  } else if (!bits || isUninitialized(value)) initialize(lowering, start, type, value);
  else store(lowering, { kind: "memory", address: start, bits }, valueOf(lowering, value));
}

/** As on a GPU, the result is null when the heap has no room. */
function lowerNew(lowering: Lowering, { object, size, place, count, value }: TermOf<"new">): Expression {
  const length = count && lowering.hold("length", convertValue("u64", valueOf(lowering, count)));
  const bytes = operate("multiply", length ?? constant("u64", 1), constant("u64", size));
  const start = place ? valueOf(lowering, place) : convertValue("ptr", callRuntime(lowering, "allocateObject", bytes));
  const address = lowering.hold("object", start);
  if (isUninitialized(value)) return address;
  const construct = (): void =>
    length
      ? repeat(lowering, length, (index) => initialize(lowering, offset(address, index, size), object, value))
      : initialize(lowering, address, object, value);
  lowering.branch(place ? constant("bool", true) : convertValue("bool", address), () =>
    conditionally(lowering, construct),
  );
  return address;
}

function branchOn(lowering: Lowering, term: TermOf<"conditional">, lower: (side: Term) => void): void {
  const side = (chosen: Term) => (): void => conditionally(lowering, () => lower(chosen));
  lowering.branch(valueOf(lowering, term.condition), side(term.then), side(term.else));
}

/** Evaluates a term for its effects alone. */
export function discard(lowering: Lowering, term: Term): void {
  if (term.kind === "comma") return [term.left, term.right].forEach((side) => discard(lowering, side));
  if (term.kind === "conditional") return branchOn(lowering, term, (side) => discard(lowering, side));
  if (term.kind === "overloads" || term.kind === "global" || isUninitialized(term)) return;
  if (term.kind === "update") update(lowering, { ...term, category: "lvalue" });
  else if (term.category !== "prvalue") placeOf(lowering, term);
  else if (term.kind === "convert" && term.type.kind === "void") discard(lowering, term.operand);
  else if (term.type.kind === "class" || term.type.kind === "array") makeTemporary(lowering, term);
  else if (term.kind === "call" || term.kind === "builtin") lowerCall(lowering, term, { isDiscarded: true });
  else valueOf(lowering, term);
}
