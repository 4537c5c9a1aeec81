// Faults of memory in the forms that real programs give them. Each guilty line names its kind.
#include <cstdio>
#include <cstring>
#include <vector>

struct Particle {
  float position[3];
  int hits;
};

struct Tables {
  int first[8], second[8];
};

__device__ int table[16];
__constant__ float weights[4];
int hostTable[32];

__device__ int peek(const int* values, int index) {
  return values[index];  // local-out-of-bounds
}

template <class T> __device__ T neighbour(const T* tile, int index) {
  return tile[index + 1];  // shared-out-of-bounds
}

__global__ void localThroughPointer(int* out, int index) {
  int own[5] = {1, 2, 3, 4, 5};
  *out = peek(own, index);
}

__global__ void localFarAway(int* out, int index) {
  int grid[4][4] = {};
  Tables tables = {};
  grid[index][0] = 1;           // local-out-of-bounds
  tables.first[index / 5] = 2;  // local-out-of-bounds
  *out = grid[index % 4][1] + tables.second[index % 8];
}

template <class T> __global__ void sharedThroughPointer(T* out) {
  __shared__ T tile[32], other[32];
  tile[threadIdx.x] = other[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = neighbour(tile, threadIdx.x) + other[0];
}

__global__ void sharedRowsAndMembers(int* out) {
  __shared__ int tile[4][8];
  __shared__ Tables tables;
  tile[threadIdx.y][threadIdx.x] = 1;
  if (threadIdx.y == 0) tables.first[threadIdx.x] = tables.second[threadIdx.x] = 1;
  __syncthreads();
  int sum = tile[threadIdx.y % 2][threadIdx.x + 1];  // shared-out-of-bounds
  sum += tables.first[threadIdx.x + 1];              // shared-out-of-bounds
  out[threadIdx.y * 8 + threadIdx.x] = sum;
}

__global__ void beforeDynamicShared(int* out) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = staged[(int)threadIdx.x - 1];  // shared-out-of-bounds
}

__global__ void variables(int* out, int index) {
  table[index] = 1;                // global-out-of-bounds
  *out = (int)weights[index / 4];  // global-out-of-bounds
}

__global__ void variableThroughPointer(int index) {
  int* entries = table;
  entries[index] = 1;  // global-out-of-bounds
}

__global__ void farPastDynamicShared(int index) {
  extern __shared__ int staged[];
  staged[index] = 1;  // shared-out-of-bounds
}

__global__ void localBesideSwitch(int* out, int index) {
  int own[4] = {1, 2, 3, 4};
  int other = 0;
  const int* entries = &own[0];
  switch (index) {
    case 0: int passedBy[2];
    default: other = passedBy[0] = 1;
  }
  *out = entries[index] + other;  // local-out-of-bounds
}

__global__ void unwrittenBytes(int* out) {
  __shared__ bool marks[32];
  if (threadIdx.x % 4) marks[threadIdx.x] = true;
  __syncthreads();
  out[threadIdx.x] = marks[threadIdx.x];  // uninitialised-shared
}

__global__ void readCopyOfUnwritten(int* out, const int* in) {
  out[threadIdx.x] = in[threadIdx.x];  // uninitialised-global
}

__global__ void kernelsHeap(int* out, int index) {
  int* own = new int[4]();
  own[index] = 1;  // global-out-of-bounds
  delete[] own;
  *out = own[0];  // use-after-free
}

__global__ void copyStructs(Particle* to, const Particle* from) {
  to[threadIdx.x] = from[threadIdx.x + 1];  // global-out-of-bounds
}

__global__ void copyBytes(char* to, const char* from, int count) {
  memcpy(to, from, count);  // global-out-of-bounds
}

__global__ void countPastEnd(int* bins) {
  atomicAdd(&bins[threadIdx.x], 1);  // global-out-of-bounds
}

__global__ void countUnwritten(int* total) {
  atomicAdd(total, 1);  // uninitialised-global
}

__global__ void readUnwritten(int* out, const int* in) {
  out[threadIdx.x] = in[threadIdx.x];  // uninitialised-global
}

__global__ void staleShared(int* out) {
  extern __shared__ int staged[];
  if (blockIdx.x == 0) staged[0] = 1;
  out[blockIdx.x] = staged[0];  // uninitialised-shared
}

__global__ void storeMisaligned(char* bytes) {
  *reinterpret_cast<double*>(bytes + 4) = 1;  // misaligned
}

__global__ void useHostArray(int* values) {
  values[threadIdx.x] = 1;  // host-pointer-on-device
}

__global__ void followHostPointer(int** pointers) {
  atomicAdd(*pointers, 1);  // host-pointer-on-device
}

template <class T> T* zeroed(size_t count) {
  T* pointer;
  cudaMalloc(&pointer, count * sizeof(T));
  cudaMemset(pointer, 0, count * sizeof(T));
  return pointer;
}

int main() {
  int *out = zeroed<int>(64), *few = zeroed<int>(4), *fresh, *managed, *pinned, host[64] = {};
  Particle* particles = zeroed<Particle>(8);
  localThroughPointer<<<1, 1>>>(out, 5);
  localFarAway<<<1, 1>>>(out, 41);
  sharedThroughPointer<<<1, 32>>>(out);
  sharedRowsAndMembers<<<1, dim3(8, 4)>>>(out);
  beforeDynamicShared<<<1, 8, 32>>>(out);
  variables<<<1, 1>>>(out, 16);
  variableThroughPointer<<<1, 1>>>(16);
  farPastDynamicShared<<<1, 1, 32>>>(100000);
  localBesideSwitch<<<1, 1>>>(out, 4);
  unwrittenBytes<<<1, 32>>>(out);
  kernelsHeap<<<1, 1>>>(out, 4);
  copyStructs<<<1, 8>>>((Particle*)out, particles);
  copyBytes<<<1, 1>>>((char*)few, (char*)out, 17);
  countPastEnd<<<1, 5>>>(few);
  staleShared<<<2, 1, 4>>>(out);
  storeMisaligned<<<1, 1>>>((char*)out);
  useHostArray<<<1, 32>>>(hostTable);

  cudaMalloc(&fresh, sizeof(int));
  countUnwritten<<<1, 32>>>(fresh);
  cudaMallocManaged(&managed, 8 * sizeof(int));
  for (int i = 0; i < 7; i++) managed[i] = i;
  readUnwritten<<<1, 8>>>(out, managed);
  int *half, *copy;
  cudaMalloc(&half, 32);
  cudaMalloc(&copy, 32);
  cudaMemset(half, 0, 16);
  cudaMemcpy(copy, half, 32, cudaMemcpyDeviceToDevice);
  readCopyOfUnwritten<<<1, 8>>>(out, copy);
  cudaFree(half);
  delete[] copy;  // device-pointer-on-host
  cudaFree(copy);
  int* onHost = host;
  cudaMemcpy(out, &onHost, sizeof onHost, cudaMemcpyHostToDevice);
  followHostPointer<<<1, 1>>>((int**)out);

  cudaMemcpy(host, few + 1, 4 * sizeof(int), cudaMemcpyDeviceToHost);  // memcpy-overrun
  cudaMemset(few, 0, 17);                                              // memcpy-overrun
  cudaMemcpyToSymbol(weights, host, sizeof host);                      // memcpy-overrun
  cudaMemcpy(host, out, sizeof host, cudaMemcpyHostToDevice);          // host-pointer-on-device
  memcpy(host, out, sizeof host);                                      // device-pointer-on-host
  few[0] = table[0];                                                   // device-pointer-on-host

  std::vector<int> shorter(8);
  cudaMemcpy(out, shorter.data(), 64, cudaMemcpyHostToDevice);  // memcpy-overrun
  int single;
  cudaMemcpy(&single, out, 8, cudaMemcpyDeviceToHost);  // memcpy-overrun

  cudaMallocHost(&pinned, 8);  // leak
  cudaFree(managed);
  host[0] = managed[0];  // use-after-free
  cudaFree(fresh);
  cudaMemcpy(host, fresh, sizeof(int), cudaMemcpyDeviceToHost);  // use-after-free
  cudaFree(fresh);                                               // use-after-free
  cudaFree(out);
  cudaFree(few);
  cudaFree(particles);
  printf("%d\n", host[0]);
}
