// The driver API's devices and contexts. A context is no more than a choice of device: all contexts of a device share
// its memory and its streams, and a thread that has chosen none has the primary context of its current device.
#include "driver.h"

#include <stdio.h>

#include <vector>

#include "handles.h"
#include "scheduler.h"

struct CUctx_st : __cupbop::Handle<CUctx_st> {
  explicit CUctx_st(int device) : device(device) {}

  const int device;
};

using namespace __cupbop;

namespace {

using Context = CUctx_st;

thread_local std::vector<Context*> contexts;

cudaError_t giveText(const char** result, CUresult error, const char* text) {
  const bool isKnown = nameOf(error);
  return give(result, isKnown ? text : nullptr) || !isKnown ? cudaErrorInvalidValue : cudaSuccess;
}

template <class Body> CUresult propertyCall(CUdevice ordinal, Body body) {
  return driverCall([&]() -> cudaError_t {
    cudaDeviceProp device;
    const cudaError_t status = cudaGetDeviceProperties(&device, ordinal);
    return status ? status : body(device);
  });
}

CUdevprop summaryOf(const cudaDeviceProp& device) {
  const int *block = device.maxThreadsDim, *grid = device.maxGridSize;
  return {device.maxThreadsPerBlock,
          {block[0], block[1], block[2]},
          {grid[0], grid[1], grid[2]},
          int(device.sharedMemPerBlock),
          int(device.totalConstMem),
          device.warpSize,
          int(device.memPitch),
          device.regsPerBlock,
          device.clockRate,
          int(device.textureAlignment)};
}

Context* primaryOf(int device) {
  static Mutex lock;
  static Context* primaries[maxDevices];
  Locked locked(lock);
  return primaries[device] ? primaries[device] : primaries[device] = new Context(device);
}

Context* current() {
  const bool isChosen =
      !contexts.empty() && Context::exists(contexts.back()) && contexts.back()->device == currentDevice;
  return isChosen ? contexts.back() : primaryOf(currentDevice);
}

cudaError_t push(Context* context) {
  if (!Context::exists(context)) return cudaErrorDeviceUninitialized;
  contexts.push_back(context);
  return cudaSetDevice(context->device);
}

void pop() {
  if (!contexts.empty()) contexts.pop_back();
  if (!contexts.empty() && Context::exists(contexts.back())) currentDevice = contexts.back()->device;
}

}  // namespace

CUresult cuInit(unsigned flags) {
  return driverCall([&] { return flags ? cudaErrorInvalidValue : cudaSuccess; });
}

CUresult cuDriverGetVersion(int* version) {
  return driverCall([&] { return cudaDriverGetVersion(version); });
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  return driverCall([&] { return giveText(name, error, nameOf(error)); });
}

CUresult cuGetErrorString(CUresult error, const char** message) {
  return driverCall([&] { return giveText(message, error, cudaGetErrorString(cudaError_t(error))); });
}

CUresult cuDeviceGetCount(int* count) {
  return driverCall([&] { return cudaGetDeviceCount(count); });
}

CUresult cuDeviceGet(CUdevice* found, int ordinal) {
  return driverCall([&] { return isDevice(ordinal) ? give(found, ordinal) : cudaErrorInvalidDevice; });
}

CUresult cuDeviceGetName(char* name, int room, CUdevice ordinal) {
  return propertyCall(ordinal, [&](const cudaDeviceProp& device) {
    if (!name || room <= 0) return cudaErrorInvalidValue;
    snprintf(name, room, "%s", device.name);
    return cudaSuccess;
  });
}

CUresult cuDeviceGetUuid(CUuuid* uuid, CUdevice ordinal) {
  return propertyCall(ordinal, [&](const cudaDeviceProp& device) { return give(uuid, device.uuid); });
}

CUresult cuDeviceTotalMem(size_t* size, CUdevice ordinal) {
  return propertyCall(ordinal, [&](const cudaDeviceProp& device) { return give(size, device.totalGlobalMem); });
}

CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice ordinal) {
  return propertyCall(ordinal, [&](const cudaDeviceProp& device) {
    return major ? (*major = device.major, give(minor, device.minor)) : cudaErrorInvalidValue;
  });
}

CUresult cuDeviceGetProperties(CUdevprop* properties, CUdevice ordinal) {
  return propertyCall(ordinal, [&](const cudaDeviceProp& device) { return give(properties, summaryOf(device)); });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice ordinal) {
  return driverCall([&] { return cudaDeviceGetAttribute(value, cudaDeviceAttr(which), ordinal); });
}

CUresult cuDeviceGetPCIBusId(char* text, int room, CUdevice ordinal) {
  return driverCall([&] { return cudaDeviceGetPCIBusId(text, room, ordinal); });
}

CUresult cuDeviceCanAccessPeer(int* can, CUdevice ordinal, CUdevice peer) {
  return driverCall([&] { return cudaDeviceCanAccessPeer(can, ordinal, peer); });
}

CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice ordinal) {
  return driverCall([&] {
    if (!isDevice(ordinal)) return cudaErrorInvalidDevice;
    if (!context || flags & ~cudaDeviceMask) return cudaErrorInvalidValue;
    return push(*context = new Context(ordinal));
  });
}

CUresult cuCtxDestroy(CUcontext context) {
  return driverCall([&] {
    if (!Context::exists(context) || context == primaryOf(context->device)) return cudaErrorDeviceUninitialized;
    if (!contexts.empty() && contexts.back() == context) pop();
    delete context;
    return awaitAllDevices();
  });
}

CUresult cuCtxDetach(CUcontext context) { return cuCtxDestroy(context); }

CUresult cuCtxPushCurrent(CUcontext context) {
  return driverCall([&] { return push(context); });
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  return driverCall([&] {
    if (context) *context = current();
    pop();
    return cudaSuccess;
  });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return driverCall([&] {
    if (context && !Context::exists(context)) return cudaErrorDeviceUninitialized;
    pop();
    return context ? push(context) : cudaSuccess;
  });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return driverCall([&] { return give(context, current()); });
}

CUresult cuCtxGetDevice(CUdevice* ordinal) {
  return driverCall([&] { return cudaGetDevice(ordinal); });
}

CUresult cuCtxSynchronize() {
  return driverCall([&] { return cudaDeviceSynchronize(); });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return driverCall([&] { return cudaDeviceSetLimit(cudaLimit(limit), value); });
}

CUresult cuCtxGetLimit(size_t* value, CUlimit limit) {
  return driverCall([&] { return cudaDeviceGetLimit(value, cudaLimit(limit)); });
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return driverCall([&] {
    return Context::exists(peer) ? cudaDeviceEnablePeerAccess(peer->device, flags) : cudaErrorDeviceUninitialized;
  });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return driverCall(
      [&] { return Context::exists(peer) ? cudaDeviceDisablePeerAccess(peer->device) : cudaErrorDeviceUninitialized; });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice ordinal) {
  return driverCall([&] { return isDevice(ordinal) ? give(context, primaryOf(ordinal)) : cudaErrorInvalidDevice; });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice ordinal) {
  return driverCall([&] { return isDevice(ordinal) ? cudaSuccess : cudaErrorInvalidDevice; });
}
