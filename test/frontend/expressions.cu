// Syntax that needs symbols to be read, literals, conversions, evaluation order and control flow.
#include <cfloat>
#include <cstddef>
#include <cstring>
#include "record.h"

typedef unsigned char Byte;
struct Pair {
  int a, b;
  __device__ Pair(int a, int b) : a(a), b(b) {}
  template <int N> __device__ int f(int p) const { return N + p * a; }
};
template <bool B> __device__ int flag(int x) { return B ? x : -x; }
template <class T> struct Box { T v; };

__global__ void ambiguities(Log* logs, int v) {
  int t = threadIdx.x, a = t, b = 2, c = 3, d = 1, e = 4;
  SEE((v) + (a + b) * c);
  SEE((Byte)-a);
  SEE((v)-a);
  SEE((Byte)(a + 255) * 2);
  Pair p(a, b);
  SEE(p.f<0>(c));
  SEE(a < b && c > (d));
  SEE(b < c && e >= d);
  SEE(flag<1 && 0>(a));
  SEE(a < b, c > d);
  SEE(sizeof(Byte) * a, sizeof a * 2, sizeof(a) + sizeof(int[3]));
  Box<Box<int>> nested = {{16 >> t}};
  SEE(nested.v.v >> 1 > 2);
  a* b;
  Byte* q = (Byte*)&e;
  SEE(*q & (v)&c);
  int(w) = 7, grid[2][3] = {1, 2, 3, 4, t}, (*row)[3] = grid;
  SEE(w + row[1][1] + int(2.5f) + 1 [grid][0]);
  {
    int Byte = 10;
    SEE((Byte)-a);
  }
}

enum Plain { Low = -1, High = 5, Next };
enum Wide { Top = 0x80000000u };
enum class Small : Byte { One = 1, Many = 200 };
struct Bits {
  char tag;
  unsigned five : 5;
  int signedFour : 4;
  unsigned : 0;
  unsigned long long forty : 40;
  bool yes : 1;
};

__global__ void numbers(Log* logs) {
  int t = threadIdx.x;
  SEE(sizeof(2147483648) + sizeof(0x80000000) * 10 + sizeof('a') * 100 + sizeof(1.f) * 1000);
  SEE(-1 < 0x80000000), SEE(-1 < 2147483648), SEE(-1LL < 1u), SEE(t - 3u), SEE(t - 3ul > 0);
  SEE(010 + 0b11 + 1'000 + 0x1.8p1f + '\377' + '\x41' + '\n');
  SEE(1.00000005960464477539062500001f), SEE(1e-45f), SEE(.1 + 1.e2), SEE(DBL_MAX), SEE(FLT_EPSILON);
  SEE("a\tb" "\101"[t]), SEE(sizeof R"(\n)");
  Byte byte = 250 + t;
  short half = 32767;
  SEE(byte += 3), SEE(++half), SEE(~byte), SEE(-byte), SEE(byte << 8), SEE(byte++), SEE(byte);
  int i = 7;
  SEE(i *= 1.5), SEE(i /= -2), SEE(i %= 3), SEE(i >>= 1L), SEE(1LL << (31 + t));
  bool b = t & 2;
  SEE(b += 2), SEE(b + b), SEE(!0.5f), SEE((bool)0.25), SEE(t ? 1 : 2.5f), SEE(t ? -1 : 1u);
  SEE(16777217 + 0.f), SEE((float)(16777217 + t)), SEE(t / 2 * 1.0), SEE((unsigned)3.9e9), SEE((char)(t * 100));
  SEE(Next - t), SEE(Top - 1 - t), SEE(Low * 1u), SEE(sizeof(Small) + (int)Small::Many), SEE(Small(t) < Small::One);
  Bits bits = {'x', 30, 7};
  bits.five += t, bits.signedFour += t, bits.forty = -1, bits.yes = t;
  SEE(bits.five - 31), SEE(bits.signedFour), SEE(bits.forty), SEE(bits.yes + bits.tag), SEE(bits.five = 33), SEE(sizeof bits);
  float f = 1.5f + t;
  unsigned word;
  memcpy(&word, &f, sizeof word);
  union {
    float real;
    Byte bytes[4];
  };
  real = f;
  SEE(word), SEE(bytes[2]), SEE(abs(t - 2)), SEE(isnan(f) + 2 * isinf(f / t) + 4 * signbit(1 - f));
  int exponent;
  float whole, sine, cosine;
  sincosf(0, &sine, &cosine);
  SEE(frexp(f * t, &exponent)), SEE(exponent), SEE(modff(-f, &whole)), SEE(whole), SEE(cosine - sine);
  SEE(offsetof(Box<Box<short[4]>>, v.v[3]));
  char text[8] = "abc";
  memset(text + 1, 'z', t);
  SEE(text[2] + text[7]), SEE(&text[6] - (text + t)), SEE(*(text + 5 - 1u * t));
}

__device__ int step(int& counter) { return counter = counter * 2 + 1; }

__global__ void control(Log* logs) {
  int t = threadIdx.x, x = 1, y = 2, n = 0, a[6] = {};
  SEE(t > 1 && step(n)), SEE(t > 2 || step(n)), SEE(t & 1 ? step(n) : n--), SEE(n);
  (t & 1 ? x : y) += 10;
  SEE(x * 100 + y), SEE(x = y = t), SEE((x++, x)), SEE((++x)++);
  a[x++] = 9;
  int ordered[] = {step(n), step(n), step(n)};
  SEE(a[2] + ordered[0] - ordered[2]);
  for (int k = 0; k < 3; k++) {
    switch (t + k) {
      int late;
      case 0: n++;
      case 1:
      case 2: late = 4, n += late; break;
      default: if (k) continue;
      case 5: { n *= 2; }
    }
    SEE(n);
  }
  do {
    if (++n % 3) continue;
    n++;
  } while (n % 5);
  while (int left = 4 - y) y += left > 0 ? 1 : -1;
  if (int z = t - 1; z > 0) SEE(z);
  else if (t) SEE(-z);
again:
  n += 3;
  for (int& each : a) {
    if ((each += n) % 7 == 0) goto done;
  }
  if (n % 4) goto again;
  n = -n;
done:
  SEE(n + y + a[0]);
}

union Punned {
  float real;
  int whole;
};
struct Words {
  int each[2];
};
struct Copied {
  int* copies;
  __device__ Copied(int* copies) : copies(copies) {}
  __device__ Copied(const Copied& other) : copies(other.copies) { ++*copies; }
};

__global__ void bytes(Log* logs, Words words) {
  const unsigned masks[] = {0xffffffffu, 0x7fc00000u};
  SEE(__float_as_uint(*(const float*)&masks[0])), SEE(__float_as_uint(*(const float*)&masks[1]));
  const Punned negative = {.whole = -2};
  Punned copy = negative;
  SEE(copy.whole), SEE(__float_as_uint(__builtin_nanf("0x3fffff"))), SEE(__double_as_longlong(__builtin_nan("0x5")) & 7);
  __builtin_memset(words.each, threadIdx.x + 1, sizeof(int));
  SEE(words.each[0]);
  int copies = 1;
  Copied hidden(&copies);
  SEE([=](int hidden) { return hidden; }(3)), SEE(copies);
}

int main() {
  Log* logs = newLogs();
  ambiguities<<<1, threads>>>(logs, 9), show(logs);
  numbers<<<1, threads>>>(logs), show(logs);
  control<<<1, threads>>>(logs), show(logs);
  bytes<<<1, threads>>>(logs, Words()), show(logs);
}
