// The attributes of launches, streams and kernel nodes. Only a cooperative launch and clusters change what a kernel may
// do; other attributes are hints, in CUDA too.
#include "graph.h"

namespace __cupbop {
namespace {

template <class Body> cudaError_t kernelNodeCall(cudaGraphNode_t handle, Body body) {
  return handleCall(handle, [&](Node& node) -> cudaError_t {
    return node.type() == cudaGraphNodeTypeKernel ? body(node.action.traits) : cudaErrorInvalidValue;
  });
}

}  // namespace
}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* configuration, const void* stub, void** arguments) {
  if (!configuration || (configuration->numAttrs && !configuration->attrs)) return report(cudaErrorInvalidValue);
  const auto& [grid, block, dynamicShared, stream, attributes, count] = *configuration;
  bool cooperative = false;
  for (unsigned index = 0; index < count; index++) {
    const auto& [id, value] = attributes[index];
    if (id == cudaLaunchAttributeCooperative) cooperative = value.cooperative;
    if (id == cudaLaunchAttributeClusterDimension && (value.clusterDim.x | value.clusterDim.y | value.clusterDim.z) > 1)
      return report(cudaErrorInvalidClusterSize);
  }
  return (cooperative ? cudaLaunchCooperativeKernel : cudaLaunchKernel)(stub, grid, block, arguments, dynamicShared,
                                                                        stream);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t handle, cudaLaunchAttributeID id,
                                   const cudaLaunchAttributeValue* value) {
  return streamQuery(handle, [&](Stream& stream) {
    if (!value) return cudaErrorInvalidValue;
    Locked locked(schedulerLock);
    switch (id) {
      case cudaStreamAttributeAccessPolicyWindow: return give(&stream.window, value->accessPolicyWindow);
      case cudaStreamAttributeSynchronizationPolicy: return give(&stream.policy, value->syncPolicy);
      case cudaStreamAttributePriority: return give(&stream.priority, clampPriority(value->priority));
      default: return cudaErrorInvalidValue;
    }
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t handle, cudaLaunchAttributeID id, cudaLaunchAttributeValue* value) {
  return streamQuery(handle, [&](Stream& stream) {
    if (!value) return cudaErrorInvalidValue;
    Locked locked(schedulerLock);
    switch (id) {
      case cudaStreamAttributeAccessPolicyWindow: return give(&value->accessPolicyWindow, stream.window);
      case cudaStreamAttributeSynchronizationPolicy: return give(&value->syncPolicy, stream.policy);
      case cudaStreamAttributePriority: return give(&value->priority, stream.priority);
      default: return cudaErrorInvalidValue;
    }
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  for (const auto id :
       {cudaStreamAttributeAccessPolicyWindow, cudaStreamAttributeSynchronizationPolicy, cudaStreamAttributePriority}) {
    cudaLaunchAttributeValue value;
    if (const cudaError_t status = cudaStreamGetAttribute(from, id, &value)) return status;
    if (const cudaError_t status = cudaStreamSetAttribute(to, id, &value)) return status;
  }
  return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID id,
                                            const cudaLaunchAttributeValue* value) {
  return kernelNodeCall(node, [&](NodeTraits& traits) {
    switch (value ? id : cudaLaunchAttributeIgnore) {
      case cudaKernelNodeAttributeAccessPolicyWindow: return give(&traits.window, value->accessPolicyWindow);
      case cudaKernelNodeAttributeCooperative: return give(&traits.cooperative, value->cooperative != 0);
      case cudaKernelNodeAttributePriority: return give(&traits.priority, clampPriority(value->priority));
      default: return cudaErrorInvalidValue;
    }
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID id,
                                            cudaLaunchAttributeValue* value) {
  return kernelNodeCall(node, [&](const NodeTraits& traits) {
    switch (value ? id : cudaLaunchAttributeIgnore) {
      case cudaKernelNodeAttributeAccessPolicyWindow: return give(&value->accessPolicyWindow, traits.window);
      case cudaKernelNodeAttributeCooperative: return give(&value->cooperative, traits.cooperative);
      case cudaKernelNodeAttributePriority: return give(&value->priority, traits.priority);
      default: return cudaErrorInvalidValue;
    }
  });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return kernelNodeCall(from, [&](const NodeTraits& source) {
    return kernelNodeCall(to, [&](NodeTraits& target) { return give(&target, source); });
  });
}
