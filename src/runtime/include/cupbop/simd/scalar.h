// Single values, with the GPU's meaning wherever C++ would trap or leave the result undefined.
#ifndef __CUPBOP_SIMD_SCALAR_H
#define __CUPBOP_SIMD_SCALAR_H

// For work that dwarfs a call. Being static lets the compiler see which registers the call spares.
#define __CUPBOP_CALLED static __attribute__((noinline))

// A kernel's attributes. Left alone, g++ packs masks into vectors. Its costly passes find little in explicit SIMD, so
// a compact kernel does without them. Under -g, following each variable from register to register would double the
// build's time. Before version 12 the attribute resets other options, so ours are repeated.
#if defined(__clang__)
#define __CUPBOP_TUNED __CUPBOP_CALLED
#define __CUPBOP_COMPACT __CUPBOP_CALLED
#else
#define __CUPBOP_OPTIMIZE(...) \
  __attribute__((optimize(__VA_ARGS__, "no-var-tracking", "wrapv", "no-strict-aliasing", "fp-contract=off")))
#define __CUPBOP_TUNED __CUPBOP_CALLED __CUPBOP_OPTIMIZE("O2", "no-tree-slp-vectorize", "peel-loops")
#define __CUPBOP_COMPACT __CUPBOP_CALLED __CUPBOP_OPTIMIZE("O1")
#endif

#define __CUPBOP_LIKELY(condition) __builtin_expect(!!(condition), 1)

namespace __cupbop {
namespace simd {

typedef char* Address;
typedef __PTRDIFF_TYPE__ iptr;

template <bool, class Then, class Else> struct Choose {
  typedef Then type;
};
template <class Then, class Else> struct Choose<false, Then, Else> {
  typedef Else type;
};
template <bool condition, class Then, class Else> using If = typename Choose<condition, Then, Else>::type;

typedef If<sizeof(Address) == 8, u64, u32> uptr;

template <int bytes> using Unsigned = If<bytes == 1, u8, If<bytes == 2, u16, If<bytes == 4, u32, u64>>>;

template <class T> struct Traits {
  static constexpr int bits = 8 * sizeof(T);
  static constexpr bool isFloat = T(0.5) != 0;
  static constexpr bool isSigned = T(-1) < 0;
  static constexpr T least = isSigned ? T(1ull << (bits - 1)) : 0;
  static constexpr T greatest = T(~0ull >> (64 - bits + isSigned));
};

template <class To, class From> __CUPBOP_INLINE To bitsAs(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

template <class T> __CUPBOP_INLINE T load(const char* from) {
  T value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <class T> __CUPBOP_INLINE void store(Address to, T value) { __builtin_memcpy(to, &value, sizeof value); }

// Neighbouring blocks mostly continue the same rows of an array, and the processor sees too few of them at once to
// tell.
constexpr int prefetchDistance = 2048, intoSecondLevel = 2;
template <int bytes> __CUPBOP_INLINE void prefetch(Address from) {
#pragma GCC unroll 8
  for (int line = 0; line < bytes; line += 64) __builtin_prefetch(from + prefetchDistance + line, 0, intoSecondLevel);
}

// Keeps the compiler from moving or merging accesses to memory across it.
__CUPBOP_INLINE void keepOrder() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
__CUPBOP_INLINE void fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

template <class T> __CUPBOP_INLINE T divide(T a, T b) {
  return b == 0 ? T(-1) : Traits<T>::isSigned && b == T(-1) ? T(0 - a) : a / b;
}

template <class T> __CUPBOP_INLINE T modulo(T a, T b) {
  return b == 0 ? T(-1) : Traits<T>::isSigned && b == T(-1) ? 0 : a % b;
}

template <class T> __CUPBOP_INLINE T shiftLeft(T a, u32 count) {
  return count < Traits<T>::bits ? T(Unsigned<sizeof(T)>(a) << count) : 0;
}

template <class T> __CUPBOP_INLINE T shiftRight(T a, u32 count) {
  return count < Traits<T>::bits ? a >> count : Traits<T>::isSigned ? a >> (Traits<T>::bits - 1) : 0;
}

// A NaN converts to 0 between 32-bit types, and otherwise to the top bit alone.
template <class To, class From> constexpr To integerOfNaN() {
  return sizeof(To) == 4 && sizeof(From) == 4 ? 0 : To(1ull << (Traits<To>::bits - 1));
}

// The least power of two that an integer type cannot hold.
template <class To, class From> constexpr From ceilingOf() { return From(Traits<To>::greatest / 2 + 1) * 2; }

template <class To, class From> __CUPBOP_INLINE To saturate(From x) {
  if (x != x) return integerOfNaN<To, From>();
  if (x >= ceilingOf<To, From>()) return Traits<To>::greatest;
  return x <= From(Traits<To>::least) ? To(Traits<To>::least) : To(x);
}

__CUPBOP_INLINE f32 mulAdd(f32 a, f32 b, f32 c) { return native::mulAddIsFused ? __builtin_fmaf(a, b, c) : a * b + c; }
__CUPBOP_INLINE f64 mulAdd(f64 a, f64 b, f64 c) { return native::mulAddIsFused ? __builtin_fma(a, b, c) : a * b + c; }

// A bool is the mask of a gang of one lane.
__CUPBOP_INLINE bool any(bool mask) { return mask; }
__CUPBOP_INLINE u32 count(bool mask) { return mask; }

}  // namespace simd
}  // namespace __cupbop

#endif
