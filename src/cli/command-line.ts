// Picks a command's own flags out of its command line. The rest follows nvcc's rules, as for any other command.

import { Failure } from "../diagnostic.js";
import type { CommandFlag } from "./command-flags.js";

export class CommandLine<Name extends string> {
  /** The words that are not among these flags, up to `--`, and those after it. */
  readonly rest: string[] = [];
  readonly afterDashes: readonly string[];
  private readonly given: [name: string, value: string][] = [];

  constructor(args: readonly string[], flags: readonly (CommandFlag & { readonly name: Name })[]) {
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    this.afterDashes = args.slice(end + 1);
    const words = args.slice(0, end).reverse();
    for (let word = words.pop(); word !== undefined; word = words.pop()) {
      const [, name, attached] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
      const flag = flags.find((each) => each.name === name);
      const value = flag?.value === undefined ? attached : (attached ?? words.pop());
      if (!flag) this.rest.push(word);
      else if (flag.value === undefined && value !== undefined) throw new Failure(`'${name}' takes no value`);
      else if (flag.value !== undefined && !value) throw new Failure(`'${name}' needs a value: ${flag.value}`);
      else this.given.push([flag.name, value ?? ""]);
    }
  }

  all(name: Name): string[] {
    return this.given.flatMap(([each, value]) => (each === name ? [value] : []));
  }

  has(name: Name): boolean {
    return this.all(name).length > 0;
  }

  text(name: Name): string | undefined {
    return this.all(name).at(-1);
  }

  number(name: Name): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (Number(text) >= 0 && Number(text) < Infinity) return Number(text);
    throw new Failure(`'${text}' is not a value for '${name}'`, { advice: "Give a number that is not negative." });
  }
}
