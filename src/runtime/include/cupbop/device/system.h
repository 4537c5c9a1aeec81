// Clocks, sleeping and assertions. Two functions of the C library mean something else in a kernel, so the calls to them
// from a .cu file go to ours, which ask where they are running.
#ifndef __CUPBOP_DEVICE_SYSTEM_H
#define __CUPBOP_DEVICE_SYSTEM_H

#ifndef __APPLE__
// The pragma must precede the declaration, which NDEBUG leaves out.
#pragma redefine_extname __assert_fail __cupbop_assert_fail
extern "C" __typeof__(clock) clock __asm__("__cupbop_clock");
#endif

#include <assert.h>

// The count of the device's cycles. A thread that reads it may be waiting, so it offers to give way.
extern "C" long long __cupbop_cycles();

__CUPBOP_FUNCTION long long clock64() { return __cupbop_cycles(); }

// CUDA allows the sleep to last anything from no time to twice what is asked.
__CUPBOP_FUNCTION void __nanosleep(unsigned) { __cupbop::yield(); }

__CUPBOP_FUNCTION void __brkpt() { __trap(); }

// It counts for a GPU's profiler alone.
__CUPBOP_FUNCTION void __prof_trigger(int) {}

// A kernel starts only when the one before it has ended, so neither has anything to do.
__CUPBOP_FUNCTION void cudaGridDependencySynchronize() {}
__CUPBOP_FUNCTION void cudaTriggerProgrammaticLaunchCompletion() {}

#ifndef __clang__
__CUPBOP_FUNCTION void __builtin_assume(bool) {}
#endif

#endif
