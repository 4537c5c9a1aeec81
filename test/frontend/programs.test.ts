// The host compiler is the reference: each program must print the same with compiled kernels as with fibers.

import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { cupbop, runFile, succeeded } from "../support/index.js";

const sourceOf = (name) => path.join(import.meta.dirname, name);

test.for(["expressions.cu", "classes.cu", "templates.cu", "heap.cu", "corners.cu"])(
  "%s gives the same compiled as on fibers",
  async (name) => {
    const outputWith = async (kernels) =>
      succeeded(await runFile(sourceOf(name), ["-std=c++17", "-w", "--fmad=false", "--kernels", kernels]));
    const expected = await outputWith("fibers");
    expect(expected).toMatch(/^status 0\nline \d+\.\d thread \d: /);
    expect(await outputWith("compiled")).toBe(expected);
  },
);

test("a kernel that cannot be lowered keeps its fibers, with the reason and its line", async () => {
  const file = sourceOf("refused.cu");
  const lines = readFileSync(file, "utf8").split("\n");
  const expected = lines.flatMap(
    (line, index) => line.match(/(?<= {2}\/\/ ).*/)?.map((reason) => `${index + 1} ${reason}`) ?? [],
  );
  const stdout = succeeded(await cupbop(["explain", file]));
  const notes = [...stdout.matchAll(/refused\.cu:(\d+):\d+: note: kernel '\w+' runs (?:on fibers: )?(.*)/g)];
  expect(notes.map(([, line, reason]) => `${line} ${reason}`)).toEqual(expected);
});
