// POSIX threads. Work at thread exit hangs on a key, not on thread_local destructors: the main thread runs those before
// static destructors, which may still call the runtime.
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <time.h>

#include "os.h"

namespace __cupbop::os {
namespace {

struct Call {
  void (*function)(void*);
  void* argument;
  Call* next;
};

// Makes each call of a list, and frees it.
void* makeCalls(void* list) {
  for (Call* node = static_cast<Call*>(list); node;) {
    const Call call = *node;
    delete node;
    call.function(call.argument);
    node = call.next;
  }
  return nullptr;
}

struct StackBounds {
  uintptr_t bottom, top;
};

StackBounds findStackBounds() {
#if defined(__APPLE__)
  const uintptr_t top = uintptr_t(pthread_get_stackaddr_np(pthread_self()));
  return {top - pthread_get_stacksize_np(pthread_self()), top};
#else
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {1, 1};
  void* bottom;
  size_t size;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return {uintptr_t(bottom), uintptr_t(bottom) + size};
#endif
}

}  // namespace

bool startThread(void (*body)(void*), void* argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, threadStackSize);
  pthread_attr_setguardsize(&attributes, MiB);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);

  // A thread inherits its creator's mask.
  sigset_t blocked, original;
  sigfillset(&blocked);
  constexpr int synchronous[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPIPE, SIGPROF};
  for (int signal : synchronous) sigdelset(&blocked, signal);
  pthread_sigmask(SIG_SETMASK, &blocked, &original);
  pthread_t thread;
  Call* call = new Call{body, argument, nullptr};
  const bool started = pthread_create(&thread, &attributes, makeCalls, call) == 0;
  pthread_sigmask(SIG_SETMASK, &original, nullptr);
  pthread_attr_destroy(&attributes);
  if (!started) delete call;
  return started;
}

uint64_t nanoseconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return uint64_t(now.tv_sec) * 1000000000 + now.tv_nsec;
}

void yieldCore() { sched_yield(); }

size_t stackRoom() {
  static __thread StackBounds bounds;
  if (!bounds.top) bounds = findStackBounds();
  const uintptr_t here = uintptr_t(__builtin_frame_address(0));
  return bounds.bottom < here && here < bounds.top ? here - bounds.bottom : 0;
}

void atThreadExit(void (*action)(void*), void* argument) {
  static const pthread_key_t key = [] {
    pthread_key_t created;
    pthread_key_create(&created, [](void* list) { makeCalls(list); });
    return created;
  }();
  pthread_setspecific(key, new Call{action, argument, static_cast<Call*>(pthread_getspecific(key))});
}

void inForkedChild(void (*action)()) { pthread_atfork(nullptr, nullptr, action); }

}  // namespace __cupbop::os
