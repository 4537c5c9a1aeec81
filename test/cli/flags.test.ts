// The flag parser, called directly: nvcc's spellings, what is refused, a fuzz, and the reference in the docs.

import fc from "fast-check";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { Failure } from "../../src/diagnostic.js";
import { acceptedFlags, refusedFlags } from "../../src/driver/flags/inert.js";
import { allFlags, parseFlags } from "../../src/driver/flags/parse.js";
import { nvccFlags, optionsFileFlag, ownFlags } from "../../src/driver/flags/table.js";
import { splitList, splitWords } from "../../src/driver/flags/words.js";
import { chooseArchitecture, deviceArchitecture } from "../../src/driver/installation.js";
import { escapeForMake, readPrerequisites } from "../../src/driver/make-rule.js";
import { optimisesHost } from "../../src/driver/options.js";
import { root, scratch } from "../support/index.js";

const parse = (line, environment = {}) => parseFlags(typeof line === "string" ? line.split(" ") : line, environment);
const names = allFlags.flatMap((flag) => flag.names.split(" "));
const seeded = { seed: 20260101, numRuns: 3000 };

describe("spellings", () => {
  test.each([
    ["-Ia -I b -I=c --include-path d,e --include-path=f", { includePaths: ["a", "b", "c", "d", "e", "f"] }],
    ["-isystem a -isystem=b -isystem/c", { systemIncludePaths: ["a", "b", "/c"] }],
    ["-DA=1,B -U A -D C=x=y", { macros: ["-DA=1", "-DB", "-UA", "-DC=x=y"] }],
    [['-DS="a,b"', "-DT=a\\,b", '-DU=\\"c\\"', "-DV=a b"], { macros: ['-DS="a,b"', "-DT=a,b", '-DU="c"', "-DV=a b"] }],
    [["-Xcompiler", "-Wall -Wextra,-Wl\\,-z"], { hostFlags: ["-Wall", "-Wextra", "-Wl,-z"] }],
    ['-Xcompiler ,"-fPIC","-g"', { hostFlags: ["-fPIC", "-g"] }],
    ["-O2 -O 3 --optimize=1 -g -Xcompiler -O0 a.cu", { hostFlags: ["-g", "-O0", "-O1"] }],
    ["-Xcompiler -fsanitize=address,undefined,-g", { hostFlags: ["-fsanitize=address,undefined", "-g"] }],
    [['-I"a b",c', '-L"d"'], { includePaths: ["a b", "c"], libraryPaths: ["d"] }],
    ["-shared -noeh", { hostFlags: ["-fPIC", "-fno-exceptions"] }],
    ["-rdc=true -rdc=false -default-stream per-thread -default-stream legacy", { cudaMacros: [], macros: [] }],
    ["-c -dlto", { cudaMacros: ["-D__CUDACC_RDC__"] }],
    ["-ftz=false -use_fast_math", { fastMath: false }],
    ["-code-ls -arch-ls", { phase: "listArchitecturesWithCodes" }],
    ["-Werror all-warnings -Werror -Werror=format a.cu", { hostFlags: ["-Werror", "-Werror=format"] }],
    ["-arch=sm_13 -arch sm_90a -gencode arch=compute_35,code=sm_35", { architectures: [350, 900] }],
    [
      "-gencode arch=compute_52,code=sm_52 --generate-code=arch=compute_80,code=[compute_80,sm_80]",
      { architectures: [520, 800] },
    ],
    ["-lineinfo -po maxrregcount=16 -lib -link -lm", { phase: "archive", inputs: [{ kind: "library", name: "m" }] }],
    ["-dc", { phase: "compile", cudaMacros: ["-D__CUDACC_RDC__"] }],
    ["-c -M -run", { phase: "dependencies", dependencies: "all" }],
    ["-Xcompiler -MMD,-fPIC,-MF,a.d", { dependencies: "user", dependencyFile: "a.d", hostFlags: ["-fPIC"] }],
    ["--fmad=false -G", { fuseMultiplyAdd: false, deviceDebug: false }],
    ["-G --kernels fibers", { deviceDebug: true }],
    ["--default-stream per-thread", { macros: ["-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"] }],
    ["-m64 -m 64 -t0 --threads 4 -maxrregcount=32 -Xptxas -v -use_fast_math -ftz=true", { inputs: [], verbose: false }],
    ["-keep-dir d", { keepDirectory: undefined }],
    ["-keep-dir d -keep", { keepDirectory: "d" }],
    ["-fPIC -forward-unknown-to-host-compiler -march=native", { hostFlags: ["-fPIC", "-march=native"] }],
  ])("%s", (line, expected) => {
    expect(parse(line)).toMatchObject(expected);
  });

  test("inputs keep their order, and -x leaves objects alone", () => {
    expect(parse("a.cpp -lm b.o -Xlinker -z,now libc.so.6 -x cu").inputs).toEqual([
      { kind: "source", path: "a.cpp", language: "cu" },
      { kind: "library", name: "m" },
      { kind: "object", path: "b.o" },
      { kind: "linkerFlag", flag: "-z" },
      { kind: "linkerFlag", flag: "now" },
      { kind: "object", path: "libc.so.6" },
    ]);
  });

  test("the command line wins over the environment", () => {
    const environment = { CUPBOP_KERNELS: "fibers", NVCC_PREPEND_FLAGS: "-DA", NVCC_APPEND_FLAGS: "-DC" };
    expect(parse("-DB", environment)).toMatchObject({ kernels: "fibers", macros: ["-DA", "-DB", "-DC"] });
    expect(parse("--kernels compiled", environment).kernels).toBe("compiled");
    expect(() => parse("a.cu", { CUPBOP_TARGET: "fpga" })).toThrow("'fpga' is not a value for 'CUPBOP_TARGET'");
  });

  test("option files are read in place, however they were saved", () => {
    const folder = scratch({ a: '\ufeff-I"x y" \\\r\n-DB\r\n', b: "-DC" });
    const [a, b] = [path.join(folder, "a"), path.join(folder, "b")];
    expect(parse(["-DA", "-optf", `${a},${b}`, "-DD", `@${b}`])).toMatchObject({
      includePaths: ["x y"],
      macros: ["-DA", "-DB", "-DC", "-DD", "-DC"],
    });
  });

  test("the last -O decides whether host code is optimised", () => {
    const lines = ["a.cu", "-O2", "-O2 -O0", "-Xcompiler -O3"];
    expect(lines.map((line) => optimisesHost(parse(line)))).toEqual([false, true, false, true]);
  });

  test("__CUDA_ARCH__ is the newest architecture that the device could run", () => {
    expect([[], [130], [350, 520, 1200], [1200, 1000]].map(chooseArchitecture)).toEqual([
      deviceArchitecture,
      130,
      520,
      1000,
    ]);
  });

  test("no name belongs to two flags", () => {
    expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  });
});

test.each([
  ["-ptx", "cannot honour '--ptx'"],
  ["-m32", "cannot honour '-m32'"],
  ["-fPIC", "unknown flag '-fPIC'"],
  ["-o", "'-o' needs a value"],
  ["-c=1", "'-c' takes no value"],
  ["-arch=pascal", "'pascal' is not a GPU architecture"],
  ["--fmad=maybe", "'maybe' is not a value for '--fmad'"],
  ["data.txt", "what kind of file 'data.txt'"],
  ["-optf missing.rsp", "no such file: 'missing.rsp'"],
])("%s is refused by name", (line, message) => {
  expect(() => parse(line)).toThrow(message);
});

test("an option file that names itself is refused", () => {
  const file = path.join(scratch(), "loop");
  writeFileSync(file, `@${file} @${file}`);
  expect(() => parse([`@${file}`])).toThrow("name itself");
});

describe("fuzz", () => {
  const piece = fc.oneof(
    fc.constantFrom(...names),
    fc.constantFrom("a.cu", "b.o", "true", "sm_70", "arch=compute_52,code=sm_52", "c++14", "3", "constructor", ""),
    fc.constantFrom("=", ",", '"', "'", "\\", "-", "@", " ", "\0", "\n"),
    fc.string({ unit: "binary", maxLength: 6 }),
  );
  const word = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));

  test("any command line gives options or a Failure", () => {
    const property = fc.property(fc.array(fc.oneof(piece, word), { maxLength: 5 }), (args) => {
      try {
        for (const input of parse(args).inputs) if ("path" in input) expect(input.path).toMatch(/^[^-@]/);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
    });
    fc.assert(property, seeded);
  });

  test("quoted text comes back as it was", () => {
    const property = fc.property(fc.array(fc.string({ minLength: 1 })), (items) => {
      expect(splitWords(items.map((item) => `"${item.replace(/["\\]/g, "\\$&")}"`).join(" "))).toEqual(items);
      expect(splitList(items.map((item) => item.replace(/[,"\\]/g, "\\$&")).join(","))).toEqual(items);
      const paths = items.map((item) => item.replaceAll("\\", "/"));
      expect(readPrerequisites(`x: ${paths.map(escapeForMake).join(" \\\n ")}\n`)).toEqual(paths);
    });
    fc.assert(property, { ...seeded, numRuns: 500 });
  });
});

test("docs/commands.md lists the flags as they are", async () => {
  const code = (text) => `\`${text.replaceAll("|", "\\|")}\``;
  const table = (heading, rows) => [heading, "|---|---|", ...rows.map((row) => `| ${row.join(" | ")} |`)].join("\n");
  const row = ({ names, value, meaning }) => {
    const spellings = names.split(" ").filter((name, _, all) => !all.includes(`-${name}`));
    const shown = spellings.map((name) => (names.split(" ").includes(name.slice(1)) ? name.slice(1) : name));
    return [shown.map(code).join(" ") + (value ? ` ${code(value.name + (value.list ? ",…" : ""))}` : ""), meaning];
  };
  const inert = ({ reason, flags }) =>
    `- ${reason[0].toUpperCase()}${reason.slice(1)}: ${flags.map((flag) => code(flag.split(" ")[0])).join(", ")}.`;
  const file = path.join(root, "docs/commands.md");
  const sections = [
    readFileSync(file, "utf8").replace(/(?<=-->).*/s, ""),
    table("| Flag | Meaning |", ownFlags.map(row)),
    "### nvcc's flags\n\nA flag that is shown with one spelling also takes two dashes.",
    table("| Flag | Meaning |", [...nvccFlags, optionsFileFlag].map(row)),
    "### Accepted without effect",
    acceptedFlags.map(inert).join("\n"),
    "### Refused",
    refusedFlags.map(inert).join("\n"),
  ];
  await expect(await format(sections.join("\n\n"), { parser: "markdown", printWidth: 120 })).toMatchFileSnapshot(file);
});
