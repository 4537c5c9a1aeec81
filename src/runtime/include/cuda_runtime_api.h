/* The functions of the runtime API, for C and C++. Only what is implemented is declared, so that a program which needs
   anything else fails to build, by name. All may be called from any host thread. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#include <cupbop/version.h>
#include <cupbop/api/per_thread.h>
#include <driver_types.h>
#include <host_defines.h>

#define CUDART_VERSION __CUPBOP_CUDA_VERSION

#ifdef __cplusplus
#define __CUPBOP_DEFAULT(value) = value
extern "C" {
#else
#define __CUPBOP_DEFAULT(value)
#endif

/* Errors */

cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char* cudaGetErrorName(cudaError_t __error);
const char* cudaGetErrorString(cudaError_t __error);

/* Devices */

cudaError_t cudaDriverGetVersion(int* __version);
cudaError_t cudaRuntimeGetVersion(int* __version);
cudaError_t cudaGetDeviceCount(int* __count);
cudaError_t cudaGetDevice(int* __ordinal);
cudaError_t cudaSetDevice(int __ordinal);
cudaError_t cudaSetValidDevices(int* __ordinals, int __count);
cudaError_t cudaInitDevice(int __ordinal, unsigned __deviceFlags, unsigned __flags);
cudaError_t cudaChooseDevice(int* __ordinal, const struct cudaDeviceProp* __wanted);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp* __properties, int __ordinal);
cudaError_t cudaDeviceGetAttribute(int* __value, enum cudaDeviceAttr __which, int __ordinal);
cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* __width, const cudaChannelFormatDesc* __format, int __ordinal);
cudaError_t cudaSetDeviceFlags(unsigned __flags);
cudaError_t cudaGetDeviceFlags(unsigned* __flags);
cudaError_t cudaDeviceSetLimit(enum cudaLimit __limit, size_t __value);
cudaError_t cudaDeviceGetLimit(size_t* __value, enum cudaLimit __limit);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache __preference);
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache* __preference);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig __banks);
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig* __banks);
cudaError_t cudaDeviceGetPCIBusId(char* __text, int __room, int __ordinal);
cudaError_t cudaDeviceGetByPCIBusId(int* __ordinal, const char* __text);
cudaError_t cudaCtxResetPersistingL2Cache(void);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);

/* The same, by the names that they had before CUDA 4 */

cudaError_t cudaThreadSetLimit(enum cudaLimit __limit, size_t __value);
cudaError_t cudaThreadGetLimit(size_t* __value, enum cudaLimit __limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache __preference);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache* __preference);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);

/* Allocation */

cudaError_t cudaMalloc(void** __pointer, size_t __size);
cudaError_t cudaMallocPitch(void** __pointer, size_t* __pitch, size_t __width, size_t __height);
cudaError_t cudaMallocManaged(void** __pointer, size_t __size, unsigned __flags __CUPBOP_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaFree(void* __pointer);
cudaError_t cudaMallocHost(void** __pointer, size_t __size);
cudaError_t cudaHostAlloc(void** __pointer, size_t __size, unsigned __flags);
cudaError_t cudaFreeHost(void* __pointer);
cudaError_t cudaHostRegister(void* __pointer, size_t __size, unsigned __flags);
cudaError_t cudaHostUnregister(void* __pointer);
cudaError_t cudaHostGetDevicePointer(void** __devicePointer, void* __hostPointer, unsigned __flags);
cudaError_t cudaHostGetFlags(unsigned* __flags, void* __hostPointer);
cudaError_t cudaMemGetInfo(size_t* __available, size_t* __total);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes* __attributes, const void* __pointer);
cudaError_t cudaGetSymbolAddress(void** __pointer, const void* __symbol);
cudaError_t cudaGetSymbolSize(size_t* __size, const void* __symbol);
/* The address of a pointer that is itself a device variable, and otherwise its value. */
const void* __cupbop_symbol_or_name(const char* const* __pointer);

/* Copying and filling */

cudaError_t cudaMemcpy(void* __to, const void* __from, size_t __size, enum cudaMemcpyKind __kind);
cudaError_t cudaMemcpyAsync(void* __to, const void* __from, size_t __size, enum cudaMemcpyKind __kind,
                            cudaStream_t __stream __CUPBOP_DEFAULT(0));
cudaError_t cudaMemcpy2D(void* __to, size_t __toPitch, const void* __from, size_t __fromPitch, size_t __width,
                         size_t __height, enum cudaMemcpyKind __kind);
cudaError_t cudaMemcpy2DAsync(void* __to, size_t __toPitch, const void* __from, size_t __fromPitch, size_t __width,
                              size_t __height, enum cudaMemcpyKind __kind, cudaStream_t __stream __CUPBOP_DEFAULT(0));
cudaError_t cudaMemcpyToSymbol(const void* __symbol, const void* __from, size_t __size,
                               size_t __offset __CUPBOP_DEFAULT(0),
                               enum cudaMemcpyKind __kind __CUPBOP_DEFAULT(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyToSymbolAsync(const void* __symbol, const void* __from, size_t __size, size_t __offset,
                                    enum cudaMemcpyKind __kind, cudaStream_t __stream __CUPBOP_DEFAULT(0));
cudaError_t cudaMemcpyFromSymbol(void* __to, const void* __symbol, size_t __size, size_t __offset __CUPBOP_DEFAULT(0),
                                 enum cudaMemcpyKind __kind __CUPBOP_DEFAULT(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyFromSymbolAsync(void* __to, const void* __symbol, size_t __size, size_t __offset,
                                      enum cudaMemcpyKind __kind, cudaStream_t __stream __CUPBOP_DEFAULT(0));
cudaError_t cudaMemcpyBatchAsync(void* const* __targets, const void* const* __sources, const size_t* __sizes,
                                 size_t __count, cudaMemcpyAttributes* __attributes, size_t* __firsts, size_t __runs,
                                 cudaStream_t __stream);
cudaError_t cudaMemset(void* __to, int __value, size_t __size);
cudaError_t cudaMemsetAsync(void* __to, int __value, size_t __size, cudaStream_t __stream __CUPBOP_DEFAULT(0));
cudaError_t cudaMemset2D(void* __to, size_t __pitch, int __value, size_t __width, size_t __height);
cudaError_t cudaMemset2DAsync(void* __to, size_t __pitch, int __value, size_t __width, size_t __height,
                              cudaStream_t __stream __CUPBOP_DEFAULT(0));

/* Streams */

cudaError_t cudaStreamCreate(cudaStream_t* __stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* __stream, unsigned __flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* __stream, unsigned __flags, int __priority);
cudaError_t cudaDeviceGetStreamPriorityRange(int* __least, int* __greatest);
cudaError_t cudaStreamGetFlags(cudaStream_t __stream, unsigned* __flags);
cudaError_t cudaStreamGetPriority(cudaStream_t __stream, int* __priority);
cudaError_t cudaStreamGetId(cudaStream_t __stream, unsigned long long* __id);
cudaError_t cudaStreamGetDevice(cudaStream_t __stream, int* __ordinal);
cudaError_t cudaStreamGetAttribute(cudaStream_t __stream, cudaStreamAttrID __which, cudaStreamAttrValue* __value);
cudaError_t cudaStreamSetAttribute(cudaStream_t __stream, cudaStreamAttrID __which, const cudaStreamAttrValue* __value);
cudaError_t cudaStreamCopyAttributes(cudaStream_t __to, cudaStream_t __from);
cudaError_t cudaStreamDestroy(cudaStream_t __stream);
cudaError_t cudaStreamSynchronize(cudaStream_t __stream);
cudaError_t cudaStreamQuery(cudaStream_t __stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t __stream, cudaEvent_t __event, unsigned __flags __CUPBOP_DEFAULT(0));
cudaError_t cudaStreamAddCallback(cudaStream_t __stream, cudaStreamCallback_t __callback, void* __userData,
                                  unsigned __flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t __stream, cudaHostFn_t __function, void* __userData);

/* Events */

cudaError_t cudaEventCreate(cudaEvent_t* __event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* __event, unsigned __flags);
cudaError_t cudaEventDestroy(cudaEvent_t __event);
cudaError_t cudaEventRecord(cudaEvent_t __event, cudaStream_t __stream __CUPBOP_DEFAULT(0));
cudaError_t cudaEventRecordWithFlags(cudaEvent_t __event, cudaStream_t __stream __CUPBOP_DEFAULT(0),
                                     unsigned __flags __CUPBOP_DEFAULT(0));
cudaError_t cudaEventSynchronize(cudaEvent_t __event);
cudaError_t cudaEventQuery(cudaEvent_t __event);
cudaError_t cudaEventElapsedTime(float* __milliseconds, cudaEvent_t __start, cudaEvent_t __end);

/* Kernels */

cudaError_t cudaLaunchKernel(const void* __entry, dim3 __grid, dim3 __threads, void** __arguments,
                             size_t __dynamicShared, cudaStream_t __stream);
cudaError_t cudaLaunchCooperativeKernel(const void* __entry, dim3 __grid, dim3 __threads, void** __arguments,
                                        size_t __dynamicShared, cudaStream_t __stream);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* __configuration, const void* __entry, void** __arguments);
cudaError_t cudaFuncGetName(const char** __name, const void* __entry);
cudaError_t cudaFuncGetParamInfo(const void* __entry, size_t __index, size_t* __offset, size_t* __size);
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes* __attributes, const void* __entry);
cudaError_t cudaFuncSetAttribute(const void* __entry, enum cudaFuncAttribute __which, int __value);
cudaError_t cudaFuncSetCacheConfig(const void* __entry, enum cudaFuncCache __preference);
cudaError_t cudaFuncSetSharedMemConfig(const void* __entry, enum cudaSharedMemConfig __banks);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* __blocks, const void* __entry, int __blockSize,
                                                          size_t __dynamicShared);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* __blocks, const void* __entry, int __blockSize,
                                                                   size_t __dynamicShared, unsigned __flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* __size, const void* __entry, int __blocks,
                                                      int __blockSize);

/* Launching, as it was before CUDA 7 */

cudaError_t cudaConfigureCall(dim3 __grid, dim3 __threads, size_t __dynamicShared __CUPBOP_DEFAULT(0),
                              cudaStream_t __stream __CUPBOP_DEFAULT(0));
cudaError_t cudaSetupArgument(const void* __value, size_t __size, size_t __offset);
cudaError_t cudaLaunch(const void* __entry);
cudaError_t cudaSetDoubleForDevice(double* __value);
cudaError_t cudaSetDoubleForHost(double* __value);

#include <cupbop/api/arrays.h>
#include <cupbop/api/graphs.h>
#include <cupbop/api/pools.h>

#ifdef __cplusplus
}
#endif

#endif
