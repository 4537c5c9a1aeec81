// The C++ front end: from the tokens of a preprocessed unit to the IR of its kernels.
//
//   syntax/     finds declarations and statements without knowing any symbol
//   symbols/    gives names their meaning: scopes, types, classes, templates
//   semantics/  reads function bodies into typed trees
//   lower/      inlines those into IR, and evaluates constants
//
// All of it is lazy, so only what a kernel reaches is read. It never guesses: whatever it does not know, or finds
// ambiguous, is `Unsupported`.

import { Unsupported } from "../../diagnostic.js";
import type { Kernel } from "../../ir/kernel.js";
import { type Token, tokenize } from "../tokens.js";
import { type LayoutCheck, layoutChecksOf } from "./layout-checks.js";
import { lowerDefinition } from "./lower/kernel.js";
import { readDefinition } from "./semantics/bodies.js";
import type { DataModel } from "./symbols/entities.js";
import { readQualifier } from "./symbols/names.js";
import { outsideSubstitution, Reader, refuse, Scope, type Site } from "./symbols/scope.js";
import { spellArguments } from "./symbols/spelling.js";
import {
  assignArguments,
  completeArguments,
  ownParametersOf,
  type Placed,
  readTemplateArguments,
} from "./symbols/templates.js";
import type { Argument } from "./symbols/types.js";
import { loadParser } from "./syntax/outline.js";
import { scanDeclarations } from "./syntax/scan.js";
import { findOutsideAngles } from "./syntax/skip.js";
import { Source } from "./syntax/source.js";

export type { DataModel, LayoutCheck };

export interface Unit {
  readonly tokens: readonly Token[];
  readonly global: Scope;
}

export interface KernelRequest {
  /** The index of the `__global__` token of the kernel's definition. */
  readonly token: number;
  /** For a template, the signature as `nm -C` prints it: `void reduce<float, 256>(float*, int)`. */
  readonly instantiation?: string | undefined;
}

export interface LoweredKernel {
  readonly kernel: Kernel;
  readonly layoutChecks: readonly LayoutCheck[];
}

export async function readUnit(tokens: readonly Token[], model: DataModel): Promise<Unit> {
  const loading = loadParser();
  const source = new Source();
  const declarations = scanDeclarations(source, source.append(tokens));
  const global = new Scope(
    { source, model, parser: await loading, laidOut: [], instantiatedAt: 0, depth: 0, writesThroughConst: false },
    "namespace",
  );
  for (const declaration of declarations) global.declare(declaration);
  return { tokens, global };
}

/** The function whose definition holds a position. */
export function definitionAround(scope: Scope, at: number): Placed | undefined {
  const { source } = scope.program;
  const declaration = scope.declarations.find(
    ({ start, body }) => body !== undefined && start <= at && at < source.partner(body),
  );
  if (declaration?.kind === "namespace") return definitionAround(scope.namespaceNamed(declaration.name), at);
  if (declaration?.kind !== "object") return undefined;
  const { qualifier } = declaration;
  return {
    declaration,
    scope: qualifier === undefined ? scope : readQualifier(new Reader(scope, qualifier), declaration.at),
  };
}

/** The template arguments in a demangled signature, read as if it stood at the end of the unit. */
function argumentsIn(site: Site, name: string, signature: string): Argument[] {
  if (/\{lambda|<lambda|\$_\d/.test(signature)) refuse(site, "it is given a lambda from host code");
  const { source } = site.scope.program;
  const text = signature.replaceAll("(anonymous namespace)::", "").replace(/\[abi:\w+\]/g, "");
  const { start } = source.append(tokenize(`${text};`));
  let at = start;
  do at = findOutsideAngles(source, at + 1, (token) => token === name);
  while (source.text(at + 1) === "::");
  return outsideSubstitution(site, () => readTemplateArguments(new Reader(site.scope.global, at + 1)));
}

function lowerPlaced({ declaration, scope }: Placed, instantiation: string | undefined): Kernel {
  const site = { scope, at: declaration.at };
  const { name } = declaration;
  const location = scope.program.source.origin(declaration.at);
  const parameters = ownParametersOf(scope, declaration);
  if (parameters.length > 0 && !instantiation) refuse(site, "its template arguments are not known");
  scope.program.instantiatedAt = parameters.length > 0 ? Infinity : declaration.at;
  const given = instantiation && declaration.templates.length > 0 ? argumentsIn(site, name, instantiation) : undefined;
  const bound =
    given && parameters.length > 0
      ? completeArguments(site, scope, parameters, assignArguments(site, parameters, given))
      : { scope };
  const definition = outsideSubstitution(site, () => readDefinition({ declaration, scope: bound.scope }));
  return lowerDefinition(site, name + (given ? spellArguments(given) : ""), location, definition);
}

export function lowerKernel({ tokens, global }: Unit, request: KernelRequest): LoweredKernel {
  const { program } = global;
  const token = tokens[request.token];
  const site = { scope: global, at: token ? program.source.positionOf(token) : -1 };
  try {
    const placed = definitionAround(global, site.at) ?? refuse(site, "its definition could not be read");
    return { kernel: lowerPlaced(placed, request.instantiation), layoutChecks: layoutChecksOf(program) };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Unsupported("its expressions or templates nest too deeply", program.source.location(site.at));
  }
}
