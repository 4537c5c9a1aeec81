// Moves memory between the GPU, the CPU and the host in every way, and prints what each sees. The output must be the
// native target's. Only the kernel that computes in double runs on the CPU.
#include <cstdio>
#include <vector>

__device__ int counter = 5;
__device__ int* pointerToTable;
__device__ int table[4] = {1, 2, 3, 4};
__constant__ int factors[2] = {3, 7};
__managed__ int managedTotal;

struct Node {
  Node* next;
  int* value;
  void* opaque;
};

__global__ void add(int* values, int count, int amount) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] += amount * factors[i % 2];
}

__global__ void halveOnCpu(int* values) { values[threadIdx.x] = int(values[threadIdx.x] * 0.5001); }

__global__ void countTo(unsigned* total) { atomicAdd(total, blockIdx.x % 7 + blockIdx.y); }

__global__ void bump(char* bytes) { bytes[threadIdx.x] += "abc"[threadIdx.x % 3]; }

__global__ void useVariables() {
  atomicAdd(&managedTotal, atomicAdd(&counter, 1) > 0);
  pointerToTable = table + 1;
}

__global__ void chase(Node* node, Node* copy, int* sum) {
  *copy = *node;
  for (; node; node = node->next) *sum += *node->value + *pointerToTable;
}

__global__ void between(int* begin, int* end, int* optional) {
  for (int* next = begin + threadIdx.x; next < end; next += blockDim.x) *next += optional ? *optional : 1;
}

__global__ void pick(int* out, const int* first, const int* second) {
  const int a = first ? first[threadIdx.x] : 1;
  const int b = second ? second[threadIdx.x] : 2;
  out[threadIdx.x] = 3 * a + b;
}

void show(const char* label, const void* memory, int words) {
  std::vector<unsigned> copy(words);
  cudaMemcpy(copy.data(), memory, words * 4, cudaMemcpyDefault);
  unsigned hash = 0;
  for (unsigned word : copy) hash = hash * 31 + word;
  printf("%s: %08x %s\n", label, hash, cudaGetErrorName(cudaGetLastError()));
}

void copiesAndFills() {
  const int count = 3 << 20;
  int *first, *second, few[3] = {9, 8, 7};
  cudaMalloc(&first, count * 4);
  cudaMalloc(&second, count * 4);
  add<<<count / 256, 256>>>(first, count, 1);
  cudaMemcpy(first + 5, few, sizeof few, cudaMemcpyHostToDevice);
  cudaMemset(first + 100, 0x11, 5 << 20);
  show("aligned", first, count);
  add<<<1, 64>>>(second, 64, 2);
  cudaMemcpy(second + 8, first + 2, (count - 8) * 4, cudaMemcpyDeviceToDevice);
  show("within the device", second, count);
  cudaMemcpy((char*)second + 1, (char*)first + 22, 7, cudaMemcpyDeviceToDevice);
  cudaMemset((char*)first + 3, 0x22, 6);
  bump<<<1, 9>>>((char*)first + 1);
  show("unaligned", second, 64);
  show("bytes", (char*)first + 1, 64);
  cudaMemcpy2D(second, 32, first, 16, 12, 4, cudaMemcpyDeviceToDevice);
  between<<<1, 32>>>(second, second + 50, nullptr);
  between<<<1, 32>>>(second + count - 9, second + count, first);
  halveOnCpu<<<1, 64>>>(second);
  add<<<1, 64>>>(second, 64, 3);
  show("rows and the CPU", second, count);
  cudaFree(first);
  cudaFree(second);
}

void exposedMemory() {
  int *managed, *mapped;
  static char registered[13];
  cudaMallocManaged(&managed, 256);
  cudaHostAlloc(&mapped, 256, cudaHostAllocMapped);
  cudaHostRegister(registered + 1, 11, cudaHostRegisterMapped);
  for (int round = 0; round < 3; round++) {
    managed[round] = mapped[round] = registered[round] = 100 + round;
    add<<<1, 32>>>(managed, 32, 1);
    managed[40 + round] = 9;
    between<<<1, 32>>>(mapped, mapped + 64, managed);
    bump<<<1, 11>>>(registered + 1);
    useVariables<<<2, 32>>>();
    cudaDeviceSynchronize();
    printf("exposed: %d %d %d %d %d %d\n", managed[round], managed[41], mapped[1], registered[2], registered[12],
           managedTotal++);
  }
  int value;
  cudaMemcpyFromSymbol(&value, counter, sizeof value);
  cudaMemcpyToSymbol(factors, &value, sizeof value);
  add<<<1, 32>>>(managed, 32, 1);
  show("symbols", managed, 64);

  Node *nodes, list[3];
  int* inTable;
  cudaMalloc(&nodes, sizeof list);
  cudaGetSymbolAddress((void**)&inTable, table);
  list[0] = {nodes + 1, mapped, list};
  list[1] = {nullptr, inTable + 3, nullptr};
  cudaMemcpy(nodes, list, sizeof list, cudaMemcpyHostToDevice);
  chase<<<1, 1>>>(nodes, nodes + 2, managed + 63);
  cudaMemcpy(list, nodes, sizeof list, cudaMemcpyDeviceToHost);
  printf("chased: %d %d %d\n", managed[63], list[2].next == nodes + 1, list[2].opaque == list);
}

void streams() {
  int *values, *pinned;
  cudaMalloc(&values, 512);
  cudaMallocHost(&pinned, 512);
  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&event);
  for (int round = 0; round < 20; round++) {
    halveOnCpu<<<1, 64, 0, first>>>(values);
    add<<<1, 64, 0, second>>>(values + 64, 64, round);
    add<<<1, 64, 0, first>>>(values, 64, round);
  }
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event);
  cudaMemcpyAsync(pinned, values, 512, cudaMemcpyDeviceToHost, second);
  cudaLaunchHostFunc(second, [](void* data) { ++*static_cast<int*>(data); }, pinned);
  add<<<1, 128, 0, second>>>(pinned, 128, 1);
  cudaStreamSynchronize(second);
  show("streams", pinned, 128);
}

// The same commands come again with other arguments, and then more of them than there are slots for.
void repeatedBatches() {
  int *values, *others;
  cudaMalloc(&values, 128);
  cudaMalloc(&others, 128);
  for (int round = 0; round < 4; round++) {
    cudaMemcpy(others + 1, &round, 4, cudaMemcpyHostToDevice);
    pick<<<1, 32>>>(values, round % 2 ? others : nullptr, round / 2 ? values : nullptr);
    for (int turn = 0; turn < (round == 3 ? 7000 : 20); turn++) add<<<1, 32>>>(others, 32, round ^ turn);
    show("repeated", values, 32);
    show("added", others, 32);
  }
  const int awaited = 0x7fa5c3e1;
  cudaMemcpy(values, &awaited, 4, cudaMemcpyHostToDevice);
  show("the word that stands for no report yet", values, 2);
}

// Together they are more than a software adapter binds, so they take turns.
void manyAllocations() {
  const int count = 12 << 20;
  int* arrays[4];
  for (int*& array : arrays) cudaMalloc(&array, count * 4);
  for (int turn = 0; turn < 6; turn++) add<<<1, 64>>>(arrays[turn % 4] + count - 64, 64, turn);
  for (int* array : arrays) show("in turns", array + count - 64, 64), cudaFree(array);
}

int main() {
  copiesAndFills();
  exposedMemory();
  streams();
  repeatedBatches();
  manyAllocations();
  cudaDeviceReset();
  unsigned* total;
  cudaMalloc(&total, 4);
  countTo<<<dim3(70000, 2), 1>>>(total);
  add<<<1, 1>>>((int*)total, 1, 1);
  show("wide grid after a reset", total, 1);
}
