// The API of user objects. The destructor is called by whichever thread lets go of the last reference.
#include "graph.h"

struct CUuserObject_st : __cupbop::Handle<CUuserObject_st> {
  CUuserObject_st(void* target, cudaHostFn_t destroy, unsigned count)
      : target(target), destroy(destroy), references(count) {}
  ~CUuserObject_st() { destroy(target); }

  void* const target;
  const cudaHostFn_t destroy;
  std::atomic<int64_t> references;
};

namespace __cupbop {
namespace {

using UserObject = CUuserObject_st;

bool isCount(unsigned count) { return count > 0 && count <= INT_MAX; }

// With a count of 0 the object may be gone already.
void addReferences(UserObject* object, int64_t count) {
  if (count != 0 && (object->references += count) <= 0) delete object;
}

cudaError_t changeCall(cudaUserObject_t handle, unsigned count, int sign) {
  return handleCall(handle, [&](UserObject& object) {
    if (!isCount(count)) return cudaErrorInvalidValue;
    addReferences(&object, sign * int64_t(count));
    return cudaSuccess;
  });
}

}  // namespace

UserReferences::UserReferences(cudaUserObject_t object, unsigned count) : object_(object), count_(count) {
  addReferences(object, count);
}

unsigned UserReferences::release(cudaUserObject_t object, unsigned most) {
  const unsigned released = object == object_ ? lesser(most, count_) : 0;
  count_ -= released;
  addReferences(object_, -int64_t(released));
  return released;
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* target, cudaHostFn_t destroy, unsigned count,
                                 unsigned flags) {
  return apiCall([&] {
    const bool isValid = object && destroy && isCount(count) && flags == cudaUserObjectNoDestructorSync;
    return isValid ? give(object, new UserObject(target, destroy, count)) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) { return changeCall(object, count, 1); }
cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) { return changeCall(object, count, -1); }

cudaError_t cudaGraphRetainUserObject(cudaGraph_t handle, cudaUserObject_t object, unsigned count, unsigned flags) {
  return handleCall(handle, [&](Graph& graph) {
    if (!UserObject::exists(object) || !isCount(count) || flags & ~cudaGraphUserObjectMove)
      return cudaErrorInvalidValue;
    graph.objects.emplace_back(object, count);
    return flags ? cudaUserObjectRelease(object, count) : cudaSuccess;
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t handle, cudaUserObject_t object, unsigned count) {
  return handleCall(handle, [&](Graph& graph) {
    if (!UserObject::exists(object) || !isCount(count)) return cudaErrorInvalidValue;
    for (UserReferences& references : graph.objects) count -= references.release(object, count);
    return count == 0 ? cudaSuccess : cudaErrorInvalidValue;
  });
}
