// What --help and --version print. Each command's help shows all our own flags, and the commonest of nvcc's.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Help } from "commander";
import type { Flag } from "../driver/flags/flag.js";
import { nvccFlags, ownFlags } from "../driver/flags/table.js";
import { packageFolder } from "../driver/installation.js";
import { type Subcommand, subcommands } from "./commands.js";

const commonest = ["-o", "-I", "-D", "-l", "-L", "-std", "-O", "-arch", "-ccbin", "-Xcompiler"];
const termWidth = 38;

export function describeProgram(): Command {
  const manifest = JSON.parse(readFileSync(join(packageFolder, "package.json"), "utf8")) as Record<string, string>;
  const program = new Command("cupbop")
    .description(manifest.description ?? "")
    .version(manifest.version ?? "")
    .enablePositionalOptions()
    .addHelpText("after", "\nExample:\n  cupbop run saxpy.cu");
  for (const { name, usage, summary, example, flags } of subcommands) {
    program
      .command(name)
      .usage(usage)
      .description(summary)
      .addHelpText("after", () => `${usage.includes("[flags]") ? `\n${flagHelp(flags)}` : ""}\nExample:\n  ${example}`);
  }
  return program;
}

function shortName(flag: Flag): string {
  return flag.names.replace(/.* /, "");
}

function flagHelp(commandFlags: Subcommand["flags"] = []): string {
  const help = new Help();
  const describe = (flag: Flag): string => {
    const term = `${shortName(flag)} ${flag.value?.name ?? ""}`;
    return help.formatItem(term, termWidth, flag.meaning.replaceAll("`", "'"), help);
  };
  return [
    "Flags:",
    ...commandFlags.map(({ name, value = "", meaning }) =>
      help.formatItem(`${name} ${value}`, termWidth, meaning, help),
    ),
    ...ownFlags.map(describe),
    "",
    "nvcc's flags, of which these are the commonest:",
    ...nvccFlags.filter((flag) => commonest.includes(shortName(flag))).map(describe),
    "",
    `The full list is in ${join(packageFolder, "docs", "commands.md")}.`,
    "",
  ].join("\n");
}
