// The stacks of one OS thread's fibers. They are mapped when first needed and then kept. Below each lies a gap that
// faults when touched. Every such guard counts against the system's limit on mappings, so once the process has very
// many, further gaps are left open and checked for writes when a thread ends.
#pragma once

#if defined(__wasm__)
#include "../wasm/fiber.h"
#else

#include "block.h"
#include "stack_switch.h"

namespace __cupbop {

struct Fiber {
  os::Context context;
  char* gap;
  bool guarded;
};

class Fibers {
 public:
  explicit Fibers(void (*entry)()) : entry_(entry) {}

  // Makes sure that stacks honour cudaLimitStackSize. No fiber may be in use.
  void fitLimit() {
    const size_t wanted = greater(leastStackSize, os::roundUp(frameGrowth * limitOf(cudaLimitStackSize), os::page));
    if (wanted <= stackSize_) return;
    clear();
    stackSize_ = wanted;
  }

  // A fiber that is new starts at the entry; any other resumes where it was suspended.
  Fiber* take() { return idleCount_ ? idle_[--idleCount_] : create(); }
  void giveBack(Fiber* fiber) { idle_[idleCount_++] = fiber; }

  Stack stackOf(const Fiber& fiber) const { return {fiber.gap + gapSize, stackSize_}; }

  void clear() {
    for (; count_ > 0; count_--) {
      guards -= all_[count_ - 1].guarded;
      StackSwitch::forget(stackOf(all_[count_ - 1]));
      os::unmapPages(all_[count_ - 1].gap, gapSize + stackSize_);
    }
    idleCount_ = 0;
  }

  static bool isInGap(const Fiber& fiber, const void* address) {
    return uintptr_t(address) - uintptr_t(fiber.gap) < gapSize;
  }

  static bool hasOverflowed(const Fiber& fiber) {
    if (fiber.guarded) return false;
    const uintptr_t* end = reinterpret_cast<const uintptr_t*>(fiber.gap + gapSize);
    uintptr_t written = 0;
    for (const uintptr_t* word = end - checkedWords; word < end; word++) written |= *word;
    return written != 0;
  }

 private:
  // A GPU gives a thread at most 512 KiB, and a CPU's frames are larger than its frames.
  static constexpr size_t leastStackSize = 640 * os::KiB, frameGrowth = 8, gapSize = os::page, checkedWords = 128;
  static constexpr int mostGuards = 16384;
  // Stacks start at different offsets in a page, or their tops would all fall into the same few cache sets.
  static constexpr size_t colours = 13, colourStep = 320;
  static inline std::atomic<int> guards{0};

  __attribute__((noinline)) Fiber* create() {
    char* gap = static_cast<char*>(os::mapPages(gapSize + stackSize_, os::PageSize::small));
    if (!gap) failKernel(cudaErrorMemoryAllocation, "no memory is left for the stacks of its threads");
    const bool guarded = guards < mostGuards && os::forbidPages(gap, gapSize);
    guards += guarded;
    char* top = gap + gapSize + stackSize_ - count_ % colours * colourStep;
    all_[count_] = {os::makeContext(top, entry_), gap, guarded};
    return &all_[count_++];
  }

  void (*const entry_)();
  size_t stackSize_ = 0;
  unsigned count_ = 0, idleCount_ = 0;
  Fiber all_[maxBlockThreads];
  Fiber* idle_[maxBlockThreads];
};

}  // namespace __cupbop

#endif
