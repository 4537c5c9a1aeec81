// Allocation in stream order, by streams and by graphs. Memory is allocated at once, which is never too late, and freed
// when its stream gets there. A pool only counts what is allocated from it, and keeps nothing in reserve.
#include <map>

#include "capture.h"
#include "device_memory.h"
#include "handles.h"

// Never deleted, since allocations outlive their pool and go on counting in it.
struct CUmemPoolHandle_st : __cupbop::Handle<CUmemPoolHandle_st> {
  int device = 0;
  size_t maxSize = 0;
  std::atomic<bool> alive{true};
  __cupbop::Usage usage;
  std::atomic<uint64_t> releaseThreshold{0};
  std::atomic<int> reuse[3] = {1, 1, 1};
  std::atomic<cudaMemAccessFlags> access[__cupbop::maxDevices] = {};
};

namespace __cupbop {
namespace {

using MemoryPool = CUmemPoolHandle_st;

struct DevicePools {
  MemoryPool standard;
  std::atomic<MemoryPool*> current{&standard};
  Usage graphs;
};

struct AllPools {
  DevicePools devices[maxDevices];

  AllPools() {
    for (int device = 0; device < maxDevices; device++) devices[device].standard.device = device;
  }
};

DevicePools& poolsOf(int device) { return immortal<AllPools>().devices[device]; }

struct GraphMemory {
  std::weak_ptr<const Allocation> reserved;
  // Set while it counts as allocated, which may be for longer than its graph lasts.
  DeviceMemory allocated;
};

Mutex graphMemoryLock;

std::map<const void*, GraphMemory>& graphMemory() { return immortal<std::map<const void*, GraphMemory>>(); }

template <class Body> cudaError_t poolCall(cudaMemPool_t pool, Body body) {
  return apiCall(
      [&]() -> cudaError_t { return MemoryPool::exists(pool) && pool->alive ? body(*pool) : cudaErrorInvalidValue; });
}

template <class Body> cudaError_t deviceCall(int device, Body body) {
  return apiCall([&]() -> cudaError_t { return isDevice(device) ? body(poolsOf(device)) : cudaErrorInvalidDevice; });
}

cudaError_t allocateFrom(MemoryPool& pool, Stream& stream, void** pointer, size_t size) {
  if (const cudaError_t status = give(pointer, nullptr); status || size == 0) return status;
  if (stream.capture) {
    cudaMemAllocNodeParams wanted = {};
    wanted.poolProps = {cudaMemAllocationTypePinned, cudaMemHandleTypeNone, {cudaMemLocationTypeDevice, pool.device}};
    wanted.bytesize = size;
    cudaGraphNodeParams made;
    const cudaError_t status = capture(stream, nodeFor(wanted), {}, &made);
    return status ? status : give(pointer, made.alloc.dptr);
  }
  Allocation wanted;
  wanted.size = size;
  wanted.device = pool.device;
  wanted.usage = &pool.usage;
  const auto allocate = [&] {
    const bool fits = !pool.maxSize || (size <= pool.maxSize && pool.usage.current <= pool.maxSize - size);
    return fits && allocateOnDevice(wanted);
  };
  // A host that runs ahead of the stream may have frees waiting in it.
  if (!allocate() && (await(endOf(&stream)) || !allocate())) return cudaErrorMemoryAllocation;
  markPlace(stream);
  return give(pointer, wanted.start);
}

cudaError_t giveCount(void* value, uint64_t count) { return give(static_cast<uint64_t*>(value), count); }

// A high-water mark can only be reset.
cudaError_t resetHigh(Usage& usage, const void* value) {
  if (!value || *static_cast<const uint64_t*>(value)) return cudaErrorInvalidValue;
  usage.high = usage.current.load();
  return cudaSuccess;
}

bool isOnDevice(const cudaMemLocation& location) {
  return location.type == cudaMemLocationTypeDevice && isDevice(location.id);
}

}  // namespace

DeviceMemory reserveGraphMemory(size_t size, int device) {
  const DeviceMemory memory = allocateMemory(size, device, Allocation::Owner::graph, &poolsOf(device).graphs);
  Locked locked(graphMemoryLock);
  if (memory) graphMemory()[memory->start] = {memory, nullptr};
  return memory;
}

DeviceMemory findGraphMemory(const void* start) {
  Locked locked(graphMemoryLock);
  const auto found = graphMemory().find(start);
  return found == graphMemory().end() ? nullptr : found->second.reserved.lock();
}

bool markGraphMemory(const DeviceMemory& memory, bool allocated) {
  if (!memory) return false;
  Locked locked(graphMemoryLock);
  DeviceMemory& mark = graphMemory()[memory->start].allocated;
  const bool changes = bool(mark) != allocated;
  mark = allocated ? memory : nullptr;
  return changes;
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t handle) {
  return streamCall(
      handle, [&](Stream& stream) { return allocateFrom(*poolsOf(stream.device).current, stream, pointer, size); });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t size, cudaMemPool_t from, cudaStream_t handle) {
  return streamCall(handle, [&](Stream& stream) {
    return poolCall(from, [&](MemoryPool& pool) { return allocateFrom(pool, stream, pointer, size); });
  });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
  return streamCall(handle, [&](Stream& stream) {
    if (!pointer) return cudaSuccess;
    if (stream.capture) return capture(stream, nodeFor(cudaMemFreeNodeParams{pointer}));
    const Allocation allocation = allocationAt(pointer);
    if (allocation.start != pointer || allocation.origin != Allocation::Origin::heap) return cudaErrorInvalidValue;
    if (allocation.type == cudaMemoryTypeHost || allocation.owner == Allocation::Owner::runtime)
      return cudaErrorInvalidValue;
    if (allocation.type == cudaMemoryTypeManaged) return cudaErrorNotSupported;
    const bool isOfGraph = allocation.owner == Allocation::Owner::graph;
    DeviceMemory memory = isOfGraph ? findGraphMemory(pointer) : takeOver(allocation);
    if (isOfGraph && !markGraphMemory(memory, false)) return cudaErrorInvalidValue;
    keepUntilReached(stream, std::move(memory));
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* result, const cudaMemPoolProps* properties) {
  return apiCall([&] {
    if (!result || !properties || properties->allocType != cudaMemAllocationTypePinned) return cudaErrorInvalidValue;
    if (!isOnDevice(properties->location)) return cudaErrorInvalidValue;
    if (properties->handleTypes != cudaMemHandleTypeNone) return cudaErrorNotSupported;
    MemoryPool* pool = new MemoryPool;
    pool->device = properties->location.id;
    pool->maxSize = properties->maxSize;
    return give(result, pool);
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t handle) {
  return poolCall(handle, [&](MemoryPool& pool) {
    DevicePools& pools = poolsOf(pool.device);
    if (&pool == &pools.standard) return cudaErrorInvalidValue;
    pools.current.compare_exchange_strong(handle, &pools.standard);
    pool.alive = false;
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t) {
  return poolCall(pool, [](MemoryPool&) { return cudaSuccess; });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void* value) {
  return poolCall(handle, [&](MemoryPool& pool) {
    switch (attribute) {
      case cudaMemPoolReuseFollowEventDependencies:
      case cudaMemPoolReuseAllowOpportunistic:
      case cudaMemPoolReuseAllowInternalDependencies:
        return give(static_cast<int*>(value), pool.reuse[attribute - 1].load());
      case cudaMemPoolAttrReleaseThreshold: return giveCount(value, pool.releaseThreshold);
      case cudaMemPoolAttrReservedMemCurrent:
      case cudaMemPoolAttrUsedMemCurrent: return giveCount(value, pool.usage.current);
      case cudaMemPoolAttrReservedMemHigh:
      case cudaMemPoolAttrUsedMemHigh: return giveCount(value, pool.usage.high);
    }
    return cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void* value) {
  return poolCall(handle, [&](MemoryPool& pool) {
    if (!value) return cudaErrorInvalidValue;
    switch (attribute) {
      case cudaMemPoolReuseFollowEventDependencies:
      case cudaMemPoolReuseAllowOpportunistic:
      case cudaMemPoolReuseAllowInternalDependencies:
        return give(&pool.reuse[attribute - 1], *static_cast<int*>(value));
      case cudaMemPoolAttrReleaseThreshold: return give(&pool.releaseThreshold, *static_cast<uint64_t*>(value));
      case cudaMemPoolAttrReservedMemHigh:
      case cudaMemPoolAttrUsedMemHigh: return resetHigh(pool.usage, value);
      default: return cudaErrorInvalidValue;
    }
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t handle, const cudaMemAccessDesc* accesses, size_t count) {
  return poolCall(handle, [&](MemoryPool& pool) {
    for (size_t index = 0; index < count; index++) {
      if (!accesses || !isOnDevice(accesses[index].location)) return cudaErrorInvalidValue;
      pool.access[accesses[index].location.id] = accesses[index].flags;
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t handle, cudaMemLocation* location) {
  return poolCall(handle, [&](MemoryPool& pool) {
    if (!location || !isOnDevice(*location)) return cudaErrorInvalidValue;
    return give(flags,
                location->id == pool.device ? cudaMemAccessFlagsProtReadWrite : pool.access[location->id].load());
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return deviceCall(device, [&](DevicePools& pools) { return give(pool, &pools.standard); });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return deviceCall(device, [&](DevicePools& pools) { return give(pool, pools.current.load()); });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t handle) {
  return deviceCall(device, [&](DevicePools& pools) {
    return poolCall(handle, [&](MemoryPool& pool) {
      return pool.device == device ? give(&pools.current, handle) : cudaErrorInvalidValue;
    });
  });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return deviceCall(device, [&](DevicePools& pools) {
    if (unsigned(attribute) > cudaGraphMemAttrReservedMemHigh) return cudaErrorInvalidValue;
    const bool isHigh = attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh;
    return giveCount(value, isHigh ? pools.graphs.high : pools.graphs.current);
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return deviceCall(device, [&](DevicePools& pools) {
    const bool isHigh = attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh;
    return isHigh ? resetHigh(pools.graphs, value) : cudaErrorInvalidValue;
  });
}

// Memory goes back as soon as no graph refers to it, so none is ever left to trim.
cudaError_t cudaDeviceGraphMemTrim(int device) {
  return deviceCall(device, [](DevicePools&) { return cudaSuccess; });
}
