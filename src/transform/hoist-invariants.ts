// Moves in front of a loop the loads that give the same value in every turn, with the assignments that they need. The
// C++ compiler cannot do that for a gather.
//
// Only a counted loop is changed, since any other may be waiting for memory to change. What moves stands between the
// opening test and the next exit or trap, so it runs whenever that test passes, and a copy of the test goes before it.

import type { Body, Kernel, Statement, StatementOf, Variable } from "../ir/kernel.js";
import { mapStatements, operandsOf, statementsOf, targetOf, variablesOf } from "../ir/walk.js";
import { type Definitions, findDefinitions } from "./definitions.js";
import { changes, threatsTo } from "./effects.js";
import { negated } from "./fold.js";
import { exitsFrom, isBarrier, onlyExit } from "./inspect.js";

const readBy = (statement: Statement): Variable[] => [...variablesOf(operandsOf(statement))];

/** The statements of a turn that do the same in every turn, up to its first exit or trap. */
function findInvariants(test: Statement, turn: Body, definitions: Definitions): Body {
  const inner = statementsOf(turn);
  const changed = new Set([...inner.flatMap(changes), ...inner.flatMap((statement) => targetOf(statement) ?? [])]);
  const invariants: Statement[] = [];
  // A read that comes before the assignment wants the value from an earlier run of the loop.
  const alreadyRead = new Set(readBy(test));
  for (const statement of turn) {
    const parts = statementsOf([statement]);
    if (exitsFrom([statement]).length > 0 || parts.some(({ kind }) => kind === "trap")) break;
    for (const variable of parts.flatMap(readBy)) alreadyRead.add(variable);
    if (statement.kind !== "assign" && (statement.kind !== "load" || statement.volatile)) continue;
    const inputs = [...readBy(statement), ...(statement.kind === "load" ? threatsTo(statement) : [])];
    if (!definitions.only(statement.target) || alreadyRead.has(statement.target)) continue;
    if (inputs.some((input) => changed.has(input))) continue;
    invariants.push(statement);
    changed.delete(statement.target);
  }
  return invariants;
}

function loadsAndTheirInputs(invariants: Body): Set<Statement> {
  const needed = new Set<Variable | undefined>();
  const kept = invariants.toReversed().filter((statement) => {
    if (statement.kind !== "load" && !needed.has(targetOf(statement))) return false;
    for (const input of readBy(statement)) needed.add(input);
    return true;
  });
  return new Set(kept.reverse());
}

function hoist(loop: StatementOf<"loop">, definitions: Definitions): Statement {
  const [test, ...turn] = loop.body;
  if (test?.kind !== "if" || test.else.length > 0 || onlyExit(test.then)?.label !== loop.label) return loop;
  const counts = (step: Statement): boolean =>
    step.kind === "assign" && readBy(step).includes(step.target) && readBy(test).includes(step.target);
  // A value that crossed a barrier would have to be saved, which is no cheaper than loading it.
  if (!turn.some(counts) || statementsOf(turn).some(isBarrier)) return loop;
  const hoisted = loadsAndTheirInputs(findInvariants(test, turn, definitions));
  if (hoisted.size === 0) return loop;
  const body = loop.body.filter((statement) => !hoisted.has(statement));
  return { ...test, condition: negated(test.condition), then: [...hoisted, { ...loop, body }] };
}

export function hoistInvariants(kernel: Kernel): Kernel {
  const definitions = findDefinitions(kernel.body);
  const body = mapStatements(kernel.body, (loop) => (loop.kind === "loop" ? hoist(loop, definitions) : loop));
  return { ...kernel, body };
}
