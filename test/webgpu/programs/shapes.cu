// Kernels whose WGSL is kept as snapshots: between them they need every transformation.
struct Cell {
  Cell* next;
  short weight;
};

__global__ void saxpy(int n, float a, const float* x, float* y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) y[i] += a * x[i];
}

__global__ void earlyReturn(const unsigned char* in, unsigned* out, size_t n) {
  extern __shared__ unsigned sums[];
  if (threadIdx.x >= n) return;
  sums[threadIdx.x] = in[threadIdx.x];
  for (unsigned step = 1; step < n; step *= 2) {
    __syncthreads();
    if (threadIdx.x % (2 * step) == 0 && threadIdx.x + step < n) sums[threadIdx.x] += sums[threadIdx.x + step];
  }
  if (threadIdx.x == 0) atomicAdd(out, sums[0]);
}

__global__ void oddLanes(int* values) {
  if (threadIdx.x % 2) values[threadIdx.x] = __shfl_xor_sync(__activemask(), values[threadIdx.x], 2);
}

__global__ void walk(const Cell* cell, long long* total) {
  for (; cell; cell = cell->next) *total += cell->weight;
}

__global__ void radii(const float* x, const float* y, float* out, int width, int height) {
  const float a = threadIdx.x < width ? x[threadIdx.x] : 0, b = threadIdx.y < height ? y[threadIdx.y] : 0;
  out[threadIdx.y * blockDim.x + threadIdx.x] = sqrtf((a - 1) * (a - 1) + b * b);
}
