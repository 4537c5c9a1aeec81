// The calls to OpenGL. Its constants are those of the Khronos registry.
#include "opengl.h"

#include <iterator>

#include "os.h"

namespace __cupbop::gl {
namespace {

enum : unsigned {
  version = 0x1F02,
  bufferSize = 0x8764,
  textureWidth = 0x1000,
  textureHeight = 0x1001,
  textureFormat = 0x1003,
  textureDepth = 0x8071,
  firstType = 0x1400,
  halfType = 0x140B,
  floatType = 0x1406,
};

// A place to bind things, and the name by which to ask what is bound there.
struct Target {
  unsigned target, binding;
};

constexpr Target arrayBuffer{0x8892, 0x8894}, packBuffer{0x88EB, 0x88ED}, unpackBuffer{0x88EC, 0x88EF};
constexpr Target flat{0x0DE1, 0x8069}, rectangle{0x84F5, 0x84F6}, volume{0x806F, 0x806A}, layers{0x8C1A, 0x8C1D};

// The alignment of rows, and then what must be 0: swapping, the length of rows, the height of images, and three skips.
using Storage = unsigned[7];
constexpr Storage packing = {0x0D05, 0x0D00, 0x0D02, 0x806C, 0x0D03, 0x0D04, 0x806B};
constexpr Storage unpacking = {0x0CF5, 0x0CF0, 0x0CF2, 0x806E, 0x0CF3, 0x0CF4, 0x806D};

enum Kind { normalised, real, unsignedInteger, signedInteger };

// The internal formats that have one, two and four channels of a kind.
struct Formats {
  unsigned one, two, four;
  int bits;
  Kind kind;
};

constexpr Formats formats[] = {
    {0x8229, 0x822B, 0x8058, 8, normalised},
    {0x1903, 0x8227, 0x1908, 8, normalised},
    {0x822A, 0x822C, 0x805B, 16, normalised},
    {0x822D, 0x822F, 0x881A, 16, real},
    {0x822E, 0x8230, 0x8814, 32, real},
    {0x8232, 0x8238, 0x8D7C, 8, unsignedInteger},
    {0x8234, 0x823A, 0x8D76, 16, unsignedInteger},
    {0x8236, 0x823C, 0x8D70, 32, unsignedInteger},
    {0x8231, 0x8237, 0x8D8E, 8, signedInteger},
    {0x8233, 0x8239, 0x8D88, 16, signedInteger},
    {0x8235, 0x823B, 0x8D82, 32, signedInteger},
};

// RED, RG and RGBA, and the same for integers.
constexpr unsigned layouts[2][3] = {{0x1903, 0x8227, 0x1908}, {0x8D94, 0x8228, 0x8D99}};

void* findFunction(const char* name) {
  constexpr const char* finders[][2] = {{"libGLX.so.0", "glXGetProcAddressARB"},
                                        {"libGL.so.1", "glXGetProcAddressARB"},
                                        {"libEGL.so.1", "eglGetProcAddress"}};
  for (const auto& [library, symbol] : finders)
    if (void* finder = os::findInLibrary(library, symbol))
      return reinterpret_cast<void* (*)(const char*)>(finder)(name);
  return os::findInLibrary("/System/Library/Frameworks/OpenGL.framework/OpenGL", name);
}

template <class Result = void, class... Arguments> Result call(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(findFunction(name))(arguments...);
}

int integer(unsigned name) {
  int value = 0;
  call("glGetIntegerv", name, &value);
  return value;
}

class Bound {
 public:
  Bound(const char* bind, Target where, unsigned name)
      : bind_(bind), target_(where.target), before_(integer(where.binding)) {
    call(bind_, target_, name);
  }
  Bound(const Bound&) = delete;
  ~Bound() { call(bind_, target_, before_); }

 private:
  const char* bind_;
  unsigned target_, before_;
};

// Makes pixels move to or from our own memory, with no gaps.
class Tight {
 public:
  Tight(const Storage& names, Target buffer) : names_(names), unbound_("glBindBuffer", buffer, 0) {
    for (size_t index = 0; index < std::size(names); index++) {
      before_[index] = integer(names[index]);
      call("glPixelStorei", names[index], int(index == 0));
    }
  }

  ~Tight() {
    for (size_t index = 0; index < std::size(names_); index++)
      call("glPixelStorei", names_[index], int(before_[index]));
  }

 private:
  const Storage& names_;
  Storage before_;
  Bound unbound_;
};

const Target* targetOf(Object object) {
  for (const Target* known : {&flat, &rectangle, &volume, &layers})
    if (known->target == object.target) return known;
  return nullptr;
}

Bound bind(Object object) {
  return object.target ? Bound("glBindTexture", *targetOf(object), object.name)
                       : Bound("glBindBuffer", arrayBuffer, object.name);
}

unsigned levelParameter(Object texture, unsigned name) {
  int value = 0;
  call("glGetTexLevelParameteriv", texture.target, 0, name, &value);
  return value;
}

void describeTexels(const Formats& row, int column, Shape& shape) {
  const int channels = 1 << column, bits = row.bits;
  const cudaChannelFormatKind kind = row.kind == real            ? cudaChannelFormatKindFloat
                                     : row.kind == signedInteger ? cudaChannelFormatKindSigned
                                                                 : cudaChannelFormatKindUnsigned;
  shape.format = {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 2 ? bits : 0, kind};
  shape.layout = layouts[row.kind >= unsignedInteger][column];
  // The integer types come in pairs, signed before unsigned, from bytes up.
  shape.type = row.kind != real ? firstType + bits / 16 * 2 + (row.kind != signedInteger)
               : bits == 16     ? halfType
                                : floatType;
  shape.size =
      shape.extent.width * shape.extent.height * (shape.extent.depth ? shape.extent.depth : 1) * channels * bits / 8;
}

cudaError_t measureTexture(Object texture, Shape& shape) {
  const bool hasDepth = texture.target == volume.target || texture.target == layers.target;
  shape.extent = {levelParameter(texture, textureWidth), levelParameter(texture, textureHeight),
                  hasDepth ? levelParameter(texture, textureDepth) : 0};
  shape.arrayFlags = texture.target == layers.target ? cudaArrayLayered : cudaArrayDefault;
  const unsigned format = levelParameter(texture, textureFormat);
  for (const Formats& row : formats) {
    if (format != row.one && format != row.two && format != row.four) continue;
    describeTexels(row, format == row.one ? 0 : format == row.two ? 1 : 2, shape);
    return shape.size ? cudaSuccess : cudaErrorInvalidValue;
  }
  return cudaErrorNotSupported;
}

}  // namespace

bool hasContext() { return findFunction("glGetString") && call<const char*>("glGetString", unsigned(version)); }

cudaError_t measure(Object object, Shape& shape) {
  if (!hasContext()) return cudaErrorInvalidGraphicsContext;
  if (object.target && !targetOf(object)) return cudaErrorNotSupported;
  if (!call<unsigned char>(object.target ? "glIsTexture" : "glIsBuffer", object.name)) return cudaErrorInvalidValue;
  const Bound bound = bind(object);
  shape = {};
  if (object.target) return measureTexture(object, shape);
  int size = 0;
  call("glGetBufferParameteriv", arrayBuffer.target, unsigned(bufferSize), &size);
  shape.size = size;
  return cudaSuccess;
}

void read(Object object, const Shape& shape, void* to) {
  const Bound bound = bind(object);
  if (!object.target) return call("glGetBufferSubData", arrayBuffer.target, size_t(0), shape.size, to);
  const Tight tight(packing, packBuffer);
  call("glGetTexImage", object.target, 0, shape.layout, shape.type, to);
}

void write(Object object, const Shape& shape, const void* from) {
  const Bound bound = bind(object);
  if (!object.target) return call("glBufferSubData", arrayBuffer.target, size_t(0), shape.size, from);
  const Tight tight(unpacking, unpackBuffer);
  const int width = shape.extent.width, height = shape.extent.height, depth = shape.extent.depth;
  if (depth)
    call("glTexSubImage3D", object.target, 0, 0, 0, 0, width, height, depth, shape.layout, shape.type, from);
  else
    call("glTexSubImage2D", object.target, 0, 0, 0, width, height, shape.layout, shape.type, from);
}

}  // namespace __cupbop::gl
