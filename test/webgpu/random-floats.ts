// Random float arithmetic with branches and loops, to hold the quick blocks of speculate-floats.ts to IEEE 754.

import fc from "fast-check";

const variable = fc.constantFrom("a", "b", "c", "d");
const constant = fc.constantFrom("1.0f", "0.5f", "3.0f", "0.1f", "0x1p-20f", "1e-12f", "0x1p-70f", "1e30f", "0.0f");

const form = fc.oneof(
  {
    arbitrary: fc.constantFrom("($1 + $2)", "($1 - $2)", "($1 * $2)", "($1 * $2 * $3)", "(($1 - $2) * $3)"),
    weight: 8,
  },
  fc.constantFrom("fmaf($1, $2, $3)", "($1 / $2)", "sqrtf(fabsf($1))", "(-$1)", "($1 < $2 ? $3 : $1)"),
);

function expression(depth: number): fc.Arbitrary<string> {
  if (depth === 0) return fc.oneof({ arbitrary: variable, weight: 8 }, constant);
  const operand = fc.oneof(expression(depth - 1), expression(0));
  return fc
    .tuple(form, operand, operand, operand)
    .map((parts) => parts[0].replace(/\$(\d)/g, (_, index) => parts[Number(index)] ?? ""));
}

const assignment = fc.tuple(variable, expression(2)).map(([target, value]) => `${target} = ${value};`);
const condition = fc.tuple(expression(1), fc.constantFrom("<", ">=", "!="), expression(0)).map((all) => all.join(" "));
const statement = fc.oneof(
  { arbitrary: assignment, weight: 4 },
  fc.tuple(condition, assignment).map(([test, then]) => `if (${test}) ${then}`),
  fc
    .tuple(condition, assignment, assignment)
    .map(([test, ...body]) => `for (int turn = 0; turn < 99 && ${test}; turn++) { ${body.join(" ")} }`),
);

/** A program that prints nothing if the GPU agrees with the host. It includes programs/random-floats.cuh. */
export function randomFloatProgram(firstSeed: number, count: number): string {
  const seeds = Array.from({ length: count }, (_, index) => firstSeed + index);
  const functionFor = (seed: number): string => `struct Function${seed} {
    __host__ __device__ Floats operator()(float a, float b, float c, float d) const {
      ${fc.sample(statement, { seed, numRuns: 3, unbiased: true }).join("\n")}
      return {{a, b, c, d}};
    }
  };`;
  const checks = seeds.map((seed) => `check<Function${seed}>(${seed});`);
  return ['#include "random-floats.cuh"', ...seeds.map(functionFor), "int main() {", ...checks, "}"].join("\n");
}
