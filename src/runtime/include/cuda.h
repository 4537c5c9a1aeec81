/* The driver API, as far as it does without machine code: devices, contexts, memory, streams and events. Modules cannot
   be loaded, so a call of any other function fails to build, by name. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <cupbop/api/per_thread.h>
#include <cupbop/device_attributes.h>
#include <cupbop/driver_codes.h>
#include <cupbop/version.h>
#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION __CUPBOP_CUDA_VERSION
#define CUDAAPI
#define CUDA_CB

#define __CUPBOP_ENUMERATOR(name, code) name = code,
typedef enum cudaError_enum { __CUPBOP_DRIVER_RESULTS(__CUPBOP_ENUMERATOR) } CUresult;
#undef __CUPBOP_ENUMERATOR

#define __CUPBOP_ENUMERATOR(name, driverName, code, member) CU_DEVICE_ATTRIBUTE_##driverName = code,
typedef enum CUdevice_attribute_enum {
  __CUPBOP_DEVICE_ATTRIBUTES(__CUPBOP_ENUMERATOR)
  /* The older names of two */
  CU_DEVICE_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK = CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK,
  CU_DEVICE_ATTRIBUTE_REGISTERS_PER_BLOCK = CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK
} CUdevice_attribute;
#undef __CUPBOP_ENUMERATOR

typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st* CUcontext;
typedef struct CUmod_st* CUmodule;
typedef struct CUfunc_st* CUfunction;
typedef struct CUstream_st* CUstream;
typedef struct CUevent_st* CUevent;

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
struct CUuuid_st {
  char bytes[16];
};
#endif
typedef struct CUuuid_st CUuuid;

typedef struct CUdevprop_st {
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], sharedMemPerBlock, totalConstantMemory, SIMDWidth;
  int memPitch, regsPerBlock, clockRate, textureAlign;
} CUdevprop;

/* Of CUDA 13's parameters for a context, a program can only pass none. */
typedef struct CUctxCreateParams_st {
  void* execAffinityParams;
} CUctxCreateParams;

typedef enum CUlimit_enum {
  CU_LIMIT_STACK_SIZE = 0,
  CU_LIMIT_PRINTF_FIFO_SIZE = 1,
  CU_LIMIT_MALLOC_HEAP_SIZE = 2
} CUlimit;

typedef enum CUctx_flags_enum {
  CU_CTX_SCHED_AUTO = 0,
  CU_CTX_SCHED_SPIN = 1,
  CU_CTX_SCHED_YIELD = 2,
  CU_CTX_SCHED_BLOCKING_SYNC = 4,
  CU_CTX_BLOCKING_SYNC = 4,
  CU_CTX_MAP_HOST = 8,
  CU_CTX_LMEM_RESIZE_TO_MAX = 16
} CUctx_flags;

typedef enum CUcomputemode_enum {
  CU_COMPUTEMODE_DEFAULT = 0,
  CU_COMPUTEMODE_EXCLUSIVE = 1,
  CU_COMPUTEMODE_PROHIBITED = 2,
  CU_COMPUTEMODE_EXCLUSIVE_PROCESS = 3
} CUcomputemode;

typedef enum CUstream_flags_enum { CU_STREAM_DEFAULT = 0, CU_STREAM_NON_BLOCKING = 1 } CUstream_flags;
typedef enum CUevent_flags_enum {
  CU_EVENT_DEFAULT = 0,
  CU_EVENT_BLOCKING_SYNC = 1,
  CU_EVENT_DISABLE_TIMING = 2
} CUevent_flags;
typedef enum CUmemAttach_flags_enum { CU_MEM_ATTACH_GLOBAL = 1, CU_MEM_ATTACH_HOST = 2 } CUmemAttach_flags;

#define CU_STREAM_LEGACY ((CUstream)0x1)
#define CU_STREAM_PER_THREAD ((CUstream)0x2)

#define CU_MEMHOSTALLOC_PORTABLE 0x01
#define CU_MEMHOSTALLOC_DEVICEMAP 0x02
#define CU_MEMHOSTALLOC_WRITECOMBINED 0x04
#define CU_MEMHOSTREGISTER_PORTABLE 0x01
#define CU_MEMHOSTREGISTER_DEVICEMAP 0x02

#ifdef __cplusplus
extern "C" {
#endif

/* The driver: errors and devices */

CUresult cuInit(unsigned __flags);
CUresult cuDriverGetVersion(int* __version);
CUresult cuGetErrorName(CUresult __error, const char** __name);
CUresult cuGetErrorString(CUresult __error, const char** __message);
CUresult cuDeviceGetCount(int* __count);
CUresult cuDeviceGet(CUdevice* __found, int __ordinal);
CUresult cuDeviceGetName(char* __name, int __room, CUdevice __ordinal);
CUresult cuDeviceGetUuid(CUuuid* __uuid, CUdevice __ordinal);
CUresult cuDeviceTotalMem(size_t* __size, CUdevice __ordinal);
CUresult cuDeviceComputeCapability(int* __major, int* __minor, CUdevice __ordinal);
CUresult cuDeviceGetProperties(CUdevprop* __properties, CUdevice __ordinal);
CUresult cuDeviceGetAttribute(int* __value, CUdevice_attribute __which, CUdevice __ordinal);
CUresult cuDeviceGetPCIBusId(char* __text, int __room, CUdevice __ordinal);
CUresult cuDeviceCanAccessPeer(int* __can, CUdevice __ordinal, CUdevice __peer);

/* The driver: contexts */

CUresult cuCtxCreate(CUcontext* __context, unsigned __flags, CUdevice __ordinal);
CUresult cuCtxDestroy(CUcontext __context);
CUresult cuCtxDetach(CUcontext __context);
CUresult cuCtxPushCurrent(CUcontext __context);
CUresult cuCtxPopCurrent(CUcontext* __context);
CUresult cuCtxSetCurrent(CUcontext __context);
CUresult cuCtxGetCurrent(CUcontext* __context);
CUresult cuCtxGetDevice(CUdevice* __ordinal);
CUresult cuCtxSynchronize(void);
CUresult cuCtxSetLimit(CUlimit __limit, size_t __value);
CUresult cuCtxGetLimit(size_t* __value, CUlimit __limit);
CUresult cuCtxEnablePeerAccess(CUcontext __peer, unsigned __flags);
CUresult cuCtxDisablePeerAccess(CUcontext __peer);
CUresult cuDevicePrimaryCtxRetain(CUcontext* __context, CUdevice __ordinal);
CUresult cuDevicePrimaryCtxRelease(CUdevice __ordinal);

/* The driver: memory */

CUresult cuMemGetInfo(size_t* __available, size_t* __total);
CUresult cuMemAlloc(CUdeviceptr* __address, size_t __size);
CUresult cuMemAllocPitch(CUdeviceptr* __address, size_t* __pitch, size_t __width, size_t __height,
                         unsigned __elementSize);
CUresult cuMemAllocManaged(CUdeviceptr* __address, size_t __size, unsigned __flags);
CUresult cuMemFree(CUdeviceptr __address);
CUresult cuMemGetAddressRange(CUdeviceptr* __start, size_t* __size, CUdeviceptr __address);
CUresult cuMemAllocHost(void** __pointer, size_t __size);
CUresult cuMemHostAlloc(void** __pointer, size_t __size, unsigned __flags);
CUresult cuMemFreeHost(void* __pointer);
CUresult cuMemHostRegister(void* __pointer, size_t __size, unsigned __flags);
CUresult cuMemHostUnregister(void* __pointer);
CUresult cuMemHostGetDevicePointer(CUdeviceptr* __address, void* __pointer, unsigned __flags);
CUresult cuMemcpy(CUdeviceptr __to, CUdeviceptr __from, size_t __size);
CUresult cuMemcpyAsync(CUdeviceptr __to, CUdeviceptr __from, size_t __size, CUstream __stream);
CUresult cuMemcpyHtoD(CUdeviceptr __to, const void* __from, size_t __size);
CUresult cuMemcpyHtoDAsync(CUdeviceptr __to, const void* __from, size_t __size, CUstream __stream);
CUresult cuMemcpyDtoH(void* __to, CUdeviceptr __from, size_t __size);
CUresult cuMemcpyDtoHAsync(void* __to, CUdeviceptr __from, size_t __size, CUstream __stream);
CUresult cuMemcpyDtoD(CUdeviceptr __to, CUdeviceptr __from, size_t __size);
CUresult cuMemcpyDtoDAsync(CUdeviceptr __to, CUdeviceptr __from, size_t __size, CUstream __stream);
CUresult cuMemsetD8(CUdeviceptr __to, unsigned char __value, size_t __count);
CUresult cuMemsetD8Async(CUdeviceptr __to, unsigned char __value, size_t __count, CUstream __stream);
CUresult cuMemsetD16(CUdeviceptr __to, unsigned short __value, size_t __count);
CUresult cuMemsetD16Async(CUdeviceptr __to, unsigned short __value, size_t __count, CUstream __stream);
CUresult cuMemsetD32(CUdeviceptr __to, unsigned __value, size_t __count);
CUresult cuMemsetD32Async(CUdeviceptr __to, unsigned __value, size_t __count, CUstream __stream);

/* The driver: streams and events */

CUresult cuStreamCreate(CUstream* __stream, unsigned __flags);
CUresult cuStreamDestroy(CUstream __stream);
CUresult cuStreamSynchronize(CUstream __stream);
CUresult cuStreamQuery(CUstream __stream);
CUresult cuStreamWaitEvent(CUstream __stream, CUevent __event, unsigned __flags);
CUresult cuEventCreate(CUevent* __event, unsigned __flags);
CUresult cuEventDestroy(CUevent __event);
CUresult cuEventSynchronize(CUevent __event);
CUresult cuEventQuery(CUevent __event);
CUresult cuEventRecord(CUevent __event, CUstream __stream);
CUresult cuEventElapsedTime(float* __milliseconds, CUevent __start, CUevent __end);

#ifdef __cplusplus
}

extern "C++" {

/* The form of CUDA 13 */
inline CUresult cuCtxCreate(CUcontext* __context, CUctxCreateParams* __parameters, unsigned __flags,
                            CUdevice __ordinal) {
  return __parameters && __parameters->execAffinityParams ? CUDA_ERROR_NOT_SUPPORTED
                                                          : cuCtxCreate(__context, __flags, __ordinal);
}

#if SIZE_MAX > UINT32_MAX
/* Before CUDA 3.2 sizes had 32 bits. Larger ones are reported as the most that fits. */

inline unsigned __cupbop_old_size(size_t __size) { return __size < UINT32_MAX ? (unsigned)__size : UINT32_MAX; }

inline CUresult cuMemGetInfo(unsigned* __available, unsigned* __total) {
  size_t __sizes[2] = {0, 0};
  const CUresult __status = cuMemGetInfo(&__sizes[0], &__sizes[1]);
  *__available = __cupbop_old_size(__sizes[0]);
  *__total = __cupbop_old_size(__sizes[1]);
  return __status;
}

inline CUresult cuDeviceTotalMem(unsigned* __size, CUdevice __ordinal) {
  size_t __total = 0;
  const CUresult __status = cuDeviceTotalMem(&__total, __ordinal);
  *__size = __cupbop_old_size(__total);
  return __status;
}
#endif
}
#endif

#endif
