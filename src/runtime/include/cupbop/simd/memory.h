// Loads and stores of a gang. The translator describes the lanes' addresses by the most particular form that it can
// prove, and each form knows how to reach one part's elements, and the address of one lane.
#ifndef __CUPBOP_SIMD_MEMORY_H
#define __CUPBOP_SIMD_MEMORY_H

namespace __cupbop {
namespace simd {

using part::computed;
using part::flipped;
using part::loaded;
using part::padded;
using part::Pattern;
using part::strided;

// The lanes of each row, `width` in number, are `stride` bytes apart.
template <int stride, int width, int rows = 1> struct Line {
  Address row[rows];

  __CUPBOP_INLINE Address operator[](int l) const { return row[l / width] + iptr(l % width) * stride; }
  __CUPBOP_INLINE Line inMemory() const { return *this; }

  template <int i, int bytes, class M> __CUPBOP_INLINE part::Word<bytes> load(part::Size<bytes> size, M m) const {
    if constexpr (width >= part::lanes) {
      return part::loadLine<stride>(size, (*this)[i * part::lanes], m);
    } else {
      return part::loadLine<stride>(size, row[2 * i], half(m, 0)) |
             part::loadLine<stride>(size, row[2 * i + 1] - width * stride, half(m, 1));
    }
  }

  template <int i, int bytes, class M>
  __CUPBOP_INLINE void store(part::Size<bytes> size, part::Word<bytes> v, M m) const {
    if constexpr (width >= part::lanes) {
      part::storeLine<stride>(size, (*this)[i * part::lanes], v, m);
    } else {
      part::storeLine<stride>(size, row[2 * i], v, half(m, 0));
      part::storeLine<stride>(size, row[2 * i + 1] - width * stride, v, half(m, 1));
    }
  }

 private:
  template <class M> static __CUPBOP_INLINE part::Bits half(M m, int which) {
    return part::Bits(part::bitsOf(m) & part::fromInteger(((1u << width) - 1) << which * width));
  }
};

// `base + index * scale`, where a 32-bit index grows by `step` from lane to lane. It is a line unless the index wraps.
template <class Index, int step, int scale, int width, int rows = 1> struct Stepped {
  Address base[rows];
  Index index[rows];

  __CUPBOP_INLINE Address operator[](int l) const {
    return base[l / width] + iptr(Index(index[l / width] + Index(l % width * step))) * scale;
  }
  __CUPBOP_INLINE Stepped inMemory() const { return *this; }

  template <int... R> __CUPBOP_INLINE bool isLine(part::Indices<R...>) const {
    constexpr Index span = Index((step < 0 ? -step : step) * (width - 1));
    return ((step < 0 ? index[R] >= Traits<Index>::least + span : index[R] <= Traits<Index>::greatest - span) && ...);
  }
  template <int... R> __CUPBOP_INLINE Line<step * scale, width, rows> line(part::Indices<R...>) const {
    return {{base[R] + iptr(index[R]) * scale...}};
  }
};

// `base + index * scale` for any index, with a scale of 1, 2, 4 or 8.
template <int scale, part::Origin origin, int... I> struct Indexed {
  Address base;
  Gang<i32, I...> index;
  // What a store remembers, if it does.
  Pattern* pattern;

  struct InMemory {
    Address base;
    Lanes<i32, Gang<i32, I...>::size> index;
    __CUPBOP_INLINE Address operator[](int l) const { return base + iptr(index[l]) * scale; }
  };
  __CUPBOP_INLINE InMemory inMemory() const { return {base, lanesOf(index)}; }

  template <int i, int bytes, class M> __CUPBOP_INLINE part::Word<bytes> load(part::Size<bytes> size, M m) const {
    return part::loadAnywhere<origin>(size, part::Indexed<scale>{base, index.parts[i]}, m);
  }
  template <int i, int bytes, class M>
  __CUPBOP_INLINE void store(part::Size<bytes> size, part::Word<bytes> v, M m) const {
    part::storeAnywhere<origin>(size, part::Indexed<scale>{base, index.parts[i]}, v, m, pattern);
  }
};

template <int scale, part::Origin origin, int... I>
__CUPBOP_INLINE Indexed<scale, origin, I...> indexed(Address base, Gang<i32, I...> index, Pattern* pattern = nullptr) {
  return {base, index, pattern};
}

// Gathers take signed indices, so an unsigned one is counted from the middle of its range.
template <int scale, part::Origin origin, int... I>
__CUPBOP_INLINE Indexed<scale, origin, I...> indexed(Address base, Gang<u32, I...> index, Pattern* pattern = nullptr) {
  return {Address(uptr(base) + uptr(0x80000000ull * scale)), bitsAs<i32>(index ^ Gang<u32, I...>(0x80000000u)),
          pattern};
}

// Any addresses at all.
template <part::Origin origin, int... I> struct Scattered {
  Gang<uptr, I...> pointer;

  struct InMemory {
    Lanes<uptr, Gang<uptr, I...>::size> pointer;
    __CUPBOP_INLINE Address operator[](int l) const { return (Address)pointer[l]; }
  };
  __CUPBOP_INLINE InMemory inMemory() const { return {lanesOf(pointer)}; }

  template <int i, int bytes, class M> __CUPBOP_INLINE part::Word<bytes> load(part::Size<bytes> size, M m) const {
    return part::loadAnywhere<origin>(size, part::Pointers{pointer.parts[i]}, m);
  }
  template <int i, int bytes, class M>
  __CUPBOP_INLINE void store(part::Size<bytes> size, part::Word<bytes> v, M m) const {
    part::storeAnywhere<origin>(size, part::Pointers{pointer.parts[i]}, v, m, nullptr);
  }
};

template <part::Origin origin, int... I> __CUPBOP_INLINE Scattered<origin, I...> scattered(Gang<uptr, I...> pointer) {
  return {pointer};
}

template <class T, class Places, template <int...> class Mask, int... I>
__CUPBOP_INLINE Gang<Held<T>, I...> load(Places from, Mask<I...> m) {
  Gang<Held<T>, I...> value{part::as<Held<T>>(from.template load<I>(part::Size<sizeof(T)>(), m[I]))...};
  return sizeof(T) < 4 && Traits<T>::isSigned ? convert<T>(value) : value;
}

template <class T, class Places, class Value, template <int...> class Mask, int... I>
__CUPBOP_INLINE void store(Places to, Value value, Mask<I...> m) {
  typedef If<sizeof(T) == 8, u64, u32> Word;
  (to.template store<I>(part::Size<sizeof(T)>(), part::as<Word>(value.parts[I]), m[I]), ...);
}

template <class T, class Places>
__attribute__((cold, noinline)) void loadWrapped(Held<T>* to, Places from, Active active) {
  for (int l : active) to[l] = load<T>(from[l]);
}

template <class T, class Places>
__attribute__((cold, noinline)) void storeWrapped(Places to, const Held<T>* from, Active active) {
  for (int l : active) store(to[l], T(from[l]));
}

template <class T, class Index, int step, int scale, int width, int rows, template <int...> class Mask, int... I>
__CUPBOP_INLINE Gang<Held<T>, I...> load(Stepped<Index, step, scale, width, rows> from, Mask<I...> m) {
  if (__CUPBOP_LIKELY(from.isLine(part::UpTo<rows>()))) return load<T>(from.line(part::UpTo<rows>()), m);
  Held<T> lanes[width * rows] = {};
  loadWrapped<T>(lanes, from, Active(m));
  return gangOf(lanes, Every<I...>());
}

template <class T, class Index, int step, int scale, int width, int rows, class Value, template <int...> class Mask,
          int... I>
__CUPBOP_INLINE void store(Stepped<Index, step, scale, width, rows> to, Value value, Mask<I...> m) {
  if (__CUPBOP_LIKELY(to.isLine(part::UpTo<rows>()))) return store<T>(to.line(part::UpTo<rows>()), value, m);
  storeWrapped<T>(to, lanesOf(value).lane, Active(m));
}

// The same access as a call, which builds several times faster. It is for long kernels and for rarely used variants.
template <class Places> struct Called {
  Places places;
  __CUPBOP_INLINE auto inMemory() const -> decltype(places.inMemory()) { return places.inMemory(); }
};
template <class Places> __CUPBOP_INLINE Called<Places> called(Places places) { return {places}; }

template <class T, class Places, template <int...> class Mask, int... I>
__CUPBOP_CALLED Gang<Held<T>, I...> load(const Called<Places>& from, Mask<I...> m) {
  return load<T>(from.places, m);
}

template <class T, class Places, class Value, template <int...> class Mask, int... I>
__CUPBOP_CALLED void store(const Called<Places>& to, const Value& value, Mask<I...> m) {
  store<T>(to.places, value, m);
}

}  // namespace simd
}  // namespace __cupbop

#endif
