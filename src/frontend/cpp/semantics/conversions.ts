// Implicit conversions. Finding one and applying it are separate steps, since overload resolution ranks many
// conversions and uses few.

import { isIntegral, isNumeric, promoted } from "../symbols/arithmetic.js";
import { allBasesOf, derivationDistance, findContents } from "../symbols/classes.js";
import type { Class, Overload, Routine } from "../symbols/entities.js";
import { enumContentsOf } from "../symbols/enums.js";
import { instanceOf, patternOf, resultTypeOf, startDeduction, writtenResult } from "../symbols/functions.js";
import { pathTo } from "../symbols/layout.js";
import { overloadsIn, resolve } from "../symbols/lookup.js";
import { refuse, reject, type Site } from "../symbols/scope.js";
import { spell } from "../symbols/spelling.js";
import { patternScope } from "../symbols/templates.js";
import {
  arithmetic,
  boolType,
  classType,
  type CType,
  decay,
  hasQualifiersOf,
  intType,
  isBool,
  pointerTo,
  qualify,
  same,
  sameUnqualified,
  type TypeOf,
  unqualified,
  withoutReference,
} from "../symbols/types.js";
import { conversionName } from "../syntax/skip.js";
import { construct, finishConstruction, listConversion } from "./initialization.js";
import { memberTerm } from "./members.js";
import { callOf, type Candidate, candidatesFor, candidateOf, findBest } from "./overloads.js";
import { constructorsOf } from "./special-members.js";
import { materialize, noteUse, prvalue, resultOf, type Term } from "./tree.js";

export const rank = { exact: 0, promotion: 1, conversion: 2, user: 3, ellipsis: 4 } as const;

export interface Conversion {
  readonly rank: number;
  /** Orders conversions of one rank: a nearer base is better than a farther one, then void*, then bool. */
  readonly distance?: number | undefined;
  /** What the resulting pointer or reference refers to. The less qualified is better. */
  readonly pointee?: CType | undefined;
  readonly referent?: CType | undefined;
  /** Whether it binds an rvalue reference. Nothing if it binds no reference, or only a method's object. */
  readonly bindsRvalue?: boolean | undefined;
  /** The constructor, conversion function or aggregate that it goes through, and the conversion after that. */
  readonly via?: Routine | Class | undefined;
  readonly second?: Conversion | undefined;
  readonly apply: () => Term;
}

const toVoidPointer = 1000;
const pointerToBool = 2000;

/** Negative if `a` is the better, and 0 if neither is. */
export function compareConversions(a: Conversion | undefined, b: Conversion | undefined): number {
  if (!a || !b) return 0;
  if (a.rank !== b.rank) return a.rank - b.rank;
  if (a.rank === rank.user && (!a.via || a.via !== b.via)) return 0;
  const byQualifiers = (x: CType | undefined, y: CType | undefined): number =>
    x && y && sameUnqualified(x, y) ? Number(hasQualifiersOf(x, y)) - Number(hasQualifiersOf(y, x)) : 0;
  const byBinding = a.bindsRvalue === undefined || b.bindsRvalue === undefined ? 0 : +b.bindsRvalue - +a.bindsRvalue;
  return (
    compareConversions(a.second, b.second) ||
    (a.distance ?? 0) - (b.distance ?? 0) ||
    byQualifiers(a.pointee, b.pointee) ||
    byBinding ||
    byQualifiers(a.referent, b.referent)
  );
}

/** The address of an object, as a pointer of a given type. */
export function addressTerm(operand: Term, type: CType = pointerTo(operand.type)): Term {
  noteUse(operand, { isAddressed: true, isModified: !(type.kind === "pointer" && type.target.const) });
  return { kind: "address", ...prvalue(type), operand };
}

export function requireValue(site: Site, term: Term): void {
  if (term.kind === "overloads") refuse(site, `it takes a pointer to the function '${term.name}'`);
  if (term.kind === "braces") reject(site, "a braced list is not an expression");
}

/** Reads a scalar, or turns an array into a pointer. */
export function valueOf(site: Site, term: Term): Term {
  requireValue(site, term);
  if (term.type.kind === "array") return addressTerm(materialize(term), decay(term.type));
  if (term.category === "prvalue") return term;
  const result = prvalue(unqualified(term.type));
  if (term.kind === "conditional")
    return { ...term, ...result, then: valueOf(site, term.then), else: valueOf(site, term.else) };
  return { kind: "load", ...result, operand: term };
}

export function convertScalar(site: Site, term: Term, type: CType): Term {
  if (term.type.kind === "array" && type.kind === "pointer") return addressTerm(materialize(term), unqualified(type));
  const operand = valueOf(site, term);
  return sameUnqualified(operand.type, type) ? operand : { kind: "convert", ...prvalue(unqualified(type)), operand };
}

/** The type of a number after promotion, for which a bit-field's width counts. */
export function promotedTypeOf(term: Term): CType {
  const source =
    term.kind === "assign" || term.kind === "update" ? term.target : term.kind === "comma" ? term.right : term;
  if (source !== term) return promotedTypeOf(source);
  const { type } = term;
  const width = term.kind === "member" ? term.subobject.bits?.width : undefined;
  if (width === undefined || width > 32 || type.kind !== "arithmetic") return promoted(type);
  return width === 32 && /^(unsigned|char32_t)/.test(type.name) ? arithmetic("unsigned int") : intType;
}

/** What an argument becomes when it matches `...`. */
export function promoteArgument(site: Site, term: Term): Term {
  if (!isNumeric(term.type)) return term.type.kind === "class" ? term : valueOf(site, term);
  const isFloat = sameUnqualified(term.type, arithmetic("float"));
  return convertScalar(site, term, isFloat ? arithmetic("double") : promotedTypeOf(term));
}

const isNullConstant = (term: Term): boolean =>
  term.type.kind === "nullptr" || (term.kind === "constant" && term.isLiteral === true && term.value === 0n);

export function toBase(site: Site, object: Term, base: Class): Term {
  const path = object.type.kind === "class" ? pathTo(object.type.class, base, site) : undefined;
  return (path ?? reject(site, `'${base.name}' is not a base`)).reduce(memberTerm, materialize(object));
}

/** The offset of a base in a derived class. */
export function baseOffset(site: Site, derived: Class, base: Class): number {
  return (pathTo(derived, base, site) ?? []).reduce((sum, { offset }) => sum + offset, 0);
}

export function distanceBetween(site: Site, derived: CType, base: CType): number | undefined {
  if (sameUnqualified(derived, base)) return 0;
  return derived.kind === "class" && base.kind === "class"
    ? derivationDistance(derived.class, base.class, site)
    : undefined;
}

/** Whether a pointer to `from` becomes one to `to` by adding qualifiers. */
function addsOnlyQualifiers(from: CType, to: CType): boolean {
  if (!hasQualifiersOf(to, from)) return false;
  if (sameUnqualified(from, to)) return true;
  return from.kind === "pointer" && to.kind === "pointer" && !!to.const && addsOnlyQualifiers(from.target, to.target);
}

function pointerConversion(site: Site, term: Term, from: CType, to: TypeOf<"pointer">): Conversion | undefined {
  const plain = { pointee: to.target, apply: () => convertScalar(site, term, to) };
  if (isNullConstant(term)) return { rank: rank.conversion, apply: plain.apply };
  // Compilers still let a string literal become a `char*`.
  const isText = term.kind === "global" && term.global.isLiteral;
  if (isText && same(to.target, arithmetic("char"))) return { ...plain, rank: rank.exact, distance: 1 };
  if (from.kind !== "pointer" || !hasQualifiersOf(to.target, from.target)) return undefined;
  if (addsOnlyQualifiers(from.target, to.target)) return { ...plain, rank: rank.exact };
  if (to.target.kind === "void") return { ...plain, rank: rank.conversion, distance: toVoidPointer };
  const [derived, base] = [from.target, to.target];
  const distance = distanceBetween(site, derived, base);
  if (!distance || derived.kind !== "class" || base.kind !== "class") return undefined;
  const apply = (): Term => {
    const bytes = baseOffset(site, derived.class, base.class);
    return { kind: "adjust", ...prvalue(to), operand: valueOf(site, term), bytes };
  };
  return { ...plain, rank: rank.conversion, distance, apply };
}

function standardConversion(site: Site, term: Term, to: CType): Conversion | undefined {
  const from = decay(term.type);
  const apply = (): Term => convertScalar(site, term, to);
  if (to.kind === "pointer") return pointerConversion(site, term, from, to);
  if (same(from, to)) return to.kind === "void" ? undefined : { rank: rank.exact, apply };
  if (to.kind === "foreign" || from.kind === "foreign") {
    return { rank: rank.conversion, apply: () => refuse(site, `it uses ${spell(to.kind === "foreign" ? to : from)}`) };
  }
  if (to.kind === "nullptr") return isNullConstant(term) ? { rank: rank.conversion, apply } : undefined;
  if (isBool(to) && from.kind === "pointer") return { rank: rank.conversion, distance: pointerToBool, apply };
  if (to.kind !== "arithmetic" || !isNumeric(from)) return undefined;
  if (from.kind === "enum") {
    const { isFixed, underlying } = enumContentsOf(from.enum);
    if (isFixed && same(underlying, to)) return { rank: rank.promotion, distance: -1, apply };
  }
  const promotes = isIntegral(from)
    ? same(promoted(from), to)
    : same(from, arithmetic("float")) && to.name === "double";
  return { rank: promotes ? rank.promotion : rank.conversion, apply };
}

/** Which user-defined conversions a context allows. Direct initialisation allows the explicit ones too. */
export type Latitude = "standard" | "implicit" | "explicit";

export function findConversion(
  site: Site,
  term: Term,
  type: CType,
  latitude: Latitude = "implicit",
): Conversion | undefined {
  if (term.kind === "overloads") requireValue(site, term);
  if (type.kind === "reference") return referenceBinding(site, term, type, latitude);
  const to = unqualified(type);
  if (term.kind === "braces") return listConversion(site, term, to, latitude);
  if (to.kind !== "class" && term.type.kind !== "class") return standardConversion(site, term, to);
  const distance = distanceBetween(site, term.type, to);
  if (distance === undefined || to.kind !== "class") return userConversion(site, term, to, latitude);
  const apply = (): Term =>
    distance === 0 && term.category === "prvalue" ? term : construct(site, to.class, [term], "implicit");
  return { rank: distance === 0 ? rank.exact : rank.conversion, distance, apply };
}

export function convert(site: Site, term: Term, type: CType, latitude: Latitude = "implicit"): Term {
  const conversion = findConversion(site, term, type, latitude);
  return conversion?.apply() ?? reject(site, `'${spell(term.type)}' does not convert to '${spell(type)}'`);
}

export function toCondition(site: Site, term: Term): Term {
  return term.type.kind === "nullptr" ? convertScalar(site, term, boolType) : convert(site, term, boolType, "explicit");
}

/** The object as a reference of this type sees it. */
export function bindTo(site: Site, term: Term, reference: CType): Term {
  const { type, category } = resultOf(reference);
  const operand = type.kind === "class" ? toBaseOrSelf(site, term, type.class) : materialize(term);
  noteUse(operand, { isAddressed: true, isModified: !type.const });
  return { kind: "view", type, category, operand };
}

const toBaseOrSelf = (site: Site, term: Term, base: Class): Term =>
  sameUnqualified(term.type, classType(base)) ? materialize(term) : toBase(site, term, base);

function referenceBinding(
  site: Site,
  term: Term,
  type: TypeOf<"reference">,
  latitude: Latitude,
): Conversion | undefined {
  const { target, rvalue } = type;
  const takesRvalues = rvalue || (!!target.const && !target.volatile);
  const binding = { referent: target, bindsRvalue: rvalue };
  const [only, another] = term.kind === "braces" ? term.elements : [term];
  const distance = only && !another && only.kind !== "braces" ? distanceBetween(site, only.type, target) : undefined;
  if (only && distance !== undefined) {
    if (!hasQualifiersOf(target, only.type) || (only.category === "lvalue" ? rvalue : !takesRvalues)) return undefined;
    const isBitField = only.kind === "member" && only.subobject.bits !== undefined;
    const apply = (): Term => bindTo(site, isBitField ? valueOf(site, only) : only, type);
    return { ...binding, rank: distance === 0 ? rank.exact : rank.conversion, distance, apply };
  }
  const direct = term.type.kind === "class" && !rvalue ? userConversion(site, term, type, latitude) : undefined;
  const conversion = direct ?? (takesRvalues ? findConversion(site, term, target, latitude) : undefined);
  return conversion && { ...conversion, ...binding, apply: () => bindTo(site, conversion.apply(), type) };
}

/** Those of a class and its bases. */
export function conversionFunctionsOf(site: Site, type: CType): Overload[] {
  if (type.kind !== "class") return [];
  return [type.class, ...allBasesOf(type.class, site)].flatMap((owner) => {
    const members = findContents(owner, site)?.members;
    return members?.named(conversionName).flatMap((declaration) => overloadsIn(resolve(members, declaration))) ?? [];
  });
}

function conversionRoutine(site: Site, overload: Overload, to: CType): Routine | undefined {
  const { templateParameters, scope, declaration } = overload;
  if (!templateParameters) return instanceOf(site, overload);
  const pattern = writtenResult(patternScope(scope, templateParameters), declaration, patternOf(overload));
  const deduction = startDeduction(site, overload);
  const matches = deduction?.match(unqualified(withoutReference(pattern)), unqualified(withoutReference(to)));
  return matches ? instanceOf(site, overload, deduction?.arguments) : undefined;
}

/** For a reference, only conversion functions that give an lvalue count. */
function userConversion(site: Site, term: Term, to: CType, latitude: Latitude): Conversion | undefined {
  if (latitude === "standard") return undefined;
  const candidates: Candidate[] = [];
  if (to.kind === "class" && findContents(to.class, site)) {
    const converting = constructorsOf(to.class, site).filter(
      ({ declaration }) => !declaration.modifiers.has("explicit"),
    );
    candidates.push(...candidatesFor(site, converting, { terms: [term], latitude: "standard" }));
  }
  for (const overload of conversionFunctionsOf(site, term.type)) {
    const isExplicit = overload.declaration.modifiers.has("explicit");
    const routine = isExplicit && latitude !== "explicit" ? undefined : conversionRoutine(site, overload, to);
    const candidate = routine && candidateOf(site, routine, { object: term, terms: [] });
    if (!routine || !candidate) continue;
    const result: Term = { kind: "held", what: "operand", ...resultOf(resultTypeOf(routine, site)) };
    if (
      to.kind === "reference" &&
      (result.category !== "lvalue" || distanceBetween(site, result.type, to.target) === undefined)
    )
      continue;
    const second = findConversion(site, result, to, "standard");
    if (second && (!isExplicit || second.rank === rank.exact)) candidates.push({ ...candidate, second });
  }
  if (candidates.length === 0) return undefined;
  const best = findBest(site, candidates);
  const apply = (): Term => {
    if (!best) refuse(site, `'${spell(term.type)}' converts to '${spell(to)}' in more than one way`);
    if (!best.second && to.kind === "class") return finishConstruction(site, to.class, best);
    return convert(site, callOf(site, best), to, "standard");
  };
  return { rank: rank.user, via: best?.routine, second: best?.second, apply };
}

/** The type to which two pointers both convert. */
export function compositePointer(site: Site, a: Term, b: Term): CType | undefined {
  const [first, second] = [decay(a.type), decay(b.type)];
  if (first.kind !== "pointer" || second.kind !== "pointer") {
    if (isNullConstant(a) && (second.kind === "pointer" || second.kind === "nullptr")) return second;
    return isNullConstant(b) && (first.kind === "pointer" || first.kind === "nullptr") ? first : undefined;
  }
  const options = [pointerTo(qualify(first.target, second.target)), pointerTo(qualify(second.target, first.target))];
  return options.find((type) => standardConversion(site, a, type) && standardConversion(site, b, type));
}
