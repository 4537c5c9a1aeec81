#!/usr/bin/env node
// Starts a command with its arguments untouched, since they follow nvcc's rules. Any other command line is commander's
// to answer, with help or with a correction, and only then is commander loaded.

import { setFlagsFromString } from "node:v8";
import { type Subcommand, subcommands } from "./commands.js";
import { reportError } from "./logger.js";

/**
 * A build makes many small tokens that all survive, and uses the parser's WebAssembly too briefly to repay optimising it.
 * Users' own WebAssembly never runs in this process.
 */
function tuneForShortRun(): void {
  setFlagsFromString("--semi-space-growth-factor=16 --no-wasm-tier-up --no-wasm-dynamic-tiering");
}

function loaderFor(name: string | undefined, args: readonly string[]): Subcommand["load"] | undefined {
  if (name === "stand-in") return async () => (await import("./stand-in.js")).standIn;
  if (name === "library-job") return async () => (await import("./library-job.js")).libraryJob;
  const wantsHelp = args.find((word) => ["--", "-h", "--help"].includes(word))?.includes("h");
  return wantsHelp ? undefined : subcommands.find((each) => each.name === name)?.load;
}

async function main([name, ...args]: readonly string[]): Promise<void> {
  const load = loaderFor(name, args);
  if (load === undefined) (await import("./help.js")).describeProgram().parse();
  else {
    const command = await load();
    tuneForShortRun();
    await command(args);
  }
}

const failureStatus = subcommands.find(({ name }) => name === process.argv[2])?.failureStatus ?? 1;

function fail(error: unknown): void {
  // The reader of our output has gone, as after `| head`, and nobody is left to tell.
  if ((error as NodeJS.ErrnoException | undefined)?.code === "EPIPE") process.exit(failureStatus);
  reportError(error);
  // Other jobs may still be under way. Exiting ends them, once the message is out.
  process.stderr.write("", () => process.exit(failureStatus));
}

process.on("uncaughtException", fail);
await main(process.argv.slice(2)).catch(fail);
