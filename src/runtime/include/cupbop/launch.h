// What rewritten source calls. A kernel keeps its body and gains a prologue (see cupbop/macros.h), so one function is
// both the stub that a launch calls and the code that each thread runs. The templates here work out from its type how
// to pack the arguments of a launch and unpack them for a thread, and register it before main starts.
#ifndef __CUPBOP_LAUNCH_H
#define __CUPBOP_LAUNCH_H
#pragma GCC system_header

#include <cupbop/kernel.h>
#include <cupbop/macros.h>
#include <cupbop/thread.h>

#include <type_traits>

// What stood between <<< and >>>. It lasts until the end of the launch's expression, or until an argument throws.
class __cupbop_configure {
 public:
  // Inlined, since what stream 0 means differs from unit to unit.
  __attribute__((always_inline)) __cupbop_configure(dim3 grid, dim3 block, size_t dynamicShared = 0,
                                                    cudaStream_t stream = 0) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    if (!stream) stream = cudaStreamPerThread;
#endif
    depth_ = __cupbop::pushConfiguration(grid, block, dynamicShared, stream);
  }
  __cupbop_configure(const __cupbop_configure&) = delete;
  ~__cupbop_configure() { __cupbop::dropConfigurations(depth_); }

 private:
  unsigned depth_;
};

// A checked program puts no hooks in what starts a thread (see cupbop/check.h).
#ifndef __CUPBOP_UNWATCHED
#define __CUPBOP_UNWATCHED
#endif

namespace __cupbop {

struct __origin {
  const char* name;
  const char* file;
  unsigned line;
  unsigned maxThreads;
};

// Set just before a kernel is called as a thread, and cleared by its prologue. No code of the program runs in between.
__CUPBOP_UNWATCHED inline bool& threadIsStarting() {
  static __thread bool starting;
  return starting;
}

// Marks a parameter as a reference, which the type of an expression does not show.
template <class T> struct Reference {
  T& target;
  operator T&() const { return target; }
};

template <class T> struct ParameterType {
  typedef T Type;
};
template <class T> struct ParameterType<T* __restrict> {
  typedef T* Type;
};
template <class T> struct ParameterType<Reference<T>> {
  typedef T& Type;
};

// A copy of an argument's bytes. As on a GPU, no constructor or destructor runs between a launch and its threads.
template <class T> struct Argument {
  // The C++ ABI passes a class with its own copy constructor or destructor as a reference to an object that the caller
  // makes and destroys. A thread does neither, by calling the kernel as if it took that reference.
  static const bool byReference =
      !std::is_trivially_destructible<T>::value ||
      (std::is_copy_constructible<T>::value && !std::is_trivially_copy_constructible<T>::value);
  typedef typename std::conditional<byReference, T&, T>::type Passed;
  typedef
      typename std::conditional<std::is_copy_constructible<T>::value && !byReference, const T&, Passed&&>::type Read;
  typedef typename std::conditional<std::is_scalar<T>::value, T, const volatile T&>::type Source;

  explicit Argument(Source value) : Argument(const_cast<const T*>(__builtin_addressof(value)), 0) {}
  __CUPBOP_UNWATCHED Argument(const void* from, int) { __builtin_memcpy(bytes, from, sizeof bytes); }
  __CUPBOP_UNWATCHED Read read() { return static_cast<Read>(*reinterpret_cast<T*>(bytes)); }

  alignas(T) unsigned char bytes[sizeof(T)];
};

template <class T> struct Argument<T&> {
  typedef T& Passed;
  typedef T& Source;

  explicit Argument(T& target) : address(__builtin_addressof(target)) {}
  Argument(const void* from, int) : address(*static_cast<T* const*>(from)) {}
  T& read() { return *address; }

  T* address;
};

template <unsigned... Index> struct Indices {};
template <unsigned Count, unsigned... Index> struct CountTo : CountTo<Count - 1, Count - 1, Index...> {};
template <unsigned... Index> struct CountTo<0, Index...> : Indices<Index...> {};

// `Definition` is the class that a kernel's prologue declares.
template <class Definition, class Pointer = typename Definition::__pointer> struct __stub;

template <class Definition, class... Parameters> struct __stub<Definition, void (*)(Parameters...)> {
  // Inlined, so that the addresses of the kernel's parameters do not escape and slow its body down.
  __attribute__((always_inline)) static void __launch(typename Argument<Parameters>::Source... arguments) {
    submit(Argument<Parameters>(arguments)...);
  }

  static const void* address() { return reinterpret_cast<const void*>(Definition::__address()); }

 private:
  __attribute__((noinline, cold)) static void submit(Argument<Parameters>&&... arguments) {
    (void)&registered;
    void* const addresses[] = {&arguments..., nullptr};
    launch(record(), addresses);
  }

  static Kernel record() {
    static const Parameter parameters[] = {{sizeof(Argument<Parameters>), alignof(Argument<Parameters>)}..., {0, 0}};
    const __origin origin = Definition::__describe();
    return {address(),  origin.name,           origin.file, origin.line,
            parameters, sizeof...(Parameters), thread,      origin.maxThreads};
  }

  __CUPBOP_UNWATCHED static void thread(void* const* arguments) { call(arguments, CountTo<sizeof...(Parameters)>()); }

  template <unsigned... Index> __CUPBOP_UNWATCHED static void call(void* const* arguments, Indices<Index...>) {
    // Volatile, so that the compiler neither inlines the kernel a second time nor sees the change of type.
    void (*volatile kernel)(Parameters...) = Definition::__address();
    threadIsStarting() = true;
    reinterpret_cast<void (*)(typename Argument<Parameters>::Passed...)>(kernel)(
        Argument<Parameters>(arguments[Index], 0).read()...);
  }

  static const bool registered;
};

template <class Definition, class... Parameters>
const bool __stub<Definition, void (*)(Parameters...)>::registered = registerKernel(record());

template <class Definition, class Variable, size_t Size> struct __shared_size {
  static const bool __registered;
};

template <class Definition, class Variable, size_t Size>
const bool __shared_size<Definition, Variable, Size>::__registered =
    registerShared(__stub<Definition>::address(), &__registered, Size);

// What a device function returns if control reaches its end.
template <class T, class = void> struct __no_result {
  static T __get() { __builtin_trap(); }
};
template <class T> struct __no_result<T, decltype((void)T())> {
  static T __get() { return T(); }
};
template <class T> struct __no_result<T&, void> {
  static T& __get() {
    static long double nothing;
    return *reinterpret_cast<T*>(&nothing);
  }
};

constexpr Space __in_device = Space::device, __in_constant = Space::constant, __in_managed = Space::managed;

}  // namespace __cupbop

// The type of a pointer to the kernel that has these parameters.
template <class... Arguments>
auto __cupbop_signature(Arguments&&...)
    -> void (*)(typename __cupbop::ParameterType<typename std::decay<Arguments>::type>::Type...);

template <class T> __cupbop::Reference<T> __cupbop_reference(T& target) { return {target}; }

// Takes the arguments of __launch_bounds__.
constexpr unsigned __cupbop_max_threads(unsigned threads, unsigned = 0, unsigned = 0) { return threads; }

__CUPBOP_UNWATCHED inline bool __cupbop_enter_thread() {
  const bool starting = __cupbop::threadIsStarting();
  __cupbop::threadIsStarting() = false;
  return starting;
}

template <class Array> Array __cupbop_dynamic_shared() {
  return *reinterpret_cast<typename std::remove_reference<Array>::type*>(__cupbop::dynamicShared());
}

inline bool __cupbop_register_variable(const volatile void* address, size_t size, const char* name,
                                       __cupbop::Space space) {
  return __cupbop::registerVariable(address, size, name, space);
}

// Of a reference, only the object that it is bound to is on the device.
inline bool __cupbop_register_variable(const textureReference* reference, size_t, const char* name,
                                       __cupbop::Space space) {
  return __cupbop::registerVariable(&reference->__object, sizeof reference->__object, name, space);
}

inline bool __cupbop_register_variable(const surfaceReference* reference, size_t, const char* name,
                                       __cupbop::Space space) {
  return __cupbop::registerVariable(&reference->__object, sizeof reference->__object, name, space);
}

template <class... Parameters>
bool __cupbop_attach(void (*stub)(Parameters...), const __cupbop::CompiledKernel& compiled) {
  return __cupbop::attachCompiled(reinterpret_cast<const void*>(stub), &compiled);
}

inline void __cupbop_step(unsigned site) { __cupbop::lockstep(site); }

#endif
