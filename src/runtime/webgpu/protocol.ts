// What a program and the process that drives its GPU say to each other. The other side is core/webgpu/channel.cpp. All
// numbers are 32-bit words in the machine's own order.
//
// A request is a command, the size of its payload, six operands and the payload, padded to a word with spaces. The program
// writes requests one after another in a *mailbox*, a file in memory that it has mapped, so they cost it no system call.
// Before them stand three words: their size, one that asks to be woken by a byte on the socket, and the outcome of `watch`.
// When the program knows that all have been read, it starts again from the front and flips the size's lowest bit.
//
// An answer goes over the socket. It is a verdict, the size of its payload, the nine words of a fault and the payload,
// which is the reason unless the verdict is `done`. The first answer comes unasked: the most memory that the adapter can
// bind, and whether its subgroups are warps. `watch` has no answer, since the program sees a word in the mailbox sooner.

import { fstatSync, readSync, writeSync } from "node:fs";
import { availableParallelism } from "node:os";

/** A program names the protocol that it was built for, which an update of cupbop may have replaced. */
export const protocolFlag = "--protocol=2";

const commands = ["compile", "reserve", "upload", "download", "fill", "copy", "launch", "watch", "rewind"] as const;
const verdicts = ["done", "refused", "lost"] as const;

export type Command = (typeof commands)[number];
export type Verdict = (typeof verdicts)[number];

export const largestPayload = 4 << 20;
export const faultSize = 9 * 4;
const requestSize = 8 * 4;
export const noBytes = new Uint8Array();
const noFault = new Uint8Array(faultSize);
const mailboxOffsets = { written: 0, wantsWaking: 4, ending: 8, requests: 12 };
const endings = { clean: Uint32Array.of(1), unknown: Uint32Array.of(2) };
const hasSpareCore = availableParallelism() > 2;

export interface Request {
  readonly command: Command;
  readonly operands: Uint32Array;
  /** Valid until the next request is read. */
  readonly payload: Uint32Array;
}

/** It blocks, since a round through the event loop costs more than most commands. */
export class Channel {
  /** A copy of the mailbox's requests, of which those from `start` to `end` have yet to be read. */
  private readonly input: Uint32Array;
  private start = 0;
  private end = 0;
  private lap = 0;
  private readonly word = new Uint32Array(1);

  constructor(
    private readonly socket: number,
    private readonly mailbox: number,
  ) {
    this.input = new Uint32Array(fstatSync(mailbox).size / 4);
  }

  /** Whether another request comes within this time. It spins, since waking takes longer than most kernels. */
  expectsMore(microseconds: number): boolean {
    if (this.start < this.end) return true;
    const deadline = performance.now() + (hasSpareCore ? microseconds / 1000 : 0);
    while (!this.fetch()) if (performance.now() >= deadline) return false;
    return true;
  }

  /** Gives nothing once the program has closed its end. */
  read(): Request | undefined {
    while (this.start === this.end && !this.fetch()) if (!this.sleep()) return undefined;
    const { input } = this;
    const first = this.start / 4;
    const command = commands[input[first] ?? commands.length];
    const payloadStart = first + requestSize / 4;
    const payloadEnd = payloadStart + Math.ceil((input[first + 1] ?? 0) / 4);
    this.start = 4 * payloadEnd;
    const operands = input.subarray(first + 2, payloadStart);
    return command && { command, operands, payload: input.subarray(payloadStart, payloadEnd) };
  }

  answer(verdict: Verdict, payload: Uint8Array = noBytes, fault: Uint8Array = noFault): void {
    const head = new Uint8Array(Uint32Array.of(verdicts.indexOf(verdict), payload.length).buffer);
    const bytes = Buffer.concat([head, fault, payload]);
    for (let sent = 0; sent < bytes.length;) sent += writeSync(this.socket, bytes, sent);
  }

  /** The outcome of `watch`: whether all work is known to be over, and without a fault. */
  postEnding(isClean: boolean): void {
    writeSync(this.mailbox, isClean ? endings.clean : endings.unknown, 0, 4, mailboxOffsets.ending);
  }

  /** Copies the requests that have been written since, and says whether there were any. */
  private fetch(): boolean {
    const written = this.readWritten();
    if (written % 2 !== this.lap) this.start = this.end = 0;
    this.lap = written % 2;
    const size = written - this.lap - this.end;
    if (size === 0) return false;
    this.end += readSync(this.mailbox, this.input, this.end, size, mailboxOffsets.requests + this.end);
    return true;
  }

  /** The system may copy a word byte by byte while the program changes it, so a new value counts once it is read twice. */
  private readWritten(): number {
    for (let last = this.end + this.lap; ;) {
      readSync(this.mailbox, this.word, 0, 4, mailboxOffsets.written);
      const written = Atomics.load(this.word, 0);
      if (written === last) return written;
      last = written;
    }
  }

  /** It may wake for nothing. It fails once the program has closed its end. */
  private sleep(): boolean {
    writeSync(this.mailbox, Uint32Array.of(1), 0, 4, mailboxOffsets.wantsWaking);
    // This is a fence: either the program sees that word, or its request is seen here.
    Atomics.exchange(this.word, 0, 0);
    return this.fetch() || readSync(this.socket, this.word, 0, 4, null) > 0;
  }
}
