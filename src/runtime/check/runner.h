// The checker's side of an OS thread that runs blocks. It follows the threads of the running block through their
// accesses (accesses.cpp), finds the memory behind each (spans.cpp), notes what orders them (synchronisation.cpp), and
// judges two accesses that meet in a cell (races.cpp).
#pragma once

#include "../core/warp.h"
#include "deadlock.h"
#include "launches.h"

namespace __cupbop::check {

struct Access {
  uintptr_t address;
  size_t size;
  Manner manner;
  Code code;

  Range range() const { return {address, address + size}; }
};

// Two times that settle most accesses to some memory: a write before `born` has left nothing that may be read, and any
// access before `settled` is ordered before the running thread's.
struct Window {
  Record born, settled;
};

// Memory whose accesses are all checked in the same way, or not at all if it has no window.
struct Span {
  uintptr_t start = 0;
  size_t size = 0;
  Region* region = nullptr;
  const Window* window = nullptr;
  // Where the cell of address 0 would be.
  uintptr_t cells = 0;

  Cell& cellOf(uintptr_t address) const { return reinterpret_cast<Cell*>(cells)[address / wordSize]; }

  bool holds(const Access& access) const {
    return access.address - start < size && access.size <= size - (access.address - start);
  }
};

// What an atomic operation does. A plain read of the address may come first as a peek, unless the operation counts.
struct Deeds {
  bool loads, stores, counts;
};

class Runner {
 public:
  Runner() {}

  void beginBlock(const Grid& grid, uint64_t block);
  void endBlock();
  void enterThread(unsigned thread);
  void runThread(const Grid& grid);

  // Each comes just before the access.
  void read(const Access& access);
  void write(const Access& access);
  // These do the same for the usual plain access, without a call. If they return false, it is still to be done.
  template <size_t size> inline bool readQuickly(uintptr_t address, Code code);
  template <size_t size> inline bool writeQuickly(uintptr_t address, Code code);
  // Judges the stores that are sure to have happened by a write or a read, and says whether there were any.
  inline bool commitBefore(bool writes);
  // These come before and after an atomic operation.
  void beginAtomic(const Access& access, Deeds deeds, bool releases);
  void commitPendingStores();
  void beforeFree();

  enum class Scope { block, device };
  void fence(Scope scope);
  void acquire() { warp().acquired |= bitOf(lane()); }
  // Each pair comes before and after the wait.
  void arriveAtBarrier(Code code, bool isGrid);
  void leaveBarrier(Code code, bool isGrid);
  void joinWarp(Lanes mask, Code code);
  void leaveWarp(Lanes mask, Code code);
  void joinLockstep();
  void leaveLockstep(Lanes group);
  void checkSource(Lanes mask, unsigned source, Code code) const;
  // A thread that leaves by `return` means to take no further part.
  void noteReturn(bool leavesKernel);

  void reportWarpDeadlock();
  void reportFailure(cudaError_t error, const char* reason) const;
  void reportMisaligned(uintptr_t address, size_t alignment, Code code);
  // Says whether the access must be kept from happening, as one that would wreck the stack.
  bool reportSubscript(Range array, size_t elementSize, long long index, Code code) const;

  unsigned lane() const { return current_ % lanesPerWarp; }

  // The address of CUDA's own atomic operation that is about to run. Those order nothing.
  const volatile void* announcedAtomic = nullptr;
  // A fault that may end the launch has had its finding.
  bool isReported = false;

 private:
  struct Thread {
    uintptr_t stackTop;
    // The number of the barrier that it last arrived at.
    uint64_t barrier;
    // The warp operation that it waits at.
    Code waitingAt;
    Lanes mask;
    // The first warp operation since its last barrier at which it has met lanes that came from another.
    Code partedAt;
    // The site of its last store since it last waited.
    unsigned lastStore;
    // Whether it has returned early from some function since its last barrier.
    bool hasReturned;
    // Where it first wrote outside a local array.
    uintptr_t firstOverrun;
    // A filter of the words that it has stored an unchanged value in, since the last barrier.
    uint64_t restated;
  };

  struct WarpState {
    // `gone` includes lanes that a small block never had. `strays` are those that went on storing, and then ended.
    // `drifters` have run to the end of the kernel without an early return.
    Lanes waiting, gone, strays, drifters, acquired;
    // Accesses before these times are ordered before those of all lanes, or of lane i if lane j made them.
    Time floor, known[lanesPerWarp][lanesPerWarp];

    Time orderedBefore(unsigned lane, unsigned other) const { return greater(floor, known[lane][other]); }
  };

  // What the last access at one place in the program found.
  struct alignas(64) Site {
    Code code;
    Span span;
    // An access of this site's size that starts less than so far into the span may take the quick path.
    size_t quickSize;
    unsigned number;
    bool isListed;
  };

  // A store to one word that has been announced. It is judged afterwards, by whether it has changed anything.
  struct Store {
    uintptr_t word;
    uint32_t old;
    // The last two are the cell's write and read at the announcement.
    Record record, seen, seenRead;
  };

  // A write, and what its thread has read last, or 0.
  struct Copy {
    uintptr_t to, from;
  };

  // No fiber's stack is smaller.
  static constexpr size_t leastStack = 512 * os::KiB;
  static constexpr size_t siteSlots = 8192, spanSlots = 16, copySlots = 16381;

  Thread& thread() { return *thread_; }
  WarpState& warp() { return warps_[current_ / lanesPerWarp]; }
  const WarpState& warp() const { return warps_[current_ / lanesPerWarp]; }
  Actor actor() const { return owner_.actor(current_); }

  // accesses.cpp
  // That is sites_[code / 8 % siteSlots], which g++ would take three more instructions to find.
  Site& siteOf(Code code) {
    const size_t offset = (uintptr_t(code) & (siteSlots - 1) * 8) * (sizeof(Site) / 8);
    return *reinterpret_cast<Site*>(reinterpret_cast<char*>(sites_) + offset);
  }
  uint64_t& clearedAt(Code code) {
    return *reinterpret_cast<uint64_t*>(reinterpret_cast<char*>(cleared_) + (uintptr_t(code) & (siteSlots - 1) * 8));
  }
  uint64_t keyOf(uintptr_t address, Code code) const { return address + salt_ + (uint64_t(uintptr_t(code)) << 32); }
  void forgetCleared() { salt_ += 0x9e3779b97f4a7c15; }
  inline bool isHarmless(Record old, const Window& window) const;
  inline bool staysUnordered(Record read) const;
  inline bool readWordQuickly(Cell& cell, const Site& site, unsigned mask);
  inline bool isPlainLocal(uintptr_t address, size_t size) const;
  inline const Site* prepare(const Access& access, bool writes);
  inline void announceStores(const Site& site, const Access& access);
  inline void commit(const Store& store);
  inline void commitStores();
  void notePeek(const Site& site, const Access& access);
  inline void notePoll(const Access& access);
  void suspectWaiting(const Access& access);

  // spans.cpp
  const Site* resolve(const Access& access, bool writes);
  bool findSpan(const Access& access, bool writes, const Region* previous, Span& span);
  Span spanInRegion(Region& region, const Access& access, bool writes);
  bool spanOutsideRegions(Range gap, const Access& access, bool writes, const Region* previous, Span& span);
  void checkLocal(const Access& access, bool writes);
  bool isLocal(uintptr_t address) const;
  void reportStray(Kind kind, const Access& access, bool writes, const Region* region, const char* place = "") const;
  void reportWild(const Access& access, bool writes, const Region* previous);
  void reportTransfer(const TransferEnd& transfer, const Region& region, const Access& access, bool writes) const;
  void remember(const Span& span, bool writes);
  void forgetSpans();

  // races.cpp
  void examineRead(const Site& site, const Access& access);
  void examineStore(const Store& store, bool isChanged);
  void examineRestatement(const Store& store);
  bool isFreshCopy(const Store& store) const;
  void noteBytes(const Store& store);
  void keepRead(Cell& cell, Record mine, const Span& span);
  void checkInitialised(const Span& span, const Access& access);
  bool isSettled(Record old, const Region& region) const;
  bool isOwnLaunch(const Owner& owner) const { return owner.launch == launchNumber_; }
  bool follows(const Owner& owner) const;
  bool races(Record old, Record mine, const Region& region, bool bothWrite = false) const;
  bool racesInBlock(Record old, Record mine) const;
  bool isHandedOver(Record old, Record mine, uint64_t block) const;
  bool hasAcquired() const { return blockHasAcquired_ || warp().acquired & bitOf(lane()); }
  void reportRace(Record old, bool oldWrites, Record mine, bool mineWrites, const Region& region, uintptr_t word) const;
  static uint64_t filterBit(uintptr_t word) { return uint64_t(1) << (word * 0x9e3779b97f4a7c15 >> 58); }

  // synchronisation.cpp
  void beginLaunch(const Grid& grid);
  void setHorizon(Time horizon);
  void setTime(Time time);
  void tick();
  void beginEpoch();
  void pause();
  Note noteOfBarrier() const;
  void reportOtherBarrier(Code code) const;
  void reportAbsentees(Code code, unsigned firstThread);
  void noteParting(Lanes mask, Code code);
  void synchronise(Lanes group);
  void reportStrays(Kind kind, Code code, unsigned firstThread, Lanes strays, const char* message) const;

  // The running thread and the time, and the time alone.
  Record stamp_, now_;
  uint64_t salt_ = 0;
  unsigned current_ = 0;
  Thread* thread_ = nullptr;
  uintptr_t stackTop_ = 0;
  bool isScheduled_ = false;

  // The stores of the last write that was announced, and the reads that have been announced since.
  size_t storeCount_ = 0;
  unsigned readsSinceStores_ = 0;
  std::vector<Store> stores_ = std::vector<Store>(16);
  Span storeSpan_;
  // If they are to shared memory: this write, and the one before it that took the same slot of `copies_`.
  Copy copy_ = {}, formerCopy_ = {};

  uintptr_t lastReadAddress_ = 0;
  // One that has taken the slow path, as any does that may race.
  struct {
    uintptr_t address;
    unsigned site;
  } lastSlowRead_ = {};
  unsigned polls_ = 0;
  uint64_t beatsAtLastPoll_ = 0;

  Record launchStart_;
  Window sharedWindow_, filledWindow_, unfilledWindow_;
  CheckedLaunch* launch_ = nullptr;
  uint64_t launchNumber_ = 0, generation_ = 0;
  Owner owner_ = {};
  unsigned threadCount_ = 0, gridBarriers_ = 0;
  // The number of the next barrier, and where the first thread has arrived at it.
  uint64_t barrier_ = 0;
  Code barrierCode_ = nullptr;
  unsigned barrierThread_ = 0;
  bool blockHasAcquired_ = false, blockHasParted_ = false;
  Fences* fences_ = nullptr;
  Region* dynamicShared_ = nullptr;
  Pulse pulse_;
  Turns turns_;

  std::vector<Site*> filledSites_;
  std::unordered_map<Code, unsigned> siteNumbers_;
  // For reads and for writes.
  std::vector<Span> recentSpans_[2];

  // These are large, and left as the zeroed pages that a runner is made in.
  Thread threads_[maxBlockThreads];
  // For each site, the key of the last wide access that the quick path has cleared. Until the thread or the time
  // changes, which changes all keys, the same access needs no second look.
  uint64_t cleared_[siteSlots];
  Copy copies_[copySlots];
  WarpState warps_[maxBlockThreads / lanesPerWarp];
  union {
    Site sites_[siteSlots];
  };
};

// Null while this OS thread runs no block.
inline __thread Runner* runner __attribute__((tls_model("initial-exec")));

// For the rarer hooks, on the host or on the device.
void onOtherAccess(const volatile void* address, size_t size, Manner manner, bool writes, Code code);

// Whether the device code has a loop that may be waiting for another thread.
inline bool kernelsWait = false;

// The time of the latest fence in any launch.
inline std::atomic<Time> latestFence{0};

}  // namespace __cupbop::check
