// What compiled kernels call for the clock and the heap. Fibers call the C and C++ libraries directly, so a kernel of
// either kind may free what one of the other kind allocated.
#include <cupbop/compiled.h>
#include <cupbop/thread.h>
#include <stdint.h>
#include <stdlib.h>

#include <new>

extern "C" long long __cupbop_cycles();

namespace __cupbop::calls {

long long readClock() { return __cupbop_cycles(); }

Word allocateBytes(Word size) { return reinterpret_cast<uintptr_t>(malloc(size)); }

void releaseBytes(Word address) { free(reinterpret_cast<void*>(address)); }

Word allocateObject(Word size) { return reinterpret_cast<uintptr_t>(operator new(size, std::nothrow)); }

void releaseObject(Word address) { operator delete(reinterpret_cast<void*>(address)); }

unsigned hasGridBarrier() { return isCooperative(); }

}  // namespace __cupbop::calls
