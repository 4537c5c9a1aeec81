// Shows the compiler the user's files as double-bytes.ts mends them, without touching them. Headers find each other by
// their paths, so mended copies stand in a replica of the file system: the folders that lead to the files are made anew,
// and all else in them is a link to the real thing. The compiler runs in the replica of the current folder, where
// relative paths mean what they did. Absolute ones get a prefix that leads to the replica's root, and that is taken out
// of whatever the compiler writes. Nearly every program needs no mending, and is read where it is.

import * as fs from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { Failure } from "../diagnostic.js";
import { mendDoubleBytes } from "./double-bytes.js";
import { scratchFile } from "./lifetime.js";

/** A link in the replica of the current folder. No compiler escapes any character of this name. */
const prefix = ".cupbop-replica";

export class SourceView {
  private readonly root: string | undefined;

  /** `files` are those of the user's that a source is known to read. */
  constructor(private readonly files: readonly string[]) {
    if (files.some((file) => mendedText(file) !== undefined)) this.root = replicate(files);
  }

  /** Where the compiler is to run, if not here. */
  get folder(): string | undefined {
    return this.root && join(this.root, process.cwd());
  }

  /** For arguments that name no output. */
  adapt(args: readonly string[]): readonly string[] {
    if (this.root === undefined) return args;
    const maps = [this.root, prefix].map((start) => `-ffile-prefix-map=${start}=`);
    return [...maps, ...args.map((word) => (isAbsolute(word) ? prefix + word : word))];
  }

  /** Gives the compiler's text the user's own paths. */
  restore(text: string): string {
    return this.root === undefined ? text : text.replaceAll(prefix, "");
  }

  /** A view to try next, if the compiler has read a file unmended in this one. The paths are as it gave them. */
  next(read: readonly string[]): SourceView | undefined {
    const missed = read.find(
      (file) => mendedText(isAbsolute(file) ? file : `${this.folder ?? "."}/${file}`) !== undefined,
    );
    if (missed === undefined) return undefined;
    const files = new Set([...this.files, ...read.map((file) => this.restore(file))]);
    if (files.size > this.files.length) return new SourceView([...files]);
    throw new Failure(`'${missed}' has a Shift-JIS or GBK character that the compiler would take for a backslash`, {
      advice: "cupbop mends that unless the header is included by its full path, or through CPATH. Save it as UTF-8.",
    });
  }
}

function mendedText(path: string): string | undefined {
  if (!fs.statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const text = fs.readFileSync(path, "latin1");
  const mended = mendDoubleBytes(text);
  return mended === text ? undefined : mended;
}

/** The folders that a path passes through as it is written, `a/b` among them for `a/b/../c.h`. */
function foldersOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersOf(parent)];
}

/** Returns the replica's root. */
function replicate(files: readonly string[]): string {
  const root = scratchFile("-replica");
  const real = (path: string): string => fs.realpathSync.native(path);
  const present = files.filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
  const passed = [".", ...present.flatMap(foldersOf)].map(real);
  const folders = new Set([...passed, ...[...passed, ...present.map(real)].flatMap(foldersOf)]);

  for (const folder of folders) fs.mkdirSync(join(root, folder), { recursive: true });
  for (const file of new Set(present.map(real))) {
    const text = mendedText(file);
    if (text !== undefined) fs.writeFileSync(join(root, file), text, "latin1");
  }
  // Links come last, so that nothing is ever written through one.
  fs.symlinkSync(root, join(root, process.cwd(), prefix));
  for (const path of [...folders].flatMap(entriesOf)) {
    if (!fs.existsSync(path) || fs.lstatSync(join(root, path), { throwIfNoEntry: false })) continue;
    fs.symlinkSync(real(path) === path ? path : join(root, real(path)), join(root, path));
  }
  return root;
}

function entriesOf(folder: string): string[] {
  try {
    return fs.readdirSync(folder).map((name) => join(folder, name));
  } catch {
    // Users may pass through folders, such as /home, that they may not list.
    return [];
  }
}
