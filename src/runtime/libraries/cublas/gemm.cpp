// Batched products, and products of mixed types. Types that OpenBLAS lacks are widened: 16-bit floats to float, and
// integers to double, which holds their sums exactly. The result is rounded once.
#include <vector>

#include "call.h"

using namespace __cupbop::blas;

namespace {

struct Matrix {
  Argument memory;
  cudaDataType type;
  int lead;
};

size_t sizeOf(cudaDataType type) {
  switch (type) {
    case CUDA_R_8I: return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF: return 2;
    case CUDA_R_64F:
    case CUDA_C_32F: return 8;
    case CUDA_C_64F: return 16;
    default: return 4;
  }
}

Matrix stridedMatrix(const void* first, cudaDataType type, int lead, long long stride) {
  return {strided(static_cast<const char*>(first), stride * static_cast<long long>(sizeOf(type))), type, lead};
}

// Calls `visit` with the address as a pointer to its type.
template <class Visit> void withType(cudaDataType type, void* address, Visit visit) {
  if (type == CUDA_R_16F) return visit(static_cast<__half*>(address));
  if (type == CUDA_R_16BF) return visit(static_cast<__nv_bfloat16*>(address));
  if (type == CUDA_R_8I) return visit(static_cast<int8_t*>(address));
  if (type == CUDA_R_32I) return visit(static_cast<int32_t*>(address));
  visit(static_cast<float*>(address));
}

// A matrix in the wide type, without gaps between its columns.
template <class Wide> struct Widened {
  Widened(ptrdiff_t rows, ptrdiff_t columns)
      : rows(rows), columns(columns), lead(rows ? rows : 1), values(rows * columns) {}

  template <class Move> void forEach(cudaDataType type, void* narrow, ptrdiff_t narrowLead, Move move) {
    withType(type, narrow, [&](auto* elements) {
      for (ptrdiff_t column = 0; column < columns; column++)
        for (ptrdiff_t row = 0; row < rows; row++)
          move(values[column * rows + row], elements[column * narrowLead + row]);
    });
  }

  void read(cudaDataType type, void* narrow, ptrdiff_t narrowLead) {
    forEach(type, narrow, narrowLead, [](Wide& wide, auto element) { wide = Wide(element); });
  }

  void write(cudaDataType type, void* narrow, ptrdiff_t narrowLead) {
    forEach(type, narrow, narrowLead, [](Wide wide, auto& element) { element = wide; });
  }

  const ptrdiff_t rows, columns;
  int lead;
  std::vector<Wide> values;
};

template <class Wide> void multiplyWidened(const Action& action, void* routine, const Addresses& at) {
  const auto [typeA, typeB, typeC, scalarType] = action.types;
  const ptrdiff_t m = number(at[2]), n = number(at[3]), k = number(at[4]);
  const bool plainA = letter(at[0]) == 'N', plainB = letter(at[1]) == 'N';
  Widened<Wide> a(plainA ? m : k, plainA ? k : m), b(plainB ? k : n, plainB ? n : k), c(m, n), alpha(1, 1), beta(1, 1);
  alpha.read(scalarType, at[5], 1);
  beta.read(scalarType, at[10], 1);
  a.read(typeA, at[6], number(at[7]));
  b.read(typeB, at[8], number(at[9]));
  if (beta.values[0] != 0) c.read(typeC, at[11], number(at[12]));
  invoke<void>(routine, {at[0], at[1], at[2], at[3], at[4], alpha.values.data(), a.values.data(), &a.lead,
                         b.values.data(), &b.lead, beta.values.data(), c.values.data(), &c.lead});
  c.write(typeC, at[11], number(at[12]));
}

// The combinations of types that are supported.
const struct {
  cudaDataType precision, input, output, scalars;
  const char* routine;
  Perform widen;
} products[] = {
    {CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, "sgemm_", nullptr},
    {CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, "dgemm_", nullptr},
    {CUDA_R_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F, "cgemm_", nullptr},
    {CUDA_R_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F, "zgemm_", nullptr},
    {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, "sgemm_", multiplyWidened<float>},
    {CUDA_R_32F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F, "sgemm_", multiplyWidened<float>},
    {CUDA_R_32F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F, "sgemm_", multiplyWidened<float>},
    {CUDA_R_32F, CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F, "sgemm_", multiplyWidened<float>},
    {CUDA_R_32F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F, "sgemm_", multiplyWidened<float>},
    {CUDA_R_32F, CUDA_R_8I, CUDA_R_32F, CUDA_R_32F, "sgemm_", multiplyWidened<float>},
    {CUDA_R_32I, CUDA_R_8I, CUDA_R_32I, CUDA_R_32I, "dgemm_", multiplyWidened<double>},
};

// The real type that a cublasComputeType_t, or the cudaDataType that stands for one, computes in.
int precisionOf(int compute) {
  switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
    case CUDA_C_32F: return CUDA_R_32F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case CUDA_C_64F: return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
    default: return compute;
  }
}

#define HEAD cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k
#define PASS_HEAD handle, opA, opB, m, n, k

cublasStatus_t multiply(HEAD, const void* alpha, const Matrix& a, const Matrix& b, const void* beta, const Matrix& c,
                        int compute, int problems = 1) {
  for (const auto& [precision, input, output, scalars, routine, widen] : products) {
    if (precision != precisionOf(compute) || a.type != input || b.type != input || c.type != output) continue;
    return call(handle, routine,
                {op(opA), op(opB), size(m), size(n), size(k), scalarAt(alpha, sizeOf(scalars)), a.memory,
                 lead(a.lead, rows(opA, m, k)), b.memory, lead(b.lead, rows(opB, k, n)),
                 scalarAt(beta, sizeOf(scalars)), c.memory, lead(c.lead, m)},
                problems, widen ? Action{widen, nullptr, {input, input, output, scalars}} : Action{});
  }
  return CUBLAS_STATUS_NOT_SUPPORTED;
}

}  // namespace

cublasStatus_t cublasGemmEx(HEAD, const void* alpha, const void* a, cudaDataType typeA, int lda, const void* b,
                            cudaDataType typeB, int ldb, const void* beta, void* c, cudaDataType typeC, int ldc,
                            cublasComputeType_t compute, cublasGemmAlgo_t) {
  return multiply(PASS_HEAD, alpha, {a, typeA, lda}, {b, typeB, ldb}, beta, {c, typeC, ldc}, compute);
}

cublasStatus_t cublasGemmBatchedEx(HEAD, const void* alpha, const void* const a[], cudaDataType typeA, int lda,
                                   const void* const b[], cudaDataType typeB, int ldb, const void* beta,
                                   void* const c[], cudaDataType typeC, int ldc, int problems,
                                   cublasComputeType_t compute, cublasGemmAlgo_t) {
  return multiply(PASS_HEAD, alpha, {table(a), typeA, lda}, {table(b), typeB, ldb}, beta, {table(c), typeC, ldc},
                  compute, problems);
}

cublasStatus_t cublasGemmStridedBatchedEx(HEAD, const void* alpha, const void* a, cudaDataType typeA, int lda,
                                          long long strideA, const void* b, cudaDataType typeB, int ldb,
                                          long long strideB, const void* beta, void* c, cudaDataType typeC, int ldc,
                                          long long strideC, int problems, cublasComputeType_t compute,
                                          cublasGemmAlgo_t) {
  return multiply(PASS_HEAD, alpha, stridedMatrix(a, typeA, lda, strideA), stridedMatrix(b, typeB, ldb, strideB), beta,
                  stridedMatrix(c, typeC, ldc, strideC), compute, problems);
}

cublasStatus_t cublasSgemmEx(HEAD, const float* alpha, const void* a, cudaDataType typeA, int lda, const void* b,
                             cudaDataType typeB, int ldb, const float* beta, void* c, cudaDataType typeC, int ldc) {
  return multiply(PASS_HEAD, alpha, {a, typeA, lda}, {b, typeB, ldb}, beta, {c, typeC, ldc}, CUDA_R_32F);
}

cublasStatus_t cublasHgemm(HEAD, const __half* alpha, const __half* a, int lda, const __half* b, int ldb,
                           const __half* beta, __half* c, int ldc) {
  return cublasHgemmStridedBatched(PASS_HEAD, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1);
}

#define BATCHED(P, T, type)                                                                                            \
  cublasStatus_t cublas##P##gemmBatched(HEAD, const T* alpha, const T* const a[], int lda, const T* const b[],         \
                                        int ldb, const T* beta, T* const c[], int ldc, int problems) {                 \
    return multiply(PASS_HEAD, alpha, {table(a), type, lda}, {table(b), type, ldb}, beta, {table(c), type, ldc}, type, \
                    problems);                                                                                         \
  }                                                                                                                    \
  cublasStatus_t cublas##P##gemmStridedBatched(HEAD, const T* alpha, const T* a, int lda, long long strideA,           \
                                               const T* b, int ldb, long long strideB, const T* beta, T* c, int ldc,   \
                                               long long strideC, int problems) {                                      \
    return multiply(PASS_HEAD, alpha, stridedMatrix(a, type, lda, strideA), stridedMatrix(b, type, ldb, strideB),      \
                    beta, stridedMatrix(c, type, ldc, strideC), type, problems);                                       \
  }

BATCHED(S, float, CUDA_R_32F)
BATCHED(D, double, CUDA_R_64F)
BATCHED(C, cuComplex, CUDA_C_32F)
BATCHED(Z, cuDoubleComplex, CUDA_C_64F)
BATCHED(H, __half, CUDA_R_16F)
