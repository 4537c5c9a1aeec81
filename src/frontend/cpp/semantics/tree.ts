// Function bodies with all of C++'s implicit steps spelt out: names resolved, overloads chosen, conversions and
// temporaries inserted. A function is read into this form once, and lowered to IR at each call.
//
// A glvalue denotes an object. A prvalue of scalar type is a value, and one of class or array type is a recipe that
// initialises whichever object it is given to.

import type { BinaryOperator, Comparison, UnaryOperator } from "../../../ir/kernel.js";
import type { Unsupported } from "../../../diagnostic.js";
import type { Global, Local, Overload, Routine, Subobject } from "../symbols/entities.js";
import type { Site } from "../symbols/scope.js";
import { type Argument, type CType, referenceTo, unqualified, voidType } from "../symbols/types.js";

export type Category = "lvalue" | "xvalue" | "prvalue";

/** A typed expression. Its type is never a reference. */
export type Term = { readonly type: CType; readonly category: Category } & (
  | { readonly kind: "constant"; readonly value: bigint | number; readonly isLiteral?: boolean }
  | { readonly kind: "local"; readonly local: Local }
  | { readonly kind: "global"; readonly global: Global }
  /** A subobject. For a reference member it is the pointer that implements it. */
  | { readonly kind: "member"; readonly object: Term; readonly subobject: Subobject }
  /** `base` is an array or a pointer. */
  | { readonly kind: "element"; readonly base: Term; readonly index: Term }
  | { readonly kind: "dereference" | "address" | "load" | "temporary"; readonly operand: Term }
  /** Between scalar types, or to void. */
  | { readonly kind: "convert"; readonly operand: Term }
  /** The same object with other qualifiers or another category. */
  | { readonly kind: "view"; readonly operand: Term }
  /** Moves a pointer between a class and its base. A null pointer stays null. */
  | { readonly kind: "adjust"; readonly operand: Term; readonly bytes: number }
  | { readonly kind: "unary"; readonly operator: UnaryOperator; readonly operand: Term }
  | { readonly kind: "binary"; readonly operator: BinaryOperator; readonly left: Term; readonly right: Term }
  | { readonly kind: "compare"; readonly operator: Comparison; readonly left: Term; readonly right: Term }
  | { readonly kind: "logical"; readonly operator: "and" | "or"; readonly left: Term; readonly right: Term }
  | { readonly kind: "comma"; readonly left: Term; readonly right: Term }
  | { readonly kind: "conditional"; readonly condition: Term; readonly then: Term; readonly else: Term }
  /** `value` is a scalar, or an object whose bytes are copied. */
  | { readonly kind: "assign"; readonly target: Term; readonly value: Term }
  /** `+=`, `++` and their kin. `value` is computed from the `held` terms for the old value and the operand. */
  | { readonly kind: "update"; readonly target: Term; readonly operand: Term; readonly value: Term }
  | { readonly kind: "held"; readonly what: "old" | "operand" }
  /** A constructor gets its object from the context, and a method as its first argument. */
  | {
      readonly kind: "call";
      readonly routine: Routine;
      readonly arguments: readonly Term[];
      readonly site: Site;
      readonly isRightToLeft?: boolean;
    }
  /** A function of the compiler, which has no declaration. */
  | { readonly kind: "builtin"; readonly name: string; readonly arguments: readonly Term[]; readonly site: Site }
  /** Builds one `object` of `size` bytes, or `count` of them, on the heap or at `place`. `value` initialises each. */
  | {
      readonly kind: "new";
      readonly object: CType;
      readonly size: number;
      readonly place: Term | undefined;
      readonly count: Term | undefined;
      readonly value: Term;
    }
  /** Initialises by copying the bytes of an object. */
  | { readonly kind: "copy"; readonly operand: Term }
  /** Initialises piece by piece. `self` is `this` for the parts. */
  | {
      readonly kind: "parts";
      readonly parts: readonly Part[];
      readonly zeroFirst?: boolean;
      readonly self?: Local | undefined;
      /** In a constructor, the temporaries of each part end before the next part starts. */
      readonly areSeparate?: boolean;
    }
  /** The last two exist only until their context gives them a meaning. */
  | { readonly kind: "braces"; readonly elements: readonly Term[]; readonly designators: ReadonlyMap<Term, string> }
  | {
      readonly kind: "overloads";
      readonly name: string;
      readonly overloads: readonly Overload[];
      readonly templateArguments: readonly Argument[] | undefined;
      readonly object: Term | undefined;
    }
);

export type TermOf<Kind extends Term["kind"]> = Extract<Term, { kind: Kind }>;

export interface Part extends Pick<Subobject, "type" | "offset" | "bits"> {
  readonly value: Term;
  readonly isBase?: boolean;
  /** For this many array elements in a row. */
  readonly count?: number;
}

/** A typed statement. `at` is its position. */
export type Step = { readonly at: number } & (
  | { readonly kind: "evaluate"; readonly term: Term }
  | { readonly kind: "declare"; readonly local: Local; readonly value: Term }
  /** In a constructor: initialises the object. */
  | { readonly kind: "construct"; readonly value: Term }
  | { readonly kind: "scope"; readonly body: readonly Step[] }
  | { readonly kind: "if"; readonly condition: Term; readonly then: Step; readonly else: Step | undefined }
  /** `prelude` declares a variable in the condition. */
  | {
      readonly kind: "loop";
      readonly prelude: readonly Step[];
      readonly condition: Term | undefined;
      readonly testsFirst: boolean;
      readonly body: Step;
      readonly step: Step | undefined;
    }
  | { readonly kind: "switch"; readonly value: Term; readonly body: readonly Step[] }
  /** `default` has no value. */
  | { readonly kind: "case"; readonly value: bigint | undefined }
  | { readonly kind: "label"; readonly name: string }
  | { readonly kind: "goto"; readonly name: string }
  | { readonly kind: "break" | "continue" }
  /** `named` is the local that it returns, if it returns just that. */
  | { readonly kind: "return"; readonly value: Term | undefined; readonly named?: Local | undefined }
  /** A branch that could not be read. That matters only if it can be taken. */
  | { readonly kind: "refused"; readonly error: Unsupported }
);

export type StepOf<Kind extends Step["kind"]> = Extract<Step, { kind: Kind }>;

export interface Definition {
  /** `this`, a pointer. */
  readonly self: Local | undefined;
  readonly parameters: readonly Local[];
  readonly result: CType;
  readonly body: Step;
  /** The local that every `return` names. It is built in the caller's object, and never copied. */
  readonly returned?: Local | undefined;
  /** Where each label is last jumped to. */
  readonly lastJumps: ReadonlyMap<string, number>;
}

/** What is known of a function while its body is read. */
export interface FunctionContext {
  readonly name: string;
  /** It has `auto` in it until the first `return`. */
  result: CType;
  readonly returns: StepOf<"return">[];
  readonly lastJumps: Map<string, number>;
  /** The type of the value in the innermost `switch`. */
  switchType?: CType | undefined;
}

export const prvalue = (type: CType): { type: CType; category: Category } => ({ type, category: "prvalue" });
export const lvalue = (type: CType): { type: CType; category: Category } => ({ type, category: "lvalue" });

export function constantTerm(type: CType, value: bigint | number): Term {
  return { kind: "constant", ...prvalue(unqualified(type)), value };
}

export const nothing: Term = { kind: "parts", ...prvalue(voidType), parts: [] };

export function localTerm(local: Local): Term {
  return { kind: "local", ...lvalue(local.type.kind === "reference" ? local.type.target : local.type), local };
}

export const asXvalue = (operand: Term): Term => ({ kind: "view", type: operand.type, category: "xvalue", operand });

/** The type and category of a call or cast whose result is declared as `type`. */
export function resultOf(type: CType): { type: CType; category: Category } {
  if (type.kind === "reference") return { type: type.target, category: type.rvalue ? "xvalue" : "lvalue" };
  return prvalue(type.kind === "class" ? type : unqualified(type));
}

/** What `decltype` gives for an expression that is not a plain name. */
export function typeWithCategory(term: Term): CType {
  return term.category === "prvalue" ? term.type : referenceTo(term.type, term.category === "xvalue");
}

export function materialize(term: Term): Term {
  return term.category === "prvalue" ? { kind: "temporary", type: term.type, category: "xvalue", operand: term } : term;
}

/** Records, on the local that an object is part of, that it is written or that its address is taken. */
export function noteUse(term: Term, use: Pick<Local, "isAddressed" | "isModified">): void {
  switch (term.kind) {
    case "local":
      term.local.isAddressed ||= !!use.isAddressed;
      term.local.isModified ||= !!use.isModified;
      return;
    case "member":
      return noteUse(term.object, use);
    case "element":
      return term.base.type.kind === "array" ? noteUse(term.base, use) : undefined;
    case "view":
      return noteUse(term.operand, use);
    case "comma":
      return noteUse(term.right, use);
    case "assign":
    case "update":
      return noteUse(term.target, use);
    case "conditional":
      noteUse(term.then, { ...use, isAddressed: true });
      return noteUse(term.else, { ...use, isAddressed: true });
    default:
  }
}
