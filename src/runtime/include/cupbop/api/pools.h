/* Memory pools, managed memory's hints, peers and other processes. Part of cuda_runtime_api.h. */
#ifndef __CUPBOP_API_POOLS_H
#define __CUPBOP_API_POOLS_H

/* Allocation in stream order */

cudaError_t cudaMallocAsync(void** __pointer, size_t __size, cudaStream_t __stream);
cudaError_t cudaMallocFromPoolAsync(void** __pointer, size_t __size, cudaMemPool_t __pool, cudaStream_t __stream);
cudaError_t cudaFreeAsync(void* __pointer, cudaStream_t __stream);
cudaError_t cudaMemPoolCreate(cudaMemPool_t* __pool, const cudaMemPoolProps* __properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t __pool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t __pool, size_t __keep);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t __pool, enum cudaMemPoolAttr __which, void* __value);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t __pool, enum cudaMemPoolAttr __which, void* __value);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t __pool, const cudaMemAccessDesc* __accesses, size_t __count);
cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags* __flags, cudaMemPool_t __pool, cudaMemLocation* __location);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* __pool, int __ordinal);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* __pool, int __ordinal);
cudaError_t cudaDeviceSetMemPool(int __ordinal, cudaMemPool_t __pool);

/* Hints on managed memory */

cudaError_t cudaMemPrefetchAsync(const void* __pointer, size_t __size, cudaMemLocation __location, unsigned __flags,
                                 cudaStream_t __stream __CUPBOP_DEFAULT(0));
cudaError_t cudaMemAdvise(const void* __pointer, size_t __size, enum cudaMemoryAdvise __advice,
                          cudaMemLocation __location);
cudaError_t cudaMemRangeGetAttribute(void* __value, size_t __bytes, enum cudaMemRangeAttribute __which,
                                     const void* __pointer, size_t __size);
cudaError_t cudaMemRangeGetAttributes(void** __values, size_t* __bytes, enum cudaMemRangeAttribute* __which,
                                      size_t __count, const void* __pointer, size_t __size);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t __stream, void* __pointer, size_t __size __CUPBOP_DEFAULT(0),
                                     unsigned __flags __CUPBOP_DEFAULT(cudaMemAttachSingle));

/* Sharing with other processes */

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t* __handle, void* __pointer);
cudaError_t cudaIpcOpenMemHandle(void** __pointer, cudaIpcMemHandle_t __handle, unsigned __flags);
cudaError_t cudaIpcCloseMemHandle(void* __pointer);
cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t* __handle, cudaEvent_t __event);
cudaError_t cudaIpcOpenEventHandle(cudaEvent_t* __event, cudaIpcEventHandle_t __handle);

/* Peers */

cudaError_t cudaDeviceCanAccessPeer(int* __can, int __ordinal, int __peer);
cudaError_t cudaDeviceEnablePeerAccess(int __peer, unsigned __flags);
cudaError_t cudaDeviceDisablePeerAccess(int __peer);
cudaError_t cudaDeviceGetP2PAttribute(int* __value, enum cudaDeviceP2PAttr __which, int __ordinal, int __peer);
cudaError_t cudaMemcpyPeer(void* __to, int __toDevice, const void* __from, int __fromDevice, size_t __size);
cudaError_t cudaMemcpyPeerAsync(void* __to, int __toDevice, const void* __from, int __fromDevice, size_t __size,
                                cudaStream_t __stream __CUPBOP_DEFAULT(0));

#endif
