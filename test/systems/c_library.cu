// Uses each thing that the device library takes from the system, since that is where systems differ.
#include <cassert>
#include <cstdio>
#include <ctime>

__global__ void mathematics(float* values) {
  float x = values[threadIdx.x], sine, cosine;
  assert(x >= 0);
  sincosf(x, &sine, &cosine);
  values[threadIdx.x] = exp10f(x) + __exp10f(x) + j0f(x) + y1f(x + 1) + sine + cosine + std::sqrt(x) + min(x, 1.0f);
}

template <class T> __global__ void fastSine(T* values) {
  float sine, cosine;
  __sincosf(values[0], &sine, &cosine);
  values[0] = sine;
}

__global__ void questions(int* answers) {
  __shared__ int shared;
  __syncthreads();
  answers[0] = __isShared(&shared) && !__isShared(answers);
  answers[1] = clock() != 0;
}

int main() {
  float* values;
  int* answers;
  cudaMallocManaged(&values, 32 * sizeof(float));
  cudaMallocManaged(&answers, 2 * sizeof(int));
  cudaMemset(values, 0, 32 * sizeof(float));
  mathematics<<<1, 32>>>(values);
  fastSine<<<1, 1>>>(values);
  questions<<<1, 1>>>(answers);
  cudaDeviceSynchronize();
  assert(std::clock() != clock_t(-1));
  printf("%.3f %.3f %d %d\n", values[0], values[1], answers[0], answers[1]);
}
