// Compiles and links for macOS on AArch64, with LLVM's tools and Apple's open-source headers. Nothing here is run, so
// this shows only that the runtime and the generated code use no header, flag or symbol that macOS lacks.

import { cpSync, existsSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeEach, expect, test } from "vitest";
import { requireDownload } from "../support/components.js";
import { macosHeaders } from "../support/downloads.js";
import { buildFile, cupbop, requireThat, requireTool, run, scratch, succeeded } from "../support/index.js";

const sdk = path.join(scratch({ "MacOSX.sdk/usr/lib/libc++.tbd": "" }), "MacOSX.sdk");
const bin = scratch();
/** clang takes its target from the name by which it is called. */
const tool = (name: string) => path.join(bin, `arm64-apple-macos13-${name}`);
const tools = { clang: "clang", "clang++": "clang", ar: "llvm-ar", nm: "llvm-nm", libtool: "llvm-libtool-darwin" };

const flags = ["-ccbin", tool("clang++"), "-Xcompiler", "-fuse-ld=lld"];
const options = { env: { SDKROOT: sdk } };
const source = path.join(import.meta.dirname, "c_library.cu");

/** The exports of this machine's libc++ stand for those of Apple's. */
async function describeCxxLibrary(llvm: string) {
  const libraries = ["libc++.so.1", "libc++abi.so.1"].map((name) => path.join(llvm, "lib", name));
  const names = succeeded(await run(tool("nm"), ["-Dj", "--defined-only", ...libraries])).match(/^_\w+/gm) ?? [];
  return `--- !tapi-tbd
tbd-version: 4
targets: [arm64-macos]
install-name: /usr/lib/libc++.1.dylib
exports:
  - targets: [arm64-macos]
    symbols: [${names.map((name) => `_${name}`).join(", ")}]
...
`;
}

beforeEach(async (context) => {
  if (existsSync(tool("clang"))) return;
  const libc = path.join(requireDownload(context, macosHeaders), "lib/zig/libc");
  const clang = succeeded(await run(requireTool(context, "clang-19"), ["-print-prog-name=clang"])).trim();
  const llvm = path.resolve(realpathSync(clang), "../..");
  for (const part of ["bin/ld64.lld", "bin/llvm-libtool-darwin", "include/c++/v1", "lib/libc++abi.so.1"]) {
    requireThat(context, existsSync(path.join(llvm, part)), `LLVM 19 has no ${part}`);
  }
  for (const [name, program] of Object.entries(tools)) symlinkSync(path.join(llvm, "bin", program), tool(name));
  symlinkSync(path.join(libc, "include/any-macos-any"), path.join(sdk, "usr/include"));
  cpSync(path.join(libc, "darwin/libSystem.tbd"), path.join(sdk, "usr/lib/libSystem.tbd"));
  writeFileSync(path.join(sdk, "usr/lib/libc++.tbd"), await describeCxxLibrary(llvm));
});

function expectMachO(program: string) {
  expect(readFileSync(program).readUInt32LE()).toBe(0xfeedfacf);
}

test("a program links, with compiled kernels and fibers, and as old code", { timeout: 900_000 }, async () => {
  const program = await buildFile(source, [...flags, "--legacy"], { ...options, seconds: 900 });
  expectMachO(program);
  const symbols = succeeded(await run(tool("nm"), ["--demangle", program]));
  expect(symbols).toContain("__cupbop::kernels::");
  expect(symbols).toMatch(/ [TW] _?clock\n/);
  // Apple's assembler would drop whatever followed a semicolon.
  const objdump = path.join(path.dirname(realpathSync(tool("nm"))), "llvm-objdump");
  const code = succeeded(await run(objdump, ["--disassemble-symbols=___cupbop_switch_context", program]));
  expect(code.match(/\t(stp|ldp)\t/g)).toHaveLength(20);
});

test("plain cc links with the toolkit's libraries", { timeout: 900_000 }, async () => {
  const cwd = scratch({
    "blas.c": "#include <cublas_v2.h>\nint start(cublasHandle_t* handle) { return cublasCreate(handle); }\n",
  });
  const toolkit = succeeded(await cupbop(["toolkit", ...flags], { ...options, seconds: 900 })).trim();
  succeeded(await cupbop(["cc", ...flags, "-c", source, "-o", "main.o"], { ...options, cwd }));
  const search = [`-I${toolkit}/include`, `-L${toolkit}/lib64`];
  const args = ["-fuse-ld=lld", ...search, "-lcudart", "-lcublas", "main.o", "blas.c", "-o", "app"];
  succeeded(await run(tool("clang"), args, { ...options, cwd }));
  expectMachO(path.join(cwd, "app"));
});

test.each(["--kernels=checked", "--record", "--target=webgpu"])("%s is refused", async (flag) => {
  const outcome = await cupbop(["cc", ...flags, flag, source], { ...options, cwd: scratch() });
  expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining("does not work on macOS") });
});
