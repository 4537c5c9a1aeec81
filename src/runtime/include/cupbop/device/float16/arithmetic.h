// Arithmetic in a 16-bit format: see format.h. It is done on floats, which have more than twice the precision, so that
// rounding the result again does no harm. In each row, the operands are the floats `x` and `y`.

#define __CUPBOP_UNARY(name, pairName, result)          \
  __CUPBOP_FUNCTION __CUPBOP_ONE name(__CUPBOP_ONE a) { \
    float x = a;                                        \
    return result;                                      \
  }                                                     \
  __CUPBOP_PAIR(pairName, (__CUPBOP_TWO a), name(a.x), name(a.y))

#define __CUPBOP_BINARY(name, pairName, result)                         \
  __CUPBOP_FUNCTION __CUPBOP_ONE name(__CUPBOP_ONE a, __CUPBOP_ONE b) { \
    float x = a, y = b;                                                 \
    return result;                                                      \
  }                                                                     \
  __CUPBOP_PAIR(pairName, (__CUPBOP_TWO a, __CUPBOP_TWO b), name(a.x, b.x), name(a.y, b.y))

// Here `fused` is the multiply-add of the three.
#define __CUPBOP_TERNARY(name, pairName, result)                                        \
  __CUPBOP_FUNCTION __CUPBOP_ONE name(__CUPBOP_ONE a, __CUPBOP_ONE b, __CUPBOP_ONE c) { \
    float fused = __cupbop::device::fmaToOdd(a, b, c);                                  \
    return result;                                                                      \
  }                                                                                     \
  __CUPBOP_PAIR(pairName, (__CUPBOP_TWO a, __CUPBOP_TWO b, __CUPBOP_TWO c), name(a.x, b.x, c.x), name(a.y, b.y, c.y))

// NaN gives 0.
#define __CUPBOP_SATURATED(value) __cupbop::device::smallerOf(__cupbop::device::largerOf(value, 0), 1)

#define __CUPBOP_BASIC_OPERATION(name, result)   \
  __CUPBOP_BINARY(name, name##2, result)         \
  __CUPBOP_BINARY(name##_rn, name##2_rn, result) \
  __CUPBOP_BINARY(name##_sat, name##2_sat, __CUPBOP_SATURATED(result))

#define __CUPBOP_ELEMENTARY(name, result) __CUPBOP_UNARY(h##name, h2##name, result)

// For pairs there are three forms: ones and zeros, a mask, and whether it holds for both.
#define __CUPBOP_RELATION(name, holds)                                                      \
  __CUPBOP_FUNCTION bool __h##name(__CUPBOP_ONE a, __CUPBOP_ONE b) {                        \
    float x = a, y = b;                                                                     \
    return holds;                                                                           \
  }                                                                                         \
  __CUPBOP_PAIR(__h##name##2, (__CUPBOP_TWO a, __CUPBOP_TWO b), (float)__h##name(a.x, b.x), \
                (float)__h##name(a.y, b.y))                                                 \
  __CUPBOP_FUNCTION unsigned __h##name##2_mask(__CUPBOP_TWO a, __CUPBOP_TWO b) {            \
    return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0);   \
  }                                                                                         \
  __CUPBOP_FUNCTION bool __hb##name##2(__CUPBOP_TWO a, __CUPBOP_TWO b) {                    \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                      \
  }

// The form that ends in `u` also holds when an operand is NaN.
#define __CUPBOP_RELATIONS(name, holds) \
  __CUPBOP_RELATION(name, holds) __CUPBOP_RELATION(name##u, (holds) || x != x || y != y)

// clang-format off
__CUPBOP_BASIC_OPERATION(__hadd, x + y)
__CUPBOP_BASIC_OPERATION(__hsub, x - y)
__CUPBOP_BASIC_OPERATION(__hmul, x * y)
__CUPBOP_BINARY(__hdiv, __h2div, x / y)
__CUPBOP_BINARY(__hmin, __hmin2, __cupbop::device::smallerOf(x, y))
__CUPBOP_BINARY(__hmax, __hmax2, __cupbop::device::largerOf(x, y))
__CUPBOP_BINARY(__hmin_nan, __hmin2_nan, x != x || y != y ? x + y : __cupbop::device::smallerOf(x, y))
__CUPBOP_BINARY(__hmax_nan, __hmax2_nan, x != x || y != y ? x + y : __cupbop::device::largerOf(x, y))
__CUPBOP_TERNARY(__hfma, __hfma2, fused)
__CUPBOP_TERNARY(__hfma_sat, __hfma2_sat, __CUPBOP_SATURATED(fused))
__CUPBOP_TERNARY(__hfma_relu, __hfma2_relu, fused <= 0 ? 0.0f : fused)
__CUPBOP_UNARY(__hneg, __hneg2, -x)
__CUPBOP_UNARY(__habs, __habs2, fabsf(x))

__CUPBOP_ELEMENTARY(ceil, ceilf(x))
__CUPBOP_ELEMENTARY(floor, floorf(x))
__CUPBOP_ELEMENTARY(trunc, truncf(x))
__CUPBOP_ELEMENTARY(rint, rintf(x))
__CUPBOP_ELEMENTARY(rcp, 1 / x)
__CUPBOP_ELEMENTARY(sqrt, sqrtf(x))
__CUPBOP_ELEMENTARY(rsqrt, 1 / sqrtf(x))
__CUPBOP_ELEMENTARY(exp, expf(x))
__CUPBOP_ELEMENTARY(exp2, exp2f(x))
__CUPBOP_ELEMENTARY(exp10, exp10f(x))
__CUPBOP_ELEMENTARY(log, logf(x))
__CUPBOP_ELEMENTARY(log2, log2f(x))
__CUPBOP_ELEMENTARY(log10, log10f(x))
__CUPBOP_ELEMENTARY(sin, sinf(x))
__CUPBOP_ELEMENTARY(cos, cosf(x))
__CUPBOP_ELEMENTARY(tanh, tanhf(x))
__CUPBOP_ELEMENTARY(tanh_approx, tanhf(x))

__CUPBOP_RELATIONS(eq, x == y)
__CUPBOP_RELATIONS(ne, x < y || x > y)
__CUPBOP_RELATIONS(lt, x < y)
__CUPBOP_RELATIONS(le, x <= y)
__CUPBOP_RELATIONS(gt, x > y)
__CUPBOP_RELATIONS(ge, x >= y)
// clang-format on

// The pairs are complex numbers.
__CUPBOP_PAIR(__hcmadd, (__CUPBOP_TWO a, __CUPBOP_TWO b, __CUPBOP_TWO c),
              __hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)))

__CUPBOP_FUNCTION bool __hisnan(__CUPBOP_ONE a) { return __hneu(a, a); }
__CUPBOP_FUNCTION __CUPBOP_TWO __hisnan2(__CUPBOP_TWO a) { return __hneu2(a, a); }
__CUPBOP_FUNCTION int __hisinf(__CUPBOP_ONE a) { return ((float)a == INFINITY) - ((float)a == -INFINITY); }

#if __CUPBOP_OPERATORS

#define __CUPBOP_BINARY_OPERATOR(Value, symbol, function)                                            \
  __CUPBOP_FUNCTION Value operator symbol(const Value& a, const Value& b) { return function(a, b); } \
  __CUPBOP_FUNCTION Value& operator symbol##=(Value & a, const Value & b) { return a = function(a, b); }

#define __CUPBOP_STEP_OPERATOR(Value, symbol, function, one)                           \
  __CUPBOP_FUNCTION Value& operator symbol(Value & a) { return a = function(a, one); } \
  __CUPBOP_FUNCTION Value operator symbol(Value& a, int) {                             \
    Value old = a;                                                                     \
    symbol a;                                                                          \
    return old;                                                                        \
  }

#define __CUPBOP_COMPARISON_OPERATOR(Value, symbol, function) \
  __CUPBOP_FUNCTION bool operator symbol(const Value& a, const Value& b) { return function(a, b); }

// `count` is the end of the functions' names, and `compare` the start of the relations'.
#define __CUPBOP_ALL_OPERATORS(Value, count, divide, compare, one) \
  __CUPBOP_BINARY_OPERATOR(Value, +, __hadd##count)                \
  __CUPBOP_BINARY_OPERATOR(Value, -, __hsub##count)                \
  __CUPBOP_BINARY_OPERATOR(Value, *, __hmul##count)                \
  __CUPBOP_BINARY_OPERATOR(Value, /, divide)                       \
  __CUPBOP_STEP_OPERATOR(Value, ++, __hadd##count, one)            \
  __CUPBOP_STEP_OPERATOR(Value, --, __hsub##count, one)            \
  __CUPBOP_COMPARISON_OPERATOR(Value, ==, compare##eq##count)      \
  __CUPBOP_COMPARISON_OPERATOR(Value, !=, compare##neu##count)     \
  __CUPBOP_COMPARISON_OPERATOR(Value, <, compare##lt##count)       \
  __CUPBOP_COMPARISON_OPERATOR(Value, <=, compare##le##count)      \
  __CUPBOP_COMPARISON_OPERATOR(Value, >, compare##gt##count)       \
  __CUPBOP_COMPARISON_OPERATOR(Value, >=, compare##ge##count)      \
  __CUPBOP_FUNCTION Value operator+(const Value& a) { return a; }  \
  __CUPBOP_FUNCTION Value operator-(const Value& a) { return __hneg##count(a); }

__CUPBOP_ALL_OPERATORS(__CUPBOP_ONE, , __hdiv, __h, __CUPBOP_ONE(1.0f))
__CUPBOP_ALL_OPERATORS(__CUPBOP_TWO, 2, __h2div, __hb, __CUPBOP_TWO(1.0f, 1.0f))

#endif
