// Reads an expression by precedence climbing, and types it as it goes. Since every name is looked up when it is met,
// `(T)-x` is a cast and `(v)-x` a subtraction.

import { words } from "../../scan/syntax.js";
import { contentsOf } from "../symbols/classes.js";
import { readTypeId, startsTypeId } from "../symbols/declarators.js";
import { stringTerm } from "../symbols/globals.js";
import { alignmentOf, sizeOf } from "../symbols/layout.js";
import { lookUp, lookUpByArguments, overloadsIn } from "../symbols/lookup.js";
import { readName, startsName, undeclared } from "../symbols/names.js";
import { boundAs, expansionsAt, readList } from "../symbols/packs.js";
import { nested, Reader, refuse, reject } from "../symbols/scope.js";
import { readSimpleType, startsType } from "../symbols/specifiers.js";
import {
  boolType,
  type CType,
  differenceType,
  intType,
  sizeType,
  voidType,
  withoutReference,
} from "../symbols/types.js";
import { findToken } from "../syntax/skip.js";
import { cast } from "./casts.js";
import { isCompilerBuiltin, readCompilerBuiltin } from "./compiler-builtins.js";
import { convert, requireValue } from "./conversions.js";
import { deletion, readDestructorCall, readNew } from "./heap.js";
import { bracesOf, directInitialize } from "./initialization.js";
import { readLambda } from "./lambdas.js";
import { readCharacter, readNumber, readString } from "./literals.js";
import { termOfName } from "./members.js";
import { arrowTarget, binaryOperation, callOperation, conditionalOperation, unaryOperation } from "./operators.js";
import { constantTerm, lvalue, nothing, prvalue, type Term } from "./tree.js";

/** From the loosest to the tightest. */
const precedences = new Map(
  ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"].flatMap((symbols, level) =>
    symbols.split(" ").map((symbol) => [symbol, level] as const),
  ),
);

const assignments = words("= += -= *= /= %= &= |= ^= <<= >>=");
const prefixes = words("+ - ! ~ * & ++ --");

const unsupportedWords = new Map([
  ["throw", "it throws an exception"],
  ["typeid", "it uses 'typeid'"],
  ["dynamic_cast", "it uses 'dynamic_cast'"],
  ["noexcept", "it uses the 'noexcept' operator"],
  [".*", "it uses a pointer to a member"],
  ["->*", "it uses a pointer to a member"],
]);

function refuseWord(reader: Reader): void {
  const reason = unsupportedWords.get(reader.text);
  if (reason) refuse(reader, reason);
}

export function readExpression(reader: Reader): Term {
  let term = readAssignment(reader);
  for (let { site } = reader; reader.accept(","); { site } = reader)
    term = binaryOperation(site, ",", term, readAssignment(reader));
  return term;
}

/** `inAngles` is for a template argument, which a `>` ends. */
function readAssignment(reader: Reader, inAngles = false): Term {
  const left = readConditional(reader, inAngles);
  const { site } = reader;
  if (!assignments.has(reader.text)) return left;
  return binaryOperation(
    site,
    reader.next(),
    left,
    nested(site, () => readInitializerClause(reader)),
  );
}

export function readConditional(reader: Reader, inAngles = false): Term {
  const condition = readBinary(reader, 0, inAngles);
  const { site } = reader;
  if (!reader.accept("?")) return condition;
  const then = nested(site, () => readExpression(reader));
  reader.expect(":");
  return conditionalOperation(
    site,
    condition,
    then,
    nested(site, () => readAssignment(reader, inAngles)),
  );
}

const symbolAt = (reader: Reader): string => (reader.source.isShift(reader.at) ? ">>" : reader.text);

function takeSymbol(reader: Reader): string {
  const symbol = symbolAt(reader);
  reader.at += symbol === ">>" ? 2 : 1;
  return symbol;
}

function readBinary(reader: Reader, loosest: number, inAngles: boolean): Term {
  for (let left = readUnary(reader); ;) {
    const { site } = reader;
    const level = precedences.get(symbolAt(reader));
    if (level === undefined || level < loosest || (inAngles && reader.text === ">")) return left;
    left = binaryOperation(site, takeSymbol(reader), left, readBinary(reader, level + 1, inAngles));
  }
}

/** An expression or a braced list. */
export function readInitializerClause(reader: Reader): Term {
  if (!reader.accept("{")) return readAssignment(reader);
  const designators = new Map<Term, string>();
  const elements = readList(reader, "}", (inner) => {
    if (!inner.accept(".")) return readInitializerClause(inner);
    const name = inner.next();
    inner.accept("=");
    const term = { ...readInitializerClause(inner) };
    designators.set(term, name);
    return term;
  });
  return bracesOf(elements, designators);
}

export function readArguments(reader: Reader): Term[] {
  reader.expect("(");
  return readList(reader, ")", readInitializerClause);
}

/** Reads `(type)` if that is what comes next. */
function readParenthesizedType(reader: Reader): CType | undefined {
  if (reader.text !== "(" || !startsTypeId(reader.fork(reader.at + 1))) return undefined;
  reader.next();
  const type = readTypeId(reader);
  reader.expect(")");
  return type;
}

function readUnary(reader: Reader): Term {
  const { site, text } = reader;
  const operand = (): Term => nested(site, () => readUnary(reader));
  if (prefixes.has(text)) return unaryOperation(site, reader.next(), operand());
  if (text === "sizeof" || text === "alignof") return readSize(reader);
  if (text === "::" && ["new", "delete"].includes(reader.peek())) reader.next();
  if (reader.accept("new")) return nested(site, () => readNew(reader));
  if (reader.accept("delete")) {
    const isArray = reader.text === "[" && reader.peek() === "]";
    if (isArray) reader.skip();
    return deletion(site, operand(), isArray);
  }
  const type = text === "(" && !foldEllipsis(reader) ? readParenthesizedType(reader) : undefined;
  if (!type) return readPostfix(reader, readPrimary(reader));
  if (reader.text === "{") return readPostfix(reader, convert(site, readInitializerClause(reader), type, "explicit"));
  return cast(site, "any", operand(), type);
}

function readSize(reader: Reader): Term {
  const { site } = reader;
  const measure = reader.next() === "sizeof" ? sizeOf : alignmentOf;
  if (reader.accept("...")) {
    const pack = boundAs(reader.scope, reader.peek());
    reader.skip();
    return pack?.kind === "pack" ? constantTerm(sizeType, BigInt(pack.elements.length)) : reader.unexpected();
  }
  let type = readParenthesizedType(reader);
  if (!type) {
    if (measure === alignmentOf) refuse(site, "it asks for the alignment of an object");
    const term = readUnary(reader);
    requireValue(site, term);
    type = term.type;
  }
  return constantTerm(sizeType, BigInt(measure(withoutReference(type), site)));
}

function readPostfix(reader: Reader, primary: Term): Term {
  for (let term = primary; ;) {
    const { site, text } = reader;
    if (text === "(") term = callOperation(site, term, readArguments(reader));
    else if (text === "++" || text === "--")
      term = binaryOperation(site, reader.next(), term, constantTerm(intType, 0n));
    else if (text === "." || text === "->")
      term = readMember(reader, reader.next() === "." ? term : arrowTarget(site, term));
    else if (reader.accept("[")) {
      term = binaryOperation(
        site,
        "[]",
        term,
        nested(site, () => readExpression(reader)),
      );
      reader.expect("]");
    } else {
      if (text === "<<" && reader.peek() === "<") refuse(site, "it launches a kernel");
      if (text === ".*" || text === "->*") refuseWord(reader);
      return term;
    }
  }
}

function readMember(reader: Reader, object: Term): Term {
  const { site } = reader;
  if (reader.text === "~") return readDestructorCall(reader, object);
  if (object.type.kind !== "class")
    (object.type.kind === "foreign" ? refuse : reject)(site, "it takes a member of what is no class");
  const members = object.type.kind === "class" ? contentsOf(object.type.class, site).members : undefined;
  return termOfName(site, readName(reader, "any", members), object);
}

function readPrimary(reader: Reader): Term {
  const { site, text } = reader;
  const kind = reader.source.kind(reader.at);
  if (kind === "number") return readNumber(reader);
  if (kind === "character") return readCharacter(reader);
  if (kind === "string") return readString(reader);
  if (text === "[") return readLambda(reader);
  if (text === "(") return nested(site, () => readParenthesized(reader));
  refuseWord(reader);
  const word = readWord(reader);
  if (word) return word;
  if (isCompilerBuiltin(reader)) return readCompilerBuiltin(reader);
  if (!startsType(reader)) return startsName(reader) ? readNamed(reader) : reader.unexpected();
  const type = readSimpleType(reader);
  if (reader.text === "{") return convert(site, readInitializerClause(reader), type, "explicit");
  if (reader.text !== "(") refuse(site, "a type stands where a value is expected");
  const terms = readArguments(reader);
  return terms.length === 1 && terms[0] && terms[0].kind !== "braces"
    ? cast(site, "any", terms[0], type)
    : directInitialize(site, terms, type);
}

/** The expressions that start with a word of their own. */
function readWord(reader: Reader): Term | undefined {
  const { site, text } = reader;
  reader.next();
  switch (text) {
    case "true":
    case "false":
      return constantTerm(boolType, BigInt(text === "true"));
    case "nullptr":
      return constantTerm({ kind: "nullptr" }, 0n);
    case "__null":
      return { kind: "constant", ...prvalue(differenceType), value: 0n, isLiteral: true };
    case "__func__":
    case "__FUNCTION__":
      return stringTerm(site.scope.function?.name ?? "");
    case "__PRETTY_FUNCTION__":
      return readPrettyFunction(reader);
    case "this": {
      const entity = lookUp(site, text);
      return entity?.kind === "value" ? entity.term : undeclared(site, text);
    }
    case "static_cast":
    case "reinterpret_cast":
    case "const_cast": {
      reader.expect("<");
      const type = readTypeId(reader);
      reader.expect(">");
      return cast(
        site,
        text,
        nested(site, () => readParenthesized(reader)),
        type,
      );
    }
    default:
      reader.at--;
      return undefined;
  }
}

/** Each compiler words it differently, so it is allowed only where it is not used: as the last argument of an assert. */
function readPrettyFunction(reader: Reader): Term {
  for (let at = reader.at - 2; reader.text === ")" && at > reader.at - 16; at--) {
    if (reader.source.partner(at) === reader.at && reader.source.text(at - 1) === "__assert_fail")
      return stringTerm("");
  }
  refuse(reader, "it uses __PRETTY_FUNCTION__");
}

/** An unqualified call also finds the functions that go with its arguments' types. */
function readNamed(reader: Reader): Term {
  const { site } = reader;
  const found = readName(reader);
  const { entity, name, qualifier, templateArguments } = found;
  const isFree = !entity || (entity.kind === "functions" && !entity.overloads.some(({ owner }) => owner));
  if (reader.text !== "(" || qualifier || !isFree) return termOfName(site, found);
  const terms = readArguments(reader);
  const overloads = [
    ...new Set([
      ...overloadsIn(entity),
      ...lookUpByArguments(
        site,
        name,
        terms.map(({ type }) => type),
      ),
    ]),
  ];
  if (overloads.length === 0) undeclared(site, name);
  return callOperation(
    site,
    { kind: "overloads", ...lvalue(voidType), name, overloads, templateArguments, object: undefined },
    terms,
  );
}

function readParenthesized(reader: Reader): Term {
  const ellipsis = foldEllipsis(reader);
  if (ellipsis) return readFold(reader, ellipsis);
  reader.expect("(");
  if (reader.text === "{") refuse(reader, "it has statements inside an expression");
  const term = readExpression(reader);
  reader.expect(")");
  return term;
}

/** The `...` of the fold expression that starts at the reader's `(`. */
function foldEllipsis({ scope, source, at: opening }: Reader): number | undefined {
  const isSymbol = (at: number): boolean =>
    precedences.has(source.text(at)) || assignments.has(source.text(at)) || source.text(at) === ",";
  for (let at = opening; scope.hasPacks;) {
    at = findToken(source, at + 1, (text) => text === "...");
    if (source.text(at) !== "...") return undefined;
    if (
      at === opening + 1 ||
      (isSymbol(at - 1) && (source.text(at + 1) === ")" || source.text(at + 1) === source.text(at - 1)))
    )
      return at;
  }
  return undefined;
}

const emptyFolds: Partial<Record<string, Term>> = {
  "&&": constantTerm(boolType, 1n),
  "||": constantTerm(boolType, 0n),
  ",": nothing,
};

function readFold(reader: Reader, ellipsis: number): Term {
  const { site, scope, source } = reader;
  const { start, end } = source.inside(reader.at);
  reader.skip();
  const isShift = source.isShift(ellipsis + 1) || source.isShift(ellipsis - 2);
  const symbol = isShift ? ">>" : source.text(ellipsis === start ? ellipsis + 1 : ellipsis - 1);
  const width = isShift ? 2 : 1;
  const sides = [
    { start, end: ellipsis - width },
    { start: ellipsis + 1 + width, end },
  ].map((range) => {
    const expansions = range.start < range.end ? expansionsAt(scope, range) : [];
    const scopes = Array.isArray(expansions) ? expansions : [scope];
    return {
      isPack: range.start < range.end && expansions !== undefined,
      terms: scopes.map((each) => readUnary(new Reader(each, range.start))),
    };
  });
  const terms = sides.flatMap((side) => side.terms);
  if (terms.length === 0) return emptyFolds[symbol] ?? reject(site, "an empty pack is folded");
  if (sides[0]?.isPack) return terms.reduceRight((right, left) => binaryOperation(site, symbol, left, right));
  return terms.reduce((left, right) => binaryOperation(site, symbol, left, right));
}
