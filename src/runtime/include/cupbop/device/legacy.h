// Names without underscores from early CUDA. Most are gone from today's, where a program is free to use them, so those
// take their argument through a conversion: any function of the program that fits the call is preferred.
#ifndef __CUPBOP_DEVICE_LEGACY_H
#define __CUPBOP_DEVICE_LEGACY_H

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

namespace __cupbop {
namespace device {

template <class Value> struct LastResort {
  Value value;
  __device__ LastResort(Value argument) : value(argument) {}
};

}  // namespace device
}  // namespace __cupbop

#define __CUPBOP_OLD_NAME(Result, name, Value, current) \
  __CUPBOP_FUNCTION Result name(__cupbop::device::LastResort<Value> x) { return current(x.value); }

#define __CUPBOP_OLD_PRODUCT(Value, name, current)                                                             \
  __CUPBOP_FUNCTION Value name(__cupbop::device::LastResort<Value> x, __cupbop::device::LastResort<Value> y) { \
    return current(x.value, y.value);                                                                          \
  }

// A conversion, with the mode that it rounds in unless it is told another.
#define __CUPBOP_OLD_CONVERSION(Result, name, Value, usual)                                  \
  __CUPBOP_OLD_NAME(Result, name, Value, __##name##usual)                                    \
  __CUPBOP_FUNCTION Result name(__cupbop::device::LastResort<Value> x, cudaRoundMode mode) { \
    return mode == cudaRoundNearest  ? __##name##_rn(x.value)                                \
           : mode == cudaRoundPosInf ? __##name##_ru(x.value)                                \
           : mode == cudaRoundMinInf ? __##name##_rd(x.value)                                \
                                     : __##name##_rz(x.value);                               \
  }

__CUPBOP_OLD_NAME(float, saturate, float, __saturatef)
__CUPBOP_OLD_NAME(int, float_as_int, float, __float_as_int)
__CUPBOP_OLD_NAME(float, int_as_float, int, __int_as_float)
__CUPBOP_OLD_NAME(unsigned, float_as_uint, float, __float_as_uint)
__CUPBOP_OLD_NAME(float, uint_as_float, unsigned, __uint_as_float)
__CUPBOP_OLD_CONVERSION(int, float2int, float, _rz)
__CUPBOP_OLD_CONVERSION(unsigned, float2uint, float, _rz)
__CUPBOP_OLD_CONVERSION(long long, float2ll, float, _rz)
__CUPBOP_OLD_CONVERSION(unsigned long long, float2ull, float, _rz)
__CUPBOP_OLD_CONVERSION(int, double2int, double, _rz)
__CUPBOP_OLD_CONVERSION(unsigned, double2uint, double, _rz)
__CUPBOP_OLD_CONVERSION(long long, double2ll, double, _rz)
__CUPBOP_OLD_CONVERSION(unsigned long long, double2ull, double, _rz)
__CUPBOP_OLD_CONVERSION(float, int2float, int, _rn)
__CUPBOP_OLD_CONVERSION(float, uint2float, unsigned, _rn)
__CUPBOP_OLD_CONVERSION(double, ll2double, long long, _rn)
__CUPBOP_OLD_CONVERSION(double, ull2double, unsigned long long, _rn)
__CUPBOP_OLD_NAME(double, int2double, int, __int2double_rn)
__CUPBOP_OLD_NAME(double, uint2double, unsigned, __uint2double_rn)
__CUPBOP_OLD_PRODUCT(int, mul24, __mul24)
__CUPBOP_OLD_PRODUCT(unsigned, umul24, __umul24)

__CUPBOP_FUNCTION void syncthreads() { __syncthreads(); }
__CUPBOP_FUNCTION int syncthreads_count(bool predicate) { return __syncthreads_count(predicate); }
__CUPBOP_FUNCTION bool syncthreads_and(bool predicate) { return __syncthreads_and(predicate); }
__CUPBOP_FUNCTION bool syncthreads_or(bool predicate) { return __syncthreads_or(predicate); }
__CUPBOP_FUNCTION __CUPBOP_AT_CALLER bool any(bool predicate) { return __any(predicate); }
__CUPBOP_FUNCTION __CUPBOP_AT_CALLER bool all(bool predicate) { return __all(predicate); }
__CUPBOP_FUNCTION __CUPBOP_AT_CALLER unsigned ballot(bool predicate) { return __ballot(predicate); }

#endif
