// User objects, the attributes of nodes, streams and managed memory, nodes that copy symbols, and batches of copies.
#include <unistd.h>

#include <atomic>

#include "report.h"

__device__ int table[4];
__global__ void add(int* number, char, double amount) { *number += int(amount); }

std::atomic<int> destroyed;
cudaStream_t stream;

// A GPU calls a destructor a little later, on a thread of its own.
void showDestroyed(const char* when, int awaited) {
  cudaDeviceSynchronize();
  usleep(20000);
  for (int turn = 0; turn < 100 && destroyed < awaited; turn++) usleep(10000);
  printf("%s: %d destroyed\n", when, destroyed.load());
}

void showUserObjects() {
  const cudaHostFn_t count = [](void* counter) { ++*static_cast<std::atomic<int>*>(counter); };
  cudaUserObject_t object;
  cudaGraph_t graph, clone;
  cudaGraphExec_t executable;
  SHOW(cudaUserObjectCreate(&object, &destroyed, count, 0, cudaUserObjectNoDestructorSync));
  SHOW(cudaUserObjectCreate(&object, &destroyed, count, 1, 0));
  SHOW(cudaUserObjectCreate(&object, &destroyed, count, 2, cudaUserObjectNoDestructorSync));
  cudaGraphCreate(&graph, 0);
  SHOW(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  SHOW(cudaGraphRetainUserObject(graph, object, 2, 0));
  SHOW(cudaUserObjectRetain(object, 1));
  SHOW(cudaUserObjectRelease(object, 2));
  cudaGraphClone(&clone, graph);
  SHOW(cudaGraphReleaseUserObject(graph, object, 3));
  showDestroyed("a clone has it", 0);
  cudaGraphInstantiate(&executable, clone, 0);
  cudaGraphDestroy(clone);
  showDestroyed("an executable graph has it", 0);
  cudaGraphLaunch(executable, stream);
  cudaGraphExecDestroy(executable);
  showDestroyed("nothing has it", 1);
}

void showNodes() {
  int *values = managedZeros(4), source[] = {1, 2, 3, 4};
  char unused = 0;
  double amount = 5;
  void* arguments[] = {&values, &unused, &amount};
  const cudaKernelNodeParams launch = {(void*)add, 1, 1, 0, arguments};
  cudaGraph_t graph;
  cudaGraphNode_t to, from, kernel, twin;
  cudaGraphCreate(&graph, 0);
  SHOW(cudaGraphAddMemcpyNodeToSymbol(&to, graph, nullptr, 0, table, source, 16, 4, cudaMemcpyHostToDevice));
  SHOW(cudaGraphAddMemcpyNodeToSymbol(&to, graph, nullptr, 0, table, source, 8, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaGraphAddMemcpyNodeToSymbol(&to, graph, nullptr, 0, table, source, 8, 4, cudaMemcpyHostToDevice));
  SHOW(cudaGraphAddMemcpyNodeFromSymbol(&from, graph, &to, 1, values, table, 8, 0, cudaMemcpyDefault));
  SHOW(cudaGraphMemcpyNodeSetParamsFromSymbol(from, values, table, 16, 0, cudaMemcpyDefault));
  cudaGraphAddKernelNode(&kernel, graph, &from, 1, &launch);
  cudaGraphAddKernelNode(&twin, graph, &kernel, 1, &launch);
  cudaKernelNodeAttrValue value = {};
  value.priority = -1;
  SHOW(cudaGraphKernelNodeSetAttribute(kernel, cudaKernelNodeAttributePriority, &value));
  value.cooperative = 1;
  SHOW(cudaGraphKernelNodeSetAttribute(kernel, cudaKernelNodeAttributeCooperative, &value));
  SHOW(cudaGraphKernelNodeSetAttribute(to, cudaKernelNodeAttributeCooperative, &value));
  SHOW(cudaGraphKernelNodeGetAttribute(kernel, cudaLaunchAttributeSynchronizationPolicy, &value));
  SHOW(cudaGraphKernelNodeCopyAttributes(twin, kernel));
  for (const cudaGraphNode_t node : {kernel, twin}) {
    cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributePriority, &value);
    printf("priority %d, ", value.priority);
    cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributeCooperative, &value);
    printf("cooperative %d\n", value.cooperative);
  }
  cudaGraphExec_t executable;
  cudaGraphInstantiateParams how = {};
  how.flags = cudaGraphInstantiateFlagUpload;
  how.uploadStream = stream;
  SHOW(cudaGraphInstantiateWithFlags(&executable, graph, how.flags));
  SHOW(cudaGraphInstantiateWithParams(&executable, graph, &how));
  unsigned long long flags;
  cudaGraphExecGetFlags(executable, &flags);
  printf("result %d, flags %llu\n", how.result_out, flags);
  cudaGraphLaunch(executable, stream);
  list("through a symbol", values, 4);
  SHOW(cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, to, table, source + 2, 8, 8, cudaMemcpyHostToDevice));
  cudaGraphLaunch(executable, stream);
  list("changed", values, 4);
  cudaGraphAddDependencies(graph, &twin, &to, nullptr, 1);
  SHOW(cudaGraphInstantiateWithParams(&executable, graph, &how));
  printf("result %d\n", how.result_out);
}

void showParameters() {
  size_t offset, size;
  for (int index = 0; index < 4; index++) {
    const cudaError_t status = cudaFuncGetParamInfo((void*)add, index, &offset, &size);
    printf("parameter %d (%s): %zu %zu\n", index, cudaGetErrorName(status), offset, size);
  }
  cudaGetLastError();
  cudaStream_t urgent;
  int priority;
  cudaStreamCreateWithPriority(&urgent, 0, -1);
  SHOW(cudaStreamCopyAttributes(stream, urgent));
  cudaStreamGetPriority(stream, &priority);
  printf("priority %d\n", priority);
}

void showAdvice(const char* label, const char* start, size_t size) {
  int values[5] = {9, 9, 9, 9, 9};
  void* results[] = {values, values + 1, values + 2, values + 4};
  size_t sizes[] = {4, 4, 8, 4};
  cudaMemRangeAttribute attributes[] = {cudaMemRangeAttributeReadMostly, cudaMemRangeAttributePreferredLocation,
                                        cudaMemRangeAttributeAccessedBy, cudaMemRangeAttributeLastPrefetchLocation};
  cudaDeviceSynchronize();
  cudaMemRangeGetAttributes(results, sizes, attributes, 4, start, size);
  list(label, values, 5);
}

void showRanges() {
  const size_t page = 1 << 16;
  const cudaMemLocation device = {cudaMemLocationTypeDevice, 0}, host = {cudaMemLocationTypeHost, 0};
  char* memory;
  int value;
  cudaMallocManaged(&memory, 3 * page);
  showAdvice("fresh", memory, 3 * page);
  cudaMemAdvise(memory, 2 * page, cudaMemAdviseSetReadMostly, device);
  cudaMemAdvise(memory + page, 2 * page, cudaMemAdviseSetPreferredLocation, host);
  cudaMemAdvise(memory, 3 * page, cudaMemAdviseSetAccessedBy, device);
  cudaMemAdvise(memory + page + 1, page - 2, cudaMemAdviseSetAccessedBy, host);
  cudaMemPrefetchAsync(memory + page, page, device, 0, stream);
  showAdvice("whole", memory, 3 * page);
  showAdvice("middle", memory + page, page);
  cudaMemAdvise(memory, 3 * page, cudaMemAdviseUnsetReadMostly, device);
  cudaMemAdvise(memory, 3 * page, cudaMemAdviseUnsetPreferredLocation, device);
  cudaMemAdvise(memory, 3 * page, cudaMemAdviseUnsetAccessedBy, device);
  showAdvice("unset", memory + page, page);
  SHOW(cudaMemRangeGetAttribute(&value, 2, cudaMemRangeAttributeReadMostly, memory, page));
  SHOW(cudaMemRangeGetAttribute(&value, 4, cudaMemRangeAttributeReadMostly, memory, 0));
}

void showBatches() {
  int *values = managedZeros(4), source[] = {1, 2, 3};
  void* targets[] = {values, values + 3};
  const void* sources[] = {source + 1, source};
  size_t sizes[] = {8, 4}, first = 0;
  cudaMemcpyAttributes how = {};
  SHOW(cudaMemcpyBatchAsync(targets, sources, sizes, 2, &how, &first, 1, stream));
  how.srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
  SHOW(cudaMemcpyBatchAsync(targets, sources, sizes, 2, &how, &first, 1, 0));
  SHOW(cudaMemcpyBatchAsync(targets, sources, sizes, 2, &how, &first, 1, stream));
  source[0] = 0;
  cudaStreamSynchronize(stream);
  // This is what the documentation promises. An H200 copied the later value of the source, so it is not in the record.
  if (values[0] != 2 || values[1] != 3 || values[3] != 1) list("wrong batch", values, 4);
}

int main() {
  cudaStreamCreate(&stream);
  showUserObjects();
  showNodes();
  showParameters();
  showRanges();
  showBatches();
}
