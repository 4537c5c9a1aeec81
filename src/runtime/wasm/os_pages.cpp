// Pages come from the end of the memory, where they are zero and cost nothing until they are touched. A memory never
// shrinks, so pages that are given back are kept, joined with their neighbours, and cleared when they are used again.
#include <emscripten/heap.h>
#include <string.h>
#include <unistd.h>

#include <map>

#include "../core/mutex.h"
#include "host.h"

namespace __cupbop::os {
namespace {

// The last page is left out, so that small negative addresses always fault.
constexpr size_t largestMemory = 4096 * MiB - page;
// Other threads learn of growth a moment late, so the memory grows ahead of need.
constexpr size_t headroom = 16 * MiB;

Mutex pagesLock;

// Sizes by start.
using Ranges = std::map<char*, size_t>;
struct FreePages : Ranges {};

void keep(char* start, size_t size) {
  Ranges& ranges = immortal<FreePages>();
  auto range = ranges.emplace(start, size).first;
  if (range != ranges.begin() && std::prev(range)->first + std::prev(range)->second == start) --range;
  for (auto next = std::next(range); next != ranges.end() && range->first + range->second == next->first;) {
    range->second += next->second;
    next = ranges.erase(next);
  }
}

char* alignUp(char* address, size_t alignment) {
  return reinterpret_cast<char*>(roundUp(uintptr_t(address), alignment));
}

// Returns `size` aligned bytes of a range, and keeps the rest of it.
char* cut(char* start, size_t length, size_t size, size_t alignment) {
  char *piece = alignUp(start, alignment), *end = start + length;
  if (piece > start) keep(start, piece - start);
  if (piece + size < end) keep(piece + size, end - piece - size);
  return piece;
}

char* reuse(size_t size, size_t alignment) {
  Ranges& ranges = immortal<FreePages>();
  for (const auto [start, length] : ranges) {
    if (alignUp(start, alignment) + size > start + length) continue;
    ranges.erase(start);
    return cut(start, length, size, alignment);
  }
  return nullptr;
}

char* extend(size_t length) {
  void* start = sbrk(length);
  return start == reinterpret_cast<void*>(-1) ? nullptr : static_cast<char*>(start);
}

// Adds what the last free range lacks, in case the memory ends with it.
char* reuseWithMore(size_t size, size_t alignment) {
  Ranges& ranges = immortal<FreePages>();
  if (ranges.empty()) return nullptr;
  const auto [start, length] = *ranges.rbegin();
  const size_t lacking = alignUp(start, alignment) + size - (start + length);
  char* more = extend(lacking);
  if (!more) return nullptr;
  keep(more, lacking);
  return reuse(size, alignment);
}

bool growTo(size_t size) {
  // Growing by nothing gives the size as all threads have made it.
  const size_t present = __builtin_wasm_memory_grow(0, 0) * page;
  return size <= present || int(__builtin_wasm_memory_grow(0, (size - present) / page)) != -1;
}

}  // namespace

void* mapPages(size_t size, PageSize pageSize, void*) {
  if (size > largestMemory) return nullptr;
  const size_t alignment = pageSize == PageSize::huge ? hugePage : page;
  Locked locked(pagesLock);
  char* used = reuse(size, alignment);
  if (!used) {
    if (char* fresh = extend(size + alignment)) return cut(fresh, size + alignment, size, alignment);
    used = reuseWithMore(size, alignment);
  }
  return used ? memset(used, 0, size) : nullptr;
}

void unmapPages(void* start, size_t size) {
  Locked locked(pagesLock);
  keep(static_cast<char*>(start), size);
}

void preferSmallPages(void*, size_t) {}

bool forbidPages(void*, size_t) { return false; }

}  // namespace __cupbop::os

using namespace __cupbop;

size_t emscripten_get_heap_max() { return os::largestMemory; }

int emscripten_resize_heap(size_t size) {
  static Mutex growthLock;
  Locked locked(growthLock);
  const size_t wanted = lesser(os::roundUp(size + os::headroom, os::page), os::largestMemory);
  const bool grown = size <= os::largestMemory && os::growTo(wanted);
  if (!grown) host::noteExhaustion();
  return grown;
}
