// Classes: one entity for all declarations of a tag, and their members and bases, which are scanned on first use.

import { type Declaration, scanDeclarations } from "../syntax/scan.js";
import { afterAttributes } from "../syntax/skip.js";
import type { Base, Class, Contents, Entity } from "./entities.js";
import { definitionsOutside } from "./definitions.js";
import { namesIn, readList } from "./packs.js";
import { nested, outsideSubstitution, Reader, refuse, reject, type Scope, type Site } from "./scope.js";
import { readTypeName } from "./specifiers.js";
import { chooseSpecialization, type Placed } from "./templates.js";
import { classType } from "./types.js";

/** What a class or enum declaration in `scope` declares. */
export function tagEntity(scope: Scope, tag: Declaration): Entity {
  const { name, kind } = tag;
  return scope.memo(`tag ${name || tag.at}`, (): Entity => {
    const redeclarations = name ? scope.named(name).filter((other) => other.kind === kind) : [tag];
    const declaration = redeclarations.find((other) => other.body !== undefined) ?? tag;
    if (kind === "enum") {
      const isScoped = ["class", "struct"].includes(scope.program.source.text(declaration.declarator + 1));
      return { kind: "type", type: { kind: "enum", enum: { name, scope, declaration, isScoped } } };
    }
    if (declaration.templates.length === 0) return { kind: "type", type: classType({ name, scope, declaration }) };
    return { kind: "template", template: { name, scope, declaration, redeclarations, instances: new Map() } };
  });
}

/** Nothing if the class is never defined. */
export function findContents(of: Class, site: Site): Contents | undefined {
  return of.contents ?? nested(site, () => outsideSubstitution(site, () => readContents(of, site)));
}

export function contentsOf(of: Class, site: Site): Contents {
  return findContents(of, site) ?? reject(site, `'${of.name}' is not defined`);
}

function definitionOf(of: Class, site: Site): Placed | undefined {
  if (of.instance) return chooseSpecialization(site, of.instance.template, of.instance.arguments);
  if (of.declaration.body !== undefined) return of;
  return definitionsOutside(of.scope, of.name).find(({ declaration }) => declaration.kind === "class");
}

function readContents(of: Class, site: Site): Contents | undefined {
  const { declaration, scope } = definitionOf(of, site) ?? of;
  const { source } = scope.program;
  if (declaration.body === undefined) return undefined;
  const members = scope.child("class");
  members.class = of;
  for (const member of scanDeclarations(source, source.inside(declaration.body), declaration)) members.declare(member);
  // A base may mention the class itself, so the class is known before its bases are.
  const contents: Contents = { declaration, members, bases: [] };
  of.contents = contents;
  try {
    if (declaration.colon !== undefined)
      contents.bases.push(...readList(new Reader(scope, declaration.colon + 1), "{", readBase));
  } catch (error) {
    delete of.contents;
    throw error;
  }
  return contents;
}

function readBase(reader: Reader): Base {
  reader.at = afterAttributes(reader.source, reader.at);
  if (["public", "protected", "private"].includes(reader.text)) reader.next();
  if (reader.text === "virtual") refuse(reader, "it uses a class with a virtual base");
  const start = reader.at;
  const type = readTypeName(reader);
  if (type.kind !== "class") refuse(reader, "a base is not a class");
  return {
    class: type.class,
    isDependent: dependenceOf(reader.scope, namesIn(reader.scope, { start, end: reader.at })),
  };
}

/** Any name that is declared inside a template may stand for something that is made from its parameters. */
function dependenceOf(scope: Scope, names: readonly string[]): Base["isDependent"] {
  const { chain } = scope;
  const inTemplate = chain.slice(0, chain.findLastIndex(({ kind }) => kind === "template") + 1);
  const binds = ({ bindings }: Scope): boolean => names.some((name) => bindings.has(name));
  if (inTemplate.some((each) => each.kind === "template" && binds(each))) return true;
  const declares = (each: Scope): boolean =>
    binds(each) || names.some((name) => each.named(name).length > 0 || name === each.class?.name);
  return inTemplate.some(declares) && "perhaps";
}

/** Direct and indirect, nearest first. */
export function allBasesOf(of: Class, site: Site): Class[] {
  const direct = findContents(of, site)?.bases.map((base) => base.class) ?? [];
  return [...new Set([...direct, ...direct.flatMap((base) => allBasesOf(base, site))])];
}

/** How many derivations lead from `base` to `derived`: 0 for the same class, and nothing if none do. */
export function derivationDistance(derived: Class, base: Class, site: Site): number | undefined {
  if (derived === base) return 0;
  const distances = findContents(derived, site)?.bases.flatMap(
    (each) => derivationDistance(each.class, base, site) ?? [],
  );
  return distances?.length ? Math.min(...distances) + 1 : undefined;
}
