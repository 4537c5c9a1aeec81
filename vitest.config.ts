import { defineConfig } from "vitest/config";
import { SkipReporter } from "./test/support/skip-reporter.js";

/** For `npm run test:quick`: each stage once, with no tool but g++. */
const quickTests = [
  "test/block-sizes.test.ts",
  "test/cli/{flags,run}.test.ts",
  "test/diff/compare.test.ts",
  "test/examples.test.ts",
  "test/frontend/lowering.test.ts",
  "test/gang/{edges,forms}.test.ts",
  "test/passes/*.test.ts",
  "test/rewrite/scan.test.ts",
];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "quick" ? quickTests : ["test/**/*.test.ts"],
    reporters: ["default", new SkipReporter()],
    testTimeout: 300_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
    maxConcurrency: 2,
  },
}));
