// Prints a kernel's body. WGSL can only break out of the innermost loop or switch. So a block is a switch with one case,
// and an exit from further in sets a flag, which is tested after each construct on the way out.

import type { Body, Label, Statement, StatementOf, Variable } from "../../ir/kernel.js";
import { bodiesOf, operandsOf, statementsOf, targetOf, variablesOf } from "../../ir/walk.js";
import { regionOf } from "../../transform/wgsl/address-map.js";
import { isHint, isMeeting } from "../../transform/wgsl/converge-meetings.js";
import { doubt, isQuick } from "../../transform/wgsl/quick-copy.js";
import { escapesOf } from "../../transform/wgsl/statements.js";
import type { Names, Writer } from "../cpp/writer.js";
import { printAtomic, printLoad, printStore } from "./accesses.js";
import { bare, call, type Expressions, fromBits, typeName } from "./expressions.js";

/** A shader's first reason for a fault is a bad address. Its traps are numbered from the next. */
const firstTrap = 1;

const mentionsOf = (statement: Statement): Variable[] =>
  [...variablesOf(operandsOf(statement)), targetOf(statement) ?? []].flat();

/** The variables that are assigned once, and read only by what follows in the same braces. */
function findConstants(body: Body): Set<Variable> {
  const [constants, others, inScope] = [new Set<Variable>(), new Set<Variable>(), new Set<Variable>()];
  function walk(statements: Body): void {
    for (const statement of statements) {
      for (const variable of variablesOf(operandsOf(statement))) if (!inScope.has(variable)) others.add(variable);
      const target = targetOf(statement);
      if (target) for (const set of constants.has(target) ? [others] : [constants, inScope]) set.add(target);
      bodiesOf(statement).forEach(walk);
    }
    for (const target of statements.map(targetOf)) if (target) inScope.delete(target);
  }
  walk(body);
  // The library raises it too, through a pointer.
  others.add(doubt);
  return new Set([...constants].filter((variable) => !others.has(variable)));
}

const writesGlobal = (statement: Statement): boolean =>
  (statement.kind === "store" || statement.kind === "atomic") && regionOf(statement.space) === "global";

export class BodyPrinter {
  /** In the order of their numbers. */
  readonly traps: StatementOf<"trap">[] = [];
  private readonly constants: ReadonlySet<Variable>;
  private readonly open: Label[] = [];
  private readonly flags = new Map<Label, string>();
  /** The blocks that end the kernel, whose exits are returns. */
  private readonly returns = new Set<Label>();
  /** Whether global memory may have been written so far, which barriers must then order too. */
  private hasWritten = false;

  constructor(
    private readonly body: Body,
    private readonly out: Writer,
    private readonly names: Names,
    private readonly expressions: Expressions,
  ) {
    this.constants = findConstants(body);
  }

  print(): void {
    const statements = statementsOf(this.body);
    for (const variable of new Set(statements.flatMap(mentionsOf))) {
      if (!this.constants.has(variable)) this.out.line(`var ${this.names.of(variable)}: ${typeName(variable.type)};`);
    }
    // To WGSL, threads that pass a return under a condition never come together again.
    for (let last = this.body.at(-1); last?.kind === "block" && !statements.some(isMeeting); last = last.body.at(-1)) {
      this.returns.add(last.label);
    }
    this.statements(this.body);
  }

  private statements(body: Body): void {
    for (const statement of body) {
      this.expressions.location = statement.location ?? this.expressions.location;
      this.hasWritten ||= statementsOf(statement.kind === "loop" ? statement.body : []).some(writesGlobal);
      this.statement(statement);
      this.hasWritten ||= writesGlobal(statement);
    }
  }

  private statement(statement: Statement): void {
    const { out, expressions } = this;
    switch (statement.kind) {
      case "assign":
        return this.define(statement.target, expressions.print(statement.value));
      case "load":
        return this.define(statement.target, printLoad(statement, expressions));
      case "store":
        return out.line(`${printStore(statement, expressions)};`);
      case "atomic": {
        const old = printAtomic(statement, expressions);
        return this.define(statement.target, statement.target ? fromBits(statement.target.type, old) : old);
      }
      case "collective": {
        const operands = statement.operands.map((operand) => expressions.print(operand));
        if (isHint(statement)) return this.define(statement.target, call("lanesThatMayRun", ...operands.slice(1)));
        const isShuffle = statement.operator.startsWith("shuffle");
        return this.define(statement.target, call(`${statement.operator}InWarp`, ...operands.slice(isShuffle ? 1 : 0)));
      }
      case "barrier":
      case "vote":
        if (this.hasWritten) out.line("storageBarrier();");
        if (statement.kind === "barrier") return out.line("workgroupBarrier();");
        return this.define(statement.target, call("countInBlock", expressions.print(statement.predicate)));
      case "trap":
        return out.line(`reportFault(${firstTrap + this.traps.push(statement) - 1}u, blockIdx, threadIdx);`);
      case "if":
        out.braces(`if ${bare(expressions.print(statement.condition))}`, () => this.statements(statement.then));
        if (statement.else.length > 0) out.braces("else", () => this.statements(statement.else));
        return;
      case "block":
      case "loop":
        if (isQuick(statement.label)) return this.quick(statement);
        return this.returns.has(statement.label) ? this.statements(statement.body) : this.labelled(statement);
      case "exit":
        return this.exit(statement.label);
      case "fence":
      case "print":
      case "call":
        throw new Error(`a ${statement.kind} has reached the WGSL printer`);
    }
  }

  private define(target: Variable | undefined, value: string): void {
    if (!target) return this.out.line(`${value};`);
    this.out.line(`${this.constants.has(target) ? "let " : ""}${this.names.of(target)} = ${bare(value)};`);
  }

  private quick(block: StatementOf<"block" | "loop">): void {
    this.out.line("// First with the hardware's arithmetic, which may flush denormals. If in doubt, again exactly.");
    this.expressions.isInQuickBlock = true;
    this.labelled(block);
    this.expressions.isInQuickBlock = false;
  }

  private labelled(statement: StatementOf<"block" | "loop">): void {
    const { out } = this;
    const { label, body } = statement;
    if (statementsOf(body).some((inner) => "body" in inner && escapesOf(inner).has(label))) {
      this.flags.set(label, this.names.fresh(`leave_${label.name}`));
      out.line(`var ${this.flags.get(label)} = false;`);
    }
    this.open.push(label);
    if (statement.kind === "loop") out.braces("loop", () => this.statements(body));
    else out.braces("switch 0", () => out.braces("default", () => this.statements(body)));
    this.open.pop();
    const flags = [...escapesOf(statement)].flatMap((outer) => this.flags.get(outer) ?? []);
    if (flags.length > 0) out.line(`if ${flags.join(" | ")} { break; }`);
  }

  private exit(label: Label): void {
    if (this.returns.has(label)) return this.out.line("return;");
    if (label !== this.open.at(-1)) this.out.line(`${this.flags.get(label)} = true;`);
    this.out.line("break;");
  }
}
