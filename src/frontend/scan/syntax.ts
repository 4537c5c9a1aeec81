// Moves over C++ tokens without knowing what any name means. Round, square and curly brackets are paired once, so a
// group is crossed in one step. Angle brackets are paired on demand and by their look, which in a declaration's head is
// nearly always right. Positions are indices of tokens; past either end there is a token with no text.

import type { Token } from "../tokens.js";

/** The tokens from `start` up to but not including `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Words whose parenthesised argument says nothing about what is being declared. */
const attributeWords = words(
  "__attribute__ __attribute alignas _Alignas __align__ __declspec __launch_bounds__ __maxnreg__ __cluster_dims__",
);

const openerOf = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);
const openers = words("( [ {");
const pastTheEnd: Token = {
  kind: "punctuator",
  text: "",
  start: 0,
  end: 0,
  file: "",
  line: 0,
  column: 0,
  system: false,
  library: false,
};

export class Syntax {
  /** If not, the text is certainly not C++. */
  readonly balanced: boolean;
  /** For each bracket, the distance to its partner; otherwise 0. */
  private readonly reach: Int32Array;

  constructor(readonly tokens: readonly Token[]) {
    this.reach = new Int32Array(tokens.length);
    const open: number[] = [];
    let balanced = true;
    tokens.forEach(({ kind, text }, index) => {
      if (kind !== "punctuator") return;
      if (openers.has(text)) open.push(index);
      const opener = openerOf.get(text);
      if (opener === undefined) return;
      const partner = open.at(-1) ?? -1;
      if (this.text(partner) === opener) {
        open.pop();
        this.reach[partner] = index - partner;
        this.reach[index] = partner - index;
      } else {
        balanced = false;
      }
    });
    this.balanced = balanced && open.length === 0;
  }

  at(index: number): Token {
    return this.tokens[index] ?? pastTheEnd;
  }

  text(index: number): string {
    return this.at(index).text;
  }

  isWord(index: number): boolean {
    return this.at(index).kind === "identifier";
  }

  /** The bracket that pairs with the one at `index`. Any other token is its own partner. */
  partner(index: number): number {
    return index + (this.reach[index] ?? 0);
  }

  /** The position after the token at `index`, or after the whole group that it opens. */
  next(index: number): number {
    return Math.max(index, this.partner(index)) + 1;
  }

  /** The position before the token at `index`, or before the whole group that it closes. */
  previous(index: number): number {
    return Math.min(index, this.partner(index)) - 1;
  }

  /** What lies between the bracket at `open` and its partner. */
  inside(open: number): Span {
    return { start: open + 1, end: this.partner(open) };
  }

  /** The first position in `span` and outside its groups that holds `text`. */
  find(span: Span, text: string): number | undefined {
    for (let i = span.start; i < span.end; i = this.next(i)) if (this.text(i) === text) return i;
    return undefined;
  }

  /** Every position that holds `text`. */
  occurrences(text: string): number[] {
    return this.findAll({ start: 0, end: this.tokens.length }, text);
  }

  /** Every position in `span`, at any depth, that holds `text`. */
  findAll(span: Span, text: string): number[] {
    const found: number[] = [];
    for (let i = span.start; i < span.end; i++) if (this.text(i) === text) found.push(i);
    return found;
  }

  /** The `;` that ends the statement in which `start` lies, or else the end of the group around it. */
  endOfStatement(start: number): number {
    let i = start;
    while (i < this.tokens.length && this.text(i) !== ";" && this.partner(i) >= i) i = this.next(i);
    return i;
  }

  /** The position after the attribute at `index`, or `index` if there is none. */
  afterAttribute(index: number): number {
    if (this.text(index) === "[" && this.text(index + 1) === "[") return this.next(index);
    return attributeWords.has(this.text(index)) && this.text(index + 1) === "(" ? this.next(index + 1) : index;
  }

  /** The position after the `>` that closes the `<` at `open`, if one does. */
  afterAngles(open: number): number | undefined {
    let depth = 1;
    for (let i = open + 1; i < this.tokens.length && this.partner(i) >= i; i = this.next(i)) {
      const text = this.text(i);
      if (text === ";") break;
      if (text === "<" && this.isWord(i - 1)) depth++;
      if (text === ">" || text === ">>") depth -= text.length;
      if (depth <= 0) return i + 1;
    }
    return undefined;
  }

  /** The `<` that the `>` or `>>` at `close` ends, if there is one. */
  openingAngle(close: number): number | undefined {
    let depth = 0;
    for (let i = close; i >= 0 && this.partner(i) <= i && this.text(i) !== ";"; i = this.previous(i)) {
      const text = this.text(i);
      if (text === ">" || text === ">>") depth += text.length;
      if (text === "<" && this.isWord(i - 1) && --depth === 0) return i;
    }
    return undefined;
  }

  /** Like `next`, but a name takes its template arguments along. */
  afterTerm(index: number): number {
    const mayHaveArguments = this.isWord(index) && this.text(index + 1) === "<";
    return (mayHaveArguments ? this.afterAngles(index + 1) : undefined) ?? this.next(index);
  }

  /** The parts of `span` between the separators that lie outside its groups and template arguments. */
  split(span: Span, separator = ","): Span[] {
    const parts: Span[] = [];
    let start = span.start;
    for (let i = start; i < span.end; i = this.afterTerm(i)) {
      if (this.text(i) !== separator) continue;
      parts.push({ start, end: i });
      start = i + 1;
    }
    return start < span.end ? [...parts, { start, end: span.end }] : parts;
  }

  /** The text of `span` on one line, with a space wherever the source has any gap. */
  spell(span: Span): string {
    let text = "";
    for (let i = span.start; i < span.end; i++) {
      const token = this.at(i);
      if (token.kind === "directive") continue;
      text += text !== "" && token.start !== this.at(i - 1).end ? ` ${token.text}` : token.text;
    }
    return text;
  }
}
