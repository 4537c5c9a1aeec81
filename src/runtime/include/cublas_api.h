/* cuBLAS's types, and its additions to the reference BLAS. */
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_
#pragma GCC system_header

#include <cuComplex.h>
#include <cuda_runtime_api.h>
#include <cupbop/c_name.h>
#include <library_types.h>
#include <stdint.h>

#ifdef __cplusplus
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 1
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH)

/* clang-format off */
#define __CUPBOP_CUBLAS_STATUSES(row) \
  row(CUBLAS_STATUS_SUCCESS, 0, "success") \
  row(CUBLAS_STATUS_NOT_INITIALIZED, 1, "there is no handle, or OpenBLAS is missing") \
  row(CUBLAS_STATUS_ALLOC_FAILED, 3, "there is not enough memory") \
  row(CUBLAS_STATUS_INVALID_VALUE, 7, "an argument is not valid") \
  row(CUBLAS_STATUS_ARCH_MISMATCH, 8, "the device lacks a feature") \
  row(CUBLAS_STATUS_MAPPING_ERROR, 11, "a copy failed") \
  row(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the work failed to run") \
  row(CUBLAS_STATUS_INTERNAL_ERROR, 14, "the library has a fault") \
  row(CUBLAS_STATUS_NOT_SUPPORTED, 15, "that is not supported") \
  row(CUBLAS_STATUS_LICENSE_ERROR, 16, "a licence is missing")
/* clang-format on */

#define __CUPBOP_ENUMERATOR(name, value, meaning) name = value,
typedef enum { __CUPBOP_CUBLAS_STATUSES(__CUPBOP_ENUMERATOR) } cublasStatus_t;
#undef __CUPBOP_ENUMERATOR

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = 2, CUBLAS_OP_CONJG } cublasOperation_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;

typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_ALGO0,
  CUBLAS_GEMM_ALGO23 = 23,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_ALGO0_TENSOR_OP,
  CUBLAS_GEMM_ALGO15_TENSOR_OP = 115
} cublasGemmAlgo_t;

typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

typedef cudaDataType cublasDataType_t;
typedef struct cublasContext* cublasHandle_t;

#define __CUPBOP_LIST(...) __VA_ARGS__

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasGetProperty(libraryPropertyType, int*);
const char* cublasGetStatusName(cublasStatus_t);
const char* cublasGetStatusString(cublasStatus_t);
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t);
cublasStatus_t cublasGetMathMode(cublasHandle_t, cublasMath_t*);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t, cublasAtomicsMode_t);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t, cublasAtomicsMode_t*);

/* Copies: the counts, the size of an element, then the source and the target, each with its stride */

#define __CUPBOP_COPIES(direction)                                                                     \
  cublasStatus_t cublas##direction##Vector(int, int, const void*, int, void*, int);                    \
  cublasStatus_t cublas##direction##Matrix(int, int, int, const void*, int, void*, int);               \
  cublasStatus_t cublas##direction##VectorAsync(int, int, const void*, int, void*, int, cudaStream_t); \
  cublasStatus_t cublas##direction##MatrixAsync(int, int, int, const void*, int, void*, int, cudaStream_t);
__CUPBOP_COPIES(Set)
__CUPBOP_COPIES(Get)
#undef __CUPBOP_COPIES

/* Additions to the reference BLAS */

#define __CUPBOP_GEMM_HEAD cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int

#define __CUPBOP_BATCHED_GEMMS(P, T)                                                                                  \
  cublasStatus_t cublas##P##gemmBatched(__CUPBOP_GEMM_HEAD, const T*, const T* const[], int, const T* const[], int,   \
                                        const T*, T* const[], int, int);                                              \
  cublasStatus_t cublas##P##gemmStridedBatched(__CUPBOP_GEMM_HEAD, const T*, const T*, int, long long, const T*, int, \
                                               long long, const T*, T*, int, long long, int);

#define __CUPBOP_ADDITIONS(P, T)                                                                                      \
  cublasStatus_t cublas##P##geam(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, const T*, const T*,  \
                                 int, const T*, const T*, int, T*, int);                                              \
  cublasStatus_t cublas##P##dgmm(cublasHandle_t, cublasSideMode_t, int, int, const T*, int, const T*, int, T*, int);  \
  cublasStatus_t cublas##P##gemvBatched(cublasHandle_t, cublasOperation_t, int, int, const T*, const T* const[], int, \
                                        const T* const[], int, const T*, T* const[], int, int);                       \
  cublasStatus_t cublas##P##gemvStridedBatched(cublasHandle_t, cublasOperation_t, int, int, const T*, const T*, int,  \
                                               long long, const T*, int, long long, const T*, T*, int, long long,     \
                                               int);                                                                  \
  cublasStatus_t cublas##P##trsmBatched(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t,        \
                                        cublasDiagType_t, int, int, const T*, const T* const[], int, T* const[], int, \
                                        int);

/* LU factorisation of many small matrices, and solutions and inverses from it */
#define __CUPBOP_FACTORISATIONS(P, T)                                                                             \
  cublasStatus_t cublas##P##getrfBatched(cublasHandle_t, int, T* const[], int, int*, int*, int);                  \
  cublasStatus_t cublas##P##getrsBatched(cublasHandle_t, cublasOperation_t, int, int, const T* const[], int,      \
                                         const int*, T* const[], int, int*, int);                                 \
  cublasStatus_t cublas##P##getriBatched(cublasHandle_t, int, const T* const[], int, const int*, T* const[], int, \
                                         int*, int);                                                              \
  cublasStatus_t cublas##P##matinvBatched(cublasHandle_t, int, const T* const[], int, T* const[], int, int*, int);

__CUPBOP_ADDITIONS(S, float)
__CUPBOP_ADDITIONS(D, double)
__CUPBOP_ADDITIONS(C, cuComplex)
__CUPBOP_ADDITIONS(Z, cuDoubleComplex)
__CUPBOP_BATCHED_GEMMS(S, float)
__CUPBOP_BATCHED_GEMMS(D, double)
__CUPBOP_BATCHED_GEMMS(C, cuComplex)
__CUPBOP_BATCHED_GEMMS(Z, cuDoubleComplex)
__CUPBOP_FACTORISATIONS(S, float)
__CUPBOP_FACTORISATIONS(D, double)
__CUPBOP_FACTORISATIONS(C, cuComplex)
__CUPBOP_FACTORISATIONS(Z, cuDoubleComplex)

cublasStatus_t cublasSgemmEx(__CUPBOP_GEMM_HEAD, const float*, const void*, cudaDataType, int, const void*,
                             cudaDataType, int, const float*, void*, cudaDataType, int);

/* These name the type to compute in, which before CUDA 11 was a cudaDataType. */
#define __CUPBOP_MIXED_GEMMS(Compute)                                                                                  \
  cublasStatus_t cublasGemmEx(__CUPBOP_GEMM_HEAD, const void*, const void*, cudaDataType, int, const void*,            \
                              cudaDataType, int, const void*, void*, cudaDataType, int, Compute, cublasGemmAlgo_t)     \
      __CUPBOP_C_NAME(cublasGemmEx);                                                                                   \
  cublasStatus_t cublasGemmBatchedEx(__CUPBOP_GEMM_HEAD, const void*, const void* const[], cudaDataType, int,          \
                                     const void* const[], cudaDataType, int, const void*, void* const[], cudaDataType, \
                                     int, int, Compute, cublasGemmAlgo_t) __CUPBOP_C_NAME(cublasGemmBatchedEx);        \
  cublasStatus_t cublasGemmStridedBatchedEx(__CUPBOP_GEMM_HEAD, const void*, const void*, cudaDataType, int,           \
                                            long long, const void*, cudaDataType, int, long long, const void*, void*,  \
                                            cudaDataType, int, long long, int, Compute, cublasGemmAlgo_t)              \
      __CUPBOP_C_NAME(cublasGemmStridedBatchedEx);

__CUPBOP_MIXED_GEMMS(cublasComputeType_t)

#ifdef __cplusplus
cublasStatus_t cublasHgemm(__CUPBOP_GEMM_HEAD, const __half*, const __half*, int, const __half*, int, const __half*,
                           __half*, int);
__CUPBOP_BATCHED_GEMMS(H, __half)
}

/* The two enumerations have no value in common, so one function serves both. */
extern "C++" {
__CUPBOP_MIXED_GEMMS(cudaDataType)
}
#endif

#endif
