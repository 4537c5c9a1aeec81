// Reductions and scans among the threads of a block: within each warp, and then over the warps' totals in shared
// memory. The choice of algorithm is a GPU's concern, and changes nothing.
#ifndef __CUPBOP_CUB_BLOCK_SCAN_H
#define __CUPBOP_CUB_BLOCK_SCAN_H
#pragma GCC system_header

#include <cupbop/libraries/cub/warp.h>

// A collective that is given no storage has its own.
#define __CUPBOP_CONSTRUCTORS(Collective)                            \
  __device__ Collective(TempStorage& storage) : storage_(storage) {} \
  __device__ Collective() : storage_(ownStorage()) {}                \
                                                                     \
 private:                                                            \
  __device__ static TempStorage& ownStorage() {                      \
    __shared__ TempStorage storage;                                  \
    return storage;                                                  \
  }                                                                  \
  TempStorage & storage_;                                            \
                                                                     \
 public:

namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
  BLOCK_REDUCE_WARP_REDUCTIONS_NONDETERMINISTIC
};

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

// Only the first thread gets the result.
template <class T, int DimX, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int DimY = 1, int DimZ = 1, int = 0>
class BlockReduce {
  typedef detail::Threads<DimX, DimY, DimZ> Threads;

 public:
  struct TempStorage {
    Uninitialized<T> totals[Threads::warps];
  };

  __CUPBOP_CONSTRUCTORS(BlockReduce)

  template <class Operator> __device__ T Reduce(T value, Operator combine, int valid = DimX * DimY * DimZ) {
    const int thread = Threads::own(), count = valid < Threads::count ? valid : Threads::count;
    typename WarpReduce<T>::TempStorage none;
    value = WarpReduce<T>(none).Reduce(value, combine, count - thread / 32 * 32);
    if (thread % 32 == 0) storage_.totals[thread / 32].Alias() = value;
    __syncthreads();
    if (thread == 0)
      for (int warp = 1; warp * 32 < count; warp++) value = combine(value, storage_.totals[warp].Alias());
    return value;
  }

  template <int Items, class Operator> __device__ T Reduce(T (&items)[Items], Operator combine) {
    return Reduce(detail::reduceItems<Items>(items, combine), combine);
  }

  __device__ T Sum(T value, int valid = DimX * DimY * DimZ) { return Reduce(value, cub::Sum(), valid); }
  template <int Items> __device__ T Sum(T (&items)[Items]) { return Reduce(items, cub::Sum()); }
};

template <class T, int DimX, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int DimY = 1, int DimZ = 1, int = 0>
class BlockScan {
  typedef detail::Threads<DimX, DimY, DimZ> Threads;

 public:
  struct TempStorage {
    Uninitialized<T> totals[Threads::warps], prefix;
  };

  __CUPBOP_CONSTRUCTORS(BlockScan)

// Each form of scan, for one item a thread and for an array of them.
#define __CUPBOP_FORM(name, isInclusive, templateParameters, parameters, start)    \
  template <class Unused = void __CUPBOP_UNWRAP templateParameters>                \
  __device__ void name(T in, T& out __CUPBOP_UNWRAP parameters) {                  \
    scan<1, isInclusive>(&in, &out, __CUPBOP_UNWRAP start);                        \
  }                                                                                \
  template <int Items __CUPBOP_UNWRAP templateParameters>                          \
  __device__ void name(T(&in)[Items], T(&out)[Items] __CUPBOP_UNWRAP parameters) { \
    scan<Items, isInclusive>(in, out, __CUPBOP_UNWRAP start);                      \
  }
#define __CUPBOP_FORMS(Kind, isInclusive, startOfSum)                                                                  \
  __CUPBOP_FORM(Kind##Sum, isInclusive, (), (), (Sum(), startOfSum(nullptr)))                                          \
  __CUPBOP_FORM(Kind##Sum, isInclusive, (), (, T & total), (Sum(), startOfSum(&total)))                                \
  __CUPBOP_FORM(Kind##Sum, isInclusive, (, class Callback), (, Callback & callback),                                   \
                (Sum(), FromCallback<Callback>{callback, storage_}))                                                   \
  __CUPBOP_FORM(Kind##Scan, isInclusive, (, class Operator), (, Operator combine), (combine, bare(nullptr)))           \
  __CUPBOP_FORM(Kind##Scan, isInclusive, (, class Operator), (, Operator combine, T & total), (combine, bare(&total))) \
  __CUPBOP_FORM(Kind##Scan, isInclusive, (, class Operator, class Callback),                                           \
                (, Operator combine, Callback & callback), (combine, FromCallback<Callback>{callback, storage_}))      \
  __CUPBOP_FORM(Kind##Scan, isInclusive, (, class Operator), (, T initial, Operator combine),                          \
                (combine, FromValue{initial, nullptr}))                                                                \
  __CUPBOP_FORM(Kind##Scan, isInclusive, (, class Operator), (, T initial, Operator combine, T & total),               \
                (combine, FromValue{initial, &total}))

 private:
  // What comes before the block's first item. Each is told the block's total.
  struct Bare {
    static constexpr bool exists = false;
    __device__ T operator()(T all) const { return total ? *total = all : all; }
    T* total;
  };

  struct FromValue {
    static constexpr bool exists = true;
    __device__ T operator()(T all) const { return Bare{total}(all), initial; }
    T initial;
    T* total;
  };

  // The first warp calls it, and the first thread's answer counts.
  template <class Callback> struct FromCallback {
    static constexpr bool exists = true;
    __device__ T operator()(T all) const {
      if (Threads::own() < 32) all = callback(all);
      if (Threads::own() == 0) storage.prefix.Alias() = all;
      __syncthreads();
      return storage.prefix.Alias();
    }
    Callback& callback;
    TempStorage& storage;
  };

  __device__ static Bare bare(T* total) { return {total}; }
  __device__ static FromValue fromZero(T* total) { return {T(), total}; }

  template <int Items, bool isInclusive, class Operator, class Start>
  __device__ void scan(const T* in, T* out, Operator combine, Start start) {
    const int thread = Threads::own();
    T inWarp = detail::reduceItems<Items>(in, combine), before = inWarp;
    typename WarpScan<T>::TempStorage none;
    WarpScan<T>(none).Scan(inWarp, inWarp, before, combine);
    if (thread % 32 == 31 || thread == Threads::count - 1) storage_.totals[thread / 32].Alias() = inWarp;
    __syncthreads();
    T total = storage_.totals[0].Alias();
    for (int warp = 1; warp < Threads::warps; warp++) {
      if (warp == thread / 32) before = thread % 32 == 0 ? total : T(combine(total, before));
      total = combine(total, storage_.totals[warp].Alias());
    }
    // Programs that scan twice with no barrier between work with NVIDIA's.
    __syncthreads();
    const T first = start(total);
    if (Start::exists) before = thread == 0 ? first : T(combine(first, before));
    for (int i = 0; i < Items; i++) {
      const T next = Start::exists || thread > 0 || i > 0 ? T(combine(before, in[i])) : in[i];
      out[i] = isInclusive ? next : before;
      before = next;
    }
  }

 public:
  __CUPBOP_FORMS(Inclusive, true, bare)
  __CUPBOP_FORMS(Exclusive, false, fromZero)

#undef __CUPBOP_FORMS
#undef __CUPBOP_FORM
};

}  // namespace cub

#endif
