import { describe, expect, test } from "vitest";
import { requireThat, requireTool } from "../support/index.js";
import { requireComponent, requireHeader } from "../support/components.js";
import { selectCases } from "./cases.js";
import { judge } from "./judge.js";
import { suites } from "./suites.js";

for (const suite of suites) {
  describe.concurrent(suite.name, () => {
    for (const each of selectCases(suite.selection).filter(({ id }) => !suite.except?.includes(id))) {
      test(each.id, async (context) => {
        if (suite.tool) requireTool(context, suite.tool);
        if (suite.emulator) requireTool(context, suite.emulator[0]);
        if (suite.arch) requireThat(context, process.arch === suite.arch, `this machine is not ${suite.arch}`);
        if (suite.component) await requireComponent(context, suite.component);
        if (each.flags.includes("-fopenmp")) await requireHeader(context, "omp.h", suite.tool);
        if (each.area === "libs") await requireComponent(context, "libraries");
        expect(await judge(each, suite.flags, suite.emulator)).toBeUndefined();
      });
    }
  });
}
