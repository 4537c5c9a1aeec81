// Masks and memory for machines where a mask is a vector of 0 and -1: AVX2, and in its generic form any other.
#ifndef __CUPBOP_SIMD_PORTABLE_H
#define __CUPBOP_SIMD_PORTABLE_H

namespace __cupbop {
namespace simd {
namespace part {

typedef I32 Bits;

__CUPBOP_INLINE unsigned toInteger(Bits m) {
#if defined(__CUPBOP_AVX2)
  return __builtin_ia32_movmskps256((F32)m);
#elif defined(__wasm_simd128__)
  return __builtin_wasm_bitmask_i32x4(m);
#elif defined(__x86_64__)
  return __builtin_ia32_movmskps((F32)m);
#else
  m &= I32{1, 2, 4, 8};
  return m[0] + m[1] + m[2] + m[3];
#endif
}
__CUPBOP_INLINE Bits fromInteger(unsigned m) { return (splat(m) & (splat(1u) << ramp(1u))) != U32{}; }
__CUPBOP_INLINE Bits bitsOf(Bits m) { return m; }
__CUPBOP_INLINE Bits bitsOf(Full) { return ~Bits{}; }

template <Comparison c, class Result, class V> __CUPBOP_INLINE Result compareTo(V a, V b) {
  return (Result)(c == equal ? a == b : c == less ? a < b : c == lessOrEqual ? a <= b : a != b);
}
template <Comparison c, class V> __CUPBOP_INLINE Bits compare(V a, V b) { return compareTo<c, I32>(a, b); }
template <Comparison c, class V> __CUPBOP_INLINE Bits compare(Pair<V> a, Pair<V> b) {
  return convert<i32, i64>({compareTo<c, I64>(a.low, b.low), compareTo<c, I64>(a.high, b.high)});
}

__CUPBOP_INLINE I32 blendWords(I32 m, I32 a, I32 b) {
#if defined(__CUPBOP_AVX2)
  return (I32)__builtin_ia32_blendvps256((F32)b, (F32)a, (F32)m);
#else
  return (m & a) | (~m & b);
#endif
}
template <class V> __CUPBOP_INLINE V blend(Bits m, V a, V b) { return (V)blendWords(m, (I32)a, (I32)b); }
template <class V> __CUPBOP_INLINE Pair<V> blend(Bits m, Pair<V> a, Pair<V> b) {
  Pair<I64> wide = convert<i64, i32>(m);
  return {blend((I32)wide.low, a.low, b.low), blend((I32)wide.high, a.high, b.high)};
}

#if defined(__CUPBOP_AVX2) && !defined(__clang__)
__CUPBOP_INLINE U32 loadRun(Size<1>, Address from, Full) {
  return (U32)__builtin_ia32_pmovzxbd256((Vector<char, 16>)Vector<u64, 2>{load<u64>(from), 0});
}
__CUPBOP_INLINE U32 loadRun(Size<2>, Address from, Full) {
  return (U32)__builtin_ia32_pmovzxwd256(load<Vector<i16, 8>>(from));
}
#endif
template <int bytes> __CUPBOP_INLINE U32 loadRun(Size<bytes>, Address from, Full) {
  return __builtin_convertvector(load<Vector<Unsigned<bytes>, lanes>>(from), U32);
}
template <int bytes> __CUPBOP_INLINE void storeRun(Size<bytes>, Address to, U32 v, Full) {
  typedef Vector<u16, lanes> Shorts;
  typedef Vector<Unsigned<bytes>, lanes> Narrow;
  store(to, __builtin_convertvector(__builtin_convertvector(v, Shorts), Narrow));
}

template <int bytes> __CUPBOP_INLINE Word<bytes> loadRun(Size<bytes> size, Address from, Bits m) {
  if (__CUPBOP_LIKELY(toInteger(m) == allLanes)) return loadRun(size, from, Full());
  return toInteger(m) ? loadLanes<bytes>(Indexed<bytes>{from, ramp(1)}, toInteger(m)) : Word<bytes>{};
}

// Masked stores exist in AVX2, but some processors take dozens of cycles for one.
template <int bytes> __CUPBOP_INLINE void storeRun(Size<bytes> size, Address to, Word<bytes> v, Bits m) {
  if (__CUPBOP_LIKELY(toInteger(m) == allLanes)) return storeRun(size, to, v, Full());
#if defined(__CUPBOP_AVX2)
  if (bytes == 4) return __builtin_ia32_maskstored256((I32*)to, m, bitsAs<I32>(v));
#endif
  if (toInteger(m)) storeLanes<bytes>(Indexed<bytes>{to, ramp(1)}, v, toInteger(m));
}

#if defined(__CUPBOP_AVX2)
__CUPBOP_INLINE U32 loadRun(Size<4>, Address from, Bits m) {
  return (U32)__builtin_ia32_maskloadd256((const I32*)from, m);
}
__CUPBOP_INLINE Pair<U64> loadRun(Size<8>, Address from, Bits m) {
  Pair<I64> wide = convert<i64, i32>(m);
  return {(U64)__builtin_ia32_maskloadq256((const I64*)from, wide.low),
          (U64)__builtin_ia32_maskloadq256((const I64*)from + 1, wide.high)};
}

template <int scale> __CUPBOP_INLINE U32 gather(Size<4>, Indexed<scale> from, Bits m) {
#if defined(__clang__)
  return (U32)__builtin_ia32_gatherd_d256(I32{}, (const int*)from.base, from.index, m, scale);
#else
  return (U32)__builtin_ia32_gathersiv8si(I32{}, (const int*)from.base, from.index, m, scale);
#endif
}
#endif

#if defined(__wasm_simd128__)
// A call makes the engine spill every vector, so these are inline. A WebAssembly memory has no holes, and the words
// beside one that may be read can be read too.
__CUPBOP_INLINE U32 loadRun(Size<4>, Address from, Bits m) { return toInteger(m) ? load<U32>(from) & (U32)m : U32{}; }

__CUPBOP_INLINE void storeRun(Size<4>, Address to, U32 v, Bits m) {
  const unsigned active = toInteger(m);
  if (__CUPBOP_LIKELY(active == allLanes)) return store(to, v);
  if (!active) return;
  for (int j = 0; j < lanes; j++)
    if (active >> j & 1) store(to + 4 * j, u32(v[j]));
}

// The lanes that are left out read the start of the memory.
template <int scale> __CUPBOP_INLINE U32 gather(Size<4> size, Indexed<scale> from, Bits m) {
  struct Places {
    U32 address;
    __CUPBOP_INLINE Address operator[](int j) const { return Address(uptr(address[j])); }
  };
  return loadEvery(size, Places{((U32)from.index * scale + u32(uptr(from.base))) & (U32)m}, UpTo<lanes>()) & (U32)m;
}
#endif

__CUPBOP_INLINE Bits permute(Bits m, U32 from) { return (Bits)permute((U32)m, from); }

constexpr bool masksAreCheap = false;

}  // namespace part
}  // namespace simd
}  // namespace __cupbop

#endif
