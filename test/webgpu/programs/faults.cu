// Runs the scenario that its argument names, and prints the errors that the program then sees.
#include <unistd.h>

#include <cassert>
#include <cstdio>
#include <string>

__global__ void store(int* values, int index) { values[index] = 7; }

__global__ void insist(int limit) { assert(threadIdx.x != limit); }

__global__ void giveUp() { __trap(); }

__global__ void useShared(int* out, int last) {
  extern __shared__ int words[];
  words[last - threadIdx.x] = 7;
  __syncthreads();
  *out = words[last];
}

// Zero is its own successor, so from there it never ends.
__global__ void wander(unsigned* out, unsigned state) {
  while (state != 1) state = state * state * 5 + state * 2;
  *out = state;
}

void report(int* memory) {
  int value = 0;
  const cudaError_t status = cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost);
  printf("%s %d\n", cudaGetErrorName(status), status ? 0 : value);
  fflush(stdout);
}

int main(int, char** arguments) {
  const std::string scenario = arguments[1];
  int *memory, onHost;
  cudaMalloc(&memory, 64);
  if (scenario == "null") store<<<1, 1>>>(nullptr, 3);
  if (scenario == "far") store<<<1, 1>>>(memory, 1 << 28);
  if (scenario == "misaligned") store<<<1, 1>>>((int*)((char*)memory + 1), 0);
  if (scenario == "assert") insist<<<1, 64>>>(41);
  if (scenario == "trap") giveUp<<<2, 2>>>();
  if (scenario == "foreign") store<<<1, 1>>>(&onHost, 0);
  if (scenario == "shifted") {
    for (int count = 0; count < 2; count++) cudaMalloc(&memory, 1 << 20);
    store<<<1, 1>>>(memory - 1000, 1000);
  }
  if (scenario == "shared") {
    cudaFuncSetAttribute(useShared, cudaFuncAttributeMaxDynamicSharedMemorySize, 200000);
    for (int turn = 0; turn < 2; turn++) useShared<<<1, 32, 200000>>>(memory, 49999);
  }
  if (scenario == "pause" || scenario == "endless") {
    store<<<1, 1>>>(memory, 0);
    if (scenario == "endless") wander<<<1, 1>>>((unsigned*)memory, 0);
    puts("started");
    fflush(stdout);
    if (scenario == "pause") getchar();
  }
  report(memory);
  cudaDeviceReset();
  cudaMalloc(&memory, 64);
  store<<<1, 1>>>(memory, 0);
  report(memory);
}
