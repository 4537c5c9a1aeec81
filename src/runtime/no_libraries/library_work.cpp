// Takes the place of core/library_work.cpp on the targets that refuse the libraries' work. The rest of work.h stays
// undefined, so a program that needs it cannot link, and kernels are the only device code.
#include <cupbop/libraries/work.h>
#include <cupbop/thread.h>

bool __cupbop::inDeviceCode() { return onDevice(); }
