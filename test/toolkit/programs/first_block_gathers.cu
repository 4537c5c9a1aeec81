// The grid's first thread adds up what all blocks wrote, without waiting for them.
#include <cstdio>

__global__ void total(int* parts, int* sum, int round) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  parts[i] = round;
  __syncthreads();
  if (i == 0) {
    for (int at = 0; at < gridDim.x * blockDim.x; at++) *sum += parts[at];
  }
}

int main() {
  int *parts, *sum;
  cudaMalloc(&parts, 12 * 64 * sizeof(int));
  cudaMallocManaged(&sum, sizeof(int));
  *sum = 0;
  for (int round = 1; round <= 100; round++) {
    total<<<12, 64>>>(parts, sum, round);
    cudaDeviceSynchronize();
  }
  printf("%d\n", *sum / (12 * 64));
}
