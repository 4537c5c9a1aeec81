// How a library works on device memory: as an operation in a stream, whose items the runtime's threads share.
#ifndef __CUPBOP_LIBRARIES_WORK_H
#define __CUPBOP_LIBRARIES_WORK_H

#include <cuda_runtime_api.h>

namespace __cupbop {

// Whether the caller is a thread of a kernel, or a library's work.
bool inDeviceCode();

namespace library {

struct Work {
  virtual ~Work() {}
  virtual void run(size_t first, size_t end) const = 0;
};

// Where work goes, and the library to name if it faults. Stream 0 is always the legacy stream.
struct Queue {
  const char* library;
  cudaStream_t stream;
};

// For a library that is compiled with the program, and so has the program's default stream.
inline Queue queueInProgram(const char* library, cudaStream_t stream) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  if (!stream) stream = cudaStreamPerThread;
#endif
  return {library, stream};
}

// Whether this thread is running a library's work.
extern __thread bool working __asm__("__cupbop_library_working");

// The threads that share work.
unsigned threadCount();

// Takes over the work. `cost` is a rough count of the processor cycles that all its items take. Called from a kernel,
// or from other work, it runs the items on the spot.
cudaError_t submitWork(Queue queue, size_t items, double cost, Work* work) __asm__("__cupbop_submit_work");

// Waits for the stream, unless work runs on the spot.
inline cudaError_t finish(Queue queue) {
  return inDeviceCode() ? cudaSuccess : cudaStreamSynchronize(queue.stream ? queue.stream : cudaStreamLegacy);
}

// Has `body(first, end)` called for runs of the items. A graph may do that again and again.
template <class Body> cudaError_t enqueue(Queue queue, size_t items, double cost, Body body) {
  struct Closure : Work {
    explicit Closure(const Body& body) : body(body) {}
    void run(size_t first, size_t end) const override { Body(this->body)(first, end); }
    Body body;
  };
  return submitWork(queue, items, cost, new Closure(body));
}

// For work that one thread does.
template <class Body> cudaError_t enqueueWhole(Queue queue, double cost, Body body) {
  return enqueue(queue, 1, cost, [body](size_t, size_t) mutable { body(); });
}

}  // namespace library
}  // namespace __cupbop

#endif
