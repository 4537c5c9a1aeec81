// What graphs share with launches: the check of a configuration, and a copy of the arguments.
#pragma once

#include <string.h>

#include <new>

#include "functions.h"

namespace __cupbop {

cudaError_t checkLaunch(const Function& function, dim3 grid, dim3 block, size_t dynamicShared, void* const* arguments);

// The arguments of a launch, copied as bytes: first the address of each, then the values.
class Arguments {
 public:
  Arguments(const Kernel& kernel, void* const* sources) {
    const unsigned count = kernel.parameterCount;
    size_t size = count * sizeof(void*);
    for (unsigned index = 0; index < count; index++)
      size += kernel.parameters[index].size + kernel.parameters[index].alignment;
    if (size > sizeof near_) storage_ = ::operator new(size);
    fill(kernel, sources);
  }

  // For the same kernel, from sources that lie elsewhere.
  void fill(const Kernel& kernel, void* const* sources) {
    const unsigned count = kernel.parameterCount;
    uintptr_t next = uintptr_t(addresses() + count);
    for (unsigned index = 0; index < count; index++) {
      const auto [bytes, alignment] = kernel.parameters[index];
      next = (next + alignment - 1) & -uintptr_t(alignment);
      addresses()[index] = memcpy(reinterpret_cast<void*>(next), sources[index], bytes);
      next += bytes;
    }
  }

  Arguments(const Arguments&) = delete;

  ~Arguments() {
    if (storage_ != near_) ::operator delete(storage_);
  }

  void** addresses() const { return static_cast<void**>(storage_); }

 private:
  void* near_[32];
  void* storage_ = near_;
};

}  // namespace __cupbop
