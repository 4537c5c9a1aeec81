// Thrust's device system on the runtime's streams and threads. Thrust builds most algorithms from a few, which it finds
// by the policy's type. Those that gain most from threads are in parallel.h; most others are Thrust's sequential ones,
// run as work in the stream. Thrust reads this file before its iterators, so it can only declare what it needs of them.
#pragma once
#pragma GCC system_header

#include <cupbop/libraries/parallel.h>
#include <cupbop/libraries/sort.h>
#include <thrust/detail/seq.h>
#include <thrust/system/cuda/detail/malloc_and_free.h>

#include <cuda/std/__functional/operations.h>
#include <functional>
#include <optional>

THRUST_NAMESPACE_BEGIN

template <class T> class device_ptr;

namespace detail {
template <class Pointer> class normal_iterator;
template <class Function, class Result> struct wrapped_function;
}  // namespace detail

namespace cuda_cub {

namespace library = ::__cupbop::library;

// Loops over plain pointers are vectorised.
template <class Iterator> Iterator unwrap(Iterator iterator) { return iterator; }
template <class T> T* unwrap(device_ptr<T> pointer) { return pointer.get(); }
template <class Pointer> auto unwrap(thrust::detail::normal_iterator<Pointer> iterator) {
  return cuda_cub::unwrap(iterator.base());
}

// A function that is given plain references in place of Thrust's.
template <class Result, class Function> auto unwrapping(Function function) {
  return thrust::detail::wrapped_function<Function, Result>{function};
}

template <class Derived, class Body> auto in_stream(execution_policy<Derived>& policy, Body body) {
  constexpr double cost = 1;  // The caller waits at once, and so runs it.
  if constexpr (std::is_void_v<decltype(body())>) {
    complete(policy, library::enqueueWhole(queue_of(policy), cost, body));
  } else {
    std::optional<decltype(body())> result;
    in_stream(policy, [&] { result.emplace(body()); });
    return *result;
  }
}

template <class Derived, class Iterator, class Size, class Function>
Iterator for_each_n(execution_policy<Derived>& policy, Iterator first, Size count, Function function) {
  if (count <= 0) return first;
  const auto visit = [from = cuda_cub::unwrap(first), apply = unwrapping<void>(function)](ptrdiff_t i) {
    apply(*(from + i));
  };
  complete(policy, library::forEachIndex(queue_of(policy), count, visit));
  return first + count;
}

template <class Derived, class Iterator, class Function>
Iterator for_each(execution_policy<Derived>& policy, Iterator first, Iterator last, Function function) {
  return cuda_cub::for_each_n(policy, first, last - first, function);
}

// The bits of a std::vector<bool> cannot be written side by side.
template <class Iterator, class = void> constexpr bool is_divisible = false;
template <class Iterator>
constexpr bool is_divisible<Iterator, std::void_t<decltype(std::declval<Iterator&>() - std::declval<Iterator&>())>> =
    !std::is_same_v<library::ValueOf<Iterator>, bool>;

// Programs shift a vector's elements by copying it onto itself, which threads cannot share. Says whether it was that.
template <class Derived, class In, class Out>
bool shift(execution_policy<Derived>& policy, In from, ptrdiff_t count, Out to) {
  if constexpr (std::is_pointer_v<In> && std::is_pointer_v<Out> &&
                std::is_same_v<library::ValueOf<In>, library::ValueOf<Out>>) {
    if (from == to || from >= to + count || to >= from + count) return false;
    in_stream(policy, [=] {
      to < from ? std::copy(from, from + count, to) : std::copy_backward(from, from + count, to + count);
    });
    return true;
  }
  return false;
}

template <class Derived, class In, class Size, class Out>
Out copy_n(execution_policy<Derived>& policy, In first, Size count, Out result) {
  if constexpr (is_divisible<In> && is_divisible<Out>) {
    if (count <= 0) return result;
    const auto move = [from = cuda_cub::unwrap(first), to = cuda_cub::unwrap(result)](ptrdiff_t i) {
      *(to + i) = *(from + i);
    };
    if (!cuda_cub::shift(policy, cuda_cub::unwrap(first), count, cuda_cub::unwrap(result)))
      complete(policy, library::forEachIndex(queue_of(policy), count, move));
    return result + count;
  } else {
    await_turn(policy);
    for (auto from = cuda_cub::unwrap(first); count > 0; --count, ++result) {
      *result = *from;
      if (count > 1) ++from;
    }
    return result;
  }
}

template <class Derived, class In, class Out>
Out copy(execution_policy<Derived>& policy, In first, In last, Out result) {
  if constexpr (is_divisible<In>) {
    return cuda_cub::copy_n(policy, first, last - first, result);
  } else {
    await_turn(policy);
    for (; first != last; ++first, ++result) *result = *first;
    return result;
  }
}

template <class Derived, class In, class T, class Operator>
T reduce(execution_policy<Derived>& policy, In first, In last, T initial, Operator combine) {
  using Sum = library::Accumulator<Operator, T, library::ValueOf<In>>;
  T result = initial;
  complete(policy, library::reduce(queue_of(policy), cuda_cub::unwrap(first), last - first, &result, Sum(initial),
                                   unwrapping<Sum>(combine)));
  return result;
}

// Thrust's own would convert each result of the function to T. This leaves it those calls where T is the sum's type.
template <class Derived, class In, class Function, class T, class Operator,
          class Sum = library::Accumulator<Operator, T, std::invoke_result_t<Function&, library::ValueOf<In>&>>,
          class = std::enable_if_t<std::is_arithmetic_v<Sum> && !std::is_same_v<Sum, T>>>
T transform_reduce(execution_policy<Derived>& policy, In first, In last, Function function, T initial,
                   Operator combine) {
  return T(transform_reduce(policy, first, last, function, Sum(initial), combine));
}

template <class Derived, class In, class Out, class T, class Operator>
Out scan(execution_policy<Derived>& policy, In first, In last, Out result, library::Scan kind, const T* initial,
         Operator combine) {
  complete(policy, library::scan(queue_of(policy), cuda_cub::unwrap(first), last - first, cuda_cub::unwrap(result),
                                 kind, initial, unwrapping<T>(combine)));
  return result + (last - first);
}

template <class Derived, class In, class Out, class Operator>
Out inclusive_scan(execution_policy<Derived>& policy, In first, In last, Out result, Operator combine) {
  const library::ValueOf<In>* none = nullptr;
  return cuda_cub::scan(policy, first, last, result, library::Scan::inclusive, none, combine);
}

template <class Derived, class In, class Out, class T, class Operator>
Out inclusive_scan(execution_policy<Derived>& policy, In first, In last, Out result, T initial, Operator combine) {
  const library::Accumulator<Operator, T, library::ValueOf<In>> start = initial;
  return cuda_cub::scan(policy, first, last, result, library::Scan::inclusive, &start, combine);
}

template <class Derived, class In, class Out, class T, class Operator>
Out exclusive_scan(execution_policy<Derived>& policy, In first, In last, Out result, T initial, Operator combine) {
  return cuda_cub::scan(policy, first, last, result, library::Scan::exclusive, &initial, combine);
}

template <class Order, class Key, template <class> class... Known>
constexpr bool is_among = ((std::is_same_v<Order, Known<Key>> || std::is_same_v<Order, Known<void>>) || ...);

template <class Derived, class Keys, class Values, class Order>
void stable_sort_by_key(execution_policy<Derived>& policy, Keys first, Keys last, Values values, Order order) {
  using Key = library::ValueOf<Keys>;
  constexpr bool ascends = is_among<Order, Key, std::less, ::cuda::std::less>;
  constexpr bool descends = is_among<Order, Key, std::greater, ::cuda::std::greater>;
  const auto sort = [&](auto how) {
    const auto keys = cuda_cub::unwrap(first);
    const auto carried = cuda_cub::unwrap(values);
    complete(policy, library::sort(queue_of(policy), keys, keys, carried, carried, last - first, how));
  };
  if constexpr (std::is_arithmetic_v<Key> && sizeof(Key) <= 8 && (ascends || descends))
    sort(library::RadixOrder<Key>(descends));
  else
    sort(order);
}

template <class Derived, class Keys, class Order>
void stable_sort(execution_policy<Derived>& policy, Keys first, Keys last, Order order) {
  cuda_cub::stable_sort_by_key(policy, first, last, library::Nothing(), order);
}

// The call finds Thrust's public function through thrust::seq, once that has been declared.
#define __CUPBOP_SEQUENTIAL(name)                                                                                     \
  template <class Derived, class... Arguments> auto name(execution_policy<Derived>& policy, Arguments... arguments) { \
    return in_stream(policy, [&] { return name(thrust::seq, arguments...); });                                        \
  }

__CUPBOP_SEQUENTIAL(adjacent_difference)
__CUPBOP_SEQUENTIAL(copy_if)
__CUPBOP_SEQUENTIAL(find_if)
__CUPBOP_SEQUENTIAL(max_element)
__CUPBOP_SEQUENTIAL(merge)
__CUPBOP_SEQUENTIAL(merge_by_key)
__CUPBOP_SEQUENTIAL(min_element)
__CUPBOP_SEQUENTIAL(minmax_element)
__CUPBOP_SEQUENTIAL(remove_copy_if)
__CUPBOP_SEQUENTIAL(remove_if)
__CUPBOP_SEQUENTIAL(set_difference)
__CUPBOP_SEQUENTIAL(set_intersection)
__CUPBOP_SEQUENTIAL(set_symmetric_difference)
__CUPBOP_SEQUENTIAL(set_union)
__CUPBOP_SEQUENTIAL(stable_partition)
__CUPBOP_SEQUENTIAL(stable_partition_copy)

#undef __CUPBOP_SEQUENTIAL

}  // namespace cuda_cub
THRUST_NAMESPACE_END

#include <cupbop/libraries/thrust_runs.h>
