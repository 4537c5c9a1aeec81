/* CUDA's qualifiers. They mean nothing to the host compiler, and something only to the scanner. */
#ifndef __CUPBOP_QUALIFIERS_H
#define __CUPBOP_QUALIFIERS_H
#pragma GCC system_header

#ifdef __CUPBOP_SCANNING

/* They must count as defined, and yet reach the scanner. */
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __grid_constant__ __grid_constant__
#define __forceinline__ __forceinline__
#define __launch_bounds__ __launch_bounds__

#else

#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)

#endif

#define __maxnreg__(...)

#endif
