// Reporting OpenGL's errors.
#ifndef __CUPBOP_SDK_OPENGL_H
#define __CUPBOP_SDK_OPENGL_H

#ifdef __APPLE__
#include <OpenGL/gl.h>
#else
#include <GL/gl.h>
#endif
#include <cupbop/sdk/common.h>

namespace __cupbop {
namespace sdk {

inline bool isOpenGlSound(const char* file, int line) {
  const GLenum error = glGetError();
  if (error != GL_NO_ERROR) fprintf(stderr, "%s:%d: OpenGL error 0x%04x\n", file, line, error);
  return error == GL_NO_ERROR;
}

}  // namespace sdk
}  // namespace __cupbop

#define SDK_CHECK_ERROR_GL()                                                     \
  {                                                                              \
    if (!::__cupbop::sdk::isOpenGlSound(__FILE__, __LINE__)) exit(EXIT_FAILURE); \
  }

#endif
