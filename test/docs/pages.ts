// Reads the manual: its pages, and the shell commands that they show.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { root } from "../support/process.js";

const inDocs = readdirSync(path.join(root, "docs")).map((name) => `docs/${name}`);

export const pages = ["README.md", "bench/README.md", "test/conformance/README.md", ...inDocs]
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, text: readFileSync(path.join(root, name), "utf8") }));

/** The commands of each `sh` block, without their comments. A block that is a whole script is left out. */
export const blocks = pages.flatMap(({ name, text }) =>
  [...text.matchAll(/^```sh\n(?!#!)([^]*?)^```/gm)].map(({ 1: block, index }) => ({
    place: `${name}:${text.slice(0, index).split("\n").length}`,
    commands: block
      .replaceAll("\\\n", "")
      .split("\n")
      .map((line) => line.replace(/(^|\s+)#.*/, ""))
      .filter((line) => line !== ""),
  })),
);
