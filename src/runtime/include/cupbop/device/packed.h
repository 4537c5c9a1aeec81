// SIMD within a word: operations on four bytes or two halfwords at once, dot products, and the three-way minima and
// maxima for dynamic programming. Each field is widened to an int, so no operation on fields can overflow.
#ifndef __CUPBOP_DEVICE_PACKED_H
#define __CUPBOP_DEVICE_PACKED_H

namespace __cupbop {
namespace device {

__device__ inline int signedField(unsigned word, int at, int bits) {
  return (int)(word << (32 - bits - at)) >> (32 - bits);
}
__device__ inline int unsignedField(unsigned word, int at, int bits) { return (int)(word >> at & ((1u << bits) - 1)); }
__device__ inline unsigned placeField(int value, int at, int bits) { return (value & ((1u << bits) - 1)) << at; }

__device__ inline int clampField(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

}  // namespace device
}  // namespace __cupbop

// `term` is the share of the fields `a` and `b`, which stand at bit `at`, in the result.
#define __CUPBOP_FIELD_SUM(name, width, field, term)                                          \
  __CUPBOP_FUNCTION unsigned name(unsigned x, unsigned y) {                                   \
    const int bits = width;                                                                   \
    unsigned result = 0;                                                                      \
    for (int at = 0; at < 32; at += bits) {                                                   \
      int a = __cupbop::device::field(x, at, bits), b = __cupbop::device::field(y, at, bits); \
      result += term;                                                                         \
    }                                                                                         \
    return result;                                                                            \
  }

#define __CUPBOP_BOTH_WIDTHS(name, field, term) \
  __CUPBOP_FIELD_SUM(name##2, 16, field, term) __CUPBOP_FIELD_SUM(name##4, 8, field, term)
#define __CUPBOP_FIELDWISE(name, field, value) \
  __CUPBOP_BOTH_WIDTHS(name, field, __cupbop::device::placeField(value, at, bits))
#define __CUPBOP_BOTH_SIGNS(name, value) \
  __CUPBOP_FIELDWISE(name##s, signedField, value) __CUPBOP_FIELDWISE(name##u, unsignedField, value)
#define __CUPBOP_SATURATING(name, value)                                                             \
  __CUPBOP_FIELDWISE(name##ss, signedField,                                                          \
                     __cupbop::device::clampField(value, -(1 << (bits - 1)), (1 << (bits - 1)) - 1)) \
  __CUPBOP_FIELDWISE(name##us, unsignedField, __cupbop::device::clampField(value, 0, (1 << bits) - 1))

// clang-format off
__CUPBOP_FIELDWISE(__vadd, unsignedField, a + b)
__CUPBOP_FIELDWISE(__vsub, unsignedField, a - b)
__CUPBOP_SATURATING(__vadd, a + b)
__CUPBOP_SATURATING(__vsub, a - b)
__CUPBOP_FIELDWISE(__vhaddu, unsignedField, (a + b) >> 1)
__CUPBOP_BOTH_SIGNS(__vavg, (a + b + (a + b >= 0)) >> 1)
__CUPBOP_BOTH_SIGNS(__vabsdiff, a > b ? a - b : b - a)
__CUPBOP_BOTH_SIGNS(__vmin, a < b ? a : b)
__CUPBOP_BOTH_SIGNS(__vmax, a > b ? a : b)
__CUPBOP_BOTH_WIDTHS(__vsads, signedField, a > b ? a - b : b - a)
__CUPBOP_BOTH_WIDTHS(__vsadu, unsignedField, a > b ? a - b : b - a)

// A comparison that holds gives `truth`: all ones from __vcmp, and 1 from __vset.
#define __CUPBOP_COMPARISONS(name, truth) \
  __CUPBOP_FIELDWISE(name##eq, unsignedField, a == b ? truth : 0) \
  __CUPBOP_FIELDWISE(name##ne, unsignedField, a != b ? truth : 0) \
  __CUPBOP_BOTH_SIGNS(name##lt, a < b ? truth : 0) \
  __CUPBOP_BOTH_SIGNS(name##le, a <= b ? truth : 0) \
  __CUPBOP_BOTH_SIGNS(name##gt, a > b ? truth : 0) \
  __CUPBOP_BOTH_SIGNS(name##ge, a >= b ? truth : 0)

__CUPBOP_COMPARISONS(__vcmp, -1)
__CUPBOP_COMPARISONS(__vset, 1)
// clang-format on

#define __CUPBOP_SIGN_OPERATIONS(count)                                                     \
  __CUPBOP_FUNCTION unsigned __vneg##count(unsigned x) { return __vsub##count(0, x); }      \
  __CUPBOP_FUNCTION unsigned __vnegss##count(unsigned x) { return __vsubss##count(0, x); }  \
  __CUPBOP_FUNCTION unsigned __vabs##count(unsigned x) { return __vabsdiffs##count(x, 0); } \
  __CUPBOP_FUNCTION unsigned __vabsss##count(unsigned x) { return __vmaxs##count(x, __vnegss##count(x)); }

__CUPBOP_SIGN_OPERATIONS(2)
__CUPBOP_SIGN_OPERATIONS(4)

// The fields of `x`, of the given width, times the bytes of `y` from bit `first` on.
#define __CUPBOP_DOT(name, Word, field, bits, first)                                                       \
  __CUPBOP_FUNCTION Word name(Word x, Word y, Word sum) {                                                  \
    unsigned result = sum;                                                                                 \
    for (int k = 0; k < 32 / bits; k++)                                                                    \
      result += __cupbop::device::field(x, k * bits, bits) * __cupbop::device::field(y, first + k * 8, 8); \
    return (Word)result;                                                                                   \
  }

#define __CUPBOP_DOTS(Word, field, Bytes, Halves)                                   \
  __CUPBOP_DOT(__dp4a, Word, field, 8, 0)                                           \
  __CUPBOP_DOT(__dp2a_lo, Word, field, 16, 0)                                       \
  __CUPBOP_DOT(__dp2a_hi, Word, field, 16, 16)                                      \
  __CUPBOP_FUNCTION Word __dp4a(Bytes a, Bytes b, Word sum) {                       \
    return (Word)((unsigned)sum + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w)); \
  }                                                                                 \
  __CUPBOP_FUNCTION Word __dp2a_lo(Halves a, Bytes b, Word sum) {                   \
    return (Word)((unsigned)sum + (a.x * b.x + a.y * b.y));                         \
  }                                                                                 \
  __CUPBOP_FUNCTION Word __dp2a_hi(Halves a, Bytes b, Word sum) {                   \
    return (Word)((unsigned)sum + (a.x * b.z + a.y * b.w));                         \
  }

__CUPBOP_DOTS(int, signedField, char4, short2)
__CUPBOP_DOTS(unsigned, unsignedField, uchar4, ushort2)
#undef __CUPBOP_DOTS
#undef __CUPBOP_DOT

// `pick` is min or max, and `keepsFirst` the comparison under which it gives its first operand.
#define __CUPBOP_WORD_EXTREMA(pick, keepsFirst, suffix, Word)                                          \
  __CUPBOP_FUNCTION Word __vib##pick##suffix(Word a, Word b, bool* isFirst) {                          \
    *isFirst = a keepsFirst b;                                                                         \
    return a keepsFirst b ? a : b;                                                                     \
  }                                                                                                    \
  __CUPBOP_FUNCTION Word __vi##pick##3##suffix(Word a, Word b, Word c) { return pick(pick(a, b), c); } \
  __CUPBOP_FUNCTION Word __viadd##pick##suffix(Word a, Word b, Word c) { return pick((Word)((unsigned)a + b), c); }

#define __CUPBOP_HALFWORD_EXTREMA(pick, sign)                                                                          \
  __CUPBOP_FUNCTION unsigned __vib##pick##_##sign##16x2(unsigned a, unsigned b, bool* highIsFirst, bool* lowIsFirst) { \
    unsigned result = __v##pick##sign##2(a, b);                                                                        \
    *highIsFirst = (result ^ a) >> 16 == 0;                                                                            \
    *lowIsFirst = (result ^ a) << 16 == 0;                                                                             \
    return result;                                                                                                     \
  }                                                                                                                    \
  __CUPBOP_FUNCTION unsigned __vi##pick##3_##sign##16x2(unsigned a, unsigned b, unsigned c) {                          \
    return __v##pick##sign##2(__v##pick##sign##2(a, b), c);                                                            \
  }                                                                                                                    \
  __CUPBOP_FUNCTION unsigned __viadd##pick##_##sign##16x2(unsigned a, unsigned b, unsigned c) {                        \
    return __v##pick##sign##2(__vadd2(a, b), c);                                                                       \
  }

// These give 0 in place of a negative result.
#define __CUPBOP_RECTIFIED_EXTREMA(pick, suffix, Word, pickTwo, larger)                                 \
  __CUPBOP_FUNCTION Word __vi##pick##suffix##_relu(Word a, Word b) { return larger(pickTwo(a, b), 0); } \
  __CUPBOP_FUNCTION Word __vi##pick##3##suffix##_relu(Word a, Word b, Word c) {                         \
    return larger(__vi##pick##3##suffix(a, b, c), 0);                                                   \
  }                                                                                                     \
  __CUPBOP_FUNCTION Word __viadd##pick##suffix##_relu(Word a, Word b, Word c) {                         \
    return larger(__viadd##pick##suffix(a, b, c), 0);                                                   \
  }

#define __CUPBOP_EXTREMA(pick, keepsFirst)                \
  __CUPBOP_WORD_EXTREMA(pick, keepsFirst, _s32, int)      \
  __CUPBOP_WORD_EXTREMA(pick, keepsFirst, _u32, unsigned) \
  __CUPBOP_HALFWORD_EXTREMA(pick, s)                      \
  __CUPBOP_HALFWORD_EXTREMA(pick, u)                      \
  __CUPBOP_RECTIFIED_EXTREMA(pick, _s32, int, pick, max)  \
  __CUPBOP_RECTIFIED_EXTREMA(pick, _s16x2, unsigned, __v##pick##s2, __vmaxs2)

__CUPBOP_EXTREMA(min, <=)
__CUPBOP_EXTREMA(max, >=)

#endif
