// Stream capture, as the rest of the API sees it. A function that would give work to a stream whose `capture` is set
// describes that work as a node instead.
#pragma once

#include <atomic>
#include <functional>

#include "queue.h"

namespace __cupbop {

inline cudaGraphNodeParams nodeOfType(cudaGraphNodeType type) {
  cudaGraphNodeParams node = {};
  node.type = type;
  return node;
}

template <class Part>
cudaGraphNodeParams nodeWith(cudaGraphNodeType type, Part cudaGraphNodeParams::* member, const Part& part) {
  cudaGraphNodeParams node = nodeOfType(type);
  node.*member = part;
  return node;
}

inline cudaGraphNodeParams nodeFor(const cudaKernelNodeParams& launch) {
  const auto& [function, grid, block, shared, arguments, extra] = launch;
  return nodeWith(cudaGraphNodeTypeKernel, &cudaGraphNodeParams::kernel,
                  {function, grid, block, shared, arguments, extra});
}

inline cudaGraphNodeParams nodeFor(const cudaMemcpy3DParms& copy) {
  return nodeWith(cudaGraphNodeTypeMemcpy, &cudaGraphNodeParams::memcpy, {0, copy});
}

inline cudaGraphNodeParams nodeFor(const cudaMemsetParams& fill) {
  return nodeWith(cudaGraphNodeTypeMemset, &cudaGraphNodeParams::memset, fill);
}

inline cudaGraphNodeParams nodeFor(const cudaHostNodeParams& call) {
  return nodeWith(cudaGraphNodeTypeHost, &cudaGraphNodeParams::host, call);
}

inline cudaGraphNodeParams nodeFor(const cudaMemAllocNodeParams& allocation) {
  return nodeWith(cudaGraphNodeTypeMemAlloc, &cudaGraphNodeParams::alloc, allocation);
}

inline cudaGraphNodeParams nodeFor(const cudaMemFreeNodeParams& freeing) {
  return nodeWith(cudaGraphNodeTypeMemFree, &cudaGraphNodeParams::free, freeing);
}

inline cudaGraphNodeParams nodeFor(cudaGraph_t child) {
  return nodeWith(cudaGraphNodeTypeGraph, &cudaGraphNodeParams::graph, {child});
}

inline cudaGraphNodeParams recordNode(cudaEvent_t event) {
  return nodeWith(cudaGraphNodeTypeEventRecord, &cudaGraphNodeParams::eventRecord, {event});
}

inline cudaGraphNodeParams waitNode(cudaEvent_t event) {
  return nodeWith(cudaGraphNodeTypeWaitEvent, &cudaGraphNodeParams::eventWait, {event});
}

// What a node has beside its parameters.
struct NodeTraits {
  // The attributes of a kernel.
  bool cooperative = false;
  int priority = 0;
  cudaAccessPolicyWindow window = {};
  // An empty node may stand for a library's work, which this gives to a stream.
  std::function<void(Stream&)> submitWork = nullptr;
};

// Adds a node after the stream's last ones. `made` gets the parameters with what the node has filled in.
cudaError_t capture(Stream& stream, cudaGraphNodeParams node, const NodeTraits& traits = {},
                    cudaGraphNodeParams* made = nullptr);

// An event carries a stream's last nodes to another stream, which joins the capture.
cudaError_t captureRecord(Stream& stream, cudaEvent_t event);
cudaError_t captureWait(Stream& stream, cudaEvent_t event);

// For a call that cannot be captured. Makes the capture fail, and returns `status`.
cudaError_t spoilCapture(Stream& stream, cudaError_t status = cudaErrorStreamCaptureUnsupported);
// The same for the capture in which an event was recorded, if that is still going on.
void spoilCaptureOf(cudaEvent_t event);

// Ends, with no result, each capture that was begun in a stream which `isGone` picks.
void abandonCaptures(const std::function<bool(const Stream&)>& isGone);

inline std::atomic<unsigned> activeCaptures{0};

// Spoils the captures on a device, or only those of its blocking streams, and says whether there were any.
bool spoilCaptures(int device, bool onlyBlocking);

}  // namespace __cupbop
