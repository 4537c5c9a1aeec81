// Copies and fills. Each is rows of bytes, a plain one being a single row. A small one on a clear stream is done on the
// spot, and a large one is an operation whose pieces all cores share. What differs among the API's functions is when
// they may return: the host's own memory must have been read or written by then, unless it is pinned
// and the other end is the device.
#include "transfers.h"

#include <cupbop/thread.h>
#include <string.h>

#include "allocations.h"
#include "output.h"
#include "streams.h"

namespace __cupbop {
namespace {

constexpr size_t pieceSize = 32 * os::KiB;
constexpr uint64_t bytesPerTick = 4;

struct Rows {
  char* to;
  size_t toPitch;
  // Null for a fill.
  const char* from;
  size_t fromPitch;
  size_t width, height;
  // What a fill writes, and in how many bytes.
  unsigned fill = 0, fillSize = 1;

  size_t size() const { return width * height; }

  // Moves the bytes from `first` up to `end`, counted row after row.
  void move(size_t first, size_t end) const {
    for (size_t row = first / width, column = first % width; first < end; row++, column = 0) {
      const size_t count = lesser(width - column, end - first);
      char* target = to + row * toPitch + column;
      if (from)
        memmove(target, from + row * fromPitch + column, count);
      else if (fillSize == 1)
        memset(target, fill, count);
      else
        for (size_t done = 0; done < count; done += fillSize) memcpy(target + done, &fill, fillSize);
      first += count;
    }
  }

  // The accelerator takes a single row, whole, between wherever its ends are.
  bool suitsAccelerator() const { return accelerator() && height == 1 && (from || fillSize == 1) && !observer; }
  void moveAll() const { suitsAccelerator() ? accelerator()->move(to, from, width, fill) : move(0, size()); }

  // The bytes from the start of the first row to the end of the last, or SIZE_MAX if no memory is that large.
  size_t span(size_t pitch) const {
    size_t bytes;
    const bool tooLarge = __builtin_mul_overflow(pitch, height - 1, &bytes) || bytes > SIZE_MAX - width;
    return tooLarge ? SIZE_MAX : bytes + width;
  }

  bool overlaps() const {
    return from && uintptr_t(to) < uintptr_t(from) + span(fromPitch) && uintptr_t(from) < uintptr_t(to) + span(toPitch);
  }
};

class Transfer final : public Operation {
 public:
  explicit Transfer(const Rows& rows)
      : rows_(rows), piece_(rows.overlaps() || rows.suitsAccelerator() ? rows.size() : pieceSize) {
    plan.knowsAccelerator = rows.suitsAccelerator();
    plan.items = (rows.size() + piece_ - 1) / piece_;
    plan.cost = 1 + rows.size() / bytesPerTick;
  }

  ~Transfer() override { delete[] staged_; }

  // Reads the source now, so that the host may change it.
  void stage() {
    staged_ = new char[rows_.size()];
    Rows{staged_, rows_.width, rows_.from, rows_.fromPitch, rows_.width, rows_.height}.move(0, rows_.size());
    rows_.from = staged_;
    rows_.fromPitch = rows_.width;
  }

  void run(uint64_t first, uint64_t end) override {
    if (plan.items == 1) return rows_.moveAll();
    rows_.move(first * piece_, lesser<uint64_t>(end * piece_, rows_.size()));
  }

  void describe(Observer& to) override {
    to.describeTransfer(*this, {rows_.to, rows_.toPitch, rows_.width, rows_.height},
                        {rows_.from, rows_.fromPitch, rows_.width, rows_.height});
  }

 private:
  Rows rows_;
  const size_t piece_;
  char* staged_ = nullptr;
};

// What must have happened when the call returns.
enum class Promise {
  nothing,
  // The transfer is over if nothing stood before it. Programs often use the result on another stream without waiting.
  doneIfClear,
  // The same, and otherwise the source has been read.
  sourceRead,
  done
};

cudaError_t transfer(Stream& stream, const Rows& rows, Promise promise) {
  bool clear;
  {
    const InlineTurn turn(stream, rows.suitsAccelerator());
    clear = bool(turn);
    if (clear && rows.size() <= briefCost * bytesPerTick && !stickyError() && !observer) {
      rows.moveAll();
      if (promise != Promise::done) return cudaSuccess;
      if (accelerator()) accelerator()->drain();
      flushOutput();
      return stickyError();
    }
  }
  Transfer* operation = new Transfer(rows);
  if (!clear && promise == Promise::sourceRead) operation->stage();
  const Position position = submit(stream, operation);
  return promise == Promise::done || (clear && promise != Promise::nothing) ? await(position) : cudaSuccess;
}

bool isToDevice(cudaMemcpyKind kind) { return kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice; }
bool isFromDevice(cudaMemcpyKind kind) { return kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice; }

// Checks one end of a transfer, and gives the type of its memory.
bool isValidEnd(const void* start, size_t span, bool onDevice, cudaMemoryType& type) {
  if (observer) observer->transferring(start, span, onDevice);
  const Allocation allocation = allocationAt(start);
  type = allocation.type;
  if (!start || span == SIZE_MAX) return false;
  // The table does not know what kernels have allocated.
  if (type == cudaMemoryTypeUnregistered) return !onDevice || __cupbop::onDevice();
  return allocation.holds(start, span);
}

// With one row, a pitch may be left out.
cudaError_t checkPitch(const Rows& rows, size_t pitch) {
  if (rows.width <= pitch) return cudaSuccess;
  return rows.height > 1 ? cudaErrorInvalidPitchValue : pitch ? cudaErrorInvalidValue : cudaSuccess;
}

Promise promiseOfCopy(cudaMemoryType target, cudaMemoryType source, cudaMemcpyKind kind, Timing timing) {
  if (timing == Timing::deferred || onDevice()) return Promise::nothing;
  if (timing == Timing::synchronous)
    return target == cudaMemoryTypeDevice && source == cudaMemoryTypeDevice ? Promise::doneIfClear : Promise::done;
  const auto isHost = [](cudaMemoryType type) {
    return type == cudaMemoryTypeUnregistered || type == cudaMemoryTypeHost;
  };
  // Managed memory that the kind of copy places on the host is not pinned there.
  const bool managedOnHost = kind != cudaMemcpyDefault && ((target == cudaMemoryTypeManaged && !isToDevice(kind)) ||
                                                           (source == cudaMemoryTypeManaged && !isFromDevice(kind)));
  if (target == cudaMemoryTypeUnregistered || (isHost(target) && isHost(source)) || managedOnHost) return Promise::done;
  return source == cudaMemoryTypeUnregistered ? Promise::sourceRead : Promise::nothing;
}

cudaError_t copy(Stream& stream, const Rows& rows, cudaMemcpyKind kind, Timing timing) {
  if (rows.width == 0 || rows.height == 0) return cudaSuccess;
  if (unsigned(kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  for (const size_t pitch : {rows.toPitch, rows.fromPitch})
    if (const cudaError_t status = checkPitch(rows, pitch)) return status;
  cudaMemoryType target, source;
  if (!isValidEnd(rows.to, rows.span(rows.toPitch), isToDevice(kind), target) ||
      !isValidEnd(rows.from, rows.span(rows.fromPitch), isFromDevice(kind), source))
    return cudaErrorInvalidValue;

  if (stream.capture) {
    const auto& [to, toPitch, from, fromPitch, width, height, fill, fillSize] = rows;
    return copyVolume(stream, rowsAsVolume(to, toPitch, from, fromPitch, width, height, kind), timing);
  }
  return transfer(stream, rows, promiseOfCopy(target, source, kind, timing));
}

cudaError_t fill(Stream& stream, const Rows& rows, Timing timing) {
  if (rows.width == 0 || rows.height == 0) return cudaSuccess;
  cudaMemoryType target;
  if ((rows.height > 1 && rows.width > rows.toPitch) || !isValidEnd(rows.to, rows.span(rows.toPitch), true, target))
    return cudaErrorInvalidValue;
  if (stream.capture) {
    const cudaMemsetParams node{rows.to,    rows.toPitch, rows.fill, rows.fillSize, rows.width / rows.fillSize,
                                rows.height};
    return timing == Timing::synchronous ? spoilCapture(stream) : capture(stream, nodeFor(node));
  }
  if (timing != Timing::synchronous) return transfer(stream, rows, Promise::nothing);
  return transfer(stream, rows, target == cudaMemoryTypeDevice ? Promise::doneIfClear : Promise::done);
}

cudaError_t copyCall(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                     cudaMemcpyKind kind, Timing timing, cudaStream_t handle = nullptr) {
  return streamCall(handle, [&](Stream& stream) {
    return copyRows(stream, to, toPitch, from, fromPitch, width, height, kind, timing);
  });
}

cudaError_t fillCall(void* to, size_t pitch, int value, size_t width, size_t height, Timing timing,
                     cudaStream_t handle = nullptr) {
  const Rows rows{static_cast<char*>(to), pitch, nullptr, 0, width, height, uint8_t(value)};
  return streamCall(handle, [&](Stream& stream) { return fill(stream, rows, timing); });
}

// A copy of a batch that must be over when the call returns, since its memory may be gone or changed afterwards.
bool isUrgent(const void* to, const void* from, const cudaMemcpyAttributes& how) {
  return how.srcAccessOrder == cudaMemcpySrcAccessOrderDuringApiCall || !allocationAt(to).start ||
         !allocationAt(from).start;
}

bool isValidBatch(size_t count, const cudaMemcpyAttributes* attributes, const size_t* firsts, size_t runs) {
  if (runs == 0 || !attributes || !firsts || firsts[0] != 0 || firsts[runs - 1] >= count) return false;
  for (size_t run = 0; run < runs; run++) {
    const cudaMemcpySrcAccessOrder order = attributes[run].srcAccessOrder;
    if (order < cudaMemcpySrcAccessOrderStream || order > cudaMemcpySrcAccessOrderAny) return false;
    if (run > 0 && firsts[run] <= firsts[run - 1]) return false;
  }
  return true;
}

}  // namespace

cudaError_t copyRows(Stream& stream, void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                     size_t height, cudaMemcpyKind kind, Timing timing) {
  return copy(stream, {static_cast<char*>(to), toPitch, static_cast<const char*>(from), fromPitch, width, height}, kind,
              timing);
}

cudaError_t fillElements(Stream& stream, const cudaMemsetParams& elements, Timing timing) {
  const auto [to, pitch, value, size, count, height] = elements;
  size_t width;
  if (!isElementSize(size) || uintptr_t(to) % size || __builtin_mul_overflow(count, size, &width))
    return cudaErrorInvalidValue;
  return fill(stream, {static_cast<char*>(to), pitch, nullptr, 0, width, height, value, size}, timing);
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return copyCall(to, size, from, size, size, 1, kind, Timing::synchronous);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return copyCall(to, size, from, size, size, 1, kind, Timing::asynchronous, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return copyCall(to, toPitch, from, fromPitch, width, height, kind, Timing::synchronous);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return copyCall(to, toPitch, from, fromPitch, width, height, kind, Timing::asynchronous, stream);
}

// Each of the attributes holds for a run of copies, and `firsts` says where each run starts.
cudaError_t cudaMemcpyBatchAsync(void* const* targets, const void* const* sources, const size_t* sizes, size_t count,
                                 cudaMemcpyAttributes* attributes, size_t* firsts, size_t runs, cudaStream_t handle) {
  return streamCall(handle, [&](Stream& stream) {
    if (stream.isLegacy || !targets || !sources || !sizes || !isValidBatch(count, attributes, firsts, runs))
      return cudaErrorInvalidValue;
    for (size_t index = 0, run = 0; index < count; index++) {
      if (run + 1 < runs && firsts[run + 1] == index) run++;
      const Timing timing =
          isUrgent(targets[index], sources[index], attributes[run]) ? Timing::synchronous : Timing::deferred;
      if (const cudaError_t status = copyBytes(stream, targets[index], sources[index], sizes[index], timing))
        return status;
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemset(void* to, int value, size_t size) {
  return fillCall(to, size, value, size, 1, Timing::synchronous);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream) {
  return fillCall(to, size, value, size, 1, Timing::asynchronous, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return fillCall(to, pitch, value, width, height, Timing::synchronous);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
  return fillCall(to, pitch, value, width, height, Timing::asynchronous, stream);
}
