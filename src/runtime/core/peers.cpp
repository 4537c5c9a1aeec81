// Peers. All devices share the one memory, so every device can reach all of it. What is left to do is to check the
// calls and keep their state.
#include <stdio.h>

#include "allocations.h"
#include "streams.h"

namespace __cupbop {
namespace {

cudaError_t changePeer(int peer, bool enable) {
  return apiCall([&] {
    if (!isDevice(peer)) return cudaErrorInvalidDevice;
    if (enable && peer == currentDevice) return cudaErrorPeerAccessUnsupported;
    if (settingsOf(currentDevice).reachesPeer[peer].exchange(enable) != enable) return cudaSuccess;
    return enable ? cudaErrorPeerAccessAlreadyEnabled : cudaErrorPeerAccessNotEnabled;
  });
}

// A variable has one address for all devices, at which each finds its own value.
bool isOutOfReach(const void* address, int device, const Stream& stream) {
  const Allocation variable = allocationAt(address);
  if (device == stream.device || !variable.name || variable.type != cudaMemoryTypeDevice) return false;
  fprintf(stderr, "cupbop: error: a copy in a stream of device %d cannot reach the variable '%s' of device %d\n",
          stream.device, variable.name, device);
  return true;
}

}  // namespace
}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return report(isDevice(device) && isDevice(peer) ? give(can, device != peer) : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return flags ? report(cudaErrorInvalidValue) : changePeer(peer, true);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) { return changePeer(peer, false); }

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int device, int peer) {
  if (!isDevice(device) || !isDevice(peer) || device == peer) return report(cudaErrorInvalidDevice);
  if (attribute < cudaDevP2PAttrPerformanceRank || attribute > cudaDevP2PAttrCudaArrayAccessSupported)
    return report(cudaErrorInvalidValue);
  return report(give(value, attribute != cudaDevP2PAttrPerformanceRank));
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice, size_t size,
                                cudaStream_t stream) {
  if (!isDevice(toDevice) || !isDevice(fromDevice)) return report(cudaErrorInvalidDevice);
  return streamQuery(stream, [&](const Stream& own) {
    if (isOutOfReach(to, toDevice, own) || isOutOfReach(from, fromDevice, own)) return cudaErrorNotSupported;
    return cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, stream);
  });
}

// It comes after all earlier work of both devices, and before all later work.
cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t size) {
  if (const cudaError_t status = awaitAllDevices()) return report(status);
  const cudaError_t status = cudaMemcpyPeerAsync(to, toDevice, from, fromDevice, size, cudaStreamLegacy);
  return status ? status : cudaStreamSynchronize(cudaStreamLegacy);
}
