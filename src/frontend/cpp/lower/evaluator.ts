// Evaluates constant expressions by lowering them to a machine that runs each statement at once. Its memory is the
// private storage that the expression makes, and constant tables. Touching anything else means it is no constant.

import { type Location, Unsupported } from "../../../diagnostic.js";
import { addressOf } from "../../../ir/build.js";
import { decode } from "../../../ir/evaluate.js";
import type { Body, Expression, Label, Statement, Storage, Variable } from "../../../ir/kernel.js";
import { sizeOf, type Type } from "../../../ir/types.js";
import type { Term } from "../semantics/tree.js";
import { outsideSubstitution, type Site } from "../symbols/scope.js";
import type { CType } from "../symbols/types.js";
import { initialize, valueOf } from "./expressions.js";
import { Lowering } from "./lowering.js";
import { fixedAddress, isFixed, type Machine } from "./machine.js";
import { allocate, atOffset } from "./memory.js";

function notConstant(): never {
  throw new Unsupported("a constant expression could not be evaluated");
}

interface Memory {
  readonly bytes: Uint8Array;
  /** Pointers have no bytes until the kernel runs. */
  readonly pointers: Map<number, Expression>;
}

const largestObject = 1 << 24;

class Evaluator implements Machine {
  readonly isEvaluating = true;
  location: Location | undefined;
  private leaving: Label | undefined;
  private readonly variables = new Map<Variable, Expression>();
  private readonly memories = new Map<Storage, Memory>();

  constructor(private readonly pointerSize: number) {}

  get isReachable(): boolean {
    return !this.leaving;
  }

  memoryOf(storage: Storage): Memory {
    if (storage.kind === "data") return { bytes: storage.bytes, pointers: new Map() };
    if (storage.kind !== "private" || storage.size > largestObject) notConstant();
    const memory = this.memories.get(storage) ?? { bytes: new Uint8Array(storage.size), pointers: new Map() };
    this.memories.set(storage, memory);
    return memory;
  }

  emit(statement: Statement): void {
    if (this.leaving) return;
    if (statement.kind === "exit") this.leaving = statement.label;
    else if (statement.kind === "assign") this.variables.set(statement.target, settled(statement.value));
    else if (statement.kind === "store") this.store(statement.address, settled(statement.value));
    else notConstant();
  }

  private store(address: Expression, value: Expression): void {
    const { storage, offset } = fixedAddress(address) ?? notConstant();
    const size = sizeOf(value.type, this.pointerSize);
    if (storage.kind !== "private" || offset < 0 || offset + size > storage.size) notConstant();
    const { bytes, pointers } = this.memoryOf(storage);
    pointers.delete(offset);
    const view = new DataView(bytes.buffer, offset, size);
    if (value.kind !== "constant") pointers.set(offset, value);
    else if (typeof value.value === "number") view[size === 4 ? "setFloat32" : "setFloat64"](0, value.value, true);
    else
      for (let index = 0; index < size; index++)
        view.setUint8(index, Number((value.value >> BigInt(8 * index)) & 0xffn));
  }

  read(variable: Variable): Expression {
    return this.variables.get(variable) ?? notConstant();
  }

  peek(address: Expression, type: Type): Expression {
    const { storage, offset } = fixedAddress(address) ?? notConstant();
    const { bytes, pointers } = this.memoryOf(storage);
    const value = pointers.get(offset) ?? decode(bytes, offset, type, this.pointerSize);
    return value?.type === type ? value : notConstant();
  }

  branch(): void {
    notConstant();
  }

  block(label: Label, body: () => void): void {
    body();
    if (this.leaving === label) this.leaving = undefined;
  }

  loop(label: Label, body: () => void): void {
    this.block(label, () => {
      while (!this.leaving) body();
    });
  }

  capture(work: () => void): Body {
    work();
    return [];
  }
}

/** A fixed value in its shortest form, so that stepping a pointer does not build a chain. */
function settled(value: Expression): Expression {
  if (!isFixed(value)) notConstant();
  const address = fixedAddress(value);
  return address ? atOffset(addressOf(address.storage), address.offset) : value;
}

export function evaluateScalar(site: Site, term: Term): bigint | number {
  return outsideSubstitution(site, () => {
    const value = valueOf(new Lowering(site, new Evaluator(site.scope.program.model.pointerSize)), term);
    return value.kind === "constant" ? value.value : notConstant();
  });
}

/** The bytes of an object with this initialiser. Nothing if it is no constant, or holds an address. */
export function bytesOf(site: Site, type: CType, value: Term): Uint8Array | undefined {
  const evaluator = new Evaluator(site.scope.program.model.pointerSize);
  const lowering = new Lowering(site, evaluator);
  try {
    const storage = allocate(lowering, "constant", type);
    initialize(lowering, addressOf(storage), type, value);
    const { bytes, pointers } = evaluator.memoryOf(storage);
    return pointers.size === 0 ? bytes : undefined;
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
}
