// Collects indented lines of C++, tied to the user's source by `#line`, and hands out names that do not collide.

import type { Location } from "../../diagnostic.js";
import { quoteText } from "./syntax.js";

export class Writer {
  private readonly lines: string[] = [];
  private depth = 0;
  private location: Location | undefined;

  line(text: string): void {
    this.lines.push("  ".repeat(this.depth) + text);
  }

  /** Keeps the place of a line that is known only later. */
  reserve(): (text: string) => void {
    const [index, indent] = [this.lines.push("") - 1, "  ".repeat(this.depth)];
    return (text) => (this.lines[index] = indent + text);
  }

  /** Says that the lines which follow come from this place. */
  from(location: Location | undefined): void {
    if (!location || (location.line === this.location?.line && location.file === this.location.file)) return;
    this.lines.push(
      `#line ${location.line}${location.file === this.location?.file ? "" : ` ${quoteText(location.file)}`}`,
    );
    this.location = location;
  }

  /** Writes `head { … }`. */
  braces(head: string, fill: () => void): void {
    if (head.startsWith("else")) this.lines.push(`${this.lines.pop()} ${head} {`);
    else this.line(head ? `${head} {` : "{");
    this.depth++;
    fill();
    this.depth--;
    this.line("}");
  }

  /** Whether this line has been written a moment ago, within the same braces. */
  isRecent(text: string): boolean {
    const indent = "  ".repeat(this.depth);
    const last = this.lines
      .slice(-32)
      .findLast((line) => line === indent + text || !(line.startsWith(indent) || line.startsWith("#")));
    return last === indent + text;
  }

  get nesting(): number {
    return this.depth;
  }

  toString(): string {
    return this.lines.filter(Boolean).join("\n") + "\n";
  }
}

/** Every unqualified name that generated code uses, and the keywords that a name made up by a pass could be. */
const reserved = `
  i8 u8 i16 u16 i32 u32 i64 u64 f32 f64 iptr uptr Address Int UInt Long ULong Float Double Pointer Mask Lanes Line Stepped
  Storage Threads ThreadTable Cursor Extent Active Update Shuffle every any all count anyInRow select convert saturate
  bitsAs divide modulo shiftLeft shiftRight mulAdd each firstOf lanesOf load store indexed scattered loaded computed
  padded strided flipped Pattern patterns Backlog enqueue loadRecord storeRecord field laneOf setLane called lesser greater atomic atomicTogether inBlock acrossBlocks shuffle match toInteger keepOrder fence prefetch lifted blocks
  blockIdx blockDim gridDim blocksLeft gangOf gangs gang first thread table running lane
  this return break continue case default switch loop for while do if else goto new delete operator auto const static
  and or xor not true false int char short long bool float double void class struct union enum template linux unix`;

export class Names {
  private readonly taken = new Set(reserved.split(/\s+/));
  private readonly suffixes = new Map<string, number>();
  private readonly assigned = new Map<object, string>();

  /** A name like `hint` that has not been used. */
  fresh(hint: string): string {
    // Names with two underscores in a row are the compiler's, and may be its macros.
    const stem = hint.replace(/[\W_]+/g, "_").replace(/^[_\d]+|_$/g, "") || "value";
    let name = stem;
    for (let suffix = this.suffixes.get(stem) ?? 2; this.taken.has(name); suffix++) {
      name = `${stem}_${suffix}`;
      this.suffixes.set(stem, suffix + 1);
    }
    this.taken.add(name);
    return name;
  }

  /** The one name of a variable or storage. */
  of(entity: { readonly name: string }, hint = entity.name): string {
    const name = this.assigned.get(entity) ?? this.fresh(hint);
    this.assigned.set(entity, name);
    return name;
  }
}
