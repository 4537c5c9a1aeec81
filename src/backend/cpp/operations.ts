// Prints the statements that have no statements inside them, for one gang under a mask.

import { axes } from "../../ir/block.js";
import { coordinate } from "../../ir/build.js";
import type { Access, AtomicOperator, Expression, Statement, StatementOf, Variable } from "../../ir/kernel.js";
import type { Backlog } from "../../transform/gang/backlogs.js";
import { isBroadcast } from "../../transform/gang/divergence.js";
import { threadIndex } from "../../transform/gang/layout.js";
import type { Plan } from "../../transform/gang/plan.js";
import type { Field } from "../../transform/gang/records.js";
import { isLevel, isUniform } from "../../transform/gang/shapes.js";
import type { Effort } from "./effort.js";
import type { Expressions, Running } from "./expressions.js";
import { Places } from "./places.js";
import { atom, call, type Code, conditional, elementType, infix, quote, quoteText, scalarType } from "./syntax.js";
import type { Names, Writer } from "./writer.js";

export interface Context {
  readonly plan: Plan;
  readonly out: Writer;
  readonly names: Names;
  readonly expressions: Expressions;
}

const updates: Partial<Record<AtomicOperator, string>> = { and: "bitAnd", or: "bitOr", xor: "bitXor" };
export const updateOf = (operator: AtomicOperator): string => `Update::${updates[operator] ?? operator}`;

const shuffles = { shuffle: "index", shuffleUp: "up", shuffleDown: "down", shuffleXor: "butterfly" } as const;

export class Operations {
  /** The variables that are declared by their one definition. */
  readonly undeclared = new Set<Variable>();
  readonly places: Places;

  constructor(
    private readonly context: Context,
    effort: Effort,
  ) {
    this.places = new Places(context.plan, context.expressions, effort);
  }

  print(statement: Statement, running: Running): void {
    const { out } = this.context;
    // What another core may be watching for, or changing, must really be written or read.
    const ordered = "volatile" in statement && statement.volatile && statement.space !== "shared";
    if (ordered) out.line("keepOrder();");
    if (statement.kind === "load" || statement.kind === "store") this.prefetch(statement);
    switch (statement.kind) {
      case "assign":
        return this.assign(statement, running);
      case "load":
        return this.load(statement, running);
      case "store":
        return this.store(statement, running);
      case "atomic":
        return this.atomic(statement, running);
      case "collective":
        return this.collective(statement, running);
      case "fence":
        return out.line(statement.scope === "device" ? "fence();" : "keepOrder();");
      case "print":
        return this.forLanes(statement.operands, running, (values) =>
          call("::__cupbop::print", quote(statement.format), ...values),
        );
      case "call":
        return this.callRuntime(statement, running);
      case "trap":
        return this.trap(statement, running);
      default:
        throw new Error(`a ${statement.kind} is not an operation`);
    }
  }

  /** Prints a load or a store as its part of one access to a whole record. */
  printField({ access: statement, record, offset }: Field, running: Running): void {
    const { out, names, expressions } = this.context;
    const { accesses, lowest, bytes } = record;
    const [places, mask] = [this.places.of(lowest, running), running ?? "every"];
    if (statement.kind === "store") {
      if (statement !== accesses.at(-1)) return;
      const values = accesses.flatMap((each) =>
        each.kind === "store" ? [expressions.vector(each.value, running)] : [],
      );
      return out.line(`${call(`storeRecord<${bytes}>`, places, mask, ...values).text};`);
    }
    if (statement === accesses[0]) {
      this.prefetch(lowest);
      out.line(`auto ${names.of(record)} = ${call(`loadRecord<${bytes}>`, places, mask).text};`);
    }
    const { target } = statement;
    this.define(statement, target, call(`field<${target.type}, ${offset}>`, names.of(record)), running);
  }

  /** Assigns one scalar, one for each row, or a vector, converting to what the target holds. */
  define(statement: Statement, target: Variable, value: readonly Code[] | Code, running: Running): void {
    const { plan, out, names, expressions } = this.context;
    const shape = plan.gang.shapeOfVariable(target);
    const name = names.of(target);
    let text: string;
    if (shape.kind === "varying") {
      const vector = "text" in value ? value : expressions.fromRows(target.type, value);
      const blends = running && plan.gang.blends.has(statement) && !this.undeclared.has(target);
      text = (blends ? call("select", running, vector, name) : vector).text;
    } else {
      const rows = "text" in value ? [value] : value;
      const inRow = (row: number): string => (rows[row] ?? rows[0])?.text ?? "";
      text = shape.perRow ? `{{${expressions.forRows(inRow).join(", ")}}}` : inRow(0);
    }
    // Nothing is declared const, since g++ does not take a const struct apart into registers.
    out.line(`${this.undeclared.has(target) ? `${expressions.typeOf(target)} ` : ""}${name} = ${text};`);
  }

  private prefetch(access: Access): void {
    const { out } = this.context;
    for (const { text } of this.places.prefetches(access)) {
      if (!out.isRecent(`${text};`)) out.line(`${text};`);
    }
  }

  private assign(statement: StatementOf<"assign">, running: Running): void {
    const { plan, expressions } = this.context;
    const { target, value } = statement;
    const varies = plan.gang.shapeOfVariable(target).kind === "varying";
    const code = varies
      ? expressions.vector(value, running)
      : expressions.forRows((row) => expressions.scalar(value, row));
    this.define(statement, target, code, running);
  }

  private load(statement: StatementOf<"load">, running: Running): void {
    const { plan, expressions } = this.context;
    const { target, address } = statement;
    const shape = plan.gang.shapeOf(address);
    if (!isLevel(shape)) {
      const value = call(`load<${elementType(target.type)}>`, this.places.of(statement, running), running ?? "every");
      return this.define(
        statement,
        target,
        target.type === "bool" ? infix(value, "!=", atom("UInt(0)")) : value,
        running,
      );
    }
    const type = scalarType(target.type);
    const inRow = (row: number): Code => {
      const at = expressions.scalar(address, row);
      const value = target.type === "bool" ? infix(call("load<u8>", at), "!=", atom("0")) : call(`load<${type}>`, at);
      if (!shape.perRow || !running) return value;
      return conditional(call(`anyInRow<${plan.layout.rowWidth}>`, running, String(row)), value, call(type, "0"));
    };
    this.define(statement, target, shape.perRow ? expressions.forRows(inRow) : [inRow(0)], running);
  }

  private store(statement: StatementOf<"store">, running: Running): void {
    const { plan, out, expressions } = this.context;
    const { address, value } = statement;
    if ([address, value].every((operand) => isUniform(plan.gang.shapeOf(operand)))) {
      const operands = [address, value].map((operand) => expressions.scalar(operand));
      return out.line(`${call(`store<${scalarType(value.type)}>`, ...operands).text};`);
    }
    const vector = expressions.vector(value, running);
    const words = value.type === "bool" ? call("select", vector, "UInt(1)", "UInt(0)") : vector;
    const places = this.places.of(statement, running);
    out.line(`${call(`store<${elementType(value.type)}>`, places, words, running ?? "every").text};`);
  }

  private atomic(statement: StatementOf<"atomic">, running: Running): void {
    const { plan, out, expressions } = this.context;
    const { operator, space, target, address, value, expected } = statement;
    const reach = space === "shared" || space === "private" ? "inBlock" : "acrossBlocks";
    const kind = `<${updateOf(operator)}, ${reach}, ${elementType(value.type)}>`;
    const operands = [expressions.narrowest(value, running), expected ? expressions.narrowest(expected, running) : "0"];
    const mask = running ?? "every";
    const backlog = plan.backlogs.find(({ atomics }) => atomics.has(statement));
    if (backlog) return this.enqueue(backlog, statement, running);
    let old: Code | Code[];
    if (plan.layout.lanes === 1) old = [call(`atomic${kind}`, expressions.scalar(address), ...operands)];
    else if (isUniform(plan.gang.shapeOf(address))) {
      old = call(`atomicTogether${kind}`, expressions.scalar(address), ...operands, mask);
    } else old = call(`atomic${kind}`, this.places.of(statement, running), ...operands, mask);
    if (target) this.define(statement, target, old, running);
    else out.line(`${[old].flat()[0]?.text};`);
  }

  private enqueue(backlog: Backlog, statement: StatementOf<"atomic">, running: Running): void {
    const { plan, out, names, expressions } = this.context;
    const value = expressions.narrowest(statement.value, running);
    const operands =
      plan.layout.lanes === 1
        ? [expressions.scalar(statement.address), value]
        : [this.places.of(statement, running), value, running ?? "every"];
    out.line(`${call("enqueue", names.of(backlog), ...operands).text};`);
  }

  private collective(statement: StatementOf<"collective">, running: Running): void {
    const { plan, expressions } = this.context;
    const { operator, target, operands } = statement;
    const [mask, value] = operands;
    const vector = (operand: Expression): Code => expressions.vector(operand, running);
    const bitsOf = (lanes: Code): Code => call("u32", call("toInteger", lanes));
    const define = (result: Code | Code[]): void => target && this.define(statement, target, result, running);
    if (operator === "activeMask") return define([bitsOf(atom(running ?? "every"))]);
    // The lanes of a gang are always in step.
    if (operator === "syncWarp" || !mask || !value) return;
    if (operator === "match") return define(infix(call("match", vector(value), running ?? "every"), "&", vector(mask)));
    if (operator === "ballot") {
      const votes = bitsOf(running ? infix(atom(running), "&", vector(value)) : vector(value));
      const uniform = isUniform(plan.gang.shapeOf(mask));
      return define(
        uniform ? [infix(votes, "&", expressions.scalar(mask))] : infix(call("UInt", votes), "&", vector(mask)),
      );
    }
    const shuffled = call(`shuffle<Shuffle::${shuffles[operator]}>`, ...operands.slice(1).map(vector));
    define(isBroadcast(statement, plan.gang.shapeOf) ? [call("firstOf", shuffled)] : shuffled);
  }

  private callRuntime(statement: StatementOf<"call">, running: Running): void {
    const { plan, expressions } = this.context;
    const { target, operands } = statement;
    const name = `::__cupbop::calls::${statement.name}`;
    if (!target) return this.forLanes(operands, running, (values) => call(name, ...values));
    const result =
      plan.layout.lanes === 1
        ? [call(name, ...operands.map((operand) => expressions.scalar(operand)))]
        : call(
            `each<${target.type}>`,
            name,
            running ?? "every",
            ...operands.map((operand) => expressions.vector(operand, running)),
          );
    this.define(statement, target, result, running);
  }

  private trap({ assertion, location }: StatementOf<"trap">, running: Running): void {
    const { plan, out } = this.context;
    if (assertion === undefined) return out.line("::__cupbop::trap();");
    const { file, line } = location ?? plan.kernel.location;
    const indices = [
      ...axes.map((axis) => coordinate("blockIdx", axis)),
      ...axes.map((axis) => threadIndex(plan.layout)[axis]),
    ];
    this.forLanes(indices, running, (values) => {
      const extents = [values.slice(0, 3), values.slice(3)].map((extent) => `Extent{${extent.join(", ")}}`);
      return call(
        "::__cupbop::failAssertion",
        quote(assertion),
        quoteText(file),
        String(line),
        quote(plan.kernel.name),
        ...extents,
      );
    });
  }

  /** Makes a call for each running lane, with that lane's values of the operands. */
  private forLanes(operands: readonly Expression[], running: Running, make: (values: string[]) => Code): void {
    const { plan, out, names, expressions } = this.context;
    if (plan.layout.lanes === 1) return out.line(`${make(operands.map((o) => expressions.scalar(o).text)).text};`);
    out.braces("", () => {
      const values = operands.map((operand) => {
        if (isUniform(plan.gang.shapeOf(operand))) return expressions.scalar(operand).text;
        const name = names.fresh("values");
        out.line(`const auto ${name} = lanesOf(${expressions.vector(operand, running).text});`);
        return `${scalarType(operand.type)}(${name}[lane])`;
      });
      out.line(`for (int lane : Active(${running ?? "every"})) ${make(values).text};`);
    });
  }
}
