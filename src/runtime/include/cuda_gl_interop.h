/* Sharing OpenGL's buffers and textures with CUDA. Mapping copies one to the device, and unmapping copies it back. */
#ifndef __CUDA_GL_INTEROP_H__
#define __CUDA_GL_INTEROP_H__

#include <cuda_runtime_api.h>

/* Programs count on this for OpenGL's own declarations, and some include it without using any. */
#ifndef __CUPBOP_WITHOUT_GL_H
#if __has_include(<OpenGL/gl.h>)
#include <OpenGL/gl.h>
#elif __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum cudaGLDeviceList { cudaGLDeviceListAll = 1, cudaGLDeviceListCurrentFrame = 2, cudaGLDeviceListNextFrame = 3 };
enum cudaGLMapFlags { cudaGLMapFlagsNone = 0, cudaGLMapFlagsReadOnly = 1, cudaGLMapFlagsWriteDiscard = 2 };

/* OpenGL */

cudaError_t cudaGLGetDevices(unsigned* __count, int* __ordinals, unsigned __room, enum cudaGLDeviceList __which);
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t* __resource, unsigned __buffer, unsigned __flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t* __resource, unsigned __image, unsigned __target,
                                        unsigned __flags);

/* OpenGL, as it was before CUDA 3 */

cudaError_t cudaGLSetGLDevice(int __ordinal);
cudaError_t cudaGLRegisterBufferObject(unsigned __buffer);
cudaError_t cudaGLUnregisterBufferObject(unsigned __buffer);
cudaError_t cudaGLSetBufferObjectMapFlags(unsigned __buffer, unsigned __flags);
cudaError_t cudaGLMapBufferObject(void** __pointer, unsigned __buffer);
cudaError_t cudaGLMapBufferObjectAsync(void** __pointer, unsigned __buffer, cudaStream_t __stream);
cudaError_t cudaGLUnmapBufferObject(unsigned __buffer);
cudaError_t cudaGLUnmapBufferObjectAsync(unsigned __buffer, cudaStream_t __stream);

#ifdef __cplusplus
}
#endif

#endif
