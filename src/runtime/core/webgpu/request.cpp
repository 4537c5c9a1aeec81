// A kernel with narrow pointers reaches only the allocations that its arguments point into. One with wide pointers may
// reach any.
#include "request.h"

#include <string.h>

#include <algorithm>

#include "../allocations.h"

namespace __cupbop::webgpu {
namespace {

// As `Launch` in launch.wgsl, before its arguments.
struct LaunchHeader {
  Extent gridDim;
  uint32_t zero;
  Extent firstBlock;
  uint32_t kernel, memorySize, table, tableLength;
};

constexpr size_t rowSize = 16, mostRows = Mirrors::margin / 2 / rowSize;

Use useOf(const Allocation& allocation, bool isWritten) {
  const bool isVariable = allocation.origin == Allocation::Origin::variable;
  return {allocation.start, allocation.size, allocation.type != cudaMemoryTypeDevice, isWritten, isVariable};
}

// A pointer may be just past the end of its array.
Allocation allocationAround(const char* pointer) {
  const Allocation allocation = allocationAt(pointer);
  if (allocation.start) return allocation;
  const Allocation before = allocationAt(pointer - 1);
  return before.origin == Allocation::Origin::heap ? before : Allocation{};
}

}  // namespace

Request::Request(const Grid& grid) : grid_(grid), shader_(*grid.function.shader) {
  if (shader_.hasWidePointers)
    for (const Allocation& allocation : allAllocations()) uses_.push_back(useOf(allocation, true));
  for (unsigned index = 0; index < shader_.argumentCount; index++) addPointer(shader_.arguments[index]);
  std::sort(uses_.begin(), uses_.end(), [](const Use& a, const Use& b) { return a.start < b.start; });
  if (!shader_.hasWidePointers && hasAmbiguousPointer()) objection_ = "it is given a pointer between two variables";
  const auto isWatched = [](const Use& use) { return use.isExposed && use.isWritten; };
  if (shader_.isSerial && std::any_of(uses_.begin(), uses_.end(), isWatched))
    objection_ = "its fences order writes that the host may be watching";
  if (uses_.size() > mostRows) objection_ = "it follows pointers in memory, and there are too many allocations";
}

// The end of one variable may be the start of the next, and their mirrors are apart.
bool Request::hasAmbiguousPointer() const {
  return std::any_of(shader_.arguments, shader_.arguments + shader_.argumentCount, [&](const ShaderArgument& argument) {
    const auto endsThere = [&](const Use& use) { return use.start + use.size == pointerOf(argument); };
    return argument.kind == ShaderArgument::pointee && allocationAt(pointerOf(argument)).start &&
           std::any_of(uses_.begin(), uses_.end(), endsThere);
  });
}

bool Request::hasSteadyInputs() const {
  const auto mayChange = [&](const ShaderArgument& argument) {
    const Use* use = useAt(pointerOf(argument));
    return use && use->isWritten && !argument.written;
  };
  return std::none_of(shader_.arguments, shader_.arguments + shader_.argumentCount, mayChange);
}

void* Request::pointerOf(const ShaderArgument& argument) const {
  void* pointer = const_cast<void*>(argument.object);
  if (argument.kind == ShaderArgument::pointee)
    memcpy(&pointer, static_cast<const char*>(grid_.arguments[argument.parameter]) + argument.within, sizeof pointer);
  return pointer;
}

void Request::addPointer(const ShaderArgument& argument) {
  char* pointer = static_cast<char*>(pointerOf(argument));
  if (!pointer) return;
  Use use = useOf(allocationAround(pointer), argument.written);
  // Tables and some variables are not registered, so nothing tells us when they change.
  if (!use.start && argument.kind == ShaderArgument::named)
    use = {pointer, size_t(argument.objectSize), true, argument.written, true};
  if (!use.start || !use.size) {
    objection_ = "it is given a pointer into no allocation";
    return;
  }
  const auto known =
      std::find_if(uses_.begin(), uses_.end(), [&](const Use& other) { return other.start == use.start; });
  if (known == uses_.end()) {
    use.isWritten |= shader_.hasWidePointers;
    uses_.push_back(use);
  } else {
    known->isWritten |= use.isWritten;
  }
}

const Use* Request::useAt(const void* address) const {
  const auto after =
      std::partition_point(uses_.begin(), uses_.end(), [&](const Use& use) { return use.start <= address; });
  return after == uses_.begin() ? nullptr : &after[-1];
}

std::vector<uint32_t> Request::uniforms(const Mirrors& mirrors, uint32_t kernel) const {
  std::vector<uint32_t> words(shader_.launchSize / sizeof(uint32_t));
  char* bytes = reinterpret_cast<char*>(words.data());
  const LaunchHeader header{grid_.size, 0, {}, kernel, mirrors.usedSize(), tableOffset, uint32_t(uses_.size())};
  memcpy(bytes, &header, sizeof header);
  for (unsigned index = 0; index < shader_.argumentCount; index++) {
    const ShaderArgument& argument = shader_.arguments[index];
    uint64_t address = uintptr_t(pointerOf(argument));
    if (const Use* use = shader_.hasWidePointers ? nullptr : useAt(pointerOf(argument)))
      address += mirrors.offsetOf(*use) - uint64_t(uintptr_t(use->start));
    const bool isCopied = argument.kind == ShaderArgument::copied;
    memcpy(bytes + argument.offset, isCopied ? grid_.arguments[argument.parameter] : &address, argument.size);
  }
  return words;
}

std::vector<uint32_t> Request::table(const Mirrors& mirrors) const {
  std::vector<uint32_t> words;
  for (const Use& use : uses_) {
    const uint64_t address = uintptr_t(use.start);
    words.insert(words.end(), {uint32_t(address), uint32_t(address >> 32), uint32_t(use.size + Mirrors::gap),
                               mirrors.offsetOf(use)});
  }
  return words;
}

}  // namespace __cupbop::webgpu
