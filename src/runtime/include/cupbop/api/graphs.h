/* Graphs and stream capture. Part of cuda_runtime_api.h. */
#ifndef __CUPBOP_API_GRAPHS_H
#define __CUPBOP_API_GRAPHS_H

/* Graphs */

cudaError_t cudaGraphCreate(cudaGraph_t* __graph, unsigned __flags);
cudaError_t cudaGraphClone(cudaGraph_t* __clone, cudaGraph_t __graph);
cudaError_t cudaGraphDestroy(cudaGraph_t __graph);
cudaError_t cudaGraphGetNodes(cudaGraph_t __graph, cudaGraphNode_t* __nodes, size_t* __count);
cudaError_t cudaGraphGetRootNodes(cudaGraph_t __graph, cudaGraphNode_t* __nodes, size_t* __count);
cudaError_t cudaGraphGetEdges(cudaGraph_t __graph, cudaGraphNode_t* __from, cudaGraphNode_t* __to,
                              cudaGraphEdgeData* __edges, size_t* __count);
cudaError_t cudaGraphAddDependencies(cudaGraph_t __graph, const cudaGraphNode_t* __from, const cudaGraphNode_t* __to,
                                     const cudaGraphEdgeData* __edges, size_t __count);
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t __graph, const cudaGraphNode_t* __from, const cudaGraphNode_t* __to,
                                        const cudaGraphEdgeData* __edges, size_t __count);
cudaError_t cudaGraphDebugDotPrint(cudaGraph_t __graph, const char* __path, unsigned __flags);
cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* __handle, cudaGraph_t __graph,
                                             unsigned __value __CUPBOP_DEFAULT(0),
                                             unsigned __flags __CUPBOP_DEFAULT(0));

/* Graph nodes */

cudaError_t cudaGraphAddNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                             const cudaGraphEdgeData* __edges, size_t __count, cudaGraphNodeParams* __parameters);
cudaError_t cudaGraphDestroyNode(cudaGraphNode_t __node);
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t __node, enum cudaGraphNodeType* __type);
cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t __node, cudaGraphNodeParams* __parameters);
cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* __found, cudaGraphNode_t __node, cudaGraph_t __clone);
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t __node, cudaGraphNode_t* __nodes, cudaGraphEdgeData* __edges,
                                         size_t* __count);
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t __node, cudaGraphNode_t* __nodes, cudaGraphEdgeData* __edges,
                                           size_t* __count);
cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                  size_t __count);
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                   size_t __count, const cudaKernelNodeParams* __parameters);
cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t __node, cudaKernelNodeParams* __parameters);
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t __node, const cudaKernelNodeParams* __parameters);
cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t __node, cudaKernelNodeAttrID __which,
                                            cudaKernelNodeAttrValue* __value);
cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t __node, cudaKernelNodeAttrID __which,
                                            const cudaKernelNodeAttrValue* __value);
cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t __to, cudaGraphNode_t __from);
cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                   size_t __count, const cudaMemcpy3DParms* __parameters);
cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t __node, cudaMemcpy3DParms* __parameters);
cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t __node, const cudaMemcpy3DParms* __parameters);
cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                   size_t __count, const cudaMemsetParams* __parameters);
cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t __node, cudaMemsetParams* __parameters);
cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t __node, const cudaMemsetParams* __parameters);
cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                 size_t __count, const cudaHostNodeParams* __parameters);
cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t __node, cudaHostNodeParams* __parameters);
cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t __node, const cudaHostNodeParams* __parameters);
cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                     size_t __count, void* __to, const void* __from, size_t __size,
                                     enum cudaMemcpyKind __kind);
cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t __node, void* __to, const void* __from, size_t __size,
                                           enum cudaMemcpyKind __kind);
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                           size_t __count, const void* __symbol, const void* __from, size_t __size,
                                           size_t __offset, enum cudaMemcpyKind __kind);
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* __node, cudaGraph_t __graph,
                                             const cudaGraphNode_t* __after, size_t __count, void* __to,
                                             const void* __symbol, size_t __size, size_t __offset,
                                             enum cudaMemcpyKind __kind);
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t __node, const void* __symbol, const void* __from,
                                                 size_t __size, size_t __offset, enum cudaMemcpyKind __kind);
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t __node, void* __to, const void* __symbol,
                                                   size_t __size, size_t __offset, enum cudaMemcpyKind __kind);
cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                       size_t __count, cudaGraph_t __child);
cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t __node, cudaGraph_t* __child);
cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                        size_t __count, cudaEvent_t __event);
cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t __node, cudaEvent_t* __event);
cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t __node, cudaEvent_t __event);
cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                      size_t __count, cudaEvent_t __event);
cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t __node, cudaEvent_t* __event);
cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t __node, cudaEvent_t __event);
cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                     size_t __count, cudaMemAllocNodeParams* __parameters);
cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t __node, cudaMemAllocNodeParams* __parameters);
cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* __node, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                    size_t __count, void* __pointer);
cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t __node, void* __pointerOut);
cudaError_t cudaDeviceGetGraphMemAttribute(int __ordinal, enum cudaGraphMemAttributeType __which, void* __value);
cudaError_t cudaDeviceSetGraphMemAttribute(int __ordinal, enum cudaGraphMemAttributeType __which, void* __value);
cudaError_t cudaDeviceGraphMemTrim(int __ordinal);

/* Executable graphs */

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* __executable, cudaGraph_t __graph,
                                 unsigned long long __flags __CUPBOP_DEFAULT(0));
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* __executable, cudaGraph_t __graph,
                                          unsigned long long __flags __CUPBOP_DEFAULT(0));
cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* __executable, cudaGraph_t __graph,
                                           cudaGraphInstantiateParams* __parameters);
cudaError_t cudaGraphUpload(cudaGraphExec_t __executable, cudaStream_t __stream);
cudaError_t cudaGraphLaunch(cudaGraphExec_t __executable, cudaStream_t __stream);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t __executable);
cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t __executable, unsigned long long* __flags);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t __executable, cudaGraph_t __graph,
                                cudaGraphExecUpdateResultInfo* __outcome);
cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                       cudaGraphNodeParams* __parameters);
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                             const cudaKernelNodeParams* __parameters);
cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                             const cudaMemcpy3DParms* __parameters);
cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                             const cudaMemsetParams* __parameters);
cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                           const cudaHostNodeParams* __parameters);
cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t __executable, cudaGraphNode_t __node, void* __to,
                                               const void* __from, size_t __size, enum cudaMemcpyKind __kind);
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                                     const void* __symbol, const void* __from, size_t __size,
                                                     size_t __offset, enum cudaMemcpyKind __kind);
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t __executable, cudaGraphNode_t __node, void* __to,
                                                       const void* __symbol, size_t __size, size_t __offset,
                                                       enum cudaMemcpyKind __kind);
cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                                 cudaGraph_t __child);
cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                                 cudaEvent_t __event);
cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t __executable, cudaGraphNode_t __node,
                                               cudaEvent_t __event);
cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t __executable, cudaGraphNode_t __node, unsigned __enabled);
cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t __executable, cudaGraphNode_t __node, unsigned* __enabled);

/* User objects */

cudaError_t cudaUserObjectCreate(cudaUserObject_t* __object, void* __target, cudaHostFn_t __destroy, unsigned __count,
                                 unsigned __flags);
cudaError_t cudaUserObjectRetain(cudaUserObject_t __object, unsigned __count __CUPBOP_DEFAULT(1));
cudaError_t cudaUserObjectRelease(cudaUserObject_t __object, unsigned __count __CUPBOP_DEFAULT(1));
cudaError_t cudaGraphRetainUserObject(cudaGraph_t __graph, cudaUserObject_t __object,
                                      unsigned __count __CUPBOP_DEFAULT(1), unsigned __flags __CUPBOP_DEFAULT(0));
cudaError_t cudaGraphReleaseUserObject(cudaGraph_t __graph, cudaUserObject_t __object,
                                       unsigned __count __CUPBOP_DEFAULT(1));

/* Stream capture */

cudaError_t cudaStreamBeginCapture(cudaStream_t __stream, enum cudaStreamCaptureMode __mode);
cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t __stream, cudaGraph_t __graph, const cudaGraphNode_t* __after,
                                          const cudaGraphEdgeData* __edges, size_t __count,
                                          enum cudaStreamCaptureMode __mode);
cudaError_t cudaStreamEndCapture(cudaStream_t __stream, cudaGraph_t* __graph);
cudaError_t cudaStreamIsCapturing(cudaStream_t __stream, enum cudaStreamCaptureStatus* __status);
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t __stream, enum cudaStreamCaptureStatus* __status,
                                     unsigned long long* __id __CUPBOP_DEFAULT(0),
                                     cudaGraph_t* __graph __CUPBOP_DEFAULT(0),
                                     const cudaGraphNode_t** __after __CUPBOP_DEFAULT(0),
                                     const cudaGraphEdgeData** __edges __CUPBOP_DEFAULT(0),
                                     size_t* __count __CUPBOP_DEFAULT(0));
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t __stream, cudaGraphNode_t* __after,
                                                const cudaGraphEdgeData* __edges, size_t __count,
                                                unsigned __flags __CUPBOP_DEFAULT(0));
cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode* __mode);

#endif
