/* Comes before every source of a checked program (see src/runtime/check/). It sends some of the C library and the
   primitives of cupbop/thread.h through the checker, by giving them other assembler names, and defines what the
   rewriting in src/transform/source/checks.ts inserts. */
#ifndef __CUPBOP_CHECK_H
#define __CUPBOP_CHECK_H
#pragma GCC system_header

#ifndef __CUPBOP_IN_CHECKER

/* clang++ calls these hooks by itself. */
#ifndef __clang__
#pragma redefine_extname memcpy __tsan_memcpy
#pragma redefine_extname memmove __tsan_memmove
#pragma redefine_extname memset __tsan_memset
/* This is how std::copy spells it. */
#ifdef __cplusplus
extern "C" void* __cupbop_memmove(void*, const void*, __SIZE_TYPE__) throw() __asm__("__tsan_memmove");
#define __builtin_memmove __cupbop_memmove
#endif
#endif

#pragma redefine_extname memcmp __cupbop_checked_memcmp
#pragma redefine_extname strcpy __cupbop_checked_strcpy
#pragma redefine_extname fread __cupbop_checked_fread
#pragma redefine_extname fwrite __cupbop_checked_fwrite
#pragma redefine_extname malloc __cupbop_checked_malloc
#pragma redefine_extname calloc __cupbop_checked_calloc
#pragma redefine_extname cudaMalloc __cupbop_checked_allocate

#ifdef __CUDACC__
#define __CUPBOP_BUILT_IN const
#define __CUPBOP_UNWATCHED __attribute__((no_sanitize("thread", "alignment")))

void __syncthreads() __asm__("__cupbop_checked_barrier");
int __syncthreads_count(int) __asm__("__cupbop_checked_count");
void __cupbop_grid_sync() __asm__("__cupbop_checked_grid_sync");
void __syncwarp(unsigned) __asm__("__cupbop_checked_syncwarp");
unsigned __activemask() __asm__("__cupbop_checked_activemask");
unsigned __ballot_sync(unsigned, int) __asm__("__cupbop_checked_ballot");
unsigned __cupbop_shuffle(unsigned, unsigned, unsigned, unsigned) __asm__("__cupbop_checked_shuffle");
unsigned __cupbop_shuffle_up(unsigned, unsigned, unsigned, unsigned) __asm__("__cupbop_checked_shuffle_up");
unsigned __cupbop_shuffle_down(unsigned, unsigned, unsigned, unsigned) __asm__("__cupbop_checked_shuffle_down");
unsigned __cupbop_shuffle_xor(unsigned, unsigned, unsigned, unsigned) __asm__("__cupbop_checked_shuffle_xor");
unsigned __cupbop_match(unsigned, unsigned long long) __asm__("__cupbop_checked_match");
unsigned __isShared(const volatile void*) __asm__("__cupbop_checked_is_shared");
decltype(sizeof 0) __cvta_generic_to_shared(const volatile void*) __asm__("__cupbop_checked_to_shared");
void* __cvta_shared_to_generic(decltype(sizeof 0)) __asm__("__cupbop_checked_from_shared");

namespace __cupbop {
void yield(const volatile void*) __asm__("__cupbop_checked_yield");
unsigned lockstep(unsigned) __asm__("__cupbop_checked_lockstep");
namespace device {
void syncWideTile(unsigned) __asm__("__cupbop_checked_wide_tile");
}
}  // namespace __cupbop
#endif

#endif

#if defined(__CUDACC__) || defined(__CUPBOP_IN_CHECKER)
namespace __cupbop {
namespace check {

typedef decltype(sizeof 0) Size;

// What lies on both sides of a local array, and how often.
const unsigned guardWord = 0xfa57c0de, guardWords = 16;

void* sharedVariable(Size, const char*);
// Returns the copy, so that the compiler cannot tell that it lies on the stack and leave its hooks out.
void* guard(void*, const void*, Size);
void unguard(void*, Size);
// Reports an index outside its array, and gives one that is safe to use. It changes nothing that the program can see,
// and saying so spares a load and its hook after each subscript.
__attribute__((const, cold, nothrow)) long long outside(const volatile void*, Size, Size, long long);
// Has the call made even where the compiler finds no use for the element.
__attribute__((always_inline)) inline long long used(long long __index) {
  __asm__ __volatile__("" : : "r"(__index));
  return __index;
}
// Reports the size of a copy that is more than the room at its end, and gives the lesser.
Size fitting(Size, Size);
void noteReturn(bool __leavesKernel);
bool noteDeviceHeap();
bool noteWaitingLoop();

// Keeps the loads of a loop that may be waiting, and so their hooks, inside it.
__attribute__((always_inline)) inline void turnLoop() { __asm__ __volatile__("" ::: "memory"); }

// Is declared on both sides of a device array, and so most often lies between it and its neighbours.
struct Margin {
  unsigned __words[4 * guardWords];
};
bool paint(Margin&);

// Marks a `new` in device code.
struct InDeviceCode {};
void* allocateForNew(Size);

// A copy of a local array between two guards. One that is large, or cannot be copied as bytes, stays where it is.
template <class __Array, Size __Alignment, bool = sizeof(__Array) <= 16384 && __is_trivially_copyable(__Array)>
struct Guarded {
  __Array& __copy(__Array& __original) { return __original; }
};

template <class __Array, Size __Alignment> struct Guarded<__Array, __Alignment, true> {
  static const Size __guardSize = guardWords * sizeof guardWord;
  // The array ends with a word, so that the byte after it is a guard's.
  static const Size __slack = __Alignment < sizeof guardWord ? -sizeof(__Array) % sizeof guardWord : 0;
  static const Size __margin = (__Alignment > __guardSize ? __Alignment : __guardSize) + __slack;

  ~Guarded() { unguard(__bytes + __margin, sizeof(__Array)); }
  __Array& __copy(__Array& __original) {
    return *static_cast<__Array*>(guard(__bytes + __margin, (const void*)&__original, sizeof(__Array)));
  }

  alignas(16) alignas(__Alignment) unsigned char __bytes[__margin + sizeof(__Array) + __guardSize + sizeof guardWord];
};

template <class> struct IsRow {
  static const bool __value = false;
};
template <class __Element, Size __Count> struct IsRow<__Element[__Count]> {
  static const bool __value = true;
};

}  // namespace check
}  // namespace __cupbop

inline void* operator new(decltype(sizeof 0) __size, __cupbop::check::InDeviceCode) {
  return __cupbop::check::allocateForNew(__size);
}
inline void* operator new[](decltype(sizeof 0) __size, __cupbop::check::InDeviceCode) {
  return __cupbop::check::allocateForNew(__size);
}

// Gives back the index of a subscript. Only that of an array is checked, and only a number.
template <class __Base, class __Index>
__attribute__((always_inline)) constexpr __Index __cupbop_index(const __Base&, __Index __index) {
  return __index;
}

// The row after the last is a pointer that may be formed, and an array of one often stands for a longer tail.
template <class __Element, __cupbop::check::Size __Count, class __Index,
          class = decltype(static_cast<char*>(nullptr) + __Index())>
__attribute__((always_inline)) constexpr long long __cupbop_index(const __Element (&__array)[__Count],
                                                                  __Index __index) {
  return __Count == 1 || __cupbop::check::Size(__index) < __Count + __cupbop::check::IsRow<__Element>::__value
             ? static_cast<long long>(__index)
             : __cupbop::check::used(__cupbop::check::outside(__array, sizeof __array, sizeof(__Element), __index));
}
#endif

#endif
