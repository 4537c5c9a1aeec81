#!/usr/bin/env node
// The process that drives the GPU for one program, which starts it as core/webgpu/os_process.h says. It ends when the socket
// closes, or when the program has gone while the GPU is still busy. With `--describe` it names the adapter instead.
// Whoever starts it and hears of no adapter tries again with `--software`.

import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { Failure } from "../../diagnostic.js";
import { describeAdapter, findAdapter, hasWarpSubgroups, largestMemoryOf, requestDevice } from "./adapter.js";
import { Device } from "./device.js";
import { Channel, protocolFlag, type Request, type Verdict } from "./protocol.js";

const orphanCheckMilliseconds = 200;
/** How long to wait for more to put in a command buffer, and then before sleeping. */
const [gatherMicroseconds, spinMicroseconds] = [20, 5000];
const wantsSoftware = process.argv.includes("--software");
/** Node frees Dawn's objects only in the event loop. */
const requestsPerTurn = 1024;

/** An orderly exit would wait for a kernel that may never end. */
const quit = (): void => void process.kill(process.pid, "SIGKILL");

function reasonOf(error: unknown): string {
  if (error instanceof Failure) return `${error.message}. ${error.advice ?? ""}`.trim();
  return (error instanceof Error ? error.message : String(error)).split("\n", 1).join("");
}

function fail(channel: Channel, verdict: Verdict, reason: string): void {
  try {
    channel.answer(verdict, Buffer.from(reason));
  } finally {
    quit();
  }
}

/** Returns a promise only if the command must wait for the GPU. */
function execute(channel: Channel, device: Device, { command, operands, payload }: Request): Promise<void> | void {
  const [a, b, c] = [operands[0] ?? 0, operands[1] ?? 0, operands[2] ?? 0];
  const answerAttempt = (refusal: string | undefined): void =>
    channel.answer(refusal === undefined ? "done" : "refused", Buffer.from(refusal ?? ""));
  switch (command) {
    case "compile": {
      const [, blockX = 1, blockY = 1, blockZ = 1, dynamicSharedSize = 0, hasSteadyInputs] = operands;
      const sizes = { blockX, blockY, blockZ, dynamicSharedSize };
      return device.pipelines
        .compile(a, new TextDecoder().decode(payload), sizes, hasSteadyInputs === 1)
        .then(answerAttempt);
    }
    case "reserve":
      return device.reserve(a).then(answerAttempt);
    case "upload":
      return device.upload(a, payload);
    case "watch":
      return channel.postEnding(device.endsSoon());
    case "download":
      return device.read(a, b, (bytes, fault) => channel.answer("done", bytes, fault));
    case "fill":
      return device.fill(a, b, c);
    case "copy":
      return device.copy(a, b, c);
    case "launch":
      return device.launch(a, payload, b !== 0);
    case "rewind":
      return channel.answer("done");
  }
}

async function openDevice(channel: Channel): Promise<Device> {
  if (!process.argv.includes(protocolFlag)) {
    throw new Failure("this program was built by another version of cupbop", { advice: "Build it again." });
  }
  const adapter = await findAdapter(wantsSoftware);
  const gpu = await requestDevice(adapter);
  void gpu.lost.then(({ message }) => fail(channel, "lost", `the GPU was lost: ${reasonOf(message)}`));
  gpu.onuncapturederror = ({ error }) => fail(channel, "lost", `the GPU refused a command: ${reasonOf(error.message)}`);
  const device = await Device.open(gpu);
  const traits = Uint32Array.of(largestMemoryOf(adapter), Number(hasWarpSubgroups(adapter)));
  channel.answer("done", new Uint8Array(traits.buffer));
  return device;
}

async function serve(channel: Channel, device: Device): Promise<void> {
  for (let count = 1, request = channel.read(); request; count++, request = channel.read()) {
    const pending = execute(channel, device, request);
    if (pending) await pending;
    if (count % requestsPerTurn === 0) await setImmediate();
    if (channel.expectsMore(gatherMicroseconds)) continue;
    device.submit();
    while (device.prepare() && !channel.expectsMore(0));
    channel.expectsMore(spinMicroseconds);
  }
  quit();
}

async function drive(channel: Channel): Promise<void> {
  const device = await openDevice(channel).catch((error: unknown) => fail(channel, "refused", reasonOf(error)));
  const lose = (error: unknown): void => fail(channel, "lost", `the GPU was lost: ${reasonOf(error)}`);
  if (device) await serve(channel, device).catch(lose);
}

if (process.argv.includes("--describe")) {
  const report = await findAdapter(wantsSoftware).then(
    (adapter) => ({ adapter: describeAdapter(adapter) }),
    (error: unknown) =>
      error instanceof Failure ? { problem: error.message, advice: error.advice } : { problem: reasonOf(error) },
  );
  process.stdout.write(JSON.stringify(report), () => process.exit());
} else {
  // Many programs make only a few launches, and would spend them all in V8's interpreter.
  setFlagsFromString("--always-sparkplug --no-lazy-feedback-allocation");
  const parent = process.ppid;
  setInterval(() => process.ppid === parent || quit(), orphanCheckMilliseconds);
  await drive(new Channel(3, 4));
}
