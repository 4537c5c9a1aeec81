// The API of events. An event is the position of its latest record, and the time when that was reached.
#include "recycler.h"
#include "shared_event.h"
#include "streams.h"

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

Recycler<Event> events;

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
    if (!event.isCaptured) return body(event);
    spoilCaptureOf(handle);
    return cudaErrorCapturedEvent;
  });
}

cudaError_t checkTimed(cudaEvent_t handle) {
  return progressCall(handle, [](const Event& event) {
    return event.position.stream && !(event.flags & cudaEventDisableTiming) ? cudaSuccess
                                                                            : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t waitInCapture(Stream& stream, cudaEvent_t handle, const Event& event, bool isExternal) {
  if (isExternal) return stream.capture ? capture(stream, waitNode(handle)) : cudaErrorIllegalState;
  if (event.isCaptured) return captureWait(stream, handle);
  return event.position.stream ? spoilCapture(stream, cudaErrorStreamCaptureIsolation) : cudaSuccess;
}

cudaError_t recordInCapture(Stream& stream, cudaEvent_t handle, bool isExternal) {
  if (isExternal) return stream.capture ? capture(stream, recordNode(handle)) : cudaErrorIllegalState;
  if (const cudaError_t status = captureRecord(stream, handle)) return status;
  Locked locked(schedulerLock);
  handle->isCaptured = true;
  return cudaSuccess;
}

void submitWait(Stream& stream, const Event& event) {
  if (const SharedEvent* shared = event.shared)
    return submitHostCall(stream, [shared, record = shared->latest()] { shared->await(record); });
  Operation* wait = new Operation;
  wait->plan.after = event.position;
  submit(stream, wait);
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

}  // namespace __cupbop

using namespace __cupbop;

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
      if (flags || stream.capture) return recordInCapture(stream, recorded, flags);
      submit(stream, new Record(*recorded));
      return cudaSuccess;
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
  if (!milliseconds) return report(cudaErrorInvalidValue);
  for (const auto check : {checkTimed, cudaEventQuery})
    for (const cudaEvent_t event : {start, end})
      if (const cudaError_t status = check(event)) return status;
  return give(milliseconds, float(int64_t(copyOf(*end).nanoseconds - copyOf(*start).nanoseconds) / 1e6));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t awaited, unsigned flags) {
  return streamCall(handle, [&](Stream& stream) {
    return eventCall(awaited, [&](const Event& event) {
      if (flags & ~cudaEventWaitExternal) return cudaErrorInvalidValue;
      if (flags || event.isCaptured || stream.capture) return waitInCapture(stream, awaited, event, flags);
      submitWait(stream, event);
      return cudaSuccess;
    });
  });
}
