// The heap, objects built in place, and lists in braces.
#include <initializer_list>
#include <new>

#include "record.h"

struct Counted {
  int value, *ended;
  __device__ Counted(int value, int* ended) : value(value), ended(ended) {}
  __device__ ~Counted() { *ended += value; }
};
struct Node { Node* next = nullptr; float weight = 1.5f; };
template <class T> __device__ void end(T& object) { object.~T(); }

__global__ void allocate(Log* logs, Node** lists) {
  int t = threadIdx.x, ended = 0;
  int *one = new int(t + 7), *zeros = new int[t + 1](), *raw = (int*)malloc(12);
  Node* nodes = ::new Node[t + 2];
  raw[2] = *one + zeros[t];
  SEE(raw[2]), SEE(nodes[t + 1].weight + !nodes[t].next);
  delete one, delete[] zeros, ::delete[] nodes, free(raw);

  Counted* counted = t % 2 ? new Counted{t, &ended} : nullptr;
  delete counted;
  SEE(ended + 1);
  alignas(Counted) char bytes[sizeof(Counted)];
  Counted* placed = new (bytes) Counted(10 * t + 1, &ended);
  placed->~Counted();
  end(*new (placed) Counted(100, &ended)), end(*new (bytes) int);
  SEE(ended);

  lists[t] = nullptr;
  for (float weight : {1.0f, t * 2.0f, 0.25f}) lists[t] = new Node{lists[t], weight};
  for (const auto& step : {t, 3}) SEE(step * 2);
}

__global__ void release(Log* logs, Node** lists) {
  long long start = clock64();
  for (Node *node = lists[threadIdx.x], *next; node; node = next) {
    SEE(node->weight);
    next = node->next;
    delete node;
  }
  while (clock64() - start < 1000) continue;
  SEE(clock() > start);
}

int main() {
  Log* logs = newLogs();
  Node** lists;
  cudaMalloc(&lists, threads * sizeof(Node*));
  allocate<<<1, threads>>>(logs, lists), show(logs);
  release<<<1, threads>>>(logs, lists), show(logs);
}
