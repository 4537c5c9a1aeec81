// Finds where a piece of syntax ends without knowing what its names mean. Each function takes the position at which
// the piece starts and returns the one after it.

import { words } from "../../scan/syntax.js";
import { isClosing, type Range, type Source } from "./source.js";

export const typeKeywords = words(`void bool char wchar_t char8_t char16_t char32_t short int long signed unsigned
  float double auto __int128 __float128 _Float16 __bf16 _Complex __complex__ __builtin_va_list`);

/** Specifiers that do not name the type. */
export const modifiers = words(`const volatile static extern inline constexpr consteval constinit typedef friend
  mutable virtual explicit thread_local __global__ __device__ __shared__ __constant__ __managed__`);

export const classKeys = words("struct class union");

/** Each is followed by a parenthesised operand, and gives a type. */
export const typeOperators = words(`decltype __typeof__ typeof __underlying_type __decay __add_pointer
  __add_lvalue_reference __add_rvalue_reference __remove_const __remove_volatile __remove_cv __remove_cvref
  __remove_reference_t __remove_pointer __remove_extent`);

const attributeKeywords = words("__attribute__ alignas __launch_bounds__ __maxnreg__ __cluster_dims__ __align__");

const keywords = new Set([
  ...typeKeywords,
  ...modifiers,
  ...classKeys,
  ...typeOperators,
  ...attributeKeywords,
  ...words(`enum typename template operator using namespace sizeof alignof new delete throw noexcept this true false
    nullptr asm static_assert public private protected requires try && || ! & | ^ ~ != &= |= ^=`),
]);

export const isName = (source: Source, at: number): boolean =>
  source.kind(at) === "identifier" && !keywords.has(source.text(at));

export function afterAttributes(source: Source, start: number): number {
  for (let at = start; ;) {
    const text = source.text(at);
    if (text === "[" && source.text(at + 1) === "[") at = source.after(at);
    else if (attributeKeywords.has(text)) at = source.after(at + 1);
    else return at;
  }
}

/**
 * Skips `<…>`, or gives nothing if it is never closed. Inside, a `<` after a name opens another list, unless that
 * would leave this one open.
 */
export function afterAngles(source: Source, opening: number): number | undefined {
  let depth = 1;
  let lastClosing: number | undefined;
  for (let at = opening + 1; ; at = source.after(at)) {
    const text = source.text(at);
    if (text === "" || text === ";" || isClosing(text)) return lastClosing;
    if (text === "{" && ![",", ">", ".", "::", "..."].includes(source.text(source.after(at)))) return lastClosing;
    if (text === "<" && opensAngles(source, at)) depth++;
    if (text === ">") lastClosing = at + 1;
    if (text === ">" && --depth === 0) return at + 1;
  }
}

/** A name that was just declared as a number, as in `int N, enable_if_t<N < 4>`, is no template. */
function opensAngles(source: Source, at: number): boolean {
  const name = source.text(at - 1);
  if (name === "template") return true;
  if (!isName(source, at - 1) || name === "value") return false;
  for (let before = at - 2; before > at - 40 && source.text(before) !== "template"; before--) {
    if (source.text(before) === name && numberTypes.has(source.text(before - 1))) return false;
  }
  return true;
}

const numberTypes = words("int unsigned long size_t");

/** Skips the symbol after `operator`, or gives nothing for a conversion function. */
function afterOperatorSymbol(source: Source, at: number): number | undefined {
  const text = source.text(at);
  if (text === "(" || text === "[" || source.isShift(at)) return at + 2;
  if (text === "new" || text === "delete") return source.text(at + 1) === "[" ? at + 3 : at + 1;
  if (text === '""') return at + 2;
  return text === "::" || /^\w/.test(text) ? undefined : at + 1;
}

function textOf(source: Source, { start, end }: Range, separator = " "): string {
  return Array.from({ length: end - start }, (_, index) => source.text(start + index)).join(separator);
}

/** The names under which functions without an identifier are declared. */
export const constructorName = "(constructor)";
export const destructorName = "(destructor)";
export const conversionName = "(conversion)";

export interface NameSyntax extends Range {
  /** Where the last component starts. It is `start` unless the name is qualified. */
  readonly last: number;
  readonly name: string;
  /** The `<` of the last component. */
  readonly arguments?: number | undefined;
}

/** Skips a name such as `::a::b<c>::d`, in a place where any `<` opens template arguments. */
export function scanName(source: Source, start: number): NameSyntax | undefined {
  let last = source.text(start) === "::" ? start + 1 : start;
  for (;;) {
    if (source.text(last) === "template") last++;
    const component = scanComponent(source, last);
    if (!component) return undefined;
    const { name } = component;
    const closed = source.text(component.end) === "<" ? afterAngles(source, component.end) : undefined;
    const end = closed ?? component.end;
    if (source.text(end) !== "::" || source.text(end + 1) === "*") {
      return { start, end, last, name, arguments: closed && component.end };
    }
    last = end + 1;
  }
}

export function scanComponent(source: Source, at: number): { name: string; end: number } | undefined {
  const text = source.text(at);
  if (isName(source, at)) return { name: text, end: at + 1 };
  if (text === "~") return { name: destructorName, end: at + 2 };
  if (typeOperators.has(text)) return { name: text, end: source.after(at + 1) };
  if (text !== "operator") return undefined;
  const end = afterOperatorSymbol(source, at + 1);
  if (end !== undefined) return { name: textOf(source, { start: at, end }, ""), end };
  return { name: conversionName, end: findOutsideAngles(source, at + 1, (found) => found === "(") };
}

export function afterRequiresClause(source: Source, start: number): number {
  let at = start;
  for (let joiner = ["requires"]; joiner.includes(source.text(at)); joiner = ["&&", "||"]) {
    at++;
    if (source.text(at) === "requires") at = findToken(source, at, (text) => text === "{");
    at = scanName(source, at)?.end ?? source.after(at);
  }
  return at;
}

/** The first token that `matches` outside any brackets, or else the end of the enclosing brackets. */
export function findToken(source: Source, start: number, matches: (text: string) => boolean): number {
  let at = start;
  while (source.text(at) && !isClosing(source.text(at)) && !matches(source.text(at))) at = source.after(at);
  return at;
}

/** Like `findToken`, but also skips whatever looks like template arguments. */
export function findOutsideAngles(source: Source, start: number, matches: (text: string) => boolean): number {
  for (let at = start; ;) {
    at = findToken(source, at, (text) => text === "<" || matches(text));
    if (source.text(at) !== "<") return at;
    at = (opensAngles(source, at) ? afterAngles(source, at) : undefined) ?? at + 1;
  }
}

/** The end of one element of a list, which is in angle brackets if `closer` is ">". */
export function endOfElement(source: Source, start: number, closer: string): number {
  return findOutsideAngles(source, start, (text) => text === "," || text === ";" || text === closer);
}
