// Products of small matrices that a warp holds between its lanes. A fragment is cut into tiles of 8 by 8, in which each
// lane has two neighbours of a row; for accumulators that is where a GPU keeps them. The right-hand matrix is held
// transposed, so that both factors are read along rows.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include <cuda_bf16.h>

#ifdef __CUDACC__

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

// To the nearest with 10 bits of fraction, with ties away from zero.
__device__ inline float __float_to_tf32(float x) {
  return x != x ? x : __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu);
}

}  // namespace wmma
}  // namespace nvcuda

namespace __cupbop {
namespace matrices {

template <class Left, class Right> struct IsSame {
  static const bool value = false;
};
template <class Left> struct IsSame<Left, Left> {
  static const bool value = true;
};

// How elements are stored, and the type in which they are multiplied.
template <class Stored, class Product> struct Arithmetic {
  typedef Stored Storage;
  typedef Product Wide;
  __device__ static Wide widen(Storage element) { return (Wide)element; }
};
template <class T> struct Elements : Arithmetic<T, float> {};
template <> struct Elements<double> : Arithmetic<double, double> {};
template <> struct Elements<int> : Arithmetic<int, int> {};
template <> struct Elements<char> : Arithmetic<signed char, int> {};
template <> struct Elements<signed char> : Arithmetic<signed char, int> {};
template <> struct Elements<unsigned char> : Arithmetic<unsigned char, int> {};
template <> struct Elements<nvcuda::wmma::precision::tf32> : Arithmetic<float, float> {
  __device__ static float widen(float element) { return __uint_as_float(__float_as_uint(element) & ~0x1fffu); }
};

template <int Rows, int Columns, class T> struct Tiles {
  typedef typename Elements<T>::Storage element_type;
  typedef element_type storage_element_type;
  enum { num_elements = Rows * Columns / 32, num_storage_elements = num_elements };
  // A matrix of four columns has tiles of 8 by 4.
  enum { __run = Columns < 8 ? 1 : 2, __tilesDown = Rows / 8 };

  __device__ static unsigned __rowOf(int index) { return index / __run % __tilesDown * 8 + __cupbop_lane() / 4; }
  __device__ static unsigned __columnOf(int index) {
    return (index / __run / __tilesDown * 4 + __cupbop_lane() % 4) * __run + index % __run;
  }
  __device__ static size_t __offsetOf(int index, unsigned pitch, bool isByRows) {
    return isByRows ? (size_t)__rowOf(index) * pitch + __columnOf(index)
                    : (size_t)__columnOf(index) * pitch + __rowOf(index);
  }

  __device__ void __load(const element_type* matrix, unsigned pitch, bool isByRows) {
    __syncwarp();
    for (int index = 0; index < num_elements; index++) x[index] = matrix[__offsetOf(index, pitch, isByRows)];
    __syncwarp();
  }

  // From whichever lane has it. Only `rowInTile` may differ between lanes.
  __device__ typename Elements<T>::Wide __fetch(int tileDown, unsigned rowInTile, int column) const {
    const int index = (column / (4 * __run) * __tilesDown + tileDown) * __run + column % __run;
    return __shfl_sync(~0u, Elements<T>::widen(x[index]), rowInTile * 4 + column / __run % 4);
  }

  element_type x[num_elements];
};

// The products of integers are small, so what a wrapped sum has gained since its start is exact.
template <class Result> __device__ inline int saturate(int start, int sum) {
  return ptx::clampTo<int>((long long)start + (int)((unsigned)sum - start));
}
template <class Result, class Real> __device__ inline Real saturate(Real, Real sum) {
  const Real most = (Real)(sizeof(Result) == 2 ? 65504 : sizeof(Result) == 4 ? __FLT_MAX__ : __DBL_MAX__);
  return sum != sum ? 0 : min(max(sum, -most), most);
}

}  // namespace matrices
}  // namespace __cupbop

namespace nvcuda {
namespace wmma {

template <class Use, int __M, int __N, int __K, class T, class Layout = void> struct fragment;

template <int __M, int __N, int __K, class T, class Layout>
struct fragment<matrix_a, __M, __N, __K, T, Layout> : __cupbop::matrices::Tiles<__M, __K, T> {
  enum { __isByRows = __cupbop::matrices::IsSame<Layout, row_major>::value };
};

template <int __M, int __N, int __K, class T, class Layout>
struct fragment<matrix_b, __M, __N, __K, T, Layout> : __cupbop::matrices::Tiles<__N, __K, T> {
  enum { __isByRows = __cupbop::matrices::IsSame<Layout, col_major>::value };
};

template <int __M, int __N, int __K, class T>
struct fragment<accumulator, __M, __N, __K, T, void> : __cupbop::matrices::Tiles<__M, __N, T> {};

template <class Fragment>
__device__ inline void fill_fragment(Fragment& part, const typename Fragment::element_type& value) {
  for (int index = 0; index < Fragment::num_elements; index++) part.x[index] = value;
}

template <class Fragment>
__device__ inline void load_matrix_sync(Fragment& part, const typename Fragment::element_type* matrix, unsigned pitch) {
  part.__load(matrix, pitch, Fragment::__isByRows);
}

template <class Fragment>
__device__ inline void load_matrix_sync(Fragment& part, const typename Fragment::element_type* matrix, unsigned pitch,
                                        layout_t layout) {
  part.__load(matrix, pitch, layout == mem_row_major);
}

template <class Fragment>
__device__ inline void store_matrix_sync(typename Fragment::element_type* matrix, const Fragment& part, unsigned pitch,
                                         layout_t layout) {
  __syncwarp();
  for (int index = 0; index < Fragment::num_elements; index++) {
    matrix[Fragment::__offsetOf(index, pitch, layout == mem_row_major)] = part.x[index];
  }
  __syncwarp();
}

template <int __M, int __N, int __K, class Result, class Left, class LayoutA, class Right, class LayoutB, class Start>
__device__ inline void mma_sync(fragment<accumulator, __M, __N, __K, Result>& result,
                                const fragment<matrix_a, __M, __N, __K, Left, LayoutA>& left,
                                const fragment<matrix_b, __M, __N, __K, Right, LayoutB>& right,
                                const fragment<accumulator, __M, __N, __K, Start>& start, bool saturates = false) {
  typedef typename __cupbop::matrices::Elements<Result>::Wide Wide;
  const int count = __M * __N / 32, tilesDown = __M / 8;
  const unsigned lane = __cupbop_lane();
  Wide sums[count];
  for (int index = 0; index < count; index++) sums[index] = (Wide)start.x[index];
  for (int step = 0; step < __K; step++) {
    Wide down[tilesDown], across[__N / 4];
    for (int tile = 0; tile < tilesDown; tile++) down[tile] = left.__fetch(tile, lane / 4, step);
    for (int at = 0; at < __N / 4; at++) across[at] = right.__fetch(at / 2, lane % 4 * 2 + at % 2, step);
    for (int index = 0; index < count; index++) {
      sums[index] += down[index / 2 % tilesDown] * across[index / 2 / tilesDown * 2 + index % 2];
    }
  }
  for (int index = 0; index < count; index++) {
    const Wide first = (Wide)start.x[index];
    result.x[index] = (Result)(saturates ? __cupbop::matrices::saturate<Result>(first, sums[index]) : sums[index]);
  }
}

}  // namespace wmma
}  // namespace nvcuda

#endif
#endif
