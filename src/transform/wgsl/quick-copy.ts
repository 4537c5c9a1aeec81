// Copies statements that write no memory into a *quick* block, whose sums and products are the hardware's own and may
// flush denormals. Bounds on each value prove that none arises. Where they are too weak, a value is tested, and one that
// is tiny sets `doubt`. No integer, address or branch is worked out from a float while there is doubt, so a wrong value
// does no harm before the block is left.

import { binary, bitcast, compare, constant, read } from "../../ir/build.js";
import type { Body, Expression, ExpressionOf, Label, Statement, StatementOf, Variable } from "../../ir/kernel.js";
import {
  childrenOf,
  mapBodies,
  mapChildren,
  mapOperands,
  operandsOf,
  statementsOf,
  targetOf,
  variablesOf,
  visitExpression,
} from "../../ir/walk.js";
import { someNode } from "../inspect.js";
import {
  anyFloat,
  type Bound,
  boundOf,
  boundOfConstant,
  boundOfProduct,
  boundOfSum,
  fusedOperands,
  normal,
  satisfies,
  sizeable,
  summable,
  weakest,
  wholeNumber,
} from "./float-grain.js";
import { assign, targetsIn, when, word } from "./statements.js";

export const doubt: Variable = { name: "doubt", type: "bool" };

export const isQuick = (label: Label): boolean => "isQuick" in label;

/** Whether a quick block leaves this to the hardware. */
export const hasQuickForm = (node: Expression): boolean =>
  (node.kind === "binary" && node.type === "f32" && node.operator !== "divide") ||
  (node.kind === "intrinsic" && (node.name === "rsqrtf" || node.name === "fmaf"));

/** A finite constant, so far from zero that it does not matter whether a denormal beside it is flushed. */
const isOrdinaryLimit = (node: Expression): boolean =>
  node.kind === "constant" && Number.isFinite(node.value) && Math.abs(Number(node.value)) >= 2 ** -100;

export const comparesWithLimit = ({ operator, right }: ExpressionOf<"compare">): boolean =>
  operator !== "==" && operator !== "!=" && isOrdinaryLimit(right);

const triedIntrinsics: ReadonlySet<string> = new Set(["sqrtf", "expf", "__expf", "logf", "__logf"]);

/** Whether a quick block does this without a branch, which gives a sizeable value or raises doubt by itself. */
export const hasTriedForm = (node: Expression): boolean =>
  (node.kind === "binary" && node.type === "f32" && node.operator === "divide") ||
  (node.kind === "intrinsic" && triedIntrinsics.has(node.name));

export function countOperations(body: Body): number {
  let count = 0;
  for (const operand of statementsOf(body).flatMap(operandsOf)) {
    visitExpression(operand, (node) => (count += Number(hasQuickForm(node) || hasTriedForm(node))));
  }
  return count;
}

/** Neither zero nor sizeable. Doubling the bits drops the sign. */
export function isTiny(value: Expression): Expression {
  const bits = binary("subtract", binary("multiply", bitcast("u32", value), word(2)), word(1));
  return compare("<", bits, word((127 + sizeable.size) * 2 ** 24 - 1));
}

export const doubtIf = (condition: Expression): Statement => assign(doubt, binary("or", read(doubt), condition));

export interface QuickContext {
  readonly fuseMultiplyAdd: boolean;
  /** Whether the statements may read the value that a variable has before them. */
  isLive(variable: Variable): boolean;
  /** Whether something else will have raised doubt if a load gives a tiny value. */
  isVouchedFor(load: StatementOf<"load">): boolean;
}

interface Value {
  readonly node: Expression;
  readonly bound: Bound;
}

interface Rule {
  /** Bounds on the operands that are enough for a normal result. */
  readonly needs: readonly Bound[];
  readonly gives: (...operands: Bound[]) => Bound;
}

const rules = {
  sum: { needs: [summable, summable], gives: boundOfSum },
  product: { needs: [sizeable, sizeable], gives: boundOfProduct },
  fused: { needs: [sizeable, sizeable, summable], gives: (a, b, c) => boundOfSum(boundOfProduct(a, b), c) },
  // That of the largest float, less its error.
  inverseRoot: { needs: [normal], gives: () => boundOf(-65) },
} satisfies Record<string, Rule>;

function ruleFor(node: Expression, operandCount: number): Rule {
  if (operandCount === 3) return rules.fused;
  if (node.kind !== "binary") return rules.inverseRoot;
  return node.operator === "multiply" ? rules.product : rules.sum;
}

/** These give one of their operands, or its size with another sign. */
const choosers: ReadonlySet<string> = new Set(["fabsf", "fminf", "fmaxf", "copysignf"]);

const mentionsFloat = (node: Expression): boolean => someNode(node, ({ type }) => type === "f32");

class QuickCopier {
  readonly label = { name: "quick", isQuick: true };
  /** The tests of what the statements never assign. */
  readonly entry: Statement[] = [];
  private out: Statement[] = [];
  private readonly assigned = new Set<Variable>();
  /** The variables that hold several values in turn. They are kept summable, which is all that a running total needs. */
  private readonly carried = new Set<Variable>();
  private readonly bounds = new Map<Variable, Bound>();
  /** The assigned variables that have been tested on every path to here. */
  private tested = new Set<Variable>();

  constructor(
    source: Body,
    private readonly context: QuickContext,
  ) {
    const operands = new Set(variablesOf(statementsOf(source).flatMap(operandsOf)));
    for (const target of statementsOf(source).flatMap((statement) => targetOf(statement) ?? [])) {
      const isCarried = operands.has(target) && (this.assigned.has(target) || context.isLive(target));
      this.assigned.add(target);
      if (isCarried && target.type === "f32") this.carried.add(target);
    }
    for (const variable of this.carried) {
      this.bounds.set(variable, summable);
      if (context.isLive(variable)) this.entry.push(doubtIf(isTiny(read(variable))));
    }
  }

  body(statements: Body): Body {
    const [outer, tested] = [this.out, this.tested];
    [this.out, this.tested] = [[], new Set(tested)];
    for (const statement of statements) this.statement(statement);
    const copy = this.out;
    [this.out, this.tested] = [outer, tested];
    return copy;
  }

  private statement(source: Statement): void {
    const forget = (): void => targetsIn([source]).forEach((target) => this.tested.delete(target));
    if (source.kind === "loop") forget();
    if (source.kind === "assign" && source.target.type === "f32") {
      const { node, bound } = this.value(source.value);
      this.out.push({ ...source, value: node });
      return this.define(source.target, bound);
    }
    const statement = mapOperands(source, (operand) => this.value(operand).node);
    if (operandsOf(source).some(mentionsFloat)) {
      this.out.push(when(read(doubt), { kind: "exit", label: this.label }));
    }
    this.out.push(mapBodies(statement, (inner) => this.body(inner)));
    forget();
    if (source.kind === "load") this.define(source.target, this.context.isVouchedFor(source) ? sizeable : anyFloat);
  }

  private define(target: Variable, bound: Bound): void {
    this.tested.delete(target);
    if (!this.carried.has(target)) this.bounds.set(target, bound);
    else if (satisfies(bound, sizeable)) this.tested.add(target);
    else if (!satisfies(bound, summable)) this.test(read(target));
  }

  /** Gives an expression with the same value, which is sizeable unless there is doubt. */
  private test(node: Expression): Value {
    if (node.kind === "unary") return { node: { ...node, operand: this.test(node.operand).node }, bound: sizeable };
    const variable = node.kind === "variable" ? node.variable : { name: "part", type: node.type };
    if (node.kind !== "variable") this.out.push(assign(variable, node));
    const test = doubtIf(isTiny(read(variable)));
    if (node.kind === "variable" && !this.assigned.has(variable)) {
      if (!this.bounds.has(variable)) this.entry.push(test);
      this.bounds.set(variable, sizeable);
    } else if (!this.tested.has(variable)) {
      this.out.push(test);
      this.tested.add(variable);
    }
    return { node: read(variable), bound: sizeable };
  }

  private value(node: Expression): Value {
    if (hasQuickForm(node)) return this.quickValue(node);
    if (node.kind === "compare" && node.left.type === "f32" && !comparesWithLimit(node)) {
      return { node: mapChildren(node, (operand) => this.normalValue(operand)), bound: anyFloat };
    }
    const bounds: Bound[] = [];
    const copy = mapChildren(node, (child) => {
      const { node: inner, bound } = this.value(child);
      if (child.type === "f32") bounds.push(bound);
      return inner;
    });
    if (hasTriedForm(node)) {
      const part: Variable = { name: "part", type: "f32" };
      this.out.push(assign(part, copy));
      this.bounds.set(part, sizeable);
      return { node: read(part), bound: sizeable };
    }
    return { node: copy, bound: node.type === "f32" ? this.exactBound(node, bounds) : anyFloat };
  }

  /** An operand that the hardware may compare. */
  private normalValue(source: Expression): Expression {
    const { node, bound } = this.value(source);
    return satisfies(bound, normal) ? node : this.test(node).node;
  }

  private exactBound(node: Expression, operands: readonly Bound[]): Bound {
    switch (node.kind) {
      case "constant":
        return boundOfConstant(Number(node.value));
      case "variable": {
        const bound = this.bounds.get(node.variable) ?? anyFloat;
        return this.tested.has(node.variable) ? sizeable : bound;
      }
      case "convert":
        return wholeNumber;
      case "unary":
        return operands[0] ?? anyFloat;
      case "select":
        return weakest(...operands);
      case "intrinsic":
        return choosers.has(node.name) ? weakest(...operands) : anyFloat;
      default:
        return anyFloat;
    }
  }

  /** Tests operands, the finest first, until neither they nor the result can be denormal. */
  private quickValue(node: Expression): Value {
    const fused = node.kind === "binary" && this.context.fuseMultiplyAdd ? fusedOperands(node) : undefined;
    const values = (fused ?? childrenOf(node)).map((operand) => this.value(operand));
    const { needs, gives } = ruleFor(node, values.length);
    const bounds = (): Bound[] => values.map(({ bound }) => bound);
    const isSafe = (): boolean => [gives(...bounds()), ...bounds()].every((bound) => satisfies(bound, normal));
    for (const [index, value] of [...values.entries()].sort(([, a], [, b]) => a.bound.size - b.bound.size)) {
      if (!isSafe() && !satisfies(value.bound, needs[index] ?? sizeable)) values[index] = this.test(value.node);
    }
    const nodes = values.map((value) => value.node);
    const next = (): Expression => nodes.shift() ?? node;
    const copy = fused ? binary("add", binary("multiply", next(), next()), next()) : mapChildren(node, next);
    return { node: copy, bound: gives(...bounds()) };
  }
}

/** `first` are statements for the start of the block, where there is no doubt yet. */
export function quickCopy(source: Body, first: Body, context: QuickContext): Body {
  const copier = new QuickCopier(source, context);
  const body = copier.body(source);
  return [
    assign(doubt, constant("bool", false)),
    { kind: "block", label: copier.label, body: [...first, ...copier.entry, ...body] },
  ];
}
