// What the program gets from `malloc` and `new`. On the host only its size is kept, to judge the host's end of a copy.
// In a kernel it becomes a region like any other allocation, as long as there are not too many.
#pragma once

#include <atomic>

#include "system.h"

namespace __cupbop::check {

// Whether kernels have memory from the host's heap, so that the two can no longer be told apart.
inline std::atomic<bool> kernelsAllocate{false};

// The block of the host's heap that holds an address, or an empty range if none is known.
Range hostBlockAt(uintptr_t address);

// These keep what CUDA has allocated from the C library's `free`.
void noteCudaBlock(const void* start);
void forgetCudaBlock(const void* start);

// A reset of the device releases all that its kernels have allocated.
void noticeReset();

}  // namespace __cupbop::check
