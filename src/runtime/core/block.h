// Running one block on fibers.
#pragma once

#include <cupbop/thread.h>

#include "grid.h"

namespace __cupbop {

// Returns when all threads of the block have.
void runBlockOnFibers(const Grid& grid, uint64_t index);

// The running thread's place in its block.
inline unsigned threadRank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

// Lets that thread of the running block go on now, or else the next that can. The caller stays ready to run.
void passTo(unsigned thread);

// After a fault in a block: whether it was on the end of a fiber's stack, and then the cleaning up.
bool isStackOverflow(const void* address);
void abandonBlock();

constexpr const char* stackOverflowReason = "a stack overflow (cudaLimitStackSize sets the size of a thread's stack)";

}  // namespace __cupbop
