// Writes commands and reads answers.
#include "channel.h"

#include <stdio.h>
#include <string.h>

#include "../errors.h"
#include "../mutex.h"
#include "../scheduler.h"

namespace __cupbop::webgpu {
namespace {

constexpr size_t largestPayload = 4 * os::MiB;
constexpr const char* protocolFlag = "--protocol=2";
constexpr const char* processEnded = "the process that drives the GPU has ended";

enum class Verdict : uint32_t { done, refused, lost };

struct Answer {
  Verdict verdict;
  uint32_t payloadSize;
  Fault fault;
};

}  // namespace

struct Channel::Request {
  Command command;
  uint32_t payloadSize;
  uint32_t operands[6];
};

bool Channel::open(DeviceProgram program) {
  std::string reason;
  for (const char* flag : {static_cast<const char*>(nullptr), "--software"}) {
    const char* const installed[] = {program.node, program.script, protocolFlag, flag, nullptr};
    const char* const onPath[] = {"cupbop-webgpu", protocolFlag, flag, nullptr};
    const bool isStarted =
        (program.script && os::isReadable(program.script) && child_.start(installed)) || child_.start(onPath);
    reason = isStarted ? receive(&adapter_) : "cannot start cupbop-webgpu, which drives the GPU: put it on PATH";
    if (reason.empty()) return true;
    child_.stop();
  }
  close(cudaErrorNoDevice, reason);
  return false;
}

void Channel::close(cudaError_t error, const std::string& reason) {
  child_.stop();
  if (raiseSticky(error)) fprintf(stderr, "cupbop: error: %s\n", reason.c_str());
}

void Channel::send(Request request, const void* payload) {
  isBusy_ = true;
  // Every request leaves room for this one.
  if (request.command != Command::rewind && !child_.hasRoomFor(2 * sizeof request + request.payloadSize)) {
    send({Command::rewind, 0, {}});
    receive();
  }
  if (isOpen() && !child_.send(&request, sizeof request, payload, request.payloadSize))
    close(cudaErrorLaunchFailure, processEnded);
}

std::string Channel::receive(void* payload) {
  if (!isOpen()) return processEnded;
  const bool isOpening = payload == &adapter_;
  Answer answer;
  std::string reason;
  bool isWhole = child_.receive(&answer, sizeof answer);
  child_.emptyMailbox();
  if (isWhole && answer.verdict != Verdict::done) {
    reason.resize(answer.payloadSize);
    payload = reason.data();
  }
  isWhole = isWhole && child_.receive(payload, answer.payloadSize);
  if (!isWhole) {
    if (!isOpening) close(cudaErrorLaunchFailure, processEnded);
    return processEnded;
  }

  if (answer.verdict == Verdict::lost) close(cudaErrorLaunchFailure, reason);
  if (!fault_.happened) fault_ = answer.fault;
  return reason;
}

std::string Channel::compile(uint32_t pipeline, const char* text, Extent block, uint32_t dynamicShared,
                             bool hasSteadyInputs) {
  const size_t size = strlen(text);
  if (size > largestPayload) return "it is so long that no driver would compile it";
  send({Command::compile, uint32_t(size), {pipeline, block.x, block.y, block.z, dynamicShared, hasSteadyInputs}}, text);
  return receive();
}

bool Channel::reserve(uint32_t size) {
  send({Command::reserve, 0, {size}});
  const std::string refusal = receive();
  if (!refusal.empty()) close(cudaErrorMemoryAllocation, refusal);
  return isOpen();
}

void Channel::upload(uint32_t offset, const char* bytes, size_t size) {
  for (size_t done = 0; done < size; done += largestPayload)
    send({Command::upload, uint32_t(lesser(largestPayload, size - done)), {uint32_t(offset + done)}}, bytes + done);
}

void Channel::download(char* bytes, uint32_t offset, size_t size) {
  for (size_t done = 0; done < size; done += largestPayload) {
    send({Command::download, 0, {uint32_t(offset + done), uint32_t(lesser(largestPayload, size - done))}});
    receive(bytes + done);
    isBusy_ = false;
  }
}

void Channel::fill(uint32_t offset, uint32_t size, int value) {
  send({Command::fill, 0, {offset, size, uint8_t(value)}});
}

void Channel::copy(uint32_t to, uint32_t from, uint32_t size) { send({Command::copy, 0, {to, from, size}}); }

void Channel::launch(uint32_t pipeline, bool isSerial, const void* uniforms, size_t size) {
  send({Command::launch, uint32_t(size), {pipeline, isSerial}}, uniforms);
}

// It spins, which needs a core for each process and one for the driver.
bool Channel::endsSoon() {
  if (coreCount() <= 2 || !isOpen()) return false;
  child_.forgetEnding();
  send({Command::watch, 0, {}});
  return isOpen() && child_.seesCleanEnding();
}

void Channel::drain() {
  if (!isBusy_) return;
  if (endsSoon()) {
    child_.emptyMailbox();
  } else {
    send({Command::download, 0, {}});
    receive();
  }
  isBusy_ = false;
}

Fault Channel::takeFault() {
  const Fault fault = fault_;
  fault_ = {};
  return fault;
}

}  // namespace __cupbop::webgpu
