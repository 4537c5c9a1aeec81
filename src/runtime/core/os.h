// All that the runtime asks of the operating system and the processor. Each group is implemented by one os_*.cpp file,
// and no other file names a system call or an instruction, so a port replaces only those.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <atomic>

namespace __cupbop::os {

constexpr size_t KiB = 1024, MiB = 1024 * KiB;

constexpr size_t roundUp(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

// os_futex.cpp

using Word = std::atomic<uint32_t>;

// Sleeps while `word` holds `value`, for at most `timeout` unless that is 0. It may return early.
void sleepWhile(Word& word, uint32_t value, uint64_t timeoutNanoseconds = 0);
void wake(Word& word, int threads);

inline void sleepFor(uint64_t nanoseconds) {
  Word unchanging{0};
  sleepWhile(unchanging, 0, nanoseconds);
}

// os_pages.cpp

// Multiples of any page size that we meet.
constexpr size_t page = 64 * KiB, hugePage = 2 * MiB;

enum class PageSize { small, huge };

// Zeroed memory that costs nothing until it is touched, or null. Huge pages are aligned to their size. It starts at
// `wish` if the system agrees.
void* mapPages(size_t size, PageSize pageSize, void* wish = nullptr);
void unmapPages(void* start, size_t size);
// For a part of a huge mapping of which little will be touched.
void preferSmallPages(void* start, size_t size);
// Makes any access fault. It fails when the process has too many mappings.
bool forbidPages(void* start, size_t size);

// os_sharing.cpp

// How another process of the same user finds pages that are shared.
struct SharedPages {
  int process, descriptor;
  uint64_t file, size;
};

// The pages keep their address and their contents. Nothing may write to them meanwhile.
bool sharePages(void* start, size_t size, SharedPages& shared);
void stopSharing(const SharedPages& shared);
bool isOwn(const SharedPages& shared);
// Null if their owner shares them no longer.
void* mapSharedPages(const SharedPages& shared);

// os_libraries.cpp

// Null unless the program has loaded the library, and that has the symbol.
void* findInLibrary(const char* library, const char* symbol);

// os_machine.cpp

// The cores and the memory that this process may use, given its affinity and its control groups.
unsigned usableCores();
uint64_t usableMemory();

// os_threads.cpp

#if defined(__wasm__)
// All stacks come out of 4 GiB.
constexpr size_t threadStackSize = 8 * MiB;
#else
constexpr size_t threadStackSize = 64 * MiB;
#endif

// Starts a detached thread that takes none of the program's asynchronous signals.
bool startThread(void (*body)(void*), void* argument);
uint64_t nanoseconds();
void yieldCore();
// The bytes left on the caller's stack, or 0 if it is not the stack that its thread began with.
size_t stackRoom();
// Arranges for `action(argument)` when the calling thread ends. The end of the process does not count.
void atThreadExit(void (*action)(void*), void* argument);
void inForkedChild(void (*action)());

// os_signals.cpp

enum class Trap { none, escape, access, division, instruction };

struct Outcome {
  Trap trap;
  const void* address;
};

// Runs `body` in the default floating-point mode, and returns early if it faults or calls escape(), on whichever stack.
// A fault outside such a call goes where it would have gone without us.
Outcome runGuarded(void (*body)(void*), void* argument);
[[noreturn]] void escape();
// Lets the calling thread survive the overflow of a stack.
void prepareForOverflow();

// os_context.cpp

// A suspended stack.
using Context = void*;

Context makeContext(void* stackTop, void (*entry)());
extern "C" void __cupbop_switch_context(Context* save, Context resume);

// Tells the processor that the caller is spinning.
inline void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

// A rough clock that is cheap enough to read at each launch.
constexpr uint64_t ticksPerMicrosecond = 2500;

inline uint64_t ticks() {
#if defined(__x86_64__)
  return __builtin_ia32_rdtsc();
#else
  return nanoseconds() * 5 / 2;
#endif
}

}  // namespace __cupbop::os
