// Loads Dawn and finds an adapter: the machine's fastest GPU, or the software driver that `cupbop setup` installed.

/// <reference types="@webgpu/types" />

import { Failure } from "../../diagnostic.js";

interface Dawn {
  create(options: string[]): GPU;
  readonly globals: object;
}

/** A variable, so that the project builds and passes its checks without this optional package. */
const dawnPackage = "webgpu";

/** Dawn lasts only while these are referred to. */
const instances: GPU[] = [];

async function loadDawn(): Promise<Dawn> {
  try {
    return (await import(dawnPackage)) as Dawn;
  } catch (error) {
    const cause = error instanceof Error ? error.message.split("\n", 1).join("") : String(error);
    throw new Failure(`the webgpu target needs the npm package 'webgpu', which does not load (${cause})`, {
      advice: "Install cupbop again with its optional dependencies.",
    });
  }
}

/** Validation is off for the sake of slots.ts and pipelines.ts, which go beyond what WebGPU allows. */
function requestAdapter(dawn: Dawn, ...toggles: readonly string[]): Promise<GPUAdapter | null> {
  const instance = dawn.create([`enable-dawn-features=${["skip_validation", ...toggles].join()}`]);
  instances.push(instance);
  return instance.requestAdapter({ powerPreference: "high-performance" });
}

/**
 * Shaders check their own global accesses. Dawn's checks of the others, its counter in every loop and its zeroing of
 * shared memory can double a kernel's time. Without them a GPU behaves as under CUDA, but a software driver could crash.
 */
async function requestSystemAdapter(dawn: Dawn): Promise<GPUAdapter | null> {
  const adapter = await requestAdapter(dawn, "disable_robustness", "disable_workgroup_init");
  return adapter?.info.isFallbackAdapter ? requestAdapter(dawn) : adapter;
}

/** The system's drivers load libraries that clash with its own, so it needs a process that has not tried those. */
async function chooseSoftwareDriver(): Promise<void> {
  const driver = (await import("../../driver/webgpu/software-driver.js")).installedSoftwareDriver();
  if (driver !== undefined) process.env.VK_DRIVER_FILES ||= driver;
}

export async function findAdapter(wantsSoftware: boolean): Promise<GPUAdapter> {
  if (wantsSoftware) await chooseSoftwareDriver();
  const dawn = await loadDawn();
  Object.assign(globalThis, dawn.globals);
  const adapter = await (wantsSoftware ? requestAdapter(dawn) : requestSystemAdapter(dawn));
  if (adapter) return adapter;
  throw new Failure("WebGPU finds no adapter", {
    advice: "Install the Vulkan loader and your GPU's Vulkan driver, or run 'cupbop setup webgpu' for a software one.",
  });
}

export const hasWarpSubgroups = ({ features, info }: GPUAdapter): boolean =>
  features.has("subgroups") && info.subgroupMinSize === 32 && info.subgroupMaxSize === 32;

/** A multiple of 256 that a 32-bit address can reach. */
export const largestMemoryOf = ({ limits }: GPUAdapter): number =>
  Math.floor(Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, 2 ** 32 - 1) / 256) * 256;

export function describeAdapter(adapter: GPUAdapter): string {
  const { device, description, isFallbackAdapter } = adapter.info;
  const kind = isFallbackAdapter ? "a software driver" : "a GPU";
  return `${device} (${description}), ${kind} that binds ${Math.round(largestMemoryOf(adapter) / 2 ** 20)} MiB`;
}

export function requestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const raised = [
    "maxBufferSize",
    "maxStorageBufferBindingSize",
    "maxComputeWorkgroupStorageSize",
    "maxComputeWorkgroupSizeX",
    "maxComputeInvocationsPerWorkgroup",
  ] as const;
  return adapter.requestDevice({
    requiredFeatures: hasWarpSubgroups(adapter) ? ["subgroups"] : [],
    requiredLimits: Object.fromEntries(raised.map((limit) => [limit, adapter.limits[limit]])),
  });
}

/** Gives what `create` makes, or the reason if the adapter refuses. */
export async function attempt<Made extends object>(gpu: GPUDevice, create: () => Made): Promise<Made | string> {
  const filters = ["validation", "out-of-memory", "internal"] as const;
  for (const filter of filters) gpu.pushErrorScope(filter);
  const made = create();
  const errors = await Promise.all(filters.map(() => gpu.popErrorScope()));
  const error = errors.findLast((each) => each !== null);
  return error ? error.message.split("\n", 1).join("") : made;
}
