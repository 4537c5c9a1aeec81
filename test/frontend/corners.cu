// Rules that few kernels meet, and that give another answer without a word if they are missed.
#include <type_traits>
#include "record.h"

struct Halves {
  unsigned long long low : 32;
  long long high : 32;
};
struct Nibbles {
  unsigned low : 4, high : 4;
};
struct __attribute__((packed)) Snug {
  unsigned char low : 3, high : 5;
};

struct Guest {
  friend __device__ int greet(Guest, int);
};
__device__ int greet(Guest, long) { return 1; }

struct Lease {
  int* count;
  __device__ Lease(int* count) : count(count) { ++*count; }
  __device__ ~Lease() { --*count; }
};
struct Tenant {
  int during, after;
  __device__ Tenant(int* count) : during(*Lease(count).count), after(*count) {}
};

struct Unique {
  Unique() = default;
  Unique(const Unique&) = delete;
};
struct HoldsUnique {
  Unique members[2];
};
struct HoldsConstant {
  const int value;
};
struct NeedsArgument {
  __device__ NeedsArgument(int) {}
};
template <class T> __device__ int abilities() {
  return std::is_default_constructible<T>::value + 2 * std::is_copy_constructible<T>::value +
         4 * std::is_move_constructible<T>::value + 8 * std::is_copy_assignable<T>::value;
}

__global__ void corners(Log* logs, Halves halves, Snug snug) {
  int t = threadIdx.x;
  SEE(halves.low << 8), SEE(halves.low + halves.low), SEE(sizeof(halves.high + 0)), SEE(halves.high + 0u);
  Nibbles nibbles = {1, 2};
  SEE(++nibbles.low - 9), SEE(snug.high * 10 + snug.low);
  SEE([t{t + 1}] { return t; }()), SEE([t(t + 2)] { return t; }()), SEE([&same(t)] { return ++same; }());
  SEE(greet(Guest(), t));
  int leases = t;
  Tenant tenant(&leases);
  SEE(tenant.during * 10 + tenant.after);
  SEE(abilities<HoldsUnique>()), SEE(abilities<HoldsConstant>()), SEE(abilities<Tenant>()), SEE(abilities<Halves>());
  SEE(std::is_trivial<NeedsArgument>::value + 2 * std::is_trivial<Nibbles>::value);
}
__device__ int greet(Guest, int) { return 2; }

int main() {
  Log* logs = newLogs();
  corners<<<1, threads>>>(logs, Halves{0xf0000001, -2}, Snug{5, 21}), show(logs);
}
