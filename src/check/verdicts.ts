// From the runtime's suspicions to findings: drops those that the source lines acquit, picks the line to blame, and
// folds what comes to the same line.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Event, Note, Suspicion } from "./log.js";
import type { Frame } from "./symbols.js";

export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Related extends Place {
  readonly message: string;
}

export interface Finding {
  readonly kind: string;
  readonly message: string;
  /** Undefined if the code has no line information. */
  readonly place: Place | undefined;
  readonly kernel?: string | undefined;
  readonly block?: readonly number[] | undefined;
  readonly thread?: readonly number[] | undefined;
  readonly related: readonly Related[];
  readonly count: number;
  /** The schedule that showed it, unless the usual one did. */
  readonly seed?: number | undefined;
}

type Case = Suspicion<Frame>;

const mostRelated = 6;

/** Each says of a suspicion that it is no fault. */
const acquittals: readonly ((suspicion: Case) => boolean)[] = [
  // Our headers keep some of their own state in the host's memory; only these two take the program's pointers.
  ({ kind, stack: [innermost] }) =>
    kind === "host-pointer-on-device" &&
    innermost?.owner === "cupbop" &&
    !/\/(atomics|memory|cuda_runtime)\.h$/.test(innermost.file),
  // Libraries do the device's work on the host.
  ({ kind, stack }) =>
    kind === "device-pointer-on-host" &&
    stack.some(({ owner, file }) => owner === "library" || (owner === "cupbop" && !file.endsWith("/cuda_runtime.h"))),
  // A texture fetch reads whole words, and texels that get no weight.
  ({ kind, stack: [innermost] }) =>
    /bounds|uninitialised/.test(kind) && innermost?.owner === "cupbop" && innermost.file.endsWith("/sampling.h"),
  // The exchange of a float is built from a load, but need not mean to use it.
  ({ kind, stack }) => kind.startsWith("uninitialised") && stack.some((frame) => /\batomicExch\b/.test(frame.function)),
  // The compiler may have made two copies of one barrier.
  (suspicion) => notesOf(suspicion, "otherBarrier").some((other) => samePlace(placeOf(other), placeOf(suspicion))),
  (suspicion) => notesOf(suspicion, "lastStore").some((store) => !comesAfter(store, suspicion)),
];

export function judge(suspicions: readonly Case[]): Finding[] {
  const cases = suspicions.filter((suspicion) => !acquittals.some((acquits) => acquits(suspicion)));
  // A read that races with a write may well come first.
  const racing = cases.filter(({ kind }) => /race|synchronisation/.test(kind)).flatMap((each) => [each, ...each.notes]);
  const isExplained = (each: Case): boolean =>
    each.kind.startsWith("uninitialised") && racing.some((event) => samePlace(placeOf(event), placeOf(each)));
  return fold(
    cases
      .filter((each) => !isExplained(each))
      .map(atEarlierBarrier)
      .map(toFinding),
  );
}

export function fold(findings: readonly Finding[]): Finding[] {
  const folded = new Map<string, Finding>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.kind, finding.place ?? finding.message]);
    const first = folded.get(key) ?? { ...finding, related: [], count: 0 };
    // Another run finds the same faults again.
    if (first.seed !== finding.seed) continue;
    const isNew = (place: Related): boolean => !first.related.some((known) => samePlace(known, place));
    const related = [...first.related, ...finding.related.filter(isNew)].slice(0, mostRelated);
    folded.set(key, { ...first, related, count: first.count + finding.count });
  }
  return [...folded.values()];
}

function notesOf({ notes }: Case, role: Note<Frame>["role"]): Note<Frame>[] {
  return notes.filter((note) => note.role === role);
}

function usersFrames({ stack }: Pick<Event<Frame>, "stack">): Frame[] {
  return stack.filter(({ owner }) => owner === "user");
}

function placeOf(event: Event<Frame>): Place | undefined {
  const place = usersFrames(event)[0] ?? event.actor?.kernel;
  return place && { file: resolve(place.file), line: place.line };
}

function samePlace(a: Place | undefined, b: Place | undefined): boolean {
  return a !== undefined && a.file === b?.file && a.line === b.line;
}

/** Compares the lines in the outermost function that both are known to be in. */
function comesAfter(one: Event<Frame>, other: Event<Frame>): boolean {
  const [ours = [], theirs = []] = [one, other].map((event) => usersFrames(event).reverse());
  const depthIn = (frames: readonly Frame[], [outermost]: readonly Frame[]): number =>
    frames.findIndex((frame) => frame.function === outermost?.function && frame.file === outermost.file);
  const [ourStart, theirStart] = [depthIn(ours, theirs), depthIn(theirs, ours)];
  if (ourStart < 0 && theirStart < 0) return false;
  const differences = ours
    .slice(Math.max(ourStart, 0))
    .map((frame, depth) => frame.line - (theirs[Math.max(theirStart, 0) + depth]?.line ?? frame.line));
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}

/** Of two barriers that a block waits at, the earlier is the one that some threads have passed by. */
function atEarlierBarrier(suspicion: Case): Case {
  const [other] = notesOf(suspicion, "otherBarrier");
  if (suspicion.kind !== "divergent-barrier" || !other || !comesAfter(suspicion, other)) return suspicion;
  const { stack, actor } = suspicion;
  return { ...suspicion, stack: other.stack, actor: other.actor, notes: [{ ...other, stack, actor }] };
}

function toFinding(suspicion: Case): Finding {
  const { kind, count, notes } = suspicion;
  const [first, second] = notesOf(suspicion, "party");
  const blamed = first && second && (kind === "missing-synchronisation" ? hostOrLater : blame)(first, second);
  const { actor, ...event } = blamed ?? suspicion;
  const other = blamed === first ? second : first;
  const caller = usersFrames(event).slice(1).at(-1);
  return {
    kind,
    message: other
      ? `${event.message} ${suspicion.message} is not ordered with ${other.message} by ${who(other)}`
      : event.message,
    place: placeOf(blamed ?? suspicion),
    kernel: actor?.kernel.name,
    block: actor?.block,
    thread: actor?.thread,
    related: [
      ...notes.filter((note) => note !== blamed).flatMap(relate),
      ...(caller ? [{ file: caller.file, line: caller.line, message: "called from here" }] : []),
    ],
    count,
  };
}

function who({ actor }: Event<Frame>): string {
  return actor ? `thread (${actor.thread}) of block (${actor.block}) in '${actor.kernel.name}'` : "the host";
}

function relate(note: Note<Frame>): Related[] {
  const place = placeOf(note);
  const deed = note.role === "party" ? `makes ${note.message} here` : note.message;
  return place ? [{ ...place, message: note.actor || note.role === "party" ? `${who(note)} ${deed}` : deed }] : [];
}

/** The first is the one that was submitted last. */
function hostOrLater(first: Note<Frame>, second: Note<Frame>): Note<Frame> {
  return second.actor ? first : second;
}

/**
 * The access to blame is the one that needs a synchronisation before it, which is the later in the source.
 * With a barrier between their lines, the two meet only round a loop, and then it is the earlier.
 */
function blame(first: Note<Frame>, second: Note<Frame>): Note<Frame> {
  const [a, b] = [placeOf(first), placeOf(second)];
  if (!a || a.file !== b?.file || a.line === b.line) return first;
  const [earlier, later] = a.line < b.line ? [first, second] : [second, first];
  const between = readLines(a.file).slice(Math.min(a.line, b.line), Math.max(a.line, b.line) - 1);
  const hasBarrier = between.some((line) => /^\s*(__syncthreads|[\w:.]*\bsync)\s*\(/.test(line));
  return hasBarrier && String(first.actor?.block) === String(second.actor?.block) ? earlier : later;
}

/** A file that has gone has none. */
export function readLines(file: string): string[] {
  try {
    return readFileSync(file, "latin1").split("\n");
  } catch {
    return [];
  }
}
