// Finds the names that a declaration declares. With no table of types, it leans on one rule of C++: a declaration has
// exactly one type, so the first name that could be a type is the type, and the next name is the one being declared.

import type { Token } from "../tokens.js";
import { type Span, type Syntax, words } from "./syntax.js";

export const builtinTypes = words(
  "void bool char short int long float double signed unsigned wchar_t char8_t char16_t char32_t __int128 auto",
);
export const cudaQualifiers = words(
  "__global__ __device__ __host__ __shared__ __constant__ __managed__ __grid_constant__ __noinline__",
);
export const inlineWords = ["inline", "__inline", "__inline__"] as const;
export const classKeys = words("struct class union enum");
export const typeOperators = words("decltype typeof __typeof __typeof__");
/** Words that may stand in a declaration without being its type or its name. */
export const specifiers: ReadonlySet<string> = new Set([
  ...cudaQualifiers,
  ...words("const volatile __restrict __restrict__ __extension__ typename template typedef"),
  ...words("static extern register mutable thread_local __thread constexpr constinit friend virtual"),
  ...inlineWords,
  "__forceinline__",
]);

/** Looks at the ends of a word first, since it is asked of every token. */
export function isQualifier({ text }: Token): boolean {
  return text.charAt(0) === "_" && text.charAt(text.length - 1) === "_" && cudaQualifiers.has(text);
}

export interface Declarator extends Span {
  /** The name, with the namespaces that qualify it. Where there is none, this is empty and lies where one would go. */
  readonly name: Span;
  /** The `=` before its initialiser or default. */
  readonly equals: number | undefined;
}

export function isNamed(declarator: Pick<Declarator, "name">): boolean {
  return declarator.name.end > declarator.name.start;
}

/** Each declarator of a declaration such as `int a, *b = 0`, given without its semicolon. */
export function declarators(syntax: Syntax, declaration: Span): Declarator[] {
  return syntax.split(declaration).map((span, index) => readDeclarator(syntax, span, index > 0));
}

/** The parameters in the parentheses that start at `open`. */
export function parameters(syntax: Syntax, open: number): Declarator[] {
  const list = syntax.inside(open);
  return syntax.spell(list) === "void" ? [] : syntax.split(list).map((span) => readDeclarator(syntax, span, false));
}

export function templateParameters(syntax: Syntax, list: Span): Declarator[] {
  return syntax.split(list).map((span) => {
    const declarator = readDeclarator(syntax, span, false);
    const end = declarator.equals ?? span.end;
    let i = syntax.text(span.start) === "template" ? syntax.afterTerm(span.start) : span.start;
    if (syntax.text(i) !== "class" && syntax.text(i) !== "typename") return declarator;
    i += syntax.text(i + 1) === "..." ? 2 : 1;
    return end - i <= 1 ? { ...declarator, name: { start: i, end } } : declarator;
  });
}

/** The position after a name such as `::a::b<c>::d`. */
export function afterName(syntax: Syntax, start: number): number {
  let i = syntax.text(start) === "::" ? start + 1 : start;
  for (;;) {
    i = syntax.afterTerm(syntax.text(i) === "template" ? i + 1 : i);
    if (syntax.text(i) !== "::" || !syntax.isWord(i + 1)) return i;
    i++;
  }
}

function readDeclarator(syntax: Syntax, span: Span, typeIsKnown: boolean): Declarator {
  let equals = span.start;
  while (equals < span.end && syntax.text(equals) !== "=") equals = syntax.afterTerm(equals);
  const name = findName(syntax, { start: span.start, end: Math.min(equals, span.end) }, typeIsKnown);
  return { ...span, name, equals: equals < span.end ? equals : undefined };
}

const pointerMarks = words("* & && ...");

function findName(syntax: Syntax, span: Span, typeIsKnown: boolean): Span {
  let i = span.start;
  while (i < span.end) {
    const text = syntax.text(i);
    if (syntax.afterAttribute(i) > i) {
      i = syntax.afterAttribute(i);
    } else if (
      specifiers.has(text) ||
      classKeys.has(text) ||
      pointerMarks.has(text) ||
      syntax.at(i).kind === "string"
    ) {
      i++;
    } else if (builtinTypes.has(text) || typeOperators.has(text) || text === "{") {
      typeIsKnown = true;
      i = syntax.next(typeOperators.has(text) ? i + 1 : i);
    } else if (syntax.isWord(i) || text === "::") {
      const end = afterName(syntax, i);
      const pointsToMember = syntax.text(end) === "::";
      if (typeIsKnown && !pointsToMember) return { start: i, end };
      typeIsKnown = true;
      i = pointsToMember ? end + 1 : end;
    } else if (text === "(" && groupsDeclarator(syntax, i)) {
      i++;
    } else {
      break;
    }
  }
  const position = Math.min(i, span.end);
  return { start: position, end: position };
}

/** Whether the parenthesis at `open` is the first of `int (*f)(int)` rather than the second. */
export function groupsDeclarator(syntax: Syntax, open: number): boolean {
  const first = syntax.text(open + 1);
  return (
    first === "*" || first === "&" || (syntax.isWord(open + 1) && syntax.text(afterName(syntax, open + 1)) === "::")
  );
}
