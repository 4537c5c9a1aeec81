// Describes the addresses of a gang's lanes in the most particular of the forms of cupbop/simd/memory.h that fits.

import { binary, constant, convert } from "../../ir/build.js";
import type { Access, Expression, StatementOf } from "../../ir/kernel.js";
import { bitsOf, isInteger } from "../../ir/types.js";
import { type AddressParts, joinTerms, splitTerms, strideOf, type Term } from "../../transform/gang/terms.js";
import { splitAddress } from "../../transform/addresses.js";
import { rowsOf } from "../../transform/gang/layout.js";
import { type Origin, originOf } from "../../transform/gang/origins.js";
import type { Plan } from "../../transform/gang/plan.js";
import { isLevel, isUniform, largestStep } from "../../transform/gang/shapes.js";
import type { Effort } from "./effort.js";
import type { Expressions, Running } from "./expressions.js";
import { atom, call, type Code } from "./syntax.js";

/** The scales that a gather instruction takes. */
const gatherScales = [8, 4, 2, 1];

/** In bytes from one lane to the next. */
const widestStream = 16;

/** Stores beyond this many share them. */
export const mostPatterns = 16;

/** What is known of addresses that have no regular form. */
interface Outlook {
  /** Whether they are in shared or private storage. */
  readonly small: boolean;
  readonly origin: Origin;
  /** Whether the access keeps a `Pattern`. */
  readonly remembers: boolean;
}

const isWide = ({ type }: Expression): boolean => isInteger(type) && bitsOf(type) === 64;

export class Places {
  /** How many stores have been given a place to remember the arrangement of their lanes. */
  patterns = 0;

  constructor(
    private readonly plan: Plan,
    private readonly expressions: Expressions,
    private readonly effort: Effort,
  ) {}

  of(access: StatementOf<"load" | "store" | "atomic">, running: Running): Code {
    const { kind, address, space } = access;
    const small = space === "shared" || space === "private";
    const parts = splitTerms(address);
    // An index into small storage is a small signed number in every active lane, however it is typed.
    const terms = small ? parts.terms.map((term) => ({ ...term, index: convert("i32", term.index) })) : parts.terms;
    const whole = { root: parts.root, terms };
    const origin = originOf(address, small, this.plan);
    const line = this.line(whole, small);
    if (line) return line;
    const remembers = kind === "store" && (origin === "computed" || origin === "padded");
    const form =
      this.stepped(whole) ??
      this.indexed(whole, { small, origin, remembers }, running) ??
      call(`scattered<${origin}>`, this.expressions.vector(address, running));
    return this.effort.prefersCalls && !this.effort.hot.has(access) ? call("called", form) : form;
  }

  /** Prefetches what later blocks are likely to want, if this is a stream of consecutive elements of global memory. */
  prefetches({ address, space }: Access): readonly Code[] {
    const { layout } = this.plan;
    const stride = strideOf(splitTerms(address), this.plan.gang) ?? 0;
    if (space !== "global" || !(stride > 0 && stride <= widestStream)) return [];
    // The fields of a struct make one stream.
    const start = splitAddress(address).base;
    return this.expressions.forRows((row) =>
      call(`prefetch<${stride * layout.rowWidth}>`, this.expressions.scalar(start, row)),
    );
  }

  private get dimensions(): string {
    const { layout } = this.plan;
    return rowsOf(layout) > 1 ? `${layout.rowWidth}, ${rowsOf(layout)}` : String(layout.rowWidth);
  }

  private bases(expression: Expression): string {
    return `{${this.expressions.forRows((row) => this.expressions.scalar(expression, row).text).join(", ")}}`;
  }

  private line(parts: AddressParts, small: boolean): Code | undefined {
    const stride = strideOf(parts, this.plan.gang);
    if (stride === undefined || Math.abs(stride) > largestStep) return undefined;
    if (!small && !parts.terms.every(({ index }) => this.plan.gang.neverWraps(index))) return undefined;
    return atom(`Line<${stride}, ${this.dimensions}>{${this.bases(joinTerms(parts))}}`);
  }

  /** Separates the terms that pass a test from a base made of the others, if the root passes it too. */
  private separate(parts: AddressParts, inBase: (part: Expression) => boolean): [Expression, Term[]] | undefined {
    if (!inBase(parts.root)) return undefined;
    const base = joinTerms({ root: parts.root, terms: parts.terms.filter((term) => inBase(term.index)) });
    return [base, parts.terms.filter((term) => !inBase(term.index))];
  }

  private stepped(parts: AddressParts): Code | undefined {
    const { shapeOf } = this.plan.gang;
    const [base, [term, ...others] = []] = this.separate(parts, (part) => isLevel(shapeOf(part))) ?? [];
    const shape = term && shapeOf(term.index);
    if (!base || !term || others.length > 0 || shape?.kind !== "affine") return undefined;
    if (Math.abs(shape.step * term.scale) > largestStep) return undefined;
    const form = `Stepped<${term.index.type}, ${shape.step}, ${term.scale}, ${this.dimensions}>`;
    return atom(`${form}{${this.bases(base)}, ${this.bases(term.index)}}`);
  }

  private indexed(parts: AddressParts, { small, origin, remembers }: Outlook, running: Running): Code | undefined {
    const { gang, rangeOf } = this.plan;
    const [base, terms] = this.separate(parts, (part) => isUniform(gang.shapeOf(part))) ?? [];
    const scale = gatherScales.find((candidate) => terms?.every((term) => term.scale % candidate === 0));
    const [first] = terms ?? [];
    if (!base || !terms || !first || !scale) return undefined;

    const fitsSigned = ({ index, scale: own }: Term): boolean => {
      const { min, max } = rangeOf(index);
      return (max > -min ? max : -min) * BigInt(Math.abs(own / scale) * terms.length) < 1n << 31n;
    };
    let index: Expression;
    if (small || terms.every(fitsSigned)) {
      index = terms
        .map((term) => {
          const signed = convert("i32", term.index);
          return term.scale === scale ? signed : binary("multiply", signed, constant("i32", term.scale / scale));
        })
        .reduce((sum, term) => binary("add", sum, term));
    } else if (terms.length === 1 && first.scale === scale && !isWide(first.index)) {
      index = first.index;
    } else {
      return undefined;
    }
    const operands = [this.expressions.scalar(base), this.expressions.vector(index, running)];
    const pattern = remembers && scale === 4 ? [`&patterns[${this.patterns++ % mostPatterns}]`] : [];
    return call(`indexed<${scale}, ${origin}>`, ...operands, ...pattern);
  }
}
