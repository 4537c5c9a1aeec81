// Launches without end: four host threads, each with two streams, and as many launches in all as the argument says.
// Each launch takes the next step of its stream's counter, so one that is lost, repeated or out of order shows.
#include <sys/resource.h>

#include <atomic>
#include <cstdlib>
#include <thread>
#include <vector>

#include "scenario.h"

constexpr int hostThreads = 4, streamsPerThread = 2;

__global__ void step(int* counter, int expected) {
  if (blockIdx.x == 0 && threadIdx.x == 0 && *counter == expected) *counter = expected + 1;
}

__device__ int countDown(int from) { return from ? countDown(from - 1) : 1; }

// Its recursion keeps it on fibers, and its barrier makes them switch.
__global__ void stepOnFibers(int* counter, int expected) {
  __shared__ int seen;
  if (threadIdx.x == 1) seen = *counter;
  __syncthreads();
  if (threadIdx.x == 0 && seen == expected) *counter = expected + countDown(expected % 3);
}

std::atomic<int> steps{0}, callbacks{0}, errors{0};

struct Lane {
  cudaStream_t stream;
  int* counter;
};

// What programs do between launches. Much of it makes and drops something that could leak.
void mingle(const Lane& lane, const Lane& other) {
  cudaEvent_t event;
  void* memory;
  cudaEventCreate(&event);
  cudaEventRecord(event, other.stream);
  cudaStreamWaitEvent(lane.stream, event);
  cudaEventDestroy(event);
  cudaMallocAsync(&memory, 256, lane.stream);
  cudaMemsetAsync(memory, 1, 256, lane.stream);
  cudaFreeAsync(memory, lane.stream);
  cudaLaunchHostFunc(lane.stream, [](void*) { callbacks++; }, nullptr);
}

void launchMany(int launchesPerStream) {
  Lane lanes[streamsPerThread];
  for (Lane& lane : lanes) {
    cudaStreamCreate(&lane.stream);
    cudaMalloc(&lane.counter, sizeof(int));
    cudaMemsetAsync(lane.counter, 0, sizeof(int), lane.stream);
  }
  for (int index = 0; index < launchesPerStream; index++) {
    for (const Lane& lane : lanes) {
      if (index % 4 == 0)
        stepOnFibers<<<1, 2, 0, lane.stream>>>(lane.counter, index);
      else
        step<<<2, 32, 0, lane.stream>>>(lane.counter, index);
    }
    if (index % 125 == 0) mingle(lanes[index % 2], lanes[1 - index % 2]);
    if (index % 1000 == 0) cudaStreamSynchronize(lanes[0].stream), cudaStreamSynchronize(lanes[1].stream);
  }
  for (const Lane& lane : lanes) {
    int count = 0;
    cudaMemcpyAsync(&count, lane.counter, sizeof count, cudaMemcpyDeviceToHost, lane.stream);
    cudaStreamSynchronize(lane.stream);
    steps += count;
    cudaFree(lane.counter);
    cudaStreamDestroy(lane.stream);
  }
  errors += cudaGetLastError() != cudaSuccess;
}

void launchFromThreads(int launches) {
  steps = callbacks = 0;
  std::vector<std::thread> threads;
  for (int i = 0; i < hostThreads; i++) threads.emplace_back(launchMany, launches / hostThreads / streamsPerThread);
  for (std::thread& thread : threads) thread.join();
}

// The host never waits, and the device cannot keep up.
void flood(int launches) {
  int* counter = managed<int>();
  for (int index = 0; index < launches; index++) stepOnFibers<<<1, 64>>>(counter, index);
  errors += cudaDeviceSynchronize() != cudaSuccess;
  steps = *counter;
}

long peakKiB() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

int main(int, char** arguments) {
  const auto work = strcmp(arguments[1], "flood") == 0 ? flood : launchFromThreads;
  const int launches = atoi(arguments[2]);
  work(launches / 10);
  const long warm = peakKiB();
  work(launches);
  printf("steps %d callbacks %d errors %d\ngrowth %ld\n", steps.load(), callbacks.load(), errors.load(),
         peakKiB() - warm);
}
