// The per-user cache. An entry is a folder that holds one file and a record of that file's digest and of whatever the
// caller wants to remember. Both are written elsewhere and renamed into place, and checked against each other whenever
// they are read, so an entry that is damaged or half replaced is a miss. Nothing depends on locks for being right:
// they only keep builds that run at once from doing the same work.

import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../diagnostic.js";
import { removeOnExit } from "./lifetime.js";

const defaultMegabytes = 1024;
/** An entry that was used this lately may be about to be linked or run. */
const inUseMilliseconds = 60_000;
/** A half-written entry that is this old, or a lock that has not been renewed for so long, has lost its owner. */
const abandonedMilliseconds = 120_000;
const recordName = ".record";

export interface Entry<Note> {
  readonly path: string;
  readonly note: Note;
}

interface EntryRecord<Note> {
  readonly name: string;
  readonly digest: string;
  readonly note: Note;
}

export function digest(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex").slice(0, 32);
}

export function keyOf(...parts: readonly unknown[]): string {
  return digest(JSON.stringify(parts));
}

let opened: string | undefined;

/** A folder of ours within the place that the user named, so that nothing of theirs is ever evicted. */
function openFolder(name: string): string {
  const { CUPBOP_CACHE: chosen, XDG_CACHE_HOME: xdg } = process.env;
  const root = chosen || join(xdg && isAbsolute(xdg) ? xdg : join(homedir(), ".cache"), "cupbop");
  return openPrivately(resolve(root, `${name}-${process.getuid?.() ?? 0}`));
}

function entriesFolder(): string {
  return (opened ??= openFolder("entries"));
}

/** Where `cupbop setup` installs. Nothing there is evicted. */
export function toolsFolder(): string {
  return openFolder("tools");
}

function openPrivately(folder: string): string {
  const advice = "Set CUPBOP_CACHE to a folder of your own.";
  try {
    makeFolder(folder);
    fs.accessSync(folder, fs.constants.W_OK);
  } catch {
    throw new Failure(`cannot write in the cache '${folder}'`, { advice });
  }
  const { uid, mode } = fs.lstatSync(folder);
  if (uid !== process.getuid?.()) throw new Failure(`the cache '${folder}' belongs to another user`, { advice });
  if ((mode & 0o077) !== 0) fs.chmodSync(folder, 0o700);
  return folder;
}

/** Node's own recursive mkdir never returns on a file system that refuses new folders with ENOENT, as /proc does. */
function makeFolder(folder: string): void {
  if (fs.existsSync(folder)) return;
  makeFolder(dirname(folder));
  try {
    fs.mkdirSync(folder, 0o700);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

export function lookUp<Note>(key: string): Entry<Note> | undefined {
  const folder = join(entriesFolder(), key);
  try {
    const text = fs.readFileSync(join(folder, recordName), "utf8");
    const [checksum, json = ""] = text.split("\n");
    if (checksum !== digest(json)) return undefined;
    const record = JSON.parse(json) as EntryRecord<Note>;
    const path = join(folder, record.name);
    if (digest(fs.readFileSync(path)) !== record.digest) return undefined;
    fs.utimesSync(folder, new Date(), new Date());
    return { path, note: record.note };
  } catch {
    return undefined;
  }
}

/** Copies `file` into the cache as `name`. A sound entry with the same key and note stays, as it may be in use. */
export function store<Note>(key: string, file: string, name: string, note: Note): Entry<Note> {
  const existing = lookUp<Note>(key);
  if (existing !== undefined && keyOf(existing.note) === keyOf(note)) return existing;
  const folder = join(entriesFolder(), key);
  const draft = join(entriesFolder(), `${randomUUID()}.draft`);
  removeOnExit(draft);
  fs.mkdirSync(draft);
  fs.copyFileSync(file, join(draft, name));
  const json = JSON.stringify({ name, digest: digest(fs.readFileSync(file)), note } satisfies EntryRecord<Note>);
  fs.writeFileSync(join(draft, recordName), `${digest(json)}\n${json}`);
  // Another process may be about to open the older file, so its path must never lead nowhere.
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) remove(folder);
  makeFolder(folder);
  for (const each of [name, recordName]) fs.renameSync(join(draft, each), join(folder, each));
  remove(draft);
  return { path: join(folder, name), note };
}

/** Gives what `find` finds. If that is nothing, one process does `make` while the others wait, and then look again. */
export async function findOrMake<T>(key: string, find: () => T | undefined, make: () => Promise<T>): Promise<T> {
  const lock = join(entriesFolder(), `${key}.lock`);
  const known = find();
  if (known !== undefined) return known;
  while (!tryLock(lock)) await sleep(50);
  const released = removeOnExit(lock);
  const renewal = setInterval(
    () => fs.lutimes(lock, new Date(), new Date(), () => undefined),
    abandonedMilliseconds / 10,
  );
  try {
    return find() ?? (await make());
  } finally {
    clearInterval(renewal);
    released();
    remove(lock);
  }
}

/** A lock is a symbolic link whose target is its owner's process id, since one call makes it and fills it in. */
function tryLock(lock: string): boolean {
  try {
    fs.symlinkSync(String(process.pid), lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    if (isAbandoned(lock)) remove(lock);
    return false;
  }
}

function isAbandoned(lock: string): boolean {
  try {
    process.kill(Number(fs.readlinkSync(lock)), 0);
    return Date.now() - fs.lstatSync(lock).mtimeMs > abandonedMilliseconds;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ENOENT";
  }
}

/** Keeps the entries that were used last, as many as fit the limit. */
export function trimCache(): void {
  let room = (Number(process.env.CUPBOP_CACHE_MB) || defaultMegabytes) * 2 ** 20;
  const entries = fs.readdirSync(entriesFolder()).flatMap((name) => measure(join(entriesFolder(), name)));
  for (const { path, age, size } of entries.sort((a, b) => a.age - b.age)) {
    room -= size;
    const leftOver = /\.(draft|lock)$/.test(path);
    if (leftOver ? age > abandonedMilliseconds : room < 0 && age > inUseMilliseconds) remove(path);
  }
}

function measure(path: string): { path: string; age: number; size: number }[] {
  try {
    const stats = fs.lstatSync(path);
    const files = stats.isDirectory() ? fs.readdirSync(path) : [];
    const size = files.reduce((sum, name) => sum + fs.lstatSync(join(path, name)).size, stats.size);
    return [{ path, age: Date.now() - stats.mtimeMs, size }];
  } catch {
    // Another process has removed it.
    return [];
  }
}

function remove(path: string): void {
  fs.rmSync(path, { recursive: true, force: true });
}
