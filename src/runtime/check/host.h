// The host's side: its own accesses to memory that the device knows, and the copies and fills that it asks for.
#pragma once

#include "regions.h"

namespace __cupbop::check {

// Memory that one place in the host's code has touched lately, and whether there is anything to check in it.
struct HostSpan {
  Range range;
  uint64_t generation;
  Region* region;

  bool isClear(uintptr_t address) const {
    return range.holds(address) && !region && generation == check::generation.load(std::memory_order_relaxed);
  }
};

constexpr size_t hostSpanSlots = 256;
inline __thread HostSpan hostSpans[hostSpanSlots] __attribute__((tls_model("initial-exec"))) = {};

inline HostSpan& hostSpanOf(Code code) { return hostSpans[uintptr_t(code) / 8 % hostSpanSlots]; }

void examineHostAccess(HostSpan& span, Range range, Manner manner, bool writes, Code code);

inline void onHostAccess(uintptr_t address, size_t size, Manner manner, bool writes, Code code) {
  HostSpan& span = hostSpanOf(code);
  if (!span.isClear(address)) examineHostAccess(span, {address, address + size}, manner, writes, code);
}

// What the program hands to cudaFree.
void checkFree(const void* pointer);
// Reports CUDA's memory that is handed to the C library's `free`.
void reportWrongFree(const void* pointer);
// What it gives as one end of a copy or a fill.
void checkTransferEnd(const void* start, size_t span, bool onDevice);

// These need `checkerLock`. The first is for the operation that was queued last.
std::shared_ptr<const TransferEnd> beginTransfer(Strip strip, bool writes, const Stack& stack);
// An end is null unless it lies in a region.
void finishTransfer(const TransferEnd* to, const TransferEnd* from);

}  // namespace __cupbop::check
