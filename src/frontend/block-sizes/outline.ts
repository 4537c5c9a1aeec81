// The user's own code as far as brackets show it, with what following a value needs beyond the scanner's `Syntax`: where
// each name occurs, and what bracket and function a token lies in. Code that does not compile gives a useless outline,
// never an error.

import { type Span, Syntax, words } from "../scan/syntax.js";
import type { Token } from "../tokens.js";

const endsStatement = words("; { }");
const controlWords = words("for if switch while");
const functionSuffixes = words("const noexcept override final");

function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Outline extends Syntax {
  private readonly parents: Int32Array;
  private readonly functions = new Map<string, number[]>();
  private readonly places = new Map<string, number[]>();

  constructor(unit: readonly Token[]) {
    super(unit.filter((token) => !token.library && token.kind !== "directive"));
    this.parents = new Int32Array(this.tokens.length);
    const open: number[] = [];
    this.tokens.forEach(({ kind, text }, at) => {
      if (this.partner(at) < at) open.pop();
      this.parents[at] = open.at(-1) ?? -1;
      if (this.partner(at) > at) open.push(at);
      if (kind === "identifier" && !this.places.get(text)?.push(at)) this.places.set(text, [at]);
    });
  }

  /** Every position of a name, or those within a span. */
  uses(name: string, within?: Span): readonly number[] {
    const all = this.places.get(name) ?? [];
    return within ? all.slice(countBelow(all, within.start), countBelow(all, within.end)) : all;
  }

  /** The innermost bracket that is open at this token, or -1. */
  parent(at: number): number {
    return this.parents[at] ?? -1;
  }

  /** The tokens of a span that no bracket within it encloses, with opening brackets but without closing ones. */
  *outermost({ start, end }: Span): Generator<number> {
    for (let at = start; at < end; at = this.next(at)) yield at;
  }

  /** The span from a token to the first of `ends` outside brackets, or to the bracket that closes around it. */
  until(start: number, ends: readonly string[]): Span {
    let end = start;
    while (end < this.tokens.length && !ends.includes(this.text(end)) && this.partner(end) >= end) end = this.next(end);
    return { start, end };
  }

  /** Among a launch's sizes, a `<` that a `?` follows is a comparison. */
  override afterAngles(open: number): number | undefined {
    const end = super.afterAngles(open);
    return end !== undefined && this.find({ start: open, end }, "?") === undefined ? end : undefined;
  }

  /** The template arguments that follow a name. */
  templateArguments(name: number): Span[] {
    return this.split({ start: name + 2, end: this.afterTerm(name) - 1 });
  }

  /** The parts between the commas of the brackets that open here. */
  list(open: number): Span[] {
    return this.split(this.inside(open));
  }

  /** The body of the function whose parameters open here, if this is its definition. */
  bodyAfter(parameters: number): Span | undefined {
    if (this.text(parameters) !== "(" || controlWords.has(this.text(parameters - 1))) return undefined;
    let at = this.next(parameters);
    while (functionSuffixes.has(this.text(at))) at++;
    return this.text(at) === "{" ? this.inside(at) : undefined;
  }

  /** Where the parameters open in each definition of a function. */
  definitions(name: string): readonly number[] {
    const found = this.functions.get(name) ?? this.uses(name).flatMap((at) => (this.bodyAfter(at + 1) ? at + 1 : []));
    this.functions.set(name, found);
    return found;
  }

  /** The outermost function definition around a token, from its first word to its last. */
  functionAround(at: number): Span | undefined {
    let body = -1;
    for (let opener = at; opener >= 0; opener = this.parent(opener)) {
      let before = opener - 1;
      while (functionSuffixes.has(this.text(before))) before--;
      if (this.text(opener) === "{" && this.text(before) === ")") body = opener;
      else body = (this.bodyAfter(opener)?.start ?? body + 1) - 1;
    }
    if (body < 0) return undefined;
    let start = body;
    while (start > 0 && !endsStatement.has(this.text(start - 1))) start--;
    return { start, end: this.partner(body) };
  }
}
