// Where device memory comes from. Real programs stray a little outside their arrays and get away with it on a GPU, so
// every piece has padding on both sides, and none lies near the C library's heap or our own bookkeeping. Large pieces
// are mappings of their own; small ones are cut from slabs and reused by size. All are zeroed, and on huge pages
// wherever they nearly fill one.
#pragma once

#include <string.h>

#include <map>
#include <memory>

#include "os.h"

namespace __cupbop {

class Heap {
 public:
  struct Mapping {
    size_t size;
    // Set once other processes may use it.
    std::shared_ptr<const os::SharedPages> shared;
  };

  // Each heap of the process has a number of its own, 0 or 1.
  explicit Heap(unsigned number) : firstPlace_((uint64_t(1) << 40) + number * places * placeStep) {}

  // The mapping around a piece, by its start.
  std::pair<char* const, Mapping>& mappingOf(char* piece) { return *--mappings_.upper_bound(piece); }

  // Returns null when the system has no more.
  char* allocate(size_t size) { return size < large ? allocateSmall(slotSize(size)) : allocateLarge(size); }

  // Puts it gigabytes from any other piece, so that a pointer which has been moved out of one lies in none.
  char* allocateApart(size_t size) {
    char* start = mappings_.size() < places ? allocateLarge(size, freePlace()) : nullptr;
    return start ? start : allocate(size);
  }

  void release(char* start, size_t size) {
    char* mapping = mappingOf(start).first;
    const bool isInSlab = mappings_[mapping].size != mappingSize(size);
    if (isInSlab) return void(freeSlots_.emplace(slotSize(size), start));
    os::unmapPages(mapping, mappingSize(size));
    mappings_.erase(mapping);
  }

 private:
  static constexpr size_t alignment = 512, large = os::hugePage, slabSize = 16 * os::hugePage;
  // Untouched margins cost nothing, so they can hold many rows of a picture.
  static constexpr size_t margin = os::hugePage;
  // Arrays that are walked together would fight over the same cache sets if all started at the same offset in a page.
  static constexpr size_t colours = 8, colourStep = 4 * os::KiB + alignment;
  static constexpr uint64_t places = 4096, placeStep = uint64_t(1) << 33;

  // Sizes are rounded up by at most a sixteenth, so that a freed slot suits later requests.
  static size_t slotSize(size_t size) {
    size_t unit = alignment;
    while (32 * unit < size) unit *= 2;
    return os::roundUp(size, unit) + alignment;
  }

  static size_t mappingSize(size_t size) { return os::roundUp(size + colours * colourStep, os::hugePage) + 2 * margin; }

  char* freePlace() {
    for (;;) {
      char* place = reinterpret_cast<char*>(uintptr_t(firstPlace_ + placeCount_++ % places * placeStep));
      if (!mappings_.count(place)) return place;
    }
  }

  char* allocateLarge(size_t size, char* wish = nullptr) {
    char* mapping = static_cast<char*>(os::mapPages(mappingSize(size), os::PageSize::huge, wish));
    if (!mapping) return nullptr;
    mappings_[mapping] = {mappingSize(size), nullptr};
    const size_t offset = largeCount_++ % colours * colourStep, end = offset + size;
    if (os::roundUp(end, os::hugePage) - size > size / 16)
      os::preferSmallPages(mapping + margin + end / os::hugePage * os::hugePage, os::hugePage);
    return mapping + margin + offset;
  }

  char* allocateSmall(size_t slot) {
    if (const auto reused = freeSlots_.find(slot); reused != freeSlots_.end()) {
      char* start = reused->second;
      freeSlots_.erase(reused);
      return static_cast<char*>(memset(start, 0, slot));
    }
    if (slabLeft_ < slot) {
      char* slab = allocateLarge(slabSize);
      if (!slab) return nullptr;
      slabNext_ = slab;
      slabLeft_ = slabSize;
    }
    slabLeft_ -= slot;
    slabNext_ += slot;
    return slabNext_ - slot;
  }

  const uint64_t firstPlace_;
  std::map<char*, Mapping> mappings_;
  std::multimap<size_t, char*> freeSlots_;
  char* slabNext_ = nullptr;
  size_t slabLeft_ = 0, largeCount_ = 0, placeCount_ = 0;
};

}  // namespace __cupbop
