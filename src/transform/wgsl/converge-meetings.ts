// WGSL wants every thread of a block to reach each *meeting*: a barrier, a vote or a warp operation. So no thread may
// jump over one. In place of jumping it is *parked*: it notes where it wants to go, passes through the meetings on its
// way, skips all else, and runs again when it gets there. A loop that threads leave at different times goes on until a
// vote finds none running. Control flow that holds no meeting, or that all threads take alike, stays as it is.

import { binary, compare, constant, read, select } from "../../ir/build.js";
import type { Body, Expression, Kernel, Label, Statement, StatementOf, Variable } from "../../ir/kernel.js";
import { numbering } from "../../ir/trie.js";
import { mapBodies, mapStatements, statementsOf } from "../../ir/walk.js";
import { negated } from "../fold.js";
import { isBarrier } from "../inspect.js";
import { assign, untilNoThread, when, word } from "./statements.js";
import { analyseUniformity, type Uniformity } from "./uniformity.js";

export const isMeeting = (statement: Statement): boolean => isBarrier(statement) || statement.kind === "collective";
const holdsMeeting = (statement: Statement): boolean => statementsOf([statement]).some(isMeeting);

/** The number of the place that the thread waits for, or 0 while it runs. */
const parkedAt: Variable = { name: "parkedAt", type: "u32" };
const isRunning = compare("==", read(parkedAt), word(0));
const isParkedAt = (place: Expression): Expression => compare("==", read(parkedAt), place);
const resume = (place: Expression): Statement => when(isParkedAt(place), assign(parkedAt, word(0)));

/** A meeting in which parked threads take no part, and whose result they do not keep. */
function amongRunning(meeting: Statement): Body {
  if (!("target" in meeting) || !meeting.target) return [meeting];
  const target: Variable = { name: "gathered", type: "u32" };
  const keep = when(isRunning, assign(meeting.target, read(target)));
  if (meeting.kind === "vote")
    return [{ ...meeting, target, predicate: binary("and", isRunning, meeting.predicate) }, keep];
  if (meeting.kind !== "collective" || meeting.operator.startsWith("shuffle")) return [{ ...meeting, target }, keep];

  const [mask = word(-1), operand = constant("bool", true)] = meeting.operands;
  const ballot = (into: Variable, predicate: Expression): Statement => {
    return { ...meeting, operator: "ballot", target: into, operands: [mask, predicate] };
  };
  if (meeting.operator !== "match") return [ballot(target, binary("and", isRunning, operand)), keep];
  const members: Variable = { name: "members", type: "u32" };
  return [ballot(members, isRunning), { ...meeting, target, operands: [read(members), operand] }, keep];
}

/** Whether a ballot may also count lanes for which its predicate does not hold. */
export const isHint = (statement: Statement): boolean => "isHint" in statement;

/** Lets a warp with no running thread pass over a body, unless the block meets in it. */
function unlessWarpIsParked(body: Body): Body {
  if (statementsOf(body).some(isBarrier) || !body.some(holdsMeeting)) return body;
  const target: Variable = { name: "runningLanes", type: "u32" };
  const hint = {
    kind: "collective",
    operator: "ballot",
    target,
    operands: [word(-1), isRunning],
    isHint: true,
  } as const;
  return [hint, when(compare("!=", read(target), word(0)), ...body)];
}

class Converger {
  private readonly numberOf = numbering<object>();
  /** The labels whose exits park. */
  private readonly parking = new Set<Label>();

  constructor(private readonly uniformity: Uniformity) {}

  get hasParked(): boolean {
    return this.parking.size > 0;
  }

  body(statements: Body): Body {
    const result: Statement[] = [];
    let run: Statement[] = [];
    for (const statement of statements) {
      if (!holdsMeeting(statement)) {
        run.push(statement);
        continue;
      }
      result.push(...this.between(run), ...this.around(statement));
      run = [];
    }
    return [...result, ...this.between(run)];
  }

  private parkingPlace(label: Label): Expression {
    this.parking.add(label);
    return word(this.numberOf(label) + 1);
  }

  /** Statements that hold no meeting. */
  private between(run: Body): Body {
    const parks = (statement: Statement): statement is StatementOf<"exit"> =>
      statement.kind === "exit" && this.parking.has(statement.label);
    const label: Label = { name: "run" };
    const parked = mapStatements(run, (statement) =>
      parks(statement) ? [assign(parkedAt, this.parkingPlace(statement.label)), { kind: "exit", label }] : statement,
    );
    const whole: Body = statementsOf(run).some(parks) ? [{ kind: "block", label, body: parked }] : run;
    return run[0] && this.uniformity.partial.has(run[0]) ? [when(isRunning, ...whole)] : whole;
  }

  /** A meeting, or control flow that holds one. */
  private around(statement: Statement): Body {
    const { partial, divergentLabels, varies } = this.uniformity;
    if (isMeeting(statement)) return partial.has(statement) ? amongRunning(statement) : [statement];
    if (statement.kind === "if" && (partial.has(statement) || varies(statement.condition))) return this.fork(statement);
    if (statement.kind === "loop" && statement.body.some((inner) => partial.has(inner))) return this.loop(statement);
    if (statement.kind === "block" && divergentLabels.has(statement.label)) {
      const end = this.parkingPlace(statement.label);
      return [...this.body(statement.body), resume(end)];
    }
    return [mapBodies(statement, (inner) => this.body(inner))];
  }

  private fork({ condition, then, else: otherwise }: StatementOf<"if">): Body {
    const second = this.parkingPlace({ name: "else" });
    const arm = (body: Body): Body => unlessWarpIsParked(this.body(body));
    const first = [when(binary("and", isRunning, negated(condition)), assign(parkedAt, second)), ...arm(then)];
    if (otherwise.length === 0) return [...first, resume(second)];
    const end = this.parkingPlace({ name: "end" });
    const swap = assign(parkedAt, select(isRunning, end, select(isParkedAt(second), word(0), read(parkedAt))));
    return [...first, swap, ...arm(otherwise), resume(end)];
  }

  private loop(statement: StatementOf<"loop">): Body {
    const end = this.parkingPlace(statement.label);
    return [untilNoThread(isRunning, statement.label.name, this.body(statement.body)), resume(end)];
  }
}

export function convergeMeetings(kernel: Kernel): Kernel {
  if (!kernel.body.some(holdsMeeting)) return kernel;
  const converger = new Converger(analyseUniformity(kernel.body));
  const body = converger.body(kernel.body);
  return { ...kernel, body: converger.hasParked ? [assign(parkedAt, word(0)), ...body] : body };
}
