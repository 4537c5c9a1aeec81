// Operators and calls whose operands may be classes or enums. The overloaded operators compete with the built-in
// ones, which a class reaches through its conversion functions.

import { isIntegral, isNumeric, promoted } from "../symbols/arithmetic.js";
import type { Overload } from "../symbols/entities.js";
import { instanceOf, patternOf, resultTypeOf } from "../symbols/functions.js";
import { lookUp, lookUpByArguments, lookUpMember, overloadsIn } from "../symbols/lookup.js";
import { refuse, reject, type Site, unlessIllFormed } from "../symbols/scope.js";
import { spell } from "../symbols/spelling.js";
import {
  type CType,
  decay,
  differenceType,
  isPattern,
  isType,
  keyOf,
  qualify,
  referenceTo,
  same,
  sameUnqualified,
  voidType,
  withoutReference,
} from "../symbols/types.js";
import { builtinBinary, builtinUnary, isAssignment, isComparison, usualType } from "./builtin-operators.js";
import {
  bindTo,
  compositePointer,
  type Conversion,
  conversionFunctionsOf,
  convert,
  distanceBetween,
  findConversion,
  rank,
  requireValue,
  toCondition,
  valueOf,
} from "./conversions.js";
import { dereference } from "./members.js";
import { callOf, type Candidate, candidatesFor, chooseBest, findBest } from "./overloads.js";
import { assignmentsOf, isTrivial } from "./special-members.js";
import { lvalue, materialize, noteUse, prvalue, type Term } from "./tree.js";

const isClass = (term: Term): boolean => term.type.kind === "class";

function builtin(site: Site, symbol: string, [first, second]: readonly Term[]): Term {
  if (!first) reject(site, "an operator has no operand");
  return second ? builtinBinary(site, symbol, first, second) : builtinUnary(site, symbol, first);
}

/** The types that an operand can offer to a built-in operator. */
export function scalarTypesOf(site: Site, term: Term): CType[] {
  if (!isClass(term)) return [decay(term.type)];
  const types = conversionFunctionsOf(site, term.type).flatMap((overload) => {
    const routine =
      overload.templateParameters || overload.declaration.modifiers.has("explicit")
        ? undefined
        : instanceOf(site, overload);
    return routine ? [decay(withoutReference(resultTypeOf(routine, site)))] : [];
  });
  return types.filter((type) => type.kind !== "class");
}

/** Of the endless built-in candidates, only those that take the operands' own types can be best. */
function builtinCandidates(site: Site, symbol: string, operands: readonly Term[]): Candidate[] {
  const writes = isAssignment(symbol) || symbol === "++" || symbol === "--";
  const [firsts = [], seconds] = operands.map((operand) => scalarTypesOf(site, operand));
  const combinations = firsts.flatMap((first) => seconds?.map((second) => [first, second]) ?? [[first]]);
  const candidates = new Map<string, Candidate>();
  for (const types of combinations) {
    const isOfEnums =
      isComparison(symbol) && types.every((type) => type.kind === "enum" && same(type, types[0] ?? type));
    const isOffset = types.some((type) => type.kind === "pointer") && !isComparison(symbol);
    const parameters = types.map((type) =>
      isOffset && isIntegral(type) ? differenceType : isNumeric(type) && !isOfEnums ? promoted(type) : type,
    );
    const conversions = operands.map((operand, index): Conversion | undefined => {
      if (writes && index === 0) return isClass(operand) ? undefined : { rank: rank.exact, apply: () => operand };
      const conversion = findConversion(site, operand, parameters[index] ?? voidType);
      return conversion && (isClass(operand) ? conversion : { ...conversion, apply: () => operand });
    });
    const stand = (operand: Term, index: number): Term =>
      isClass(operand) ? { kind: "held", what: "operand", ...prvalue(parameters[index] ?? voidType) } : operand;
    if (conversions.includes(undefined) || !unlessIllFormed(() => builtin(site, symbol, operands.map(stand)))) continue;
    candidates.set(parameters.map(keyOf).join(), { conversions });
  }
  return [...candidates.values()];
}

function memberOperators(site: Site, symbol: string, { type }: Term): readonly Overload[] {
  if (type.kind !== "class") return [];
  return symbol === "="
    ? assignmentsOf(type.class, site)
    : overloadsIn(lookUpMember(type.class, site, `operator${symbol}`));
}

function freeOperators(site: Site, symbol: string, operands: readonly Term[]): Overload[] {
  if (["=", "[]", "->"].includes(symbol)) return [];
  const name = `operator${symbol}`;
  const found = new Set([
    ...overloadsIn(lookUp(site, name, "any", true)),
    ...lookUpByArguments(
      site,
      name,
      operands.map(({ type }) => type),
    ),
  ]);
  const takesEnum = (overload: Overload): boolean =>
    patternOf(overload).parameters.some(
      (type) => isPattern(type) || (isType(type) && withoutReference(type).kind === "enum"),
    );
  return operands.some(isClass) ? [...found] : [...found].filter(takesEnum);
}

function declaredCandidates(site: Site, symbol: string, operands: readonly Term[]): Candidate[] {
  const [object, ...rest] = operands;
  return [
    ...candidatesFor(site, object ? memberOperators(site, symbol, object) : [], { object, terms: rest }),
    ...candidatesFor(site, freeOperators(site, symbol, operands), { terms: operands }),
  ];
}

/** C++20 also tries `==` and `<=>` for a comparison, either way round. Which standard is in force is not known here. */
function checkRewritten(site: Site, symbol: string, operands: readonly Term[], chosen: Candidate): void {
  const rewritten = symbol === "==" || symbol === "!=" ? "==" : "<=>";
  const reversed = declaredCandidates(site, rewritten, operands.toReversed()).map((candidate) => ({
    ...candidate,
    conversions: candidate.conversions.toReversed(),
  }));
  if (findBest(site, [chosen, ...declaredCandidates(site, rewritten, operands), ...reversed]) !== chosen)
    refuse(site, `its '${symbol}' may mean a conversion, or in C++20 an 'operator${rewritten}'`);
}

function operation(site: Site, symbol: string, operands: readonly Term[]): Term {
  const [object, ...rest] = operands;
  if (!object || !operands.some(({ type }) => type.kind === "class" || type.kind === "enum"))
    return builtin(site, symbol, operands);
  if (symbol === "=" && !isClass(object)) return builtin(site, symbol, operands);
  const candidates = declaredCandidates(site, symbol, operands);
  const takesAnything = [",", "!", "&&", "||"].includes(symbol) || (symbol === "&" && rest.length === 0);
  if (candidates.length === 0 && (takesAnything || !operands.some(isClass))) return builtin(site, symbol, operands);
  if (symbol !== "=" && !takesAnything) candidates.push(...builtinCandidates(site, symbol, operands));
  const best = chooseBest(site, candidates, `operator${symbol}`, operands);
  if (!best.routine && isComparison(symbol) && operands.some(isClass)) checkRewritten(site, symbol, operands, best);
  if (!best.routine)
    return builtin(
      site,
      symbol,
      best.conversions.flatMap((conversion) => conversion?.apply() ?? []),
    );

  const call = callOf(site, best);
  if (call.kind !== "call" || !isAssignment(symbol)) return call;
  const value = call.arguments[1];
  if (!best.routine.generated || !value || !isTrivial(object.type, "assign", site))
    return { ...call, isRightToLeft: true };
  noteUse(object, { isModified: true });
  return { kind: "assign", ...lvalue(object.type), target: materialize(object), value };
}

export const unaryOperation = (site: Site, symbol: string, operand: Term): Term => operation(site, symbol, [operand]);

/** Postfix `++` and `--` are binary, with a 0 on the right. */
export const binaryOperation = (site: Site, symbol: string, left: Term, right: Term): Term =>
  operation(site, symbol, [left, right]);

/** The object on the left of `->`. */
export function arrowTarget(site: Site, term: Term): Term {
  if (isClass(term)) {
    const candidates = candidatesFor(site, memberOperators(site, "->", term), { object: term, terms: [] });
    return arrowTarget(site, callOf(site, chooseBest(site, candidates, "operator->", [term])));
  }
  const type = decay(term.type);
  return type.kind === "pointer"
    ? dereference(valueOf(site, term), type.target)
    : reject(site, `'${spell(type)}' is no pointer`);
}

export function callOperation(site: Site, callee: Term, terms: readonly Term[]): Term {
  if (callee.kind === "overloads") {
    const { name, overloads, object, templateArguments } = callee;
    const best = chooseBest(site, candidatesFor(site, overloads, { object, terms, templateArguments }), name, terms);
    const call = callOf(site, best);
    const isObjectUnused = object && !best.conversions[0] && object.kind !== "local" && object.kind !== "dereference";
    return isObjectUnused
      ? { kind: "comma", type: call.type, category: call.category, left: object, right: call }
      : call;
  }
  if (!isClass(callee)) {
    const isCallable = ["pointer", "function", "foreign"].includes(callee.type.kind);
    const what = callee.kind === "local" ? `'${callee.local.name}'` : "a function";
    return isCallable
      ? refuse(site, `it calls ${what} through a function pointer`)
      : reject(site, `${what} cannot be called`);
  }
  const candidates = candidatesFor(site, memberOperators(site, "()", callee), { object: callee, terms });
  return callOf(site, chooseBest(site, candidates, "operator()", terms));
}

/** How one branch of `?:` can become what the other is. */
function matchBranch(site: Site, from: Term, to: Term): (() => Term) | undefined {
  const isRelated = distanceBetween(site, from.type, to.type) !== undefined;
  if (isRelated && from.category === to.category && to.category !== "prvalue") {
    return () => bindTo(site, from, referenceTo(qualify(to.type, from.type), to.category === "xvalue"));
  }
  if (!isRelated && distanceBetween(site, to.type, from.type) !== undefined) return undefined;
  return findConversion(site, from, decay(to.type))?.apply;
}

export function conditionalOperation(site: Site, test: Term, first: Term, second: Term): Term {
  const condition = toCondition(site, test);
  let [then, otherwise] = [first, second];
  for (const branch of [then, otherwise]) requireValue(site, branch);
  if (!sameUnqualified(then.type, otherwise.type) && [then, otherwise].some(isClass)) {
    const [forward, backward] = [matchBranch(site, then, otherwise), matchBranch(site, otherwise, then)];
    if (forward && backward) refuse(site, "each branch of a '?:' converts to the other");
    [then, otherwise] = [forward?.() ?? then, backward?.() ?? otherwise];
  }
  const isSameType = sameUnqualified(then.type, otherwise.type);
  const isBitField = (term: Term): boolean => term.kind === "member" && term.subobject.bits !== undefined;
  if (
    isSameType &&
    then.category === otherwise.category &&
    then.category !== "prvalue" &&
    ![then, otherwise].some(isBitField)
  ) {
    return {
      kind: "conditional",
      type: qualify(then.type, otherwise.type),
      category: then.category,
      condition,
      then,
      else: otherwise,
    };
  }
  if (isSameType && then.type.kind === "void")
    return { kind: "conditional", ...prvalue(voidType), condition, then, else: otherwise };
  const asScalar = (term: Term): Term => {
    const [type, other] = isSameType || !isClass(term) ? [] : scalarTypesOf(site, term);
    return type && !other ? convert(site, term, type) : term;
  };
  [then, otherwise] = [asScalar(then), asScalar(otherwise)];
  const numeric = isNumeric(then.type) && isNumeric(otherwise.type) ? usualType(site, then, otherwise) : undefined;
  const type =
    (isSameType ? decay(then.type) : numeric) ??
    compositePointer(site, then, otherwise) ??
    reject(site, "the branches of a '?:' have no common type");
  return {
    kind: "conditional",
    ...prvalue(type),
    condition,
    then: convert(site, then, type),
    else: convert(site, otherwise, type),
  };
}
