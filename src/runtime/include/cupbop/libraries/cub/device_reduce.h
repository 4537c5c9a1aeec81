// CUB's device-wide reductions and scans. Like all its device-wide algorithms, each is first called without storage, to
// say how much it needs. Ours find their own, and ask for one byte, so that the second call's pointer is not null.
#ifndef __CUPBOP_CUB_DEVICE_REDUCE_H
#define __CUPBOP_CUB_DEVICE_REDUCE_H
#pragma GCC system_header

#include <cupbop/libraries/cub/iterators.h>
#include <cupbop/libraries/parallel.h>

#include <type_traits>

// The head, the last parameters and the first statement of an algorithm.
#define __CUPBOP_ALGORITHM(name, ...) \
  static cudaError_t name(void* storage, size_t& bytes, __VA_ARGS__, cudaStream_t stream = 0, bool = false)
#define __CUPBOP_UNLESS_ASKED(...) return storage ? __VA_ARGS__ : (bytes = 1, cudaSuccess)

namespace cub {
namespace detail {

namespace library = ::__cupbop::library;
using library::ValueOf;

inline library::Queue queue(cudaStream_t stream) { return library::queueInProgram("CUB", stream); }

// What an output takes. One that does not say takes what the input gives.
template <class Out, class In>
using OutputOf = typename std::conditional<std::is_void<ValueOf<Out>>::value, ValueOf<In>, ValueOf<Out>>::type;

template <class Operator, class T, class In> using Accumulator = library::Accumulator<Operator, T, ValueOf<In>>;

// For a type without limits, such as a half, they are the infinities.
template <class T> T highest() {
  return std::numeric_limits<T>::is_specialized ? std::numeric_limits<T>::max() : T(HUGE_VALF);
}
template <class T> T lowest() {
  return std::numeric_limits<T>::is_specialized ? std::numeric_limits<T>::lowest() : T(-HUGE_VALF);
}

// Calls `body(segment, start, end)` for each segment.
template <class Starts, class Ends, class Body>
cudaError_t forEachSegment(cudaStream_t stream, ptrdiff_t segments, Starts starts, Ends ends, Body body) {
  return library::enqueue(queue(stream), segments, 1000. * segments, [=](ptrdiff_t first, ptrdiff_t end) mutable {
    for (ptrdiff_t i = first; i < end; i++) body(i, ValueOf<Starts>(*(starts + i)), ValueOf<Ends>(*(ends + i)));
  });
}

// The first element that is best by `choose`, with its index. With no element, that is 1.
template <class Index, class In, class Choose>
KeyValuePair<Index, ValueOf<In>> best(In in, ptrdiff_t count, Choose choose, ValueOf<In> ifEmpty) {
  if (count <= 0) return KeyValuePair<Index, ValueOf<In>>(1, ifEmpty);
  const ArgIndexInputIterator<In, Index> indexed(in);
  return library::totalOf<KeyValuePair<Index, ValueOf<In>>>(indexed, 0, count, choose);
}

}  // namespace detail

struct DeviceReduce {
  template <class In, class Out, class Operator, class T>
  __CUPBOP_ALGORITHM(Reduce, In in, Out out, ptrdiff_t count, Operator combine, T initial) {
    const detail::Accumulator<Operator, T, In> start = initial;
    __CUPBOP_UNLESS_ASKED(detail::library::reduce(detail::queue(stream), in, count, out, start, combine));
  }

  template <class In, class Out, class Operator, class Function, class T>
  __CUPBOP_ALGORITHM(TransformReduce, In in, Out out, ptrdiff_t count, Operator combine, Function function, T initial) {
    typedef typename std::decay<decltype(function(*in))>::type Mapped;
    const TransformInputIterator<Mapped, Function, In> mapped(in, function);
    return Reduce(storage, bytes, mapped, out, count, combine, initial, stream);
  }

  template <class In, class Out> __CUPBOP_ALGORITHM(Sum, In in, Out out, ptrdiff_t count) {
    return Reduce(storage, bytes, in, out, count, cub::Sum(), detail::OutputOf<Out, In>(), stream);
  }

#define __CUPBOP_EXTREME(Name, worst)                                                                                  \
  template <class In, class Out> __CUPBOP_ALGORITHM(Name, In in, Out out, ptrdiff_t count) {                           \
    return Reduce(storage, bytes, in, out, count, cub::Name(), worst<detail::ValueOf<In>>(), stream);                  \
  }                                                                                                                    \
  template <class In, class Out> __CUPBOP_ALGORITHM(Arg##Name, In in, Out out, ptrdiff_t count) {                      \
    __CUPBOP_UNLESS_ASKED(detail::library::enqueueWhole(detail::queue(stream), count, [=] {                            \
      *out =                                                                                                           \
          detail::best<typename detail::ValueOf<Out>::Key>(in, count, cub::Arg##Name(), worst<detail::ValueOf<In>>()); \
    }));                                                                                                               \
  }                                                                                                                    \
  template <class In, class Out, class Index, class = detail::ValueOf<Index>>                                          \
  __CUPBOP_ALGORITHM(Arg##Name, In in, Out out, Index index, ptrdiff_t count) {                                        \
    __CUPBOP_UNLESS_ASKED(detail::library::enqueueWhole(detail::queue(stream), count, [=] {                            \
      const auto found = detail::best<ptrdiff_t>(in, count, cub::Arg##Name(), worst<detail::ValueOf<In>>());           \
      *out = found.value;                                                                                              \
      *index = found.key;                                                                                              \
    }));                                                                                                               \
  }
  __CUPBOP_EXTREME(Min, detail::highest)
  __CUPBOP_EXTREME(Max, detail::lowest)
#undef __CUPBOP_EXTREME

  template <class Keys, class KeysOut, class In, class Out, class Count, class Operator>
  __CUPBOP_ALGORITHM(ReduceByKey, Keys keys, KeysOut keysOut, In in, Out out, Count runs, Operator combine,
                     ptrdiff_t count) {
    typedef detail::Accumulator<Operator, detail::ValueOf<In>, In> T;
    __CUPBOP_UNLESS_ASKED(detail::library::enqueueWhole(detail::queue(stream), count, [=]() mutable {
      *runs = detail::library::reduceRuns<T>(keys, count, in, keysOut, out, Equality(), combine);
    }));
  }
};

struct DeviceRunLengthEncode {
  template <class In, class Out, class Lengths, class Count>
  __CUPBOP_ALGORITHM(Encode, In in, Out out, Lengths lengths, Count runs, ptrdiff_t count) {
    const ConstantInputIterator<ptrdiff_t> ones(1);
    return DeviceReduce::ReduceByKey(storage, bytes, in, out, ones, lengths, runs, Sum(), count, stream);
  }
};

#define __CUPBOP_SEGMENTS ptrdiff_t segments, Starts starts, Ends ends

struct DeviceSegmentedReduce {
  template <class In, class Out, class Starts, class Ends, class Operator, class T>
  __CUPBOP_ALGORITHM(Reduce, In in, Out out, __CUPBOP_SEGMENTS, Operator combine, T initial) {
    __CUPBOP_UNLESS_ASKED(detail::forEachSegment(
        stream, segments, starts, ends, [=](ptrdiff_t i, ptrdiff_t start, ptrdiff_t end) mutable {
          *(out + i) = detail::library::fold<detail::Accumulator<Operator, T, In>>(initial, in, start, end, combine);
        }));
  }

  template <class In, class Out, class Starts, class Ends> __CUPBOP_ALGORITHM(Sum, In in, Out out, __CUPBOP_SEGMENTS) {
    return Reduce(storage, bytes, in, out, segments, starts, ends, cub::Sum(), detail::OutputOf<Out, In>(), stream);
  }

#define __CUPBOP_EXTREME(Name, worst)                                                                                  \
  template <class In, class Out, class Starts, class Ends>                                                             \
  __CUPBOP_ALGORITHM(Name, In in, Out out, __CUPBOP_SEGMENTS) {                                                        \
    return Reduce(storage, bytes, in, out, segments, starts, ends, cub::Name(), worst<detail::ValueOf<In>>(), stream); \
  }                                                                                                                    \
  template <class In, class Out, class Starts, class Ends>                                                             \
  __CUPBOP_ALGORITHM(Arg##Name, In in, Out out, __CUPBOP_SEGMENTS) {                                                   \
    __CUPBOP_UNLESS_ASKED(                                                                                             \
        detail::forEachSegment(stream, segments, starts, ends, [=](ptrdiff_t i, ptrdiff_t start, ptrdiff_t end) {      \
          *(out + i) = detail::best<typename detail::ValueOf<Out>::Key>(in + start, end - start, cub::Arg##Name(),     \
                                                                        worst<detail::ValueOf<In>>());                 \
        }));                                                                                                           \
  }
  __CUPBOP_EXTREME(Min, detail::highest)
  __CUPBOP_EXTREME(Max, detail::lowest)
#undef __CUPBOP_EXTREME
};

struct DeviceScan {
  template <class In, class Out, class Operator, class T>
  __CUPBOP_ALGORITHM(ExclusiveScan, In in, Out out, Operator combine, T initial, ptrdiff_t count) {
    const detail::Accumulator<Operator, T, In> start = initial;
    __CUPBOP_UNLESS_ASKED(detail::library::scan(detail::queue(stream), in, count, out, detail::library::Scan::exclusive,
                                                &start, combine));
  }

  template <class In, class Out, class Operator>
  __CUPBOP_ALGORITHM(InclusiveScan, In in, Out out, Operator combine, ptrdiff_t count) {
    const detail::Accumulator<Operator, detail::ValueOf<In>, In>* none = nullptr;
    __CUPBOP_UNLESS_ASKED(
        detail::library::scan(detail::queue(stream), in, count, out, detail::library::Scan::inclusive, none, combine));
  }

  template <class In, class Out, class = detail::ValueOf<Out>>
  __CUPBOP_ALGORITHM(ExclusiveSum, In in, Out out, ptrdiff_t count) {
    return ExclusiveScan(storage, bytes, in, out, cub::Sum(), detail::ValueOf<In>(), count, stream);
  }

  template <class In, class Out, class = detail::ValueOf<Out>>
  __CUPBOP_ALGORITHM(InclusiveSum, In in, Out out, ptrdiff_t count) {
    return InclusiveScan(storage, bytes, in, out, cub::Sum(), count, stream);
  }

  template <class Data> __CUPBOP_ALGORITHM(ExclusiveSum, Data data, ptrdiff_t count) {
    return ExclusiveSum(storage, bytes, data, data, count, stream);
  }

  template <class Data> __CUPBOP_ALGORITHM(InclusiveSum, Data data, ptrdiff_t count) {
    return InclusiveSum(storage, bytes, data, data, count, stream);
  }
};

}  // namespace cub

#endif
