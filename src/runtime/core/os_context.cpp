// Switching stacks on x86-64 and AArch64. A switch is an ordinary call that returns on another stack, so it saves only
// the registers that a callee must keep. Kernels cannot change the floating-point mode, so that is not saved.
#include <string.h>

#include "os.h"

#if defined(__APPLE__)
#define BEGIN_FUNCTION(name) ".text\n.p2align 4\n.globl _" name "\n.private_extern _" name "\n_" name ":"
#define END_FUNCTION(name) ""
#else
#define BEGIN_FUNCTION(name) \
  ".pushsection .text\n.p2align 4\n.globl " name "\n.hidden " name "\n.type " name ", %function\n" name ":"
#define END_FUNCTION(name) ".size " name ", . - " name "\n.popsection"
#endif

// One instruction a line: for Apple's assembler, a semicolon on AArch64 starts a comment.
asm(BEGIN_FUNCTION("__cupbop_switch_context")
#if defined(__x86_64__)
        R"(
  push %rbp
  push %rbx
  push %r12
  push %r13
  push %r14
  push %r15
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %r15
  pop %r14
  pop %r13
  pop %r12
  pop %rbx
  pop %rbp
  ret
)"
#elif defined(__aarch64__)
        R"(
  stp x29, x30, [sp, #-160]!
  stp x19, x20, [sp, #16]
  stp x21, x22, [sp, #32]
  stp x23, x24, [sp, #48]
  stp x25, x26, [sp, #64]
  stp x27, x28, [sp, #80]
  stp d8, d9, [sp, #96]
  stp d10, d11, [sp, #112]
  stp d12, d13, [sp, #128]
  stp d14, d15, [sp, #144]
  mov x2, sp
  str x2, [x0]
  mov sp, x1
  ldp d8, d9, [sp, #96]
  ldp d10, d11, [sp, #112]
  ldp d12, d13, [sp, #128]
  ldp d14, d15, [sp, #144]
  ldp x25, x26, [sp, #64]
  ldp x27, x28, [sp, #80]
  ldp x19, x20, [sp, #16]
  ldp x21, x22, [sp, #32]
  ldp x23, x24, [sp, #48]
  ldp x29, x16, [sp], #160
  mov x30, xzr
  ret x16
)"
#else
#error "cupbop's native target needs an x86-64 or AArch64 processor"
#endif
    END_FUNCTION("__cupbop_switch_context"));

namespace __cupbop::os {

// The words that a switch takes off a new stack, and which of them it returns to. The entry finds a null return
// address, which ends a debugger's backtrace.
#if defined(__x86_64__)
constexpr size_t frameWords = 8, returnWord = 6;
#else
constexpr size_t frameWords = 20, returnWord = 1;
#endif

Context makeContext(void* stackTop, void (*entry)()) {
  uintptr_t* frame = static_cast<uintptr_t*>(stackTop) - frameWords;
  memset(frame, 0, frameWords * sizeof *frame);
  frame[returnWord] = uintptr_t(entry);
  return frame;
}

}  // namespace __cupbop::os
