// One program, as people really save it and under an awkward path, through every command that reads sources.

import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { mendDoubleBytes } from "../../src/driver/double-bytes.js";
import { cupbop, run, scratch, succeeded } from "../support/index.js";

/** Characters whose second byte is a backslash: 表 in Shift-JIS, and 乗 in GBK. */
const [shiftJis, gbk] = ["\x95\\", "\x81\\"];
const saved = (lines, end = "\r\n") => Buffer.from(lines.join(end), "latin1");

const folder = `-d é "it's" $(x) #1`;
const files = {
  [`${folder}/main.cu`]: saved([
    "\xef\xbb\xbf#include <cstdio> // caf\xe9",
    `#include <kernel.cuh> // ${shiftJis}`,
    'extern "C" int plain();',
    "int main() {\tint* p; cudaMallocMana\\",
    `ged(&p, 8); // ${gbk} `,
    "  fill<\\",
    "<<1, 2>>>(p, FILL); cudaDeviceSynchronize();",
    `  std::printf("%d %d %s:%d ", p[1], plain(), __FILE__, __LINE__);`,
    `  for (const char* c = "\xe9${shiftJis}\x8e\xa6${shiftJis}"; *c; c++) std::printf("%02x", *c & 255); }`,
  ]),
  [`${folder}/plain.c`]: saved([`int plain(void) { int n = 1; // ${gbk}`, "  n = 2;", "  return n; }"], "\n"),
  [`${folder}/include/kernel.cuh`]: saved([
    `#pragma once // ${shiftJis}`,
    '#include "../common/value.h"',
    "__global__ void fill(int* out, int first) {",
    `\tint value = 1; // ${shiftJis}`,
    "\tvalue = VALUE;",
    "\tout[threadIdx.x + first] = value; }",
  ]),
  [`${folder}/common/value.h`]: saved([`// ${gbk}`, "#define VALUE 5"]),
};
const cwd = scratch(files);
const main = `${folder}/main.cu`;
const inputs = (first = 0) => [`-DFILL=${first}`, "-I", `./${folder}/include`, main, `${folder}/plain.c`];
const printed = (file) => `5 2 ${file}:8 e9955c8ea6955c`;

describe("a program in old encodings, with CRLF, tabs, continued lines and no final newline", () => {
  test("runs", async () => {
    const outcome = await cupbop(["run", ...inputs()], { cwd });
    expect(outcome).toMatchObject({ status: 0, stdout: printed(`./${main}`), stderr: "" });
    for (const [name, bytes] of Object.entries(files)) expect(readFileSync(path.join(cwd, name))).toEqual(bytes);
  });

  test("builds through full paths and a link, and the rule names the user's files", async () => {
    const [elsewhere, link] = [scratch(), path.join(scratch(), "link")];
    symlinkSync(path.join(cwd, folder, "include"), link);
    const sources = [path.join(cwd, main), path.join(cwd, folder, "plain.c")];
    const args = ["cc", "--kernels", "fibers", "-MMD", "-DFILL=0", "-I", link, ...sources];
    expect(await cupbop(args, { cwd: elsewhere })).toMatchObject({ status: 0, stderr: "" });
    expect(succeeded(await run(path.join(elsewhere, "a.out")))).toBe(printed(sources[0]));
    expect(readFileSync(path.join(elsewhere, "main.d"), "utf8")).toContain(`    ${link}/../common/value.h\n`);
  });

  test("is translated to text that any compiler reads rightly", async () => {
    const out = scratch();
    succeeded(await cupbop(["translate", "-DFILL=0", "-Iinclude", "main.cu", "-o", out], { cwd: `${cwd}/${folder}` }));
    expect(readFileSync(path.join(out, "src/common/value.h"), "latin1")).toBe(`// ${gbk}.\r\n#define VALUE 5`);
    expect(readFileSync(path.join(out, "src/main.cpp"), "latin1")).toContain("// caf\xe9\r\n");
  });

  test("is checked, at the right line", async () => {
    const { status, stderr } = await cupbop(["check", ...inputs(1)], { cwd });
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${folder}/include/kernel.cuh:6`)]);
  });

  test("is compared", async () => {
    succeeded(await cupbop(["diff", ...inputs(), "--against", "fibers"], { cwd }));
  });
});

test("a header whose name is not UTF-8 still shows the device its own side", async () => {
  const main = `#include "caf\xe9.h"
    __global__ void k(int* p) { *p = SIDE; }
    int main() { int* p; cudaMallocManaged(&p, 4); k<<<1, 1>>>(p); cudaDeviceSynchronize(); return *p; }`;
  const cwd = scratch({ "main.cu": Buffer.from(main, "latin1") });
  const header = "#ifdef __CUDA_ARCH__\n#define SIDE 7\n#else\n#define SIDE 8\n#endif\n";
  writeFileSync(Buffer.from(`${cwd}/caf\xe9.h`, "latin1"), header);
  expect(await cupbop(["run", "--kernels", "fibers", "main.cu"], { cwd })).toMatchObject({ status: 7 });
});

test("a CUDA source that is a pipe is refused", async () => {
  const cwd = scratch();
  succeeded(await run("mkfifo", ["a.cu"], { cwd }));
  expect(await cupbop(["cc", "a.cu"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is a pipe"),
  });
});

test("a header that cannot be mended is refused, so that no line is lost", async () => {
  const header = path.join(cwd, folder, "common/value.h");
  const place = { cwd: scratch({ "a.c": "#include <value.h>\n" }), env: { CPATH: path.dirname(header) } };
  const { status, stderr } = await cupbop(["cc", "-c", "a.c"], place);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`'${header}' has a Shift-JIS or GBK character`)]);
});

test.each([
  `#define A "\xe9" \\\n b`,
  `"\xe9\\n\xe9\\"\xe9\\\\"`,
  `"http://\xe9\\\nb"`,
  `R"x(" // ${shiftJis}\n${shiftJis}\x8e)x"`,
  `/* // ${shiftJis}\n*/`,
  Buffer.from("// é\\\nb").toString("latin1"),
])("a real backslash stays as it is: %j", (text) => {
  expect(mendDoubleBytes(text)).toBe(text);
});

test.each(["1'000;", `'"';`, "// /*\n", '"/*";', "// a \\\n /*\n"])("a comment is found after %j", (code) => {
  expect(mendDoubleBytes(`${code} // ${gbk}\nb`)).toBe(`${code} // ${gbk}.\nb`);
});
