// Prints a kernel for people to read, in dumps, tests and the validator's messages. Nothing parses it.
// Things that share a name are told apart by a suffix, as in `i` and `i.2`.

import type { BinaryOperator, Body, Expression, Kernel, Label, Statement, Storage, Variable } from "./kernel.js";
import { operandsOf, storageOf, targetOf } from "./walk.js";

type Named = Variable | Label | Storage;
type Namer = (thing: Named) => string;

export const symbols: Record<BinaryOperator, string> = {
  add: "+",
  subtract: "-",
  multiply: "*",
  divide: "/",
  remainder: "%",
  and: "&",
  or: "|",
  xor: "^",
  shiftLeft: "<<",
  shiftRight: ">>",
};

function namer(): Namer {
  const names = new Map<Named, string>();
  const counts = new Map<string, number>();
  return (thing) => {
    const known = names.get(thing);
    if (known !== undefined) return known;
    const stem = "kind" in thing ? `@${thing.name}` : thing.name;
    const count = (counts.get(stem) ?? 0) + 1;
    const name = count === 1 ? stem : `${stem}.${count}`;
    counts.set(stem, count);
    names.set(thing, name);
    return name;
  };
}

function expressionText(expression: Expression, name: Namer): string {
  const whole = (inner: Expression): string => expressionText(inner, name);
  const part = (inner: Expression): string =>
    ["binary", "compare", "select"].includes(inner.kind) ? `(${whole(inner)})` : whole(inner);
  switch (expression.kind) {
    case "constant": {
      const { type, value } = expression;
      if (type === "bool") return String(value === 1n);
      return `${Object.is(value, -0) ? "-0" : value}${type === "i32" ? "" : type}`;
    }
    case "variable":
      return name(expression.variable);
    case "coordinate":
      return `${expression.coordinate}.${expression.axis}`;
    case "lane":
      return "laneid";
    case "address":
      return name(expression.storage);
    case "offset": {
      const { base, index, scale } = expression;
      return `${part(base)}[${scale === 1 ? whole(index) : `${part(index)} * ${scale}`}]`;
    }
    case "unary": {
      const not = expression.type === "bool" ? "!" : "~";
      return (expression.operator === "negate" ? "-" : not) + part(expression.operand);
    }
    case "binary":
      return `${part(expression.left)} ${symbols[expression.operator]} ${part(expression.right)}`;
    case "compare":
      return `${part(expression.left)} ${expression.operator} ${part(expression.right)}`;
    case "select":
      return `${part(expression.condition)} ? ${part(expression.then)} : ${part(expression.else)}`;
    case "convert":
      return `${expression.type}(${whole(expression.operand)})`;
    case "bitcast":
      return `bitcast<${expression.type}>(${whole(expression.operand)})`;
    case "intrinsic":
      return `${expression.name}(${expression.operands.map(whole).join(", ")})`;
  }
}

/** The words between a statement's target and its operands. */
function verbOf(statement: Statement, name: Namer): string {
  switch (statement.kind) {
    case "assign":
      return "";
    case "load":
    case "store":
      return `${statement.kind} ${statement.volatile ? "volatile " : ""}${statement.space}`;
    case "atomic":
      return `atomic ${statement.operator} ${statement.space}`;
    case "collective":
      return statement.operator;
    case "fence":
      return `fence ${statement.scope}`;
    case "call":
      return `call ${statement.name}`;
    case "print":
      return `print ${JSON.stringify(statement.format)}`;
    case "trap":
      return statement.assertion === undefined ? "trap" : `trap ${JSON.stringify(statement.assertion)}`;
    case "block":
    case "loop":
    case "exit":
      return `${statement.kind} ${name(statement.label)}`;
    default:
      return statement.kind;
  }
}

/** One line for a statement, without the statements inside it. */
export function printStatement(statement: Statement, name: Namer = namer()): string {
  const target = targetOf(statement);
  const operands = operandsOf(statement).map((operand) => expressionText(operand, name));
  const words = [target && `${name(target)}: ${target.type} =`, verbOf(statement, name), operands.join(", ")];
  return words.filter(Boolean).join(" ");
}

export function printKernel(kernel: Kernel): string {
  const name = namer();
  const lines = [`kernel ${kernel.name} {`];

  function printBody(body: Body, indent: string): void {
    for (const statement of body) {
      const inner = statement.kind === "if" ? statement.then : "body" in statement && statement.body;
      lines.push(indent + printStatement(statement, name) + (inner ? " {" : ""));
      if (!inner) continue;
      printBody(inner, `${indent}  `);
      if (statement.kind === "if" && statement.else.length > 0) {
        lines.push(`${indent}} else {`);
        printBody(statement.else, `${indent}  `);
      }
      lines.push(`${indent}}`);
    }
  }

  for (const storage of new Set([...kernel.parameters, ...storageOf(kernel.body)])) {
    lines.push(`  ${storage.kind} ${name(storage)}: ${storage.size} bytes`);
  }
  printBody(kernel.body, "  ");
  return `${lines.join("\n")}\n}\n`;
}
