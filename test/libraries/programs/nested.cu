// CUB's device-wide algorithms in a kernel come after the kernels that it has launched.
#include <cub/cub.cuh>

#include "check.h"

__global__ void count(int* values) { values[threadIdx.x] = threadIdx.x; }

__global__ void countAndSum(int* values, int* sum, char* storage, size_t bytes) {
  count<<<1, 100>>>(values);
  cub::DeviceReduce::Sum(storage, bytes, values, sum, 100);
}

int main() {
  int *values = zeroed<int>(100), *sum = zeroed<int>(1);
  size_t bytes;
  cub::DeviceReduce::Sum(nullptr, bytes, values, sum, 100);
  countAndSum<<<1, 1>>>(values, sum, zeroed<char>(bytes), bytes);
  EXPECT(forAll(1, [=](int) { return *sum == 4950; }));
  return report();
}
