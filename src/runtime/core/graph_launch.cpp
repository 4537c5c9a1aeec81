// Executable graphs. One is a clone of its graph, with the nodes put in an order that their edges allow. A launch gives
// them to the stream one after another, as the program might have done itself: each has all the cores to itself, so
// little would be won by running branches side by side.
#include <unordered_map>

#include "graph.h"
#include "transfers.h"

struct CUgraphExec_st : __cupbop::Handle<CUgraphExec_st> {
  __cupbop::Mutex lock;
  std::unique_ptr<CUgraph_st> graph;
  unsigned long long flags = 0;
  // By the identity of the program's own node.
  std::unordered_map<uint64_t, CUgraphNode_st*> nodes;
  // The end of its last launch, which the next one waits for.
  __cupbop::Position end = {};
};

namespace __cupbop {
namespace {

using Executable = CUgraphExec_st;

constexpr unsigned long long instantiateFlags =
    cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority;

// Keeps the order of addition wherever the edges allow it. It fails if they form a cycle.
bool putInOrder(Graph& graph) {
  enum State { unseen, open, placed };
  std::unordered_map<const Node*, State> states;
  std::vector<std::pair<const Node*, size_t>> path;
  graph.order.clear();
  for (const auto& root : graph.nodes) {
    for (Graph* body : root->bodies)
      if (!putInOrder(*body)) return false;
    if (states[root.get()] == unseen) path.emplace_back(root.get(), 0);
    while (!path.empty()) {
      const auto [node, next] = path.back();
      states[node] = next < node->after.size() ? open : placed;
      if (states[node] == placed) {
        graph.order.push_back(node);
        path.pop_back();
        continue;
      }
      path.back().second++;
      if (states[node->after[next]] == open) return false;
      if (states[node->after[next]] == unseen) path.emplace_back(node->after[next], 0);
    }
  }
  return true;
}

template <class Visit> void forEachGraph(const Graph& graph, Visit visit) {
  visit(graph);
  for (const auto& node : graph.nodes)
    for (const Graph* body : node->bodies) forEachGraph(*body, visit);
}

bool makeReady(Executable& executable) {
  executable.nodes.clear();
  forEachGraph(*executable.graph, [&](const Graph& graph) {
    for (const auto& node : graph.nodes) executable.nodes[node->original] = node.get();
  });
  return putInOrder(*executable.graph);
}

cudaError_t replay(const Graph& graph, Stream& stream, bool freesItself);

// A conditional node is a host function, which reads its condition and runs a body on a stream of its own.
struct Conditional {
  cudaConditionalNodeParams parameters;
  std::vector<std::unique_ptr<Graph>> bodies;
  int device;

  void run() const {
    const SideStream side(device);
    do {
      unsigned value = 0;
      copyBytes(side.stream, &value, reinterpret_cast<void*>(parameters.handle), sizeof value, Timing::deferred);
      if (side.finish()) return;
      const size_t branch = parameters.type == cudaGraphCondTypeSwitch ? value : value == 0;
      if (branch >= bodies.size()) return;
      if (const cudaError_t status = replay(*bodies[branch], side.stream, false)) raiseSticky(status);
    } while (parameters.type == cudaGraphCondTypeWhile);
    side.finish();
  }
};

cudaError_t submitConditional(const Node& node, Stream& stream) {
  auto conditional = std::make_shared<Conditional>(Conditional{node.action.parameters.conditional, {}, stream.device});
  for (const Graph* body : node.bodies) conditional->bodies.push_back(cloneOf(*body));
  submitHostCall(stream,
                 [conditional = std::move(conditional)]() mutable { std::exchange(conditional, nullptr)->run(); });
  return cudaSuccess;
}

cudaError_t replay(const Node& node, Stream& stream, bool freesItself) {
  const cudaGraphNodeParams& own = node.action.parameters;
  switch (own.type) {
    case cudaGraphNodeTypeKernel: {
      const auto launch = node.action.traits.cooperative ? cudaLaunchCooperativeKernel : cudaLaunchKernel;
      const auto& [function, grid, block, shared, arguments, extra] = own.kernel;
      return launch(function, grid, block, arguments, shared, &stream);
    }
    case cudaGraphNodeTypeMemcpy: return copyVolume(stream, own.memcpy.copyParams, Timing::deferred);
    case cudaGraphNodeTypeMemset: return fillElements(stream, own.memset, Timing::deferred);
    case cudaGraphNodeTypeHost: return cudaLaunchHostFunc(&stream, own.host.fn, own.host.userData);
    case cudaGraphNodeTypeGraph: return replay(*node.bodies.front(), stream, freesItself);
    case cudaGraphNodeTypeEmpty:
      if (node.action.traits.submitWork) node.action.traits.submitWork(stream);
      return cudaSuccess;
    case cudaGraphNodeTypeWaitEvent: return cudaStreamWaitEvent(&stream, own.eventWait.event, 0);
    case cudaGraphNodeTypeEventRecord: return cudaEventRecord(own.eventRecord.event, &stream);
    case cudaGraphNodeTypeMemAlloc:
      return markGraphMemory(node.action.memory, true) || freesItself ? cudaSuccess : cudaErrorInvalidValue;
    case cudaGraphNodeTypeMemFree: return cudaFreeAsync(own.free.dptr, &stream);
    case cudaGraphNodeTypeConditional: return submitConditional(node, stream);
  }
  return cudaErrorInvalidValue;
}

cudaError_t replay(const Graph& graph, Stream& stream, bool freesItself) {
  for (const Node* node : graph.order)
    if (const cudaError_t status = node->enabled ? replay(*node, stream, freesItself) : cudaSuccess) return status;
  return cudaSuccess;
}

cudaError_t launch(Executable& executable, Stream& stream) {
  if (stream.capture) return capture(stream, nodeFor(executable.graph.get()));
  if (executable.end.stream && executable.end.stream != &stream) keepUntilReached(stream, nullptr, executable.end);
  std::vector<Condition> conditions;
  std::vector<UserReferences> objects;
  forEachGraph(*executable.graph, [&](const Graph& graph) {
    conditions.insert(conditions.end(), graph.conditions.begin(), graph.conditions.end());
    objects.insert(objects.end(), graph.objects.begin(), graph.objects.end());
  });
  for (const auto& [memory, initial, isReset] : conditions)
    if (isReset) fillElements(stream, {memory->start, 0, initial, sizeof initial, 1, 1}, Timing::deferred);
  const cudaError_t status =
      replay(*executable.graph, stream, executable.flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
  for (const Condition& condition : conditions) keepUntilReached(stream, condition.memory);
  // The program's destructors must not run under the scheduler's lock, as those of operations do.
  if (!objects.empty()) submitHostCall(stream, [objects = std::move(objects)]() mutable { objects.clear(); });
  executable.end = endOf(&stream);
  return status;
}

// Nodes are paired in the order in which they were added.
cudaGraphExecUpdateResultInfo compare(const Graph& old, const Graph& fresh) {
  if (old.nodes.size() != fresh.nodes.size()) return {cudaGraphExecUpdateErrorTopologyChanged};
  std::unordered_map<const Node*, const Node*> pairs;
  for (size_t index = 0; index < old.nodes.size(); index++) pairs[fresh.nodes[index].get()] = old.nodes[index].get();
  for (const auto& node : fresh.nodes) {
    const Node& twin = *pairs[node.get()];
    if (twin.type() != node->type()) return {cudaGraphExecUpdateErrorNodeTypeChanged, node.get()};
    if (twin.after.size() != node->after.size() || twin.bodies.size() != node->bodies.size())
      return {cudaGraphExecUpdateErrorTopologyChanged, node.get()};
    for (size_t index = 0; index < twin.after.size(); index++)
      if (pairs[node->after[index]] != twin.after[index])
        return {cudaGraphExecUpdateErrorTopologyChanged, node.get(), node->after[index]};
    for (size_t index = 0; index < twin.bodies.size(); index++)
      if (const auto outcome = compare(*twin.bodies[index], *node->bodies[index]); outcome.result) return outcome;
  }
  return {cudaGraphExecUpdateSuccess};
}

void copyActions(Graph& old, const Graph& fresh) {
  old.conditions = fresh.conditions;
  old.objects = fresh.objects;
  for (size_t index = 0; index < old.nodes.size(); index++) {
    Node& node = *old.nodes[index];
    node.setAction(fresh.nodes[index]->action);
    for (size_t body = 0; body < node.bodies.size(); body++)
      copyActions(*node.bodies[body], *fresh.nodes[index]->bodies[body]);
  }
}

template <class Body> cudaError_t executableCall(cudaGraphExec_t handle, Body body) {
  return handleCall(handle, [&](Executable& executable) -> cudaError_t {
    Locked locked(executable.lock);
    return body(executable);
  });
}

// The body gets the executable graph's twin of the node.
template <class Body> cudaError_t twinCall(cudaGraphExec_t handle, cudaGraphNode_t node, Body body) {
  return executableCall(handle, [&](Executable& executable) -> cudaError_t {
    const auto twin = Node::exists(node) ? executable.nodes.find(node->identity) : executable.nodes.end();
    return twin == executable.nodes.end() ? cudaErrorInvalidValue : body(*twin->second);
  });
}

bool canInstantiate(const cudaGraphExec_t* result, const Graph* graph, unsigned long long flags) {
  return result && Graph::exists(graph) && !(flags & ~instantiateFlags);
}

bool canBeDisabled(const Node& node) { return node.type() <= cudaGraphNodeTypeMemset; }

}  // namespace
}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long flags) {
  return apiCall([&] {
    if (!canInstantiate(result, graph, flags)) return cudaErrorInvalidValue;
    auto executable = std::make_unique<Executable>();
    executable->graph = cloneOf(*graph);
    executable->flags = flags;
    return makeReady(*executable) ? give(result, executable.release()) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* how) {
  if (!how) return report(cudaErrorInvalidValue);
  const unsigned long long flags = how->flags & ~cudaGraphInstantiateFlagUpload;
  cudaError_t status = cudaGraphInstantiate(executable, graph, flags);
  const bool hasCycle = status == cudaErrorInvalidValue && canInstantiate(executable, graph, flags);
  if (!status && flags != how->flags) status = cudaGraphUpload(*executable, how->uploadStream);
  how->errNode_out = nullptr;
  how->result_out = hasCycle ? cudaGraphInstantiateInvalidStructure
                    : status ? cudaGraphInstantiateError
                             : cudaGraphInstantiateSuccess;
  return status;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return handleCall(executable, [](Executable& doomed) {
    delete &doomed;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t handle, unsigned long long* flags) {
  return executableCall(handle, [&](Executable& executable) { return give(flags, executable.flags); });
}

// The graph is where it runs already.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return streamCall(stream,
                    [&](Stream&) { return Executable::exists(executable) ? cudaSuccess : cudaErrorInvalidValue; });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t target) {
  return streamCall(target, [&](Stream& stream) {
    return executableCall(handle, [&](Executable& executable) { return launch(executable, stream); });
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t handle, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* outcome) {
  return executableCall(handle, [&](Executable& executable) {
    if (!outcome || !Graph::exists(graph)) return cudaErrorInvalidValue;
    *outcome = compare(*executable.graph, *graph);
    if (outcome->result) return cudaErrorGraphExecUpdateFailure;
    copyActions(*executable.graph, *graph);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                       cudaGraphNodeParams* parameters) {
  return twinCall(executable, node, [&](Node& twin) {
    if (!parameters || parameters->type != twin.type()) return cudaErrorInvalidValue;
    if (twin.type() != cudaGraphNodeTypeGraph) return setParameters(twin, *parameters);
    const Graph* child = parameters->graph.graph;
    if (!Graph::exists(child) || compare(*twin.bodies.front(), *child).result) return cudaErrorInvalidValue;
    copyActions(*twin.bodies.front(), *child);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned enabled) {
  return twinCall(executable, node, [&](Node& twin) {
    return canBeDisabled(twin) ? give(&twin.enabled, enabled != 0) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned* enabled) {
  return twinCall(executable, node, [&](Node& twin) {
    return canBeDisabled(twin) ? give(enabled, twin.enabled) : cudaErrorInvalidValue;
  });
}
