// Asking about the shape of a graph, and drawing it.
#include <stdio.h>

#include "graph.h"

using namespace __cupbop;

namespace {

constexpr const char* typeNames[] = {"kernel", "memcpy", "memset", "host",     "graph", "empty", "wait",
                                     "record", "",       "",       "allocate", "free",  "",      "conditional"};

// With no room given, only the number is wanted. Room that is left over gets nulls.
cudaError_t giveList(const std::vector<Node*>& list, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges, size_t* count) {
  if (!count) return cudaErrorInvalidValue;
  for (size_t index = 0; nodes && index < *count; index++) {
    nodes[index] = index < list.size() ? list[index] : nullptr;
    if (edges) edges[index] = {};
  }
  return give(count, nodes ? lesser(*count, list.size()) : list.size());
}

template <class Accept> std::vector<Node*> nodesWhere(const Graph& graph, Accept accept) {
  std::vector<Node*> selected;
  for (const auto& node : graph.nodes)
    if (accept(*node)) selected.push_back(node.get());
  return selected;
}

void printDot(FILE* file, const Graph& graph) {
  for (const auto& node : graph.nodes) {
    const unsigned long long identity = node->identity;
    const bool isKernel = node->type() == cudaGraphNodeTypeKernel;
    fprintf(file, "n%llu [label=\"%s\"];\n", identity,
            isKernel ? findFunction(node->action.parameters.kernel.func)->kernel.name : typeNames[node->type()]);
    for (const Node* before : node->after)
      fprintf(file, "n%llu -> n%llu;\n", (unsigned long long)before->identity, identity);
    for (size_t index = 0; index < node->bodies.size(); index++) {
      fprintf(file, "subgraph cluster_%llu_%zu {\n", identity, index);
      printDot(file, *node->bodies[index]);
      fputs("}\n", file);
    }
  }
}

}  // namespace

cudaError_t cudaGraphGetNodes(cudaGraph_t handle, cudaGraphNode_t* nodes, size_t* count) {
  return handleCall(handle, [&](Graph& graph) {
    return giveList(nodesWhere(graph, [](Node&) { return true; }), nodes, nullptr, count);
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t handle, cudaGraphNode_t* nodes, size_t* count) {
  return handleCall(handle, [&](Graph& graph) {
    return giveList(nodesWhere(graph, [](Node& node) { return node.after.empty(); }), nodes, nullptr, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t handle, cudaGraphNode_t* from, cudaGraphNode_t* to, cudaGraphEdgeData* edges,
                              size_t* count) {
  return handleCall(handle, [&](Graph& graph) {
    if (!count || !from != !to) return cudaErrorInvalidValue;
    std::vector<Node*> sources, targets;
    for (const auto& node : graph.nodes) {
      sources.insert(sources.end(), node->after.begin(), node->after.end());
      targets.resize(sources.size(), node.get());
    }
    size_t room = *count;
    giveList(sources, from, edges, &room);
    return giveList(targets, to, nullptr, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t handle, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                         size_t* count) {
  return handleCall(handle, [&](Node& node) { return giveList(node.after, nodes, edges, count); });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t handle, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                           size_t* count) {
  return handleCall(handle, [&](Node& node) {
    return giveList(nodesWhere(node.graph, [&](Node& other) { return contains(other.after, handle); }), nodes, edges,
                    count);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t handle, cudaGraphNodeType* type) {
  return handleCall(handle, [&](Node& node) { return give(type, node.type()); });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* found, cudaGraphNode_t node, cudaGraph_t clone) {
  return handleCall(clone, [&](Graph& graph) {
    if (!Node::exists(node)) return cudaErrorInvalidValue;
    const std::vector<Node*> twins = nodesWhere(graph, [&](Node& other) { return other.original == node->identity; });
    return twins.empty() ? cudaErrorInvalidValue : give(found, twins.front());
  });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t handle, const char* path, unsigned) {
  return handleCall(handle, [&](Graph& graph) {
    FILE* file = path ? fopen(path, "w") : nullptr;
    if (!file) return path ? cudaErrorOperatingSystem : cudaErrorInvalidValue;
    fputs("digraph dot {\n", file);
    printDot(file, graph);
    fputs("}\n", file);
    return fclose(file) == 0 ? cudaSuccess : cudaErrorOperatingSystem;
  });
}
