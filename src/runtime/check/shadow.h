// Shadow memory. Each 4-byte word that kernels can reach has a cell, which remembers one write and one read. Of several
// unordered reads it keeps the first: a later write by any other thread then meets it, and a write by that same thread
// is met by the reads that follow. Cells are updated without locks. An update that is lost can hide a race, but every
// record is a real access, so it cannot invent one.
//
// A record's time says which block made it, and between which two of that block's synchronisations. Blocks take times
// in small chunks from one counter, and a ring remembers who took each of the latest chunks.
#pragma once

#include <algorithm>

#include "../core/grid.h"
#include "../core/queue.h"
#include "findings.h"

namespace __cupbop::check {

using Time = uint64_t;

constexpr size_t wordSize = 4;
constexpr unsigned wholeWord = (1 << wordSize) - 1;

enum class Manner : unsigned { plain, volatile_, atomic };

// One access to some bytes of a word. Records compare as their times do, and all zeros stands for none.
struct Record {
  static constexpr unsigned mannerShift = 4, siteShift = 8, threadShift = 22, timeShift = 32;
  // These two are for the slot of a cell's read.
  enum Flag : unsigned {
    // Another block of the launch has read the word too, so the record stays until the launch is over.
    common = 1 << 6,
    // It is a write that has no other slot: an atomic one has taken its place, or it has left the value as it was.
    displaced = 1 << 7
  };
  static constexpr unsigned siteCount = 1 << (threadShift - siteShift);
  static constexpr Time endOfTime = Time(1) << (64 - timeShift);

  uint64_t bits = 0;

  static Record at(Time time, unsigned thread = 0) { return {time << timeShift | thread << threadShift}; }
  Record with(unsigned site, Manner manner) const {
    return {bits | site << siteShift | unsigned(manner) << mannerShift};
  }
  Record touching(unsigned byteMask) const { return {bits | byteMask}; }
  Record flagged(Flag flag) const { return {bits | flag}; }

  Time time() const { return bits >> timeShift; }
  unsigned thread() const { return (bits >> threadShift) % maxBlockThreads; }
  unsigned site() const { return (bits >> siteShift) % siteCount; }
  Manner manner() const { return Manner((bits >> mannerShift) % 4); }
  unsigned byteMask() const { return bits % (1 << wordSize); }

  bool is(Flag flag) const { return bits & flag; }
  bool isPlain() const { return manner() == Manner::plain; }
  bool overlaps(Record other) const { return byteMask() & other.byteMask(); }
  bool hasTimeAndThreadOf(Record other) const { return (bits ^ other.bits) >> threadShift == 0; }
  bool operator<(Record other) const { return bits < other.bits; }
};

class Slot {
 public:
  Record get() const { return {bits_.load(std::memory_order_relaxed)}; }
  void set(Record record) { bits_.store(record.bits, std::memory_order_relaxed); }

 private:
  std::atomic<uint64_t> bits_;
};

struct Cell {
  Slot write, read;
};

// Calls `visit(address of the word, mask of the bytes)` for each word that an access touches.
template <class Visit>
__attribute__((always_inline)) inline void forEachWord(uintptr_t address, size_t size, Visit visit) {
  const unsigned skipped = address % wordSize;
  if (size + skipped <= wordSize) return visit(address - skipped, ((1u << size) - 1) << skipped);
  const uintptr_t end = address + size;
  uintptr_t word = address - skipped;
  for (unsigned mask = 0xf << skipped & 0xf; word < end; word += wordSize, mask = 0xf)
    visit(word, end - word < wordSize ? mask & ((1u << (end - word)) - 1) : mask);
}

// Numbers the places in the program that access memory, so that a record has room for one. 0 is any that found none.
unsigned numberSite(Code code);
Code codeOfSite(unsigned site);

// A block of a launch. Without a kernel it is the host, between two submissions.
struct Owner {
  const Kernel* kernel;
  // CheckedLaunch::number, or 0.
  uint64_t launch;
  Position position;
  Extent size, blockSize;
  uint64_t block;

  Actor actor(unsigned thread) const;
};

class Timeline {
 public:
  static constexpr Time chunkLength = 16;

  // Later than all times so far.
  static Time now() { return chunks_.load(std::memory_order_relaxed) * chunkLength; }

  static Time takeChunk(const Owner& owner) {
    const uint64_t chunk = chunks_++;
    if (chunk >= Record::endOfTime / chunkLength) giveUp("the program has run too many blocks and barriers");
    owners()[chunk % ringSize] = owner;
    std::atomic_thread_fence(std::memory_order_release);
    return chunk * chunkLength;
  }

  // Null if it has been forgotten.
  static const Owner* ownerOf(Time time) {
    const bool isRecent = time >= chunkLength && now() - time < (ringSize - ringSlack) * chunkLength;
    return isRecent ? &owners()[time / chunkLength % ringSize] : nullptr;
  }

 private:
  static Owner* owners() { return reinterpret_cast<Owner*>(ring_); }

  // The slack keeps an entry from being reused while somebody reads it.
  static constexpr uint64_t ringSize = 1 << 16, ringSlack = 1 << 13;

  // No record has a time in the first chunk.
  alignas(64) static inline std::atomic<uint64_t> chunks_{1};
  // As bytes, so that it takes no memory until it is used.
  alignas(64) static inline unsigned char ring_[ringSize * sizeof(Owner)];
};

// As in "an atomic write".
std::string describeAccess(Record record, bool writes);

}  // namespace __cupbop::check
