// Makes the version of a kernel for the small constants that its launches seem to pass, such as a filter's radius or a
// point's dimensions. It is worth its build time only where they bound a loop that can then be unrolled.

import { constant } from "../ir/build.js";
import type { Expression, Kernel, Statement, StorageOf, Variable } from "../ir/kernel.js";
import { isInteger } from "../ir/types.js";
import { mapStatements, statementsOf, variablesOf } from "../ir/walk.js";
import { findDefinitions } from "./definitions.js";
import { reachable } from "./graph.js";
import { onlyExit } from "./inspect.js";
import { simplify } from "./passes.js";

export interface Specialised {
  readonly kernel: Kernel;
  /** The constant that it takes each of some parameters to be. */
  readonly assumptions: ReadonlyMap<StorageOf<"parameter">, Expression>;
}

/** A first value of 0 or 1 is more often that of a counter. */
const usefulValues = { least: 2, greatest: 64 };

/** In statements. */
const longestKernel = 100;

const countLoops = ({ body }: Kernel): number => statementsOf(body).filter(({ kind }) => kind === "loop").length;

/** The variables on which the tests of loops depend. */
function findBounds({ body }: Kernel): Set<Variable> {
  const definitions = findDefinitions(body);
  const tests = statementsOf(body).flatMap((loop) => (loop.kind === "loop" ? loop.body : []));
  const conditions = tests.flatMap((test) => (test.kind === "if" && onlyExit(test.then) ? [test.condition] : []));
  const valuesOf = (variable: Variable): Expression[] =>
    definitions.all(variable).flatMap((definition) => (definition.kind === "assign" ? [definition.value] : []));
  return reachable(variablesOf(conditions), (variable) => variablesOf(valuesOf(variable)));
}

/** Takes a result of `simplify`. */
export function specialiseArguments(
  general: Kernel,
  likelyArgument: (parameter: number) => number | undefined,
): Specialised | undefined {
  if (statementsOf(general.body).length > longestKernel) return undefined;
  const bounds = findBounds(general);
  const assumptions = new Map<StorageOf<"parameter">, Expression>();
  const body = mapStatements(general.body, (load): Statement => {
    if (load.kind !== "load" || !bounds.has(load.target) || !isInteger(load.target.type)) return load;
    const { address, target, location } = load;
    if (address.kind !== "address" || address.storage.kind !== "parameter") return load;
    const likely = likelyArgument(address.storage.index) ?? 0;
    if (likely < usefulValues.least || likely > usefulValues.greatest) return load;
    const value = assumptions.get(address.storage) ?? constant(target.type, likely);
    if (value.type !== target.type) return load;
    assumptions.set(address.storage, value);
    return { kind: "assign", target, value, location };
  });
  if (assumptions.size === 0) return undefined;
  const kernel = simplify({ ...general, body });
  return countLoops(kernel) < countLoops(general) ? { kernel, assumptions } : undefined;
}
