// Three-dimensional memory, and all copies that have an array at one end. Each end becomes a place in pitched memory,
// and the copy becomes rows of bytes.
#include "arrays.h"
#include "capture.h"
#include "transfers.h"

namespace __cupbop {
namespace {

// One end of a copy. Its position is in bytes, rows and slices.
struct End {
  cudaArray_const_t array;
  cudaPitchedPtr memory;
  cudaPos position;
  bool isArray;

  size_t slicePitch() const { return memory.pitch * memory.ysize; }

  char* start() const {
    return static_cast<char*>(memory.ptr) + position.z * slicePitch() + position.y * memory.pitch + position.x;
  }
};

End inArray(cudaArray_const_t array, size_t x, size_t y) { return {array, {}, {x, y, 0}, true}; }
End inMemory(const void* start, size_t pitch) { return {nullptr, {const_cast<void*>(start), pitch, 0, 0}, {}, false}; }

bool fits(size_t start, size_t length, size_t room) { return start <= room && length <= room - start; }

// Finds the memory of an array, which the kind of copy must place on the device.
cudaError_t openArray(End& end, bool isOnHost) {
  if (!end.isArray) return cudaSuccess;
  if (!cudaArray::isUsable(end.array)) return cudaErrorInvalidResourceHandle;
  if (isOnHost) return cudaErrorInvalidMemcpyDirection;
  end.memory = {end.array->memory->start, end.array->rowSize(), end.array->extent.width, end.array->rows()};
  return cudaSuccess;
}

cudaError_t openArrays(End& to, End& from, cudaMemcpyKind kind) {
  if (unsigned(kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  const cudaError_t status = openArray(to, kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost);
  return status ? status : openArray(from, kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice);
}

bool staysInArray(const End& end, cudaExtent bytes) {
  return !end.isArray || (fits(end.position.x, bytes.width, end.array->rowSize()) &&
                          fits(end.position.y, bytes.height, end.array->rows()) &&
                          fits(end.position.z, bytes.depth, end.array->slices()));
}

cudaError_t checkEnd(const End& end, cudaExtent bytes) {
  if (!end.memory.ptr || !staysInArray(end, bytes)) return cudaErrorInvalidValue;
  const bool hasSlices = bytes.depth > 1 || end.position.z, hasRows = hasSlices || bytes.height > 1 || end.position.y;
  if (hasRows && !fits(end.position.x, bytes.width, end.memory.pitch)) return cudaErrorInvalidPitchValue;
  return hasSlices && !fits(end.position.y, bytes.height, end.memory.ysize) ? cudaErrorInvalidValue : cudaSuccess;
}

struct Volume {
  End to, from;
  cudaExtent bytes;
};

// Where an array takes part, widths and its own x count texels.
cudaError_t readVolume(const cudaMemcpy3DParms& copy, Volume& volume) {
  if (!copy.dstArray == !copy.dstPtr.ptr || !copy.srcArray == !copy.srcPtr.ptr) return cudaErrorInvalidValue;
  auto& [to, from, bytes] = volume = {{copy.dstArray, copy.dstPtr, copy.dstPos, copy.dstArray != nullptr},
                                      {copy.srcArray, copy.srcPtr, copy.srcPos, copy.srcArray != nullptr},
                                      copy.extent};
  if (const cudaError_t status = openArrays(to, from, copy.kind)) return status;
  if (to.isArray && from.isArray && to.array->texelSize() != from.array->texelSize()) return cudaErrorInvalidValue;
  for (End* end : {&to, &from}) {
    if (!end->isArray) continue;
    end->position.x *= end->array->texelSize();
    bytes.width = copy.extent.width * end->array->texelSize();
  }
  if (!bytes.width || !bytes.height || !bytes.depth) return cudaSuccess;
  const cudaError_t status = checkEnd(to, bytes);
  return status ? status : checkEnd(from, bytes);
}

cudaError_t volumeCall(const cudaMemcpy3DParms* copy, Timing timing, cudaStream_t handle = nullptr) {
  return streamCall(handle,
                    [&](Stream& stream) { return copy ? copyVolume(stream, *copy, timing) : cudaErrorInvalidValue; });
}

cudaError_t peerCall(const cudaMemcpy3DPeerParms* peer, Timing timing, cudaStream_t handle = nullptr) {
  if (!peer) return report(cudaErrorInvalidValue);
  if (!isDevice(peer->srcDevice) || !isDevice(peer->dstDevice)) return report(cudaErrorInvalidDevice);
  const cudaMemcpy3DParms copy{peer->srcArray, peer->srcPos, peer->srcPtr, peer->dstArray,
                               peer->dstPos,   peer->dstPtr, peer->extent, cudaMemcpyDeviceToDevice};
  return volumeCall(&copy, timing, handle);
}

cudaError_t rectangleCall(End to, End from, size_t width, size_t height, cudaMemcpyKind kind, Timing timing,
                          cudaStream_t handle = nullptr) {
  return streamCall(handle, [&](Stream& stream) {
    if (const cudaError_t status = openArrays(to, from, kind)) return status;
    if (!staysInArray(to, {width, height, 1}) || !staysInArray(from, {width, height, 1})) return cudaErrorInvalidValue;
    return copyRows(stream, to.start(), to.memory.pitch, from.start(), from.memory.pitch, width, height, kind, timing);
  });
}

// Copies `size` bytes from `skipped` bytes after each end's position, going on from row to row of an array.
cudaError_t copyRun(Stream& stream, End to, End from, size_t skipped, size_t size, cudaMemcpyKind kind, Timing timing) {
  for (const End& end : {to, from}) {
    const size_t offset = end.start() + skipped - static_cast<char*>(end.memory.ptr);
    if (end.isArray && !fits(offset, size, end.slicePitch() * end.array->slices())) return cudaErrorInvalidValue;
  }
  return copyRows(stream, to.start() + skipped, size, from.start() + skipped, size, size, 1, kind, timing);
}

// As on a GPU, the rest of a begun row is copied before anything is known of what follows it.
cudaError_t runCall(End to, End from, size_t size, cudaMemcpyKind kind, Timing timing, cudaStream_t handle = nullptr) {
  return streamCall(handle, [&](Stream& stream) {
    if (const cudaError_t status = openArrays(to, from, kind)) return status;
    if (!staysInArray(to, {0, 1, 1}) || !staysInArray(from, {0, 1, 1})) return cudaErrorInvalidValue;
    const End& begun = to.position.x ? to : from;
    const size_t head = begun.position.x ? lesser(size, begun.memory.pitch - begun.position.x) : 0;
    const cudaError_t status = copyRun(stream, to, from, 0, head, kind, timing);
    return status ? status : copyRun(stream, to, from, head, size - head, kind, timing);
  });
}

// Calls `move(slice, rows)` for each slice, or just once if the rows of all slices are evenly spaced.
template <class Move> cudaError_t forEachSlice(cudaExtent bytes, bool isEven, Move move) {
  if (isEven) return move(0, bytes.height * bytes.depth);
  for (size_t slice = 0; slice < bytes.depth; slice++)
    if (const cudaError_t status = move(slice, bytes.height)) return status;
  return cudaSuccess;
}

cudaError_t fillCall(cudaPitchedPtr memory, int value, cudaExtent bytes, Timing timing, cudaStream_t handle = nullptr) {
  return streamCall(handle, [&](Stream& stream) {
    const End to{nullptr, memory, {}, false};
    if (!bytes.width || !bytes.height || !bytes.depth) return cudaSuccess;
    if (checkEnd(to, bytes) || (memory.ysize && bytes.height > memory.ysize)) return cudaErrorInvalidValue;
    return forEachSlice(bytes, bytes.height == memory.ysize, [&](size_t slice, size_t rows) {
      return fillElements(
          stream, {to.start() + slice * to.slicePitch(), memory.pitch, unsigned(value), 1, bytes.width, rows}, timing);
    });
  });
}

}  // namespace

cudaError_t checkVolumeCopy(const cudaMemcpy3DParms& copy) {
  Volume volume;
  return readVolume(copy, volume);
}

cudaError_t copyVolume(Stream& stream, const cudaMemcpy3DParms& copy, Timing timing) {
  Volume volume;
  if (const cudaError_t status = readVolume(copy, volume)) return status;
  if (stream.capture) return timing == Timing::synchronous ? spoilCapture(stream) : capture(stream, nodeFor(copy));
  const End &to = volume.to, &from = volume.from;
  const cudaExtent bytes = volume.bytes;
  const bool isEven = bytes.height == to.memory.ysize && bytes.height == from.memory.ysize;
  return forEachSlice(bytes, isEven, [&](size_t slice, size_t rows) {
    return copyRows(stream, to.start() + slice * to.slicePitch(), greater(to.memory.pitch, bytes.width),
                    from.start() + slice * from.slicePitch(), greater(from.memory.pitch, bytes.width), bytes.width,
                    rows, copy.kind, timing);
  });
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  size_t rows;
  if (!pointer) return report(cudaErrorInvalidValue);
  if (__builtin_mul_overflow(extent.height, extent.depth, &rows)) return report(cudaErrorMemoryAllocation);
  *pointer = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return volumeCall(copy, Timing::synchronous); }

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return volumeCall(copy, Timing::asynchronous, stream);
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* copy) {
  const cudaError_t status = awaitAllDevices();
  return status ? report(status) : peerCall(copy, Timing::synchronous);
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* copy, cudaStream_t stream) {
  return peerCall(copy, Timing::asynchronous, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return fillCall(to, value, extent, Timing::synchronous);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream) {
  return fillCall(to, value, extent, Timing::asynchronous, stream);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t size, cudaMemcpyKind kind) {
  return runCall(inArray(to, x, y), inMemory(from, size), size, kind, Timing::synchronous);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t size,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return runCall(inArray(to, x, y), inMemory(from, size), size, kind, Timing::asynchronous, stream);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                cudaMemcpyKind kind) {
  return runCall(inMemory(to, size), inArray(from, x, y), size, kind, Timing::synchronous);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return runCall(inMemory(to, size), inArray(from, x, y), size, kind, Timing::asynchronous, stream);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                                   size_t fromY, size_t size, cudaMemcpyKind kind) {
  return runCall(inArray(to, toX, toY), inArray(from, fromX, fromY), size, kind, Timing::synchronous);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
  return rectangleCall(inArray(to, x, y), inMemory(from, pitch), width, height, kind, Timing::synchronous);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                     size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return rectangleCall(inArray(to, x, y), inMemory(from, pitch), width, height, kind, Timing::asynchronous, stream);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                  size_t height, cudaMemcpyKind kind) {
  return rectangleCall(inMemory(to, pitch), inArray(from, x, y), width, height, kind, Timing::synchronous);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                       size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return rectangleCall(inMemory(to, pitch), inArray(from, x, y), width, height, kind, Timing::asynchronous, stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                                     size_t fromY, size_t width, size_t height, cudaMemcpyKind kind) {
  return rectangleCall(inArray(to, toX, toY), inArray(from, fromX, fromY), width, height, kind, Timing::synchronous);
}
