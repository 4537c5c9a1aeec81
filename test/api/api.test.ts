// The runtime API beyond the conformance suite. The .expected files were recorded on an H200, from programs built by
// nvcc 13.0 with -arch=sm_90.

import { execaSync } from "execa";
import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { firstDifference } from "../conformance/compare.js";
import { requireHeader } from "../support/components.js";
import { buildFile, requireThat, root, run, runFile, scratch, succeeded } from "../support/index.js";
import { declaredFunctions, publicHeaders } from "./declared.js";

const source = (name: string) => path.join(import.meta.dirname, "programs", `${name}.cu`);
const onFibers = ["--kernels", "fibers"];

test.each([
  ["textures", onFibers],
  ["textures", ["--kernels", "compiled"]],
  ["work", ["-rdc=true"]],
  ["arguments", onFibers],
  ["extras", onFibers],
])("%s.cu prints what a GPU does, with %j", async (name, flags) => {
  const expected = readFileSync(source(name).replace(/cu$/, "expected"), "utf8");
  expect(firstDifference(expected, succeeded(await runFile(source(name), flags)))).toBeUndefined();
});

test("calls wait for the device when a GPU's do, and only then", async () => {
  expect(succeeded(await runFile(source("waits"), onFibers))).toBe("95 checked\n");
});

test("libcu++'s barriers and pipelines order what threads hand each other", async () => {
  const expected = "fed (cudaSuccess): 285 330\nrotated (cudaSuccess): 37 38 37 0 1 2\n";
  expect(succeeded(await runFile(source("pipelines")))).toBe(expected);
});

describe("removed interfaces, several devices and several processes", () => {
  let program = "";
  beforeAll(async () => {
    program = await buildFile(source("unrecorded"), [...onFibers, "-rdc=true", "--default-stream", "per-thread"]);
  }, 240_000);

  test.each([
    ["references", ["references (cudaSuccess): 30 20 40"]],
    ["piecemeal", ["piecemeal (cudaSuccess): 64", "by name cudaSuccess", "unconfigured cudaErrorMissingConfiguration"]],
    ["waiting parents", ["tree (cudaSuccess): 92 38 54"]],
    ["per thread", ["own streams (cudaSuccess): 1", "the driver's too (cudaSuccess): 1 2"]],
    ["edited nodes", ["edited (cudaSuccess): 10 11 12", "copied (cudaSuccess): 12 12 12"]],
    ["blocking launches", ["at once cudaErrorIllegalAddress"]],
    [
      "processes",
      ["early cudaErrorNotReady", "child (cudaSuccess): 1 -93", "close cudaSuccess", "parent (cudaSuccess): 1 -93"],
    ],
    [
      "devices",
      [
        "3 devices, peers 1",
        "own variables (cudaSuccess): 8 255 3280",
        "enable cudaSuccess",
        "again cudaErrorPeerAccessAlreadyEnabled",
        "after a reset of the third (cudaSuccess): 2 1",
        "own variable cudaSuccess",
        "another's variable cudaErrorNotSupported",
      ],
    ],
  ])("%s", async (scenario, lines) => {
    const outcome = await run(program, [scenario], { env: { CUPBOP_DEVICES: "3" }, seconds: 60 });
    expect(succeeded(outcome).trimEnd().split("\n")).toEqual(lines);
  });
});

test("OpenGL's buffers and textures are copied both ways, and its state is left alone", async (context) => {
  requireThat(context, !execaSync("xvfb-run", ["--help"], { reject: false }).failed, "xvfb-run is not installed");
  await requireHeader(context, "GL/glut.h");
  const program = await buildFile(source("opengl"), [...onFibers, "-lglut", "-lGL"]);
  expect(
    succeeded(await run("xvfb-run", ["--auto-servernum", program]))
      .trimEnd()
      .split("\n"),
  ).toEqual([
    "cudaErrorInvalidGraphicsContext",
    "cudaErrorNotMapped",
    "buffer (cudaSuccess): 2 4 3",
    "bound 0",
    "texture 3 104 106, error 0",
  ]);
});

test("each declared function exists, and a strict C compiler accepts the headers", async () => {
  const names = [...declaredFunctions().values()].flat();
  const text = [
    ...["stdio.h", "cuda_runtime.h", ...publicHeaders].map((header) => `#include <${header}>`),
    `void (*all[])(void) = {${names.map((name) => `(void (*)(void))${name}`).join(",")}};`,
    `int main(void) { return printf("%d", (int)(sizeof all / sizeof *all)) < 0; }\n`,
  ];
  const file = path.join(scratch({ "all.c": text.join("\n") }), "all.c");
  const strict = ["-Xcompiler", "-std=c99,-pedantic,-Wall,-Wextra,-Werror", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"];
  expect(succeeded(await runFile(file, strict))).toBe(String(names.length));
});

test("docs/compatibility.md lists the declared functions (vitest -u rewrites the list)", async () => {
  const page = path.join(root, "docs", "compatibility.md");
  const marker = "<!-- Made from the headers by test/api/api.test.ts. -->\n";
  const groups = [...declaredFunctions()].map(([title, names]) => `\n**${title}.** \`${names.join("` `")}\`\n`);
  const [written] = readFileSync(page, "utf8").split(marker);
  await expect([written, marker, ...groups].join("")).toMatchFileSnapshot(page);
});
