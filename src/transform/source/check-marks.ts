// Tells the checker what only the source shows: which threads return early, whether any loop may be waiting, which
// `new` is a kernel's, and how large the objects are that a copy names. What is inserted is defined in cupbop/check.h.

import type { Program } from "../../frontend/scan.js";
import { clauses } from "../../frontend/scan/statements.js";
import { type Span, type Syntax, words } from "../../frontend/scan/syntax.js";
import { type Edit, insertAfter, insertBefore } from "./edit.js";

const checker = "::__cupbop::check";
/** These take from the host's heap. */
const unwatchedAllocators = words("cudaMalloc __nv_aligned_device_malloc");
const never = words("0 false");
const startsExpression = words("return else do");

/** For each function that copies, the arguments that may be the host's end. The size is the third. */
const hostEnds = new Map([
  ["cudaMemcpy", [0, 1]],
  ["cudaMemcpyAsync", [0, 1]],
  ["cudaMemcpyToSymbol", [1]],
  ["cudaMemcpyToSymbolAsync", [1]],
  ["cudaMemcpyFromSymbol", [0]],
  ["cudaMemcpyFromSymbolAsync", [0]],
]);

export function holdsAny(syntax: Syntax, { start, end }: Span, texts: ReadonlySet<string>): boolean {
  return syntax.tokens.slice(start, end).some(({ text }) => texts.has(text));
}

export function addMarks(program: Program, constantBodies: readonly number[]): Edit[] {
  const { syntax, deviceBodies } = program;
  const bodies = deviceBodies.filter((body) => !syntax.at(body).system);
  const runTimeBodies = bodies.filter((body) => !constantBodies.includes(body));
  const turns = runTimeBodies.flatMap((body) => markOpenLoops(syntax, body));
  return [
    ...runTimeBodies.flatMap((body) => markReturns(program, body)),
    ...markAllocations(syntax, runTimeBodies),
    ...turns,
    ...(turns.length > 0 ? callAtStart(syntax, "noteWaitingLoop") : []),
    ...[...hostEnds].flatMap(([name, ends]) => measureCopies(program, name, ends)),
  ];
}

function callAtStart(syntax: Syntax, name: string): Edit[] {
  const last = syntax.tokens.findLast(({ kind }) => kind !== "directive");
  const call = ` static const bool __${name} __attribute__((__unused__)) = ${checker}::${name}();`;
  return last ? [insertAfter(last, call)] : [];
}

/** A thread that returns early has not passed a later barrier by. A value matters only if its function has barriers. */
function markReturns({ syntax, kernels }: Program, body: number): Edit[] {
  const inside = syntax.inside(body);
  const isKernel = kernels.some((kernel) => kernel.body === body);
  const synchronises = syntax.tokens.slice(inside.start, inside.end).some(({ text }) => /sync/i.test(text));
  return syntax.findAll(inside, "return").flatMap((word) => {
    const end = syntax.endOfStatement(word);
    const hasValue = end > word + 1;
    if (end + 1 === inside.end || (hasValue && !synchronises)) return [];
    return precede(syntax, word, `${checker}::noteReturn(${isKernel && !hasValue})`);
  });
}

/** Any loop may be waiting, unless it is a `for` with a step, or a `do` that runs once. */
function markOpenLoops(syntax: Syntax, body: number): Edit[] {
  const turn = `${checker}::turnLoop()`;
  const all = (keyword: string): number[] => syntax.findAll(syntax.inside(body), keyword);
  const conditions = clauses(syntax, body).filter(
    (clause) => syntax.text(clause.start - 2) === "while" && clause.loopBody && !never.has(syntax.spell(clause)),
  );
  const emptySteps = all("for")
    .map((word) => syntax.partner(word + 1))
    .filter((close) => syntax.text(close - 1) === ";");
  return [
    ...conditions.map(({ start }) => insertAfter(syntax.at(start - 1), `${turn}, `)),
    ...emptySteps.map((close) => insertBefore(syntax.at(close), turn)),
    ...all("goto").flatMap((word) => precede(syntax, word, turn)),
  ];
}

/** Puts a call before a simple statement. */
function precede(syntax: Syntax, statement: number, call: string): Edit[] {
  const end = syntax.endOfStatement(statement);
  return [insertBefore(syntax.at(statement), `{ ${call}; `), insertAfter(syntax.at(end), " }")];
}

/** A `new` that has arguments of its own, or that may be a class's own, is left as it is. */
function markAllocations(syntax: Syntax, bodies: readonly number[]): Edit[] {
  const isOverloaded = syntax
    .occurrences("new")
    .some((word) => syntax.text(word - 1) === "operator" && !syntax.at(word).system);
  const all = bodies.flatMap((body) => syntax.findAll(syntax.inside(body), "new"));
  const plain = isOverloaded ? [] : all.filter((word) => syntax.text(word + 1) !== "(");
  const hasOthers =
    plain.length < all.length || bodies.some((body) => holdsAny(syntax, syntax.inside(body), unwatchedAllocators));
  return [
    ...plain.map((word) => insertAfter(syntax.at(word), ` (${checker}::InDeviceCode{})`)),
    ...(hasOthers ? callAtStart(syntax, "noteDeviceHeap") : []),
  ];
}

/** The compiler knows the size of a variable or an array that an argument names, and does not evaluate the argument. */
function measureCopies({ syntax, functions }: Program, name: string, ends: readonly number[]): Edit[] {
  if (functions.some((each) => each.name === name && !syntax.at(each.parameters).system)) return [];
  return syntax.occurrences(name).flatMap((word) => {
    const isDeclared = syntax.isWord(word - 1) && !startsExpression.has(syntax.text(word - 1));
    if (syntax.at(word).system || isDeclared || syntax.text(word + 1) !== "(") return [];
    const list = syntax.inside(word + 1);
    const values = syntax.split(list);
    const size = values[2];
    // With either of these, the commas may have been misread.
    if (!size || holdsAny(syntax, list, words("< {"))) return [];
    return ends
      .flatMap((index) => values[index] ?? [])
      .flatMap((end) => [
        insertBefore(syntax.at(size.start), `${checker}::fitting(`),
        insertAfter(syntax.at(size.end - 1), `, __builtin_object_size(${syntax.spell(end)}, 0))`),
      ]);
  });
}
