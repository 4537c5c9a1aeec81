// Leaves out the CUDPP that serves a program's own cudpp.h, so that such a program fails to link. It reads fixed
// arguments as variadic ones, which Apple's AArch64 passes elsewhere. With our cudpp.h, all of CUDPP is inline.
