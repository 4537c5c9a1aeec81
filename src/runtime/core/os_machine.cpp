// How much of the machine this process may use. In a container that is less than the machine has: each control group
// from the process's own up to the root may limit it, in the files of either version of the interface.
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "os.h"
#include "ranks.h"

namespace __cupbop::os {
namespace {

constexpr uint64_t unlimited = UINT64_MAX;

// The positive number at `index` (0 or 1) in a file. "max", -1 and a missing file all mean no limit.
uint64_t readNumber(const char* folder, const char* name, int index = 0) {
  char path[2 * PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE* file = fopen(path, "re");
  if (!file) return unlimited;
  long long numbers[2];
  const int count = fscanf(file, "%lld %lld", &numbers[0], &numbers[1]);
  fclose(file);
  return index < count && numbers[index] > 0 ? numbers[index] : unlimited;
}

uint64_t coreLimit(const char* folder) {
  uint64_t quota = readNumber(folder, "cpu.max"), period = readNumber(folder, "cpu.max", 1);
  if (quota == unlimited) {
    quota = readNumber(folder, "cpu.cfs_quota_us");
    period = readNumber(folder, "cpu.cfs_period_us");
  }
  return quota == unlimited || period == unlimited ? unlimited : (quota + period - 1) / period;
}

uint64_t memoryLimit(const char* folder) {
  const uint64_t limit = readNumber(folder, "memory.max");
  return limit == unlimited ? readNumber(folder, "memory.limit_in_bytes") : limit;
}

// The least of `limit` and the limits of the groups that hold this process.
uint64_t leastLimit(uint64_t limit, const char* controller, uint64_t (*limitOf)(const char* folder)) {
  FILE* groups = fopen("/proc/self/cgroup", "re");
  if (!groups) return limit;
  // A line is "id:controllers:path". Version 2 has no controllers there.
  for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
    line[strcspn(line, "\n")] = 0;
    char* controllers = strchr(line, ':');
    char* path = controllers ? strchr(++controllers, ':') : nullptr;
    if (!path) continue;
    *path++ = 0;
    if (*controllers && !strstr(controllers, controller)) continue;
    while (true) {
      char folder[PATH_MAX + 32];
      snprintf(folder, sizeof folder, "/sys/fs/cgroup/%s%s", controllers, path);
      if (const uint64_t found = limitOf(folder); found < limit) limit = found;
      char* last = strrchr(path, '/');
      if (!last) break;
      *last = 0;
    }
  }
  fclose(groups);
  return limit;
}

// The cores that the ranks have between them: those that the kernel grants a thread which asks for all.
unsigned coresOfJob(const cpu_set_t& own) {
  cpu_set_t all;
  memset(&all, 0xff, sizeof all);
  const bool known = sched_setaffinity(0, sizeof all, &all) == 0 && sched_getaffinity(0, sizeof all, &all) == 0;
  sched_setaffinity(0, sizeof own, &own);
  return leastLimit(CPU_COUNT(known ? &all : &own), "cpu", coreLimit);
}

}  // namespace

// Ranks are often unbound, or bound to a socket that they share, so none takes more than an even share.
unsigned usableCores() {
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  const unsigned own = leastLimit(known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN), "cpu", coreLimit);
  const unsigned ranks = localRanks();
  if (ranks == 1) return own;
  const unsigned share = (known ? coresOfJob(allowed) : own) / ranks;
  return share == 0 ? 1 : share < own ? share : own;
}

uint64_t usableMemory() {
  return leastLimit(uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE), "memory", memoryLimit);
}

}  // namespace __cupbop::os
