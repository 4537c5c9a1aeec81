// The integer intrinsics: counting and moving bits, partial products and averages. Sums wrap, as on a GPU.
#ifndef __CUPBOP_DEVICE_INTEGER_H
#define __CUPBOP_DEVICE_INTEGER_H

__CUPBOP_FUNCTION int __popc(unsigned x) { return __builtin_popcount(x); }
__CUPBOP_FUNCTION int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__CUPBOP_FUNCTION int __clz(int x) { return x ? __builtin_clz(x) : 32; }
__CUPBOP_FUNCTION int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
__CUPBOP_FUNCTION int __ffs(int x) { return __builtin_ffs(x); }
__CUPBOP_FUNCTION int __ffsll(long long x) { return __builtin_ffsll(x); }

__CUPBOP_FUNCTION unsigned __brev(unsigned x) {
  x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
  x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
  x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
  return __builtin_bswap32(x);
}

__CUPBOP_FUNCTION unsigned long long __brevll(unsigned long long x) {
  return (unsigned long long)__brev((unsigned)x) << 32 | __brev((unsigned)(x >> 32));
}

__CUPBOP_FUNCTION unsigned __nv_bswap32(unsigned x) {
  return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}
__CUPBOP_FUNCTION unsigned short __nv_bswap16(unsigned short x) { return (unsigned short)(__nv_bswap32(x) >> 16); }
__CUPBOP_FUNCTION unsigned long long __nv_bswap64(unsigned long long x) {
  return (unsigned long long)__nv_bswap32((unsigned)x) << 32 | __nv_bswap32((unsigned)(x >> 32));
}

// The position of the `offset`th set bit, counting from bit `base` upwards, or downwards if `offset` is negative.
__CUPBOP_FUNCTION unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (base > 31) return ~0u;
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  unsigned ahead = offset > 0 ? mask >> base : __brev(mask) >> (31 - base);
  for (unsigned count = offset > 0 ? offset : 0u - offset; count > 1 && ahead != 0; count--) ahead &= ahead - 1;
  if (ahead == 0) return ~0u;
  unsigned distance = __ffs(ahead) - 1;
  return offset > 0 ? base + distance : base - distance;
}

namespace __cupbop {
namespace device {

__device__ inline unsigned selectByte(unsigned low, unsigned high, unsigned selector) {
  return (selector & 4 ? high : low) >> (selector & 3) * 8 & 0xff;
}

}  // namespace device
}  // namespace __cupbop

__CUPBOP_FUNCTION unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  return __cupbop::device::selectByte(low, high, selectors) |
         __cupbop::device::selectByte(low, high, selectors >> 4) << 8 |
         __cupbop::device::selectByte(low, high, selectors >> 8) << 16 |
         __cupbop::device::selectByte(low, high, selectors >> 12) << 24;
}

// The shift by 32 - count is made in two steps, since the count may be 0.
__CUPBOP_FUNCTION unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count) {
  return high << (count & 31) | low >> 1 >> (~count & 31);
}
__CUPBOP_FUNCTION unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count) {
  return low >> (count & 31) | high << 1 << (~count & 31);
}
__CUPBOP_FUNCTION unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count) {
  return count < 32 ? __funnelshift_l(low, high, count) : low;
}
__CUPBOP_FUNCTION unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count) {
  return count < 32 ? __funnelshift_r(low, high, count) : high;
}

__CUPBOP_FUNCTION int __mul24(int x, int y) {
  return (int)((unsigned)((int)((unsigned)x << 8) >> 8) * (unsigned)((int)((unsigned)y << 8) >> 8));
}
__CUPBOP_FUNCTION unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
__CUPBOP_FUNCTION int __mulhi(int x, int y) { return (int)((long long)x * y >> 32); }
__CUPBOP_FUNCTION unsigned __umulhi(unsigned x, unsigned y) { return (unsigned)((unsigned long long)x * y >> 32); }
__CUPBOP_FUNCTION long long __mul64hi(long long x, long long y) { return (long long)((__int128_t)x * y >> 64); }
__CUPBOP_FUNCTION unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return (unsigned long long)((__uint128_t)x * y >> 64);
}

__CUPBOP_FUNCTION int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__CUPBOP_FUNCTION int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__CUPBOP_FUNCTION unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__CUPBOP_FUNCTION unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

__CUPBOP_FUNCTION unsigned __sad(int x, int y, unsigned sum) {
  return sum + (x > y ? (unsigned)x - y : (unsigned)y - x);
}
__CUPBOP_FUNCTION unsigned __usad(unsigned x, unsigned y, unsigned sum) { return sum + (x > y ? x - y : y - x); }

#endif
