// Installs the package outside the checkout in the ways that the README gives, and uses it as an ordinary user who
// cannot write in it. The user's cache starts empty, so the runtime is built from the installed sources.

import { chmodSync, chownSync, cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { requireComponent, requireDownload } from "../support/components.js";
import { newestNode } from "../support/downloads.js";
import { requireThat, requireTool, root, run, scratch, succeeded } from "../support/index.js";

const nobody = 65534;
const user = process.getuid?.() === 0 ? { uid: nobody, gid: nobody } : undefined;
const agreement = /\nThe host agrees\.\n$/;

const [clone, home, prefix, project] = [scratch(), scratch(), scratch(), scratch({ "package.json": "{}" })];
if (user) chownSync(home, nobody, nobody);
for (const folder of [prefix, project]) chmodSync(folder, 0o755);

const setModes = async (modes: string, ...folders: string[]) =>
  succeeded(await run("chmod", ["-R", modes, ...folders]));
afterAll(() => setModes("u+w", prefix, project));

/** The variables of the `npm test` that may have started us would steer this npm too. */
function npm(cwd: string, ...args: string[]) {
  const env = { npm_config_local_prefix: cwd };
  return run("npm", [...args, "--prefer-offline", "--no-audit", "--no-fund"], { cwd, env, seconds: 600 });
}

async function asUser(bin: string, ...args: string[]) {
  const env = { HOME: home, PATH: [bin, path.dirname(process.execPath), process.env.PATH].join(path.delimiter) };
  const options = { ...user, cwd: home, env, extendEnv: false, stripFinalNewline: false };
  return (await execa(path.join(bin, "cupbop"), args, options)).stdout;
}

/** Packing builds dist/ again, which must not happen under the other tests. */
async function copyCheckout() {
  const isSource = (file: string) => !/^(\.git|node_modules|dist)$/.test(path.relative(root, file));
  cpSync(root, clone, { recursive: true, filter: isSource });
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "--message", "Copy"]]) {
    succeeded(await run("git", args, { cwd: clone }));
  }
  symlinkSync(path.join(root, "node_modules"), path.join(clone, "node_modules"));
}

function once<Result>(make: () => Promise<Result>) {
  let made: Promise<Result> | undefined;
  return () => (made ??= make());
}

const checkout = once(copyCheckout);
const registry = once(() => npm(project, "view", "piscina", "version"));

beforeEach(async (context) => {
  requireTool(context, "git");
  requireThat(context, (await registry()).status === 0, "npm cannot reach its registry");
  const node = await execa(process.execPath, ["--version"], { ...user, cwd: home, reject: false });
  requireThat(context, !node.failed, "an ordinary user cannot run this Node");
  await checkout();
});

describe("from npm pack, installed globally", { timeout: 900_000 }, () => {
  const [bin, folder] = [path.join(prefix, "bin"), path.join(prefix, "lib/node_modules/cupbop")];
  const example = path.join(folder, "examples/reduction.cu");
  const install = once(async () => {
    const file = succeeded(await npm(clone, "pack", "--silent")).trim();
    succeeded(await npm(clone, "install", "--global", "--prefix", prefix, file));
    await setModes("a+rX,a-w", prefix);
  });
  beforeEach(install);

  test("an ordinary user runs an example", async () => {
    expect(await asUser(bin, "run", "--kernels", "compiled", example)).toMatch(agreement);
  });

  test("it has its licence, and so has what it translates", async () => {
    await asUser(bin, "translate", example, "-o", "translated");
    for (const place of [folder, path.join(home, "translated/cupbop")]) {
      expect(readFileSync(path.join(place, "LICENSE"), "utf8")).toMatch(/^MIT License/);
    }
  });

  test.for(["native", "workers", "webgpu"])("the %s target works on the newest Node", async (target, context) => {
    await requireComponent(context, target);
    const env = { PATH: path.join(requireDownload(context, newestNode), "bin") + path.delimiter + process.env.PATH };
    const outcome = await run(path.join(bin, "cupbop"), ["run", "--target", target, "--kernels", "compiled", example], {
      env,
    });
    expect(outcome).toMatchObject({ status: 0, stdout: expect.stringMatching(agreement), stderr: "" });
  });
});

describe("from a git URL, into a project, without optional packages", { timeout: 900_000 }, () => {
  const modules = path.join(project, "node_modules");
  const bin = path.join(modules, ".bin");
  const install = once(async () => {
    succeeded(await npm(project, "install", "--omit=optional", `git+file://${clone}`));
    await setModes("a+rX,a-w", project);
  });
  beforeEach(install);

  test("an ordinary user runs an example", async () => {
    const example = path.join(modules, "cupbop/examples/matrix_product.cu");
    expect(await asUser(bin, "run", "--kernels", "compiled", example)).toMatch(agreement);
  });

  test("the doctor names the package that webgpu lacks", async () => {
    expect(existsSync(path.join(modules, "webgpu"))).toBe(false);
    expect(await asUser(bin, "doctor")).toMatch(/^native +ok[^]*^webgpu +missing .*npm package 'webgpu'/m);
  });

  test("the library loads", async () => {
    const script = 'import { compile } from "cupbop"; console.log(typeof compile);';
    const outcome = await run(process.execPath, ["--input-type=module", "--eval", script], { cwd: project });
    expect(succeeded(outcome)).toBe("function\n");
  });
});
