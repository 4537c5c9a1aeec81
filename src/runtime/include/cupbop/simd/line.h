// How one part reaches memory without a gather, on any machine, where its elements are at a constant stride. A gather
// takes ten to twenty times as long as a load.
#ifndef __CUPBOP_SIMD_LINE_H
#define __CUPBOP_SIMD_LINE_H

namespace __cupbop {
namespace simd {
namespace part {

__CUPBOP_INLINE unsigned toInteger(Full) { return allLanes; }

template <int bytes, class Places> __CUPBOP_CALLED Word<bytes> gather(Size<bytes> size, const Places& from, Bits m) {
  return toInteger(m) == allLanes ? loadEvery(size, from, UpTo<lanes>()) : loadLanes<bytes>(from, toInteger(m));
}
template <int bytes, class Places> __CUPBOP_INLINE void scatter(Size<bytes>, Places to, Word<bytes> v, Bits m) {
  storeLanes<bytes>(to, v, toInteger(m));
}

// Which word of memory each word of a register comes from, for elements of `words` words, `stride` words apart.
template <int words, int stride> __CUPBOP_INLINE U32 sources() { return ramp(1u) / words * stride + ramp(1u) % words; }

// Loads whole registers and picks the words out. The last one is moved back to end with the last element.
template <int words, int stride, int... K> __CUPBOP_INLINE U32 pick(Address from, Indices<K...>) {
  constexpr u32 last = (lanes / words - 1) * stride + words - lanes;
  const U32 source = sources<words, stride>();
  U32 result = permute(load<U32>(from + 4 * last), source - last);
  ((result = source / lanes == K ? permute(load<U32>(from + K * native::bytes), source) : result), ...);
  return result;
}
template <int stride, int bytes> __CUPBOP_INLINE U32 pick(Size<bytes>, Address from) {
  return pick<1, stride / 4>(from, UpTo<stride / 4 - 1>());
}
template <int stride> __CUPBOP_INLINE Pair<U64> pick(Size<8>, Address from) {
  return {(U64)pick<2, stride / 4>(from, UpTo<stride / 8 - 1>()),
          (U64)pick<2, stride / 4>(from + lanes / 2 * stride, UpTo<stride / 8 - 1>())};
}

// The reverse of `pick`, for 32-bit elements: a masked store for each register's worth of memory.
template <int stride> constexpr unsigned landing(int first, int j = 0) {
  return j == lanes ? 0 : unsigned((first + j) % stride == 0) << j | landing<stride>(first, j + 1);
}
template <int stride, int... K> __CUPBOP_INLINE void spread(Address to, U32 v, Indices<K...>) {
  (storeRun(Size<4>(), to + K * native::bytes, permute(v, (ramp(1u) + K * lanes) / stride),
            fromInteger(landing<stride>(K * lanes))),
   ...);
}

__CUPBOP_INLINE U32 reversed(U32 v) { return permute(v, lanes - 1 - ramp(1u)); }
__CUPBOP_INLINE Pair<U64> reversed(Pair<U64> v) {
  const U32 from = (lanes - 1 - ramp(1u)) ^ 1;
  return {(U64)permute((U32)v.high, from), (U64)permute((U32)v.low, from)};
}

// Past this many elements from one to the next, a gather is as fast.
constexpr int widestStride = lanes / 2;

constexpr bool isInterleaved(int bytes, int stride) {
  return bytes >= 4 && stride > bytes && stride % bytes == 0 && stride / bytes <= widestStride;
}

template <int stride, int bytes, class M> __CUPBOP_INLINE Word<bytes> loadLine(Size<bytes> size, Address from, M m) {
  if constexpr (stride == bytes) return loadRun(size, from, m);
  if constexpr (stride == -bytes) {
    if (__CUPBOP_LIKELY(toInteger(m) == allLanes)) return reversed(loadRun(size, from + (lanes - 1) * stride, Full()));
  }
  if constexpr (isInterleaved(bytes, stride)) {
    if (__CUPBOP_LIKELY(toInteger(m) == allLanes)) return pick<stride>(size, from);
  }
  return gather(size, Indexed<1>{from, ramp(stride)}, bitsOf(m));
}

template <int stride, int bytes, class M>
__CUPBOP_INLINE void storeLine(Size<bytes> size, Address to, Word<bytes> v, M m) {
  if constexpr (stride == bytes) return storeRun(size, to, v, m);
  if constexpr (stride == 0) {
    if (toInteger(m)) store(to, Unsigned<bytes>(laneOf<If<bytes == 8, u64, u32>>(v, 31 - __builtin_clz(toInteger(m)))));
    return;
  }
  if constexpr (stride == -bytes) {
    if (__CUPBOP_LIKELY(toInteger(m) == allLanes))
      return storeRun(size, to + (lanes - 1) * stride, reversed(v), Full());
  }
  if constexpr (masksAreCheap && bytes == 4 && isInterleaved(bytes, stride)) {
    if (__CUPBOP_LIKELY(toInteger(m) == allLanes)) return spread<stride / 4>(to, v, UpTo<stride / 4>());
  }
  scatter(size, Indexed<1>{to, ramp(stride)}, v, bitsOf(m));
}

}  // namespace part
}  // namespace simd
}  // namespace __cupbop

#endif
