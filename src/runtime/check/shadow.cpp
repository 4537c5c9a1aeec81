// The table of sites, and the way back from a record to a thread.
#include "shadow.h"

#include <unordered_map>

namespace __cupbop::check {
namespace {

Mutex sitesLock;
Code sites[Record::siteCount];

Extent placeIn(Extent size, uint64_t index) {
  return {unsigned(index % size.x), unsigned(index / size.x % size.y), unsigned(index / size.x / size.y)};
}

}  // namespace

unsigned numberSite(Code code) {
  auto& numbers = immortal<std::unordered_map<Code, unsigned>>();
  Locked locked(sitesLock);
  const auto [entry, isNew] = numbers.try_emplace(code, 0);
  if (isNew && numbers.size() < Record::siteCount) sites[entry->second = numbers.size()] = code;
  return entry->second;
}

Code codeOfSite(unsigned site) { return sites[site]; }

Actor Owner::actor(unsigned thread) const {
  return kernel ? Actor{kernel, placeIn(size, block), placeIn(blockSize, thread)} : Actor{};
}

std::string describeAccess(Record record, bool writes) {
  constexpr const char* manners[] = {"a", "a volatile", "an atomic"};
  return format("%s %s", manners[int(record.manner())], writes || record.is(Record::displaced) ? "write" : "read");
}

}  // namespace __cupbop::check
