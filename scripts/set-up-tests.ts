// Installs what the tests need and the machine lacks, into cupbop's cache. What cannot be had is reported and left out,
// since the tests that need it say so themselves.

import { log } from "../src/cli/logger.js";
import { Failure } from "../src/diagnostic.js";
import { findProgram } from "../src/driver/search-path.js";
import { components, examine } from "../src/driver/setup/components.js";
import { installEnvironment } from "../src/driver/setup/conda.js";
import { macosHeaders, newestNode } from "../test/support/downloads.js";

async function tryToInstall(name: string, install: () => Promise<unknown> | undefined): Promise<void> {
  try {
    await install();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    log.report({ severity: "warning", message: `the tests of ${name} cannot run: ${error.message}` });
  }
}

const missing = ["g++", "make"].filter((program) => findProgram(program) === undefined);
if (missing.length > 0) {
  const advice = "On Debian, run 'apt install g++ make'.";
  log.report({ severity: "error", message: `the tests need ${missing.join(" and ")}`, advice });
  process.exit(1);
}
for (const component of components) {
  if ((await examine(component)) instanceof Failure) await tryToInstall(component.name, () => component.install?.(log));
}
for (const download of [newestNode, macosHeaders]) {
  await tryToInstall(download.name, () => installEnvironment(download, log));
}
