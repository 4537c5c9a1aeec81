// The functions that <cupbop/device/macos.h> declares, and `clock`, whose name Apple's header does not let us change.
// They are weak, since programs that were written for macOS define some of them.
#include <cupbop/thread.h>
#include <math.h>
#include <time.h>

#define EXPORTED extern "C" __attribute__((weak))

extern "C" long long __cupbop_cycles();

EXPORTED clock_t clock() {
  if (__cupbop::onDevice()) return __cupbop_cycles();
  return clock_gettime_nsec_np(CLOCK_PROCESS_CPUTIME_ID) / (1000000000 / CLOCKS_PER_SEC);
}

EXPORTED double exp10(double x) { return __exp10(x); }
EXPORTED float exp10f(float x) { return __exp10f(x); }
EXPORTED void sincos(double x, double* sine, double* cosine) { __sincos(x, sine, cosine); }
EXPORTED void sincosf(float x, float* sine, float* cosine) { __sincosf(x, sine, cosine); }
EXPORTED float j0f(float x) { return j0(x); }
EXPORTED float j1f(float x) { return j1(x); }
EXPORTED float jnf(int order, float x) { return jn(order, x); }
EXPORTED float y0f(float x) { return y0(x); }
EXPORTED float y1f(float x) { return y1(x); }
EXPORTED float ynf(int order, float x) { return yn(order, x); }
