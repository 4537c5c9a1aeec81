// Adds to a checked program what the compiler's hooks cannot see. They give an address, but arrays that lie side by
// side hide each other's overruns, so each shared variable and each local array moves to a place with margins:
//
//     __shared__ int s[8];   becomes   __shared__ int (&s)[8] = …;
//     int bins[8] = {};      becomes   int __shape_bins[8] = {}; Guarded<…> __guarded_bins; auto& bins = …;
//
// Rows and members can be given no margins, so `a[i]` also becomes `a[__cupbop_index(a, (i))]`, and overloading tells
// an array from anything else. What is inserted is defined in cupbop/check.h. Whatever is doubtful is left as it is.

import { type Program, type Variables, isDefinition } from "../../frontend/scan.js";
import { findSpecifier } from "../../frontend/scan/declarations.js";
import { classKeys, type Declarator, declarators } from "../../frontend/scan/declarators.js";
import { type Clause, clauses } from "../../frontend/scan/statements.js";
import { type Span, type Syntax, words } from "../../frontend/scan/syntax.js";
import { addMarks, holdsAny } from "./check-marks.js";
import { type Edit, insertAfter, insertBefore, replaceSpan } from "./edit.js";

const notAutomatic = words("static extern typedef constexpr thread_local __shared__ __constant__ auto");
const jumps = words("goto");
const labels = words("case default");
const statementEnds = words("; { }");
const takesType = words("sizeof alignof decltype typeid __alignof__ __typeof__");
const memberOperators = words(". ->");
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
  return [
    ...moveSharedVariables(program),
    ...separateDeviceArrays(program),
    ...inBodies,
    ...addMarks(program, constantBodies),
  ];
}

/** Compilers lay out the variables of one section in order or in reverse, and an initialiser picks the section. */
function separateDeviceArrays({ syntax, deviceVariables }: Program): Edit[] {
  return deviceVariables.flatMap(({ declaration, declarators, end }) => {
    const arrays = declarators.filter(({ name }) => syntax.text(name.end) === "[");
    if (declaration.template || arrays.length === 0) return [];
    const initialiser = arrays.some(({ equals }) => equals !== undefined) ? " = {{1}}" : "";
    const margin = (id: string): string =>
      ` static ::__cupbop::check::Margin __margin_${id}${initialiser};` +
      ` static const bool __painted_${id} __attribute__((__unused__)) = ::__cupbop::check::paint(__margin_${id});`;
    const before = syntax.tokens[declaration.start - 1];
    return [
      ...(before && statementEnds.has(before.text) ? [insertAfter(before, margin(`before_${end}`))] : []),
      insertAfter(syntax.at(end - 1), margin(`after_${end}`)),
    ];
  });
}

function moveSharedVariables(program: Program): Edit[] {
  const { syntax } = program;
  return program.sharedVariables
    .filter((variables) => !holdsAny(syntax, variables, words("extern typedef")))
    .flatMap((variables) => {
      const semicolon = canBeAutomatic(program, variables) ? variables.end - 1 : undefined;
      return [
        ...dropAlignment(syntax, variables),
        ...variables.declarators.flatMap((each) => bindToRegion(syntax, each, semicolon)),
      ];
    });
}

/** A lambda or a local class may name a static variable, but would have to capture an automatic one. */
function canBeAutomatic({ syntax, deviceBodies }: Program, variables: Variables): boolean {
  const body = deviceBodies.find((each) => each < variables.start && variables.end <= syntax.partner(each));
  if (body === undefined || holdsAny(syntax, syntax.inside(body), jumps)) return false;
  const rest = { start: variables.end, end: syntax.partner(body) };
  const followsValue = (open: number): boolean =>
    syntax.isWord(open - 1) ? syntax.text(open - 1) !== "return" : [")", "]"].includes(syntax.text(open - 1));
  return (
    variables.declarators.every(({ name }) => syntax.findAll(variables, syntax.spell(name)).length === 1) &&
    syntax.findAll(rest, "[").every(followsValue) &&
    !holdsAny(syntax, rest, classKeys) &&
    !isPassedBySwitch(syntax, variables)
  );
}

/** A region starts a page, and a reference may not ask for less than its own alignment. */
function dropAlignment(syntax: Syntax, declaration: Span): Edit[] {
  const start = syntax.find(declaration, "alignas");
  if (start === undefined || classKeys.has(syntax.text(start - 1))) return [];
  return replaceSpan(syntax, { start, end: syntax.afterAttribute(start) }, "");
}

/** Each use of a thread-local reference costs a hook, so after `semicolon` an automatic one takes over its name. */
function bindToRegion(syntax: Syntax, { name, end }: Declarator, semicolon: number | undefined): Edit[] {
  const own = syntax.spell(name);
  const prefix = semicolon === undefined ? "" : "__region_";
  const kept = prefix + own;
  const region = `::__cupbop::check::sharedVariable(sizeof ${kept}, "${own}")`;
  const automatic = ` auto& ${own} __attribute__((__unused__)) = ${kept};`;
  return [
    insertBefore(syntax.at(name.start), `(&${prefix}`),
    insertAfter(syntax.at(name.end - 1), ")"),
    insertAfter(syntax.at(end - 1), ` = *(decltype(__builtin_addressof(${kept})))${region}`),
    ...(semicolon === undefined ? [] : [insertAfter(syntax.at(semicolon), automatic)]),
  ];
}

/** Gives the array another name, and brings its own back after the semicolon. */
function putBetweenGuards(syntax: Syntax, { name }: Declarator, semicolon: number): Edit[] {
  const own = syntax.spell(name);
  const shape = `__shape_${own}`;
  const guarded =
    ` ::__cupbop::check::Guarded<decltype(${shape}), __alignof__(${shape})> __guarded_${own};` +
    ` auto& ${own} __attribute__((__unused__)) = __guarded_${own}.__copy(${shape});`;
  return [insertBefore(syntax.at(name.start), "__shape_"), insertAfter(syntax.at(semicolon), guarded)];
}

function guardLocalArrays(syntax: Syntax, clause: Clause): Edit[] {
  const isStatement = statementEnds.has(syntax.text(clause.start - 1)) && syntax.text(clause.end) === ";";
  if (clause.kind !== "declaration" || !isStatement || holdsAny(syntax, clause, notAutomatic)) return [];
  const arrays = declarators(syntax, clause)
    .filter(({ name }) => name.end === name.start + 1 && syntax.text(name.end) === "[")
    .filter(({ name }) => syntax.findAll(clause, syntax.spell(name)).length === 1);
  if (arrays.length === 0 || isPassedBySwitch(syntax, clause)) return [];
  return arrays.flatMap((array) => putBetweenGuards(syntax, array, clause.end));
}

/** A jump may not pass the initialisation of a reference, as one to a later label of the same block would. */
function isPassedBySwitch(syntax: Syntax, declaration: Span): boolean {
  for (let i = declaration.end; syntax.text(i) !== "}"; i = syntax.next(i)) if (labels.has(syntax.text(i))) return true;
  return false;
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
