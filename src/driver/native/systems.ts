// What the driver must know of the systems that a host compiler may build for, and of their linkers.

import { Failure } from "../../diagnostic.js";
import type { Options } from "../options.js";

/** What a system other than Linux adds. A source of its folder takes the place of the one of that name in core/. */
interface RuntimePort {
  readonly folder: string;
  readonly flags: readonly string[];
}

export interface System {
  readonly name: string;
  readonly runtimePort?: RuntimePort;
  /** Whether its linker takes GNU's flags and reads GNU's scripts. */
  readonly hasGnuLinker: boolean;
  /** The libraries that the runtime needs. */
  readonly libraries: readonly string[];
  /** What cannot be built for it, each with the options that ask for it. */
  readonly lacks: Readonly<Record<string, (options: Options) => boolean>>;
}

export const linux: System = {
  name: "Linux",
  hasGnuLinker: true,
  libraries: ["-lm", "-lpthread", "-ldl", "-lrt"],
  lacks: {},
};

export const macos: System = {
  name: "macOS",
  runtimePort: { folder: "macos", flags: [] },
  hasGnuLinker: false,
  libraries: [],
  lacks: {
    // The checker reads ELF's segments, and the other two need the linker's --wrap.
    "'cupbop check'": ({ kernels }) => kernels === "checked",
    "recording, for 'cupbop diff' and 'cupbop record',": ({ record }) => record,
    "the webgpu target": ({ target }) => target === "webgpu",
  },
};

/** The system of this machine's own compilers. */
export const thisSystem: System = process.platform === "darwin" ? macos : linux;

export function refuseWhatSystemLacks({ name, lacks }: System, options: Options): void {
  const [lack] = Object.entries(lacks).find(([, isAskedFor]) => isAskedFor(options)) ?? [];
  if (lack === undefined) return;
  throw new Failure(`${lack} does not work on ${name}`, { advice: "Use Linux, which a container can give." });
}
