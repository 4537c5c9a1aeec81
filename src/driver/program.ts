// Runs the user's program so that we might as well not be there: it has our standard streams, gets the signals that
// we are sent, and its end becomes ours. Nothing that execa adds is wanted here, and loading it would slow every run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { fstatSync, type Stats } from "node:fs";
import { isatty } from "node:tty";
import { Failure } from "../diagnostic.js";
import { cleanUp, dieOf } from "./lifetime.js";

const forwardedSignals = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2", "SIGALRM"] as const;

export async function becomeProgram(
  path: string,
  name: string,
  args: readonly string[],
  environment: Readonly<Record<string, string | undefined>> = {},
  afterwards?: () => Promise<void>,
): Promise<never> {
  cleanUp();
  const hasTerminal = [0, 1, 2].some((stream) => isatty(stream));
  for (const signal of forwardedSignals) {
    // A terminal sends its own two signals to the program as well, which must not get them twice.
    const isFromTerminal = hasTerminal && (signal === "SIGINT" || signal === "SIGQUIT");
    process.on(signal, () => isFromTerminal || program.kill(signal));
  }
  const program = spawn(path, args, { argv0: name, stdio: inheritedFiles(), env: { ...process.env, ...environment } });
  await once(program, "exit").catch((error: NodeJS.ErrnoException) => {
    throw new Failure(`cannot start '${path}' (${error.code})`, {
      advice: "It must be built for this machine, and CUPBOP_CACHE must be on a file system that allows programs.",
    });
  });
  await afterwards?.();
  if (program.signalCode !== null) dieOf(program.signalCode);
  process.exit(program.exitCode);
}

/**
 * Node closes the descriptors from 3 to 15 in a child, such as those of `3< file` or of zsh's `<(command)`. It does not
 * say which are its own, but those are devices, or pipes of which it holds both ends.
 */
function inheritedFiles(): (number | "ignore")[] {
  const files = Array.from({ length: 32 }, (_, descriptor) => statusOf(descriptor));
  const isInherited = (file: Stats | undefined): boolean =>
    !!file &&
    (file.isFile() ||
      file.isSocket() ||
      (file.isFIFO() && files.filter((each) => each?.ino === file.ino).length === 1));
  return files.slice(0, 16).map((file, descriptor) => (descriptor < 3 || isInherited(file) ? descriptor : "ignore"));
}

function statusOf(descriptor: number): Stats | undefined {
  try {
    return fstatSync(descriptor);
  } catch {
    return undefined;
  }
}
