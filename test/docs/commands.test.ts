// Types each block of commands that the manual shows into a shell, in a small project that stands for the reader's.

import { chmodSync, copyFileSync, cpSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { requireComponent } from "../support/components.js";
import { cupbopScript, requireTool, root, run, scratch } from "../support/index.js";
import { blocks } from "./pages.js";

/** The commands that are not run here. */
const leftOut = [
  // These install, test or measure cupbop itself. test/install/ has the first kind, and pages.test.ts checks the names.
  /^(\w+=\S+ )*(npm|npx|micromamba) /,
  / bench\//,
  // It would build the whole runtime once more, as test/translate.test.ts does.
  /^cd out && cmake /,
];

const components = { workers: /\bworkers\b/, webgpu: /\bwebgpu\b/ };
const tools = { cmake: /\bcmake\b/, mpicxx: /\bmpi/, "aarch64-linux-gnu-g++": /aarch64/, "qemu-aarch64": /qemu/ };

function adapt(command: string): string {
  // No GPU need be there, and the checkout is built already.
  return command.replace("--with nvcc", "--with fibers").replace(/^npm ci && (?=node )/, "");
}

function makeProject(commands: readonly string[]): string {
  const scripts = {
    "bin/cupbop": '#!/bin/sh\nexec "$NODE" "$SCRIPT" "$@"\n',
    "saxpy-omp": "#!/bin/sh\necho 42\n",
  };
  const folder = scratch({ ...scripts, "input.txt": "" });
  for (const name of Object.keys(scripts)) chmodSync(path.join(folder, name), 0o755);
  cpSync(path.join(import.meta.dirname, "project"), folder, { recursive: true });
  for (const name of ["dist", "examples"]) symlinkSync(path.join(root, name), path.join(folder, name));
  for (const name of new Set(commands.join(" ").match(/(?<= )(?!app\.)\w+\.cu\b/g))) {
    copyFileSync(path.join(folder, "app.cu"), path.join(folder, name));
  }
  return folder;
}

const runnable = blocks
  .map(({ place, commands }) => ({
    place,
    commands: commands.map(adapt).filter((command) => !leftOut.some((pattern) => pattern.test(command))),
  }))
  .filter(({ commands }) => commands.length > 0);

test("the README's first command is among them", () => {
  expect(runnable[0].commands).toEqual(["node dist/cupbop.js run examples/nearest_neighbour.cu"]);
});

test.for(runnable)("$place", { timeout: 900_000 }, async ({ commands }, context) => {
  const isUsed = ([, pattern]: [string, RegExp]) => commands.some((command) => pattern.test(command));
  for (const [name] of Object.entries(components).filter(isUsed)) await requireComponent(context, name);
  for (const [name] of Object.entries(tools).filter(isUsed)) requireTool(context, name);
  const cwd = makeProject(commands);
  const env = {
    PATH: path.join(cwd, "bin") + path.delimiter + process.env.PATH,
    NODE: process.execPath,
    SCRIPT: cupbopScript,
    OMPI_ALLOW_RUN_AS_ROOT: "1",
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: "1",
    OMPI_MCA_rmaps_base_oversubscribe: "1",
  };
  for (const command of commands) {
    const { status, stdout, stderr } = await run("sh", ["-c", command], { cwd, env, seconds: 900 });
    expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  }
});
