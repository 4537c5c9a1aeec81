// Carries out a program's commands on a WebGPU device, in their order. Waiting for the GPU and learning of a fault are
// one step. A short wait for a few bytes watches the last batch's report, and any other maps a buffer.

import { attempt } from "./adapter.js";
import { Batches, type Resources } from "./batches.js";
import { Pipelines } from "./pipelines.js";
import { faultSize, largestPayload, noBytes } from "./protocol.js";
import {
  createLiveSlots,
  launchWindow,
  type LiveSlot,
  type Place,
  reportSize,
  slotSize,
  startOf,
  within,
} from "./slots.js";

/** The words at which a launch's uniforms have `gridDim` and `firstBlock`. */
const [gridDimWord, firstBlockWord] = [0, 4];
/** A lost device reports nothing, and only the event loop hears of it. */
const watchMilliseconds = 5;
/** Reading the clock makes garbage. */
const looksPerClock = 256;
const trialRounds = 16;
/** Dawn takes half a millisecond to make each command pool, and keeps as many as have ever been in use at once. */
const commandPools = 6;

/** The bytes last only for the call. There is no fault record unless it may hold a fault. */
type Reader = (bytes: Uint8Array, fault?: Uint8Array) => void;

export class Device implements Resources {
  readonly pipelines: Pipelines;
  readonly fault: GPUBuffer;
  memory: GPUBuffer;
  private readonly readback: GPUBuffer;
  private readonly staging: GPUBuffer;
  private readonly scratch: GPUBuffer;
  private readonly widestDispatch: number;
  private readonly bindGroups = new Map<GPUBuffer, GPUBindGroup>();
  private batches: Batches;

  static async open(gpu: GPUDevice): Promise<Device> {
    const device = new Device(gpu, await createLiveSlots(gpu));
    if (!(await device.hasWorkingSlots())) device.batches = new Batches(gpu, device, []);
    await device.makeCommandPools();
    return device;
  }

  private constructor(
    private readonly gpu: GPUDevice,
    slots: LiveSlot[],
  ) {
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ, MAP_WRITE } = GPUBufferUsage;
    // Dawn validates everything once it has refused a buffer, such as that of the slots.
    this.pipelines = new Pipelines(gpu, slots.length > 0);
    this.fault = gpu.createBuffer({ size: faultSize, usage: STORAGE | COPY_SRC | COPY_DST });
    this.readback = gpu.createBuffer({ size: faultSize + largestPayload + 4, usage: MAP_READ | COPY_DST });
    this.staging = gpu.createBuffer({ size: largestPayload, usage: MAP_WRITE | COPY_SRC });
    this.scratch = gpu.createBuffer({ size: largestPayload, usage: COPY_SRC | COPY_DST });
    this.widestDispatch = gpu.limits.maxComputeWorkgroupsPerDimension;
    this.memory = this.createMemory(4);
    this.batches = new Batches(gpu, this, slots);
  }

  /** Gives the reason if the adapter refuses. */
  async reserve(size: number): Promise<string | undefined> {
    const old = this.memory;
    const memory = await attempt(this.gpu, () => this.createMemory(size));
    if (typeof memory === "string") return `the GPU has no room for ${size} bytes (${memory})`;
    this.batches.add("move", (encoding) => encoding.copy(startOf(memory), startOf(old), old.size));
    this.batches.submit();
    this.batches.keepSpares(0);
    this.bindGroups.clear();
    this.memory = memory;
    old.destroy();
    return undefined;
  }

  upload(offset: number, words: Uint32Array): Promise<void> | void {
    const size = words.byteLength;
    if (size > slotSize) return this.stage(offset, size, (staged) => staged.set(words));
    const at = this.batches.stage(words);
    this.batches.add(`upload ${offset} ${at} ${size}`, (encoding) =>
      encoding.copy(this.at(offset), within(encoding.slot.input, at), size),
    );
  }

  fill(offset: number, size: number, value: number): Promise<void> | void {
    if (value === 0) return this.batches.add(`clear ${offset} ${size}`, (each) => each.clear(this.at(offset), size));
    const word = value * 0x01010101;
    if (size <= slotSize) return this.upload(offset, new Uint32Array(size / 4).fill(word));
    return this.stage(offset, size, (staged) => staged.fill(word));
  }

  /** WebGPU cannot copy within a buffer. The pieces go in the order that is right for ranges that overlap. */
  copy(to: number, from: number, size: number): void {
    const starts = Array.from({ length: Math.ceil(size / largestPayload) }, (_, piece) => piece * largestPayload);
    if (to > from) starts.reverse();
    this.batches.add(`copy ${to} ${from} ${size}`, (encoding) => {
      for (const start of starts) {
        const length = Math.min(largestPayload, size - start);
        encoding.copy(startOf(this.scratch), this.at(from + start), length);
        encoding.copy(this.at(to + start), startOf(this.scratch), length);
      }
    });
  }

  launch(number: number, uniforms: Uint32Array, isSerial: boolean): void {
    const width = uniforms[gridDimWord] ?? 0;
    const height = uniforms[gridDimWord + 1] ?? 0;
    const depth = uniforms[gridDimWord + 2] ?? 0;
    const most = isSerial ? 1 : this.widestDispatch;
    for (let z = 0; z < depth; z += most) {
      for (let y = 0; y < height; y += most) {
        for (let x = 0; x < width; x += most) {
          uniforms[firstBlockWord] = x;
          uniforms[firstBlockWord + 1] = y;
          uniforms[firstBlockWord + 2] = z;
          this.dispatch(
            number,
            uniforms,
            Math.min(most, width - x),
            Math.min(most, height - y),
            Math.min(most, depth - z),
          );
        }
      }
    }
  }

  /** For when no more commands are coming for a while. */
  submit(): void {
    this.batches.submit();
  }

  /** Does some microseconds of work that may save time later, and says whether there was any. */
  prepare(): boolean {
    return this.batches.prepare();
  }

  /** Whether all work is soon over, and without a fault. */
  endsSoon(): boolean {
    const slot = this.report(0, 0);
    return slot !== undefined && this.watch(slot) && !slot.hasFaulted;
  }

  /** Waits for all work, and hands some bytes of memory to `use`. */
  read(offset: number, size: number, use: Reader): Promise<void> | void {
    const lead = offset % 4;
    const length = 4 * Math.ceil((lead + size) / 4);
    const slot = length < reportSize ? this.report(offset - lead, length) : undefined;
    if (slot && this.watch(slot) && !slot.hasFaulted) return use(size > 0 ? slot.memory(lead, size) : noBytes);
    return this.readByMapping(offset - lead, length, (words, fault) => use(words.subarray(lead, lead + size), fault));
  }

  bindGroupFor(uniforms: GPUBuffer): GPUBindGroup {
    const known = this.bindGroups.get(uniforms);
    if (known) return known;
    const inputView = this.pipelines.hasInputView ? [this.memory] : [];
    const others = [this.memory, this.fault, ...inputView].map((buffer) => ({ buffer }));
    const resources = [{ buffer: uniforms, size: launchWindow }, ...others];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const group = this.gpu.createBindGroup({ layout: this.pipelines.bindings, entries });
    this.bindGroups.set(uniforms, group);
    return group;
  }

  private dispatch(number: number, uniforms: Uint32Array, x: number, y: number, z: number): void {
    const pipeline = this.pipelines.get(number);
    this.batches.makeRoomForLaunch();
    const at = this.batches.stage(uniforms);
    this.batches.add(
      `launch ${number} ${at} ${x} ${y} ${z}`,
      (encoding) => encoding.dispatch(pipeline, at, x, y, z),
      true,
    );
  }

  /** Submits all work, with some words of memory in its report. */
  private report(offset: number, length: number): LiveSlot | undefined {
    if (length > 0) this.batches.add(`show ${offset} ${length}`, (each) => each.report(4, this.at(offset), length));
    return this.batches.submitForWait(length / 4);
  }

  /** Whether its report arrives soon. */
  private watch(slot: LiveSlot): boolean {
    const deadline = performance.now() + watchMilliseconds;
    for (let look = 1; !slot.hasArrived(); look++) {
      this.batches.prepare();
      if (look % looksPerClock === 0 && performance.now() > deadline) return false;
    }
    return true;
  }

  private async readByMapping(offset: number, length: number, use: Reader): Promise<void> {
    const { batches, readback, fault } = this;
    batches.add(`read ${offset} ${length}`, (encoding) => {
      encoding.copy(startOf(readback), startOf(fault), faultSize);
      if (length > 0) encoding.copy({ buffer: readback, offset: faultSize }, this.at(offset), length);
    });
    batches.submitForWait(0);
    await readback.mapAsync(GPUMapMode.READ, 0, faultSize + length);
    batches.settle();
    const mapped = new Uint8Array(readback.getMappedRange(0, faultSize + length));
    const hasFaulted = mapped[0] !== 0;
    use(mapped.subarray(faultSize), mapped.subarray(0, faultSize));
    readback.unmap();
    if (hasFaulted) batches.add("clear fault", (encoding) => encoding.clear(startOf(fault), faultSize));
  }

  /** Whether words get through live slots to the GPU and back, as they need not where caches are not coherent. */
  private async hasWorkingSlots(): Promise<boolean> {
    for (let round = 1; round <= trialRounds; round++) {
      await this.fill(0, 4, round);
      const slot = this.report(0, 4);
      await this.gpu.queue.onSubmittedWorkDone();
      if (!slot?.hasArrived() || slot.memory(0, 4).some((byte) => byte !== round)) return false;
    }
    return true;
  }

  /** Each batch outlasts the submission of the next. */
  private makeCommandPools(): Promise<undefined> {
    for (let pool = 0; pool < (this.gpu.adapterInfo.isFallbackAdapter ? 0 : commandPools); pool++) {
      this.batches.add("delay", (encoding) => {
        for (let turn = 0; turn < 4; turn++)
          encoding.copy(startOf(this.scratch), startOf(this.staging), largestPayload);
      });
      this.batches.submit();
    }
    return this.gpu.queue.onSubmittedWorkDone();
  }

  /** Has `write` fill the staging buffer, and copies that to memory as often as the size needs. */
  private async stage(offset: number, size: number, write: (staged: Uint32Array) => void): Promise<void> {
    const length = Math.min(size, largestPayload);
    await this.staging.mapAsync(GPUMapMode.WRITE, 0, length);
    write(new Uint32Array(this.staging.getMappedRange(0, length)));
    this.staging.unmap();
    this.batches.add(`stage ${offset} ${size}`, (encoding) => {
      for (let done = 0; done < size; done += length) {
        encoding.copy(this.at(offset + done), startOf(this.staging), Math.min(length, size - done));
      }
    });
    this.batches.submit();
  }

  private at(offset: number): Place {
    return { buffer: this.memory, offset };
  }

  private createMemory(size: number): GPUBuffer {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.gpu.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
  }
}
