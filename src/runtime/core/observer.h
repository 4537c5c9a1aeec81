// What the runtime tells a checker, if one is linked in (see src/runtime/check/). In any other program `observer` is
// null, and each hook is one branch that is never taken.
#pragma once

#include <driver_types.h>

namespace __cupbop {

struct Allocation;
struct Grid;
struct Operation;
struct Position;

// Rows of bytes at one end of a copy or a fill. A fill's source has a null start.
struct Strip {
  const char* start;
  size_t pitch, width, height;
};

class Observer {
 public:
  // Stands in for the heap. The memory is the observer's to release, once it has been removed.
  virtual char* allocate(size_t size) = 0;
  // The calling OS thread's dynamic shared memory, which is never released.
  virtual unsigned char* allocateShared() = 0;
  virtual void added(const Allocation& allocation) = 0;
  virtual void removed(const Allocation& allocation) = 0;
  // The program hands these to the API, which has not yet looked at them.
  virtual void freeing(const void* pointer) = 0;
  virtual void transferring(const void* start, size_t span, bool onDevice) = 0;

  // These come under the scheduler's lock. Operation::describe calls one of the last two straight after `queued`.
  virtual void queued(const Operation& operation) = 0;
  virtual void retired(const Operation& operation) = 0;
  virtual void describeLaunch(const Operation& operation, Grid& grid) = 0;
  virtual void describeTransfer(const Operation& operation, Strip to, Strip from) = 0;

  // A host thread starts or stops waiting for the device, or learns that the device has come this far.
  virtual void hostWaits(bool waits) = 0;
  virtual void reached(const Position& position) = 0;

  // These come on the OS thread that runs the block. `runThread` must call the kernel.
  virtual void beginBlock(const Grid& grid, unsigned long long index) = 0;
  virtual void enterThread(unsigned thread) = 0;
  virtual void runThread(const Grid& grid) = 0;
  virtual void deadlocked() = 0;
  virtual void failed(cudaError_t error, const char* reason) = 0;
  virtual void endBlocks() = 0;

 protected:
  ~Observer() = default;
};

inline Observer* observer;

}  // namespace __cupbop
