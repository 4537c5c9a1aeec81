// The twin of each function in cupbop/api/per_thread.h: the same function, called with stream 0 meaning the thread's
// own.
#include <cuda.h>

#include <tuple>

#include "streams.h"

namespace {

template <size_t index, class Result, class... Parameters>
std::tuple_element_t<index, std::tuple<Parameters...>> parameterOf(Result (*)(Parameters...));

template <class Result, class... Parameters> Result resultOf(Result (*)(Parameters...));

struct PerThread {
  PerThread() { __cupbop::defaultStream = cudaStreamPerThread; }
  ~PerThread() { __cupbop::defaultStream = nullptr; }
};

}  // namespace

#define EACH_1(item, name) item(name, 0)
#define EACH_2(item, name) EACH_1(item, name), item(name, 1)
#define EACH_3(item, name) EACH_2(item, name), item(name, 2)
#define EACH_4(item, name) EACH_3(item, name), item(name, 3)
#define EACH_5(item, name) EACH_4(item, name), item(name, 4)
#define EACH_6(item, name) EACH_5(item, name), item(name, 5)
#define EACH_7(item, name) EACH_6(item, name), item(name, 6)
#define EACH_8(item, name) EACH_7(item, name), item(name, 7)
#define EACH_9(item, name) EACH_8(item, name), item(name, 8)
#define PARAMETER(name, index) decltype(parameterOf<index>(name)) argument##index
#define ARGUMENT(name, index) argument##index

#define TWIN(name, count)                                                          \
  extern "C" decltype(resultOf(name)) name##_ptds(EACH_##count(PARAMETER, name)) { \
    const PerThread scope;                                                         \
    return name(EACH_##count(ARGUMENT, name));                                     \
  }

__CUPBOP_STREAM_FUNCTIONS(TWIN)
