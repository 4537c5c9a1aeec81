// Decides which thread runs which operation. A thread must hold one of coreCount() cores to run items. It visits an
// operation whose turn has come, takes runs of items until none is left, and the last visitor to leave retires it.
//
// Most launches are followed at once by a synchronisation, and a host thread that waits runs items like a worker. So
// one core is kept for the host, which makes that round trip free of system calls. If the host does not come, a
// watchman thread gives the core to a worker. An item that waits gives up its core but keeps its thread; a further
// thread then takes the core and starts the next item, which is how blocks can wait for each other on any number of
// cores.
#include "scheduler.h"

#include <cupbop/thread.h>
#include <stdio.h>
#include <stdlib.h>

#include "allocations.h"
#include "environment.h"
#include "errors.h"
#include "nesting.h"
#include "output.h"
#include "pool.h"
#include "share.h"

namespace __cupbop {
namespace {

constexpr unsigned mostThreads = 4096;
// An operation gets a further thread for each so much of its cost, and a run of items costs at least `runCost`.
constexpr uint64_t threadCost = briefCost / 2, runCost = 2 * os::ticksPerMicrosecond;
#if defined(__wasm__)
// The engine optimises a function once it is hot, but a call that is under way stays slow. So first runs are short.
constexpr uint64_t firstLaunchRuns = 256;
#else
constexpr uint64_t firstLaunchRuns = 1;
#endif
// With this much queued, the host catches up before it does brief work, and before it queues more.
constexpr unsigned briefBacklog = 16, fullBacklog = 4096;
// A GPU's queues are far shorter than this, so no program can count on queueing more before its earlier work is over.
constexpr unsigned longestBacklog = 65536;
// Each woken worker wakes the next ones, so that no thread makes a long row of system calls.
constexpr unsigned wakesPerDispatch = 2;
constexpr uint64_t shortestWatch = 500'000, longestWatch = 8'000'000, exitPatience = 1'000'000'000;  // nanoseconds

// A host thread that sleeps until a position is reached.
struct Sleeper {
  Position position;
  Sleeper* next;
  os::Word asleep{1};
};

enum Watch : uint32_t { unborn, watching, dormant };

Queues queues;
Pool pool;
Sleeper* sleepers;
// The threads that hold a core, and the workers that are on their way to one.
unsigned running, summoned;
// The operations that have started and are not over.
unsigned underWay;
bool hostExpected = true;
os::Word watch{unborn};
// Changes whenever an operation is retired. Host threads spin on it.
alignas(128) os::Word retirements{0};

__thread unsigned seat;
__thread bool holdsCore;

void work(void* worker);

void takeCore() {
  running += !holdsCore;
  holdsCore = true;
}

void dropCore() {
  running -= holdsCore;
  holdsCore = false;
}

unsigned fullWidth(const Operation::Plan& plan) {
  return lesser<uint64_t>(plan.items, plan.mayWait ? plan.residents : coreCount());
}

unsigned plannedWidth(const Operation::Plan& plan) {
  if (plan.mayWait || plan.cost == 0) return fullWidth(plan);
  return lesser<uint64_t>(fullWidth(plan), greater<uint64_t>(1, plan.cost / threadCost));
}

bool mayUse(const Stream& stream) { return underWay == 0 || hasVariablesInPlace(stream.device); }

void placeVariables(const Stream& stream) {
  if (hasVariablesInPlace(stream.device)) return;
  const BorrowedMemory borrowed(true);
  putVariablesInPlace(stream.device);
}

unsigned vacancies(const Operation& operation) {
  return operation.exhausted || !mayUse(*operation.stream) ? 0 : operation.width - operation.visitors;
}

unsigned demand() {
  unsigned total = 0;
  queues.findReady([&](const Operation& operation) { return total += vacancies(operation), false; });
  return total;
}

// Summons workers for the vacancies, as far as there are cores.
void dispatch() {
  const unsigned wanted = demand(), cores = coreCount() - hostExpected;
  for (unsigned wakes = 0; summoned < wanted && running + summoned < cores && wakes < wakesPerDispatch; summoned++) {
    const Pool::Summons summons = pool.summon(work);
    wakes += summons == Pool::Summons::sleeper;
    if (summons != Pool::Summons::failed) continue;
    if (running + summoned > 0) return;
    fputs("cupbop: error: the system refuses to start a thread, and the device cannot go on without one\n", stderr);
    abort();
  }
}

void stopExpectingHost() {
  hostExpected = false;
  dispatch();
}

void announceRetirement() {
  retirements.fetch_add(1, std::memory_order_release);
  for (Sleeper** link = &sleepers; Sleeper* sleeper = *link;) {
    if (!queues.isReached(sleeper->position)) {
      link = &sleeper->next;
      continue;
    }
    *link = sleeper->next;
    sleeper->asleep = 0;
    os::wake(sleeper->asleep, 1);
  }
}

void start(Operation& operation) {
  const Operation::Plan& plan = operation.plan;
  Share*& share = operation.stream->share;
  if (!share) share = new Share(coreCount());
  operation.started = true;
  underWay++;
  placeVariables(*operation.stream);
  if (plan.mayWait) return share->divide(plan.items, 1, 1, 1);
  // An estimate may be far too low, so even cheap items leave some runs for threads that join later.
  const uint64_t cheapRun = plan.cost ? uint64_t(double(plan.items) * runCost / plan.cost) : 1;
  const uint64_t longestRun = plan.cost ? plan.items : 1 + plan.items / firstLaunchRuns;
  share->divide(plan.items, operation.width, greater<uint64_t>(1, lesser(cheapRun, plan.items / 4)), longestRun);
}

// Runs items until none is left, or until one has given up this thread's core. Returns the ticks spent.
uint64_t runItems(Operation& operation, Share& share) {
  const uint64_t begin = os::ticks();
  const BorrowedMemory borrowed(!operation.plan.knowsAccelerator);
  unsigned cursor = seat;
  for (Share::Run run; holdsCore && share.take(cursor, run);) {
    if (stickyError() && !operation.plan.survivesFault) {
      share.discard();
      break;
    }
    operation.run(run.first, run.end);
  }
  return os::ticks() - begin;
}

void visit(Operation& operation) {
  if (!operation.started) start(operation);
  operation.visitors++;
  dispatch();
  Share& share = *operation.stream->share;
  uint64_t spent;
  bool exhausted;
  {
    Unlocked unlocked(schedulerLock);
    spent = runItems(operation, share);
    exhausted = share.isEmpty();
  }
  operation.spent += spent;
  operation.exhausted |= exhausted;
  if (--operation.visitors > 0 || !operation.exhausted) return;
  underWay--;
  queues.retire(operation);
  announceRetirement();
}

void work(void* argument) {
  Worker& worker = *static_cast<Worker*>(argument);
  seat = worker.seat;
  os::prepareForOverflow();
  Locked locked(schedulerLock);
  while (true) {
    summoned--;
    while (running < coreCount()) {
      Operation* operation = queues.findReady(vacancies);
      if (!operation) break;
      takeCore();
      visit(*operation);
      dropCore();
    }
    pool.park(worker, schedulerLock, int(coreCount()) - int(running) - hostExpected);
  }
}

// Corrects the two guesses that leave cores idle: that the host will come, and that an operation is too cheap to share.
// It looks less often while it finds nothing to correct, and not at all while the device is idle.
void keepWatch(void*) {
  Locked locked(schedulerLock);
  uint64_t interval = shortestWatch;
  while (true) {
    const uint64_t sequence = queues.sequence();
    {
      Unlocked unlocked(schedulerLock);
      for (; watch == dormant; interval = shortestWatch) os::sleepWhile(watch, dormant);
      os::sleepWhile(watch, watching, interval);
    }
    const unsigned before = summoned;
    queues.findReady([](Operation& operation) { return operation.width = fullWidth(operation.plan), false; });
    if (queues.pending()) stopExpectingHost();
    interval = summoned > before ? shortestWatch : lesser(2 * interval, longestWatch);
    if (!queues.pending() && queues.sequence() == sequence) watch = dormant;
  }
}

// Gives kernels that nobody waited for a moment to finish. One that never ends must not keep the process alive.
void finishAtExit() {
  if (stickyError() || isWorkerThread()) return;
  const uint64_t begin = os::nanoseconds();
  while (poll(endOf(nullptr)) == cudaErrorNotReady && os::nanoseconds() - begin < exitPatience)
    os::sleepFor(shortestWatch);
}

void rouseWatchman() {
  if (watch == watching) return;
  if (watch.exchange(watching) == dormant) return os::wake(watch, 1);
  atexit(finishAtExit);
  // As with a GPU, a child process cannot use the device: it has none of these threads.
  os::inForkedChild([] { raiseSticky(cudaErrorInitializationError); });
  if (!os::startThread(keepWatch, nullptr)) stopExpectingHost();
}

// Runs items on a host thread, but only of operations that it has to wait for in any case. It returns when the position
// is reached, or when the core is better left to a worker.
void helpUntil(Position position) {
  const size_t stackRoom = os::stackRoom();
  const auto canHelp = [&](const Operation& operation) {
    return vacancies(operation) && operation.plan.hostStack < stackRoom && queues.isPartOf(operation, position);
  };
  while (!queues.isReached(position) && (holdsCore || running + summoned < coreCount())) {
    takeCore();
    if (Operation* operation = queues.findReady(canHelp)) {
      visit(*operation);
      continue;
    }
    dispatch();
    if (demand() > summoned) break;
    const uint32_t seen = retirements;
    Unlocked unlocked(schedulerLock);
    if (!spinUntil(spinMicroseconds, [&] { return retirements != seen; })) break;
  }
  dropCore();
}

void sleepUntil(Position position) {
  dispatch();
  Sleeper sleeper{position, sleepers};
  sleepers = &sleeper;
  Unlocked unlocked(schedulerLock);
  while (sleeper.asleep) os::sleepWhile(sleeper.asleep, 1);
}

void waitUntil(Position position) {
  if (queues.isReached(position)) return;
  hostExpected = false;
  helpUntil(position);
  if (!queues.isReached(position)) sleepUntil(position);
  hostExpected = queues.pending() == 0;
  dispatch();
}

// Holding the host up is safe only when no operation can be waiting for it.
void catchUp(const Stream& stream, unsigned backlog) {
  if (queues.pending() >= backlog && !queues.anyMayWait()) waitUntil({&stream, queues.sequence()});
}

void drainAccelerator() {
  if (Accelerator* attached = accelerator()) attached->drain();
}

// Goes before a marker, which may note the time at which the work before it was over.
struct Drain final : Operation {
  Drain() {
    plan.items = 1;
    plan.knowsAccelerator = true;
  }

  void run(uint64_t, uint64_t) override { drainAccelerator(); }
};

void drainBeforeMarker(Stream& stream) {
  if (const InlineTurn turn(stream, true); turn) return drainAccelerator();
  submit(stream, new Drain);
}

cudaError_t awaitWorkOf(int device) {
  const bool forked = stickyError() == cudaErrorInitializationError;
  return forked ? stickyError() : await({nullptr, endOf(nullptr).sequence, device});
}

}  // namespace

unsigned coreCount() {
  static const unsigned count = [] {
    const unsigned threads = countInEnvironment("CUPBOP_THREADS", mostThreads);
    return threads ? threads : os::usableCores();
  }();
  return count;
}

Stream& legacyStream() { return queues.legacy[currentDevice]; }

bool isWorkerThread() { return seat != 0; }

Position submit(Stream& stream, Operation* operation) {
  if (!onDevice()) return submitAtOnce(stream, operation);
  operation->width = plannedWidth(operation->plan);
  adopt(stream, operation);
  return {};
}

Position submitAtOnce(Stream& stream, Operation* operation) {
  if (accelerator() && operation->plan.items == 0 && !operation->plan.after.stream) drainBeforeMarker(stream);
  Locked locked(schedulerLock);
  catchUp(stream, fullBacklog);
  if (queues.pending() >= longestBacklog && !isWorkerThread())
    waitUntil({&stream, queues.sequence() - lesser<uint64_t>(queues.sequence(), longestBacklog / 2)});
  if (!queues.pending()) hostExpected = true;
  if (operation->plan.hostStack == SIZE_MAX) hostExpected = false;
  operation->width = plannedWidth(operation->plan);
  queues.push(stream, *operation);
  const Position position{&stream, operation->sequence};
  if (operation->plan.items == 0) queues.retireMarkers();
  if (queues.pending()) {
    dispatch();
    rouseWatchman();
  }
  return position;
}

bool isIdle() { return queues.pending() == 0; }

Position endOf(const Stream* stream) {
  Locked locked(schedulerLock);
  return {stream, queues.sequence()};
}

cudaError_t await(Position position) {
  if (isWorkerThread()) return cudaErrorNotPermitted;
  if (observer) observer->hostWaits(true);
  {
    Locked locked(schedulerLock);
    waitUntil(position);
  }
  if (observer) {
    observer->hostWaits(false);
    observer->reached(position);
  }
  drainAccelerator();
  flushOutput();
  return stickyError();
}

cudaError_t awaitDevice() { return awaitWorkOf(currentDevice); }
cudaError_t awaitAllDevices() { return awaitWorkOf(Position::allDevices); }

cudaError_t awaitAnywhere(Position position) {
  if (!isWorkerThread()) return await(position);
  if (poll(position) != cudaErrorNotReady) return stickyError();
  releaseCore();
  {
    Locked locked(schedulerLock);
    if (!queues.isReached(position)) sleepUntil(position);
  }
  return poll(position);
}

cudaError_t poll(Position position) {
  {
    Locked locked(schedulerLock);
    if (!queues.isReached(position)) {
      stopExpectingHost();
      return cudaErrorNotReady;
    }
  }
  if (observer) observer->reached(position);
  drainAccelerator();
  flushOutput();
  return stickyError();
}

InlineTurn::InlineTurn(const Stream& stream, bool knowsAccelerator)
    : clear_(!onDevice() && (catchUp(stream, briefBacklog), queues.isClear(stream)) && mayUse(stream)),
      borrowed_(clear_ && !knowsAccelerator) {
  if (clear_) placeVariables(stream);
}

void releaseCore() {
  if (!holdsCore) return;
  Locked locked(schedulerLock);
  dropCore();
  stopExpectingHost();
}

}  // namespace __cupbop
