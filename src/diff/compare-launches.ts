// Steps through the launches of two traces together, and compares the memory that each launch changed. A second run of
// either side steps along too, and shows which values vary by themselves.

import { Failure } from "../diagnostic.js";
import { compareValues, type Operand } from "./compare-values.js";
import { pointerSize } from "./format.js";
import type { Tolerance } from "./numbers.js";
import { type Region, RegionFinder, typesOf } from "./regions.js";
import { type Launch, type Replay, unfinished } from "./replay.js";
import type { BufferDifference, LaunchReport, Pair, Report } from "./report.js";

/** One side: its run, and perhaps a second one. */
export interface Runs<T> {
  readonly first: T;
  readonly again?: T | undefined;
}

export type LaunchFindings = Pick<Report, "launchCount" | "differingLaunches" | "first" | "launches">;

const listedLaunches = 1000;
const listedDifferences = 50;
const listedBuffers = 8;
const listedNotes = 10;

/** A run at one of its launches. */
class Cursor {
  readonly finder: RegionFinder;
  launch: Launch | undefined;
  regions = new Map<string, Region>();

  constructor(readonly replay: Replay) {
    this.finder = new RegionFinder(replay);
  }

  /** Whether the launch changed memory that is in none of the regions. */
  get hasStrayChanges(): boolean {
    const covered = new Set([...this.regions.values()].map(({ allocation }) => allocation));
    return [...this.replay.allocations.values()].some((each) => each.changes.length > 0 && !covered.has(each));
  }
}

export class LaunchComparison {
  private readonly ours: Cursor;
  private readonly theirs: Cursor;
  private readonly seconds: Pair<Cursor | undefined>;
  private readonly listed: LaunchReport[] = [];
  private count = 0;
  private differing = 0;

  constructor(
    [ours, theirs]: Pair<Runs<Replay>>,
    private readonly tolerance: Tolerance,
    private readonly notes: Set<string>,
  ) {
    this.ours = new Cursor(ours.first);
    this.theirs = new Cursor(theirs.first);
    this.seconds = [ours.again && new Cursor(ours.again), theirs.again && new Cursor(theirs.again)];
  }

  async run(): Promise<LaunchFindings> {
    let hasThreads = false;
    for (;;) {
      for (const cursor of this.cursors) cursor.launch = await cursor.replay.nextLaunch();
      const [a, b] = [this.ours.launch, this.theirs.launch];
      if (this.isErratic) {
        this.notes.add(`memory was not compared from launch ${this.count + 1} on: the launches vary from run to run`);
        break;
      }
      hasThreads ||= (a?.thread ?? b?.thread) !== undefined;
      if (a && b && a.kernel === b.kernel) this.compareLaunch(a, b);
      else {
        const either = a ?? b;
        if (either) this.partWays(either);
        break;
      }
    }
    const first = this.listed.find(({ same }) => !same);
    if (first && hasThreads)
      this.notes.add("several host threads launch kernels, perhaps in another order on each side");
    return { launchCount: this.count, differingLaunches: this.differing, first, launches: this.listed };
  }

  private get cursors(): Cursor[] {
    return [this.ours, this.theirs, ...this.seconds.filter((cursor) => cursor !== undefined)];
  }

  /** Whether a second run has gone its own way. */
  private get isErratic(): boolean {
    const summary = ({ launch }: Cursor): string => `${launch?.kernel} ${launch?.grid.join()} ${launch?.block.join()}`;
    return [this.ours, this.theirs].some((first, side) => summary(this.seconds[side] ?? first) !== summary(first));
  }

  private note(text: string): void {
    if (this.notes.size < listedNotes) this.notes.add(text);
  }

  private partWays(launch: Launch): void {
    const [a, b] = [this.ours.launch, this.theirs.launch];
    this.refuseOtherProgram();
    const event = (each: Launch | undefined): string =>
      each ? `launches '${each.kernel}'` : "launches no more kernels";
    this.count++;
    this.list(launch, a ? this.ours : this.theirs, [event(a), event(b)], []);
  }

  /** It is another program's trace if not even its first kernel is one of ours. */
  private refuseOtherProgram(): void {
    const { launch, replay } = this.theirs;
    const kernels = this.ours.replay.units.flatMap((unit) => unit.kernels);
    const isOurs = kernels.some(({ name }) => name.replace(/<.*/s, "").split("::").at(-1) === launch?.kernel);
    if (this.count > 0 || !launch || isOurs || this.ours.replay.units.length === 0) return;
    throw new Failure(
      `the trace '${replay.name}' does not match this program, which has no kernel '${launch.kernel}'`,
      {
        advice: `It was recorded from '${replay.run.program}'.`,
      },
    );
  }

  private compareLaunch(a: Launch, b: Launch): void {
    this.count++;
    if (a.outcome !== b.outcome && [a, b].some(({ outcome }) => ["done", "captured"].includes(outcome))) {
      return this.list(a, this.ours, [describeOutcome(a), describeOutcome(b)], []);
    }
    if (!["done", "captured"].includes(a.outcome)) {
      const sides = a.outcome === b.outcome ? "both sides" : `one side, and ${describeOutcome(b)} on the other`;
      this.note(`'${a.kernel}' ${describeOutcome(a)} on ${sides}`);
    }
    this.findRegions(false);
    if (this.cursors.some((cursor) => cursor.hasStrayChanges)) this.findRegions(true);
    const keys = new Set([...this.ours.regions.keys(), ...this.theirs.regions.keys()]);
    this.list(
      a,
      this.ours,
      undefined,
      [...keys].flatMap((key) => this.compareRegion(key, a.kernel) ?? []),
    );
  }

  private findRegions(thorough: boolean): void {
    const lender = [this.ours, this.theirs].find(({ launch }) => launch?.unit !== undefined) ?? this.ours;
    for (const cursor of this.cursors) {
      const { launch, finder } = cursor;
      const owner = launch?.unit === undefined ? lender : cursor;
      if (!launch || !owner.launch) continue;
      cursor.regions = finder.find(launch, this.count, typesOf(owner.launch, owner.replay), thorough);
    }
  }

  private compareRegion(key: string, kernel: string): BufferDifference | undefined {
    const [a, b] = [this.ours.regions.get(key), this.theirs.regions.get(key)];
    const changed = [a, b].find((region) => region && isChanged(region));
    if (!changed) return undefined;
    const subject = `'${changed.label}' of '${kernel}'`;
    if (!a || !b) return void this.note(`${subject} was not compared: only one side has it in device memory`);
    const operands = [
      operandOf(a, key, this.ours, this.seconds[0]),
      operandOf(b, key, this.theirs, this.seconds[1]),
    ] as const;
    const { difference, noisy } = compareValues(operands, this.tolerance);
    if (noisy > 0)
      this.note(`some values in ${subject} were left out: they vary from run to run, by timing or by a race`);
    return difference;
  }

  private list(
    launch: Launch,
    { replay }: Cursor,
    events: Pair<string> | undefined,
    buffers: BufferDifference[],
  ): void {
    const same = !events && buffers.length === 0;
    if (!same) this.differing++;
    if (same ? this.count > listedLaunches : this.differing > listedDifferences) return;
    const { kernel } = typesOf(launch, replay);
    const { site, grid, block } = launch;
    const definition = kernel && { file: kernel.file, line: kernel.line };
    const name = kernel?.name ?? launch.kernel;
    this.listed.push({
      launch: this.count,
      kernel: name,
      definition,
      site,
      grid,
      block,
      same,
      events,
      buffers: buffers.slice(0, listedBuffers),
    });
  }
}

function describeOutcome({ outcome }: Launch): string {
  if (outcome === "done") return "runs to its end";
  if (outcome === "captured") return "joins a graph";
  return outcome === unfinished ? "ends the program" : `fails with ${outcome}`;
}

function isChanged({ allocation, start, end }: Region): boolean {
  return allocation.changes.some((range) => range.start < end && start < range.end);
}

function operandOf(view: Region, key: string, { finder }: Cursor, second: Cursor | undefined): Operand {
  const { changes, before, bytes } = view.allocation;
  const pointee = (offset: number): string | undefined => {
    const word = offset - (offset % pointerSize);
    const address = word + pointerSize <= bytes.length ? Number(bytes.readBigUInt64LE(word)) : 0;
    const target = finder.allocationAt(address);
    return target && `byte ${address - target.address} of ${target.size}`;
  };
  return { view, changes, before, again: second?.regions.get(key), pointee };
}
