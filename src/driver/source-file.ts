// Refuses, by name, the files that a C++ compiler would misread or bury in noise. The preprocessor itself takes CRLF
// and a byte-order mark, and passes other bytes through, apart from those that double-bytes.ts mends.

import { readFileSync, statSync } from "node:fs";
import { Failure } from "../diagnostic.js";

const maximumMegabytes = 64;

export function checkInputExists(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) {
    throw new Failure(`no such file: '${path}'`, { advice: `Check the name; paths start from '${process.cwd()}'.` });
  }
  if (stats.isDirectory()) throw new Failure(`'${path}' is a folder`, { advice: "Name the files in it." });
}

export function checkSourceText(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return;
  if (stats.size > maximumMegabytes * 2 ** 20) {
    throw new Failure(`'${path}' is larger than ${maximumMegabytes} MiB, the limit for a source file`, {
      advice: "Split it, or have the program read its data from a file.",
    });
  }
  if (/^(\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(readFileSync(path, "latin1"))) {
    throw new Failure(`'${path}' is saved as UTF-16, which C++ compilers cannot read`, {
      advice: "Save it as UTF-8, or convert it with 'iconv -f UTF-16 -t UTF-8'.",
    });
  }
}
