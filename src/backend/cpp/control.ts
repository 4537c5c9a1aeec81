// Prints the control flow of one region, for one gang.
//
// A test on which the lanes agree is an ordinary branch. Otherwise each arm runs under a mask, and a divergent block or
// loop keeps a mask of the lanes still inside it. Nothing runs with an empty mask, so scalar loads need none.
// Tests on thread indices usually hold in all lanes, so what they guard is also printed without a mask, within a budget.

import { Unsupported } from "../../diagnostic.js";
import { read } from "../../ir/build.js";
import type { Body, Expression, Label, Statement, StatementOf } from "../../ir/kernel.js";
import { operandsOf, targetOf, variablesOf } from "../../ir/walk.js";
import { negated } from "../../transform/fold.js";
import { findRecords } from "../../transform/gang/records.js";
import { isIrregular, isUniform } from "../../transform/gang/shapes.js";
import { planStragglers, type Stragglers } from "../../transform/gang/stragglers.js";
import { exitsFrom, onlyExit } from "../../transform/inspect.js";
import type { Effort } from "./effort.js";
import type { Running } from "./expressions.js";
import { type Context, Operations } from "./operations.js";
import { atom, call, type Code, infix, prefix, scalarType } from "./syntax.js";

/** Clang stops at 256 nested brackets. */
const deepestNesting = 200;

/** A block, loop or region that is being printed. */
interface Frame {
  readonly label: Label | undefined;
  readonly isLoop: boolean;
  /** The mask of the lanes still inside, if they can leave separately. */
  readonly inside: string | undefined;
  /** The C++ label after it, once something jumps there. */
  end?: string;
}

export interface ControlOptions {
  readonly waitingLoops: ReadonlySet<Label>;
  readonly effort: Effort;
  /** The statement that takes lanes out of the block's running threads, to wait at a label outside the region. */
  park(label: Label, lanes: string): string;
}

export class Control {
  private readonly frames: Frame[] = [];

  constructor(
    private readonly context: Context,
    private readonly operations: Operations,
    private readonly options: ControlOptions,
  ) {}

  region(body: Body, running: Running): void {
    const exits = exitsFrom(body);
    const print = (lanes: Running): void => {
      if (exits.length === 0) return this.body(body, lanes);
      const divergent = exits.some((exit) => this.context.plan.gang.partialExits.has(exit));
      this.frame({ label: undefined, isLoop: false }, divergent, lanes, (inside) => this.body(body, inside));
    };
    if (!running || this.context.plan.layout.lanes === 1) return print(undefined);
    if (!this.options.effort.mayRepeat(body)) return print(running);
    this.context.out.braces(`if (all(${running}))`, () => print(undefined));
    this.context.out.braces("else", () => print(running));
  }

  private losesLanes(statement: Statement): boolean {
    const { partialExits } = this.context.plan.gang;
    return partialExits.size > 0 && exitsFrom([statement]).some((exit) => partialExits.has(exit));
  }

  private body(body: Body, running: Running): void {
    const { plan, out, names } = this.context;
    const fields = findRecords(body, plan);
    for (const [index, statement] of body.entries()) {
      if (plan.moved.has(statement)) continue;
      out.from(statement.location);
      if (out.nesting > deepestNesting) throw new Unsupported("its branches are nested too deeply", statement.location);
      const field = fields.get(statement);
      if (field) this.operations.printField(field, running);
      else this.statement(statement, running);
      const frame = this.frames.at(-1);
      if (!frame?.inside || statement.kind === "exit" || !this.losesLanes(statement)) continue;
      const rest = body.slice(index + 1);
      if (running === frame.inside) {
        if (rest.length > 0 || frame.isLoop) out.line(`if (!any(${running})) ${this.jumpPast(frame)}`);
      } else {
        if (rest.length === 0) return;
        const left = names.fresh("left");
        out.line(`Mask ${left} = ${running ? `${running} & ` : ""}${frame.inside};`);
        return out.braces(`if (any(${left}))`, () => this.body(rest, left));
      }
    }
  }

  private statement(statement: Statement, running: Running): void {
    switch (statement.kind) {
      case "if":
        return isUniform(this.context.plan.gang.shapeOf(statement.condition))
          ? this.branch(statement, running)
          : this.fork(statement, running);
      case "block":
      case "loop":
        return this.scope(statement, running);
      case "exit":
        return this.exit(statement, running);
      default:
        return this.operations.print(statement, running);
    }
  }

  private branch(statement: StatementOf<"if">, running: Running): void {
    const { out, expressions } = this.context;
    out.braces(`if (${expressions.scalar(statement.condition).text})`, () => this.body(statement.then, running));
    if (statement.else.length > 0) out.braces("else", () => this.body(statement.else, running));
  }

  /** Whether a test that varies is likely to hold in all lanes of most gangs. */
  private isCoherent(condition: Expression): boolean {
    const singlesOut = condition.kind === "compare" && condition.operator === "==";
    return !singlesOut && !isIrregular(this.context.plan.gang.shapeOf(condition));
  }

  private fork(statement: StatementOf<"if">, running: Running): void {
    const { out, names, expressions } = this.context;
    const within = (lanes: Code): Code => (running ? infix(atom(running), "&", lanes) : lanes);
    const exit = statement.else.length === 0 && onlyExit(statement.then);
    const frame = this.frames.at(-1);
    if (exit && exit.label === frame?.label && frame.inside === running) {
      return out.line(`${running} = ${within(expressions.vector(negated(statement.condition), running)).text};`);
    }
    const taken = names.fresh("taken");
    out.line(`Mask ${taken} = ${within(expressions.vector(statement.condition, running)).text};`);
    const others = statement.else.length > 0 && names.fresh("others");
    if (others) out.line(`Mask ${others} = ${within(prefix("!", atom(taken))).text};`);
    const unmasked =
      !running && !exit && this.isCoherent(statement.condition) && this.options.effort.mayRepeat(statement.then);
    if (unmasked) out.braces(`if (all(${taken}))`, () => this.body(statement.then, undefined));
    out.braces(`${unmasked ? "else " : ""}if (any(${taken}))`, () => this.body(statement.then, taken));
    if (others) out.braces(`if (any(${others}))`, () => this.body(statement.else, others));
  }

  private scope(statement: StatementOf<"block" | "loop">, running: Running): void {
    const { label, body } = statement;
    const isLoop = statement.kind === "loop";
    const divergent = this.context.plan.gang.divergentLabels.has(label);
    const waits = this.options.waitingLoops.has(label);
    if (isLoop && divergent && !running && !waits) this.unmaskedTurns(statement);
    const mayFinishAlone = isLoop && divergent && !waits && !this.options.effort.compact;
    const stragglers = mayFinishAlone ? planStragglers(statement, this.context.plan) : undefined;
    this.frame({ label, isLoop }, divergent, running, (inside) => {
      if (stragglers && inside) this.finishAlone(stragglers, inside);
      this.body(body, inside);
      if (waits) this.context.out.line("::__cupbop::giveWay();");
    });
  }

  private frame(
    kind: Omit<Frame, "inside">,
    divergent: boolean,
    running: Running,
    fill: (inside: Running) => void,
  ): void {
    const { out, names } = this.context;
    const frame: Frame = { ...kind, inside: divergent ? names.fresh("inside") : undefined };
    const declaration = frame.inside ? `Mask ${frame.inside}(${running ?? "true"})` : "";
    this.frames.push(frame);
    out.braces(frame.isLoop ? `for (${declaration};;)` : "", () => {
      if (declaration && !frame.isLoop) out.line(`${declaration};`);
      fill(frame.inside ?? running);
    });
    this.frames.pop();
    if (frame.end) out.line(`${frame.end}:;`);
  }

  /** Runs a loop without a mask for as long as its opening test keeps all lanes. The masked loop then starts afresh. */
  private unmaskedTurns({ label, body }: StatementOf<"block" | "loop">): void {
    const { plan, out, expressions } = this.context;
    const at = body.findIndex(({ kind }) => kind !== "assign" && kind !== "load");
    const [opening, test, rest] = [body.slice(0, at), body[at], body.slice(at + 1)];
    if (test?.kind !== "if" || test.else.length > 0 || onlyExit(test.then)?.label !== label) return;
    // The opening is done again by the masked loop, so it may not read what it assigns.
    const repeatable = opening.every((statement, index) => {
      const read = variablesOf(opening.slice(0, index + 1).flatMap(operandsOf));
      const target = targetOf(statement);
      return target && !read.has(target);
    });
    const plain = !isUniform(plan.gang.shapeOf(test.condition)) && exitsFrom(rest).length === 0;
    if (!repeatable || !plain || !this.isCoherent(test.condition) || !this.options.effort.mayRepeat(body)) return;
    this.frame({ label: undefined, isLoop: true }, false, undefined, () => {
      this.body(opening, undefined);
      out.line(`if (!all(${expressions.vector(negated(test.condition), undefined).text})) break;`);
      this.body(rest, undefined);
    });
  }

  /** Once few lanes are left in a loop, takes each through its remaining turns as scalar code. */
  private finishAlone({ plan, loop, copies, fewest }: Stragglers, inside: string): void {
    const { out, names, expressions } = this.context;
    const context = { plan, out, names, expressions: expressions.under(plan) };
    out.braces(`if (count(${inside}) <= ${fewest})`, () => {
      out.braces(`for (int lane : Active(${inside}))`, () => {
        for (const { original, copy, isInput } of copies) {
          const value = isInput ? call("laneOf", expressions.vector(read(original), inside), "lane").text : "0";
          out.line(`${scalarType(copy.type)} ${names.of(copy)} = ${scalarType(copy.type)}(${value});`);
        }
        new Control(context, new Operations(context, this.options.effort), this.options).body([loop], undefined);
        for (const { original, copy } of copies.filter(({ isOutput }) => isOutput)) {
          out.line(`setLane(${names.of(original)}, lane, ${names.of(copy)});`);
        }
      });
      out.line("break;");
    });
  }

  private jumpPast(frame: Frame): string {
    if (frame === this.frames.findLast((candidate) => candidate.isLoop)) return "break;";
    frame.end ??= this.context.names.fresh(`${frame.label?.name ?? "region"}_end`);
    return `goto ${frame.end};`;
  }

  private exit(statement: StatementOf<"exit">, running: Running): void {
    const { plan, out } = this.context;
    const index = this.frames.findIndex((frame) => frame.label === statement.label);
    if (index < 0) out.line(this.options.park(statement.label, running ?? "Mask(true)"));
    const left = this.frames.slice(Math.max(index, 0));
    const [outermost] = left;
    if (outermost && !plan.gang.partialExits.has(statement)) return out.line(this.jumpPast(outermost));
    // `running` may itself be the innermost of these masks, so that one changes last.
    for (const { inside } of left) out.line(`${inside} = ${running ? `${inside} & !${running}` : "Mask(false)"};`);
    const innermost = left.at(-1);
    if (innermost && running === innermost.inside) out.line(this.jumpPast(innermost));
  }
}
