// The API of streams, and the calls of the host's own functions that they can hold.
#include "streams.h"

#include <cupbop/thread.h>

#include "nesting.h"
#include "output.h"
#include "recycler.h"

namespace __cupbop {
namespace {

// Priorities are kept and reported. As in CUDA they are only a hint.
constexpr int leastPriority = 0, greatestPriority = -1;

Recycler<Stream> streams;

Stream* createStream(unsigned flags, int priority, int device = currentDevice) {
  static uint64_t identities = maxDevices;
  Locked locked(schedulerLock);
  Stream& stream = streams.take([](const Stream& destroyed) { return !destroyed.first && !destroyed.capture; });
  stream.device = device;
  stream.identity = identities++;
  stream.flags = flags;
  stream.priority = clampPriority(priority);
  stream.window = {};
  stream.policy = cudaSyncPolicyAuto;
  return &stream;
}

void destroyStream(Stream& stream) {
  Locked locked(schedulerLock);
  streams.destroy(stream);
}

Stream* perThreadStream() {
  static __thread Stream* perDevice[maxDevices];
  Stream*& own = perDevice[currentDevice];
  if (own) return own;
  own = createStream(cudaStreamDefault, leastPriority);
  const auto release = [](void* place) {
    Stream*& stream = *static_cast<Stream**>(place);
    destroyStream(*stream);
    stream = nullptr;
  };
  os::atThreadExit(release, &own);
  return own;
}

// A call of the program's own code, which may block for as long as it likes.
struct HostCall final : Operation {
  HostCall(std::function<void()> call, bool survivesFault) : call(std::move(call)) {
    plan.items = 1;
    plan.mayWait = true;
    plan.hostStack = SIZE_MAX;
    plan.survivesFault = survivesFault;
    // It may touch only the memory that the host can, which is always up to date.
    plan.knowsAccelerator = true;
  }

  void run(uint64_t, uint64_t) override {
    releaseCore();
    if (accelerator()) accelerator()->drain();
    flushOutput();
    // The call may tell the host, by any means, that the stream has come this far.
    if (observer) observer->reached({stream, sequence});
    call();
  }

  const std::function<void()> call;
};

}  // namespace

int clampPriority(int priority) { return lesser(leastPriority, greater(greatestPriority, priority)); }

void submitHostCall(Stream& stream, std::function<void()> call) {
  submit(stream, new HostCall(std::move(call), false));
}

void markPlace(Stream& stream) {
  if (!stream.capture && !(stream.flags & cudaStreamNonBlocking)) submit(stream, new Operation);
}

SideStream::SideStream(int device) : stream(*createStream(cudaStreamNonBlocking, leastPriority, device)) {}
SideStream::~SideStream() { destroyStream(stream); }

Stream* resolve(cudaStream_t handle) {
  if (onDevice()) return handle == cudaStreamTailLaunch ? &tailStream : &childStream;
  if (handle == cudaStreamTailLaunch || handle == cudaStreamFireAndForget) return nullptr;
  if (!handle) handle = defaultStream;
  if (!handle || handle == cudaStreamLegacy) return &legacyStream();
  if (handle == cudaStreamPerThread) return perThreadStream();
  return handle->alive ? handle : nullptr;
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return apiCall([&] {
    if (!stream || flags & ~cudaStreamNonBlocking) return cudaErrorInvalidValue;
    return give(stream, onDevice() ? cudaStreamFireAndForget : createStream(flags, priority));
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, leastPriority);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = leastPriority;
  if (greatest) *greatest = greatestPriority;
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t handle, unsigned* flags) {
  return streamQuery(handle, [&](Stream& stream) { return give(flags, stream.flags); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t handle, int* priority) {
  return streamQuery(handle, [&](Stream& stream) { return give(priority, stream.priority); });
}

cudaError_t cudaStreamGetId(cudaStream_t handle, unsigned long long* identity) {
  return streamQuery(handle, [&](Stream& stream) { return give(identity, stream.identity); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t handle, int* device) {
  return streamQuery(handle, [&](Stream& stream) { return give(device, stream.device); });
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
  return streamQuery(handle, [&](Stream& stream) {
    if (onDevice()) return cudaSuccess;
    const bool builtIn = &stream != handle;
    if (builtIn) return cudaErrorInvalidResourceHandle;
    if (stream.capture) abandonCaptures([&](const Stream& origin) { return &origin == &stream; });
    destroyStream(stream);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return streamCall(handle,
                    [](Stream& stream) { return stream.capture ? spoilCapture(stream) : await(endOf(&stream)); });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return streamCall(handle,
                    [](Stream& stream) { return stream.capture ? spoilCapture(stream) : poll(endOf(&stream)); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void* userData, unsigned flags) {
  return streamCall(handle, [&](Stream& stream) {
    if (!callback || flags) return cudaErrorInvalidValue;
    if (stream.capture) return spoilCapture(stream);
    submit(stream, new HostCall([=] { callback(handle, stickyError(), userData); }, true));
    return cudaSuccess;
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* userData) {
  return streamCall(handle, [&](Stream& stream) {
    if (!function) return cudaErrorInvalidValue;
    if (stream.capture) return capture(stream, nodeFor(cudaHostNodeParams{function, userData}));
    submitHostCall(stream, [=] { function(userData); });
    return cudaSuccess;
  });
}
