// A part has as many lanes as a register holds 32-bit values, so a part of 64-bit values is a pair of registers.
// With that one width, a mask fits the values of any type.
#ifndef __CUPBOP_SIMD_PART_H
#define __CUPBOP_SIMD_PART_H

namespace __cupbop {
namespace simd {
namespace part {

using native::F32;
using native::F64;
using native::I32;
using native::I64;
using native::U32;
using native::U64;

constexpr int lanes = native::bytes / 4;
constexpr unsigned allLanes = (1u << lanes) - 1;

// Stands for a mask that is known to hold every lane.
struct Full {};
template <int bytes> struct Size {};
template <class T> struct Of {};

template <int... I> struct Indices {};
template <int n, int... I> struct Count : Count<n - 1, n - 1, I...> {};
template <int... I> struct Count<0, I...> {
  typedef Indices<I...> type;
};
template <int n> using UpTo = typename Count<n>::type;

template <class T, int n> struct VectorOf {
  typedef T type __attribute__((vector_size(n * sizeof(T))));
};
template <class T, int n> using Vector = typename VectorOf<T, n>::type;
template <class T> using Register = Vector<T, native::bytes / sizeof(T)>;

template <class V> struct Pair {
  V low, high;
};
template <class T> using Part = If<sizeof(T) == 8, Pair<Register<T>>, Register<T>>;

// Memory is moved as unsigned words, narrow ones extended with zeros.
template <int bytes> using Word = Part<If<bytes == 8, u64, u32>>;

#define __CUPBOP_PAIR_OPERATOR(op)                                               \
  template <class V> __CUPBOP_INLINE Pair<V> operator op(Pair<V> a, Pair<V> b) { \
    return {a.low op b.low, a.high op b.high};                                   \
  }
__CUPBOP_PAIR_OPERATOR(+)
__CUPBOP_PAIR_OPERATOR(-)
__CUPBOP_PAIR_OPERATOR(*)
__CUPBOP_PAIR_OPERATOR(/)
__CUPBOP_PAIR_OPERATOR(&)
__CUPBOP_PAIR_OPERATOR(|)
__CUPBOP_PAIR_OPERATOR(^)
__CUPBOP_PAIR_OPERATOR(<<)
__CUPBOP_PAIR_OPERATOR(>>)
#undef __CUPBOP_PAIR_OPERATOR
template <class V> __CUPBOP_INLINE Pair<V> operator-(Pair<V> a) { return {-a.low, -a.high}; }
template <class V> __CUPBOP_INLINE Pair<V> operator~(Pair<V> a) { return {~a.low, ~a.high}; }

template <class V> __CUPBOP_INLINE V lesser(V a, V b) { return a < b ? a : b; }
template <class V> __CUPBOP_INLINE V greater(V a, V b) { return a > b ? a : b; }
template <class V> __CUPBOP_INLINE Pair<V> lesser(Pair<V> a, Pair<V> b) {
  return {lesser(a.low, b.low), lesser(a.high, b.high)};
}
template <class V> __CUPBOP_INLINE Pair<V> greater(Pair<V> a, Pair<V> b) {
  return {greater(a.low, b.low), greater(a.high, b.high)};
}

template <class T, int... J> __CUPBOP_INLINE Register<T> repeat(T x, Indices<J...>) {
  return Register<T>{((void)J, x)...};
}
template <class T> __CUPBOP_INLINE Register<T> splat(T x, Size<4>) { return repeat(x, UpTo<lanes>()); }
template <class T> __CUPBOP_INLINE Part<T> splat(T x, Size<8>) {
  return {repeat(x, UpTo<lanes / 2>()), repeat(x, UpTo<lanes / 2>())};
}
template <class T> __CUPBOP_INLINE Part<T> splat(T x) { return splat(x, Size<sizeof(T)>()); }

// Lane j holds `step * ((first + j) % period)`.
template <class T, int first, int period, int... J> __CUPBOP_INLINE Register<T> stairs(T step, Indices<J...>) {
  return Register<T>{T(step * T((first + J) % period))...};
}
template <class T, int first, int period> __CUPBOP_INLINE Register<T> ramp(T step, Size<4>) {
  return stairs<T, first, period>(step, UpTo<lanes>());
}
template <class T, int first, int period> __CUPBOP_INLINE Part<T> ramp(T step, Size<8>) {
  return {stairs<T, first, period>(step, UpTo<lanes / 2>()),
          stairs<T, first + lanes / 2, period>(step, UpTo<lanes / 2>())};
}
template <class T, int first = 0, int period = lanes> __CUPBOP_INLINE Part<T> ramp(T step) {
  return ramp<T, first, period>(step, Size<sizeof(T)>());
}

template <class T> __CUPBOP_INLINE T laneOf(Register<T> v, int j, Size<4>) { return v[j]; }
template <class T> __CUPBOP_INLINE T laneOf(Part<T> v, int j, Size<8>) {
  return j < lanes / 2 ? v.low[j] : v.high[j - lanes / 2];
}
template <class T> __CUPBOP_INLINE T laneOf(Part<T> v, int j) { return laneOf<T>(v, j, Size<sizeof(T)>()); }

template <class T, class V> __CUPBOP_INLINE Register<T> as(V v) { return (Register<T>)v; }
template <class T, class V> __CUPBOP_INLINE Pair<Register<T>> as(Pair<V> v) {
  return {(Register<T>)v.low, (Register<T>)v.high};
}

template <class T> using Half = Vector<T, lanes / 2>;

// Elements J... of `a` and `b` laid end to end.
template <class T, int... J, class V> __CUPBOP_INLINE Vector<T, sizeof...(J)> elementsOf(V a, V b) {
#if defined(__clang__) || __GNUC__ >= 12
  return __builtin_shufflevector(a, b, J...);
#else
  constexpr int n = sizeof a / sizeof(T);
  return Vector<T, sizeof...(J)>{(J < n ? a : b)[J % n]...};
#endif
}

template <class T, int first, class V, int... J>
__CUPBOP_INLINE Vector<T, sizeof...(J)> slice(V a, V b, Indices<J...>) {
  return elementsOf<T, first + J...>(a, b);
}
template <class T> __CUPBOP_INLINE Half<T> lowHalf(Register<T> v) { return slice<T, 0>(v, v, UpTo<lanes / 2>()); }
template <class T> __CUPBOP_INLINE Half<T> highHalf(Register<T> v) {
  return slice<T, lanes / 2>(v, v, UpTo<lanes / 2>());
}
template <class T, class V> __CUPBOP_INLINE Vector<T, 2 * sizeof(V) / sizeof(T)> join(V low, V high) {
  return slice<T, 0>(low, high, UpTo<2 * sizeof low / sizeof(T)>());
}

// g++ would convert each half of a half by itself.
template <class To, class From> __CUPBOP_INLINE Register<To> widened(Half<From> v) {
#if defined(__CUPBOP_AVX512) && !defined(__clang__)
  constexpr bool fromFloat = Traits<From>::isFloat, toFloat = Traits<To>::isFloat, isSigned = Traits<From>::isSigned;
  if constexpr (fromFloat && toFloat) return __builtin_ia32_cvtps2pd512_mask(v, F64{}, -1, 4);
  if constexpr (!fromFloat && toFloat) {
    return isSigned ? __builtin_ia32_cvtdq2pd512_mask((Half<i32>)v, F64{}, -1)
                    : __builtin_ia32_cvtudq2pd512_mask((Half<i32>)v, F64{}, -1);
  }
  if constexpr (!fromFloat && !toFloat) {
    return Register<To>(isSigned ? __builtin_ia32_pmovsxdq512_mask((Half<i32>)v, I64{}, -1)
                                 : __builtin_ia32_pmovzxdq512_mask((Half<i32>)v, I64{}, -1));
  }
#endif
  return __builtin_convertvector(v, Register<To>);
}

template <class To, class From> __CUPBOP_INLINE Half<To> narrowed(Register<From> v) {
#if defined(__CUPBOP_AVX512) && !defined(__clang__)
  if constexpr (Traits<From>::isFloat && Traits<To>::isFloat) {
    return __builtin_ia32_cvtpd2ps512_mask(v, Half<f32>{}, -1, 4);
  } else if constexpr (Traits<From>::isFloat && Traits<To>::isSigned) {
    return __builtin_ia32_cvttpd2dq512_mask(v, Half<i32>{}, -1, 4);
  }
#endif
  return __builtin_convertvector(v, Half<To>);
}

template <class To, int... J> __CUPBOP_INLINE Register<To> lowWords(Pair<Register<To>> v, Indices<J...>) {
  return elementsOf<To, 2 * J...>(v.low, v.high);
}

template <class To, class From> __CUPBOP_INLINE Part<To> convert(Part<From> v, Size<4>, Size<4>) {
  return __builtin_convertvector(v, Register<To>);
}
template <class To, class From> __CUPBOP_INLINE Part<To> convert(Part<From> v, Size<8>, Size<8>) {
  return {__builtin_convertvector(v.low, Register<To>), __builtin_convertvector(v.high, Register<To>)};
}
template <class To, class From> __CUPBOP_INLINE Part<To> convert(Part<From> v, Size<8>, Size<4>) {
  return {widened<To, From>(lowHalf<From>(v)), widened<To, From>(highHalf<From>(v))};
}
template <class To, class From> __CUPBOP_INLINE Part<To> convert(Part<From> v, Size<4>, Size<8>) {
  if constexpr (!Traits<From>::isFloat && !Traits<To>::isFloat) return lowWords<To>(as<To>(v), UpTo<lanes>());
  return join<To>(narrowed<To, From>(v.low), narrowed<To, From>(v.high));
}
template <class To, class From> __CUPBOP_INLINE Part<To> convert(Part<From> v) {
  return convert<To, From>(v, Size<sizeof(To)>(), Size<sizeof(From)>());
}

// Lane j gets lane `from[j] % lanes`.
__CUPBOP_INLINE U32 permute(U32 v, U32 from) {
#if !defined(__clang__)
  return __builtin_shuffle(v, from);
#elif defined(__CUPBOP_AVX512)
  return (U32)__builtin_ia32_permvarsi512((I32)v, (I32)from);
#elif defined(__CUPBOP_AVX2)
  return (U32)__builtin_ia32_permvarsi256((I32)v, (I32)from);
#else
  return U32{v[from[0] % 4], v[from[1] % 4], v[from[2] % 4], v[from[3] % 4]};
#endif
}

// The same from two registers.
__CUPBOP_INLINE U32 permute(U32 low, U32 high, U32 from) {
#if defined(__clang__)
  return (from & lanes) == 0 ? permute(low, from) : permute(high, from);
#else
  return __builtin_shuffle(low, high, from);
#endif
}

// Numbered as x86 numbers its comparisons of integers.
enum Comparison { equal = 0, less = 1, lessOrEqual = 2, unequal = 4 };

// The addresses of a part's lanes: `base + index * scale`, or any at all.
template <int scale> struct Indexed {
  Address base;
  I32 index;
  __CUPBOP_INLINE Address operator[](int j) const { return base + iptr(index[j]) * scale; }
};
struct Pointers {
  Part<uptr> pointer;
  __CUPBOP_INLINE Address operator[](int j) const { return (Address)laneOf<uptr>(pointer, j); }
};

// Lane by lane, for what the machine has no instruction. As with every load, the lanes left out are zero.
template <int bytes, class Places> __CUPBOP_CALLED Word<bytes> loadLanes(const Places& from, unsigned active) {
  If<bytes == 8, u64, u32> words[lanes] = {};
  for (; active; active &= active - 1) {
    const int j = __builtin_ctz(active);
    words[j] = load<Unsigned<bytes>>(from[j]);
  }
  return load<Word<bytes>>((Address)words);
}

template <int bytes, class Places> __CUPBOP_CALLED void storeLanes(const Places& to, Word<bytes> v, unsigned active) {
  If<bytes == 8, u64, u32> words[lanes];
  store((Address)words, v);
  for (; active; active &= active - 1) {
    const int j = __builtin_ctz(active);
    store(to[j], Unsigned<bytes>(words[j]));
  }
}

template <int bytes, class Places, int... J> __CUPBOP_INLINE U32 loadEvery(Size<bytes>, Places from, Indices<J...>) {
  return U32{load<Unsigned<bytes>>(from[J])...};
}
template <int first, class Places, int... J> __CUPBOP_INLINE U64 loadEveryWide(Places from, Indices<J...>) {
  return U64{load<u64>(from[first + J])...};
}
template <class Places, int... J> __CUPBOP_INLINE Pair<U64> loadEvery(Size<8>, Places from, Indices<J...>) {
  return {loadEveryWide<0>(from, UpTo<lanes / 2>()), loadEveryWide<lanes / 2>(from, UpTo<lanes / 2>())};
}

// Consecutive elements, in every lane.
__CUPBOP_INLINE U32 loadRun(Size<4>, Address from, Full) { return load<U32>(from); }
__CUPBOP_INLINE Pair<U64> loadRun(Size<8>, Address from, Full) {
  return {load<U64>(from), load<U64>(from + native::bytes)};
}
__CUPBOP_INLINE void storeRun(Size<4>, Address to, U32 v, Full) { store(to, v); }
__CUPBOP_INLINE void storeRun(Size<8>, Address to, Pair<U64> v, Full) {
  store(to, v.low);
  store(to + native::bytes, v.high);
}

}  // namespace part
}  // namespace simd
}  // namespace __cupbop

#endif
