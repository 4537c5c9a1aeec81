// Reductions and scans among the lanes of a warp. They combine lanes at distances 1, 2, 4 and so on, as NVIDIA's do.
#ifndef __CUPBOP_CUB_WARP_H
#define __CUPBOP_CUB_WARP_H
#pragma GCC system_header

#include <cupbop/libraries/cub/basics.h>

namespace cub {

template <class T, int LaneCount = 32, int = 0> class WarpReduce {
  typedef detail::Lanes<LaneCount> Lanes;

 public:
  struct TempStorage {};

  __device__ WarpReduce(TempStorage&) {}

  template <class Operator> __device__ T Reduce(T value, Operator combine, int valid = LaneCount) {
    for (int distance = 1; distance < LaneCount; distance *= 2) {
      const T other = __cupbop::device::shuffleDown(Lanes::mask(), value, distance, Lanes::width);
      if (Lanes::own() + distance < (valid < LaneCount ? valid : LaneCount)) value = combine(value, other);
    }
    return value;
  }

  template <class Flag, class Operator> __device__ T TailSegmentedReduce(T value, Flag isTail, Operator combine) {
    return Reduce(value, combine, nextFlagged(isTail, 0) + 1);
  }

  template <class Flag, class Operator> __device__ T HeadSegmentedReduce(T value, Flag isHead, Operator combine) {
    return Reduce(value, combine, nextFlagged(isHead, 1));
  }

  __device__ T Sum(T value, int valid = LaneCount) { return Reduce(value, cub::Sum(), valid); }
  __device__ T Max(T value, int valid = LaneCount) { return Reduce(value, cub::Max(), valid); }
  __device__ T Min(T value, int valid = LaneCount) { return Reduce(value, cub::Min(), valid); }

  template <class Flag> __device__ T TailSegmentedSum(T value, Flag isTail) {
    return TailSegmentedReduce(value, isTail, cub::Sum());
  }

  template <class Flag> __device__ T HeadSegmentedSum(T value, Flag isHead) {
    return HeadSegmentedReduce(value, isHead, cub::Sum());
  }

 private:
  // The first lane with its flag set that is at least so far above this one, or LaneCount.
  __device__ static int nextFlagged(bool flag, int distance) {
    const unsigned flags = (__ballot_sync(Lanes::mask(), flag) & Lanes::mask()) >> LaneId() >> distance;
    return flags ? Lanes::own() + distance + __ffs(flags) - 1 : LaneCount;
  }
};

template <class T, int LaneCount = 32, int = 0> class WarpScan {
  typedef detail::Lanes<LaneCount> Lanes;

 public:
  struct TempStorage {};

  __device__ WarpScan(TempStorage&) {}

  __device__ T Broadcast(T value, unsigned lane) { return ShuffleIndex<Lanes::width>(value, lane, Lanes::mask()); }

  template <class Operator> __device__ void InclusiveScan(T value, T& inclusive, Operator combine) {
    for (int distance = 1; distance < LaneCount; distance *= 2) {
      const T other = __cupbop::device::shuffleUp(Lanes::mask(), value, distance, Lanes::width);
      if (Lanes::own() >= distance) value = combine(other, value);
    }
    inclusive = value;
  }

  // The first lane's exclusive result is undefined.
  template <class Operator> __device__ void Scan(T value, T& inclusive, T& exclusive, Operator combine) {
    InclusiveScan(value, inclusive, combine);
    exclusive = __cupbop::device::shuffleUp(Lanes::mask(), inclusive, 1, Lanes::width);
  }

  template <class Operator> __device__ void Scan(T value, T& inclusive, T& exclusive, T initial, Operator combine) {
    Scan(value, inclusive, exclusive, combine);
    inclusive = combine(initial, inclusive);
    exclusive = Lanes::own() == 0 ? initial : T(combine(initial, exclusive));
  }

  template <class Operator> __device__ void InclusiveScan(T value, T& inclusive, Operator combine, T& total) {
    InclusiveScan(value, inclusive, combine);
    total = Broadcast(inclusive, LaneCount - 1);
  }

  template <class Operator> __device__ void ExclusiveScan(T value, T& exclusive, Operator combine, T& total) {
    Scan(value, value, exclusive, combine);
    total = Broadcast(value, LaneCount - 1);
  }

  template <class Operator>
  __device__ void ExclusiveScan(T value, T& exclusive, T initial, Operator combine, T& total) {
    ExclusiveScan(value, exclusive, combine, total);
    exclusive = Lanes::own() == 0 ? initial : T(combine(initial, exclusive));
  }

  template <class Operator> __device__ void ExclusiveScan(T value, T& exclusive, Operator combine) {
    Scan(value, value, exclusive, combine);
  }

  template <class Operator> __device__ void ExclusiveScan(T value, T& exclusive, T initial, Operator combine) {
    Scan(value, value, exclusive, initial, combine);
  }

  __device__ void InclusiveSum(T value, T& inclusive) { InclusiveScan(value, inclusive, Sum()); }
  __device__ void InclusiveSum(T value, T& inclusive, T& total) { InclusiveScan(value, inclusive, Sum(), total); }
  __device__ void ExclusiveSum(T value, T& exclusive) { ExclusiveScan(value, exclusive, T(), Sum()); }
  __device__ void ExclusiveSum(T value, T& exclusive, T& total) { ExclusiveScan(value, exclusive, T(), Sum(), total); }
};

}  // namespace cub

#endif
