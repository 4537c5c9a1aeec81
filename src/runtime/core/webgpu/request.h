// What one launch asks of the GPU: the memory that it may reach, and the bytes of its uniform buffer.
#pragma once

#include "../grid.h"
#include "mirrors.h"

namespace __cupbop::webgpu {

class Request {
 public:
  // Looks its pointers up, which takes the lock of the allocations.
  explicit Request(const Grid& grid);

  // Why the GPU cannot see its memory, or null.
  const char* objection() const { return objection_; }
  const std::vector<Use>& uses() const { return uses_; }
  // Whether nothing that the kernel only reads through one pointer may be written through another.
  bool hasSteadyInputs() const;

  // These need its mirrors to be in place. The table is for wide pointers: see `locate` in launch.wgsl.
  std::vector<uint32_t> uniforms(const Mirrors& mirrors, uint32_t kernel) const;
  std::vector<uint32_t> table(const Mirrors& mirrors) const;
  // The table lies in the margin before the first mirror.
  static constexpr uint32_t tableOffset = Mirrors::firstOffset - Mirrors::margin;

 private:
  void* pointerOf(const ShaderArgument& argument) const;
  bool hasAmbiguousPointer() const;
  void addPointer(const ShaderArgument& argument);
  const Use* useAt(const void* address) const;

  const Grid& grid_;
  const Shader& shader_;
  std::vector<Use> uses_;
  const char* objection_ = nullptr;
};

}  // namespace __cupbop::webgpu
