// The reductions and scans of cooperative groups that deliver to libcu++'s atomics.
#include <cooperative_groups/reduce.h>

#include <cuda/atomic>

// CUB's own names must leave these to the program.
#define WIDTH 64
#define THREADS WIDTH
#define K 3
#include <cub/cub.cuh>

#include "check.h"

namespace cg = cooperative_groups;
typedef cuda::atomic_ref<int, cuda::thread_scope_device> Atomic;

__global__ void deliver(int* totals, int* starts, int* ends) {
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  const int own = threadIdx.x;
  cg::reduce_update_async(tile, Atomic(totals[0]), own, cg::plus<int>());
  cg::reduce_update_async(tile, Atomic(totals[1]), own, cg::greater<int>());
  cg::reduce_store_async(tile, totals + 2, 1, cg::plus<int>());
  cg::reduce_store_async(tile, Atomic(totals[3]), 2, cg::plus<int>());
  starts[cg::exclusive_scan_update(tile, Atomic(totals[4]), K)]++;
  ends[cg::inclusive_scan_update(tile, Atomic(totals[5]), K) - K]++;
}

int main() {
  int *totals = zeroed<int>(6), *starts = zeroed<int>(K * THREADS), *ends = zeroed<int>(K * THREADS);
  const int expected[] = {THREADS * (THREADS - 1) / 2, THREADS - 1, 16, 32, K * THREADS, K * THREADS};
  deliver<<<1, THREADS>>>(totals, starts, ends);
  EXPECT(forAll(6, [&](int i) { return totals[i] == expected[i]; }));
  EXPECT(forAll(K * THREADS, [=](int i) { return starts[i] == (i % K == 0); }));
  EXPECT(forAll(K * THREADS, [=](int i) { return ends[i] == (i % K == 0); }));
  return report();
}
