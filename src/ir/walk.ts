// The traversals that passes are written with. Only this file knows which fields of a node hold other nodes.

import type { Body, Expression, Statement, Storage, Variable } from "./kernel.js";

type Rewrite = (expression: Expression) => Expression;

/** The expressions directly inside an expression. */
export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "offset":
      return [expression.base, expression.index];
    case "unary":
    case "convert":
    case "bitcast":
      return [expression.operand];
    case "binary":
    case "compare":
      return [expression.left, expression.right];
    case "select":
      return [expression.condition, expression.then, expression.else];
    case "intrinsic":
      return expression.operands;
    default:
      return [];
  }
}

export function mapChildren(expression: Expression, rewrite: Rewrite): Expression {
  switch (expression.kind) {
    case "offset":
      return { ...expression, base: rewrite(expression.base), index: rewrite(expression.index) };
    case "unary":
    case "convert":
    case "bitcast":
      return { ...expression, operand: rewrite(expression.operand) };
    case "binary":
    case "compare":
      return { ...expression, left: rewrite(expression.left), right: rewrite(expression.right) };
    case "select": {
      const condition = rewrite(expression.condition);
      return { ...expression, condition, then: rewrite(expression.then), else: rewrite(expression.else) };
    }
    case "intrinsic":
      return { ...expression, operands: expression.operands.map((operand) => rewrite(operand)) };
    default:
      return expression;
  }
}

/** Rewrites every node of an expression, children first. */
export function mapExpression(expression: Expression, rewrite: Rewrite): Expression {
  return rewrite(mapChildren(expression, (child) => mapExpression(child, rewrite)));
}

export function visitExpression(expression: Expression, visit: (expression: Expression) => void): void {
  visit(expression);
  for (const child of childrenOf(expression)) visitExpression(child, visit);
}

/** The expressions that a statement itself evaluates, without those of the statements inside it. */
export function operandsOf(statement: Statement): readonly Expression[] {
  switch (statement.kind) {
    case "assign":
      return [statement.value];
    case "load":
      return [statement.address];
    case "store":
      return [statement.address, statement.value];
    case "atomic":
      return [statement.address, statement.value, ...(statement.expected ? [statement.expected] : [])];
    case "collective":
    case "print":
    case "call":
      return statement.operands;
    case "vote":
      return [statement.predicate];
    case "if":
      return [statement.condition];
    default:
      return [];
  }
}

export function mapOperands(statement: Statement, rewrite: Rewrite): Statement {
  switch (statement.kind) {
    case "assign":
      return { ...statement, value: rewrite(statement.value) };
    case "load":
      return { ...statement, address: rewrite(statement.address) };
    case "store":
      return { ...statement, address: rewrite(statement.address), value: rewrite(statement.value) };
    case "atomic": {
      const { address, value, expected } = statement;
      return {
        ...statement,
        address: rewrite(address),
        value: rewrite(value),
        expected: expected && rewrite(expected),
      };
    }
    case "collective":
    case "print":
    case "call":
      return { ...statement, operands: statement.operands.map((operand) => rewrite(operand)) };
    case "vote":
      return { ...statement, predicate: rewrite(statement.predicate) };
    case "if":
      return { ...statement, condition: rewrite(statement.condition) };
    default:
      return statement;
  }
}

export const targetOf = (statement: Statement): Variable | undefined =>
  "target" in statement ? statement.target : undefined;

export function bodiesOf(statement: Statement): readonly Body[] {
  if (statement.kind === "if") return [statement.then, statement.else];
  return "body" in statement ? [statement.body] : [];
}

export function mapBodies(statement: Statement, rewrite: (body: Body) => Body): Statement {
  if (statement.kind === "if") return { ...statement, then: rewrite(statement.then), else: rewrite(statement.else) };
  return "body" in statement ? { ...statement, body: rewrite(statement.body) } : statement;
}

/** Replaces every statement by any number of others, inner ones first. */
export function mapStatements(body: Body, rewrite: (statement: Statement) => Statement | Body): Body {
  return body.flatMap((statement) => rewrite(mapBodies(statement, (inner) => mapStatements(inner, rewrite))));
}

/** Rewrites every node of every expression in a body, children first. */
export function mapExpressions(body: Body, rewrite: Rewrite): Body {
  return mapStatements(body, (statement) => mapOperands(statement, (operand) => mapExpression(operand, rewrite)));
}

/** Every statement of a body at any depth, in the order of the source. */
export function statementsOf(body: Body, found: Statement[] = []): readonly Statement[] {
  for (const statement of body) {
    found.push(statement);
    for (const inner of bodiesOf(statement)) statementsOf(inner, found);
  }
  return found;
}

export function variablesOf(expressions: readonly Expression[]): Set<Variable> {
  const found = new Set<Variable>();
  for (const expression of expressions) {
    visitExpression(expression, (node) => node.kind === "variable" && found.add(node.variable));
  }
  return found;
}

export function storageOf(body: Body): Set<Storage> {
  const found = new Set<Storage>();
  for (const operand of statementsOf(body).flatMap(operandsOf)) {
    visitExpression(operand, (node) => node.kind === "address" && found.add(node.storage));
  }
  return found;
}
