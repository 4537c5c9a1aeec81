// A constant, type name or constexpr function may mean one thing to the host and another to the device:
//
//     #if __CUDA_ARCH__ >= 200
//     const int threads = 512;
//     #else
//     const int threads = 256;
//     #endif
//
// One unit can hold both if the device's has a name of its own. Renaming it changes the declarations that use it, so
// this repeats until no more differ.

import { type Program, readDeviceVariables, scan } from "../../../frontend/scan.js";
import { type Declaration, findSpecifier, functionName } from "../../../frontend/scan/declarations.js";
import { declarators, isNamed } from "../../../frontend/scan/declarators.js";
import type { Span, Syntax } from "../../../frontend/scan/syntax.js";
import type { Token } from "../../../frontend/tokens.js";

export const deviceSuffix = "__on_device";
const visibleToDevice = ["const", "constexpr", "typedef", "using", "namespace", "enum", "__shared__"];

export function renameDifferences(host: Program, device: Program): Program {
  const onHost = meanings(host);
  for (;;) {
    const differing = [...meanings(device)].filter(([name, meaning]) => (onHost.get(name) ?? meaning) !== meaning);
    if (differing.length === 0) return device;
    const names = new Set(differing.map(([name]) => name));
    device = scan(device.syntax.tokens.map(renamer(device.syntax, names)));
  }
}

function renamer(syntax: Syntax, names: ReadonlySet<string>): (token: Token, index: number) => Token {
  return (token, index) => {
    const isForeign = token.library || [".", "->"].includes(syntax.text(index - 1)) || syntax.text(index - 2) === "std";
    return names.has(token.text) && !isForeign ? { ...token, text: token.text + deviceSuffix } : token;
  };
}

/** For each name that can be renamed, the text of all that declares it. */
function meanings({ syntax, declarations }: Program): Map<string, string> {
  const found = new Map<string, string>();
  for (const declaration of declarations) {
    if (declaration.isMember || syntax.at(declaration.start).library) continue;
    const meaning = meaningOf(syntax, declaration);
    for (const name of declaredNames(syntax, declaration)) found.set(name, (found.get(name) ?? "") + meaning);
  }
  return found;
}

/** A variable stays one: host code names the device's in order to copy to it, and the host's is initialised only once. */
function meaningOf(syntax: Syntax, declaration: Declaration): string {
  if (readDeviceVariables(syntax, declaration)) return "a device variable";
  return isHostVariable(syntax, declaration) ? "a host variable" : textOf(syntax, declaration);
}

/** Whether a declaration is of variables that device code cannot read. */
export function isHostVariable(syntax: Syntax, declaration: Declaration): boolean {
  const has = (word: string): boolean => findSpecifier(syntax, declaration, word) !== undefined;
  if (declaration.kind !== "other" || declaration.isMember || declaration.template) return false;
  if (visibleToDevice.some(has) || readDeviceVariables(syntax, declaration)) return false;
  return declaredNames(syntax, declaration).length > 0;
}

export function textOf(syntax: Syntax, { start, end }: Span): string {
  return syntax.tokens
    .slice(start, end)
    .map((token) => token.text)
    .join(" ");
}

/** The variables, type names, enumerators or constexpr function that a declaration declares. */
export function declaredNames(syntax: Syntax, declaration: Declaration): string[] {
  const { kind, head, end, parameters } = declaration;
  const has = (word: string): boolean => findSpecifier(syntax, declaration, word) !== undefined;
  if (parameters !== undefined) {
    const isConstant = has("constexpr") && !has("operator") && !declaration.isMember;
    return isConstant ? [syntax.text(functionName(syntax, parameters).word)] : [];
  }
  if (kind !== "other" || has("static_assert")) return [];
  if (has("using")) return syntax.text(head + 2) === "=" ? [syntax.text(head + 1)] : [];
  const list = has("enum") ? syntax.find(declaration, "{") : undefined;
  const enumerators =
    list === undefined ? [] : syntax.split(syntax.inside(list)).map(({ start }) => syntax.text(start));
  const names = declarators(syntax, { start: head, end: end - 1 }).filter(isNamed);
  return [...enumerators, ...names.map(({ name }) => syntax.text(name.end - 1))];
}
