// How our device system waits, and how it reports CUDA's errors.
#pragma once
#pragma GCC system_header

#include <cupbop/libraries/work.h>
#include <thrust/system/cuda/detail/execution_policy.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

inline void throw_on_error(cudaError_t error, const char* what = "Thrust") {
  if (error == cudaSuccess) return;
  cudaGetLastError();
  throw thrust::system_error(error, thrust::cuda_category(), what);
}

template <class Derived> __cupbop::library::Queue queue_of(execution_policy<Derived>& policy) {
  return __cupbop::library::queueInProgram("Thrust", stream(policy));
}

// Throws unless the work that was queued with this status runs to its end.
template <class Derived> void complete(execution_policy<Derived>& policy, cudaError_t status) {
  throw_on_error(status ? status : __cupbop::library::finish(queue_of(policy)));
}

// Waits for all that a copy would come after. A stream with no work of its own would not wait for the legacy stream.
template <class Derived> void await_turn(execution_policy<Derived>& policy) {
  const __cupbop::library::Queue queue = queue_of(policy);
  complete(policy, queue.stream ? __cupbop::library::enqueue(queue, 0, 0, [](size_t, size_t) {}) : cudaSuccess);
}

}  // namespace cuda_cub
THRUST_NAMESPACE_END
