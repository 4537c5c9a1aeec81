// What a compiled kernel and the runtime know of each other. It includes nothing, so it can follow preprocessed text.
#ifndef __CUPBOP_COMPILED_H
#define __CUPBOP_COMPILED_H

namespace __cupbop {

struct Extent {
  unsigned x, y, z;
};

// A run of consecutive blocks of one launch, for one core to execute in order. Blocks are numbered with x fastest.
struct Blocks {
  unsigned long long first, end;
  Extent grid, block;
  // The address of each argument's bytes, as for cudaLaunchKernel.
  void* const* arguments;
  // Aligned to 128 bytes, with at least 256 readable bytes on each side.
  unsigned char* dynamicShared;
};

// The runtime gives an entry a stack of at least 8 MiB, unless it is a brief one and runs inline.
typedef void (*CompiledEntry)(const Blocks&);

// For kernels whose blocks race: the first block runs when the others are done, or all run one after another.
enum class BlockOrder { any, firstLast, ascending };

struct CompiledKernel {
  // The variant for a launch of this shape, or null if it is left to fibers.
  CompiledEntry (*choose)(Extent grid, Extent block);
  // It may spin until another block or the host acts. Such a kernel is given one block at a time, and never runs
  // inline.
  bool mayWait;
  // The bytes of stack that its shared and private storage take.
  unsigned frameSize;
  // As `cupbop explain` gives them.
  const char* name;
  const char* mode;
  BlockOrder blockOrder;
};

// Called in each turn of a loop that may be waiting. When the wait is long, it lets a further block start.
void giveWay();

// Whether `pointer` is in an allocation of its own, and each of the others is null or in some other allocation.
bool standsApart(const void* pointer, const void* const* others, unsigned count);

// End the launch with a sticky error, and do not return to the kernel.
[[noreturn]] void trap();
[[noreturn]] void failAssertion(const char* assertion, const char* file, unsigned line, const char* kernel,
                                Extent block, Extent thread);

// Device printf.
int print(const char* format, ...);

// The functions of src/ir/calls.ts.
namespace calls {

typedef unsigned long long Word;

long long readClock();
// malloc and free, then new and delete. The address is 0 when there is no room.
Word allocateBytes(Word size);
void releaseBytes(Word address);
Word allocateObject(Word size);
void releaseObject(Word address);
unsigned hasGridBarrier();
// Returns once every block of a cooperative launch has called it or has ended. It fails any other launch.
void awaitGrid();

}  // namespace calls

}  // namespace __cupbop

#endif
