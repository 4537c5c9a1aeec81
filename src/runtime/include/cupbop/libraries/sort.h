// Stable sorting of device memory, for Thrust and CUB. Keys and values are gathered into records, which go back and
// forth between two buffers: a byte at a time for a RadixOrder, and by merging for any other order.
#ifndef __CUPBOP_LIBRARIES_SORT_H
#define __CUPBOP_LIBRARIES_SORT_H
#pragma GCC system_header

#include <cupbop/libraries/parallel.h>
#include <cupbop/libraries/radix_order.h>

#include <algorithm>

namespace __cupbop {
namespace library {

// Stands for the values of a sort that has only keys.
struct Nothing {};

template <class Key, class Values> struct Record {
  template <class Keys> Record(Keys keys, Values values, ptrdiff_t i) : key(*(keys + i)), value(*(values + i)) {}

  template <class Keys, class Out> void store(Keys keys, Out values, ptrdiff_t i) const {
    *(keys + i) = key;
    *(values + i) = value;
  }

  Key key;
  ValueOf<Values> value;
};

template <class Key> struct Record<Key, Nothing> {
  template <class Keys> Record(Keys keys, Nothing, ptrdiff_t i) : key(*(keys + i)) {}
  template <class Keys> void store(Keys keys, Nothing, ptrdiff_t i) const { *(keys + i) = key; }

  Key key;
};

template <class Order> struct ByKey {
  template <class Item> bool operator()(const Item& a, const Item& b) const { return order(a.key, b.key); }
  mutable Order order;
};

// One piece for each thread, unless that leaves them too short to be worth it.
inline Pieces piecesToSort(ptrdiff_t count) { return {count, std::max<ptrdiff_t>(count / threadCount() + 1, 8192)}; }

// These leave the result in `records`, which they may swap with `spare`.
template <class Item, class Order>
cudaError_t sortRecords(Queue queue, Scratch<Item>& records, Scratch<Item>& spare, ptrdiff_t count, Order order) {
  const ByKey<Order> less = {order};
  Pieces runs = piecesToSort(count);
  cudaError_t error = forEachPiece(queue, runs, [records, less](size_t, ptrdiff_t start, ptrdiff_t end) {
    std::stable_sort(records.data() + start, records.data() + end, less);
  });
  for (; !error && runs.length < count; runs.length *= 2, std::swap(records, spare))
    error = forEachPiece(queue, Pieces{count, 2 * runs.length}, [=](size_t pair, ptrdiff_t start, ptrdiff_t end) {
      const Item *left = records.data() + start, *middle = records.data() + runs.start(2 * pair + 1), *right = middle;
      for (ptrdiff_t i = start; i < end; i++)
        spare.put(i, right == records.data() + end || (left != middle && !less(*right, *left)) ? *left++ : *right++);
    });
  return error;
}

template <class Item, class Key>
cudaError_t sortRecords(Queue queue, Scratch<Item>& records, Scratch<Item>& spare, ptrdiff_t count,
                        RadixOrder<Key> order) {
  constexpr int digits = 256;
  const Pieces pieces = piecesToSort(count);
  // How many of each digit each piece has, and then where it puts them.
  const Scratch<ptrdiff_t> places(pieces.count() * digits);
  for (int shift = 0; shift < order.width; shift += 8, std::swap(records, spare)) {
    const auto digitOf = [order, shift](const Item& record) {
      return size_t(order.bitsOf(record.key) >> shift) % digits;
    };
    const auto countDigits = [=](size_t piece, ptrdiff_t start, ptrdiff_t end) {
      const auto digit = digitOf;
      ptrdiff_t counts[digits] = {};
      for (const Item *record = &records[start], *last = &records[end]; record < last; record++)
        counts[digit(*record)]++;
      std::copy(counts, counts + digits, &places[piece * digits]);
    };
    const auto assignPlaces = [=] {
      ptrdiff_t next = 0;
      for (int digit = 0; digit < digits; digit++)
        for (size_t piece = 0; piece < pieces.count(); piece++) {
          ptrdiff_t& place = places[piece * digits + digit];
          std::swap(place, next);
          next += place;
        }
    };
    const auto scatter = [=](size_t piece, ptrdiff_t start, ptrdiff_t end) {
      const auto digit = digitOf;
      Item* next[digits];
      for (int i = 0; i < digits; i++) next[i] = &spare[places[piece * digits + i]];
      for (const Item *record = &records[start], *last = &records[end]; record < last; record++)
        ::new (static_cast<void*>(next[digit(*record)]++)) Item(*record);
    };
    cudaError_t error = forEachPiece(queue, pieces, countDigits);
    if (!error) error = enqueueWhole(queue, digits * pieces.count(), assignPlaces);
    if (!error) error = forEachPiece(queue, pieces, scatter);
    if (error) return error;
  }
  return cudaSuccess;
}

// The outputs may be the inputs.
template <class KeysIn, class KeysOut, class ValuesIn, class ValuesOut, class Order>
cudaError_t sort(Queue queue, KeysIn keys, KeysOut sortedKeys, ValuesIn values, ValuesOut sortedValues, ptrdiff_t count,
                 Order order) {
  typedef Record<ValueOf<KeysIn>, ValuesIn> Item;
  Scratch<Item> records(count), spare(count);
  cudaError_t error = forEachIndex(queue, count, [=](ptrdiff_t i) { records.put(i, Item(keys, values, i)); });
  if (!error) error = sortRecords(queue, records, spare, count, order);
  if (error) return error;
  return forEachIndex(queue, count, [=](ptrdiff_t i) { records[i].store(sortedKeys, sortedValues, i); });
}

}  // namespace library
}  // namespace __cupbop

#endif
