// A lambda is a class with a field for each capture and one method, whose body is read when it is first called.
// A default capture takes every local of the enclosing function whose name occurs in the lambda's body,
// unless a parameter hides it.

import { skipFunctionSuffixes } from "../symbols/declarators.js";
import type { Capture, Class, Local, Overload, TemplateParameter } from "../symbols/entities.js";
import { layoutOf } from "../symbols/layout.js";
import { lookUp } from "../symbols/lookup.js";
import { namesIn } from "../symbols/packs.js";
import { type Reader, refuse, type Scope, type Site } from "../symbols/scope.js";
import { inventedName } from "../symbols/specifiers.js";
import { autoType, classType, type CType, referenceTo, unqualified, withQualifiers } from "../symbols/types.js";
import type { Declaration } from "../syntax/scan.js";
import { endOfElement, findToken } from "../syntax/skip.js";
import { addressTerm, convert, valueOf } from "./conversions.js";
import { readInitialized } from "./declarations.js";
import { dereference, implicitObject, memberTerm } from "./members.js";
import { memberwiseCopy } from "./special-members.js";
import { localTerm, prvalue, type Term } from "./tree.js";

interface Captured extends Capture {
  readonly value: Term;
}

function captureOf(site: Site, name: string, term: Term, byReference: boolean): Captured {
  const type = byReference ? referenceTo(term.type) : term.type;
  return { name, type, value: type.kind === "array" ? memberwiseCopy(site, term) : convert(site, term, type) };
}

/** What a name stands for, if that lives in a thread and so needs capturing. */
function capturable(site: Site, name: string): Term | undefined {
  const entity = lookUp(site, name);
  if (entity?.kind === "pack" && entity.elements.some(({ kind }) => kind === "value")) {
    if (entity.elements.some((each) => each.kind === "value" && each.term.kind !== "constant"))
      refuse(site, "a lambda captures a pack");
  }
  return entity?.kind === "value" && entity.term.kind !== "global" && entity.term.kind !== "constant"
    ? entity.term
    : undefined;
}

function readCaptures(reader: Reader, mentioned: readonly string[]): Captured[] {
  const { site } = reader;
  const captures = new Map<string, Captured>();
  const add = (name: string, term: Term | undefined, byReference: boolean): void => {
    if (term && !captures.has(name)) captures.set(name, captureOf(site, name, term, byReference && name !== "this"));
  };
  reader.expect("[");
  const fallback = ["=", "&"].includes(reader.text) && [",", "]"].includes(reader.peek()) ? reader.next() : undefined;
  for (reader.accept(","); !reader.accept("]"); reader.accept(",")) {
    const byReference = reader.accept("&");
    const name = reader.accept("*") ? `*${reader.next()}` : reader.next();
    if (["=", "(", "{"].includes(reader.text))
      captures.set(name, { name, ...readInitialized(reader, byReference ? referenceTo(autoType) : autoType) });
    else add(name, name === "*this" ? implicitObject(site) : capturable(site, name), byReference);
    reader.accept("...");
    if (reader.text !== "," && reader.text !== "]") reader.unexpected();
  }
  const implicit = fallback ? [...mentioned, ...(captures.has("*this") ? [] : ["this"])] : [];
  for (const name of implicit) add(name, capturable(site, name), fallback === "&");
  return [...captures.values()];
}

/** The last word of each parameter that has no default, which is its name if it has one. */
function parameterNames({ source }: Reader, opening: number): string[] {
  const names: string[] = [];
  for (let start = opening + 1, end; start < source.partner(opening); start = end + 1) {
    end = endOfElement(source, start, ")");
    if (findToken(source, start, (text) => text === "=") >= end) names.push(source.text(end - 1));
  }
  return names;
}

/** Each `auto` among the parameters is a template parameter. */
function inventedParameters({ source }: Reader, opening: number): TemplateParameter[] {
  const parameters: TemplateParameter[] = [];
  for (let start = opening + 1, end; start < source.partner(opening); start = end + 1) {
    end = endOfElement(source, start, ")");
    const at = findToken(source, start, (text) => text === "auto");
    const isPack = findToken(source, start, (text) => text === "...") < end;
    if (at < end) parameters.push({ kind: "type", name: inventedName(at), index: parameters.length, isPack });
  }
  return parameters;
}

export function readLambda(reader: Reader): Term {
  const { site, scope, source, at } = reader;
  const head = reader.fork(source.after(at));
  skipFunctionSuffixes(head);
  if (head.text === "<") refuse(head, "a lambda has template parameters");
  const parameters = head.text === "(" ? head.at : undefined;
  const body = findToken(source, head.at, (text) => text === "{");
  const own = parameters === undefined ? [] : parameterNames(reader, parameters);
  const mentioned = namesIn(scope, source.inside(body)).filter((name) => !own.includes(name));
  const captures = readCaptures(reader, mentioned);
  reader.at = source.after(body);

  const isMutable = findToken(source, source.after(at), (text) => text === "mutable") < body;
  const modifiers = new Set(["constexpr", isMutable ? "mutable" : "const"]);
  const common = { at, start: at, declarator: head.at, templates: [], modifiers, isPublic: false };
  const closure: Class = { name: "", scope, declaration: { ...common, kind: "class", name: "" }, captures };
  const members = scope.child("class");
  members.class = closure;
  closure.contents = { declaration: closure.declaration, members, bases: [] };
  const declaration: Declaration = { ...common, kind: "object", name: "operator()", parameters, body };
  const invented = parameters === undefined ? [] : inventedParameters(reader, parameters);
  const templateParameters = invented.length > 0 ? invented : undefined;
  const overload: Overload = { declaration, scope: members, owner: closure, templateParameters, instances: new Map() };
  members.bind(declaration.name, { kind: "functions", overloads: [overload] });

  const parts = layoutOf(closure, site).subobjects.flatMap((field, index) => {
    const value = captures[index]?.value;
    return value ? [{ ...field, value }] : [];
  });
  return { kind: "parts", ...prvalue(classType(closure)), parts };
}

/** Makes the captured names mean the closure's fields. */
export function bindCaptures(scope: Scope, closure: Class, self: Local, qualifiers: Pick<CType, "const">): void {
  const site = { scope, at: closure.declaration.at };
  const object = dereference(valueOf(site, localTerm(self)), withQualifiers(classType(closure), qualifiers));
  for (const field of layoutOf(closure, site).subobjects) {
    const member = memberTerm(object, field);
    const term = field.name === "*this" ? addressTerm(member) : field.name === "this" ? valueOf(site, member) : member;
    const declared = field.type.kind === "reference" ? field.type.target : field.type;
    scope.bind(field.name.replace("*", ""), {
      kind: "value",
      term,
      declared: field.name.endsWith("this") ? unqualified(term.type) : declared,
    });
  }
}
