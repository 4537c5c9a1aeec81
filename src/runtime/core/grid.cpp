// Runs blocks, compiled or on fibers, and deals with what can happen to both: a fault, and a wait for another block.
// Nobody tells us that a block waits. One that has gone round a possibly waiting loop very often is taken to, which is
// harmless if wrong: it goes on running, beside one more thread.
#include "grid.h"

#include <cupbop/thread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "block.h"
#include "errors.h"
#include "scheduler.h"

namespace __cupbop {
namespace {

// The turns after which a block gives up its core, and then between its offers of the processor to other threads.
constexpr int firstPatience = 32768, laterPatience = 2048;
// With more waiting blocks than this for each core they nap instead, or they would crowd out those that they wait for.
constexpr unsigned crowd = 4;
constexpr uint64_t napNanoseconds = 25'000, faultPollNanoseconds = 20'000'000;
constexpr size_t arenaMargin = os::page, arenaSize = os::roundUp(maxSharedSize, os::page) + 2 * arenaMargin;

__thread const Grid* runningGrid;
__thread int patience;
__thread bool isWaiting;
std::atomic<unsigned> waitingBlocks{0};
__thread unsigned char* arena;

void reportFault(const Grid& grid, cudaError_t error, const char* reason) {
  if (!raiseSticky(error)) return;
  if (observer) observer->failed(error, reason);
  char place[96] = "";
  if (!grid.compiled)
    snprintf(place, sizeof place, " in block (%u,%u,%u), thread (%u,%u,%u)", blockIdx.x, blockIdx.y, blockIdx.z,
             threadIdx.x, threadIdx.y, threadIdx.z);
  const Kernel& kernel = grid.function.kernel;
  fprintf(stderr, "%s:%u: error: kernel '%s' failed%s: %s\n", kernel.file, kernel.line, kernel.name, place, reason);
}

void reportTrap(const Grid& grid, os::Outcome outcome) {
  switch (outcome.trap) {
    case os::Trap::none:
    case os::Trap::escape: return;
    case os::Trap::division:
      return reportFault(grid, cudaErrorLaunchFailure, "an integer division by zero or overflow");
    case os::Trap::instruction: return reportFault(grid, cudaErrorIllegalInstruction, "an illegal instruction");
    case os::Trap::access: break;
  }
  if (!grid.compiled && isStackOverflow(outcome.address))
    return reportFault(grid, cudaErrorIllegalAddress, stackOverflowReason);
  char reason[64];
  snprintf(reason, sizeof reason, "an illegal memory access at 0x%zx", size_t(outcome.address));
  reportFault(grid, cudaErrorIllegalAddress, reason);
}

void stopIfFaulted() {
  if (stickyError()) os::escape();
}

struct Span {
  const Grid& grid;
  uint64_t first, end;
};

void prepareBlock(const Grid& grid) {
  patience = firstPatience;
  if (grid.dynamicShared) memset(dynamicShared(), 0, grid.dynamicShared);
}

void runCompiled(void* argument) {
  const auto& [grid, first, end] = *static_cast<const Span*>(argument);
  prepareBlock(grid);
  grid.compiled->choose(grid.size,
                        grid.blockSize)({first, end, grid.size, grid.blockSize, grid.arguments, dynamicShared()});
  for (uint64_t block = first; grid.barrier && block < end; block++) grid.barrier->leave();
}

void runOnFibers(void* argument) {
  const auto& [grid, first, end] = *static_cast<const Span*>(argument);
  for (uint64_t block = first; block < end; block++) {
    prepareBlock(grid);
    runBlockOnFibers(grid, block);
    if (grid.barrier) grid.barrier->leave();
  }
}

}  // namespace

void runBlocks(const Grid& grid, uint64_t first, uint64_t end) {
  Span span{grid, first, end};
  runningGrid = &grid;
  const os::Outcome outcome = os::runGuarded(grid.compiled ? runCompiled : runOnFibers, &span);
  runningGrid = nullptr;
  if (isWaiting) waitingBlocks--;
  isWaiting = false;
  if (outcome.trap != os::Trap::none) {
    reportTrap(grid, outcome);
    if (!grid.compiled) abandonBlock();
  }
  if (observer) observer->endBlocks();
}

bool onDevice() { return runningGrid != nullptr; }

bool isCooperative() { return runningGrid && runningGrid->barrier; }

unsigned char* dynamicShared() {
  if (!arena && observer) arena = observer->allocateShared() - arenaMargin;
  if (!arena) {
    arena = static_cast<unsigned char*>(os::mapPages(arenaSize, os::PageSize::small));
    if (!arena) failKernel(cudaErrorMemoryAllocation, "no memory is left for shared memory");
    const auto release = [](void*) {
      os::unmapPages(arena, arenaSize);
      arena = nullptr;
    };
    os::atThreadExit(release, nullptr);
  }
  return arena + arenaMargin;
}

void noteWaiting(unsigned turns) {
  if ((patience -= turns) > 0) return;
  patience = laterPatience;
  stopIfFaulted();
  releaseCore();
  if (!isWaiting) waitingBlocks++;
  isWaiting = true;
  const unsigned perCore = waitingBlocks / coreCount();
  if (perCore > crowd)
    os::sleepFor(perCore * napNanoseconds);
  else
    os::yieldCore();
}

void calls::awaitGrid() {
  if (!isCooperative()) failKernel(cudaErrorLaunchFailure, "it synchronises its grid without a cooperative launch");
  runningGrid->barrier->wait();
}

void giveWay() { noteWaiting(1); }

void failKernel(cudaError_t error, const char* reason) {
  if (!runningGrid) {
    fprintf(stderr, "cupbop: error: device code failed outside any kernel: %s\n", reason);
    abort();
  }
  reportFault(*runningGrid, error, reason);
  os::escape();
}

void trap() { failKernel(cudaErrorLaunchFailure, "it called __trap()"); }

void failAssertion(const char* assertion, const char* file, unsigned line, const char* kernel, Extent block,
                   Extent thread) {
  if (observer) observer->failed(cudaErrorAssert, assertion);
  if (raiseSticky(cudaErrorAssert))
    fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file, line, kernel,
            block.x, block.y, block.z, thread.x, thread.y, thread.z, assertion);
  failKernel(cudaErrorAssert, assertion);
}

uint32_t GridBarrier::arrive(bool leaving) {
  Locked locked(lock_);
  const uint32_t round = round_;
  live_ -= leaving;
  if (--missing_ == 0) {
    missing_ = live_;
    round_++;
    os::wake(round_, INT_MAX);
  }
  return round;
}

void GridBarrier::wait() {
  const uint32_t round = arrive(false);
  if (round_ == round) releaseCore();
  while (round_ == round) {
    stopIfFaulted();
    os::sleepWhile(round_, round, faultPollNanoseconds);
  }
}

}  // namespace __cupbop

void __trap() { __cupbop::trap(); }
