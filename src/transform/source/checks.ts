// Adds to a checked program what the compiler's hooks cannot see. They give an address, but arrays that lie side by
// side hide each other's overruns, so each shared variable and each local array moves to a place with margins:
//
//     __shared__ int s[8];   becomes   __shared__ int __shape_s[8]; static thread_local auto& s = …;
//     int bins[8] = {};      becomes   int __shape_bins[8] = {}; Guarded<…> __guarded_bins; auto& bins = …;
//
// Rows and members can be given no margins, so `a[i]` also becomes `a[__cupbop_index(a, (i))]`, and overloading tells
// an array from anything else. What is inserted is defined in cupbop/check.h. Whatever is doubtful is left as it is.

import { type Program, isDefinition } from "../../frontend/scan.js";
import { findSpecifier } from "../../frontend/scan/declarations.js";
import { type Declarator, declarators } from "../../frontend/scan/declarators.js";
import { type Clause, clauses } from "../../frontend/scan/statements.js";
import { type Span, type Syntax, words } from "../../frontend/scan/syntax.js";
import { type Edit, insertAfter, insertBefore } from "./edit.js";

const notAutomatic = words("static extern typedef const constexpr thread_local __shared__ __constant__ auto");
/** A jump may not pass the initialisation of a reference. */
const jumps = words("goto switch");
const statementEnds = words("; { }");
const takesType = words("sizeof alignof decltype typeid __alignof__ __typeof__");
const memberOperators = words(". ->");
const allocators = words("new malloc calloc cudaMalloc __nv_aligned_device_malloc");
const sideEffects = words("++ -- = += -= *= /= %= &= |= ^= <<= >>= {");

export function addChecks(program: Program): Edit[] {
  const { syntax, deviceBodies, functions } = program;
  if (!syntax.balanced) return [];
  const constantBodies = functions
    .filter(isDefinition)
    .flatMap((each) => (findSpecifier(syntax, each, "constexpr") === undefined ? [] : [each.body]));
  const inBodies = deviceBodies
    .filter((body) => !syntax.at(body).library)
    .flatMap((body) => {
      const canGuard = !constantBodies.includes(body) && !holdsAny(syntax, syntax.inside(body), jumps);
      return clauses(syntax, body).flatMap((clause) => [
        ...(canGuard ? guardLocalArrays(syntax, clause) : []),
        ...evaluatedParts(syntax, clause).flatMap((part) => checkSubscripts(syntax, part)),
      ]);
    });
  return [...moveSharedVariables(program), ...inBodies, ...markReturns(program), ...noteDeviceHeap(program)];
}

function holdsAny(syntax: Syntax, { start, end }: Span, texts: ReadonlySet<string>): boolean {
  return syntax.tokens.slice(start, end).some(({ text }) => texts.has(text));
}

/** Gives the declarator another name, and has `declare` bring its own back after the semicolon. */
function redeclare(syntax: Syntax, { name }: Declarator, semicolon: number, declare: Redeclaration): Edit[] {
  const own = syntax.spell(name);
  const shape = `__shape_${own}`;
  return [insertBefore(syntax.at(name.start), "__shape_"), insertAfter(syntax.at(semicolon), declare(own, shape))];
}

type Redeclaration = (name: string, shape: string) => string;

const inRegion: Redeclaration = (name, shape) =>
  ` static thread_local auto& ${name} __attribute__((__unused__)) =` +
  ` *(decltype(${shape})*)::__cupbop::check::sharedVariable(sizeof ${shape}, "${name}");`;

const betweenGuards: Redeclaration = (name, shape) =>
  ` ::__cupbop::check::Guarded<decltype(${shape}), __alignof__(${shape})> __guarded_${name};` +
  ` auto& ${name} __attribute__((__unused__)) = __guarded_${name}.__copy(${shape});`;

function moveSharedVariables({ syntax, sharedVariables }: Program): Edit[] {
  return sharedVariables
    .filter((variables) => !holdsAny(syntax, variables, words("extern typedef")))
    .flatMap(({ declarators, end }) => declarators.flatMap((each) => redeclare(syntax, each, end - 1, inRegion)));
}

function guardLocalArrays(syntax: Syntax, clause: Clause): Edit[] {
  const isStatement = statementEnds.has(syntax.text(clause.start - 1)) && syntax.text(clause.end) === ";";
  if (clause.kind !== "declaration" || !isStatement || holdsAny(syntax, clause, notAutomatic)) return [];
  return declarators(syntax, clause)
    .filter(({ name }) => name.end === name.start + 1 && syntax.text(name.end) === "[")
    .filter(({ name }) => syntax.findAll(clause, syntax.spell(name)).length === 1)
    .flatMap((array) => redeclare(syntax, array, clause.end, betweenGuards));
}

function evaluatedParts(syntax: Syntax, clause: Clause): Span[] {
  if (syntax.findAll(clause, "new").length > 0) return [];
  if (clause.kind === "expression") return [clause];
  return declarators(syntax, clause).flatMap(({ equals, end }) =>
    equals === undefined ? [] : [{ start: equals, end }],
  );
}

function checkSubscripts(syntax: Syntax, expression: Span): Edit[] {
  const edits: Edit[] = [];
  for (let i = expression.start; i < expression.end; i++) {
    const text = syntax.text(i);
    if (takesType.has(text)) i = syntax.next(i + 1) - 1;
    // The body of a lambda has clauses of its own.
    else if (text === "{") i = syntax.partner(i);
    else if (startsChain(syntax, i, expression)) edits.push(...checkChain(syntax, i));
  }
  return edits;
}

function startsChain(syntax: Syntax, index: number, expression: Span): boolean {
  const before = syntax.text(index - 1);
  const continues = syntax.isWord(index - 1) || memberOperators.has(before) || before === "::";
  return syntax.isWord(index) && (index === expression.start || !continues);
}

/** Checks the subscripts of `a.b[i]->c[j]`, as far as what comes before each can be evaluated twice. */
function checkChain(syntax: Syntax, start: number): Edit[] {
  const subscripts: number[] = [];
  let end = start + 1;
  for (;;) {
    if (syntax.text(end) === "[") subscripts.push(end);
    else if (!memberOperators.has(syntax.text(end)) || !syntax.isWord(++end)) break;
    end = syntax.next(end);
  }
  const before = syntax.text(start - 1);
  const mayBeType = ["<", ","].includes(before) && [">", ">>"].includes(syntax.text(end));
  // An address may lie just past the end.
  const checked = mayBeType ? [] : before === "&" ? subscripts.slice(0, -1) : subscripts;
  return checked.flatMap((open) => {
    const base = { start, end: open };
    const calls = syntax.findAll(base, "(").some((each) => syntax.isWord(each - 1) || syntax.text(each - 1) === ">");
    if (calls || holdsAny(syntax, base, sideEffects) || ["]", "[", "{"].includes(syntax.text(open + 1))) return [];
    return [
      insertAfter(syntax.at(open), `__cupbop_index(${syntax.spell(base)}, (`),
      insertBefore(syntax.at(syntax.partner(open)), "))"),
    ];
  });
}

/** A thread that returns early has not passed a later barrier by, whatever it did before. */
function markReturns({ syntax, kernels }: Program): Edit[] {
  return kernels.flatMap(({ body }) =>
    syntax
      .findAll(syntax.inside(body), "return")
      .filter((word) => syntax.text(word + 1) === ";" && word + 2 !== syntax.partner(body))
      .map((word) => insertAfter(syntax.at(word), " ::__cupbop::check::leaveKernel()")),
  );
}

function noteDeviceHeap({ syntax, deviceBodies }: Program): Edit[] {
  const allocates = (body: number): boolean =>
    !syntax.at(body).library && holdsAny(syntax, syntax.inside(body), allocators);
  const last = syntax.tokens.findLast(({ kind }) => kind !== "directive");
  if (last === undefined || !deviceBodies.some(allocates)) return [];
  return [
    insertAfter(last, " static const bool __heap __attribute__((__unused__)) = ::__cupbop::check::noteDeviceHeap();"),
  ];
}
