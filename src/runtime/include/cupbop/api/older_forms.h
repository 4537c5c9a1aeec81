/* Functions whose parameters CUDA 12 or 13 changed, in the forms that they had before. Part of cuda_runtime.h. */
#ifndef __CUPBOP_API_OLDER_FORMS_H
#define __CUPBOP_API_OLDER_FORMS_H

inline cudaMemLocation __cupbop_location(int __ordinal) {
  return {__ordinal == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, __ordinal};
}

/* Static, since what stream 0 means differs from unit to unit. */
static inline cudaError_t cudaMemPrefetchAsync(const void* __pointer, size_t __size, int __ordinal,
                                               cudaStream_t __stream = 0) {
  return cudaMemPrefetchAsync(__pointer, __size, __cupbop_location(__ordinal), 0, __stream);
}

inline cudaError_t cudaMemAdvise(const void* __pointer, size_t __size, cudaMemoryAdvise __advice, int __ordinal) {
  return cudaMemAdvise(__pointer, __size, __advice, __cupbop_location(__ordinal));
}

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* __executable, cudaGraph_t __graph, cudaGraphNode_t*, char*,
                                        size_t) {
  return cudaGraphInstantiate(__executable, __graph, 0);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t __executable, cudaGraph_t __graph, cudaGraphNode_t* __node,
                                       cudaGraphExecUpdateResult* __result) {
  cudaGraphExecUpdateResultInfo __outcome = {cudaGraphExecUpdateError, 0, 0};
  const cudaError_t __status = cudaGraphExecUpdate(__executable, __graph, &__outcome);
  if (__node) *__node = __outcome.errorNode;
  if (__result) *__result = __outcome.result;
  return __status;
}

inline cudaError_t cudaGraphAddNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                    size_t __count, cudaGraphNodeParams* __parameters) {
  return cudaGraphAddNode(__node, __graph, __after, 0, __count, __parameters);
}

inline cudaError_t cudaGraphAddDependencies(cudaGraph_t __graph, const cudaGraphNode_t* __from,
                                            const cudaGraphNode_t* __to, size_t __count) {
  return cudaGraphAddDependencies(__graph, __from, __to, 0, __count);
}

inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t __graph, const cudaGraphNode_t* __from,
                                               const cudaGraphNode_t* __to, size_t __count) {
  return cudaGraphRemoveDependencies(__graph, __from, __to, 0, __count);
}

inline cudaError_t cudaGraphGetEdges(cudaGraph_t __graph, cudaGraphNode_t* __from, cudaGraphNode_t* __to,
                                     size_t* __count) {
  return cudaGraphGetEdges(__graph, __from, __to, 0, __count);
}

inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t __node, cudaGraphNode_t* __nodes, size_t* __count) {
  return cudaGraphNodeGetDependencies(__node, __nodes, 0, __count);
}

inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t __node, cudaGraphNode_t* __nodes, size_t* __count) {
  return cudaGraphNodeGetDependentNodes(__node, __nodes, 0, __count);
}

static inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t __stream, cudaStreamCaptureStatus* __status,
                                                   unsigned long long* __id, cudaGraph_t* __graph,
                                                   const cudaGraphNode_t** __after, size_t* __count) {
  return cudaStreamGetCaptureInfo(__stream, __status, __id, __graph, __after, 0, __count);
}

static inline cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t __stream, cudaGraphNode_t* __after,
                                                              size_t __count, unsigned __flags = 0) {
  return cudaStreamUpdateCaptureDependencies(__stream, __after, 0, __count, __flags);
}

/* The names that the present forms had in CUDA 11 and 12 */
#define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
#define cudaGetDeviceProperties_v2 cudaGetDeviceProperties
#define cudaEventElapsedTime_v2 cudaEventElapsedTime

#endif
