// What __CUDA_ARCH__ may change: bodies, constants, type names, qualifiers, and whole declarations.
#include <cstdio>

#ifdef __CUDA_ARCH__
#include <cstdint>
#define TABLE __constant__
#define BOTH __host__ __device__
#else
#define TABLE
#define BOTH
#endif

namespace tuning {
#if __CUDA_ARCH__ >= 200
const int width = 8;
typedef std::int16_t Word;
template <class T = int> __device__ T onlyHere() { return 100; }
constexpr __host__ __device__ int depth() { return 3; }
#else
const int width = 2;
typedef long long Word;
__device__ int onlyHere() { return 0; }
constexpr __host__ __device__ int depth() { return 1; }
#endif
const int area = width * width;
}  // namespace tuning
using namespace tuning;

TABLE int table[2] = {10, 20};
__device__ int scale = width;

BOTH int describe() {
  char cells[area + depth()];
  return sizeof cells * 10 + sizeof(Word) + table[1] * 1000;
}

struct Side {
  int value;
  __host__ __device__ int get() const;
#ifdef __CUDA_ARCH__
  __device__ int extra() const { return onlyHere(); }
#endif
};

int Side::get() const {
#ifdef __CUDA_ARCH__
  return value + extra();
#else
  return -1;
#endif
}

template <class F> __global__ void run(int* out, F f) {
#ifdef __CUDA_ARCH__
  out[0] = describe(), out[1] = Side{5}.get(), out[2] = f() * scale, out[3] = __LINE__;
#endif
}

static int announce(int value) { return printf("start %d\n", value); }
int announced = announce(width);

int main() {
  int* out;
  cudaMallocManaged(&out, 4 * sizeof(int));
  auto where = [] __host__ __device__() { return width; };
  run<<<1, 1>>>(out, where);
  cudaDeviceSynchronize();
  printf("device %d %d %d %d\n", out[0], out[1], out[2], out[3]);
  printf("host %d %d %d\n", describe(), Side{5}.get(), where());
}
