/* cuBLAS's legacy API: no handles, options as letters, scalars by value, and the status kept for cublasGetError. */
#if !defined(CUBLAS_H_) && (!defined(CUBLAS_V2_H_) || defined(__CUPBOP_BUILDING_CUBLAS))
#define CUBLAS_H_
#pragma GCC system_header

#include <cublas_api.h>
#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef cublasStatus_t cublasStatus;

cublasStatus cublasInit(void);
cublasStatus cublasShutdown(void);
cublasStatus cublasGetError(void);
cublasStatus cublasGetVersion(int*);
cublasStatus cublasAlloc(int, int, void**);
cublasStatus cublasFree(void*);
cublasStatus cublasSetKernelStream(cudaStream_t);

#define __CUPBOP_SCALAR(T) T
#define __CUPBOP_CHOICE(Enum) char
#define __CUPBOP_ROUTINE(name, fortran, parameters, ...) void cublas##name parameters;
#define __CUPBOP_ROTATION __CUPBOP_ROUTINE
#define __CUPBOP_BLAS_FUNCTION(name, fortran, Result, parameters, ...) Result cublas##name parameters;
#define __CUPBOP_TRMM(P, p, T) void cublas##P##trmm(char, char, char, char, int, int, T, const T*, int, T*, int);
#include <cupbop/libraries/blas_routines.h>

#ifdef __cplusplus
}
#endif

#endif
