/* The runtime API with its C++ overloads, and in a CUDA file all that device code can call. Every CUDA file includes
   this implicitly. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__
#pragma GCC system_header

#include <channel_descriptor.h>
#include <cuda_runtime_api.h>
#include <driver_functions.h>
#include <library_types.h>
#include <vector_types.h>

#ifdef __CUDACC__
#include <cupbop/launch.h>
#include <cupbop/device.h>
#endif

#include <vector_functions.h>

#ifdef __cplusplus
extern "C++" {

/* Typed pointers */

template <class __T> cudaError_t cudaMalloc(__T** __pointer, size_t __size) {
  return cudaMalloc((void**)__pointer, __size);
}

template <class __T> cudaError_t cudaMallocPitch(__T** __pointer, size_t* __pitch, size_t __width, size_t __height) {
  return cudaMallocPitch((void**)__pointer, __pitch, __width, __height);
}

template <class __T>
cudaError_t cudaMallocManaged(__T** __pointer, size_t __size, unsigned __flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void**)__pointer, __size, __flags);
}

template <class __T> cudaError_t cudaHostAlloc(__T** __pointer, size_t __size, unsigned __flags) {
  return cudaHostAlloc((void**)__pointer, __size, __flags);
}

template <class __T> cudaError_t cudaMallocHost(__T** __pointer, size_t __size, unsigned __flags = 0) {
  return cudaHostAlloc((void**)__pointer, __size, __flags);
}

template <class __T> cudaError_t cudaHostGetDevicePointer(__T** __device, void* __host, unsigned __flags) {
  return cudaHostGetDevicePointer((void**)__device, __host, __flags);
}

template <class __T> static cudaError_t cudaMallocAsync(__T** __pointer, size_t __size, cudaStream_t __stream) {
  return cudaMallocAsync((void**)__pointer, __size, __stream);
}

template <class __T>
static cudaError_t cudaMallocFromPoolAsync(__T** __pointer, size_t __size, cudaMemPool_t __pool,
                                           cudaStream_t __stream) {
  return cudaMallocFromPoolAsync((void**)__pointer, __size, __pool, __stream);
}

template <class __T>
static cudaError_t cudaMallocAsync(__T** __pointer, size_t __size, cudaMemPool_t __pool, cudaStream_t __stream) {
  return cudaMallocFromPoolAsync((void**)__pointer, __size, __pool, __stream);
}

template <class __T, class __U>
static cudaError_t cudaMemcpyBatchAsync(__T* const* __targets, __U* const* __sources, const size_t* __sizes,
                                        size_t __count, cudaMemcpyAttributes* __attributes, size_t* __firsts,
                                        size_t __runs, cudaStream_t __stream) {
  return cudaMemcpyBatchAsync((void* const*)__targets, (const void* const*)__sources, __sizes, __count, __attributes,
                              __firsts, __runs, __stream);
}

template <class __T, class __U>
static cudaError_t cudaMemcpyBatchAsync(__T* const* __targets, __U* const* __sources, const size_t* __sizes,
                                        size_t __count, cudaMemcpyAttributes __attributes, cudaStream_t __stream) {
  size_t __first = 0;
  return cudaMemcpyBatchAsync(__targets, __sources, __sizes, __count, &__attributes, &__first, 1, __stream);
}

template <class __T>
cudaError_t cudaUserObjectCreate(cudaUserObject_t* __object, __T* __target, unsigned __count, unsigned __flags) {
  return cudaUserObjectCreate(__object, __target, [](void* __own) { delete (__T*)__own; }, __count, __flags);
}

inline cudaError_t cudaEventCreate(cudaEvent_t* __event, unsigned __flags) {
  return cudaEventCreateWithFlags(__event, __flags);
}

/* Symbols named by the variable itself, or by a string. Whatever takes a stream is static, since what stream 0 means
   differs from unit to unit. */

template <class __T> const void* __cupbop_symbol(const __T& __symbol) {
  return (const void*)__builtin_addressof(__symbol);
}
inline const void* __cupbop_symbol(const char* const& __symbol) { return __cupbop_symbol_or_name(&__symbol); }
inline const void* __cupbop_symbol(char* const& __symbol) { return __cupbop_symbol_or_name(&__symbol); }

template <class __T> cudaError_t cudaGetSymbolAddress(void** __pointer, const __T& __symbol) {
  return cudaGetSymbolAddress(__pointer, __cupbop_symbol(__symbol));
}

template <class __T> cudaError_t cudaGetSymbolSize(size_t* __size, const __T& __symbol) {
  return cudaGetSymbolSize(__size, __cupbop_symbol(__symbol));
}

template <class __T>
static cudaError_t cudaMemcpyToSymbol(const __T& __symbol, const void* __from, size_t __size, size_t __offset = 0,
                                      cudaMemcpyKind __kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(__cupbop_symbol(__symbol), __from, __size, __offset, __kind);
}

template <class __T>
static cudaError_t cudaMemcpyToSymbolAsync(const __T& __symbol, const void* __from, size_t __size, size_t __offset = 0,
                                           cudaMemcpyKind __kind = cudaMemcpyHostToDevice, cudaStream_t __stream = 0) {
  return cudaMemcpyToSymbolAsync(__cupbop_symbol(__symbol), __from, __size, __offset, __kind, __stream);
}

template <class __T>
static cudaError_t cudaMemcpyFromSymbol(void* __to, const __T& __symbol, size_t __size, size_t __offset = 0,
                                        cudaMemcpyKind __kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(__to, __cupbop_symbol(__symbol), __size, __offset, __kind);
}

template <class __T>
static cudaError_t cudaMemcpyFromSymbolAsync(void* __to, const __T& __symbol, size_t __size, size_t __offset = 0,
                                             cudaMemcpyKind __kind = cudaMemcpyDeviceToHost,
                                             cudaStream_t __stream = 0) {
  return cudaMemcpyFromSymbolAsync(__to, __cupbop_symbol(__symbol), __size, __offset, __kind, __stream);
}

template <class __T>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                           size_t __count, const __T& __symbol, const void* __from, size_t __size,
                                           size_t __offset, cudaMemcpyKind __kind) {
  return cudaGraphAddMemcpyNodeToSymbol(__node, __graph, __after, __count, __cupbop_symbol(__symbol), __from, __size,
                                        __offset, __kind);
}

template <class __T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* __node, cudaGraph_t __graph,
                                             const cudaGraphNode_t* __after, size_t __count, void* __to,
                                             const __T& __symbol, size_t __size, size_t __offset,
                                             cudaMemcpyKind __kind) {
  return cudaGraphAddMemcpyNodeFromSymbol(__node, __graph, __after, __count, __to, __cupbop_symbol(__symbol), __size,
                                          __offset, __kind);
}

template <class __T>
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t __node, const __T& __symbol, const void* __from,
                                                 size_t __size, size_t __offset, cudaMemcpyKind __kind) {
  return cudaGraphMemcpyNodeSetParamsToSymbol(__node, __cupbop_symbol(__symbol), __from, __size, __offset, __kind);
}

template <class __T>
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t __node, void* __to, const __T& __symbol,
                                                   size_t __size, size_t __offset, cudaMemcpyKind __kind) {
  return cudaGraphMemcpyNodeSetParamsFromSymbol(__node, __to, __cupbop_symbol(__symbol), __size, __offset, __kind);
}

template <class __T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                                     const __T& __symbol, const void* __from, size_t __size,
                                                     size_t __offset, cudaMemcpyKind __kind) {
  return cudaGraphExecMemcpyNodeSetParamsToSymbol(__executable, __node, __cupbop_symbol(__symbol), __from, __size,
                                                  __offset, __kind);
}

template <class __T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t __executable, cudaGraphNode_t __node, void* __to,
                                                       const __T& __symbol, size_t __size, size_t __offset,
                                                       cudaMemcpyKind __kind) {
  return cudaGraphExecMemcpyNodeSetParamsFromSymbol(__executable, __node, __to, __cupbop_symbol(__symbol), __size,
                                                    __offset, __kind);
}

/* Kernels named by the function itself */

template <class __T>
static cudaError_t cudaLaunchKernel(__T* __entry, dim3 __grid, dim3 __threads, void** __arguments, size_t __shared = 0,
                                    cudaStream_t __stream = 0) {
  return cudaLaunchKernel((const void*)__entry, __grid, __threads, __arguments, __shared, __stream);
}

template <class __T>
static cudaError_t cudaLaunchCooperativeKernel(__T* __entry, dim3 __grid, dim3 __threads, void** __arguments,
                                               size_t __shared = 0, cudaStream_t __stream = 0) {
  return cudaLaunchCooperativeKernel((const void*)__entry, __grid, __threads, __arguments, __shared, __stream);
}

template <class __T> static cudaError_t cudaLaunch(__T* __entry) { return cudaLaunch((const void*)__entry); }

template <class __T> cudaError_t cudaSetupArgument(__T __value, size_t __offset) {
  return cudaSetupArgument((const void*)&__value, sizeof __value, __offset);
}

template <class... __Parameters>
static cudaError_t __cupbop_launch_with(const cudaLaunchConfig_t* __configuration, const void* __entry,
                                        __Parameters... __values) {
  void* __addresses[] = {(void*)__builtin_addressof(__values)..., 0};
  return cudaLaunchKernelExC(__configuration, __entry, __addresses);
}

template <class... __Parameters, class... __Arguments>
static cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* __configuration, void (*__entry)(__Parameters...),
                                      __Arguments&&... __arguments) {
  return __cupbop_launch_with<__Parameters...>(__configuration, (const void*)__entry,
                                               static_cast<__Arguments&&>(__arguments)...);
}

template <class __T> cudaError_t cudaFuncGetName(const char** __name, __T* __entry) {
  return cudaFuncGetName(__name, (const void*)__entry);
}

template <class __T> cudaError_t cudaFuncSetSharedMemConfig(__T* __entry, cudaSharedMemConfig __banks) {
  return cudaFuncSetSharedMemConfig((const void*)__entry, __banks);
}

template <class __T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* __attributes, __T* __entry) {
  return cudaFuncGetAttributes(__attributes, (const void*)__entry);
}

template <class __T> cudaError_t cudaFuncSetAttribute(__T* __entry, cudaFuncAttribute __which, int __value) {
  return cudaFuncSetAttribute((const void*)__entry, __which, __value);
}

template <class __T> cudaError_t cudaFuncSetCacheConfig(__T* __entry, cudaFuncCache __preference) {
  return cudaFuncSetCacheConfig((const void*)__entry, __preference);
}

template <class __T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* __blocks, __T __entry, int __blockSize,
                                                          size_t __shared) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(__blocks, (const void*)__entry, __blockSize, __shared);
}

template <class __T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* __blocks, __T __entry, int __blockSize,
                                                                   size_t __shared, unsigned __flags) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(__blocks, (const void*)__entry, __blockSize, __shared,
                                                                __flags);
}

template <class __T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* __size, __T* __entry, int __blocks, int __blockSize) {
  return cudaOccupancyAvailableDynamicSMemPerBlock(__size, (const void*)__entry, __blocks, __blockSize);
}

/* Finds the largest block size that keeps the most threads resident. */
template <class __T, class __SharedSize>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* __gridSize, int* __blockSize, __T __entry,
                                                           __SharedSize __sharedSize, int __limit = 0) {
  if (!__gridSize || !__blockSize || __limit < 0) return cudaErrorInvalidValue;
  cudaFuncAttributes __attributes;
  int __device = 0, __processors = 0;
  cudaError_t __status = cudaFuncGetAttributes(&__attributes, (const void*)__entry);
  if (!__status) __status = cudaGetDevice(&__device);
  if (!__status) __status = cudaDeviceGetAttribute(&__processors, cudaDevAttrMultiProcessorCount, __device);
  if (__status) return __status;
  if (__limit == 0 || __limit > __attributes.maxThreadsPerBlock) __limit = __attributes.maxThreadsPerBlock;

  *__gridSize = *__blockSize = 0;
  for (int __size = __limit; __size > 0 && !__status; __size = (__size - 1) / 32 * 32) {
    int __blocks = 0;
    __status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&__blocks, __entry, __size, __sharedSize(__size));
    if (__blocks * __processors * __size <= *__gridSize * *__blockSize) continue;
    *__gridSize = __blocks * __processors;
    *__blockSize = __size;
  }
  return __status;
}

namespace __cupbop {
struct FixedSharedSize {
  size_t __size;
  size_t operator()(int) const { return __size; }
};
}  // namespace __cupbop

template <class __T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* __gridSize, int* __blockSize, __T __entry, size_t __shared = 0,
                                               int __limit = 0) {
  const __cupbop::FixedSharedSize __fixed = {__shared};
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(__gridSize, __blockSize, __entry, __fixed, __limit);
}

template <class __T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* __gridSize, int* __blockSize, __T __entry,
                                                        size_t __shared = 0, int __limit = 0, unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSize(__gridSize, __blockSize, __entry, __shared, __limit);
}

template <class __T, class __SharedSize>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* __gridSize, int* __blockSize, __T __entry,
                                                                    __SharedSize __sharedSize, int __limit = 0,
                                                                    unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(__gridSize, __blockSize, __entry, __sharedSize, __limit);
}

#include <cupbop/api/older_forms.h>
}
#endif

#endif
