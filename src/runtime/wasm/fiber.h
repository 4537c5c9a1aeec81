// Takes the place of core/fiber.h. The fibers of a thread take turns on one stack (see os_context.cpp), so each needs
// only a place for what it has on that stack while it is suspended.
#pragma once

#include <stdlib.h>

#include "../core/block.h"
#include "../core/stack_switch.h"

namespace __cupbop {

// What an os::Context points to.
struct Suspension {
  void (*entry)();
  // The frames of its calls as Asyncify saves them, and then its part of the stack. Null until it has run.
  char* saved;
  size_t capacity, framesSize, stackSize;
};

struct Fiber {
  os::Context context;
  Suspension suspension;
};

class Fibers {
 public:
  explicit Fibers(void (*entry)()) : entry_(entry) {}

  // The one stack holds the most that cudaLimitStackSize can ask for.
  void fitLimit() {}

  Fiber* take() {
    if (idleCount_) return idle_[--idleCount_];
    Fiber& fiber = all_[count_++];
    fiber = {&fiber.suspension, {entry_, nullptr, 0, 0, 0}};
    return &fiber;
  }

  void giveBack(Fiber* fiber) { idle_[idleCount_++] = fiber; }

  static Stack stackOf(const Fiber&) { return {}; }

  void clear() {
    for (; count_ > 0; count_--) free(all_[count_ - 1].suspension.saved);
    idleCount_ = 0;
  }

  // An overflow traps by itself.
  static bool isInGap(const Fiber&, const void*) { return false; }
  static bool hasOverflowed(const Fiber&) { return false; }

 private:
  void (*const entry_)();
  unsigned count_ = 0, idleCount_ = 0;
  Fiber all_[maxBlockThreads];
  Fiber* idle_[maxBlockThreads];
};

}  // namespace __cupbop
