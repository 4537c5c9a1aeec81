// The memory of our device system, and access to single elements of it.
#pragma once
#pragma GCC system_header

#include <stdlib.h>
#include <thrust/system/cuda/detail/util.h>
#include <thrust/system/detail/bad_alloc.h>

#include <type_traits>
#include <utility>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class T> T* address_of(T* pointer) { return pointer; }
template <class Pointer> auto address_of(const Pointer& pointer) { return pointer.get(); }

template <class Derived> void* malloc(execution_policy<Derived>&, size_t size) {
  if (__cupbop::inDeviceCode()) return ::malloc(size);
  void* memory = nullptr;
  if (cudaMalloc(&memory, size)) throw thrust::system::detail::bad_alloc(cudaGetErrorString(cudaGetLastError()));
  return memory;
}

template <class Derived, class Pointer> void free(execution_policy<Derived>&, Pointer pointer) {
  if (__cupbop::inDeviceCode()) return ::free(address_of(pointer));
  throw_on_error(cudaFree(address_of(pointer)), "device free failed");
}

// Algorithms come here for each element, so the first test is inline.
template <class Derived> void await_access(execution_policy<Derived>& policy) {
  if (__builtin_expect(!__cupbop::library::working, 0)) await_turn(policy);
}

// On a GPU these are copies, so a checker must not take them for the host's own accesses.
#define __CUPBOP_AS_A_COPY __attribute__((no_sanitize("thread")))

template <class Derived, class Pointer>
__CUPBOP_AS_A_COPY auto get_value(execution_policy<Derived>& policy, Pointer pointer) {
  await_access(policy);
  return *address_of(pointer);
}

template <class Derived, class To, class From>
__CUPBOP_AS_A_COPY void assign_value(execution_policy<Derived>& policy, To to, From from) {
  await_access(policy);
  *address_of(to) = *address_of(from);
}

template <class Derived, class Left, class Right>
__CUPBOP_AS_A_COPY void iter_swap(execution_policy<Derived>& policy, Left a, Right b) {
  await_access(policy);
  std::swap(*address_of(a), *address_of(b));
}

#undef __CUPBOP_AS_A_COPY

}  // namespace cuda_cub
THRUST_NAMESPACE_END
