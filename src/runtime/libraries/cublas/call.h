// A call of cuBLAS is a call of OpenBLAS's Fortran routine, made later, in stream order. Fortran takes every argument
// by address, so one function can check, keep and pass the arguments of any routine. Each Argument is made by the rule
// that it must meet: OpenBLAS would only print a complaint, where cuBLAS returns a status.
#pragma once

#define __CUPBOP_BUILDING_CUBLAS
#include <cublas_v2.h>
#include <cupbop/libraries/work.h>
#include <string.h>

#include <initializer_list>
#include <type_traits>

struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
  cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;

  __cupbop::library::Queue queue() const { return {"cuBLAS", stream}; }
};

namespace __cupbop::blas {

// The most arguments that a routine has. All get this many, which the C calling conventions allow.
constexpr int mostArguments = 13;
using Addresses = void* [mostArguments];

struct Action;
using Perform = void (*)(const Action&, void* routine, const Addresses&);

struct Argument {
  // A `scalar` is an address whose value is read at the call in the host's pointer mode. In a batch, `memory` moves by
  // `stride` bytes from one problem to the next, and a `table` in device memory has an address for each.
  enum class Kind : char { value, scalar, memory, table };

  Argument() = default;
  Argument(int number, bool valid = true) : valid(valid) { memcpy(value, &number, sizeof number); }
  Argument(const void* address, Kind kind = Kind::memory, long long stride = 0)
      : address(address), stride(stride), kind(kind) {}

  // Reads a scalar that the host owns. Returns whether the argument meets its rule.
  bool settle(const cublasContext& context);
  void* addressFor(size_t problem) const;

  alignas(16) char value[16] = {};
  const void* address = nullptr;
  long long stride = 0;
  Kind kind = Kind::value;
  // The bytes of a scalar, or of each of a sum's terms.
  unsigned char size = 0;
  bool valid = true;
  // It counts towards the cost of the call.
  bool isSize = false;
  // If this is set, it takes the place of the action's.
  Perform perform = nullptr;
};

Argument size(int count);
// The leading dimension of a matrix with so many rows.
Argument lead(int dimension, int rows);
Argument step(int increment);

// Options are enumerators, or letters in the legacy API.
Argument among(Argument letter, const char* letters);
Argument op(cublasOperation_t option);
Argument fill(cublasFillMode_t option);
Argument side(cublasSideMode_t option);
Argument diagonal(cublasDiagType_t option);
Argument op(char letter);
Argument fill(char letter);
Argument side(char letter);
Argument diagonal(char letter);

// The rows that are stored of a matrix which is m by n after the operation.
template <class Option> int rows(Option option, int m, int n) { return op(option).value[0] == 'N' ? m : n; }
// The order of a square matrix that multiplies an m by n one.
template <class Option> int order(Option option, int m, int n) { return side(option).value[0] == 'L' ? m : n; }

Argument scalarAt(const void* address, size_t size);
Argument scalarOf(const void* value, size_t size);
template <class T> Argument scalar(const T* address) { return scalarAt(address, sizeof(T)); }
template <class T> Argument scalar(T value) { return scalarOf(&value, sizeof value); }

// The first vector of a routine whose result is a sum over it.
template <class T> Argument terms(const T* first) {
  Argument argument(first);
  argument.size = sizeof(T);
  return argument;
}

// The matrix of gemv. Doubles need no care.
Argument columns(const float* matrix);
Argument columns(const cuComplex* matrix);
inline Argument columns(const void* matrix) { return matrix; }

inline Argument table(const void* addresses) { return {addresses, Argument::Kind::table}; }
template <class T> Argument strided(const T* first, long long stride) {
  return {first, Argument::Kind::memory, stride * static_cast<long long>(sizeof(T))};
}

using Arguments = std::initializer_list<Argument>;

template <class Result> Result invoke(void* routine, const Addresses& a) {
  using Routine = Result (*)(void*, void*, void*, void*, void*, void*, void*, void*, void*, void*, void*, void*, void*);
  return reinterpret_cast<Routine>(routine)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11],
                                            a[12]);
}

// What is done with the addresses of one problem's arguments: usually no more than calling the routine.
struct Action {
  Perform perform = [](const Action&, void* routine, const Addresses& addresses) { invoke<void>(routine, addresses); };
  void* result = nullptr;
  // The types of a mixed product's three matrices, and of its scalars.
  cudaDataType types[4] = {};
  size_t termSize = 0;
};

// Loads OpenBLAS, or says on standard error that it is missing.
bool loadOpenBlas();

// Queues the routine for each of `problems`. Its name may be null if the action needs none.
cublasStatus_t call(cublasHandle_t handle, const char* routine, Arguments arguments, int problems = 1,
                    const Action& action = {});

// For a routine that reads or writes through pointers which in the host's pointer mode are the host's.
cublasStatus_t callAndDeliver(cublasHandle_t handle, const char* routine, Arguments arguments,
                              const Action& action = {});

// A sum in single precision, of the arguments n, x, incx and perhaps y and incy.
template <class Result> void sumInPieces(const Action& action, void* routine, const Addresses& at);

template <class Result>
cublasStatus_t callFunction(cublasHandle_t handle, const char* routine, Arguments arguments, Result* result) {
  if (handle && !result) return CUBLAS_STATUS_INVALID_VALUE;
  if constexpr (std::is_same_v<Result, float> || std::is_same_v<Result, cuComplex>)
    if (const size_t termSize = arguments.begin()[1].size)
      return callAndDeliver(handle, routine, arguments, {sumInPieces<Result>, result, {}, termSize});
  const auto perform = [](const Action& action, void* routine, const Addresses& addresses) {
    *static_cast<Result*>(action.result) = invoke<Result>(routine, addresses);
  };
  return callAndDeliver(handle, routine, arguments, {perform, result});
}

// Row and column counts, strides and the like, as an action finds them.
inline ptrdiff_t number(const void* address) { return *static_cast<const int*>(address); }
inline char letter(const void* address) { return *static_cast<const char*>(address); }

// `row(P, p, T)` for each type, with its letter in cuBLAS and in Fortran.
#define FOR_EACH_BLAS_TYPE(row) row(S, s, float) row(D, d, double) row(C, c, cuComplex) row(Z, z, cuDoubleComplex)

}  // namespace __cupbop::blas
