// What a row of the flag table says, and the effects that rows are made of.

import type { Input, Language, Options, Phase } from "../options.js";

/** The options so far, with what only has a meaning once the whole command line is known. */
export interface Reading extends Options {
  readonly files: readonly (string | Exclude<Input, { path: string }>)[];
  readonly language: Language | undefined;
  readonly keep: boolean;
  readonly forwardUnknown: boolean;
  /** Of these nvcc heeds the last that is given. */
  readonly architecture: number | undefined;
  readonly optimisation: string | undefined;
  readonly relocatable: boolean;
  readonly perThreadStream: boolean;
  readonly keepsDenormals: boolean;
}

/** What one value of a flag changes. It throws a Failure if the value is refused. */
export type Effect = (value: string, reading: Reading) => Partial<Reading>;

export interface Value {
  /** How the reference shows it. */
  readonly name: string;
  /** The only values allowed. */
  readonly choices?: readonly string[];
  /** Commas separate several values. */
  readonly list?: boolean;
  /** What may follow the short spelling directly, as in -O2. */
  readonly joined?: RegExp;
  /** The value may be left out; the next argument is taken for it only if it matches. */
  readonly optional?: RegExp;
}

export interface Flag {
  /** Long spellings first, with a space between them. */
  readonly names: string;
  readonly value?: Value;
  readonly meaning: string;
  readonly effect: Effect;
}

type ListName = { [K in keyof Reading]: Reading[K] extends readonly string[] ? K : never }[keyof Reading];
type TextName = { [K in keyof Reading]: string extends Reading[K] ? K : never }[keyof Reading];

export const nothing: Effect = () => ({});

export function set(changes: Partial<Reading>): Effect {
  return () => changes;
}

export function setText(name: TextName): Effect {
  return (value) => ({ [name]: value });
}

export function append(name: ListName, items: (value: string) => readonly string[] = (value) => [value]): Effect {
  return (value, reading) => ({ [name]: [...reading[name], ...items(value)] });
}

export function both(first: Effect, second: Effect): Effect {
  return (value, reading) => ({ ...first(value, reading), ...second(value, reading) });
}

/** The value and the effect of a flag that takes one of a few words. */
export function choice<Word extends string>(
  choices: readonly Word[],
  effect: (value: Word, reading: Reading) => Partial<Reading>,
): Pick<Flag, "value" | "effect"> {
  // The parser has checked the value against `choices`.
  return { value: { name: choices.join("|"), choices }, effect: effect as Effect };
}

const phasesInOrder: readonly Phase[] = [
  "version",
  "listArchitecturesWithCodes",
  "listArchitectures",
  "listCodes",
  "dependencies",
  "preprocess",
  "translate",
  "compile",
  "archive",
  "deviceLink",
  "run",
  "link",
];

/** Of several phases, the earliest counts. */
export function stopAfter(phase: Phase): Effect {
  return (_, reading) => (phasesInOrder.indexOf(phase) < phasesInOrder.indexOf(reading.phase) ? { phase } : {});
}
