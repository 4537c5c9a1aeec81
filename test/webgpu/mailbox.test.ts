import { closeSync, openSync, readSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Channel } from "../../src/runtime/webgpu/protocol.js";
import { scratch } from "../support/index.js";

vi.mock("node:fs", { spy: true });

test("a size that is read while it changes brings in no stale requests", () => {
  const [requestSize, requestCount] = [32, 8];
  const words = new Uint32Array(256);
  words[0] = requestSize * requestCount;
  const mailbox = openSync(path.join(scratch({ mailbox: Buffer.from(words.buffer) }), "mailbox"), "r");
  onTestFinished(() => closeSync(mailbox));
  // The low byte of the size before, 0x0e0, with the others of the size after, 0x100.
  vi.mocked(readSync).mockImplementationOnce((_, word) => {
    (word as Uint32Array)[0] = 0x1e0;
    return 4;
  });

  const channel = new Channel(-1, mailbox);
  let count = 0;
  while (channel.expectsMore(0) && channel.read() && count <= requestCount) count++;
  expect(count).toBe(requestCount);
});
