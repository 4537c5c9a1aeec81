// The table of regions, by the start of their reach.
#include "regions.h"

#include <string.h>

#include <set>

#include "heap.h"

namespace __cupbop::check {
namespace {

using Space = Region::Space;

constexpr size_t leastMargin = 8 * os::MiB, mostMargin = 1024 * os::MiB;
// Freed regions keep their addresses, but no memory, until there are so many or they span so much.
constexpr size_t mostFreed = 8192, mostFreedSpan = 64 * 1024 * os::MiB;
constexpr size_t mostTransfers = 64;

struct Table {
  std::map<uintptr_t, Region*> regions;
  std::set<Region*> withTransfers;
  std::deque<Region*> freed;
  size_t freedSpan = 0;
};

Table& table() { return immortal<Table>(); }

size_t marginOf(size_t size) { return os::roundUp(std::clamp(size, leastMargin, mostMargin), os::page); }
size_t spanOf(size_t size) { return os::roundUp(size, os::page) + 2 * marginOf(size); }
size_t cellCount(size_t size) { return size / wordSize + 2; }
size_t shadowSize(size_t size) { return os::roundUp(cellCount(size) * (sizeof(Cell) + 1) + size / 8 + 1, os::page); }

void* mapFor(size_t size, size_t mapped) {
  return os::mapPages(mapped, size < os::hugePage ? os::PageSize::small : os::PageSize::huge);
}

Range rangeOf(const void* start, size_t size) { return {uintptr_t(start), uintptr_t(start) + size}; }
Range reachOf(const char* start, size_t size) { return rangeOf(start - marginOf(size), spanOf(size)); }
bool hasMargins(const Region& region) { return region.reach.start < region.bounds.start; }
void* pointerTo(uintptr_t address) { return reinterpret_cast<void*>(address); }

Region& add(Region* region) {
  const size_t size = region->size();
  region->cells = static_cast<Cell*>(mapFor(size, shadowSize(size)));
  if (!region->cells) giveUp("no memory is left for its shadow of the device's");
  // A cell is read before it is written, which would fault twice on each small page, and interrupt every core.
  if (size < os::hugePage) memset(static_cast<void*>(region->cells), 0, cellCount(size) * sizeof(Cell));
  region->storedBytes = reinterpret_cast<std::atomic<uint8_t>*>(region->cells + cellCount(size));
  region->filledBits = region->storedBytes + cellCount(size);
  Locked locked(checkerLock);
  generation++;
  return *(table().regions[region->reach.start] = region);
}

void markFreed(Region& region, const Stack& stack) {
  region.isFreed = true;
  region.freedAt = stack;
  discardPages(region.cells, shadowSize(region.size()));
  if (hasMargins(region)) discardPages(pointerTo(region.reach.start), spanOf(region.size()));
  generation++;
}

void destroyOldestFreed() {
  Region* region = table().freed.front();
  table().freed.pop_front();
  table().withTransfers.erase(region);
  table().freedSpan -= spanOf(region->size());
  if (hasMargins(*region)) {
    table().regions.erase(region->reach.start);
    forgetCudaBlock(pointerTo(region->bounds.start));
    os::unmapPages(pointerTo(region->reach.start), spanOf(region->size()));
  }
  os::unmapPages(region->cells, shadowSize(region->size()));
  delete region;
}

Space spaceOf(cudaMemoryType type) {
  return type == cudaMemoryTypeHost ? Space::pinned : type == cudaMemoryTypeManaged ? Space::managed : Space::device;
}

}  // namespace

Range TransferEnd::extent() const { return rangeOf(strip.start, (strip.height - 1) * strip.pitch + strip.width); }

bool TransferEnd::meets(Range range) const {
  const Range all = extent();
  if (!all.meets(range)) return false;
  if (range.start <= all.start) return true;
  const size_t column = (range.start - all.start) % strip.pitch;
  return column < strip.width || range.end - range.start > strip.pitch - column;
}

Note TransferEnd::note() const {
  return {Note::Role::rival, format("the transfer that %s it starts here", writes ? "writes" : "reads"), stack};
}

Finding TransferEnd::describeRace(const char* rival, const Note& note, const Region& region, uintptr_t address) const {
  Finding finding{format("a copy or fill %s %s, with nothing to order it after %s on another stream",
                         writes ? "writes" : "reads", region.describePlace({address, address}).c_str(), rival),
                  stack,
                  {},
                  region.notes()};
  finding.notes.insert(finding.notes.begin(), note);
  return finding;
}

void Region::fill(Range range) {
  if (range.end - range.start == size()) isFilled = true;
  if (isFilled.load(std::memory_order_relaxed)) return;
  for (size_t first = range.start - bounds.start, end = range.end - bounds.start; first < end;) {
    const size_t count = lesser(8 - first % 8, end - first);
    const uint8_t bits = ((1u << count) - 1) << first % 8;
    if (count == 8)
      filledBits[first / 8].store(bits, std::memory_order_relaxed);
    else if (~filledBits[first / 8] & bits)
      filledBits[first / 8] |= bits;
    first += count;
  }
}

bool Region::isFilledAt(uintptr_t address) const {
  const size_t offset = address - bounds.start;
  return isFilled || filledBits[offset / 8] >> offset % 8 & 1;
}

bool Region::isWrittenAt(uintptr_t address) const {
  return isFilledAt(address) || isStored(address, 1 << address % wordSize, {1});
}

bool Region::hasUnseenWrites() const {
  // Each running block may have one store that has no record yet, and it leaves its traces only briefly.
  const auto isUnseen = [&](uintptr_t address) {
    return *static_cast<const volatile char*>(pointerTo(address)) && !isWrittenAt(address);
  };
  constexpr uint64_t settlingNanoseconds = 20'000'000;
  for (uintptr_t address = bounds.start; address < bounds.end; address++)
    if (isUnseen(address) && (os::sleepFor(settlingNanoseconds), isUnseen(address))) return true;
  return false;
}

std::string Region::describe() const {
  constexpr const char* spaces[] = {"device", "managed", "pinned", "shared"};
  const std::string length = bytes(size());
  if (name) return format("%s variable '%s' (%s)", spaces[int(space)], name, length.c_str());
  if (space == Space::shared) return format("the launch's dynamic shared memory (%s)", length.c_str());
  return format("a %s%s allocation of %s", isFreed ? "freed " : "", spaces[int(space)], length.c_str());
}

std::string Region::describePlace(Range range) const {
  if (range.start < bounds.start) return bytes(bounds.start - range.start) + " before the start of " + describe();
  if (range.start == bounds.end) return "just past the end of " + describe();
  if (range.start > bounds.end) return bytes(range.start - bounds.end) + " past the end of " + describe();
  return format("at byte %zu of ", size_t(range.start - bounds.start)) + describe();
}

std::vector<Note> Region::notes() const {
  std::vector<Note> notes;
  if (allocatedAt.depth) notes.push_back({Note::Role::memory, "the memory was allocated here", allocatedAt});
  if (isFreed) notes.push_back({Note::Role::memory, "the memory was freed here", freedAt});
  return notes;
}

Range clearOf(Range clear, Range obstacle, Range access) {
  if (obstacle.meets(access)) return access;
  if (obstacle.end <= access.start) return {greater(clear.start, obstacle.end), clear.end};
  return {clear.start, lesser(clear.end, obstacle.start)};
}

// Which of the two to blame is for the reader of the log to say, so each gets a note.
Finding describeRace(const Party& later, const Party& earlier, const Region& region, uintptr_t address) {
  Finding finding{region.describePlace({address, address}), later.stack, later.actor, region.notes()};
  for (const Party* party : {&earlier, &later}) {
    const std::string deed = describeAccess(party->record, party->writes);
    finding.notes.insert(finding.notes.begin(), {Note::Role::party, deed, party->stack, party->actor});
  }
  return finding;
}

Finding describeRace(const TransferEnd& transfer, const Party& thread, Position launch, const Region& region,
                     uintptr_t address) {
  const std::string deed = describeAccess(thread.record, thread.writes);
  if (transfer.activity.position.sequence > launch.sequence) {
    const Note note{Note::Role::rival, "makes " + deed + " here", thread.stack, thread.actor};
    return transfer.describeRace("a kernel", note, region, address);
  }
  Finding finding{deed + " " + region.describePlace({address, address}) +
                      ", with nothing to order it after a transfer on another stream",
                  thread.stack, thread.actor, region.notes()};
  finding.notes.insert(finding.notes.begin(), transfer.note());
  return finding;
}

Place placeOf(uintptr_t address) {
  const auto& regions = table().regions;
  const auto after = regions.upper_bound(address);
  Region* before = after == regions.begin() ? nullptr : std::prev(after)->second;
  if (before && before->reach.holds(address)) return {before, {}};
  return {nullptr, {before ? before->reach.end : 0, after == regions.end() ? UINTPTR_MAX : after->first}};
}

void noteTransfer(Region& region, std::shared_ptr<const TransferEnd> end) {
  if (region.transfers.size() == mostTransfers) region.transfers.pop_front();
  region.transfers.push_back(std::move(end));
  table().withTransfers.insert(&region);
  generation++;
}

void fillAllRegions() {
  for (const auto& [start, region] : table().regions)
    if (region->space != Space::shared) region->isFilled = true;
}

void forgetTransfers() {
  for (Region* region : table().withTransfers) region->transfers.clear();
  table().withTransfers.clear();
}

char* allocateWithMargins(size_t size) {
  char* mapping = static_cast<char*>(mapFor(size, spanOf(size)));
  return mapping ? mapping + marginOf(size) : nullptr;
}

void watchAllocation(const Allocation& allocation) {
  const Range bounds = rangeOf(allocation.start, allocation.size);
  const bool isOurs = allocation.origin == Allocation::Origin::heap;
  Region* region = new Region{spaceOf(allocation.type), bounds,
                              isOurs ? reachOf(allocation.start, allocation.size) : bounds, allocation.name};
  if (!allocation.name) region->allocatedAt = Stack::ofCaller();
  region->isConstant = allocation.isConstant;
  region->mustBeFreed = isOurs && allocation.owner == Allocation::Owner::program;
  region->isFilled = !isOurs || allocation.owner == Allocation::Owner::runtime || region->space == Space::pinned;
  add(region);
  if (isOurs) noteCudaBlock(allocation.start);
}

void retireAllocation(const Allocation& allocation) {
  const Stack stack = Stack::ofCaller();
  Locked locked(checkerLock);
  Region& region = *placeOf(uintptr_t(allocation.start)).region;
  markFreed(region, stack);
  if (!hasMargins(region)) table().regions.erase(region.reach.start);
  table().freed.push_back(&region);
  table().freedSpan += spanOf(region.size());
  while (table().freed.size() > mostFreed || (table().freedSpan > mostFreedSpan && table().freed.size() > 1))
    destroyOldestFreed();
}

Region* addKernelAllocation(size_t size) {
  const char* start = size <= deviceMemory() ? allocateWithMargins(size) : nullptr;
  if (!start) return nullptr;
  return &add(
      new Region{Space::device, rangeOf(start, size), reachOf(start, size), nullptr, Stack::ofCaller(), {}, true});
}

void retireKernelAllocation(Region& region) {
  const Stack stack = Stack::ofCaller();
  Locked locked(checkerLock);
  if (!region.isFreed) markFreed(region, stack);
}

Region& addSharedVariable(size_t size, const char* name) {
  const char* start = allocateWithMargins(size);
  if (!start) giveUp("no memory is left for a shared variable");
  return add(new Region{Space::shared, rangeOf(start, size), reachOf(start, size), name});
}

Region& regionAt(const void* address) {
  Locked locked(checkerLock);
  return *placeOf(uintptr_t(address)).region;
}

void reportLeaks() {
  Locked locked(checkerLock);
  for (const auto& [start, region] : table().regions)
    if (region->mustBeFreed && !region->isFreed)
      reportCall(Kind::leak, {region->describe() + " is never freed", region->allocatedAt, {}});
}

}  // namespace __cupbop::check
