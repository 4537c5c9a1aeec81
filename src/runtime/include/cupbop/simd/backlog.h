// Atomic updates of global memory that wait in a small table on their own core, until their slot is needed or the run
// of blocks ends. Those on one address then take one atomic operation together. Integers are combined as they come.
// Floats are kept apart and added to memory one by one, since their sum must be one that some order of the atomics
// gives.
#ifndef __CUPBOP_SIMD_BACKLOG_H
#define __CUPBOP_SIMD_BACKLOG_H

namespace __cupbop {
namespace simd {

template <Update update, class T> class Backlog {
 public:
  // Nothing waits unless the kernel's other pointers lead to other allocations.
  template <class... Other> __CUPBOP_INLINE explicit Backlog(Address target, Other... other) {
    const void* const others[] = {other..., nullptr};
    mayWait_ = standsApart(target, others, sizeof...(Other));
  }

  __CUPBOP_INLINE void add(Address at, T value) {
    const u32 slot = uptr(at) / sizeof(T) % slots;
    if (!__CUPBOP_LIKELY(tags_[slot] == ~uptr(at))) return claim(slot, at, value);
    if constexpr (depth == 1) {
      values_[slot][0] = updated<update, T>(values_[slot][0], value, 0);
    } else {
      const u32 count = counts_[slot];
      if (!__CUPBOP_LIKELY(count < depth)) return claim(slot, at, value);
      values_[slot][count] = value;
      counts_[slot] = count + 1;
    }
  }

  __attribute__((noinline)) void flush() {
    for (u32 i = 0; i < usedCount_; i++) apply(used_[i]);
  }

 private:
  static constexpr u32 slots = 1024, depth = Traits<T>::isFloat ? 128 / sizeof(T) : 1;

  __attribute__((noinline)) void claim(u32 slot, Address at, T value) {
    if (!mayWait_) return void(atomic<update, acrossBlocks, T>(at, value, 0));
    if (tags_[slot]) {
      apply(slot);
    } else {
      used_[usedCount_++] = slot;
    }
    __builtin_prefetch(at);
    tags_[slot] = ~uptr(at);
    counts_[slot] = 1;
    values_[slot][0] = value;
  }

  __CUPBOP_INLINE void apply(u32 slot) {
    const Address at = Address(~tags_[slot]);
    if constexpr (depth == 1) {
      atomic<update, acrossBlocks, T>(at, values_[slot][0], 0);
    } else {
      T seen = loadAtomically<T>(at), next;
      do {
        next = seen;
        for (u32 i = 0; i < counts_[slot]; i++) next = updated<update, T>(next, values_[slot][i], 0);
      } while (!replace(at, seen, next));
    }
  }

  // The complement of each slot's address, so that an empty slot does not match a null pointer.
  uptr tags_[slots] = {};
  T values_[slots][depth];
  u8 counts_[slots];
  u16 used_[slots];
  u32 usedCount_ = 0;
  bool mayWait_;
};

template <Update update, class T, class Value>
__CUPBOP_INLINE void enqueue(Backlog<update, T>& backlog, Address at, Value value) {
  backlog.add(at, T(value));
}

template <Update update, class T, class At, class Values, class Visited>
__CUPBOP_CALLED void enqueueLanes(Backlog<update, T>& backlog, const At& at, const Values& values, Visited visited) {
  for (int l : visited) backlog.add(at[l], T(values[l]));
}

template <Update update, class T, class Places, class Value, class Mask>
__CUPBOP_INLINE void enqueue(Backlog<update, T>& backlog, Places places, Value value, Mask m) {
  enqueueLanes(backlog, places.inMemory(), lanesOf(value), lanesIn(m));
}

}  // namespace simd
}  // namespace __cupbop

#endif
