// Counts that the user sets in the environment.
#pragma once

#include <stdio.h>
#include <stdlib.h>

namespace __cupbop {

// Gives 0 if the variable is not set, or with a warning if it is no number from 1 to `most`.
inline unsigned countInEnvironment(const char* name, unsigned most) {
  const char* setting = getenv(name);
  if (!setting || !*setting) return 0;
  char* end;
  const long count = strtol(setting, &end, 10);
  if (!*end && count >= 1 && count <= long(most)) return unsigned(count);
  fprintf(stderr, "cupbop: warning: ignoring %s=%s: give a number from 1 to %u\n", name, setting, most);
  return 0;
}

}  // namespace __cupbop
