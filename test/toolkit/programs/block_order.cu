// Races between blocks that a GPU always settles the same way.
#include <cstdio>

// The grid's first thread adds up what all blocks wrote, without waiting for them.
__global__ void total(int* parts, int* sum, int round) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  parts[i] = round;
  __syncthreads();
  if (i == 0) {
    for (int at = 0; at < gridDim.x * blockDim.x; at++) *sum += parts[at];
  }
}

// Side by side, the first block would finish last.
__global__ void jobs(unsigned* out, int turns) {
  if (blockIdx.x == 0) {
    unsigned state = 0;
    for (int turn = 0; turn < turns; turn++) state = state * state + 2;
    out[3] = state;
  } else if (blockIdx.x == 1) {
    out[3] = 7;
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
  unsigned* out;
  cudaMallocManaged(&out, 4 * sizeof(unsigned));
  jobs<<<2, 1>>>(out, 50000000);
  cudaDeviceSynchronize();
  printf("%d %u\n", *sum / (12 * 64), out[3]);
}
