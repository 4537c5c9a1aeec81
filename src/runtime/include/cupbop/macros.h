// The macros of CUDA source and of rewritten source. They stand apart from cupbop/launch.h, whose templates they
// use, because a unit is rewritten after it has been preprocessed and then needs them a second time. A program's own
// macros are in force where these expand, so every name in them is a reserved one.
#ifndef __CUPBOP_MACROS_H
#define __CUPBOP_MACROS_H
#pragma GCC system_header

#include <cupbop/qualifiers.h>

#ifndef __CUPBOP_SCANNING

#define __forceinline__ inline

// The first statement of a kernel: `self` names the function, and `arguments` lists its parameters in parentheses.
// Called by a launch, the function hands those to the runtime and returns. Called as a thread, it goes on to its body.
#define __CUPBOP_KERNEL(self, arguments) __CUPBOP_BOUNDED_KERNEL((0), self, arguments)
#define __CUPBOP_BOUNDED_KERNEL(bounds, self, arguments)                         \
  static const char* const __kernel_name = __func__;                             \
  struct __definition {                                                          \
    typedef decltype(::__cupbop_signature arguments) __pointer;                  \
    static __pointer __address() { return self; }                                \
    static ::__cupbop::__origin __describe() {                                   \
      return {__kernel_name, __FILE__, __LINE__, ::__cupbop_max_threads bounds}; \
    }                                                                            \
  };                                                                             \
  if (!::__cupbop_enter_thread()) return ::__cupbop::__stub<__definition>::__launch arguments

// Follows the declaration of a kernel's __shared__ variable.
#define __CUPBOP_SHARED(name) \
  struct __shared_##name;     \
  (void)&::__cupbop::__shared_size<__definition, __shared_##name, sizeof name>::__registered

#define __CUPBOP_DYNAMIC_SHARED(name) ::__cupbop_dynamic_shared<decltype(name)>()

// Follows the definition of a variable in the device, constant or managed space.
#define __CUPBOP_VARIABLE(space, name)                                                      \
  static const bool __CUPBOP_JOIN(__registered_, __COUNTER__) __attribute__((__unused__)) = \
      ::__cupbop_register_variable(__builtin_addressof(name), sizeof name, #name, ::__cupbop::__in_##space)

// Makes launches of the kernel whose address follows run the compiled form of that name.
#define __CUPBOP_ATTACH(name, ...)                                  \
  static const bool __attached_##name __attribute__((__unused__)) = \
      ::__cupbop_attach(__VA_ARGS__, ::__cupbop::kernels::name)

#define __CUPBOP_JOIN(a, b) __CUPBOP_JOIN_EXPANDED(a, b)
#define __CUPBOP_JOIN_EXPANDED(a, b) a##b

#ifdef __clang__
#define __CUPBOP_BEGIN_UNOPTIMIZED _Pragma("clang optimize off")
#define __CUPBOP_END_UNOPTIMIZED _Pragma("clang optimize on")
#else
#define __CUPBOP_BEGIN_UNOPTIMIZED _Pragma("GCC push_options") _Pragma("GCC optimize(\"O0\")")
#define __CUPBOP_END_UNOPTIMIZED _Pragma("GCC pop_options")
#endif

#endif
#endif
