// Memory straight from the kernel, with transparent huge pages where they are asked for and nowhere else.
#include <sys/mman.h>

#include "os.h"

namespace __cupbop::os {
namespace {

#if defined(MADV_HUGEPAGE)
void advise(void* start, size_t size, PageSize pageSize) {
  madvise(start, size, pageSize == PageSize::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}
#else
void advise(void*, size_t, PageSize) {}
#endif

}  // namespace

void* mapPages(size_t size, PageSize pageSize, void* wish) {
  const bool huge = pageSize == PageSize::huge;
  const size_t slack = huge ? hugePage : 0;
  void* mapped = mmap(wish, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  char* start = static_cast<char*>(mapped);
  if (huge) {
    const size_t before = roundUp(uintptr_t(start), hugePage) - uintptr_t(start);
    if (before) munmap(start, before);
    start += before;
    munmap(start + size, slack - before);
  }
  advise(start, size, pageSize);
  return start;
}

void unmapPages(void* start, size_t size) { munmap(start, size); }

void preferSmallPages(void* start, size_t size) { advise(start, size, PageSize::small); }

bool forbidPages(void* start, size_t size) { return mprotect(start, size, PROT_NONE) == 0; }

}  // namespace __cupbop::os
