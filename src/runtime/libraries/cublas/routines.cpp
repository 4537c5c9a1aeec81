// Defines the routines of the reference BLAS from their table, and their batched forms, for the API with handles.
#include "call.h"

using namespace __cupbop::blas;

// trmm works in place, so B, which follows its own arguments, is first copied to C.
template <class T> static void copyThenMultiply(const Action&, void* routine, const Addresses& at) {
  const T* b = static_cast<const T*>(at[11]);
  T* c = static_cast<T*>(at[9]);
  for (ptrdiff_t column = 0; b != c && column < number(at[5]); column++)
    memcpy(c + column * number(at[10]), b + column * number(at[12]), number(at[4]) * sizeof(T));
  invoke<void>(routine, at);
}

#define __CUPBOP_SCALAR(T) const T*
#define __CUPBOP_CHOICE(Enum) Enum
#define __CUPBOP_ROUTINE(name, fortran, parameters, ...)                              \
  cublasStatus_t cublas##name##_v2(cublasHandle_t handle, __CUPBOP_LIST parameters) { \
    return call(handle, #fortran "_", {__VA_ARGS__});                                 \
  }
#define __CUPBOP_ROTATION(name, fortran, parameters, ...)                             \
  cublasStatus_t cublas##name##_v2(cublasHandle_t handle, __CUPBOP_LIST parameters) { \
    return callAndDeliver(handle, #fortran "_", {__VA_ARGS__});                       \
  }
#define __CUPBOP_BLAS_FUNCTION(name, fortran, Result, parameters, ...)                                \
  cublasStatus_t cublas##name##_v2(cublasHandle_t handle, __CUPBOP_LIST parameters, Result* result) { \
    return callFunction(handle, #fortran "_", {__VA_ARGS__}, result);                                 \
  }
#define __CUPBOP_TRMM(P, p, T)                                                                                  \
  cublasStatus_t cublas##P##trmm_v2(cublasHandle_t handle, cublasSideMode_t where, cublasFillMode_t half,       \
                                    cublasOperation_t opA, cublasDiagType_t unit, int m, int n, const T* alpha, \
                                    const T* a, int lda, const T* b, int ldb, T* c, int ldc) {                  \
    return call(handle, #p "trmm_",                                                                             \
                {side(where), fill(half), op(opA), diagonal(unit), size(m), size(n), scalar(alpha), a,          \
                 lead(lda, order(where, m, n)), c, lead(ldc, m), b, lead(ldb, m)},                              \
                1, {copyThenMultiply<T>});                                                                      \
  }
#include <cupbop/libraries/blas_routines.h>

#define BATCHED(P, p, T)                                                                                               \
  cublasStatus_t cublas##P##gemvBatched(cublasHandle_t handle, cublasOperation_t opA, int m, int n, const T* alpha,    \
                                        const T* const a[], int lda, const T* const x[], int incx, const T* beta,      \
                                        T* const y[], int incy, int problems) {                                        \
    return call(handle, #p "gemv_",                                                                                    \
                {op(opA), size(m), size(n), scalar(alpha), table(a), lead(lda, m), table(x), step(incx), scalar(beta), \
                 table(y), step(incy)},                                                                                \
                problems);                                                                                             \
  }                                                                                                                    \
  cublasStatus_t cublas##P##gemvStridedBatched(cublasHandle_t handle, cublasOperation_t opA, int m, int n,             \
                                               const T* alpha, const T* a, int lda, long long strideA, const T* x,     \
                                               int incx, long long strideX, const T* beta, T* y, int incy,             \
                                               long long strideY, int problems) {                                      \
    return call(handle, #p "gemv_",                                                                                    \
                {op(opA), size(m), size(n), scalar(alpha), strided(a, strideA), lead(lda, m), strided(x, strideX),     \
                 step(incx), scalar(beta), strided(y, strideY), step(incy)},                                           \
                problems);                                                                                             \
  }                                                                                                                    \
  cublasStatus_t cublas##P##trsmBatched(cublasHandle_t handle, cublasSideMode_t where, cublasFillMode_t half,          \
                                        cublasOperation_t opA, cublasDiagType_t unit, int m, int n, const T* alpha,    \
                                        const T* const a[], int lda, T* const b[], int ldb, int problems) {            \
    return call(handle, #p "trsm_",                                                                                    \
                {side(where), fill(half), op(opA), diagonal(unit), size(m), size(n), scalar(alpha), table(a),          \
                 lead(lda, order(where, m, n)), table(b), lead(ldb, m)},                                               \
                problems);                                                                                             \
  }
FOR_EACH_BLAS_TYPE(BATCHED)
