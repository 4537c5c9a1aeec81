// Each kernel must keep its fibers. The comment is on the line that the reason points to, and gives the reason.
#include <initializer_list>

__device__ int twice(int x) { return 2 * x; }
__device__ int descend(int n) { return n ? descend(n - 1) + 1 : 0; }  // it calls 'descend' recursively
__global__ void recursion(int* out) { *out = descend(*out); }

__global__ void pointer(int* out, int (*visit)(int)) {
  *out = visit(1);  // it calls 'visit' through a function pointer
}
__global__ void address(void** out) { *out = (void*)twice; }  // it takes a pointer to the function 'twice'

struct Shape {
  __device__ virtual int area() { return 0; }  // it uses 'Shape', which has virtual functions
};
__global__ void virtuals(Shape* shape, int* out) { *out = shape->area(); }

#pragma pack(push, 1)
struct Packed { char c; int i; };
#pragma pack(pop)
__global__ void packed(Packed* p) { p->i = 1; }  // it uses 'Packed', which is packed

struct Owner { __device__ ~Owner() {} };
__global__ void owners(Owner** out) { *out = new Owner[2]; }  // it has an array of objects with destructors on the heap
struct Pooled { __device__ void* operator new(size_t) noexcept { return nullptr; } };
__global__ void pooled(Pooled** out) { *out = new Pooled; }  // it has its own 'operator new' or 'delete'
__global__ void library(int* out) { *out = rand(); }  // it calls 'rand', which is not defined in this file
__global__ void counter(int* out) { static int n; *out = n++; }  // it has the static variable 'n'
__global__ void wide(int* out) { *out = (__int128)*out * 3 >> 70; }  // it uses the type '__int128'
__global__ void list(int* out) { auto all = {1, 2}; *out = all.size(); }  // it uses std::initializer_list
__global__ void format(const char* text) { printf(text, 1); }  // the format of a printf is not a string literal
__global__ void aligned(int* out) { alignas(32) int x; *out = __alignof__(x); }  // it asks for the alignment of an object

__global__ void inward(int* out) {
  if (*out) goto inside;  // it jumps into a block, to 'inside'
  for (; *out < 3; ++*out) inside: out[1]++;
}
__global__ void unrolled(int* out) {
  switch (*out) {  // it has a 'case' inside another statement
    case 0: do { case 1: ++*out; } while (*out < 3);
  }
}

int main() {}
