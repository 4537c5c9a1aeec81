// The accelerator of the webgpu target. The process that drives the GPU starts at the first launch of a kernel in WGSL.
// A pipeline is compiled for each kernel, block size and size of dynamic shared memory, and kept. A launch that the
// adapter cannot take runs on the CPU, with one note for its kernel.
#include <stdio.h>

#include <tuple>
#include <utility>

#include "../accelerator.h"
#include "../errors.h"
#include "request.h"

namespace __cupbop::webgpu {
namespace {

struct Pipeline {
  uint32_t number;
  // Empty if the adapter has compiled it.
  std::string refusal;
};

struct KernelRecord {
  bool isNoted = false, hasFailedTrial = false;
  // How often memory had been lent when it last passed a trial.
  uint64_t loansAtTrial = 0;
};

constexpr const char* unknownMemory = "it follows a pointer into no allocation";

// Sizes are rounded up, so that a program which tries many does not compile a pipeline for each.
uint32_t dynamicSharedOf(const Grid& grid) {
  return grid.function.shader.load()->hasDynamicShared ? os::roundUp(grid.dynamicShared, os::KiB) : 0;
}

void printFault(const Function& function, const Fault& fault) {
  const Kernel& kernel = function.kernel;
  const ShaderTrap* trap = fault.reason ? &function.shader.load()->traps[fault.reason - 1] : nullptr;
  const auto &block = fault.block, &thread = fault.thread;
  if (trap && trap->assertion) {
    if (raiseSticky(cudaErrorAssert))
      fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", trap->file,
              trap->line, kernel.name, block.x, block.y, block.z, thread.x, thread.y, thread.z, trap->assertion);
  } else if (raiseSticky(trap ? cudaErrorLaunchFailure : cudaErrorIllegalAddress)) {
    fprintf(stderr, "%s:%u: error: kernel '%s' failed in block (%u,%u,%u), thread (%u,%u,%u): %s\n", kernel.file,
            kernel.line, kernel.name, block.x, block.y, block.z, thread.x, thread.y, thread.z,
            trap ? "it called __trap()" : "an illegal or misaligned memory access");
  }
}

class Gpu final : public Accelerator {
 public:
  void setProgram(DeviceProgram program) {
    Locked locked(lock_);
    if (program.script) program_ = program;
  }

  bool accepts(const Grid& grid) override {
    const Request request(grid);
    Locked locked(lock_);
    if (!open()) return false;
    const char* objection = objectionTo(grid, request);
    if (objection && channel_.isOpen()) note(grid.function, objection);
    return !objection;
  }

  // After an error there is nothing left to run, here or elsewhere.
  Attempt tryRun(const Grid& grid) override {
    const Request request(grid);
    Locked locked(lock_);
    if (stickyError() || !open()) return Attempt::started;
    if (objectionTo(grid, request)) return Attempt::refused;
    if (borrowers_ > 0) return Attempt::memoryIsBorrowed;
    if (!mirrors_.prepare(request.uses())) return Attempt::started;
    if (grid.function.shader.load()->hasWidePointers && kernels_[&grid.function].loansAtTrial != loans_) {
      if (!passesTrial(grid, request)) return Attempt::refused;
    } else {
      launch(grid, request);
    }
    mirrors_.settle(request.uses());
    reportFault();
    return Attempt::started;
  }

  void move(char* to, const char* from, size_t size, int fill) override {
    Locked locked(lock_);
    mirrors_.move(to, from, size, fill);
    reportFault();
  }

  void drain() override {
    if (isForked_) return;
    Locked locked(lock_);
    channel_.drain();
    reportFault();
  }

  void lendMemory() override {
    Locked locked(lock_);
    borrowers_++;
    loans_++;
    mirrors_.yieldAll();
    channel_.drain();
    reportFault();
  }

  void returnMemory() override {
    Locked locked(lock_);
    borrowers_--;
  }

  void forget(const char* start) override {
    Locked locked(lock_);
    mirrors_.forget(start);
  }

 private:
  // After a loss, cudaDeviceReset clears the sticky error, and the next launch starts afresh.
  bool open() {
    if (channel_.isOpen()) return true;
    if (stickyError()) return false;
    mirrors_.restart();
    pipelines_.clear();
    functions_.clear();
    table_.clear();
    [[maybe_unused]] static const bool watchesForks =
        (os::inForkedChild([] { immortal<Gpu>().leaveToParent(); }), true);
    return channel_.open(program_);
  }

  void leaveToParent() {
    isForked_ = true;
    channel_.abandon();
    raiseSticky(cudaErrorInitializationError);
  }

  const char* objectionTo(const Grid& grid, const Request& request) {
    if (request.objection()) return request.objection();
    if (kernels_[&grid.function].hasFailedTrial) return unknownMemory;
    if (!mirrors_.fit(request.uses())) return "its memory is more than the adapter can bind at once";
    const std::string& refusal = pipelineFor(grid, request).refusal;
    return refusal.empty() ? nullptr : refusal.c_str();
  }

  void note(const Function& function, const char* objection) {
    const Kernel& kernel = function.kernel;
    if (std::exchange(kernels_[&function].isNoted, true)) return;
    fprintf(stderr, "%s:%u: note: a launch of kernel '%s' runs on the CPU: %s\n", kernel.file, kernel.line, kernel.name,
            objection);
  }

  void launch(const Grid& grid, const Request& request) {
    const Shader& shader = *grid.function.shader;
    if (shader.hasWidePointers) sendTable(request.table(mirrors_));
    const uint32_t pipeline = pipelineFor(grid, request).number;
    const std::vector<uint32_t> uniforms = request.uniforms(mirrors_, pipeline);
    channel_.launch(pipeline, shader.isSerial, uniforms.data(), uniforms.size() * sizeof uniforms[0]);
  }

  // Work on the CPU may have left pointers to memory that is in no table, such as that of `malloc` in a kernel. So the
  // next launch of a kernel that follows pointers is made with all memory safe on the host, and undone if it faults.
  bool passesTrial(const Grid& grid, const Request& request) {
    mirrors_.pullAll();
    channel_.drain();
    reportFault();
    launch(grid, request);
    channel_.drain();
    KernelRecord& record = kernels_[&grid.function];
    record.loansAtTrial = loans_;
    record.hasFailedTrial = channel_.fault().happened && channel_.fault().reason == 0;
    if (!record.hasFailedTrial) return true;
    channel_.takeFault();
    mirrors_.discardAll();
    note(grid.function, unknownMemory);
    return false;
  }

  const Pipeline& pipelineFor(const Grid& grid, const Request& request) {
    const bool isSteady = request.hasSteadyInputs();
    const Extent block = grid.blockSize;
    const auto [entry, isNew] =
        pipelines_.try_emplace({&grid.function, block.x, block.y, block.z, dynamicSharedOf(grid), isSteady});
    if (isNew) {
      const Shader& shader = *grid.function.shader;
      const char* text = shader.subgroupText && channel_.adapter().hasWarpSubgroups ? shader.subgroupText : shader.text;
      const uint32_t number = functions_.size();
      functions_.push_back(&grid.function);
      entry->second = {number, channel_.compile(number, text, block, dynamicSharedOf(grid), isSteady)};
    }
    return entry->second;
  }

  void sendTable(std::vector<uint32_t> table) {
    if (table == table_) return;
    table_.swap(table);
    channel_.upload(Request::tableOffset, reinterpret_cast<const char*>(table_.data()),
                    table_.size() * sizeof table_[0]);
  }

  void reportFault() {
    const Fault fault = channel_.takeFault();
    if (!fault.happened) return;
    printFault(*functions_.at(fault.kernel), fault);
  }

  Mutex lock_;
  DeviceProgram program_ = {};
  Channel channel_;
  Mirrors mirrors_{channel_};
  std::map<std::tuple<const Function*, unsigned, unsigned, unsigned, uint32_t, bool>, Pipeline> pipelines_;
  // The kernel of each pipeline.
  std::vector<const Function*> functions_;
  std::vector<uint32_t> table_;
  std::map<const Function*, KernelRecord> kernels_;
  uint64_t loans_ = 0;
  unsigned borrowers_ = 0;
  bool isForked_ = false;
};

}  // namespace
}  // namespace __cupbop::webgpu

bool __cupbop::attachShader(const void* stub, const Shader* shader, DeviceProgram program) {
  webgpu::Gpu& gpu = immortal<webgpu::Gpu>();
  gpu.setProgram(program);
  attachedAccelerator = &gpu;
  functionOf(stub).shader = shader;
  return true;
}
