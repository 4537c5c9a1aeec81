// Gives pointers one of two forms. Global memory on the GPU is one buffer, which holds copies of the host's allocations.
//
// Most kernels only add to the pointers that they are given. Those are *narrow*: the launch looks each one up and passes
// its place in the buffer. A kernel that reads a pointer from memory, stores one or treats one as a number must see the
// host's own addresses. Its pointers are *wide*: they become u64, and each access converts one to `ptr`, which stands
// for a search in the table of allocations.

import { addressOf, binary, constant, convert, offset, read } from "../../ir/build.js";
import type { Body, Expression, Kernel, Statement, StatementOf, StorageOf, Variable } from "../../ir/kernel.js";
import {
  childrenOf,
  mapChildren,
  mapExpressions,
  mapOperands,
  mapStatements,
  operandsOf,
  statementsOf,
} from "../../ir/walk.js";
import { splitAddress, storageAt } from "../addresses.js";
import { append, reachable } from "../graph.js";
import { someNode } from "../inspect.js";

/** A pointer among a kernel's arguments, or the address of something that it names. */
export type Source =
  | { readonly kind: "argument"; readonly parameter: StorageOf<"parameter">; readonly offset: number }
  | StorageOf<"symbol" | "data">;

/** A parameter that the pass has added, in which the launch passes a pointer. */
export interface PointerSlot {
  readonly parameter: StorageOf<"parameter">;
  readonly source: Source;
  /** Whether the kernel may write what it points to. */
  readonly isWritten: boolean;
}

export interface LoweredPointers {
  readonly kernel: Kernel;
  readonly form: "narrow" | "wide";
  readonly slots: readonly PointerSlot[];
}

const isPointerLoad = (statement: Statement): statement is StatementOf<"load"> =>
  statement.kind === "load" && statement.target.type === "ptr";

function argumentAt(address: Expression): Source | undefined {
  const { base, bytes } = splitAddress(address);
  if (base.kind !== "address" || base.storage.kind !== "parameter") return undefined;
  return { kind: "argument", parameter: base.storage, offset: Number(bytes) };
}

function isPointerAsNumber(node: Expression): boolean {
  if (node.kind === "constant") return node.type === "ptr" && node.value !== 0n;
  return node.kind === "convert" && node.type !== "bool" && [node.type, node.operand.type].includes("ptr");
}

function needsHostAddresses(statement: Statement): boolean {
  if (isPointerLoad(statement) && !argumentAt(statement.address)) return true;
  if (statement.kind === "store" && statement.value.type === "ptr") return true;
  return operandsOf(statement).some((operand) => someNode(operand, isPointerAsNumber));
}

/** The pointer variables that an address is made from. */
function basesOf(pointer: Expression): Variable[] {
  if (pointer.type !== "ptr") return [];
  return pointer.kind === "variable" ? [pointer.variable] : childrenOf(pointer).flatMap(basesOf);
}

/** Makes a function that gives the pointer variables that an address may be made from, in any number of steps. */
function traceOrigins(body: Body): (address: Expression) => Variable[] {
  const origins = new Map<Variable, Variable[]>();
  for (const statement of statementsOf(body)) {
    if (statement.kind === "assign")
      for (const base of basesOf(statement.value)) append(origins, statement.target, base);
  }
  return (address) => [...reachable(basesOf(address), (variable) => origins.get(variable))];
}

/** Gives the pointers that are written through. A load through any other becomes one of constant memory. */
function markInputs(body: Body): { readonly marked: Body; readonly written: ReadonlySet<Variable> } {
  const originsOf = traceOrigins(body);
  const written = new Set(
    statementsOf(body).flatMap((each) =>
      each.kind === "store" || each.kind === "atomic" ? originsOf(each.address) : [],
    ),
  );
  const marked = mapStatements(body, (load) => {
    const isPlain = load.kind === "load" && load.space === "global" && !load.volatile;
    return isPlain && !originsOf(load.address).some((each) => written.has(each))
      ? { ...load, space: "constant" }
      : load;
  });
  return { marked, written };
}

function widen(body: Body): Body {
  const wideVariables = new Map<Variable, Variable>();
  function widened(variable: Variable): Variable {
    if (variable.type !== "ptr") return variable;
    const known = wideVariables.get(variable) ?? { name: variable.name, type: "u64" };
    wideVariables.set(variable, known);
    return known;
  }

  function value(node: Expression): Expression {
    switch (node.kind) {
      case "constant":
        return node.type === "ptr" ? constant("u64", node.value) : node;
      case "variable":
        return read(widened(node.variable));
      case "address":
        return convert("u64", node);
      case "offset": {
        const index = convert("u64", value(node.index));
        const bytes = node.scale === 1 ? index : binary("multiply", index, constant("u64", node.scale));
        return binary("add", value(node.base), bytes);
      }
      case "convert":
        return convert(node.type === "ptr" ? "u64" : node.type, value(node.operand));
      default:
        return { ...mapChildren(node, value), type: node.type === "ptr" ? "u64" : node.type };
    }
  }

  /** An address that plainly lies in a thread's or a block's own storage needs no search. */
  function place(address: Expression): Expression {
    if (!storageAt(address)) return convert("ptr", value(address));
    return address.kind === "offset" ? offset(place(address.base), value(address.index), address.scale) : address;
  }

  return mapStatements(body, (statement) => {
    const mapped = mapOperands(statement, value);
    const placed = "address" in statement ? { ...mapped, address: place(statement.address) } : mapped;
    return "target" in placed && placed.target ? { ...placed, target: widened(placed.target) } : placed;
  });
}

export function lowerPointers(kernel: Kernel): LoweredPointers {
  const isWide = statementsOf(kernel.body).some(needsHostAddresses);
  const size = isWide ? 8 : 4;
  const loads = new Map<unknown, { load: StatementOf<"load">; parameter: StorageOf<"parameter">; source: Source }>();

  function passed(key: unknown, name: string, source: Source): Expression {
    const index = kernel.parameters.length + loads.size;
    const parameter = { kind: "parameter", name, size, alignment: size, index } as const;
    const access = { address: addressOf(parameter), space: "parameter", volatile: false } as const;
    const known = loads.get(key) ?? {
      load: { kind: "load", target: { name, type: "ptr" }, ...access },
      parameter,
      source,
    };
    loads.set(key, known);
    return read(known.load.target);
  }

  function passArgument(statement: Statement): Statement {
    if (!isPointerLoad(statement)) return statement;
    const source = argumentAt(statement.address);
    if (source?.kind !== "argument") return statement;
    const { parameter, offset: bytes } = source;
    const name = parameter.size === kernel.pointerSize ? parameter.name : `${parameter.name}_${bytes}`;
    const value = passed(`${parameter.index} ${bytes}`, name, source);
    return { kind: "assign", target: statement.target, value, location: statement.location };
  }

  function passStorage(node: Expression): Expression {
    const storage = node.kind === "address" ? node.storage : undefined;
    return storage?.kind === "symbol" || storage?.kind === "data" ? passed(storage, storage.name, storage) : node;
  }

  const rest = mapExpressions(isWide ? kernel.body : mapStatements(kernel.body, passArgument), passStorage);
  const body = [...[...loads.values()].map(({ load }) => load), ...rest];
  const { marked, written } = markInputs(body);
  const slots = [...loads.values()].map(({ load, parameter, source }) => {
    return { parameter, source, isWritten: written.has(load.target) };
  });
  const parameters = [...kernel.parameters, ...slots.map(({ parameter }) => parameter)];
  return {
    kernel: { ...kernel, parameters, body: isWide ? widen(body) : marked },
    form: isWide ? "wide" : "narrow",
    slots,
  };
}
