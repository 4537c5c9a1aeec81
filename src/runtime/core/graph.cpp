// Building graphs.
#include "graph.h"

#include <algorithm>
#include <unordered_map>

#include "transfers.h"

CUgraphNode_st::~CUgraphNode_st() {
  for (CUgraph_st* body : bodies) delete body;
}

void CUgraphNode_st::setAction(const __cupbop::Action& next) {
  using namespace __cupbop;
  cudaKernelNodeParamsV2& launch = action.parameters.kernel;
  const bool keepsKernel = arguments && launch.func == next.parameters.kernel.func;
  action = next;
  if (type() != cudaGraphNodeTypeKernel) return;
  const Kernel& kernel = findFunction(launch.func)->kernel;
  auto copy = std::make_unique<Arguments>(kernel, launch.kernelParams);
  keepsKernel ? arguments->fill(kernel, copy->addresses()) : arguments.swap(copy);
  launch.kernelParams = arguments->addresses();
}

namespace __cupbop {
namespace {

void erase(std::vector<Node*>& nodes, const Node* node) {
  nodes.erase(std::remove(nodes.begin(), nodes.end(), node), nodes.end());
}

cudaError_t checkKernel(const cudaKernelNodeParamsV2& launch) {
  const Function* function = findFunction(launch.func);
  if (!function) return missingFunctionError(launch.func);
  if (launch.extra) return cudaErrorNotSupported;
  return checkLaunch(*function, launch.gridDim, launch.blockDim, launch.sharedMemBytes, launch.kernelParams);
}

cudaError_t prepareAllocation(Action& action) {
  cudaMemAllocNodeParams& allocation = action.parameters.alloc;
  const cudaMemLocation location = allocation.poolProps.location;
  if (location.type != cudaMemLocationTypeDevice || !isDevice(location.id)) return cudaErrorInvalidValue;
  if (!(action.memory = reserveGraphMemory(allocation.bytesize, location.id))) return cudaErrorMemoryAllocation;
  allocation.dptr = action.memory->start;
  return cudaSuccess;
}

bool isValidConditional(const cudaConditionalNodeParams& conditional) {
  const unsigned most = conditional.type == cudaGraphCondTypeIf      ? 2
                        : conditional.type == cudaGraphCondTypeWhile ? 1
                                                                     : UINT_MAX;
  const bool isHandle = allocationAt(reinterpret_cast<void*>(conditional.handle)).owner == Allocation::Owner::runtime;
  return isHandle && unsigned(conditional.type) <= cudaGraphCondTypeSwitch && conditional.size - 1 < most;
}

// Checks the parameters, and finds the memory that they allocate or free.
cudaError_t prepare(Action& action) {
  const cudaGraphNodeParams& node = action.parameters;
  const auto require = [](bool isValid) { return isValid ? cudaSuccess : cudaErrorInvalidValue; };
  switch (node.type) {
    case cudaGraphNodeTypeKernel: return checkKernel(node.kernel);
    case cudaGraphNodeTypeMemcpy: return checkVolumeCopy(node.memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
      return require(allocationAt(node.memset.dst).start && isElementSize(node.memset.elementSize));
    case cudaGraphNodeTypeHost: return require(node.host.fn);
    case cudaGraphNodeTypeGraph: return require(Graph::exists(node.graph.graph));
    case cudaGraphNodeTypeEmpty: return cudaSuccess;
    case cudaGraphNodeTypeWaitEvent: return require(node.eventWait.event);
    case cudaGraphNodeTypeEventRecord: return require(node.eventRecord.event);
    case cudaGraphNodeTypeMemAlloc: return prepareAllocation(action);
    case cudaGraphNodeTypeMemFree: return require(bool(action.memory = findGraphMemory(node.free.dptr)));
    case cudaGraphNodeTypeConditional: return require(isValidConditional(node.conditional));
  }
  return cudaErrorInvalidValue;
}

void addBody(Node& node, std::unique_ptr<Graph> body) {
  body->isBody = true;
  node.bodies.push_back(body.release());
}

cudaError_t assign(Node& node, cudaGraphNodeParams& parameters) {
  Action action{parameters, node.action.traits, nullptr};
  if (const cudaError_t status = prepare(action)) return status;
  if (parameters.type == cudaGraphNodeTypeGraph) {
    std::unique_ptr<Graph> child = cloneOf(*parameters.graph.graph);
    if (!node.bodies.empty()) delete node.bodies.front();
    node.bodies.clear();
    addBody(node, std::move(child));
  } else if (parameters.type == cudaGraphNodeTypeConditional) {
    while (node.bodies.size() < parameters.conditional.size) addBody(node, std::make_unique<Graph>());
    parameters.conditional.phGraph_out = node.bodies.data();
  } else if (parameters.type == cudaGraphNodeTypeMemAlloc) {
    parameters.alloc.dptr = action.parameters.alloc.dptr;
  }
  node.setAction(action);
  return cudaSuccess;
}

cudaError_t changeEdges(cudaGraph_t handle, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count,
                        bool add) {
  return handleCall(handle, [&](Graph& graph) {
    for (size_t index = 0; index < count; index++) {
      std::vector<Node*> ends;
      const cudaGraphNode_t pair[] = {from ? from[index] : nullptr, to ? to[index] : nullptr};
      if (!readNodes(graph, pair, 2, ends) || contains(ends[1]->after, ends[0]) == add) return cudaErrorInvalidValue;
      add ? ends[1]->after.push_back(ends[0]) : erase(ends[1]->after, ends[0]);
    }
    return cudaSuccess;
  });
}

}  // namespace

uint64_t nextIdentity() {
  static std::atomic<uint64_t> last{0};
  return ++last;
}

std::unique_ptr<Graph> cloneOf(const Graph& graph) {
  auto clone = std::make_unique<Graph>();
  clone->conditions = graph.conditions;
  clone->objects = graph.objects;
  std::unordered_map<const Node*, Node*> twins;
  for (const auto& node : graph.nodes) {
    Node& twin = *clone->nodes.emplace_back(std::make_unique<Node>(*clone));
    twins[node.get()] = &twin;
    twin.original = node->identity;
    twin.setAction(node->action);
    twin.enabled = node->enabled;
    for (const Graph* body : node->bodies) addBody(twin, cloneOf(*body));
  }
  for (const auto& node : graph.nodes)
    for (const Node* before : node->after) twins[node.get()]->after.push_back(twins[before]);
  for (const Node* node : graph.order) clone->order.push_back(twins[node]);
  return clone;
}

cudaError_t addNode(Node*& added, Graph& graph, std::vector<Node*> after, cudaGraphNodeParams& parameters) {
  auto node = std::make_unique<Node>(graph);
  if (const cudaError_t status = assign(*node, parameters)) return status;
  node->after = std::move(after);
  added = graph.nodes.emplace_back(std::move(node)).get();
  return cudaSuccess;
}

cudaError_t setParameters(Node& node, cudaGraphNodeParams& parameters) {
  const bool isFixed = node.action.memory || node.type() == cudaGraphNodeTypeConditional;
  return isFixed || parameters.type != node.type() ? cudaErrorInvalidValue : assign(node, parameters);
}

bool readNodes(const Graph& graph, const cudaGraphNode_t* handles, size_t count, std::vector<Node*>& nodes) {
  for (size_t index = 0; index < count; index++) {
    Node* node = handles ? handles[index] : nullptr;
    if (!Node::exists(node) || &node->graph != &graph || contains(nodes, node)) return false;
    nodes.push_back(node);
  }
  return true;
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return apiCall([&] { return graph && !flags ? give(graph, new Graph) : cudaErrorInvalidValue; });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t handle) {
  return handleCall(
      handle, [&](Graph& graph) { return clone ? give(clone, cloneOf(graph).release()) : cudaErrorInvalidValue; });
}

cudaError_t cudaGraphDestroy(cudaGraph_t handle) {
  return handleCall(handle, [](Graph& graph) {
    if (graph.isBody) return cudaErrorInvalidValue;
    delete &graph;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t handle, const cudaGraphNode_t* dependencies,
                             const cudaGraphEdgeData*, size_t count, cudaGraphNodeParams* parameters) {
  return handleCall(handle, [&](Graph& graph) {
    std::vector<Node*> after;
    if (!node || !parameters || !readNodes(graph, dependencies, count, after)) return cudaErrorInvalidValue;
    return addNode(*node, graph, after, *parameters);
  });
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t handle, cudaGraphNodeParams* parameters) {
  return handleCall(handle,
                    [&](Node& node) { return parameters ? setParameters(node, *parameters) : cudaErrorInvalidValue; });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t handle) {
  return handleCall(handle, [&](Node& node) {
    auto& nodes = node.graph.nodes;
    for (const auto& other : nodes) erase(other->after, handle);
    nodes.erase(std::find_if(nodes.begin(), nodes.end(), [&](const auto& other) { return other.get() == handle; }));
    return cudaSuccess;
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData*, size_t count) {
  return changeEdges(graph, from, to, count, true);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData*, size_t count) {
  return changeEdges(graph, from, to, count, false);
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* result, cudaGraph_t handle, unsigned value,
                                             unsigned flags) {
  return handleCall(handle, [&](Graph& graph) {
    if (!result || flags & ~cudaGraphCondAssignDefault) return cudaErrorInvalidValue;
    const DeviceMemory memory = allocateMemory(sizeof(unsigned));
    if (!memory) return cudaErrorMemoryAllocation;
    graph.conditions.push_back({memory, value, flags != 0});
    return give(result, uintptr_t(memory->start));
  });
}
