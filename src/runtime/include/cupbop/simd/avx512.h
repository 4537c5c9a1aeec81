// Masks and memory for AVX-512, where a mask is a bit for each lane and every instruction takes one.
#ifndef __CUPBOP_SIMD_AVX512_H
#define __CUPBOP_SIMD_AVX512_H

namespace __cupbop {
namespace simd {
namespace part {

typedef u16 Bits;

__CUPBOP_INLINE unsigned toInteger(Bits m) { return m; }
__CUPBOP_INLINE Bits fromInteger(unsigned m) { return Bits(m); }
__CUPBOP_INLINE Bits bitsOf(Bits m) { return m; }
__CUPBOP_INLINE Bits bitsOf(Full) { return Bits(allLanes); }

constexpr int currentRounding = 4;

template <Comparison c> __CUPBOP_INLINE Bits compare(I32 a, I32 b) { return __builtin_ia32_cmpd512_mask(a, b, c, -1); }
template <Comparison c> __CUPBOP_INLINE Bits compare(U32 a, U32 b) {
  return __builtin_ia32_ucmpd512_mask((I32)a, (I32)b, c, -1);
}
template <Comparison c> __CUPBOP_INLINE Bits compare(F32 a, F32 b) {
  return __builtin_ia32_cmpps512_mask(a, b, c, -1, currentRounding);
}
template <Comparison c> __CUPBOP_INLINE u8 compare(I64 a, I64 b) { return __builtin_ia32_cmpq512_mask(a, b, c, -1); }
template <Comparison c> __CUPBOP_INLINE u8 compare(U64 a, U64 b) {
  return __builtin_ia32_ucmpq512_mask((I64)a, (I64)b, c, -1);
}
template <Comparison c> __CUPBOP_INLINE u8 compare(F64 a, F64 b) {
  return __builtin_ia32_cmppd512_mask(a, b, c, -1, currentRounding);
}
template <Comparison c, class V> __CUPBOP_INLINE Bits compare(Pair<V> a, Pair<V> b) {
  return __builtin_ia32_kunpckhi(compare<c>(a.high, b.high), compare<c>(a.low, b.low));
}

#if defined(__clang__)
__CUPBOP_INLINE I32 blend(Bits m, I32 a, I32 b) { return __builtin_ia32_selectd_512(m, a, b); }
__CUPBOP_INLINE F32 blend(Bits m, F32 a, F32 b) { return __builtin_ia32_selectps_512(m, a, b); }
__CUPBOP_INLINE I64 blend(Bits m, I64 a, I64 b) { return __builtin_ia32_selectq_512(u8(m), a, b); }
__CUPBOP_INLINE F64 blend(Bits m, F64 a, F64 b) { return __builtin_ia32_selectpd_512(u8(m), a, b); }
__CUPBOP_INLINE U32 widen(Vector<char, 16> v) { return __builtin_convertvector((Vector<u8, 16>)v, U32); }
__CUPBOP_INLINE U32 widen(Vector<i16, 16> v) { return __builtin_convertvector((Vector<u16, 16>)v, U32); }
#else
__CUPBOP_INLINE I32 blend(Bits m, I32 a, I32 b) { return __builtin_ia32_movdqa32_512_mask(a, b, m); }
__CUPBOP_INLINE F32 blend(Bits m, F32 a, F32 b) { return __builtin_ia32_movaps512_mask(a, b, m); }
__CUPBOP_INLINE I64 blend(Bits m, I64 a, I64 b) { return __builtin_ia32_movdqa64_512_mask(a, b, u8(m)); }
__CUPBOP_INLINE F64 blend(Bits m, F64 a, F64 b) { return __builtin_ia32_movapd512_mask(a, b, u8(m)); }
__CUPBOP_INLINE U32 widen(Vector<char, 16> v) { return (U32)__builtin_ia32_pmovzxbd512_mask(v, I32{}, -1); }
__CUPBOP_INLINE U32 widen(Vector<i16, 16> v) { return (U32)__builtin_ia32_pmovzxwd512_mask(v, I32{}, -1); }
#endif
__CUPBOP_INLINE U32 blend(Bits m, U32 a, U32 b) { return (U32)blend(m, (I32)a, (I32)b); }
__CUPBOP_INLINE U64 blend(Bits m, U64 a, U64 b) { return (U64)blend(m, (I64)a, (I64)b); }
template <class V> __CUPBOP_INLINE Pair<V> blend(Bits m, Pair<V> a, Pair<V> b) {
  return {blend(m, a.low, b.low), blend(Bits(m >> 8), a.high, b.high)};
}

// The two compilers give the pointer parameters of these builtins different types.
struct AnyPointer {
  Address address;
  template <class T> __CUPBOP_INLINE operator T*() const { return (T*)address; }
};

__CUPBOP_INLINE U32 loadRun(Size<1>, Address from, Full) { return widen(load<Vector<char, 16>>(from)); }
__CUPBOP_INLINE U32 loadRun(Size<2>, Address from, Full) { return widen(load<Vector<i16, 16>>(from)); }
__CUPBOP_INLINE U32 loadRun(Size<1>, Address from, Bits m) {
  return widen(__builtin_ia32_loaddquqi128_mask(AnyPointer{from}, Vector<char, 16>{}, m));
}
__CUPBOP_INLINE U32 loadRun(Size<2>, Address from, Bits m) {
  return widen(__builtin_ia32_loaddquhi256_mask(AnyPointer{from}, Vector<i16, 16>{}, m));
}
__CUPBOP_INLINE U32 loadRun(Size<4>, Address from, Bits m) {
  return (U32)__builtin_ia32_loaddqusi512_mask(AnyPointer{from}, I32{}, m);
}
__CUPBOP_INLINE Pair<U64> loadRun(Size<8>, Address from, Bits m) {
  return {(U64)__builtin_ia32_loaddqudi512_mask(AnyPointer{from}, I64{}, u8(m)),
          (U64)__builtin_ia32_loaddqudi512_mask(AnyPointer{from + 64}, I64{}, u8(m >> 8))};
}

template <class M> __CUPBOP_INLINE void storeRun(Size<1>, Address to, U32 v, M m) {
  __builtin_ia32_pmovdb512mem_mask(AnyPointer{to}, (I32)v, bitsOf(m));
}
template <class M> __CUPBOP_INLINE void storeRun(Size<2>, Address to, U32 v, M m) {
  __builtin_ia32_pmovdw512mem_mask(AnyPointer{to}, (I32)v, bitsOf(m));
}
__CUPBOP_INLINE void storeRun(Size<4>, Address to, U32 v, Bits m) {
  __builtin_ia32_storedqusi512_mask(AnyPointer{to}, (I32)v, m);
}
__CUPBOP_INLINE void storeRun(Size<8>, Address to, Pair<U64> v, Bits m) {
  __builtin_ia32_storedqudi512_mask(AnyPointer{to}, (I64)v.low, u8(m));
  __builtin_ia32_storedqudi512_mask(AnyPointer{to + 64}, (I64)v.high, u8(m >> 8));
}

template <int scale> __CUPBOP_INLINE U32 gather(Size<4>, Indexed<scale> from, Bits m) {
  return (U32)__builtin_ia32_gathersiv16si(I32{}, from.base, from.index, m, scale);
}
template <int scale> __CUPBOP_INLINE Pair<U64> gather(Size<8>, Indexed<scale> from, Bits m) {
  return {(U64)__builtin_ia32_gathersiv8di(I64{}, from.base, lowHalf<i32>(from.index), u8(m), scale),
          (U64)__builtin_ia32_gathersiv8di(I64{}, from.base, highHalf<i32>(from.index), u8(m >> 8), scale)};
}
__CUPBOP_INLINE U32 gather(Size<4>, Pointers from, Bits m) {
  return (U32)join<i32>(__builtin_ia32_gatherdiv16si(Half<i32>{}, nullptr, (I64)from.pointer.low, u8(m), 1),
                        __builtin_ia32_gatherdiv16si(Half<i32>{}, nullptr, (I64)from.pointer.high, u8(m >> 8), 1));
}
__CUPBOP_INLINE Pair<U64> gather(Size<8>, Pointers from, Bits m) {
  return {(U64)__builtin_ia32_gatherdiv8di(I64{}, nullptr, (I64)from.pointer.low, u8(m), 1),
          (U64)__builtin_ia32_gatherdiv8di(I64{}, nullptr, (I64)from.pointer.high, u8(m >> 8), 1)};
}

template <int scale> __CUPBOP_INLINE void scatter(Size<4>, Indexed<scale> to, U32 v, Bits m) {
  __builtin_ia32_scattersiv16si(to.base, m, to.index, (I32)v, scale);
}
template <int scale> __CUPBOP_INLINE void scatter(Size<8>, Indexed<scale> to, Pair<U64> v, Bits m) {
  __builtin_ia32_scattersiv8di(to.base, u8(m), lowHalf<i32>(to.index), (I64)v.low, scale);
  __builtin_ia32_scattersiv8di(to.base, u8(m >> 8), highHalf<i32>(to.index), (I64)v.high, scale);
}
__CUPBOP_INLINE void scatter(Size<4>, Pointers to, U32 v, Bits m) {
  __builtin_ia32_scatterdiv16si(nullptr, u8(m), (I64)to.pointer.low, lowHalf<i32>((I32)v), 1);
  __builtin_ia32_scatterdiv16si(nullptr, u8(m >> 8), (I64)to.pointer.high, highHalf<i32>((I32)v), 1);
}
__CUPBOP_INLINE void scatter(Size<8>, Pointers to, Pair<U64> v, Bits m) {
  __builtin_ia32_scatterdiv8di(nullptr, u8(m), (I64)to.pointer.low, (I64)v.low, 1);
  __builtin_ia32_scatterdiv8di(nullptr, u8(m >> 8), (I64)to.pointer.high, (I64)v.high, 1);
}

__CUPBOP_INLINE Bits permute(Bits m, U32 from) {
  return __builtin_ia32_cvtd2mask512((I32)permute((U32)__builtin_ia32_cvtmask2d512(m), from));
}

constexpr bool masksAreCheap = true;

}  // namespace part
}  // namespace simd
}  // namespace __cupbop

#endif
