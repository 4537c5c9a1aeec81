// The worker threads while they have no work. A worker that has just finished spins for a moment, since more usually
// follows, and then sleeps, so an idle pool uses no CPU. Workers start on demand and last as long as the process.
// Every method is called under the scheduler's lock.
#pragma once

#include "mutex.h"

namespace __cupbop {

// How long a thread spins for work, or for the end of work, before it sleeps.
constexpr uint64_t spinMicroseconds = 150;

struct Worker {
  enum : uint32_t { spinning, asleep, summoned };
  // Counts from 1. Host threads have 0.
  unsigned seat;
  // While a worker runs a fiber, a leak checker does not search its own stack, and finds it only through this list.
  Worker* older;
  os::Word state{summoned};
  Worker* nextIdle = nullptr;
};

class Pool {
 public:
  enum class Summons { spinner, sleeper, failed };

  // Has one more worker look for work, starting a thread that runs `body(worker)` if none is idle.
  Summons summon(void (*body)(void*)) {
    Worker** choice = &idle_;
    for (Worker** link = &idle_; *link; link = &(*link)->nextIdle) {
      if ((*link)->state.load(std::memory_order_relaxed) != Worker::spinning) continue;
      choice = link;
      break;
    }
    Worker* worker = *choice;
    if (!worker) return start(body);
    *choice = worker->nextIdle;
    if (worker->state.exchange(Worker::summoned) == Worker::spinning) return Summons::spinner;
    os::wake(worker->state, 1);
    return Summons::sleeper;
  }

  // Returns when the worker has been summoned. It spins only if fewer than `spinners` others do.
  void park(Worker& worker, Mutex& lock, int spinners) {
    // Low seats come first, so that the same few workers do the work and keep their parts of it.
    Worker** link = &idle_;
    while (*link && (*link)->seat < worker.seat) link = &(*link)->nextIdle;
    worker.nextIdle = *link;
    *link = &worker;
    const bool spins = spinning_ < spinners;
    spinning_ += spins;
    worker.state = spins ? Worker::spinning : Worker::asleep;

    Unlocked unlocked(lock);
    if (spins) {
      spinUntil(spinMicroseconds, [&] { return worker.state == Worker::summoned; });
      uint32_t unsummoned = Worker::spinning;
      worker.state.compare_exchange_strong(unsummoned, Worker::asleep);
      spinning_--;
    }
    while (worker.state == Worker::asleep) os::sleepWhile(worker.state, Worker::asleep);
  }

 private:
  Summons start(void (*body)(void*)) {
    Worker* worker = new Worker{newest_ ? newest_->seat + 1 : 1, newest_};
    if (os::startThread(body, worker)) {
      newest_ = worker;
      return Summons::sleeper;
    }
    delete worker;
    return Summons::failed;
  }

  Worker *idle_ = nullptr, *newest_ = nullptr;
  std::atomic<int> spinning_{0};
};

}  // namespace __cupbop
