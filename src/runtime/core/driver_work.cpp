// The driver API's memory, streams and events, which are the runtime API's under other names.
#include "allocations.h"
#include "driver.h"
#include "streams.h"
#include "transfers.h"

using namespace __cupbop;

namespace {

template <class Body> CUresult addressCall(CUdeviceptr* address, Body body) {
  return driverCall([&] {
    void* start = nullptr;
    const cudaError_t status = address ? body(&start) : cudaErrorInvalidValue;
    return status ? status : give(address, uintptr_t(start));
  });
}

void* at(CUdeviceptr address) { return reinterpret_cast<void*>(uintptr_t(address)); }

template <class Value> CUresult fillCall(CUdeviceptr to, Value value, size_t count, Timing timing, CUstream handle) {
  return driverCall([&] {
    return streamCall(handle, [&](Stream& stream) {
      return fillElements(stream, {at(to), 0, value, sizeof value, count, 1}, timing);
    });
  });
}

}  // namespace

CUresult cuMemGetInfo(size_t* available, size_t* total) {
  return driverCall([&] { return cudaMemGetInfo(available, total); });
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t size) {
  return addressCall(address, [&](void** start) { return size ? cudaMalloc(start, size) : cudaErrorInvalidValue; });
}

CUresult cuMemAllocPitch(CUdeviceptr* address, size_t* pitch, size_t width, size_t height, unsigned) {
  return addressCall(address, [&](void** start) { return cudaMallocPitch(start, pitch, width, height); });
}

CUresult cuMemAllocManaged(CUdeviceptr* address, size_t size, unsigned flags) {
  return addressCall(address, [&](void** start) { return cudaMallocManaged(start, size, flags); });
}

CUresult cuMemFree(CUdeviceptr address) {
  return driverCall([&] { return cudaFree(at(address)); });
}

CUresult cuMemGetAddressRange(CUdeviceptr* start, size_t* size, CUdeviceptr address) {
  return driverCall([&] {
    const Allocation allocation = allocationAt(at(address));
    if (!allocation.start) return cudaErrorSymbolNotFound;
    if (start) *start = uintptr_t(allocation.start);
    if (size) *size = allocation.size;
    return cudaSuccess;
  });
}

CUresult cuMemAllocHost(void** pointer, size_t size) {
  return driverCall([&] { return cudaMallocHost(pointer, size); });
}

CUresult cuMemHostAlloc(void** pointer, size_t size, unsigned flags) {
  return driverCall([&] { return cudaHostAlloc(pointer, size, flags); });
}

CUresult cuMemFreeHost(void* pointer) {
  return driverCall([&] { return cudaFreeHost(pointer); });
}

CUresult cuMemHostRegister(void* pointer, size_t size, unsigned flags) {
  return driverCall([&] { return cudaHostRegister(pointer, size, flags); });
}

CUresult cuMemHostUnregister(void* pointer) {
  return driverCall([&] { return cudaHostUnregister(pointer); });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* address, void* pointer, unsigned flags) {
  return addressCall(address, [&](void** start) { return cudaHostGetDevicePointer(start, pointer, flags); });
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return driverCall([&] { return cudaMemcpy(at(to), at(from), size, cudaMemcpyDefault); });
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return driverCall([&] { return cudaMemcpyAsync(at(to), at(from), size, cudaMemcpyDefault, stream); });
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  return driverCall([&] { return cudaMemcpy(at(to), from, size, cudaMemcpyHostToDevice); });
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t size, CUstream stream) {
  return driverCall([&] { return cudaMemcpyAsync(at(to), from, size, cudaMemcpyHostToDevice, stream); });
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  return driverCall([&] { return cudaMemcpy(to, at(from), size, cudaMemcpyDeviceToHost); });
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t size, CUstream stream) {
  return driverCall([&] { return cudaMemcpyAsync(to, at(from), size, cudaMemcpyDeviceToHost, stream); });
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return driverCall([&] { return cudaMemcpy(at(to), at(from), size, cudaMemcpyDeviceToDevice); });
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return driverCall([&] { return cudaMemcpyAsync(at(to), at(from), size, cudaMemcpyDeviceToDevice, stream); });
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return fillCall(to, value, count, Timing::synchronous, nullptr);
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return fillCall(to, value, count, Timing::asynchronous, stream);
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return fillCall(to, value, count, Timing::synchronous, nullptr);
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return fillCall(to, value, count, Timing::asynchronous, stream);
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return fillCall(to, value, count, Timing::synchronous, nullptr);
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return fillCall(to, value, count, Timing::asynchronous, stream);
}

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return driverCall([&] { return cudaStreamCreateWithFlags(stream, flags); });
}

CUresult cuStreamDestroy(CUstream stream) {
  return driverCall([&] { return cudaStreamDestroy(stream); });
}

CUresult cuStreamSynchronize(CUstream stream) {
  return driverCall([&] { return cudaStreamSynchronize(stream); });
}

CUresult cuStreamQuery(CUstream stream) {
  return driverCall([&] { return cudaStreamQuery(stream); });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return driverCall([&] { return cudaStreamWaitEvent(stream, event, flags); });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return driverCall([&] { return cudaEventCreateWithFlags(event, flags); });
}

CUresult cuEventDestroy(CUevent event) {
  return driverCall([&] { return cudaEventDestroy(event); });
}

CUresult cuEventSynchronize(CUevent event) {
  return driverCall([&] { return cudaEventSynchronize(event); });
}

CUresult cuEventQuery(CUevent event) {
  return driverCall([&] { return cudaEventQuery(event); });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return driverCall([&] { return cudaEventRecord(event, stream); });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return driverCall([&] { return cudaEventElapsedTime(milliseconds, start, end); });
}
