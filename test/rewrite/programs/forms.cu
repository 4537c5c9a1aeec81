// Kernels, launches and variables in the forms that the rewriting has to tell apart. Each check that fails prints its line.
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <type_traits>

__managed__ int result;
static int checks;

#define CHECK(expected, ...)                                                                            \
  do {                                                                                                  \
    result = -1;                                                                                        \
    __VA_ARGS__;                                                                                        \
    cudaDeviceSynchronize();                                                                            \
    cudaError_t status = cudaGetLastError();                                                            \
    if (status || result != (expected)) printf("line %d: %d %s\n", __LINE__, result, cudaGetErrorName(status)); \
    checks++;                                                                                           \
  } while (0)

// Parameters.
struct Shape {
  int side;
};
__device__ int twice(int x) { return 2 * x; }
__device__ int (*chosen)(int) = twice;
__global__ void nothing(void) { result = 1; }
__global__ void unnamed(int, const Shape* __restrict__, unsigned long, int[], float (*)(int) = 0);
__global__ void unnamed(int, const Shape* __restrict__, unsigned long, int[], float (*)(int)) { result = 2; }
__global__ void total(int total, Shape Shape) { result = total + Shape.side; }
__global__ void declarators(int (*f)(int), int grid[][2], int Shape::*member, const __grid_constant__ Shape shape) {
  result = f(grid[1][1]) + shape.*member;
}
__global__ void byReference(int& target, const volatile int value) { target = value; }
__global__ void ownName() { result = __func__[0] == 'o' && sizeof __func__ == 8; }

// An argument is copied as bytes, and destroyed only by the host.
static int copies, destructions;
struct Counted {
  int value;
  explicit Counted(int value) : value(value) {}
  __host__ __device__ Counted(const Counted& other) : value(other.value) { copies++; }
  __host__ __device__ ~Counted() { destructions++; }
};
__global__ void counted(Counted c, int add) { atomicMax(&result, c.value += add); }

// Scopes and templates.
namespace outer {
typedef int Number;
__global__ void later(Number n);
namespace {
__global__ void hidden(Number hidden) { result = hidden; }
}  // namespace
inline namespace v1 {
template <class T> __global__ void sized(T*) { result = sizeof(T); }
}  // namespace v1
}  // namespace outer
__global__ void outer::later(Number n) { result = n; }
template __global__ void outer::sized<double>(double*);

template <class T> struct Box {
  T item;
};
template <class T, typename std::enable_if<std::is_integral<T>::value, int>::type = 0> __global__ void kind(T) { result = 1; }
template <class T> __global__ void kind(Box<T>) { result = 2; }
template <template <class> class Holder, int N = (3 > 2), class = Box<Box<int>>> __global__ void held(Holder<int> h) { result = h.item + N; }
template <class... Rest> __global__ void count(int, Rest...) { result = sizeof...(Rest); }
template <class T> __global__ void special(T) { result = 0; }
template <> __global__ void special(char) { result = 1; }
template <> __global__ void special<Box<Box<int>>>(Box<Box<int>>) { result = 2; }
template <class T> __global__ void apply(T f) { result = f(); }

class Secret {
  int value = 17;
  friend __global__ void reveal(Secret);
};
__global__ void reveal(Secret secret) { result = secret.value; }

extern "C" {
__launch_bounds__(64) __global__ void bounded();
}
extern "C" __global__ void bounded() {
  __shared__ int a[10], b;
  static __shared__ double c[2];
  a[0] = b = 1, c[0] = 2;
  result = a[0] + b + (int)c[0];
}

// Shared memory.
extern __shared__ int everywhere[];
extern __shared__ int everywhere[];
__shared__ int fileScope;
template <class T> struct Arena {
  __device__ operator T*() {
    extern __shared__ __align__(16) unsigned char bytes[];
    return (T*)bytes;
  }
};
__global__ void arenas(int skip) {
  if (skip) goto end;
  extern __shared__ volatile int rows[][2], flat[];
  __shared__ alignas(64) char aligned[3];
  rows[1][0] = 5;
  fileScope = [] { return flat[2]; }();
  result = everywhere[2] + ((int*)Arena<int>())[2] + fileScope + (size_t)aligned % 64;
end:;
}

// Variables.
__constant__ int first = 1, second[2] = {2, 3};
__device__ __constant__ struct {
  int x;
} anonymous = {4};
namespace outer {
__device__ alignas(32) Box<int> boxed{5};
extern __constant__ int declared[2];
}  // namespace outer
extern __device__ int both;
__device__ int both = 6;
__global__ void variables() { result = first + second[1] + anonymous.x + outer::boxed.item + outer::declared[1] + both; }

// Old habits.
__device__ int forgetsToReturn(int value) { result = value; }
inline __forceinline__ __device__ int one() { return 1; }
__device__ __noinline__ int two() { return 2; }
__global__ void habits() {
  forgetsToReturn(one() + two());
  result += std::printf("%s", "") + ::printf("%s%s", "", "");
}

template <class T> struct Table {
  static constexpr void (*entry)() = nothing;
  template <int> void (*get())() { return nothing; }
};
template <class T> void launchDependent(Table<T> table) { table.template get<1>()<<<1, 1>>>(); }
static int thrower() { throw std::runtime_error("argument"); }
__global__ void shape(int) { result = gridDim.x * 100 + blockDim.x; }
static int survivor() {
  try {
    shape<<<9, 9>>>(thrower());
  } catch (const std::exception&) {
  }
  return 0;
}

// Each of these may reach its end without a result, which on a GPU is harmless.
struct Tally {
  int sum;
  __device__ Tally& operator=(int value) { sum = value; }
  __device__ Tally operator+=(int value);
};
__device__ Tally Tally::operator+=(int value) { sum += value; }
__device__ int addUnlessLarge(Tally& tally, int value) {
  if (value > 100) return 0;
  tally += value;
}
template <class T> static __device__ T addTwice(Tally& tally, int value) { tally += 2 * value; }
__device__ Tally hidesItsType(int Tally) {
  for (;;) return {Tally};
}
__global__ void noResults(int ten) {
  Tally tally;
  tally = hidesItsType(1).sum;
  addUnlessLarge(tally, ten), addTwice<size_t>(tally, 100), addTwice<void>(tally, 1000);
  result = tally.sum;
}

static struct Early {
  Early() { CHECK(1, nothing<<<1, 1>>>()); }
} early;

__managed__ int grid[2][2] = {{1, 2}, {3, 4}};

int main(int argc, char**) {
  int (*f)(int);
  cudaMemcpyFromSymbol(&f, chosen, sizeof f);
  CHECK(2, unnamed<<<1, 1>>>(0, NULL, 1, 0));
  CHECK(7, total<<<1, 1>>>(3, {4}));
  CHECK(13, declarators<<<1, 1>>>(f, grid, &Shape::side, Shape{5}));
  CHECK(8, byReference<<<1, 1>>>(result, 8));
  CHECK(1, ownName<<<1, 1>>>());
  Counted c(40);
  CHECK(42, counted<<<2, 40>>>(c, 2));
  CHECK(11, result = copies * 10 + destructions);

  CHECK(3, outer::hidden<<<1, 1>>>(3));
  CHECK(4, if (argc) ::outer::later<<<1, 1>>>(4); else ::outer::later<<<1, 1>>>(5));
  CHECK(8, outer::sized<double><<<1, 1>>>(nullptr));
  CHECK(1, kind<<<1, 1>>>(1));
  CHECK(2, kind<<<1, 1>>>(Box<int>()));
  CHECK(6, held<Box><<<1, 1>>>({5}));
  CHECK(0, count<<<1, 1>>>(0));
  CHECK(2, count<<<1, 1>>>(0, 1.0, 'c'));
  CHECK(0, special<<<1, 1>>>(0));
  CHECK(1, special<<<1, 1>>>('c'));
  CHECK(2, special<<<1, 1>>>(Box<Box<int>>()));
  CHECK(5, apply<<<1, 1>>>([] __device__() { return 5; }));
  CHECK(6, apply<<<1, 1>>>([] __device__() { return 6; }));
  CHECK(17, reveal<<<1, 1>>>(Secret()));

  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, bounded);
  CHECK(6460, result = attributes.maxThreadsPerBlock * 100 + attributes.sharedSizeBytes);
  CHECK(4, cudaLaunchKernel((void*)bounded, 1, 1, nullptr, 0, 0));
  CHECK(15, arenas<<<1, 1, 64>>>(0));

  const int hundred = 100;
  cudaMemcpyToSymbol(outer::declared, &hundred, sizeof hundred, sizeof hundred);
  cudaMemcpyToSymbol(both, &hundred, sizeof hundred);
  CHECK(213, variables<<<1, 1>>>());
  CHECK(6, habits<<<1, 1>>>());
  CHECK(2211, noResults<<<1, 1>>>(10));

  CHECK(1, if (argc)(*Table<int>::entry)<<<1, 1>>>());
  CHECK(1, launchDependent(Table<int>()));
  CHECK(102, shape<<<static_cast<Box<Box<Box<int>>>>(Box<Box<Box<int>>>{{{1}}}).item.item.item, 2>>>(survivor()));
  printf("%d checks\n", checks);
}
