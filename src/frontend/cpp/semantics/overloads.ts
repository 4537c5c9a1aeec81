// Overload resolution: which functions could take the arguments, which of them is best, and the call of that one.

import { derivationDistance } from "../symbols/classes.js";
import { isAtLeastAsSpecialized } from "../symbols/deduction.js";
import type { Overload, Routine } from "../symbols/entities.js";
import {
  isDeleted,
  isLambda,
  isMethod,
  isSameFunction,
  patternOf,
  resultTypeOf,
  routineFor,
} from "../symbols/functions.js";
import { Reader, refuse, reject, type Site } from "../symbols/scope.js";
import { spell } from "../symbols/spelling.js";
import {
  type Argument,
  classType,
  hasAuto,
  hasQualifiersOf,
  isType,
  referenceTo,
  unqualified,
  withoutReference,
  withQualifiers,
} from "../symbols/types.js";
import { isConstrained } from "../syntax/scan.js";
import {
  addressTerm,
  bindTo,
  compareConversions,
  type Conversion,
  convert,
  findConversion,
  type Latitude,
  promoteArgument,
  rank,
} from "./conversions.js";
import { readInitializerClause } from "./expressions.js";
import { checkInView } from "./late-functions.js";
import { checkCallable } from "./probing.js";
import { resultOf, type Term } from "./tree.js";

export interface Call {
  /** What a method would be called on. */
  readonly object?: Term | undefined;
  readonly terms: readonly Term[];
  readonly templateArguments?: readonly Argument[] | undefined;
  readonly latitude?: Latitude;
}

export interface Candidate {
  /** Nothing for a built-in operator. */
  readonly routine?: Routine;
  /** If the call has an object, its conversion is first. A static method needs none. */
  readonly conversions: readonly (Conversion | undefined)[];
  readonly hasObject?: boolean;
  /** From a conversion function's result to the type that is wanted. */
  readonly second?: Conversion;
}

function objectConversion(site: Site, routine: Routine, object: Term): Conversion | undefined {
  const { owner, scope, declaration } = routine.overload;
  const { method } = routine.signature;
  if (!owner) return undefined;
  const referent = withQualifiers(classType(owner), isLambda(scope, declaration) ? object.type : method);
  const isLvalue = object.category === "lvalue";
  const fitsCategory = method.reference === "&&" ? !isLvalue : method.reference !== "&" || isLvalue || method.const;
  if (!fitsCategory || !hasQualifiersOf(referent, object.type)) return undefined;
  return {
    rank: rank.exact,
    referent: withQualifiers(object.type, referent),
    bindsRvalue: method.reference && method.reference === "&&",
    apply: () => addressTerm(bindTo(site, object, referenceTo(referent))),
  };
}

/** Nothing if the function cannot take the arguments. */
export function candidateOf(site: Site, routine: Routine, { object, terms, latitude }: Call): Candidate | undefined {
  const { parameters, signature } = routine;
  if (terms.length > parameters.length && !signature.variadic) return undefined;
  if (signature.declared.slice(terms.length).some(({ fallback }) => fallback === undefined)) return undefined;
  const conversions: (Conversion | undefined)[] = [];
  if (object) {
    conversions.push(isMethod(routine.overload) ? objectConversion(site, routine, object) : undefined);
    if (isMethod(routine.overload) && !conversions[0]) return undefined;
  }
  for (const [index, term] of terms.entries()) {
    const parameter = parameters[index];
    if (parameter && hasAuto(parameter)) refuse(site, `'${routine.name}' has an 'auto' parameter`);
    const conversion = parameter
      ? findConversion(site, term, parameter, latitude)
      : { rank: rank.ellipsis, apply: () => promoteArgument(site, term) };
    if (!conversion) return undefined;
    conversions.push(conversion);
  }
  if (isConstrained(site.scope.program.source, routine.overload.declaration))
    refuse(
      site,
      `'${routine.name.startsWith("(") ? routine.overload.owner?.name : routine.name}' has a 'requires' clause`,
    );
  return { routine, conversions, hasObject: object !== undefined };
}

export function candidatesFor(site: Site, overloads: Iterable<Overload>, call: Call): Candidate[] {
  return [...overloads].flatMap((overload) => {
    const routine = routineFor(site, overload, call.terms, call.templateArguments);
    return (routine && candidateOf(site, routine, call)) ?? [];
  });
}

/** The patterns of the parameters for which the call has arguments, without a first that another has as its object. */
function orderedPatterns(candidate: Candidate, overload: Overload, other: Candidate): readonly Argument[] {
  const count = candidate.conversions.length - Number(candidate.hasObject);
  const patterns = patternOf(overload).parameters.filter(
    (pattern, index) => index < count || pattern.kind === "expansion",
  );
  return other.hasObject && !candidate.hasObject ? patterns.slice(1) : patterns;
}

function bare(pattern: Argument): Argument {
  if (pattern.kind === "expansion") return { ...pattern, pattern: bare(pattern.pattern) };
  return isType(pattern) ? unqualified(withoutReference(pattern)) : pattern;
}

function isMoreSpecialized(site: Site, a: Candidate, b: Candidate): boolean {
  const [x, y] = [a.routine?.overload, b.routine?.overload];
  if (!x?.templateParameters || !y?.templateParameters) return false;
  const [own, other] = [orderedPatterns(a, x, b), orderedPatterns(b, y, a)];
  if (!isAtLeastAsSpecialized(site, own.map(bare), other.map(bare), y.templateParameters)) return false;
  if (!isAtLeastAsSpecialized(site, other.map(bare), own.map(bare), x.templateParameters)) return true;
  const narrows = (p: Argument, q: Argument | undefined): boolean =>
    p.kind === "reference" &&
    q?.kind === "reference" &&
    (p.rvalue === q.rvalue ? !hasQualifiersOf(q.target, p.target) : q.rvalue);
  return own.some((p, index) => narrows(p, other[index])) && !other.some((q, index) => narrows(q, own[index]));
}

function isBetter(site: Site, a: Candidate, b: Candidate): boolean {
  const orders = a.conversions.map((conversion, index) => compareConversions(conversion, b.conversions[index]));
  if (orders.some((order) => order > 0)) return false;
  if (orders.some((order) => order < 0)) return true;
  const isTemplate = ({ routine }: Candidate): number => Number(routine?.overload.templateParameters !== undefined);
  const order = compareConversions(a.second, b.second) || isTemplate(a) - isTemplate(b);
  if (order !== 0) return order < 0;
  if (!a.routine || !b.routine) return a.routine !== undefined;
  if (isMoreSpecialized(site, a, b)) return true;
  // A member hides one with the same parameters that a using-declaration brought from a base.
  const [owner, otherOwner] = [a.routine.overload.owner, b.routine.overload.owner];
  return !!owner && !!otherOwner && !!derivationDistance(owner, otherOwner, site) && !isMoreSpecialized(site, b, a);
}

/** Nothing if none is better than all the others. */
export function findBest<Found extends Candidate>(site: Site, candidates: readonly Found[]): Found | undefined {
  const [first, ...rest] = candidates;
  if (!first) return undefined;
  const best = rest.reduce((leader, other) => (isBetter(site, other, leader) ? other : leader), first);
  const isRedeclaration = ({ routine }: Candidate): boolean =>
    !!routine && !!best.routine && isSameFunction(routine, best.routine);
  return candidates.every((other) => other === best || isBetter(site, best, other) || isRedeclaration(other))
    ? best
    : undefined;
}

/** A tie stops the kernel and is no substitution failure, since it may rest on a rule that is not modelled here. */
export function chooseBest<Found extends Candidate>(
  site: Site,
  candidates: readonly Found[],
  name: string,
  terms: readonly Term[],
): Found {
  const described = (): string => `'${name}' for (${terms.map((term) => spell(term.type)).join(", ")})`;
  if (candidates.length === 0) reject(site, `no ${described()} was found`);
  const best = findBest(site, candidates) ?? refuse(site, `there is more than one ${described()}`);
  if (best.routine) checkInView(site, best.routine, candidates, terms);
  return best;
}

export function callOf(site: Site, { routine, conversions, hasObject }: Candidate): Term {
  if (!routine || isDeleted(routine.overload)) reject(site, "it calls a deleted function");
  if (isMethod(routine.overload) && !hasObject) refuse(site, `it calls '${routine.name}' without an object`);
  checkCallable(site, routine);
  const given = conversions.flatMap((conversion) => conversion?.apply() ?? []);
  const omitted = routine.signature.declared.slice(conversions.length - Number(hasObject)).map(({ type, fallback }) => {
    const reader = new Reader(routine.scope.child("block"), fallback ?? 0);
    return convert(site, readInitializerClause(reader), type);
  });
  return { kind: "call", ...resultOf(resultTypeOf(routine, site)), routine, arguments: [...given, ...omitted], site };
}
