// Unless device code is relocatable, each unit has its own copy of every device function and kernel template. The
// linker would keep one copy of an inline function or template, though two units may have given it different macros or
// different `__constant__` variables. So such functions are made static. A method cannot be, nor should a function that
// the host shares; one of those that reaches the unit's own variables is given a symbol of the unit's own instead.

import { createHash } from "node:crypto";
import { type FunctionDeclaration, type FunctionDefinition, type Program, isDefinition } from "../../frontend/scan.js";
import { findSpecifier, functionName } from "../../frontend/scan/declarations.js";
import { inlineWords } from "../../frontend/scan/declarators.js";
import { mentions } from "../../frontend/scan/statements.js";
import type { Syntax } from "../../frontend/scan/syntax.js";
import { type Edit, insertBefore } from "./edit.js";
import type { RewriteOptions } from "./index.js";
import { setStorage, startOfSpecifiers } from "./storage.js";

export function keepDeviceFunctionsLocal(program: Program, { relocatable }: RewriteOptions): Edit[] {
  if (relocatable) return [];
  const { syntax } = program;
  const local = findFunctionsToMakeStatic(program);
  const tagged = findUsersOfVariables(program).filter((each) => !local.includes(each) && canBeTagged(program, each));
  const tag = tagged.length > 0 ? `__attribute__((__abi_tag__("${nameOfUnit(syntax)}"))) ` : "";
  return [
    ...local.flatMap(({ head, parameters }) => setStorage(syntax, { start: head, end: parameters }, "static")),
    ...tagged.map(({ head }) => insertBefore(syntax.at(startOfSpecifiers(syntax, head)), tag)),
  ];
}

function findFunctionsToMakeStatic({ syntax, functions }: Program): FunctionDeclaration[] {
  const candidates = functions.filter((each) => isDeviceOnly(each) && !each.isMember && isMerged(syntax, each));
  const names = new Set(candidates.filter(isDefinition).map(({ name }) => name));
  // A function's first declaration settles its linkage, so one that cannot say `static` rules out all of its name.
  for (const each of functions) if (names.has(each.name) && preventsStatic(syntax, each)) names.delete(each.name);
  return candidates.filter((each) => names.has(each.name) && findSpecifier(syntax, each, "static") === undefined);
}

function isDeviceOnly({ runsOn, template }: FunctionDeclaration): boolean {
  return runsOn === "device" || (runsOn === "kernel" && template !== undefined);
}

/** Whether the linker would take the definitions in several units for one. */
function isMerged(syntax: Syntax, declaration: FunctionDeclaration): boolean {
  if (syntax.at(declaration.start).library) return false;
  if (declaration.template) return declaration.template.end > declaration.template.start;
  return [...inlineWords, "__forceinline__"].some((word) => findSpecifier(syntax, declaration, word) !== undefined);
}

/** An explicit instantiation or specialisation of a kernel is taken to be there for other units. */
function preventsStatic(syntax: Syntax, declaration: FunctionDeclaration): boolean {
  const has = (word: string): boolean => findSpecifier(syntax, declaration, word) !== undefined;
  if (has("friend")) return true;
  if (declaration.isMember || has("static")) return false;
  const { start, word } = functionName(syntax, declaration.parameters);
  if (start !== word || has("extern") || has("operator") || has("requires")) return true;
  if (isDeviceOnly(declaration) && isMerged(syntax, declaration)) return false;
  return declaration.body === undefined || (declaration.runsOn === "kernel" && declaration.template !== undefined);
}

/** The device functions that name a device variable, or a function that does. */
function findUsersOfVariables({ syntax, functions, deviceVariables }: Program): FunctionDefinition[] {
  const names = new Set(
    deviceVariables.flatMap((each) => each.declarators.map(({ name }) => syntax.text(name.end - 1))),
  );
  const definitions = functions
    .filter(isDefinition)
    .filter(({ runsOn, start }) => (runsOn === "device" || runsOn === "both") && !syntax.at(start).library);
  for (;;) {
    const users = definitions.filter(({ parameters, end }) => mentions(syntax, { start: parameters, end }, names));
    if (users.every(({ name }) => names.has(name))) return users;
    for (const { name } of users) names.add(name);
  }
}

/** Only a function's first declaration can give it a tag. */
function canBeTagged({ syntax, functions }: Program, definition: FunctionDefinition): boolean {
  const has = (word: string): boolean => findSpecifier(syntax, definition, word) !== undefined;
  if (definition.isMember) return !has("friend");
  const { start, word } = functionName(syntax, definition.parameters);
  if (start !== word || has("static") || has("extern") || !isMerged(syntax, definition)) return false;
  return functions.every((other) => other.name !== definition.name || other.body !== undefined);
}

/** A digest of the user's text, so that a build is repeatable. */
function nameOfUnit(syntax: Syntax): string {
  const own = syntax.tokens.filter((token) => !token.library).map((token) => token.text);
  const digest = createHash("sha256")
    .update(`${syntax.tokens.at(-1)?.file} ${own.join(" ")}`)
    .digest("hex");
  return `unit_${digest.slice(0, 12)}`;
}
