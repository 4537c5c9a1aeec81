// Ways of sharing memory that look like faults and are none.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace cg = cooperative_groups;

struct Padded {
  char tag;
  double value;
};

__device__ unsigned blocksDone;
__shared__ int everyKernels[64];

__global__ void lastBlockSums(int* parts, int* total) {
  __shared__ bool isLast;
  parts[blockIdx.x * blockDim.x + threadIdx.x] = 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) isLast = atomicInc(&blocksDone, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (!isLast) return;
  int sum = 0;
  for (unsigned block = 0; block < gridDim.x; block++) sum += parts[block * blockDim.x + threadIdx.x];
  atomicAdd(total, sum);
  if (threadIdx.x == 0) blocksDone = 0;
}

__global__ void locked(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) continue;
  *total += 1;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void oldLockstep(int* total) {
  __shared__ int parts[64];
  parts[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  volatile int* live = parts;
  for (int step = 32; step > 0; step /= 2) live[threadIdx.x] += live[threadIdx.x + step];
  if (threadIdx.x == 0) atomicAdd(total, parts[0]);
}

__global__ void warpsAndTiles(int* total) {
  everyKernels[threadIdx.x] = 1;
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  tile.sync();
  const int sum = cg::reduce(tile, everyKernels[threadIdx.x ^ 7], cg::plus<int>());
  if (tile.thread_rank() == 0) atomicAdd(total, sum);
}

__global__ void equalValues(int* found, int* total) {
  __shared__ int size;
  size = blockDim.x;
  __syncwarp();
  *found = 1;
  if (size == 64 && *found && threadIdx.x == 0) atomicAdd(total, 1);
}

// Row and column k are rewritten with the values that they have, while all threads read them.
__global__ void shortestPaths(int* distance, int k) {
  const int i = blockIdx.x, j = threadIdx.x;
  distance[i * 8 + j] = min(distance[i * 8 + j], distance[i * 8 + k] + distance[k * 8 + j]);
}

__global__ void maximumByLoop(int* best) {
  int old = *best, assumed;
  do {
    assumed = old;
    old = atomicCAS(best, assumed, max(assumed, (int)threadIdx.x));
  } while (old != assumed);
}

__global__ void threadsRetire(int* out) {
  for (unsigned round = 0;; round++) {
    __syncthreads();
    out[threadIdx.x] = round;
    if (round == threadIdx.x % 4) return;
  }
}

__global__ void acrossGrid(int* parts, int* total) {
  parts[blockIdx.x] = 1000 + blockIdx.x;
  cg::this_grid().sync();
  if (threadIdx.x == 0) atomicAdd(total, parts[(blockIdx.x + 1) % gridDim.x] >= 1000);
}

__global__ void oddsAndEnds(Padded* structs, int* total) {
  static int calls;
  const char* text = "abc";
  int own[3] = {1, 2, 3}, *end = &own[3];
  Padded* slot = &structs[threadIdx.x];
  slot->tag = text[threadIdx.x % 3];
  slot->value = 1;
  const Padded copy = *slot;
  atomicAdd(&calls, 1);
  atomicAdd(total, (int)copy.value * end[-3]);
}

// Each turn stages the same table again.
__global__ void restage(const int* table, int* out) {
  __shared__ int staged[32];
  for (int turn = 0; turn < 3; turn++) {
    staged[threadIdx.x] = table[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = staged[31 - threadIdx.x];
  }
}

__global__ void storeBytes(char* bytes) { bytes[blockIdx.x] = 0; }

__global__ void gatherBytes(const char* bytes, int* out) {
  __shared__ char staged[32];
  staged[threadIdx.x] = bytes[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = staged[31 - threadIdx.x];
}

// The C library grows a block behind the program's back.
void copyLongLine(char* device) {
  char text[1000] = {};
  FILE* file = fmemopen(memset(text, 'a', sizeof text), sizeof text, "r");
  size_t room = 8;
  char* line = (char*)malloc(room);
  const size_t length = getline(&line, &room, file);
  cudaMemcpy(device, line, length, cudaMemcpyHostToDevice);
  free(line);
  fclose(file);
}

__global__ void waitForHost(volatile int* flag, const int* message, int* total) {
  while (*flag == 0) continue;
  *total += *message;
}

__global__ void twice(int* values) { values[threadIdx.x] *= 2; }

int main() {
  int *parts, *counters, *pinned;
  cudaMalloc(&parts, 4096);
  cudaMalloc(&counters, 4 * sizeof(int));
  cudaMallocHost(&pinned, 128 * sizeof(int));
  cudaMemset(counters, 0, 4 * sizeof(int));
  int* total = counters;
  lastBlockSums<<<8, 64>>>(parts, total);
  locked<<<4, 40>>>(counters + 1, total);
  oldLockstep<<<2, 64>>>(total);
  warpsAndTiles<<<2, 64>>>(total);
  equalValues<<<8, 64>>>(counters + 2, total);
  maximumByLoop<<<4, 64>>>(counters + 3);
  threadsRetire<<<1, 64>>>(parts);
  void* arguments[] = {&parts, &total};
  cudaLaunchCooperativeKernel((void*)acrossGrid, 4, 32, arguments);

  int distance[64];
  for (int i = 0; i < 64; i++) distance[i] = i % 9 ? i * 7 % 11 + 1 : 0;
  cudaMemcpy(parts, distance, sizeof distance, cudaMemcpyHostToDevice);
  for (int k = 0; k < 8; k++) shortestPaths<<<8, 8>>>(parts, k);

  restage<<<1, 32>>>(parts, parts + 32);
  char* bytes;
  cudaMalloc(&bytes, 1000);
  storeBytes<<<32, 1>>>(bytes);
  gatherBytes<<<1, 32>>>(bytes, parts);
  copyLongLine(bytes);
  cudaFree(bytes);

  Padded* structs;
  cudaMalloc(&structs, 8 * sizeof(Padded));
  oddsAndEnds<<<1, 8>>>(structs, total);

  pinned[0] = 0;
  waitForHost<<<1, 1>>>(pinned, pinned + 1, total);
  pinned[1] = 100;
  *(volatile int*)pinned = 1;
  cudaDeviceSynchronize();

  // Each stream has its own quarter of the same two buffers.
  cudaStream_t streams[4];
  for (int s = 0; s < 4; s++) {
    cudaStreamCreate(&streams[s]);
    for (int i = 0; i < 32; i++) pinned[32 * s + i] = 1;
    cudaMemcpyAsync(parts + 32 * s, pinned + 32 * s, 128, cudaMemcpyHostToDevice, streams[s]);
    twice<<<1, 32, 0, streams[s]>>>(parts + 32 * s);
    cudaMemcpyAsync(pinned + 32 * s, parts + 32 * s, 128, cudaMemcpyDeviceToHost, streams[s]);
  }
  int sum = 0, result;
  for (int s = 0; s < 4; s++) {
    cudaStreamSynchronize(streams[s]);
    sum += pinned[32 * s];
  }
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d %d\n", result, sum);
  cudaFree(structs);
  cudaFree(parts);
  cudaFree(counters);
  cudaFreeHost(pinned);
}
