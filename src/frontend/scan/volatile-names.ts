// Works out through which names each piece of device code may reach volatile memory. It goes by names alone, and errs
// towards too many. A name is volatile if its declaration mentions the keyword or a volatile type, if it is an `auto`
// copy of a volatile name, or if it is a template's parameter that is passed one. Names only ever join, so this ends.

import type { FunctionDeclaration, Program } from "../scan.js";
import { findSpecifier } from "./declarations.js";
import { type Declarator, declarators, isNamed, parameters } from "./declarators.js";
import { clauses, mentions } from "./statements.js";
import type { Syntax } from "./syntax.js";

/** For the `{` of each device body, its volatile names. The keyword itself is one, for the sake of casts. */
export function findVolatileNames(program: Program): Map<number, ReadonlySet<string>> {
  const { syntax } = program;
  if (syntax.occurrences("volatile").every((index) => syntax.at(index).library)) return new Map();
  const global = globalNames(program);
  const owners = new Map(program.functions.map((each) => [each.body, each]));
  const bodies = program.deviceBodies.filter((body) => !syntax.at(body).library);
  const names = new Map(bodies.map((body) => [body, new Set(global)]));
  const templates = program.functions.filter(({ template, body }) => template && names.has(body ?? -1));

  const total = (): number => [...names.values()].reduce((sum, own) => sum + own.size, 0);
  for (let before = -1; total() > before;) {
    before = total();
    for (const [body, own] of names) {
      addLocalNames(syntax, body, owners.get(body), own);
      for (const callee of templates) {
        for (const name of volatileArguments(syntax, body, own, callee)) names.get(callee.body ?? -1)?.add(name);
      }
    }
  }
  return names;
}

/** Types, variables, fields and functions. */
function globalNames({ syntax, declarations, functions }: Program): Set<string> {
  const names = new Set(["volatile"]);
  for (const declaration of declarations) {
    const { kind, head, end } = declaration;
    if (kind !== "other" || syntax.at(head).library) continue;
    if (findSpecifier(syntax, declaration, "using") === undefined)
      addDeclared(syntax, declarators(syntax, { start: head, end }), names);
    else if (mentions(syntax, declaration, names)) names.add(syntax.text(head + 1));
  }
  for (const { head, parameters, name } of functions) {
    if (!syntax.at(head).library && mentions(syntax, { start: head, end: parameters }, names)) names.add(name);
  }
  return names;
}

function addLocalNames(syntax: Syntax, body: number, owner: FunctionDeclaration | undefined, names: Set<string>): void {
  for (const parameter of owner ? parameters(syntax, owner.parameters) : []) addDeclared(syntax, [parameter], names);
  if (!mentions(syntax, syntax.inside(body), names)) return;
  for (const clause of clauses(syntax, body)) {
    if (clause.kind === "declaration") addDeclared(syntax, declarators(syntax, clause), names);
  }
}

function addDeclared(syntax: Syntax, declared: readonly Declarator[], names: Set<string>): void {
  const [first] = declared;
  if (!first) return;
  const type = { start: first.start, end: first.name.start };
  const isDeduced = syntax.find(type, "auto") !== undefined;
  for (const declarator of declared) {
    const isVolatile = mentions(syntax, type, names) || (isDeduced && mentions(syntax, declarator, names));
    if (isVolatile && isNamed(declarator)) names.add(syntax.text(declarator.name.end - 1));
  }
}

/** The parameters of `callee` to which calls in `body` pass a volatile name. */
function volatileArguments(
  syntax: Syntax,
  body: number,
  names: ReadonlySet<string>,
  callee: FunctionDeclaration,
): string[] {
  return syntax.findAll(syntax.inside(body), callee.name).flatMap((word) => {
    const open = syntax.afterTerm(word);
    const passed = syntax.text(open) === "(" ? syntax.split(syntax.inside(open)) : [];
    return parameters(syntax, callee.parameters)
      .filter((parameter, index) => isNamed(parameter) && passed[index] && mentions(syntax, passed[index], names))
      .map(({ name }) => syntax.spell(name));
  });
}
