// The functions that g++ and clang++ know without a declaration, which the standard headers are written in.

import type { Location } from "../../../diagnostic.js";
import { plainNaN } from "../../../ir/evaluate.js";
import { intrinsics, isIntrinsic } from "../../../ir/intrinsics.js";
import type { FloatType, Type } from "../../../ir/types.js";
import { readTypeId } from "../symbols/declarators.js";
import { stringTerm } from "../symbols/globals.js";
import { sizeOf } from "../symbols/layout.js";
import { lookUp, lookUpMember } from "../symbols/lookup.js";
import { readList } from "../symbols/packs.js";
import { type Reader, refuse, type Site } from "../symbols/scope.js";
import { arithmetic, boolType, type CType, decay, intType, pointerTo, sizeType, voidType } from "../symbols/types.js";
import { readConstant } from "./constants.js";
import { fieldOf } from "./members.js";
import { addressTerm, baseOffset, convert, convertScalar, valueOf } from "./conversions.js";
import { readArguments } from "./expressions.js";
import { binaryOperation } from "./operators.js";
import { traits } from "./traits.js";
import { constantTerm, nothing, prvalue, type Term } from "./tree.js";

const typeNames: Partial<Record<Type, string>> = {
  i32: "int",
  u32: "unsigned int",
  i64: "long long",
  u64: "unsigned long long",
  f32: "float",
  f64: "double",
};

const typeOf = (type: Type): CType => arithmetic(typeNames[type] ?? "int");
const [floatType, doubleType] = [arithmetic("float"), arithmetic("double")];
const anyPointer = pointerTo({ ...voidType, const: true, volatile: true });
const destination = pointerTo({ ...voidType, volatile: true });

type Builtin = (site: Site, first: Term, ...rest: readonly Term[]) => Term;

/** Calls the primitive or intrinsic of that name. A parameter without a type takes the argument's own. */
const primitive =
  (name: string, result: CType, ...parameters: readonly (CType | undefined)[]): Builtin =>
  (site, ...terms) => {
    const converted = parameters.map((type, index) => {
      const term = terms[index] ?? nothing;
      return convert(site, term, type ?? decay(term.type));
    });
    return { kind: "builtin", ...prvalue(result), name, arguments: converted, site };
  };

function intrinsicCall(name: string): Builtin | undefined {
  if (!isIntrinsic(name)) return undefined;
  const { result, parameters } = intrinsics[name];
  return primitive(name, /^lr(int|ound)/.test(name) ? arithmetic("long") : typeOf(result), ...parameters.map(typeOf));
}

const number =
  (type: CType, value: number | bigint): Builtin =>
  () =>
    constantTerm(type, value);

/** A constant keeps no payload, so a NaN with one is cast from its bits. */
const notANumber =
  (type: FloatType, cast: string, bits: Type): Builtin =>
  (site, tag) => {
    const storage = tag.kind === "global" ? tag.global.storage() : undefined;
    const text = storage?.kind === "data" ? Buffer.from(storage.bytes.subarray(0, -1)).toString() : "";
    if (text === "") return constantTerm(typeOf(type), NaN);
    if (!/^0x[\da-f]{1,13}$/i.test(text)) refuse(site, `it makes a NaN from "${text}"`);
    const payload = BigInt.asUintN(type === "f32" ? 22 : 51, BigInt(text));
    return primitive(cast, typeOf(type), typeOf(bits))(site, constantTerm(typeOf(bits), plainNaN[type] | payload));
  };

const trailingZeros =
  (name: string, type: CType): Builtin =>
  (site, value) =>
    binaryOperation(site, "-", primitive(name, intType, type)(site, value), constantTerm(intType, 1n));

/** As a default argument these would mean the caller's place, so they are known only in a function's body. */
function placeOf(site: Site): Location {
  if (!site.scope.function) refuse(site, "it asks for its caller's place in the source");
  return site.scope.program.source.origin(site.at);
}

/** By their names without `__builtin_`. Each intrinsic of the IR is one too. */
const builtins = new Map<string, Builtin | undefined>(
  Object.entries({
    expect: (site, value) => convertScalar(site, value, arithmetic("long")),
    assume: () => nothing,
    unreachable: () => nothing,
    prefetch: (_, operand) => ({ kind: "convert", ...prvalue(voidType), operand }),
    assume_aligned: (site, pointer) => convertScalar(site, pointer, pointerTo(voidType)),
    launder: (site, pointer) => valueOf(site, pointer),
    addressof: (_, object) => addressTerm(object),
    is_constant_evaluated: primitive("__is_constant_evaluated", boolType),
    FILE: (site) => valueOf(site, stringTerm(Buffer.from(placeOf(site).file).toString("latin1"))),
    LINE: (site) => constantTerm(intType, BigInt(placeOf(site).line)),
    constant_p: number(intType, 0n),
    inf: number(doubleType, Infinity),
    inff: number(floatType, Infinity),
    huge_val: number(doubleType, Infinity),
    huge_valf: number(floatType, Infinity),
    nan: notANumber("f64", "__longlong_as_double", "i64"),
    nanf: notANumber("f32", "__int_as_float", "i32"),
    trap: primitive("__trap", voidType),
    memcpy: primitive("memcpy", pointerTo(voidType), destination, anyPointer, sizeType),
    memset: primitive("memset", pointerTo(voidType), destination, intType, sizeType),
    abs: primitive("abs", intType, intType),
    labs: primitive("abs", arithmetic("long"), arithmetic("long")),
    llabs: primitive("abs", typeOf("i64"), typeOf("i64")),
    modf: primitive("modf", doubleType, doubleType, pointerTo(doubleType)),
    modff: primitive("modf", floatType, floatType, pointerTo(floatType)),
    frexp: primitive("frexp", doubleType, doubleType, pointerTo(intType)),
    frexpf: primitive("frexp", floatType, floatType, pointerTo(intType)),
    isnan: primitive("isnan", intType, undefined),
    isinf: primitive("isinf", intType, undefined),
    isfinite: primitive("isfinite", intType, undefined),
    signbit: primitive("signbit", intType, undefined),
    popcount: intrinsicCall("__popc"),
    popcountll: intrinsicCall("__popcll"),
    clz: intrinsicCall("__clz"),
    clzll: intrinsicCall("__clzll"),
    ffs: intrinsicCall("__ffs"),
    ffsll: intrinsicCall("__ffsll"),
    ctz: trailingZeros("__ffs", intType),
    ctzll: trailingZeros("__ffsll", typeOf("i64")),
  } satisfies Record<string, Builtin | undefined>),
);

export function isCompilerBuiltin(reader: Reader): boolean {
  const { text } = reader;
  return /^__(builtin|is|has)_/.test(text) && reader.peek() === "(" && !lookUp(reader, text);
}

/** Reads `(type, member.path[index])`. */
function readOffset(reader: Reader): Term {
  const { site } = reader;
  reader.expect("(");
  let type = readTypeId(reader);
  let offset = 0;
  while (!reader.accept(")")) {
    if (type.kind === "array" && reader.accept("[")) {
      type = type.element;
      offset += Number(readConstant(reader).value) * sizeOf(type, site);
      reader.expect("]");
      continue;
    }
    reader.next();
    const entity = type.kind === "class" ? lookUpMember(type.class, site, reader.next()) : undefined;
    if (type.kind !== "class" || entity?.kind !== "field") return reader.unexpected();
    const field = fieldOf(site, entity);
    offset += baseOffset(site, type.class, entity.owner) + field.offset;
    type = field.type;
  }
  return constantTerm(sizeType, BigInt(offset));
}

export function readCompilerBuiltin(reader: Reader): Term {
  const { site } = reader;
  const name = reader.next();
  const trait = traits.get(name);
  if (trait) {
    reader.expect("(");
    const [first = voidType, ...rest] = readList(reader, ")", readTypeId);
    return constantTerm(boolType, BigInt(trait(site, first, ...rest)));
  }
  if (name === "__builtin_offsetof") return readOffset(reader);
  const plain = name.replace("__builtin_", "");
  const builtin = builtins.get(plain) ?? intrinsicCall(plain) ?? refuse(site, `it calls '${name}'`);
  const [first = nothing, ...rest] = readArguments(reader);
  return builtin(site, first, ...rest);
}
