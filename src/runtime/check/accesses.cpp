// The hooks that -fsanitize=thread calls before each load and store, and the checks that most accesses end with. Each
// place in the program remembers the span that it last touched, so the usual access costs two comparisons to find its
// cell and two to find nothing wrong. All else is left to spans.cpp and races.cpp.
//
// A store is judged only once it has happened, which is certain by the next write or wait: one that leaves memory as it
// was can harm nobody.
#include <cupbop/check.h>

#include <utility>

#include "../core/block.h"
#include "host.h"
#include "runner.h"

#define HOT __attribute__((always_inline)) inline
#define USUALLY(condition) __builtin_expect(bool(condition), true)

namespace __cupbop::check {
namespace {

// The polls between two looks at whether the block has made progress.
constexpr unsigned pollsPerLook = 4096;

// The bits of a word for each mask of its bytes.
constexpr uint32_t bitsOfBytes(unsigned mask) { return (mask * 0x204081 & 0x01010101) * 0xff; }

uint32_t valueOf(uintptr_t word) { return __atomic_load_n(reinterpret_cast<const uint32_t*>(word), __ATOMIC_RELAXED); }

template <size_t size> unsigned maskOf(uintptr_t address) {
  return size < wordSize ? ((1u << size) - 1) << address % wordSize & wholeWord : wholeWord;
}

std::atomic<bool> isPeek[Record::siteCount];

}  // namespace

// Null if the access needs no further check.
HOT const Runner::Site* Runner::prepare(const Access& access, bool writes) {
  const Site& site = siteOf(access.code);
  if (site.code != access.code || !site.span.holds(access)) return resolve(access, writes);
  return site.span.window ? &site : nullptr;
}

HOT bool Runner::isHarmless(Record old, const Window& window) const {
  return old < window.settled || old.hasTimeAndThreadOf(stamp_);
}

// Whether a read that is not settled is certainly that of another block of this launch, or one that this warp has not
// synchronised with.
HOT bool Runner::staysUnordered(Record read) const {
  if (!(read < sharedWindow_.settled)) return !(read < now_) || read.thread() / lanesPerWarp != current_ / lanesPerWarp;
  return (read < sharedWindow_.born || read.is(Record::common)) && !(read < launchStart_);
}

HOT bool Runner::isPlainLocal(uintptr_t address, size_t size) const {
  return stackTop_ - address < leastStack && valueOf(address / wordSize * wordSize) != guardWord &&
         (size <= wordSize || valueOf((address + size - 1) / wordSize * wordSize) != guardWord);
}

HOT bool Runner::readWordQuickly(Cell& cell, const Site& site, unsigned mask) {
  const Window& window = *site.span.window;
  const Record write = cell.write.get(), read = cell.read.get();
  if (!USUALLY(!(write < window.born))) return false;
  if (mask != wholeWord && window.born.bits && !(write.byteMask() & mask) &&
      !(site.span.region->storedBytes[&cell - site.span.region->cells].load(std::memory_order_relaxed) & mask))
    return false;
  if (!USUALLY(write < window.settled)) {
    // Whoever made that read has judged a write from before the last barrier for the whole block.
    if (write < sharedWindow_.settled) return read.time() == now_.time();
    if (!write.hasTimeAndThreadOf(stamp_)) return false;
  }
  if (USUALLY(!(read < now_))) return true;
  if (!(read < window.settled)) return staysUnordered(read);
  if (storeCount_ | thread().restated) return false;
  cell.read.set(stamp_.with(site.number, Manner::plain).touching(mask));
  return true;
}

template <size_t size> HOT bool Runner::readQuickly(uintptr_t address, Code code) {
  if (size > wordSize && clearedAt(code) == keyOf(address, code) && address != lastReadAddress_) return true;
  const Site& site = siteOf(code);
  if (!USUALLY(site.code == code && address - site.span.start < site.quickSize)) return isPlainLocal(address, size);
  if (size > wordSize && !site.span.window) clearedAt(code) = keyOf(address, code);
  if (!site.span.window) return true;
  Cell* const cells = &site.span.cellOf(address);
#pragma GCC unroll 4
  for (size_t word = 0; word * wordSize < size; word++)
    if (!readWordQuickly(cells[word], site, maskOf<size>(address))) return false;
  if (size > wordSize) clearedAt(code) = keyOf(address, code);
  // The slow path is to see the repeats that it acts on.
  if (!USUALLY(address != lastReadAddress_)) return (polls_ + 1) % pollsPerLook != 0 && ++polls_;
  lastReadAddress_ = address;
  return true;
}

template <size_t size> HOT bool Runner::writeQuickly(uintptr_t address, Code code) {
  if (size > wordSize && clearedAt(code) == keyOf(address, code)) return pulse_.progress(), true;
  const Site& site = siteOf(code);
  if (!USUALLY(site.code == code && address - site.span.start < site.quickSize)) return isPlainLocal(address, size);
  if (!site.span.window) return true;
  // Whatever races with a thread's second store races with its first too.
  const Record record = stamp_.with(site.number, Manner::plain).touching(maskOf<size>(address));
  const Cell* const cells = &site.span.cellOf(address);
  bool isRepeat = true;
#pragma GCC unroll 4
  for (size_t word = 0; word * wordSize < size; word++) isRepeat &= cells[word].write.get().bits == record.bits;
  if (isRepeat && size > wordSize) clearedAt(code) = keyOf(address, code);
  if (isRepeat) return pulse_.progress(), true;
  if (storeCount_) return false;
  announceStores(site, {address, size, Manner::plain, code});
  return true;
}

HOT void Runner::announceStores(const Site& site, const Access& access) {
  const Record record = stamp_.with(site.number, access.manner);
  Store* next = stores_.data();
  forEachWord(access.address, access.size, [&](uintptr_t word, unsigned mask) __attribute__((always_inline)) {
    const Cell& cell = site.span.cellOf(word);
    const Record seen = cell.write.get(), seenRead = cell.read.get();
    std::atomic_thread_fence(std::memory_order_acquire);
    *next++ = {word, valueOf(word), record.touching(mask), seen, seenRead};
  });
  storeCount_ = next - stores_.data();
  readsSinceStores_ = 0;
  storeSpan_ = site.span;
  thread().lastStore = site.number;
  if (site.span.window != &sharedWindow_) return;
  copy_ = {access.address, lastReadAddress_};
  formerCopy_ = std::exchange(copies_[unsigned(access.address / wordSize) % copySlots], copy_);
}

HOT void Runner::commit(const Store& store) {
  Cell& cell = storeSpan_.cellOf(store.word);
  const Window& window = *storeSpan_.window;
  const bool isChanged = (valueOf(store.word) ^ store.old) & bitsOfBytes(store.record.byteMask());
  if (isChanged) pulse_.progress();
  if (window.born.bits &&
      (store.record.byteMask() & (store.seen < window.born ? wholeWord : store.seen.byteMask())) != wholeWord)
    noteBytes(store);
  std::atomic_thread_fence(std::memory_order_release);
  if (isChanged && store.record.isPlain() && isHarmless(cell.write.get(), window) &&
      isHarmless(cell.read.get(), window))
    cell.write.set(store.record);
  else
    examineStore(store, isChanged);
}

HOT void Runner::commitStores() {
  for (size_t index = 0; index < storeCount_; index++) commit(stores_[index]);
  storeCount_ = 0;
}

void Runner::commitPendingStores() { commitStores(); }

void Runner::beforeFree() {
  commitStores();
  forgetSpans();
}

// For a copy of a struct, the compiler announces the write and then the read, and only then does either.
HOT bool Runner::commitBefore(bool writes) {
  if (!storeCount_ || !(writes || readsSinceStores_ > 0 || valueOf(stores_[0].word) != stores_[0].old)) return false;
  commitStores();
  return true;
}

void Runner::read(const Access& access) {
  const Site* site = prepare(access, false);
  if (!site) return;
  commitBefore(false);
  readsSinceStores_++;
  if (isScheduled_) {
    turns_.beforeAccess();
    if (!(site = prepare(access, false))) return;
  }
  if (access.manner != Manner::plain) acquire();
  examineRead(*site, access);
  const bool mayPoll = access.manner != Manner::plain || access.address == lastReadAddress_;
  lastReadAddress_ = access.address;
  lastSlowRead_ = {access.address, site->number};
  if (mayPoll) notePoll(access);
}

void Runner::write(const Access& access) {
  const Site* site = prepare(access, true);
  if (!site) return;
  commitStores();
  if (isScheduled_) {
    turns_.beforeAccess();
    if (!(site = prepare(access, true))) return;
  }
  stores_.resize(greater(stores_.size(), access.size / wordSize + 2));
  announceStores(*site, access);
}

// `releases` is for an operation that orders earlier accesses by itself.
void Runner::beginAtomic(const Access& access, Deeds deeds, bool releases) {
  commitStores();
  if (isScheduled_) turns_.beforeAccess();
  notePoll(access);
  if (releases) fence(Scope::device);
  acquire();
  const Site* site = prepare(access, deeds.stores);
  if (!site) return;
  if (!deeds.counts) notePeek(*site, access);
  if (deeds.loads) examineRead(*site, access);
  if (deeds.stores) announceStores(*site, access);
}

void Runner::notePeek(const Site& site, const Access& access) {
  const Record read = site.span.region->cellOf(access.address).read.get();
  const unsigned peek = access.address == lastSlowRead_.address ? lastSlowRead_.site
                        : read.hasTimeAndThreadOf(stamp_)       ? read.site()
                                                                : 0;
  if (peek && !isPeek[peek] && !isPeek[peek].exchange(true)) writePeek(codeOfSite(peek));
}

HOT void Runner::notePoll(const Access& access) {
  if (++polls_ % pollsPerLook == 0) suspectWaiting(access);
}

// A loop over a plain variable never offers to give way, so that is done for it here.
void Runner::suspectWaiting(const Access& access) {
  if (std::exchange(beatsAtLastPoll_, pulse_.beats()) != pulse_.beats()) return;
  if (pulse_.isDeadlocked()) {
    reportOnce(Kind::deadlock, access.code, nullptr, [&] {
      return Finding{"the thread waits here for a value that no thread is going to store", Stack::from(access.code),
                     actor()};
    });
    isReported = true;
    failKernel(cudaErrorLaunchFailure, "a deadlock");
  }
  turns_.standAside();
  noteWaiting(pollsPerLook);
  passTo((current_ + 1) % threadCount_);
}

__attribute__((noinline)) void onOtherAccess(const volatile void* address, size_t size, Manner manner, bool writes,
                                             Code code) {
  if (size == 0) return;
  if (!runner) return onHostAccess(uintptr_t(address), size, manner, writes, code);
  const Access access{uintptr_t(address), size, manner, code};
  writes ? runner->write(access) : runner->read(access);
}

namespace {

// The commonest reason for leaving the quick path is a store that has yet to be judged.
template <size_t size, bool writes> __attribute__((noinline)) void afterStores(void* pointer, Code code) {
  const uintptr_t address = uintptr_t(pointer);
  Runner& own = *runner;
  if (own.commitBefore(writes) &&
      (writes ? own.writeQuickly<size>(address, code) : own.readQuickly<size>(address, code)))
    return;
  onOtherAccess(pointer, size, Manner::plain, writes, code);
}

template <size_t size, bool writes> HOT void onUsualAccess(void* pointer, Code code) {
  const uintptr_t address = uintptr_t(pointer);
  Runner* own = runner;
  if (USUALLY(own)) {
    if (writes ? own->writeQuickly<size>(address, code) : own->readQuickly<size>(address, code)) return;
    return afterStores<size, writes>(pointer, code);
  }
  if (!hostSpanOf(code).isClear(address)) onOtherAccess(pointer, size, Manner::plain, writes, code);
}

}  // namespace
}  // namespace __cupbop::check

using namespace __cupbop::check;

#define USUAL_HOOKS(size)                                                                \
  void __tsan_read##size(void* address) { onUsualAccess<size, false>(address, CALLER); } \
  void __tsan_write##size(void* address) { onUsualAccess<size, true>(address, CALLER); }

extern "C" {
USUAL_HOOKS(1)
USUAL_HOOKS(2)
USUAL_HOOKS(4)
USUAL_HOOKS(8)
USUAL_HOOKS(16)
}
