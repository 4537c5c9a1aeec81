// Texture and surface objects. An object is the address of its samplers in device memory, and a surface is a texture
// that is never sampled. The host keeps what each was made from.
#include "textures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <map>
#include <tuple>

#include "transfers.h"

namespace __cupbop {
namespace {

// A GPU keeps 21 bits of a normalised coordinate, and more along an axis that is longer than this.
constexpr int coordinateBits = 21, longAxis = 8192;

// Texels in memory. The pitch counts texels too.
struct Image {
  void* texels;
  cudaChannelFormatDesc format;
  size_t width, height, depth, pitch;
  bool isCube = false;
};

cudaError_t addArray(cudaArray_const_t array, std::vector<Image>& levels) {
  if (!cudaArray::isUsable(array)) return cudaErrorInvalidResourceHandle;
  const size_t width = array->extent.width;
  levels.push_back({array->memory->start, array->format, width, array->rows(), array->slices(), width,
                    bool(array->flags & cudaArrayCubemap)});
  return cudaSuccess;
}

cudaError_t findLevels(const cudaResourceDesc& resource, std::vector<Image>& levels) {
  const auto& [array, mipmap, linear, pitched] = std::forward_as_tuple(
      resource.res.array.array, resource.res.mipmap.mipmap, resource.res.linear, resource.res.pitch2D);
  switch (resource.resType) {
    case cudaResourceTypeArray: return addArray(array, levels);
    case cudaResourceTypeMipmappedArray:
      if (!cudaMipmappedArray::exists(mipmap)) return cudaErrorInvalidResourceHandle;
      for (const auto& level : mipmap->levels)
        if (const cudaError_t status = addArray(level.get(), levels)) return status;
      return cudaSuccess;
    case cudaResourceTypeLinear: {
      if (!channelsOf(linear.desc)) return cudaErrorInvalidChannelDescriptor;
      const size_t width = linear.sizeInBytes / texelSizeOf(linear.desc);
      if ((width && !linear.devPtr) || width > size_t(deviceProperties().maxTexture1DLinear)) break;
      levels.push_back({linear.devPtr, linear.desc, width, 1, 1, width});
      return cudaSuccess;
    }
    case cudaResourceTypePitch2D: {
      if (!channelsOf(pitched.desc)) return cudaErrorInvalidChannelDescriptor;
      const size_t size = texelSizeOf(pitched.desc), pitch = pitched.pitchInBytes / size;
      const int* most = deviceProperties().maxTexture2DLinear;
      if (!pitched.devPtr || pitched.width - 1 >= size_t(most[0]) || pitched.height - 1 >= size_t(most[1])) break;
      if (pitched.pitchInBytes % size || pitch < pitched.width) break;
      if (pitch > maxTextureChannels / channelsOf(pitched.desc) / pitched.height) break;
      levels.push_back({pitched.devPtr, pitched.desc, pitched.width, pitched.height, 1, pitch});
      return cudaSuccess;
    }
  }
  return cudaErrorInvalidValue;
}

cudaError_t checkSampling(const cudaTextureDesc& sampling, const Image& image) {
  const cudaChannelFormatDesc& format = image.format;
  const bool isFloat = format.f == cudaChannelFormatKindFloat,
             normalises = sampling.readMode == cudaReadModeNormalizedFloat;
  if (normalises && (isFloat || format.x == 32)) return cudaErrorInvalidNormSetting;
  if (sampling.filterMode == cudaFilterModeLinear && !isFloat && !normalises) return cudaErrorInvalidFilterSetting;
  const bool decodes = sampling.sRGB && normalises && format.x == 8;
  if (!decodes && !(sampling.seamlessCubemap && image.isCube)) return cudaSuccess;
  fprintf(stderr, "cupbop: error: a texture asks for %s, which is not supported\n",
          decodes ? "sRGB" : "seamlessCubemap");
  return cudaErrorNotSupported;
}

SamplerAxis axisOf(int length, int stride, cudaTextureAddressMode mode, bool isNormalised) {
  constexpr int fineBits = 9, border = -1;
  SamplerAxis axis = {length, stride, 0, length + 1.0f, 1 << fineBits, ~0, 1, 0};
  if (isNormalised) {
    const int bits = coordinateBits + (length > longAxis);
    axis.reach = 2;
    axis.scale = 1 << bits;
    axis.factor = length;
    axis.spareBits = bits - fineBits;
  }
  if (mode == cudaAddressModeBorder) {
    axis.before = axis.beyond = axis.least = border;
  } else if (mode == cudaAddressModeClamp || !isNormalised) {
    axis.beyond = length - 1;
    axis.isClamped = true;
  } else if (mode == cudaAddressModeWrap) {
    axis.period = 2;
    axis.mask = int(axis.scale) - 1;
    axis.before = length - 1;
  } else {
    axis.period = 2;
    axis.mask = 2 * int(axis.scale) - 1;
    axis.beyond = 2 * length - 1;
    axis.reflection = ~0;
  }
  return axis;
}

// A border's colour, as a channel of the texture would hold it.
unsigned borderBits(const Sampler& sampler, const cudaChannelFormatDesc& format, float colour) {
  if (sampler.unit != 0) return lrintf(fmaxf(sampler.isSigned ? -1 : 0, fminf(colour, 1)) * sampler.unit);
  unsigned bits;
  memcpy(&bits, &colour, sizeof bits);
  if (format.x == 32) return bits;
  if (!sampler.isHalf) return bits & ((1 << format.x) - 1);
  const float magnitude = fminf(fabsf(colour), 65536);
  const int exponent = greater(-14, magnitude > 0 ? ilogbf(magnitude) : INT_MIN);
  return (bits >> 16 & 0x8000) | (((exponent + 14) << 10) + int(ldexpf(magnitude, 10 - exponent)));
}

Sampler samplerFor(const Image& image, const cudaTextureDesc& sampling) {
  const cudaChannelFormatDesc& format = image.format;
  const bool isNormalised = sampling.normalizedCoords;
  Sampler sampler = {};
  // A fetch beyond the end reads the first texel, and drops it.
  static float4 none;
  sampler.texels = static_cast<char*>(image.width ? image.texels : &none);
  sampler.x = axisOf(image.width, 1, sampling.addressMode[0], isNormalised);
  sampler.y = axisOf(image.height, image.pitch, sampling.addressMode[1], isNormalised);
  sampler.z = axisOf(image.depth, image.pitch * image.height, sampling.addressMode[2], isNormalised);
  sampler.channels = channelsOf(format);
  sampler.channelBits = format.x;
  sampler.isSigned = format.f == cudaChannelFormatKindSigned;
  sampler.isHalf = format.f == cudaChannelFormatKindFloat && format.x == 16;
  sampler.isLinear = sampling.filterMode == cudaFilterModeLinear;
  if (sampling.readMode == cudaReadModeNormalizedFloat) {
    sampler.unit = (1 << (format.x - sampler.isSigned)) - 1;
    sampler.filteredUnit = (1 << (16 - sampler.isSigned)) - 1;
  }
  for (int channel = 0; channel < 4; channel++)
    sampler.border[channel] = borderBits(sampler, format, sampling.borderColor[channel]);

  const bool isAligned = uintptr_t(image.texels) % texelSizeOf(format) == 0;
  if (sampler.unit == 0 && !sampler.isHalf && isAligned) sampler.layout = texelLayout(sampler.channels, format.x);
  bool isPlain = !isNormalised && !sampler.isLinear;
  for (const SamplerAxis& axis : {sampler.x, sampler.y, sampler.z}) isPlain &= axis.isClamped;
  if (isPlain) sampler.plainLayout = sampler.layout;
  return sampler;
}

void describeLevels(Samplers& levels, const cudaTextureDesc& sampling) {
  Sampler& base = levels.front();
  base.blendsLevels = sampling.mipmapFilterMode == cudaFilterModeLinear;
  base.levelBias = sampling.mipmapLevelBias;
  base.lastLevel = fminf(fmaxf(sampling.maxMipmapLevelClamp, 0), levels.size() - 1);
  base.firstLevel = fminf(fmaxf(sampling.minMipmapLevelClamp, 0), base.lastLevel);
  base.unmapped = reinterpret_cast<char*>(alignof(float4));
}

struct Object {
  DeviceMemory memory;
  cudaResourceDesc resource;
  cudaTextureDesc sampling;
};

struct Objects {
  Mutex lock;
  std::map<unsigned long long, Object> byHandle;
};

Objects& objects() { return immortal<Objects>(); }

cudaError_t createObject(unsigned long long* handle, const cudaResourceDesc& resource,
                         const cudaTextureDesc& sampling) {
  Object object{nullptr, resource, sampling};
  Samplers samplers;
  if (!handle) return cudaErrorInvalidValue;
  if (const cudaError_t status = describeTexture(resource, sampling, samplers)) return status;
  if (const cudaError_t status = uploadSamplers(samplers, object.memory)) return status;
  Locked locked(objects().lock);
  *handle = uintptr_t(object.memory->start);
  objects().byHandle[*handle] = object;
  return cudaSuccess;
}

template <class Part> cudaError_t givePart(Part* result, unsigned long long handle, Part Object::* part) {
  return apiCall([&] {
    Locked locked(objects().lock);
    const auto found = objects().byHandle.find(handle);
    return found == objects().byHandle.end() ? cudaErrorInvalidValue : give(result, found->second.*part);
  });
}

}  // namespace

cudaError_t describeTexture(const cudaResourceDesc& resource, const cudaTextureDesc& asked, Samplers& samplers) {
  std::vector<Image> levels;
  if (const cudaError_t status = findLevels(resource, levels)) return status;
  if (const cudaError_t status = checkSampling(asked, levels.front())) return status;
  cudaTextureDesc sampling = asked;
  // Programs leave the modes of unused axes uninitialised, and a GPU accepts any.
  for (cudaTextureAddressMode& mode : sampling.addressMode)
    if (unsigned(mode) > cudaAddressModeBorder) mode = cudaAddressModeClamp;
  // Beyond linear memory lie zeros, whatever is asked.
  if (resource.resType == cudaResourceTypeLinear) memset(sampling.borderColor, 0, sizeof sampling.borderColor);
  for (const Image& level : levels) samplers.push_back(samplerFor(level, sampling));
  describeLevels(samplers, sampling);
  return cudaSuccess;
}

cudaError_t uploadSamplers(const Samplers& samplers, DeviceMemory& memory) {
  const size_t size = samplers.size() * sizeof(Sampler);
  if (!(memory = allocateMemory(size))) return cudaErrorMemoryAllocation;
  const SideStream side(currentDevice);
  const cudaError_t status = copyBytes(side.stream, memory->start, samplers.data(), size, Timing::deferred);
  return status ? status : side.finish();
}

}  // namespace __cupbop

using namespace __cupbop;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const cudaResourceViewDesc* view) {
  return apiCall([&] {
    if (view) return cudaErrorNotSupported;
    return resource && sampling ? createObject(object, *resource, *sampling) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
  return apiCall([&] {
    const bool isArray = resource && resource->resType == cudaResourceTypeArray;
    return isArray ? createObject(object, *resource, {}) : cudaErrorInvalidValue;
  });
}

// As on a GPU, any handle is accepted. Kernels that have been launched can go on using the object.
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
  return apiCall([&] {
    DeviceMemory memory;
    {
      Locked locked(objects().lock);
      if (auto entry = objects().byHandle.extract(handle)) memory = entry.mapped().memory;
    }
    if (memory) keepUntilReached(SideStream(memory->device).stream, memory, endOf(nullptr));
    return cudaSuccess;
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) { return cudaDestroyTextureObject(object); }

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t object) {
  return givePart(resource, object, &Object::resource);
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling, cudaTextureObject_t object) {
  return givePart(sampling, object, &Object::sampling);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t object) {
  return givePart(resource, object, &Object::resource);
}
