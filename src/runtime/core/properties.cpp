// What the device says of itself. Programs size their grids by the number of multiprocessors and often assume several,
// so a small machine reports more of them than it has cores.
#include <stdio.h>

#include "allocations.h"
#include "device.h"
#include "errors.h"
#include "scheduler.h"

namespace __cupbop {
namespace {

constexpr unsigned leastMultiprocessors = 16, threadsPerMultiprocessor = 2048, mostBlocksPerMultiprocessor = 8;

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

}  // namespace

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

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaRuntimeGetVersion(int* version) { return report(give(version, CUDART_VERSION)); }

cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* result, int device) {
  return report(isDevice(device) ? give(result, propertiesOf(device)) : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return report(isDevice(device) ? attributeOf(propertiesOf(device), attribute, value) : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* width, const cudaChannelFormatDesc* format, int device) {
  if (!isDevice(device)) return report(cudaErrorInvalidDevice);
  return report(format ? give(width, deviceProperties().maxTexture1DLinear) : cudaErrorInvalidValue);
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
