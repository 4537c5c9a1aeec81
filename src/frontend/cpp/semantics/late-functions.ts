// C++ looks a name up twice in a template: where the template is written, and, if the call depends on a parameter, again
// where it is instantiated. Here a template is read only once its arguments are known, so argument-dependent lookup
// offers every function of the unit. That is harmless unless the call settles on one that is declared after it. Such a
// choice stands only if the C++ compiler must make it too.

import type { Class, Enum, Routine } from "../symbols/entities.js";
import { isSameFunction } from "../symbols/functions.js";
import { refuse, type Site } from "../symbols/scope.js";
import type { Argument } from "../symbols/types.js";
import type { Candidate } from "./overloads.js";
import type { Term } from "./tree.js";

function firstDeclared({ scope, name, declaration }: Class | Enum): number {
  return Math.min(declaration.at, ...(name ? scope.named(name).map(({ at }) => at) : []));
}

/** Whether a type is made from one that did not yet exist at a position, which can then only have had it as a parameter. */
function isNewer(type: Argument, at: number): boolean {
  switch (type.kind) {
    case "pointer":
    case "reference":
      return isNewer(type.target, at);
    case "array":
      return isNewer(type.element, at);
    case "pack":
      return type.elements.some((element) => isNewer(element, at));
    case "enum":
      return firstDeclared(type.enum) > at;
    case "class":
      return firstDeclared(type.class) > at || !!type.class.instance?.arguments.some((each) => isNewer(each, at));
    default:
      return false;
  }
}

/** Refuses a call for which the C++ compiler may not have had the chosen function in view. */
export function checkInView(
  site: Site,
  chosen: Routine,
  candidates: readonly Candidate[],
  terms: readonly Term[],
): void {
  const { owner, scope, declaration } = chosen.overload;
  const isOwnFriend = scope.kind === "class" && site.scope.chain.includes(scope);
  if (owner || isOwnFriend || declaration.at < site.at) return;

  const isChosen = ({ routine }: Candidate): boolean => !!routine && isSameFunction(routine, chosen);
  const positionOf = ({ routine }: Candidate): number => routine?.overload.declaration.at ?? 0;
  const declared = Math.min(...candidates.filter(isChosen).map(positionOf));
  if (declared < site.at) return;

  const rivals = candidates.filter((candidate) => !isChosen(candidate));
  const isDependent = terms.some(({ type }) => isNewer(type, site.at));
  const mayBeBoundEarly = !isDependent && rivals.some((rival) => positionOf(rival) < site.at);
  // Outside a function's body, finding nothing is an outcome too: it rules a template out.
  const mayBeInstantiatedEarly = declared > scope.program.instantiatedAt && (rivals.length > 0 || !site.scope.function);
  if (mayBeBoundEarly || mayBeInstantiatedEarly)
    refuse(site, `a template may or may not see the '${chosen.name}' that is declared after it`);
}
