// Mutations of our own kernels: the readers of declarations and expressions give valid IR or a reason, and always end.
// FUZZ_RUNS and FUZZ_SEED make a longer campaign.

import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Unsupported } from "../../src/diagnostic.js";
import { lowerKernel, readUnit } from "../../src/frontend/cpp/index.js";
import { Syntax } from "../../src/frontend/scan/syntax.js";
import { tokenize } from "../../src/frontend/tokens.js";
import { validate } from "../../src/ir/validate.js";
import { cupbop, succeeded } from "../support/index.js";

const [numRuns, seed] = [Number(process.env.FUZZ_RUNS ?? 12), Number(process.env.FUZZ_SEED ?? 1)];
const pieces = tokenize(`( ) [ ] { } < > >> ; , : :: ? = * & && - ++ . -> ... ~ 0 1.5f 'a' "s" auto int void const
  struct template operator sizeof decltype new this case return typename using friend static`);
const anywhere = fc.noBias(fc.nat(2 ** 20));
const mutation = fc.record({
  at: anywhere,
  cut: fc.nat(2),
  put: fc.oneof(anywhere, fc.subarray(pieces, { maxLength: 1 })),
});

/** A number stands for another token of the program. Brackets must pair, or the driver never calls the front end. */
function mutate(own, mutations) {
  const mutant = [...own];
  for (const { at, cut, put } of mutations) {
    const added = typeof put === "number" ? [own[put % own.length]] : put;
    mutant.splice(at % mutant.length, cut, ...added.map((token) => ({ ...token })));
  }
  return mutant;
}

test.for(["expressions.cu", "classes.cu", "templates.cu", "corners.cu"])("mutations of %s", async (name) => {
  const file = path.join(import.meta.dirname, name);
  const all = tokenize(succeeded(await cupbop(["cc", "-E", "-std=c++17", file])));
  const [headers, own] = [all.filter((token) => token.file !== file), all.filter((token) => token.file === file)];
  const outcomes = new Set();
  const property = fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 2 }), async (mutations) => {
    const mutant = mutate(own, mutations);
    fc.pre(new Syntax(mutant).balanced);
    const unit = await readUnit([...headers, ...mutant], { pointerSize: 8, longSize: 8 });
    for (const [index, { text }] of mutant.entries()) {
      if (text !== "__global__") continue;
      try {
        validate(lowerKernel(unit, { token: headers.length + index }).kernel);
        outcomes.add("lowered");
      } catch (error) {
        if (!(error instanceof Unsupported)) throw error;
        outcomes.add("refused");
      }
    }
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
  expect(outcomes).toEqual(new Set(["lowered", "refused"]));
});
