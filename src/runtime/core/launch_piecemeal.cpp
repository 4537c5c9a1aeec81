// The launch of CUDA 6 and before, which takes its configuration, each argument and the kernel in calls of their own.
#include <string.h>

#include <vector>

#include "errors.h"
#include "functions.h"
#include "mutex.h"

using namespace __cupbop;

namespace {

// The most that a kernel's arguments can take.
constexpr size_t maxArgumentSize = 32764;

struct PendingLaunch {
  dim3 grid, block;
  size_t dynamicShared;
  cudaStream_t stream;
  std::vector<char> bytes;
};

thread_local std::vector<PendingLaunch> pendingLaunches;

bool findArguments(const Function& function, std::vector<char>& bytes, std::vector<void*>& addresses) {
  for (unsigned index = 0; index < function.kernel.parameterCount; index++) {
    const size_t start = function.parameterOffset(index);
    if (start + function.kernel.parameters[index].size > bytes.size()) return false;
    addresses.push_back(&bytes[start]);
  }
  return true;
}

}  // namespace

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t dynamicShared, cudaStream_t stream) {
  pendingLaunches.push_back({grid, block, dynamicShared, stream, {}});
  return cudaSuccess;
}

cudaError_t cudaSetupArgument(const void* value, size_t size, size_t offset) {
  if (pendingLaunches.empty()) return report(cudaErrorMissingConfiguration);
  if (!value || size > maxArgumentSize || offset > maxArgumentSize - size) return report(cudaErrorInvalidValue);
  std::vector<char>& bytes = pendingLaunches.back().bytes;
  bytes.resize(greater(bytes.size(), offset + size));
  memcpy(bytes.data() + offset, value, size);
  return cudaSuccess;
}

cudaError_t cudaLaunch(const void* entry) {
  if (pendingLaunches.empty()) return report(cudaErrorMissingConfiguration);
  PendingLaunch launch = std::move(pendingLaunches.back());
  pendingLaunches.pop_back();
  const Function* function = findFunctionOrName(entry);
  if (!function) return report(cudaErrorInvalidDeviceFunction);
  std::vector<void*> arguments;
  if (!findArguments(*function, launch.bytes, arguments)) return report(cudaErrorInvalidValue);
  return cudaLaunchKernel(function->stub, launch.grid, launch.block, arguments.data(), launch.dynamicShared,
                          launch.stream);
}

// They convert a double to a float and back, but only for devices that have no doubles.
cudaError_t cudaSetDoubleForDevice(double*) { return cudaSuccess; }
cudaError_t cudaSetDoubleForHost(double*) { return cudaSuccess; }
