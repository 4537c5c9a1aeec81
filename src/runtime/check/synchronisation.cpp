// Follows a block from its start to its end, through barriers, warp operations and fences. Each of those moves the
// block's time on, so that a record's time shows on which side of it the access lay. The runtime does the waiting, and
// the first thread to come out of a wait does the bookkeeping for all that were in it.
//
// A thread that has ended no longer counts at a barrier or in a mask, and programs rely on that when they `return`
// early. A fault is a thread that passes a barrier by without such a return. For a mask, and after a return from some
// inner function, the thread must also go on working. Here that shows as a store between its last wait and its end;
// whether the store lies after the wait in the source is for the reader of the log to see.
#include <cupbop/thread.h>

#include <utility>

#include "runner.h"

namespace __cupbop::check {

void Runner::beginLaunch(const Grid& grid) {
  launchNumber_ = launch_->number;
  owner_ = {&launch_->kernel, launchNumber_, launch_->activity.position, grid.size, grid.blockSize, 0};
  threadCount_ = grid.blockThreads();
  gridBarriers_ = 0;
  isScheduled_ = scheduleSeed();
  isReported = false;
  generation_ = 0;
  if (!dynamicShared_) dynamicShared_ = &regionAt(dynamicShared());
  dynamicShared_->bounds.end = dynamicShared_->bounds.start + grid.dynamicShared;
  setHorizon(launch_->horizonAfter(0));
  launchStart_ = Record::at(launch_->start());
}

void Runner::beginBlock(const Grid& grid, uint64_t block) {
  launch_ = static_cast<CheckedLaunch*>(grid.observed);
  if (launch_->number != launchNumber_ || gridBarriers_) beginLaunch(grid);
  if (isScheduled_) turns_.beginBlock(launch_->baton.get(), launchNumber_, block, threadCount_);
  if (const uint64_t latest = generation; std::exchange(generation_, latest) != latest) forgetSpans();
  pulse_.setRunning(true);
  pulse_.progress();

  owner_.block = block;
  fences_ = nullptr;
  blockHasAcquired_ = blockHasParted_ = false;
  for (unsigned first = 0; first < threadCount_; first += lanesPerWarp) {
    WarpState& state = warps_[first / lanesPerWarp];
    state.waiting = state.strays = state.drifters = state.acquired = 0;
    state.gone = threadCount_ - first < lanesPerWarp ? ~0u << (threadCount_ - first) : 0;
  }
  setTime(Timeline::takeChunk(owner_));
  beginEpoch();
  sharedWindow_.born = sharedWindow_.settled;
}

void Runner::endBlock() {
  commitPendingStores();
  pulse_.setRunning(false);
  turns_.endBlock();
}

void Runner::enterThread(unsigned index) {
  pause();
  current_ = index;
  thread_ = &threads_[index];
  stackTop_ = thread().stackTop;
  setTime(stamp_.time());
}

void Runner::runThread(const Grid& grid) {
  // Not the frame's address, since the kernel's entry may take this frame's place.
  stackTop_ = uintptr_t(__builtin_dwarf_cfa());
  thread() = {stackTop_};
  grid.function.kernel.thread(grid.arguments);
  pause();
  pulse_.progress();
  warp().gone |= bitOf(lane());
  if (thread().lastStore) warp().strays |= bitOf(lane());
  if (!thread().hasReturned) warp().drifters |= bitOf(lane());
}

void Runner::noteReturn(bool leavesKernel) {
  thread().hasReturned = true;
  if (leavesKernel) thread().lastStore = 0;
}

void Runner::setHorizon(Time horizon) {
  filledWindow_ = {{0}, Record::at(greater<Time>(horizon, 1))};
  unfilledWindow_ = {{1}, filledWindow_.settled};
}

void Runner::setTime(Time time) {
  stamp_ = Record::at(time, current_);
  now_ = Record::at(time);
  forgetCleared();
}

void Runner::tick() {
  const Time next = stamp_.time() + 1;
  setTime(next % Timeline::chunkLength ? next : Timeline::takeChunk(owner_));
}

void Runner::beginEpoch() {
  sharedWindow_.settled = Record::at(stamp_.time());
  barrier_++;
  barrierCode_ = nullptr;
}

// Others may run before this thread's next access.
void Runner::pause() {
  if (storeCount_) commitPendingStores();
  lastReadAddress_ = lastSlowRead_.address = 0;
}

void Runner::fence(Scope scope) {
  commitPendingStores();
  tick();
  if (!fences_) fences_ = &launch_->fencesOf(owner_.block, threadCount_);
  if (scope == Scope::device) fences_->reachDevice = true;
  // It also publishes what others did before they last synchronised with this thread.
  const Time epoch = fences_->ofBlock = sharedWindow_.settled.time();
  const unsigned first = current_ - lane();
  for (unsigned other = 0; other < lesser(lanesPerWarp, threadCount_ - first); other++) {
    const Time known = other == lane() ? stamp_.time() : warp().orderedBefore(lane(), other);
    if (known > greater<Time>(epoch, fences_->ofThread[first + other])) fences_->ofThread[first + other] = known;
  }
  latestFence.store(Timeline::now(), std::memory_order_relaxed);
}

void Runner::arriveAtBarrier(Code code, bool isGrid) {
  pause();
  Thread& own = thread();
  own.barrier = barrier_;
  own.lastStore = own.restated = 0;
  own.partedAt = nullptr;
  own.hasReturned = false;
  if (isGrid) pulse_.setRunning(false);
  if (!barrierCode_) {
    barrierCode_ = code;
    barrierThread_ = current_;
  } else if (code != barrierCode_) {
    blockHasParted_ = true;
    reportOtherBarrier(code);
  }
}

void Runner::reportOtherBarrier(Code code) const {
  reportOnce(Kind::divergentBarrier, code, barrierCode_, [&] {
    return Finding{"the threads of a block wait at different barriers", Stack::from(code), actor(), {noteOfBarrier()}};
  });
}

Note Runner::noteOfBarrier() const {
  return {Note::Role::otherBarrier, "waits here", Stack::only(barrierCode_), owner_.actor(barrierThread_)};
}

void Runner::leaveBarrier(Code code, bool isGrid) {
  if (thread().barrier != barrier_) return;
  for (unsigned first = 0; first < threadCount_; first += lanesPerWarp) {
    blockHasAcquired_ |= warps_[first / lanesPerWarp].acquired != 0;
    // Threads that have once waited at different barriers are out of step at all later ones.
    if (!blockHasParted_) reportAbsentees(code, first);
  }
  if (isGrid) {
    pulse_.setRunning(true);
    setHorizon(launch_->horizonAfter(++gridBarriers_));
    setTime(Timeline::takeChunk(owner_));
  } else {
    tick();
  }
  beginEpoch();
  turns_.beginRound();
}

void Runner::reportAbsentees(Code code, unsigned firstThread) {
  WarpState& state = warps_[firstThread / lanesPerWarp];
  const Lanes drifters = std::exchange(state.drifters, 0), strays = std::exchange(state.strays, 0);
  if (!drifters) {
    return reportStrays(Kind::divergentBarrier, code, firstThread, strays,
                        "some threads of the block pass this barrier by and go on working");
  }
  blockHasParted_ = true;
  reportOnce(Kind::divergentBarrier, code, nullptr, [&] {
    const Extent absent = owner_.actor(firstThread + firstOf(drifters)).thread;
    return Finding{format("not all threads of the block come to this barrier: thread (%u,%u,%u) passes it by", absent.x,
                          absent.y, absent.z),
                   Stack::from(code), actor()};
  });
}

void Runner::reportStrays(Kind kind, Code code, unsigned firstThread, Lanes strays, const char* message) const {
  forEachOf(strays, [&](unsigned stray) {
    const Code store = codeOfSite(threads_[firstThread + stray].lastStore);
    reportOnce(kind, code, store, [&] {
      const Note note{Note::Role::lastStore, "goes on to this store", Stack::only(store),
                      owner_.actor(firstThread + stray)};
      return Finding{message, Stack::from(code), actor(), {note}};
    });
  });
}

void Runner::joinLockstep() {
  pause();
  warp().waiting |= bitOf(lane());
}

void Runner::leaveLockstep(Lanes group) {
  if (warp().waiting & bitOf(lane())) synchronise(group | warp().gone);
}

void Runner::joinWarp(Lanes mask, Code code) {
  joinLockstep();
  Thread& own = thread();
  own.waitingAt = code;
  own.mask = mask;
  own.lastStore = 0;
  if (mask & bitOf(lane())) return;
  reportOnce(Kind::badWarpMask, code, nullptr, [&] {
    return Finding{format("lane %u takes part in a warp operation whose mask, 0x%08x, leaves it out", lane(), mask),
                   Stack::from(code), actor()};
  });
}

void Runner::leaveWarp(Lanes mask, Code code) {
  thread().waitingAt = nullptr;
  WarpState& state = warp();
  if (!(state.waiting & bitOf(lane()))) return;
  if (!(mask & bitOf(lane()))) return synchronise(bitOf(lane()));
  noteParting(mask, code);
  if (const Lanes strays = mask & state.strays) {
    reportStrays(Kind::badWarpMask, thread().partedAt ? thread().partedAt : code, current_ - lane(), strays,
                 "the mask names lanes that pass this warp operation by and go on working");
  }
  synchronise(mask);
}

// Lanes may meet from different calls. But if some then turn out to be a call ahead, that is where it went wrong.
void Runner::noteParting(Lanes mask, Code code) {
  Thread* const lanes = &threads_[current_ - lane()];
  const Lanes group = mask & warp().waiting & ~bitOf(lane());
  bool hasParted = false;
  forEachOf(group, [&](unsigned other) { hasParted |= lanes[other].waitingAt != code; });
  if (!hasParted) return;
  if (!thread().partedAt) thread().partedAt = code;
  forEachOf(group, [&](unsigned other) {
    if (!lanes[other].partedAt) lanes[other].partedAt = lanes[other].waitingAt;
  });
}

void Runner::checkSource(Lanes mask, unsigned source, Code code) const {
  if (mask & bitOf(source) || !(mask & bitOf(lane()))) return;
  reportOnce(Kind::badWarpMask, code, code, [&] {
    return Finding{format("a shuffle reads lane %u, which its mask, 0x%08x, leaves out", source, mask),
                   Stack::from(code), actor()};
  });
}

// Each lane of the group learns all that any of them knew.
void Runner::synchronise(Lanes group) {
  WarpState& state = warp();
  state.waiting &= ~group;
  if (state.acquired & group) state.acquired |= group;
  tick();
  if ((group | state.gone) == ~0u) return void(state.floor = stamp_.time());
  Time known[lanesPerWarp] = {};
  forEachOf(group & ~state.gone, [&](unsigned member) {
    for (unsigned other = 0; other < lanesPerWarp; other++)
      known[other] = greater(known[other], state.known[member][other]);
  });
  forEachOf(group, [&](unsigned member) { known[member] = stamp_.time(); });
  forEachOf(group & ~state.gone, [&](unsigned member) { std::copy_n(known, lanesPerWarp, state.known[member]); });
}

void Runner::reportWarpDeadlock() {
  const Thread* stuck =
      std::find_if(threads_, threads_ + threadCount_, [](const Thread& each) { return each.waitingAt; });
  if (stuck == threads_ + threadCount_) return;
  isReported = true;
  reportOnce(Kind::badWarpMask, stuck->waitingAt, barrierCode_, [&] {
    Finding finding{
        format("a deadlock: the mask, 0x%08x, names lanes that wait at a barrier or with another mask", stuck->mask),
        Stack::only(stuck->waitingAt), owner_.actor(stuck - threads_)};
    if (barrierCode_) finding.notes.push_back(noteOfBarrier());
    return finding;
  });
}

void Runner::reportFailure(cudaError_t error, const char* reason) const {
  const bool isAssertion = error == cudaErrorAssert;
  if (isReported && !isAssertion) return;
  // After a signal the stack is no longer the thread's, and the kernel's own line is all there is.
  const bool isOnFiber = stackTop_ - uintptr_t(__builtin_frame_address(0)) < leastStack;
  reportCall(isAssertion ? Kind::failedAssertion : Kind::kernelFault,
             {isAssertion ? format("the assertion '%s' fails", reason) : format("the kernel fails: %s", reason),
              isOnFiber ? Stack::ofCaller() : Stack(), actor()});
}

}  // namespace __cupbop::check
