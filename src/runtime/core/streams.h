// Streams, as the API names them.
#pragma once

#include <functional>

#include "capture.h"
#include "errors.h"
#include "scheduler.h"

namespace __cupbop {

// What stream 0 stands for, if not for the legacy stream.
inline __thread cudaStream_t defaultStream;

// The stream that a handle names, or null if it has been destroyed.
Stream* resolve(cudaStream_t handle);

// The frame of each API function that takes a stream and gives it no work.
template <class Body> cudaError_t streamQuery(cudaStream_t handle, Body body) {
  return apiCall([&]() -> cudaError_t {
    Stream* stream = resolve(handle);
    return stream ? body(*stream) : cudaErrorInvalidResourceHandle;
  });
}

// The frame of the others. Work for the legacy stream would have to wait for work that is only being captured.
template <class Body> cudaError_t streamCall(cudaStream_t handle, Body body) {
  return streamQuery(handle, [&](Stream& stream) -> cudaError_t {
    const bool waitsForCapture = activeCaptures && stream.isLegacy && spoilCaptures(stream.device, true);
    return waitsForCapture ? cudaErrorStreamCaptureImplicit : body(stream);
  });
}

int clampPriority(int priority);

void submitHostCall(Stream& stream, std::function<void()> call);

// For a call that is work on a GPU and leaves nothing to do here. It still orders the legacy stream and the others.
void markPlace(Stream& stream);

// A stream for the runtime's own work, which waits for no other.
class SideStream {
 public:
  explicit SideStream(int device);
  SideStream(const SideStream&) = delete;
  ~SideStream();

  cudaError_t finish() const { return awaitAnywhere(endOf(&stream)); }

  Stream& stream;
};

}  // namespace __cupbop
