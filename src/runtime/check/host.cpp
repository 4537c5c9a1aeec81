// The host may not touch device memory at all, and pinned or managed memory only where no work that it has not waited
// for does. A launch may reach a word before or after the host does, so the host looks for the launch's records in the
// shadow and also leaves its own. A transfer leaves no records: it is a range that the others keep clear of.
#include "host.h"

#include <cupbop/check.h>

#include "../core/scheduler.h"
#include "heap.h"

namespace __cupbop::check {
namespace {

using Space = Region::Space;

// The order as one host thread last saw it.
struct View {
  uint64_t generation = 0, sequence = 0;
  Clock known;
  bool hasUnknownLaunches = false;
  // The time of its records, or 0 until it makes one.
  Time time = 0;
};

View& view() {
  // It outlives the destructors of the program's thread-local objects, which have hooks too.
  static __thread View* own;
  if (!own) own = new View;
  if (own->generation != generation) {
    Locked locked(checkerLock);
    *own = {generation, order().sequence(), order().known(), order().hasUnknownLaunches()};
  }
  return *own;
}

std::string describeDeed(Range range, bool writes, const Region& region) {
  return format("the host %s %s, %s", writes ? "writes" : "reads", bytes(range.end - range.start).c_str(),
                region.describePlace(range).c_str());
}

void reportAccess(Kind kind, Range range, bool writes, Code code, const Region& region,
                  const TransferEnd* rival = nullptr) {
  reportOnce(kind, code, nullptr, [&] {
    Finding finding{describeDeed(range, writes, region), Stack::from(code), {}, region.notes()};
    if (!rival) return finding;
    finding.message += ", without waiting for a transfer";
    finding.notes.insert(finding.notes.begin(), rival->note());
    return finding;
  });
}

// Narrows the range that needs no second look at the region's transfers, and reports one that the access meets.
void checkTransfers(const Region& region, Range range, bool writes, Code code, Range& clear) {
  for (const auto& transfer : region.transfers) {
    const Position position = transfer->activity.position;
    if (order().known().covers(position) || position.sequence <= signalledUpTo) continue;
    if ((writes || transfer->writes) && transfer->meets(range))
      reportAccess(Kind::missingSynchronisation, range, writes, code, region, transfer.get());
    clear = clearOf(clear, transfer->extent(), range);
  }
}

void checkLaunches(const Region& region, Range range, bool writes, Code code) {
  View& own = view();
  if (!own.hasUnknownLaunches || own.sequence <= signalledUpTo) return;
  if (!own.time) {
    Locked locked(checkerLock);
    order().noteOverlap();
    own.time = Timeline::takeChunk({nullptr, 0, {nullptr, own.sequence}, {}, {}, 0});
  }
  static __thread std::pair<Code, unsigned> lastSite;
  if (lastSite.first != code) lastSite = {code, numberSite(code)};

  forEachWord(range.start, range.end - range.start, [&](uintptr_t word, unsigned mask) {
    const Record mine = Record::at(own.time).with(lastSite.second, Manner::plain).touching(mask);
    const auto check = [&](Record old, bool oldWrites) {
      const Owner* owner = old.overlaps(mine) ? Timeline::ownerOf(old.time()) : nullptr;
      if (!owner || !owner->kernel || own.known.covers(owner->position) || owner->position.sequence <= signalledUpTo)
        return;
      const Code oldCode = codeOfSite(old.site());
      reportOnce(Kind::missingSynchronisation, code, oldCode, [&] {
        return describeRace({mine, writes, {}, Stack::from(code)},
                            {old, oldWrites, owner->actor(old.thread()), Stack::only(oldCode)}, region,
                            word + __builtin_ctz(mask));
      });
    };
    Cell& cell = region.cellOf(word);
    check(cell.write.get(), true);
    if (const Record read = cell.read.get(); writes || read.is(Record::displaced)) check(read, false);
    (writes ? cell.write : cell.read).set(mine);
  });
}

void findSpan(HostSpan& span, Range range, Manner manner, bool writes, Code code) {
  Locked locked(checkerLock);
  const auto [region, gap] = placeOf(range.start);
  span = {region ? region->reach : gap, generation, region};
  if (!region || !region->isHostVisible() || region->isFreed) return;
  if (!region->holds(range)) return void(span.range = {});
  if (manner != Manner::plain) noteSignal(order().sequence());
  span.range = region->bounds;
  // A host function runs in its stream's order, but the host's clock does not show that.
  if (!isWorkerThread()) checkTransfers(*region, range, writes, code, span.range);
  if (region->isFilled && !order().hasUnknownLaunches()) span.region = nullptr;
}

void reportHostOverrun(size_t size, size_t room) {
  reportCall(Kind::memcpyOverrun,
             {"a copy of " + bytes(size) + ", where the host's end has only " + bytes(room), Stack::ofCaller(), {}});
}

template <class Visit> void forEachRow(const Strip& strip, Visit visit) {
  for (size_t row = 0; row < strip.height; row++) {
    const uintptr_t start = uintptr_t(strip.start) + row * strip.pitch;
    visit(Range{start, start + strip.width});
  }
}

void checkAgainstLaunches(const TransferEnd& end, const Region& region) {
  bool isReported = false;
  const auto check = [&](uintptr_t word, unsigned mask, Record old, bool writes) {
    const Owner* owner = old.byteMask() & mask && !isReported ? Timeline::ownerOf(old.time()) : nullptr;
    if (!owner || !owner->kernel || old.manner() == Manner::volatile_ || end.activity.clock.covers(owner->position))
      return;
    isReported = true;
    const Party thread{old, writes, owner->actor(old.thread()), Stack::only(codeOfSite(old.site()))};
    reportCall(Kind::missingSynchronisation, describeRace(end, thread, owner->position, region, word));
  };
  forEachRow(end.strip, [&](Range row) {
    forEachWord(row.start, row.end - row.start, [&](uintptr_t word, unsigned mask) {
      check(word, mask, region.cellOf(word).write.get(), true);
      const Record read = region.cellOf(word).read.get();
      if (end.writes || read.is(Record::displaced)) check(word, mask, read, false);
    });
  });
}

// A copy of what nothing has written is itself unwritten.
void copyFilling(Region& target, Range to, const Region& source, uintptr_t from) {
  uintptr_t run = to.start;
  for (uintptr_t address = to.start; address < to.end; address++, from++) {
    if (source.isWrittenAt(from) || *reinterpret_cast<const char*>(from)) continue;
    target.fill({run, address});
    run = address + 1;
  }
  target.fill({run, to.end});
}

Region* regionHolding(const TransferEnd& end) {
  Region* region = placeOf(end.extent().start).region;
  return region && !region->isFreed && region->holds(end.extent()) ? region : nullptr;
}

}  // namespace

void examineHostAccess(HostSpan& span, Range range, Manner manner, bool writes, Code code) {
  if (span.generation != generation || !span.range.holds(range.start) || range.end > span.range.end ||
      (span.region && manner != Manner::plain))
    findSpan(span, range, manner, writes, code);
  Region* region = span.region;
  if (!region) return;
  if (region->isFreed) return reportAccess(Kind::useAfterFree, range, writes, code, *region);
  if (writes && region->holds(range)) region->fill(range);
  if (!region->isHostVisible()) return reportAccess(Kind::devicePointerOnHost, range, writes, code, *region);
  if (!region->holds(range)) return reportAccess(Kind::globalOutOfBounds, range, writes, code, *region);
  if (!isWorkerThread()) checkLaunches(*region, range, writes, code);
}

void checkFree(const void* pointer) {
  Locked locked(checkerLock);
  const Region* region = placeOf(uintptr_t(pointer)).region;
  if (region && region->isFreed)
    reportCall(Kind::useAfterFree, {"a second free of " + region->describe(), Stack::ofCaller(), {}, region->notes()});
  else if (!region && hostBlockAt(uintptr_t(pointer)).start)
    reportCall(Kind::hostPointerOnDevice, {"CUDA is asked to free memory of the host's heap", Stack::ofCaller(), {}});
}

void reportWrongFree(const void* pointer) {
  Locked locked(checkerLock);
  if (const Region* region = placeOf(uintptr_t(pointer)).region)
    reportCall(Kind::devicePointerOnHost,
               {"'free' or 'delete' is given " + region->describe(), Stack::ofCaller(), {}, region->notes()});
}

size_t fitting(size_t size, size_t room) {
  if (size > room) reportHostOverrun(size, room);
  return lesser(size, room);
}

void checkTransferEnd(const void* start, size_t span, bool onDevice) {
  const Range range{uintptr_t(start), uintptr_t(start) + span};
  Locked locked(checkerLock);
  const Region* region = placeOf(range.start).region;
  if (!region && !onDevice) {
    const Range block = hostBlockAt(range.start);
    if (block.start && span > block.end - range.start) reportHostOverrun(span, block.end - range.start);
    return;
  }
  if (region ? !region->isFreed && region->holds(range) : !start) return;
  const std::string deed = "a copy or fill of " + bytes(span);
  if (!region)
    return reportCall(Kind::hostPointerOnDevice,
                      {deed + " is given a host pointer for the device's end", Stack::ofCaller(), {}});
  reportCall(region->isFreed ? Kind::useAfterFree : Kind::memcpyOverrun,
             {deed + ", starting " + region->describePlace(range), Stack::ofCaller(), {}, region->notes()});
}

std::shared_ptr<const TransferEnd> beginTransfer(Strip strip, bool writes, const Stack& stack) {
  const auto end = std::make_shared<const TransferEnd>(TransferEnd{order().newest(), strip, writes, stack});
  Region* region = regionHolding(*end);
  if (!region) return nullptr;
  for (const auto& other : region->transfers) {
    if (!(writes || other->writes) || end->activity.isOrderedWith(other->activity)) continue;
    bool meets = false;
    forEachRow(strip, [&](Range row) { meets |= other->meets(row); });
    if (meets)
      reportCall(Kind::missingSynchronisation,
                 end->describeRace("a transfer", other->note(), *region, end->extent().start));
  }
  noteTransfer(*region, end);
  return end;
}

void finishTransfer(const TransferEnd* to, const TransferEnd* from) {
  Region *target = to ? regionHolding(*to) : nullptr, *source = from ? regionHolding(*from) : nullptr;
  if (target && !to->activity.clock.covers(target->users)) checkAgainstLaunches(*to, *target);
  if (source && !from->activity.clock.covers(source->users)) checkAgainstLaunches(*from, *source);
  if (!target || target->isFilled) return;
  if (!source || source->isFilled || to->strip.height > 1)
    return forEachRow(to->strip, [&](Range row) { target->fill(row); });
  copyFilling(*target, to->extent(), *source, from->extent().start);
}

}  // namespace __cupbop::check
