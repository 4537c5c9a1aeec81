// The API of streams and events. An event is the position of its latest record, and the time when that was reached.
// Both kinds of object are recycled and never freed, so that pending work and stale handles can still refer to them.
#include "streams.h"

#include <cupbop/thread.h>

#include "nesting.h"
#include "output.h"
#include "shared_event.h"

struct CUevent_st {
  bool alive = true;
  // Its latest record was captured, and has no position.
  bool isCaptured = false;
  unsigned flags = 0;
  // Until it is recorded this is before all work, and so is reached.
  __cupbop::Position position = {};
  uint64_t nanoseconds = 0;
  // If other processes have it too, this says how far its records are.
  __cupbop::SharedEvent* shared = nullptr;
};

namespace __cupbop {
namespace {

using Event = CUevent_st;

// Priorities are kept and reported. As in CUDA they are only a hint.
constexpr int leastPriority = 0, greatestPriority = -1;

// Hands out destroyed objects again, oldest first.
template <class T> class Recycler {
 public:
  template <class CanReuse> T& take(CanReuse canReuse) {
    Node* node = first_;
    if (!node || !canReuse(*node->object)) return *(all_ = new Node{new T, all_})->object;
    T& object = *node->object;
    first_ = node->next;
    delete node;
    object.alive = true;
    return object;
  }

  void destroy(T& object) {
    object.alive = false;
    Node* node = new Node{&object, nullptr};
    (first_ ? last_->next : first_) = node;
    last_ = node;
  }

 private:
  struct Node {
    T* object;
    Node* next;
  };
  Node *first_ = nullptr, *last_ = nullptr;
  // Programs may leave their streams and events to the end of the process, which a leak checker must not hold against
  // us.
  Node* all_ = nullptr;
};

Recycler<Stream> streams;
Recycler<Event> events;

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
template <class Call> struct HostCall final : Operation {
  HostCall(Call call, bool survivesFault) : call(call) {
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

  Call call;
};

struct Record final : Operation {
  explicit Record(Event& event) : event(event) {}

  void enqueued() override {
    event.position = {stream, sequence};
    event.isCaptured = false;
    if ((shared = event.shared)) number = shared->record();
  }

  void finish() override {
    const bool superseded = event.position.sequence != sequence;
    if (!superseded) event.nanoseconds = os::nanoseconds();
    if (shared) shared->reach(number);
  }

  Event& event;
  SharedEvent* shared = nullptr;
  uint64_t number = 0;
};

Event copyOf(const Event& event) {
  Locked locked(schedulerLock);
  return event;
}

// The frame of each API function that takes an event. The body gets a copy, since another thread may record it again.
template <class Body> cudaError_t eventCall(cudaEvent_t handle, Body body) {
  return apiCall([&]() -> cudaError_t {
    if (!handle) return cudaErrorInvalidResourceHandle;
    const Event event = copyOf(*handle);
    return event.alive ? body(event) : cudaErrorInvalidResourceHandle;
  });
}

// The same for those that ask how far the device has come.
template <class Body> cudaError_t progressCall(cudaEvent_t handle, Body body) {
  return eventCall(handle, [&](const Event& event) -> cudaError_t {
    return event.isCaptured ? cudaErrorCapturedEvent : body(event);
  });
}

// Gives the time at which an event was reached.
cudaError_t timeOf(cudaEvent_t handle, uint64_t& nanoseconds) {
  return progressCall(handle, [&](const Event& event) {
    if (!event.position.stream || event.flags & cudaEventDisableTiming) return cudaErrorInvalidResourceHandle;
    if (const cudaError_t status = poll(event.position)) return status;
    Locked locked(schedulerLock);
    return give(&nanoseconds, handle->nanoseconds);
  });
}

}  // namespace

cudaError_t shareEvent(cudaEvent_t handle, SharedEvent* (*make)(const void*), const void* argument,
                       SharedEvent*& shared) {
  return progressCall(handle, [&](const Event& event) {
    if (!(event.flags & cudaEventInterprocess)) return cudaErrorInvalidResourceHandle;
    // Other processes cannot see a record that was made before now.
    if (const cudaError_t status = event.shared ? cudaSuccess : await(event.position)) return status;
    Locked locked(schedulerLock);
    if (!handle->shared) handle->shared = make(argument);
    return (shared = handle->shared) ? cudaSuccess : cudaErrorOperatingSystem;
  });
}

int clampPriority(int priority) { return lesser(leastPriority, greater(greatestPriority, priority)); }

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

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t awaited, unsigned flags) {
  return streamCall(handle, [&](Stream& stream) {
    return eventCall(awaited, [&](const Event& event) {
      if (flags & ~cudaEventWaitExternal) return cudaErrorInvalidValue;
      if (flags && stream.capture) return capture(stream, waitNode(awaited));
      if (event.isCaptured) return captureWait(stream, awaited);
      if (stream.capture)
        return event.position.stream ? spoilCapture(stream, cudaErrorStreamCaptureIsolation) : cudaSuccess;
      if (const SharedEvent* shared = event.shared) {
        submit(stream, new HostCall([shared, record = shared->latest()] { shared->await(record); }, false));
        return cudaSuccess;
      }
      Operation* wait = new Operation;
      wait->plan.after = event.position;
      submit(stream, wait);
      return cudaSuccess;
    });
  });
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
    submit(stream, new HostCall([=] { function(userData); }, false));
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* created, unsigned flags) {
  return apiCall([&] {
    if (!created || flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess))
      return cudaErrorInvalidValue;
    if (flags & cudaEventInterprocess && !(flags & cudaEventDisableTiming)) return cudaErrorInvalidValue;
    Locked locked(schedulerLock);
    Event& event = events.take([](const Event&) { return true; });
    event.flags = flags;
    event.position = {};
    event.shared = nullptr;
    event.isCaptured = false;
    return give(created, &event);
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* created) { return cudaEventCreateWithFlags(created, cudaEventDefault); }

cudaError_t cudaEventDestroy(cudaEvent_t handle) {
  return eventCall(handle, [&](const Event&) {
    Locked locked(schedulerLock);
    events.destroy(*handle);
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t recorded, cudaStream_t handle, unsigned flags) {
  return streamCall(handle, [&](Stream& stream) {
    return eventCall(recorded, [&](const Event&) {
      if (flags & ~cudaEventRecordExternal) return cudaErrorInvalidValue;
      if (!stream.capture) return submit(stream, new Record(*recorded)), cudaSuccess;
      if (flags) return capture(stream, recordNode(recorded));
      const cudaError_t status = captureRecord(stream, recorded);
      Locked locked(schedulerLock);
      recorded->isCaptured = true;
      return status;
    });
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return progressCall(handle, [](const Event& event) {
    const cudaError_t status = await(event.position);
    if (event.shared) event.shared->await(event.shared->latest());
    return status;
  });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
  return progressCall(handle, [](const Event& event) {
    const cudaError_t status = poll(event.position);
    return status || !event.shared || event.shared->isReached(event.shared->latest()) ? status : cudaErrorNotReady;
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  uint64_t from = 0, to = 0;
  if (const cudaError_t status = timeOf(start, from)) return status;
  if (const cudaError_t status = timeOf(end, to)) return status;
  return report(give(milliseconds, float(int64_t(to - from) / 1e6)));
}
