// Prints expressions. One that is affine is scalar code for its base, and becomes a vector only where a vector is needed.

import { convert, integerValue, read } from "../../ir/build.js";
import { type Intrinsic, intrinsics, type SimdForm } from "../../ir/intrinsics.js";
import type { BinaryOperator, Expression, ExpressionOf, Variable } from "../../ir/kernel.js";
import { bitsOf, isFloat, isInteger, isSigned, type Type } from "../../ir/types.js";
import { given, rowsOf } from "../../transform/gang/layout.js";
import type { Plan } from "../../transform/gang/plan.js";
import { type Affine, isUniform } from "../../transform/gang/shapes.js";
import { same } from "../../transform/inspect.js";
import { type Effort, isLong } from "./effort.js";
import { atom, call, type Code, conditional, elementType, gangType, infix, literal, prefix } from "./syntax.js";
import { scalarType } from "./syntax.js";
import type { Names } from "./writer.js";

/** Each operator's symbol, and the function that stands in for it where C++ might trap or be undefined. */
const operators: Readonly<Record<BinaryOperator, { symbol: string; onBools?: string; safe?: string }>> = {
  add: { symbol: "+" },
  subtract: { symbol: "-" },
  multiply: { symbol: "*" },
  divide: { symbol: "/", safe: "divide" },
  remainder: { symbol: "%", safe: "modulo" },
  and: { symbol: "&", onBools: "&&" },
  or: { symbol: "|", onBools: "||" },
  xor: { symbol: "^", onBools: "!=" },
  shiftLeft: { symbol: "<<", safe: "shiftLeft" },
  shiftRight: { symbol: ">>", safe: "shiftRight" },
};

const isShift = (operator: BinaryOperator): boolean => operator === "shiftLeft" || operator === "shiftRight";
const isProduct = (e: Expression): e is ExpressionOf<"binary"> => e.kind === "binary" && e.operator === "multiply";

/** The C++ name of the mask of the running lanes, or undefined when all of them run. */
export type Running = string | undefined;

export class Expressions {
  constructor(
    private readonly plan: Plan,
    private readonly names: Names,
    private readonly options: { readonly fuseMultiplyAdd: boolean; readonly effort: Effort },
    /** The SIMD math functions that have been used. */
    readonly functions = new Set<SimdForm>(),
  ) {}

  /** A printer for a part of the same function that has a plan of its own. */
  under(plan: Plan): Expressions {
    return new Expressions(plan, this.names, this.options, this.functions);
  }

  /** One piece of code for each row. */
  forRows<T>(print: (row: number) => T): T[] {
    return Array.from({ length: rowsOf(this.plan.layout) }, (_, row) => print(row));
  }

  /** The base of an affine expression in one row. */
  scalar(expression: Expression, row = 0): Code {
    const { min, max } = this.plan.rangeOf(expression);
    if (min === max) return literal(expression.type, min);
    const print = (operand: Expression): Code => this.scalar(operand, row);
    switch (expression.kind) {
      case "constant":
        return literal(expression.type, expression.value);
      case "variable":
        return this.scalarVariable(expression.variable, row);
      case "coordinate":
        return atom(`${expression.coordinate}.${expression.axis}`);
      case "lane":
        throw new Error("the lane was not bound to the layout");
      case "address":
        return atom(this.names.of(expression.storage, `${expression.storage.name}_bytes`));
      case "offset": {
        const known = integerValue(expression.index);
        if (known !== undefined) {
          return infix(
            print(expression.base),
            "+",
            literal("i64", BigInt.asIntN(64, known * BigInt(expression.scale))),
          );
        }
        const index = call("iptr", print(expression.index));
        const bytes = expression.scale === 1 ? index : infix(index, "*", atom(String(expression.scale)));
        return infix(print(expression.base), "+", bytes);
      }
      case "unary":
        return this.unary(expression, print);
      case "binary": {
        const { onBools } = operators[expression.operator];
        if (expression.type === "bool" && onBools)
          return infix(print(expression.left), onBools, print(expression.right));
        return this.binary(expression, print, print(expression.right));
      }
      case "compare":
        return infix(print(expression.left), expression.operator, print(expression.right));
      case "select":
        return conditional(print(expression.condition), print(expression.then), print(expression.else));
      case "convert":
        return this.scalarConversion(expression, print(expression.operand));
      case "bitcast":
        return call(`bitsAs<${expression.type}>`, print(expression.operand));
      case "intrinsic": {
        const { simd, result }: Intrinsic = intrinsics[expression.name];
        if (!simd || (simd.exact && !/^__/.test(expression.name))) {
          return call(result, call(`::${expression.name}`, ...expression.operands.map(print)));
        }
        // A function must give one result for one argument, whether that is uniform or not.
        const operands = expression.operands.map((operand) => call(gangType[operand.type], print(operand)));
        return call("firstOf", this.lifted(simd, result, operands));
      }
    }
  }

  /** The value in every lane. */
  vector(expression: Expression, running: Running): Code {
    const shape = this.plan.gang.shapeOf(expression);
    if (shape.kind === "affine") return this.spread(expression, shape);
    const print = (operand: Expression): Code => this.vector(operand, running);
    switch (expression.kind) {
      case "variable": {
        const axis = (["x", "y", "z"] as const).find((name) => given[name] === expression.variable);
        return axis ? call("gangOf", `table.${axis} + first`, "every") : atom(this.names.of(expression.variable));
      }
      case "offset": {
        const index = call("convert<uptr>", print(expression.index));
        const bytes = expression.scale === 1 ? index : infix(index, "*", call("Pointer", `uptr(${expression.scale})`));
        return infix(print(expression.base), "+", bytes);
      }
      case "unary":
        return this.unary(expression, print);
      case "binary": {
        const { operator, type, right } = expression;
        // The functions that stand in for operators are faster with a scalar, except to divide 64 bits.
        if (!this.isDefined(expression) && (isShift(operator) || type === "i32" || type === "u32")) {
          return this.binary(expression, print, this.narrowest(right, running));
        }
        return this.binary(expression, print, print(isShift(operator) ? convert(type, right) : right));
      }
      case "compare": {
        const { left, right } = expression;
        const side = (operand: Expression): Code => print(left.type === "bool" ? convert("u32", operand) : operand);
        return infix(side(left), expression.operator, side(right));
      }
      case "select": {
        const [extreme, arms] = [extremeOf(expression), [expression.then, expression.else].map(print)];
        return extreme ? call(extreme, ...arms) : call("select", print(expression.condition), ...arms);
      }
      case "convert":
        return this.vectorConversion(expression, print(expression.operand));
      case "bitcast":
        return call(`bitsAs<${expression.type}>`, print(expression.operand));
      case "intrinsic": {
        const { simd, result, parameters }: Intrinsic = intrinsics[expression.name];
        const operands = expression.operands.map(print);
        if (simd) return this.lifted(simd, result, operands);
        const formals = parameters.map((type, index) => `${type} x${index}`).join(", ");
        const actuals = parameters.map((_, index) => `x${index}`).join(", ");
        const lambda = `[](${formals}) { return ::${expression.name}(${actuals}); }`;
        return call(`each<${result}>`, lambda, running ?? "every", ...operands);
      }
      default:
        throw new Error(`a ${expression.kind} cannot vary`);
    }
  }

  /** A scalar if the expression is uniform, and otherwise a vector. */
  narrowest(expression: Expression, running: Running): Code {
    return isUniform(this.plan.gang.shapeOf(expression)) ? this.scalar(expression) : this.vector(expression, running);
  }

  /** The C++ type that holds a variable. */
  typeOf(variable: Variable): string {
    const shape = this.plan.gang.shapeOfVariable(variable);
    if (shape.kind === "varying") return gangType[variable.type];
    return shape.perRow
      ? `Lanes<${scalarType(variable.type)}, ${rowsOf(this.plan.layout)}>`
      : scalarType(variable.type);
  }

  /** A vector of one scalar for each row. */
  fromRows(type: Type, rows: readonly Code[]): Code {
    const values = type === "ptr" ? rows.map((row) => call("uptr", row)) : rows;
    return call(rows.length > 1 ? `${gangType[type]}::rows` : gangType[type], ...values);
  }

  private spread(expression: Expression, { step, perRow }: Affine): Code {
    const { type } = expression;
    const bases = this.fromRows(
      type,
      perRow ? this.forRows((row) => this.scalar(expression, row)) : [this.scalar(expression)],
    );
    return step === 0
      ? bases
      : infix(bases, "+", call(`${gangType[type]}::ramp<${this.plan.layout.rowWidth}>`, String(step)));
  }

  private scalarVariable(variable: Variable, row: number): Code {
    if (variable === given.first) return atom("first");
    if (variable === given.laneInRow) return atom("0u");
    if (variable === given.laneInGang) return atom(`${row * this.plan.layout.rowWidth}u`);
    if (variable === given.x || variable === given.y || variable === given.z) return atom(`thread.${variable.name}`);
    const shape = this.plan.gang.shapeOf(read(variable));
    return atom(this.names.of(variable) + (shape.kind === "affine" && shape.perRow ? `[${row}]` : ""));
  }

  private unary({ operator, type, operand }: ExpressionOf<"unary">, print: (operand: Expression) => Code): Code {
    return prefix(operator === "negate" ? "-" : type === "bool" ? "!" : "~", print(operand));
  }

  /** Whether C++'s own operator gives the GPU's result for every value that the operands can have. */
  private isDefined({ operator, type, left, right }: ExpressionOf<"binary">): boolean {
    if (!operators[operator].safe || !isInteger(type)) return true;
    const { min, max } = this.plan.rangeOf(right);
    if (!isShift(operator)) return min === max && min !== 0n && min !== -1n;
    return max < bitsOf(type) && (operator === "shiftRight" || !isSigned(type) || left.kind !== "constant");
  }

  private binary(expression: ExpressionOf<"binary">, print: (operand: Expression) => Code, second: Code): Code {
    const { operator, type, left, right } = expression;
    if (this.options.fuseMultiplyAdd && isFloat(type) && (operator === "add" || operator === "subtract")) {
      const signed = (code: Code): Code => (operator === "add" ? code : prefix("-", code));
      if (isProduct(left)) return call("mulAdd", print(left.left), print(left.right), signed(second));
      if (isProduct(right)) return call("mulAdd", signed(print(right.left)), print(right.right), print(left));
    }
    const { symbol, safe } = operators[operator];
    return safe && !this.isDefined(expression) ? call(safe, print(left), second) : infix(print(left), symbol, second);
  }

  private scalarConversion({ type, operand }: ExpressionOf<"convert">, value: Code): Code {
    if (isFloat(operand.type) && isInteger(type)) {
      const saturated = call(`saturate<${saturatedType(type)}>`, value);
      return bitsOf(type) < 32 ? call(type, saturated) : saturated;
    }
    return call(scalarType(type), type === "ptr" || operand.type === "ptr" ? call("uptr", value) : value);
  }

  private vectorConversion({ type, operand }: ExpressionOf<"convert">, value: Code): Code {
    if (type === "bool") return infix(value, "!=", call(gangType[operand.type], "0"));
    if (operand.type === "bool") return call("select", value, call(gangType[type], "1"), call(gangType[type], "0"));
    if (!isFloat(operand.type) || !isInteger(type)) return call(`convert<${elementType(type)}>`, value);
    const saturated = call(`saturate<${saturatedType(type)}>`, value);
    return bitsOf(type) < 32 ? call(`convert<${type}>`, saturated) : saturated;
  }

  private lifted(form: SimdForm, result: Type, operands: readonly Code[]): Code {
    this.functions.add(form);
    const suffix = this.options.effort.prefersCalls && isLong(form) ? "Called" : "";
    return call(`lifted::${form.name}${suffix}<${result}>`, ...operands);
  }
}

/** Whether a choice is of the lesser or the greater of two integers, which takes one instruction. */
function extremeOf({ type, condition, then, else: otherwise }: ExpressionOf<"select">): string | undefined {
  if (!isInteger(type) || condition.kind !== "compare" || !/[<>]/.test(condition.operator)) return undefined;
  const { left, right, operator } = condition;
  const inOrder = same(left, then) && same(right, otherwise);
  if (!inOrder && !(same(right, then) && same(left, otherwise))) return undefined;
  return operator.startsWith("<") === inOrder ? "lesser" : "greater";
}

/** A float saturates at 32 bits on its way to a narrower integer. */
function saturatedType(type: Type): Type {
  return isInteger(type) && bitsOf(type) < 32 ? (isSigned(type) ? "i32" : "u32") : type;
}
