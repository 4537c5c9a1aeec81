// The API of the device: choosing one, its settings, waiting for it, and its reset.
#include "device.h"

#include <cuda_profiler_api.h>
#include <cupbop/thread.h>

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

}  // namespace

bool isDevice(int device) { return device >= 0 && device < deviceCount(); }

Settings& settingsOf(int device) { return settings[device]; }

size_t limitOf(cudaLimit limit) {
  size_t largest = 0;
  for (int device = 0; device < deviceCount(); device++) largest = greater(largest, limitIn(settings[device], limit));
  return largest;
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaGetDeviceCount(int* count) { return report(give(count, deviceCount())); }
cudaError_t cudaGetDevice(int* device) { return report(give(device, currentDevice)); }

cudaError_t cudaSetDevice(int device) {
  return report(isDevice(device) ? give(&currentDevice, device) : cudaErrorInvalidDevice);
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return report(wanted ? give(device, 0) : cudaErrorInvalidValue);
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
  if (!isDevice(device)) return report(cudaErrorInvalidDevice);
  if (!(flags & cudaInitDeviceFlagsAreValid)) return cudaSuccess;
  const bool hasOneSchedule = __builtin_popcount(deviceFlags & cudaDeviceScheduleMask) <= 1;
  if (!hasOneSchedule || deviceFlags & ~cudaDeviceMask) return report(cudaErrorInvalidValue);
  settings[device].flags = deviceFlags;
  return cudaSuccess;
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
