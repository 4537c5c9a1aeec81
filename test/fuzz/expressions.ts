// Random CUDA expressions with no side effects and no undefined behaviour: signed arithmetic is done on operands too
// small to overflow or in unsigned, divisors and shift counts are confined, and floats stay finite.

import type { Dice } from "../support/dice.js";

export const integerTypes = ["i32", "i32", "i32", "u32", "u32", "i64", "u64", "i8", "u8", "i16", "u16"] as const;
export const types = [...integerTypes, "f32", "f32", "f64"] as const;
export type Type = (typeof types)[number];

/** What may be read at a place in a kernel, besides the variables that every kernel declares. */
export interface Scope {
  /** Loop counters from 0 to 63 that all threads of the block share. */
  readonly uniformCounters: readonly string[];
  /** Those that they may not share. */
  readonly counters: readonly string[];
}

export const isFloat = (type: Type) => type[0] === "f";
export const variablesOf = (type: Type) => [`${type}a`, `${type}b`];
const comparisons = ["<", "<", "<=", ">", ">=", "==", "!="];
const numbers = ["0", "1", "1", "2", "3", "7", "16", "31", "32", "100", "255", "-1", "-2", "0x7fffffff", "0x80000000u"];

export class Expressions {
  constructor(
    private readonly dice: Dice,
    /** Whether a thread's own elements of the writable arrays lie together, or a whole grid apart. */
    private readonly interleaved: boolean,
  ) {}

  private oneOf(...makers: (() => string)[]): string {
    return this.dice.pick(makers)();
  }

  variable(type: Type): string {
    return this.dice.pick(variablesOf(type));
  }

  /** An int from 0 to 255 that all threads of a block share. */
  uniform(scope: Scope): string {
    const { dice } = this;
    const leaf = () => dice.pick(["n", "level", "(i32)blockIdx.x", `${dice.below(40)}`, ...scope.uniformCounters]);
    return this.oneOf(
      leaf,
      leaf,
      () => `((${leaf()} ${dice.pick(["+", "*", "^", "-"])} ${leaf()}) & 255)`,
      () => `(i32)arrays.input[${leaf()}]`,
    );
  }

  /** An int from 0 to 4095 that steps from thread to thread, as most indices do. */
  affine(scope: Scope): string {
    const { dice } = this;
    const base = dice.pick(["tid", "tid", "gid", "gid", "(i32)threadIdx.x", "(i32)threadIdx.y", "cursor"]);
    return this.oneOf(
      () => base,
      () => `(${base} + ${this.uniform(scope)})`,
      () => `(${base} * ${dice.pick([2, 3])} + ${dice.below(3)})`,
      () => `(2000 - ${base})`,
      () => `(i32)(threadIdx.y * ${dice.pick([16, 33, 40])} + threadIdx.x)`,
      () => `(${base} ${dice.pick(["/", "%", "^", "&"])} ${dice.pick([1, 2, 3, 16, 31, 32])})`,
      () => `(${base} > 0 ? ${base} - 1 : ${base})`,
      () => `min(${base} + 1, ${this.uniform(scope)})`,
    );
  }

  /** An int from 0 up to, but not including, a limit. */
  below(limit: number | string, scope: Scope): string {
    const value = this.oneOf(
      () => `${this.dice.below(8)}`,
      () => this.dice.pick([...scope.counters, ...scope.uniformCounters, "level"]),
      () => this.affine(scope),
      () => this.value("u32", scope, 1),
    );
    return `(i32)((u32)${value} % ${limit})`;
  }

  /** An element of a writable array that only one thread of the grid writes. `words` and `alias` are one array. */
  elementOf(array: string, owner: string, scope: Scope): string {
    const slot = this.dice.chance(0.7) ? `${this.dice.below(3)}` : this.below("SLOTS", scope);
    return `${array}[${this.interleaved ? `${owner} * SLOTS + ${slot}` : `${slot} * MOST_THREADS + ${owner}`}]`;
  }

  ownElement(array: string, scope: Scope): string {
    return this.elementOf(array, "gid", scope);
  }

  /** An integer that this thread may read and write. */
  place(scope: Scope): string {
    return this.oneOf(
      () => this.ownElement(this.dice.pick(["words", "words", "alias", "alias", "arrays.bytes", "arrays.wide"]), scope),
      () => this.dice.pick(["record.count", "record.tag", "record.key", "record.parts[1]", "(*pointer)"]),
      () => `local[${this.below(5, scope)}]`,
      () => `fixed[${this.dice.below(4)}]`,
    );
  }

  condition(scope: Scope, depth = 2): string {
    const { dice } = this;
    const type = dice.pick(types);
    return dice.weighted([
      [3, () => `${this.affine(scope)} ${dice.pick(comparisons)} ${this.uniform(scope)}`],
      [1, () => `(u32)(${this.affine(scope)} - ${dice.below(40)}) < ${this.uniform(scope)}`],
      [1, () => `${dice.pick(["tid", "threadIdx.x"])} ${dice.pick(["== 0", "< 32", "< 16", ">= 32", "% 2"])}`],
      [3, () => `${this.value(type, scope, depth)} ${dice.pick(comparisons)} ${this.value(type, scope, 0)}`],
      [1, () => `${this.value("u32", scope, depth)} & ${dice.pick([1, 3, 4])}`],
      [depth, () => `(${this.condition(scope, depth - 1)}) ${dice.pick(["&&", "||"])} (${this.condition(scope, 0)})`],
      [depth / 4, () => `!(${this.condition(scope, depth - 1)})`],
    ]);
  }

  /** A float is at most 10,000 to the power of its number of leaves. */
  value(type: Type, scope: Scope, depth = this.dice.below(4)): string {
    if (isFloat(type)) return `(${type})(${this.float(type, scope, depth)})`;
    return `(${type})(${depth === 0 ? this.integerLeaf(type, scope) : this.integer(type, scope, depth)})`;
  }

  private integerLeaf(type: Type, scope: Scope): string {
    const { dice } = this;
    return dice.weighted([
      [5, () => this.variable(type)],
      [2, () => dice.pick([...numbers, ...scope.counters])],
      [1, () => this.uniform(scope)],
      [2, () => this.affine(scope)],
      [2, () => `((const ${type}*)arrays.input)[${dice.chance(0.7) ? this.affine(scope) : this.below(4096, scope)}]`],
      [0.5, () => `primes[${this.below(8, scope)}]`],
      [1.5, () => this.place(scope)],
    ]);
  }

  private integer(type: Type, scope: Scope, depth: number): string {
    const { dice } = this;
    const inner = (other = type) => this.value(other, scope, dice.below(depth));
    const [word, bits] = type.endsWith("64") ? (["u64", 64] as const) : (["u32", 32] as const);
    const divisor = () => dice.pick(["2", "3", "8", "10", "-4", `((${inner()} & 15) + 1)`]);
    const count = () => (dice.chance(0.5) ? `${dice.below(bits)}` : `(${inner("u32")} % ${bits})`);
    return dice.weighted([
      [4, () => `(${word})${inner()} ${dice.pick(["+", "-", "*"])} (${word})${inner()}`],
      [2, () => `${inner(dice.pick(["i16", "i8"]))} ${dice.pick(["+", "-", "*"])} ${inner(dice.pick(["i16", "u8"]))}`],
      [2, () => `${inner()} ${dice.pick(["&", "|", "^"])} ${inner(dice.pick(integerTypes))}`],
      [2, () => `${inner()} ${dice.pick(["/", "%"])} ${divisor()}`],
      [2, () => (dice.chance(0.5) ? `${inner()} >> ${count()}` : `(${word})${inner()} << ${count()}`)],
      [2, () => inner(dice.pick(integerTypes))],
      [1, () => `(i32)bounded(${inner(dice.pick(["f32", "f64"]))})`],
      [1, () => `${dice.pick(["~", "!"])}${inner()}`],
      [2, () => `(${this.condition(scope, depth - 1)}) ? ${inner()} : ${inner()}`],
      [1, () => this.condition(scope, depth - 1)],
      [1, () => `${dice.pick(["min", "max", "larger"])}(${inner("i32")}, ${inner("i32")})`],
      [1, () => `${dice.pick(["__popc", "__clz", "__ffs", "__brev"])}(${inner("u32")})`],
      [0.5, () => `lowestBit(${inner("u32")}, ${inner("i32")})`],
    ]);
  }

  private float(type: Type, scope: Scope, depth: number): string {
    const { dice } = this;
    if (depth === 0) {
      return this.oneOf(
        () => this.variable(type),
        () => this.variable(type),
        () => dice.pick(["0.0f", "1.0f", "0.5f", "0.1", "-3.25f", "2"]),
        () => `bounded((${type})${this.value(dice.pick(integerTypes), scope, 0)} / 1024)`,
      );
    }
    const inner = (other = type) => this.value(other, scope, dice.below(depth));
    const suffix = type === "f32" ? "f" : "";
    return dice.weighted([
      [5, () => `${inner()} ${dice.pick(["+", "-", "*"])} ${inner(dice.pick([type, "f32", "f64"]))}`],
      [1, () => `${inner()} / (fabs${suffix}(${inner()}) + 1)`],
      [1, () => `sqrt${suffix}(fabs${suffix}(${inner()}))`],
      [1, () => `${dice.pick(["-", `floor${suffix}`])}(${inner()})`],
      [1, () => `(${this.condition(scope, depth - 1)}) ? ${inner()} : ${inner()}`],
    ]);
  }
}
