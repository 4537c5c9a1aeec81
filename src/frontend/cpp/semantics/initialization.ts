// The forms of initialisation: default, value, direct and from braces. Each gives a prvalue that initialises an object
// of the type, or for a reference the object to bind.

import { isFloating } from "../symbols/arithmetic.js";
import { contentsOf } from "../symbols/classes.js";
import type { Class, Local, Subobject } from "../symbols/entities.js";
import { patternOf } from "../symbols/functions.js";
import { layoutOf, sizeOf } from "../symbols/layout.js";
import { Reader, refuse, reject, type Scope, type Site, unlessIllFormed } from "../symbols/scope.js";
import { spell } from "../symbols/spelling.js";
import {
  arrayOf,
  classType,
  type CType,
  isScalar,
  isType,
  pointerTo,
  type TypeOf,
  unqualified,
  withoutReference,
} from "../symbols/types.js";
import {
  type Conversion,
  convert,
  distanceBetween,
  findConversion,
  type Latitude,
  rank,
  valueOf,
} from "./conversions.js";
import { readInitialized } from "./declarations.js";
import { callOf, type Candidate, candidatesFor, chooseBest, findBest } from "./overloads.js";
import { checkNarrowing } from "./probing.js";
import { constructorsOf, isAggregate, isTrivial, providesOwn } from "./special-members.js";
import { constantTerm, localTerm, nothing, type Part, prvalue, type Term, type TermOf } from "./tree.js";

const uninitialized = (type: CType): Term => ({ ...nothing, type });

export const bracesOf = (elements: readonly Term[], designators = new Map<Term, string>()): TermOf<"braces"> => ({
  ...prvalue(nothing.type),
  kind: "braces",
  elements,
  designators,
});

function constructorCandidates(site: Site, of: Class, terms: readonly Term[], latitude: Latitude): Candidate[] {
  const allowed = constructorsOf(of, site).filter(
    (each) => latitude === "explicit" || !each.declaration.modifiers.has("explicit"),
  );
  return candidatesFor(site, allowed, { terms });
}

export function construct(site: Site, of: Class, terms: readonly Term[], latitude: Latitude): Term {
  return finishConstruction(
    site,
    of,
    chooseBest(site, constructorCandidates(site, of, terms, latitude), of.name, terms),
  );
}

export function finishConstruction(site: Site, of: Class, constructor: Candidate): Term {
  const type = classType(of);
  const call = callOf(site, constructor);
  const { generated, overload } = constructor.routine ?? {};
  if (overload?.owner !== of) {
    const self = { name: "this", type: pointerTo(type) };
    const isInherited = (subobject: Subobject): boolean =>
      subobject.isBase && distanceBetween(site, subobject.type, call.type) !== undefined;
    const inherited = (subobject: Subobject): Term | undefined =>
      isInherited(subobject) && subobject.type.kind === "class"
        ? finishConstruction(site, subobject.type.class, constructor)
        : undefined;
    return { kind: "parts", ...prvalue(type), self, parts: partsOf(site, of, self, inherited) };
  }
  if (!generated || !isTrivial(type, generated === "default" ? "default" : "copy", site)) return call;
  const [operand] = call.kind === "call" ? call.arguments : [];
  return operand ? { kind: "copy", ...prvalue(type), operand } : uninitialized(type);
}

export function bindThis(scope: Scope, self: Local): void {
  scope.bind("this", { kind: "value", term: valueOf({ scope, at: 0 }, localTerm(self)), declared: self.type });
}

function defaultMemberInitializer(
  site: Site,
  of: Class,
  self: Local,
  { declaration, type }: Subobject,
): Term | undefined {
  if (declaration?.initializer === undefined) return undefined;
  const scope = contentsOf(of, site).members.child("block");
  bindThis(scope, self);
  return readInitialized(new Reader(scope, declaration.initializer), type).value;
}

/** What a constructor does for each subobject. `given` answers for those in its initialiser list. */
export function partsOf(site: Site, of: Class, self: Local, given: (subobject: Subobject) => Term | undefined): Part[] {
  const { subobjects, isUnion } = layoutOf(of, site);
  const values = subobjects.map(given);
  return subobjects.flatMap((subobject, index) => {
    const isOverridden = isUnion && values.some((value) => value);
    const value = values[index] ?? (isOverridden ? undefined : defaultMemberInitializer(site, of, self, subobject));
    return value || !isUnion ? { ...subobject, value: value ?? defaultInitialize(site, subobject.type) } : [];
  });
}

function repeated(site: Site, type: TypeOf<"array">, value: Term, from: number): Part[] {
  const count = typeof type.length === "number" ? type.length - from : 0;
  return count > 0 ? [{ type: type.element, offset: from * sizeOf(type.element, site), value, count }] : [];
}

export function defaultInitialize(site: Site, type: CType): Term {
  if (type.kind === "class") return construct(site, type.class, [], "explicit");
  if (type.kind !== "array" || isTrivial(type, "default", site)) return uninitialized(type);
  return { kind: "parts", ...prvalue(type), parts: repeated(site, type, defaultInitialize(site, type.element), 0) };
}

function valueInitialize(site: Site, type: CType): Term {
  if (isScalar(type)) return constantTerm(type, isFloating(type) ? 0 : 0n);
  if (type.kind === "void") return nothing;
  if (type.kind === "array") {
    return { kind: "parts", ...prvalue(type), parts: repeated(site, type, valueInitialize(site, type.element), 0) };
  }
  if (type.kind !== "class") (type.kind === "reference" ? reject : refuse)(site, `it makes an empty '${spell(type)}'`);
  const value = defaultInitialize(site, type);
  const isProvided = value.kind === "call" && !value.routine.generated;
  if (isProvided || (type.kind === "class" && providesOwn(type.class, "default", site))) return value;
  return { kind: "parts", ...prvalue(type), zeroFirst: true, parts: [{ type, offset: 0, value }] };
}

/** `T v(terms)`. */
export function directInitialize(site: Site, terms: readonly Term[], type: CType): Term {
  const [first, second] = terms;
  if (!first) return valueInitialize(site, type);
  if (type.kind !== "class") {
    return second ? reject(site, `'${spell(type)}' takes one initialiser`) : convert(site, first, type, "explicit");
  }
  if (!second && first.category === "prvalue" && distanceBetween(site, first.type, type) === 0) return first;
  return construct(site, type.class, terms, "explicit");
}

const isText = (term: Term): boolean =>
  term.kind === "global" && term.type.kind === "array" && term.global.isLiteral === true;

const holdsText = (type: CType): type is TypeOf<"array"> =>
  type.kind === "array" && type.element.kind === "arithmetic" && type.element.name.endsWith("char");

/** `T v = term`. */
export function copyInitialize(site: Site, term: Term, type: CType): Term {
  if (!holdsText(type) || !isText(term) || term.kind !== "global") return convert(site, term, type);
  const storage = term.global.storage();
  const bytes = storage.kind === "data" ? [...storage.bytes] : [];
  return convert(site, bracesOf(bytes.map((byte) => constantTerm(type.element, BigInt(byte)))), type);
}

/** The elements of a braced list that are still to be placed. */
interface Queue {
  readonly braces: TermOf<"braces">;
  next: number;
}

/** Initialises one element or member. Braces around an inner aggregate may be left out. */
function takeFor(site: Site, queue: Queue, type: CType): Term {
  const term = queue.braces.elements[queue.next] ?? bracesOf([]);
  const isWhole = term.kind === "braces" || !isAggregate(type, site) || (holdsText(type) && isText(term));
  if (!isWhole && (type.kind === "array" || !findConversion(site, term, type)))
    return fillAggregate(site, queue, type, false);
  queue.next++;
  return copyInitialize(site, term, type);
}

function fillAggregate(site: Site, queue: Queue, type: CType, isOutermost: boolean): Term {
  const { elements, designators } = queue.braces;
  const parts: Part[] = [];
  if (type.kind === "array") {
    const size = sizeOf(type.element, site);
    while (queue.next < elements.length && parts.length !== type.length) {
      parts.push({ type: type.element, offset: parts.length * size, value: takeFor(site, queue, type.element) });
    }
    const sized = type.length === undefined ? arrayOf(type.element, parts.length) : type;
    const isFull = type.length === undefined || type.length === parts.length;
    if (!isFull) parts.push(...repeated(site, type, convert(site, bracesOf([]), type.element), parts.length));
    return { kind: "parts", ...prvalue(sized), parts };
  }
  if (type.kind !== "class") return nothing;
  const { subobjects, isUnion } = layoutOf(type.class, site);
  const self = { name: "this", type: pointerTo(type) };
  const hasDefault = subobjects.some(({ declaration }) => declaration?.initializer !== undefined);
  for (const subobject of subobjects) {
    const term = elements[queue.next];
    const designator = term && designators.get(term);
    if (designator && !isOutermost) refuse(site, "it mixes designated initialisers with omitted braces");
    const isGiven = term !== undefined && (designator ?? subobject.name) === subobject.name;
    const value = isGiven
      ? takeFor(site, queue, subobject.type)
      : defaultMemberInitializer(site, type.class, self, subobject);
    if (isUnion && (term ? !isGiven : hasDefault && !value)) continue;
    parts.push({ ...subobject, value: value ?? convert(site, bracesOf([]), subobject.type) });
    if (isUnion) break;
  }
  return { kind: "parts", ...prvalue(type), parts, self, zeroFirst: isUnion };
}

function takesInitializerList(site: Site, of: Class): boolean {
  const isList = (type: CType): boolean =>
    (type.kind === "class"
      ? type.class.name
      : type.kind === "applied" && "name" in type.template && type.template.name) === "initializer_list";
  const firsts = constructorsOf(of, site).flatMap((overload) => patternOf(overload).parameters.slice(0, 1));
  return of.name === "initializer_list" || firsts.some((first) => isType(first) && isList(withoutReference(first)));
}

export function listConversion(
  site: Site,
  braces: TermOf<"braces">,
  type: CType,
  latitude: Latitude,
): Conversion | undefined {
  const { elements } = braces;
  const [first, second] = elements;
  const only = second || first?.kind === "braces" || braces.designators.size > 0 ? undefined : first;
  if (type.kind !== "class" && type.kind !== "array") {
    if (!first) return { rank: rank.exact, apply: () => valueInitialize(site, type) };
    const isFromInteger = latitude === "explicit" && type.kind === "enum" && only?.type.kind === "arithmetic";
    if (isFromInteger)
      return {
        rank: rank.conversion,
        apply: () => ({ kind: "convert", ...prvalue(type), operand: valueOf(site, only) }),
      };
    if (second) return undefined;
    checkNarrowing(site, first, type);
    return findConversion(site, first, type, latitude);
  }
  if (only && holdsText(type) && isText(only))
    return { rank: rank.exact, apply: () => copyInitialize(site, only, type) };
  if (type.kind === "class" && takesInitializerList(site, type.class)) refuse(site, "it uses std::initializer_list");
  if (only && type.kind === "class" && distanceBetween(site, only.type, type) !== undefined)
    return findConversion(site, only, type);
  if (isAggregate(type, site)) {
    const queue = { braces, next: 0 };
    const value = unlessIllFormed(() => fillAggregate(site, queue, type, true));
    if (!value || queue.next < elements.length) return undefined;
    return type.kind === "class"
      ? { rank: rank.user, via: type.class, apply: () => value }
      : arrayConversion(site, braces, type, value);
  }
  if (type.kind !== "class" || latitude === "standard") return undefined;
  // The copy constructor would ask this same question again of a list in a list.
  const isNested = first?.kind === "braces" && !second;
  const allowed = constructorsOf(type.class, site).filter((overload) => {
    const [own] = patternOf(overload).parameters;
    return !isNested || !own || !isType(own) || distanceBetween(site, unqualified(withoutReference(own)), type) !== 0;
  });
  const candidates = candidatesFor(site, allowed, { terms: elements });
  if (candidates.length === 0) return undefined;
  const apply = (): Term =>
    first
      ? finishConstruction(site, type.class, chooseBest(site, candidates, type.class.name, elements))
      : valueInitialize(site, type);
  return { rank: rank.user, via: findBest(site, candidates)?.routine, apply };
}

/** An array ranks as the worst of its elements. */
function arrayConversion(site: Site, braces: TermOf<"braces">, type: TypeOf<"array">, value: Term): Conversion {
  const rankOf = (element: Term): number =>
    element.kind === "braces" ? rank.user : (findConversion(site, element, type.element)?.rank ?? rank.user);
  return {
    rank: braces.elements.reduce((worst: number, element) => Math.max(worst, rankOf(element)), rank.exact),
    apply: () => value,
  };
}
