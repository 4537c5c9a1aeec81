// Functions as overload resolution sees them. Each declaration is an overload of its own, so redeclarations are never
// merged: they tie, and `isSameFunction` says that the tie is harmless.

import { definitionOf } from "../semantics/bodies.js";
import { specialKindOf } from "../semantics/special-members.js";
import type { Term } from "../semantics/tree.js";
import type { Declaration } from "../syntax/scan.js";
import { constructorName, conversionName, destructorName } from "../syntax/skip.js";
import {
  declaredType,
  holdsParameters,
  readPointerOperators,
  readSignature,
  readTrailingResult,
} from "./declarators.js";
import { Deduction } from "./deduction.js";
import type { Overload, Routine, Signature } from "./entities.js";
import { nested, Reader, refuse, type Scope, type Site, unlessIllFormed } from "./scope.js";
import { readSpecifiers } from "./specifiers.js";
import { assignArguments, type Binding, completeArguments, ownParametersOf, patternScope } from "./templates.js";
import {
  type Argument,
  autoType,
  classType,
  type CType,
  hasAuto,
  isType,
  keysOf,
  signatureKey,
  voidType,
} from "./types.js";

export function isFunction(scope: Scope, declaration: Declaration): boolean {
  const { kind, parameters } = declaration;
  if (kind !== "object" || parameters === undefined) return false;
  if (declaration.body !== undefined || declaration.templates.length > 0 || scope.class) return true;
  return declaration.modifiers.has("extern") || holdsParameters(new Reader(scope, parameters));
}

export function overloadOf(scope: Scope, declaration: Declaration): Overload {
  return {
    declaration,
    scope,
    owner: declaration.modifiers.has("friend") ? undefined : scope.class,
    templateParameters: declaration.templates.length > 0 ? ownParametersOf(scope, declaration) : undefined,
    instances: new Map(),
  };
}

/** Whether it is called on an object. A constructor is not. */
export function isMethod({ owner, declaration }: Overload): boolean {
  return owner !== undefined && !declaration.modifiers.has("static") && declaration.name !== constructorName;
}

export function signatureIn(scope: Scope, declaration: Declaration): Signature {
  if (declaration.parameters !== undefined) return readSignature(new Reader(scope, declaration.parameters));
  return { parameters: [], variadic: false, method: {}, declared: [], packs: [], end: declaration.declarator };
}

/** The signature with the overload's own template parameters left open. */
export function patternOf(overload: Overload): Signature {
  const { scope, declaration, templateParameters } = overload;
  return (overload.pattern ??= signatureIn(
    templateParameters ? patternScope(scope, templateParameters) : scope,
    declaration,
  ));
}

/** The result as it is written, which may have `auto` in it. */
export function writtenResult(scope: Scope, declaration: Declaration, signature: Signature): CType {
  const { name, start, declarator, at } = declaration;
  if (name === constructorName || name === destructorName) return voidType;
  if (name === conversionName) {
    const reader = new Reader(scope, at + 1);
    return readPointerOperators(reader, readSpecifiers(reader).type);
  }
  const trailing = readTrailingResult(new Reader(scope, signature.end), signature);
  if (trailing ?? isLambda(scope, declaration)) return trailing ?? autoType;
  const reader = new Reader(scope, declarator);
  const type = readPointerOperators(reader, readSpecifiers(new Reader(scope, start), declarator).type);
  if (reader.text !== "(") return type;
  const whole = declaredType(scope, declaration).type;
  return whole.kind === "function" ? whole.result : reader.unexpected();
}

export const isLambda = (scope: Scope, declaration: Declaration): boolean =>
  scope.program.source.text(declaration.at) === "[";

export function resultTypeOf(routine: Routine, site: Site): CType {
  const { overload, scope, signature } = routine;
  if (routine.name === constructorName && overload.owner) return classType(overload.owner);
  routine.result ??= writtenResult(scope, overload.declaration, signature);
  if (hasAuto(routine.result)) routine.result = definitionOf(routine, site).result;
  return routine.result;
}

export function isDeleted({ declaration, scope }: Overload): boolean {
  return declaration.initializer !== undefined && scope.program.source.text(declaration.initializer + 1) === "delete";
}

export function isDefaulted({ declaration, scope }: Pick<Overload, "declaration" | "scope">): boolean {
  return declaration.initializer !== undefined && scope.program.source.text(declaration.initializer + 1) === "default";
}

function makeRoutine(overload: Overload, { scope, arguments: templateArguments }: Binding): Routine {
  const { declaration } = overload;
  const signature = overload.templateParameters ? signatureIn(scope, declaration) : patternOf(overload);
  const parameters = signature.parameters.filter(isType);
  const routine: Routine = { name: declaration.name, overload, templateArguments, scope, parameters, signature };
  if (overload.templateParameters) return { ...routine, result: writtenResult(scope, declaration, signature) };
  return isDefaulted(overload) ? { ...routine, generated: specialKindOf(routine) } : routine;
}

/** The function for some template arguments, or nothing if they do not fit. */
export function instanceOf(
  site: Site,
  overload: Overload,
  assigned: readonly (Argument | undefined)[] = [],
): Routine | undefined {
  const { scope, templateParameters, instances } = overload;
  const binding = templateParameters
    ? unlessIllFormed(() => nested(site, () => completeArguments(site, scope, templateParameters, assigned)))
    : { scope, arguments: [] };
  if (!binding) return undefined;
  const key = keysOf(binding.arguments);
  if (!instances.has(key)) {
    const make = (): Routine => nested(site, () => makeRoutine(overload, binding));
    instances.set(key, templateParameters ? unlessIllFormed(make) : make());
  }
  return instances.get(key);
}

/** Starts a deduction from explicit template arguments, or gives nothing if there are too many. */
export function startDeduction(
  site: Site,
  overload: Overload,
  explicit: readonly Argument[] = [],
): Deduction | undefined {
  const parameters = overload.templateParameters ?? [];
  const assigned = unlessIllFormed(() => assignArguments(site, parameters, explicit));
  return assigned && new Deduction(site, parameters, assigned);
}

/** The function that an overload offers for a call. */
export function routineFor(
  site: Site,
  overload: Overload,
  terms: readonly Term[],
  explicit?: readonly Argument[],
): Routine | undefined {
  if (!overload.templateParameters) return explicit ? undefined : instanceOf(site, overload);
  const { parameters, variadic } = patternOf(overload);
  if (terms.length > parameters.length && !variadic && parameters.every(isType)) return undefined;
  const deduction = startDeduction(site, overload, explicit);
  const routine = deduction?.matchCall(parameters, terms) ? instanceOf(site, overload, deduction.arguments) : undefined;
  if (routine && explicit && terms.length > routine.parameters.length && parameters.at(-1)?.kind === "expansion")
    refuse(site, `it names some types of a pack of '${routine.name}', and leaves others to be deduced`);
  return routine;
}

export function isSameFunction(a: Routine, b: Routine): boolean {
  const isSameHome = a.overload.owner === b.overload.owner && a.scope.namespace === b.scope.namespace;
  if (!isSameHome || !a.overload.templateParameters !== !b.overload.templateParameters) return false;
  const isDefinedTwice =
    a !== b && a.overload.declaration.body !== undefined && b.overload.declaration.body !== undefined;
  const keyOf = (routine: Routine): string =>
    keysOf(routine.templateArguments) + signatureKey(patternOf(routine.overload));
  return !isDefinedTwice && keyOf(a) === keyOf(b);
}
