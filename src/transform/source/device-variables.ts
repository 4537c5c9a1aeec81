// A `__device__`, `__constant__` or `__managed__` variable stays an ordinary one, and is registered so that the runtime
// accepts it as a symbol. Unless device code is relocatable, nvcc gives each unit a copy of its own, even of one that
// is declared `extern`; programs rely on that when they define such a variable in a header.

import { type DeviceVariables, type Program, readVariables } from "../../frontend/scan.js";
import { findSpecifier } from "../../frontend/scan/declarations.js";
import { type Edit, insertAfter } from "./edit.js";
import type { RewriteOptions } from "./index.js";
import { setStorage } from "./storage.js";

export function rewriteDeviceVariables(program: Program, { relocatable }: RewriteOptions): Edit[] {
  const { syntax } = program;
  const counts = countDeclarations(program);
  return program.deviceVariables.flatMap((variables) => {
    if (variables.declaration.template || variables.declarators.length === 0) return [];
    const has = (word: string): boolean => findSpecifier(syntax, variables.declaration, word) !== undefined;
    const makeLocal = !relocatable && !has("static") && canBeStatic(program, variables, counts);
    const defined = variables.declarators.filter(({ equals }) => makeLocal || !has("extern") || equals !== undefined);
    const registrations = defined.map(({ name }) => ` __CUPBOP_VARIABLE(${variables.space}, ${syntax.spell(name)});`);
    return [
      ...(makeLocal ? setStorage(syntax, variables, "static") : []),
      insertAfter(syntax.at(variables.end - 1), registrations.join("")),
    ];
  });
}

/** C++ lets a static variable be declared only once, and only with a complete type. */
function canBeStatic({ syntax }: Program, variables: DeviceVariables, counts: ReadonlyMap<string, number>): boolean {
  const isExtern = syntax.find(variables, "extern") !== undefined;
  return variables.declarators.every(({ name, equals }) => {
    const isIncomplete = syntax.text(name.end + 1) === "]" || syntax.find(variables, "const") !== undefined;
    const key = [...variables.declaration.namespaces, syntax.spell(name)].join("::");
    return name.end === name.start + 1 && counts.get(key) === 1 && !(isExtern && equals === undefined && isIncomplete);
  });
}

/** How often each qualified name is declared as a device variable or as `extern`. */
function countDeclarations({ syntax, declarations, deviceVariables }: Program): Map<string, number> {
  const externs = declarations.filter(
    (declaration) =>
      declaration.kind === "other" &&
      !syntax.at(declaration.start).library &&
      findSpecifier(syntax, declaration, "extern") !== undefined,
  );
  const counts = new Map<string, number>();
  for (const declaration of new Set([...externs, ...deviceVariables.map((variables) => variables.declaration)])) {
    for (const { name } of readVariables(syntax, declaration).declarators) {
      const key = [...declaration.namespaces, syntax.spell(name)].join("::");
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
}
