// The intermediate representation: what one CUDA thread of one kernel does, with every call inlined.
//
// Expressions are pure and never trap, so they may be moved, repeated or dropped. Whatever touches memory or other
// threads is a statement. Control flow is structured, and its only jump leaves an enclosing block or loop:
// `break` leaves a loop, `continue` a block around the loop's body, `return` a block around the function.
// Nodes are immutable and may be shared. Variables, labels and storage are compared by identity, not by name.

import type { Location } from "../diagnostic.js";
import type { RuntimeCallName } from "./calls.js";
import type { IntrinsicName } from "./intrinsics.js";
import type { Type } from "./types.js";

/** A scalar with no address, one for each thread. It needs no declaration, and holds any value until assigned. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
}

export interface Label {
  readonly name: string;
}

/** Where an address points. `generic` is any of the others. `constant` and `parameter` are never written. */
export type Space = "generic" | "global" | "constant" | "parameter" | "shared" | "private";

/** Named bytes. */
export type Storage = { readonly name: string; readonly size: number; readonly alignment: number } & (
  | { readonly kind: "parameter"; readonly index: number }
  | { readonly kind: "private" }
  | { readonly kind: "shared" }
  /** Sized by the launch, so `size` is 0. A kernel has at most one. */
  | { readonly kind: "dynamicShared" }
  /** A `__device__` or `__constant__` variable of the program, under the namespaces or classes in `scope`. */
  | { readonly kind: "symbol"; readonly scope: readonly string[]; readonly space: "global" | "constant" }
  /** Constant bytes known when translating: a string literal or a table. */
  | { readonly kind: "data"; readonly bytes: Uint8Array }
);

export type Axis = "x" | "y" | "z";
export type Coordinate = "threadIdx" | "blockIdx" | "blockDim" | "gridDim";

/** `not` inverts a bool, or each bit of an integer. */
export type UnaryOperator = "negate" | "not";

/**
 * Both operands have the result's type, except that a shift's count is a u32. `and`, `or` and `xor` also take bools.
 * As on the GPU, integers wrap, x / 0 and x % 0 are all ones, the least integer over -1 is itself (remainder 0), and a
 * shift by the width or more shifts everything out. `remainder` is for integers only.
 */
export type BinaryOperator =
  "add" | "subtract" | "multiply" | "divide" | "remainder" | "and" | "or" | "xor" | "shiftLeft" | "shiftRight";

/** Both operands have one type. With a NaN, only `!=` holds. */
export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";

export type Expression = { readonly type: Type } & (
  | {
      readonly kind: "constant";
      /** A number for floats. Otherwise a bigint within the type's range; a bool is 0n or 1n. */
      readonly value: bigint | number;
    }
  | { readonly kind: "variable"; readonly variable: Variable }
  /** A u32. */
  | { readonly kind: "coordinate"; readonly coordinate: Coordinate; readonly axis: Axis }
  /** The thread's place in its warp, a u32 below 32. */
  | { readonly kind: "lane" }
  | { readonly kind: "address"; readonly storage: Storage }
  /** `base + index * scale` bytes. The index is any integer, widened by its own signedness. */
  | { readonly kind: "offset"; readonly base: Expression; readonly index: Expression; readonly scale: number }
  | { readonly kind: "unary"; readonly operator: UnaryOperator; readonly operand: Expression }
  | {
      readonly kind: "binary";
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | { readonly kind: "compare"; readonly operator: Comparison; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "select"; readonly condition: Expression; readonly then: Expression; readonly else: Expression }
  /**
   * Keeps the value as C++ does. Float to integer truncates and saturates at 32 or 64 bits, as the GPU does.
   * A ptr converts only to and from u64, and to bool.
   */
  | { readonly kind: "convert"; readonly operand: Expression }
  /** Keeps the bits, between a float and an integer of one size. */
  | { readonly kind: "bitcast"; readonly operand: Expression }
  | { readonly kind: "intrinsic"; readonly name: IntrinsicName; readonly operands: readonly Expression[] }
);

/** `increment` and `decrement` wrap at the operand, as atomicInc and atomicDec do. Subtraction is an `add`. */
export type AtomicOperator =
  "add" | "min" | "max" | "and" | "or" | "xor" | "exchange" | "compareExchange" | "increment" | "decrement";

/**
 * What the lanes of a warp do together. The result is a u32, and so is each operand unless said:
 * - the shuffles take (mask, value, lane or distance, width);
 * - `ballot` takes (mask, a bool), and `match` (mask, a u64), giving the lanes of the mask that hold an equal value;
 * - `activeMask` takes nothing, and `syncWarp` takes (mask) and has no target.
 */
export type CollectiveOperator =
  "shuffle" | "shuffleUp" | "shuffleDown" | "shuffleXor" | "ballot" | "match" | "activeMask" | "syncWarp";

/** An access is aligned to the size of its value. */
export interface Access {
  readonly address: Expression;
  readonly space: Space;
}

export type Statement = { readonly location?: Location | undefined } & (
  | { readonly kind: "assign"; readonly target: Variable; readonly value: Expression }
  | ({ readonly kind: "load"; readonly target: Variable; readonly volatile: boolean } & Access)
  | ({ readonly kind: "store"; readonly value: Expression; readonly volatile: boolean } & Access)
  /** The target gets the old value. `expected` belongs to `compareExchange`. */
  | ({
      readonly kind: "atomic";
      readonly operator: AtomicOperator;
      readonly target?: Variable | undefined;
      readonly value: Expression;
      readonly expected?: Expression | undefined;
    } & Access)
  | {
      readonly kind: "collective";
      readonly operator: CollectiveOperator;
      readonly target?: Variable | undefined;
      readonly operands: readonly Expression[];
    }
  /** Waits for the block's threads that have not finished. */
  | { readonly kind: "barrier" }
  /** A barrier that also gives every thread the number (u32) of those for whom the predicate (bool) holds. */
  | { readonly kind: "vote"; readonly target: Variable; readonly predicate: Expression }
  | { readonly kind: "fence"; readonly scope: "block" | "device" }
  /** Device printf. The format is latin1 text, and the operands have had C's promotions. */
  | { readonly kind: "print"; readonly format: string; readonly operands: readonly Expression[] }
  /** Calls the runtime, once for each thread. It has a target if the function has a result. */
  | {
      readonly kind: "call";
      readonly name: RuntimeCallName;
      readonly target?: Variable | undefined;
      readonly operands: readonly Expression[];
    }
  /** Ends the launch with an error: a failed assert if it has the assertion's text, else `__trap()`. */
  | { readonly kind: "trap"; readonly assertion?: string | undefined }
  | { readonly kind: "if"; readonly condition: Expression; readonly then: Body; readonly else: Body }
  | { readonly kind: "block"; readonly label: Label; readonly body: Body }
  /** Repeats its body until an `exit`. */
  | { readonly kind: "loop"; readonly label: Label; readonly body: Body }
  | { readonly kind: "exit"; readonly label: Label }
);

export type Body = readonly Statement[];

export type ExpressionOf<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;
export type StatementOf<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;
export type StorageOf<Kind extends Storage["kind"]> = Extract<Storage, { kind: Kind }>;

export type BlockSize = Readonly<Record<Axis, number>>;

/** The block sizes that a kernel will probably be launched with, most likely first. */
export interface LikelySizes {
  readonly sizes: readonly BlockSize[];
  /** Whether any other size would be a surprise. */
  readonly complete: boolean;
}

export interface Kernel {
  /** As the user would write it, with template arguments: `reduce<float, 256>`. */
  readonly name: string;
  readonly location: Location;
  /** The size of a pointer in memory: 8, or 4 in WebAssembly. */
  readonly pointerSize: number;
  /** All of them in order, used or not. Other storage is found through the `address` expressions that name it. */
  readonly parameters: readonly StorageOf<"parameter">[];
  readonly body: Body;
}

/** Maps a valid kernel to a valid kernel that does the same, or throws `Unsupported`. */
export type Pass = (kernel: Kernel) => Kernel;
