// Guesses the block sizes and arguments that a kernel is launched with, so that the back end can specialise it for them.
// A size comes from the kernel's launches, else from its template arguments, else from its launch bounds.
// Any other launch still has a general version or fibers, so a wrong guess costs time and never changes a result.

import { mostThreads, threadsOf, warpSize } from "../ir/block.js";
import type { BlockSize, LikelySizes } from "../ir/kernel.js";
import { distinct, guessValue, scalar, type Guesses } from "./block-sizes/guesses.js";
import { Outline } from "./block-sizes/outline.js";
import { opensLaunch } from "./scan/launches.js";
import type { Span } from "./scan/syntax.js";
import type { Token } from "./tokens.js";

/** Each size is one more copy of the kernel to compile. */
const mostSizes = 2;
const mostLaunches = 16;

/** The functions that launch their first argument in blocks of their third. */
const launchFunctions = new Set(["cudaLaunchKernel", "cudaLaunchCooperativeKernel"]);

interface Mentions {
  readonly code: Outline;
  readonly mentions: readonly number[];
  readonly templateArguments: string;
}

/** A unit is outlined once for all its kernels. */
const outlines = new WeakMap<readonly Token[], Outline>();

/** `kernelName` may have namespaces and template arguments, as in `ns::reduce<float, 256>`. */
function findMentions(tokens: readonly Token[], kernelName: string): Mentions {
  const code = outlines.get(tokens) ?? new Outline(tokens);
  outlines.set(tokens, code);
  const [, name = "", templateArguments = ""] = /(\w+)(?:<(.*)>)?$/.exec(kernelName) ?? [];
  return { code, mentions: code.uses(name), templateArguments };
}

/** The whole number that every launch seems to pass for a parameter, if there is one. */
export function likelyArgument(tokens: readonly Token[], kernelName: string, parameter: number): number | undefined {
  const { code, mentions } = findMentions(tokens, kernelName);
  const launches = mentions.flatMap((at) => configuration(code, at) ?? []).slice(0, mostLaunches);
  const values = launches.flatMap(({ end }) => {
    const span = code.text(end + 2) === "(" ? code.list(end + 2)[parameter] : undefined;
    const guessed = span && guessValue(code, span);
    return guessed?.complete ? guessed.guesses.map(({ x }) => x) : [NaN];
  });
  return new Set(values).size === 1 && Number.isInteger(values[0]) ? values[0] : undefined;
}

/** Most likely first. */
export function likelyBlockSizes(tokens: readonly Token[], kernelName: string): LikelySizes {
  const { code, mentions, templateArguments } = findMentions(tokens, kernelName);
  const launches = mentions.flatMap((at) => blockArgument(code, at) ?? []).slice(0, mostLaunches);
  const perLaunch = launches.map((block) => guess(code, block));
  const launched = byLikelihood(perLaunch.map(({ sizes }) => sizes));
  const named = sizesAmong(templateArguments);
  const agreed = launched.filter((size) =>
    named.some(({ x }) => x === threadsOf(size) || (x === size.x && size.y > 1)),
  );
  const bounds = mentions.flatMap((at) => guess(code, launchBound(code, at)).sizes);
  const best = [agreed, launched, named, bounds].find((sizes) => sizes.some(isValid)) ?? [];
  const sizes = distinct(best.filter(isValid));
  const resolved = launches.length > 0 && perLaunch.every(({ complete }) => complete);
  return { sizes: sizes.slice(0, mostSizes), complete: sizes.length <= mostSizes && (resolved || best === agreed) };
}

const isValid = (size: BlockSize): boolean =>
  Object.values(size).every((extent) => extent >= 1) && threadsOf(size) <= mostThreads;

function guess(code: Outline, span: Span | undefined): LikelySizes {
  const { guesses, complete } = span ? guessValue(code, span) : { guesses: [], complete: false };
  const whole = guesses.map(({ x, y, z }) => ({ x: Math.trunc(x), y: Math.trunc(y), z: Math.trunc(z) }));
  return { sizes: whole.filter(isValid), complete: complete && whole.some(isValid) };
}

/** Every launch's first guess comes before any second one, and blocks smaller than a warp, which gain least, last. */
function byLikelihood(launches: readonly Guesses[]): Guesses {
  const ranked = launches.flatMap((sizes) => sizes.map((size, rank) => ({ size, rank })));
  const isSmall = (size: BlockSize): number => Number(threadsOf(size) < warpSize);
  return ranked.sort((a, b) => isSmall(a.size) - isSmall(b.size) || a.rank - b.rank).map(({ size }) => size);
}

/** The template arguments that are whole numbers of warps. */
function sizesAmong(templateArguments: string): Guesses {
  const numbers = (templateArguments.match(/\b\d+/g) ?? []).map(Number);
  return numbers.filter((value) => value % warpSize === 0).map(scalar);
}

/** The block size of the launch that this mention of a kernel is in, if it is in one. */
function blockArgument(code: Outline, name: number): Span | undefined {
  const call = code.parent(name);
  if (launchFunctions.has(code.text(call - 1))) return code.list(call)[2];
  const between = configuration(code, name);
  return between && code.split(between)[1];
}

/** What stands between `<<<` and `>>>`, if they follow this mention of a kernel. */
function configuration(code: Outline, name: number): Span | undefined {
  const opening = code.afterTerm(name);
  if (!opensLaunch(code, opening)) return undefined;
  const statement = code.until(opening + 2, [";"]);
  const end = [...code.outermost(statement)].find((at) => code.text(at) === ">>" && code.text(at + 1) === ">");
  return { start: statement.start, end: end ?? statement.start };
}

/** The first argument of `__launch_bounds__`, if this mention of a kernel declares it with that. */
function launchBound(code: Outline, name: number): Span | undefined {
  const before = code.uses("__launch_bounds__").findLast((at) => at < name);
  if (before === undefined || code.until(before, [";", "{"]).end < name) return undefined;
  return code.list(before + 1)[0];
}
