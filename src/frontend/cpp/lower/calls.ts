// Inlines calls. Each gets fresh variables for its parameters and locals, and a block that its `return`s leave.

import type { Expression } from "../../../ir/kernel.js";
import { definitionOf } from "../semantics/bodies.js";
import type { Definition, Term, TermOf } from "../semantics/tree.js";
import type { Local, Routine } from "../symbols/entities.js";
import { isMethod } from "../symbols/functions.js";
import { layoutOf } from "../symbols/layout.js";
import { constructorName } from "../syntax/skip.js";
import { addressOfTerm, discard, initialize, readObject, valueOf } from "./expressions.js";
import type { Frame, Lowering, Place } from "./lowering.js";
import { isFixed } from "./machine.js";
import { destroyLater } from "./memory.js";
import { lowerPrimitive, primitiveFor } from "./primitives.js";
import { createLocal, lowerStep } from "./statements.js";

/** What the caller does with the result. */
export interface Use {
  /** Where a class result goes. */
  readonly object?: Expression;
  /** It reads the scalar that a returned reference refers to. The callee does so, and `min(a, b)` needs no address. */
  readonly readsResult?: boolean;
  readonly isDiscarded?: boolean;
}

const depthLimit = 200;

/** Gives a scalar's value or a reference's address. */
export function lowerCall(lowering: Lowering, call: TermOf<"call" | "builtin">, use: Use = {}): Expression | undefined {
  const { machine } = lowering;
  const { location } = machine;
  lowering.moveTo(call.site.at);
  const result = lowerLocated(lowering, call, use);
  machine.location = location;
  return result;
}

function lowerLocated(lowering: Lowering, call: TermOf<"call" | "builtin">, use: Use): Expression | undefined {
  if (call.kind === "builtin") return lowerPrimitive(lowering, call.name, call, use);
  const { routine, site } = call;
  const primitive = primitiveFor(lowering, routine);
  if (primitive) return lowerPrimitive(lowering, primitive, call, use);
  const { modifiers } = routine.overload.declaration;
  if (
    lowering.machine.isEvaluating &&
    !modifiers.has("constexpr") &&
    !modifiers.has("consteval") &&
    !routine.generated
  ) {
    lowering.refuse(`a constant expression calls '${routine.name}'`);
  }
  if (routine.signature.variadic) lowering.refuse(`it calls '${routine.name}', which takes any number of arguments`);
  // The call may be virtual, and a class with virtual functions has no layout.
  if (routine.overload.owner && isMethod(routine.overload)) layoutOf(routine.overload.owner, site);
  const definition = definitionOf(routine, site);
  const { self, parameters } = definition;
  const isConstructor = routine.name === constructorName;
  const places = new Map<Local, Place>();
  if (self && isConstructor && use.object) places.set(self, { kind: "value", value: use.object });

  const bindings = (self && !isConstructor ? [self, ...parameters] : parameters).map(
    (local, index) => [local, call.arguments[index]] as const,
  );
  for (const [local, term] of call.isRightToLeft ? bindings.reverse() : bindings) {
    const place = createLocal(
      lowering,
      { ...local },
      term ?? lowering.refuse(`a call of '${routine.name}' lacks an argument`),
    );
    if (place.kind === "memory") destroyLater(lowering, place.address, local.type);
    places.set(local, place);
  }
  // Recursion on fixed arguments may come to an end, as `factorial(5)` does.
  const isKnown =
    [...places.values()].every((place) => place.kind === "value" && isFixed(place.value)) && places.size > 0;
  const isRecursive = lowering.active.includes(definition);
  if (isRecursive && ((!isKnown && !lowering.machine.isEvaluating) || lowering.active.length >= depthLimit)) {
    lowering.refuse(`it calls '${routine.name}' recursively`);
  }
  return inline(lowering, routine.name, definition, places, use);
}

export function inlineMethod(lowering: Lowering, routine: Routine, object: Expression): void {
  const definition = definitionOf(routine, lowering.site);
  const { location } = lowering.machine;
  inline(
    lowering,
    "destructor",
    definition,
    new Map(definition.self && [[definition.self, { kind: "value", value: object }]]),
    {},
  );
  lowering.machine.location = location;
}

export function inline(
  lowering: Lowering,
  name: string,
  definition: Definition,
  places: ReadonlyMap<Local, Place>,
  { object, readsResult }: Use,
): Expression | undefined {
  if (lowering.active.length >= depthLimit) lowering.refuse(`its calls nest more than ${depthLimit} deep`);
  const { machine, frame: caller } = lowering;
  const { result: type } = definition;
  const label = /^\w+$/.test(name) ? name : "call";
  const end = lowering.target(label);
  const scalarType = type.kind === "reference" && readsResult ? type.target : type;
  const result =
    type.kind === "void" || type.kind === "class" ? undefined : lowering.variable(label, lowering.scalar(scalarType));
  const returned: Expression[] = [];

  const give = (term: Term): void => {
    if (!result) return object ? initialize(lowering, object, type, term) : discard(lowering, term);
    const lower = type.kind !== "reference" ? valueOf : readsResult ? readObject : addressOfTerm;
    const value = lower(lowering, term);
    if (lower === readObject && lowering.cleanups.length > end.depth)
      lowering.refuse(`a destructor in '${name}' may change the object to which it returns a reference`);
    returned.push(value);
    lowering.assign(result, value);
  };
  const onReturn = (term: Term | undefined): void => {
    if (term) lowering.scoped(() => give(term));
    lowering.jump(end);
  };
  const frame: Frame = { definition, places: new Map(places), jumps: new Map(), onReturn, object };

  lowering.frame = frame;
  lowering.active.push(definition);
  machine.block(end.label, () => lowerStep(lowering, definition.body));
  lowering.active.pop();
  lowering.frame = caller;
  const [only, another] = returned;
  return only && !another && isFixed(only) ? only : result && machine.read(result);
}
