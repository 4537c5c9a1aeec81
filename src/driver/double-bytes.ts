// In Shift-JIS, GBK and Big5 the second byte of a character can be a backslash. A compiler that reads bytes, as g++ and
// so nvcc do on Linux, then joins the next line to a comment that ends in such a character, and drops the byte from a
// string. Both are mended here, on the same line, without knowing the encoding: only where a real backslash would make
// no sense. Before a letter that makes an escape it could be either, as in a Latin-1 "é\n", and stays an escape.

import { isUtf8 } from "node:buffer";

const pair = String.raw`[\x81-\xfe]\\`;
const lineEnd = String.raw`[ \t]*\r?\n`;

/** Each of these hides what looks like the start of another. Only the first two are ever changed. */
const lexeme = new RegExp(
  [
    String.raw`(?<comment>//(?:[^\n]*(?<![\x81-\xfe])\\${lineEnd})*[^\n]*)`,
    String.raw`(?<literal>"[^"\\\n]*(?:\\(?:\r\n|.)[^"\\\n]*)*(?<closing>")?)`,
    String.raw`/\*.*?(?:\*/|$)`,
    String.raw`R"(?<delimiter>[^\s()\\]{0,16})\(.*?(?:\)\k<delimiter>"|$)`,
    String.raw`'(?:\\.|[^'\\\n]){1,12}'`,
    String.raw`\b\d[\w']*`,
  ].join("|"),
  "gs",
);

const anyPair = new RegExp(pair);
const endingComment = new RegExp(String.raw`${pair}(?=[ \t]*\r?$)`);
const startingNoEscape = new RegExp(String.raw`${pair}(?![abefnrtvxuU0-7'"?\\]|${lineEnd})`, "g");
const beforeQuote = new RegExp(`${pair}(?=")`, "g");

/** `text` holds one byte a character. */
export function mendDoubleBytes(text: string): string {
  if (!anyPair.test(text) || isUtf8(Buffer.from(text, "latin1"))) return text;
  return text.replace(/[^\n]+/g, closeLiterals).replace(lexeme, (whole, comment?: string, literal?: string) => {
    if (comment !== undefined) return comment.replace(endingComment, "$&.");
    return literal?.replace(startingNoEscape, "$&\\") ?? whole;
  });
}

/** Before a quote, the backslash is part of a character if a literal would otherwise be left open. */
function closeLiterals(line: string): string {
  const closed = line.replace(beforeQuote, "$&\\");
  return closed !== line && leavesLiteralOpen(line) ? closed : line;
}

function leavesLiteralOpen(line: string): boolean {
  const last = [...line.matchAll(lexeme)].at(-1)?.groups;
  return last?.literal !== undefined && last.closing === undefined && !/\\\r?$/.test(line);
}
