// Long sums in single precision: dot, asum and gemv. OpenBLAS adds terms nearly in a row, which can put a sum several
// per cent off, where a GPU adds them in a tree. So it gets short pieces, whose sums are added in double.
#include <algorithm>
#include <complex>
#include <vector>

#include "call.h"

namespace __cupbop::blas {
namespace {

constexpr ptrdiff_t pieceLength = 1024;

using Sum = std::complex<double>;

Sum widened(float value) { return value; }
Sum widened(cuComplex value) { return {value.x, value.y}; }

void store(float* result, Sum sum) { *result = sum.real(); }
void store(cuComplex* result, Sum sum) { *result = make_cuComplex(sum.real(), sum.imag()); }

// The address that stands for `length` elements from `start` on. With a negative step, that is the last one's.
char* pieceOf(void* vector, ptrdiff_t bytesPerStep, ptrdiff_t count, ptrdiff_t start, ptrdiff_t length) {
  return static_cast<char*>(vector) + (bytesPerStep < 0 ? start + length - count : start) * bytesPerStep;
}

// With a transposed matrix, OpenBLAS works in pieces itself.
template <class T> void multiplyInPieces(const Action&, void* routine, const Addresses& at) {
  const ptrdiff_t rows = number(at[1]), count = number(at[2]), size = sizeof(T);
  if (letter(at[0]) != 'N' || count <= 4 * pieceLength) return invoke<void>(routine, at);
  std::vector<Sum> sums(rows);
  std::vector<T> part(rows);
  T zero = {};
  int one = 1;
  for (ptrdiff_t start = 0; start < count; start += pieceLength) {
    int length = std::min(pieceLength, count - start);
    invoke<void>(routine,
                 {at[0], at[1], &length, at[3], static_cast<T*>(at[4]) + start * number(at[5]), at[5],
                  pieceOf(at[6], number(at[7]) * size, count, start, length), at[7], &zero, part.data(), &one});
    for (ptrdiff_t row = 0; row < rows; row++) sums[row] += widened(part[row]);
  }
  const Sum beta = widened(*static_cast<T*>(at[8]));
  for (ptrdiff_t row = 0; row < rows; row++) {
    T* y = reinterpret_cast<T*>(pieceOf(at[9], number(at[10]) * size, rows, row, 1));
    store(y, beta == 0. ? sums[row] : sums[row] + beta * widened(*y));
  }
}

template <class T> Argument multipliedInPieces(const T* matrix) {
  Argument argument(matrix);
  argument.perform = multiplyInPieces<T>;
  return argument;
}

}  // namespace

Argument columns(const float* matrix) { return multipliedInPieces(matrix); }
Argument columns(const cuComplex* matrix) { return multipliedInPieces(matrix); }

template <class Result> void sumInPieces(const Action& action, void* routine, const Addresses& at) {
  const ptrdiff_t count = number(at[0]), size = action.termSize;
  Sum sum = 0;
  for (ptrdiff_t start = 0; start < count; start += pieceLength) {
    int length = std::min(pieceLength, count - start);
    sum += widened(invoke<Result>(routine, {&length, pieceOf(at[1], number(at[2]) * size, count, start, length), at[2],
                                            pieceOf(at[3], number(at[4]) * size, count, start, length), at[4]}));
  }
  store(static_cast<Result*>(action.result), sum);
}

template void sumInPieces<float>(const Action&, void*, const Addresses&);
template void sumInPieces<cuComplex>(const Action&, void*, const Addresses&);

}  // namespace __cupbop::blas
