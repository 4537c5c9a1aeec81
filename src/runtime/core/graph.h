// A graph is nodes with the parameters that the API gave them, and copies of whatever those point to. As in CUDA, the
// program must keep its own threads from changing one graph at once.
#pragma once

#include <algorithm>
#include <vector>

#include "capture.h"
#include "device_memory.h"
#include "handles.h"
#include "launch.h"
#include "user_objects.h"

namespace __cupbop {

using Graph = CUgraph_st;
using Node = CUgraphNode_st;

// What a node does, apart from running the graphs in it.
struct Action {
  cudaGraphNodeParams parameters = {};
  NodeTraits traits;
  // What it allocates or frees.
  DeviceMemory memory;
};

// The value that decides a conditional node. Its address is the handle.
struct Condition {
  DeviceMemory memory;
  unsigned initial;
  bool isReset;
};

uint64_t nextIdentity();

}  // namespace __cupbop

struct CUgraphNode_st : __cupbop::Handle<CUgraphNode_st> {
  explicit CUgraphNode_st(CUgraph_st& graph) : graph(graph) {}
  ~CUgraphNode_st();

  CUgraph_st& graph;
  // Its own, and that of the node which it is a clone of.
  const uint64_t identity = __cupbop::nextIdentity();
  uint64_t original = 0;
  std::vector<CUgraphNode_st*> after;
  __cupbop::Action action;
  // What a kernel's parameters point to. Programs change them through that pointer and hand it back, again and again,
  // so no two nodes share them, and they stay in place for as long as the kernel is the same.
  std::unique_ptr<__cupbop::Arguments> arguments;
  // A child graph, or the branches of a conditional. The node owns them.
  std::vector<CUgraph_st*> bodies;
  bool enabled = true;

  void setAction(const __cupbop::Action& next);
  cudaGraphNodeType type() const { return action.parameters.type; }
};

struct CUgraph_st : __cupbop::Handle<CUgraph_st> {
  // In the order in which they were added.
  std::vector<std::unique_ptr<CUgraphNode_st>> nodes;
  std::vector<__cupbop::Condition> conditions;
  std::vector<__cupbop::UserReferences> objects;
  bool isBody = false;
  // The order in which the nodes of an executable graph run.
  std::vector<const CUgraphNode_st*> order;
};

namespace __cupbop {

// The frame of each API function that takes a graph, a node or a user object.
template <class T, class Body> cudaError_t handleCall(T* handle, Body body) {
  return apiCall([&]() -> cudaError_t { return T::exists(handle) ? body(*handle) : cudaErrorInvalidValue; });
}

inline bool contains(const std::vector<Node*>& nodes, const Node* node) {
  return std::find(nodes.begin(), nodes.end(), node) != nodes.end();
}

std::unique_ptr<Graph> cloneOf(const Graph& graph);

// These write what the node has made, an address or its bodies, back into `parameters`.
cudaError_t addNode(Node*& node, Graph& graph, std::vector<Node*> after, cudaGraphNodeParams& parameters);
cudaError_t setParameters(Node& node, cudaGraphNodeParams& parameters);

// Reads a list of nodes from the API. It fails unless they are the graph's, and all differ.
bool readNodes(const Graph& graph, const cudaGraphNode_t* handles, size_t count, std::vector<Node*>& nodes);

}  // namespace __cupbop
