// cuBLAS against plain loops, on small whole numbers, for which every result is exact.
#include <cublas_v2.h>

#include "check.h"

extern "C" int checkLegacyApi(void);

constexpr int M = 3, N = 4, K = 5, LD = 6, SIZE = LD * LD, BATCH = 40;
constexpr cublasOperation_t PLAIN = CUBLAS_OP_N, TURNED = CUBLAS_OP_T;

template <class T> T* matrices(int seed) {
  return filled<T>(BATCH * SIZE, [=](int i) { return T(float(scrambled(i * seed) % 5)); });
}

// Whether each C is `factor` times A' B.
template <class In, class Out> bool areProducts(int batch, float factor, const In* a, const In* b, const Out* c) {
  return forAll(batch * M * N, [=](int i) {
    const int base = i / (M * N) * SIZE, row = i % M, column = i / M % N;
    float sum = 0;
    for (int k = 0; k < K; k++) sum += float(a[base + row * LD + k]) * float(b[base + column * LD + k]);
    return float(c[base + column * LD + row]) == factor * sum;
  });
}

__global__ void set(float* where, float value) { *where = value; }

void checkProducts(cublasHandle_t handle, cudaStream_t stream) {
  float *a = matrices<float>(1), *b = matrices<float>(2), *c = matrices<float>(3), two = 2, zero = 0;
  cublasSgemmStridedBatched(handle, TURNED, PLAIN, M, N, K, &two, a, LD, SIZE, b, LD, SIZE, &zero, c, LD, SIZE, BATCH);
  // The host's scalars have been read by now.
  two = 7;
  EXPECT(areProducts(BATCH, 2, a, b, c));

  const auto tableOf = [](float* first) { return filled<float*>(BATCH, [=](int i) { return first + i * SIZE; }); };
  float* scalars = zeroed<float>(2);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  float **as = tableOf(a), **bs = tableOf(b), **cs = tableOf(c);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  set<<<1, 1, 0, stream>>>(scalars, 3);
  cublasSgemmBatched(handle, TURNED, PLAIN, M, N, K, scalars, as, LD, bs, LD, scalars + 1, cs, LD, BATCH);
  cudaStreamEndCapture(stream, &graph);
  EXPECT(areProducts(BATCH, 2, a, b, c));
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, stream);
  EXPECT(areProducts(BATCH, 3, a, b, c));
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);

  __half *p = matrices<__half>(4), *q = matrices<__half>(5), *r = matrices<__half>(6), minusOne = -1, none = 0;
  cublasHgemm(handle, TURNED, PLAIN, M, N, K, &minusOne, p, LD, q, LD, &none, r, LD);
  EXPECT(areProducts(1, -1, p, q, r));
  const auto mixed = [&](auto compute, const void* alpha, void* x, void* y, cudaDataType in, void* z,
                         cudaDataType out) {
    return cublasGemmEx(handle, TURNED, PLAIN, M, N, K, alpha, x, in, LD, y, in, LD, &zero, z, out, LD, compute,
                        CUBLAS_GEMM_DEFAULT);
  };
  mixed(CUDA_R_32F, &two, p, q, CUDA_R_16F, c, CUDA_R_32F);
  EXPECT(areProducts(1, 7, p, q, c));
  int8_t* bytes = matrices<int8_t>(7);
  int *sums = matrices<int>(8), five = 5;
  mixed(CUBLAS_COMPUTE_32I, &five, bytes, bytes, CUDA_R_8I, sums, CUDA_R_32I);
  EXPECT(areProducts(1, 5, bytes, bytes, sums));
  EXPECT(mixed(CUBLAS_COMPUTE_64F, &two, a, b, CUDA_R_32F, c, CUDA_R_32F) == CUBLAS_STATUS_NOT_SUPPORTED);
  EXPECT(cublasSgemm(handle, TURNED, PLAIN, M, N, K, &two, a, K - 1, b, LD, &zero, c, LD) ==
         CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(cublasSgemv(handle, PLAIN, M, N, &two, a, LD, b, 0, &zero, c, 1) == CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(cublasSscal(nullptr, M, &two, a, 1) == CUBLAS_STATUS_NOT_INITIALIZED);
}

void checkOthers(cublasHandle_t handle) {
  double *a = matrices<double>(1), *b = matrices<double>(2), *c = matrices<double>(3);
  const double one = 1, two = 2, zero = 0;
  cublasDgeam(handle, TURNED, PLAIN, LD, LD, &two, a, LD, &one, b, LD, c, LD);
  EXPECT(forAll(SIZE, [=](int i) { return c[i] == 2 * a[i % LD * LD + i / LD] + b[i]; }));
  cublasDdgmm(handle, CUBLAS_SIDE_RIGHT, LD, LD, a, LD, b, -2, c, LD);
  EXPECT(forAll(SIZE, [=](int i) { return c[i] == a[i] * b[2 * (LD - 1 - i / LD)]; }));

  cublasDtrmm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, PLAIN, CUBLAS_DIAG_UNIT, 2, LD, &one, a, LD, b, LD, c,
              2);
  EXPECT(forAll(LD, [=](int j) { return c[2 * j] == b[j * LD] + a[LD] * b[j * LD + 1]; }));
  cublasDtrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, PLAIN, CUBLAS_DIAG_UNIT, 2, LD, &one, a, LD, c, 2);
  EXPECT(forAll(2 * LD, [=](int i) { return c[i] == b[i / 2 * LD + i % 2]; }));
  cublasDsyrk(handle, CUBLAS_FILL_MODE_LOWER, PLAIN, 2, 1, &one, a, LD, &zero, c, 2);
  EXPECT(forAll(2, [=](int i) { return c[i] == a[i] * a[0] && c[2] == b[LD]; }));

  cuComplex *z = filled<cuComplex>(2, [](int i) { return make_cuComplex(1 + i, 2); }), dot;
  cublasCdotu(handle, 2, z, 1, z, 1, &dot);
  EXPECT(dot.x == -3 && dot.y == 12);
  cuDoubleComplex *w = filled<cuDoubleComplex>(2, [](int i) { return make_cuDoubleComplex(3, 4 * i); }), wide;
  cublasZdotc(handle, 1, w + 1, 1, w, 1, &wide);
  EXPECT(wide.x == 9 && wide.y == -12);
  EXPECT(cuCabs(w[1]) == 5 && cuCreal(cuCdiv(make_cuDoubleComplex(1e300, 1e300), make_cuDoubleComplex(0, 1e300))) == 1);
  int least;
  cublasIzamin(handle, 2, w, 1, &least);
  EXPECT(least == 1);
  EXPECT(cublasZherk(handle, CUBLAS_FILL_MODE_LOWER, TURNED, 1, 1, &one, w, 1, &one, w, 1) ==
         CUBLAS_STATUS_INVALID_VALUE);
}

// Solving with the conjugate transpose, and inverting both ways, must undo a product. The first column needs a pivot.
void checkFactorisations(cublasHandle_t handle) {
  typedef cuDoubleComplex Z;
  const auto entry = [](int i) {
    return make_cuDoubleComplex(i % SIZE ? scrambled(i * i) : 0, i % SIZE ? scrambled(3 * i) % 7 : 0);
  };
  const auto tableOf = [](Z* first) { return filled<Z*>(BATCH, [=](int i) { return first + i * SIZE; }); };
  Z *a = filled<Z>(BATCH * SIZE, entry), *lu = filled<Z>(BATCH * SIZE, entry), *x = zeroed<Z>(BATCH * SIZE);
  int *pivots = zeroed<int>(BATCH * N), *info = filled<int>(BATCH, [](int) { return 9; }), status = 9;
  const auto undoes = [=](bool isAdjoint) {
    return forAll(BATCH * N * N, [=](int i) {
      const int base = i / (N * N) * SIZE, row = i % N, column = i / N % N;
      Z sum = {row == column ? -1. : 0., 0};
      for (int k = 0; k < N; k++)
        sum =
            cuCfma(isAdjoint ? cuConj(a[base + row * LD + k]) : a[base + k * LD + row], x[base + column * LD + k], sum);
      return cuCabs(sum) < 1e-9 && info[i / (N * N)] == 0;
    });
  };
  for (int i = 0; i < BATCH * N; i++) x[i / N * SIZE + i % N * (LD + 1)].x = 1;
  cublasZgetrfBatched(handle, N, tableOf(lu), LD, pivots, info, BATCH);
  cublasZgetrsBatched(handle, CUBLAS_OP_C, N, N, tableOf(lu), LD, pivots, tableOf(x), LD, &status, BATCH);
  EXPECT(undoes(true) && status == 0);
  cublasZgetriBatched(handle, N, tableOf(lu), LD, pivots, tableOf(x), LD, info, BATCH);
  EXPECT(undoes(false));
  cudaMemset(x, 0, BATCH * SIZE * sizeof(Z));
  cublasZmatinvBatched(handle, N, tableOf(a), LD, tableOf(x), LD, info, BATCH);
  EXPECT(undoes(false));

  float* singular = filled<float>(4, [](int i) { return (1 + i % 2) * (1 + 2 * (i / 2)); });
  cublasSgetrfBatched(handle, 2, filled<float*>(1, [=](int) { return singular; }), 2, nullptr, info, 1);
  EXPECT(forAll(4, [=](int i) { return singular[i] == (i + 1) % 4; }) && *info == 2);
}

// A long sum is as accurate as in a tree, and pairs the right elements whichever way its vectors run.
void checkLongSums(cublasHandle_t handle) {
  constexpr int count = 1000001;
  float *tenths = filled<float>(count, [](int) { return 0.1f; }), *whole = filled<float>(count, scrambled), sum;
  cublasSasum(handle, count, tenths, 1, &sum);
  EXPECT(fabs(sum / (0.1 * count) - 1) < 2e-5);
  cuComplex product;
  cublasCdotu(handle, count / 2, (cuComplex*)tenths, 1, (cuComplex*)tenths, 1, &product);
  EXPECT(fabs(product.y / (0.01 * count) - 1) < 2e-5);
  float *signs = filled<float>(5000, [](int i) { return i % 3 - 1; }), wanted = 0;
  for (int i = 0; i < 5000; i++) wanted += whole[2 * (4999 - i)] * signs[i];
  cublasSdot(handle, 5000, whole, -2, signs, 1, &sum);
  EXPECT(sum == wanted);

  float *y = filled<float>(2, [](int i) { return i + 1; }), two = 2, three = 3, rows[] = {6, 3};
  for (int i = 0; i < 10000; i++) rows[i % 2] += 2 * whole[i] * signs[4999 - i / 2];
  cublasSgemv(handle, PLAIN, 2, 5000, &two, whole, 2, signs, -1, &three, y, -1);
  EXPECT(forAll(2, [&](int row) { return y[1 - row] == rows[row]; }));
  const float zero = 0;
  cublasSgemv(handle, PLAIN, 1, count, &two, tenths, 1, tenths, 1, &zero, y, 1);
  EXPECT(forAll(1, [&](int) { return fabs(*y / (0.02 * count) - 1) < 2e-5; }));
}

int main() {
  cublasHandle_t handle;
  cudaStream_t stream;
  cublasCreate(&handle);
  cudaStreamCreate(&stream);
  cublasSetStream(handle, stream);
  checkProducts(handle, stream);
  checkLongSums(handle);
  checkOthers(handle);
  checkFactorisations(handle);
  EXPECT(checkLegacyApi());
  return report();
}
