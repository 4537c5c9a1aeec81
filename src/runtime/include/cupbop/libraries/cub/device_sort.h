// CUB's device-wide sorts, all of which are stable here. A DoubleBuffer's result goes to its alternate half.
#ifndef __CUPBOP_CUB_DEVICE_SORT_H
#define __CUPBOP_CUB_DEVICE_SORT_H
#pragma GCC system_header

#include <cupbop/libraries/cub/device_reduce.h>
#include <cupbop/libraries/sort.h>

namespace cub {
namespace detail {

using library::Nothing;

// From where a sort reads, and where it writes.
template <class In, class Out> struct Ends {
  In in;
  Out out;
  Ends from(ptrdiff_t start) const { return {in + start, out + start}; }
};

template <> struct Ends<Nothing, Nothing> {
  Nothing in, out;
  Ends from(ptrdiff_t) const { return *this; }
};

typedef Ends<Nothing, Nothing> NoValues;

template <class In, class Out> Ends<In, Out> between(In in, Out out) { return {in, out}; }

template <class T> Ends<T*, T*> flip(DoubleBuffer<T>& buffer) {
  buffer.selector ^= 1;
  return {buffer.Alternate(), buffer.Current()};
}

struct Whole {
  ptrdiff_t count;

  template <class Keys, class Values, class Order>
  cudaError_t sort(cudaStream_t stream, Keys keys, Values values, Order order) const {
    return library::sort(queue(stream), keys.in, keys.out, values.in, values.out, count, order);
  }
};

// Each segment's sort is work within work, and so runs on the spot.
template <class Starts, class Stops> struct Segments {
  ptrdiff_t count;
  Starts starts;
  Stops stops;

  template <class Keys, class Values, class Order>
  cudaError_t sort(cudaStream_t stream, Keys keys, Values values, Order order) const {
    return forEachSegment(stream, count, starts, stops, [=](ptrdiff_t, ptrdiff_t start, ptrdiff_t end) {
      if (start < end) Whole{end - start}.sort(stream, keys.from(start), values.from(start), order);
    });
  }
};

template <class Starts, class Stops> Segments<Starts, Stops> segmentsOf(ptrdiff_t count, Starts starts, Stops stops) {
  return {count, starts, stops};
}

}  // namespace detail

// The four forms of a sort of numbers. `extent` says what is sorted, and `order` how.
#define __CUPBOP_SORTS(OfKeys, OfPairs, types, parameters, extent, order)                                            \
  template <class Key __CUPBOP_UNWRAP types>                                                                         \
  __CUPBOP_ALGORITHM(OfKeys, const Key* in, Key* out, __CUPBOP_UNWRAP parameters) {                                  \
    __CUPBOP_UNLESS_ASKED(extent.sort(stream, detail::between(in, out), detail::NoValues(), order));                 \
  }                                                                                                                  \
  template <class Key __CUPBOP_UNWRAP types>                                                                         \
  __CUPBOP_ALGORITHM(OfKeys, DoubleBuffer<Key>& keys, __CUPBOP_UNWRAP parameters) {                                  \
    __CUPBOP_UNLESS_ASKED(extent.sort(stream, detail::flip(keys), detail::NoValues(), order));                       \
  }                                                                                                                  \
  template <class Key, class Value __CUPBOP_UNWRAP types>                                                            \
  __CUPBOP_ALGORITHM(OfPairs, const Key* in, Key* out, const Value* values, Value* valuesOut,                        \
                     __CUPBOP_UNWRAP parameters) {                                                                   \
    __CUPBOP_UNLESS_ASKED(extent.sort(stream, detail::between(in, out), detail::between(values, valuesOut), order)); \
  }                                                                                                                  \
  template <class Key, class Value __CUPBOP_UNWRAP types>                                                            \
  __CUPBOP_ALGORITHM(OfPairs, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values, __CUPBOP_UNWRAP parameters) {    \
    __CUPBOP_UNLESS_ASKED(extent.sort(stream, detail::flip(keys), detail::flip(values), order));                     \
  }

#define __CUPBOP_BOTH_WAYS(Sort, types, parameters, extent, bits)                        \
  __CUPBOP_SORTS(Sort##Keys, Sort##Pairs, types, parameters, extent,                     \
                 (detail::library::RadixOrder<Key>(false __CUPBOP_UNWRAP bits)))         \
  __CUPBOP_SORTS(Sort##KeysDescending, Sort##PairsDescending, types, parameters, extent, \
                 (detail::library::RadixOrder<Key>(true __CUPBOP_UNWRAP bits)))
#define __CUPBOP_BITS int firstBit = 0, int endBit = 8 * sizeof(Key)

struct DeviceRadixSort {
  __CUPBOP_BOTH_WAYS(Sort, (), (ptrdiff_t count, __CUPBOP_BITS), detail::Whole{count}, (, firstBit, endBit))
};

struct DeviceSegmentedRadixSort {
  __CUPBOP_BOTH_WAYS(Sort, (, class Starts, class Ends), (ptrdiff_t, __CUPBOP_SEGMENTS, __CUPBOP_BITS),
                     detail::segmentsOf(segments, starts, ends), (, firstBit, endBit))
};

struct DeviceSegmentedSort {
  __CUPBOP_BOTH_WAYS(Sort, (, class Starts, class Ends), (ptrdiff_t, __CUPBOP_SEGMENTS),
                     detail::segmentsOf(segments, starts, ends), ())
  __CUPBOP_BOTH_WAYS(StableSort, (, class Starts, class Ends), (ptrdiff_t, __CUPBOP_SEGMENTS),
                     detail::segmentsOf(segments, starts, ends), ())
};

#undef __CUPBOP_BITS
#undef __CUPBOP_BOTH_WAYS
#undef __CUPBOP_SORTS

struct DeviceMergeSort {
#define __CUPBOP_SORTS(Sort)                                                                                      \
  template <class In, class Out, class Order>                                                                     \
  __CUPBOP_ALGORITHM(Sort##KeysCopy, In in, Out out, ptrdiff_t count, Order less) {                               \
    __CUPBOP_UNLESS_ASKED(detail::Whole{count}.sort(stream, detail::between(in, out), detail::NoValues(), less)); \
  }                                                                                                               \
  template <class Keys, class Order> __CUPBOP_ALGORITHM(Sort##Keys, Keys keys, ptrdiff_t count, Order less) {     \
    return SortKeysCopy(storage, bytes, keys, keys, count, less, stream);                                         \
  }                                                                                                               \
  template <class Keys, class Values, class Order>                                                                \
  __CUPBOP_ALGORITHM(Sort##Pairs, Keys keys, Values values, ptrdiff_t count, Order less) {                        \
    __CUPBOP_UNLESS_ASKED(                                                                                        \
        detail::Whole{count}.sort(stream, detail::between(keys, keys), detail::between(values, values), less));   \
  }
  __CUPBOP_SORTS(Sort)
  __CUPBOP_SORTS(StableSort)
#undef __CUPBOP_SORTS
};

}  // namespace cub

#endif
