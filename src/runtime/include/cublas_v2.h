/* cuBLAS's API with handles. Each function also has a name that ends in `_v2`, which is the one that the linker sees,
   since the plain names are the legacy API's. */
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_
#pragma GCC system_header

#ifdef CUBLAS_H_
#error "cublas.h and cublas_v2.h give the same names to different functions: include only one of them"
#endif

#include <cublas_api.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __CUPBOP_BUILDING_CUBLAS
#define __CUPBOP_V2(name, ...) cublasStatus_t cublas##name##_v2(__VA_ARGS__);
#else
#define __CUPBOP_V2(name, ...)                   \
  cublasStatus_t cublas##name##_v2(__VA_ARGS__); \
  cublasStatus_t cublas##name(__VA_ARGS__) __CUPBOP_C_NAME(cublas##name##_v2);
#endif

__CUPBOP_V2(Create, cublasHandle_t*)
__CUPBOP_V2(Destroy, cublasHandle_t)
__CUPBOP_V2(GetVersion, cublasHandle_t, int*)
__CUPBOP_V2(SetStream, cublasHandle_t, cudaStream_t)
__CUPBOP_V2(GetStream, cublasHandle_t, cudaStream_t*)
__CUPBOP_V2(SetPointerMode, cublasHandle_t, cublasPointerMode_t)
__CUPBOP_V2(GetPointerMode, cublasHandle_t, cublasPointerMode_t*)
__CUPBOP_V2(SetWorkspace, cublasHandle_t, void*, size_t)

#define __CUPBOP_SCALAR(T) const T*
#define __CUPBOP_CHOICE(Enum) Enum
#define __CUPBOP_ROUTINE(name, fortran, parameters, ...) __CUPBOP_V2(name, cublasHandle_t, __CUPBOP_LIST parameters)
#define __CUPBOP_ROTATION __CUPBOP_ROUTINE
#define __CUPBOP_BLAS_FUNCTION(name, fortran, Result, parameters, ...) \
  __CUPBOP_V2(name, cublasHandle_t, __CUPBOP_LIST parameters, Result*)
/* Unlike the reference routine, this one writes to a third matrix. */
#define __CUPBOP_TRMM(P, p, T)                                                                                       \
  __CUPBOP_V2(P##trmm, cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t, int, \
              int, const T*, const T*, int, const T*, int, T*, int)
#include <cupbop/libraries/blas_routines.h>

#ifdef __cplusplus
}
#endif

#endif
