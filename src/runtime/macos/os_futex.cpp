// Sleeping on a word of memory, with the two calls on which libc++ builds std::atomic's wait. No header declares them.
#include "../core/os.h"

extern "C" int __ulock_wait(uint32_t operation, void* address, uint64_t value, uint32_t timeoutMicroseconds);
extern "C" int __ulock_wake(uint32_t operation, void* address, uint64_t value);

// Every program needs this file, so here the linker is told of the C++ library, which plain cc would leave out.
asm(R"(.linker_option "-lc++")");

namespace __cupbop::os {

constexpr uint32_t compareAndWait = 1, wakeAll = 0x100, keepErrno = 0x1000000;

void sleepWhile(Word& word, uint32_t value, uint64_t timeoutNanoseconds) {
  // Rounded up, since 0 means no limit.
  const uint64_t microseconds = roundUp(timeoutNanoseconds, 1000) / 1000;
  __ulock_wait(compareAndWait | keepErrno, &word, value, microseconds < UINT32_MAX ? microseconds : UINT32_MAX);
}

void wake(Word& word, int threads) { __ulock_wake(compareAndWait | keepErrno | (threads > 1 ? wakeAll : 0), &word, 0); }

}  // namespace __cupbop::os
