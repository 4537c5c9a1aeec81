// Loads and stores of scalars and bit-fields, and whole objects copied, zeroed or destroyed through their scalars.

import { addressOf, binary, compare, constant, convert, integerValue, offset } from "../../../ir/build.js";
import { evaluate } from "../../../ir/evaluate.js";
import type { BinaryOperator, Expression, Storage } from "../../../ir/kernel.js";
import { isInteger, isSigned, sizeOf as bytesIn, type Type } from "../../../ir/types.js";
import { destructorOf, isTrivial } from "../semantics/special-members.js";
import { unsignedOfSize } from "../symbols/arithmetic.js";
import type { Bits } from "../symbols/entities.js";
import { alignmentOf, layoutOf, sizeOf } from "../symbols/layout.js";
import { arithmetic, arrayOf, type CType } from "../symbols/types.js";
import { inlineMethod } from "./calls.js";
import { type Lowering, type Place, zeroOf } from "./lowering.js";

export const operate = (operator: BinaryOperator, left: Expression, right: Expression): Expression =>
  evaluate(binary(operator, left, right));

/** The IR converts pointers only to and from u64, and to bool. */
export function convertValue(type: Type, value: Expression): Expression {
  if (type === "ptr" && integerValue(value) === 0n) return zeroOf(type);
  const isDirect =
    [type, value.type].every((each) => each !== "ptr") || [type, value.type].includes("u64") || type === "bool";
  return type === value.type ? value : evaluate(convert(type, isDirect ? value : convertValue("u64", value)));
}

export function atOffset(address: Expression, bytes: number): Expression {
  if (bytes === 0) return address;
  const index = address.kind === "offset" && address.scale === 1 ? integerValue(address.index) : undefined;
  if (address.kind === "offset" && index !== undefined) return atOffset(address.base, Number(index) + bytes);
  return offset(address, constant(Math.abs(bytes) < 2 ** 31 ? "i32" : "i64", bytes), 1);
}

export const inMemory = (address: Expression): Place => ({ kind: "memory", address });

export function allocate(lowering: Lowering, name: string, type: CType, alignment = 0): Storage {
  const { site } = lowering;
  return { kind: "private", name, size: sizeOf(type, site), alignment: Math.max(alignment, alignmentOf(type, site)) };
}

/** A value that has no home is given one. */
export function addressOfPlace(lowering: Lowering, place: Place): Expression {
  if (place.kind === "memory" && !place.bits) return place.address;
  if (place.kind !== "value") lowering.refuse("it takes the address of something that has none");
  const size = bytesIn(place.value.type, lowering.pointerSize);
  const address = addressOf({ kind: "private", name: "value", size, alignment: size });
  store(lowering, inMemory(address), place.value);
  return address;
}

export function load(lowering: Lowering, place: Place, type: Type, volatile = false): Expression {
  const { machine } = lowering;
  if (place.kind !== "memory") return place.kind === "value" ? place.value : machine.read(place.variable);
  if (place.bits) return loadBits(lowering, place.address, place.bits, type, volatile);
  const known = machine.peek(place.address, type);
  if (known) return known;
  const target = lowering.variable("loaded", type);
  machine.emit({ kind: "load", target, address: place.address, space: "generic", volatile });
  return machine.read(target);
}

export function store(lowering: Lowering, place: Place, value: Expression, volatile = false): void {
  if (place.kind === "value") lowering.refuse("it writes to a constant");
  if (place.kind === "variable") lowering.assign(place.variable, value);
  else if (place.bits) storeBits(lowering, place.address, place.bits, value, volatile);
  else lowering.machine.emit({ kind: "store", address: place.address, value, space: "generic", volatile });
}

/** The smallest aligned integer that holds a bit-field, so that a store disturbs as few neighbours as it can. */
function unitOf(address: Expression, { shift, width }: Bits): { place: Place; type: Type; wide: Type; shift: number } {
  const bits = [8, 16, 32].find((size) => (shift % size) + width <= size) ?? 64;
  const place = inMemory(atOffset(address, (shift - (shift % bits)) / 8));
  return { place, type: unsignedOfSize(bits / 8), wide: bits === 64 ? "u64" : "u32", shift: shift % bits };
}

function loadBits(lowering: Lowering, address: Expression, bits: Bits, type: Type, volatile: boolean): Expression {
  const unit = unitOf(address, bits);
  const spare = (unit.wide === "u64" ? 64 : 32) - bits.width;
  const word = convertValue(unit.wide, load(lowering, unit.place, unit.type, volatile));
  const top = operate("shiftLeft", word, constant("u32", spare - unit.shift));
  const extending = isInteger(type) && isSigned(type) ? (unit.wide === "u64" ? "i64" : "i32") : unit.wide;
  return convertValue(type, operate("shiftRight", convertValue(extending, top), constant("u32", spare)));
}

function storeBits(lowering: Lowering, address: Expression, bits: Bits, value: Expression, volatile: boolean): void {
  const { place, type, wide, shift } = unitOf(address, bits);
  const mask = ((1n << BigInt(bits.width)) - 1n) << BigInt(shift);
  const kept = operate("and", convertValue(wide, load(lowering, place, type, volatile)), constant(wide, ~mask));
  const placed = operate(
    "and",
    operate("shiftLeft", convertValue(wide, value), constant("u32", shift)),
    constant(wide, mask),
  );
  store(lowering, place, convertValue(type, operate("or", kept, placed)), volatile);
}

/** Emits a loop over the indices below `count`. */
export function repeat(lowering: Lowering, count: Expression, body: (index: Expression) => void): void {
  const { machine } = lowering;
  const index = lowering.variable("index", count.type);
  const done = lowering.target("elements");
  lowering.assign(index, zeroOf(count.type));
  machine.loop(done.label, () => {
    lowering.countWork();
    lowering.branch(evaluate(compare(">=", machine.read(index), count)), () => lowering.jump(done));
    if (!machine.isReachable) return;
    body(machine.read(index));
    lowering.assign(index, operate("add", machine.read(index), constant(count.type, 1)));
  });
}

/** Objects with more scalars than this are handled by loops. */
const unrollLimit = 64;

/** Visits `count` elements, each given as a function from the array's address to the element's. */
export function forEachElement(
  lowering: Lowering,
  element: CType,
  count: number,
  visit: (locate: (array: Expression) => Expression) => void,
): void {
  const size = sizeOf(element, lowering.site);
  if (count * scalarCount(lowering, element) > unrollLimit && count > 1) {
    repeat(lowering, constant("i32", count), (index) => visit((array) => offset(array, index, size)));
  } else for (let index = 0; index < count; index++) visit((array) => atOffset(array, index * size));
}

interface Piece {
  readonly type: CType;
  readonly offset: number;
  readonly bits?: Bits | undefined;
}

/** The pieces that cover a class. A union's bytes are covered by integers, unless its first member fills it. */
function piecesOf(lowering: Lowering, type: CType & { kind: "class" }): readonly Piece[] {
  const { subobjects, isUnion, size, alignment } = layoutOf(type.class, lowering.site);
  if (!isUnion) return subobjects;
  const [first] = subobjects;
  const fills = first && !first.bits && first.type.kind !== "class" && sizeOf(first.type, lowering.site) === size;
  if (fills && ["pointer", "arithmetic"].includes(first.type.kind) && lowering.scalar(first.type) !== "bool")
    return [first];
  const width = Math.min(alignment, 4);
  return [
    {
      type: arrayOf(arithmetic(`unsigned ${width === 4 ? "int" : width === 2 ? "short" : "char"}`), size / width),
      offset: 0,
    },
  ];
}

const lengthOf = (type: CType & { kind: "array" }): number => (typeof type.length === "number" ? type.length : 0);

function scalarCount(lowering: Lowering, type: CType): number {
  if (type.kind === "array") return lengthOf(type) * scalarCount(lowering, type.element);
  return type.kind === "class"
    ? piecesOf(lowering, type).reduce((sum, piece) => sum + scalarCount(lowering, piece.type), 0)
    : 1;
}

type Leaf = (object: Expression) => Place;

/** Visits the scalars of an object in batches. A leaf takes the object's address. */
function forEachLeaf(
  lowering: Lowering,
  whole: CType,
  visit: (leaves: readonly (readonly [Leaf, Type])[]) => void,
): void {
  let batch: [Leaf, Type][] = [];
  const flush = (): void => {
    visit(batch);
    batch = [];
  };
  const walk = (type: CType, locate: (object: Expression) => Expression, bits?: Bits): void => {
    if (type.kind === "class") {
      for (const piece of piecesOf(lowering, type))
        walk(piece.type, (object) => atOffset(locate(object), piece.offset), piece.bits);
    } else if (type.kind === "array") {
      const loops = scalarCount(lowering, type) > unrollLimit;
      if (loops) flush();
      forEachElement(lowering, type.element, lengthOf(type), (element) => {
        walk(type.element, (object) => element(locate(object)));
        if (loops) flush();
      });
    } else batch.push([(object) => ({ kind: "memory", address: locate(object), bits }), lowering.scalar(type)]);
  };
  walk(whole, (object) => object);
  flush();
}

/** Loads come before stores, so that neighbouring accesses can be combined. */
export function copyObject(lowering: Lowering, to: Expression, from: Expression, type: CType, volatile = false): void {
  forEachLeaf(lowering, type, (leaves) => {
    const loaded = leaves.map(([leaf, scalar]) => [leaf, load(lowering, leaf(from), scalar, volatile)] as const);
    for (const [leaf, value] of loaded) store(lowering, leaf(to), value, volatile);
  });
}

export function zeroObject(lowering: Lowering, address: Expression, type: CType): void {
  forEachLeaf(lowering, type, (leaves) =>
    leaves.forEach(([leaf, scalar]) => store(lowering, leaf(address), zeroOf(scalar))),
  );
}

export function destroy(lowering: Lowering, address: Expression, type: CType): void {
  const { site } = lowering;
  if (isTrivial(type, "destroy", site)) return;
  if (type.kind === "array") {
    const size = sizeOf(type.element, site);
    const last = atOffset(address, (lengthOf(type) - 1) * size);
    repeat(lowering, constant("i32", lengthOf(type)), (index) => {
      destroy(lowering, offset(last, operate("subtract", zeroOf("i32"), index), size), type.element);
    });
  } else if (type.kind === "class") {
    const destructor = destructorOf(type.class, site);
    if (destructor) inlineMethod(lowering, destructor, address);
    const { subobjects, isUnion } = layoutOf(type.class, site);
    for (const each of isUnion ? [] : subobjects.toReversed())
      destroy(lowering, atOffset(address, each.offset), each.type);
  }
}

/** Makes the object's destructor due at the end of the innermost `scoped`. */
export function destroyLater(lowering: Lowering, address: Expression, type: CType): void {
  if (!isTrivial(type, "destroy", lowering.site)) lowering.cleanups.push(() => destroy(lowering, address, type));
}
