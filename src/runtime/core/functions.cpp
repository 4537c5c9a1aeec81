// Registration of kernels, and the API that asks about them. The table is a hash table that only grows, so a launch
// reads it without a lock.
#include "functions.h"

#include <string.h>

#include "errors.h"
#include "mutex.h"

namespace __cupbop {
namespace {

constexpr size_t bucketCount = 1021;
// We have no registers to run out of. At this number they never limit a block or the occupancy.
constexpr int nominalRegisters = 32;

struct SharedVariable {
  const void *stub, *variable;
  const SharedVariable* next;
};

Mutex registrationLock;
std::atomic<Function*> buckets[bucketCount];
const SharedVariable* sharedVariables[bucketCount];

size_t bucketOf(const void* stub) { return uintptr_t(stub) % bucketCount; }

Function* findEntry(const void* stub) {
  Function* function = buckets[bucketOf(stub)].load(std::memory_order_acquire);
  while (function && function->stub != stub) function = function->next;
  return function;
}

Function& findOrAddEntry(const void* stub) {
  if (Function* known = findEntry(stub)) return *known;
  std::atomic<Function*>& bucket = buckets[bucketOf(stub)];
  bucket = new Function{stub, bucket};
  return *bucket;
}

template <class Body> cudaError_t functionCall(const void* stub, Body body) {
  return apiCall([&]() -> cudaError_t {
    Function* function = findFunctionOrName(stub);
    return function ? body(*function) : missingFunctionError(stub);
  });
}

}  // namespace

Function* findFunction(const void* stub) {
  Function* function = findEntry(stub);
  return function && function->registered ? function : nullptr;
}

Function* findFunctionOrName(const void* entry) {
  Function* found = findFunction(entry);
  if (found || !entry) return found;
  const char* name = static_cast<const char*>(entry);
  for (const std::atomic<Function*>& bucket : buckets) {
    for (Function* function = bucket; function; function = function->next) {
      if (!function->registered || strcmp(function->kernel.name, name) != 0) continue;
      if (found) return nullptr;
      found = function;
    }
  }
  return found;
}

bool registerKernel(const Kernel& kernel) {
  Locked locked(registrationLock);
  Function& function = findOrAddEntry(kernel.stub);
  if (!function.registered) function.kernel = kernel;
  return function.registered = true;
}

Function& functionOf(const void* stub) {
  Locked locked(registrationLock);
  return findOrAddEntry(stub);
}

bool attachCompiled(const void* stub, const CompiledKernel* compiled) {
  functionOf(stub).compiled = compiled;
  return true;
}

bool registerShared(const void* stub, const void* variable, size_t size) {
  Locked locked(registrationLock);
  const SharedVariable*& bucket = sharedVariables[bucketOf(stub)];
  for (const SharedVariable* known = bucket; known; known = known->next)
    if (known->stub == stub && known->variable == variable) return true;
  bucket = new SharedVariable{stub, variable, bucket};
  findOrAddEntry(stub).staticShared += size;
  return true;
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* result, const void* stub) {
  return functionCall(stub, [&](const Function& function) {
    cudaFuncAttributes attributes = {};
    attributes.sharedSizeBytes = function.staticShared;
    attributes.maxThreadsPerBlock = function.maxThreads();
    attributes.numRegs = nominalRegisters;
    attributes.ptxVersion = attributes.binaryVersion = 10 * __CUPBOP_CAPABILITY_MAJOR + __CUPBOP_CAPABILITY_MINOR;
    attributes.maxDynamicSharedSizeBytes = function.maxDynamicShared();
    attributes.preferredShmemCarveout = function.carveout;
    return give(result, attributes);
  });
}

cudaError_t cudaFuncSetAttribute(const void* stub, cudaFuncAttribute attribute, int value) {
  return functionCall(stub, [&](Function& function) {
    switch (attribute) {
      case cudaFuncAttributeMaxDynamicSharedMemorySize:
        if (value < 0 || value + function.staticShared > maxSharedSize) break;
        function.dynamicSharedLimit = value;
        return cudaSuccess;
      case cudaFuncAttributePreferredSharedMemoryCarveout:
        if (value < cudaSharedmemCarveoutDefault || value > cudaSharedmemCarveoutMaxShared) break;
        function.carveout = value;
        return cudaSuccess;
    }
    return cudaErrorInvalidValue;
  });
}

// The preference is a hint in CUDA too, and a CPU's cache cannot be divided.
cudaError_t cudaFuncSetCacheConfig(const void* stub, cudaFuncCache preference) {
  return functionCall(stub, [&](const Function&) {
    return unsigned(preference) <= cudaFuncCachePreferEqual ? cudaSuccess : cudaErrorInvalidValue;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* stub, int blockSize,
                                                          size_t dynamicShared) {
  return functionCall(stub, [&](const Function& function) {
    if (blockSize <= 0) return cudaErrorInvalidValue;
    const bool fits = unsigned(blockSize) <= maxBlockThreads && dynamicShared <= function.maxDynamicShared();
    return give(blocks, fits ? blocksPerMultiprocessor(blockSize, function.staticShared + dynamicShared) : 0);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* stub, int blockSize,
                                                                   size_t dynamicShared, unsigned flags) {
  if (flags & ~cudaOccupancyDisableCachingOverride) return report(cudaErrorInvalidValue);
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, stub, blockSize, dynamicShared);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* size, const void* stub, int blocks, int blockSize) {
  return functionCall(stub, [&](const Function& function) {
    if (blocks <= 0 || blockSize <= 0 || blocksPerMultiprocessor(blockSize, function.staticShared) < unsigned(blocks))
      return cudaErrorInvalidValue;
    return give(size, lesser(function.maxDynamicShared(), maxSharedSize / blocks - function.staticShared));
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* stub, cudaSharedMemConfig banks) {
  return functionCall(stub, [&](const Function&) {
    return unsigned(banks) <= cudaSharedMemBankSizeEightByte ? cudaSuccess : cudaErrorInvalidValue;
  });
}

cudaError_t cudaFuncGetName(const char** name, const void* stub) {
  return functionCall(stub, [&](const Function& function) { return give(name, function.kernel.name); });
}

cudaError_t cudaFuncGetParamInfo(const void* stub, size_t index, size_t* offset, size_t* size) {
  return functionCall(stub, [&](const Function& function) {
    if (index >= function.kernel.parameterCount) return cudaErrorInvalidValue;
    if (size) *size = function.kernel.parameters[index].size;
    return give(offset, function.parameterOffset(index));
  });
}
