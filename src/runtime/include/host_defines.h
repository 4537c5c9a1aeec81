/* CUDA's qualifiers in a plain C or C++ file, where most mean nothing. cupbop/macros.h has them for a CUDA file. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifndef __CUDACC__
#include <cupbop/qualifiers.h>
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#endif

#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
#define __builtin_align__(bytes) __align__(bytes)

#endif
