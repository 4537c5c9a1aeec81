// Gives Apple's C library what the device library takes from Linux's: some mathematical functions, and the way in which
// a failed assertion is reported.
#ifndef __CUPBOP_DEVICE_MACOS_H
#define __CUPBOP_DEVICE_MACOS_H

#include <cupbop/c_name.h>

extern "C" {

double exp10(double);
float exp10f(float);
void sincos(double, double*, double*);
void sincosf(float, float*, float*);
float j0f(float);
float j1f(float);
float jnf(int, float);
float y0f(float);
float y1f(float);
float ynf(int, float);

__attribute__((noreturn)) void __assert_fail(const char*, const char*, int, const char*)
    __CUPBOP_C_NAME(__cupbop_assert_fail);
#define __assert_rtn(function, file, line, assertion) __assert_fail(assertion, file, line, function)

}  // extern "C"

#endif
