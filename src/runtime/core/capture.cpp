// Stream capture. For each stream that takes part, and each event recorded in one, a capture knows the last nodes:
// those that the next work is to come after. Calls that are merely unsafe during a capture, such as cudaMalloc, are
// allowed in every mode, since here they do no harm.
#include <algorithm>
#include <list>
#include <map>

#include "graph.h"

namespace __cupbop {

struct Capture {
  Stream* origin;
  Graph* graph;
  // The same, unless the program brought it.
  std::unique_ptr<Graph> ownGraph;
  // The only thread that may end it, unless this is null.
  const void* thread;
  uint64_t identity = nextIdentity();
  bool isSpoilt = false;
  std::map<Stream*, std::vector<Node*>> streams;
  std::map<cudaEvent_t, std::vector<Node*>> events;
};

namespace {

Mutex captureLock;
__thread cudaStreamCaptureMode threadMode;

std::list<Capture>& captures() { return immortal<std::list<Capture>>(); }

void merge(std::vector<Node*>& nodes, const std::vector<Node*>& more) {
  for (Node* node : more)
    if (!contains(nodes, node)) nodes.push_back(node);
}

cudaError_t spoil(Capture& capture, cudaError_t status) {
  capture.isSpoilt = true;
  return status;
}

// The body gets the stream's last nodes, and a failure of it spoils the capture.
template <class Body> cudaError_t extend(Stream& stream, Body body) {
  Locked locked(captureLock);
  Capture* capture = stream.capture;
  if (!capture) return cudaErrorIllegalState;
  if (capture->isSpoilt) return cudaErrorStreamCaptureInvalidated;
  const cudaError_t status = body(*capture, capture->streams[&stream]);
  return status ? spoil(*capture, status) : status;
}

// Whether the work of every other stream leads back to the one that began the capture.
bool isJoined(Capture& capture) {
  std::set<const Node*> followed(capture.streams[capture.origin].begin(), capture.streams[capture.origin].end());
  for (const auto& node : capture.graph->nodes) followed.insert(node->after.begin(), node->after.end());
  for (const auto& [stream, last] : capture.streams)
    for (const Node* node : last)
      if (!followed.count(node)) return false;
  return true;
}

cudaError_t begin(cudaStream_t handle, Graph* graph, const std::vector<Node*>& after, cudaStreamCaptureMode mode) {
  return streamCall(handle, [&](Stream& stream) {
    if (unsigned(mode) > cudaStreamCaptureModeRelaxed) return cudaErrorInvalidValue;
    if (stream.isLegacy) return cudaErrorStreamCaptureUnsupported;
    Locked locked(captureLock);
    if (stream.capture) return cudaErrorIllegalState;
    const void* thread = mode == cudaStreamCaptureModeRelaxed ? nullptr : &threadMode;
    std::unique_ptr<Graph> own = graph ? nullptr : std::make_unique<Graph>();
    stream.capture = &captures().emplace_back(Capture{&stream, graph ? graph : own.get(), std::move(own), thread});
    stream.capture->streams[&stream] = after;
    activeCaptures++;
    return cudaSuccess;
  });
}

bool involves(const Capture& capture, int device, bool onlyBlocking) {
  return std::any_of(capture.streams.begin(), capture.streams.end(), [&](const auto& member) {
    return member.first->device == device && !(onlyBlocking && member.first->flags & cudaStreamNonBlocking);
  });
}

// Frees its streams, and its graph unless the program has that.
void end(Capture& capture) {
  for (const auto& member : capture.streams) member.first->capture = nullptr;
  captures().remove_if([&](const Capture& other) { return &other == &capture; });
  activeCaptures--;
}

}  // namespace

cudaError_t capture(Stream& stream, cudaGraphNodeParams parameters, const NodeTraits& traits,
                    cudaGraphNodeParams* made) {
  return extend(stream, [&](Capture& capture, std::vector<Node*>& last) {
    Node* node;
    if (const cudaError_t status = addNode(node, *capture.graph, last, parameters)) return status;
    node->action.traits = traits;
    last = {node};
    if (made) *made = parameters;
    return cudaSuccess;
  });
}

cudaError_t captureRecord(Stream& stream, cudaEvent_t event) {
  return extend(stream, [&](Capture& capture, std::vector<Node*>& last) {
    for (Capture& other : captures()) other.events.erase(event);
    capture.events[event] = last;
    return cudaSuccess;
  });
}

cudaError_t captureWait(Stream& stream, cudaEvent_t event) {
  Locked locked(captureLock);
  for (Capture& capture : captures()) {
    if (!capture.events.count(event)) continue;
    if (stream.isLegacy) return spoil(capture, cudaErrorStreamCaptureImplicit);
    if (stream.capture && stream.capture != &capture) return spoil(*stream.capture, cudaErrorStreamCaptureMerge);
    stream.capture = &capture;
    merge(capture.streams[&stream], capture.events[event]);
    return cudaSuccess;
  }
  return cudaErrorInvalidValue;
}

cudaError_t spoilCapture(Stream& stream, cudaError_t status) {
  return extend(stream, [&](Capture&, std::vector<Node*>&) { return status; });
}

void spoilCaptureOf(cudaEvent_t event) {
  Locked locked(captureLock);
  for (Capture& capture : captures()) capture.isSpoilt |= capture.events.count(event) > 0;
}

void abandonCaptures(const std::function<bool(const Stream&)>& isGone) {
  Locked locked(captureLock);
  for (auto next = captures().begin(); next != captures().end();)
    if (Capture& capture = *next++; isGone(*capture.origin)) end(capture);
}

bool spoilCaptures(int device, bool onlyBlocking) {
  Locked locked(captureLock);
  bool any = false;
  for (Capture& capture : captures())
    if (involves(capture, device, onlyBlocking)) any = capture.isSpoilt = true;
  return any;
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return begin(stream, nullptr, {}, mode);
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                          const cudaGraphEdgeData*, size_t count, cudaStreamCaptureMode mode) {
  std::vector<Node*> after;
  if (!Graph::exists(graph) || !readNodes(*graph, dependencies, count, after)) return report(cudaErrorInvalidValue);
  return begin(stream, graph, after, mode);
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* graph) {
  return streamQuery(handle, [&](Stream& stream) {
    Locked locked(captureLock);
    Capture* capture = stream.capture;
    if (graph) *graph = nullptr;
    if (!capture) return cudaErrorIllegalState;
    if (capture->origin != &stream) return spoil(*capture, cudaErrorStreamCaptureUnmatched);
    const cudaError_t status = capture->thread && capture->thread != &threadMode ? cudaErrorStreamCaptureWrongThread
                               : capture->isSpoilt                               ? cudaErrorStreamCaptureInvalidated
                               : !isJoined(*capture)                             ? cudaErrorStreamCaptureUnjoined
                                                                                 : cudaSuccess;
    if (graph && !status) *graph = capture->ownGraph ? capture->ownGraph.release() : capture->graph;
    end(*capture);
    return status;
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, cudaStreamCaptureStatus* status, unsigned long long* identity,
                                     cudaGraph_t* graph, const cudaGraphNode_t** after, const cudaGraphEdgeData** edges,
                                     size_t* count) {
  return streamQuery(handle, [&](Stream& stream) {
    static std::vector<cudaGraphEdgeData>& plainEdges = immortal<std::vector<cudaGraphEdgeData>>();
    Locked locked(captureLock);
    Capture* capture = stream.capture;
    const auto blocks = [&](const Capture& other) { return involves(other, stream.device, true); };
    if (stream.isLegacy && std::any_of(captures().begin(), captures().end(), blocks))
      return cudaErrorStreamCaptureImplicit;
    if (!capture) return give(status, cudaStreamCaptureStatusNone);
    const std::vector<Node*>& last = capture->streams[&stream];
    plainEdges.resize(greater(plainEdges.size(), last.size()));
    if (identity) *identity = capture->identity;
    if (graph) *graph = capture->graph;
    if (after) *after = last.data();
    if (edges) *edges = plainEdges.data();
    if (count) *count = last.size();
    return give(status, capture->isSpoilt ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t handle, cudaGraphNode_t* dependencies,
                                                const cudaGraphEdgeData*, size_t count, unsigned flags) {
  return streamQuery(handle, [&](Stream& stream) {
    return extend(stream, [&](Capture& capture, std::vector<Node*>& last) {
      std::vector<Node*> nodes;
      if (flags > cudaStreamSetCaptureDependencies || !readNodes(*capture.graph, dependencies, count, nodes))
        return cudaErrorInvalidValue;
      if (flags == cudaStreamSetCaptureDependencies) last.clear();
      merge(last, nodes);
      return cudaSuccess;
    });
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  if (!mode || unsigned(*mode) > cudaStreamCaptureModeRelaxed) return report(cudaErrorInvalidValue);
  std::swap(*mode, threadMode);
  return cudaSuccess;
}
