// Thrust and CUB in a program that is built for per-thread default streams.
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

#include <cub/cub.cuh>

#include "check.h"

__global__ void slowlySet(int* where, int value) {
  for (const long long start = clock64(); clock64() - start < 20000000;) continue;
  *where = value;
}

int main() {
  constexpr int N = 1 << 20;
  thrust::device_vector<int> values(N, 1);
  int *first = values.data().get(), *sum = zeroed<int>(1);
  slowlySet<<<1, 1>>>(first, 2);
  EXPECT(thrust::reduce(values.begin(), values.end()) == N + 1);

  size_t bytes = 1;
  slowlySet<<<1, 1>>>(first, 3);
  cub::DeviceReduce::Sum(&bytes, bytes, first, sum, N);
  cudaStreamSynchronize(0);
  EXPECT(*sum == N + 2);

  // Reading an element is a copy, which comes after the work of the legacy stream.
  slowlySet<<<1, 1, 0, cudaStreamLegacy>>>(first, 4);
  EXPECT(values[0] == 4);
  return report();
}
