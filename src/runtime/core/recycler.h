// Streams and events are recycled and never freed, so that pending work and stale handles can still refer to them.
// The scheduler's lock guards a recycler.
#pragma once

namespace __cupbop {

// Hands out destroyed objects again, oldest first.
template <class T> class Recycler {
 public:
  template <class CanReuse> T& take(CanReuse canReuse) {
    Node* node = first_;
    if (!node || !canReuse(*node->object)) return *(all_ = new Node{new T, all_})->object;
    T& object = *node->object;
    first_ = node->next;
    delete node;
    object.alive = true;
    return object;
  }

  void destroy(T& object) {
    object.alive = false;
    Node* node = new Node{&object, nullptr};
    (first_ ? last_->next : first_) = node;
    last_ = node;
  }

 private:
  struct Node {
    T* object;
    Node* next;
  };
  Node *first_ = nullptr, *last_ = nullptr;
  // Programs may leave streams and events to the end of the process, which a leak checker must not hold against us.
  Node* all_ = nullptr;
};

}  // namespace __cupbop
