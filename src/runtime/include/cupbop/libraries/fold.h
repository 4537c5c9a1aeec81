// What one thread does with a stretch of elements: their total, their scan, and the runs of equal keys among them.
// A GPU combines elements in a tree, so that a long sum of floats loses little, and here long stretches are halved too.
// As there, each element is first converted to the type that the sum is kept in.
#ifndef __CUPBOP_LIBRARIES_FOLD_H
#define __CUPBOP_LIBRARIES_FOLD_H
#pragma GCC system_header

#include <stddef.h>

#include <iterator>
#include <type_traits>
#include <utility>

namespace __cupbop {
namespace library {

template <class Iterator> using ValueOf = typename std::iterator_traits<Iterator>::value_type;

template <class In> ValueOf<In> elementOf(const In& in, ptrdiff_t index) { return ValueOf<In>(*(in + index)); }

// The type that a sum is kept in is the operator's result, whatever the type of its first value.
template <class Operator, class Initial, class Element>
using Accumulator =
    typename std::decay<decltype(std::declval<Operator&>()(std::declval<Initial&>(), std::declval<Element&>()))>::type;

template <class T> bool isWorthHalving(ptrdiff_t length) { return !std::is_integral<T>::value && length > 64; }

// There must be an element.
template <class T, class In, class Operator>
T totalOf(const In& in, ptrdiff_t start, ptrdiff_t end, Operator& combine) {
  if (isWorthHalving<T>(end - start)) {
    const ptrdiff_t middle = start + (end - start) / 2;
    T left = totalOf<T>(in, start, middle, combine), right = totalOf<T>(in, middle, end, combine);
    return combine(left, right);
  }
  T total = T(elementOf(in, start));
  for (ptrdiff_t i = start + 1; i < end; i++) {
    T element = T(elementOf(in, i));
    total = combine(total, element);
  }
  return total;
}

template <class T, class In, class Operator>
T fold(T initial, const In& in, ptrdiff_t start, ptrdiff_t end, Operator& combine) {
  if (start >= end) return initial;
  T total = totalOf<T>(in, start, end, combine);
  return combine(initial, total);
}

enum class Scan { inclusive, exclusive };

// Goes on from `before`, which may be null in an inclusive scan, and returns the total without it. There must be an
// element. The output may be the input.
template <class T, class In, class Out, class Operator>
T scanAfter(T* before, const In& in, const Out& out, ptrdiff_t start, ptrdiff_t end, Scan kind, Operator& combine) {
  const auto after = [&](T total) { return before ? T(combine(*before, total)) : total; };
  if (isWorthHalving<T>(end - start)) {
    const ptrdiff_t middle = start + (end - start) / 2;
    T left = scanAfter(before, in, out, start, middle, kind, combine), between = after(left);
    T right = scanAfter(&between, in, out, middle, end, kind, combine);
    return combine(left, right);
  }
  T total = T(elementOf(in, start));
  *(out + start) = kind == Scan::inclusive ? after(total) : *before;
  for (ptrdiff_t i = start + 1; i < end; i++) {
    T element = T(elementOf(in, i)), next = combine(total, element);
    *(out + i) = after(kind == Scan::inclusive ? next : total);
    total = next;
  }
  return total;
}

// Calls `body(run, start, end)` for each run, and returns their number. Each key is compared with its neighbour and not
// with the first of its run, which tells when `same` has a tolerance. The body may overwrite the keys before `end`.
template <class Keys, class Same, class Body>
ptrdiff_t forEachRun(const Keys& keys, ptrdiff_t count, Same same, Body body) {
  ptrdiff_t run = 0;
  for (ptrdiff_t start = 0, end = 0; start < count; start = end) {
    for (ValueOf<Keys> last = elementOf(keys, start); ++end < count;) {
      ValueOf<Keys> next = elementOf(keys, end);
      if (!same(last, next)) break;
      last = next;
    }
    body(run++, start, end);
  }
  return run;
}

// Gives each run's total, and its last key: that is the one which a GPU gives, although NVIDIA documents the first.
template <class T, class Keys, class In, class KeysOut, class Out, class Same, class Operator>
ptrdiff_t reduceRuns(Keys keys, ptrdiff_t count, In in, KeysOut keysOut, Out out, Same same, Operator combine) {
  return forEachRun(keys, count, same, [&](ptrdiff_t run, ptrdiff_t start, ptrdiff_t end) {
    const ValueOf<Keys> key = elementOf(keys, end - 1);
    *(out + run) = totalOf<T>(in, start, end, combine);
    *(keysOut + run) = key;
  });
}

}  // namespace library
}  // namespace __cupbop

#endif
