// `npm run conformance`: runs cases from the command line and counts them by area.

import { Command, Option } from "commander";
import { parseCount } from "../../bench/count.js";
import { selectCases, type Case } from "./cases.js";
import { judge } from "./judge.js";
import { suites } from "./suites.js";

/** Judges the cases, `jobs` at a time, and returns those that passed. */
async function runAll(
  cases: readonly Case[],
  judgeOne: (each: Case) => Promise<string | undefined>,
  jobs: number,
): Promise<Set<Case>> {
  const passed = new Set<Case>();
  const queue = cases.values();
  const work = async (): Promise<void> => {
    for (const each of queue) {
      const fault = await judgeOne(each);
      if (fault === undefined) passed.add(each);
      else console.log(`FAIL ${each.id}: ${fault.replaceAll("\n", "\n    ")}`);
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
  return passed;
}

function printCounts(cases: readonly Case[], passed: ReadonlySet<Case>): void {
  for (const area of new Set(cases.map((each) => each.area))) {
    const own = cases.filter((each) => each.area === area);
    console.log(`${area.padEnd(10)} ${own.filter((each) => passed.has(each)).length}/${own.length}`);
  }
  console.log(`${passed.size} passed, ${cases.length - passed.size} failed`);
}

const command = new Command("npm run conformance --")
  .argument("[cases...]", "areas, or cases as AREA/NAME (default: those of the suite)")
  .addOption(new Option("--suite <name>", "a row of suites.ts").choices(suites.map((s) => s.name)).default("default"))
  .option("--flags <words>", "more flags for cupbop cc, separated by spaces", "")
  .option("-j, --jobs <count>", "cases at a time", parseCount, 2)
  .parse();

try {
  const options = command.opts<{ suite: string; flags: string; jobs: number }>();
  const suite = suites.find(({ name }) => name === options.suite);
  const cases = selectCases(command.args.length > 0 ? command.args : (suite?.selection ?? []));
  const flags = [...(suite?.flags ?? []), ...(options.flags.match(/\S+/g) ?? [])];
  const passed = await runAll(cases, (each) => judge(each, flags, suite?.emulator), options.jobs);
  printCounts(cases, passed);
  if (passed.size < cases.length) process.exitCode = 1;
} catch (error) {
  command.error(String(error));
}
