// Kernels whose generated code is read by forms.test.ts. None is run.

__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

struct Point {
  float x, y;
};
__global__ void fields(const Point* points, float* out) { out[threadIdx.x] = points[threadIdx.x].y; }

__global__ void shifted(const float* in, float* out, int by) { out[threadIdx.x] = in[(int)threadIdx.x + by]; }

__global__ void tile(const float* in, float* out) {
  __shared__ float s[16][16];
  s[threadIdx.y][threadIdx.x] = in[threadIdx.y * 16 + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * 16 + threadIdx.x] = s[threadIdx.y][3];
}

__global__ void perWarp(const int* starts, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = starts[i / 32];
}

__global__ void escape(float* out, int limit) {
  float x = threadIdx.x;
  int turns = 0;
  for (; turns < limit && x < 100; turns++) x = x * x + 1;
  out[threadIdx.x] = turns;
}

__global__ void carried(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float mine = in[i];
  __syncthreads();
  out[i] = mine;
}

__global__ void counters(const unsigned char* in, int* total) {
  __shared__ int bins[256];
  atomicAdd(&bins[in[threadIdx.x]], 1);
  __syncthreads();
  atomicAdd(total, bins[threadIdx.x]);
}

__global__ void scratch(const int* in, int* out, int n) {
  int local[64];
  for (int k = 0; k < n; k++) local[k] = in[k] + threadIdx.x;
  out[threadIdx.x] = local[in[0]];
}

__global__ void lockstep(int* out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = s[31 - threadIdx.x];
}

__global__ void tally(const int* labels, float* sums) { atomicAdd(&sums[labels[threadIdx.x]], 1.0f); }

__global__ void tallyAndRead(int* counts, int* out) {
  atomicAdd(&counts[threadIdx.x], 1);
  out[threadIdx.x] = counts[threadIdx.x];
}

__global__ void tallyAndSignal(int* counts, int* done) {
  atomicAdd(&counts[threadIdx.x], 1);
  __threadfence();
  *done = 1;
}

__global__ void nearest(const float* points, const float* centres, int count, float* out) {
  const int i = threadIdx.x;
  float best = 0;
  for (int c = 0; c < count; c++) {
    float product = 0;
    for (int f = 0; f < 8; f++) product += points[i * 8 + f] * centres[c * 8 + f];
    best = fmaxf(best, product);
  }
  out[i] = best;
}

__global__ void pixels(const uchar4* in, uchar4* out) {
  const uchar4 pixel = in[threadIdx.x];
  out[threadIdx.x] = make_uchar4(pixel.w + 1, pixel.z + 1, pixel.y + 1, pixel.x + 1);
}

__global__ void neighbours(const int* starts, const int* edges, int* out) {
  int sum = 0;
  for (int e = starts[threadIdx.x]; e < starts[threadIdx.x + 1]; e++) sum += edges[e];
  out[threadIdx.x] = sum;
}

__global__ void butterfly(const int* in, int* out, int distance) { out[threadIdx.x] = in[threadIdx.x ^ distance]; }

__global__ void repeated(float* data, int times) {
  for (int i = 0; i < times; i++) data[threadIdx.x] *= 3;
}

__global__ void ticket(int* next, int* out) { out[threadIdx.x] = atomicAdd(next, 1); }
