// The unit's tokens as the rest of the front end reads them: one spelling for each keyword, no directives or words
// without meaning, `>>` as two tokens, and each bracket linked to its partner so that a group is skipped in one step.
// A position is an index into this sequence. Positions grow with the text, so they also say what is declared where.

import type { Location } from "../../../diagnostic.js";
import { words } from "../../scan/syntax.js";
import type { Token, TokenKind } from "../../tokens.js";

/** From `start` up to, but without, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Other spellings of tokens. Those that are respelt as nothing are dropped. */
const respellings = new Map<string, string>([
  ...[
    ...words(`__extension__ __restrict __restrict__ register __forceinline__ __noinline__ __inline_hint__
      __host__ __grid_constant__`),
  ].map((word): [string, string] => [word, ""]),
  ...Object.entries({
    __inline: "inline",
    __inline__: "inline",
    __asm: "asm",
    __asm__: "asm",
    __typeof: "__typeof__",
    __decltype: "decltype",
    __alignof: "alignof",
    __alignof__: "alignof",
    __attribute: "__attribute__",
    _Static_assert: "static_assert",
    __thread: "thread_local",
    and: "&&",
    or: "||",
    not: "!",
    bitand: "&",
    bitor: "|",
    xor: "^",
    compl: "~",
    not_eq: "!=",
    and_eq: "&=",
    or_eq: "|=",
    xor_eq: "^=",
  }),
]);

export class Source {
  private readonly texts: string[] = [];
  private readonly tokens: Token[] = [];
  private readonly partners: number[] = [];
  /** Each `#pragma pack`, as the limit on alignment from its position on. */
  private readonly packings: { readonly at: number; readonly limit: number }[] = [];
  private readonly savedPackings: number[] = [];

  append(tokens: readonly Token[]): Range {
    const start = this.texts.length;
    const open: number[] = [];
    for (const token of tokens) {
      if (token.kind === "identifier") {
        const text = respellings.get(token.text) ?? token.text;
        if (text) this.push(text, token);
      } else if (token.kind === "directive") this.notePacking(token.text);
      else if (token.text === ">>") {
        this.push(">", token);
        this.push(">", token);
      } else {
        const at = this.push(token.text, token);
        if (isOpening(token.text)) open.push(at);
        else if (isClosing(token.text)) this.partners[open.pop() ?? at] = at;
      }
    }
    return { start, end: this.texts.length };
  }

  private push(text: string, token: Token): number {
    this.tokens.push(token);
    this.partners.push(this.texts.length);
    return this.texts.push(text) - 1;
  }

  private notePacking(directive: string): void {
    const settings = /^#\s*pragma\s+pack\s*\((.*)\)/.exec(directive)?.[1];
    if (settings === undefined) return;
    let limit = Infinity;
    if (/\bpush\b/.test(settings)) this.savedPackings.push((limit = this.packingAt(Infinity)));
    if (/\bpop\b/.test(settings)) limit = this.savedPackings.pop() ?? Infinity;
    this.packings.push({ at: this.texts.length, limit: Number(/\b\d+/.exec(settings)?.[0] ?? 0) || limit });
  }

  packingAt(at: number): number {
    return this.packings.findLast((packing) => packing.at <= at)?.limit ?? Infinity;
  }

  /** Empty past the end. */
  text(at: number): string {
    return this.texts[at] ?? "";
  }

  kind(at: number): TokenKind | undefined {
    return this.tokens[at]?.kind;
  }

  /** The bracket that closes the one at `at`. Any other token is its own partner. */
  partner(at: number): number {
    return this.partners[at] ?? at;
  }

  /** The position after a token, or after the whole group that it opens. */
  after(at: number): number {
    return this.partner(at) + 1;
  }

  inside(opening: number): Range {
    return { start: opening + 1, end: this.partner(opening) };
  }

  /** Whether the token and the next are the halves of a `>>`. */
  isShift(at: number): boolean {
    return this.texts[at] === ">" && this.tokens[at] === this.tokens[at + 1];
  }

  positionOf(token: Token): number {
    return this.tokens.indexOf(token);
  }

  /** Nothing in a library's header or one of ours: the user is shown the place that led there. */
  location(at: number): Location | undefined {
    const token = this.tokens[at];
    return token?.file && !token.library ? this.origin(at) : undefined;
  }

  origin(at: number): Location {
    const { file = "", line = 1, column = 1 } = this.tokens[at] ?? {};
    return { file, line, column };
  }
}

const isOpening = (text: string): boolean => text === "(" || text === "[" || text === "{";
export const isClosing = (text: string): boolean => text === ")" || text === "]" || text === "}";
