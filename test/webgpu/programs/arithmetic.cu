// Holds the WGSL library to the host's arithmetic. For each operation it prints how many results are wrong: not the
// very bits of an exact one, or beyond CUDA's documented error for a mathematical function.
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;

#ifndef COUNT
#define COUNT 32768
#endif

u64 state = 1;
u64 randomBits() {
  state = state * 6364136223846793005ull + 1442695040888963407ull;
  return (state ^ state >> 29) * 0xbf58476d1ce4e5b9ull >> 32 | (state >> 32) << 32;
}

template <class To, class From> To bitsAs(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

void randomise(float& x) {
  static const float special[] = {
      0,       1,       2,       0.5f,    1.5f,   2.5f, 3, 10, INFINITY, NAN, 1e-45f, 1.17549435e-38f, 3.4028235e38f,
      0x1p31f, 0x1p32f, 0x1p63f, 0x1p64f, 0x1p23f};
  const u32 bits = randomBits(), fraction = bits & 0x7fffff;
  const u32 forms[] = {bitsAs<u32>(special[bits % 18]),
                       bits,
                       fraction >> bits % 23,
                       fraction | (bits >> 27) << 23,
                       fraction | (48 + (bits >> 27)) << 23,
                       fraction | (80 + (bits >> 27)) << 23,
                       (bits & 3) | (84 + (bits >> 29)) << 23,
                       fraction | (118 + (bits >> 28)) << 23,
                       fraction | (125 + (bits >> 30)) << 23,
                       bitsAs<u32>(float(bits % 64) / 2)};
  x = bitsAs<float>(forms[randomBits() % 10] ^ u32(randomBits() % 2) << 31);
}

void randomise(u64& x) {
  static const u64 special[] = {0, 1, 31, 32, 33, 63, 64, 1ull << 31, 1ull << 32, 1ull << 63};
  x = randomBits() % 4 ? randomBits() >> randomBits() % 64 : special[randomBits() % 10];
  if (randomBits() % 2) x = -x;
}

template <class T> bool isRight(T result, T wanted, int) { return result == wanted; }

bool isRight(float result, float wanted, int ulps) {
  if (wanted != wanted || result != result) return wanted != wanted && result != result;
  const i64 distance = llabs(i64(bitsAs<u32>(result)) - bitsAs<u32>(wanted));
  return distance <= ulps;
}

template <class In, class Out, class Reference>
void check(const char* name, void (*kernel)(const In*, Out*), int ulps, Reference reference) {
  std::vector<In> in(3 * COUNT);
  std::vector<Out> out(COUNT);
  for (In& x : in) randomise(x);
  // Sums and fused products that nearly cancel.
  for (int i = 0; i < COUNT; i += 8) in[3 * i + 2] = -(in[3 * i] * in[3 * i + 1]), in[3 * i + 4] = -in[3 * i + 3];
  In* deviceIn;
  Out* deviceOut;
  cudaMalloc(&deviceIn, in.size() * sizeof(In));
  cudaMalloc(&deviceOut, out.size() * sizeof(Out));
  cudaMemcpy(deviceIn, in.data(), in.size() * sizeof(In), cudaMemcpyHostToDevice);
  kernel<<<COUNT / 128, 128>>>(deviceIn, deviceOut);
  int wrong = cudaMemcpy(out.data(), deviceOut, out.size() * sizeof(Out), cudaMemcpyDeviceToHost) ? COUNT : 0;
  for (int i = 0; i < COUNT; i++) {
    const Out wanted = Out(reference(in[3 * i], in[3 * i + 1], in[3 * i + 2]));
    if (isRight(out[i], wanted, ulps) || wrong++ >= 3) continue;
    printf("  %s(%La, %La, %La) is %La, not %La\n", name, (long double)in[3 * i], (long double)in[3 * i + 1],
           (long double)in[3 * i + 2], (long double)out[i], (long double)wanted);
  }
  printf("%s: %d wrong\n", name, wrong);
  cudaFree(deviceIn);
  cudaFree(deviceOut);
}

template <class T> T saturated(float x, T least, T greatest, T ofNan) {
  return x != x ? ofNan : x <= (long double)least ? least : x >= (long double)greatest ? greatest : T(x);
}

float kahanStep(float a, float b) {
  volatile float sum = a + b, part = sum - a;
  return part - b;
}

// These are long enough to be tried with the hardware's arithmetic first.
#define BOTH __host__ __device__
BOTH float products(float a, float b, float c) { return ((a - b) * (b + c) - a * c) * (a * b * c); }
BOTH float regroupable(float a, float b, float c) {
  return (((a + b) - a) - b) + ((-c + (c + a)) - a) + (b * c - b * a);
}
BOTH float identities(float a, float b, float c, int zero) {
  return (a * zero + (b - b)) * 2.0f * 0.5f + (c + 0.0f) * -0.0f;
}
BOTH float polynomial(float a, float b) { return a * (b * (a * (a * 1e-30f + 3e-20f) - 0.25f) + 1e-37f) * 1e-3f; }
BOTH float fusedRow(float a, float b, float c) { return fmaf(fmaf(a, b, c), fmaf(a, -b, 1.0f), fmaf(b, c, a * c)); }
BOTH float choices(float a, float b, float c) { return (a * b < c ? fabsf(a) : sqrtf(c)) * (b - c) * (a / c) + a * a; }

// A denormal that was flushed would never grow.
BOTH float shrinksAndGrows(float a, float b) {
  float sum = 0, x = a;
  for (int turn = int(fabsf(b) < 8) * 40; turn > 0; turn--) sum += (x *= 0.0625f) * b;
  if (x != 0)
    while (fabsf(x) < 1) x *= 1024;
  return x + sum;
}

// Each thread reads back its own two floats, in a loop whose length the compiler does not know.
__device__ float tiled(float a, float b, float c) {
  __shared__ float tile[128][2];
  tile[threadIdx.x][0] = a;
  tile[threadIdx.x][1] = b;
  __syncthreads();
  float sum = -0.0f;
  for (unsigned k = 0; k <= gridDim.y; k++) sum += tile[threadIdx.x][k] * c;
  return sum;
}

BOTH int limits(float a) {
  return (a < 1.5f) + 2 * (a <= 2.0f) + 4 * (a > -3.0f) + 8 * (a >= 0.5f) + 16 * (a < 0x1p-100f) + 32 * (a >= -3e38f);
}

BOTH float clamped(float a, float b) {
  return b < 0 ? (a > 3.0f ? 3.0f : a) : b > 1 ? (a < -2.0f ? -2.0f : a) : a <= 1.0f ? a : 1.0f;
}
BOTH float larger(float a, float b, float c) { return (a * c < b * c ? b * c : a * c) * 2.0f * 0.5f; }

// Each row is a name, the types of the operands a, b and c and of the result, the error, and the value on each side.
// clang-format off
#define OPERATIONS(ROW) \
  ROW(add, float, float, 0, a + b, a + b) \
  ROW(multiply, float, float, 0, a * b, a * b) \
  ROW(timesZero, float, float, 0, a * 0.0f + (b - b), a * 0.0f + (b - b)) \
  ROW(lostPart, float, float, 0, ((a + b) - a) - b, kahanStep(a, b)) \
  ROW(longProducts, float, float, 0, products(a, b, c), products(a, b, c)) \
  ROW(longSums, float, float, 0, regroupable(a, b, c), regroupable(a, b, c)) \
  ROW(noIdentities, float, float, 0, identities(a, b, c, blockDim.y - 1), identities(a, b, c, 0)) \
  ROW(smallConstants, float, float, 0, polynomial(a, b), polynomial(a, b)) \
  ROW(longFused, float, float, 0, fusedRow(a, b, c), fusedRow(a, b, c)) \
  ROW(longChoices, float, float, 0, choices(a, b, c), choices(a, b, c)) \
  ROW(loops, float, float, 0, shrinksAndGrows(a, b), shrinksAndGrows(a, b)) \
  ROW(throughTile, float, float, 0, tiled(a, b, c), a * c + b * c) \
  ROW(zeroTest, float, int, 0, (a * b != 0) + 2 * (a / (b + c) == 0), (a * b != 0) + 2 * (a / (b + c) == 0)) \
  ROW(nearLimits, float, int, 0, limits(a), limits(a)) \
  ROW(clamps, float, float, 0, clamped(a, b), clamped(a, b)) \
  ROW(largerZero, float, float, 0, larger(a, b, c), larger(a, b, c)) \
  ROW(divide, float, float, 0, a / b, a / b) \
  ROW(root, float, float, 0, sqrtf(a), sqrtf(a)) \
  ROW(fused, float, float, 0, fmaf(a, b, c), fmaf(a, b, c)) \
  ROW(rest, float, float, 0, fmodf(a, b), fmodf(a, b)) \
  ROW(parts, float, float, 0, ldexpf(a, ilogbf(b) % 200), ldexpf(a, (b == b ? ilogbf(b) : -2147483647 - 1) % 200)) \
  ROW(down, float, float, 0, floorf(a), floorf(a)) \
  ROW(up, float, float, 0, ceilf(a), ceilf(a)) \
  ROW(inward, float, float, 0, truncf(a), truncf(a)) \
  ROW(even, float, float, 0, rintf(a), rintf(a)) \
  ROW(outward, float, float, 0, roundf(a), roundf(a)) \
  ROW(order, float, int, 0, (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * !c + 32 * (a != a), \
      (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * !c + 32 * (a != a)) \
  ROW(toInt, float, int, 0, int(a), saturated<int>(a, -2147483647 - 1, 2147483647, 0)) \
  ROW(toUnsigned, float, u32, 0, u32(a), saturated<u32>(a, 0, ~0u, 0)) \
  ROW(toLong, float, i64, 0, i64(a), saturated<i64>(a, 1ull << 63, ~0ull >> 1, 1ull << 63)) \
  ROW(toUnsignedLong, float, u64, 0, u64(a), saturated<u64>(a, 0, ~0ull, 1ull << 63)) \
  ROW(throughHalf, float, float, 0, __half2float(__float2half(a)), __half2float(__float2half(a))) \
  ROW(ofLong, u64, float, 0, float(i64(a)), float(i64(a))) \
  ROW(ofUnsignedLong, u64, float, 0, float(a), float(a)) \
  ROW(ofUnsigned, u64, float, 0, float(u32(a)), float(u32(a))) \
  ROW(longSum, u64, u64, 0, a * b + c - (i64(a) < i64(b)) + 2 * (a < c), a * b + c - (i64(a) < i64(b)) + 2 * (a < c)) \
  ROW(longQuotient, u64, u64, 0, a / b + 3 * (a % b), b ? a / b + 3 * (a % b) : -4) \
  ROW(signedQuotient, u64, u64, 0, i64(a) / i64(b) + 3ull * (i64(a) % i64(b)), \
      !b ? -4 : b == ~0ull ? -a : i64(a) / i64(b) + 3ull * (i64(a) % i64(b))) \
  ROW(intQuotient, u64, u32, 0, int(a) / int(b) + 3u * (int(a) % int(b)), \
      !int(b) ? -4 : int(b) == -1 ? -u32(a) : int(a) / int(b) + 3u * (int(a) % int(b))) \
  ROW(longShifts, u64, u64, 0, (a << b % 80) + 3 * (a >> b % 80) + 5 * u64(i64(a) >> b % 80), \
      b % 80 > 63 ? 5 * u64(i64(a) >> 63) : (a << b % 80) + 3 * (a >> b % 80) + 5 * u64(i64(a) >> b % 80)) \
  ROW(intShifts, u64, u32, 0, (u32(a) << b % 40) + 3 * (u32(a) >> b % 40) + 5u * (int(a) >> b % 40), \
      b % 40 > 31 ? 5u * (int(a) >> 31) : (u32(a) << b % 40) + 3 * (u32(a) >> b % 40) + 5u * (int(a) >> b % 40)) \
  ROW(highProducts, u64, u64, 0, __umul64hi(a, b) + 3ull * __mul64hi(a, c), \
      u64(__int128_t(__uint128_t(a) * b >> 64)) + 3 * u64(__int128_t(i64(a)) * i64(c) >> 64)) \
  ROW(inverseRoot, float, float, 2, rsqrtf(a), 1 / sqrtl(a)) \
  ROW(quickInverseRoot, float, float, 2, rsqrtf(-(-a * 2 * 0.5f) * 2), 1 / sqrtl(a * 2 * 0.5f * 2)) \
  ROW(quickExponential, float, float, 2, expf(-(-a * 2 * 0.5f) * 2), expl(a * 2 * 0.5f * 2)) \
  ROW(quickLogarithm, float, float, 1, logf(-(-a * 2 * 0.5f) * 2), logl(a * 2 * 0.5f * 2)) \
  ROW(hypotenuse, float, float, 3, hypotf(a, b), hypotl(a, b)) \
  ROW(exponential, float, float, 2, expf(a), expl(a)) \
  ROW(powerOfTwo, float, float, 2, exp2f(a), exp2l(a)) \
  ROW(powerOfTen, float, float, 2, exp10f(a), powl(10, a)) \
  ROW(hyperbolic, float, float, 2, tanhf(a), tanhl(a)) \
  ROW(errorFunction, float, float, 2, erff(a), erfl(a)) \
  ROW(logarithm, float, float, 1, logf(a), logl(a)) \
  ROW(binaryLogarithm, float, float, 1, log2f(a), log2l(a)) \
  ROW(commonLogarithm, float, float, 2, log10f(a), log10l(a)) \
  ROW(power, float, float, 4, powf(a, b), pow(double(a), double(b))) \
  ROW(wholePower, u64, float, 0, powf(float(a % 16), float(b % 6)), powl(a % 16, b % 6)) \
  ROW(sine, float, float, 2, sinf(a), sinl(a)) \
  ROW(cosine, float, float, 2, cosf(a), cosl(a)) \
  ROW(tangent, float, float, 4, tanf(a), tanl(a)) \
  ROW(arcsine, float, float, 2, asinf(a), asinl(a)) \
  ROW(arccosine, float, float, 2, acosf(a), acosl(a)) \
  ROW(arctangent, float, float, 2, atanf(a), atanl(a)) \
  ROW(angle, float, float, 3, atan2f(a, b), atan2l(a, b))
// clang-format on

#define KERNEL(name, In, Out, ulps, onDevice, onHost)       \
  __global__ void name(const In* in, Out* out) {            \
    int i = blockIdx.x * blockDim.x + threadIdx.x;          \
    In a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2]; \
    out[i] = onDevice;                                      \
  }
OPERATIONS(KERNEL)

int main() {
#define CHECK(name, In, Out, ulps, onDevice, onHost) check(#name, name, ulps, [](In a, In b, In c) { return onHost; });
  OPERATIONS(CHECK)
}
