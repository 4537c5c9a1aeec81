// Splits the text of a namespace or class into declarations and finds the name that each declares, knowing no symbols.
// Nothing else is read: a declaration keeps the positions of its parts, for the day when a kernel reaches it. That is
// what makes 30,000 lines of system headers cheap. Text that the scan cannot follow is recorded as `unreadable` under
// each name that it might declare, so that no overload or member can be overlooked.

import { words } from "../../scan/syntax.js";
import {
  afterAngles,
  afterAttributes,
  afterRequiresClause,
  classKeys,
  constructorName,
  conversionName,
  destructorName,
  endOfElement,
  findOutsideAngles,
  findToken,
  isName,
  modifiers,
  type NameSyntax,
  scanComponent,
  scanName,
  typeKeywords,
} from "./skip.js";
import { type Range, type Source } from "./source.js";

export type DeclarationKind =
  /** A variable, data member or function. */
  | "object"
  | "typedef"
  /** `using name = type;` */
  | "alias"
  | "class"
  | "enum"
  | "enumerator"
  /** `using scope::name;` */
  | "using"
  | "namespace"
  | "namespaceAlias"
  | "usingDirective"
  | "unreadable";

/** What the declarators of one declaration share. */
interface Head {
  /** The `<` of each `template <…>` before it. */
  readonly templates: readonly number[];
  /** Where the specifiers start. */
  readonly start: number;
  readonly modifiers: ReadonlySet<string>;
  readonly isPublic: boolean;
}

export interface Declaration extends Head {
  readonly kind: DeclarationKind;
  /** Empty for what has no name. */
  readonly name: string;
  /** The position of the name's last component. */
  readonly at: number;
  /** Where a qualified name starts. */
  readonly qualifier?: number | undefined;
  /** The `<` after the name of a specialisation. */
  readonly arguments?: number | undefined;
  /** Where the declarator starts; for an alias, using-declaration or directive, what it refers to. */
  readonly declarator: number;
  /** The `(` right after the name. */
  readonly parameters?: number | undefined;
  /** The `=` or `{` of an initialiser, or of `= default`. */
  readonly initializer?: number | undefined;
  /** The `:` before a bit-field's width, a class's bases, an enum's type or a constructor's initialisers. */
  readonly colon?: number | undefined;
  /** The `{` of a definition. */
  readonly body?: number | undefined;
  /** The enum of an enumerator, or the class that an anonymous member or a typedef stands for. */
  readonly tag?: Declaration | undefined;
}

export interface Scanned {
  readonly declarations: Declaration[];
  readonly end: number;
}

/** Whether a `requires` clause stands before or after the declarator. */
export function isConstrained(source: Source, { templates, start }: Declaration): boolean {
  const first = findToken(source, templates[0] ?? start, (text) => text === "requires" || text === "{" || text === ";");
  return source.text(first) === "requires";
}

const accessLabels = words("public private protected");
const noModifiers = new Set<string>();
const plainHead = (start: number): Head => ({ templates: [], start, modifiers: noModifiers, isPublic: true });

/** `owner` is the class whose members are in the range. */
export function scanDeclarations(source: Source, range: Range, owner?: Declaration): Declaration[] {
  const declarations: Declaration[] = [];
  let isPublic = !owner || source.text(owner.declarator) !== "class";
  for (let at = range.start; at < range.end;) {
    const text = source.text(at);
    if (text === ";" || text === "}") at++;
    else if (accessLabels.has(text)) {
      isPublic = text === "public";
      at += 2;
    } else if (text === "extern" && source.kind(at + 1) === "string" && source.text(at + 2) === "{") at += 3;
    else {
      const scanned = scanDeclaration(source, at, isPublic, owner?.name) ?? scanUnreadable(source, at);
      declarations.push(...scanned.declarations);
      at = Math.max(scanned.end, at + 1);
    }
  }
  return declarations;
}

const afterSemicolon = (source: Source, at: number): number => findToken(source, at, (text) => text === ";") + 1;

function scanDeclaration(source: Source, first: number, isPublic: boolean, className?: string): Scanned | undefined {
  const templates: number[] = [];
  let start: number | undefined = first;
  while (source.text(start) === "template" && source.text(start + 1) === "<") {
    templates.push(start + 1);
    start = afterAngles(source, start + 1);
    if (start === undefined) return undefined;
    start = afterRequiresClause(source, start);
  }
  const text = source.text(start);
  const head = { templates, start, modifiers: noModifiers, isPublic };
  if (text === "namespace" || source.text(start + 1) === "namespace") return scanNamespace(source, start);
  if (text === "using") return scanUsing(source, start, head);
  const isInstantiation = text === "template" || (text === "extern" && source.text(start + 1) === "template");
  if (isInstantiation || text === "static_assert" || text === "asm") {
    return { declarations: [], end: afterSemicolon(source, start) };
  }
  return scanSimpleDeclaration(source, head, className);
}

function scanUnreadable(source: Source, start: number): Scanned {
  const end = source.after(findToken(source, start, (text) => text === ";" || text === "{"));
  const declarations: Declaration[] = [];
  for (let at = start; at < end; at = source.after(at)) {
    const name = scanComponent(source, at);
    if (name && ["(", "...", ",", ";", "=", "[", "{"].includes(source.text(name.end))) {
      declarations.push({ ...plainHead(start), kind: "unreadable", name: name.name, at, declarator: at });
    }
  }
  return { declarations, end };
}

/** A namespace's `declarator` is its first name: `namespace a::b {` is declared as `a`, and holds only `b`. */
export function scanNamespace(source: Source, start: number): Scanned {
  const declarator = afterAttributes(source, source.text(start) === "namespace" ? start + 1 : start + 2);
  const name = isName(source, declarator) ? source.text(declarator) : "";
  const head = { ...plainHead(start), name, at: declarator, declarator };
  const end = (): number => afterSemicolon(source, start);
  if (source.text(start) === "using") return { declarations: [{ ...head, kind: "usingDirective" }], end: end() };
  if (source.text(declarator + 1) === "=") {
    return { declarations: [{ ...head, kind: "namespaceAlias", declarator: declarator + 2 }], end: end() };
  }
  const body = findToken(source, declarator, (text) => text === "{");
  return { declarations: [{ ...head, kind: "namespace", body }], end: source.after(body) };
}

export function scanUsing(source: Source, start: number, head: Head = plainHead(start)): Scanned | undefined {
  const end = afterSemicolon(source, start);
  const equals = afterAttributes(source, start + 2);
  if (source.text(equals) === "=") {
    const at = start + 1;
    return { declarations: [{ ...head, kind: "alias", name: source.text(at), at, declarator: equals + 1 }], end };
  }
  const declarator = source.text(start + 1) === "typename" ? start + 2 : start + 1;
  const name = scanName(source, declarator);
  if (!name || afterAttributes(source, name.end) !== end - 1) return undefined;
  return { declarations: [{ ...head, kind: "using", name: name.name, at: name.last, declarator }], end };
}

const qualifierOf = (name: NameSyntax): number | undefined => (name.last > name.start ? name.start : undefined);

/** Scans from `struct`, `class`, `union` or `enum`, which becomes the tag's `declarator`. The tag comes first. */
export function scanTag(source: Source, key: number, head: Head = plainHead(key)): Scanned {
  const isEnum = source.text(key) === "enum";
  const isScoped = isEnum && classKeys.has(source.text(key + 1));
  let at = afterAttributes(source, key + (isScoped ? 2 : 1));
  const name = scanName(source, at);
  const naming = name
    ? { name: name.name, at: name.last, qualifier: qualifierOf(name), arguments: name.arguments }
    : { name: "", at: key };
  at = name?.end ?? at;
  if (source.text(at) === "final" && [":", "{"].includes(source.text(at + 1))) at++;
  const colon = source.text(at) === ":" ? at : undefined;
  if (colon) at = findOutsideAngles(source, at, (text) => text === "{" || text === ";");
  const body = source.text(at) === "{" ? at : undefined;
  const tag: Declaration = { ...head, ...naming, kind: isEnum ? "enum" : "class", declarator: key, colon, body };
  const enumerators = isEnum && !isScoped ? scanEnumerators(source, tag) : [];
  return { declarations: [tag, ...enumerators], end: body ? source.after(body) : at };
}

function scanEnumerators(source: Source, tag: Declaration): Declaration[] {
  const enumerators: Declaration[] = [];
  if (tag.body === undefined) return enumerators;
  for (let at = tag.body + 1; at < source.partner(tag.body); at = endOfElement(source, at, "}") + 1) {
    enumerators.push({ ...plainHead(at), kind: "enumerator", name: source.text(at), at, declarator: at, tag });
  }
  return enumerators;
}

/** Whether a name, met where a type could be, is that of a function without a result type. */
function isTypeless(source: Source, name: NameSyntax, className: string | undefined): boolean {
  if (name.name === destructorName || name.name === conversionName) return true;
  if (source.text(name.end) !== "(" || ["*", "&"].includes(source.text(name.end + 1))) return false;
  if (name.last === name.start) return name.name === className;
  for (let at = name.start; at < name.last; at++) if (source.text(at) === name.name) return true;
  return false;
}

function scanSimpleDeclaration(source: Source, first: Head, className: string | undefined): Scanned | undefined {
  const found = new Set<string>();
  const head = { templates: first.templates, start: first.start, modifiers: found, isPublic: first.isPublic };
  let tags: Declaration[] = [];
  let hasType = false;
  let at = head.start;
  for (;;) {
    at = afterAttributes(source, at);
    const text = source.text(at);
    if (modifiers.has(text)) {
      found.add(text);
      at = text === "explicit" && source.text(at + 1) === "(" ? source.after(at + 1) : at + 1;
    } else if (text === "typename" || source.kind(at) === "string") at++;
    else if (typeKeywords.has(text)) [hasType, at] = [true, at + 1];
    else if (hasType) break;
    else if (classKeys.has(text) || text === "enum") {
      ({ declarations: tags, end: at } = scanTag(source, at, head));
      hasType = true;
    } else {
      const name = scanName(source, at);
      if (!name || isTypeless(source, name, className)) break;
      const isGuide = source.text(name.end) === "(" && source.text(source.after(name.end)) === "->";
      if (isGuide) return { declarations: [], end: afterSemicolon(source, at) };
      [hasType, at] = [true, name.end];
    }
  }

  const tag = tags[0];
  if (source.text(at) === ";") {
    const isAnonymous = tag?.kind === "class" && tag.name === "";
    if (isAnonymous) tags.push({ ...head, kind: "object", name: "", at, declarator: at, tag });
    return { declarations: found.has("friend") ? [] : tags, end: at + 1 };
  }
  const declarations = tag?.body ? tags : [];
  for (;;) {
    const scanned = scanDeclarator(source, head, tag, at);
    if (!scanned) return undefined;
    const { declaration, end } = scanned;
    const isConstructor = !hasType && !declaration.name.startsWith("(");
    if (isConstructor && declaration.parameters === undefined) return undefined;
    declarations.push(isConstructor ? { ...declaration, name: constructorName } : declaration);
    if (declaration.body) return { declarations, end };
    if (source.text(end) === ";") return { declarations, end: end + 1 };
    if (source.text(end) !== ",") return undefined;
    at = end + 1;
  }
}

const declaratorPrefixes = words("* & && const volatile ( ...");

function scanDeclarator(
  source: Source,
  head: Head,
  tag: Declaration | undefined,
  declarator: number,
): { declaration: Declaration; end: number } | undefined {
  let at = afterAttributes(source, declarator);
  let name: NameSyntax | undefined;
  let outermost: number | undefined;
  while (!name && source.text(at) !== ":") {
    if (source.text(at) === "(") outermost ??= at;
    if (declaratorPrefixes.has(source.text(at))) at = afterAttributes(source, at + 1);
    else {
      name = scanName(source, at);
      if (!name) return undefined;
      at = name.end;
      if (source.text(at) === "::") [name, at] = [undefined, at + 1];
    }
  }
  const isParenthesised = name && outermost === name.start - 1 && source.text(at) === ")";
  const afterName = afterAttributes(source, isParenthesised ? at + 1 : at);
  const parameters = source.text(afterName) === "(" ? afterName : undefined;

  at = findOutsideAngles(source, outermost ?? at, (text) => declaratorEnds.has(text));
  let colon: number | undefined;
  if (source.text(at) === ":") {
    colon = at;
    at = parameters ? bodyAfterInitializers(source, at) : findToken(source, at + 1, (text) => declaratorEnds.has(text));
  }
  const body = parameters && source.text(at) === "{" ? at : undefined;
  const initializer = !body && ["=", "{"].includes(source.text(at)) ? at : undefined;

  const end = body ? source.after(body) : initializer ? endOfElement(source, at, ";") : at;
  // Field by field, because spreading objects here costs more than the rest of the scan.
  const declaration: Declaration = {
    kind: head.modifiers.has("typedef") ? "typedef" : "object",
    templates: head.templates,
    start: head.start,
    modifiers: head.modifiers,
    isPublic: head.isPublic,
    name: name?.name ?? "",
    at: name?.last ?? declarator,
    qualifier: name && qualifierOf(name),
    arguments: name?.arguments,
    declarator,
    parameters,
    colon,
    body,
    initializer,
    tag,
  };
  return { declaration, end };
}

const declaratorEnds = words(", ; = { :");

/** A brace after a member's name starts its initialiser; the body follows a closing bracket or an ellipsis. */
function bodyAfterInitializers(source: Source, colon: number): number {
  for (let at = colon; ; at = source.after(at)) {
    at = findToken(source, at, (text) => text === "{" || text === ";");
    if (source.text(at) !== "{" || [")", "}", "..."].includes(source.text(at - 1))) return at;
  }
}
