// The legacy API, from the same table of routines. It has one handle, and keeps a failure until it is asked for.
#include "call.h"
// The present API's header must come first.
#include <cublas.h>

using namespace __cupbop::blas;

namespace {

thread_local cublasStatus_t lastFailure;

// Programs that never call cublasInit work on a GPU, so the handle is always there.
cublasHandle_t theHandle() {
  static cublasContext context;
  return loadOpenBlas() ? &context : nullptr;
}

cublasStatus_t keep(cublasStatus_t status) {
  if (status) lastFailure = status;
  return status;
}

}  // namespace

cublasStatus cublasInit() { return keep(theHandle() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED); }

cublasStatus cublasShutdown() {
  cudaDeviceSynchronize();
  return cublasSetKernelStream(nullptr);
}

cublasStatus cublasGetError() {
  const cublasStatus_t status = lastFailure;
  lastFailure = CUBLAS_STATUS_SUCCESS;
  return status;
}

cublasStatus cublasGetVersion(int* version) { return keep(cublasGetVersion_v2(nullptr, version)); }
cublasStatus cublasSetKernelStream(cudaStream_t stream) { return keep(cublasSetStream_v2(theHandle(), stream)); }

cublasStatus cublasAlloc(int count, int size, void** pointer) {
  if (count <= 0 || size <= 0) return keep(CUBLAS_STATUS_INVALID_VALUE);
  return keep(cudaMalloc(pointer, size_t(count) * size) ? CUBLAS_STATUS_ALLOC_FAILED : CUBLAS_STATUS_SUCCESS);
}

cublasStatus cublasFree(void* pointer) {
  return keep(cudaFree(pointer) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS);
}

#define __CUPBOP_SCALAR(T) T
#define __CUPBOP_CHOICE(Enum) char
#define __CUPBOP_ROUTINE(name, fortran, parameters, ...) \
  void cublas##name parameters { keep(call(theHandle(), #fortran "_", {__VA_ARGS__})); }
#define __CUPBOP_ROTATION(name, fortran, parameters, ...) \
  void cublas##name parameters { keep(callAndDeliver(theHandle(), #fortran "_", {__VA_ARGS__})); }
#define __CUPBOP_BLAS_FUNCTION(name, fortran, Result, parameters, ...)     \
  Result cublas##name parameters {                                         \
    Result result = {};                                                    \
    keep(callFunction(theHandle(), #fortran "_", {__VA_ARGS__}, &result)); \
    return result;                                                         \
  }
#define __CUPBOP_TRMM(P, p, T)                                                                                       \
  void cublas##P##trmm(char where, char half, char opA, char unit, int m, int n, T alpha, const T* a, int lda, T* b, \
                       int ldb) {                                                                                    \
    keep(call(theHandle(), #p "trmm_",                                                                               \
              {side(where), fill(half), op(opA), diagonal(unit), size(m), size(n), scalar(alpha), a,                 \
               lead(lda, order(where, m, n)), b, lead(ldb, m)}));                                                    \
  }
#include <cupbop/libraries/blas_routines.h>
