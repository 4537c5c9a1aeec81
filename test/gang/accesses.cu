// The shortcuts that gangs take to memory, each also where it must not be taken.
// It prints hashes, which must be those that fibers give.
#include <cassert>
#include <climits>
#include <cstdio>
#include <initializer_list>

constexpr int words = 1 << 14, blocks = 5, threads = 96;
int *in, *out;

__device__ int thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

// Records at a wide stride and at loaded addresses, in all lanes and in some, with a store between two fields.
template <class T> __global__ void records(const T* in, T* out) {
  const int t = thread(), far = (in[t] & 1023) * 3;
  T sum = 0;
  for (int f = 0; f < 7; f++) sum = sum * 31 + in[t * 9 + f];
  if (t % 3) sum += in[far + 3] - in[far] * in[far + 2] + in[far + 1] * 8;
  const T first = out[t * 8];
  out[t * 8 + 1] = sum;
  const T second = out[t * 8 + 1], third = out[t * 8 + 2];
  out[t * 8 + 4] = first + second;
  out[t * 8 + 5] = third;
}

__global__ void narrowFields(const char4* bytes, const short2* shorts, uchar4* out) {
  const char4 a = bytes[thread()];
  const short2 b = shorts[(unsigned char)a.x];
  if (a.y != 3) out[thread()] = make_uchar4(a.w / 2, (a.x + b.y) / 3, a.z - 1, b.x >> 9);
}

// Butterflies and trees at each distance, under masks that depend on the data.
__global__ void exchanges(const int* in, int* out, int top) {
  __shared__ int s[256];
  const int t = threadIdx.x;
  int* own = out + blockIdx.x * 256;
  for (int i = t; i < 256; i += threads) own[i] = s[i] = in[blockIdx.x * 256 + i];
  for (int j = 1; j < top; j *= 2) {
    __syncthreads();
    const int low = 2 * t - (t & (j - 1)), a = s[low], b = s[low + j];
    if (a > b) s[low] = b, s[low + j] = a;
    const int partner = t ^ j, c = own[t], d = own[partner];
    __syncthreads();
    if (partner > t && c > d) own[t] = d, own[partner] = c;
    __syncthreads();
    if (t % 2 == a % 2) own[128 + t / j * j + (j - 1 - t % j)] += s[t / 2];
  }
  __syncthreads();
  own[t] += s[t] * 5 + s[t + 128];
}

// Lists of very different lengths, whose results and counters outlive the loop.
__global__ void stragglers(const int* in, int* out) {
  const int t = thread(), length = t % 29 ? t % 4 : 40 + t % 7;
  int at = t, turns = 0, recent[4] = {};
  bool seen = false;
  double sum = 0;
  for (; turns < length; turns++) {
    at = in[at];
    if (at % 53 == 0) break;
    seen ^= at & 1;
    recent[at % 4] += turns;
    sum += at * 0.5;
  }
  out[t] = at + 1000 * turns + seen * 77 + int(sum) + recent[t % 4];
}

// More addresses than the backlog has slots. `seen` may be `counts`, whose atomics then cannot wait.
__global__ void backlogs(const int* in, int* counts, const int* seen, int* copies, float* total) {
  const int t = thread();
  atomicAdd(&counts[1024 + in[t] * 4], t);
  atomicAdd(&counts[t], 7);
  copies[t] = seen[t];
  atomicAdd(total, 0.75f);
}

__global__ void quotients(const int* in, int* out, int divisor) {
  const int t = thread(), x = t % 5 == 0 ? INT_MIN + t / 5 : t % 5 == 1 ? INT_MAX - t / 5 : (in[t] - 500) * (t * 4099);
  const int exact = x / divisor * divisor;
  out[t] = out[t] * 31 + x / divisor + 3 * (x % divisor) + exact / divisor + 5 * (unsigned(x) / divisor) +
           7 * (unsigned(x) % divisor);
}

// A load that looks invariant, but is read before it is done, changed by the loop, or in a loop that does not run.
__global__ void invariants(const int* in, int* out, const int* absent, int turns) {
  const int t = thread();
  int sum = 0, previous;
  for (int outer = 0; outer < turns; outer++) {
    for (int i = 0; i < turns; i++) {
      if (outer + i > 0) sum += previous * (i + 1);
      previous = in[t + outer];
    }
  }
  for (int i = 0; i < t % 3; i++) out[t] += out[t] + sum;
  for (int i = turns; i < 2; i++) sum += absent[t];
  out[t + 1000] = sum;
}

// Unsigned indices that lie close together near 0, where those of the masked lanes have wrapped round.
__global__ void nearZero(const int* in, int* out, unsigned back, unsigned top) {
  const unsigned t = threadIdx.x;
  int sum = in[(top - t) % (top + 1)];
  if (t / 2 >= back) sum += 3 * in[t / 2 - back];
  if (t >= back) out[t + t / 8 - back] = sum;
}

// The assertion must fail before the invariant load that it guards can fault.
__global__ void guarded(const int* absent, int* out, int turns) {
  int sum = 0;
  for (int i = 0; i < turns; i++) {
    assert(absent);
    sum += absent[thread()] * i;
  }
  out[thread()] = sum;
}

void show(const char* name) {
  unsigned hash = cudaDeviceSynchronize();
  for (int i = 0; i < words; i++) hash = hash * 31 + out[i], out[i] = i % 5;
  printf("%s %08x\n", name, hash);
}

int main() {
  int* copies;
  float* total;
  cudaMallocManaged(&in, words * sizeof(int));
  cudaMallocManaged(&out, words * sizeof(int));
  cudaMallocManaged(&copies, words * sizeof(int));
  cudaMallocManaged(&total, sizeof(float));
  for (int i = 0; i < words; i++) in[i] = i * 7919 % 1009, out[i] = 0;
  records<<<blocks, threads>>>((signed char*)in, (signed char*)out), show("records");
  records<<<blocks, threads>>>((unsigned short*)in, (unsigned short*)out), show("records");
  records<<<blocks, threads>>>((unsigned*)in, (unsigned*)out), show("records");
  records<<<blocks, threads>>>((unsigned long long*)in, (unsigned long long*)out), show("records");
  narrowFields<<<blocks, threads>>>((char4*)in, (short2*)in, (uchar4*)out), show("narrowFields");
  exchanges<<<blocks, threads>>>(in, out, in[1] - 729), show("exchanges");
  stragglers<<<blocks, threads>>>(in, out), show("stragglers");
  for (int divisor : {1, 2, 3, 7, 49, 4099, 1 << 20, INT_MAX, INT_MIN, -2, -49}) {
    quotients<<<blocks, threads>>>(in, out, divisor);
  }
  show("quotients");
  // The translator takes this to stay 3.
  int turns = 3;
  for (; turns < 5; turns++) invariants<<<blocks, threads>>>(in, out, nullptr, turns), show("invariants");
  for (const int* seen : {in, out}) {
    // Each 0.75 that is added to 2^24 is lost, in any order.
    *total = 1 << 24;
    backlogs<<<blocks, threads>>>(in, out, seen, copies, total), show("backlogs");
    printf("%d %d %.1f\n", copies[0], copies[blocks * threads - 1], *total);
  }
  nearZero<<<1, threads>>>(in + 64, out + 64, 1, 17), show("nearZero");
  guarded<<<1, threads>>>(nullptr, out, in[1]);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
