// Memory straight from the kernel, with transparent huge pages where they are asked for and nowhere else.
#include <sys/mman.h>

#include "os.h"

namespace __cupbop::os {

void* mapPages(size_t size, PageSize pageSize) {
  const bool huge = pageSize == PageSize::huge;
  const size_t slack = huge ? hugePage : 0;
  void* mapped =
      mmap(nullptr, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  char* start = static_cast<char*>(mapped);
  if (huge) {
    const size_t before = roundUp(uintptr_t(start), hugePage) - uintptr_t(start);
    if (before) munmap(start, before);
    start += before;
    munmap(start + size, slack - before);
  }
#if defined(MADV_HUGEPAGE)
  madvise(start, size, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
  return start;
}

void unmapPages(void* start, size_t size) { munmap(start, size); }

bool forbidPages(void* start, size_t size) { return mprotect(start, size, PROT_NONE) == 0; }

}  // namespace __cupbop::os
