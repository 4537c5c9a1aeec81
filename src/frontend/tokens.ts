// Splits C++ text, preprocessed or original, into tokens that know their place in the text and in the user's files.
// Comments and white space give no tokens. Line markers give none either, but set the location of what follows.
// Any other directive is one token. What is not C++ is no error here, and is left for the host compiler to report.
// A unit has several hundred thousand tokens, so this is one pass over character codes with one small object a token.

import { Failure, type Location } from "../diagnostic.js";

/** Keywords and CUDA's qualifiers are identifiers. `<<<` and `>>>` are not tokens: they arrive as `<<` `<` and `>>` `>`. */
export type TokenKind = "identifier" | "number" | "string" | "character" | "punctuator" | "directive";

/** A token is its own `Location`. In preprocessed text its column is exact only for the first token of a line. */
export interface Token extends Location {
  readonly kind: TokenKind;
  readonly text: string;
  /** Offsets into the text; `end` is exclusive. */
  readonly start: number;
  readonly end: number;
  /** Whether the line marker in force flags a system header. */
  readonly system: boolean;
  /** Whether it is from a header that needs no rewriting. That is any system header, until `adoptHeaders` says otherwise. */
  readonly library: boolean;
}

const longPunctuators = new Set(
  "<<= >>= ... ->* <=> :: -> .* ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= ##".split(" "),
);
const startsLongPunctuator = characterSet("<>.-:+=!&|*/%^#");
const continuesLongPunctuator = characterSet("<>.-:+=&|*#");
const space = characterSet(" \t\r\f\v");
const digit = characterSet("0123456789");
const wordCharacter = characterSet("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$").fill(1, 128);

const literalPrefix = /^(?:u8|[uUL])?R?$/;
const number = /\.?\d(?:[eEpP][+-]|'\w|[\w.])*/y;
const rawStringOpening = /"([^\s()\\]{0,16})\(/y;
const lineMarker = /^#\s*(?:line\s+)?(\d+)(?:\s+"(.*)"([ \d]*))?\s*$/;
/** Each takes about 250 bytes by the time that a unit is read, and Node would die without a word once its heap was full. */
const mostTokens = 10_000_000;
const byteOrderMark = "\xEF\xBB\xBF";

const newline = 10;
const doubleQuote = 34;
const hash = 35;
const singleQuote = 39;
const star = 42;
const dot = 46;
const slash = 47;
const backslash = 92;

function characterSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (const character of characters) set[character.charCodeAt(0)] = 1;
  return set;
}

/** GNU's other spellings of keywords, which tokens give in the standard one. */
const keywords = new Map(
  ["const", "volatile", "signed"].flatMap((keyword) => [
    [`__${keyword}`, keyword],
    [`__${keyword}__`, keyword],
  ]),
);

/** `text` holds one byte a character (latin1). `file` names it until a line marker says otherwise. */
export function tokenize(text: string, file = ""): Token[] {
  const tokens: Token[] = [];
  let position = text.startsWith(byteOrderMark) ? byteOrderMark.length : 0;
  let line = 1;
  let lineStart = position;
  let lineIsEmpty = true;
  let system = false;

  while (position < text.length) {
    const start = position;
    const code = text.charCodeAt(start);
    if (space[code]) {
      position++;
      continue;
    }
    if (code === newline) {
      lineStart = ++position;
      line++;
      lineIsEmpty = true;
      continue;
    }

    let kind: TokenKind | undefined;
    if (digit[code] || (code === dot && digit[text.charCodeAt(start + 1)])) {
      kind = "number";
      number.lastIndex = start;
      number.test(text);
      position = number.lastIndex;
    } else if (wordCharacter[code] || code === doubleQuote || code === singleQuote) {
      position = endOfWord(text, start);
      kind = literalKind(text, start, position);
      if (kind !== "identifier") position = endOfWord(text, endOfLiteral(text, position, position > start));
    } else if (code === hash && lineIsEmpty) {
      position = endOfDirective(text, start);
      const marker = lineMarker.exec(text.slice(start, position));
      if (marker) {
        line = Number(marker[1]) - 1;
        if (marker[2] !== undefined) file = unquoteFileName(marker[2]);
        system = marker[3]?.includes("3") ?? system;
        continue;
      }
      kind = "directive";
    } else {
      position = endOfBlank(text, start);
      if (position === start) {
        kind = "punctuator";
        position = endOfPunctuator(text, start);
      }
    }

    if (kind) {
      const column = start - lineStart + 1;
      const spelling = text.slice(start, position);
      tokens.push({
        kind,
        text: keywords.get(spelling) ?? spelling,
        start,
        end: position,
        file,
        line,
        column,
        system,
        library: system,
      });
      lineIsEmpty = false;
      if (tokens.length > mostTokens) throw tooLong({ file, line, column });
    }
    if (kind === "identifier" || kind === "punctuator") continue;
    for (let i = start; i < position; i++) {
      if (text.charCodeAt(i) !== newline) continue;
      line++;
      lineStart = i + 1;
    }
  }
  return tokens;
}

function tooLong(location: Location): Failure {
  return new Failure(
    `by here the source has ${mostTokens / 1e6} million tokens, the limit for a CUDA source with its headers`,
    {
      location,
      advice: "Move large tables to a .c or .cpp file, or have the program read its data from a file.",
    },
  );
}

function endOfWord(text: string, start: number): number {
  let end = start;
  while (end < text.length && wordCharacter[text.charCodeAt(end)]) end++;
  return end;
}

/** A word that runs into a quote is the literal's prefix, if it is one that C++ has. */
function literalKind(text: string, start: number, wordEnd: number): "identifier" | "string" | "character" {
  const next = text.charCodeAt(wordEnd);
  if (next !== doubleQuote && next !== singleQuote) return "identifier";
  if (!literalPrefix.test(text.slice(start, wordEnd))) return "identifier";
  return next === doubleQuote ? "string" : "character";
}

/** An ordinary literal that is never closed ends with its line. */
function endOfLiteral(text: string, quote: number, prefixed: boolean): number {
  rawStringOpening.lastIndex = quote;
  const raw = prefixed && text[quote - 1] === "R" ? rawStringOpening.exec(text) : null;
  if (raw) return endOfDelimited(text, quote + raw[0].length, `)${raw[1]}"`);

  for (let i = quote + 1; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === text.charCodeAt(quote)) return i + 1;
    if (code === newline) return i;
    if (code === backslash) i += text.startsWith("\r\n", i + 1) ? 2 : 1;
  }
  return text.length;
}

function endOfDelimited(text: string, from: number, closing: string): number {
  const found = text.indexOf(closing, from);
  return found < 0 ? text.length : found + closing.length;
}

/** The end of the comment or line splice at `start`, or `start` if there is neither. */
function endOfBlank(text: string, start: number): number {
  const code = text.charCodeAt(start);
  if (code === backslash) {
    if (text.startsWith("\r\n", start + 1)) return start + 3;
    return text.charCodeAt(start + 1) === newline ? start + 2 : start;
  }
  if (code !== slash) return start;
  const next = text.charCodeAt(start + 1);
  if (next === star) return endOfDelimited(text, start + 2, "*/");
  if (next !== slash) return start;
  let end = start + 2;
  while (end < text.length && text.charCodeAt(end) !== newline) {
    end = Math.max(end + 1, text.charCodeAt(end) === backslash ? endOfBlank(text, end) : 0);
  }
  return end;
}

function endOfDirective(text: string, start: number): number {
  let end = start + 1;
  while (end < text.length && text.charCodeAt(end) !== newline) {
    const code = text.charCodeAt(end);
    const quoted = code === doubleQuote || code === singleQuote;
    end = quoted ? endOfLiteral(text, end, false) : Math.max(end + 1, endOfBlank(text, end));
  }
  return end;
}

function endOfPunctuator(text: string, start: number): number {
  if (startsLongPunctuator[text.charCodeAt(start)] && continuesLongPunctuator[text.charCodeAt(start + 1)]) {
    if (start + 3 <= text.length && longPunctuators.has(text.slice(start, start + 3))) return start + 3;
    if (longPunctuators.has(text.slice(start, start + 2))) return start + 2;
  }
  return start + 1;
}

/** The headers that went into preprocessed text, whether or not they left any token in it. */
export function includedFiles(text: string): string[] {
  return [...new Set([...text.matchAll(/^# 1 "(.*)" 1[ \d]*$/gm)].map(([, name = ""]) => unquoteFileName(name)))];
}

/** Line markers spell a name as a C string of UTF-8 bytes, some of them in octal. */
function unquoteFileName(quoted: string): string {
  const bytes = quoted.replace(/\\([0-7]{3}|.)/g, (_, escaped: string) =>
    escaped.length === 3 ? String.fromCharCode(parseInt(escaped, 8)) : escaped === "n" ? "\n" : escaped,
  );
  return Buffer.from(bytes, "latin1").toString();
}
