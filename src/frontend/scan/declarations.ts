// Cuts a unit into the declarations of its namespaces and classes. It reads only their heads: a function's body is
// crossed in one step, so host code is never parsed and cannot be misparsed. So are the namespaces and classes of system
// headers that hold nothing of CUDA, which are most of a unit.

import { classKeys, groupsDeclarator, isQualifier, specifiers, typeOperators } from "./declarators.js";
import { type Span, type Syntax, words } from "./syntax.js";

export interface Declaration extends Span {
  /** `extern "C" { … }` counts as a namespace. Directives and access labels are each an `other`. */
  readonly kind: "function" | "class" | "namespace" | "other";
  /** The names of the namespaces around it, from the outermost; an unnamed one is "". */
  readonly namespaces: readonly string[];
  readonly isMember: boolean;
  /** What lies between the brackets of its last `template <…>`. */
  readonly template: Span | undefined;
  /** The first token after any `template <…>`. */
  readonly head: number;
  /** The `(` of a function's parameters. */
  readonly parameters: number | undefined;
  /** The `{` of a definition, unless it is one that was crossed as part of a library. */
  readonly body: number | undefined;
  readonly members: readonly Declaration[];
}

type Scope = Pick<Declaration, "namespaces" | "isMember"> & { readonly depth: number };
type Shape = Pick<Declaration, "kind" | "end" | "parameters" | "body">;

/** Host compilers refuse deeper nesting than this. */
const maxDepth = 256;
const accessLabels = words("public private protected");
const takesOperand = new Set([...typeOperators, ...words("noexcept throw explicit requires asm __asm __asm__")]);
const neverFunctions = words("typedef using static_assert __constant__ __managed__ __shared__");

export function readDeclarations(syntax: Syntax): Declaration[] {
  return readScope(syntax, { start: 0, end: syntax.tokens.length }, { namespaces: [], isMember: false, depth: 0 });
}

/** The declarations and all their members, in the order of the text. */
export function flatten(declarations: readonly Declaration[], all: Declaration[] = []): Declaration[] {
  for (const declaration of declarations) {
    all.push(declaration);
    flatten(declaration.members, all);
  }
  return all;
}

/** Where `word` stands in the declaration itself, rather than in its body or parameters. */
export function findSpecifier(syntax: Syntax, declaration: Declaration, word: string): number | undefined {
  const end = declaration.kind === "function" ? (declaration.body ?? declaration.end) : declaration.end;
  for (let i = declaration.head; i < end && syntax.text(i) !== "="; i = syntax.next(i)) {
    if (syntax.text(i) === word) return i;
  }
  return undefined;
}

/** A function's name as written, with any qualification and template arguments, and the word that is the name proper. */
export function functionName(syntax: Syntax, parameters: number): Span & { readonly word: number } {
  const end = syntax.text(parameters - 1) === ")" ? parameters - 1 : parameters;
  const wordBefore = (index: number): number =>
    (syntax.text(index - 1).endsWith(">") ? (syntax.openingAngle(index - 1) ?? index) : index) - 1;
  const word = wordBefore(end);
  let start = word;
  while (syntax.text(start - 1) === "::" && syntax.text(start - 2) !== "void") start = wordBefore(start - 1);
  return { start, end, word };
}

function readScope(syntax: Syntax, span: Span, scope: Scope): Declaration[] {
  const declarations: Declaration[] = [];
  for (let start = span.start; start < span.end && scope.depth <= maxDepth;) {
    const declaration = readDeclaration(syntax, { start, end: span.end }, scope);
    declarations.push(declaration);
    start = Math.max(declaration.end, start + 1);
  }
  return declarations;
}

function readDeclaration(syntax: Syntax, rest: Span, scope: Scope): Declaration {
  let head = rest.start;
  let template: Span | undefined;
  while (syntax.text(head) === "template" && syntax.text(head + 1) === "<") {
    const end = syntax.afterTerm(head);
    template = { start: head + 2, end: end - 1 };
    head = end;
  }
  const shape = readShape(syntax, { start: head, end: rest.end });
  const { kind, end, parameters } = shape;
  const body = isPlainLibrary(syntax, shape) ? undefined : shape.body;
  const { namespaces, isMember } = scope;
  let members: Declaration[] = [];
  if (body !== undefined && kind !== "function") {
    const names = kind === "namespace" ? namespaceNames(syntax, { start: head, end: body }) : [];
    const inner = { namespaces: [...namespaces, ...names], isMember: kind === "class", depth: scope.depth + 1 };
    members = readScope(syntax, syntax.inside(body), inner);
  }
  return { kind, start: rest.start, end, namespaces, isMember, template, head, parameters, body, members };
}

/** The C library's `extern "C"` blocks do not count, since a program's own names may meet theirs. */
function isPlainLibrary(syntax: Syntax, { kind, body, end }: Shape): boolean {
  if (kind === "function" || body === undefined || syntax.at(body - 1).kind === "string") return false;
  for (let i = body; i < end; i++) {
    const token = syntax.at(i);
    if (!token.library || isQualifier(token)) return false;
  }
  return true;
}

function namespaceNames(syntax: Syntax, head: Span): string[] {
  const keyword = syntax.find(head, "namespace");
  if (keyword === undefined) return [];
  const names: string[] = [];
  for (let i = keyword + 1; i < head.end; i = Math.max(i + 1, syntax.afterAttribute(i))) {
    if (syntax.isWord(i) && syntax.afterAttribute(i) === i && syntax.text(i) !== "inline") names.push(syntax.text(i));
  }
  return names.length > 0 ? names : [""];
}

function readShape(syntax: Syntax, { start, end: limit }: Span): Shape {
  const other = (end: number): Shape => ({ kind: "other", end, parameters: undefined, body: undefined });
  if (syntax.at(start).kind === "directive") return other(start + 1);
  if (accessLabels.has(syntax.text(start)) && syntax.text(start + 1) === ":") return other(start + 2);

  let key: string | undefined;
  let mayBeFunction = true;
  for (let i = start; i < limit;) {
    const text = syntax.text(i);
    if (text === ";" || text === "=") return other(Math.min(syntax.endOfStatement(i) + 1, limit));
    if (text === "{") {
      const opensNamespace = key === "namespace" || syntax.at(i - 1).kind === "string";
      if (opensNamespace) return { kind: "namespace", end: syntax.next(i), parameters: undefined, body: i };
      const end = Math.min(syntax.endOfStatement(i) + 1, limit);
      return key === undefined || key === "enum" ? other(end) : { kind: "class", end, parameters: undefined, body: i };
    }
    if (text === "operator" && mayBeFunction) {
      const parameters = syntax.find({ start: syntax.next(i + 1), end: limit }, "(");
      if (parameters !== undefined) return readFunction(syntax, parameters, limit);
    }
    if (text === "(" && mayBeFunction) {
      const parameters = parametersFrom(syntax, i);
      if (parameters !== undefined) return readFunction(syntax, parameters, limit);
      mayBeFunction = false;
    }
    if (classKeys.has(text) || text === "namespace") key ??= text;
    if (neverFunctions.has(text)) mayBeFunction = false;
    if (takesOperand.has(text) && syntax.text(i + 1) === "(") i = syntax.next(i + 1);
    else i = Math.max(syntax.afterTerm(i), syntax.afterAttribute(i));
  }
  return other(limit);
}

/** Given a declaration's first parenthesis, the one that opens its parameters, unless it declares a variable. */
function parametersFrom(syntax: Syntax, open: number): number | undefined {
  const first = syntax.at(open + 1);
  if (first.kind === "number" || first.kind === "string" || first.kind === "character" || first.text === "-") {
    return undefined;
  }
  if (groupsDeclarator(syntax, open)) {
    const inner = syntax.find(syntax.inside(open), "(");
    return inner !== undefined && syntax.isWord(inner - 1) && !specifiers.has(syntax.text(inner - 1))
      ? inner
      : undefined;
  }
  return syntax.text(syntax.next(open)) === "(" ? syntax.next(open) : open;
}

function readFunction(syntax: Syntax, parameters: number, limit: number): Shape {
  let inInitializers = false;
  for (let i = syntax.next(parameters); i < limit; i = syntax.afterTerm(i)) {
    const text = syntax.text(i);
    if (text === ";") return { kind: "function", end: i + 1, parameters, body: undefined };
    if (text === ":") inInitializers = true;
    if (text !== "{") continue;
    const initializesMember = inInitializers && (syntax.isWord(i - 1) || syntax.text(i - 1).endsWith(">"));
    if (initializesMember || endsRequirement(syntax, i)) continue;
    let end = syntax.next(i);
    while (syntax.text(end) === "catch") end = syntax.next(syntax.next(end + 1));
    return { kind: "function", end, parameters, body: i };
  }
  return { kind: "function", end: limit, parameters, body: undefined };
}

/** Whether the brace at `open` is that of `requires requires (T x) { … }`. */
function endsRequirement(syntax: Syntax, open: number): boolean {
  const keyword = syntax.text(open - 1) === ")" ? syntax.previous(open - 1) : open - 1;
  return syntax.text(keyword) === "requires" && words("requires && ||").has(syntax.text(keyword - 1));
}
