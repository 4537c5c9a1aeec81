// Prefix sums over a tile or a coalesced group, by doubling the distance. A tile larger than a warp scans each warp,
// then adds the totals of the warps before. The exclusive scan gives the first thread a zero.
#ifndef _COOPERATIVE_GROUPS_SCAN_H
#define _COOPERATIVE_GROUPS_SCAN_H

#include <cooperative_groups.h>

#ifdef __CUDACC__

#include <cupbop/device/groups/operators.h>

namespace __cupbop {
namespace device {

template <class Group, class Value, class Operator>
__device__ inline Value scanInWarp(const Group& group, Value value, Operator combine) {
  for (unsigned distance = 1; distance < group.num_threads(); distance *= 2) {
    Value earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(value, earlier);
  }
  return value;
}

// Each thread gets the value of the rank before.
template <class Group, class Value> __device__ inline Value shiftInWarp(const Group& group, Value value) {
  Value earlier = group.shfl_up(value, 1);
  return group.thread_rank() == 0 ? Value() : earlier;
}

// Combines a value into one of libcu++'s atomics, and returns what that held.
template <class Atomic, class Value, class Operator>
__device__ inline Value update(Atomic& target, Value value, Operator combine) {
  Value old = target.load();
  while (!target.compare_exchange_weak(old, combine(old, value))) continue;
  return old;
}

// The last thread combines the group's total into the atomic, and all get what that held.
template <class Group, class Atomic, class Value, class Operator>
__device__ inline Value updateWithLast(const Group& group, Atomic& target, Value inclusive, Operator combine) {
  const unsigned last = group.num_threads() - 1;
  return group.shfl(group.thread_rank() == last ? update(target, inclusive, combine) : inclusive, last);
}

}  // namespace device
}  // namespace __cupbop

namespace cooperative_groups {

template <class Value, class Operator>
__device__ inline Value inclusive_scan(const coalesced_group& group, Value value, Operator combine) {
  return __cupbop::device::scanInWarp(group, value, combine);
}

template <class Value, class Operator>
__device__ inline Value exclusive_scan(const coalesced_group& group, Value value, Operator combine) {
  return __cupbop::device::shiftInWarp(group, inclusive_scan(group, value, combine));
}

template <unsigned Size, class Parent, class Value, class Operator>
__device__ inline Value inclusive_scan(const thread_block_tile<Size, Parent>& tile, Value value, Operator combine) {
  value = __cupbop::device::scanInWarp(tiled_partition<(Size < 32 ? Size : 32)>(tile), value, combine);
  if (Size > 32) {
    __cupbop::device::publish(Size, value, 31);
    for (unsigned warp = tile.thread_rank() / 32; warp > 0; warp--)
      value = combine(value, __cupbop::device::published(Size, warp - 1, value));
    tile.sync();
  }
  return value;
}

template <unsigned Size, class Parent, class Value, class Operator>
__device__ inline Value exclusive_scan(const thread_block_tile<Size, Parent>& tile, Value value, Operator combine) {
  Value inclusive = inclusive_scan(tile, value, combine);
  value = __cupbop::device::shiftInWarp(tiled_partition<(Size < 32 ? Size : 32)>(tile), inclusive);
  if (Size > 32) {
    unsigned rank = tile.thread_rank();
    __cupbop::device::publish(Size, inclusive, 31);
    if (rank > 0 && rank % 32 == 0) value = __cupbop::device::published(Size, rank / 32 - 1, value);
    tile.sync();
  }
  return value;
}

template <class Group, class Value> __device__ inline Value inclusive_scan(const Group& group, Value value) {
  return inclusive_scan(group, value, plus<Value>());
}

template <class Group, class Value> __device__ inline Value exclusive_scan(const Group& group, Value value) {
  return exclusive_scan(group, value, plus<Value>());
}

// These go on from what an atomic holds, and leave it the total.

template <class Group, class Atomic, class Value, class Operator = plus<Value>>
__device__ inline Value inclusive_scan_update(const Group& group, Atomic&& target, Value value,
                                              Operator combine = Operator()) {
  const Value inclusive = inclusive_scan(group, value, combine);
  return combine(__cupbop::device::updateWithLast(group, target, inclusive, combine), inclusive);
}

template <class Group, class Atomic, class Value, class Operator = plus<Value>>
__device__ inline Value exclusive_scan_update(const Group& group, Atomic&& target, Value value,
                                              Operator combine = Operator()) {
  const Value before = exclusive_scan(group, value, combine);
  const Value old = __cupbop::device::updateWithLast(group, target, inclusive_scan(group, value, combine), combine);
  return group.thread_rank() == 0 ? old : combine(old, before);
}

}  // namespace cooperative_groups

#endif

#endif
