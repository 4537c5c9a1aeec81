// The device library: all that a .cu file may use without including anything. The front end reads it as it reads the
// user's code, and inlines it into compiled kernels, so it is plain C++ over the primitives of thread.h.
#ifndef __CUPBOP_DEVICE_H
#define __CUPBOP_DEVICE_H

// What nvcc includes; device/system.h adds <assert.h>.
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <limits>
#include <new>
#include <utility>

#include <vector_functions.h>
#include <cupbop/thread.h>

#ifdef __APPLE__
#include <cupbop/device/macos.h>
#endif
#include <cupbop/device/function.h>
#include <cupbop/device/bit_casts.h>
#include <cupbop/device/integer.h>
#include <cupbop/device/min_max.h>
#include <cupbop/device/packed.h>
#include <cupbop/device/math.h>
#include <cupbop/device/fast_math.h>
#include <cupbop/device/rounding.h>
#include <cupbop/device/conversions.h>
#include <cupbop/device/half.h>
#include <cupbop/device/memory.h>
#include <cupbop/device/spaces.h>
#include <cupbop/device/ptx.h>
#include <cupbop/device/atomics.h>
#include <cupbop/device/warp.h>
#include <cupbop/device/system.h>
#include <cupbop/device/texture.h>
#include <cupbop/device/graphs.h>
#include <cupbop/device/legacy.h>

#endif
