// Reads the statements of an outline into typed steps, declaring names as it meets them.

import { Unsupported } from "../../../diagnostic.js";
import { isIntegral } from "../symbols/arithmetic.js";
import { startsTypeId } from "../symbols/declarators.js";
import { lookUpByArguments, lookUpMember, overloadsIn } from "../symbols/lookup.js";
import { nested, outsideSubstitution, Reader, refuse, type Scope, type Site } from "../symbols/scope.js";
import {
  arrayOf,
  autoType,
  decay,
  hasAuto,
  intType,
  qualify,
  referenceTo,
  sameUnqualified,
  voidType,
} from "../symbols/types.js";
import type { Outline } from "../syntax/outline.js";
import { scanNamespace, scanUsing } from "../syntax/scan.js";
import { afterAttributes, findToken } from "../syntax/skip.js";
import { subscript } from "./builtin-operators.js";
import { constantOf, convertConstant, readConstant, toScalar } from "./constants.js";
import { convert, convertScalar, findConversion, promotedTypeOf, toCondition } from "./conversions.js";
import { declareHidden, deduceAuto, initializeFrom, readDeclaration } from "./declarations.js";
import { readExpression, readInitializerClause } from "./expressions.js";
import { binaryOperation, callOperation, unaryOperation } from "./operators.js";
import { declaredTypeOf } from "./traits.js";
import { asXvalue, constantTerm, type FunctionContext, lvalue, type Step, type StepOf, type Term } from "./tree.js";

type OutlineOf<Kind extends Outline["kind"]> = Outline & { kind: Kind };

const contextOf = (site: Site): FunctionContext =>
  site.scope.function ?? refuse(site, "a statement is outside any function");

/** Reads a statement in a scope of its own. */
export function readBlock(parent: Scope, outline: Outline): StepOf<"scope"> {
  const scope = parent.child("block");
  const outlines = outline.kind === "compound" ? outline.body : [outline];
  const body = outlines.flatMap((inner) => {
    const site = { scope, at: inner.at };
    return nested(site, () => outsideSubstitution(site, () => readStatement(scope, inner)));
  });
  return { kind: "scope", at: outline.at, body };
}

function readStatement(scope: Scope, outline: Outline): Step[] {
  const { at } = outline;
  if (outline.kind === "compound") return [readBlock(scope, outline)];
  if (outline.kind === "label") return [readLabel(new Reader(scope, at))];
  if (outline.kind === "simple") return readSimple(new Reader(scope, at));
  const header = new Reader(scope.child("block"), outline.header + 1);
  const body: Step[] = [];
  body.push(outline.kind === "if" ? readIf(header, outline, body) : readRepeated(header, outline, body));
  return [{ kind: "scope", at, body }];
}

function readLabel(reader: Reader): Step {
  const { site, at } = reader;
  const word = reader.next();
  if (word !== "case")
    return word === "default" ? { kind: "case", at, value: undefined } : { kind: "label", at, name: word };
  const { value } = convertConstant(site, readConstant(reader), contextOf(site).switchType ?? intType);
  reader.expect(":");
  return { kind: "case", at, value };
}

function readSimple(reader: Reader): Step[] {
  const { source, scope, at } = reader;
  const word = source.text(afterAttributes(source, at));
  switch (word) {
    case ";":
    case "static_assert":
      return [];
    case "break":
    case "continue":
      return [{ kind: word, at }];
    case "goto":
      contextOf(reader).lastJumps.set(reader.peek(), at);
      return [{ kind: "goto", at, name: reader.peek() }];
    case "return":
      return [readReturn(reader.fork(afterAttributes(source, at)))];
    case "asm":
      return refuse(reader, "it has inline assembly");
    case "using":
    case "namespace": {
      const scanned =
        word === "namespace" || reader.peek() === "namespace" ? scanNamespace(source, at) : scanUsing(source, at);
      for (const declaration of (scanned ?? reader.unexpected()).declarations) scope.declare(declaration);
      return [];
    }
    default: {
      const isDeclaration = startsTypeId(reader, "variable");
      if (!isDeclaration) reader.at = afterAttributes(source, at);
      const steps: Step[] = isDeclaration
        ? readDeclaration(reader)
        : [{ kind: "evaluate", at, term: readExpression(reader) }];
      reader.expect(";");
      return steps;
    }
  }
}

function readReturn(reader: Reader): Step {
  const { site, at } = reader;
  const context = contextOf(site);
  reader.expect("return");
  const term =
    reader.text === ";" ? undefined : reader.text === "{" ? readInitializerClause(reader) : readExpression(reader);
  if (term) context.result = deduceAuto(site, context.result, term, () => declaredTypeOf(reader, at + 1, term));
  reader.expect(";");
  const { result } = context;
  const local =
    term?.kind === "local" && term.local.type.kind === "class" && result.kind === "class" ? term.local : undefined;
  let value = term;
  if (term && result.kind !== "void")
    value = convert(site, local && findConversion(site, asXvalue(term), result) ? asXvalue(term) : term, result);
  const step: Step = {
    kind: "return",
    at,
    value,
    named: local && sameUnqualified(local.type, result) ? local : undefined,
  };
  context.returns.push(step);
  return step;
}

/** Reads an expression, or the declaration of the variable that is tested. */
function readTested(reader: Reader, steps: Step[]): Term {
  if (!startsTypeId(reader)) return readExpression(reader);
  steps.push(...readDeclaration(reader));
  const declared = [...reader.scope.bindings.values()].at(-1);
  return declared?.kind === "value" ? declared.term : reader.unexpected();
}

/** Reads what is in the parentheses of an `if` or `switch`. */
function readSelector(reader: Reader, steps: Step[]): Term {
  const end = findToken(reader.source, reader.at, (text) => text === ";");
  if (reader.source.text(end) === ";") {
    steps.push(...readSimple(reader.fork()));
    reader.at = end + 1;
  }
  const term = readTested(reader, steps);
  reader.expect(")");
  return term;
}

function readIf(header: Reader, outline: OutlineOf<"if">, steps: Step[]): Step {
  const { site, scope, source } = header;
  const { at } = outline;
  const condition = toCondition(site, readSelector(header, steps));
  if (source.text(at + 1) === "constexpr") {
    const taken = constantOf(site, condition).value ? outline.then : outline.else;
    return taken ? readBlock(scope, taken) : { kind: "scope", at, body: [] };
  }
  const readBranch = (branch: Outline): Step => {
    const mayDefer = !hasAuto(contextOf(site).result) && contextOf(site).switchType === undefined;
    try {
      return readBlock(scope, branch);
    } catch (error) {
      if (mayDefer && error instanceof Unsupported) return { kind: "refused", at: branch.at, error };
      throw error;
    }
  };
  return { kind: "if", at, condition, then: readBranch(outline.then), else: outline.else && readBranch(outline.else) };
}

function readRepeated(header: Reader, outline: OutlineOf<"while" | "for" | "do" | "switch">, steps: Step[]): Step {
  const { site, scope, source } = header;
  const { kind, at } = outline;
  if (kind === "switch") return readSwitch(header, outline, steps);
  const prelude: Step[] = [];
  let step: Step | undefined;
  if (kind === "for") {
    const end = findToken(source, header.at, (text) => text === ";");
    if (source.text(end) !== ";") return readRangeFor(header, outline, steps);
    steps.push(...readSimple(header.fork()));
    header.at = end + 1;
  }
  const condition = header.text === ";" ? undefined : toCondition(site, readTested(header, prelude));
  if (header.accept(";") && header.text !== ")")
    step = { kind: "evaluate", at: header.at, term: readExpression(header) };
  header.expect(")");
  return {
    kind: "loop",
    at,
    prelude,
    condition,
    testsFirst: kind !== "do",
    body: readBlock(scope, outline.body),
    step,
  };
}

function readSwitch(header: Reader, outline: Outline & { body: Outline }, steps: Step[]): Step {
  const { site, scope } = header;
  const term = readSelector(header, steps);
  const scalar = toScalar(site, term);
  const value = isIntegral(scalar.type)
    ? convertScalar(site, scalar, promotedTypeOf(term.type.kind === "class" ? scalar : term))
    : scalar;
  const context = contextOf(site);
  const outer = context.switchType;
  context.switchType = value.type;
  try {
    return { kind: "switch", at: outline.at, value, body: readBlock(scope, outline.body).body };
  } finally {
    context.switchType = outer;
  }
}

/** An array is walked by an index, which later passes can unroll, and a class by `begin` and `end`. */
function readRangeFor(header: Reader, outline: Outline & { body: Outline }, steps: Step[]): Step {
  const { site, scope, source } = header;
  const { at } = outline;
  const operand = header.fork(findToken(source, header.at, (text) => text === ":") + 1);
  const declare = (name: string, term: Term, type = autoType): Term =>
    declareHidden(site, name, initializeFrom(site, term, type), steps);
  const walked = readInitializerClause(operand);
  // A list in braces is a std::initializer_list, which is walked like the array behind it.
  const [listed] = walked.kind === "braces" ? walked.elements : [];
  const written = listed
    ? arrayOf(qualify(decay(listed.type), { const: true }), undefined)
    : referenceTo(autoType, true);
  const range = declare("range", walked, written);
  operand.expect(")");
  const { type } = range;
  const bound = (name: string): Term => {
    if (type.kind !== "class")
      return constantTerm(intType, BigInt(name === "end" && type.kind === "array" ? Number(type.length) : 0));
    const members = overloadsIn(lookUpMember(type.class, site, name));
    const [overloads, object, terms] =
      members.length > 0 ? [members, range, []] : [lookUpByArguments(site, name, [type]), undefined, [range]];
    return callOperation(
      site,
      { kind: "overloads", ...lvalue(voidType), name, overloads, object, templateArguments: undefined },
      terms,
    );
  };
  const [position, end] = [declare("position", bound("begin")), declare("end", bound("end"))];
  const condition = toCondition(site, binaryOperation(site, type.kind === "array" ? "<" : "!=", position, end));
  const element = type.kind === "array" ? subscript(site, range, position) : unaryOperation(site, "*", position);
  const variable = readDeclaration(header, (_, written) => initializeFrom(site, element, written));
  const body: Step = { kind: "scope", at, body: [...variable, readBlock(scope, outline.body)] };
  const step: Step = { kind: "evaluate", at, term: unaryOperation(site, "++", position) };
  return { kind: "loop", at, prelude: [], condition, testsFirst: true, body, step };
}
