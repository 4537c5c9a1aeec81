// The API of the device: what it says of itself, its settings, and its reset. Programs size their grids by the number
// of multiprocessors and often assume several, so a small machine reports more of them than it has cores.
#include "device.h"

#include <cuda_profiler_api.h>
#include <cupbop/thread.h>
#include <stdio.h>

#include <algorithm>
#include <new>

#include "allocations.h"
#include "capture.h"
#include "environment.h"
#include "errors.h"
#include "nesting.h"
#include "scheduler.h"

namespace __cupbop {
namespace {

constexpr unsigned leastMultiprocessors = 16, threadsPerMultiprocessor = 2048, mostBlocksPerMultiprocessor = 8;
constexpr size_t maxStackLimit = 512 * os::KiB;

constexpr size_t defaultLimits[limitCount] = {1024, 8 * os::MiB, 8 * os::MiB, 2, 2048, 64, 0};

Settings settings[maxDevices];

int deviceCount() {
  static const int count = greater(1u, countInEnvironment("CUPBOP_DEVICES", maxDevices));
  return count;
}

size_t limitIn(const Settings& own, cudaLimit limit) {
  const size_t value = own.limits[limit];
  return value ? value : defaultLimits[limit];
}

template <size_t count> void assign(int (&sizes)[count], const int (&values)[count]) {
  for (size_t index = 0; index < count; index++) sizes[index] = values[index];
}

void describeExecution(cudaDeviceProp& device) {
  device.multiProcessorCount = multiprocessorCount();
  device.warpSize = lanesPerWarp;
  device.maxThreadsPerBlock = maxBlockThreads;
  assign(device.maxThreadsDim, {maxBlockThreads, maxBlockThreads, maxBlockDepth});
  assign(device.maxGridSize, {maxGridWidth, maxGridHeight, maxGridHeight});
  device.maxThreadsPerMultiProcessor = threadsPerMultiprocessor;
  device.maxBlocksPerMultiProcessor = mostBlocksPerMultiprocessor;
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.sharedMemPerBlock = defaultSharedSize;
  device.sharedMemPerBlockOptin = device.sharedMemPerMultiprocessor = maxSharedSize;
  // In kHz. Device clocks count nanoseconds.
  device.clockRate = 1'000'000;
  device.singleToDoublePrecisionPerfRatio = device.asyncEngineCount = 2;
  device.deviceOverlap = device.concurrentKernels = device.streamPrioritiesSupported = 1;
  device.computePreemptionSupported = device.cooperativeLaunch = 1;
}

// The clock, bus and cache are nominal: programs divide by them.
void describeMemory(cudaDeviceProp& device) {
  device.totalGlobalMem = deviceMemory();
  device.totalConstMem = 64 * os::KiB;
  device.memPitch = INT_MAX;
  device.memoryClockRate = 1'600'000;
  device.memoryBusWidth = 128;
  device.l2CacheSize = 4 * os::MiB;
  device.persistingL2CacheMaxSize = 3 * os::MiB;
  device.accessPolicyMaxWindowSize = 128 * os::MiB;
  device.globalL1CacheSupported = device.localL1CacheSupported = 1;
  device.canMapHostMemory = device.unifiedAddressing = device.managedMemory = device.concurrentManagedAccess = 1;
  device.directManagedMemAccessFromHost = device.hostNativeAtomicSupported = 1;
  device.hostRegisterSupported = device.canUseHostPointerForRegisteredMem = device.memoryPoolsSupported = 1;
  device.ipcEventSupported = device.hostRegisterReadOnlySupported = 1;
}

void describeTextures(cudaDeviceProp& device) {
  device.textureAlignment = device.surfaceAlignment = 512;
  device.texturePitchAlignment = 32;
  device.maxTexture1D = 131072;
  device.maxTexture1DLinear = 1 << 28;
  assign(device.maxTexture1DLayered, {32768, 2048});
  assign(device.maxTexture2D, {131072, 65536});
  assign(device.maxTexture2DLinear, {131072, 65000, 2097120});
  assign(device.maxTexture2DLayered, {32768, 32768, 2048});
  assign(device.maxTexture3D, {16384, 16384, 16384});
  assign(device.maxTexture3DAlt, {8192, 8192, 16384});
  device.maxTexture1DMipmap = device.maxTextureCubemap = device.maxSurface1D = device.maxSurfaceCubemap = 32768;
  assign(device.maxTexture2DMipmap, {32768, 32768});
  assign(device.maxTexture2DGather, {32768, 32768});
  assign(device.maxTextureCubemapLayered, {32768, 2046});
  assign(device.maxSurface2D, device.maxTexture2D);
  assign(device.maxSurface3D, device.maxTexture3D);
  assign(device.maxSurface1DLayered, device.maxTexture1DLayered);
  assign(device.maxSurface2DLayered, device.maxTexture2DLayered);
  assign(device.maxSurfaceCubemapLayered, device.maxTextureCubemapLayered);
}

cudaDeviceProp propertiesOf(int ordinal) {
  cudaDeviceProp device = deviceProperties();
  device.pciBusID = device.uuid.bytes[15] = device.multiGpuBoardGroupID = ordinal;
  return device;
}

cudaError_t attributeOf(const cudaDeviceProp& device, cudaDeviceAttr attribute, int* value) {
  switch (attribute) {
#define ROW(name, driverName, code, member) \
  case name: return give(value, int(device.member));
    __CUPBOP_DEVICE_ATTRIBUTES(ROW)
#undef ROW
    default: return cudaErrorInvalidValue;
  }
}

cudaError_t checkOrdinal(int device) { return isDevice(device) ? cudaSuccess : cudaErrorInvalidDevice; }

}  // namespace

bool isDevice(int device) { return device >= 0 && device < deviceCount(); }

Settings& settingsOf(int device) { return settings[device]; }

const cudaDeviceProp& deviceProperties() {
  static const cudaDeviceProp described = [] {
    cudaDeviceProp device = {};
    snprintf(device.name, sizeof device.name, "cupbop CPU (%u thread%s)", coreCount(), coreCount() == 1 ? "" : "s");
    device.uuid = {"cupbop"};
    device.major = __CUPBOP_CAPABILITY_MAJOR;
    device.minor = __CUPBOP_CAPABILITY_MINOR;
    describeExecution(device);
    describeMemory(device);
    describeTextures(device);
    return device;
  }();
  return described;
}

unsigned multiprocessorCount() { return greater(leastMultiprocessors, coreCount()); }

unsigned blocksPerMultiprocessor(unsigned threads, size_t sharedSize) {
  const size_t byThreads = threadsPerMultiprocessor / os::roundUp(threads, lanesPerWarp);
  const size_t byShared = maxSharedSize / greater<size_t>(sharedSize, 1);
  return lesser<size_t>(mostBlocksPerMultiprocessor, lesser(byThreads, byShared));
}

size_t limitOf(cudaLimit limit) {
  size_t largest = 0;
  for (int device = 0; device < deviceCount(); device++) largest = greater(largest, limitIn(settings[device], limit));
  return largest;
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaRuntimeGetVersion(int* version) { return report(give(version, CUDART_VERSION)); }
cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
cudaError_t cudaGetDeviceCount(int* count) { return report(give(count, deviceCount())); }
cudaError_t cudaGetDevice(int* device) { return report(give(device, currentDevice)); }

cudaError_t cudaSetDevice(int device) {
  return report(isDevice(device) ? give(&currentDevice, device) : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int room, int device) {
  if (!isDevice(device)) return report(cudaErrorInvalidDevice);
  if (!text || room <= 0) return report(cudaErrorInvalidValue);
  snprintf(text, room, "0000:%02X:00.0", propertiesOf(device).pciBusID);
  return cudaSuccess;
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text) {
  unsigned domain = 0, bus, slot;
  const bool isFull = text && sscanf(text, "%x:%x:%x", &domain, &bus, &slot) == 3;
  if (!isFull && (!text || sscanf(text, "%x:%x.%x", &bus, &slot, &domain) != 3)) return report(cudaErrorInvalidValue);
  return report(!domain && !slot && isDevice(bus) ? give(device, bus) : cudaErrorInvalidDevice);
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return report(wanted ? give(device, 0) : cudaErrorInvalidValue);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* result, int device) {
  const cudaError_t status = checkOrdinal(device);
  return report(status ? status : give(result, propertiesOf(device)));
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const cudaError_t status = checkOrdinal(device);
  return report(status ? status : attributeOf(propertiesOf(device), attribute, value));
}

// The first of them is chosen, since every device is always available.
cudaError_t cudaSetValidDevices(int* devices, int count) {
  if (count < 0 || count > deviceCount() || (count && !devices)) return report(cudaErrorInvalidValue);
  if (!std::all_of(devices, devices + count, isDevice)) return report(cudaErrorInvalidDevice);
  return count ? cudaSetDevice(devices[0]) : cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return cudaInitDevice(currentDevice, flags, cudaInitDeviceFlagsAreValid);
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  if (!isDevice(device) || !(flags & cudaInitDeviceFlagsAreValid)) return report(checkOrdinal(device));
  const bool hasOneSchedule = __builtin_popcount(deviceFlags & cudaDeviceScheduleMask) <= 1;
  if (!hasOneSchedule || deviceFlags & ~cudaDeviceMask) return report(cudaErrorInvalidValue);
  settings[device].flags = deviceFlags;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* width, const cudaChannelFormatDesc* format, int device) {
  if (!isDevice(device)) return report(cudaErrorInvalidDevice);
  return report(format ? give(width, deviceProperties().maxTexture1DLinear) : cudaErrorInvalidValue);
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return report(give(flags, settings[currentDevice].flags | cudaDeviceMapHost));
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return apiCall([&] {
    if (size_t(limit) >= limitCount) return cudaErrorInvalidValue;
    if (limit == cudaLimitStackSize && value > maxStackLimit) return cudaErrorInvalidValue;
    const bool resizesStacks = limit == cudaLimitStackSize && value != limitIn(settings[currentDevice], limit);
    if (const cudaError_t status = resizesStacks ? awaitDevice() : cudaSuccess) return status;
    settings[currentDevice].limits[limit] = value;
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return apiCall([&] {
    return size_t(limit) < limitCount ? give(value, limitIn(settings[currentDevice], limit)) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  if (unsigned(preference) > cudaFuncCachePreferEqual) return report(cudaErrorInvalidValue);
  settings[currentDevice].cache = preference;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return report(give(preference, settings[currentDevice].cache.load()));
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks) {
  if (unsigned(banks) > cudaSharedMemBankSizeEightByte) return report(cudaErrorInvalidValue);
  return give(&settings[currentDevice].banks, banks);
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  return report(give(banks, greater(cudaSharedMemBankSizeFourByte, settings[currentDevice].banks.load())));
}

// A window of an access policy is a hint, which leaves nothing in the cache to reset.
cudaError_t cudaCtxResetPersistingL2Cache() { return report(stickyError()); }

cudaError_t cudaProfilerStart() { return report(stickyError()); }
cudaError_t cudaProfilerStop() { return report(stickyError()); }

// It waits even after a fault, so that no block is still running when the host hears of it.
cudaError_t cudaDeviceSynchronize() {
  if (onDevice()) return report(awaitChildren());
  if (activeCaptures && spoilCaptures(currentDevice, false)) return report(cudaErrorStreamCaptureUnsupported);
  return report(awaitDevice());
}

cudaError_t cudaDeviceReset() {
  const cudaError_t status = awaitDevice();
  if (status == cudaErrorNotPermitted || status == cudaErrorInitializationError) return report(status);
  abandonCaptures([](const Stream& origin) { return origin.device == currentDevice; });
  resetMemory(currentDevice);
  new (&settings[currentDevice]) Settings();
  stickyState = cudaSuccess;
  return cudaSuccess;
}

cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }
cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) { return cudaDeviceGetLimit(value, limit); }
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference) { return cudaDeviceSetCacheConfig(preference); }
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* preference) { return cudaDeviceGetCacheConfig(preference); }
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
