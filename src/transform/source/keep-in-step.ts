// On a GPU the threads of a block keep roughly in step, and programs lean on that where they have forgotten a barrier.
// Here the first fiber would run ahead before the second had started. So the threads gather again after the reads that
// directly follow a barrier, and a thread lets the others catch up before it acts alone ahead of a barrier, or starts
// on a loop that reads the array which the last loop wrote:
//
//     __syncthreads(); int first = *base;           gains      __cupbop::regather();
//     if (t == 0) *base = next(); __syncthreads();  becomes    if ((t == 0) && __cupbop::goLast()) …
//     for (…) a[i] = …; for (…) sum += a[j];        gains      __cupbop::goLast(); between the two
//
// Each only chooses among the orders that the program allows, so taking too much for such a place costs only time.

import type { Program } from "../../frontend/scan.js";
import { mentions } from "../../frontend/scan/statements.js";
import { type Span, type Syntax, words } from "../../frontend/scan/syntax.js";
import { type Edit, insertAfter, insertBefore } from "./edit.js";

const statementEnds = words("; { }");
const controlWords = words("else do case default goto break continue try : {");

export function keepInStep({ syntax, deviceBodies, sharedVariables }: Program): Edit[] {
  const sharedNames = new Set(
    sharedVariables.flatMap(({ declarators }) => declarators.map(({ name }) => syntax.spell(name))),
  );
  const bodies = deviceBodies.filter((body) => !syntax.at(body).library);
  const findAll = (text: string): number[] =>
    bodies.flatMap((start) => syntax.findAll({ start, end: syntax.partner(start) }, text));
  return [
    ...findAll("__syncthreads").flatMap((call) => gatherAfterReads(syntax, call, sharedNames)),
    ...findAll("if").flatMap((keyword) => delayLoneWriter(syntax, keyword)),
    ...findAll("{").flatMap((open) => separateLoops(syntax, syntax.inside(open))),
  ];
}

function gatherAfterReads(syntax: Syntax, call: number, sharedNames: ReadonlySet<string>): Edit[] {
  if (!statementEnds.has(syntax.text(call - 1)) || syntax.text(call + 3) !== ";") return [];
  const read = simpleStatements(syntax, call + 4).findLast((each) => readsOnePlace(syntax, each, sharedNames));
  if (read === undefined || syntax.text(read.end + 1) === "__syncthreads") return [];
  const [first, semicolon] = [syntax.at(read.start), syntax.at(read.end)];
  if (first.text !== "return") return [insertAfter(semicolon, " __cupbop::regather();")];
  return [insertBefore(first, "{ __cupbop::RegatherOnReturn __regather; "), insertAfter(semicolon, " }")];
}

function delayLoneWriter(syntax: Syntax, keyword: number): Edit[] {
  if (syntax.text(keyword + 1) !== "(" || syntax.text(keyword - 1) === "else") return [];
  const condition = syntax.inside(keyword + 1);
  const after = afterArm(syntax, condition.end + 1);
  const picksOne = syntax.findAll(condition, "==").length > 0 || syntax.text(condition.start) === "!";
  const declares = ["=", ";"].some((text) => syntax.find(condition, text) !== undefined);
  if (!picksOne || declares || syntax.text(after) !== "__syncthreads") return [];
  return [insertAfter(syntax.at(keyword + 1), "("), insertBefore(syntax.at(condition.end), ") && __cupbop::goLast()")];
}

/** Only in a block that has barriers of its own, where threads take turns anyway. */
function separateLoops(syntax: Syntax, block: Span): Edit[] {
  if (syntax.find(block, "__syncthreads") === undefined) return [];
  const edits: Edit[] = [];
  const written = new Set<string>();
  for (let start = block.start; start < block.end; start = syntax.next(start)) {
    if (syntax.text(start) === "__syncthreads") written.clear();
    if (!["for", "while"].includes(syntax.text(start)) || !statementEnds.has(syntax.text(start - 1))) continue;
    const loop = { start, end: afterArm(syntax, syntax.next(start + 1)) };
    // The `while` of a `do` has no body.
    if (syntax.text(syntax.next(start + 1)) === ";") continue;
    if (mentions(syntax, loop, written)) edits.push(insertBefore(syntax.at(start), "__cupbop::goLast(); "));
    for (const close of syntax.findAll(loop, "]")) {
      if (/^[-+*/|&^]?=$/.test(syntax.text(close + 1))) written.add(arrayBefore(syntax, close));
    }
    if (syntax.findAll(loop, "__syncthreads").length > 0) written.clear();
  }
  return edits;
}

/** The name before the subscripts that end at `close`. */
function arrayBefore(syntax: Syntax, close: number): string {
  return syntax.text(close) === "]" ? arrayBefore(syntax, syntax.previous(close)) : syntax.text(close);
}

/** The position after the block or simple statement at `arm`. */
function afterArm(syntax: Syntax, arm: number): number {
  return syntax.text(arm) === "{" ? syntax.next(arm) : syntax.endOfStatement(arm) + 1;
}

/** The statements from `start` on, up to the first that calls or branches, or through the first that returns. */
function simpleStatements(syntax: Syntax, start: number): Span[] {
  const found: Span[] = [];
  for (let next = start; syntax.text(found.at(-1)?.start ?? -1) !== "return";) {
    const statement = { start: next, end: syntax.endOfStatement(next) };
    const isCall = (open: number): boolean => syntax.isWord(open - 1) && syntax.text(open - 1) !== "return";
    const branches = syntax.tokens.slice(statement.start, statement.end).some(({ text }) => controlWords.has(text));
    if (syntax.text(statement.end) !== ";" || branches || syntax.findAll(statement, "(").some(isCall)) break;
    found.push(statement);
    next = statement.end + 1;
  }
  return found;
}

/** Whether the value that a statement assigns or returns may come from a place that is the same for all threads. */
function readsOnePlace(syntax: Syntax, { start, end }: Span, sharedNames: ReadonlySet<string>): boolean {
  const before = syntax.text(start) === "return" ? start : syntax.find({ start, end }, "=");
  for (let i = (before ?? end) + 1; i < end; i++) {
    const text = syntax.text(i);
    const isDereference = text === "*" && ["=", "return", "(", "+", "-", "*"].includes(syntax.text(i - 1));
    const isFixedElement = text === "[" && /^\d/.test(syntax.text(i + 1)) && syntax.text(i + 2) === "]";
    if (isDereference || isFixedElement || (sharedNames.has(text) && syntax.text(i + 1) !== "[")) return true;
  }
  return false;
}
