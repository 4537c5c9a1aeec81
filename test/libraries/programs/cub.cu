// CUB's algorithms against the standard library's. The block has two dimensions, and its last warp is not full.
#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>

#include "check.h"

constexpr int X = 20, Y = 2, THREADS = X * Y, ITEMS = 3, TILE = THREADS * ITEMS, VALID = TILE - 7;

// Composes maps x -> scale * x + shift, which does not commute.
struct Map {
  unsigned scale, shift;
};
struct Compose {
  __host__ __device__ Map operator()(Map a, Map b) const { return {a.scale * b.scale, a.shift * b.scale + b.shift}; }
};
__host__ __device__ Map mapOf(int value) { return {2u * value + 1, 1u * value}; }

struct Running {
  int total;
  __device__ int operator()(int more) { return (total += more) - more; }
};

__global__ void scans(const int* in, int* sums, unsigned* maps, int* results) {
  typedef cub::BlockLoad<int, X, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE, Y> Load;
  typedef cub::BlockScan<int, X, cub::BLOCK_SCAN_RAKING, Y> Scan;
  typedef cub::BlockScan<Map, X, cub::BLOCK_SCAN_RAKING, Y> MapScan;
  __shared__ typename Scan::TempStorage storage;
  const int thread = threadIdx.y * X + threadIdx.x;
  Running running = {100};
  for (int tile = 0; tile < 2; tile++) {
    int items[ITEMS];
    Load().Load(in + tile * TILE, items, VALID, 0);
    Scan(storage).ExclusiveSum(items, items, running);
    cub::BlockStore<int, X, ITEMS, cub::BLOCK_STORE_DIRECT, Y>().Store(sums + tile * TILE, items);
    __syncthreads();
  }
  Map map = mapOf(in[thread]);
  MapScan().InclusiveScan(map, map, Compose());
  maps[thread] = map.shift;
  typedef cub::KeyValuePair<int, int> Pair;
  const Pair best =
      cub::BlockReduce<Pair, X, cub::BLOCK_REDUCE_RAKING, Y>().Reduce(Pair(thread, in[thread]), cub::ArgMax(), 35);
  if (thread == 0) results[0] = best.key;
}

__global__ void warps(const int* in, int* scanned, int* segments) {
  __shared__ cub::WarpScan<int, 8>::TempStorage scan;
  __shared__ cub::WarpReduce<int, 16>::TempStorage reduce;
  cub::WarpScan<int, 8>(scan).ExclusiveScan(in[threadIdx.x], scanned[threadIdx.x], -1000, cub::Max());
  segments[threadIdx.x] = cub::WarpReduce<int, 16>(reduce).HeadSegmentedSum(in[threadIdx.x], threadIdx.x % 5 == 0);
}

__global__ void sorts(const int* in, int* order, unsigned* bins) {
  __shared__ unsigned counts[8];
  float keys[ITEMS];
  int values[ITEMS], samples[ITEMS];
  for (int i = 0; i < ITEMS; i++) {
    values[i] = threadIdx.x * ITEMS + i;
    keys[i] = in[values[i]] / 16;
    samples[i] = in[values[i]] & 7;
  }
  cub::BlockRadixSort<float, THREADS, ITEMS, int>().SortDescendingBlockedToStriped(keys, values);
  cub::StoreDirectStriped<THREADS>(threadIdx.x, order, values);
  cub::BlockHistogram<int, THREADS, ITEMS, 8>().Histogram(samples, counts);
  if (threadIdx.x < 8) bins[threadIdx.x] = counts[threadIdx.x];
}

void checkKernels(const int* in) {
  int *a = zeroed<int>(2 * TILE), *b = zeroed<int>(TILE);
  unsigned* c = zeroed<unsigned>(TILE);
  scans<<<1, dim3(X, Y)>>>(in, a, c, b);
  int sum = 100;
  EXPECT(forAll(2 * TILE, [&](int i) { return a[i] == sum && (sum += i % TILE < VALID ? in[i] : 0, true); }));
  Map map = {1, 0};
  EXPECT(forAll(THREADS, [&](int i) { return c[i] == (map = Compose()(map, mapOf(in[i]))).shift; }));
  EXPECT(b[0] == std::max_element(in, in + 35) - in);

  warps<<<1, 64>>>(in, a, b);
  EXPECT(forAll(64, [&](int i) { return a[i] == (i % 8 ? *std::max_element(in + i / 8 * 8, in + i) : -1000); }));
  EXPECT(forAll(13, [&](int i) {
    return b[5 * i] == std::accumulate(in + 5 * i, in + std::min(5 * i + 5, 5 * i / 16 * 16 + 16), 0);
  }));

  sorts<<<1, THREADS>>>(in, a, c);
  std::vector<int> order(TILE);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return in[i] / 16 > in[j] / 16; });
  EXPECT(forAll(TILE, [&](int i) { return a[i] == order[i]; }));
  EXPECT(forAll(8, [&](int i) { return c[i] == std::count_if(in, in + TILE, [=](int x) { return (x & 7) == i; }); }));
}

constexpr int N = 40001;

void checkDevice(int* in) {
  size_t bytes = 0;
  int *out = zeroed<int>(N), *more = zeroed<int>(N), *count = zeroed<int>(1);
  EXPECT(cub::DeviceReduce::Sum(nullptr, bytes, in, out, N) == cudaSuccess && bytes > 0);
  void* storage = zeroed<char>(bytes);
  const auto equals = [&](const std::vector<int>& wanted) {
    return forAll(wanted.size(), [&](int i) { return out[i] == wanted[i]; });
  };
  const std::vector<int> original(in, in + N);
  std::vector<int> wanted;

  cub::DeviceReduce::Sum(storage, bytes, filled<unsigned char>(N, [](int) { return 200; }), out, N);
  EXPECT(equals({200 * N}));
  cub::DeviceScan::InclusiveScan(storage, bytes, filled<unsigned char>(3, [](int) { return 200; }), out, cub::Sum(), 3);
  EXPECT(equals({200, 400, 600}));
  float* sum = zeroed<float>(1);
  const int* ends = filled<int>(2, [](int i) { return 1000000 * i; });
  cub::DeviceSegmentedReduce::Sum(storage, bytes, cub::ConstantInputIterator<float>(0.1f), sum, 1, ends, ends + 1);
  EXPECT(forAll(1, [&](int) { return fabs(*sum - 1e5) < 0.2; }));
  cub::DeviceReduce::ArgMin(storage, bytes, in, more, out, N);
  EXPECT(equals({int(std::min_element(in, in + N) - in)}));

  const auto isOdd = [] __host__ __device__(int x) { return x % 2 != 0; };
  cub::DevicePartition::If(storage, bytes, in, out, count, N, isOdd);
  wanted = original;
  const auto rest = std::stable_partition(wanted.begin(), wanted.end(), isOdd);
  std::reverse(rest, wanted.end());
  EXPECT(equals(wanted) && *count == rest - wanted.begin());

  cub::DeviceHistogram::HistogramEven(storage, bytes, in, out, 4, -100, 200, N);
  EXPECT(forAll(3, [&](int bin) {
    return out[bin] == std::count_if(in, in + N, [=](int x) { return x >= -100 && (x + 100) / 100 == bin; });
  }));

  const int* offsets = filled<int>(4, [](int i) { return i == 0 ? 0 : i == 3 ? N : 10; });
  cub::DeviceSegmentedReduce::Sum(storage, bytes, in, out, 3, offsets, offsets + 1);
  EXPECT(equals({std::accumulate(in, in + 10, 0), 0, std::accumulate(in + 10, in + N, 0)}));
  cub::DeviceSegmentedSort::SortKeys(storage, bytes, in, out, N, 3, offsets, offsets + 1);
  wanted = original;
  std::sort(wanted.begin(), wanted.begin() + 10);
  std::sort(wanted.begin() + 10, wanted.end());
  EXPECT(equals(wanted));

  cub::DoubleBuffer<int> keys(in, out);
  cub::DeviceRadixSort::SortKeys(storage, bytes, keys, N, 2, 7);
  wanted = original;
  std::stable_sort(wanted.begin(), wanted.end(), [](int a, int b) { return (a & 124) < (b & 124); });
  EXPECT(keys.Current() == out && equals(wanted));

  cub::DeviceMergeSort::SortKeys(storage, bytes, in, N, std::greater<int>());
  cub::DeviceRunLengthEncode::Encode(storage, bytes, in, more, out, count, N);
  EXPECT(forAll(1009, [&](int i) { return more[i] == 508 - i && out[i] == std::count(in, in + N, more[i]); }));
  cub::DeviceSelect::Unique(storage, bytes, in, out, count, N);
  EXPECT(equals({508, 507}) && *count == 1009);
}

int main() {
  int* in = filled<int>(N, scrambled);
  checkKernels(in);
  checkDevice(in);
  return report();
}
