// Simplifies expressions from the leaves up, by evaluating constants and by algebra that keeps every result exact.
// Each rule takes a node whose operands are already folded. In the result a constant operand stands on the right, a
// sum has at most one constant, at its end, and addresses have the form that addresses.ts describes.

import { binary, bitcast, compare, constant, convert, integerValue, select, unary } from "../ir/build.js";
import { comparisons, evaluate } from "../ir/evaluate.js";
import type { BinaryOperator, Comparison, Expression, ExpressionOf } from "../ir/kernel.js";
import {
  bitsOf,
  type IntegerType,
  isCounted,
  isFloat,
  isInteger,
  isSigned,
  limitsOf,
  type Type,
  wrap,
} from "../ir/types.js";
import { mapExpression } from "../ir/walk.js";
import { foldOffset, splitAddress, storageAt } from "./addresses.js";
import { same } from "./inspect.js";

type Binary = ExpressionOf<"binary">;

const commutative: readonly BinaryOperator[] = ["add", "multiply", "and", "or", "xor"];
const mirrored: Record<Comparison, Comparison> = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
const opposite: Record<Comparison, Comparison> = { "==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

const apply = (operator: BinaryOperator, left: Expression, right: Expression): Expression =>
  foldNode(binary(operator, left, right));
const converted = (type: Type, operand: Expression): Expression => foldNode(convert(type, operand));
export const negated = (condition: Expression): Expression => foldNode(unary("not", condition));

/** Whether converting between two types changes no value. */
function keepsValue(from: Type, to: Type): boolean {
  if (isCounted(from) && isCounted(to))
    return limitsOf(to)[0] <= limitsOf(from)[0] && limitsOf(from)[1] <= limitsOf(to)[1];
  return to === "f64" && (from === "f32" || from === "i32" || from === "u32");
}

/** The same value in a narrower type, if it was widened from that type or is a constant that fits. */
function narrowed(expression: Expression, type: Type): Expression | undefined {
  if (expression.kind === "convert") return expression.operand.type === type ? expression.operand : undefined;
  if (expression.kind !== "constant") return undefined;
  const narrow = converted(type, expression);
  return same(converted(expression.type, narrow), expression) ? narrow : undefined;
}

/** Parts an integer into a constant term and the rest. */
function splitSum(expression: Expression): readonly [rest: Expression, term: bigint] {
  const term = expression.kind === "binary" ? integerValue(expression.right) : undefined;
  if (expression.kind !== "binary" || term === undefined) return [expression, 0n];
  if (expression.operator === "add") return [expression.left, term];
  return expression.operator === "subtract" ? [expression.left, -term] : [expression, 0n];
}

function addTerm(expression: Expression, more: bigint, type: IntegerType): Expression {
  if (expression.kind === "constant") return constant(type, BigInt(expression.value) + more);
  const [rest, term] = splitSum(expression);
  const total = BigInt.asIntN(bitsOf(type), term + more);
  if (total === 0n) return rest;
  return total > 0n ? binary("add", rest, constant(type, total)) : binary("subtract", rest, constant(type, -total));
}

function foldSum(node: Binary, type: IntegerType): Expression {
  const sign = node.operator === "add" ? 1n : -1n;
  const known = integerValue(node.right);
  if (known !== undefined) return addTerm(node.left, sign * known, type);
  const [left, leftTerm] = splitSum(node.left);
  const [right, rightTerm] = splitSum(node.right);
  const cancels = node.operator === "subtract" && same(left, right);
  return addTerm(cancels ? constant(type, 0) : binary(node.operator, left, right), leftTerm + sign * rightTerm, type);
}

function foldShift(node: Binary, count: bigint, type: IntegerType): Expression {
  const { operator, left } = node;
  if (count === 0n) return left;
  if (count >= bitsOf(type)) {
    const keepsSign = operator === "shiftRight" && isSigned(type);
    return keepsSign ? binary(operator, left, constant("u32", bitsOf(type) - 1)) : constant(type, 0);
  }
  const inner = left.kind === "binary" && left.operator === operator ? integerValue(left.right) : undefined;
  return left.kind === "binary" && inner !== undefined
    ? apply(operator, left.left, constant("u32", inner + count))
    : node;
}

function foldDivision(node: Binary, divisor: bigint): Expression {
  const { type, operator, left } = node;
  if (divisor === 1n) return operator === "divide" ? left : constant(type, 0);
  if (isSigned(type) || divisor === 0n || (divisor & (divisor - 1n)) !== 0n) return node;
  return operator === "divide"
    ? apply("shiftRight", left, constant("u32", divisor.toString(2).length - 1))
    : apply("and", left, constant(type, divisor - 1n));
}

/** Multiplication and the bitwise operators, which are associative, with a constant. */
function foldProduct(node: Binary, known: bigint, type: IntegerType | "bool"): Expression {
  const { operator, left, right } = node;
  const ones = type === "bool" ? 1n : wrap(-1n, type);
  const neutral = operator === "multiply" ? 1n : operator === "and" ? ones : 0n;
  if (known === neutral) return left;
  if (operator === "xor" && known === ones) return negated(left);
  if (operator !== "xor" && known === (operator === "or" ? ones : 0n)) return right;
  const repeats = left.kind === "binary" && left.operator === operator && left.right.kind === "constant";
  return repeats ? apply(operator, left.left, apply(operator, left.right, right)) : node;
}

function foldFloat(node: Binary): Expression {
  const { type, operator, left, right } = node;
  if (right.kind !== "constant") return node;
  const value = Number(right.value);
  if (Object.is(value, operator === "add" ? -0 : operator === "subtract" ? 0 : 1)) return left;
  const exponent = Math.round(Math.log2(value));
  const hasExactInverse = Math.abs(exponent) < 64 && 2 ** exponent === value;
  return operator === "divide" && hasExactInverse ? binary("multiply", left, constant(type, 1 / value)) : node;
}

function foldBinary(node: Binary): Expression {
  const { type, operator, left, right } = node;
  if (left.kind === "constant" && right.kind !== "constant" && commutative.includes(operator)) {
    return apply(operator, right, left);
  }
  if (!isCounted(type)) return foldFloat(node);
  if (type !== "bool" && (operator === "add" || operator === "subtract")) return foldSum(node, type);
  const known = integerValue(right);
  if (known === undefined) return (operator === "and" || operator === "or") && same(left, right) ? left : node;
  if (type !== "bool" && (operator === "shiftLeft" || operator === "shiftRight")) return foldShift(node, known, type);
  return operator === "divide" || operator === "remainder" ? foldDivision(node, known) : foldProduct(node, known, type);
}

function foldUnary(node: ExpressionOf<"unary">): Expression {
  const { operator, operand } = node;
  if (operand.kind === "unary" && operand.operator === operator) return operand.operand;
  if (operand.kind !== "compare") return node;
  const isExact = !isFloat(operand.left.type) || operand.operator === "==" || operand.operator === "!=";
  return isExact ? compare(opposite[operand.operator], operand.left, operand.right) : node;
}

function foldPointerComparison(node: ExpressionOf<"compare">): Expression {
  const holds = comparisons[node.operator];
  if (storageAt(node.left) && integerValue(node.right) === 0n) return constant("bool", holds(1n, 0n));
  const [left, right] = [splitAddress(node.left), splitAddress(node.right)];
  const isOrdered = storageAt(left.base) !== undefined || node.operator === "==" || node.operator === "!=";
  return isOrdered && same(left.base, right.base) ? constant("bool", holds(left.bytes, right.bytes)) : node;
}

function foldComparison(node: ExpressionOf<"compare">): Expression {
  const { operator, left, right } = node;
  const holds = comparisons[operator];
  if (left.kind === "constant")
    return foldComparison({ ...node, operator: mirrored[operator], left: right, right: left });
  if (left.type === "ptr") return foldPointerComparison(node);
  if (!isFloat(left.type) && same(left, right)) return constant("bool", holds(0n, 0n));
  const known = integerValue(right);
  if (left.type === "bool" && known !== undefined) {
    return foldNode(select(left, constant("bool", holds(1n, known)), constant("bool", holds(0n, known))));
  }
  if (left.type === "bool" && (operator === "==" || operator === "!=")) {
    return operator === "==" ? negated(apply("xor", left, right)) : apply("xor", left, right);
  }
  if (left.kind !== "convert") return node;
  const { operand } = left;
  const isWorthNarrowing = operand.type === "bool" || (operand.type !== "ptr" && bitsOf(operand.type) >= 32);
  const narrow = isWorthNarrowing && keepsValue(operand.type, left.type) && narrowed(right, operand.type);
  return narrow ? foldNode(compare(operator, operand, narrow)) : node;
}

function foldSelect(node: ExpressionOf<"select">): Expression {
  const { condition, then, else: otherwise } = node;
  if (same(then, otherwise)) return then;
  if (condition.kind === "unary") return foldNode(select(condition.operand, otherwise, then));
  if (node.type !== "bool") return node;
  const inverse = negated(condition);
  if (integerValue(otherwise) === 0n || same(otherwise, condition)) return apply("and", condition, then);
  if (integerValue(then) === 1n || same(then, condition)) return apply("or", condition, otherwise);
  if (integerValue(then) === 0n || same(then, inverse)) return apply("and", inverse, otherwise);
  return integerValue(otherwise) === 1n || same(otherwise, inverse) ? apply("or", inverse, then) : node;
}

/** Whether converting `from` to `to` gives the same without the step through `middle`. */
function canSkip(from: Type, middle: Type, to: Type): boolean {
  if (from === "ptr" || middle === "ptr" || to === "ptr") return from === "ptr" && middle === "u64" && to === "ptr";
  if (isInteger(from) && isInteger(middle) && isInteger(to) && bitsOf(to) <= bitsOf(middle)) return true;
  const saturates = isFloat(middle) && !isFloat(from) && isInteger(to);
  return keepsValue(from, middle) && !saturates;
}

function foldConversion(node: ExpressionOf<"convert">): Expression {
  const { type, operand } = node;
  if (operand.type === type) return operand;
  if (operand.kind === "convert" && canSkip(operand.operand.type, operand.type, type)) {
    return converted(type, operand.operand);
  }
  if (type === "bool") return foldNode(compare("!=", operand, constant(operand.type, 0)));
  if (type === "f32" && operand.type === "f64" && operand.kind === "binary") {
    // One operation on two floats, done in double and then rounded, has the result of the float operation.
    const [left, right] = [narrowed(operand.left, type), narrowed(operand.right, type)];
    if (left && right) return apply(operand.operator, left, right);
  }
  return node;
}

function foldBitcast(node: ExpressionOf<"bitcast">): Expression {
  const { type, operand } = node;
  if (operand.kind === "bitcast") return converted(type, operand.operand);
  if (operand.kind !== "convert" || !isFloat(type)) return node;
  const source = operand.operand.type;
  return isInteger(source) && bitsOf(source) === bitsOf(type) ? foldNode(bitcast(type, operand.operand)) : node;
}

/** Folds one node whose operands are folded. */
export function foldNode(node: Expression): Expression {
  const value = evaluate(node);
  if (value !== node) return value;
  switch (node.kind) {
    case "offset":
      return foldOffset(node.base, node.index, node.scale);
    case "unary":
      return foldUnary(node);
    case "binary":
      return foldBinary(node);
    case "compare":
      return foldComparison(node);
    case "select":
      return foldSelect(node);
    case "convert":
      return foldConversion(node);
    case "bitcast":
      return foldBitcast(node);
    default:
      return node;
  }
}

export const fold = (expression: Expression): Expression => mapExpression(expression, foldNode);

/** Replaces the nodes for which `replacement` has a folded expression, and folds the result. */
export function substitute(
  expression: Expression,
  replacement: (node: Expression) => Expression | undefined,
): Expression {
  return mapExpression(expression, (node) => replacement(node) ?? foldNode(node));
}
