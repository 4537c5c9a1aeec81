// Runs the work of cuBLAS, Thrust and the other libraries. As with a kernel, a fault in it becomes a sticky error.
#include <cupbop/libraries/work.h>
#include <cupbop/thread.h>
#include <stdio.h>

#include <memory>
#include <new>

#include "capture.h"
#include "nesting.h"
#include "streams.h"

bool __cupbop::inDeviceCode() { return library::working || onDevice(); }

namespace __cupbop::library {
namespace {

// OpenBLAS and a sort keep buffers on the stack.
constexpr size_t stackNeeded = 512 * os::KiB;

void fail(const char* library, cudaError_t error, const char* reason) {
  if (raiseSticky(error)) fprintf(stderr, "cupbop: error: a call of %s failed: %s\n", library, reason);
}

struct Run {
  const char* library;
  const Work* work;
  size_t first, end;

  static void unguarded(void* argument) {
    const Run& run = *static_cast<Run*>(argument);
    try {
      run.work->run(run.first, run.end);
    } catch (const std::bad_alloc&) {
      fail(run.library, cudaErrorLaunchFailure, "there is no memory for its temporary data");
    }
  }

  void guarded() {
    working = true;
    const os::Trap trap = os::runGuarded(unguarded, this).trap;
    working = false;
    if (trap == os::Trap::access)
      fail(library, cudaErrorIllegalAddress, "it reached memory that is not mapped");
    else if (trap != os::Trap::none)
      fail(library, cudaErrorLaunchFailure, "it trapped");
  }
};

// A graph and its copies share the work with each of their launches.
struct Job {
  const char* library;
  std::shared_ptr<const Work> work;
  size_t items;
  double cost;
};

class LibraryCall final : public Operation {
 public:
  explicit LibraryCall(const Job& job) : job_(job) {
    plan.items = job.items;
    plan.cost = 1 + uint64_t(lesser(job.cost, 1e15));
    plan.hostStack = stackNeeded;
  }

  void run(uint64_t first, uint64_t end) override {
    Run{job_.library, job_.work.get(), size_t(first), size_t(end)}.guarded();
  }

 private:
  const Job job_;
};

}  // namespace

__thread bool working;

unsigned threadCount() { return coreCount(); }

cudaError_t submitWork(Queue queue, size_t items, double cost, Work* work) {
  if (inDeviceCode()) {
    // It may need what kernels that this one has launched are to write.
    if (onDevice()) awaitChildren();
    work->run(0, items);
    delete work;
    return cudaSuccess;
  }
  const Job job{queue.library, std::shared_ptr<const Work>(work), items, cost};
  const auto submitJob = [job](Stream& stream) { submit(stream, new LibraryCall(job)); };
  return streamCall(queue.stream, [&](Stream& stream) {
    if (!stream.capture) return submitJob(stream), cudaSuccess;
    NodeTraits traits;
    traits.submitWork = submitJob;
    return capture(stream, nodeOfType(cudaGraphNodeTypeEmpty), traits);
  });
}

}  // namespace __cupbop::library
