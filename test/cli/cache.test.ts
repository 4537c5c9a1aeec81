// The cache under abuse. Building the runtime is the cost here, so the tests share a cache.

import { execa } from "execa";
import { existsSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { lookUp, store, trimCache } from "../../src/driver/cache.js";
import { cupbop, cupbopScript, scratch, succeeded } from "../support/index.js";

const program =
  '#include <cuda_runtime.h>\n#include <stdio.h>\nint main() { int n; cudaGetDeviceCount(&n); printf("%d", n + N); }';

const [cwd, cache] = [scratch({ "a.c": program }), scratch()];
const place = { cwd, env: { CUPBOP_CACHE: cache, TMPDIR: scratch() } };
const files = () => readdirSync(cache, { recursive: true }).map((name) => path.join(cache, name));
const run = async (n) => succeeded(await cupbop(["run", `-DN=${n}`, "a.c"], place));

test("it survives a kill, builds at once and damaged entries", async () => {
  const killed = execa(process.execPath, [cupbopScript, "run", "-DN=0", "a.c"], { ...place, reject: false });
  await vi.waitUntil(() => files().filter((file) => file.endsWith(".lock")).length > 1, {
    timeout: 60_000,
    interval: 5,
  });
  killed.kill("SIGKILL");
  await killed;

  const numbers = Array.from({ length: 16 }, (_, index) => index % 4);
  expect(await Promise.all(numbers.map(run))).toEqual(numbers.map((n) => String(n + 1)));
  expect(files().filter((file) => file.endsWith(".lock"))).toEqual([]);
  expect(statSync(path.join(cache, readdirSync(cache)[0])).mode & 0o777).toBe(0o700);

  const [smallestObject] = files()
    .filter((file) => file.endsWith(".o"))
    .sort((a, b) => statSync(a).size - statSync(b).size);
  for (const file of [smallestObject, ...files().filter((file) => /\/(a|libcupbop\.a)$/.test(file))])
    truncateSync(file, 100);
  expect(await run(1)).toBe("2");
});

test.each([
  ["kill", { signal: "SIGKILL" }],
  ["full disk", { status: 1, stderr: expect.stringMatching(/no space left.*\n.*Free some space/) }],
])("it survives a %s at each of its writes", async (mishap, end) => {
  await run(0);
  const preload = `--import=${pathToFileURL(path.join(import.meta.dirname, "mishap.js"))}`;
  for (let write = 1; ; write++) {
    const n = 100 * mishap.length + write;
    const env = { ...place.env, NODE_OPTIONS: preload, MISHAP: mishap, MISHAP_AT: String(write) };
    const outcome = await cupbop(["run", `-DN=${n}`, "a.c"], { cwd, env });
    if (outcome.status === 0) return expect(write).toBeGreaterThan(5);
    expect(outcome).toMatchObject(end);
    expect(await run(n)).toBe(String(n + 1));
  }
});

test("the entries that were used longest ago make room", () => {
  const folder = scratch({ data: Buffer.alloc(400_000) });
  vi.stubEnv("CUPBOP_CACHE", folder);
  vi.stubEnv("CUPBOP_CACHE_MB", "1");
  const add = (key, secondsAgo) => {
    const entry = path.dirname(store(key, path.join(folder, "data"), "data", key).path);
    utimesSync(entry, Date.now() / 1000 - secondsAgo, Date.now() / 1000 - secondsAgo);
    return entry;
  };
  const entries = [add("first", 3000), add("second", 2000)];
  expect(lookUp("first")?.note).toBe("first");
  entries.push(add("third", 0));
  trimCache();
  expect(entries.map(existsSync)).toEqual([true, false, true]);
  writeFileSync(path.join(entries[2], ".record"), "{");
  expect(lookUp("third")).toBeUndefined();
  vi.unstubAllEnvs();
});

test("an entry that is stored again is replaced in its folder, where another build may be about to run it", () => {
  const folder = scratch({ old: "old", new: "new" });
  vi.stubEnv("CUPBOP_CACHE", folder);
  const entry = store("again", path.join(folder, "old"), "data", 1);
  const sentinel = path.join(entry.path, "../sentinel");
  writeFileSync(sentinel, "");
  store("again", path.join(folder, "new"), "data", 2);
  expect([lookUp("again"), readFileSync(entry.path, "utf8")]).toEqual([{ path: entry.path, note: 2 }, "new"]);
  expect(existsSync(sentinel)).toBe(true);
  vi.unstubAllEnvs();
});

test.each(["file", "/proc/cache"])("a cache that cannot be written is named: %s", async (folder) => {
  const cwd = scratch({ "a.c": program, file: "" });
  const { status, stderr } = await cupbop(["run", "a.c"], { cwd, env: { CUPBOP_CACHE: folder } });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot write in the cache .*\n.*CUPBOP_CACHE/)]);
});
