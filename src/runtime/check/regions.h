// The memory that the checker knows: allocations, device variables and shared variables, each with its shadow. Those
// that it allocates itself lie far apart, so a stray access lands in a margin and tells whose array it missed. Freed
// ones keep their addresses for a long time, so a stale pointer is told from a valid one.
#pragma once

#include <memory>

#include "../core/allocations.h"
#include "order.h"

namespace __cupbop::check {

struct Region;

// A copy or a fill that is on its way, at one of its ends.
struct TransferEnd {
  Activity activity;
  Strip strip;
  bool writes;
  Stack stack;

  Range extent() const;
  bool meets(Range range) const;
  Note note() const;
  // `rival` was submitted earlier.
  Finding describeRace(const char* rival, const Note& note, const Region& region, uintptr_t address) const;
};

struct Region {
  enum class Space { device, managed, pinned, shared };

  Space space;
  Range bounds;
  // The bounds and their margins.
  Range reach;
  // Null for an allocation.
  const char* name = nullptr;
  Stack allocatedAt = {}, freedAt = {};
  bool mustBeFreed = false, isFreed = false, isConstant = false;

  // Of the first word.
  Cell* cells = nullptr;
  // One bit for each byte that something other than a kernel has written, unless all count as written.
  std::atomic<uint8_t>* filledBits = nullptr;
  // For each word that a kernel has stored only part of at a time, a mask of the bytes that have been stored.
  std::atomic<uint8_t>* storedBytes = nullptr;
  std::atomic<bool> isFilled{false};
  // The last launch that has asked for unseen writes.
  std::atomic<uint64_t> examinedIn{0};

  // The launches that have touched it, and the transfers that may not be over.
  Clock users = {};
  std::deque<std::shared_ptr<const TransferEnd>> transfers = {};

  size_t size() const { return bounds.end - bounds.start; }
  bool holds(Range range) const {
    return bounds.holds(range.start) && range.end - range.start <= bounds.end - range.start;
  }
  bool isHostVisible() const { return space == Space::managed || space == Space::pinned; }
  Cell& cellOf(uintptr_t address) const { return cells[address / wordSize - bounds.start / wordSize]; }
  std::atomic<uint8_t>& storedBytesOf(uintptr_t address) const { return storedBytes[&cellOf(address) - cells]; }

  void fill(Range range);
  // Whether a kernel has stored any of these bytes of a word since `born`.
  bool isStored(uintptr_t word, unsigned mask, Record born) const {
    const Record write = cellOf(word).write.get();
    return !(write < born) && (write.byteMask() & mask || storedBytesOf(word).load(std::memory_order_relaxed) & mask);
  }
  // For global memory.
  bool isWrittenAt(uintptr_t address) const;
  bool isFilledAt(uintptr_t address) const;
  // Code that has no hooks, such as a library or fread, shows only by what it leaves behind.
  bool hasUnseenWrites() const;

  // As in "shared variable 'tile' (256 bytes)".
  std::string describe() const;
  // As in "4 bytes past the end of …" or "at byte 8 of …".
  std::string describePlace(Range range) const;
  // Where it was allocated and freed.
  std::vector<Note> notes() const;
};

// The part of `clear` around an access that does not meet `obstacle`, or else the access alone.
Range clearOf(Range clear, Range obstacle, Range access);

// One of two accesses that race.
struct Party {
  Record record;
  bool writes;
  Actor actor;
  Stack stack;
};

// Between two launches, or a launch and the host, `later` is the one that was submitted last.
Finding describeRace(const Party& later, const Party& earlier, const Region& region, uintptr_t address);
// The same for a transfer and a thread of the launch at `launch`.
Finding describeRace(const TransferEnd& transfer, const Party& thread, Position launch, const Region& region,
                     uintptr_t address);

// The region whose reach holds an address, or else the stretch between regions that does.
struct Place {
  Region* region;
  Range gap;
};

// These need `checkerLock`.
Place placeOf(uintptr_t address);
void fillAllRegions();
void forgetTransfers();
void noteTransfer(Region& region, std::shared_ptr<const TransferEnd> end);

// The rest take it.
char* allocateWithMargins(size_t size);
void watchAllocation(const Allocation& allocation);
void retireAllocation(const Allocation& allocation);
// Null if there is no room.
Region* addKernelAllocation(size_t size);
void retireKernelAllocation(Region& region);
// One without a name is dynamic shared memory.
Region& addSharedVariable(size_t size, const char* name);
Region& regionAt(const void* address);
void reportLeaks();

}  // namespace __cupbop::check
