// Checks arguments and queues calls. OpenBLAS is loaded when the program runs, and privately: no link has to name it,
// and a BLAS that the program links itself does not take its place.
#include "call.h"

#include <dlfcn.h>
#include <stdio.h>

namespace __cupbop::blas {
namespace {

// The driver defines this as the copy that it has found.
#ifndef __CUPBOP_OPENBLAS
#define __CUPBOP_OPENBLAS "libopenblas.so.0"
#endif

// OpenBLAS has buffers for only so many callers at once.
constexpr size_t mostCallers = 32;
// It spreads a problem of this cost over its own threads, so such problems run one after the other.
constexpr double threadedCost = 1 << 18;

void* openBlas() {
  static void* const loaded = []() -> void* {
    for (const char* name : {__CUPBOP_OPENBLAS, "libopenblas.so.0"}) {
      void* found = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
      if (!found) continue;
      // It counts the cores that affinity allows, and knows nothing of quotas or of other ranks.
      const auto threads = reinterpret_cast<int (*)()>(dlsym(found, "openblas_get_num_threads"));
      const auto setThreads = reinterpret_cast<void (*)(int)>(dlsym(found, "openblas_set_num_threads"));
      if (unsigned(threads()) > library::threadCount()) setThreads(library::threadCount());
      return found;
    }
    fprintf(stderr, "cupbop: error: cuBLAS needs OpenBLAS (%s). Run 'cupbop setup libraries', and build again.\n",
            dlerror());
    return nullptr;
  }();
  return loaded;
}

Argument letterOf(char letter, const char* letters) {
  const char upper = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
  return among(scalarOf(&upper, 1), letters);
}

Argument letterAt(unsigned index, const char* letters) {
  return letterOf(index < strlen(letters) ? letters[index] : '?', letters);
}

struct Call {
  void* routine;
  Action action;
  Argument arguments[mostArguments];

  void operator()(size_t problem) const {
    Addresses addresses;
    for (int i = 0; i < mostArguments; i++) addresses[i] = arguments[i].addressFor(problem);
    action.perform(action, routine, addresses);
  }
};

cublasStatus_t statusOf(cudaError_t error) { return error ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS; }

}  // namespace

bool Argument::settle(const cublasContext& context) {
  if (kind == Kind::scalar && valid && context.pointerMode == CUBLAS_POINTER_MODE_HOST) *this = scalarOf(address, size);
  return valid;
}

void* Argument::addressFor(size_t problem) const {
  if (kind == Kind::value) return const_cast<char*>(value);
  if (kind == Kind::table) return static_cast<void* const*>(address)[problem];
  return const_cast<char*>(static_cast<const char*>(address)) + stride * static_cast<long long>(problem);
}

Argument size(int count) {
  Argument argument(count, count >= 0);
  argument.isSize = true;
  return argument;
}

// An empty matrix may have a leading dimension of 0, which OpenBLAS would refuse.
Argument lead(int dimension, int rows) { return {dimension ? dimension : 1, dimension >= rows}; }
Argument step(int increment) { return {increment, increment != 0}; }

Argument among(Argument letter, const char* letters) {
  letter.valid = letter.value[0] && strchr(letters, letter.value[0]);
  return letter;
}

Argument op(cublasOperation_t option) { return letterAt(option, "NTC"); }
Argument fill(cublasFillMode_t option) { return letterAt(option, "LU"); }
Argument side(cublasSideMode_t option) { return letterAt(option, "LR"); }
Argument diagonal(cublasDiagType_t option) { return letterAt(option, "NU"); }
Argument op(char letter) { return letterOf(letter, "NTC"); }
Argument fill(char letter) { return letterOf(letter, "LU"); }
Argument side(char letter) { return letterOf(letter, "LR"); }
Argument diagonal(char letter) { return letterOf(letter, "NU"); }

Argument scalarAt(const void* address, size_t size) {
  Argument argument(address, Argument::Kind::scalar);
  argument.size = size;
  argument.valid = address;
  return argument;
}

Argument scalarOf(const void* value, size_t size) {
  Argument argument;
  memcpy(argument.value, value, size);
  return argument;
}

bool loadOpenBlas() { return openBlas(); }

cublasStatus_t call(cublasHandle_t handle, const char* routine, Arguments arguments, int problems,
                    const Action& action) {
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  Call each{routine ? dlsym(openBlas(), routine) : nullptr, action, {}};
  if (routine && !each.routine) {
    fprintf(stderr, "cupbop: error: this OpenBLAS was built without '%s'\n", routine);
    return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  double cost = 1;
  Argument* kept = each.arguments;
  for (Argument argument : arguments) {
    if (!argument.settle(*handle)) return CUBLAS_STATUS_INVALID_VALUE;
    if (argument.isSize) cost *= number(argument.value);
    if (argument.perform) each.action.perform = argument.perform;
    *kept++ = argument;
  }
  if (problems < 0) return CUBLAS_STATUS_INVALID_VALUE;

  const size_t count = problems, callers = cost > threadedCost ? 1 : count < mostCallers ? count : mostCallers;
  return statusOf(library::enqueue(handle->queue(), callers, cost * count, [=](size_t first, size_t end) {
    for (size_t problem = first * count / callers; problem < end * count / callers; problem++) each(problem);
  }));
}

cublasStatus_t callAndDeliver(cublasHandle_t handle, const char* routine, Arguments arguments, const Action& action) {
  const cublasStatus_t status = call(handle, routine, arguments, 1, action);
  if (status || handle->pointerMode == CUBLAS_POINTER_MODE_DEVICE) return status;
  return statusOf(library::finish(handle->queue()));
}

}  // namespace __cupbop::blas
