// Tells AddressSanitizer which stack a thread is on. It marks the gaps between the variables of each frame, and must
// know a stack's bounds to clear the marks of frames that are jumped out of. In any other build this is all empty.
//
// ThreadSanitizer is told nothing. The fibers of a block take turns on one thread, which is the order that it assumes
// anyway, and it has room for fewer fibers than a device holds threads.
#pragma once

#include <stddef.h>

#if defined(__SANITIZE_ADDRESS__)
#define __CUPBOP_MARKS_STACKS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __CUPBOP_MARKS_STACKS
#endif
#endif

#if defined(__CUPBOP_MARKS_STACKS)
#include <sanitizer/asan_interface.h>
#endif

namespace __cupbop {

struct Stack {
  const void* bottom;
  size_t size;
};

#if defined(__CUPBOP_MARKS_STACKS)

// One stands around each switch, on the stack that is left.
class StackSwitch {
 public:
  // To the stack that the thread began with.
  StackSwitch() : StackSwitch(home_) {}
  explicit StackSwitch(Stack to) { __sanitizer_start_switch_fiber(&frames_, to.bottom, to.size); }
  StackSwitch(const StackSwitch&) = delete;
  ~StackSwitch() { __sanitizer_finish_switch_fiber(frames_, nullptr, nullptr); }

  // What a new fiber does first. The first of all comes from the thread's own stack.
  static void begin() {
    Stack from;
    __sanitizer_finish_switch_fiber(nullptr, &from.bottom, &from.size);
    if (!home_.size) home_ = from;
  }

  // For a stack whose frames will never return.
  static void forget(Stack stack) { __asan_unpoison_memory_region(stack.bottom, stack.size); }

  // After a fault has made a fiber jump to the thread's own stack.
  static void landHome() {
    if (!home_.size) return;
    void* lost;
    __sanitizer_start_switch_fiber(&lost, home_.bottom, home_.size);
    __sanitizer_finish_switch_fiber(nullptr, nullptr, nullptr);
    forget(home_);
  }

 private:
  static inline __thread Stack home_;
  // The sanitizer may keep a stack's variables elsewhere, to see their use after a return.
  void* frames_ = nullptr;
};

#else

struct StackSwitch {
  explicit StackSwitch(Stack = {}) {}
  static void begin() {}
  static void forget(Stack) {}
  static void landHome() {}
};

#endif

}  // namespace __cupbop
