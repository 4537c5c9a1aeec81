// Which calls wait for a kernel that is under way, as they do on an H200. It prints each call that behaves otherwise.
#include <cstdio>
#include <functional>
#include <initializer_list>

__device__ int symbol[4];

__global__ void hold(volatile int* flags, long long patience) {
  for (const long long start = clock64(); !flags[0] && clock64() - start < patience;) continue;
  flags[1] = 1;
}

volatile int* flags;
int checked;

// A call that must not wait has all the time that it wants, since the kernel goes on until it has returned.
void expect(bool waits, cudaStream_t busy, int line, const std::function<cudaError_t()>& call) {
  flags[0] = flags[1] = 0;
  hold<<<1, 1, 0, busy>>>(flags, waits ? 10'000'000 : 20'000'000'000);
  const cudaError_t status = call();
  if (status || flags[1] != waits)
    printf("check %d, line %d: %s, waited %d\n", checked, line, cudaGetErrorName(status), flags[1]);
  flags[0] = 1;
  cudaDeviceSynchronize();
  checked++;
}

#define EXPECT(waits, busy, ...) expect(waits, busy, __LINE__, [&] { return __VA_ARGS__; })

constexpr bool waits = true, returns = false;
const cudaStream_t legacy = cudaStreamLegacy;
cudaStream_t blocking, other, apart;
char *device, pageable[4096], *pinned, *managed;

void checkCopies() {
  const auto isHost = [](char* end) { return end == pageable || end == pinned; };
  for (char* to : {device, pageable, pinned, managed}) {
    for (char* from : {device, pageable, pinned, managed}) {
      EXPECT(to != device || from != device, legacy, cudaMemcpy(to, from + 512, 64, cudaMemcpyDefault));
      const bool asyncWaits = to == pageable || (isHost(to) && isHost(from));
      EXPECT(asyncWaits, blocking, cudaMemcpyAsync(to, from + 512, 64, cudaMemcpyDefault, blocking));
      EXPECT(asyncWaits, blocking, cudaMemcpy2DAsync(to, 128, from + 512, 256, 64, 2, cudaMemcpyDefault, blocking));
    }
  }
  EXPECT(waits, blocking, cudaMemcpyAsync(pinned, pinned + 64, 64, cudaMemcpyDeviceToDevice, blocking));
  EXPECT(waits, blocking, cudaMemcpyAsync(managed, managed + 64, 64, cudaMemcpyHostToHost, blocking));
  EXPECT(waits, blocking, cudaMemcpyAsync(managed, device, 64, cudaMemcpyDeviceToHost, blocking));
  EXPECT(returns, legacy, cudaMemcpy(device, pageable, 0, cudaMemcpyHostToDevice));
  EXPECT(waits, blocking, cudaMemcpy(pageable, device, 64, cudaMemcpyDeviceToHost));
  EXPECT(returns, apart, cudaMemcpy(pageable, device, 64, cudaMemcpyDeviceToHost));
  EXPECT(waits, legacy, cudaMemcpyToSymbol(symbol, pageable, 16));
  for (char* to : {device, pinned, managed}) EXPECT(to != device, legacy, cudaMemset(to, 0, 64));
  for (char* to : {pinned, managed}) EXPECT(returns, legacy, cudaMemsetAsync(to, 0, 64));
}

void checkStreams() {
  const cudaMemLocation host = {cudaMemLocationTypeHost};
  void* memory;
  cudaEvent_t event;
  cudaEventCreate(&event);
  for (const cudaStream_t idle : {other, apart, cudaStreamPerThread})
    EXPECT(returns, legacy, cudaStreamSynchronize(idle));
  for (const cudaStream_t busy : {blocking, apart, cudaStreamPerThread})
    EXPECT(busy != apart, busy, cudaStreamSynchronize(legacy));
  EXPECT(returns, blocking, cudaStreamSynchronize(other));
  EXPECT(waits, legacy, cudaEventRecord(event, other), cudaEventSynchronize(event));
  EXPECT(waits, blocking, cudaEventRecord(event, legacy), cudaEventSynchronize(event));
  EXPECT(waits, blocking, cudaEventRecord(event, blocking), cudaStreamWaitEvent(apart, event),
         cudaStreamSynchronize(apart));
  EXPECT(waits, legacy, cudaMemPrefetchAsync(managed, 4096, host, 0, other), cudaStreamSynchronize(other));
  EXPECT(waits, legacy, cudaMallocAsync(&memory, 64, other), cudaStreamSynchronize(other));
  EXPECT(returns, blocking, cudaEventRecord(event, blocking), cudaEventDestroy(event));
}

void checkAllocation() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  void* memory;
  for (const cudaStream_t busy : {legacy, apart}) {
    EXPECT(returns, busy, cudaFree(nullptr));
    EXPECT(returns, busy, cudaMalloc(&memory, 64));
    EXPECT(waits, busy, cudaFree(memory));
    EXPECT(returns, busy, cudaMallocManaged(&memory, 64));
    EXPECT(waits, busy, cudaFree(memory));
    EXPECT(returns, busy, cudaMallocHost(&memory, 64));
    EXPECT(waits, busy, cudaFreeHost(memory));
    EXPECT(returns, busy, cudaMallocArray(&array, &format, 8, 8));
    EXPECT(waits, busy, cudaFreeArray(array));
    cudaHostRegister(pageable, 64, 0);
    EXPECT(waits, busy, cudaHostUnregister(pageable));
  }
  EXPECT(waits, legacy, cudaDeviceSetLimit(cudaLimitStackSize, 2048));
  EXPECT(returns, legacy, cudaDeviceSetLimit(cudaLimitStackSize, 2048));
}

int main() {
  cudaMallocHost((void**)&flags, 2 * sizeof(int));
  cudaMalloc(&device, 4096);
  cudaMallocHost(&pinned, 4096);
  cudaMallocManaged(&managed, 4096);
  cudaStreamCreate(&blocking);
  cudaStreamCreate(&other);
  cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
  checkCopies();
  checkStreams();
  checkAllocation();
  printf("%d checked\n", checked);
}
