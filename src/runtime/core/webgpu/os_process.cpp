// A child process on a socket pair. It gets a process group of its own, so that a program which survives Ctrl-C keeps
// its device, and it ends when the socket closes.
#include "os_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../mutex.h"

extern char** environ;

namespace __cupbop::os {

// As src/runtime/webgpu/protocol.ts describes it.
struct Mailbox {
  Word written, wantsWaking, ending;
  char messages[Child::mailboxCapacity];
};

namespace {

constexpr int childSocket = 3, childMailbox = 4;
constexpr uint32_t noEnding = 0, cleanEnding = 1;

// Most answers come sooner than a sleeping thread wakes. The child may have been woken on this very core.
template <class Done> bool spinBriefly(Done done) {
  return spinUntil(2000, [&] {
    if (done()) return true;
    yieldCore();
    return false;
  });
}

// A program may have closed its standard streams, and would take a descriptor with one of their numbers for its own.
int movedAside(int descriptor) {
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, childMailbox + 1);
  close(descriptor);
  return moved;
}

#if defined(__APPLE__)
constexpr int socketType = SOCK_STREAM;

int makeNamelessFile() {
  FILE* file = tmpfile();
  if (!file) return -1;
  const int descriptor = dup(fileno(file));
  fclose(file);
  return descriptor;
}
#else
constexpr int socketType = SOCK_STREAM | SOCK_CLOEXEC;

int makeNamelessFile() { return memfd_create("cupbop-webgpu", MFD_CLOEXEC); }
#endif

Mailbox* mapMailbox(int file) {
  if (ftruncate(file, sizeof(Mailbox)) != 0) return nullptr;
  void* mailbox = mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  return mailbox == MAP_FAILED ? nullptr : static_cast<Mailbox*>(mailbox);
}

bool spawn(pid_t& process, const char* const* arguments, int socket, int mailbox) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, childSocket);
  posix_spawn_file_actions_adddup2(&actions, mailbox, childMailbox);
  for (int stream = 0; stream < childSocket; stream++)
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawnp(&process, arguments[0], &actions, &attributes, const_cast<char**>(arguments), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0;
}

}  // namespace

bool Child::start(const char* const* arguments) {
  int ends[2];
  if (socketpair(AF_UNIX, socketType, 0, ends) != 0) return false;
  socket_ = movedAside(ends[0]);
  const int other = movedAside(ends[1]);
  const int mailbox = movedAside(makeNamelessFile());
  mailbox_ = mapMailbox(mailbox);
  if (!isStarted() || !mailbox_ || !spawn(process_, arguments, other, mailbox)) abandon();
  close(other);
  close(mailbox);
  return isStarted();
}

bool Child::hasRoomFor(size_t size) const { return size <= mailboxCapacity - used_; }

bool Child::send(const void* head, size_t headSize, const void* tail, size_t tailSize) {
  memcpy(mailbox_->messages + used_, head, headSize);
  if (tailSize) memcpy(mailbox_->messages + used_ + headSize, tail, tailSize);
  const size_t size = roundUp(headSize + tailSize, sizeof(Word));
  memset(mailbox_->messages + used_ + headSize + tailSize, ' ', size - headSize - tailSize);
  used_ += size;
  mailbox_->written = used_ + lap_;
  if (!mailbox_->wantsWaking || !mailbox_->wantsWaking.exchange(0)) return true;
  while (::send(socket_, "", 1, MSG_NOSIGNAL) < 0)
    if (errno != EINTR) return false;
  return true;
}

void Child::emptyMailbox() {
  if (used_) lap_ ^= 1;
  used_ = 0;
}

void Child::forgetEnding() { mailbox_->ending = noEnding; }

bool Child::seesCleanEnding() const {
  return spinBriefly([&] { return mailbox_->ending != noEnding; }) && mailbox_->ending == cleanEnding;
}

bool Child::receive(void* bytes, size_t size) {
  static const bool hasSpareCore = usableCores() > 2;
  for (char *next = static_cast<char*>(bytes), *end = next + size; next < end;) {
    ssize_t count;
    const auto arrived = [&] {
      return (count = recv(socket_, next, end - next, MSG_DONTWAIT)) >= 0 || errno != EAGAIN;
    };
    if (!hasSpareCore || !spinBriefly(arrived)) count = recv(socket_, next, end - next, 0);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    next += count;
  }
  return true;
}

// The program may have reaped the child, and then its number may be another process's.
void Child::stop() {
  if (isStarted() && waitpid(process_, nullptr, WNOHANG) == 0) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  abandon();
}

void Child::abandon() {
  if (isStarted()) close(socket_);
  if (mailbox_) munmap(mailbox_, sizeof(Mailbox));
  socket_ = -1;
  mailbox_ = nullptr;
  used_ = lap_ = 0;
}

bool isReadable(const char* path) { return access(path, R_OK) == 0; }

}  // namespace __cupbop::os
