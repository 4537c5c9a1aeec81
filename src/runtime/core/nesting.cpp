// The children of the kernel that is running on this thread.
#include "nesting.h"

#include "streams.h"

namespace __cupbop {
namespace {

__thread Parent* running;

}  // namespace

Parent::Parent(Operation& operation) : operation_(operation) {
  running = this;
  if (!isWorkerThread()) return;
  lastError = cudaSuccess;
  currentDevice = operation.stream->device;
}

Parent::~Parent() {
  running = nullptr;
  if (!children_.first && !tails_.first) return;
  Locked locked(schedulerLock);
  operation_.children.append(children_);
  operation_.tails.append(tails_);
}

void adopt(const Stream& stream, Operation* operation) {
  // Records of events and waits for them ask for no more order than there is.
  if (operation->plan.items == 0) return delete operation;
  (&stream == &tailStream ? running->tails_ : running->children_).append({operation, operation});
}

cudaError_t awaitChildren() {
  if (!running->children_.first) return cudaSuccess;
  const SideStream side(currentDevice);
  for (Operation* next = running->children_.first; Operation* child = next;) {
    next = child->next;
    child->next = nullptr;
    submitAtOnce(side.stream, child);
  }
  running->children_ = {};
  return side.finish();
}

}  // namespace __cupbop
