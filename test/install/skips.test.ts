// A test whose tool is missing is skipped with the reason, and in CI no skip of any kind gets through.

import { symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { root, run, scratch } from "../support/index.js";

function runTests(body: string, CI: string) {
  const cwd = scratch({
    "test/a.test.ts": `import { test } from "vitest";
      import { requireTool } from ${JSON.stringify(path.join(root, "test/support/index.ts"))};
      test("passes", () => {});
      ${body}`,
  });
  symlinkSync(path.join(root, "node_modules"), path.join(cwd, "node_modules"));
  const vitest = path.join(root, "node_modules/vitest/vitest.mjs");
  const args = [vitest, "run", "--no-cache", "--root", cwd, "--config", path.join(root, "vitest.config.ts")];
  return run(process.execPath, args, { env: { CI } });
}

const needsTool = 'test("needs it", (context) => requireTool(context, "no-such-tool"));';

test("a missing tool is named, and the run passes", async () => {
  const stdout = expect.stringContaining("Skipped 1: no-such-tool is not installed");
  expect(await runTests(needsTool, "")).toMatchObject({ status: 0, stdout });
});

test.each([needsTool, 'test.skip("left out", () => {});'])("CI fails on %s", async (body) => {
  const stderr = expect.stringContaining("CI skips no test");
  expect(await runTests(body, "true")).toMatchObject({ status: 1, stderr });
});
