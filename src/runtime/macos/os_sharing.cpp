// No memory is shared between processes, so CUDA's calls for that fail. A process cannot open another's descriptor
// here, and memory that has a name would outlive a program that is killed.
#include "../core/os.h"

namespace __cupbop::os {

bool sharePages(void*, size_t, SharedPages&) { return false; }

void stopSharing(const SharedPages&) {}

bool isOwn(const SharedPages&) { return false; }

void* mapSharedPages(const SharedPages&) { return nullptr; }

}  // namespace __cupbop::os
