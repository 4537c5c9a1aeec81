// Reads a command line by nvcc's rules. A flag has a long and a short spelling. Its value follows `=` or is the next
// argument, and some take it directly, as in -O2. A whole name wins over such a prefix: -lineinfo links no library.

import { existsSync, readFileSync, statSync } from "node:fs";
import { Failure } from "../../diagnostic.js";
import { defaultOptions, type Input, type Language, type Options } from "../options.js";
import { checkInputExists, checkSourceText } from "../source-file.js";
import { type Effect, type Flag, nothing, type Reading } from "./flag.js";
import { acceptedFlags, type InertFlags, refusedFlags } from "./inert.js";
import { addLinkerFlags, nvccFlags, optionsFileFlag, ownFlags } from "./table.js";
import { splitList, splitWords } from "./words.js";

type Environment = Readonly<Record<string, string | undefined>>;

const maximumOptionFiles = 256;
export const flagsInEnvironment = { CUPBOP_KERNELS: "--kernels", CUPBOP_TARGET: "--target", CUPBOP_CPU: "--cpu" };
export const objectName = /\.(o|obj|lo|a|lib|dylib|so(\.[\d.]+)?|\w+_o)$/;
const languages: readonly (readonly [Language, RegExp])[] = [
  ["cu", /\.(cu|CU)$/],
  ["c++", /\.(cpp|cc|cxx|c\+\+|C|CPP|ii)$/],
  ["c", /\.[ci]$/],
];

const blankReading: Reading = {
  ...defaultOptions,
  files: [],
  language: undefined,
  keep: false,
  forwardUnknown: false,
  architecture: undefined,
  optimisation: undefined,
  relocatable: false,
  perThreadStream: false,
  keepsDenormals: false,
};

function inertRows(groups: readonly InertFlags[], effect: (name: string, reason: string) => Effect): Flag[] {
  return groups.flatMap(({ reason, flags }) =>
    flags.map((text) => ({
      names: text.replace(" =", ""),
      meaning: reason,
      effect: effect(text.replace(/ .*/, ""), reason),
      ...(text.endsWith("=") && { value: { name: "VALUE", joined: /^\d+$/ } }),
    })),
  );
}

export const allFlags: readonly Flag[] = [
  ...ownFlags,
  ...nvccFlags,
  optionsFileFlag,
  ...inertRows(acceptedFlags, () => nothing),
  ...inertRows(refusedFlags, (name, reason) => () => {
    throw new Failure(`cupbop cannot honour '${name}': ${reason}`);
  }),
];

const flagsByName = new Map(allFlags.flatMap((flag) => flag.names.split(" ").map((name) => [name, flag] as const)));

interface Match {
  readonly flag: Flag;
  readonly name: string;
  /** The value, if it is part of the same argument. */
  readonly attached: string | undefined;
}

export function parseFlags(args: readonly string[], environment: Environment = process.env): Options {
  const words = [
    ...splitWords(environment.NVCC_PREPEND_FLAGS ?? ""),
    ...args,
    ...splitWords(environment.NVCC_APPEND_FLAGS ?? ""),
  ].reverse();
  const unknown: string[] = [];
  let reading = startReading(environment);
  let optionFiles = 0;

  function expand(path: string): void {
    if (++optionFiles > maximumOptionFiles) {
      throw new Failure(`more than ${maximumOptionFiles} option files were named; does '${path}' name itself?`);
    }
    for (const word of readOptionFile(path).reverse()) words.push(word);
  }

  for (let word = words.pop(); word !== undefined; word = words.pop()) {
    if (word.includes("\0")) throw new Failure("an argument holds a NUL byte");
    const match = isFile(word) ? undefined : matchFlag(word);
    if (match?.flag === optionsFileFlag) {
      valuesOf(match, words).reverse().forEach(expand);
    } else if (match !== undefined) {
      reading = apply(match, words, reading);
    } else if (isFile(word)) {
      reading = { ...reading, files: word === "" ? reading.files : [...reading.files, word] };
    } else if (word.startsWith("@")) {
      expand(word.slice(1));
    } else {
      unknown.push(word);
      reading = { ...reading, ...forward(word, reading) };
    }
  }
  if (unknown[0] !== undefined && !reading.forwardUnknown) throw unknownFlag(unknown[0]);
  return finish(adoptDependencyFlags(reading));
}

function startReading(environment: Environment): Reading {
  let reading = blankReading;
  for (const [name, flagName] of Object.entries(flagsInEnvironment)) {
    const [flag, attached] = [flagsByName.get(flagName), environment[name]];
    if (flag !== undefined && attached) reading = apply({ flag, name, attached }, [], reading);
  }
  return reading;
}

/** A source's name may start like a flag, as long as that source exists. */
function isFile(word: string): boolean {
  return !/^(-.|@)/s.test(word) || (languageOf(word) !== undefined && existsSync(word));
}

function matchFlag(word: string): Match | undefined {
  const [, name = "", attached] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
  const whole = flagsByName.get(name);
  if (whole !== undefined) return { flag: whole, name, attached };
  for (const prefix of ["-isystem", word.slice(0, 2)]) {
    const [flag, rest] = [flagsByName.get(prefix), word.slice(prefix.length)];
    if (word.startsWith(prefix) && flag?.value?.joined?.test(rest)) return { flag, name: prefix, attached: rest };
  }
  return undefined;
}

function apply(match: Match, words: string[], reading: Reading): Reading {
  return valuesOf(match, words).reduce((sofar, value) => ({ ...sofar, ...match.flag.effect(value, sofar) }), reading);
}

/** The values to give a flag's effect. `words` holds the rest of the command line, with the next argument last. */
function valuesOf({ flag: { value }, name, attached }: Match, words: string[]): string[] {
  if (value === undefined) {
    if (attached !== undefined) throw new Failure(`'${name}' takes no value`);
    return [""];
  }
  if (attached === undefined && value.optional?.test(words.at(-1) ?? "") === false) return [""];
  const text = attached ?? words.pop();
  if (text === undefined || (text === "" && !value.list)) throw new Failure(`'${name}' needs a value: ${value.name}`);
  if (text.includes("\0")) throw new Failure(`the value of '${name}' holds a NUL byte`);
  if (value.choices?.includes(text) === false) {
    throw new Failure(`'${text}' is not a value for '${name}'`, { advice: `Choose from ${value.choices.join(", ")}.` });
  }
  if (!value.list) return [text];
  if (!/^(DIR|FILE)$/.test(value.name)) return splitList(text);
  return existsSync(text) ? [text] : splitList(text).map((path) => path.replace(/^"(.+)"$/s, "$1"));
}

function readOptionFile(path: string): string[] {
  checkInputExists(path);
  checkSourceText(path);
  if (statSync(path).isCharacterDevice()) throw new Failure(`'${path}' is a device, not an option file`);
  return splitWords(new TextDecoder().decode(readFileSync(path)));
}

function forward(word: string, reading: Reading): Partial<Reading> {
  if (word.startsWith("-Wl,")) return addLinkerFlags(word.slice(4).replaceAll(",", " "), reading);
  return { hostFlags: [...reading.hostFlags, word] };
}

function unknownFlag(word: string): Failure {
  return new Failure(`unknown flag '${word}'`, {
    advice: `If it is meant for the host compiler, write '-Xcompiler ${word}'. With 'cupbop run', the program's own arguments follow '--'.`,
  });
}

/** The host compiler never sees a CUDA source whole, so a rule that is asked of it is ours to write. */
function adoptDependencyFlags(given: Reading): Reading {
  const words = given.hostFlags.toReversed();
  let reading: Reading = { ...given, hostFlags: [] };
  for (let word = words.pop(); word !== undefined; word = words.pop()) {
    const match = word.startsWith("-M") ? matchFlag(word) : undefined;
    reading = match ? apply(match, words, reading) : { ...reading, hostFlags: [...reading.hostFlags, word] };
  }
  return reading;
}

function finish(reading: Reading): Options {
  const { files, language, keep, architecture, optimisation, relocatable, perThreadStream, ...options } = reading;
  const mayBeProgram = options.phase === "run" && files.length === 1;
  return {
    ...options,
    inputs: files.map((file) => (typeof file === "string" ? classify(file, language, mayBeProgram) : file)),
    architectures: [...options.architectures, ...(architecture === undefined ? [] : [architecture])],
    hostFlags: [...options.hostFlags, ...(optimisation === undefined ? [] : [optimisation])],
    cudaMacros: [...options.cudaMacros, ...(relocatable ? ["-D__CUDACC_RDC__"] : [])],
    macros: [...options.macros, ...(perThreadStream ? ["-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"] : [])],
    fastMath: options.fastMath && !options.keepsDenormals,
    // Many Makefiles give -G always, and their users are not debugging.
    deviceDebug: options.deviceDebug && options.kernels === "fibers",
    // The build compiles what -cuda writes with flags of its own, and compiled kernels need ours.
    kernels: options.phase === "translate" ? "fibers" : options.kernels,
    keepDirectory: keep ? (options.keepDirectory ?? ".") : undefined,
  };
}

export function languageOf(path: string): Language | undefined {
  return languages.find(([, suffix]) => suffix.test(path))?.[0];
}

function classify(file: string, forced: Language | undefined, mayBeProgram: boolean): Input {
  const path = /^[-@]/.test(file) ? `./${file}` : file;
  if (objectName.test(path)) return { kind: "object", path };
  const language = forced ?? languageOf(path);
  if (language !== undefined) return { kind: "source", path, language };
  if (mayBeProgram) return { kind: "object", path };
  throw new Failure(`cannot tell what kind of file '${file}' is`, {
    advice:
      "Sources end in .cu, .cpp or .c, or are named with '-x cu'. With 'cupbop run', the program's own arguments follow '--'.",
  });
}
