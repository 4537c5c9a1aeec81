// Thrust's algorithms on runs of equal keys, which one thread does. Its own sequential ones will not serve: they find
// other runs than a GPU does, and add floats in a row. Part of thrust.h.
#pragma once
#pragma GCC system_header

#include <cuda/std/__utility/pair.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Keys, class In, class KeysOut, class Out, class Same, class Operator>
::cuda::std::pair<KeysOut, Out> reduce_by_key(execution_policy<Derived>& policy, Keys first, Keys last, In values,
                                              KeysOut keys, Out totals, Same same, Operator combine) {
  const ptrdiff_t runs = in_stream(policy, [&] {
    return library::reduceRuns<library::ValueOf<In>>(cuda_cub::unwrap(first), last - first, cuda_cub::unwrap(values),
                                                     cuda_cub::unwrap(keys), cuda_cub::unwrap(totals), same, combine);
  });
  return {keys + runs, totals + runs};
}

template <class Derived, class Keys, class Same, class Body>
ptrdiff_t for_each_run(execution_policy<Derived>& policy, Keys first, Keys last, Same same, Body body) {
  return in_stream(policy, [&] { return library::forEachRun(cuda_cub::unwrap(first), last - first, same, body); });
}

template <class Derived, class Keys, class In, class Out, class T, class Same, class Operator>
Out scan_by_key(execution_policy<Derived>& policy, Keys first, Keys last, In values, Out result, library::Scan kind,
                T* initial, Same same, Operator combine) {
  cuda_cub::for_each_run(policy, first, last, same, [&](ptrdiff_t, ptrdiff_t start, ptrdiff_t end) {
    library::scanAfter(initial, cuda_cub::unwrap(values), cuda_cub::unwrap(result), start, end, kind, combine);
  });
  return result + (last - first);
}

template <class Derived, class Keys, class In, class Out, class Same, class Operator>
Out inclusive_scan_by_key(execution_policy<Derived>& policy, Keys first, Keys last, In values, Out result, Same same,
                          Operator combine) {
  library::ValueOf<In>* none = nullptr;
  return cuda_cub::scan_by_key(policy, first, last, values, result, library::Scan::inclusive, none, same, combine);
}

template <class Derived, class Keys, class In, class Out, class T, class Same, class Operator>
Out exclusive_scan_by_key(execution_policy<Derived>& policy, Keys first, Keys last, In values, Out result, T initial,
                          Same same, Operator combine) {
  return cuda_cub::scan_by_key(policy, first, last, values, result, library::Scan::exclusive, &initial, same, combine);
}

template <class In, class Out> void copy_element(In in, ptrdiff_t from, Out out, ptrdiff_t to) {
  *(cuda_cub::unwrap(out) + to) = library::elementOf(cuda_cub::unwrap(in), from);
}

template <class Derived, class In, class Out, class Same>
Out unique_copy(execution_policy<Derived>& policy, In first, In last, Out result, Same same) {
  const auto keep = [&](ptrdiff_t run, ptrdiff_t start, ptrdiff_t) {
    cuda_cub::copy_element(first, start, result, run);
  };
  return result + cuda_cub::for_each_run(policy, first, last, same, keep);
}

template <class Derived, class Iterator, class Same>
Iterator unique(execution_policy<Derived>& policy, Iterator first, Iterator last, Same same) {
  return cuda_cub::unique_copy(policy, first, last, first, same);
}

template <class Derived, class Keys, class In, class KeysOut, class Out, class Same>
::cuda::std::pair<KeysOut, Out> unique_by_key_copy(execution_policy<Derived>& policy, Keys first, Keys last, In values,
                                                   KeysOut keys, Out result, Same same) {
  const ptrdiff_t runs =
      cuda_cub::for_each_run(policy, first, last, same, [&](ptrdiff_t run, ptrdiff_t start, ptrdiff_t) {
        cuda_cub::copy_element(first, start, keys, run);
        cuda_cub::copy_element(values, start, result, run);
      });
  return {keys + runs, result + runs};
}

template <class Derived, class Keys, class Values, class Same>
::cuda::std::pair<Keys, Values> unique_by_key(execution_policy<Derived>& policy, Keys first, Keys last, Values values,
                                              Same same) {
  return cuda_cub::unique_by_key_copy(policy, first, last, values, first, values, same);
}

}  // namespace cuda_cub
THRUST_NAMESPACE_END
