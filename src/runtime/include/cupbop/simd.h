// What compiled kernels are written in: values that hold one element for each lane of a gang, and masks of lanes.
//
//   scalar.h   the GPU's meaning of operations that C++ leaves undefined
//   part.h     as many lanes as one register holds of 32-bit values
//   avx512.h, portable.h   masks, and access to memory, for one part
//   line.h, anywhere.h   the arrangements of a part's addresses that need no gather
//   gang.h     arithmetic on gangs, which are a few parts
//   memory.h, record.h, atomic.h, backlog.h, warp.h   the statements of the IR
//   block.h    the loops over blocks and gangs
#ifndef __CUPBOP_SIMD_H
#define __CUPBOP_SIMD_H
#pragma GCC system_header

#include "compiled.h"
#include "simd/native.h"
#include "simd/math/basic.h"
#include "simd/scalar.h"
#include "simd/part.h"
#if defined(__CUPBOP_AVX512)
#include "simd/avx512.h"
#else
#include "simd/portable.h"
#endif
#include "simd/line.h"
#include "simd/anywhere.h"
#include "simd/gang.h"
#include "simd/memory.h"
#include "simd/record.h"
#include "simd/atomic.h"
#include "simd/backlog.h"
#include "simd/warp.h"
#include "simd/block.h"

#endif
