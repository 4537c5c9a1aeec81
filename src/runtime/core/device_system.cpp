// What `clock` and `assert` become in a .cu file, where one function may run on the host or on the device.

#undef NDEBUG
#include <cupbop/thread.h>

#include <cassert>
#include <chrono>
#include <ctime>

extern "C" {

// The device's clock runs at 1 GHz.
long long __cupbop_cycles() {
  __cupbop::yield();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::clock_t __cupbop_clock() {
  return __cupbop::onDevice() ? static_cast<std::clock_t>(__cupbop_cycles()) : std::clock();
}

[[noreturn]] void __cupbop_assert_fail(const char* assertion, const char* file, unsigned line, const char* function) {
#if defined(__APPLE__)
  if (!__cupbop::onDevice()) __assert_rtn(function, file, line, assertion);
#else
  if (!__cupbop::onDevice()) __assert_fail(assertion, file, line, function);
#endif
  __cupbop::failAssertion(assertion, file, line, function, {blockIdx.x, blockIdx.y, blockIdx.z},
                          {threadIdx.x, threadIdx.y, threadIdx.z});
}

}  // extern "C"
