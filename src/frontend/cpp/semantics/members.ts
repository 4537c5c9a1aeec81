// Access to members and elements, and what a name means in an expression.

import type { Entity, Subobject } from "../symbols/entities.js";
import { layoutOf } from "../symbols/layout.js";
import { lookUp } from "../symbols/lookup.js";
import { type Name, undeclared } from "../symbols/names.js";
import { refuse, reject, type Site } from "../symbols/scope.js";
import { classType, type CType, differenceType, pointerTo, qualify, voidType } from "../symbols/types.js";
import { distanceBetween, toBase } from "./conversions.js";
import { checkAccess } from "./probing.js";
import { constantTerm, lvalue, materialize, prvalue, type Term } from "./tree.js";

export function memberTerm(object: Term, subobject: Subobject): Term {
  const { type, declaration } = subobject;
  if (type.kind === "reference") {
    const pointer = pointerTo(type.target);
    const operand: Term = { kind: "member", ...lvalue(pointer), object, subobject };
    return dereference({ kind: "load", ...prvalue(pointer), operand }, type.target);
  }
  const qualifiers = declaration?.modifiers.has("mutable") ? { volatile: object.type.volatile } : object.type;
  return { kind: "member", type: qualify(type, qualifiers), category: object.category, object, subobject };
}

export const dereference = (operand: Term, type: CType): Term => ({ kind: "dereference", ...lvalue(type), operand });

export function elementAt(base: Term, index: number): Term {
  const type = base.type.kind === "array" ? base.type.element : base.type;
  return { kind: "element", type, category: base.category, base, index: constantTerm(differenceType, BigInt(index)) };
}

/** `*this`, if there is one. */
export function implicitObject(site: Site): Term | undefined {
  const entity = lookUp(site, "this");
  if (entity?.kind !== "value" || entity.term.type.kind !== "pointer") return undefined;
  return dereference(entity.term, entity.term.type.target);
}

export function fieldOf(site: Site, { owner, name }: Entity & { kind: "field" }): Subobject {
  const field = layoutOf(owner, site).subobjects.find((subobject) => subobject.name === name);
  return field ?? refuse(site, `the member '${name}' could not be read`);
}

/** `object` is what stands before `.` or `->`. */
export function termOfName(site: Site, { entity, name, qualifier, templateArguments }: Name, object?: Term): Term {
  switch (entity?.kind) {
    case undefined:
      return object ? reject(site, `there is no member named '${name}'`) : undeclared(site, name, qualifier);
    case "value":
      if (!object || object.kind === "local") return entity.term;
      return {
        kind: "comma",
        type: entity.term.type,
        category: entity.term.category,
        left: object,
        right: entity.term,
      };
    case "field": {
      const field = fieldOf(site, entity);
      if (field.declaration?.modifiers.has("mutable")) site.scope.program.writesThroughConst = true;
      if (field.declaration?.isPublic === false) checkAccess(site, entity.owner, name);
      // Without an object, as in `sizeof(S::member)`, the term is never evaluated.
      const unevaluated: Term = { kind: "held", what: "operand", ...lvalue(classType(entity.owner)) };
      const self = object ?? implicitObject(site);
      const isInside =
        self?.type.kind === "class" &&
        (object || !qualifier || distanceBetween(site, self.type, unevaluated.type) !== undefined);
      return memberTerm(isInside ? toBase(site, materialize(self), entity.owner) : unevaluated, field);
    }
    case "functions": {
      const owner = entity.overloads[0]?.owner;
      const self = object ?? (owner && implicitObject(site));
      const isInside = self && owner && distanceBetween(site, self.type, classType(owner)) !== undefined;
      return {
        kind: "overloads",
        ...lvalue(voidType),
        name,
        overloads: entity.overloads,
        templateArguments,
        object: isInside ? self : undefined,
      };
    }
    case "template":
      return refuse(site, `it leaves the template arguments of '${name}' to be deduced`);
    default:
      return (entity?.kind === "type" ? reject : refuse)(site, `'${name}' is not a value`);
  }
}
