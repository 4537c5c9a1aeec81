// Name lookup: unqualified, qualified, in classes and their bases, and by the types of arguments.
// A declaration is in view only after its position, so a template sees what preceded its text, as C++ requires.

import type { Declaration } from "../syntax/scan.js";
import { constructorName } from "../syntax/skip.js";
import { contentsOf, findContents, tagEntity } from "./classes.js";
import { declaredType, readTypeId } from "./declarators.js";
import type { Base, Class, Entity, Overload, Template } from "./entities.js";
import { enumContentsOf } from "./enums.js";
import { isFunction, overloadOf } from "./functions.js";
import { variableEntity } from "./globals.js";
import { readName, readQualifier } from "./names.js";
import {
  directiveName,
  friendName,
  nested,
  outsideSubstitution,
  Reader,
  refuse,
  type Scope,
  type Site,
} from "./scope.js";
import { type Argument, classType, same } from "./types.js";

/** Before `::` only scopes count, and after `struct` or `enum` only tags. */
export type Wanted = "any" | "scope" | "tag";

interface Query {
  readonly site: Site;
  readonly name: string;
  readonly wanted: Wanted;
}

/** The search for an operator `skipsClasses`, since members are candidates by another route. */
export function lookUp(site: Site, name: string, wanted: Wanted = "any", skipsClasses = false): Entity | undefined {
  const query = { site, name, wanted };
  const nominations: { from: Scope; scope: Scope }[] = [];
  let isInBody = false;
  for (let scope: Scope | undefined = site.scope; scope; scope = scope.parent) {
    let found: Entity | undefined;
    if (scope.kind === "class")
      found = skipsClasses ? undefined : inClass(scope, query, isInBody ? Infinity : site.at, false);
    else {
      isInBody ||= scope.kind === "block";
      for (const other of nominatedBy(scope, site.at))
        nominations.push({ from: commonAncestor(scope, other), scope: other });
      const searched = [
        scope,
        ...nominations.flatMap((nomination) => (nomination.from === scope ? nomination.scope : [])),
      ];
      found = merge(
        query,
        searched.map((each) => inScope(each, query, site.at)),
      );
    }
    if (found) return found;
  }
  return undefined;
}

export function lookUpIn(scope: Scope, site: Site, name: string, wanted: Wanted = "any"): Entity | undefined {
  const query = { site, name, wanted };
  if (scope.kind === "class") return inClass(scope, query, Infinity, true);
  const own = inScope(scope, query, site.at);
  return (
    own ??
    merge(
      query,
      [...nominatedBy(scope, site.at)].map((other) => inScope(other, query, site.at)),
    )
  );
}

export const lookUpMember = (of: Class, site: Site, name: string): Entity | undefined =>
  lookUpIn(contentsOf(of, site).members, site, name);

export const overloadsIn = (entity: Entity | undefined): readonly Overload[] =>
  entity?.kind === "functions" ? entity.overloads : [];

function commonAncestor(a: Scope, b: Scope): Scope {
  const around = b.chain;
  return a.chain.find((scope) => around.includes(scope)) ?? a.global;
}

/** The namespaces that using-directives before `limit` bring into a scope, directly or not. */
function nominatedBy(scope: Scope, limit: number, found = new Set<Scope>()): Set<Scope> {
  for (const inner of scope.transparentScopes) nominatedBy(inner, limit, found);
  for (const directive of scope.named(directiveName)) {
    if (directive.start >= limit - 2) continue;
    const target = resolve(scope, directive);
    if (target?.kind !== "namespace" || found.has(target.scope)) continue;
    nominatedBy(target.scope, limit, found.add(target.scope));
  }
  return found;
}

function inClass(members: Scope, query: Query, limit: number, isQualified: boolean): Entity | undefined {
  const owner = members.class;
  const own = inScope(members, query, limit) ?? inAnonymousMembers(members, query);
  if (own || !owner) return own;
  if (query.name === owner.name) return { kind: "type", type: classType(owner) };
  if (query.name === "operator=" || query.name === constructorName) return undefined;
  const bases = contentsOf(owner, query.site).bases.filter((base) => isQualified || base.isDependent !== true);
  const inBase = (base: Base): Entity | undefined => {
    const found = inClass(contentsOf(base.class, query.site).members, query, Infinity, true);
    if (found && !isQualified && base.isDependent && query.name !== base.class.name)
      refuse(query.site, `'${query.name}' is a member of a base that may depend on a template parameter`);
    return found;
  };
  return merge(query, bases.map(inBase));
}

function inAnonymousMembers(members: Scope, query: Query): Entity | undefined {
  for (const { kind, tag } of members.named("")) {
    const entity = kind === "object" && tag ? tagEntity(members, tag) : undefined;
    if (entity?.kind !== "type" || entity.type.kind !== "class") continue;
    const found = lookUpIn(contentsOf(entity.type.class, query.site).members, query.site, query.name, query.wanted);
    if (found) return found;
  }
  return undefined;
}

const isTag = ({ kind }: Declaration): boolean => kind === "class" || kind === "enum";
const isValue = ({ kind }: Declaration): boolean => kind === "object" || kind === "enumerator";

function isWanted(entity: Entity | undefined, wanted: Wanted): boolean {
  return wanted === "any" || (entity?.kind !== "value" && entity?.kind !== "functions" && entity?.kind !== "field");
}

/** In one scope and the inline namespaces in it. A function or variable hides a class of the same name. */
function inScope(scope: Scope, query: Query, limit: number): Entity | undefined {
  const { name, wanted } = query;
  const bound = scope.bindings.get(name);
  if (bound && (scope.boundAt.get(name) ?? -1) < limit && isWanted(bound, wanted)) return bound;
  const entities = [...scope.transparentScopes].map((inner) => inScope(inner, query, limit));
  let visible = scope.named(name).filter((declaration) => declaration.at < limit);
  if (wanted !== "any") visible = visible.filter((declaration) => !isValue(declaration));
  if (wanted === "tag" && visible.some(isTag)) visible = visible.filter(isTag);
  if (visible.some(isValue)) visible = visible.filter((declaration) => !isTag(declaration));
  const first = visible.find(isTag) ?? visible[0];
  for (const declaration of visible) {
    const isRepeat = declaration !== first && declaration.kind !== "using" && !isFunction(scope, declaration);
    const entity = isRepeat && declaration.kind !== "unreadable" ? undefined : resolve(scope, declaration);
    if (isWanted(entity, wanted)) entities.push(entity);
  }
  return merge(query, entities);
}

function merge(query: Query, found: readonly (Entity | undefined)[]): Entity | undefined {
  const entities = found.filter((entity) => entity !== undefined);
  const [first] = entities;
  if (!first || entities.length === 1) return first;
  if (entities.every((entity) => entity.kind === "functions")) {
    return { kind: "functions", overloads: [...new Set(entities.flatMap(overloadsIn))] };
  }
  if (entities.every((entity) => isSameEntity(entity, first))) return first;
  refuse(query.site, `the name '${query.name}' could mean more than one thing`);
}

function isSameEntity(a: Entity, b: Entity): boolean {
  if (a.kind === "type" && b.kind === "type") return same(a.type, b.type);
  if (a.kind === "namespace" && b.kind === "namespace") return a.scope === b.scope;
  return a === b;
}

/** What a declaration in `scope` declares. */
export function resolve(scope: Scope, declaration: Declaration): Entity | undefined {
  const site = { scope, at: declaration.at };
  if (isTag(declaration)) return tagEntity(scope, declaration);
  if (declaration.kind === "enumerator" && declaration.tag) {
    const entity = tagEntity(scope, declaration.tag);
    if (entity.kind !== "type" || entity.type.kind !== "enum") return undefined;
    return enumContentsOf(entity.type.enum).enumerators.bindings.get(declaration.name);
  }
  return scope.memo(declaration, () => nested(site, () => outsideSubstitution(site, () => read(scope, declaration))));
}

function read(scope: Scope, declaration: Declaration): Entity | undefined {
  const { kind, name } = declaration;
  const reader = new Reader(scope, declaration.declarator);
  if (isFunction(scope, declaration)) return { kind: "functions", overloads: [overloadOf(scope, declaration)] };
  if (declaration.templates.length > 0 && kind !== "unreadable") {
    const template: Template = { name, scope, declaration, redeclarations: [declaration], instances: new Map() };
    return { kind: "template", template };
  }
  switch (kind) {
    case "namespace":
      return { kind: "namespace", scope: scope.namespaceNamed(name) };
    case "usingDirective":
    case "namespaceAlias":
      return readName(reader, "scope").entity;
    case "using":
      return inheritedFrom(scope, declaration) ? undefined : readName(reader).entity;
    case "alias":
      return { kind: "type", type: readTypeId(reader) };
    case "typedef":
      return { kind: "type", type: declaredType(scope, declaration).type };
    case "object":
      if (scope.class && !declaration.modifiers.has("static")) return { kind: "field", owner: scope.class, name };
      return variableEntity(scope, declaration);
    default:
      refuse(reader, `the declaration of '${name}' could not be read`);
  }
}

/** The base whose constructors a using-declaration inherits, if that is what it does. */
export function inheritedFrom(scope: Scope, declaration: Declaration): Class | undefined {
  if (declaration.kind !== "using" || !scope.class) return undefined;
  const base = readQualifier(new Reader(scope, declaration.declarator), declaration.at).class;
  const repeats = scope.program.source.text(declaration.at - 2) === declaration.name;
  return repeats || base?.name === declaration.name ? base : undefined;
}

/** A friend that names a method, a template or one of its instances only repeats a declaration that is found anyway. */
function isFoundByArguments({ body, qualifier, templates, arguments: given }: Declaration): boolean {
  return body !== undefined || (qualifier === undefined && given === undefined && templates.length === 0);
}

/** The functions that argument-dependent lookup finds. In a template, later ones count too: see late-functions.ts. */
export function lookUpByArguments(site: Site, name: string, types: readonly Argument[]): Overload[] {
  const classes = new Set<Class>();
  const namespaces = new Set<Scope>();
  const addClass = (of: Class): void => {
    if (classes.has(of)) return;
    classes.add(of);
    addScope(of.scope);
    findContents(of, site)?.bases.forEach((base) => addClass(base.class));
  };
  const addScope = (scope: Scope): void => {
    let { namespace } = scope;
    while (namespace.name && namespace.parent?.transparentScopes.has(namespace)) namespace = namespace.parent;
    namespaces.add(namespace);
    if (scope.class) classes.add(scope.class);
  };
  const add = (type: Argument): void => {
    if (type.kind === "pointer" || type.kind === "reference") add(type.target);
    else if (type.kind === "array") add(type.element);
    else if (type.kind === "pack") type.elements.forEach(add);
    else if (type.kind === "enum") addScope(type.enum.scope);
    else if (type.kind === "class") {
      addClass(type.class);
      type.class.instance?.arguments.forEach(add);
    }
  };
  types.forEach(add);

  const limit = site.scope.chain.some((scope) => scope.kind === "template") ? Infinity : site.at;
  const query: Query = { site, name, wanted: "any" };
  const friends = [...classes].flatMap((of) => {
    const members = findContents(of, site)?.members;
    if (!members) return [];
    const declared = members.named(friendName(name)).filter(isFoundByArguments);
    return declared.flatMap((friend) => overloadsIn(resolve(members, friend)));
  });
  return [...friends, ...[...namespaces].flatMap((scope) => overloadsIn(inScope(scope, query, limit)))];
}
