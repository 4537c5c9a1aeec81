// The API that names device variables. A copy to or from one finds its place, and is then a copy like any other.
#include "allocations.h"
#include "errors.h"
#include "observer.h"

using namespace __cupbop;

namespace {

// `direction` is the kind of copy between the host and the symbol, and says at which end the symbol is.
struct SymbolCopy {
  cudaMemcpyKind direction;
  const void *symbol, *other;
  size_t size, offset;
  cudaMemcpyKind kind;

  cudaError_t findPlace(char*& place) const {
    Allocation variable;
    if (const cudaError_t status = findVariable(symbol, variable)) return status;
    if (observer) observer->transferring(variable.start, offset + size, true);
    if (offset > variable.size || !variable.holds(variable.start + offset, size)) return cudaErrorInvalidValue;
    const bool agrees = kind == direction || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault;
    return agrees ? give(&place, variable.start + offset) : cudaErrorInvalidMemcpyDirection;
  }

  // Calls `copy(to, from, size, kind)`.
  template <class Copy> cudaError_t with(Copy copy) const {
    return apiCall([&] {
      char* place = nullptr;
      if (const cudaError_t status = size ? findPlace(place) : cudaSuccess) return status;
      return direction == cudaMemcpyHostToDevice ? copy(place, other, size, kind)
                                                 : copy(const_cast<void*>(other), place, size, kind);
    });
  }

  cudaError_t now() const { return with(cudaMemcpy); }

  cudaError_t inStream(cudaStream_t stream) const {
    return with([&](auto... copy) { return cudaMemcpyAsync(copy..., stream); });
  }

  cudaError_t asNewNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count) const {
    return with([&](auto... copy) { return cudaGraphAddMemcpyNode1D(node, graph, after, count, copy...); });
  }

  cudaError_t inNode(cudaGraphNode_t node) const {
    return with([&](auto... copy) { return cudaGraphMemcpyNodeSetParams1D(node, copy...); });
  }

  cudaError_t inNode(cudaGraphExec_t executable, cudaGraphNode_t node) const {
    return with([&](auto... copy) { return cudaGraphExecMemcpyNodeSetParams1D(executable, node, copy...); });
  }
};

}  // namespace

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return apiCall([&] {
    Allocation variable;
    const cudaError_t status = findVariable(symbol, variable);
    return status ? status : give(pointer, variable.start);
  });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return apiCall([&] {
    Allocation variable;
    const cudaError_t status = findVariable(symbol, variable);
    return status ? status : give(size, variable.size);
  });
}

const void* __cupbop_symbol_or_name(const char* const* pointer) {
  return allocationAt(pointer).origin == Allocation::Origin::variable ? static_cast<const void*>(pointer) : *pointer;
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  return SymbolCopy{cudaMemcpyHostToDevice, symbol, from, size, offset, kind}.now();
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return SymbolCopy{cudaMemcpyDeviceToHost, symbol, to, size, offset, kind}.now();
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return SymbolCopy{cudaMemcpyHostToDevice, symbol, from, size, offset, kind}.inStream(stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return SymbolCopy{cudaMemcpyDeviceToHost, symbol, to, size, offset, kind}.inStream(stream);
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                           size_t count, const void* symbol, const void* from, size_t size,
                                           size_t offset, cudaMemcpyKind kind) {
  return SymbolCopy{cudaMemcpyHostToDevice, symbol, from, size, offset, kind}.asNewNode(node, graph, after, count);
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                             size_t count, void* to, const void* symbol, size_t size, size_t offset,
                                             cudaMemcpyKind kind) {
  return SymbolCopy{cudaMemcpyDeviceToHost, symbol, to, size, offset, kind}.asNewNode(node, graph, after, count);
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void* symbol, const void* from,
                                                 size_t size, size_t offset, cudaMemcpyKind kind) {
  return SymbolCopy{cudaMemcpyHostToDevice, symbol, from, size, offset, kind}.inNode(node);
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to, const void* symbol, size_t size,
                                                   size_t offset, cudaMemcpyKind kind) {
  return SymbolCopy{cudaMemcpyDeviceToHost, symbol, to, size, offset, kind}.inNode(node);
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                     const void* symbol, const void* from, size_t size, size_t offset,
                                                     cudaMemcpyKind kind) {
  return SymbolCopy{cudaMemcpyHostToDevice, symbol, from, size, offset, kind}.inNode(executable, node);
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
                                                       const void* symbol, size_t size, size_t offset,
                                                       cudaMemcpyKind kind) {
  return SymbolCopy{cudaMemcpyDeviceToHost, symbol, to, size, offset, kind}.inNode(executable, node);
}
