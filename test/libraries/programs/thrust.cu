// Thrust in stream order, its algorithms against the standard library's, and libcu++'s atomics as a lock.
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <algorithm>
#include <cuda/atomic>
#include <list>
#include <numeric>

#include "check.h"

constexpr int N = 30011;

__global__ void slowlyFill(int* values, int value) {
  for (const long long start = clock64(); clock64() - start < 20000000;) {
  }
  for (int i = 0; i < N; i++) values[i] = value;
}

__global__ void takeTurns(int* turn, int* sorted) {
  cuda::atomic_ref<int, cuda::thread_scope_device> whose(*turn);
  while (whose.load() != blockDim.x - 1 - threadIdx.x) {
  }
  if (threadIdx.x == 0) thrust::sort(thrust::device, sorted, sorted + 3);
  whose++;
}

struct Side {
  __host__ __device__ int operator()() const {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 0;
#endif
  }
};

struct IsNegative {
  __host__ __device__ bool operator()(int x) const { return x < 0; }
};

struct ByLastDigit {
  __host__ __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

void checkOrder() {
  thrust::device_vector<int> values(N);
  int* raw = values.data().get();
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  slowlyFill<<<1, 1, 0, stream>>>(raw, 2);
  EXPECT(thrust::reduce(thrust::cuda::par.on(stream), raw, raw + N) == 2 * N);
  slowlyFill<<<1, 1>>>(raw, 3);
  EXPECT(values[N - 1] == 3);
  slowlyFill<<<1, 1>>>(raw, 4);
  std::list<int> list(N);
  thrust::copy(values.begin(), values.end(), list.begin());
  EXPECT(list.front() == 4 && list.back() == 4);
  thrust::generate(values.begin(), values.end(), Side());
  EXPECT(thrust::count(values.begin(), values.end(), 1) == N);
}

void checkAlgorithms() {
  std::vector<int> host(N);
  for (int i = 0; i < N; i++) host[i] = scrambled(i);
  thrust::device_vector<int> values = host, keys(N), counts(N);
  const auto agrees = [&] {
    return thrust::equal(values.begin(), values.end(), thrust::device_vector<int>(host).begin());
  };

  EXPECT(thrust::max_element(values.begin(), values.end()) - values.begin() ==
         std::max_element(host.begin(), host.end()) - host.begin());
  thrust::stable_sort(values.begin(), values.end(), ByLastDigit());
  std::stable_sort(host.begin(), host.end(), ByLastDigit());
  EXPECT(agrees());
  thrust::stable_partition(values.begin(), values.end(), IsNegative());
  std::stable_partition(host.begin(), host.end(), IsNegative());
  EXPECT(agrees());
  thrust::sort(values.begin(), values.end());
  std::sort(host.begin(), host.end());
  EXPECT(agrees());
  EXPECT(thrust::lower_bound(values.begin(), values.end(), 0) - values.begin() ==
         std::count_if(host.begin(), host.end(), IsNegative()));
  const auto ends = thrust::reduce_by_key(values.begin(), values.end(), thrust::make_constant_iterator(1), keys.begin(),
                                          counts.begin());
  EXPECT(ends.first - keys.begin() == 1009 && counts[0] == std::count(host.begin(), host.end(), -500));
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  std::partial_sum(host.begin(), host.end(), host.begin());
  EXPECT(agrees());

  const auto tenths = thrust::make_constant_iterator(0.1f);
  EXPECT(fabs(thrust::reduce(tenths, tenths + 30000000) - 3e6) < 300);
  try {
    thrust::device_vector<char> tooLarge(size_t(1) << 60);
    EXPECT(false);
  } catch (const std::bad_alloc&) {
  }
}

// A sum is kept in the type that its operator gives, and a long one loses little.
void checkSums() {
  const thrust::device_vector<float> halves(N, 0.5f);
  const auto first = halves.begin(), last = halves.end();
  EXPECT(thrust::reduce(first, last, 0, thrust::plus<float>()) == N / 2);
  EXPECT(thrust::transform_reduce(first, last, thrust::square<float>(), 0, thrust::plus<float>()) == N / 4);
  EXPECT(thrust::inner_product(first, last, first, 0, thrust::plus<float>(), thrust::multiplies<float>()) == N / 4);

  constexpr int count = 1000000;
  const auto tenths = thrust::make_constant_iterator(0.1f);
  const auto keys = thrust::make_constant_iterator(7);
  thrust::device_vector<float> sums(count);
  const auto isNear = [](float sum, int terms) { return fabs(sum / (terms * 0.1) - 1) < 2e-6; };
  thrust::reduce_by_key(keys, keys + count, tenths, thrust::make_discard_iterator(), sums.begin());
  EXPECT(isNear(sums[0], count));
  thrust::inclusive_scan_by_key(keys, keys + count, tenths, sums.begin());
  EXPECT(isNear(sums.back(), count));
  thrust::exclusive_scan(tenths, tenths + count, sums.begin());
  EXPECT(sums[0] == 0 && isNear(sums.back(), count - 1));
}

// Each key is near the one before it, or else begins a run.
void checkRuns() {
  typedef thrust::device_vector<int> Ints;
  const auto near = [] __device__(int a, int b) { return b - a < 2; };
  Ints keys = {1, 2, 3, 4, 9, 10, 20}, values = {1, 2, 3, 4, 5, 6, 7}, found(7), sums(7);
  EXPECT(thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), found.begin(), sums.begin(), near).first ==
         found.begin() + 3);
  EXPECT(found == Ints{4, 10, 20, 0, 0, 0, 0} && sums == Ints{10, 11, 7, 0, 0, 0, 0});
  thrust::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), sums.begin(), 100, near);
  EXPECT(sums == Ints{100, 101, 103, 106, 100, 105, 100});
  found = keys;
  found.erase(thrust::unique(found.begin(), found.end(), near), found.end());
  EXPECT(found == Ints{1, 9, 20});
  values.erase(thrust::unique_by_key(keys.begin(), keys.end(), values.begin(), near).second, values.end());
  EXPECT(values == Ints{1, 5, 7});

  Ints row(N);
  thrust::sequence(row.begin(), row.end());
  thrust::copy(row.begin(), row.end() - 1, row.begin() + 1);
  thrust::copy(row.begin() + 2, row.end(), row.begin());
  EXPECT(thrust::equal(row.begin(), row.end() - 2, thrust::make_counting_iterator(1)));
}

int main() {
  checkOrder();
  checkAlgorithms();
  checkSums();
  checkRuns();
  int *turn = zeroed<int>(1), *three = filled<int>(3, [](int i) { return -i; });
  takeTurns<<<1, 40>>>(turn, three);
  EXPECT(forAll(3, [=](int i) { return three[i] == i - 2; }) && *turn == 40);
  return report();
}
