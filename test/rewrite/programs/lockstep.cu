// Warp code that counts on lockstep, with the volatile reached in each way that programs reach it. Each kernel leaves
// the inclusive prefix sums of 1..32, and the program prints a checksum of them.
#include <cstdio>

#define STEPS(step) step(1) step(2) step(4) step(8) step(16)

__managed__ int sums[32];

__device__ void begin(int* s) {
  s[threadIdx.x] = 0;
  s[32 + threadIdx.x] = threadIdx.x + 1;
  __syncthreads();
}

__global__ void pointer() {
  __shared__ int s[64];
  begin(s);
  volatile int *unused = s, *v = s + 32;
  int t = threadIdx.x + (unused - s);
#define ADD(d) v[t] += v[t - d];
  STEPS(ADD)
  sums[t] = v[t];
}

__global__ void cast() {
  __shared__ int s[64];
  begin(s);
  int t = threadIdx.x + 32, sum = s[t];
  for (int d = 1; d < 32; d *= 2) ((volatile int*)s)[t] = sum = sum + ((volatile int*)s)[t - d];
  sums[threadIdx.x] = sum;
}

typedef __volatile__ int Cell;
struct Scanner {
  Cell* cells;
  __device__ int scan(int t) {
    for (int d = 1; d < 32; d *= 2) {
      int other = 0;
      if (t >= d) other = cells[t - d];
      if (t >= d) cells[t] += other;
    }
    return cells[t];
  }
};

__global__ void member() {
  __shared__ int s[64];
  begin(s);
  sums[threadIdx.x] = Scanner{s + 32}.scan(threadIdx.x);
}

template <class Pointer> __device__ void addFrom(Pointer p, int d) {
  auto own = p + threadIdx.x;
  *own = *own + own[-d];
}

__global__ void deduced() {
  __shared__ int s[64];
  begin(s);
  volatile int* v = s + 32;
#define CALL(d) addFrom(v, d);
  STEPS(CALL)
  sums[threadIdx.x] = s[32 + threadIdx.x];
}

// Lanes take turns to sit an iteration out, and must not start the next one early.
__global__ void resting() {
  __shared__ int s[64];
  begin(s);
  volatile int* v = s + 32;
  int t = threadIdx.x, turn = 0, other;
  while (turn < 10) {
    if (turn % 2 == 0) other = v[t - (1 << turn / 2)];
    if (turn % 2 == t % 2) v[t] += other;
    turn++;
  }
  sums[t] = s[32 + t];
}

// The highest thread goes first, and each waits for the one above.
__device__ __volatile __signed__ int turn = 31;
__global__ void spinning() {
  int t = threadIdx.x;
  while (turn != t) {
  }
  sums[t] = (t + 1) * (t + 2) / 2;
  turn = t - 1;
}

int main() {
  void (*kernels[])() = {pointer, cast, member, deduced, resting, spinning};
  for (auto kernel : kernels) {
    kernel<<<1, 32>>>();
    cudaDeviceSynchronize();
    int total = 0;
    for (int& sum : sums) total += sum, sum = 0;
    printf("%d\n", total);
  }
}
