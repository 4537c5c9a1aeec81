// What names stand for. Everything is made on demand from the positions in a scanned declaration, and a template is
// instantiated by reading its text again in a scope that binds its parameters. So no name is ever dependent while an
// expression is read, and there is no syntax tree to substitute into.

import type { Parser } from "web-tree-sitter";
import type { Coordinate, Storage } from "../../../ir/kernel.js";
import type { Definition, Term } from "../semantics/tree.js";
import type { Declaration } from "../syntax/scan.js";
import type { Source } from "../syntax/source.js";
import type { Argument, CType, MethodQualifiers } from "./types.js";
import type { Scope } from "./scope.js";

/** What the host compiler's target decides about C++'s types. */
export interface DataModel {
  readonly pointerSize: number;
  readonly longSize: number;
  /** Whether plain `char` is signed. It is, unless this says otherwise. */
  readonly charIsSigned?: boolean;
}

/** What all scopes of a unit share. */
export interface Program {
  readonly source: Source;
  readonly model: DataModel;
  readonly parser: Parser;
  /** The classes whose layouts have been worked out, and so must be checked. */
  readonly laidOut: Class[];
  /** The earliest place where the templates that the present kernel uses may be instantiated. */
  instantiatedAt: number;
  /** How deeply the readers have called each other. */
  depth: number;
  /** Whether any code read so far could write to an object through a pointer or reference to const. */
  writesThroughConst: boolean;
}

export type Entity =
  | { readonly kind: "type"; readonly type: CType }
  | { readonly kind: "namespace"; readonly scope: Scope }
  | { readonly kind: "template"; readonly template: Template }
  | { readonly kind: "functions"; readonly overloads: readonly Overload[] }
  /** A variable, enumerator or constant. `declared` is its type for `decltype`. */
  | { readonly kind: "value"; readonly term: Term; readonly declared: CType }
  | { readonly kind: "field"; readonly owner: Class; readonly name: string }
  | { readonly kind: "pack"; readonly elements: readonly Entity[] }
  /** A template parameter that is not bound yet, or a name that depends on one. */
  | { readonly kind: "pattern"; readonly type: CType };

export interface TemplateParameter {
  readonly kind: "type" | "constant" | "template";
  readonly name: string;
  readonly index: number;
  readonly isPack: boolean;
  /** Where a constant's declaration starts. */
  readonly start?: number | undefined;
  /** Where its default argument starts. */
  readonly fallback?: number | undefined;
}

/** A class, alias or variable template. */
export interface Template {
  readonly name: string;
  readonly scope: Scope;
  /** The definition of the primary template, if there is one. */
  readonly declaration: Declaration;
  readonly redeclarations: readonly Declaration[];
  readonly instances: Map<string, Entity>;
}

export interface Class {
  readonly name: string;
  readonly scope: Scope;
  readonly declaration: Declaration;
  readonly instance?: { readonly template: Template; readonly arguments: readonly Argument[] } | undefined;
  /** For a lambda: its captures, in the order of the fields. */
  readonly captures?: readonly Capture[];
  contents?: Contents;
  layout?: Layout | "pending";
}

export interface Capture {
  readonly name: string;
  readonly type: CType;
}

export interface Contents {
  /** The definition in force, which may be a specialisation's. */
  readonly declaration: Declaration;
  readonly members: Scope;
  readonly bases: Base[];
}

export interface Base {
  readonly class: Class;
  /** Unqualified names are not looked for in a base that depends on a template parameter. */
  readonly isDependent: boolean | "perhaps";
}

export interface Bits {
  /** From the least significant bit of the declared type's unit at the field's offset. */
  readonly shift: number;
  readonly width: number;
}

/** A base or data member. Bases and anonymous members have an empty name. */
export interface Subobject {
  readonly name: string;
  readonly type: CType;
  readonly offset: number;
  readonly isBase: boolean;
  readonly bits?: Bits | undefined;
  readonly declaration?: Declaration | undefined;
}

export interface Layout {
  readonly size: number;
  /** Without the padding at the end, where a derived class may use it. */
  readonly dataSize: number;
  readonly alignment: number;
  readonly isEmpty: boolean;
  readonly isUnion: boolean;
  readonly subobjects: readonly Subobject[];
}

export interface Enum {
  readonly name: string;
  readonly scope: Scope;
  readonly declaration: Declaration;
  readonly isScoped: boolean;
  contents?: EnumContents;
}

export interface EnumContents {
  readonly enumerators: Scope;
  readonly isFixed: boolean;
  underlying: CType;
  /** The type from which its promotion starts. */
  promoted: CType;
}

/** One declaration of a function or function template. */
export interface Overload {
  readonly declaration: Declaration;
  readonly scope: Scope;
  /** The class that it is a member of. */
  readonly owner: Class | undefined;
  readonly templateParameters: readonly TemplateParameter[] | undefined;
  /** By template arguments. Nothing where substitution failed. */
  readonly instances: Map<string, Routine | undefined>;
  pattern?: Signature;
}

export interface Parameter {
  readonly name: string;
  /** With its qualifiers, but an array is a pointer. */
  readonly type: CType;
  /** Where its default argument starts. */
  readonly fallback?: number | undefined;
  /** Whether it is one of the elements that a pack expanded to. */
  readonly inPack: boolean;
}

export interface Signature {
  readonly parameters: readonly Argument[];
  readonly variadic: boolean;
  readonly method: MethodQualifiers;
  readonly declared: readonly Parameter[];
  /** The names of the packs among the parameters, empty ones too. */
  readonly packs: readonly string[];
  /** The position after the parameters and their qualifiers. */
  readonly end: number;
}

export type SpecialMember = "default" | "copy" | "move" | "copyAssign" | "moveAssign";

/** A function that can be called: not a template, but perhaps an instance of one. */
export interface Routine {
  readonly name: string;
  readonly overload: Overload;
  readonly templateArguments: readonly Argument[];
  /** The overload's scope with the template arguments bound. */
  readonly scope: Scope;
  readonly parameters: readonly CType[];
  readonly signature: Signature;
  /** Set if it is a special member whose body the compiler writes. */
  readonly generated?: SpecialMember | undefined;
  result?: CType;
  definition?: Definition | "pending";
}

/** An automatic variable or parameter. The flags are final once its function has been read. */
export interface Local {
  readonly name: string;
  readonly type: CType;
  readonly alignment?: number | undefined;
  isAddressed?: boolean;
  isModified?: boolean;
}

/** An object that outlives a thread, or a constant. */
export interface Global {
  readonly name: string;
  readonly type: CType;
  readonly coordinate?: Coordinate | undefined;
  /** Whether it is a string literal. */
  readonly isLiteral?: boolean;
  readonly storage: () => Storage;
}
