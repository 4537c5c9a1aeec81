// What the blocks of one launch share while it is checked.
#pragma once

#include <set>
#include <unordered_map>

#include "regions.h"
#include "schedule.h"

namespace __cupbop::check {

// Which accesses of one block a fence has published: those before these times.
struct Fences {
  explicit Fences(unsigned threads) : ofThread(threads) {}

  bool publish(Record record) const { return record.time() < greater<Time>(ofBlock, ofThread[record.thread()]); }
  bool hasFenced(unsigned thread) const { return ofThread[thread] != 0; }

  // Whether any of them is for more than the block itself.
  std::atomic<bool> reachDevice{false};
  std::atomic<Time> ofBlock{0};
  std::vector<std::atomic<Time>> ofThread;
};

class CheckedLaunch {
 public:
  // For the operation that was queued last. The caller holds `checkerLock`.
  CheckedLaunch(const Grid& grid, unsigned residents);

  const Kernel& kernel;
  const Activity activity;
  // Counts launches from 1.
  const uint64_t number;
  // Null unless a seeded schedule interleaves its blocks.
  const std::unique_ptr<Baton> baton;

  // Accesses before this time are ordered before all that a block does after so many grid barriers.
  Time horizonAfter(unsigned gridBarriers);

  // Accesses from this time on are its own, or those of launches that run beside it.
  Time start() const { return start_; }

  Fences& fencesOf(uint64_t block, unsigned threads);
  // Null if that block has made no fence.
  const Fences* findFences(uint64_t block);

  // The memory that holds its arguments.
  Range arguments() const { return arguments_; }
  // Whether an argument points at or before an address, into the same stretch of memory.
  bool pointsInto(Range stretch, uintptr_t address) const;

  // The caller holds `checkerLock`.
  void noteUse(Region& region, bool writes);
  void finish() const;

 private:
  Mutex lock_;
  Time horizon_, start_ = 0;
  // Order::overlaps as it must still be at the start, if nothing else is to run beside this launch.
  const uint64_t overlapsIfAlone_;
  unsigned gridBarriers_ = 0;
  std::unordered_map<uint64_t, Fences> fences_;
  Range arguments_;
  std::vector<uintptr_t> argumentWords_;
  std::set<uintptr_t> written_;
};

}  // namespace __cupbop::check
