// cuFFT's API: the table of plans, and the many ways to make one. A plan needs no work area from the program.
#include <cuda_runtime_api.h>
#include <cufftXt.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "../property.h"
#include "plan.h"

using namespace __cupbop;
using namespace __cupbop::fft;

namespace {

// Never destroyed, since static destructors of the program may still destroy plans.
struct Table {
  std::mutex lock;
  std::map<cufftHandle, Plan> plans;
  cufftHandle last = 0;
};

Table& table() {
  static Table& table = *new Table;
  return table;
}

template <class Use> cufftResult withPlan(cufftHandle handle, Use use) {
  std::unique_lock locked(table().lock);
  const auto found = table().plans.find(handle);
  if (found == table().plans.end()) return CUFFT_INVALID_PLAN;
  locked.unlock();
  try {
    return use(found->second);
  } catch (const std::bad_alloc&) {
    return CUFFT_ALLOC_FAILED;
  }
}

template <class T> cufftResult give(T* result, T value) {
  if (!result) return CUFFT_INVALID_VALUE;
  *result = value;
  return CUFFT_SUCCESS;
}

const struct {
  cufftType type;
  cudaDataType in, out;
} types[] = {
    {CUFFT_C2C, CUDA_C_32F, CUDA_C_32F}, {CUFFT_R2C, CUDA_R_32F, CUDA_C_32F}, {CUFFT_C2R, CUDA_C_32F, CUDA_R_32F},
    {CUFFT_Z2Z, CUDA_C_64F, CUDA_C_64F}, {CUFFT_D2Z, CUDA_R_64F, CUDA_C_64F}, {CUFFT_Z2D, CUDA_C_64F, CUDA_R_64F},
};

// A plan without its transforms, or why the arguments make none.
struct Shape {
  cufftResult status;
  Plan plan;
};

template <class Size> Extents stridesOf(int rank, const Size* stored, Size stride, Size distance) {
  Extents strides = {distance, 0, 0, stride};
  for (int inner = rank - 1, axis = lastAxis; inner > 0; inner--, axis--)
    strides[axis - 1] = strides[axis] * stored[inner];
  return strides;
}

template <class Size>
Shape shapeMany(int rank, Size* sizes, Size* storedIn, Size strideIn, Size distanceIn, Size* storedOut, Size strideOut,
                Size distanceOut, cufftType type, Size batch) {
  if (std::none_of(std::begin(types), std::end(types), [=](const auto& row) { return row.type == type; }))
    return {CUFFT_INVALID_TYPE};
  if (rank < 1 || rank > lastAxis || !sizes) return {CUFFT_INVALID_SIZE};
  Plan plan{type, {batch, 1, 1, 1}};
  for (int i = 0; i < rank; i++) plan.lengths[axes - rank + i] = sizes[i];
  long long bytes = sizeof(cufftDoubleComplex);
  for (long long length : plan.lengths)
    if (length < 1 || __builtin_mul_overflow(bytes, length, &bytes)) return {CUFFT_INVALID_SIZE};
  // Without both arrays of stored sizes, the strides and distances are ignored.
  if (storedIn && storedOut) {
    if (strideIn < 1 || strideOut < 1) return {CUFFT_INVALID_VALUE};
    plan.inputStrides = stridesOf(rank, storedIn, strideIn, distanceIn);
    plan.outputStrides = stridesOf(rank, storedOut, strideOut, distanceOut);
  }
  return {CUFFT_SUCCESS, plan};
}

Shape packedShape(int rank, std::array<int, lastAxis> sizes, cufftType type, int batch) {
  return shapeMany<int>(rank, sizes.data(), nullptr, 1, 0, nullptr, 1, 0, type, batch);
}

cufftResult estimate(const Shape& shape, size_t* workSize) {
  return shape.status ? shape.status : give<size_t>(workSize, 0);
}

cufftResult makePlan(cufftHandle handle, Shape shape, size_t* workSize) {
  return withPlan(handle, [&](Plan& plan) {
    if (shape.status) return shape.status;
    prepare(shape.plan);
    shape.plan.stream = plan.stream;
    plan = shape.plan;
    give<size_t>(workSize, 0);
    return CUFFT_SUCCESS;
  });
}

cufftResult newPlan(cufftHandle* handle, const Shape& shape) {
  cufftResult status = cufftCreate(handle);
  if (!status && (status = makePlan(*handle, shape, nullptr))) cufftDestroy(*handle);
  return status;
}

cufftResult run(cufftHandle handle, cufftType type, void* in, void* out, int direction) {
  return withPlan(handle, [&](const Plan& plan) {
    if (!plan.lines[lastAxis]) return CUFFT_INVALID_PLAN;
    if (plan.type != type || !in || !out || (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE))
      return CUFFT_INVALID_VALUE;
    return execute(plan, in, out, direction);
  });
}

cufftResult check(cufftHandle handle) {
  return withPlan(handle, [](Plan&) { return CUFFT_SUCCESS; });
}

}  // namespace

cufftResult cufftCreate(cufftHandle* handle) {
  if (!handle) return CUFFT_INVALID_VALUE;
  const std::lock_guard locked(table().lock);
  table().plans[*handle = ++table().last] = {};
  return CUFFT_SUCCESS;
}

// On a GPU it frees device memory, which waits.
cufftResult cufftDestroy(cufftHandle handle) {
  cudaDeviceSynchronize();
  const std::lock_guard locked(table().lock);
  return table().plans.erase(handle) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

#define IN_STEPS(name, shape, ...)                                                     \
  cufftResult cufftMakePlan##name(cufftHandle handle, __VA_ARGS__, size_t* workSize) { \
    return makePlan(handle, shape, workSize);                                          \
  }                                                                                    \
  cufftResult cufftGetSize##name(cufftHandle handle, __VA_ARGS__, size_t* workSize) {  \
    return withPlan(handle, [&](Plan&) { return estimate(shape, workSize); });         \
  }
#define PLANNERS(name, shape, ...)                                                                 \
  IN_STEPS(name, shape, __VA_ARGS__)                                                               \
  cufftResult cufftPlan##name(cufftHandle* handle, __VA_ARGS__) { return newPlan(handle, shape); } \
  cufftResult cufftEstimate##name(__VA_ARGS__, size_t* workSize) { return estimate(shape, workSize); }
#define MANY(Size)                                                                                        \
  int rank, Size *sizes, Size *storedIn, Size strideIn, Size distanceIn, Size *storedOut, Size strideOut, \
      Size distanceOut, cufftType type, Size batch
#define SHAPE_OF_MANY \
  shapeMany(rank, sizes, storedIn, strideIn, distanceIn, storedOut, strideOut, distanceOut, type, batch)

PLANNERS(1d, packedShape(1, {x}, type, batch), int x, cufftType type, int batch)
PLANNERS(2d, packedShape(2, {x, y}, type, 1), int x, int y, cufftType type)
PLANNERS(3d, packedShape(3, {x, y, z}, type, 1), int x, int y, int z, cufftType type)
PLANNERS(Many, SHAPE_OF_MANY, MANY(int))
IN_STEPS(Many64, SHAPE_OF_MANY, MANY(long long))

cufftResult cufftXtMakePlanMany(cufftHandle handle, int rank, long long* sizes, long long* storedIn, long long strideIn,
                                long long distanceIn, cudaDataType typeIn, long long* storedOut, long long strideOut,
                                long long distanceOut, cudaDataType typeOut, long long batch, size_t* workSize,
                                cudaDataType) {
  for (const auto& [type, in, out] : types)
    if (in == typeIn && out == typeOut) return makePlan(handle, SHAPE_OF_MANY, workSize);
  return CUFFT_NOT_SUPPORTED;
}

cufftResult cufftXtExec(cufftHandle handle, void* in, void* out, int direction) {
  return withPlan(handle, [=](const Plan& plan) {
    const int implied = plan.givesReals() ? CUFFT_INVERSE : plan.takesReals() ? CUFFT_FORWARD : direction;
    return run(handle, plan.type, in, out, implied);
  });
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  return withPlan(handle, [=](Plan& plan) { return give(&plan.stream, stream); });
}

cufftResult cufftGetSize(cufftHandle handle, size_t* workSize) {
  return withPlan(handle, [=](Plan&) { return give<size_t>(workSize, 0); });
}

cufftResult cufftSetWorkArea(cufftHandle handle, void*) { return check(handle); }
cufftResult cufftSetAutoAllocation(cufftHandle handle, int) { return check(handle); }
cufftResult cufftGetVersion(int* version) { return give(version, CUFFT_VERSION); }

cufftResult cufftGetProperty(libraryPropertyType property, int* value) {
  const library::Version version{CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH};
  return version.tell(property, value) ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

#define EXECUTORS(C, R, Complex, Real)                                                           \
  cufftResult cufftExec##C##2##C(cufftHandle handle, Complex* in, Complex* out, int direction) { \
    return run(handle, CUFFT_##C##2##C, in, out, direction);                                     \
  }                                                                                              \
  cufftResult cufftExec##R##2##C(cufftHandle handle, Real* in, Complex* out) {                   \
    return run(handle, CUFFT_##R##2##C, in, out, CUFFT_FORWARD);                                 \
  }                                                                                              \
  cufftResult cufftExec##C##2##R(cufftHandle handle, Complex* in, Real* out) {                   \
    return run(handle, CUFFT_##C##2##R, in, out, CUFFT_INVERSE);                                 \
  }

EXECUTORS(C, R, cufftComplex, cufftReal)
EXECUTORS(Z, D, cufftDoubleComplex, cufftDoubleReal)
