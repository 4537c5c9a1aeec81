// A GPU hides the wait for memory by starting several loads before it uses any. It cannot do that across a branch, and
// the checks on addresses and floats keep a driver from removing branches. So where several `if`s in a row each start
// with loads, those are made beforehand, from a harmless address if the condition does not hold.

import { constant, read, select } from "../../ir/build.js";
import type { Body, Kernel, Statement, StatementOf } from "../../ir/kernel.js";
import { mapBodies, variablesOf } from "../../ir/walk.js";
import { firstAddresses } from "./address-map.js";
import { assign, targetsIn } from "./statements.js";

const harmless = constant("ptr", firstAddresses.global);

/** The loads of inputs that could as well come before the `if`. */
function leadingLoads(fork: Statement): StatementOf<"load">[] {
  if (fork.kind !== "if") return [];
  const end = fork.then.findIndex(({ kind }) => kind !== "load" && kind !== "assign");
  const start = end < 0 ? fork.then : fork.then.slice(0, end);
  const assigned = new Set(targetsIn(start));
  return start
    .flatMap((each) => (each.kind === "load" && each.space === "constant" && !each.volatile ? each : []))
    .filter(({ address }) => ![...variablesOf([address])].some((variable) => assigned.has(variable)));
}

function withLoadsFirst(fork: StatementOf<"if">): Body {
  const early = new Map<Statement, StatementOf<"load">>();
  for (const load of leadingLoads(fork)) {
    early.set(load, { ...load, target: { ...load.target }, address: select(fork.condition, load.address, harmless) });
  }
  const then = fork.then.map((each) => {
    const loaded = early.get(each)?.target;
    return loaded && each.kind === "load" ? assign(each.target, read(loaded)) : each;
  });
  return [...early.values(), { ...fork, then }];
}

function overlap(body: Body): Body {
  const others = body.filter(({ kind }) => kind !== "assign" && kind !== "store");
  const loads = (index: number): boolean => others[index] !== undefined && leadingLoads(others[index]).length > 0;
  const chosen = new Set(others.filter((_, index) => loads(index) && (loads(index - 1) || loads(index + 1))));
  return body.flatMap((statement) => {
    const inner = mapBodies(statement, overlap);
    return chosen.has(statement) && inner.kind === "if" ? withLoadsFirst(inner) : inner;
  });
}

export const overlapLoads = (kernel: Kernel): Kernel => ({ ...kernel, body: overlap(kernel.body) });
