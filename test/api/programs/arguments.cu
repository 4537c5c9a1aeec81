// What calls return for arguments at the edge of what is allowed.
#include <sys/wait.h>
#include <unistd.h>

#include <initializer_list>

#include "report.h"

__device__ int symbol[4];
__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void fail() { __trap(); }
void plain() {}

char *device, *pinned, *managed;
alignas(4096) char pageable[3 * 4096];
void* pointer;
size_t size;
int number;

void showKinds() {
  const struct {
    const char* name;
    char* start;
  } ends[] = {{"device", device}, {"pageable", pageable}, {"pinned", pinned}, {"managed", managed}};
  for (const auto& to : ends) {
    for (const auto& from : ends) {
      printf("to %s from %s:", to.name, from.name);
      for (int kind = 0; kind <= cudaMemcpyDefault; kind++)
        printf(" %d", cudaMemcpy(to.start, from.start + 512, 64, cudaMemcpyKind(kind)));
      printf("\n");
    }
    printf("fill %s: %d\n", to.name, cudaMemset(to.start, 0, 64));
  }
  cudaGetLastError();
}

void showCopies() {
  SHOW(cudaMemcpy(device, pageable, 1001, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(pageable, device, 1001, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(pageable, pinned, 1001, cudaMemcpyHostToHost));
  SHOW(cudaMemcpy(pinned, managed, 1001, cudaMemcpyDefault));
  SHOW(cudaMemset(device, 0, 1001));
  SHOW(cudaMemset(managed, 0, 1001));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, pageable, 0, cudaMemcpyKind(7)));
  SHOW(cudaMemset(nullptr, 0, 0));
  SHOW(cudaMemcpy2D(device, 8, pageable, 8, 16, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(device, 8, pageable, 16, 16, 2, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(device, 0, pageable, 0, 16, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(device, 512, pageable, 512, 488, 2, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(device, 512, pageable, 512, 489, 2, cudaMemcpyHostToDevice));
  SHOW(cudaMemset2D(device, 8, 0, 16, 1));
  SHOW(cudaMemset2D(device, 8, 0, 16, 2));
  SHOW(cudaMemset3D(make_cudaPitchedPtr(device, 16, 16, 2), 0, make_cudaExtent(16, 4, 1)));
  SHOW(cudaMemset3D(make_cudaPitchedPtr(device, 16, 16, 2), 0, make_cudaExtent(16, 4, 2)));
  SHOW(cudaMemcpyToSymbol(symbol, pageable, 0, 16));
  SHOW(cudaMemcpyToSymbol(symbol, pageable, 0, 17));
  SHOW(cudaMemcpyToSymbol(symbol, pageable, 4, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpyToSymbol(symbol, device, 4, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpyToSymbol(number, pageable, 0));
  SHOW(cudaMemcpyFromSymbol(device, symbol, 4));
  SHOW(cudaMemcpyFromSymbol(pageable, device, 4));
}

void showAllocation() {
  SHOW(cudaMallocManaged(&pointer, 0));
  SHOW(cudaMallocManaged(&pointer, 8, 0));
  SHOW(cudaMallocHost(&pointer, 0));
  SHOW(cudaHostAlloc(&pointer, 8, 64));
  SHOW(cudaMallocPitch(&pointer, &size, 0, 8));
  printf("null %d, pitch %zu\n", !pointer, size);
  SHOW(cudaMallocPitch(&pointer, &size, 8, 0));
  printf("null %d, pitch %zu\n", !pointer, size);
  SHOW(cudaMallocAsync(&pointer, 0, 0));
  SHOW(cudaFreeHost(nullptr));
  SHOW(cudaFreeHost(pageable));
  SHOW(cudaFreeHost(device));
  SHOW(cudaFreeHost(managed));
  SHOW(cudaFreeHost(pinned + 8));
  SHOW(cudaFree(pinned));
  cudaGetSymbolAddress(&pointer, symbol);
  SHOW(cudaFree(pointer));
  cudaMalloc(&pointer, 8);
  SHOW(cudaFreeAsync(pointer, 0));
  cudaMallocManaged(&pointer, 8);
  SHOW(cudaFreeAsync(pointer, 0));
  SHOW(cudaFreeAsync(pageable, 0));
}

void showRegistration() {
  unsigned flags = 99;
  SHOW(cudaHostRegister(pageable + 4096, 1000, 0));
  SHOW(cudaHostRegister(pageable + 4096 + 500, 1000, 0));
  SHOW(cudaHostRegister(pageable + 4096 + 2000, 1000, 0));
  SHOW(cudaHostRegister(pinned, 8, 0));
  SHOW(cudaHostRegister(managed, 8, 0));
  SHOW(cudaHostRegister(pageable, 0, 0));
  SHOW(cudaMemcpy(device, pageable + 4096 + 500, 1000, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, pageable + 4096 - 500, 1000, cudaMemcpyHostToDevice));
  SHOW(cudaHostGetFlags(&flags, pageable + 4096));
  printf("flags %u\n", flags);
  SHOW(cudaHostGetFlags(&flags, pinned));
  printf("flags %u\n", flags);
  SHOW(cudaHostGetDevicePointer(&pointer, pageable, 0));
  SHOW(cudaHostGetDevicePointer(&pointer, managed, 0));
  SHOW(cudaHostGetDevicePointer(&pointer, device, 0));
  SHOW(cudaFreeHost(pageable + 4096));
  SHOW(cudaHostUnregister(pageable + 4096 + 8));
  SHOW(cudaHostUnregister(pageable + 4096));
  SHOW(cudaHostUnregister(pageable + 4096));
  SHOW(cudaHostUnregister(nullptr));
  SHOW(cudaHostUnregister(pinned));
  cudaPointerAttributes attributes;
  SHOW(cudaPointerGetAttributes(&attributes, nullptr));
  SHOW(cudaPointerGetAttributes(&attributes, pageable));
  printf("device %d, pointers %d %d\n", attributes.device, !!attributes.devicePointer, !!attributes.hostPointer);
}

void showHints() {
  const cudaMemLocation here = {cudaMemLocationTypeDevice, 0}, nowhere = {cudaMemLocationTypeDevice, 99};
  SHOW(cudaMemPrefetchAsync(managed, 0, here, 0));
  SHOW(cudaMemPrefetchAsync(nullptr, 0, here, 0));
  SHOW(cudaMemPrefetchAsync(managed, 1001, here, 0));
  SHOW(cudaMemPrefetchAsync(managed, 1 << 30, here, 0));
  SHOW(cudaMemPrefetchAsync(device, 8, here, 0));
  SHOW(cudaMemPrefetchAsync(pinned, 8, here, 0));
  SHOW(cudaMemPrefetchAsync(managed, 8, nowhere, 0));
  SHOW(cudaMemAdvise(managed, 0, cudaMemAdviseSetReadMostly, here));
  SHOW(cudaMemAdvise(managed, 1001, cudaMemAdviseSetReadMostly, here));
  SHOW(cudaMemAdvise(device, 8, cudaMemAdviseSetReadMostly, here));
  SHOW(cudaStreamAttachMemAsync(0, managed, 0, cudaMemAttachSingle));
  SHOW(cudaStreamAttachMemAsync(0, managed, 8, cudaMemAttachGlobal));
  SHOW(cudaStreamAttachMemAsync(0, managed + 8, 0, cudaMemAttachGlobal));
  SHOW(cudaStreamAttachMemAsync(0, managed, 1000, cudaMemAttachGlobal));
}

void showSettings() {
  unsigned flags;
  cudaGetDeviceFlags(&flags);
  printf("flags %u\n", flags);
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  cudaGetDeviceFlags(&flags);
  printf("flags %u\n", flags);
  SHOW(cudaInitDevice(0, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid));
  cudaGetDeviceFlags(&flags);
  printf("flags %u\n", flags);
  SHOW(cudaInitDevice(99, 0, 0));
  SHOW(cudaInitDevice(0, 0, 2));
  int devices[] = {0, 99};
  SHOW(cudaSetValidDevices(devices, 1));
  SHOW(cudaSetValidDevices(devices, 2));
  SHOW(cudaSetValidDevices(nullptr, 0));
  SHOW(cudaSetValidDevices(nullptr, 1));
  SHOW(cudaSetValidDevices(devices, -1));
  SHOW(cudaDeviceSetLimit(cudaLimit(99), 1));
  SHOW(cudaDeviceGetLimit(&size, cudaLimit(99)));
  SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
  SHOW(cudaDeviceGetAttribute(&number, cudaDeviceAttr(999), 0));
  SHOW(cudaDeviceCanAccessPeer(&number, 0, 0));
  SHOW(cudaDeviceDisablePeerAccess(0));
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
  SHOW(cudaDeviceGetTexture1DLinearMaxWidth(&size, &format, 0));
  printf("width %zu\n", size);
}

void showEvents() {
  cudaEvent_t recorded, never, untimed;
  float time;
  cudaEventCreate(&recorded);
  cudaEventCreate(&never);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  cudaEventRecord(recorded);
  cudaEventRecord(untimed);
  cudaDeviceSynchronize();
  SHOW(cudaEventQuery(never));
  SHOW(cudaEventSynchronize(never));
  SHOW(cudaStreamWaitEvent(0, never));
  SHOW(cudaEventElapsedTime(&time, recorded, never));
  SHOW(cudaEventElapsedTime(&time, recorded, untimed));
  SHOW(cudaEventElapsedTime(&time, recorded, nullptr));
  SHOW(cudaEventElapsedTime(nullptr, recorded, recorded));
  SHOW(cudaEventRecord(nullptr));
  SHOW(cudaEventDestroy(nullptr));
  SHOW(cudaEventQuery(nullptr));
  SHOW(cudaEventSynchronize(nullptr));
  SHOW(cudaStreamWaitEvent(0, nullptr));
  SHOW(cudaEventRecordWithFlags(recorded, 0, cudaEventRecordExternal));
  SHOW(cudaStreamWaitEvent(0, recorded, cudaEventWaitExternal));
  SHOW(cudaStreamDestroy(0));
  SHOW(cudaLaunchHostFunc(0, nullptr, nullptr));
}

void showKernels() {
  SHOW((bounded<<<1, 65>>>(), cudaPeekAtLastError()));
  SHOW(cudaLaunchKernel(nullptr, 1, 1, nullptr, 0, 0));
  SHOW(cudaLaunchKernel((void*)plain, 1, 1, nullptr, 0, 0));
  SHOW(cudaLaunchCooperativeKernel((void*)nothing, 1 << 20, 1, nullptr, 0, 0));
  cudaFuncAttributes attributes;
  SHOW(cudaFuncGetAttributes(&attributes, plain));
  SHOW(cudaFuncSetCacheConfig(plain, cudaFuncCachePreferL1));
  SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024));
  SHOW((nothing<<<1, 1, 2048>>>(), cudaPeekAtLastError()));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, nothing, 0, 0));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, nothing, 2048, 0));
  printf("blocks %d\n", number);
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, bounded, 128, 0));
  printf("any blocks %d\n", number > 0);
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, bounded, 64, 65536));
  printf("any blocks %d\n", number > 0);
}

void showArrays() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaArray_t array = nullptr;
  cudaTextureObject_t texture;
  SHOW(cudaMallocArray(&array, &format, 0, 0));
  SHOW(cudaMalloc3DArray(&array, &format, make_cudaExtent(8, 0, 8)));
  SHOW(cudaMallocArray(&array, &format, 8, 8));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, pageable, 16, 32, 2, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, pageable, 16, 32, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, pageable, 64, 36, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, device, 32, 32, 8, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, pageable, 32, 32, 8, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy2DToArray(nullptr, 0, 0, pageable, 32, 32, 8, cudaMemcpyHostToDevice));
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  cudaTextureDesc sampling = {};
  resource.res.linear = {device, format, 64};
  sampling.filterMode = cudaFilterModeLinear;
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  sampling = {};
  sampling.addressMode[2] = cudaTextureAddressMode(77);
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  sampling = {};
  resource.res.linear = {device, format, 0};
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  resource.res.linear = {device, format, 4096};
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  resource.res.linear = {pageable, format, 64};
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  resource = {cudaResourceTypeArray};
  resource.res.array.array = array;
  sampling.addressMode[2] = cudaTextureAddressMode(77);
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
}

void showCapture() {
  cudaStream_t stream, other;
  cudaEvent_t event, outside;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCaptureStatus status;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&other);
  cudaEventCreate(&event);
  cudaEventCreate(&outside);
  cudaEventRecord(outside, other);
  cudaDeviceSynchronize();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  SHOW(cudaStreamIsCapturing(cudaStreamLegacy, &status));
  SHOW(cudaMemcpyAsync(device, pinned, 0, cudaMemcpyHostToDevice, stream));
  SHOW(cudaMemcpyAsync(pageable, device, 8, cudaMemcpyDeviceToHost, stream));
  SHOW(cudaMemcpyAsync(pinned, pinned + 8, 8, cudaMemcpyHostToHost, stream));
  SHOW((nothing<<<0, 1, 0, stream>>>(), cudaPeekAtLastError()));
  SHOW(cudaEventRecord(event, stream));
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cudaGraphGetNodes(graph, nullptr, &size));
  printf("nodes %zu\n", size);
  SHOW(cudaGraphInstantiate(&executable, graph, 0));
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventSynchronize(event));
  SHOW(cudaStreamWaitEvent(other, event));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  SHOW(cudaStreamWaitEvent(stream, outside));
  SHOW(cudaStreamEndCapture(stream, &graph));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaEventRecord(event, stream);
  SHOW(cudaEventQuery(event));
  SHOW(cudaStreamEndCapture(stream, &graph));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  SHOW(cudaStreamDestroy(stream));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaMemset(device, 0, 8));
}

void showReset() {
  cudaStream_t stream;
  cudaFuncAttributes attributes;
  cudaStreamCreate(&stream);
  cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  cudaSetDevice(-1);
  printf("reset %d, ", cudaDeviceReset());
  printf("last %d\n", cudaGetLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaFree(device));
  SHOW(cudaFreeHost(pinned));
  cudaFuncGetAttributes(&attributes, nothing);
  printf("shared %d\n", attributes.maxDynamicSharedSizeBytes);
}

void showSticky() {
  cudaStream_t stream;
  cudaEvent_t event;
  cudaDeviceProp properties;
  cudaStreamCreate(&stream);
  cudaEventCreate(&event);
  fail<<<1, 1>>>();
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetDevice(&number));
  SHOW(cudaSetDevice(0));
  SHOW(cudaGetDeviceProperties(&properties, 0));
  SHOW(cudaMemGetInfo(&size, &size));
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventDestroy(event));
  SHOW(cudaStreamQuery(stream));
  SHOW(cudaStreamDestroy(stream));
  SHOW(cudaFree(nullptr));
  SHOW(cudaFreeHost(pinned));
}

// Each part has a process of its own, and so a fresh device.
int main() {
  for (const auto part : {showKinds, showCopies, showAllocation, showRegistration, showHints, showSettings, showEvents,
                          showKernels, showArrays, showCapture, showReset, showSticky}) {
    if (fork() != 0) {
      wait(nullptr);
      continue;
    }
    cudaMalloc(&device, 1000);
    cudaMallocHost(&pinned, 1000);
    cudaMallocManaged(&managed, 1000);
    part();
    break;
  }
}
