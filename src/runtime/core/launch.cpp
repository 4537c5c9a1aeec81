// Launching a kernel. Each kernel remembers what its last launch cost. If this one should be brief, is compiled, cannot
// wait and has nothing before it, the calling thread runs it on the spot with the caller's own arguments. Any other
// launch becomes an operation with a copy of them, whose items are its blocks.
#include "launch.h"

#include <cupbop/thread.h>
#include <stdlib.h>

#include "grid.h"
#include "nesting.h"
#include "profile.h"
#include "references.h"
#include "streams.h"

namespace __cupbop {
namespace {

// The stack that a compiled kernel may need beyond its own storage, for spills and for the C library.
constexpr size_t stackAllowance = 256 * os::KiB;
constexpr unsigned maxNestedLaunches = 16;

// Plain data, so that a thread-local stack of it needs no initialisation.
struct Configuration {
  Extent grid, block;
  size_t dynamicShared;
  cudaStream_t stream;
};

struct Configurations {
  unsigned depth;
  Configuration stack[maxNestedLaunches];
};

// Each thread of a block has its own, since another may run between its push and its launch.
Configurations& configurations() {
  static __thread Configurations ofHost, *ofBlock;
  if (!onDevice()) return ofHost;
  if (!ofBlock) ofBlock = new Configurations[maxBlockThreads]();
  return ofBlock[threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)];
}

Extent extentOf(dim3 size) { return {size.x, size.y, size.z}; }

bool fitsWithin(Extent size, Extent most) { return size.x - 1 < most.x && size.y - 1 < most.y && size.z - 1 < most.z; }

dim3 dim3Of(Extent size) { return {size.x, size.y, size.z}; }

unsigned residentBlocks(const Grid& grid) {
  const size_t shared = grid.function.staticShared + grid.dynamicShared;
  return multiprocessorCount() * greater(1u, blocksPerMultiprocessor(grid.blockThreads(), shared));
}

const CompiledKernel* usableCompiled(const Function& function, Extent size, Extent blockSize) {
  const CompiledKernel* compiled = function.compiled;
  return compiled && compiled->choose(size, blockSize) ? compiled : nullptr;
}

bool mayWait(const Grid& grid) { return !grid.compiled || grid.compiled->mayWait; }

BlockOrder orderOf(const Grid& grid) {
  return mayWait(grid) || grid.blocks() == 1 ? BlockOrder::any : grid.compiled->blockOrder;
}

size_t hostStack(const Grid& grid) { return grid.compiled ? grid.compiled->frameSize + stackAllowance : SIZE_MAX; }

// In ticks, or 0 when it is unknown.
uint64_t estimateCost(const Grid& grid, uint64_t blocks) {
  const float threadCost = grid.function.threadCost.load(std::memory_order_relaxed);
  return threadCost == 0 ? 0 : 1 + int64_t(lesser(1e18f, threadCost * int64_t(blocks) * grid.blockThreads()));
}

void learnCost(const Grid& grid, uint64_t blocks, uint64_t ticks) {
  const float threads = float(int64_t(blocks)) * grid.blockThreads();
  grid.function.threadCost.store(int64_t(ticks) / threads, std::memory_order_relaxed);
}

// The blocks of a grid from `first` on.
class Launch final : public Operation {
 public:
  Launch(const Grid& grid, uint64_t first, bool cooperative)
      : grid_(grid), first_(first), arguments_(grid.function.kernel, grid.arguments), barrier_(grid.blocks()) {
    grid_.arguments = arguments_.addresses();
    if (cooperative) grid_.barrier = &barrier_;
    plan.items = orderOf(grid) == BlockOrder::ascending ? 1 : grid.blocks() - first;
    plan.cost = estimateCost(grid, grid.blocks() - first);
    plan.mayWait = mayWait(grid);
    if (plan.mayWait) plan.residents = residentBlocks(grid);
    plan.hostStack = hostStack(grid);
  }

  void run(uint64_t first, uint64_t end) override {
    if (!begun_ && !begun_.exchange(true)) begin_ = profileClock();
    const Parent parent(*this);
    const BlockOrder order = orderOf(grid_);
    if (order == BlockOrder::any) return runBlocks(grid_, first_ + first, first_ + end);
    if (order == BlockOrder::ascending) return runBlocks(grid_, first_, grid_.blocks());
    runBlocks(grid_, greater<uint64_t>(first, 1), end);
    if ((itemsDone_ += end - first) == plan.items) runBlocks(grid_, 0, 1);
  }

  void finish() override {
    learnCost(grid_, grid_.blocks() - first_, spent);
    profileLaunch(grid_, *stream, first_, begin_);
  }

  void describe(Observer& to) override { to.describeLaunch(*this, grid_); }

 private:
  Grid grid_;
  const uint64_t first_;
  const Arguments arguments_;
  GridBarrier barrier_;
  std::atomic<bool> begun_{false};
  std::atomic<uint64_t> itemsDone_{0};
  uint64_t begin_ = 0;
};

using Attempt = Accelerator::Attempt;

Attempt tryOffload(const Grid& grid, const Stream& stream) {
  const uint64_t profiled = profileClock();
  const Attempt attempt = accelerator()->tryRun(grid);
  if (profiled && attempt == Attempt::started) {
    accelerator()->drain();
    profileLaunch(grid, stream, 0, profiled);
  }
  return attempt;
}

// A launch for the accelerator. While other streams work on the CPU, memory is theirs, so it waits for them. Since they
// may be waiting for it, in the end it joins them there.
class Offload final : public Operation {
 public:
  explicit Offload(const Grid& grid) : grid_(grid), arguments_(grid.function.kernel, grid.arguments) {
    grid_.arguments = arguments_.addresses();
    plan.items = 1;
    plan.hostStack = SIZE_MAX;
    plan.knowsAccelerator = true;
  }

  void run(uint64_t, uint64_t) override {
    const uint64_t begin = os::nanoseconds();
    Attempt attempt;
    while ((attempt = tryOffload(grid_, *stream)) == Attempt::memoryIsBorrowed &&
           os::nanoseconds() - begin < patience) {
      releaseCore();
      os::sleepFor(nap);
    }
    const bool started = attempt == Attempt::started;
    // An observer looks at memory when the operation is over.
    const BorrowedMemory borrowed(!started || observer);
    if (!started) runBlocks(grid_, 0, grid_.blocks());
  }

  void describe(Observer& to) override { to.describeLaunch(*this, grid_); }

 private:
  static constexpr uint64_t patience = 1'000'000'000, nap = 100'000;  // nanoseconds

  Grid grid_;
  const Arguments arguments_;
};

// Says whether the accelerator has taken the launch, now or for when its turn comes.
bool offload(const Grid& grid, Stream& stream) {
  if (!grid.function.shader || onDevice() || !accelerator()->accepts(grid)) return false;
  if (const InlineTurn turn(stream, true); turn && !observer) {
    const Attempt attempt = tryOffload(grid, stream);
    if (attempt != Attempt::memoryIsBorrowed) return attempt == Attempt::started;
  }
  submit(stream, new Offload(grid));
  return true;
}

// Runs a brief launch on the calling thread, and returns how many of its blocks are done. The estimate is tried on the
// first few, since the same kernel may have far more to do with other arguments.
uint64_t runInline(const Grid& grid, const Stream& stream) {
  const uint64_t blocks = grid.blocks(), cost = estimateCost(grid, blocks);
  if (mayWait(grid) || orderOf(grid) == BlockOrder::firstLast || cost == 0 || cost > briefCost ||
      hostStack(grid) > os::stackRoom())
    return 0;
  const InlineTurn turn(stream);
  if (!turn || stickyError()) return 0;

  const uint64_t profiled = profileClock(), begin = os::ticks(), trial = (blocks + 7) / 8;
  runBlocks(grid, 0, trial);
  const bool goesOn = trial < blocks && os::ticks() - begin <= briefCost && !stickyError();
  if (goesOn) runBlocks(grid, trial, blocks);
  const uint64_t done = goesOn ? blocks : trial;
  learnCost(grid, done, os::ticks() - begin);
  profileLaunch(grid, stream, 0, profiled);
  return done;
}

cudaError_t captureLaunch(Stream& stream, const Grid& grid, bool cooperative) {
  const cudaKernelNodeParams node{const_cast<void*>(grid.function.stub),
                                  dim3Of(grid.size),
                                  dim3Of(grid.blockSize),
                                  unsigned(grid.dynamicShared),
                                  const_cast<void**>(grid.arguments),
                                  nullptr};
  return capture(stream, nodeFor(node), {cooperative, stream.priority, stream.window});
}

cudaError_t enqueue(Stream& stream, const void* stub, const Configuration& configuration, void* const* arguments,
                    bool cooperative) {
  const auto& [size, blockSize, dynamicShared, handle] = configuration;
  Function* function = findFunction(stub);
  if (!function) return missingFunctionError(stub);
  if (const cudaError_t status = checkLaunch(*function, dim3Of(size), dim3Of(blockSize), dynamicShared, arguments))
    return status;
  if (const cudaError_t status = refreshReferences(stream.device)) return status;
  const Grid grid{*function, usableCompiled(*function, size, blockSize), size, blockSize, dynamicShared, arguments,
                  nullptr};
  if (cooperative && grid.blocks() > residentBlocks(grid)) return cudaErrorCooperativeLaunchTooLarge;
  if (stream.capture) return captureLaunch(stream, grid, cooperative);
  if (offload(grid, stream)) return cudaSuccess;
  if (function->shader && stickyError()) return stickyError();
  const uint64_t done = cooperative ? 0 : runInline(grid, stream);
  if (done < grid.blocks()) submit(stream, new Launch(grid, done, cooperative));
  return cudaSuccess;
}

bool launchesBlock() {
  static const bool block = [] {
    const char* setting = getenv("CUDA_LAUNCH_BLOCKING");
    return setting && strcmp(setting, "1") == 0;
  }();
  return block && !isWorkerThread() && !onDevice();
}

cudaError_t start(const void* stub, const Configuration& configuration, void* const* arguments, bool cooperative) {
  return streamCall(configuration.stream, [&](Stream& stream) {
    const cudaError_t status = enqueue(stream, stub, configuration, arguments, cooperative);
    if (stream.capture) return status ? spoilCapture(stream, status) : status;
    return !status && launchesBlock() ? await(endOf(&stream)) : status;
  });
}

}  // namespace

cudaError_t checkLaunch(const Function& function, dim3 grid, dim3 block, size_t dynamicShared, void* const* arguments) {
  const bool isValid = fitsWithin(extentOf(grid), {maxGridWidth, maxGridHeight, maxGridHeight}) &&
                       fitsWithin(extentOf(block), {maxBlockThreads, maxBlockThreads, maxBlockDepth}) &&
                       block.x * block.y * block.z <= function.maxThreads() &&
                       dynamicShared <= function.maxDynamicShared();
  return isValid && (arguments || !function.kernel.parameterCount) ? cudaSuccess : cudaErrorInvalidValue;
}

unsigned pushConfiguration(dim3 grid, dim3 block, size_t dynamicShared, cudaStream_t stream) {
  auto& [depth, stack] = configurations();
  if (depth < maxNestedLaunches) stack[depth] = {extentOf(grid), extentOf(block), dynamicShared, stream};
  return depth++;
}

void dropConfigurations(unsigned depth) {
  Configurations& own = configurations();
  own.depth = lesser(own.depth, depth);
}

void launch(const Kernel& kernel, void* const* arguments) {
  auto& [depth, stack] = configurations();
  if (depth == 0) return void(report(cudaErrorMissingConfiguration));
  if (--depth >= maxNestedLaunches) return void(report(cudaErrorLaunchMaxDepthExceeded));
  if (!findFunction(kernel.stub)) registerKernel(kernel);
  start(kernel.stub, stack[depth], arguments, false);
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t dynamicShared,
                             cudaStream_t stream) {
  return start(stub, {extentOf(grid), extentOf(block), dynamicShared, stream}, arguments, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t dynamicShared,
                                        cudaStream_t stream) {
  return start(stub, {extentOf(grid), extentOf(block), dynamicShared, stream}, arguments, true);
}
