// The commands to the process that drives the GPU, which src/runtime/webgpu/protocol.ts describes. Only those that
// return something wait. If the process or its device is lost, that becomes the sticky error and the channel closes;
// commands then do nothing.
#pragma once

#include <cupbop/shader.h>
#include <cupbop/compiled.h>
#include <driver_types.h>
#include <stdint.h>

#include <string>

#include "os_process.h"

namespace __cupbop::webgpu {

struct Adapter {
  uint32_t largestMemory, hasWarpSubgroups;
};

// As `firstFault` in launch.wgsl.
struct Fault {
  uint32_t happened, reason, kernel;
  Extent block, thread;
};

class Channel {
 public:
  // Starts the process, on the system's adapter or else on the software driver.
  bool open(DeviceProgram program);
  bool isOpen() const { return child_.isStarted(); }
  const Adapter& adapter() const { return adapter_; }
  void abandon() { child_.abandon(); }

  // Gives the reason if the adapter refuses, and otherwise nothing.
  std::string compile(uint32_t pipeline, const char* text, Extent block, uint32_t dynamicShared, bool hasSteadyInputs);
  // Grows the buffer, keeping its bytes.
  bool reserve(uint32_t size);

  // Only a download may be unaligned or hold part of a word.
  void upload(uint32_t offset, const char* bytes, size_t size);
  void download(char* bytes, uint32_t offset, size_t size);
  void fill(uint32_t offset, uint32_t size, int value);
  void copy(uint32_t to, uint32_t from, uint32_t size);
  void launch(uint32_t pipeline, bool isSerial, const void* uniforms, size_t size);
  void drain();

  // A fault that has come with an answer since it was last taken.
  const Fault& fault() const { return fault_; }
  Fault takeFault();

 private:
  enum class Command : uint32_t { compile, reserve, upload, download, fill, copy, launch, watch, rewind };
  struct Request;

  void send(Request request, const void* payload = nullptr);
  // Puts the answer's bytes in `payload`. Gives the reason if the command was refused or the channel has closed.
  std::string receive(void* payload = nullptr);
  // Whether all work is soon over, and without a fault.
  bool endsSoon();
  void close(cudaError_t error, const std::string& reason);

  os::Child child_;
  Adapter adapter_ = {};
  Fault fault_ = {};
  bool isBusy_ = false;
};

}  // namespace __cupbop::webgpu
