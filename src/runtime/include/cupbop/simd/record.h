// Several neighbouring fields of each lane in one access. Up to 8 bytes travel as one integer. 16 bytes are a plain
// load for each lane and a transposition, which together cost less than one gather.
#ifndef __CUPBOP_SIMD_RECORD_H
#define __CUPBOP_SIMD_RECORD_H

namespace __cupbop {
namespace simd {

template <int words, int... I> struct Record {
  Gang<u32, I...> word[words];
};

namespace part {

// The records of lanes `first`, `first + 4` and so on, one after another.
template <int bytes, class At> __CUPBOP_INLINE Vector<u32, bytes / 4> everyFourth(At at, int first) {
  if constexpr (bytes == 16) {
    return load<Vector<u32, 4>>(at(first));
  } else {
    return join<u32>(everyFourth<bytes / 2>(at, first), everyFourth<bytes / 2>(at, first + bytes / 8));
  }
}

// In each 16 bytes, the even or the odd words of `a` and then those of `b`.
template <int odd, int... J> __CUPBOP_INLINE U32 alternate(U32 a, U32 b, Indices<J...>) {
  return elementsOf<u32, J / 4 * 4 + J % 2 * 2 + odd + J % 4 / 2 * lanes...>(a, b);
}
template <int odd> __CUPBOP_INLINE U32 alternate(U32 a, U32 b) { return alternate<odd>(a, b, UpTo<lanes>()); }

}  // namespace part

// The address of each lane's record. A masked lane reads zeros.
template <class Places, bool masked> struct RecordAddress {
  const Places& places;
  u64 active;
  __CUPBOP_INLINE const char* operator()(int l) const {
    static const char zeros[16] = {};
    return !masked || active >> l & 1 ? places[l] : zeros;
  }
};

template <int i, class At, int... I> __CUPBOP_INLINE void transposeInto(Record<4, I...>& record, At at) {
  using namespace part;
  constexpr int first = i * lanes, bytes = native::bytes;
  const U32 a = everyFourth<bytes>(at, first), b = everyFourth<bytes>(at, first + 1);
  const U32 c = everyFourth<bytes>(at, first + 2), d = everyFourth<bytes>(at, first + 3);
  const U32 evens[] = {alternate<0>(a, b), alternate<0>(c, d)}, odds[] = {alternate<1>(a, b), alternate<1>(c, d)};
  record.word[0].parts[i] = alternate<0>(evens[0], evens[1]);
  record.word[1].parts[i] = alternate<0>(odds[0], odds[1]);
  record.word[2].parts[i] = alternate<1>(evens[0], evens[1]);
  record.word[3].parts[i] = alternate<1>(odds[0], odds[1]);
}

template <class Places, template <int...> class Mask, int... I>
__CUPBOP_CALLED Record<4, I...> loadFourWords(const Places& from, Mask<I...> m) {
  Record<4, I...> record;
  (transposeInto<I>(record, RecordAddress<Places, !__is_same(Mask<I...>, Every<I...>)>{from, toInteger(m)}), ...);
  return record;
}

template <int bytes, class Places, template <int...> class Mask, int... I>
__CUPBOP_INLINE Record<(bytes + 3) / 4, I...> loadRecord(Places from, Mask<I...> m) {
  if constexpr (bytes == 16) {
    return loadFourWords(from.inMemory(), m);
  } else if constexpr (bytes == 8) {
    Gang<u64, I...> both = load<u64>(from, m);
    return {{convert<u32>(both), convert<u32>(both >> Gang<u64, I...>(32))}};
  } else {
    return {{load<Unsigned<bytes>>(from, m)}};
  }
}

template <class T, int offset, int words, int... I>
__CUPBOP_INLINE Gang<Held<T>, I...> field(Record<words, I...>& record) {
  if constexpr (sizeof(T) == 8) {
    Gang<u64, I...> high = convert<u64>(record.word[offset / 4 + 1]) << Gang<u64, I...>(32);
    return bitsAs<T>(convert<u64>(record.word[offset / 4]) | high);
  } else if constexpr (sizeof(T) == 4) {
    return bitsAs<T>(record.word[offset / 4]);
  } else {
    return convert<T>(record.word[0] >> Gang<u32, I...>(8 * offset));
  }
}

// The fields are of one size, lowest first, and take at most 8 bytes.
template <int bytes, class Places, template <int...> class Mask, int... I, class... Field>
__CUPBOP_INLINE void storeRecord(Places to, Mask<I...> m, Field... fields) {
  typedef Held<Unsigned<bytes>> Word;
  typedef Gang<Word, I...> Whole;
  constexpr int bits = 8 * bytes / sizeof...(Field);
  Whole whole(0);
  int shift = -bits;
  ((whole = whole | convert<Word>(convert<Unsigned<bits / 8>>(bitsAs<u32>(fields))) << Whole(shift += bits)), ...);
  store<Unsigned<bytes>>(to, whole, m);
}

}  // namespace simd
}  // namespace __cupbop

#endif
