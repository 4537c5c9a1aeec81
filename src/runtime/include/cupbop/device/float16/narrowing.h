// What half and bfloat16 both rest on, in CUDA and in plain C++ files. Each is only ever rounded from a float. A more
// exact value is first rounded to odd, that is to whichever neighbouring float has its last bit set, after which a
// second rounding to a shorter format gives what a single one would.
#ifndef __CUPBOP_DEVICE_FLOAT16_NARROWING_H
#define __CUPBOP_DEVICE_FLOAT16_NARROWING_H

#include <limits.h>
#include <math.h>

#include <cuda_runtime.h>
#include <cupbop/device/function.h>
#include <cupbop/device/bit_casts.h>
#include <cupbop/device/rounding.h>
#include <cupbop/device/conversions.h>
#include <cupbop/device/half.h>

#ifdef __APPLE__
extern "C" float exp10f(float);
#endif

namespace __cupbop {
namespace device {

// Rounds x + rest, where `rest` is less than the last place of `x`.
__host__ __device__ inline float roundToOdd(double x, double rest) {
  float nearest = (float)x;
  double excess = (x - nearest) + rest;
  unsigned bits = __float_as_uint(nearest);
  if (excess == 0 || bits % 2 != 0 || !(fabsf(nearest) < INFINITY)) return nearest;
  return __uint_as_float((excess < 0) == (bits >> 31 != 0) ? bits + 1 : bits - 1);
}

// The product is exact as a double, and the error of the sum is recovered by Knuth's two-sum.
__host__ __device__ inline float fmaToOdd(float x, float y, float z) {
  double product = (double)x * y, sum = product + z, share = sum - product;
  return roundToOdd(sum, (product - (sum - share)) + (z - share));
}

// From a value rounded downwards and upwards.
__host__ __device__ inline float oddOf(float below, float above) {
  return __float_as_uint(below) % 2 != 0 ? below : above;
}

// Corrects `bits`, which stand for `nearest`, to the rounding of `x` upwards (1), downwards (-1) or towards zero (0).
__host__ __device__ inline unsigned redirect(unsigned bits, float nearest, float x, int direction) {
  bool outwards = direction == (x < 0 ? -1 : 1);
  return outwards ? bits + (fabsf(nearest) < fabsf(x)) : bits - (fabsf(nearest) > fabsf(x));
}

__host__ __device__ inline float widenBfloat16(unsigned bits) { return __uint_as_float(bits << 16); }

__host__ __device__ inline unsigned narrowBfloat16(float x) {
  unsigned bits = __float_as_uint(x);
  return x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

__host__ __device__ inline int heldWithin(int whole, int low, int high) {
  return whole < low ? low : whole > high ? high : whole;
}

// The smaller and the larger, with -0 below +0. A NaN loses to a number.
__host__ __device__ inline float smallerOf(float a, float b) {
  return a < b || b != b || (a == b && __float_as_int(a) < 0) ? a : b;
}
__host__ __device__ inline float largerOf(float a, float b) { return -smallerOf(-a, -b); }

}  // namespace device
}  // namespace __cupbop

#endif
