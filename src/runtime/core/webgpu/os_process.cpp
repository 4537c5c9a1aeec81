// A child process on a socket pair. It gets a process group of its own, so that a program which survives Ctrl-C keeps
// its device, and it ends when the socket closes.
#include "os_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../mutex.h"

extern char** environ;

namespace __cupbop::os {
namespace {

constexpr int childSocket = 3, childCounter = 4;
// Most answers come sooner than a sleeping thread wakes.
constexpr uint64_t answerSpinMicroseconds = 2000;

// A program may have closed its standard streams, and would take a descriptor with one of their numbers for its own.
int movedAside(int descriptor) {
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, childCounter + 1);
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

Word* mapWord(int file) {
  if (ftruncate(file, sizeof(Word)) != 0) return nullptr;
  void* word = mmap(nullptr, sizeof(Word), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  return word == MAP_FAILED ? nullptr : static_cast<Word*>(word);
}

bool spawn(pid_t& process, const char* const* arguments, int socket, int counter) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, childSocket);
  posix_spawn_file_actions_adddup2(&actions, counter, childCounter);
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
  const int counter = movedAside(makeNamelessFile());
  sent_ = mapWord(counter);
  if (!isStarted() || !sent_ || !spawn(process_, arguments, other, counter)) abandon();
  close(other);
  close(counter);
  return isStarted();
}

bool Child::send(const void* head, size_t headSize, const void* tail, size_t tailSize) {
  ++*sent_;
  iovec parts[] = {{const_cast<void*>(head), headSize}, {const_cast<void*>(tail), tailSize}};
  msghdr message = {};
  message.msg_iov = parts;
  message.msg_iovlen = 2;
  while (parts[0].iov_len + parts[1].iov_len > 0) {
    ssize_t sent = sendmsg(socket_, &message, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return false;
    for (iovec& part : parts) {
      const size_t taken = lesser<size_t>(sent, part.iov_len);
      part = {static_cast<char*>(part.iov_base) + taken, part.iov_len - taken};
      sent -= taken;
    }
  }
  return true;
}

bool Child::receive(void* bytes, size_t size) {
  static const bool hasSpareCore = usableCores() > 2;
  for (char *next = static_cast<char*>(bytes), *end = next + size; next < end;) {
    ssize_t count;
    const auto arrived = [&] {
      return (count = recv(socket_, next, end - next, MSG_DONTWAIT)) >= 0 || errno != EAGAIN;
    };
    if (!hasSpareCore || !spinUntil(answerSpinMicroseconds, arrived)) count = recv(socket_, next, end - next, 0);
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
  if (sent_) munmap(sent_, sizeof(Word));
  socket_ = -1;
  sent_ = nullptr;
}

bool isReadable(const char* path) { return access(path, R_OK) == 0; }

}  // namespace __cupbop::os
