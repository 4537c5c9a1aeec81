// Converting to and from a 16-bit format, and building and splitting pairs: see format.h.

__CUPBOP_FUNCTION unsigned short __CUPBOP_NAMED(__, _as_ushort)(__CUPBOP_ONE a) { return a.__x; }
__CUPBOP_FUNCTION short __CUPBOP_NAMED(__, _as_short)(__CUPBOP_ONE a) { return (short)a.__x; }
__CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(__ushort_as_, )(unsigned short bits) { return __CUPBOP_ONE_RAW{bits}; }
__CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(__short_as_, )(short bits) {
  return __CUPBOP_ONE_RAW{(unsigned short)bits};
}

__CUPBOP_FUNCTION float __CUPBOP_NAMED(__, 2float)(__CUPBOP_ONE a) { return a; }
__CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(__float2, )(float x) { return x; }
__CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(__double2, )(double x) { return x; }

// `make` is a macro that defines one conversion from the start of its name, the type and its counterpart to a float.
#define __CUPBOP_FROM_INTEGERS(make, mode)                                                     \
  make(__short2, short, __int2float, mode) make(__ushort2, unsigned short, __uint2float, mode) \
      make(__int2, int, __int2float, mode) make(__uint2, unsigned, __uint2float, mode)         \
          make(__ll2, long long, __ll2float, mode) make(__ull2, unsigned long long, __ull2float, mode)

#define __CUPBOP_NEAREST_FROM(name, Number, toFloat, mode) \
  __CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(name, mode)(Number x) { return x; }

#define __CUPBOP_DIRECTED_FROM(name, Integer, toFloat, mode)             \
  __CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(name, mode)(Integer x) { \
    return __CUPBOP_NAMED(__float2, mode)(toFloat##mode(x));             \
  }

#define __CUPBOP_DIRECTED_NARROWING(mode, direction)                                                         \
  __CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(__float2, mode)(float x) {                                   \
    __CUPBOP_ONE nearest = x;                                                                                \
    return __CUPBOP_ONE_RAW{(unsigned short)__cupbop::device::redirect(nearest.__x, nearest, x, direction)}; \
  }                                                                                                          \
  __CUPBOP_FROM_INTEGERS(__CUPBOP_DIRECTED_FROM, mode)

__CUPBOP_NEAREST_FROM(__float2, float, , _rn)
__CUPBOP_FROM_INTEGERS(__CUPBOP_NEAREST_FROM, _rn)
__CUPBOP_DIRECTED_NARROWING(_ru, 1)
__CUPBOP_DIRECTED_NARROWING(_rd, -1)
__CUPBOP_DIRECTED_NARROWING(_rz, 0)

#define __CUPBOP_WORD_FROM_FORMAT(Integer, name) \
  __CUPBOP_FUNCTION Integer __CUPBOP_NAMED(__, name)(__CUPBOP_ONE a) { return __float##name(a); }

#define __CUPBOP_SHORT_FROM_FORMAT(Integer, name, mode, low, high)                 \
  __CUPBOP_FUNCTION Integer __CUPBOP_NAMED(__, name##mode)(__CUPBOP_ONE a) {       \
    return (Integer)__cupbop::device::heldWithin(__float2int##mode(a), low, high); \
  }

#define __CUPBOP_INTEGERS_FROM_FORMAT(mode)                               \
  __CUPBOP_SHORT_FROM_FORMAT(short, 2short, mode, SHRT_MIN, SHRT_MAX)     \
  __CUPBOP_SHORT_FROM_FORMAT(unsigned short, 2ushort, mode, 0, USHRT_MAX) \
  __CUPBOP_WORD_FROM_FORMAT(int, 2int##mode)                              \
  __CUPBOP_WORD_FROM_FORMAT(unsigned, 2uint##mode)                        \
  __CUPBOP_WORD_FROM_FORMAT(long long, 2ll##mode)                         \
  __CUPBOP_WORD_FROM_FORMAT(unsigned long long, 2ull##mode)

__CUPBOP_INTEGERS_FROM_FORMAT(_rn)
__CUPBOP_INTEGERS_FROM_FORMAT(_ru)
__CUPBOP_INTEGERS_FROM_FORMAT(_rd)
__CUPBOP_INTEGERS_FROM_FORMAT(_rz)
__CUPBOP_SHORT_FROM_FORMAT(signed char, 2char, _rz, SCHAR_MIN, SCHAR_MAX)
__CUPBOP_SHORT_FROM_FORMAT(unsigned char, 2uchar, _rz, 0, UCHAR_MAX)

#define __CUPBOP_PAIR(name, parameters, low, high) \
  __CUPBOP_FUNCTION __CUPBOP_TWO name parameters { return __CUPBOP_TWO(low, high); }

__CUPBOP_PAIR(__CUPBOP_NAMED(make_, 2), (__CUPBOP_ONE a, __CUPBOP_ONE b), a, b)
__CUPBOP_PAIR(__CUPBOP_NAMED(__halves2, 2), (__CUPBOP_ONE a, __CUPBOP_ONE b), a, b)
__CUPBOP_PAIR(__CUPBOP_DUPLICATE, (__CUPBOP_ONE a), a, a)
__CUPBOP_PAIR(__CUPBOP_NAMED(__float2, 2_rn), (float a), a, a)
__CUPBOP_PAIR(__CUPBOP_NAMED(__floats2, 2_rn), (float a, float b), a, b)
__CUPBOP_PAIR(__CUPBOP_NAMED(__float22, 2_rn), (float2 a), a.x, a.y)
__CUPBOP_PAIR(__CUPBOP_NAMED(__low2, 2), (__CUPBOP_TWO a), a.x, a.x)
__CUPBOP_PAIR(__CUPBOP_NAMED(__high2, 2), (__CUPBOP_TWO a), a.y, a.y)
__CUPBOP_PAIR(__CUPBOP_NAMED(__lows2, 2), (__CUPBOP_TWO a, __CUPBOP_TWO b), a.x, b.x)
__CUPBOP_PAIR(__CUPBOP_NAMED(__highs2, 2), (__CUPBOP_TWO a, __CUPBOP_TWO b), a.y, b.y)
__CUPBOP_PAIR(__lowhigh2highlow, (__CUPBOP_TWO a), a.y, a.x)

__CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(__low2, )(__CUPBOP_TWO a) { return a.x; }
__CUPBOP_FUNCTION __CUPBOP_ONE __CUPBOP_NAMED(__high2, )(__CUPBOP_TWO a) { return a.y; }
__CUPBOP_FUNCTION float __low2float(__CUPBOP_TWO a) { return a.x; }
__CUPBOP_FUNCTION float __high2float(__CUPBOP_TWO a) { return a.y; }
__CUPBOP_FUNCTION float2 __CUPBOP_NAMED(__, 22float2)(__CUPBOP_TWO a) { return make_float2(a.x, a.y); }
