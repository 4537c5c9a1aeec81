// The program's own objects, which last as long as it or any graph holds a reference to them.
#pragma once

#include <driver_types.h>

#include <utility>

namespace __cupbop {

// Some of an object's references. A copy has as many more.
class UserReferences {
 public:
  UserReferences(cudaUserObject_t object, unsigned count);
  UserReferences(const UserReferences& other) : UserReferences(other.object_, other.count_) {}
  ~UserReferences() { release(object_, count_); }

  UserReferences& operator=(UserReferences other) {
    std::swap(object_, other.object_);
    std::swap(count_, other.count_);
    return *this;
  }

  // Lets go of up to `most` references, if they are to that object, and returns how many.
  unsigned release(cudaUserObject_t object, unsigned most);

 private:
  cudaUserObject_t object_;
  unsigned count_;
};

}  // namespace __cupbop
