// Batched LU factorisation, and the solutions and inverses that come from it. The matrices are small and cuBLAS may be
// told not to pivot, which LAPACK cannot be, so this is plain Gaussian elimination. Pivots count from 1, as do the
// places of zeros on the diagonal that an `info` reports.
#include <algorithm>
#include <complex>
#include <vector>

#include "call.h"

using namespace __cupbop::blas;

namespace {

constexpr int largestDirectInverse = 32;

template <class T> T conjugate(T value) { return value; }
template <class Real> std::complex<Real> conjugate(std::complex<Real> value) { return conj(value); }

// What BLAS chooses a pivot by.
template <class T> auto weightOf(T value) { return std::abs(std::real(value)) + std::abs(std::imag(value)); }

template <class T> struct Square {
  Square(ptrdiff_t order, void* start, ptrdiff_t lead) : order(order), start(static_cast<T*>(start)), lead(lead) {}

  T& operator()(ptrdiff_t row, ptrdiff_t column) const { return start[column * lead + row]; }

  int firstZero() const {
    for (int at = 0; at < order; at++)
      if ((*this)(at, at) == T()) return at + 1;
    return 0;
  }

  ptrdiff_t order;
  T* start;
  ptrdiff_t lead;
};

// Without `pivots` no rows are exchanged.
template <class T> void factorise(const Square<T>& a, int* pivots) {
  for (ptrdiff_t step = 0; step < a.order; step++) {
    if (pivots) {
      const auto isLighter = [](T first, T second) { return weightOf(first) < weightOf(second); };
      const ptrdiff_t best = std::max_element(&a(step, step), &a(0, step) + a.order, isLighter) - &a(0, step);
      pivots[step] = best + 1;
      for (ptrdiff_t column = 0; column < a.order; column++) std::swap(a(step, column), a(best, column));
    }
    if (a(step, step) == T()) continue;
    for (ptrdiff_t row = step + 1; row < a.order; row++) a(row, step) /= a(step, step);
    for (ptrdiff_t column = step + 1; column < a.order; column++)
      for (ptrdiff_t row = step + 1; row < a.order; row++) a(row, column) -= a(row, step) * a(step, column);
  }
}

template <class T> void solvePlain(const Square<T>& lu, const int* pivots, T* x) {
  for (ptrdiff_t step = 0; pivots && step < lu.order; step++) std::swap(x[step], x[pivots[step] - 1]);
  for (ptrdiff_t step = 0; step < lu.order; step++)
    for (ptrdiff_t row = step + 1; row < lu.order; row++) x[row] -= lu(row, step) * x[step];
  for (ptrdiff_t step = lu.order; step-- > 0;) {
    x[step] /= lu(step, step);
    for (ptrdiff_t row = 0; row < step; row++) x[row] -= lu(row, step) * x[step];
  }
}

template <class T> void solveTransposed(const Square<T>& lu, const int* pivots, T* x, bool conjugates) {
  const auto at = [&](ptrdiff_t row, ptrdiff_t column) {
    return conjugates ? conjugate(lu(row, column)) : lu(row, column);
  };
  for (ptrdiff_t step = 0; step < lu.order; step++) {
    for (ptrdiff_t row = 0; row < step; row++) x[step] -= at(row, step) * x[row];
    x[step] /= at(step, step);
  }
  for (ptrdiff_t step = lu.order; step-- > 0;)
    for (ptrdiff_t row = step + 1; row < lu.order; row++) x[step] -= at(row, step) * x[row];
  for (ptrdiff_t step = lu.order; pivots && step-- > 0;) std::swap(x[step], x[pivots[step] - 1]);
}

template <class T> Square<T> copyInto(std::vector<T>& room, const Square<T>& a) {
  for (ptrdiff_t column = 0; column < a.order; column++)
    room.insert(room.end(), &a(0, column), &a(0, column) + a.order);
  return {a.order, room.data(), a.order};
}

template <class T> void invert(const Square<T>& lu, const int* pivots, const Square<T>& inverse, void* info) {
  *static_cast<int*>(info) = lu.firstZero();
  for (ptrdiff_t column = 0; column < lu.order; column++) {
    for (ptrdiff_t row = 0; row < lu.order; row++) inverse(row, column) = T(row == column);
    solvePlain(lu, pivots, &inverse(0, column));
  }
}

// The actions. Each has the order, the matrix, its leading dimension and the pivots as its first arguments.

template <class T> Square<T> matrixIn(const Addresses& at) { return {number(at[0]), at[1], number(at[2])}; }
int* pivotsIn(const Addresses& at) { return static_cast<int*>(at[3]); }

template <class T> void performFactorisation(const Action&, void*, const Addresses& at) {
  factorise(matrixIn<T>(at), pivotsIn(at));
  if (at[4]) *static_cast<int*>(at[4]) = matrixIn<T>(at).firstZero();
}

template <class T> void performSolution(const Action&, void*, const Addresses& at) {
  for (ptrdiff_t column = 0; column < number(at[6]); column++) {
    T* x = static_cast<T*>(at[4]) + column * number(at[5]);
    if (letter(at[7]) == 'N')
      solvePlain(matrixIn<T>(at), pivotsIn(at), x);
    else
      solveTransposed(matrixIn<T>(at), pivotsIn(at), x, letter(at[7]) == 'C');
  }
}

// It works from a copy, in case a program has the inverse overwrite the factors.
template <class T> void performInversion(const Action&, void*, const Addresses& at) {
  std::vector<T> room;
  invert(copyInto(room, matrixIn<T>(at)), pivotsIn(at), {number(at[0]), at[4], number(at[5])}, at[6]);
}

template <class T> void performDirectInversion(const Action&, void*, const Addresses& at) {
  std::vector<T> room;
  const Square<T> lu = copyInto(room, matrixIn<T>(at));
  int pivots[largestDirectInverse];
  factorise(lu, pivots);
  invert(lu, pivots, {lu.order, at[4], number(at[5])}, at[6]);
}

// So many numbers for each problem, unless the array is null.
Argument each(const int* first, int count) { return strided(first, first ? count : 0); }

Argument required(Argument memory) {
  memory.valid = memory.address;
  return memory;
}

}  // namespace

// The order comes again at the end of each call, so that its cost is estimated as a cube. `Number` is T as C++ has it.
#define FACTORISATIONS(P, T, Number)                                                                                   \
  cublasStatus_t cublas##P##getrfBatched(cublasHandle_t handle, int n, T* const a[], int lda, int* pivots, int* info,  \
                                         int problems) {                                                               \
    return call(handle, nullptr, {size(n), table(a), lead(lda, n), each(pivots, n), each(info, 1), size(n), size(n)},  \
                problems, {performFactorisation<Number>});                                                             \
  }                                                                                                                    \
  cublasStatus_t cublas##P##getrsBatched(cublasHandle_t handle, cublasOperation_t opA, int n, int columns,             \
                                         const T* const a[], int lda, const int* pivots, T* const b[], int ldb,        \
                                         int* hostInfo, int problems) {                                                \
    if (hostInfo) *hostInfo = n < 0 ? -2 : columns < 0 ? -3 : lda < n ? -5 : ldb < n ? -8 : 0;                         \
    return call(                                                                                                       \
        handle, nullptr,                                                                                               \
        {size(n), table(a), lead(lda, n), each(pivots, n), table(b), lead(ldb, n), size(columns), op(opA), size(n)},   \
        problems, {performSolution<Number>});                                                                          \
  }                                                                                                                    \
  cublasStatus_t cublas##P##getriBatched(cublasHandle_t handle, int n, const T* const a[], int lda, const int* pivots, \
                                         T* const c[], int ldc, int* info, int problems) {                             \
    return call(handle, nullptr,                                                                                       \
                {size(n), table(a), lead(lda, n), each(pivots, n), table(c), lead(ldc, n), required(each(info, 1)),    \
                 size(n), size(n)},                                                                                    \
                problems, {performInversion<Number>});                                                                 \
  }                                                                                                                    \
  cublasStatus_t cublas##P##matinvBatched(cublasHandle_t handle, int n, const T* const a[], int lda, T* const c[],     \
                                          int ldc, int* info, int problems) {                                          \
    if (handle && n > largestDirectInverse) return CUBLAS_STATUS_INVALID_VALUE;                                        \
    return call(handle, nullptr,                                                                                       \
                {size(n), table(a), lead(lda, n), each(nullptr, 0), table(c), lead(ldc, n), required(each(info, 1)),   \
                 size(n), size(n)},                                                                                    \
                problems, {performDirectInversion<Number>});                                                           \
  }

FACTORISATIONS(S, float, float)
FACTORISATIONS(D, double, double)
FACTORISATIONS(C, cuComplex, std::complex<float>)
FACTORISATIONS(Z, cuDoubleComplex, std::complex<double>)
