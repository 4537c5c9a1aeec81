// Stops a program with a message, before any of its code runs, if the CPU lacks the instructions that its kernels were
// compiled for. It goes in front of text that is preprocessed already, so it includes no system header.
#ifndef __CUPBOP_CPU_CHECK_H
#define __CUPBOP_CPU_CHECK_H

#include <cupbop/c_name.h>

namespace __cupbop {

long writeToFile(int, const void*, unsigned long) __CUPBOP_C_NAME(write);
void exitProcess(int status) __CUPBOP_C_NAME(_exit);

__attribute__((constructor(101))) static void checkCpu() {
  __builtin_cpu_init();
  bool supported = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
                   __builtin_cpu_supports("bmi2");
#ifdef __CUPBOP_NEEDS_AVX512
  supported = supported && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
              __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
              __builtin_cpu_supports("avx512cd");
  static const char message[] =
      "cupbop: this program needs AVX-512, which this CPU lacks. Build it with --cpu avx2 or --cpu generic.\n";
#else
  static const char message[] = "cupbop: this program needs AVX2, which this CPU lacks. Build it with --cpu generic.\n";
#endif
  if (supported) return;
  writeToFile(2, message, sizeof message - 1);
  exitProcess(1);
}

}  // namespace __cupbop

#endif
