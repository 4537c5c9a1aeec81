// What every generated kernel shares: its parameters, the functions that it may call, and the host code that runs it
// and prints a hash of each array that it can write.

#include <cstdio>
#include <cstdlib>

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;

const int MOST_THREADS = 1024, SLOTS = 8, INPUT_BYTES = 65536, COUNTERS = 128;

struct Record {
  i32 count;
  u8 tag;
  i16 parts[3];
  u64 key;

  __device__ void mix(u32 value) {
    key = key * 31 + value + tag;
    parts[value % 3] ^= (i16)value;
  }
};

struct Arrays {
  const u8* input;
  u8* bytes;
  u64* wide;
  u32* counters;
  u32* spread;
  uint2* pairs;
  f32* sums;
};

__constant__ u32 primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

template <class T> __device__ T bounded(T x) { return x > 10000 ? T(10000) : x < -10000 ? T(-10000) : x; }

template <class T> __device__ const T& larger(const T& a, const T& b) { return a < b ? b : a; }

template <class T> __device__ void exchange(T& a, T& b) {
  T kept = a;
  a = b;
  b = kept;
}

__device__ inline i32 lowestBit(u32 bits, i32 otherwise) {
  if (bits % 5 == 0) return otherwise;
  for (i32 bit = 0; bit < 6; bit++) {
    if (bits >> bit & 1) return bit;
  }
  return -1;
}

__device__ inline Record recordOf(u32 a, u64 b) {
  Record record = {(i32)a, (u8)b, {1, (i16)a, 3}, b};
  if (a & 1) return record;
  record.tag++;
  return record;
}

__device__ inline void atomicMultiply(u32* address, u32 factor) {
  u32 old = 0, assumed;
  do {
    assumed = old;
    old = atomicCAS(address, assumed, assumed * (factor | 1));
  } while (old != assumed);
}

template <class T> struct Buffer {
  T* device;
  int count;

  explicit Buffer(int count, bool isRandom = true) : count(count) {
    cudaMallocManaged(&device, count * sizeof(T));
    u64 state = count;
    for (int at = 0; at < count; at++) {
      state = state * 6364136223846793005ull + 1442695040888963407ull;
      device[at] = isRandom ? (T)(state >> 29) : 0;
    }
  }

  ~Buffer() { cudaFree(device); }

  u32 hash() const {
    u64 sum = 0;
    for (int at = 0; at < count; at++) sum = (sum ^ sum >> 31) * 1000003 + device[at];
    return (u32)(sum ^ sum >> 32);
  }
};

struct Trial {
  Buffer<u8> input{INPUT_BYTES}, bytes{MOST_THREADS * SLOTS};
  Buffer<u32> words{MOST_THREADS * SLOTS}, counters{COUNTERS}, spread{MOST_THREADS * 4}, sums{16, false};
  Buffer<u64> wide{MOST_THREADS * SLOTS}, results{MOST_THREADS}, pairs{MOST_THREADS};

  Arrays arrays() {
    return {input.device,  bytes.device,         wide.device,      counters.device,
            spread.device, (uint2*)pairs.device, (f32*)sums.device};
  }

  void report(const char* launch) {
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) exit(1);
    printf("%s results %08x words %08x bytes %08x wide %08x counters %08x spread %08x pairs %08x sums %08x", launch,
           results.hash(), words.hash(), bytes.hash(), wide.hash(), counters.hash(), spread.hash(), pairs.hash(),
           sums.hash());
  }
};

// A launch through a pointer is not among those that a kernel is specialised for. It ends the kernel's line.
void tryUnforeseen(void (*kernel)(Arrays, u32*, u32*, u64*, i32), dim3 grid, dim3 block, i32 n) {
  Trial t;
  kernel<<<grid, block>>>(t.arrays(), t.words.device, t.words.device, t.results.device, n);
  t.report("; in other blocks");
  printf("\n");
  fflush(stdout);
}
