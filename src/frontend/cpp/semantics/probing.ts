// A program that compiles breaks none of C++'s rules, so most need no checking. But a template can probe for what would
// be an error, with `decltype` or a trait, and choose by the answer. These are the rules that only such a probe meets.

import { derivationDistance } from "../symbols/classes.js";
import type { Class, Routine, SpecialMember, Subobject } from "../symbols/entities.js";
import { instanceOf, isDeleted, isLambda } from "../symbols/functions.js";
import { layoutOf } from "../symbols/layout.js";
import { refuse, reject, type Scope, type Site } from "../symbols/scope.js";
import { classOf, type CType, innermostElement, sameUnqualified } from "../symbols/types.js";
import { assignmentsOf, constructorsOf, specialKindOf } from "./special-members.js";
import type { Term } from "./tree.js";

/** Probes stand in signatures and template arguments. In a function's body, an error would have stopped the build. */
const mayProbe = (site: Site): boolean => site.scope.function === undefined;

/** Friends are not followed, so a member that is not public may or may not be within reach. */
export function checkAccess(site: Site, owner: Class, name: string): void {
  const isHeir = ({ class: around }: Scope): boolean =>
    !!around && derivationDistance(around, owner, site) !== undefined;
  if (mayProbe(site) && !site.scope.chain.some(isHeir))
    refuse(site, `a template may be testing for '${name}', which is not public`);
}

export function checkCallable(site: Site, { name, generated, overload }: Routine): void {
  const { owner, scope, declaration } = overload;
  if (!owner || !mayProbe(site)) return;
  if (!declaration.isPublic && !isLambda(scope, declaration)) checkAccess(site, owner, name);
  if (generated && cannotWrite(site, owner, generated)) reject(site, "it calls a deleted function");
}

/** `T{x}` is an error if it narrows. A parameter or a `declval` has no value by which to tell. */
export function checkNarrowing(site: Site, term: Term, type: CType): void {
  const isStandIn = term.kind === "local" || (term.kind === "call" && term.category !== "prvalue");
  const converts = term.type.kind === "arithmetic" && type.kind === "arithmetic" && !sameUnqualified(term.type, type);
  if (mayProbe(site) && isStandIn && converts) refuse(site, "a template may be testing whether a conversion narrows");
}

/** Whether the compiler deletes a special member that is left to it. */
function cannotWrite(site: Site, of: Class, kind: SpecialMember): boolean {
  const { subobjects, isUnion } = layoutOf(of, site);
  const prevents = ({ type, declaration }: Subobject): boolean => {
    if (kind === "default" && declaration?.initializer !== undefined) return false;
    const inner = classOf(innermostElement(type));
    const isFixed = type.kind === "reference" || !!type.const;
    if (kind.endsWith("Assign") && isFixed) return true;
    return inner ? lacks(site, inner, kind) : kind === "default" && isFixed && !isUnion;
  };
  return subobjects.some(prevents);
}

export function lacks(site: Site, of: Class, kind: SpecialMember): boolean {
  const all = kind.endsWith("Assign") ? assignmentsOf(of, site) : constructorsOf(of, site);
  const own = all
    .flatMap((each) => (each.templateParameters ? [] : (instanceOf(site, each) ?? [])))
    .filter((routine) => specialKindOf(routine) === kind);
  if (own.length === 0 && kind.startsWith("move")) return lacks(site, of, kind === "move" ? "copy" : "copyAssign");
  if (own.length === 0) return kind !== "default" || all.every((each) => !each.templateParameters);
  return own.every(({ overload, generated }) => isDeleted(overload) || (generated && cannotWrite(site, of, kind)));
}
