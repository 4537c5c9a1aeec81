// What can be checked of the manual and of the help without building anything.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { subcommands } from "../../src/cli/commands.js";
import { cupbop, root, succeeded } from "../support/index.js";
import { pages } from "./pages.js";

const read = (name: string) => readFileSync(path.join(root, name), "utf8");
const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found]) => found);

function anchorsIn(text: string) {
  return matches(text, /^#+ (.*)/gm).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(subcommands)("$name has help with an example, and a place in the manual", async ({ name }) => {
  expect(succeeded(await cupbop([name, "--help"]))).toMatch(new RegExp(`\nExample:\n  .*cupbop ${name}\\b`));
  expect(read("docs/commands.md")).toContain(`\`cupbop ${name}`);
});

test("the README leads to every page", () => {
  const unlisted = pages.filter(({ name }) => name.startsWith("docs/") && !read("README.md").includes(`(${name})`));
  expect(unlisted.map(({ name }) => name)).toEqual([]);
});

test.each(pages)("the links of $name lead somewhere", ({ name, text }) => {
  const broken = matches(text.replace(/```[^]*?```|`.*?`/g, ""), /\]\((?!https:)([^)]+)\)/g).filter((link) => {
    const [file, anchor] = link.split("#");
    const target = file === "" ? name : path.join(path.dirname(name), file);
    return !existsSync(path.join(root, target)) || (anchor !== undefined && !anchorsIn(read(target)).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test.each(pages)("the scripts and tests that $name runs exist", ({ text }) => {
  const scripts = Object.keys(JSON.parse(read("package.json")).scripts);
  expect(scripts).toEqual(expect.arrayContaining(matches(text, /npm run ([\w:]+)/g)));
  const tests = matches(text, /vitest run ([\w/.-]+)/g);
  expect(tests.filter((name) => !existsSync(path.join(root, name)))).toEqual([]);
});

test("no command fetches the name cupbop from npm, where it is not ours", () => {
  const texts = [...pages.map(({ text }) => text), read("examples/cmake-gtest/.github/workflows/test.yml")];
  const fetching = /\b(npx|npm (i|install|add|exec|pack|link))( -\S*)* cupbop(@\S*)?(?![\w.-])/g;
  expect(texts.join("\n").match(fetching)).toBeNull();
});
