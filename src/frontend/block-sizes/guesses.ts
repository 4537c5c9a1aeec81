// Guesses what an expression of host code may be worth, from its tokens alone. A name is worth whatever is assigned to
// it, the latest assignment first, and a parameter whatever its callers pass. Conditions are ignored. A number is
// held as the dim3 that it converts to, so there is one kind of value.

import { axes, mostThreads, warpSize } from "../../ir/block.js";
import type { BlockSize } from "../../ir/kernel.js";
import type { Span } from "../scan/syntax.js";
import type { Outline } from "./outline.js";

/** The most likely first. Empty when nothing is known. */
export type Guesses = readonly BlockSize[];

type Arithmetic = (a: number, b: number) => number;

/** By rising precedence. */
const operators: readonly ReadonlyMap<string, Arithmetic>[] = [
  new Map([["|", (a, b) => a | b]]),
  new Map([["&", (a, b) => a & b]]),
  new Map([
    ["<<", (a, b) => a << b],
    [">>", (a, b) => a >> b],
  ]),
  new Map([
    ["+", (a, b) => a + b],
    ["-", (a, b) => a - b],
  ]),
  new Map([
    ["*", (a, b) => a * b],
    ["/", (a, b) => Math.trunc(a / b)],
    ["%", (a, b) => a % b],
  ]),
];

/** Fields of cudaDeviceProp. */
const deviceLimits = new Map([
  ["maxThreadsPerBlock", mostThreads],
  ["maxThreadsDim", mostThreads],
  ["warpSize", warpSize],
]);

const keepsValue = /^(?:static_cast|int|unsigned|uint|long|float|double|size_t|u?int(?:32|64)_t|ceilf?|floorf?)$/;
const beforeExpression = new Set(["return", "else", "do", "case"]);

const mostGuesses = 4;
// These bound the time and the stack that one guess takes, whatever the program does.
const mostSteps = 200;
const mostMentions = 64;

export const scalar = (x: number): BlockSize => ({ x, y: 1, z: 1 });

export function distinct(guesses: Guesses): Guesses {
  return [...new Map(guesses.map((size) => [`${size.x} ${size.y} ${size.z}`, size])).values()];
}

/** Pairs first guess with first and second with second, since `n * n` is never one `n` times another. */
function combine(left: Guesses, right: Guesses, merge: (a: BlockSize, b: BlockSize) => BlockSize): Guesses {
  return (left.length > right.length ? left : right).flatMap((_, i) => {
    const [a, b] = [left[i] ?? left.at(-1), right[i] ?? right.at(-1)];
    return a && b ? [merge(a, b)] : [];
  });
}

const calculate = (left: Guesses, right: Guesses, operation: Arithmetic): Guesses =>
  combine(left, right, (a, b) => scalar(operation(a.x, b.x)));

const withAxis = (sizes: Guesses, axis: keyof BlockSize, values: Guesses): Guesses =>
  combine(sizes, values, (size, value) => ({ ...size, [axis]: value.x }));

function literal(text: string): Guesses {
  const digits = text.replaceAll("'", "").replace(/^0x/i.test(text) ? /[ul]+$/i : /[ulf]+$/i, "");
  const value = Number(digits.replace(/^0(?=\d+$)/, "0o"));
  return Number.isNaN(value) ? [] : [scalar(value)];
}

/** `complete` says that every part of the expression had a guess, so that no other value is likely. */
export function guessValue(code: Outline, span: Span): { readonly guesses: Guesses; readonly complete: boolean } {
  const guesser = new Guesser(code);
  return { guesses: guesser.expression(span), complete: guesser.complete };
}

class Guesser {
  complete = true;
  private steps = 0;
  /** The names being looked up, so that `n = n / 2` ends. */
  private readonly pending = new Set<number>();

  constructor(private readonly code: Outline) {}

  expression(span: Span): Guesses {
    if (span.start >= span.end) return [];
    const outermost = [...this.code.outermost(span)];
    const exhausted = ++this.steps > mostSteps;
    const guesses = exhausted
      ? []
      : (this.choice(span, outermost) ?? this.binary(span, outermost) ?? this.operand(span));
    this.complete &&= guesses.length > 0;
    return distinct(guesses).slice(0, mostGuesses);
  }

  /** `c ? a : b` is either arm, and `v = a` is `a`. */
  private choice({ end }: Span, outermost: readonly number[]): Guesses | undefined {
    const marks = outermost.filter((at) => ["?", ":", "="].includes(this.code.text(at)));
    if (marks.length === 0) return undefined;
    const arms = marks.map((mark, i) => ({ start: mark + 1, end: marks[i + 1] ?? end }));
    return arms.filter((arm) => !["?", "="].includes(this.code.text(arm.end))).flatMap((arm) => this.expression(arm));
  }

  private binary({ start, end }: Span, outermost: readonly number[]): Guesses | undefined {
    for (const level of operators) {
      const at = outermost.findLast((each) => each > start && level.has(this.code.text(each))) ?? -1;
      const operation = level.get(this.code.text(at));
      if (operation)
        return calculate(this.expression({ start, end: at }), this.expression({ start: at + 1, end }), operation);
    }
    return undefined;
  }

  private operand({ start, end }: Span): Guesses {
    const { code } = this;
    const last = end - 1;
    const opener = code.partner(last);
    if (opener === start && opener < last) return this.dimensions(opener);
    if (code.text(start) === "(") return this.expression({ start: code.next(start), end });
    if (code.text(last) === "]") return this.expression({ start, end: opener });
    if (opener > start && opener < last) return this.call(start, opener);
    if (!code.isWord(last)) return start === last ? literal(code.text(last)) : [];

    const axis = axes.find((each) => each === code.text(last) && code.text(last - 1) === ".");
    if (axis) return this.expression({ start, end: last - 1 }).map((size) => scalar(size[axis]));
    const limit = start < last ? deviceLimits.get(code.text(last)) : undefined;
    return limit === undefined ? this.variable(last) : [scalar(limit)];
  }

  /** The arguments of a dim3's constructor, or one expression in brackets. */
  private dimensions(opener: number): Guesses {
    const [x = [], y, z] = this.code.list(opener).map((part) => this.expression(part));
    const flat = y ? withAxis(x, "y", y) : x;
    return z ? withAxis(flat, "z", z) : flat;
  }

  private call(start: number, opener: number): Guesses {
    const { code } = this;
    let callee = start;
    while (callee < opener - 1 && code.text(callee + 1) !== "<") callee++;
    const name = code.text(callee);
    if (name === "dim3" || name === "make_uint3" || keepsValue.test(name)) return this.dimensions(opener);
    if (name === "sqrt" || name === "sqrtf") return this.dimensions(opener).map(({ x }) => scalar(Math.sqrt(x)));

    const extreme = /^[a-z]{0,2}(min|max)f?$/i.exec(name)?.[1]?.toLowerCase();
    if (extreme === undefined) return this.results(name);
    const [a = [], b = []] = code.list(opener).map((part) => this.expression(part));
    if (a.length > 0 && b.length > 0) return calculate(a, b, extreme === "min" ? Math.min : Math.max);
    // Problems are large, so an upper limit is usually reached and a lower one is not.
    return extreme === "min" ? [...a, ...b] : [];
  }

  /** What the functions of this name return. */
  private results(name: string): Guesses {
    const { code } = this;
    const bodies = code.definitions(name).flatMap((parameters) => code.bodyAfter(parameters) ?? []);
    const returns = bodies.flatMap((body) => code.uses("return", body));
    return returns.flatMap((at) => this.expression(code.until(at + 1, [";"])));
  }

  private variable(use: number): Guesses {
    if (this.pending.has(use)) return [];
    this.pending.add(use);
    const mentions = this.mentions(use);
    let guesses: Guesses = mentions.flatMap((at) => this.assigned(at));
    for (const axis of axes) {
      const writes = mentions.filter((at) => [1, 2, 3].map((i) => this.code.text(at + i)).join("") === `.${axis}=`);
      const values = writes.flatMap((at) => this.assigned(at + 2));
      if (writes.length > 0)
        guesses = withAxis(guesses.length > 0 || axis !== "x" ? guesses : [scalar(1)], axis, values);
    }
    this.pending.delete(use);
    return guesses;
  }

  /** Where the variable may get its value: since its declaration if it is local, and else anywhere. */
  private mentions(use: number): number[] {
    const { code } = this;
    const name = code.text(use);
    const isMember = [".", "->", "::"].includes(code.text(use - 1));
    const start = isMember ? use : (code.functionAround(use)?.start ?? use);
    const local = code.uses(name, { start, end: use }).toReversed();
    const declaration = local.find((at) => this.declares(at) && this.isInScope(at, use));
    if (declaration !== undefined) {
      return local.filter((at) => at === declaration || (at > declaration && !this.declares(at)));
    }
    const earliest = code.uses(name).slice(0, mostMentions).reverse();
    return earliest.filter((at) => !this.declares(at) || code.functionAround(at) === undefined);
  }

  private isInScope(declaration: number, use: number): boolean {
    const opener = this.code.parent(declaration);
    return this.code.text(opener) !== "{" || use < this.code.partner(opener);
  }

  private declares(at: number): boolean {
    const { code } = this;
    const before = code.text(at - 1);
    if (before === ",") return code.text(code.parent(at)) !== "(" && ["=", "(", "{", ";"].includes(code.text(at + 1));
    if (before === "&") return code.isWord(at - 2) && code.bodyAfter(code.parent(at)) !== undefined;
    return code.isWord(at - 1) && !beforeExpression.has(before);
  }

  /** The values that one mention of a variable gives it. */
  private assigned(at: number): Guesses {
    const { code } = this;
    const after = code.text(at + 1);
    const passed = this.declares(at) ? this.passed(at) : this.passedBack(at);
    if (after === "=") return [...passed, ...this.expression(code.until(at + 2, [",", ";", ...this.endOfDefault(at)]))];
    const isInitialised =
      (after === "(" || after === "{") && (this.declares(at) || [":", ","].includes(code.text(at - 1)));
    return isInitialised ? this.dimensions(at + 1) : passed;
  }

  private endOfDefault(at: number): string[] {
    return this.templateParameter(at) < 0 ? [] : [">"];
  }

  /** The position of a token's parameter in the `template <…>` of its function, or -1. */
  private templateParameter(at: number): number {
    const keyword = this.code.uses("template").findLast((each) => each < at);
    return keyword === undefined ? -1 : indexOf(at, this.code.templateArguments(keyword));
  }

  /** What callers pass for a parameter or template parameter. */
  private passed(parameter: number): Guesses {
    const { code } = this;
    const position = this.templateParameter(parameter);
    const opener = position < 0 ? code.parent(parameter) : code.until(parameter, ["(", "{"]).end;
    if (code.bodyAfter(opener) === undefined) return [];
    const index = position < 0 ? indexOf(parameter, code.list(opener)) : position;
    return code.uses(code.text(opener - 1)).flatMap((call) => {
      const open = code.afterTerm(call);
      if (code.text(open) !== "(" || this.declares(call)) return [];
      const argument = (position < 0 ? code.list(open) : code.templateArguments(call))[index];
      return argument ? this.expression(argument) : [];
    });
  }

  /** What a function assigns to an argument that it takes by reference. */
  private passedBack(argument: number): Guesses {
    const { code } = this;
    const call = code.parent(argument);
    if (code.text(call) !== "(" || !code.isWord(call - 1) || !code.isWord(argument)) return [];
    const [parameters] = code.definitions(code.text(call - 1));
    if (parameters === undefined) return [];
    const body = code.bodyAfter(parameters);
    const parameter = code.list(parameters)[indexOf(argument, code.list(call))];
    if (!body || !parameter || code.text(parameter.end - 2) !== "&") return [];
    const writes = code.uses(code.text(parameter.end - 1), body).filter((at) => code.text(at + 1) === "=");
    return writes.flatMap((at) => this.expression(code.until(at + 2, [",", ";"])));
  }
}

const indexOf = (at: number, parts: readonly Span[]): number =>
  parts.findIndex(({ start, end }) => start <= at && at < end);
