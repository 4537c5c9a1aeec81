// Says why tests were skipped, which vitest's own summary leaves out. In CI a skip fails the run, whatever its cause.

import type { Reporter, TestModule } from "vitest/node";

const noReason = "no reason was given";

export class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const counts = new Map<string, number>();
    for (const test of modules.flatMap((module) => [...module.children.allTests()])) {
      const result = test.result();
      if (result.state !== "skipped") continue;
      const reason = result.note ?? noReason;
      counts.set(reason, (counts.get(reason) ?? 0) + 1);
    }
    // Outside CI, those are the tests that a filter has left out.
    if (!process.env.CI) counts.delete(noReason);
    for (const [reason, count] of counts) console.log(`Skipped ${count}: ${reason}`);
    if (process.env.CI && counts.size > 0) {
      console.error("CI skips no test.");
      process.exitCode = 1;
    }
  }
}
