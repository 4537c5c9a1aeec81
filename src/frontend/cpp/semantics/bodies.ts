// Reads a function's definition, once, when it is first needed: parameters, a constructor's initialisers, and body.

import { bindParameters } from "../symbols/declarators.js";
import { findDefinition } from "../symbols/definitions.js";
import type { Class, Local, Routine, Subobject } from "../symbols/entities.js";
import { isMethod, signatureIn, writtenResult } from "../symbols/functions.js";
import { layoutOf } from "../symbols/layout.js";
import { readName } from "../symbols/names.js";
import { readList } from "../symbols/packs.js";
import { nested, outsideSubstitution, Reader, refuse, type Scope, type Site } from "../symbols/scope.js";
import { readTypeName } from "../symbols/specifiers.js";
import type { Placed } from "../symbols/templates.js";
import {
  classType,
  type CType,
  hasAuto,
  keysOf,
  pointerTo,
  same,
  sameUnqualified,
  voidType,
  withQualifiers,
} from "../symbols/types.js";
import { outlineOf } from "../syntax/outline.js";
import { constructorName } from "../syntax/skip.js";
import { readInitialized } from "./declarations.js";
import { bindThis, partsOf } from "./initialization.js";
import { bindCaptures } from "./lambdas.js";
import { fieldOf } from "./members.js";
import { memberwiseAssignment, memberwiseCopy, sourceOf, specialKindOf } from "./special-members.js";
import { readBlock } from "./statements.js";
import { type Definition, type FunctionContext, type Part, prvalue, type Step, type Term } from "./tree.js";

export function definitionOf(routine: Routine, site: Site): Definition {
  if (routine.definition === "pending") refuse(site, `it calls '${routine.name}' recursively`);
  if (routine.definition) return routine.definition;
  routine.definition = "pending";
  try {
    return (routine.definition = outsideSubstitution(site, () => nested(site, () => locateAndRead(routine, site))));
  } finally {
    if (routine.definition === "pending") delete routine.definition;
  }
}

function locateAndRead(routine: Routine, site: Site): Definition {
  const { overload, templateArguments } = routine;
  const placed = routine.generated
    ? { declaration: overload.declaration, scope: routine.scope }
    : findDefinition(routine);
  if (!placed) refuse(site, `it calls '${routine.name}', which is not defined in this file`);
  // All declarations of a function share one definition, and so its shared memory.
  const key = `body ${placed.declaration.at} ${routine.generated} ${keysOf(templateArguments)}`;
  const isMereFriend = overload.declaration.modifiers.has("friend") && placed.declaration !== overload.declaration;
  return (isMereFriend ? overload.scope.namespace : overload.scope).memo(key, () => readDefinition(placed, routine));
}

/** `routine` is left out for a kernel, which is no member and returns nothing. */
export function readDefinition({ declaration, scope: parent }: Placed, routine?: Routine): Definition {
  const site = { scope: parent, at: declaration.at };
  const outer = parent.child("block");
  const scope = outer.child("block");
  const signature = routine?.generated ? routine.signature : signatureIn(parent, declaration);
  const parameters = bindParameters(scope, signature);
  const isConstructor = routine?.name === constructorName;
  const owner = routine && (isConstructor || isMethod(routine.overload)) ? routine.overload.owner : undefined;
  const self = owner && { name: "this", type: pointerTo(withQualifiers(classType(owner), signature.method)) };
  if (owner?.captures && self) bindCaptures(outer, owner, self, { const: declaration.modifiers.has("const") });
  else if (self) bindThis(outer, self);

  const result =
    !routine || isConstructor ? voidType : (routine.result ?? writtenResult(parent, declaration, signature));
  const context: FunctionContext = {
    name: isConstructor ? (owner?.name ?? "") : declaration.name,
    result,
    returns: [],
    lastJumps: new Map(),
  };
  scope.function = context;
  const steps: Step[] = [];
  const { at, body, colon } = declaration;
  const [source] = parameters;
  const special = routine && body === undefined ? specialKindOf(routine) : undefined;
  if (routine && body === undefined && !special) refuse(site, `it calls '${routine.name}', which the compiler writes`);
  if (owner && self && source && special?.endsWith("Assign"))
    steps.push(...memberwiseAssignment(site, owner, self, source));
  else if (source && special) steps.push({ kind: "construct", at, value: memberwiseCopy(site, sourceOf(source)) });
  else if (owner && self && isConstructor)
    steps.push({ kind: "construct", at, value: readMemberInitializers(scope, owner, self, colon) });
  const block =
    body === undefined ? undefined : readBlock(scope, outlineOf(scope.program.parser, scope.program.source, body));
  if (block) steps.push(block);

  const named = context.returns[0]?.named;
  const isReturned =
    named &&
    block?.body.some((step) => step.kind === "declare" && step.local === named) &&
    context.returns.every((step) => step.named === named);
  return {
    self,
    parameters,
    result: hasAuto(context.result) ? voidType : context.result,
    body: { kind: "scope", at, body: steps },
    returned: isReturned && !named.alignment ? named : undefined,
    lastJumps: context.lastJumps,
  };
}

/** An entry of a constructor's initialiser list: a field, or else a base or the class itself. */
interface MemberInitializer {
  readonly field: Subobject | undefined;
  readonly type: CType;
  readonly value: Term;
}

function readMemberInitializer(reader: Reader, members: Scope): MemberInitializer {
  const { site } = reader;
  const isPlain = reader.peek() === "(" || reader.peek() === "{";
  const entity = isPlain ? readName(reader.fork(), "any", members).entity : undefined;
  const field = entity?.kind === "field" ? fieldOf(site, entity) : undefined;
  const known = field?.type ?? (entity?.kind === "type" ? entity.type : undefined);
  if (known) reader.next();
  const type = known ?? readTypeName(reader);
  return { field, type, value: readInitialized(reader, type).value };
}

function readMemberInitializers(scope: Scope, owner: Class, self: Local, colon: number | undefined): Term {
  const site = { scope, at: colon ?? owner.declaration.at };
  const members = owner.contents?.members ?? scope;
  const list =
    colon === undefined
      ? []
      : readList(new Reader(scope, colon + 1), "{", (reader) => readMemberInitializer(reader, members));
  const delegation = list.find(({ field, type }) => !field && same(type, classType(owner)));
  if (delegation) return delegation.value;

  const given = (subobject: Subobject): Term | undefined => {
    const { type, name, isBase } = subobject;
    const entry = list.find((each) =>
      isBase ? !each.field && sameUnqualified(each.type, type) : each.field === subobject,
    );
    if (entry || name || isBase || type.kind !== "class") return entry?.value;
    const parts = layoutOf(type.class, site).subobjects.flatMap((inner): Part[] => {
      const value = given(inner);
      return value ? [{ ...inner, value }] : [];
    });
    return parts.length > 0 ? { kind: "parts", ...prvalue(type), parts } : undefined;
  };
  return { kind: "parts", ...prvalue(classType(owner)), parts: partsOf(site, owner, self, given), areSeparate: true };
}
