// The rarer hooks of -fsanitize=thread, and that of -fsanitize=alignment. Both compilers replace an atomic operation,
// and clang++ a block copy, by the call, so those hooks do the work as well. So do those of the C library's functions.
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

#include "host.h"
#include "runner.h"

using namespace __cupbop;
using namespace __cupbop::check;

namespace {

constexpr Deeds load{true, false, false}, store{false, true, false}, update{true, true, false}, count{true, true, true};

// CUDA's own atomic functions are built from acquire-release operations, but promise no order.
bool releases(int order, const volatile void* address, const Runner& own) {
  return order == __ATOMIC_RELEASE || order == __ATOMIC_SEQ_CST ||
         (order == __ATOMIC_ACQ_REL && address != own.announcedAtomic);
}

template <class Value, class Operate>
auto atomically(const volatile Value* address, Deeds deeds, int order, Code code, Operate operate) {
  Runner* own = runner;
  if (!own) {
    onHostAccess(uintptr_t(address), sizeof(Value), Manner::atomic, deeds.stores, code);
    return operate();
  }
  if (uintptr_t(address) % sizeof(Value)) own->reportMisaligned(uintptr_t(address), sizeof(Value), code);
  own->beginAtomic({uintptr_t(address), sizeof(Value), Manner::atomic, code}, deeds,
                   deeds.stores && releases(order, address, *own));
  const auto result = operate();
  own->commitPendingStores();
  return result;
}

template <class Value>
bool compareAndSwap(volatile Value* address, Value* expected, Value value, int order, Code code) {
  return atomically(address, update, order, code, [&] {
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  });
}

// One place cannot remember two spans, so the second access goes by the address before.
void onTwoRanges(const void* read, const void* other, size_t size, bool writesOther, Code code) {
  onOtherAccess(read, size, Manner::plain, false, code);
  onOtherAccess(other, size, Manner::plain, writesOther, static_cast<const char*>(code) - 1);
}

void* move(void* to, const void* from, size_t size, Code code) {
  onTwoRanges(from, to, size, true, code);
  return memmove(to, from, size);
}

// What the compilers hand to the hook of -fsanitize=alignment.
struct TypeMismatch {
  const char* file;
  unsigned line, column;
  const void* type;
  unsigned char alignmentLog;
};

}  // namespace

#define ACCESS_HOOKS(prefix, size, manner)                                                                  \
  void __tsan_##prefix##_read##size(void* address) { onOtherAccess(address, size, manner, false, CALLER); } \
  void __tsan_##prefix##_write##size(void* address) { onOtherAccess(address, size, manner, true, CALLER); }

#define ACCESS_HOOKS_OF_SIZE(size)                \
  ACCESS_HOOKS(unaligned, size, Manner::plain)    \
  ACCESS_HOOKS(volatile, size, Manner::volatile_) \
  ACCESS_HOOKS(unaligned_volatile, size, Manner::volatile_)

#define UPDATE_HOOK(bits, name, builtin, deeds)                                                                    \
  uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t* address, uint##bits##_t value, int order) { \
    return atomically(address, deeds, order, CALLER, [&] { return builtin(address, value, __ATOMIC_SEQ_CST); });   \
  }

#define SWAP_HOOK(bits, name)                                                                                   \
  int __tsan_atomic##bits##_compare_exchange_##name(volatile uint##bits##_t* address, uint##bits##_t* expected, \
                                                    uint##bits##_t value, int order, int) {                     \
    return compareAndSwap(address, expected, value, order, CALLER);                                             \
  }

#define ATOMIC_HOOKS(bits)                                                                                             \
  UPDATE_HOOK(bits, store, __atomic_exchange_n, store)                                                                 \
  UPDATE_HOOK(bits, exchange, __atomic_exchange_n, store)                                                              \
  UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add, count)                                                              \
  UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub, count)                                                              \
  UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and, update)                                                             \
  UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or, update)                                                               \
  UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor, update)                                                             \
  UPDATE_HOOK(bits, fetch_nand, __atomic_fetch_nand, update)                                                           \
  SWAP_HOOK(bits, strong)                                                                                              \
  SWAP_HOOK(bits, weak)                                                                                                \
  uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(volatile uint##bits##_t* address, uint##bits##_t expected, \
                                                            uint##bits##_t value, int order, int) {                    \
    compareAndSwap(address, &expected, value, order, CALLER);                                                          \
    return expected;                                                                                                   \
  }                                                                                                                    \
  uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t* address, int order) {                       \
    return atomically(address, load, order, CALLER, [&] { return __atomic_load_n(address, __ATOMIC_SEQ_CST); });       \
  }

extern "C" {

ACCESS_HOOKS_OF_SIZE(1)
ACCESS_HOOKS_OF_SIZE(2)
ACCESS_HOOKS_OF_SIZE(4)
ACCESS_HOOKS_OF_SIZE(8)
ACCESS_HOOKS_OF_SIZE(16)

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

void __tsan_read_range(void* address, size_t size) { onOtherAccess(address, size, Manner::plain, false, CALLER); }
void __tsan_write_range(void* address, size_t size) { onOtherAccess(address, size, Manner::plain, true, CALLER); }
void __tsan_vptr_read(void** address) { onOtherAccess(address, sizeof *address, Manner::plain, false, CALLER); }
void __tsan_vptr_update(void** address, void*) { onOtherAccess(address, sizeof *address, Manner::plain, true, CALLER); }

void* __tsan_memcpy(void* to, const void* from, size_t size) { return move(to, from, size, CALLER); }
void* __tsan_memmove(void* to, const void* from, size_t size) { return move(to, from, size, CALLER); }

void* __tsan_memset(void* to, int value, size_t size) {
  onOtherAccess(to, size, Manner::plain, true, CALLER);
  return memset(to, value, size);
}

int __cupbop_checked_memcmp(const void* one, const void* other, size_t size) {
  onTwoRanges(one, other, size, false, CALLER);
  return memcmp(one, other, size);
}

char* __cupbop_checked_strcpy(char* to, const char* from) {
  return static_cast<char*>(move(to, from, strlen(from) + 1, CALLER));
}

size_t __cupbop_checked_fwrite(const void* from, size_t size, size_t items, FILE* file) {
  onOtherAccess(from, size * items, Manner::plain, false, CALLER);
  return fwrite(from, size, items, file);
}

size_t __cupbop_checked_fread(void* to, size_t size, size_t items, FILE* file) {
  const size_t done = fread(to, size, items, file);
  onOtherAccess(to, size * done, Manner::plain, true, CALLER);
  return done;
}

cudaError_t __cupbop_checked_allocate(void** pointer, size_t size) {
  if (pointer) onOtherAccess(pointer, sizeof *pointer, Manner::plain, true, CALLER);
  return cudaMalloc(pointer, size);
}

void __tsan_atomic_thread_fence(int) {
  if (runner) runner->fence(Runner::Scope::device);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void __tsan_atomic_signal_fence(int) {
  if (runner) runner->fence(Runner::Scope::block);
}

// The compilers are asked to leave these out, but clang++ keeps them in functions that it does not instrument.
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}

void __ubsan_handle_type_mismatch_v1(const TypeMismatch* mismatch, uintptr_t address) {
  if (runner) runner->reportMisaligned(address, size_t(1) << mismatch->alignmentLog, CALLER);
}

// A promise of alignment is no access.
void __ubsan_handle_alignment_assumption(void*, uintptr_t, uintptr_t, uintptr_t) {}

}  // extern "C"
