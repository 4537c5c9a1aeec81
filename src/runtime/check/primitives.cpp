// What cupbop/check.h declares. The primitives of cupbop/thread.h come here first, by their assembler names, and go on
// to the runtime's own.
#include <cupbop/check.h>
#include <cupbop/thread.h>
#include <string.h>

#include "runner.h"

namespace __cupbop::device {
void syncWideTile(unsigned threadCount);
}
unsigned __isShared(const volatile void* address);
size_t __cvta_generic_to_shared(const volatile void* address);
void* __cvta_shared_to_generic(size_t offset);

using namespace __cupbop;
using namespace __cupbop::check;

namespace {

template <class Wait> unsigned atBarrier(bool isGrid, Code code, Wait wait) {
  if (runner) runner->arriveAtBarrier(code, isGrid);
  const unsigned result = wait();
  runner->leaveBarrier(code, isGrid);
  return result;
}

template <class Wait> unsigned inWarp(Lanes mask, Code code, Wait wait) {
  if (runner) runner->joinWarp(mask, code);
  const unsigned result = wait();
  runner->leaveWarp(mask, code);
  return result;
}

Lanes inLockstep(unsigned site) {
  if (!runner) return lockstep(site);
  runner->joinLockstep();
  const Lanes group = lockstep(site);
  runner->leaveLockstep(group);
  return group;
}

// The runtime knows a shared variable by its being thread-local, which these no longer are. Their short addresses lie
// after those of dynamic shared memory.
constexpr size_t variableSpacing = os::MiB;

std::vector<Range>& sharedVariables() {
  static __thread std::vector<Range>* own;
  return *(own ? own : own = new std::vector<Range>);
}

// 0 for an address that is in none of them.
size_t sharedOffset(uintptr_t address) {
  for (size_t index = 0; index < sharedVariables().size(); index++) {
    const auto [start, end] = sharedVariables()[index];
    if (start <= address && address <= end) return (index + 1) * variableSpacing + address - start;
  }
  return 0;
}

void paintGuards(void* array, size_t size, unsigned word) {
  unsigned* end = reinterpret_cast<unsigned*>(os::roundUp(uintptr_t(array) + size, sizeof word));
  std::fill_n(end - (size + sizeof word - 1) / sizeof word - guardWords, guardWords, word);
  std::fill_n(end, guardWords, word);
}

}  // namespace

#define RELATIVE_SHUFFLE(name)                                                                        \
  unsigned __cupbop_checked_##name(unsigned mask, unsigned value, unsigned operand, unsigned width) { \
    return inWarp(mask, CALLER, [&] { return __cupbop_##name(mask, value, operand, width); });        \
  }

extern "C" {

void __cupbop_checked_barrier() {
  atBarrier(false, CALLER, [] { return __syncthreads_count(0); });
}

int __cupbop_checked_count(int predicate) {
  return atBarrier(false, CALLER, [&] { return __syncthreads_count(predicate); });
}

void __cupbop_checked_grid_sync() {
  atBarrier(true, CALLER, [] { return __cupbop_grid_sync(), 0; });
}

void __cupbop_checked_syncwarp(unsigned mask) {
  inWarp(mask, CALLER, [&] { return __ballot_sync(mask, 0); });
}

unsigned __cupbop_checked_ballot(unsigned mask, int predicate) {
  return inWarp(mask, CALLER, [&] { return __ballot_sync(mask, predicate); });
}

unsigned __cupbop_checked_match(unsigned mask, unsigned long long value) {
  return inWarp(mask, CALLER, [&] { return __cupbop_match(mask, value); });
}

unsigned __cupbop_checked_shuffle(unsigned mask, unsigned value, unsigned lane, unsigned width) {
  const unsigned last = (width - 1) % lanesPerWarp;
  if (runner) runner->checkSource(mask, (runner->lane() & ~last) | (lane & last), CALLER);
  return inWarp(mask, CALLER, [&] { return __cupbop_shuffle(mask, value, lane, width); });
}

unsigned __cupbop_checked_shuffle_xor(unsigned mask, unsigned value, unsigned laneMask, unsigned width) {
  if (runner && laneMask < width) runner->checkSource(mask, (runner->lane() ^ laneMask) % lanesPerWarp, CALLER);
  return inWarp(mask, CALLER, [&] { return __cupbop_shuffle_xor(mask, value, laneMask, width); });
}

// At the edge of a group these read lanes outside the mask as a matter of course, and programs ignore the result.
RELATIVE_SHUFFLE(shuffle_up)
RELATIVE_SHUFFLE(shuffle_down)

// The sites of volatile accesses are small numbers, which must stay before those of code.
unsigned __cupbop_checked_activemask() {
  return inLockstep(unsigned(uintptr_t(CALLER) - uintptr_t(&inLockstep)) + 0xc0000000);
}
unsigned __cupbop_checked_lockstep(unsigned site) { return inLockstep(site); }

void __cupbop_checked_yield(const volatile void* address) {
  yield(address);
  if (runner) runner->announcedAtomic = address;
}

// A tile's barrier is a hand-over among its warps.
void __cupbop_checked_wide_tile(unsigned threadCount) {
  if (runner) runner->fence(Runner::Scope::block);
  device::syncWideTile(threadCount);
  runner->acquire();
}

unsigned __cupbop_checked_is_shared(const volatile void* address) {
  return sharedOffset(uintptr_t(address)) || __isShared(address);
}

size_t __cupbop_checked_to_shared(const volatile void* address) {
  const size_t offset = sharedOffset(uintptr_t(address));
  return offset ? offset : __cvta_generic_to_shared(address);
}

void* __cupbop_checked_from_shared(size_t offset) {
  const size_t index = offset / variableSpacing - 1;
  if (index >= sharedVariables().size()) return __cvta_shared_to_generic(offset);
  return reinterpret_cast<void*>(sharedVariables()[index].start + offset % variableSpacing);
}

}  // extern "C"

namespace __cupbop::check {

void* sharedVariable(size_t size, const char* name) {
  return reinterpret_cast<void*>(sharedVariables().emplace_back(addSharedVariable(size, name).bounds).start);
}

void* guard(void* array, const void* initial, size_t size) {
  memcpy(array, initial, size);
  paintGuards(array, size, guardWord);
  return array;
}

void unguard(void* array, size_t size) { paintGuards(array, size, 0); }

long long outside(const volatile void* array, size_t size, size_t elementSize, long long index) {
  const Range range{uintptr_t(array), uintptr_t(array) + size};
  return runner && runner->reportSubscript(range, elementSize, index, CALLER) ? 0 : index;
}

bool paint(Margin& margin) {
  std::fill(std::begin(margin.__words), std::end(margin.__words), guardWord);
  return true;
}

bool noteWaitingLoop() { return kernelsWait = true; }

void noteReturn(bool leavesKernel) {
  if (runner) runner->noteReturn(leavesKernel);
}

}  // namespace __cupbop::check
