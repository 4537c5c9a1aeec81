// Lowering talks to a machine. The one here writes IR; the one in evaluator.ts runs each statement at once, which
// makes the same lowering the evaluator of constant expressions.

import { integerValue, read } from "../../../ir/build.js";
import { decode } from "../../../ir/evaluate.js";
import type { Body, Expression, Label, Statement, Storage, Variable } from "../../../ir/kernel.js";
import type { Type } from "../../../ir/types.js";
import type { Location } from "../../../diagnostic.js";

export interface Machine {
  /** Whether it runs statements. Then every value is fixed. */
  readonly isEvaluating: boolean;
  /** False from an `exit` until the end of the block that it leaves. */
  readonly isReachable: boolean;
  location: Location | undefined;
  emit(statement: Statement): void;
  read(variable: Variable): Expression;
  /** A load whose result is known without a statement. */
  peek(address: Expression, type: Type): Expression | undefined;
  /** The condition is not a constant. */
  branch(condition: Expression, then: () => void, otherwise: () => void): void;
  block(label: Label, body: () => void): void;
  loop(label: Label, body: () => void): void;
  /** Holds back the statements of `work`, for the caller to emit. */
  capture(work: () => void): Body;
}

/** An address that is the same wherever it is evaluated. */
export function fixedAddress(address: Expression): { storage: Storage; offset: number } | undefined {
  if (address.kind === "address") return { storage: address.storage, offset: 0 };
  if (address.kind !== "offset") return undefined;
  const index = integerValue(address.index);
  const base = index === undefined ? undefined : fixedAddress(address.base);
  return base && { storage: base.storage, offset: base.offset + Number(index) * address.scale };
}

export const isFixed = (value: Expression): boolean => value.kind === "constant" || fixedAddress(value) !== undefined;

export class Emitter implements Machine {
  readonly isEvaluating = false;
  isReachable = true;
  location: Location | undefined;
  private statements: Statement[] = [];
  private readonly exits = new Map<Label, number>();

  constructor(private readonly pointerSize: number) {}

  emit(statement: Statement): void {
    if (!this.isReachable) return;
    this.statements.push({ location: this.location, ...statement });
    if (statement.kind !== "exit") return;
    this.exits.set(statement.label, (this.exits.get(statement.label) ?? 0) + 1);
    this.isReachable = false;
  }

  read(variable: Variable): Expression {
    return read(variable);
  }

  peek(address: Expression, type: Type): Expression | undefined {
    const { storage, offset = 0 } = fixedAddress(address) ?? {};
    return storage?.kind === "data" ? decode(storage.bytes, offset, type, this.pointerSize) : undefined;
  }

  /** A call that never returns must not hide what follows from the paths that avoid it. */
  capture(work: () => void): Body {
    const { isReachable } = this;
    const body = this.collect(work);
    this.isReachable = isReachable;
    return body;
  }

  private collect(work: () => void): Statement[] {
    const outer = this.statements;
    const inner = (this.statements = []);
    work();
    this.statements = outer;
    return inner;
  }

  branch(condition: Expression, then: () => void, otherwise: () => void): void {
    if (!this.isReachable) return;
    const { location } = this;
    const first = this.collect(then);
    const firstEnds = this.isReachable;
    this.isReachable = true;
    this.statements.push({ kind: "if", condition, then: first, else: this.collect(otherwise), location });
    this.isReachable ||= firstEnds;
  }

  block(label: Label, work: () => void): void {
    const { location } = this;
    const body = this.collect(work);
    let exits = this.exits.get(label) ?? 0;
    this.isReachable ||= exits > 0;
    const last = body.at(-1);
    if (last?.kind === "exit" && last.label === label) exits -= body.splice(-1).length;
    if (exits > 0) this.statements.push({ kind: "block", label, body, location });
    else for (const statement of body) this.statements.push(statement);
  }

  loop(label: Label, work: () => void): void {
    if (!this.isReachable) return;
    const { location } = this;
    this.statements.push({ kind: "loop", label, body: this.collect(work), location });
    this.isReachable = this.exits.has(label);
  }
}
