// What all of our CUB shares: its small types and operators. The warp and block algorithms are plain C++ over shuffles,
// barriers and shared memory, so the front end inlines them into compiled kernels.
// No template parameter is in capitals but T, since programs have macros such as WIDTH and K.
#ifndef __CUPBOP_CUB_BASICS_H
#define __CUPBOP_CUB_BASICS_H
#pragma GCC system_header

#include <cuda_runtime.h>
#include <stdio.h>
#include <string.h>

#include <limits>

#ifdef __CUDACC__
#include <cupbop/device/groups/shuffle.h>
#endif

// NVIDIA's CUB brings in these operators, and programs pass them to it.
#if __cplusplus >= 201703L && __has_include(<cuda/__functional/maximum.h>)
#include <cuda/__functional/maximum.h>
#include <cuda/__functional/minimum.h>
#include <cuda/std/__functional/operations.h>
#endif

#define CUB_VERSION 300200
#ifdef __CUDA_ARCH__
#define CUB_PTX_ARCH __CUDA_ARCH__
#else
#define CUB_PTX_ARCH 0
#endif
#define CUB_MAJOR_VERSION 3
#define CUB_MINOR_VERSION 2
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CubDebug(call) ::cub::Debug((cudaError_t)(call), __FILE__, __LINE__)
#define CubDebugExit(call) \
  if (CubDebug(call)) exit(1)

// Takes the parentheses off a list that a macro was given as one argument.
#define __CUPBOP_UNWRAP(...) __VA_ARGS__

namespace cub {

inline cudaError_t Debug(cudaError_t error, const char* file, int line) {
  if (error) fprintf(stderr, "CUDA error %d [%s, %d]: %s\n", int(error), file, line, cudaGetErrorString(error));
  return error;
}

struct NullType {};

template <class KeyType, class ValueType> struct KeyValuePair {
  typedef KeyType Key;
  typedef ValueType Value;
  KeyValuePair() = default;
  __host__ __device__ KeyValuePair(const KeyType& key, const ValueType& value) : key(key), value(value) {}
  __host__ __device__ bool operator!=(const KeyValuePair& other) const {
    return key != other.key || value != other.value;
  }
  KeyType key;
  ValueType value;
};

template <class T> struct DoubleBuffer {
  __host__ __device__ DoubleBuffer(T* current = nullptr, T* alternate = nullptr)
      : d_buffers{current, alternate}, selector(0) {}
  __host__ __device__ T* Current() { return d_buffers[selector]; }
  __host__ __device__ T* Alternate() { return d_buffers[selector ^ 1]; }
  T* d_buffers[2];
  int selector;
};

// Room for a value that has no constructor, so that it can be in shared memory and in unions.
template <class T> struct Uninitialized {
  __host__ __device__ T& Alias() { return *reinterpret_cast<T*>(bytes); }
  alignas(alignof(T)) unsigned char bytes[sizeof(T)];
};

#define __CUPBOP_OPERATOR(Name, Result, result)                                                                     \
  struct Name {                                                                                                     \
    template <class Left, class Right> __host__ __device__ Result operator()(const Left& a, const Right& b) const { \
      return result;                                                                                                \
    }                                                                                                               \
  };
__CUPBOP_OPERATOR(Equality, bool, a == b)
__CUPBOP_OPERATOR(Inequality, bool, a != b)
__CUPBOP_OPERATOR(ArgMax, Left, b.value > a.value || (b.value == a.value && b.key < a.key) ? b : a)
__CUPBOP_OPERATOR(ArgMin, Left, b.value < a.value || (b.value == a.value && b.key < a.key) ? b : a)
#undef __CUPBOP_OPERATOR

// The result has the type of the operands' sum, so a sum of bytes is an int.
#define __CUPBOP_ARITHMETIC(result)                                                           \
  template <class Left, class Right>                                                          \
  __host__ __device__ auto operator()(const Left& a, const Right& b) const->decltype(a + b) { \
    return result;                                                                            \
  }
// Operands of one type need have no sum.
#define __CUPBOP_EXTREME(result) \
  __CUPBOP_ARITHMETIC(result)    \
  template <class T> __host__ __device__ T operator()(const T& a, const T& b) const { return result; }
// clang-format off
struct Sum { __CUPBOP_ARITHMETIC(a + b) };
struct Difference { __CUPBOP_ARITHMETIC(a - b) };
struct Max { __CUPBOP_EXTREME(b > a ? b : a) };
struct Min { __CUPBOP_EXTREME(b < a ? b : a) };
// clang-format on
#undef __CUPBOP_EXTREME
#undef __CUPBOP_ARITHMETIC

#ifdef __CUDACC__

__device__ inline unsigned LaneId() { return __cupbop_lane(); }

__device__ inline int RowMajorTid(int width, int height, int depth) {
  return (depth == 1 ? 0 : threadIdx.z * width * height) + (height == 1 ? 0 : threadIdx.y * width) + threadIdx.x;
}

template <int Width, class T> __device__ T ShuffleIndex(T value, int lane, unsigned mask) {
  return __cupbop::device::shuffle(mask, value, lane, Width);
}

namespace detail {

// The items of one thread.
template <int Items, class T, class Operator> __device__ T reduceItems(const T* items, Operator combine) {
  T result = items[0];
  for (int i = 1; i < Items; i++) result = combine(result, items[i]);
  return result;
}

// A logical warp. Unless its size is a power of two, it is the first lanes of the real one.
template <int LaneCount> struct Lanes {
  static constexpr int width = (LaneCount & (LaneCount - 1)) == 0 ? LaneCount : 32;

  __device__ static int own() { return LaneId() % width; }
  __device__ static unsigned mask() { return LaneCount == 32 ? ~0u : ~0u >> (32 - LaneCount) << (LaneId() - own()); }
  __device__ static void sync() { __syncwarp(mask()); }
};

template <int DimX, int DimY, int DimZ> struct Threads {
  static constexpr int count = DimX * DimY * DimZ, warps = (count + 31) / 32;

  __device__ static int own() { return RowMajorTid(DimX, DimY, DimZ); }
  __device__ static void sync() { __syncthreads(); }
};

}  // namespace detail

#endif

}  // namespace cub

#endif
