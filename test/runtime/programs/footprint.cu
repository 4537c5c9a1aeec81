// Fills so many bytes of device memory, in pieces of such a size, and prints the peak of the process's memory.
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

int main(int, char** arguments) {
  const long total = atol(arguments[1]), size = atol(arguments[2]);
  for (long used = size; used <= total; used += size) {
    void* piece;
    if (cudaMalloc(&piece, size) || cudaMemset(piece, 1, size)) return 1;
  }
  cudaDeviceSynchronize();
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%ld\n", usage.ru_maxrss * 1024);
}
