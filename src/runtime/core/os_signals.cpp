// Turns a fault in a kernel into an early return. The handlers are installed when the first kernel runs. They act only
// on a thread that is inside runGuarded, and pass anything else to whatever the program had installed before.

// The fortified longjmp refuses to leave a fiber for its thread's own stack.
#undef _FORTIFY_SOURCE

#include <setjmp.h>
#include <signal.h>

#include "os.h"

namespace __cupbop::os {
namespace {

// The rounding and denormal settings, which a host thread may have changed (-ffast-math does).
#if defined(__x86_64__)
constexpr uint64_t defaultFloatMode = 0x1f80, floatStatusBits = 0x3f;
uint64_t floatMode() { return __builtin_ia32_stmxcsr() & ~floatStatusBits; }
void setFloatMode(uint64_t mode) { __builtin_ia32_ldmxcsr(mode); }
#else
constexpr uint64_t defaultFloatMode = 0;
uint64_t floatMode() {
  uint64_t mode;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void setFloatMode(uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#endif

struct Caught {
  int signal;
  Trap trap;
  struct sigaction previous;
};

Caught caught[] = {{SIGSEGV, Trap::access, {}},
                   {SIGBUS, Trap::access, {}},
                   {SIGFPE, Trap::division, {}},
                   {SIGILL, Trap::instruction, {}},
                   {SIGTRAP, Trap::instruction, {}}};

__thread sigjmp_buf* landing;
__thread Outcome outcome;

[[noreturn]] void land(Outcome how) {
  outcome = how;
  siglongjmp(*landing, 1);
}

// macOS gives a signal that a process has sent the same codes as a fault.
#if defined(__APPLE__)
constexpr bool tellsSentFromFault = false;
#else
constexpr bool tellsSentFromFault = true;
#endif

bool wasSent(const siginfo_t* info) { return tellsSentFromFault && info->si_code <= 0; }

void passOn(struct sigaction& previous, int signal, siginfo_t* info, void* context) {
  const struct sigaction action = previous;
  const bool sent = wasSent(info);
  if (action.sa_handler == SIG_IGN && sent) return;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    ::signal(signal, SIG_DFL);
    // A fault happens again on return, and so leaves a core dump of the right place.
    if (sent || signal == SIGTRAP || !tellsSentFromFault) raise(signal);
    return;
  }
  if (action.sa_flags & SA_RESETHAND) previous.sa_handler = SIG_DFL;
  sigset_t blocked = action.sa_mask;
  if (!(action.sa_flags & SA_NODEFER)) sigaddset(&blocked, signal);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  if (action.sa_flags & SA_SIGINFO) return action.sa_sigaction(signal, info, context);
  action.sa_handler(signal);
}

void handle(int signal, siginfo_t* info, void* context) {
  Caught* row = caught;
  while (row->signal != signal) row++;
  if (landing && !wasSent(info)) land({row->trap, info->si_addr});
  passOn(row->previous, signal, info, context);
}

bool installHandlers() {
  struct sigaction action = {};
  action.sa_sigaction = handle;
  // With SA_NODEFER the jump has no signal mask to restore, so arming it takes no system call.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (Caught& row : caught) sigaction(row.signal, &action, &row.previous);
  return true;
}

}  // namespace

Outcome runGuarded(void (*body)(void*), void* argument) {
  [[maybe_unused]] static const bool installed = installHandlers();
  const uint64_t hostMode = floatMode();
  if (hostMode != defaultFloatMode) setFloatMode(defaultFloatMode);
  sigjmp_buf here;
  landing = &here;
  outcome = {Trap::none, nullptr};
  if (sigsetjmp(here, 0) == 0) body(argument);
  landing = nullptr;
  if (hostMode != defaultFloatMode) setFloatMode(hostMode);
  return outcome;
}

void escape() { land({Trap::escape, nullptr}); }

void prepareForOverflow() {
  stack_t stack = {};
  stack.ss_size = 4 * page;
  stack.ss_sp = mapPages(stack.ss_size, PageSize::small);
  if (stack.ss_sp) sigaltstack(&stack, nullptr);
}

}  // namespace __cupbop::os
