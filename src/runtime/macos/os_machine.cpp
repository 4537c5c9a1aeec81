// How much of the machine this process may use. There are no affinities and no control groups, so that is all of it.
#include <sys/sysctl.h>
#include <unistd.h>

#include "../core/os.h"
#include "../core/ranks.h"

namespace __cupbop::os {

unsigned usableCores() {
  const unsigned share = sysconf(_SC_NPROCESSORS_ONLN) / localRanks();
  return share == 0 ? 1 : share;
}

uint64_t usableMemory() {
  uint64_t bytes = 0;
  size_t size = sizeof bytes;
  sysctlbyname("hw.memsize", &bytes, &size, nullptr, 0);
  return bytes;
}

}  // namespace __cupbop::os
