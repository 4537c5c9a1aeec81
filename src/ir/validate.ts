// Checks what kernel.ts promises and TypeScript cannot: the types of operands, and that each exit is inside its label.
// A kernel that fails shows a fault in the compiler, never in the user's program.

import { type RuntimeCall, runtimeCalls } from "./calls.js";
import { intrinsics } from "./intrinsics.js";
import type {
  AtomicOperator,
  Body,
  CollectiveOperator,
  Expression,
  ExpressionOf,
  Kernel,
  Label,
  Statement,
  StatementOf,
} from "./kernel.js";
import { printStatement } from "./print.js";
import { bitsOf, isFloat, isInteger, type Type, wrap } from "./types.js";
import { bodiesOf, operandsOf, visitExpression } from "./walk.js";

const shuffle: readonly Type[] = ["u32", "u32", "u32", "u32"];
const collectiveOperands: Record<CollectiveOperator, readonly Type[]> = {
  shuffle,
  shuffleUp: shuffle,
  shuffleDown: shuffle,
  shuffleXor: shuffle,
  ballot: ["u32", "bool"],
  match: ["u32", "u64"],
  activeMask: [],
  syncWarp: ["u32"],
};
const floatAtomics: readonly AtomicOperator[] = ["add", "exchange"];

const isWord = (type: Type): boolean => isInteger(type) && bitsOf(type) >= 32;
const isArithmetic = (type: Type): boolean => isWord(type) || isFloat(type);
const haveTypes = (operands: readonly Expression[], types: readonly Type[]): boolean =>
  operands.length === types.length && operands.every((operand, index) => operand.type === types[index]);

function isValidConstant({ type, value }: ExpressionOf<"constant">): boolean {
  if (typeof value === "number") return type === "f64" || (type === "f32" && Object.is(Math.fround(value), value));
  if (isInteger(type)) return wrap(value, type) === value;
  return type === "ptr" || (type === "bool" && (value === 0n || value === 1n));
}

function isValidBinary({ type, operator, left, right }: ExpressionOf<"binary">): boolean {
  if (operator === "shiftLeft" || operator === "shiftRight") {
    return isWord(type) && haveTypes([left, right], [type, "u32"]);
  }
  if (!haveTypes([left, right], [type, type])) return false;
  if (operator === "and" || operator === "or" || operator === "xor") return isWord(type) || type === "bool";
  return operator === "remainder" ? isWord(type) : isArithmetic(type);
}

function isValidConversion(from: Type, to: Type): boolean {
  if (from === "ptr") return to === "u64" || to === "bool";
  return to !== "ptr" || from === "u64";
}

function isValidBitcast(a: Type, b: Type): boolean {
  return ((isFloat(a) && isInteger(b)) || (isInteger(a) && isFloat(b))) && bitsOf(a) === bitsOf(b);
}

function isValidExpression(node: Expression, kernel: Kernel): boolean {
  const { type } = node;
  switch (node.kind) {
    case "constant":
      return isValidConstant(node);
    case "variable":
      return type === node.variable.type;
    case "coordinate":
    case "lane":
      return type === "u32";
    case "address": {
      const { storage } = node;
      return type === "ptr" && (storage.kind !== "parameter" || kernel.parameters[storage.index] === storage);
    }
    case "offset":
      return type === "ptr" && node.base.type === "ptr" && isInteger(node.index.type) && Number.isInteger(node.scale);
    case "unary":
      return (
        type === node.operand.type && (isWord(type) || (node.operator === "not" ? type === "bool" : isFloat(type)))
      );
    case "binary":
      return isValidBinary(node);
    case "compare":
      return type === "bool" && node.left.type === node.right.type;
    case "select":
      return haveTypes([node.condition, node.then, node.else], ["bool", type, type]);
    case "convert":
      return isValidConversion(node.operand.type, type);
    case "bitcast":
      return isValidBitcast(node.operand.type, type);
    case "intrinsic":
      return type === intrinsics[node.name].result && haveTypes(node.operands, intrinsics[node.name].parameters);
  }
}

function isValidAtomic({ operator, target, value: { type }, expected }: StatementOf<"atomic">): boolean {
  return (
    (isInteger(type) || (isFloat(type) && floatAtomics.includes(operator))) &&
    (!target || target.type === type) &&
    expected?.type === (operator === "compareExchange" ? type : undefined)
  );
}

function isValidStatement(statement: Statement): boolean {
  if ("address" in statement && statement.address.type !== "ptr") return false;
  switch (statement.kind) {
    case "assign":
      return statement.target.type === statement.value.type;
    case "atomic":
      return isValidAtomic(statement);
    case "collective": {
      const { operator, target, operands } = statement;
      const isValidTarget = !target || (target.type === "u32" && operator !== "syncWarp");
      return isValidTarget && haveTypes(operands, collectiveOperands[operator]);
    }
    case "call": {
      const { parameters, result }: RuntimeCall = runtimeCalls[statement.name];
      return statement.target?.type === result && haveTypes(statement.operands, parameters);
    }
    case "vote":
      return statement.target.type === "u32" && statement.predicate.type === "bool";
    case "if":
      return statement.condition.type === "bool";
    default:
      return true;
  }
}

/** Throws at the first fault. `stage` names what made the kernel. */
export function validate(kernel: Kernel, stage?: string): void {
  const open = new Set<Label>();

  function fail(statement: Statement, fault: string): never {
    const { file, line } = statement.location ?? kernel.location;
    const subject = `invalid IR for '${kernel.name}'${stage ? ` after ${stage}` : ""}`;
    throw new Error(`${subject}: ${fault} in \`${printStatement(statement)}\` (${file}:${line})`);
  }

  function check(body: Body): void {
    for (const statement of body) {
      for (const operand of operandsOf(statement)) {
        visitExpression(operand, (node) => {
          if (!isValidExpression(node, kernel)) fail(statement, `ill-formed ${node.kind} of type ${node.type}`);
        });
      }
      if (!isValidStatement(statement)) fail(statement, "wrong types");
      if (statement.kind === "exit" && !open.has(statement.label)) fail(statement, "an exit outside its label");
      const label = "body" in statement && statement.label;
      if (label && open.has(label)) fail(statement, "a label inside itself");
      if (label) open.add(label);
      bodiesOf(statement).forEach(check);
      if (label) open.delete(label);
    }
  }

  check(kernel.body);
}
