// Old device functions often promise a result and, on some paths or on all, return none. On a GPU that does no harm
// while the result goes unused, but an optimising host compiler drops such a path, or lets control run off the end of
// the function. So a function that does not end in a `return` gets one:
//
//     Vec& operator=(const Vec& v) { x = v.x; }   gains   return ::__cupbop::__no_result<Vec&>::__get();

import { type FunctionDefinition, type Program, isDefinition } from "../../frontend/scan.js";
import { findSpecifier, functionName } from "../../frontend/scan/declarations.js";
import { builtinTypes, cudaQualifiers, declarators, inlineWords, parameters } from "../../frontend/scan/declarators.js";
import { clauses } from "../../frontend/scan/statements.js";
import { type Syntax, words } from "../../frontend/scan/syntax.js";
import { type Edit, insertBefore } from "./edit.js";

const outsideType: ReadonlySet<string> = new Set([
  ...cudaQualifiers,
  ...inlineWords,
  ...words("__forceinline__ __extension__ static extern friend virtual explicit"),
]);
/** With one of these there is no type to spell, or a further statement would change what the function is. */
const obstacles = words("auto constexpr consteval requires ~ (");

export function addMissingReturns({ syntax, functions }: Program): Edit[] {
  return functions.filter(isDefinition).flatMap((definition) => {
    const { runsOn, body } = definition;
    if (runsOn === "host" || syntax.at(body).library || endsInReturn(syntax, body)) return [];
    const result = someResult(syntax, definition);
    return result === undefined ? [] : [insertBefore(syntax.at(syntax.partner(body)), `return ${result}; `)];
  });
}

function endsInReturn(syntax: Syntax, body: number): boolean {
  let last = syntax.partner(body) - 1;
  while (last > body && syntax.text(last) !== "return") last = syntax.previous(last);
  const isUnconditional = [";", "{", "}"].includes(syntax.text(last - 1));
  return last > body && isUnconditional && syntax.endOfStatement(last) + 1 === syntax.partner(body);
}

/** An expression that the function may return, if it returns something. */
function someResult(syntax: Syntax, definition: FunctionDefinition): string | undefined {
  const type = returnType(syntax, definition);
  const last = type.at(-1);
  if (last === undefined || last === "void" || type.some((word) => obstacles.has(word))) return undefined;
  if (last === "*" || builtinTypes.has(last)) return "{}";
  const hidden = localNames(syntax, definition);
  return type.some((word) => hidden.has(word)) ? undefined : `::__cupbop::__no_result<${type.join(" ")}>::__get()`;
}

/** The words before the function's name. A constructor and a conversion have none. */
function returnType(syntax: Syntax, definition: FunctionDefinition): string[] {
  const operator = findSpecifier(syntax, definition, "operator");
  const name = functionName(syntax, operator === undefined ? definition.parameters : operator + 1);
  const type: string[] = [];
  for (let i = definition.head; i < name.start; i = Math.max(i + 1, syntax.afterAttribute(i))) {
    const { kind, text } = syntax.at(i);
    const isDecoration = syntax.afterAttribute(i) > i || kind === "string" || kind === "directive";
    if (!isDecoration && !outsideType.has(text)) type.push(text);
  }
  return type;
}

/** The names that may mean something else at the end of the body than they do before the function. */
function localNames(syntax: Syntax, definition: FunctionDefinition): Set<string> {
  const declarations = clauses(syntax, definition.body).filter(({ kind }) => kind === "declaration");
  const declared = [
    ...parameters(syntax, definition.parameters),
    ...declarations.flatMap((clause) => declarators(syntax, clause)),
  ];
  return new Set([definition.name, ...declared.map(({ name }) => syntax.spell(name))]);
}
