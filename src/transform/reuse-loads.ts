// Replaces a load by the value that an earlier load or store had at the same address, if nothing between may write
// there, and a load from constant data by the constant.

import { read } from "../ir/build.js";
import { decode } from "../ir/evaluate.js";
import type { Body, Expression, Kernel, Statement, StatementOf } from "../ir/kernel.js";
import type { Type } from "../ir/types.js";
import { childrenOf, mapStatements, statementsOf } from "../ir/walk.js";
import { splitAddress } from "./addresses.js";
import { changes, threatsTo } from "./effects.js";
import { Flow, type Moment } from "./flow.js";
import { expressionKeys } from "./inspect.js";

interface Known {
  readonly moment: Moment;
  readonly access: StatementOf<"load" | "store">;
}

function constantAt(address: Expression, type: Type, pointerSize: number): Expression | undefined {
  const { base, bytes } = splitAddress(address);
  if (base.kind !== "address" || base.storage.kind !== "data") return undefined;
  return decode(base.storage.bytes, Number(bytes), type, pointerSize);
}

/** Puts each stored value that may be loaded again in a variable, so that reusing it does not repeat its work. */
function nameStoredValues(body: Body, keyOf: (address: Expression) => string): Body {
  const loaded = new Set(statementsOf(body).flatMap((load) => (load.kind === "load" ? [keyOf(load.address)] : [])));
  return mapStatements(body, (store): Statement | Body => {
    if (store.kind !== "store" || childrenOf(store.value).length === 0 || !loaded.has(keyOf(store.address)))
      return store;
    const { value, location } = store;
    const target = { name: "stored", type: value.type };
    return [
      { kind: "assign", target, value, location },
      { ...store, value: read(target) },
    ];
  });
}

export function reuseLoads(kernel: Kernel): Kernel {
  const keyOf = expressionKeys();
  const known = new Map<string, Known>();

  function valueOf({ moment, access }: Known, flow: Flow): Expression | undefined {
    if (!flow.stillHolds(moment, access.address)) return undefined;
    if (threatsTo(access).some((threat) => flow.changedAfter(moment, threat))) return undefined;
    if (access.kind === "store") return flow.stillHolds(moment, access.value) ? access.value : undefined;
    return flow.changedAfter(moment, access.target) ? undefined : read(access.target);
  }

  function rewrite(access: Statement, flow: Flow): Statement {
    if ((access.kind !== "load" && access.kind !== "store") || access.volatile) return access;
    const { type } = access.kind === "load" ? access.target : access.value;
    const key = type + keyOf(access.address);
    if (access.kind === "load") {
      const earlier = known.get(key);
      const value = constantAt(access.address, type, kernel.pointerSize) ?? (earlier && valueOf(earlier, flow));
      if (value) return { kind: "assign", target: access.target, value, location: access.location };
    }
    known.set(key, { moment: flow.now, access });
    return access;
  }

  return { ...kernel, body: Flow.walk(nameStoredValues(kernel.body, keyOf), { rewrite, changes }) };
}
