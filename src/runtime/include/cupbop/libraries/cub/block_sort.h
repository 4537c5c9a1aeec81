// Stable sorts among the threads of a block. Items stay with their threads, and only their places change: in each round
// the keys are written to their places, and each finds its place in the merge of two runs by a binary search.
#ifndef __CUPBOP_CUB_BLOCK_SORT_H
#define __CUPBOP_CUB_BLOCK_SORT_H
#pragma GCC system_header

#include <cupbop/libraries/cub/movement.h>
#include <cupbop/libraries/radix_order.h>

namespace cub {

template <class Key, int DimX, int Items, class Value = NullType, int DimY = 1, int DimZ = 1> class BlockMergeSort {
  typedef detail::Threads<DimX, DimY, DimZ> Threads;
  typedef BlockExchange<Key, DimX, Items, false, DimY, DimZ> KeyExchange;
  typedef BlockExchange<Value, DimX, Items, false, DimY, DimZ> ValueExchange;

 public:
  union TempStorage {
    typename KeyExchange::TempStorage keys;
    typename ValueExchange::TempStorage values;
  };

  __CUPBOP_CONSTRUCTORS(BlockMergeSort)

#define __CUPBOP_SORTS(Sort)                                                                                          \
  template <class Order> __device__ void Sort(Key(&keys)[Items], Order less) {                                        \
    sort(keys, nullptr, less, size, false);                                                                           \
  }                                                                                                                   \
  template <class Order> __device__ void Sort(Key(&keys)[Items], Order less, int valid, Key) {                        \
    sort(keys, nullptr, less, valid, false);                                                                          \
  }                                                                                                                   \
  template <class Order> __device__ void Sort(Key(&keys)[Items], Value(&values)[Items], Order less) {                 \
    sort(keys, &values, less, size, false);                                                                           \
  }                                                                                                                   \
  template <class Order> __device__ void Sort(Key(&keys)[Items], Value(&values)[Items], Order less, int valid, Key) { \
    sort(keys, &values, less, valid, false);                                                                          \
  }
  __CUPBOP_SORTS(Sort)
  __CUPBOP_SORTS(StableSort)
#undef __CUPBOP_SORTS

 protected:
  static constexpr int size = DimX * DimY * DimZ * Items;

  // Items past the first `valid` keep their places.
  template <class Order>
  __device__ void sort(Key (&keys)[Items], Value (*values)[Items], Order less, int valid, bool toStriped) {
    int places[Items];
    for (int i = 0; i < Items; i++) places[i] = Threads::own() * Items + i;
    for (int run = 1; run < size; run *= 2) {
      for (int i = 0; i < Items; i++) storage_.keys.items[places[i]].Alias() = keys[i];
      __syncthreads();
      for (int i = 0; i < Items; i++)
        if (places[i] < valid) places[i] = mergedPlace(keys[i], places[i], run, less, valid < size ? valid : size);
      __syncthreads();
    }
    scatter(KeyExchange(storage_.keys), keys, places, toStriped);
    if (values) scatter(ValueExchange(storage_.values), *values, places, toStriped);
  }

 private:
  // Among equal keys, those of the left run come first.
  template <class Order> __device__ int mergedPlace(const Key& key, int place, int run, Order less, int valid) {
    const bool isRight = place & run;
    const int other = (place & -run) ^ run;
    int ahead = 0;
    for (int step = run; step > 0; step /= 2) {
      const int probe = other + ahead + step - 1;
      if (ahead + step > run || probe >= valid) continue;
      const Key rival = storage_.keys.items[probe].Alias();
      if (isRight ? !less(key, rival) : less(rival, key)) ahead += step;
    }
    return (place & ~run) + ahead;
  }

  template <class Exchange, class T>
  __device__ static void scatter(Exchange exchange, T (&items)[Items], int (&places)[Items], bool toStriped) {
    if (toStriped)
      exchange.ScatterToStriped(items, places);
    else
      exchange.ScatterToBlocked(items, places);
    __syncthreads();
  }
};

template <class Key, int DimX, int Items, class Value = NullType, int = 4, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, cudaSharedMemConfig = cudaSharedMemBankSizeFourByte, int DimY = 1,
          int DimZ = 1, int = 0>
class BlockRadixSort : BlockMergeSort<Key, DimX, Items, Value, DimY, DimZ> {
  typedef BlockMergeSort<Key, DimX, Items, Value, DimY, DimZ> Merging;
  typedef __cupbop::library::RadixOrder<Key> Order;

 public:
  typedef typename Merging::TempStorage TempStorage;

  __device__ BlockRadixSort() {}
  __device__ BlockRadixSort(TempStorage& storage) : Merging(storage) {}

#define __CUPBOP_SORTS(Sort, descends, toStriped)                                                                  \
  __device__ void Sort(Key(&keys)[Items], int firstBit = 0, int endBit = 8 * sizeof(Key)) {                        \
    this->sort(keys, nullptr, Order(descends, firstBit, endBit), Merging::size, toStriped);                        \
  }                                                                                                                \
  __device__ void Sort(Key(&keys)[Items], Value(&values)[Items], int firstBit = 0, int endBit = 8 * sizeof(Key)) { \
    this->sort(keys, &values, Order(descends, firstBit, endBit), Merging::size, toStriped);                        \
  }
  __CUPBOP_SORTS(Sort, false, false)
  __CUPBOP_SORTS(SortDescending, true, false)
  __CUPBOP_SORTS(SortBlockedToStriped, false, true)
  __CUPBOP_SORTS(SortDescendingBlockedToStriped, true, true)
#undef __CUPBOP_SORTS
};

}  // namespace cub

#endif
