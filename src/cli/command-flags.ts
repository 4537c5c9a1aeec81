// The flags that only some commands take, one row each. command-line.ts reads them, and `--help` lists them.

export interface CommandFlag {
  readonly name: string;
  /** How help shows its value, if it takes one. */
  readonly value?: string;
  readonly meaning: string;
}

// prettier-ignore
const traceFlags = [
  { name: "--file", value: "PATH[:TYPE]", meaning: "A file that the program writes. TYPE, such as f32 or i64, says that it is an array of numbers." },
  { name: "--patience", value: "SECONDS", meaning: "How long one launch may take (60)." },
] as const;

// prettier-ignore
export const diffFlags = [
  { name: "--against", value: "WHAT", meaning: "fibers (the default), native, workers, webgpu, nvcc, or a trace." },
  { name: "--against-command", value: "CMD", meaning: "Compare outputs with another program's. It gets ARGS too." },
  { name: "--rtol", value: "R", meaning: "Floating-point numbers may differ by this share of the larger." },
  { name: "--atol", value: "A", meaning: "They may differ by this much more." },
  { name: "--ulps", value: "N", meaning: "They may differ by this many units in the last place." },
  { name: "--ignore", value: "REGEX", meaning: "Leave out the lines of output that match." },
  { name: "--strict", meaning: "Also report what varies between two runs of one side." },
  { name: "--outputs-only", meaning: "Do not compare device memory, and let launches overlap as usual." },
  { name: "--html", value: "FILE", meaning: "Write a page with the launches and heat maps." },
  { name: "--report", value: "FILE", meaning: "Write the findings as JSON." },
  ...traceFlags,
] as const;

// prettier-ignore
export const recordFlags = [
  { name: "-o", value: "TRACE", meaning: "Where the trace goes." },
  { name: "--with", value: "WHAT", meaning: "fibers, native, workers, webgpu or nvcc. The default is what the other flags ask for." },
  ...traceFlags,
] as const;

// prettier-ignore
export const checkFlags = [
  { name: "--schedules", value: "N", meaning: "Also run N seeded schedules, and report one that changes the result." },
  { name: "--seed", value: "N", meaning: "The first schedule's seed. Alone, it replays that schedule." },
  { name: "--report", value: "FILE", meaning: "Write the findings as JSON." },
] as const;

// prettier-ignore
export const runFlags = [
  { name: "--profile[=TRACE]", meaning: "Print each kernel's time, and write a timeline for Perfetto." },
] as const;

export const explainFlags = [{ name: "--json", meaning: "Print the kernels as JSON." }] as const;
