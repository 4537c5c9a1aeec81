// A command of the user's, such as make, that is to run with cupbop as its CUDA toolkit.

import type { Log } from "../log.js";
import { findCommand } from "../search-path.js";
import { toolkitEnvironment } from "./environment.js";
import { openToolkit } from "./folder.js";

/** Where a command is, and what it needs in its environment, if its nvcc is to have these flags. */
export async function commandInToolkit(
  name: string,
  flags: readonly string[],
  log: Log,
): Promise<{ path: string; environment: Record<string, string | undefined> }> {
  const environment = toolkitEnvironment((await openToolkit(flags, log)).folder);
  return { path: findCommand(name, environment.PATH), environment };
}
