// Runs the threads of a block on fibers, all on one OS thread. A thread runs until it must wait, and then switches
// straight to the next lane of its warp that can run, or else to the next warp. A thread takes a fiber only when it
// starts, and one that ends hands its fiber to the next, so a kernel that never waits makes no switch at all.
//
// Threads may also spin on each other, which shows only as many atomic or volatile accesses. Those use up the warp's
// turn, and then the next warp runs. If no thread can run and some have not ended, the block is deadlocked for certain.
#include "block.h"

#include <cupbop/thread.h>

#include "fiber.h"
#include "observer.h"
#include "warp.h"

__thread uint3 threadIdx, blockIdx;
__thread dim3 blockDim, gridDim;

namespace __cupbop {
namespace {

// The length of a warp's turn, and what uses it up. Atomics on one address in a row are most likely a spin.
constexpr int turnLength = 1024, atomicWeight = 1, repeatedAtomicWeight = 32, lockstepWeight = 4;
// What a whole turn counts for towards taking the block to be waiting for another.
constexpr unsigned waitingPerTurn = 128;

struct Thread {
  // Null until it starts.
  Fiber* fiber;
  uint3 index;
};

void runThreads();

class Block {
 public:
  void run(const Grid& grid) {
    grid_ = &grid;
    fibers_.fitLimit();
    layOut(grid.blockSize);
    live_ = grid.blockThreads();
    warpCount_ = (live_ + lanesPerWarp - 1) / lanesPerWarp;
    for (unsigned index = 0; index < warpCount_; index++)
      warps_[index].reset(~0u >> (lanesPerWarp - lesser(lanesPerWarp, live_ - index * lanesPerWarp)));
    arrived_ = votes_ = 0;
    wantsGrid_ = false;
    turnLeft_ = turnLength;
    resume(0, &home_);
  }

  // The life of a fiber.
  [[noreturn]] void runThreads() {
    StackSwitch::begin();
    while (true) {
      if (observer)
        observer->runThread(*grid_);
      else
        grid_->function.kernel.thread(grid_->arguments);
      endThread();
    }
  }

  unsigned lane() const { return current_ % lanesPerWarp; }

  unsigned barrier(bool vote) {
    votes_ += vote;
    warp().ready &= ~bitOf(lane());
    passTurn();
    switchTo(++arrived_ == live_ ? openBarrier() : nextThread());
    return lastVotes_;
  }

  void gridBarrier() {
    wantsGrid_ = true;
    barrier(false);
  }

  uint32_t collect(Lanes mask, Collective kind, uint64_t value, unsigned source = 0) {
    // A lane that is not in its own mask takes part in nothing.
    warp().joinCollective(lane(), mask & bitOf(lane()) ? mask : bitOf(lane()), kind, value, source);
    passTurn();
    switchTo(nextThread());
    return warp().result(lane());
  }

  Lanes converge(uintptr_t site) {
    warp().joinSite(lane(), site);
    passTurn();
    switchTo((turnLeft_ -= lockstepWeight) > 0 ? nextThread() : endTurn());
    return warp().result(lane());
  }

  void yield(const volatile void* address) {
    const bool repeated = address && address == lastAddress_ && current_ == lastYielder_;
    lastAddress_ = address;
    lastYielder_ = current_;
    if ((turnLeft_ -= repeated ? repeatedAtomicWeight : atomicWeight) <= 0) preempt();
  }

  void passTo(unsigned thread) {
    warps_[thread / lanesPerWarp].cursor = thread % lanesPerWarp;
    switchTo(nextThreadFrom(thread / lanesPerWarp));
  }

  // The other lanes of the warp get a turn, and then the other warps.
  void letOthersRun() {
    passTurn();
    switchTo(nextThread());
    switchTo(nextThreadFrom(current_ / lanesPerWarp + 1));
  }

  bool isStackOverflow(const void* address) const {
    const Fiber* fiber = threads_[current_].fiber;
    return fiber && Fibers::isInGap(*fiber, address);
  }

  void abandon() {
    StackSwitch::landHome();
    fibers_.clear();
    for (Thread& thread : threads_) thread.fiber = nullptr;
  }

 private:
  Warp& warp() { return warps_[current_ / lanesPerWarp]; }

  void layOut(Extent size) {
    if (size.x == laidOut_.x && size.y == laidOut_.y && size.z == laidOut_.z) return;
    laidOut_ = size;
    Thread* thread = threads_;
    for (unsigned z = 0; z < size.z; z++)
      for (unsigned y = 0; y < size.y; y++)
        for (unsigned x = 0; x < size.x; x++) thread++->index = {x, y, z};
  }

  void passTurn() {
    warp().cursor = lane() + 1;
    warp().hogged = false;
  }

  unsigned nextThread() {
    return warp().ready ? current_ - lane() + warp().nextLane() : nextThreadFrom(current_ / lanesPerWarp);
  }

  __attribute__((noinline)) unsigned nextThreadFrom(unsigned index) {
    for (unsigned tried = 0; tried < warpCount_; tried++, index++) {
      if (index == warpCount_) index = 0;
      if (warps_[index].canRun()) return index * lanesPerWarp + warps_[index].nextLane();
    }
    if (observer) observer->deadlocked();
    failKernel(cudaErrorLaunchFailure,
               "a deadlock: a warp operation waits for lanes of its mask that wait at a barrier or with another mask");
  }

  // Returns the thread to run after this warp's turn.
  __attribute__((noinline)) unsigned endTurn() {
    turnLeft_ = turnLength;
    noteWaiting(waitingPerTurn);
    return nextThreadFrom(current_ / lanesPerWarp + 1);
  }

  // The warp later goes on with the same lane, so that lanes keep their order, unless that lane may be spinning.
  __attribute__((noinline)) void preempt() {
    Warp& own = warp();
    own.cursor = lane() + own.hogged;
    if (own.hogged) own.noteSpinning();
    own.hogged = true;
    switchTo(endTurn());
  }

  // Returns the first thread.
  __attribute__((noinline)) unsigned openBarrier() {
    if (wantsGrid_) calls::awaitGrid();
    wantsGrid_ = false;
    lastVotes_ = votes_;
    arrived_ = votes_ = 0;
    for (unsigned index = 0; index < warpCount_; index++) warps_[index].reset(warps_[index].live);
    return nextThreadFrom(0);
  }

  void enter(unsigned thread) {
    current_ = thread;
    threadIdx = threads_[thread].index;
    if (observer) observer->enterThread(thread);
  }

  void resume(unsigned thread, os::Context* suspended) {
    Fiber*& fiber = threads_[thread].fiber;
    if (!fiber) fiber = fibers_.take();
    enter(thread);
    const StackSwitch toFiber(fibers_.stackOf(*fiber));
    os::__cupbop_switch_context(suspended, fiber->context);
  }

  void switchTo(unsigned thread) {
    if (thread != current_) resume(thread, &threads_[current_].fiber->context);
  }

  // Returns when this fiber has been given another thread to start, which may be in a later block.
  void endThread() {
    Fiber* fiber = threads_[current_].fiber;
    if (Fibers::hasOverflowed(*fiber)) failKernel(cudaErrorIllegalAddress, stackOverflowReason);
    threads_[current_].fiber = nullptr;
    if (--live_ == 0) {
      fibers_.giveBack(fiber);
      const StackSwitch toHome;
      return os::__cupbop_switch_context(&fiber->context, home_);
    }
    warp().leave(lane());
    passTurn();
    turnLeft_ = turnLength;
    const unsigned next = arrived_ == live_ ? openBarrier() : nextThread();
    if (threads_[next].fiber) {
      fibers_.giveBack(fiber);
      return resume(next, &fiber->context);
    }
    threads_[next].fiber = fiber;
    enter(next);
  }

  const Grid* grid_ = nullptr;
  unsigned current_ = 0, live_ = 0, warpCount_ = 0;
  // The threads at the barrier, their votes, and the votes at the barrier before.
  unsigned arrived_ = 0, votes_ = 0, lastVotes_ = 0;
  bool wantsGrid_ = false;
  int turnLeft_ = 0;
  const volatile void* lastAddress_ = nullptr;
  unsigned lastYielder_ = 0;
  Extent laidOut_ = {};
  // The OS thread's own stack.
  os::Context home_ = nullptr;
  Warp warps_[maxBlockThreads / lanesPerWarp];
  Thread threads_[maxBlockThreads] = {};
  Fibers fibers_{__cupbop::runThreads};
};

// Each worker keeps one Block for good. `running` is null outside it, as in a __host__ __device__ function on the host.
__thread Block *kept, *running;

void runThreads() { running->runThreads(); }

Block& block() {
  if (!running) failKernel(cudaErrorLaunchFailure, "only device code can call a barrier or a warp operation");
  return *running;
}

// The lanes of a warp form segments of `width`. `pick` gives the source's place in the caller's segment, from the
// caller's; a lane whose source lies outside the segment keeps its value.
template <class Pick> unsigned shuffle(unsigned mask, unsigned value, unsigned width, Pick pick) {
  Block& own = block();
  const unsigned last = (width - 1) % lanesPerWarp, lane = own.lane(), place = pick(lane & last);
  return own.collect(mask, Collective::shuffle, value, place <= last ? (lane & ~last) | place : lane);
}

}  // namespace

void runBlockOnFibers(const Grid& grid, uint64_t index) {
  const Extent size = grid.size;
  gridDim = {size.x, size.y, size.z};
  blockDim = {grid.blockSize.x, grid.blockSize.y, grid.blockSize.z};
  blockIdx = {unsigned(index % size.x), unsigned(index / size.x % size.y), unsigned(index / size.x / size.y)};
  if (observer) observer->beginBlock(grid, index);
  if (!kept) kept = new Block;
  running = kept;
  running->run(grid);
  running = nullptr;
}

void passTo(unsigned thread) { running->passTo(thread); }

bool isStackOverflow(const void* address) { return running && running->isStackOverflow(address); }

void abandonBlock() {
  if (running) running->abandon();
  running = nullptr;
}

void yield(const volatile void* address) {
  if (running) running->yield(address);
}

// An observer is to see the program as it was written, race and all.
void regather() {
  if (running && !observer) running->barrier(false);
}

bool goLast() {
  if (running) running->letOthersRun();
  return true;
}

unsigned lockstep(unsigned site) { return running ? running->converge(site) : 1; }

}  // namespace __cupbop

using namespace __cupbop;

void __syncthreads() { block().barrier(false); }
int __syncthreads_count(int predicate) { return block().barrier(predicate != 0); }
void __cupbop_grid_sync() { block().gridBarrier(); }

unsigned __cupbop_lane() { return block().lane(); }
unsigned __activemask() { return block().converge(uintptr_t(__builtin_return_address(0))); }
void __syncwarp(unsigned mask) { block().collect(mask, Collective::ballot, 0); }
unsigned __ballot_sync(unsigned mask, int predicate) {
  return block().collect(mask, Collective::ballot, predicate != 0);
}
unsigned __cupbop_match(unsigned mask, unsigned long long value) {
  return block().collect(mask, Collective::match, value);
}

unsigned __cupbop_shuffle(unsigned mask, unsigned value, unsigned lane, unsigned width) {
  return shuffle(mask, value, width, [&](unsigned) { return lane & (width - 1) % lanesPerWarp; });
}

unsigned __cupbop_shuffle_up(unsigned mask, unsigned value, unsigned delta, unsigned width) {
  return shuffle(mask, value, width, [&](unsigned place) { return place - delta % lanesPerWarp; });
}

unsigned __cupbop_shuffle_down(unsigned mask, unsigned value, unsigned delta, unsigned width) {
  return shuffle(mask, value, width, [&](unsigned place) { return place + delta % lanesPerWarp; });
}

// Unlike the others, it may read from an earlier segment.
unsigned __cupbop_shuffle_xor(unsigned mask, unsigned value, unsigned laneMask, unsigned width) {
  const unsigned lane = block().lane(), source = (lane ^ laneMask) % lanesPerWarp;
  return block().collect(mask, Collective::shuffle, value, source <= (lane | (width - 1)) ? source : lane);
}
