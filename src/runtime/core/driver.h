// What the parts of the driver API share. Each of its functions calls the runtime API, whose errors have the same
// codes.
#pragma once

#include <cuda.h>

#include "errors.h"

namespace __cupbop {

// Null for a code that the driver does not have.
inline const char* nameOf(CUresult result) {
  switch (result) {
#define ROW(name, code) \
  case name: return #name;
    __CUPBOP_DRIVER_RESULTS(ROW)
#undef ROW
  }
  return nullptr;
}

// The driver's failures are not the runtime's last error. Those that it has no code for are all bad arguments.
template <class Body> CUresult driverCall(Body body) {
  const cudaError_t before = lastError;
  const CUresult result = CUresult(body());
  lastError = before;
  return nameOf(result) ? result : CUDA_ERROR_INVALID_VALUE;
}

}  // namespace __cupbop
