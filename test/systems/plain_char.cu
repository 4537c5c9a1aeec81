// Plain char has the same sign in a kernel as on the host.
#include <cstdio>

__host__ __device__ int describe(char c) { return c + (c < 0) * 1000 + ('\xff' > 0) * 10000; }

__global__ void widen(const char* text, int* numbers) { numbers[threadIdx.x] = describe(text[threadIdx.x]); }

int main() {
  char* text;
  int* numbers;
  cudaMallocManaged(&text, 32);
  cudaMallocManaged(&numbers, 32 * sizeof(int));
  for (int i = 0; i < 32; i++) text[i] = char(200 + i);
  widen<<<1, 32>>>(text, numbers);
  cudaDeviceSynchronize();
  printf("%d %d\n", numbers[0], describe(text[0]));
}
