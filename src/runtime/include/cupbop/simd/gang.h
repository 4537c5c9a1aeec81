// A gang's value is a struct of parts, and each operation expands to one for each part. The parts are numbered by a
// parameter pack and not by a loop, so the compiler sees straight code in registers from the start.
#ifndef __CUPBOP_SIMD_GANG_H
#define __CUPBOP_SIMD_GANG_H

namespace __cupbop {
namespace simd {

template <class T, int> using Each = T;

// Integers of 8 and 16 bits are held in 32.
template <class T> using Held = If<(sizeof(T) < 4), If<Traits<T>::isSigned, i32, u32>, T>;

template <class T, int... I> struct Gang {
  typedef T Element;
  static constexpr int size = sizeof...(I) * part::lanes;
  part::Part<T> parts[sizeof...(I)];

  Gang() = default;
  __CUPBOP_INLINE explicit Gang(T x) : parts{((void)I, part::splat(x))...} {}
  __CUPBOP_INLINE Gang(Each<part::Part<T>, I>... values) : parts{values...} {}

  // `step` times the lane's place in its row of `width` lanes.
  template <int width> static __CUPBOP_INLINE Gang ramp(T step) {
    return {part::ramp<T, I * part::lanes, width>(step)...};
  }

  // One value for each row. A part holds at most two rows.
  template <class... Row> static __CUPBOP_INLINE Gang rows(Row... row) {
    constexpr int width = size / sizeof...(Row);
    const T value[] = {T(row)...};
    if constexpr (width >= part::lanes) {
      return {part::splat(value[I * part::lanes / width])...};
    } else {
      const part::Bits low = part::fromInteger((1u << width) - 1);
      return {part::blend(low, part::splat(value[2 * I]), part::splat(value[2 * I + 1]))...};
    }
  }
};

template <int... I> struct GangMask {
  part::Bits parts[sizeof...(I)];

  GangMask() = default;
  __CUPBOP_INLINE explicit GangMask(bool x) : parts{((void)I, x ? part::bitsOf(part::Full()) : part::Bits{})...} {}
  __CUPBOP_INLINE GangMask(Each<part::Bits, I>... values) : parts{values...} {}
  __CUPBOP_INLINE part::Bits operator[](int i) const { return parts[i]; }

  template <class... Row> static __CUPBOP_INLINE GangMask rows(Row... row) {
    constexpr int width = sizeof...(I) * part::lanes / sizeof...(Row);
    u64 bits = 0;
    int first = -width;
    ((bits |= (row ? (1ull << width) - 1 : 0) << (first += width)), ...);
    return ofBits(bits);
  }
  static __CUPBOP_INLINE GangMask ofBits(u64 bits) { return {part::fromInteger(unsigned(bits >> I * part::lanes))...}; }
  static __CUPBOP_INLINE GangMask only(int l) { return ofBits(1ull << l); }
};

// The mask of all lanes, as a type, so that its accesses to memory are plain ones.
template <int... I> struct Every {
  __CUPBOP_INLINE part::Full operator[](int) const { return {}; }
};

template <int... I> __CUPBOP_INLINE u64 toInteger(GangMask<I...> m) {
  return ((u64(part::toInteger(m[I])) << I * part::lanes) | ...);
}
template <int... I> __CUPBOP_INLINE u64 toInteger(Every<I...>) { return ~0ull >> (64 - sizeof...(I) * part::lanes); }

template <int... I> __CUPBOP_INLINE bool any(GangMask<I...> m) { return part::toInteger(part::Bits((m[I] | ...))); }
template <int... I> __CUPBOP_INLINE bool all(GangMask<I...> m) {
  return part::toInteger(part::Bits((m[I] & ...))) == part::allLanes;
}
template <int... I> __CUPBOP_INLINE u32 count(GangMask<I...> m) { return __builtin_popcountll(toInteger(m)); }
template <int width, int... I> __CUPBOP_INLINE bool anyInRow(GangMask<I...> m, int row) {
  return toInteger(m) >> row * width & ((1ull << width) - 1);
}

template <int... I> __CUPBOP_INLINE GangMask<I...> operator!(GangMask<I...> m) { return {part::Bits(~m[I])...}; }

#define __CUPBOP_MASK_OPERATOR(op)                                                                     \
  template <int... I> __CUPBOP_INLINE GangMask<I...> operator op(GangMask<I...> a, GangMask<I...> b) { \
    return {part::Bits(a[I] op b[I])...};                                                              \
  }
__CUPBOP_MASK_OPERATOR(&)
__CUPBOP_MASK_OPERATOR(|)
__CUPBOP_MASK_OPERATOR(^)
#undef __CUPBOP_MASK_OPERATOR

#define __CUPBOP_GANG template <class T, int... I> __CUPBOP_INLINE

#define __CUPBOP_OPERATOR(op) \
  __CUPBOP_GANG Gang<T, I...> operator op(Gang<T, I...> a, Gang<T, I...> b) { return {(a.parts[I] op b.parts[I])...}; }
__CUPBOP_OPERATOR(+)
__CUPBOP_OPERATOR(-)
__CUPBOP_OPERATOR(*)
__CUPBOP_OPERATOR(/)
__CUPBOP_OPERATOR(&)
__CUPBOP_OPERATOR(|)
__CUPBOP_OPERATOR(^)
__CUPBOP_OPERATOR(<<)
__CUPBOP_OPERATOR(>>)
#undef __CUPBOP_OPERATOR
__CUPBOP_GANG Gang<T, I...> operator-(Gang<T, I...> a) { return {-a.parts[I]...}; }
__CUPBOP_GANG Gang<T, I...> operator~(Gang<T, I...> a) { return {~a.parts[I]...}; }
__CUPBOP_GANG Gang<T, I...> operator%(Gang<T, I...> a, Gang<T, I...> b) { return a - a / b * b; }

#define __CUPBOP_COMPARISON(op, comparison, left, right)                        \
  __CUPBOP_GANG GangMask<I...> operator op(Gang<T, I...> a, Gang<T, I...> b) {  \
    return {part::compare<part::comparison>(left.parts[I], right.parts[I])...}; \
  }
__CUPBOP_COMPARISON(==, equal, a, b)
__CUPBOP_COMPARISON(!=, unequal, a, b)
__CUPBOP_COMPARISON(<, less, a, b)
__CUPBOP_COMPARISON(<=, lessOrEqual, a, b)
__CUPBOP_COMPARISON(>, less, b, a)
__CUPBOP_COMPARISON(>=, lessOrEqual, b, a)
#undef __CUPBOP_COMPARISON

__CUPBOP_GANG Gang<T, I...> select(GangMask<I...> m, Gang<T, I...> a, Gang<T, I...> b) {
  return {part::blend(m[I], a.parts[I], b.parts[I])...};
}
template <int... I> __CUPBOP_INLINE GangMask<I...> select(GangMask<I...> m, GangMask<I...> a, GangMask<I...> b) {
  return (m & a) | (!m & b);
}

__CUPBOP_GANG Gang<T, I...> lesser(Gang<T, I...> a, Gang<T, I...> b) {
  return {part::lesser(a.parts[I], b.parts[I])...};
}
__CUPBOP_GANG Gang<T, I...> greater(Gang<T, I...> a, Gang<T, I...> b) {
  return {part::greater(a.parts[I], b.parts[I])...};
}

template <class To, class T, int... I> __CUPBOP_INLINE Gang<To, I...> bitsAs(Gang<T, I...> a) {
  return {part::as<To>(a.parts[I])...};
}

template <class To, class T, int... I> __CUPBOP_INLINE Gang<Held<To>, I...> convert(Gang<T, I...> a) {
  typedef Gang<Held<To>, I...> Result;
  Result held{part::convert<Held<To>, T>(a.parts[I])...};
  if constexpr (sizeof(To) >= 4) {
    return held;
  } else if constexpr (Traits<To>::isSigned) {
    return held << Result(32 - Traits<To>::bits) >> Result(32 - Traits<To>::bits);
  } else {
    return held & Result(Traits<To>::greatest);
  }
}

template <class To, class T, int... I> __CUPBOP_INLINE Gang<To, I...> saturate(Gang<T, I...> x) {
  typedef Gang<T, I...> From;
  typedef Gang<To, I...> Result;
  GangMask<I...> above = x > From(T(Traits<To>::least)), below = x < From(ceilingOf<To, T>());
  Result inside = convert<To>(select(above & below, x, From(0)));
  if (__CUPBOP_LIKELY(all(above & below))) return inside;
  return select(above, select(below, inside, Result(Traits<To>::greatest)),
                select(below, Result(Traits<To>::least), Result(integerOfNaN<To, T>())));
}

__CUPBOP_GANG Gang<T, I...> shiftLeft(Gang<T, I...> a, Gang<u32, I...> count) {
  Gang<u32, I...> last(Traits<T>::bits - 1);
  return select(count <= last, a << convert<T>(count & last), Gang<T, I...>(0));
}

__CUPBOP_GANG Gang<T, I...> shiftRight(Gang<T, I...> a, Gang<u32, I...> count) {
  Gang<u32, I...> last(Traits<T>::bits - 1);
  Gang<T, I...> beyond = Traits<T>::isSigned ? a >> convert<T>(last) : Gang<T, I...>(0);
  return select(count <= last, a >> convert<T>(count & last), beyond);
}

__CUPBOP_GANG Gang<T, I...> shiftLeft(Gang<T, I...> a, u32 count) {
  return __CUPBOP_LIKELY(count < Traits<T>::bits) ? a << Gang<T, I...>(count) : Gang<T, I...>(0);
}

__CUPBOP_GANG Gang<T, I...> shiftRight(Gang<T, I...> a, u32 count) {
  if (__CUPBOP_LIKELY(count < Traits<T>::bits)) return a >> Gang<T, I...>(count);
  return Traits<T>::isSigned ? a >> Gang<T, I...>(Traits<T>::bits - 1) : Gang<T, I...>(0);
}

// A gang's elements in memory, for work that is done lane by lane.
template <class T, int n> struct Lanes {
  T lane[n];
  __CUPBOP_INLINE T& operator[](int l) { return lane[l]; }
  __CUPBOP_INLINE T operator[](int l) const { return lane[l]; }
};
__CUPBOP_GANG Lanes<T, Gang<T, I...>::size> lanesOf(Gang<T, I...> a) {
  Lanes<T, Gang<T, I...>::size> result;
  (store((Address)(result.lane + I * part::lanes), a.parts[I]), ...);
  return result;
}
__CUPBOP_GANG Gang<T, I...> gangOf(const T* lanes, Every<I...>) {
  return {load<part::Part<T>>((Address)(lanes + I * part::lanes))...};
}
__CUPBOP_GANG T firstOf(Gang<T, I...> a) { return part::laneOf<T>(a.parts[0], 0); }

__CUPBOP_GANG T laneOf(Gang<T, I...> a, int l) { return lanesOf(a)[l]; }
template <int... I> __CUPBOP_INLINE bool laneOf(GangMask<I...> m, int l) { return toInteger(m) >> l & 1; }

template <class V, class T, int... I> __CUPBOP_INLINE void setLane(Gang<T, I...>& a, int l, V value) {
  a = select(GangMask<I...>::only(l), Gang<T, I...>(T(value)), a);
}
template <int... I> __CUPBOP_INLINE void setLane(GangMask<I...>& m, int l, bool value) {
  m = select(GangMask<I...>::only(l), GangMask<I...>(value), m);
}

// `for (int l : Active(mask))` visits the mask's lanes in order.
struct Active {
  u64 bits;
  template <class Mask> __CUPBOP_INLINE explicit Active(Mask m) : bits(toInteger(m)) {}
  __CUPBOP_INLINE Active begin() const { return *this; }
  __CUPBOP_INLINE Active end() const { return *this; }
  __CUPBOP_INLINE bool operator!=(Active) const { return bits; }
  __CUPBOP_INLINE int operator*() const { return __builtin_ctzll(bits); }
  __CUPBOP_INLINE void operator++() { bits &= bits - 1; }
};

template <class R, int n, class Function, class... T>
__CUPBOP_CALLED Lanes<R, n> callEach(Function function, Active active, Lanes<T, n>... operands) {
  Lanes<R, n> result = {};
  for (int l : active) result[l] = function(operands[l]...);
  return result;
}

// Calls a scalar function for each active lane.
template <class R, class Function, template <int...> class Mask, int... I, class... Operand>
__CUPBOP_INLINE Gang<R, I...> each(Function function, Mask<I...> m, Operand... operands) {
  return gangOf(callEach<R, Gang<R, I...>::size>(function, Active(m), lanesOf(operands)...).lane, Every<I...>());
}

// No machine divides vectors of integers, but a double holds any 32-bit quotient closely enough to truncate it.
template <class T, int... I> __CUPBOP_CALLED Gang<T, I...> divide(const Gang<T, I...>& a, const Gang<T, I...>& b) {
  typedef Gang<T, I...> Value;
  if constexpr (sizeof(T) == 8) {
    if (__CUPBOP_LIKELY(all(((a | b) >> Value(32)) == Value(0)))) {
      return select(b == Value(0), Value(T(-1)), convert<T>(divide(convert<u32>(a), convert<u32>(b))));
    }
    return each<T>(static_cast<T (*)(T, T)>(divide<T>), Every<I...>(), a, b);
  } else {
    // Adding 2^52 + 2^51 leaves a whole number's low 32 bits in the low word, whatever its sign.
    typedef Gang<f64, I...> Real;
    Real ratio = convert<f64>(a) / convert<f64>(b);
    Real whole{{native::trunc(ratio.parts[I].low), native::trunc(ratio.parts[I].high)}...};
    return select(b == Value(0), Value(T(-1)), convert<T>(bitsAs<u64>(whole + Real(6755399441055744.0))));
  }
}

__CUPBOP_GANG Gang<T, I...> modulo(Gang<T, I...> a, Gang<T, I...> b) {
  return select(b == Gang<T, I...>(0), Gang<T, I...>(T(-1)), a - divide(a, b) * b);
}

// By one divisor of 32 bits. Its inverse is rounded up so far that a whole quotient cannot come out below itself, and
// so little that no other reaches the next.
__CUPBOP_GANG Gang<T, I...> divide(Gang<T, I...> a, T b) {
  if (!__CUPBOP_LIKELY(u32(b) + 1 > 2)) return divide(Gang<T, I...>(a), Gang<T, I...>(b));
  return convert<T>(convert<i32>(convert<f64>(a) * Gang<f64, I...>((1 + 1.0 / (1ull << 45)) / b)));
}

__CUPBOP_GANG Gang<T, I...> modulo(Gang<T, I...> a, T b) {
  return b == 0 ? Gang<T, I...>(T(-1)) : a - divide(a, b) * Gang<T, I...>(b);
}

// Makes `lifted::name<Result>(gangs...)` of a function on registers, and `nameCalled`, which is never inlined.
#define __CUPBOP_LIFT(name)                                                                                          \
  namespace lifted {                                                                                                 \
  struct On_##name {                                                                                                 \
    template <class R, class... V> static __CUPBOP_INLINE part::Part<R> apply(V... v) {                              \
      if constexpr (sizeof(R) == 8) {                                                                                \
        return {(part::Register<R>)native::name(v.low...), (part::Register<R>)native::name(v.high...)};              \
      } else {                                                                                                       \
        return (part::Register<R>)native::name(v...);                                                                \
      }                                                                                                              \
    }                                                                                                                \
    template <class R, int i, class... G> static __CUPBOP_INLINE part::Part<R> onPart(G... gang) {                   \
      return apply<R>(gang.parts[i]...);                                                                             \
    }                                                                                                                \
  };                                                                                                                 \
  template <class R, class T, int... I, class... G> __CUPBOP_INLINE Gang<R, I...> name(Gang<T, I...> a, G... rest) { \
    return {On_##name::onPart<R, I>(a, rest...)...};                                                                 \
  }                                                                                                                  \
  template <class R, class T, int... I, class... G>                                                                  \
  __CUPBOP_CALLED Gang<R, I...> name##Called(const Gang<T, I...>& a, const G&... rest) {                             \
    return name<R>(a, rest...);                                                                                      \
  }                                                                                                                  \
  }

__CUPBOP_LIFT(mulAdd)
__CUPBOP_GANG Gang<T, I...> mulAdd(Gang<T, I...> a, Gang<T, I...> b, Gang<T, I...> c) {
  return lifted::mulAdd<T>(a, b, c);
}

// The names that a kernel uses for gangs of `lanes` lanes.
template <int lanes, class = part::UpTo<lanes / part::lanes>> struct Width;
template <int lanes, int... I> struct Width<lanes, part::Indices<I...>> {
  template <class T> using Of = Gang<T, I...>;
  typedef GangMask<I...> Mask;
  typedef Every<I...> All;
};

#define __CUPBOP_GANG_NAMES(lanes)          \
  namespace gang##lanes {                   \
    typedef Width<lanes>::Of<i32> Int;      \
    typedef Width<lanes>::Of<u32> UInt;     \
    typedef Width<lanes>::Of<i64> Long;     \
    typedef Width<lanes>::Of<u64> ULong;    \
    typedef Width<lanes>::Of<f32> Float;    \
    typedef Width<lanes>::Of<f64> Double;   \
    typedef Width<lanes>::Of<uptr> Pointer; \
    typedef Width<lanes>::Mask Mask;        \
    constexpr Width<lanes>::All every = {}; \
  }
#if !defined(__CUPBOP_AVX512)
#if !defined(__CUPBOP_AVX2)
__CUPBOP_GANG_NAMES(4)
#endif
__CUPBOP_GANG_NAMES(8)
#endif
__CUPBOP_GANG_NAMES(16)
__CUPBOP_GANG_NAMES(32)
__CUPBOP_GANG_NAMES(64)
#undef __CUPBOP_GANG_NAMES

// A kernel that runs one lane at a time still calls the SIMD math functions, which take a gang.
namespace gang1 {
typedef Gang<i32, 0> Int;
typedef Gang<u32, 0> UInt;
typedef Gang<i64, 0> Long;
typedef Gang<u64, 0> ULong;
typedef Gang<f32, 0> Float;
typedef Gang<f64, 0> Double;
typedef bool Mask;
}  // namespace gang1

}  // namespace simd
}  // namespace __cupbop

#endif
