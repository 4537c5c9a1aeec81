// Reads the WebAssembly binary format, as far as clang and binaryen use it: enough to step from one section, function or
// instruction to the next.

export const sectionIds = { type: 1, function: 3, code: 10 } as const;
const vectorPrefix = 0xfd;

/** How many numbers in LEB128 follow an opcode, or how many plain bytes. One that is not listed has neither. */
type Immediates = readonly (readonly [first: number, last: number, numbers: number, bytes?: number])[];

// prettier-ignore
const plainImmediates: Immediates = [
  [0x02, 0x04, 1], [0x06, 0x09, 1], [0x0c, 0x0d, 1], [0x10, 0x10, 1], [0x11, 0x11, 2], [0x12, 0x12, 1], [0x13, 0x13, 2],
  [0x18, 0x18, 1], [0x1c, 0x1c, 2], [0x20, 0x26, 1], [0x28, 0x3e, 2], [0x3f, 0x42, 1], [0x43, 0x43, 0, 4],
  [0x44, 0x44, 0, 8], [0xd0, 0xd0, 1], [0xd2, 0xd2, 1],
];

// prettier-ignore
const prefixedImmediates = new Map<number, Immediates>([
  [0xfc, [[8, 8, 2], [9, 9, 1], [10, 10, 2], [11, 11, 1], [12, 12, 2], [13, 13, 1], [14, 14, 2], [15, 17, 1]]],
  [vectorPrefix, [[0, 11, 2], [12, 13, 0, 16], [21, 34, 0, 1], [84, 91, 2, 1], [92, 93, 2]]],
  [0xfe, [[0, 2, 2], [3, 3, 1], [0x10, 0x4e, 2]]],
]);

const branchTable = 0x0e;

export class Reader {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes.readUInt8(this.at++);
  }

  /** Unsigned LEB128. It also steps over a signed one. */
  number(): number {
    const digit = this.byte();
    return digit < 0x80 ? digit : digit - 0x80 + 0x80 * this.number();
  }

  /** Bytes that follow their own count. */
  sized(): Buffer {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  list<Item>(readItem: (index: number) => Item): Item[] {
    return Array.from({ length: this.number() }, (_, index) => readItem(index));
  }

  /** Steps over an instruction, and gives its number if it is a vector one. */
  instruction(): number | undefined {
    const opcode = this.byte();
    const prefixed = prefixedImmediates.get(opcode);
    const code = prefixed === undefined ? opcode : this.number();
    const row = (prefixed ?? plainImmediates).find((each) => each[0] <= code && code <= each[1]);
    const numbers = opcode === branchTable ? this.number() + 1 : (row?.[2] ?? 0);
    for (let left = numbers; left > 0; left--) this.number();
    this.at += row?.[3] ?? 0;
    return opcode === vectorPrefix ? code : undefined;
  }
}

export function encodeNumber(value: number): number[] {
  return value < 0x80 ? [value] : [0x80 + (value % 0x80), ...encodeNumber(Math.floor(value / 0x80))];
}

export function encodeSized(parts: readonly Uint8Array[]): Buffer {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([Buffer.from(encodeNumber(size)), ...parts]);
}

export interface Section {
  readonly id: number;
  readonly contents: Buffer;
}

const headerSize = 8;

export function readSections(module: Buffer): Section[] {
  const reader = new Reader(module, headerSize);
  const sections: Section[] = [];
  while (!reader.isDone) sections.push({ id: reader.byte(), contents: reader.sized() });
  return sections;
}

export function replaceSections(module: Buffer, sections: readonly Section[]): Buffer {
  const encoded = sections.flatMap(({ id, contents }) => [Buffer.of(id), encodeSized([contents])]);
  return Buffer.concat([module.subarray(0, headerSize), ...encoded]);
}
