// Runs `cupbop check` as a user would, on programs whose guilty lines are marked.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { buildFile, cupbop, requireTool, scratch } from "../support/index.js";

const faults = path.join(import.meta.dirname, "faults");
const programs = path.join(import.meta.dirname, "programs");

async function check(args, options = {}) {
  const report = path.join(scratch(), "report.json");
  const outcome = await cupbop(["check", "--report", report, ...args], options);
  expect(outcome.status, outcome.stderr).not.toBe(2);
  return { ...outcome, findings: JSON.parse(readFileSync(report, "utf8")).findings };
}

const summary = (findings) => findings.toSorted((a, b) => a.line - b.line).map(({ line, kind }) => `${line} ${kind}`);

/** The lines of a file that end in a comment which matches, each with what the pattern's group took. */
function marks(file, pattern) {
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.flatMap(
    (text, index) =>
      pattern
        .exec(text)
        ?.slice(1)
        .map((word) => ({ line: index + 1, word })) ?? [],
  );
}

describe.concurrent("the planted faults", () => {
  test.for(readdirSync(faults).filter((name) => name.endsWith(".cu")))("%s", async (name) => {
    const file = path.join(faults, name);
    const [{ word: kind }] = marks(file, /^\/\/ fault: (.*)/);
    const { status, stderr, findings } = await check([file]);
    expect(summary(findings)).toEqual(marks(file, /(<- here)$/).map(({ line }) => `${line} ${kind}`));
    expect(status).toBe(kind === "none" ? 0 : 1);
    if (kind === "none") expect(stderr).toBe("");
    else expect(findings[0].file).toBe(file);
  });
});

describe.concurrent.for([["g++"], ["clang++-19", "clang++"]])("with %s", (names) => {
  test.for(["memory.cu", "order.cu"])("each fault of %s is found, and nothing else", async (name, context) => {
    const file = path.join(programs, name);
    const { findings } = await check([file, "-ccbin", requireTool(context, ...names)]);
    expect(summary(findings)).toEqual(marks(file, /; +\/\/ ([a-z-]+)$/).map(({ line, word }) => `${line} ${word}`));
  });

  test("correct programs draw no report, under any schedule", async (context) => {
    const args = [path.join(programs, "correct.cu"), "-ccbin", requireTool(context, ...names)];
    for (const schedules of [[], ["--schedules", "5"]]) {
      expect(await check([...args, ...schedules])).toMatchObject({ status: 0, stdout: "1048 8\n", stderr: "" });
    }
  });
});

test("a race is shown with both accesses, their threads and the memory", async () => {
  const { stderr, findings } = await check(["race-write-after-read.cu"], { cwd: faults });
  expect(stderr).toMatchInlineSnapshot(`
    "race-write-after-read.cu:9:5: error: shared-race: a write at byte 4 of shared variable 'tile' (256 bytes) is not ordered with a read by thread (0,0,0) of block (0,0,0) in 'tiled_sum'
        9 |     tile[threadIdx.x] = t * threadIdx.x;  // <- here
          |     ^~~~
      In kernel 'tiled_sum', block (0,0,0), thread (1,0,0). Seen 4032 times.
    race-write-after-read.cu:11:5: note: thread (0,0,0) of block (0,0,0) in 'tiled_sum' makes a read here
       11 |     for (int i = 0; i < 64; i++) sum += tile[i];
          |     ^~~
    cupbop: note: 1 finding
    "
  `);
  expect(findings).toMatchObject([{ kernel: "tiled_sum", related: [{ file: "race-write-after-read.cu", line: 11 }] }]);
});

describe("a program that is built already", () => {
  const file = path.join(programs, "endings.cu");
  const lineOf = (scenario) => marks(file, /\/\/ (\w+)$/).find(({ word }) => word === scenario).line;
  let built;
  const checkBuilt = async (args, options = {}) =>
    check([await (built ??= buildFile(file, ["--kernels", "checked"])), ...args], options);

  test.for([
    ["spin", "deadlock"],
    ["stuck", "bad-warp-mask"],
    ["null", "global-out-of-bounds"],
  ])("%s is reported as %s, and the program ends", async ([scenario, kind]) => {
    expect(summary((await checkBuilt(["--", scenario])).findings)).toEqual([`${lineOf(scenario)} ${kind}`]);
  });

  test("keeps its own exit status when nothing is found", async () => {
    expect(await checkBuilt(["--", "status"])).toMatchObject({ status: 7, findings: [] });
  });

  test.for([
    ["threads", "1", "4"],
    ["blocks", "4", "1"],
  ])("schedules find an update lost between %s, and the seed replays it", async ([, ...shape]) => {
    const run = (...flags) => checkBuilt([...flags, "--", "lost", ...shape], { input: "100\n" });
    const { status, stdout, findings } = await run("--schedules", "20");
    expect({ status, stdout }).toEqual({ status: 1, stdout: "104\n" });
    expect(findings).toMatchObject([{ kind: "schedule-dependent", kernel: "increment", line: lineOf("lost") }]);

    const replay = await run("--seed", String(findings[0].seed));
    expect(replay.findings).toEqual(findings);
    expect(findings[0].message).toContain(`prints "${replay.stdout.trim()}" in place of "104"`);
  });

  test("schedules find an assertion that can fail", async () => {
    expect((await checkBuilt(["--", "assert"])).findings).toEqual([]);
    const { findings } = await checkBuilt(["--schedules", "20", "--", "assert"]);
    expect(findings[0]).toMatchObject({ kind: "failed-assertion", line: lineOf("assert"), seed: expect.any(Number) });
  });
});

test("a Makefile's program is checked, under a name that needs quoting in JSON", async (context) => {
  requireTool(context, "make");
  const name = 'le"ak é.cu';
  const cwd = scratch({
    [name]: readFileSync(path.join(faults, "leak.cu")),
    Makefile: `run:\n\tnvcc -c '${name}' -o leak.o\n\tg++ leak.o -lcudart -o leak\n\t./leak\n`,
  });
  const { status, findings } = await check(["--", "make", "run"], { cwd });
  expect({ status, findings }).toMatchObject({
    status: 1,
    findings: [{ kind: "leak", file: name, line: 10, count: 2 }],
  });
});

const precious = path.join(scratch({ "precious.cu": "" }), "precious.cu");

test.for([
  [["--schedules", "0", "x.cu"], "'--schedules' takes a number from 1"],
  [["x.cu", "--seed"], "'--seed' needs a value"],
  [["-c", "x.cu"], "writes no files"],
  [[precious, "--report", precious], "is also an input"],
  [["/bin/true"], "ran no program that was built for checking"],
])("%j is trouble, not a clean bill", async ([args, message]) => {
  expect(await cupbop(["check", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
