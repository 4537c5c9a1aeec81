// cupbop/check.h renames `malloc` and `calloc`, so only the program's own calls come here. `free`, `realloc` and `new`
// are replaced for the whole process, or a block that a library has released would linger with its old size. The
// checker calls those too, so for the host's blocks they take no lock but that of the table, whose nodes bypass them.
#include "heap.h"

#include <cupbop/check.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include <map>
#include <new>

#include "host.h"
#include "runner.h"

namespace __cupbop::check {
namespace {

// Each takes three pages, and is never forgotten, since a block on another core may still have its span.
constexpr size_t mostKernelBlocks = 2048;

// Until it is found, `free` does nothing.
void (*hostFree)(void*);
// Whether the process uses this `free`, which it need not if the program has its own, or has loaded us as a plug-in.
bool seesFrees;

template <class T> struct FromMalloc {
  using value_type = T;

  FromMalloc() = default;
  template <class Other> FromMalloc(const FromMalloc<Other>&) {}

  T* allocate(size_t count) {
    void* memory = malloc(count * sizeof(T));
    if (!memory) giveUp("no memory is left");
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, size_t) { hostFree(memory); }
};

struct HeapBlock {
  // 0 for one of CUDA's.
  size_t size = 0;
  // For one of a kernel's.
  Region* region = nullptr;
  bool isHosts = true;
};

using HeapBlocks = std::map<uintptr_t, HeapBlock, std::less<>, FromMalloc<std::pair<const uintptr_t, HeapBlock>>>;

Mutex blocksLock;

HeapBlocks& heapBlocks() {
  alignas(HeapBlocks) static unsigned char storage[sizeof(HeapBlocks)];
  static HeapBlocks& blocks = *new (storage) HeapBlocks;
  return blocks;
}

struct KernelHeap {
  Mutex lock;
  // It is lost when the device is reset.
  Allocation witness;
  std::vector<Region*> regions;
};

void* keep(void* start, HeapBlock block) {
  if (!start || !seesFrees) return start;
  Locked locked(blocksLock);
  heapBlocks()[uintptr_t(start)] = block;
  return start;
}

// Forgets a block if it is the host's.
HeapBlock takeBack(void* start) {
  Locked locked(blocksLock);
  const auto found = heapBlocks().find(uintptr_t(start));
  if (found == heapBlocks().end()) return {};
  const HeapBlock block = found->second;
  if (block.isHosts) heapBlocks().erase(found);
  return block;
}

void* allocateInKernel(size_t size) {
  noticeReset();
  KernelHeap& heap = immortal<KernelHeap>();
  Locked locked(heap.lock);
  if (heap.regions.size() == mostKernelBlocks || !seesFrees) kernelsAllocate = true;
  if (kernelsAllocate) return malloc(size);
  if (!heap.witness.start) {
    heap.witness.size = 1;
    heap.witness.owner = Allocation::Owner::runtime;
    allocateOnDevice(heap.witness);
  }
  Region* region = addKernelAllocation(size);
  if (!region) return nullptr;
  heap.regions.push_back(region);
  return keep(reinterpret_cast<void*>(region->bounds.start), {size, region, false});
}

void release(void* start) {
  const HeapBlock block = takeBack(start);
  if (block.isHosts) return hostFree(start);
  if (!block.region) return reportWrongFree(start);
  if (runner) runner->beforeFree();
  checkFree(start);
  retireKernelAllocation(*block.region);
}

void* orThrow(void* memory) { return memory ? memory : throw std::bad_alloc(); }

}  // namespace

Range hostBlockAt(uintptr_t address) {
  Locked locked(blocksLock);
  auto after = heapBlocks().upper_bound(address);
  if (after == heapBlocks().begin()) return {};
  const auto& [start, block] = *--after;
  return address - start < block.size ? Range{start, start + block.size} : Range{};
}

void noteCudaBlock(const void* start) { keep(const_cast<void*>(start), {0, nullptr, false}); }

void forgetCudaBlock(const void* start) {
  Locked locked(blocksLock);
  heapBlocks().erase(uintptr_t(start));
}

void noticeReset() {
  KernelHeap& heap = immortal<KernelHeap>();
  Locked locked(heap.lock);
  if (!heap.witness.start || isLive(heap.witness)) return;
  heap.witness = {};
  for (Region* region : heap.regions) region->mustBeFreed = false;
}

bool noteDeviceHeap() { return kernelsAllocate = true; }

void* allocateForNew(size_t size) { return runner ? orThrow(allocateInKernel(size)) : ::operator new(size); }

}  // namespace __cupbop::check

using namespace __cupbop::check;

// All are weak, since a program may bring its own.
#define REPLACEABLE __attribute__((weak))

extern "C" {

REPLACEABLE void* __cupbop_checked_malloc(size_t size) {
  return runner ? allocateInKernel(size) : keep(malloc(size), {size});
}

REPLACEABLE void* __cupbop_checked_calloc(size_t count, size_t size) {
  if (runner) kernelsAllocate = true;
  return keep(calloc(count, size), {count * size});
}

REPLACEABLE void* realloc(void* start, size_t size) noexcept {
  static const auto hostRealloc = reinterpret_cast<decltype(&realloc)>(dlsym(RTLD_NEXT, "realloc"));
  takeBack(start);
  return keep(hostRealloc(start, size), {size});
}

__attribute__((visibility("hidden"))) void __cupbop_checked_free(void* start) noexcept {
  if (start && hostFree) release(start);
}

REPLACEABLE __attribute__((alias("__cupbop_checked_free"))) void free(void* start) noexcept;

}  // extern "C"

__attribute__((constructor(101))) static void findHostHeap() {
  hostFree = reinterpret_cast<decltype(hostFree)>(dlsym(RTLD_NEXT, "free"));
  seesFrees = dlsym(RTLD_DEFAULT, "free") == reinterpret_cast<void*>(&__cupbop_checked_free);
}

REPLACEABLE void* operator new(size_t size) {
  void* memory;
  while (!(memory = malloc(size ? size : 1)) && std::get_new_handler()) std::get_new_handler()();
  // While a block runs, the caller is the runtime, or a kernel whose `new` could not be rewritten.
  return runner ? orThrow(memory) : keep(orThrow(memory), {size});
}
