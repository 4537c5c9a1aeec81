// Gathers commands into batches, each of which becomes one command buffer.
//
// Encoding takes some microseconds for each call into Dawn, while the GPU stands idle. But programs repeat themselves,
// with other arguments at most, and those are in the batch's slot. So a batch of launches that has been submitted is encoded again
// while there is nothing else to do, and that *spare* is submitted as it is if the same commands come again.

import { createQueuedSlot, LiveSlot, type Place, type Slot, slotSize, startOf, within } from "./slots.js";

/** A long row of launches is cut into batches that double in size. A submission costs as much as a dozen launches. */
const [firstQuota, mostLaunches] = [16, 128];
/** Half of the live slots. */
const mostSpares = 24;
const uniformAlignment = 256;

/** The buffers that commands use besides their slot. */
export interface Resources {
  readonly fault: GPUBuffer;
  readonly memory: GPUBuffer;
  bindGroupFor(uniforms: GPUBuffer): GPUBindGroup;
}

/** A command buffer in the making. */
export class Encoding {
  private readonly encoder: GPUCommandEncoder;
  private pass: GPUComputePassEncoder | undefined;
  private pipeline: GPUComputePipeline | undefined;

  constructor(
    gpu: GPUDevice,
    readonly slot: Slot,
    private readonly resources: Resources,
  ) {
    this.encoder = gpu.createCommandEncoder();
  }

  /** `at` is the place of its uniforms in the slot. */
  dispatch(pipeline: GPUComputePipeline, at: number, x: number, y: number, z: number): void {
    const { buffer, offset } = this.slot.input;
    const pass = (this.pass ??= this.encoder.beginComputePass());
    pass.setBindGroup(0, this.resources.bindGroupFor(buffer), [offset + at]);
    if (pipeline !== this.pipeline) pass.setPipeline((this.pipeline = pipeline));
    pass.dispatchWorkgroups(x, y, z);
  }

  copy(to: Place, from: Place, size: number): void {
    this.outsidePass().copyBufferToBuffer(from.buffer, from.offset, to.buffer, to.offset, size);
  }

  clear({ buffer, offset }: Place, size: number): void {
    this.outsidePass().clearBuffer(buffer, offset, size);
  }

  /** Copies to the slot's report, if it has one. */
  report(at: number, from: Place, size: number): void {
    if (this.slot.report) this.copy(within(this.slot.report, at), from, size);
  }

  finish(): GPUCommandBuffer {
    return this.outsidePass().finish();
  }

  private outsidePass(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = this.pipeline = undefined;
    return this.encoder;
  }
}

type Step = (encoding: Encoding) => void;

/** A batch, and as much of its command buffer as has been encoded. */
class Draft {
  encoding: Encoding | undefined;
  commands: GPUCommandBuffer | undefined;
  private stepsDone = 0;

  constructor(readonly steps: readonly Step[]) {}

  /** Encodes a little more. */
  advance(encoding: Encoding): void {
    const step = this.steps[this.stepsDone++];
    if (step) step(encoding);
    else this.commands = encoding.finish();
  }
}

export class Batches {
  /** The words for the slot of the open batch. */
  private readonly input = new Uint32Array(slotSize / 4);
  private inputSize = 0;
  /** Equal for batches that encode alike. */
  private key = "";
  private steps: Step[] = [];
  private endsWithLaunch = false;
  private launches = 0;
  private launchQuota = firstQuota;

  private readonly queued: Slot;
  private readonly inFlight: LiveSlot[] = [];
  /** Where the end of all that has been submitted is reported, if anywhere. */
  private lastReport: LiveSlot | undefined;
  /** By key, from the oldest on. */
  private readonly spares = new Map<string, Draft>();
  private readonly unfinished = new Set<Draft>();

  constructor(
    private readonly gpu: GPUDevice,
    private readonly resources: Resources,
    private readonly free: LiveSlot[],
  ) {
    this.queued = createQueuedSlot(gpu);
  }

  /** Comes before each dispatch. After a wait the GPU is idle, so it gets its first work soon. */
  makeRoomForLaunch(): void {
    if (this.launches < this.launchQuota) return;
    // A report holds the GPU up. With more sure to follow, one is needed only now and then, to free the slots.
    if (this.launchQuota === mostLaunches) this.submit();
    else this.send(0);
    this.launchQuota = Math.min(mostLaunches, 2 * this.launchQuota);
  }

  /** Gives the place in the slot, in bytes, of words that the next step needs. */
  stage(words: Uint32Array): number {
    if (this.inputSize + words.byteLength > slotSize) this.submit();
    const at = this.inputSize;
    this.input.set(words, at / 4);
    this.inputSize += Math.ceil(words.byteLength / uniformAlignment) * uniformAlignment;
    return at;
  }

  /** Steps with one key must encode alike. */
  add(key: string, step: Step, isLaunch = false): void {
    this.endsWithLaunch = isLaunch;
    this.launches += Number(isLaunch);
    this.key += `${key};`;
    this.steps.push(step);
  }

  submit(memoryWords = 0): void {
    if (this.steps.length === 0) return;
    // The copy of the fault record waits only for launches. One of memory also waits for the copies before it.
    const needsWord = memoryWords === 0 && !this.endsWithLaunch;
    if (needsWord) this.add("word", this.reportWord);
    this.add("report", this.reportFault);
    this.send(1 + memoryWords + Number(needsWord));
  }

  /** Gives the slot in which the end of all work so far will be reported, if there is one. */
  submitForWait(memoryWords: number): LiveSlot | undefined {
    this.submit(memoryWords);
    this.launchQuota = firstQuota;
    return this.lastReport;
  }

  /** Does some microseconds of work on the spares, and says whether there was any. */
  prepare(): boolean {
    if (this.unfinished.size === 0) return false;
    const [draft] = this.unfinished;
    const slot = draft?.encoding?.slot ?? this.takeSlot();
    if (!draft || !slot) return false;
    draft.advance((draft.encoding ??= new Encoding(this.gpu, slot, this.resources)));
    if (draft.commands) this.unfinished.delete(draft);
    return true;
  }

  /** For when all that was submitted is known to be over, whatever has been reported. */
  settle(): void {
    this.free.push(...this.inFlight.splice(0));
    this.lastReport = undefined;
  }

  /** Forgets the oldest spares. All must go when a buffer that they use is replaced. */
  keepSpares(most: number): void {
    for (const [key, draft] of this.spares) {
      if (this.spares.size <= most) return;
      this.spares.delete(key);
      this.unfinished.delete(draft);
      if (draft.encoding?.slot instanceof LiveSlot) this.free.push(draft.encoding.slot);
    }
  }

  private readonly reportFault: Step = (encoding) => encoding.report(0, startOf(this.resources.fault), 4);

  private readonly reportWord: Step = (encoding) => encoding.report(4, startOf(this.resources.memory), 4);

  private send(reportedWords: number): void {
    const { key, steps } = this;
    const draft = this.spares.get(key) ?? new Draft(steps);
    const encoding = draft.encoding ?? new Encoding(this.gpu, this.takeSlot() ?? this.queued, this.resources);
    const { slot } = encoding;
    while (!draft.commands) draft.advance(encoding);
    slot.load(this.input.subarray(0, this.inputSize / 4), reportedWords);
    this.gpu.queue.submit([draft.commands]);

    this.lastReport = slot instanceof LiveSlot ? slot : undefined;
    if (this.lastReport) this.inFlight.push(this.lastReport);
    if (this.launches > 0) this.replaceSpare(key, draft);
    this.key = "";
    this.steps = [];
    this.inputSize = this.launches = 0;
  }

  private replaceSpare(key: string, used: Draft): void {
    this.spares.delete(key);
    this.unfinished.delete(used);
    if (this.spares.size >= mostSpares) this.keepSpares(mostSpares - 1);
    const spare = new Draft(used.steps);
    this.spares.set(key, spare);
    this.unfinished.add(spare);
  }

  /** A report frees its slot and those before it, unless it is the last, which may yet be asked for. */
  private takeSlot(): LiveSlot | undefined {
    const first = this.inFlight.findIndex((slot) => slot.isReporting);
    const slot = this.inFlight[first];
    if (slot && slot !== this.lastReport && slot.hasArrived()) this.free.push(...this.inFlight.splice(0, first + 1));
    return this.free.pop();
  }
}
