// Hints on where managed memory should lie. The devices and the host share the one memory, so nothing ever has to move,
// and hints are only checked and kept for the program to ask about. As in CUDA they hold for whole pages.
#include <algorithm>
#include <map>
#include <optional>

#include "allocations.h"
#include "streams.h"

using namespace __cupbop;

namespace {

constexpr size_t pageSize = 4 * os::KiB;

struct Hints {
  int readMostly = 0, preferred = cudaInvalidDeviceId, prefetched = cudaInvalidDeviceId;
  // The bits of `bitOf`.
  unsigned accessedBy = 0;
};

unsigned bitOf(int place) { return 1u << (place - cudaCpuDeviceId); }

// The hints of one allocation, by the page from which each holds.
struct Runs {
  uint64_t serial = 0;
  std::map<size_t, Hints> byPage{{0, {}}};

  auto cutAt(size_t page) { return byPage.emplace(page, std::prev(byPage.upper_bound(page))->second).first; }
};

struct Table {
  Mutex lock;
  std::map<const void*, Runs> byAllocation;
};

// Visits all the hints in a range, unless that is not managed memory.
template <class Visit> cudaError_t forEachRun(const void* start, size_t size, Visit visit) {
  const Allocation allocation = allocationAt(start);
  if (size == 0 || allocation.type != cudaMemoryTypeManaged || !allocation.holds(start, size))
    return cudaErrorInvalidValue;
  Table& table = immortal<Table>();
  Locked locked(table.lock);
  Runs& runs = table.byAllocation[allocation.start];
  if (runs.serial != allocation.serial) runs = {allocation.serial};
  const size_t offset = static_cast<const char*>(start) - allocation.start;
  const auto end = runs.cutAt((offset + size - 1) / pageSize + 1);
  for (auto run = runs.cutAt(offset / pageSize); run != end; ++run) visit(run->second);
  return cudaSuccess;
}

// Gives a device's ordinal, or cudaCpuDeviceId.
cudaError_t readLocation(cudaMemLocation location, int& place) {
  if (location.type == cudaMemLocationTypeDevice)
    return isDevice(location.id) ? give(&place, location.id) : cudaErrorInvalidDevice;
  const bool isHost = location.type >= cudaMemLocationTypeHost && location.type <= cudaMemLocationTypeHostNumaCurrent;
  return isHost ? give(&place, cudaCpuDeviceId) : cudaErrorInvalidValue;
}

void advise(Hints& hints, cudaMemoryAdvise advice, int place) {
  switch (advice) {
    case cudaMemAdviseSetReadMostly: hints.readMostly = 1; break;
    case cudaMemAdviseUnsetReadMostly: hints.readMostly = 0; break;
    case cudaMemAdviseSetPreferredLocation: hints.preferred = place; break;
    case cudaMemAdviseUnsetPreferredLocation: hints.preferred = cudaInvalidDeviceId; break;
    case cudaMemAdviseSetAccessedBy: hints.accessedBy |= bitOf(place); break;
    case cudaMemAdviseUnsetAccessedBy: hints.accessedBy &= ~bitOf(place); break;
  }
}

Hints commonTo(const Hints& a, const Hints& b) {
  const auto place = [](int first, int second) { return first == second ? first : cudaInvalidDeviceId; };
  return {a.readMostly && b.readMostly, place(a.preferred, b.preferred), place(a.prefetched, b.prefetched),
          a.accessedBy & b.accessedBy};
}

// Devices come before the host.
void listPlaces(unsigned bits, int* places, size_t room) {
  int* const end = places + room;
  for (int device = 0; device < maxDevices && places != end; device++)
    if (bits & bitOf(device)) *places++ = device;
  if (places != end && bits & bitOf(cudaCpuDeviceId)) *places++ = cudaCpuDeviceId;
  std::fill(places, end, cudaInvalidDeviceId);
}

cudaError_t tell(const Hints& hints, cudaMemRangeAttribute attribute, int* values, size_t bytes) {
  const bool isList = attribute == cudaMemRangeAttributeAccessedBy;
  if (!values || (isList ? bytes == 0 || bytes % sizeof(int) : bytes != sizeof(int))) return cudaErrorInvalidValue;
  switch (attribute) {
    case cudaMemRangeAttributeReadMostly: return give(values, hints.readMostly);
    case cudaMemRangeAttributePreferredLocation: return give(values, hints.preferred);
    case cudaMemRangeAttributeAccessedBy: return listPlaces(hints.accessedBy, values, bytes / sizeof(int)), cudaSuccess;
    case cudaMemRangeAttributeLastPrefetchLocation: return give(values, hints.prefetched);
  }
  return cudaErrorInvalidValue;
}

}  // namespace

cudaError_t cudaMemPrefetchAsync(const void* start, size_t size, cudaMemLocation location, unsigned flags,
                                 cudaStream_t handle) {
  return streamCall(handle, [&](Stream& stream) {
    int place = cudaInvalidDeviceId;
    if (const cudaError_t status = flags ? cudaErrorInvalidValue : readLocation(location, place)) return status;
    markPlace(stream);
    return forEachRun(start, size, [&](Hints& hints) { hints.prefetched = place; });
  });
}

cudaError_t cudaMemAdvise(const void* start, size_t size, cudaMemoryAdvise advice, cudaMemLocation location) {
  return apiCall([&] {
    if (advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy) return cudaErrorInvalidValue;
    const bool namesPlace = advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    int place = cudaInvalidDeviceId;
    if (const cudaError_t status = namesPlace ? readLocation(location, place) : cudaSuccess) return status;
    return forEachRun(start, size, [&](Hints& hints) { advise(hints, advice, place); });
  });
}

cudaError_t cudaMemRangeGetAttributes(void** values, size_t* bytes, cudaMemRangeAttribute* attributes, size_t count,
                                      const void* start, size_t size) {
  return apiCall([&] {
    if (!values || !bytes || !attributes || count == 0) return cudaErrorInvalidValue;
    std::optional<Hints> common;
    cudaError_t status =
        forEachRun(start, size, [&](const Hints& hints) { common = commonTo(common.value_or(hints), hints); });
    for (size_t index = 0; index < count && !status; index++)
      status = tell(*common, attributes[index], static_cast<int*>(values[index]), bytes[index]);
    return status;
  });
}

cudaError_t cudaMemRangeGetAttribute(void* value, size_t bytes, cudaMemRangeAttribute attribute, const void* start,
                                     size_t size) {
  return cudaMemRangeGetAttributes(&value, &bytes, &attribute, 1, start, size);
}

// Only a whole allocation can be attached.
cudaError_t cudaStreamAttachMemAsync(cudaStream_t handle, void* start, size_t size, unsigned flags) {
  return streamCall(handle, [&](Stream& stream) {
    const Allocation allocation = allocationAt(start);
    const bool isWhole = allocation.start == start && (size == 0 || size == allocation.size);
    const bool isValid = flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
                         (flags == cudaMemAttachSingle && !stream.isLegacy);
    if (!isValid || !isWhole || allocation.type != cudaMemoryTypeManaged) return cudaErrorInvalidValue;
    markPlace(stream);
    return cudaSuccess;
  });
}
