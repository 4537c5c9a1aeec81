// Moving items among the threads of a block or warp, and between them and memory. In the blocked arrangement each
// thread has a run of consecutive items, and in the striped one it has every so-manyth.
#ifndef __CUPBOP_CUB_MOVEMENT_H
#define __CUPBOP_CUB_MOVEMENT_H
#pragma GCC system_header

#include <cupbop/libraries/cub/block_scan.h>

namespace cub {

// All but the striped algorithm give the blocked arrangement, and differ only in how a GPU gets there.
#define __CUPBOP_ALGORITHMS(Name, prefix) \
  enum Name {                             \
    prefix##_DIRECT,                      \
    prefix##_STRIPED,                     \
    prefix##_VECTORIZE,                   \
    prefix##_TRANSPOSE,                   \
    prefix##_WARP_TRANSPOSE,              \
    prefix##_WARP_TRANSPOSE_TIMESLICED    \
  };
__CUPBOP_ALGORITHMS(BlockLoadAlgorithm, BLOCK_LOAD)
__CUPBOP_ALGORITHMS(BlockStoreAlgorithm, BLOCK_STORE)
__CUPBOP_ALGORITHMS(WarpLoadAlgorithm, WARP_LOAD)
__CUPBOP_ALGORITHMS(WarpStoreAlgorithm, WARP_STORE)
#undef __CUPBOP_ALGORITHMS

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

// `place` is the position of item i of `thread`.
#define __CUPBOP_DIRECT(Arrangement, leadingParameters, place)                                             \
  template <leadingParameters class T, int Items, class In>                                                \
  __device__ void LoadDirect##Arrangement(int thread, In in, T(&items)[Items]) {                           \
    for (int i = 0; i < Items; i++) items[i] = in[place];                                                  \
  }                                                                                                        \
  template <leadingParameters class T, int Items, class In>                                                \
  __device__ void LoadDirect##Arrangement(int thread, In in, T(&items)[Items], int valid) {                \
    for (int i = 0; i < Items; i++)                                                                        \
      if (place < valid) items[i] = in[place];                                                             \
  }                                                                                                        \
  template <leadingParameters class T, int Items, class In, class Filler>                                  \
  __device__ void LoadDirect##Arrangement(int thread, In in, T(&items)[Items], int valid, Filler filler) { \
    for (int i = 0; i < Items; i++) items[i] = place < valid ? T(in[place]) : T(filler);                   \
  }                                                                                                        \
  template <leadingParameters class T, int Items, class Out>                                               \
  __device__ void StoreDirect##Arrangement(int thread, Out out, T(&items)[Items]) {                        \
    for (int i = 0; i < Items; i++) out[place] = items[i];                                                 \
  }                                                                                                        \
  template <leadingParameters class T, int Items, class Out>                                               \
  __device__ void StoreDirect##Arrangement(int thread, Out out, T(&items)[Items], int valid) {             \
    for (int i = 0; i < Items; i++)                                                                        \
      if (place < valid) out[place] = items[i];                                                            \
  }
#define __CUPBOP_THREADS int ThreadCount,
__CUPBOP_DIRECT(Blocked, , thread* Items + i)
__CUPBOP_DIRECT(Striped, __CUPBOP_THREADS, i* ThreadCount + thread)
__CUPBOP_DIRECT(WarpStriped, , (thread / 32 * Items + i) * 32 + thread % 32)
#undef __CUPBOP_THREADS
#undef __CUPBOP_DIRECT

// A transposing algorithm has a barrier on a GPU, which programs may lean on.
#define __CUPBOP_MOVER(Name, Move, Group, size, parameters)                    \
  template <class T, __CUPBOP_UNWRAP parameters, int = 0> struct Name {        \
    struct TempStorage {};                                                     \
    __device__ Name() {}                                                       \
    __device__ Name(TempStorage&) {}                                           \
                                                                               \
    template <class Memory, class... Limits>                                   \
    __device__ void Move(Memory memory, T (&items)[Items], Limits... limits) { \
      if (int(Algorithm) >= BLOCK_LOAD_TRANSPOSE) Group::sync();               \
      if (int(Algorithm) == BLOCK_LOAD_STRIPED)                                \
        Move##DirectStriped<size>(Group::own(), memory, items, limits...);     \
      else                                                                     \
        Move##DirectBlocked(Group::own(), memory, items, limits...);           \
      if (int(Algorithm) >= BLOCK_LOAD_TRANSPOSE) Group::sync();               \
    }                                                                          \
  };
#define __CUPBOP_BLOCK detail::Threads<DimX, DimY, DimZ>
#define __CUPBOP_MOVERS(Move, MOVE)                                                                                \
  __CUPBOP_MOVER(                                                                                                  \
      Block##Move, Move, __CUPBOP_BLOCK, DimX* DimY* DimZ,                                                         \
      (int DimX, int Items, Block##Move##Algorithm Algorithm = BLOCK_##MOVE##_DIRECT, int DimY = 1, int DimZ = 1)) \
  __CUPBOP_MOVER(Warp##Move, Move, detail::Lanes<LaneCount>, LaneCount,                                            \
                 (int Items, Warp##Move##Algorithm Algorithm = WARP_##MOVE##_DIRECT, int LaneCount = 32))
__CUPBOP_MOVERS(Load, LOAD)
__CUPBOP_MOVERS(Store, STORE)
#undef __CUPBOP_MOVERS
#undef __CUPBOP_BLOCK
#undef __CUPBOP_MOVER

template <class T, int DimX, int Items, bool = false, int DimY = 1, int DimZ = 1, int = 0> class BlockExchange {
  typedef detail::Threads<DimX, DimY, DimZ> Threads;

 public:
  struct TempStorage {
    Uninitialized<T> items[DimX * DimY * DimZ * Items];
  };

  __CUPBOP_CONSTRUCTORS(BlockExchange)

#define __CUPBOP_EXCHANGE(Source, Target)                                                          \
  template <class Out> __device__ void Source##To##Target(const T(&in)[Items], Out(&out)[Items]) { \
    int places[Items];                                                                             \
    for (int i = 0; i < Items; i++) places[i] = place##Source(i);                                  \
    ScatterTo##Target(in, out, places);                                                            \
  }                                                                                                \
  __device__ void Source##To##Target(T(&items)[Items]) { Source##To##Target(items, items); }
#define __CUPBOP_SCATTER(Target)                                                                      \
  template <class Out, class Place>                                                                   \
  __device__ void ScatterTo##Target(const T(&in)[Items], Out(&out)[Items], Place(&places)[Items]) {   \
    for (int i = 0; i < Items; i++) storage_.items[places[i]].Alias() = in[i];                        \
    __syncthreads();                                                                                  \
    for (int i = 0; i < Items; i++) out[i] = storage_.items[place##Target(i)].Alias();                \
  }                                                                                                   \
  template <class Place> __device__ void ScatterTo##Target(T(&items)[Items], Place(&places)[Items]) { \
    ScatterTo##Target(items, items, places);                                                          \
  }
  __CUPBOP_SCATTER(Blocked)
  __CUPBOP_SCATTER(Striped)
  __CUPBOP_SCATTER(WarpStriped)
  __CUPBOP_EXCHANGE(Blocked, Striped)
  __CUPBOP_EXCHANGE(Striped, Blocked)
  __CUPBOP_EXCHANGE(Blocked, WarpStriped)
  __CUPBOP_EXCHANGE(WarpStriped, Blocked)
#undef __CUPBOP_SCATTER
#undef __CUPBOP_EXCHANGE

 private:
  __device__ static int placeBlocked(int i) { return Threads::own() * Items + i; }
  __device__ static int placeStriped(int i) { return i * Threads::count + Threads::own(); }
  __device__ static int placeWarpStriped(int i) {
    const int width = Threads::count < 32 ? Threads::count : 32;
    return (Threads::own() / width * Items + i) * width + Threads::own() % width;
  }
};

template <class T, int DimX, int Items, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT, int DimY = 1,
          int DimZ = 1, int = 0>
class BlockHistogram {
  typedef detail::Threads<DimX, DimY, DimZ> Threads;

 public:
  struct TempStorage {};

  __device__ BlockHistogram() {}
  __device__ BlockHistogram(TempStorage&) {}

  template <class Counter> __device__ void InitHistogram(Counter* counts) {
    for (int bin = Threads::own(); bin < Bins; bin += Threads::count) counts[bin] = 0;
  }

  template <class Counter> __device__ void Composite(T (&items)[Items], Counter* counts) {
    __syncthreads();
    for (int i = 0; i < Items; i++) atomicAdd(counts + items[i], Counter(1));
    __syncthreads();
  }

  template <class Counter> __device__ void Histogram(T (&items)[Items], Counter* counts) {
    InitHistogram(counts);
    Composite(items, counts);
  }
};

}  // namespace cub

#endif
