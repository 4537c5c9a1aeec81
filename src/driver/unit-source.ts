// Reads a CUDA source into one scanned, preprocessed text. Only a program that tests `__CUDA_ARCH__` pays for nvcc's
// second pass of the preprocessor.

import { readFileSync, statSync } from "node:fs";
import { Failure } from "../diagnostic.js";
import { adoptHeaders, type Program, scan } from "../frontend/scan.js";
import { includedFiles, type Token, tokenize } from "../frontend/tokens.js";
import { applyEdits } from "../transform/source/edit.js";
import { translateInlinePtx } from "../transform/source/ptx/index.js";
import { mergeSides } from "../transform/source/sides/merge.js";
import { includeFolder } from "./installation.js";
import { isUsersFile } from "./libraries/compiling.js";
import type { Options } from "./options.js";
import type { Toolchain } from "./toolchain.js";

export interface ScannedSource {
  /** Preprocessed, and good for both host and device. */
  readonly text: string;
  readonly program: Program;
  /** What the device sees, which is `program` unless that was merged from two passes. */
  readonly device: Program;
  /** Whether `text` is the host's pass of the preprocessor, unchanged. */
  readonly isVerbatim: boolean;
}

const architectureMacro = /__CUDA_ARCH__|CUB_PTX_ARCH/;
const targetMacro = /\bNV_(IF|IF_ELSE|DISPATCH)_TARGET\b/;
/** Projects carry their own copies of Eigen, whose classes differ between the two passes. */
const eigenHeader = /(^|\/)Eigen\/(CXX11\/)?(src\/|\w+$)/;

/** The system's libraries, ours and Eigen are right on a CPU as the host sees them. */
const isUsersCuda = (file: string): boolean => isUsersFile(file) && !eigenHeader.test(file);

export async function readSource(source: string, options: Options, toolchain: Toolchain): Promise<ScannedSource> {
  if (statSync(source).isFIFO()) {
    throw new Failure(`'${source}' is a pipe, but a CUDA source is read more than once`, {
      advice: "Save it in a file, or give it to 'cupbop cc -x cu -' as standard input.",
    });
  }
  const hostText = await toolchain.preprocess(source, "host");
  // clang lists "<built-in>" and "<command line>" as if they were files.
  const files = [source, ...includedFiles(hostText).filter((file) => !file.startsWith("<"))];
  const own = files.filter(isUsersCuda);
  if (files.includes(`${includeFolder}/nv/target`)) refuseTargetMacros(own);
  const deviceText = testsArchitecture(own, options) ? await toolchain.preprocess(source, "device") : hostText;
  const { text, program } = scanWithoutPtx(hostText, source, deviceText !== hostText);
  if (deviceText === hostText || !program.syntax.balanced) {
    return { text, program, device: program, isVerbatim: text === hostText };
  }

  const device = scanWithoutPtx(deviceText, source, false);
  // Only the device's text can show the host compiler where its bracket is missing.
  if (!device.program.syntax.balanced) return { ...device, device: device.program, isVerbatim: false };
  const merged = mergeSides(program, device.program);
  // The first line is the marker that names the source.
  const whole = hostText.slice(0, hostText.indexOf("\n") + 1) + merged.text;
  return { text: whole, program: scanText(whole, source), device: merged.device, isVerbatim: false };
}

function scanText(preprocessed: string, source: string): Program {
  return scan(adoptHeaders(tokenize(preprocessed, source), isUsersCuda));
}

function scanWithoutPtx(
  preprocessed: string,
  source: string,
  isForHost: boolean,
): Pick<ScannedSource, "text" | "program"> {
  const program = scanText(preprocessed, source);
  const edits = translateInlinePtx(program, isForHost);
  if (edits.length === 0) return { text: preprocessed, program };
  const text = applyEdits(preprocessed, edits);
  return { text, program: scanText(text, source) };
}

/** A file's text, or nothing if it cannot be read again, as when its name is not UTF-8 and has lost bytes. */
function textOf(file: string): string | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "latin1") : undefined;
}

function testsArchitecture(files: readonly string[], options: Options): boolean {
  const texts = [...options.macros, ...options.hostFlags, ...files.map(textOf)];
  return texts.some((text) => text === undefined || architectureMacro.test(text));
}

/** CCCL must always take these macros for the host's, and they cannot tell its code from the user's. */
function refuseTargetMacros(files: readonly string[]): void {
  for (const file of files) {
    const text = textOf(file) ?? "";
    const isUse = (token: Token): boolean => token.kind !== "string" && targetMacro.test(token.text);
    const location = targetMacro.test(text) ? tokenize(text, file).find(isUse) : undefined;
    if (location === undefined) continue;
    throw new Failure(`cupbop does not support ${targetMacro.exec(location.text)?.[0]}`, {
      location,
      advice: "Test __CUDA_ARCH__ with #if instead.",
    });
  }
}
