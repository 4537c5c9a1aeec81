// What the threads of a warp or block do together: votes, shuffles, matches and reductions. The primitives move one
// 32-bit word. The forms without a mask, from before CUDA 9, act among the lanes that reach them together.
#ifndef __CUPBOP_DEVICE_WARP_H
#define __CUPBOP_DEVICE_WARP_H

__CUPBOP_FUNCTION int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__CUPBOP_FUNCTION int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

// The whole block takes part, so one barrier serves for all that it may name.
__CUPBOP_FUNCTION void __barrier_sync(unsigned) { __syncthreads(); }

__CUPBOP_FUNCTION int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__CUPBOP_FUNCTION int __all_sync(unsigned mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
__CUPBOP_FUNCTION int __uni_sync(unsigned mask, int predicate) {
  return __any_sync(mask, predicate) == __all_sync(mask, predicate);
}

__CUPBOP_FUNCTION __CUPBOP_AT_CALLER unsigned __ballot(int predicate) {
  return __ballot_sync(__activemask(), predicate);
}
__CUPBOP_FUNCTION __CUPBOP_AT_CALLER int __any(int predicate) { return __any_sync(__activemask(), predicate); }
__CUPBOP_FUNCTION __CUPBOP_AT_CALLER int __all(int predicate) { return __all_sync(__activemask(), predicate); }

// `shuffled` is the result, in terms of the parameters.
#define __CUPBOP_SHUFFLE(name, Operand, Value, shuffled)                                             \
  __CUPBOP_FUNCTION Value name##_sync(unsigned mask, Value value, Operand operand, int width = 32) { \
    return shuffled;                                                                                 \
  }                                                                                                  \
  __CUPBOP_FUNCTION __CUPBOP_AT_CALLER Value name(Value value, Operand operand, int width = 32) {    \
    return name##_sync(__activemask(), value, operand, width);                                       \
  }

// The two halves of a wide value go in separate statements, so that all lanes send them in the same order.
#define __CUPBOP_SHUFFLES(name, Operand, primitive, wide)                                                          \
  __CUPBOP_FUNCTION unsigned long long wide(unsigned mask, unsigned long long value, Operand operand, int width) { \
    unsigned long long low = primitive(mask, (unsigned)value, operand, width);                                     \
    unsigned long long high = primitive(mask, (unsigned)(value >> 32), operand, width);                            \
    return high << 32 | low;                                                                                       \
  }                                                                                                                \
  __CUPBOP_SHUFFLE(name, Operand, unsigned, primitive(mask, value, operand, width))                                \
  __CUPBOP_SHUFFLE(name, Operand, int, (int)primitive(mask, value, operand, width))                                \
  __CUPBOP_SHUFFLE(name, Operand, float, __uint_as_float(primitive(mask, __float_as_uint(value), operand, width))) \
  __CUPBOP_SHUFFLE(name, Operand, unsigned long long, wide(mask, value, operand, width))                           \
  __CUPBOP_SHUFFLE(name, Operand, long long, (long long)wide(mask, value, operand, width))                         \
  __CUPBOP_SHUFFLE(name, Operand, unsigned long, (unsigned long)wide(mask, value, operand, width))                 \
  __CUPBOP_SHUFFLE(name, Operand, long, (long)wide(mask, value, operand, width))                                   \
  __CUPBOP_SHUFFLE(name, Operand, double, __longlong_as_double(wide(mask, __double_as_longlong(value), operand, width)))

__CUPBOP_SHUFFLES(__shfl, int, __cupbop_shuffle, __cupbop_wide_shuffle)
__CUPBOP_SHUFFLES(__shfl_up, unsigned, __cupbop_shuffle_up, __cupbop_wide_shuffle_up)
__CUPBOP_SHUFFLES(__shfl_down, unsigned, __cupbop_shuffle_down, __cupbop_wide_shuffle_down)
__CUPBOP_SHUFFLES(__shfl_xor, int, __cupbop_shuffle_xor, __cupbop_wide_shuffle_xor)

// Values match when their bits do. Lanes that have returned take no part.
#define __CUPBOP_MATCHES(Value, bits)                                                                            \
  __CUPBOP_FUNCTION unsigned __match_any_sync(unsigned mask, Value value) { return __cupbop_match(mask, bits); } \
  __CUPBOP_FUNCTION unsigned __match_all_sync(unsigned mask, Value value, int* allMatch) {                       \
    unsigned members = __ballot_sync(mask, 1);                                                                   \
    *allMatch = __match_any_sync(mask, value) == members;                                                        \
    return *allMatch ? members : 0;                                                                              \
  }

__CUPBOP_MATCHES(int, value)
__CUPBOP_MATCHES(unsigned, value)
__CUPBOP_MATCHES(long, value)
__CUPBOP_MATCHES(unsigned long, value)
__CUPBOP_MATCHES(long long, value)
__CUPBOP_MATCHES(unsigned long long, value)
__CUPBOP_MATCHES(float, __float_as_uint(value))
__CUPBOP_MATCHES(double, __double_as_longlong(value))

// `combined` joins `result` and `other`. A whole warp takes five steps, and any other set of lanes one step a lane.
#define __CUPBOP_REDUCTION(name, Value, combined)                        \
  __CUPBOP_FUNCTION Value name(unsigned mask, Value value) {             \
    unsigned members = __ballot_sync(mask, 1);                           \
    if (members == ~0u) {                                                \
      Value result = value;                                              \
      for (int distance = 16; distance > 0; distance >>= 1) {            \
        Value other = __shfl_xor_sync(mask, result, distance);           \
        result = combined;                                               \
      }                                                                  \
      return result;                                                     \
    }                                                                    \
    Value result = __shfl_sync(mask, value, __ffs(members) - 1);         \
    for (members &= members - 1; members != 0; members &= members - 1) { \
      Value other = __shfl_sync(mask, value, __ffs(members) - 1);        \
      result = combined;                                                 \
    }                                                                    \
    return result;                                                       \
  }

// clang-format off
__CUPBOP_REDUCTION(__reduce_add_sync, unsigned, result + other)
__CUPBOP_REDUCTION(__reduce_and_sync, unsigned, result & other)
__CUPBOP_REDUCTION(__reduce_or_sync, unsigned, result | other)
__CUPBOP_REDUCTION(__reduce_xor_sync, unsigned, result ^ other)
__CUPBOP_REDUCTION(__reduce_min_sync, unsigned, min(result, other))
__CUPBOP_REDUCTION(__reduce_max_sync, unsigned, max(result, other))
__CUPBOP_REDUCTION(__reduce_min_sync, int, min(result, other))
__CUPBOP_REDUCTION(__reduce_max_sync, int, max(result, other))
// clang-format on

__CUPBOP_FUNCTION int __reduce_add_sync(unsigned mask, int value) {
  return (int)__reduce_add_sync(mask, (unsigned)value);
}

#endif
