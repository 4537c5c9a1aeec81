// Finds what is CUDA in a list of tokens: kernels, launches, device code, and variables in the device's memories.
// The qualifiers give all of it away, so nothing else is understood, and errors in the C++ are left to the host compiler.

import { type Declaration, findSpecifier, flatten, functionName, readDeclarations } from "./scan/declarations.js";
import { type Declarator, declarators, isNamed, isQualifier, parameters } from "./scan/declarators.js";
import { type Launch, findLaunches } from "./scan/launches.js";
import { type Span, Syntax, words } from "./scan/syntax.js";
import type { Token } from "./tokens.js";

export interface FunctionDeclaration extends Declaration {
  readonly parameters: number;
  /** Without qualification or template arguments. */
  readonly name: string;
  readonly runsOn: "host" | "device" | "both" | "kernel";
}

export interface FunctionDefinition extends FunctionDeclaration {
  readonly body: number;
}

export interface KernelDefinition extends FunctionDefinition {
  /** The `__global__` token, which the front end knows the kernel by. */
  readonly qualifier: number;
}

/** A declaration of variables. Its last token is its semicolon. */
export interface Variables extends Span {
  readonly declarators: readonly Declarator[];
}

export interface DeviceVariables extends Variables {
  readonly declaration: Declaration;
  readonly space: "device" | "constant" | "managed";
}

export interface Program {
  readonly syntax: Syntax;
  readonly topLevel: readonly Declaration[];
  /** Those of every namespace and class, in order. */
  readonly declarations: readonly Declaration[];
  readonly functions: readonly FunctionDeclaration[];
  readonly kernels: readonly KernelDefinition[];
  readonly launches: readonly Launch[];
  /** The `{` of each function and extended lambda that can run on the device. None lies within another. */
  readonly deviceBodies: readonly number[];
  readonly deviceVariables: readonly DeviceVariables[];
  readonly sharedVariables: readonly Variables[];
}

/** Throws a `Failure` at a launch that is malformed. */
export function scan(tokens: readonly Token[]): Program {
  const syntax = new Syntax(tokens);
  const topLevel = readDeclarations(syntax);
  const declarations = flatten(topLevel);
  const functions = readFunctions(syntax, declarations);
  const definitions = functions.filter(isDefinition);
  return {
    syntax,
    topLevel,
    declarations,
    functions,
    kernels: definitions.flatMap((definition) => {
      if (definition.runsOn !== "kernel") return [];
      return [{ ...definition, qualifier: findSpecifier(syntax, definition, "__global__") ?? definition.head }];
    }),
    launches: findLaunches(syntax),
    deviceBodies: findDeviceBodies(syntax, definitions),
    deviceVariables: declarations.flatMap((declaration) => readDeviceVariables(syntax, declaration) ?? []),
    sharedVariables: syntax.occurrences("__shared__").map((qualifier) => variablesAround(syntax, qualifier)),
  };
}

/**
 * A header of device code needs the same rewriting however it was found, though `-isystem` makes it a system header.
 * `isUsers` tells such a file from ours and the system's own.
 */
export function adoptHeaders(tokens: readonly Token[], isUsers: (file: string) => boolean): readonly Token[] {
  const withDeviceCode = new Set(tokens.filter((token) => token.library && isQualifier(token)).map(({ file }) => file));
  const adopted = new Set([...withDeviceCode].filter(isUsers));
  if (adopted.size === 0) return tokens;
  return tokens.map((token) => (adopted.has(token.file) ? { ...token, library: false } : token));
}

export function isDefinition(declaration: FunctionDeclaration): declaration is FunctionDefinition {
  return declaration.body !== undefined;
}

function runsOn(syntax: Syntax, { head, body, end }: Declaration): FunctionDeclaration["runsOn"] {
  const found: string[] = [];
  for (let i = head; i < (body ?? end); i = syntax.next(i)) if (isQualifier(syntax.at(i))) found.push(syntax.text(i));
  if (found.includes("__global__")) return "kernel";
  if (!found.includes("__device__")) return "host";
  return found.includes("__host__") ? "both" : "device";
}

/** A definition without qualifiers has those of its prototype, as in `float Vector::length() const { … }`. */
function readFunctions(syntax: Syntax, declarations: readonly Declaration[]): FunctionDeclaration[] {
  const functions: FunctionDeclaration[] = [];
  const prototypes = new Map<string, FunctionDeclaration["runsOn"]>();
  for (const declaration of declarations) {
    const { parameters, body } = declaration;
    if (parameters === undefined) continue;
    const name = syntax.text(functionName(syntax, parameters).word);
    let side = runsOn(syntax, declaration);
    if (!syntax.at(parameters).library) {
      const signature = signatureOf(syntax, declaration, name);
      if (side === "host") side = prototypes.get(signature) ?? side;
      else if (body === undefined) prototypes.set(signature, side);
    }
    functions.push({ name, runsOn: side, ...declaration, parameters });
  }
  return functions;
}

/** Equal for two declarations of one function if they spell its parameters' types alike. Classes are not told apart. */
export function signatureOf(syntax: Syntax, declaration: Declaration, name: string): string {
  const types = parameters(syntax, declaration.parameters ?? declaration.end).map(({ start, end, name, equals }) =>
    [...syntax.tokens.slice(start, name.start), ...syntax.tokens.slice(name.end, equals ?? end)]
      .map((token) => token.text)
      .join(" "),
  );
  return `${[...declaration.namespaces, name].join("::")}(${types.join(",")})`;
}

function findDeviceBodies(syntax: Syntax, definitions: readonly FunctionDefinition[]): number[] {
  const functions = definitions.filter((definition) => definition.runsOn !== "host").map(({ body }) => body);
  const lambdas = syntax.occurrences("__device__").flatMap((qualifier) => lambdaBody(syntax, qualifier) ?? []);
  const bodies: number[] = [];
  for (const body of [...functions, ...lambdas].sort((a, b) => a - b)) {
    if (body > syntax.partner(bodies.at(-1) ?? -1)) bodies.push(body);
  }
  return bodies;
}

/** The `{` of the extended lambda that this `__device__` belongs to, if it follows a list of captures. */
function lambdaBody(syntax: Syntax, qualifier: number): number | undefined {
  const before = syntax.text(qualifier - 1) === "__host__" ? qualifier - 2 : qualifier - 1;
  if (syntax.text(before) !== "]" || syntax.text(syntax.partner(before) + 1) === "[") return undefined;
  return syntax.find({ start: qualifier, end: syntax.tokens.length }, "{");
}

/** In order of precedence, since `__device__` may stand beside either of the others. */
const spaces = ["managed", "constant", "device"] as const;

export function readDeviceVariables(syntax: Syntax, declaration: Declaration): DeviceVariables | undefined {
  if (declaration.kind === "function" || declaration.kind === "namespace" || declaration.isMember) return undefined;
  const has = (word: string): boolean => findSpecifier(syntax, declaration, word) !== undefined;
  const space = isReference(syntax, declaration) ? "device" : spaces.find((name) => has(`__${name}__`));
  if (!space || has("__shared__") || has("typedef")) return undefined;
  return { ...readVariables(syntax, { start: declaration.head, end: declaration.end }), declaration, space };
}

/** The templates of texture and surface references, which are device variables without saying so. */
export const referenceTemplates = ["texture", "surface"] as const;

function isReference(syntax: Syntax, declaration: Declaration): boolean {
  return referenceTemplates.some((name) => {
    const word = findSpecifier(syntax, declaration, name);
    return word !== undefined && syntax.text(word + 1) === "<";
  });
}

export function readVariables(syntax: Syntax, { start, end }: Span): Variables {
  return { start, end, declarators: declarators(syntax, { start, end: end - 1 }).filter(isNamed) };
}

const statementBoundaries = words("; { } : ( ) else");

function variablesAround(syntax: Syntax, qualifier: number): Variables {
  let start = qualifier;
  while (start > 0 && syntax.at(start - 1).kind !== "directive") {
    const word = syntax.previous(start - 1);
    if (syntax.afterAttribute(word) === start) start = word;
    else if (statementBoundaries.has(syntax.text(start - 1))) break;
    else start = word + 1;
  }
  return readVariables(syntax, { start, end: syntax.endOfStatement(qualifier) + 1 });
}
