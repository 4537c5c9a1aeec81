// Where a batch of commands finds its launches' uniforms and its small uploads, and where it reports that it is over.
//
// WebGPU's own ways to do these (`writeBuffer`, `mapAsync` and a round through the event loop) take several times as
// long as a short kernel. So most batches get a *live* slot: a part of two buffers that stay mapped while the GPU uses
// them, which Vulkan allows and Dawn does not mind once its validation is off. Each word of a report is set to `awaited`
// beforehand, and has arrived when it differs, so nothing rests on the order in which the GPU's writes are seen.
// A batch for which no live slot is free gets the *queued* one, which keeps to WebGPU's rules and has no report.

import { attempt } from "./adapter.js";

/** The most bytes that a batch takes to the GPU. */
export const slotSize = 1 << 16;
/** Each launch sees this much of the input, from its own offset. */
export const launchWindow = 8192;
/** A report is the first word of the fault record, and then some words of memory. */
export const reportSize = 256;
const liveSlotCount = 48;
/** Memory that happens to hold this never seems to arrive, and is then read in WebGPU's own way. */
const awaited = 0x7fa5c3e1;

/** A place in a buffer. */
export interface Place {
  readonly buffer: GPUBuffer;
  readonly offset: number;
}

export const startOf = (buffer: GPUBuffer): Place => ({ buffer, offset: 0 });
export const within = ({ buffer, offset }: Place, more: number): Place => ({ buffer, offset: offset + more });

export interface Slot {
  readonly input: Place;
  readonly report?: Place;
  /** Comes just before the batch is submitted. */
  load(words: Uint32Array, reportedWords: number): void;
}

export class LiveSlot implements Slot {
  private length = 0;

  constructor(
    readonly input: Place,
    readonly report: Place,
    private readonly inputWords: Uint32Array,
    private readonly reportWords: Int32Array,
  ) {}

  load(words: Uint32Array, reportedWords: number): void {
    this.inputWords.set(words);
    this.length = reportedWords;
    this.reportWords.fill(awaited, 0, this.length);
  }

  get isReporting(): boolean {
    return this.length > 0;
  }

  hasArrived(): boolean {
    for (let index = 0; index < this.length; index++) {
      if (Atomics.load(this.reportWords, index) === awaited) return false;
    }
    return true;
  }

  get hasFaulted(): boolean {
    return this.reportWords[0] !== 0;
  }

  /** Some of the bytes of memory in the report. */
  memory(first: number, size: number): Uint8Array {
    return new Uint8Array(this.reportWords.buffer, this.report.offset + 4 + first, size);
  }
}

export function createQueuedSlot(gpu: GPUDevice): Slot {
  const { UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const buffer = gpu.createBuffer({ size: slotSize + launchWindow, usage: UNIFORM | COPY_SRC | COPY_DST });
  return { input: startOf(buffer), load: (words) => gpu.queue.writeBuffer(buffer, 0, words) };
}

/** Gives none if the adapter has no memory of its own that the host can write. */
export async function createLiveSlots(gpu: GPUDevice): Promise<LiveSlot[]> {
  const { UNIFORM, COPY_SRC, COPY_DST, MAP_READ, MAP_WRITE } = GPUBufferUsage;
  const size = liveSlotCount * slotSize + launchWindow;
  const inputs = await attempt(gpu, () => gpu.createBuffer({ size, usage: UNIFORM | COPY_SRC | MAP_WRITE }));
  if (typeof inputs === "string") return [];
  const reports = gpu.createBuffer({ size: liveSlotCount * reportSize, usage: COPY_DST | MAP_READ });
  await Promise.all([inputs.mapAsync(GPUMapMode.WRITE), reports.mapAsync(GPUMapMode.READ)]);
  const [inputBytes, reportBytes] = [inputs.getMappedRange(), reports.getMappedRange()];
  return Array.from({ length: liveSlotCount }, (_, index) => {
    const input = { buffer: inputs, offset: index * slotSize };
    const report = { buffer: reports, offset: index * reportSize };
    const reportWords = new Int32Array(reportBytes, report.offset, reportSize / 4);
    return new LiveSlot(input, report, new Uint32Array(inputBytes, input.offset, slotSize / 4), reportWords);
  });
}
