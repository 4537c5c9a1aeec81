// The types of a 16-bit format: see format.h.

struct __CUPBOP_ONE_RAW {
  unsigned short x;
};

struct __align__(4) __CUPBOP_TWO_RAW {
  unsigned short x, y;
};

#define __CUPBOP_CONSTRUCT_FROM(Number, asFloat) \
  __host__ __device__ __CUPBOP_ONE(Number __value) : __x((unsigned short)__CUPBOP_NARROW(asFloat)) {}
#define __CUPBOP_CONSTRUCT_FROM_WIDE(Integer, convert) \
  __CUPBOP_CONSTRUCT_FROM(Integer, __cupbop::device::oddOf(convert##_rd(__value), convert##_ru(__value)))

// Unlike a float, it saturates at the range of each integer type.
#define __CUPBOP_CONVERT_TO(Integer, convert) \
  __host__ __device__ operator Integer() const { return convert(__CUPBOP_WIDEN(__x)); }
#define __CUPBOP_CONVERT_TO_SHORT(Integer, low, high)                                             \
  __host__ __device__ operator Integer() const {                                                  \
    return (Integer)__cupbop::device::heldWithin(__float2int_rz(__CUPBOP_WIDEN(__x)), low, high); \
  }

// These are templates, so that the type stays trivially copyable.
#define __CUPBOP_VOLATILE_COPIES(Type, initialisers, assignments)                                           \
  template <class __Unused = void> __host__ __device__ Type(const volatile Type& __other) : initialisers {} \
  template <class __Unused = void> __host__ __device__ void operator=(Type __other) volatile { assignments; }
#define __CUPBOP_BOTH(a, b) a, b

struct __CUPBOP_ONE {
  __CUPBOP_ONE() = default;
  __CUPBOP_VOLATILE_COPIES(__CUPBOP_ONE, __x(__other.__x), __x = __other.__x)
  __host__ __device__ constexpr __CUPBOP_ONE(__CUPBOP_ONE_RAW __raw) : __x(__raw.x) {}
  __CUPBOP_CONSTRUCT_FROM(float, __value)
  __CUPBOP_CONSTRUCT_FROM(double, __cupbop::device::roundToOdd(__value, 0))
  __CUPBOP_CONSTRUCT_FROM(int, __cupbop::device::roundToOdd(__value, 0))
  __CUPBOP_CONSTRUCT_FROM(unsigned, __cupbop::device::roundToOdd(__value, 0))
  __CUPBOP_CONSTRUCT_FROM_WIDE(long, __ll2float)
  __CUPBOP_CONSTRUCT_FROM_WIDE(long long, __ll2float)
  __CUPBOP_CONSTRUCT_FROM_WIDE(unsigned long, __ull2float)
  __CUPBOP_CONSTRUCT_FROM_WIDE(unsigned long long, __ull2float)
  // From the other format, which may not have been declared.
  typedef void __IsFloat16;
  template <class __Other, class = typename __Other::__IsFloat16>
  __host__ __device__ explicit __CUPBOP_ONE(__Other __other) : __x((unsigned short)__CUPBOP_NARROW((float)__other)) {}

  __host__ __device__ operator float() const { return __CUPBOP_WIDEN(__x); }
  __host__ __device__ operator bool() const { return (__x & 0x7fff) != 0; }
  __CUPBOP_CONVERT_TO_SHORT(char, CHAR_MIN, CHAR_MAX)
  __CUPBOP_CONVERT_TO_SHORT(signed char, SCHAR_MIN, SCHAR_MAX)
  __CUPBOP_CONVERT_TO_SHORT(unsigned char, 0, UCHAR_MAX)
  __CUPBOP_CONVERT_TO_SHORT(short, SHRT_MIN, SHRT_MAX)
  __CUPBOP_CONVERT_TO_SHORT(unsigned short, 0, USHRT_MAX)
  __CUPBOP_CONVERT_TO(int, __float2int_rz)
  __CUPBOP_CONVERT_TO(unsigned, __float2uint_rz)
  __CUPBOP_CONVERT_TO(long, __float2ll_rz)
  __CUPBOP_CONVERT_TO(unsigned long, __float2ull_rz)
  __CUPBOP_CONVERT_TO(long long, __float2ll_rz)
  __CUPBOP_CONVERT_TO(unsigned long long, __float2ull_rz)
  __host__ __device__ operator __CUPBOP_ONE_RAW() const { return __CUPBOP_ONE_RAW{__x}; }
  __host__ __device__ operator __CUPBOP_ONE_RAW() const volatile { return __CUPBOP_ONE_RAW{__x}; }

  unsigned short __x;
};

struct __align__(4) __CUPBOP_TWO {
  __CUPBOP_TWO() = default;
  __CUPBOP_VOLATILE_COPIES(__CUPBOP_TWO, __CUPBOP_BOTH(x(__other.x), y(__other.y)), x = __other.x; y = __other.y)
  __host__ __device__ constexpr __CUPBOP_TWO(__CUPBOP_ONE __low, __CUPBOP_ONE __high) : x(__low), y(__high) {}
  __host__ __device__ constexpr __CUPBOP_TWO(__CUPBOP_TWO_RAW __raw)
      : x(__CUPBOP_ONE_RAW{__raw.x}), y(__CUPBOP_ONE_RAW{__raw.y}) {}

  __host__ __device__ operator __CUPBOP_TWO_RAW() const { return __CUPBOP_TWO_RAW{x.__x, y.__x}; }

  __CUPBOP_ONE x, y;
};
