// Decides whom a spinning loop waits for. Other blocks and the host go on by themselves, but in lockstep the other
// threads of the loop's own block stand still until it ends, unless it holds a barrier.
//
// So the loop is refused if it polls shared memory, if several threads compete in it, or if another thread of the
// block may write the polled array in the same phase: without a barrier between the two.

import { Unsupported } from "../../diagnostic.js";
import { integerValue } from "../../ir/build.js";
import type { Axis, Body, Expression, ExpressionOf, Label, Statement, StatementOf } from "../../ir/kernel.js";
import { bodiesOf, childrenOf, operandsOf, statementsOf, visitExpression } from "../../ir/walk.js";
import { rootOf, splitAddress } from "../addresses.js";
import { negated } from "../fold.js";
import { Joinable } from "../graph.js";
import { alwaysExits, isBarrier, same } from "../inspect.js";
import type { Dependences } from "./dependences.js";
import type { Divergence } from "./divergence.js";
import { isWrite, LoopPolls, type Poll, type Write } from "./polls.js";

type Loop = StatementOf<"loop">;

/** A test such as `threadIdx.x == 0`, which leaves one thread along some axes. */
interface Pin {
  readonly test: ExpressionOf<"compare">;
  readonly axes: readonly Axis[];
}

interface Place {
  readonly phase: Joinable;
  readonly pins: readonly Pin[];
}

/** The equalities that are known to hold where a test has the given outcome. */
export function equalitiesOf(
  test: Expression,
  holds: boolean,
  dependences: Dependences,
): readonly ExpressionOf<"compare">[] {
  const known = dependences.valueOf(test);
  if (known) return known.kind === "variable" ? [] : equalitiesOf(known, holds, dependences);
  if (test.kind === "unary") return equalitiesOf(test.operand, !holds, dependences);
  if (test.kind === "binary" && test.operator === (holds ? "and" : "or"))
    return childrenOf(test).flatMap((part) => equalitiesOf(part, holds, dependences));
  const equality = holds ? test : negated(test);
  return equality.kind === "compare" && equality.operator === "==" ? [equality] : [];
}

function pinsOf(test: Expression, holds: boolean, dependences: Dependences, divergence: Divergence): readonly Pin[] {
  return equalitiesOf(test, holds, dependences).flatMap((equality) => {
    const [left, right] = [divergence.axesOf(equality.left), divergence.axesOf(equality.right)];
    return left && right && left.length + right.length > 0 ? [{ test: equality, axes: [...left, ...right] }] : [];
  });
}

export function findPlaces(
  body: Body,
  pinsFor: (test: Expression, holds: boolean) => readonly Pin[],
): Map<Statement, Place> {
  const places = new Map<Statement, Place>();
  const ends = new Map<Label, Joinable>();

  /** Gives the phase at the end of the statements. */
  function walk(statements: Body, phase: Joinable, pins: readonly Pin[]): Joinable {
    for (const statement of statements) {
      places.set(statement, { phase, pins });
      if (statement.kind === "exit") ends.get(statement.label)?.join(phase);
      if (statement.kind === "exit" || isBarrier(statement)) phase = new Joinable();
      if (statement.kind === "if") {
        const given = (holds: boolean): readonly Pin[] => [...pins, ...pinsFor(statement.condition, holds)];
        phase = walk(statement.then, phase, given(true)).join(walk(statement.else, phase, given(false)));
        if (alwaysExits(statement.then)) pins = given(false);
      } else if ("body" in statement) {
        const end = new Joinable();
        ends.set(statement.label, end);
        walk(statement.body, phase, pins).join(statement.kind === "loop" ? phase : end);
        phase = end;
      }
    }
    return phase;
  }

  walk(body, new Joinable(), []);
  return places;
}

/** Two pointers that a kernel is given are taken to be different arrays. */
export function mayOverlap(poll: Poll, write: Write, dependences: Dependences): boolean {
  const origin = (address: Expression): Expression => {
    const root = rootOf(address);
    const [load, another] = root.kind === "variable" ? dependences.assignmentsOf(root.variable) : [];
    return load?.kind === "load" && !another ? load.address : root;
  };
  const [a, b] = [splitAddress(poll.address), splitAddress(write.address)];
  const areFields = same(a.base, b.base) && a.base.kind !== "offset" && a.bytes !== b.bytes;
  return !areFields && same(origin(poll.address), origin(write.address));
}

function sharesArm(branch: Statement, ...statements: Body): boolean {
  return bodiesOf(branch).some((arm) => statements.every((statement) => statementsOf(arm).includes(statement)));
}

function axesUsed(statements: Body): readonly Axis[] {
  const axes = new Set<Axis>();
  for (const operand of statements.flatMap(operandsOf)) {
    visitExpression(
      operand,
      (node) => node.kind === "coordinate" && node.coordinate === "threadIdx" && axes.add(node.axis),
    );
  }
  return [...axes];
}

export function findWaitingLoops(body: Body, dependences: Dependences, divergence: Divergence): Set<Label> {
  const spins = dependences.statements
    .filter((statement) => statement.kind === "loop")
    .flatMap((loop) => new LoopPolls(loop, dependences).spinning().map((poll) => ({ loop, poll })));
  if (spins.length === 0) return new Set();

  const places = findPlaces(body, (test, holds) => pinsOf(test, holds, dependences, divergence));
  const pinsAt = (statement: Statement): readonly Pin[] => places.get(statement)?.pins ?? [];
  const axes = axesUsed(dependences.statements);
  const isOneThread = (pins: readonly Pin[]): boolean =>
    pins.length > 0 && axes.every((axis) => pins.some((pin) => pin.axes.includes(axis)));
  const isZero = ({ test }: Pin): boolean => integerValue(test.right) === 0n;
  const writes = dependences.statements.filter(isWrite);

  /** Whether the whole block runs only one of the two between one barrier and the next. */
  function areAlternatives(loop: Loop, write: Write): boolean {
    const repeatsFreely = (outer: Statement): boolean => outer.kind === "loop" && !outer.body.some(isBarrier);
    return [...dependences.around(loop)].some(
      (outer) =>
        outer.kind === "if" &&
        dependences.holds(outer, write) &&
        !sharesArm(outer, loop, write) &&
        !divergence.variesInBlock(outer.condition) &&
        ![...dependences.around(outer)].some(repeatsFreely),
    );
  }

  /** Whether the loop cannot be waiting for this write, or the write is done in time. */
  function isInOrder(loop: Loop, poll: Poll, write: Write): boolean {
    const common = pinsAt(write).filter((pin) => pinsAt(poll).some(({ test }) => same(test, pin.test)));
    if (isOneThread(common)) return true;
    if (areAlternatives(loop, write)) return true;
    if (dependences.positionOf(write) < dependences.positionOf(loop)) return isOneThread(pinsAt(write).filter(isZero));
    const hasWaitedToo = [...dependences.around(loop)].every(
      (outer) => outer.kind !== "if" || !divergence.variesInBlock(outer.condition) || sharesArm(outer, loop, write),
    );
    const waitsAlike = statementsOf(loop.body).every(
      (test) => test.kind !== "if" || !divergence.variesInBlock(test.condition),
    );
    return hasWaitedToo && waitsAlike;
  }

  function check(loop: Loop, poll: Poll): void {
    const refuse = (reason: string): never => {
      throw new Unsupported(reason, poll.location ?? loop.location);
    };
    if (poll.space !== "global") refuse("a loop may wait on shared memory for another thread of its block");
    const competes = poll.kind === "atomic" && isWrite(poll);
    if (competes && !isOneThread(pinsAt(poll))) refuse("several threads of a block may spin on one lock");
    const phase = places.get(poll)?.phase.leader;
    const rivals = writes.filter(
      (write) => places.get(write)?.phase.leader === phase && mayOverlap(poll, write, dependences),
    );
    if (!rivals.every((write) => isInOrder(loop, poll, write))) {
      refuse("a loop may wait for what another thread of its block writes");
    }
  }

  const waiting = new Set<Label>();
  for (const { loop, poll } of spins) {
    if (!statementsOf(loop.body).some(isBarrier)) check(loop, poll);
    if (poll.space !== "shared") waiting.add(loop.label);
  }
  return waiting;
}
