// Reductions over a tile or a coalesced group, whose result every thread gets. Floating-point sums depend on the order
// in which values are combined, so within a warp it is a GPU's.
#ifndef _COOPERATIVE_GROUPS_REDUCE_H
#define _COOPERATIVE_GROUPS_REDUCE_H

#include <cooperative_groups/scan.h>

#ifdef __CUDACC__

namespace cooperative_groups {

template <unsigned Size, class Parent, class Value, class Operator>
__device__ inline Value reduce(const thread_block_tile<Size, Parent>& tile, Value value, Operator combine) {
  const unsigned width = Size < 32 ? Size : 32;
  for (unsigned distance = width / 2; distance > 0; distance >>= 1)
    value = combine(value, __cupbop::device::shuffleXor(tile.__laneMask(), value, distance, width));
  if (Size > 32) {
    __cupbop::device::publish(Size, value, 0);
    value = __cupbop::device::published(Size, 0, value);
    for (unsigned warp = 1; warp < Size / 32; warp++)
      value = combine(value, __cupbop::device::published(Size, warp, value));
    tile.sync();
  }
  return value;
}

template <class Value, class Operator>
__device__ inline Value reduce(const coalesced_group& group, Value value, Operator combine) {
  if (group.num_threads() == 32) return reduce(tiled_partition<32>(group), value, combine);
  return group.shfl(inclusive_scan(group, value, combine), group.num_threads() - 1);
}

// These deliver the result to one of libcu++'s atomics, or to plain memory.

template <class Group, class Atomic, class Value, class Operator>
__device__ inline void reduce_update_async(const Group& group, Atomic&& target, Value value, Operator combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) __cupbop::device::update(target, value, combine);
}

template <class Group, class Atomic, class Value, class Operator>
__device__ inline auto reduce_store_async(const Group& group, Atomic&& target, Value value, Operator combine)
    -> decltype(target.store(value)) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) target.store(value);
}

template <class Group, class Target, class Value, class Operator>
__device__ inline void reduce_store_async(const Group& group, Target* target, Value value, Operator combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0) *target = value;
}

}  // namespace cooperative_groups

#endif

#endif
