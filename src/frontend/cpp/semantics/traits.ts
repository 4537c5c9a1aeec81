// What the compiler answers about types: `decltype`, and the built-in traits that <type_traits> is made of.

import { contentsOf, derivationDistance } from "../symbols/classes.js";
import type { Class } from "../symbols/entities.js";
import { readTypeId, startsTypeId } from "../symbols/declarators.js";
import { enumContentsOf } from "../symbols/enums.js";
import { layoutOf } from "../symbols/layout.js";
import { readName, startsName } from "../symbols/names.js";
import { mentionsPattern } from "../symbols/packs.js";
import { type Reader, reject, type Site, unlessIllFormed } from "../symbols/scope.js";
import {
  classOf,
  type CType,
  decltypeAuto,
  dependent,
  innermostElement,
  referenceTo,
  same,
  voidType,
  withoutReference,
} from "../symbols/types.js";
import { findConversion, requireValue } from "./conversions.js";
import { readExpression } from "./expressions.js";
import { directInitialize } from "./initialization.js";
import { binaryOperation } from "./operators.js";
import { lacks } from "./probing.js";
import { type Duty, isTrivial } from "./special-members.js";
import { resultOf, type Term, typeWithCategory } from "./tree.js";
import { typeCategories, typeTransforms } from "./type-traits.js";

/** The type that `decltype` gives for the expression from `start` to the reader. */
export function declaredTypeOf(reader: Reader, start: number, term: Term): CType {
  requireValue(reader, term);
  const first = reader.fork(start);
  const name = startsName(first) ? readName(first) : undefined;
  if (name?.end === reader.at && name.entity?.kind === "value") return name.entity.declared;
  const member = term.kind === "dereference" && term.operand.kind === "load" ? term.operand.operand : term;
  const endsInName = reader.source.text(reader.at - 1) !== ")" && reader.source.text(start) !== "*";
  return endsInName && member.kind === "member" ? member.subobject.type : typeWithCategory(term);
}

/** Also reads `__typeof__`, `__underlying_type` and the transformations of types. */
export function readDecltype(reader: Reader): CType {
  const keyword = reader.next();
  const range = reader.source.inside(reader.at);
  const inner = reader.fork(range.start);
  reader.skip();
  if (inner.text === "auto") return decltypeAuto;
  if (mentionsPattern(reader.scope, range)) return dependent;
  let type: CType;
  if (keyword !== "decltype" && startsTypeId(inner)) type = readTypeId(inner);
  else type = declaredTypeOf(inner, range.start, readExpression(inner));
  inner.expect(")");
  const transform = typeTransforms.get(keyword);
  if (transform) return transform(type);
  if (keyword !== "__underlying_type") return keyword === "decltype" ? type : withoutReference(type);
  return type.kind === "enum"
    ? enumContentsOf(type.enum).underlying
    : reject(inner, "only an enum has an underlying type");
}

type Trait = (site: Site, first: CType, ...rest: readonly CType[]) => boolean;

const valueOfType = (type: CType): Term => ({ kind: "held", what: "operand", ...resultOf(referenceTo(type, true)) });

const isUnion = (type: CType): boolean =>
  type.kind === "class" && type.class.scope.program.source.text(type.class.declaration.declarator) === "union";

function isFinal(site: Site, of: Class): boolean {
  const { colon, body = 0 } = contentsOf(of, site).declaration;
  return site.scope.program.source.text((colon ?? body) - 1) === "final";
}

const trivially =
  (...duties: readonly Duty[]): Trait =>
  (site, type) =>
    type.kind !== "reference" && type.kind !== "void" && duties.every((duty) => isTrivial(type, duty, site));

const isSame: Trait = (_, first, second = voidType) => same(first, second);

export const traits = new Map<string, Trait>(
  Object.entries({
    ...typeCategories,
    __is_same: isSame,
    __is_same_as: isSame,
    __is_enum: (_, type) => type.kind === "enum",
    __is_union: (_, type) => isUnion(type),
    __is_class: (_, type) => type.kind === "class" && !isUnion(type),
    __is_empty: (site, type) => type.kind === "class" && layoutOf(type.class, site).isEmpty,
    __is_final: (site, type) => type.kind === "class" && isFinal(site, type.class),
    __is_base_of: (site, base, derived = voidType) =>
      base.kind === "class" &&
      derived.kind === "class" &&
      derivationDistance(derived.class, base.class, site) !== undefined,
    __is_trivially_copyable: trivially("copy", "assign", "destroy"),
    __is_trivial: (site, type) => {
      const of = classOf(innermostElement(type));
      return trivially("default", "copy", "assign", "destroy")(site, type) && !(of && lacks(site, of, "default"));
    },
    __has_trivial_destructor: (site, type) => isTrivial(type, "destroy", site),
    __is_convertible: (site, from, to = voidType) => findConversion(site, valueOfType(from), to) !== undefined,
    __is_constructible: (site, type, ...from) =>
      type.kind !== "void" && unlessIllFormed(() => directInitialize(site, from.map(valueOfType), type)) !== undefined,
    __is_assignable: (site, to, from = voidType) =>
      unlessIllFormed(() => binaryOperation(site, "=", valueOfType(to), valueOfType(from))) !== undefined,
  } satisfies Record<string, Trait>),
);
