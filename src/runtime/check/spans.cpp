// Finds what lies behind an address that a site has not touched lately, and reports accesses that should not be there
// at all: outside a region, in a freed one, in the host's memory, or in the way of a copy on another stream.
#include <cupbop/check.h>

#include <utility>

#include "heap.h"
#include "runner.h"

namespace __cupbop::check {
namespace {

using Space = Region::Space;

// Device variables lie side by side with the host's, so only an access this close to one is taken for an overrun.
constexpr size_t variableMargin = 4096;
// A negative index that is unsigned goes 2^32 elements too far. Elements of up to this size are recognised.
constexpr size_t largestWrappedElement = 256;

Span spanOf(Range range, Region* region = nullptr, const Window* window = nullptr) {
  return {range.start, range.end - range.start, region, window,
          region ? uintptr_t(region->cells) - region->bounds.start / wordSize * sizeof(Cell) : 0};
}

Range common(Range a, Range b) { return {greater(a.start, b.start), lesser(a.end, b.end)}; }

Kind outOfBounds(const Region* region) {
  return region && region->space == Space::shared ? Kind::sharedOutOfBounds : Kind::globalOutOfBounds;
}

bool isNear(const Region* variable, uintptr_t address) {
  return variable && variable->name &&
         Range{variable->bounds.start - variableMargin, variable->bounds.end + variableMargin}.holds(address);
}

// One word could be the program's own value.
bool isGuard(uintptr_t address) {
  const unsigned* word = reinterpret_cast<const unsigned*>(address - address % wordSize);
  return word[0] == guardWord && (word[-1] == guardWord || word[1] == guardWord);
}

std::string describeDeed(const Access& access, bool writes) {
  const char* deed = access.manner == Manner::atomic ? "an atomic operation on" : writes ? "a write of" : "a read of";
  return deed + (" " + bytes(access.size));
}

}  // namespace

const Runner::Site* Runner::resolve(const Access& access, bool writes) {
  if (isLocal(access.address)) return checkLocal(access, writes), nullptr;
  Site& site = siteOf(access.code);
  if (site.code != access.code) {
    const auto [entry, isNew] = siteNumbers_.try_emplace(access.code, 0);
    if (isNew) entry->second = numberSite(access.code);
    site = {access.code, {}, 0, entry->second, site.isListed};
  }
  if (!std::exchange(site.isListed, true)) filledSites_.push_back(&site);
  if (!findSpan(access, writes, site.span.region, site.span)) return nullptr;

  Span& span = site.span;
  if (span.region && span.region->isHostVisible() && access.manner == Manner::volatile_)
    noteSignal(launch_->activity.position.sequence);
  // No kernel writes constant memory, so one record is enough for a transfer to find.
  if (span.region && span.region->isConstant && !writes) {
    span.cellOf(access.address)
        .read.set(stamp_.with(site.number, access.manner).touching(1 << access.address % wordSize));
    span.window = nullptr;
  }
  const bool isQuick = span.size >= access.size && !(isScheduled_ && span.window);
  site.quickSize = isQuick ? span.size - access.size + 1 : 0;
  return span.window ? &site : nullptr;
}

// Says whether it has set `span`. `previous` is the region that the same site touched last.
bool Runner::findSpan(const Access& access, bool writes, const Region* previous, Span& span) {
  std::vector<Span>& recent = recentSpans_[writes];
  for (const Span& known : recent)
    if (known.holds(access)) return span = known, true;

  Locked locked(checkerLock);
  const auto [region, gap] = placeOf(access.address);
  if (!region) return spanOutsideRegions(gap, access, writes, previous, span);
  if (region->isFreed) return reportStray(Kind::useAfterFree, access, writes, region), false;
  if (!region->holds(access.range())) return reportStray(outOfBounds(region), access, writes, region), false;
  span = spanInRegion(*region, access, writes);
  return true;
}

void Runner::remember(const Span& span, bool writes) {
  std::vector<Span>& recent = recentSpans_[writes];
  if (recent.size() == spanSlots) recent.erase(recent.begin());
  recent.push_back(span);
}

// The span stops short of any transfer that is not ordered with this launch, so an access in its way comes here.
Span Runner::spanInRegion(Region& region, const Access& access, bool writes) {
  const Window* window = region.space == Space::shared ? &sharedWindow_
                         : region.isFilled             ? &filledWindow_
                                                       : &unfilledWindow_;
  if (region.space != Space::shared) launch_->noteUse(region, writes);
  Range clear = region.bounds;
  for (const auto& transfer : region.transfers) {
    if (!(writes || transfer->writes) || transfer->activity.isOrderedWith(launch_->activity)) continue;
    if (transfer->meets(access.range())) {
      if (access.manner != Manner::volatile_) reportTransfer(*transfer, region, access, writes);
      return spanOf(region.bounds, &region, window);
    }
    clear = clearOf(clear, transfer->extent(), access.range());
  }
  const Span span = spanOf(clear, &region, window);
  remember(span, writes);
  return span;
}

void Runner::reportTransfer(const TransferEnd& transfer, const Region& region, const Access& access,
                            bool writes) const {
  reportOnce(Kind::missingSynchronisation, access.code, nullptr, [&] {
    const Party own{stamp_.with(0, access.manner), writes, actor(), Stack::from(access.code)};
    return describeRace(transfer, own, launch_->activity.position, region, access.address);
  });
}

// Kernels rightly read constants, thread-local state and static variables of their own from the program's image. What
// tells a host's global array from those is that an argument points at it.
bool Runner::spanOutsideRegions(Range gap, const Access& access, bool writes, const Region* previous, Span& span) {
  const Segment segment = launch_->arguments().holds(access.address)
                              ? Segment{launch_->arguments(), Segment::Kind::constant}
                              : segmentAt(access.address);
  const bool isInImage = segment.kind != Segment::Kind::none;
  if (isInImage && isNear(previous, access.address))
    return reportStray(outOfBounds(previous), access, writes, previous), false;
  // Padding may lie between a variable and its margin.
  const uintptr_t probe = greater(access.address, gap.start + guardWords * wordSize);
  if (segment.kind == Segment::Kind::writable && segment.holds(probe + wordSize) && probe < gap.end && isGuard(probe)) {
    const bool isAfter = access.address - gap.start < gap.end - access.address;
    const Region* variable = placeOf(isAfter ? gap.start - 1 : gap.end).region;
    if (isNear(variable, access.address)) return reportStray(outOfBounds(variable), access, writes, variable), false;
  }
  if (!isInImage && !isMapped(access.address)) return reportWild(access, writes, previous), false;

  const Range stretch = isInImage ? common(gap, segment) : gap;
  // Pointers to functions and virtual tables are good arguments, and lie among the constants too.
  const Range suspect = segment.kind == Segment::Kind::constant
                            ? common(stretch, {access.address - variableMargin, access.address + 1})
                            : stretch;
  span = spanOf(stretch);
  if (isInImage ? segment.kind != Segment::Kind::threadLocal && launch_->pointsInto(suspect, access.address)
                : !kernelsAllocate)
    reportStray(Kind::hostPointerOnDevice, access, writes, nullptr,
                "in host memory that is neither pinned nor managed");
  else if (isInImage && segment.kind != Segment::Kind::writable)
    remember(span, writes);
  return true;
}

void Runner::reportWild(const Access& access, bool writes, const Region* previous) {
  isReported = true;
  for (uint64_t size = 1; size <= largestWrappedElement; size++) {
    const Access meant{uintptr_t(access.address - (size << 32)), access.size, access.manner, access.code};
    const Region* region = placeOf(meant.address).region;
    if (region && meant.address < region->bounds.start) return reportStray(outOfBounds(region), meant, writes, region);
  }
  reportStray(outOfBounds(previous), access, writes, nullptr, "outside all memory");
}

bool Runner::isLocal(uintptr_t address) const {
  return Range{uintptr_t(__builtin_frame_address(0)), stackTop_}.holds(address);
}

void Runner::checkLocal(const Access& access, bool writes) {
  if (!isGuard(access.address) && !(access.size > wordSize && isGuard(access.range().end - 1))) return;
  reportStray(Kind::localOutOfBounds, access, writes, nullptr, "outside a local array");
  if (!writes) return;
  isReported = true;
  if (!thread().firstOverrun) thread().firstOverrun = access.address;
  // A loop that works its way through the guard would wreck the stack.
  const size_t distance =
      greater(access.range().end, thread().firstOverrun) - lesser(access.address, thread().firstOverrun);
  if (distance > guardWords * wordSize / 2 && distance <= guardWords * wordSize)
    failKernel(cudaErrorIllegalAddress, "it writes far outside a local array");
}

void Runner::reportStray(Kind kind, const Access& access, bool writes, const Region* region, const char* place) const {
  reportOnce(kind, access.code, nullptr, [&] {
    const std::string deed = describeDeed(access, writes);
    Finding finding{"", Stack::from(access.code), actor()};
    if (!region) {
      finding.message = format("%s at 0x%zx, %s", deed.c_str(), size_t(access.address), place);
    } else {
      finding.message = deed + ", " + region->describePlace(access.range());
      finding.notes = region->notes();
    }
    return finding;
  });
}

void Runner::reportMisaligned(uintptr_t address, size_t alignment, Code code) {
  // A GPU keeps most local variables in registers, and aligns the others as it sees fit.
  if (isLocal(address)) return;
  isReported = true;
  reportOnce(Kind::misaligned, code, nullptr, [&] {
    Locked locked(checkerLock);
    const Region* region = placeOf(address).region;
    const std::string place = region ? region->describePlace({address, address}) : format("at 0x%zx", size_t(address));
    return Finding{format("an access that must be aligned to %zu bytes, %s", alignment, place.c_str()),
                   Stack::from(code), actor(), region ? region->notes() : std::vector<Note>()};
  });
}

bool Runner::reportSubscript(Range array, size_t elementSize, long long index, Code code) const {
  Locked locked(checkerLock);
  const Region* region = placeOf(array.start).region;
  const bool local = isLocal(array.start);
  const uintptr_t address = array.start + index * elementSize;
  // In a margin the access itself is reported, with more to say.
  if (region && region->reach.holds(address) && !region->bounds.holds(address)) return false;
  reportOnce(local ? Kind::localOutOfBounds : outOfBounds(region), code, nullptr, [&] {
    const std::string owner = region ? " in " + region->describe() : "";
    return Finding{format("index %lld is outside %s array of %zu elements%s", index, local ? "a local" : "an",
                          size_t(array.end - array.start) / elementSize, owner.c_str()),
                   Stack::from(code), actor(), region ? region->notes() : std::vector<Note>()};
  });
  return local || (region && !region->bounds.holds(address));
}

void Runner::forgetSpans() {
  for (Site* site : filledSites_) *site = {site->code, {}, 0, site->number, false};
  filledSites_.clear();
  forgetCleared();
  for (std::vector<Span>& recent : recentSpans_) recent.clear();
}

}  // namespace __cupbop::check
