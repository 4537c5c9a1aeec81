// Skips the tests of what has not been installed: a component of `cupbop setup`, a download, or a library.

import type { TestContext } from "vitest";
import { type CondaEnvironment, installedFolder } from "../../src/driver/setup/conda.js";
import { cupbop, type Outcome, requireThat, run } from "./index.js";

let report: Promise<Outcome> | undefined;

export async function requireComponent(context: Pick<TestContext, "skip">, name: string): Promise<void> {
  const { stdout } = await (report ??= cupbop(["doctor"]));
  requireThat(context, new RegExp(`^${name} +ok`, "m").test(stdout), `'cupbop setup ${name}' has not been run`);
}

/** Returns the folder of one of downloads.ts. */
export function requireDownload(context: Pick<TestContext, "skip">, download: CondaEnvironment): string {
  const folder = installedFolder(download);
  requireThat(context, folder !== undefined, `'npm test' has not installed ${download.name}`);
  return folder ?? "";
}

export async function requireHeader(context: Pick<TestContext, "skip">, name: string, compiler = "g++"): Promise<void> {
  const { status } = await run(compiler, ["-E", "-o", "/dev/null", "-xc++", "-"], { input: `#include <${name}>\n` });
  requireThat(context, status === 0, `${compiler} has no <${name}>`);
}
