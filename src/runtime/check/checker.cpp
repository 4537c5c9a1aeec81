// The checker as the runtime sees it. It takes up its post before the program's static initialisers run, since those
// register device variables, and looks for leaks after its static destructors have.
#include <new>

#include "../core/errors.h"
#include "heap.h"
#include "host.h"
#include "runner.h"

namespace __cupbop::check {
namespace {

// What is kept of an operation until it retires.
struct Pending {
  std::unique_ptr<CheckedLaunch> launch;
  std::shared_ptr<const TransferEnd> ends[2];
};

class Checker final : public Observer {
 public:
  char* allocate(size_t size) override { return allocateWithMargins(size); }
  unsigned char* allocateShared() override {
    return reinterpret_cast<unsigned char*>(addSharedVariable(maxSharedSize, nullptr).bounds.start);
  }
  void added(const Allocation& allocation) override { watchAllocation(allocation); }
  void removed(const Allocation& allocation) override { retireAllocation(allocation); }
  void freeing(const void* pointer) override { checkFree(pointer); }
  void transferring(const void* start, size_t span, bool onDevice) override { checkTransferEnd(start, span, onDevice); }

  void queued(const Operation& operation) override {
    Locked locked(checkerLock);
    order().queue(operation);
  }

  void describeLaunch(const Operation& operation, Grid& grid) override {
    Locked locked(checkerLock);
    auto& launch = pending_[&operation].launch;
    launch = std::make_unique<CheckedLaunch>(grid, operation.plan.residents);
    grid.observed = launch.get();
  }

  void describeTransfer(const Operation& operation, Strip to, Strip from) override {
    const Stack stack = Stack::ofCaller();
    Locked locked(checkerLock);
    pending_[&operation] = {nullptr, {beginTransfer(to, true, stack), beginTransfer(from, false, stack)}};
  }

  void retired(const Operation& operation) override {
    Locked locked(checkerLock);
    const auto entry = pending_.extract(&operation);
    // There is no telling what a library has written.
    if (!entry) return operation.plan.items ? fillAllRegions() : void();
    if (entry.mapped().launch) entry.mapped().launch->finish();
    const auto& [to, from] = entry.mapped().ends;
    finishTransfer(to.get(), from.get());
  }

  void hostWaits(bool waits) override { waitingHosts += waits ? 1 : -1; }

  void reached(const Position& position) override {
    Locked locked(checkerLock);
    order().learn(position);
    if (order().isQuiet()) forgetTransfers();
  }

  void beginBlock(const Grid& grid, unsigned long long index) override {
    // Workers last as long as the process.
    static __thread Runner* kept;
    if (!kept) {
      void* pages = os::mapPages(sizeof(Runner), os::PageSize::small);
      if (!pages) giveUp("no memory is left");
      kept = new (pages) Runner;
    }
    endBlocks();
    kept->beginBlock(grid, index);
    runner = kept;
  }

  void endBlocks() override {
    if (runner) runner->endBlock();
    runner = nullptr;
  }

  void enterThread(unsigned thread) override { runner->enterThread(thread); }
  void runThread(const Grid& grid) override { runner->runThread(grid); }
  void deadlocked() override { runner->reportWarpDeadlock(); }

  void failed(cudaError_t error, const char* reason) override {
    if (runner) runner->reportFailure(error, reason);
  }

 private:
  std::unordered_map<const Operation*, Pending> pending_;
};

__attribute__((destructor(101))) void finish() {
  noticeReset();
  // After a fault the program cannot free anything.
  if (!stickyError()) reportLeaks();
  writeCounts();
}

}  // namespace
}  // namespace __cupbop::check

// Each instrumented object calls this before its own initialisers, which is also what links the checker in.
extern "C" void __tsan_init() {
  using namespace __cupbop;
  check::openLog();
  observer = &immortal<check::Checker>();
}
