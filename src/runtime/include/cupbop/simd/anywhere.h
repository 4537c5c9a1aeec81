// How one part reaches addresses of which the translator has proved nothing. They often turn out at run time to be
// consecutive, equal or close together, and then need no gather. The likeliest case is tested inline and the rest in a
// call, which keeps kernels quick to build.
#ifndef __CUPBOP_SIMD_ANYWHERE_H
#define __CUPBOP_SIMD_ANYWHERE_H

namespace __cupbop {
namespace simd {
namespace part {

// Where addresses come from: loaded data, or arithmetic on the thread's index. Of the latter, `strided` ones are a
// multiple of it, `flipped` ones involve an exclusive or, and `padded` ones have two registers' worth of readable
// memory on each side.
enum Origin { loaded, computed, strided, flipped, padded };

constexpr uptr smallestPage = 4096;

// Whether a test holds in every active lane.
template <class M> __CUPBOP_INLINE bool holds(Bits test, M m) { return toInteger(Bits(~test & bitsOf(m))) == 0; }

// The lanes from j on whose addresses continue that of lane j, `bytes` apart.
template <int bytes, int scale> __CUPBOP_INLINE Bits inLineWith(Indexed<scale> places, int j) {
  constexpr int step = bytes / scale;
  const i32 index = places.index[j];
  // The lanes after it must not have wrapped round.
  if (bytes % scale || (step && index > Traits<i32>::greatest - step * lanes)) return Bits{};
  return compare<equal>(places.index, ramp(step) + (index - j * step));
}
template <int bytes> __CUPBOP_INLINE Bits inLineWith(Pointers places, int j) {
  return compare<equal>(places.pointer, ramp(uptr(bytes)) + splat(uptr(places[j]) - j * bytes));
}

template <int bytes, class Places, class M> __CUPBOP_INLINE bool areSpaced(Places places, int j, M m) {
  return holds(inLineWith<bytes>(places, j), m);
}

// Lanes that pass the end of a row of some array make two runs. `fits` says that no active lane is in neither.
struct Runs {
  Address start[2];
  Bits members[2];
  bool fits;
};
template <int bytes, class Places> __CUPBOP_INLINE Runs runsOf(Places places, Bits m) {
  const int first = __builtin_ctz(toInteger(m));
  const Bits leading = Bits(inLineWith<bytes>(places, first) & m), rest = Bits(m & ~leading);
  const int second = toInteger(rest) ? __builtin_ctz(toInteger(rest)) : first;
  return {{places[first] - first * bytes, places[second] - second * bytes},
          {leading, rest},
          areSpaced<bytes>(places, second, rest)};
}

// Whether words are those of one aligned run, with some bits of each lane's number inverted. That permutation is its
// own inverse.
template <class M> __CUPBOP_INLINE bool areFlipped(Indexed<4> places, M m) {
  return holds(compare<equal>(places.index, ramp(1) ^ places.index[0]), m);
}
__CUPBOP_INLINE U32 flipsOf(Indexed<4> places) { return ramp(1u) ^ u32(places.index[0]); }
__CUPBOP_INLINE Address runAround(Indexed<4> places) { return places.base + iptr(places.index[0] & -lanes) * 4; }
__CUPBOP_INLINE Full permute(Full, U32) { return {}; }

// Whether a window's indices may wrap round, as unsigned ones do at 0. Its words are then not neighbours in memory.
__CUPBOP_INLINE bool wraps(i32 window) { return window > Traits<i32>::greatest - 2 * lanes; }

// Whether the active lanes' words are within two registers' worth from `window`.
template <class M> __CUPBOP_INLINE bool areWithin(Indexed<4> places, i32 window, M m) {
  return holds(compare<less>(U32(places.index - window), splat(2u * lanes)), m);
}
// If so, and one word of the window can be read, all can.
__CUPBOP_INLINE bool isInOnePage(Indexed<4> places, i32 window) {
  return !wraps(window) && uptr(places.base + iptr(window) * 4) % smallestPage <= smallestPage - 2 * native::bytes;
}
__CUPBOP_INLINE U32 loadWithin(Indexed<4> from, i32 window) {
  const Address start = from.base + iptr(window) * 4;
  return permute(load<U32>(start), load<U32>(start + native::bytes), U32(from.index - window));
}

template <int bytes> __CUPBOP_INLINE Word<bytes> loadOne(Address from) {
  return splat(If < bytes == 8, u64, u32 > (load<Unsigned<bytes>>(from)));
}

template <int bytes, class Places> constexpr bool areWords() {
  return bytes == 4 && lanes > 4 && __is_same(Places, Indexed<4>);
}

// The addresses come in pieces, which unlike a struct are passed in registers.
template <class Places, int bytes, class... Piece>
__CUPBOP_CALLED Word<bytes> loadUnusual(Size<bytes> size, Bits m, Piece... pieces) {
  const Places from{pieces...};
  const Runs runs = runsOf<bytes>(from, m);
  if (runs.fits) return loadRun(size, runs.start[0], runs.members[0]) | loadRun(size, runs.start[1], runs.members[1]);
  const int j = __builtin_ctz(toInteger(m));
  if constexpr (areWords<bytes, Places>()) {
    const i32 aligned = from.index[0] & -lanes;
    if (areWithin(from, aligned, m) && isInOnePage(from, aligned)) return loadWithin(from, aligned);
    const i32 last = from.index[31 - __builtin_clz(toInteger(m))], centred = last - (last - from.index[j]) / 2 - lanes;
    if (areWithin(from, centred, m) && isInOnePage(from, centred)) return loadWithin(from, centred);
  }
  return areSpaced<0>(from, j, m) ? loadOne<bytes>(from[j]) : gather(size, from, m);
}

template <Origin origin, int bytes, class Places, class M>
__CUPBOP_INLINE Word<bytes> loadAnywhere(Size<bytes> size, Places from, M m) {
  if (!toInteger(m)) return Word<bytes>{};
  if constexpr (origin == loaded) {
    return gather(size, from, bitsOf(m));
  } else if constexpr (origin == flipped && areWords<bytes, Places>()) {
    if (areFlipped(from, m)) return permute(loadRun(size, runAround(from), permute(m, flipsOf(from))), flipsOf(from));
  } else if constexpr (origin == padded && areWords<bytes, Places>()) {
    if (areWithin(from, from.index[0] & -lanes, m)) return loadWithin(from, from.index[0] & -lanes);
  } else {
    if (origin == computed) prefetch<bytes * lanes>(from[0]);
    if (areSpaced<bytes>(from, 0, m)) return loadRun(size, from[0], m);
    if constexpr (origin == strided) return gather(size, from, bitsOf(m));
  }
  if constexpr (__is_same(Places, Pointers)) {
    return loadUnusual<Places>(size, bitsOf(m), from.pointer);
  } else {
    return loadUnusual<Places>(size, bitsOf(m), from.base, from.index);
  }
}

// Where the lanes of a store land in two registers' worth of memory. Butterflies and trees repeat one such pattern in
// every gang, so working it out is paid for once.
struct Pattern {
  // Each lane's word, which no lane has at first.
  U32 place;
  // For each word, the lane that goes there, and whether one does.
  U32 source[2];
  Bits isReached[2];

  __CUPBOP_INLINE Pattern() : place(splat(~0u)) {}

  // Fails if two lanes have one word, or a lane is outside.
  __attribute__((noinline)) bool learn(const U32& places) {
    u32 lane[2 * lanes] = {};
    u64 reached = 0;
    for (int j = 0; j < lanes; j++) {
      if (places[j] >= 2 * lanes) return false;
      reached |= 1ull << places[j];
      lane[places[j]] = j;
    }
    if (__builtin_popcountll(reached) != lanes) return false;
    place = places;
    for (int half = 0; half < 2; half++) {
      source[half] = load<U32>(Address(lane + half * lanes));
      isReached[half] = fromInteger(unsigned(reached >> half * lanes));
    }
    return true;
  }
};

template <class M> __CUPBOP_INLINE bool storeWithin(Indexed<4> to, U32 v, M m, Pattern& pattern) {
  const i32 window = to.index[0] & -lanes;
  if (wraps(window)) return false;
  const U32 place = U32(to.index - window);
  if (!holds(compare<equal>(place, pattern.place), Full())) {
    if (!areWithin(to, window, Full()) || !pattern.learn(U32(place))) return false;
  }
#pragma GCC unroll 2
  for (int half = 0; half < 2; half++) {
    const U32 source = pattern.source[half];
    storeRun(Size<4>(), to.base + iptr(window) * 4 + half * native::bytes, permute(v, source),
             Bits(pattern.isReached[half] & bitsOf(permute(m, source))));
  }
  return true;
}

template <class Places, int bytes, class... Piece>
__CUPBOP_CALLED void storeUnusual(Size<bytes> size, Word<bytes> v, Bits m, Piece... pieces) {
  const Places to{pieces...};
  const Runs runs = runsOf<bytes>(to, m);
  if (!runs.fits) return scatter(size, to, v, m);
  storeRun(size, runs.start[0], v, runs.members[0]);
  storeRun(size, runs.start[1], v, runs.members[1]);
}

template <Origin origin, int bytes, class Places, class M>
__CUPBOP_INLINE void storeAnywhere(Size<bytes> size, Places to, Word<bytes> v, M m, Pattern* pattern) {
  if (!toInteger(m)) return;
  if constexpr (origin == loaded) {
    return scatter(size, to, v, bitsOf(m));
  } else if constexpr (origin == flipped && areWords<bytes, Places>()) {
    if (areFlipped(to, m)) return storeRun(size, runAround(to), permute(v, flipsOf(to)), permute(m, flipsOf(to)));
  } else {
    if (areSpaced<bytes>(to, 0, m)) return storeRun(size, to[0], v, m);
    if constexpr (origin == strided) return scatter(size, to, v, bitsOf(m));
    if constexpr (masksAreCheap && areWords<bytes, Places>()) {
      if (pattern && storeWithin(to, v, m, *pattern)) return;
    }
  }
  if constexpr (__is_same(Places, Pointers)) {
    storeUnusual<Places>(size, v, bitsOf(m), to.pointer);
  } else {
    storeUnusual<Places>(size, v, bitsOf(m), to.base, to.index);
  }
}

}  // namespace part
}  // namespace simd
}  // namespace __cupbop

#endif
