// Stands for the reader's program, under whatever name a page gives it.
#include <cstdio>

__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}

int main() {
  const int n = 256;
  float *x, *y;
  cudaMallocManaged(&x, n * sizeof(float));
  cudaMallocManaged(&y, n * sizeof(float));
  for (int i = 0; i < n; i++) x[i] = y[i] = i;
  saxpy<<<n / 128, 128>>>(n, 2, x, y);
  cudaDeviceSynchronize();
  printf("%g\n", y[14]);
  bool isWrong = y[14] != 42;
  cudaFree(x);
  cudaFree(y);
  return isWrong;
}
