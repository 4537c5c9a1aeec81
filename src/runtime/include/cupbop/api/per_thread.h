/* The functions to which stream 0 means something: ROW(name, the number of its parameters). In a unit that is compiled
   for per-thread default streams each is renamed to a twin, for which stream 0 is the calling thread's own. */
#ifndef __CUPBOP_API_PER_THREAD_H
#define __CUPBOP_API_PER_THREAD_H

/* clang-format off */
#define __CUPBOP_STREAM_FUNCTIONS(ROW) \
  ROW(cudaMemcpy, 4) ROW(cudaMemcpyAsync, 5) ROW(cudaMemcpy2D, 7) ROW(cudaMemcpy2DAsync, 8) \
  ROW(cudaMemcpy3D, 1) ROW(cudaMemcpy3DAsync, 2) ROW(cudaMemcpy3DPeer, 1) ROW(cudaMemcpy3DPeerAsync, 2) \
  ROW(cudaMemcpyToSymbol, 5) ROW(cudaMemcpyToSymbolAsync, 6) ROW(cudaMemcpyFromSymbol, 5) \
  ROW(cudaMemcpyFromSymbolAsync, 6) ROW(cudaMemcpyToArray, 6) ROW(cudaMemcpyToArrayAsync, 7) \
  ROW(cudaMemcpyFromArray, 6) ROW(cudaMemcpyFromArrayAsync, 7) ROW(cudaMemcpyArrayToArray, 8) \
  ROW(cudaMemcpy2DToArray, 8) ROW(cudaMemcpy2DToArrayAsync, 9) ROW(cudaMemcpy2DFromArray, 8) \
  ROW(cudaMemcpy2DFromArrayAsync, 9) ROW(cudaMemcpy2DArrayToArray, 9) ROW(cudaMemcpyPeerAsync, 6) \
  ROW(cudaMemset, 3) ROW(cudaMemsetAsync, 4) ROW(cudaMemset2D, 5) ROW(cudaMemset2DAsync, 6) \
  ROW(cudaMemset3D, 3) ROW(cudaMemset3DAsync, 4) ROW(cudaMallocAsync, 3) ROW(cudaMallocFromPoolAsync, 4) \
  ROW(cudaFreeAsync, 2) ROW(cudaMemPrefetchAsync, 5) ROW(cudaStreamAttachMemAsync, 4) \
  ROW(cudaStreamGetFlags, 2) ROW(cudaStreamGetPriority, 2) ROW(cudaStreamGetId, 2) ROW(cudaStreamSynchronize, 1) \
  ROW(cudaStreamQuery, 1) ROW(cudaStreamWaitEvent, 3) ROW(cudaStreamAddCallback, 4) ROW(cudaLaunchHostFunc, 3) \
  ROW(cudaStreamGetAttribute, 3) ROW(cudaStreamSetAttribute, 3) ROW(cudaEventRecord, 2) \
  ROW(cudaEventRecordWithFlags, 3) ROW(cudaLaunchKernel, 6) ROW(cudaLaunchCooperativeKernel, 6) \
  ROW(cudaLaunchKernelExC, 3) ROW(cudaLaunch, 1) ROW(cudaGraphLaunch, 2) ROW(cudaGraphUpload, 2) \
  ROW(cudaStreamBeginCapture, 2) ROW(cudaStreamBeginCaptureToGraph, 6) ROW(cudaStreamEndCapture, 2) \
  ROW(cudaStreamIsCapturing, 2) ROW(cudaStreamGetCaptureInfo, 7) ROW(cudaStreamUpdateCaptureDependencies, 5) \
  ROW(cudaMemcpyBatchAsync, 8) ROW(cudaStreamCopyAttributes, 2) ROW(cudaGraphInstantiateWithParams, 3) \
  ROW(cuMemcpy, 3) ROW(cuMemcpyAsync, 4) ROW(cuMemcpyHtoD, 3) ROW(cuMemcpyHtoDAsync, 4) ROW(cuMemcpyDtoH, 3) \
  ROW(cuMemcpyDtoHAsync, 4) ROW(cuMemcpyDtoD, 3) ROW(cuMemcpyDtoDAsync, 4) ROW(cuMemsetD8, 3) ROW(cuMemsetD8Async, 4) \
  ROW(cuMemsetD16, 3) ROW(cuMemsetD16Async, 4) ROW(cuMemsetD32, 3) ROW(cuMemsetD32Async, 4) \
  ROW(cuStreamSynchronize, 1) ROW(cuStreamQuery, 1) ROW(cuStreamWaitEvent, 3) ROW(cuEventRecord, 2)
/* clang-format on */

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __CUPBOP_PRAGMA(text) _Pragma(#text)
#define __CUPBOP_USE_TWIN(name, count) __CUPBOP_PRAGMA(redefine_extname name name##_ptds)
__CUPBOP_STREAM_FUNCTIONS(__CUPBOP_USE_TWIN)
#endif

#endif
