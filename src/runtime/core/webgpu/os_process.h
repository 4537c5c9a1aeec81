// The system calls that the webgpu target adds to os.h: a child process, with a socket and a file in memory that only
// the two of us hold.
#pragma once

#include "../os.h"

namespace __cupbop::os {

struct Mailbox;

class Child {
 public:
  static constexpr size_t mailboxCapacity = 17 * MiB;

  // Its standard streams lead nowhere, and its end of the socket is descriptor 3. Descriptor 4 is the mailbox, in which
  // `send` puts messages. It is found on PATH if need be.
  bool start(const char* const* arguments);
  bool isStarted() const { return socket_ >= 0; }
  bool hasRoomFor(size_t size) const;
  // For when the child has read the last message.
  void emptyMailbox();
  // Whether the mailbox soon says that all work is over and found no fault, which it does when asked to `watch`.
  void forgetEnding();
  bool seesCleanEnding() const;
  // These fail once the child has gone, though `send` may not notice.
  bool send(const void* head, size_t headSize, const void* tail, size_t tailSize);
  bool receive(void* bytes, size_t size);
  void stop();
  // For a forked copy of this process, whose child it is not.
  void abandon();

 private:
  int socket_ = -1, process_ = 0;
  Mailbox* mailbox_ = nullptr;
  uint32_t used_ = 0, lap_ = 0;
};

bool isReadable(const char* path);

}  // namespace __cupbop::os
