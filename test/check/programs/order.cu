// Races, barriers, masks and streams, each gone wrong in one way. Each guilty line names its kind.
#include <cstdio>

__global__ void transpose(float* out) {
  __shared__ float tile[8][8];
  tile[threadIdx.y][threadIdx.x] = threadIdx.x;
  out[threadIdx.y * 8 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];  // shared-race
}

__global__ void reduceInWarp(int* out) {
  extern __shared__ int parts[];
  parts[threadIdx.x] = threadIdx.x;
  __syncthreads();
  for (int step = 16; step > 0; step /= 2)
    if (threadIdx.x < step) parts[threadIdx.x] += parts[threadIdx.x + step];  // shared-race
  if (threadIdx.x == 0) *out = parts[0];
}

__global__ void clearThenCount(int* out) {
  __shared__ int bins[64];
  bins[threadIdx.x] = 0;
  atomicAdd(&bins[threadIdx.x / 8], 1);  // shared-race
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}

__global__ void countThenRead(int* out) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, 1);
  out[threadIdx.x] = total;  // shared-race
}

__global__ void syncOnlyWarp(int* out) {
  __shared__ char marks[64];
  marks[threadIdx.x] = threadIdx.x + 1;
  __syncwarp();
  out[threadIdx.x] = marks[63 - threadIdx.x];  // shared-race
}

__global__ void shiftInPlace(int* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int next = values[i + 1];
  __syncthreads();
  values[i] = next + i + 1;  // global-race
}

__global__ void handOverWithoutFence(int* parts, unsigned* done, int* out) {
  parts[blockIdx.x] = blockIdx.x + 1000;
  if (atomicInc(done, gridDim.x) != gridDim.x - 1) return;
  for (unsigned block = 0; block < gridDim.x; block++) *out += parts[block];  // global-race
}

// The input is all zeros, so the missing barrier does no harm in this run.
__global__ void refillTile(const int* in, int* out) {
  __shared__ int tile[32];
  for (int first = 0; first < 64; first += 32) {
    tile[threadIdx.x] = in[first + threadIdx.x];  // shared-race
    __syncthreads();
    out[threadIdx.x] += tile[31 - threadIdx.x];
  }
}

__global__ void firstStoreChangesNothing(int* out) {
  __shared__ int winner;
  if (threadIdx.x == 0) winner = 0;
  __syncthreads();
  if (threadIdx.x % 32 == 0) winner = threadIdx.x;  // shared-race
  __syncthreads();
  out[threadIdx.x] = winner;
}

__global__ void countThroughVolatile(volatile int* total) {
  *total = *total + 1;  // global-race
}

__device__ void meet() {
  __syncthreads();  // divergent-barrier
}

__global__ void skipBarrier(int* out) {
  if (threadIdx.x % 2) meet();
  out[threadIdx.x] = 1;
}

__global__ void twoBarriers(int* out) {
  if (threadIdx.x < 32) {
    out[threadIdx.x] = 2;
    __syncthreads();  // divergent-barrier
  } else {
    __syncthreads();
    out[threadIdx.x] = 3;
  }
}

__global__ void fewerTurns(int* out) {
  for (int i = threadIdx.x; i < 100; i += 64) {
    __syncthreads();  // divergent-barrier
    out[i] = i;
  }
}

__global__ void maskTooWide(int* out) {
  int value = threadIdx.x;
  if (threadIdx.x < 16) value = __shfl_down_sync(0xffffffff, value, 1);  // bad-warp-mask
  out[threadIdx.x] = value;
}

__global__ void sourceOutsideMask(int* out) {
  out[threadIdx.x] = __shfl_sync(0xffff, threadIdx.x, 20);  // bad-warp-mask
}

__global__ void produce(int* out, int value) { out[threadIdx.x] = value; }

__global__ void consume(const int* in, int* out) {
  out[threadIdx.x] = in[threadIdx.x];  // missing-synchronisation
}

__global__ void consumeUpload(const int* in, int* out) {
  out[threadIdx.x] = in[threadIdx.x];  // missing-synchronisation
}

int main() {
  int *out, *other, *managed, *pinned;
  unsigned* done;
  cudaMalloc(&out, 1024);
  cudaMalloc(&other, 1024);
  cudaMalloc(&done, sizeof *done);
  cudaMallocManaged(&managed, 1024);
  cudaMallocHost(&pinned, 1024);
  cudaMemset(done, 0, sizeof *done);
  cudaMemset(out, 0, 1024);
  cudaMemset(other, 0, 1024);
  refillTile<<<1, 32>>>(other, out);
  firstStoreChangesNothing<<<1, 64>>>(out);
  countThroughVolatile<<<4, 1>>>(out);
  fewerTurns<<<1, 64>>>(out);
  transpose<<<1, dim3(8, 8)>>>((float*)out);
  reduceInWarp<<<1, 32, 128>>>(out);
  clearThenCount<<<1, 64>>>(out);
  countThenRead<<<1, 64>>>(out);
  syncOnlyWarp<<<1, 64>>>(out);
  shiftInPlace<<<4, 32>>>(out);
  handOverWithoutFence<<<8, 1>>>(other, done, out);
  skipBarrier<<<1, 64>>>(out);
  twoBarriers<<<1, 64>>>(out);
  maskTooWide<<<1, 32>>>(out);
  sourceOutsideMask<<<1, 16>>>(out);

  cudaStream_t first, second;
  cudaEvent_t early;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&early);
  cudaEventRecord(early, first);
  produce<<<1, 32, 0, first>>>(other, 5);
  cudaStreamWaitEvent(second, early, 0);
  consume<<<1, 32, 0, second>>>(other, out);
  cudaDeviceSynchronize();

  cudaMemcpyAsync(other, pinned, 128, cudaMemcpyHostToDevice, first);
  consumeUpload<<<1, 32, 0, second>>>(other, out);
  pinned[3] = 1;  // missing-synchronisation
  cudaDeviceSynchronize();

  produce<<<1, 32, 0, first>>>(managed, 7);
  cudaStreamSynchronize(second);
  printf("%d\n", managed[5] * 0 + (managed[6] > 7));  // missing-synchronisation
  cudaDeviceSynchronize();

  produce<<<1, 32>>>(managed, 7);
  printf("%d\n", managed[8]);  // missing-synchronisation
  cudaDeviceReset();
}
