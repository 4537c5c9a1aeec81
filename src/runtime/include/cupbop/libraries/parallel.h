// Loops, reductions and scans over device memory, for Thrust and CUB. Each queues its steps in a stream and returns.
// Where the input is cut depends only on its length, so sums of floats are the same on any number of threads.
#ifndef __CUPBOP_LIBRARIES_PARALLEL_H
#define __CUPBOP_LIBRARIES_PARALLEL_H
#pragma GCC system_header

#include <cupbop/libraries/fold.h>
#include <cupbop/libraries/work.h>
#include <stddef.h>

#include <memory>
#include <new>

namespace __cupbop {
namespace library {

// Room for values, shared by the steps that use it. As on a GPU, they are never destroyed.
template <class T> class Scratch {
 public:
  explicit Scratch(size_t count)
      : memory_(::operator new(count * sizeof(T) + alignof(T)), [](void* memory) { ::operator delete(memory); }),
        values_(reinterpret_cast<T*>((size_t(memory_.get()) + alignof(T) - 1) / alignof(T) * alignof(T))) {}

  T* data() const { return values_; }
  T& operator[](size_t index) const { return values_[index]; }
  void put(size_t index, const T& value) const { ::new (static_cast<void*>(values_ + index)) T(value); }

 private:
  std::shared_ptr<void> memory_;
  T* values_;
};

// A range cut into pieces of one length, but for the last.
struct Pieces {
  ptrdiff_t total, length;

  // A short range is cut finely, since its elements may be costly.
  static Pieces of(ptrdiff_t total) { return {total, total >= 1 << 20 ? 4096 : total / 256 + 1}; }

  size_t count() const { return (total + length - 1) / length; }
  ptrdiff_t start(size_t piece) const { return ptrdiff_t(piece) * length < total ? piece * length : total; }
};

// Calls `body(piece, start, end)` for each piece.
template <class Body> cudaError_t forEachPiece(Queue queue, Pieces pieces, Body body) {
  return enqueue(queue, pieces.count(), 2.0 * pieces.total, [=](size_t first, size_t end) mutable {
    for (size_t piece = first; piece < end; piece++) body(piece, pieces.start(piece), pieces.start(piece + 1));
  });
}

template <class Body> cudaError_t forEachIndex(Queue queue, ptrdiff_t count, Body body) {
  return enqueue(queue, count, 2.0 * count, [=](size_t first, size_t end) {
    Body own = body;
    for (ptrdiff_t index = first; index < ptrdiff_t(end); index++) own(index);
  });
}

template <class T, class In, class Operator>
cudaError_t reducePieces(Queue queue, In in, Pieces pieces, const Scratch<T>& totals, Operator combine) {
  return forEachPiece(queue, pieces, [=](size_t piece, ptrdiff_t start, ptrdiff_t end) mutable {
    totals.put(piece, totalOf<T>(in, start, end, combine));
  });
}

template <class In, class Out, class T, class Operator>
cudaError_t reduce(Queue queue, In in, ptrdiff_t count, Out out, T initial, Operator combine) {
  const Pieces pieces = Pieces::of(count);
  const Scratch<T> totals(pieces.count());
  if (const cudaError_t error = reducePieces(queue, in, pieces, totals, combine)) return error;
  return enqueueWhole(queue, pieces.count(),
                      [=]() mutable { *out = library::fold(initial, totals.data(), 0, pieces.count(), combine); });
}

// `initial` is read now, and may be null in an inclusive scan. The output may be the input.
template <class In, class Out, class T, class Operator>
cudaError_t scan(Queue queue, In in, ptrdiff_t count, Out out, Scan kind, const T* initial, Operator combine) {
  const Pieces pieces = Pieces::of(count);
  // Each piece's total, and then all that comes before the next piece.
  const Scratch<T> totals(pieces.count()), first(1);
  const bool hasFirst = initial != nullptr;
  if (hasFirst) first.put(0, *initial);
  const auto before = [=](size_t piece) { return piece ? &totals[piece - 1] : hasFirst ? first.data() : nullptr; };
  cudaError_t error = reducePieces(queue, in, pieces, totals, combine);
  if (!error)
    error = enqueueWhole(queue, pieces.count(), [=]() mutable {
      if (count > 0) scanAfter(before(0), totals.data(), totals.data(), 0, pieces.count(), Scan::inclusive, combine);
    });
  if (error) return error;
  return forEachPiece(queue, pieces, [=](size_t piece, ptrdiff_t start, ptrdiff_t end) mutable {
    scanAfter(before(piece), in, out, start, end, kind, combine);
  });
}

}  // namespace library
}  // namespace __cupbop

#endif
