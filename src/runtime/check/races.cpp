// Judges an access that the quick checks could not clear. Two accesses race if they share a byte, one of them changes
// it, one is neither volatile nor atomic, and nothing orders them. They are ordered by
//
// - being those of one thread, or of one warp if either is volatile, as old lockstep code has it;
// - a barrier, a warp operation that both lanes took part in, or a grid barrier between them;
// - a hand-over: the first thread has made a fence since, and the second has made an atomic or volatile read;
// - the order of streams, if they belong to different launches or one is the host's.
//
// Volatile excuses a flag. In a program whose kernels never wait in a loop, it excuses neither a shared array nor two
// stores of different values.
//
// A hand-over does not ask which flag was read. That spares a clock for each block, and errs only towards silence.
#include <string.h>

#include "runner.h"

namespace __cupbop::check {
namespace {

bool isShared(const Region& region) { return region.space == Region::Space::shared; }

bool isVolatile(Record record) { return record.manner() == Manner::volatile_; }

bool isVolatileData(Record old, Record mine, const Region& region, bool bothWrite) {
  return isVolatile(old) && isVolatile(mine) && !kernelsWait &&
         (bothWrite || (isShared(region) && region.size() >= lanesPerWarp * wordSize));
}

}  // namespace

void Runner::examineRead(const Site& site, const Access& access) {
  const Span& span = site.span;
  const Record record = stamp_.with(site.number, access.manner);
  const Region& region = *span.region;
  bool mayBeUnwritten = false;
  forEachWord(access.address, access.size, [&](uintptr_t word, unsigned mask) {
    Cell& cell = span.cellOf(word);
    // The word may be waiting for the record of this thread's own store.
    if (!region.isStored(word, mask, span.window->born) || !isHarmless(cell.write.get(), *span.window)) commitStores();
    const Record mine = record.touching(mask), write = cell.write.get();
    mayBeUnwritten |= span.window->born.bits && !region.isStored(word, mask, span.window->born);
    // A thread that has stored this very value itself does not depend on who else did.
    if (thread().restated & filterBit(word)) return;
    if (!isHarmless(write, *span.window) && races(write, mine, region))
      reportRace(write, true, mine, false, region, word);
    if (access.manner != Manner::atomic) keepRead(cell, mine, span);
  });
  if (mayBeUnwritten) checkInitialised(span, access);
}

void Runner::keepRead(Cell& cell, Record mine, const Span& span) {
  const Record read = cell.read.get();
  if (read < span.window->settled) return cell.read.set(mine);
  if (staysUnordered(read)) return;
  if (isSettled(read, *span.region)) return cell.read.set(mine);
  // What is from before this block's last barrier and yet not settled is another block's.
  if (read < sharedWindow_.settled) cell.read.set(read.flagged(Record::common));
}

// A wide read may be the copy of a struct with padding or spare fields, so it is enough that some of it was written.
void Runner::checkInitialised(const Span& span, const Access& access) {
  Region& region = *span.region;
  bool isWritten = false;
  forEachWord(access.address, access.size, [&](uintptr_t word, unsigned mask) {
    isWritten |= region.isStored(word, mask, span.window->born) || region.isFilledAt(word + firstOf(mask));
  });
  if (isWritten) return;

  if (!isShared(region) && region.examinedIn.exchange(launchNumber_) != launchNumber_ && region.hasUnseenWrites())
    region.isFilled = true;
  if (region.isFilled) return;
  reportOnce(isShared(region) ? Kind::uninitialisedShared : Kind::uninitialisedGlobal, access.code, nullptr, [&] {
    return Finding{
        "a read of " + bytes(access.size) + " that nothing has written, " + region.describePlace(access.range()),
        Stack::from(access.code), actor(), region.notes()};
  });
}

void Runner::noteBytes(const Store& store) {
  std::atomic<uint8_t>& stored = storeSpan_.region->storedBytesOf(store.word);
  const bool isFirst = store.seen < storeSpan_.window->born;
  const uint8_t known = stored.load(std::memory_order_relaxed);
  const uint8_t mask = store.record.byteMask() | (isFirst ? 0 : store.seen.byteMask());
  if (isShared(*storeSpan_.region))
    stored.store(isFirst ? mask : mask | known, std::memory_order_relaxed);
  else if (mask & ~known)
    stored |= mask;
}

// Whether a loop refills shared memory from the next part of its input, which only happens to hold the same value.
bool Runner::isFreshCopy(const Store& store) const {
  const auto [to, from] = copy_;
  if (formerCopy_.to != to || !formerCopy_.from || formerCopy_.from == from || store.word != stores_[0].word)
    return false;
  if (store.seen.site() != store.record.site() || store.seen.thread() != current_) return false;
  const size_t size = __builtin_popcount(store.record.byteMask());
  Locked locked(checkerLock);
  const Region* source = placeOf(from).region;
  return source && !isShared(*source) && !memcmp(reinterpret_cast<void*>(from), reinterpret_cast<void*>(to), size);
}

// A store that leaves the value as it was harms no reader, unless that is by chance: the host cannot count on a
// kernel's result being what was there before.
void Runner::examineRestatement(const Store& store) {
  const Region& region = *storeSpan_.region;
  Cell& cell = region.cellOf(store.word);
  const Record mine = store.record, read = cell.read.get();
  if (mine.manner() == Manner::atomic) return;
  thread().restated |= filterBit(store.word);
  if (!mine.isPlain()) return;
  // It would undo a change that came first.
  if (read < storeSpan_.window->settled) return cell.read.set(mine.flagged(Record::displaced));
  if (read.is(Record::displaced)) return;
  const auto isHosts = [&] {
    const Owner* owner = Timeline::ownerOf(read.time());
    return region.isHostVisible() && owner && !owner->kernel;
  };
  if (isShared(region) ? races(read, mine, region) && isFreshCopy(store) : isHosts() && races(read, mine, region))
    reportRace(read, false, mine, true, region, store.word);
}

void Runner::examineStore(const Store& store, bool isChanged) {
  const Region& region = *storeSpan_.region;
  const auto [born, settled] = *storeSpan_.window;
  Cell& cell = region.cellOf(store.word);
  const Record mine = store.record, write = cell.write.get(), read = cell.read.get();
  const uintptr_t firstByte = store.word + firstOf(mine.byteMask());
  const bool isFirst = write < born && !region.isFilledAt(firstByte);
  // If another core has stored meanwhile, there is no telling whose value made the change.
  if ((!isChanged && !isFirst) || write.bits != store.seen.bits) return examineRestatement(store);

  const bool isAtomic = mine.manner() == Manner::atomic, isDisplaced = read.is(Record::displaced);
  // A store that has come since this one's announcement may have restated this one's own value.
  const bool isRival = !isDisplaced || isAtomic || (isChanged && !isScheduled_ && read.bits == store.seenRead.bits);
  if (!(read < settled) && isRival && races(read, mine, region))
    reportRace(read, isDisplaced, mine, true, region, store.word);
  if (!(write < settled)) {
    // Of unordered writes to different bytes, as of reads, the first is kept.
    if (!write.overlaps(mine) && !isSettled(write, region) && write.thread() != current_) return;
    // A seeded schedule can switch threads between the announcement of a store and the store.
    if (!isScheduled_ && races(write, mine, region, true)) reportRace(write, true, mine, true, region, store.word);
    // Other threads' atomic writes are still to meet a plain one.
    if (isAtomic && write.isPlain() && read < settled) cell.read.set(write.flagged(Record::displaced));
  }
  cell.write.set(mine);
}

// Whether a record that is not before the window's time is ordered before the whole warp all the same.
bool Runner::isSettled(Record old, const Region& region) const {
  if (!isShared(region)) {
    const Owner* owner = Timeline::ownerOf(old.time());
    if (!owner) return true;
    if (!isOwnLaunch(*owner)) return follows(*owner);
    if (owner->block != owner_.block) return false;
  }
  return old < sharedWindow_.settled ||
         (old.thread() / lanesPerWarp == current_ / lanesPerWarp && old.time() < warp().floor);
}

// Whether this launch is ordered after another, or after the host as it was at some time.
bool Runner::follows(const Owner& owner) const {
  const uint64_t sequence = owner_.position.sequence;
  return owner.kernel ? launch_->activity.clock.covers(owner.position)
                      : owner.position.sequence < sequence || sequence <= signalledUpTo;
}

bool Runner::races(Record old, Record mine, const Region& region, bool bothWrite) const {
  if (!old.overlaps(mine) || (!old.isPlain() && !mine.isPlain() && !isVolatileData(old, mine, region, bothWrite)))
    return false;
  if (isShared(region)) return racesInBlock(old, mine);
  const Owner* owner = Timeline::ownerOf(old.time());
  if (!owner) return false;
  if (!isOwnLaunch(*owner)) return !follows(*owner) && !(owner->kernel && hasAcquired() && old.time() < latestFence);
  return owner->block == owner_.block ? racesInBlock(old, mine) : !isHandedOver(old, mine, owner->block);
}

bool Runner::racesInBlock(Record old, Record mine) const {
  if (old.thread() == current_ || old < sharedWindow_.settled) return false;
  if (old.thread() / lanesPerWarp == current_ / lanesPerWarp) {
    if (isVolatile(old) || isVolatile(mine)) return false;
    if (old.time() < warp().orderedBefore(lane(), old.thread() % lanesPerWarp)) return false;
  }
  return !isHandedOver(old, mine, owner_.block);
}

// The flag of a hand-over is itself often stored plainly after the fence, or reset plainly by the receiver.
bool Runner::isHandedOver(Record old, Record mine, uint64_t block) const {
  if (!old.isPlain() && fences_ && fences_->hasFenced(current_)) return true;
  const Fences* fences = hasAcquired() ? launch_->findFences(block) : nullptr;
  if (!fences || (block != owner_.block && !fences->reachDevice)) return false;
  return fences->publish(old) || (!(old.isPlain() && mine.isPlain()) && fences->hasFenced(old.thread()));
}

void Runner::reportRace(Record old, bool oldWrites, Record mine, bool mineWrites, const Region& region,
                        uintptr_t word) const {
  const Owner* owner = isShared(region) ? &owner_ : Timeline::ownerOf(old.time());
  if (!owner) return;
  const Kind kind = isShared(region)      ? Kind::sharedRace
                    : isOwnLaunch(*owner) ? Kind::globalRace
                                          : Kind::missingSynchronisation;
  const Code code = codeOfSite(mine.site()), oldCode = codeOfSite(old.site());
  reportOnce(kind, code, oldCode, [&] {
    const Party own{mine, mineWrites, actor(), Stack::from(code)};
    const Party other{old, oldWrites, owner->actor(old.thread()), Stack::only(oldCode)};
    const uintptr_t address = word + firstOf(old.byteMask() & mine.byteMask());
    Finding finding = owner->position.sequence > owner_.position.sequence ? describeRace(other, own, region, address)
                                                                          : describeRace(own, other, region, address);
    if (!mineWrites && old.manner() == Manner::atomic) finding.unlessPeek = code;
    if (!oldWrites && mine.manner() == Manner::atomic) finding.unlessPeek = oldCode;
    return finding;
  });
}

}  // namespace __cupbop::check
