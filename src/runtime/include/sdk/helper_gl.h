// OpenGL with its extensions declared, and questions about what it supports.
#ifndef HELPER_GL_H
#define HELPER_GL_H

#ifndef GL_GLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES
#endif
#ifdef __APPLE__
#include <OpenGL/glu.h>
#else
#include <GL/glu.h>
#endif
#include <cupbop/sdk/opengl.h>
#include <iostream>
#include <sstream>
#include <string>

inline bool areGLExtensionsSupported(const std::string& names) {
  const GLubyte* present = glGetString(GL_EXTENSIONS);
  if (!present) return false;
  const std::string spaced = ' ' + std::string(reinterpret_cast<const char*>(present)) + ' ';
  std::istringstream wanted(names);
  for (std::string name; wanted >> name;) {
    if (spaced.find(' ' + name + ' ') == std::string::npos) return false;
  }
  return true;
}

inline bool isGLVersionSupported(unsigned wantedMajor, unsigned wantedMinor) {
  const GLubyte* version = glGetString(GL_VERSION);
  unsigned first = 0, second = 0;
  return version && sscanf(reinterpret_cast<const char*>(version), "%u.%u", &first, &second) == 2 &&
         first * 100 + second >= wantedMajor * 100 + wantedMinor;
}

#endif
