// The table of kernels, by the address of their stubs.
#pragma once

#include <cupbop/kernel.h>

#include "device.h"

namespace __cupbop {

struct Shader;

// All that is known of one kernel. It may be learnt in any order, and while other threads launch the kernel.
struct Function {
  const void* stub = nullptr;
  Function* next = nullptr;
  // Set once `kernel` has been filled in.
  std::atomic<bool> registered{false};
  Kernel kernel = {};
  std::atomic<const CompiledKernel*> compiled{nullptr};
  // Its form for the accelerator, if it has one.
  std::atomic<const Shader*> shader{nullptr};
  std::atomic<size_t> staticShared{0};
  // What cudaFuncSetAttribute has set, or -1.
  std::atomic<int> dynamicSharedLimit{-1}, carveout{-1};
  // The ticks that each CUDA thread took in the last launch, or 0 before the first.
  std::atomic<float> threadCost{0};

  unsigned maxThreads() const {
    return kernel.maxThreads && kernel.maxThreads < maxBlockThreads ? kernel.maxThreads : maxBlockThreads;
  }

  size_t maxDynamicShared() const {
    if (const int limit = dynamicSharedLimit; limit >= 0) return limit;
    return staticShared < defaultSharedSize ? defaultSharedSize - staticShared : 0;
  }

  // On a GPU the arguments lie one after another, each at a multiple of its alignment.
  size_t parameterOffset(unsigned index) const {
    const size_t end = index ? parameterOffset(index - 1) + kernel.parameters[index - 1].size : 0;
    return os::roundUp(end, kernel.parameters[index].alignment);
  }
};

// Null if no kernel has that stub.
Function* findFunction(const void* stub);
// As before CUDA 5, the entry may also be a name, which exactly one kernel must have.
Function* findFunctionOrName(const void* entry);
inline cudaError_t missingFunctionError(const void* stub) {
  return stub ? cudaErrorInvalidResourceHandle : cudaErrorInvalidDeviceFunction;
}
// The entry for a stub, whether or not its kernel has been registered yet.
Function& functionOf(const void* stub);

}  // namespace __cupbop
