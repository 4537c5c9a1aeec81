// `cupbop run`: the program's streams, signals and status, and when it is rebuilt.

import { execa } from "execa";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { cupbop, cupbopScript, run, scratch, succeeded } from "../support/index.js";

const echo = `
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void leave(int signal) { _exit(signal); }
int main(int count, char** arguments) {
  if (!strcmp(arguments[1], "raise")) raise(atoi(arguments[2]));
  if (!strcmp(arguments[1], "wait")) { signal(SIGTERM, leave); puts("ready"); fflush(stdout); sleep(60); }
  for (int i = 0; i < count; i++) fprintf(stderr, "[%s]", arguments[i]);
  for (int c; (c = getchar()) != EOF;) putchar(c);
  return 7;
}`;

test("arguments, streams, status and signals are the program's", async () => {
  const cwd = scratch({ "echo.c": echo });
  const start = ["run", "echo.c", "--"];
  expect(await cupbop([...start, "--help", "--", "$x *", ""], { cwd, input: "a\r\nb" })).toEqual({
    status: 7,
    signal: undefined,
    stdout: "a\r\nb",
    stderr: "[./echo][--help][--][$x *][]",
  });
  for (const [number, signal] of [
    ["9", "SIGKILL"],
    ["13", "SIGPIPE"],
    ["2", "SIGINT"],
    ["11", "SIGSEGV"],
  ]) {
    expect(await cupbop([...start, "raise", number], { cwd })).toMatchObject({ signal, stderr: "" });
  }
  const waiting = execa(process.execPath, [cupbopScript, ...start, "wait"], { cwd, reject: false });
  await once(waiting.stdout, "data");
  waiting.kill("SIGTERM");
  expect((await waiting).exitCode).toBe(15);
});

test("a program gets the other files that the shell has opened for it, and none of Node's", async () => {
  const reader = `#include <stdio.h>
    #include <unistd.h>
    #include <fcntl.h>
    int main() { for (int file = 3; file < 32; file++) { char c; if (fcntl(file, F_GETFD) >= 0 && read(file, &c, 1)) printf("%d%c", file, c); } }`;
  const cwd = scratch({ "a.c": reader, "a.txt": "a" });
  const line = 'echo b | "$0" "$1" run a.c 3< a.txt 9<&0 < /dev/null';
  expect(succeeded(await run("sh", ["-c", line, process.execPath, cupbopScript], { cwd }))).toBe("3a9b");
});

test("a program is rebuilt when, and only when, something that went into it has changed", async () => {
  const cwd = scratch({
    "main.c": '#include <stdio.h>\n#include "outer.h"\nint f(void);\nint main() { printf("%d", A + B + f()); }',
    "late/outer.h": "#include <sub/inner.h>\n",
    "late/sub/inner.h": "#define A 1\n",
    "early/sub/other.h": "",
    "f.c": "int f(void) { return F; }",
  });
  const run = async (flag) => succeeded(await cupbop(["run", "-Iearly,late", flag, "main.c", "-L.", "-lf"], { cwd }));
  const library = async (flag) => succeeded(await cupbop(["cc", "-lib", flag, "f.c", "-o", "libf.a"], { cwd }));
  await library("-DF=100");
  expect(await run("-DB=10")).toBe("111");

  const header = path.join(cwd, "late/sub/inner.h");
  writeFileSync(header, "#define A 2\n");
  utimesSync(header, 0, 0);
  expect(await run("-DB=10")).toBe("112");
  writeFileSync(path.join(cwd, "early/sub/inner.h"), "#define A 3\n");
  expect(await run("-DB=10")).toBe("113");
  await library("-DF=200");
  expect(await run("-DB=10")).toBe("213");
  expect(await run("-DB=20")).toBe("223");

  // A build needs a temporary folder, so a run without one has not built anything.
  writeFileSync(path.join(cwd, "results.txt"), "");
  const args = ["run", "-Iearly,late", "-DB=20", "main.c", "-L.", "-lf"];
  expect(succeeded(await cupbop(args, { cwd, env: { TMPDIR: path.join(cwd, "missing") } }))).toBe("223");
});

test("a source as Windows saves it, under an awkward name, prints the same bytes and follows its header", async () => {
  const name = `-o é "it's" $(x) #1.cu`;
  const lines = [
    "\xef\xbb\xbf#include <cstdio> // caf\xe9 \xd6\xd0\xce\xc4",
    '#include "value.h"',
    "__global__ void fill(int* out) {\tout[threadIdx.x] = \\",
    "  VALUE; }",
    "int main() { int* p; cudaMallocManaged(&p, 4); fill<<<1, 1>>>(p); cudaDeviceSynchronize();",
    '  std::printf("%d %x", *p, (unsigned char)"\xe9"[0]); }',
  ];
  const cwd = scratch({ [name]: Buffer.from(lines.join("\r\n"), "latin1"), "value.h": "\ufeff#define VALUE 5\r\n" });
  expect(await cupbop(["run", name], { cwd })).toMatchObject({ status: 0, stdout: "5 e9", stderr: "" });
  writeFileSync(path.join(cwd, "value.h"), "#define VALUE 6");
  expect(succeeded(await cupbop(["run", name], { cwd }))).toBe("6 e9");
  const { kernels } = JSON.parse(succeeded(await cupbop(["explain", name, "--json"], { cwd })));
  expect(kernels).toMatchObject([{ name: "fill", file: `./${name}`, line: 3 }]);
  expect(readdirSync(cwd).sort()).toEqual([name, "value.h"]);
});

test("Ctrl-C during a build leaves no process and no temporary file", async () => {
  // This compiler starts a child that would run for a minute, as g++ starts cc1plus.
  const compiler = `#!${process.execPath}
    const child = require("node:child_process").spawn("sleep", ["60"]);
    require("node:fs").writeFileSync("pid", String(child.pid));`;
  const [cwd, temporary] = [scratch({ "a.cu": "", "slow.cjs": compiler }), scratch()];
  chmodSync(path.join(cwd, "slow.cjs"), 0o755);
  const args = [cupbopScript, "run", "-ccbin", "./slow.cjs", "a.cu"];
  const building = execa(process.execPath, args, { cwd, env: { TMPDIR: temporary }, reject: false });
  const pidFile = path.join(cwd, "pid");
  await vi.waitUntil(() => existsSync(pidFile) && readFileSync(pidFile, "utf8"), 60_000);
  building.kill("SIGINT");
  expect(await building).toMatchObject({ signal: "SIGINT", stderr: "" });
  expect(readdirSync(temporary)).toEqual([]);
  const state = async () =>
    (await execa("ps", ["-o", "stat=", "-p", readFileSync(pidFile, "utf8")], { reject: false })).stdout;
  await expect.poll(state, { timeout: 10_000 }).toMatch(/^(Z.*)?$/);
});
