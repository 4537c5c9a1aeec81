// Each Mach-O image has its own block of thread-local variables, as large as its sections of initial values. Every
// variable has a descriptor whose function gives its address, so the least of those is the start of the block.
#include "../core/os_thread_locals.h"

#include <mach-o/dyld.h>
#include <stddef.h>
#include <stdint.h>

#include <algorithm>

namespace __cupbop::os {
namespace {

template <class Visit> void forEachSection(const mach_header_64* image, Visit visit) {
  const char* next = reinterpret_cast<const char*>(image + 1);
  for (uint32_t left = image->ncmds; left > 0; left--) {
    const auto* segment = reinterpret_cast<const segment_command_64*>(next);
    if (segment->cmd == LC_SEGMENT_64)
      std::for_each_n(reinterpret_cast<const section_64*>(segment + 1), segment->nsects, visit);
    next += segment->cmdsize;
  }
}

bool blockHolds(const mach_header_64* image, uintptr_t slide, uintptr_t address) {
  uintptr_t block = UINTPTR_MAX, valuesStart = UINTPTR_MAX, valuesEnd = 0;
  forEachSection(image, [&](const section_64& section) {
    const uint32_t type = section.flags & SECTION_TYPE;
    if (type == S_THREAD_LOCAL_VARIABLES) {
      std::for_each_n(reinterpret_cast<tlv_descriptor*>(section.addr + slide), section.size / sizeof(tlv_descriptor),
                      [&](tlv_descriptor& variable) { block = std::min(block, uintptr_t(variable.thunk(&variable))); });
    } else if (type == S_THREAD_LOCAL_REGULAR || type == S_THREAD_LOCAL_ZEROFILL) {
      valuesStart = std::min<uintptr_t>(valuesStart, section.addr);
      valuesEnd = std::max<uintptr_t>(valuesEnd, section.addr + section.size);
    }
  });
  return address >= block && address - block < valuesEnd - valuesStart;
}

}  // namespace

bool isThreadLocal(const void* address) {
  for (uint32_t index = 0; const mach_header* image = _dyld_get_image_header(index); index++) {
    // The system's own libraries hold no kernels.
    if ((image->flags & (MH_HAS_TLV_DESCRIPTORS | MH_DYLIB_IN_CACHE)) != MH_HAS_TLV_DESCRIPTORS) continue;
    const auto* header = reinterpret_cast<const mach_header_64*>(image);
    if (blockHolds(header, _dyld_get_image_vmaddr_slide(index), uintptr_t(address))) return true;
  }
  return false;
}

}  // namespace __cupbop::os
