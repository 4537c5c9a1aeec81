// What has no recorded answer: removed interfaces, several devices and several processes. It is built for per-thread
// streams.
#include <cuda.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "../../runtime/programs/scenario.h"
#include "report.h"

texture<float> line;
surface<void, 1> canvas;
__constant__ int factor = 1;

__global__ void sampleWhenTold(volatile int* go, int* out) {
  while (!*go) continue;
  *out = tex1D(line, 1.0f);
}

__global__ void draw(float value) { surf1Dwrite(value, canvas, 4 * threadIdx.x); }
__global__ void scale(char offset, int* value, double more) { *value = *value * factor + offset + more; }

__global__ void waitFor(volatile int* flag) {
  while (!*flag) continue;
}

__global__ void sumTree(int* sums, int node) {
  if (node >= 8) return void(sums[node] = node);
  if (threadIdx.x < 2) sumTree<<<1, 2>>>(sums, 2 * node + threadIdx.x);
  __syncthreads();
  if (threadIdx.x > 0) return;
  cudaDeviceSynchronize();
  sums[node] = sums[2 * node] + sums[2 * node + 1];
}

// A launch that is still running keeps what the reference was when it was launched.
void references() {
  int *out = managedZeros(3), *go = managedZeros(1);
  const float texels[] = {10, 30};
  const textureReference* named;
  cudaArray* array;
  cudaMallocArray(&array, &line.channelDesc, 2, 1);
  cudaMemcpyToArray(array, 0, 0, texels, sizeof texels, cudaMemcpyHostToDevice);
  cudaGetTextureReference(&named, "line");
  cudaBindTextureToArray(named, array, &line.channelDesc);
  sampleWhenTold<<<1, 1>>>(go, out);
  line.filterMode = cudaFilterModeLinear;
  std::thread later([&] { std::this_thread::sleep_for(std::chrono::milliseconds(50)), *(volatile int*)go = 1; });
  sampleWhenTold<<<1, 1>>>(go, out + 1);
  later.join();
  cudaBindSurfaceToArray(canvas, array);
  draw<<<1, 1>>>(50);
  sampleWhenTold<<<1, 1>>>(go, out + 2);
  cudaUnbindTexture(line);
  list("references", out, 3);
}

void piecemeal() {
  int* value = managedZeros(1);
  for (const char* entry : {(const char*)scale, "scale"}) {
    cudaConfigureCall(1, 1);
    cudaSetupArgument(char(2), 0);
    cudaSetupArgument(value, sizeof value);
    cudaSetupArgument(30.0, 16);
    cudaLaunch(entry);
  }
  list("piecemeal", value, 1);
  show("by name", cudaFuncSetCacheConfig("scale", cudaFuncCachePreferL1));
  show("unconfigured", cudaLaunch(scale));
}

void waitingParents() {
  int* sums = managedZeros(16);
  sumTree<<<1, 2>>>(sums, 1);
  list("tree", sums + 1, 3);
}

// On one stream the second kernel would never start.
void perThread() {
  int* flag = managedZeros(2);
  waitFor<<<1, 1>>>(flag);
  std::thread([&] { cudaMemset(flag, 1, 1); }).join();
  list("own streams", flag, 1);
  waitFor<<<1, 1>>>(flag + 1);
  std::thread([&] { cuMemsetD32(CUdeviceptr(flag + 1), 2, 1); }).join();
  list("the driver's too", flag, 2);
}

// As llama.cpp does, it changes a node's arguments through the one pointer that it was given.
void editedNodes() {
  int* values = managedZeros(3);
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaKernelNodeParams launch;
  cudaGraphExec_t executables[3];
  size_t count = 1;
  cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);
  scale<<<1, 1>>>(0, nullptr, 10);
  cudaStreamEndCapture(0, &graph);
  cudaGraphGetNodes(graph, &node, &count);
  cudaGraphKernelNodeGetParams(node, &launch);
  for (int turn = 0; turn < 3; turn++) {
    int* value = values + turn;
    *static_cast<char*>(launch.kernelParams[0]) = turn;
    launch.kernelParams[1] = &value;
    cudaGraphKernelNodeSetParams(node, &launch);
    cudaGraphInstantiate(&executables[turn], graph, 0);
  }
  for (const cudaGraphExec_t executable : executables) cudaGraphLaunch(executable, 0);
  list("edited", values, 3);

  int *targets[] = {values, values + 1}, *sources[] = {values + 2, values + 2};
  const size_t sizes[] = {sizeof(int), sizeof(int)};
  cudaMemcpyBatchAsync(targets, sources, sizes, 2, cudaMemcpyAttributes{cudaMemcpySrcAccessOrderStream}, 0);
  list("copied", values, 3);
}

void blockingLaunches() {
  setenv("CUDA_LAUNCH_BLOCKING", "1", 1);
  waitFor<<<1, 1>>>(nullptr);
  show("at once", cudaGetLastError());
}

void devices() {
  int count, can, *values = managedZeros(3), *far;
  cudaGetDeviceCount(&count);
  cudaDeviceCanAccessPeer(&can, 0, 2);
  printf("%d devices, peers %d\n", count, can);
  const auto work = [&](int device) {
    const int own = device + 1;
    cudaSetDevice(device);
    if (device) cudaMemcpyToSymbol(factor, &own, sizeof own);
    for (int turn = 0; turn < 8; turn++) scale<<<1, 1>>>(1, values + device, 0);
    cudaDeviceSynchronize();
  };
  std::thread second(work, 1), third(work, 2);
  work(0), second.join(), third.join();
  list("own variables", values, 3);

  cudaSetDevice(1);
  cudaMalloc(&far, 4);
  show("enable", cudaDeviceEnablePeerAccess(0, 0));
  show("again", cudaDeviceEnablePeerAccess(0, 0));
  cudaSetDevice(2);
  cudaDeviceReset();
  cudaMemcpyFromSymbol(values + 2, factor, 4);
  cudaSetDevice(1);
  cudaMemcpyFromSymbol(far, factor, 4, 0, cudaMemcpyDeviceToDevice);
  cudaMemcpyPeer(values + 1, 0, far, 1, 4);
  list("after a reset of the third", values + 1, 2);
  void* variable;
  cudaGetSymbolAddress(&variable, factor);
  show("own variable", cudaMemcpyPeer(values, 0, variable, 1, 4));
  show("another's variable", cudaMemcpyPeer(variable, 0, variable, 1, 4));
}

// The child waits on the parent's event, which comes only after the child has raised a flag in the shared memory.
void processes() {
  struct {
    cudaIpcMemHandle_t memory;
    cudaIpcEventHandle_t event;
  } handles;
  int channel[2], *shared, host[] = {0, 5};
  cudaEvent_t event;
  if (pipe(channel)) return;
  if (fork() == 0) {
    if (read(channel[0], &handles, sizeof handles) != sizeof handles) return;
    cudaIpcOpenMemHandle((void**)&shared, handles.memory, cudaIpcMemLazyEnablePeerAccess);
    cudaIpcOpenEventHandle(&event, handles.event);
    show("early", cudaEventQuery(event));
    cudaMemset(shared, 1, 1);
    cudaStreamWaitEvent(0, event);
    scale<<<1, 1>>>(0, shared + 1, -100);
    cudaMemcpy(host, shared, sizeof host, cudaMemcpyDeviceToHost);
    list("child", host, 2);
    return show("close", cudaIpcCloseMemHandle(shared));
  }
  cudaMalloc(&shared, sizeof host);
  cudaMemcpy(shared, host, sizeof host, cudaMemcpyHostToDevice);
  cudaEventCreate(&event, cudaEventInterprocess | cudaEventDisableTiming);
  cudaIpcGetMemHandle(&handles.memory, shared);
  cudaIpcGetEventHandle(&handles.event, event);
  waitFor<<<1, 1>>>(shared);
  scale<<<1, 1>>>(2, shared + 1, 0);
  cudaEventRecord(event);
  if (write(channel[1], &handles, sizeof handles) < 0 || wait(nullptr) < 0) return;
  cudaMemcpy(host, shared, sizeof host, cudaMemcpyDeviceToHost);
  list("parent", host, 2);
}

int main(int, char** arguments) {
  return runScenario(arguments[1], {{"references", references},
                                    {"piecemeal", piecemeal},
                                    {"waiting parents", waitingParents},
                                    {"per thread", perThread},
                                    {"edited nodes", editedNodes},
                                    {"blocking launches", blockingLaunches},
                                    {"processes", processes},
                                    {"devices", devices}});
}
