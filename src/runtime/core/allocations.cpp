// The API of allocation. Host and device share one address space, so device, pinned and managed memory differ only in
// what the table says of them.
#include "allocations.h"

#include <cupbop/compiled.h>
#include <cupbop/kernel.h>
#include <cupbop/thread.h>
#include <stdlib.h>

#include <algorithm>
#include <string>

#include "device_memory.h"
#include "errors.h"
#include "heap.h"
#include "scheduler.h"

namespace __cupbop {
namespace {

using Origin = Allocation::Origin;

constexpr size_t pitchAlignment = 512;
constexpr unsigned hostAllocFlags = cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined;
constexpr unsigned hostRegisterFlags =
    cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterIoMemory | cudaHostRegisterReadOnly;

struct Entry : Allocation {
  // A variable's first value, or null if that is all zeros.
  const char* initial = nullptr;
  // Its values on the devices that have used it and whose values are not in place.
  std::map<int, std::string> parked;
};

struct Table {
  Mutex lock;
  std::map<uintptr_t, Entry> entries;
  // Only operations write to the first, so its pages can be moved while the device is idle.
  Heap deviceHeap{0}, hostHeap{1};
  size_t allocated = 0;
  uint64_t serial = 0;

  // An entry that shares a byte with the range, or null.
  const Entry* overlapping(const void* start, size_t size) const {
    auto after = entries.upper_bound(uintptr_t(start) + (size - 1));
    if (after == entries.begin()) return nullptr;
    const auto& [first, entry] = *--after;
    return first + entry.size > uintptr_t(start) ? &entry : nullptr;
  }

  Heap& heapOf(const Allocation& allocation) { return allocation.type == cudaMemoryTypeDevice ? deviceHeap : hostHeap; }

  char* take(const Allocation& wanted) {
    if (observer) return observer->allocate(wanted.size);
    // An accelerator takes a kernel's pointer to belong to the allocation that it lies in.
    return accelerator() ? heapOf(wanted).allocateApart(wanted.size) : heapOf(wanted).allocate(wanted.size);
  }

  bool isLive(const Allocation& allocation) const {
    const Entry* entry = overlapping(allocation.start, 1);
    return entry && entry->serial == allocation.serial;
  }

  Entry& add(Allocation allocation) {
    allocation.serial = ++serial;
    if (observer) observer->added(allocation);
    return entries[uintptr_t(allocation.start)] = {allocation};
  }

  void remove(Allocation allocation) {
    if (!entries.erase(uintptr_t(allocation.start))) return;
    if (observer) observer->removed(allocation);
    if (accelerator()) accelerator()->forget(allocation.start);
    if (allocation.origin != Origin::heap) return;
    if (!observer) heapOf(allocation).release(allocation.start, allocation.size);
    allocated -= allocation.size;
    if (allocation.usage) allocation.usage->current -= allocation.size;
  }
};

Table& table() { return immortal<Table>(); }

std::atomic<int> deviceInPlace{0};
std::atomic<bool> anyVariables{false};

bool isZero(const char* bytes, size_t size) { return !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0; }

// Writes only where the value has changed, since a const variable lies in read-only memory. Null stands for zeros.
void assign(const Entry& variable, const char* value) {
  if (!value) {
    if (!isZero(variable.start, variable.size)) memset(variable.start, 0, variable.size);
  } else if (memcmp(variable.start, value, variable.size) != 0) {
    memcpy(variable.start, value, variable.size);
  }
}

bool allocateFromHeap(Allocation& allocation) {
  Locked locked(table().lock);
  const size_t size = allocation.size;
  allocation.start = size <= deviceMemory() - table().allocated ? table().take(allocation) : nullptr;
  if (!allocation.start) return false;
  allocation = table().add(allocation);
  table().allocated += size;
  if (Usage* usage = allocation.usage) usage->high = greater<size_t>(usage->high, usage->current += size);
  return true;
}

cudaError_t allocate(void** pointer, size_t size, cudaMemoryType type, unsigned flags = 0) {
  if (const cudaError_t status = give(pointer, nullptr); status || size == 0) return status;
  // A kernel allocates from the same heap as its `malloc`.
  if (onDevice()) return (*pointer = malloc(size)) ? cudaSuccess : cudaErrorMemoryAllocation;
  Allocation allocation{nullptr, size, type, Origin::heap, flags, nullptr, currentDevice};
  return allocateFromHeap(allocation) ? give(pointer, allocation.start) : cudaErrorMemoryAllocation;
}

// The name may be qualified, though variables are registered without their namespaces.
cudaError_t findVariableNamed(const char* name, Allocation& variable) {
  constexpr size_t longestName = 256;
  std::string_view wanted(name, strnlen(name, longestName));
  wanted.remove_prefix(wanted.rfind(':') + 1);
  Locked locked(table().lock);
  unsigned found = 0;
  for (const auto& [start, entry] : table().entries)
    if (entry.name && wanted == entry.name && found++ == 0) variable = entry;
  return found == 0 ? cudaErrorInvalidSymbol : found == 1 ? cudaSuccess : cudaErrorDuplicateVariableName;
}

// Removes an allocation once the device has finished all its work, any of which may be using it.
cudaError_t removeWhenIdle(const Allocation& allocation) {
  if (const cudaError_t status = awaitAllDevices()) return status;
  if (allocation.owner == Allocation::Owner::graph)
    return markGraphMemory(findGraphMemory(allocation.start), false) ? cudaSuccess : cudaErrorInvalidValue;
  discard(allocation);
  return cudaSuccess;
}

cudaError_t release(void* pointer, bool pinned) {
  if (!pointer) return cudaSuccess;
  if (onDevice()) return free(pointer), cudaSuccess;
  if (observer) observer->freeing(pointer);
  const Allocation allocation = allocationAt(pointer);
  if (allocation.start != pointer || allocation.origin != Origin::heap) return cudaErrorInvalidValue;
  if (allocation.owner == Allocation::Owner::runtime) return cudaErrorInvalidValue;
  return pinned == (allocation.type == cudaMemoryTypeHost) ? removeWhenIdle(allocation) : cudaErrorInvalidValue;
}

}  // namespace

size_t deviceMemory() {
  static const size_t total = lesser<uint64_t>(os::usableMemory(), SIZE_MAX / 2);
  return total;
}

Allocation allocationAt(const void* address) {
  Locked locked(table().lock);
  const Allocation* found = table().overlapping(address, 1);
  return found ? *found : Allocation{};
}

bool standsApart(const void* pointer, const void* const* others, unsigned count) {
  Locked locked(table().lock);
  const Allocation* own = table().overlapping(pointer, 1);
  return own && std::all_of(others, others + count, [&](const void* other) {
           const Allocation* found = table().overlapping(other, 1);
           return !other || (found && found != own);
         });
}

std::vector<Allocation> allAllocations() {
  Locked locked(table().lock);
  std::vector<Allocation> all;
  for (const auto& [start, entry] : table().entries) all.push_back(entry);
  return all;
}

bool allocateOnDevice(Allocation& allocation) {
  allocation.type = cudaMemoryTypeDevice;
  return allocateFromHeap(allocation);
}

void addAllocation(const Allocation& allocation) {
  Locked locked(table().lock);
  table().add(allocation);
}

bool shareAllocation(const Allocation& allocation, Sharer share, os::SharedPages& pages, uint64_t& offset) {
  Locked locked(table().lock);
  if (!table().isLive(allocation)) return false;
  auto& [start, mapping] = table().deviceHeap.mappingOf(allocation.start);
  if (!mapping.shared && !(mapping.shared = share(start, mapping.size))) return false;
  pages = *mapping.shared;
  offset = allocation.start - start;
  return true;
}

bool isLive(const Allocation& allocation) {
  Locked locked(table().lock);
  return table().isLive(allocation);
}

void discard(const Allocation& allocation) {
  Locked locked(table().lock);
  if (table().isLive(allocation)) table().remove(allocation);
}

cudaError_t findVariable(const void* symbol, Allocation& variable) {
  variable = allocationAt(symbol);
  if (variable.origin == Origin::variable && variable.start == symbol) return cudaSuccess;
  const bool mayBeName = !variable.start && uintptr_t(symbol) >= os::KiB;
  return mayBeName ? findVariableNamed(static_cast<const char*>(symbol), variable) : cudaErrorInvalidSymbol;
}

bool registerVariable(const volatile void* address, size_t size, const char* name, Space space) {
  char* start = static_cast<char*>(const_cast<void*>(address));
  Locked locked(table().lock);
  if (size == 0 || table().overlapping(start, size)) return true;
  const cudaMemoryType type = space == Space::managed ? cudaMemoryTypeManaged : cudaMemoryTypeDevice;
  Entry& entry = table().add({start, size, type, Origin::variable, 0, name});
  if (type == cudaMemoryTypeDevice) anyVariables = true;
  entry.isConstant = space == Space::constant;
  if (!isZero(start, size)) entry.initial = static_cast<char*>(memcpy(new char[size], start, size));
  return true;
}

bool hasVariablesInPlace(int device) { return device == deviceInPlace || !anyVariables; }

void putVariablesInPlace(int device) {
  Locked locked(table().lock);
  for (auto& [start, entry] : table().entries) {
    if (entry.origin != Origin::variable || entry.type != cudaMemoryTypeDevice) continue;
    entry.parked[deviceInPlace].assign(entry.start, entry.size);
    const auto own = entry.parked.extract(device);
    assign(entry, own ? own.mapped().data() : entry.initial);
  }
  deviceInPlace = device;
}

void resetMemory(int device) {
  const BorrowedMemory borrowed;
  Locked locked(table().lock);
  for (auto next = table().entries.begin(); next != table().entries.end();) {
    Entry& entry = next++->second;
    if (entry.origin != Origin::variable) {
      if (entry.device == device) table().remove(entry);
    } else if (entry.type == cudaMemoryTypeManaged ? !isDevice(1) : device == deviceInPlace) {
      assign(entry, entry.initial);
    } else {
      entry.parked.erase(device);
    }
  }
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return apiCall([&] { return allocate(pointer, size, cudaMemoryTypeDevice); });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return apiCall([&] {
    if (const cudaError_t status = give(pitch, height ? os::roundUp(width, pitchAlignment) : 0)) return status;
    size_t size;
    if ((height && *pitch < width) || __builtin_mul_overflow(*pitch, height, &size)) return cudaErrorMemoryAllocation;
    return allocate(pointer, size, cudaMemoryTypeDevice);
  });
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
  return apiCall([&] {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost) return cudaErrorInvalidValue;
    return allocate(pointer, size, cudaMemoryTypeManaged);
  });
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags) {
  return apiCall([&] {
    return flags & ~hostAllocFlags ? cudaErrorInvalidValue : allocate(pointer, size, cudaMemoryTypeHost, flags);
  });
}

cudaError_t cudaMallocHost(void** pointer, size_t size) { return cudaHostAlloc(pointer, size, cudaHostAllocDefault); }

cudaError_t cudaFree(void* pointer) {
  return apiCall([&] { return release(pointer, false); });
}

cudaError_t cudaFreeHost(void* pointer) {
  return apiCall([&] { return release(pointer, true); });
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags) {
  return apiCall([&] {
    if (!pointer || size == 0 || flags & ~hostRegisterFlags) return cudaErrorInvalidValue;
    Locked locked(table().lock);
    if (const Entry* known = table().overlapping(pointer, size))
      return known->origin == Origin::registered ? cudaErrorHostMemoryAlreadyRegistered : cudaErrorInvalidValue;
    table().add(
        {static_cast<char*>(pointer), size, cudaMemoryTypeHost, Origin::registered, flags, nullptr, currentDevice});
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return apiCall([&] {
    const Allocation allocation = allocationAt(pointer);
    if (pointer && !allocation.start) return cudaErrorHostMemoryNotRegistered;
    const bool isRegistered = allocation.origin == Origin::registered && allocation.start == pointer;
    return isRegistered ? removeWhenIdle(allocation) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaHostGetDevicePointer(void** devicePointer, void* hostPointer, unsigned flags) {
  return apiCall([&] {
    const bool mapped = allocationAt(hostPointer).type == cudaMemoryTypeHost;
    return mapped && !flags ? give(devicePointer, hostPointer) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* hostPointer) {
  return apiCall([&] {
    const Allocation allocation = allocationAt(hostPointer);
    if (allocation.type != cudaMemoryTypeHost) return cudaErrorInvalidValue;
    return give(flags, allocation.flags | cudaHostAllocMapped);
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return apiCall([&] {
    Locked locked(table().lock);
    if (available) *available = deviceMemory() - table().allocated;
    if (total) *total = deviceMemory();
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return apiCall([&] {
    void* address = const_cast<void*>(pointer);
    const Allocation allocation = allocationAt(pointer);
    const cudaMemoryType type = allocation.type;
    const bool known = type != cudaMemoryTypeUnregistered, isManaged = type == cudaMemoryTypeManaged;
    return give(attributes,
                cudaPointerAttributes{type, known ? allocation.device : cudaInvalidDeviceId, known ? address : nullptr,
                                      type == cudaMemoryTypeDevice ? nullptr : address,
                                      isManaged ? cudaMemoryTypeDevice : type, isManaged});
  });
}
