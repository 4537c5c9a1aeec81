// Makes the folder that stands in for an installed CUDA toolkit. Builds remember its path, so that depends only on
// where cupbop is installed and on what was asked for, and it is never evicted. Its programs are launchers that call
// us. Its libraries are linker scripts that name the runtime, a static library, and what that needs in turn: so plain
// gcc can link, and the result needs nothing of ours to run.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { Failure } from "../../diagnostic.js";
import { keyOf, toolsFolder } from "../cache.js";
import { flagsInEnvironment, parseFlags } from "../flags/parse.js";
import { commandScript, cudaVersion, includeFolder, packageFolder, runtimeFolder } from "../installation.js";
import { removeOnExit, scratchFile } from "../lifetime.js";
import type { Log } from "../log.js";
import { toolkitLibraries } from "../native/foreign-toolkit.js";
import { standInsFolderName } from "../search-path.js";
import { openToolchain, type Toolchain } from "../toolchain.js";
import { compilersOnPath } from "./environment.js";
import { settingsName, thisBuildOfCupbop, type Toolkit, type ToolkitSettings } from "./settings.js";

/** What a path may hold if it is to pass through PATH, make and the shell as one word. */
const plainPath = /^[\w@+,./\u0080-\uffff-]+$/;

/** A link that has NVIDIA's runtime beside one of our other libraries would otherwise take some functions from each. */
const refusalOfNvidiasRuntime =
  'ASSERT(!DEFINED(__cudaRegisterFatBinary), "cupbop: this link has the libcudart of NVIDIA. Link with that of cupbop, in the lib64 of its toolkit.");\n';

/** Every toolkit has both, so NVIDIA's cannot be found for one alone. Their scripts keep to what any linker reads. */
const partsOfRuntime = ["cudart", "cudadevrt"];

/** Gives the toolkit for some flags, with its contents up to date. */
export async function openToolkit(givenFlags: readonly string[], log: Log): Promise<Toolkit> {
  const options = parseFlags(givenFlags);
  if (options.phase !== "link" || options.output !== undefined || options.inputs.some((input) => "path" in input)) {
    throw new Failure("these flags are added to every nvcc command, so they can name no file, output or phase", {
      advice: "The build's command follows '--', as in 'cupbop exec --legacy -- make'.",
    });
  }
  // Defaults from the environment are written down, as the folder may be used from another one.
  const defaults = Object.entries(flagsInEnvironment).flatMap(([name, flag]) =>
    process.env[name] ? [`${flag}=${process.env[name]}`] : [],
  );
  const flags = [...defaults, ...givenFlags];
  const { CUPBOP_CXX, NVCC_CCBIN, CXX } = process.env;
  const key = keyOf(packageFolder, flags, CUPBOP_CXX, NVCC_CCBIN, CXX);
  const folder = join(toolsFolder(), `toolkit-${key.slice(0, 12)}`);
  if (!plainPath.test(folder)) {
    throw new Failure(`the toolkit's path '${folder}' has a space or a sign that Makefiles cannot pass on`, {
      advice: "Set CUPBOP_CACHE to a folder with a plain path.",
    });
  }
  return fillToolkit(folder, flags, log);
}

export async function fillToolkit(folder: string, flags: readonly string[], log: Log): Promise<Toolkit> {
  const toolchain = await openToolchain(parseFlags(flags), log);
  const runtime = await toolchain.runtimeOperands?.();
  const settings: ToolkitSettings = { flags, linksWithHostTools: runtime !== undefined, madeBy: thisBuildOfCupbop() };
  const { archives, refusals } = await toolchain.prepareLibraries();
  const operands = [...archives, ...(runtime ?? [])];
  if (toolchain.joinArchives === undefined) writeScripts(join(folder, "lib64"), operands, refusals);
  else await writeArchives(join(folder, "lib64"), operands, toolchain.joinArchives);
  writeLink(join(folder, "lib"), "lib64");
  writeLink(join(folder, "include"), includeFolder);
  writeLauncher(join(folder, "bin", "nvcc"));
  for (const path of compilersOnPath()) writeLauncher(join(folder, standInsFolderName, basename(path)));
  writeFile(join(folder, "toolkit.mk"), fs.readFileSync(join(runtimeFolder, "toolkit.mk")));
  // CMake knows a toolkit by this folder, and older tools read the version from this file.
  fs.mkdirSync(join(folder, "nvvm", "libdevice"), { recursive: true });
  writeFile(join(folder, "version.txt"), `CUDA Version ${Object.values(cudaVersion).join(".")}\n`);
  writeFile(join(folder, settingsName), JSON.stringify(settings));
  return { ...settings, folder };
}

/** The runtime's archives are copied, since the cache may evict them. */
function writeScripts(folder: string, runtime: readonly string[], refusals: readonly string[]): void {
  const operands = runtime.map((operand) => {
    if (operand.startsWith("-l")) return operand;
    const copy = join(folder, basename(operand));
    writeFile(copy, fs.readFileSync(operand));
    return `"${copy}"`;
  });
  const group = `/* cupbop's runtime stands in for this library. */\nGROUP(${operands.join(" ")} -lstdc++)\n${refusals.join("")}`;
  for (const name of toolkitLibraries) {
    const script = partsOfRuntime.includes(name) ? group : group + refusalOfNvidiasRuntime;
    for (const file of filesOfLibrary(name)) writeFile(join(folder, file), script);
  }
}

/** For a linker that reads no scripts, each library is a link to one archive of everything. */
async function writeArchives(
  folder: string,
  archives: readonly string[],
  joinArchives: NonNullable<Toolchain["joinArchives"]>,
): Promise<void> {
  const joined = scratchFile(".a");
  await joinArchives(archives, joined);
  writeFile(join(folder, "libcupbop.a"), fs.readFileSync(joined));
  for (const file of toolkitLibraries.flatMap(filesOfLibrary)) writeLink(join(folder, file), "libcupbop.a");
}

function filesOfLibrary(name: string): string[] {
  return [`lib${name}.so`, `lib${name}.a`, `lib${name}_static.a`];
}

function writeLauncher(path: string): void {
  const words = [process.execPath, commandScript, "stand-in", dirname(dirname(path)), basename(path)];
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  writeFile(path, `#!/bin/sh\nexec ${quoted.join(" ")} "$@"\n`, 0o755);
}

/** A file that is right already keeps its time, or make would build again all that depends on it. */
function writeFile(path: string, contents: string | Buffer, mode = 0o644): void {
  if (fs.existsSync(path) && fs.readFileSync(path).equals(Buffer.from(contents))) return;
  replace(path, (draft) => fs.writeFileSync(draft, contents, { mode }));
}

function writeLink(path: string, target: string): void {
  if (!fs.existsSync(path)) replace(path, (draft) => fs.symlinkSync(target, draft));
}

/** Other builds may be using the folder, so each file changes in one step. */
function replace(path: string, write: (draft: string) => void): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}.draft`);
  const placed = removeOnExit(draft);
  write(draft);
  fs.renameSync(draft, path);
  placed();
}
