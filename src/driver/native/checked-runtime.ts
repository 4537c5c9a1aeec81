// Keeps the program's hooks out of the runtime. Where both instantiate one template of the standard library, the linker
// keeps the program's copy, and its hooks would enter the checker while that holds its own lock. So in the archive of a
// checked program, the runtime's copies get names of their own.

import { writeFileSync } from "node:fs";
import { scratchFile } from "../lifetime.js";
import { runTool } from "../tool.js";
import { findBinaryTool, type HostCompiler } from "./host-compiler.js";

/** In nm's portable format: a weak function in `std` or `__gnu_cxx`, or the group of a constructor's variants. */
const standardFunction = /^_ZZ?N?K?(?:S[tabs]|9__gnu_cxx)\S*(?= [Wn] )/gm;

export async function renameStandardFunctions(compiler: HostCompiler, archive: string): Promise<void> {
  const { stdout } = await runTool(findBinaryTool(compiler, "nm"), ["-P", archive]);
  const names = new Set(stdout.toString().match(standardFunction));
  const list = scratchFile(".names");
  writeFileSync(list, [...names].map((name) => `${name} ${name}.runtime\n`).join(""));
  await runTool(findBinaryTool(compiler, "objcopy"), [`--redefine-syms=${list}`, archive]);
}
