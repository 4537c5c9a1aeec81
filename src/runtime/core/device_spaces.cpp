// What device code on fibers may ask about addresses, and the state that inline PTX keeps outside its registers.
// Shared memory is in two places, the arena and the thread-local variables, so its short addresses have two ranges.

#include <cupbop/thread.h>

#include "allocations.h"
#include "block.h"
#include "os_thread_locals.h"

namespace __cupbop {
namespace {

// Offsets below this are in the arena. Those above count from a thread-local variable, which has the middle one.
constexpr uintptr_t firstStaticOffset = 1 << 20, anchorOffset = 1 << 30;

// Threads' stacks are far smaller than this, and all other memory that a kernel may point to has been told apart first.
constexpr uintptr_t stackReach = 64 * os::MiB;

uintptr_t anchor() {
  alignas(1024) static __thread char variable;
  return uintptr_t(&variable);
}

uintptr_t offsetInArena(const volatile void* address) { return uintptr_t(address) - uintptr_t(dynamicShared()); }

const void* plain(const volatile void* address) { return const_cast<const void*>(address); }

}  // namespace

namespace device {

unsigned narrowGridCount(unsigned long long count) {
  if (count > UINT32_MAX) failKernel(cudaErrorLaunchFailure, "its grid is too large to be held as a thread_group");
  return unsigned(count);
}

}  // namespace device

namespace ptx {

bool& carry() {
  static __thread bool flags[maxBlockThreads];
  return flags[threadRank()];
}

unsigned multiprocessor() {
  return ((uint64_t(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) % multiprocessorCount();
}

}  // namespace ptx
}  // namespace __cupbop

using namespace __cupbop;

unsigned __isShared(const volatile void* address) {
  return offsetInArena(address) < maxSharedSize || os::isThreadLocal(plain(address));
}

unsigned __isConstant(const volatile void* address) { return allocationAt(plain(address)).isConstant; }

unsigned __isLocal(const volatile void* address) {
  return uintptr_t(address) - uintptr_t(__builtin_frame_address(0)) < stackReach && !__isShared(address) &&
         allocationAt(plain(address)).type == cudaMemoryTypeUnregistered;
}

size_t __cvta_generic_to_shared(const volatile void* address) {
  if (offsetInArena(address) <= maxSharedSize) return offsetInArena(address);
  const uintptr_t offset = uintptr_t(address) - anchor() + anchorOffset;
  if (offset < firstStaticOffset || offset > INT32_MAX) {
    failKernel(cudaErrorIllegalAddress, "it asked for the shared address of something that has none");
  }
  return offset;
}

void* __cvta_shared_to_generic(size_t offset) {
  if (offset < firstStaticOffset) return dynamicShared() + offset;
  return reinterpret_cast<void*>(anchor() + offset - anchorOffset);
}
