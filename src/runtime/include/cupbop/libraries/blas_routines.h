/* The routines that cuBLAS shares with the reference BLAS. This one table declares and defines them, for the present
   API and for the legacy one. Whoever includes it first defines:

     __CUPBOP_ROUTINE(name, fortran, (parameters), arguments...)           one that only changes device memory
     __CUPBOP_BLAS_FUNCTION(name, fortran, Result, (parameters), arguments...) one that gives a number
     __CUPBOP_ROTATION(name, fortran, (parameters), arguments...)          one whose pointers may be to the host
     __CUPBOP_TRMM(P, p, T)                                                trmm, whose parameters differ between the
   APIs
     __CUPBOP_SCALAR(T), __CUPBOP_CHOICE(Enum)                             how scalars and options are passed

   The arguments are those of the Fortran routine, each with its rule: see libraries/cublas/call.h. Parameters have
   reserved names, since a program may have macros called `n` or `alpha`. */

/* clang-format off */
#define __CUPBOP_OP __CUPBOP_CHOICE(cublasOperation_t)
#define __CUPBOP_FILL __CUPBOP_CHOICE(cublasFillMode_t) __fill
#define __CUPBOP_SIDE __CUPBOP_CHOICE(cublasSideMode_t) __side
#define __CUPBOP_TRIANGLE __CUPBOP_FILL, __CUPBOP_OP __op, __CUPBOP_CHOICE(cublasDiagType_t) __diagonal
#define __CUPBOP_ALPHA(T) __CUPBOP_SCALAR(T) __alpha
#define __CUPBOP_BETA(T) __CUPBOP_SCALAR(T) __beta
#define __CUPBOP_X(T) T* __x, int __incx
#define __CUPBOP_Y(T) T* __y, int __incy
#define __CUPBOP_A(T) T* __a, int __lda
#define __CUPBOP_B(T) T* __b, int __ldb
#define __CUPBOP_C(T) T* __c, int __ldc
#define __CUPBOP_TRIANGLE_ARGUMENTS fill(__fill), op(__op), diagonal(__diagonal)

/* The shapes that several routines have */

#define __CUPBOP_DOT(P, p, T, name) \
  __CUPBOP_BLAS_FUNCTION(P##name, p##name, T, (int __n, __CUPBOP_X(const T), __CUPBOP_Y(const T)), __n, terms(__x), __incx, __y, __incy)
#define __CUPBOP_MEASURE(name, fortran, Result, T, rule) \
  __CUPBOP_BLAS_FUNCTION(name, fortran, Result, (int __n, __CUPBOP_X(const T)), __incx > 0 ? __n : 0, rule(__x), __incx)
#define __CUPBOP_SCAL(name, fortran, T, Factor) \
  __CUPBOP_ROUTINE(name, fortran, (int __n, __CUPBOP_ALPHA(Factor), __CUPBOP_X(T)), __n, scalar(__alpha), __x, __incx)
#define __CUPBOP_ROT(name, fortran, T, R, Sine) \
  __CUPBOP_ROUTINE(name, fortran, (int __n, __CUPBOP_X(T), __CUPBOP_Y(T), __CUPBOP_SCALAR(R) __cosine, __CUPBOP_SCALAR(Sine) __sine), \
                   __n, __x, __incx, __y, __incy, scalar(__cosine), scalar(__sine))
#define __CUPBOP_PRODUCT_TAIL(T) __CUPBOP_X(const T), __CUPBOP_BETA(T), __CUPBOP_Y(T)
#define __CUPBOP_PRODUCT_TAIL_ARGUMENTS __x, step(__incx), scalar(__beta), __y, step(__incy)
#define __CUPBOP_SYMV(P, p, T, name) \
  __CUPBOP_ROUTINE(P##name, p##name, (__CUPBOP_FILL, int __n, __CUPBOP_ALPHA(T), __CUPBOP_A(const T), __CUPBOP_PRODUCT_TAIL(T)), \
                   fill(__fill), size(__n), scalar(__alpha), __a, lead(__lda, __n), __CUPBOP_PRODUCT_TAIL_ARGUMENTS)
#define __CUPBOP_GER(P, p, T, name) \
  __CUPBOP_ROUTINE(P##name, p##name, (int __m, int __n, __CUPBOP_ALPHA(T), __CUPBOP_X(const T), __CUPBOP_Y(const T), __CUPBOP_A(T)), \
                   size(__m), size(__n), scalar(__alpha), __x, step(__incx), __y, step(__incy), __a, lead(__lda, __m))
#define __CUPBOP_TRIANGULAR(P, p, T, action) \
  __CUPBOP_ROUTINE(P##tr##action, p##tr##action, (__CUPBOP_TRIANGLE, int __n, __CUPBOP_A(const T), __CUPBOP_X(T)), \
                   __CUPBOP_TRIANGLE_ARGUMENTS, size(__n), __a, lead(__lda, __n), __x, step(__incx)) \
  __CUPBOP_ROUTINE(P##tb##action, p##tb##action, (__CUPBOP_TRIANGLE, int __n, int __k, __CUPBOP_A(const T), __CUPBOP_X(T)), \
                   __CUPBOP_TRIANGLE_ARGUMENTS, size(__n), size(__k), __a, lead(__lda, __k + 1), __x, step(__incx)) \
  __CUPBOP_ROUTINE(P##tp##action, p##tp##action, (__CUPBOP_TRIANGLE, int __n, const T* __a, __CUPBOP_X(T)), \
                   __CUPBOP_TRIANGLE_ARGUMENTS, size(__n), __a, __x, step(__incx))

/* `kind` is sy or he, `ops` has the letters of the operations that it allows, and R is the type of its real scalars. */
#define __CUPBOP_SYMMETRIC_3(P, p, T, R, kind, ops) \
  __CUPBOP_ROUTINE(P##kind##mm, p##kind##mm, \
                   (__CUPBOP_SIDE, __CUPBOP_FILL, int __m, int __n, __CUPBOP_ALPHA(T), __CUPBOP_A(const T), __CUPBOP_B(const T), __CUPBOP_BETA(T), __CUPBOP_C(T)), \
                   side(__side), fill(__fill), size(__m), size(__n), scalar(__alpha), __a, lead(__lda, order(__side, __m, __n)), \
                   __b, lead(__ldb, __m), scalar(__beta), __c, lead(__ldc, __m)) \
  __CUPBOP_ROUTINE(P##kind##rk, p##kind##rk, \
                   (__CUPBOP_FILL, __CUPBOP_OP __op, int __n, int __k, __CUPBOP_ALPHA(R), __CUPBOP_A(const T), __CUPBOP_BETA(R), __CUPBOP_C(T)), \
                   fill(__fill), among(op(__op), ops), size(__n), size(__k), scalar(__alpha), __a, lead(__lda, rows(__op, __n, __k)), \
                   scalar(__beta), __c, lead(__ldc, __n)) \
  __CUPBOP_ROUTINE(P##kind##r2k, p##kind##r2k, \
                   (__CUPBOP_FILL, __CUPBOP_OP __op, int __n, int __k, __CUPBOP_ALPHA(T), __CUPBOP_A(const T), __CUPBOP_B(const T), __CUPBOP_BETA(R), __CUPBOP_C(T)), \
                   fill(__fill), among(op(__op), ops), size(__n), size(__k), scalar(__alpha), __a, lead(__lda, rows(__op, __n, __k)), \
                   __b, lead(__ldb, rows(__op, __n, __k)), scalar(__beta), __c, lead(__ldc, __n))

/* `full` is sy or he, and `letter` is its first letter. */
#define __CUPBOP_SYMMETRIC_2(P, p, T, R, full, letter) \
  __CUPBOP_SYMV(P, p, T, full##mv) \
  __CUPBOP_ROUTINE(P##letter##bmv, p##letter##bmv, (__CUPBOP_FILL, int __n, int __k, __CUPBOP_ALPHA(T), __CUPBOP_A(const T), __CUPBOP_PRODUCT_TAIL(T)), \
                   fill(__fill), size(__n), size(__k), scalar(__alpha), __a, lead(__lda, __k + 1), __CUPBOP_PRODUCT_TAIL_ARGUMENTS) \
  __CUPBOP_ROUTINE(P##letter##pmv, p##letter##pmv, (__CUPBOP_FILL, int __n, __CUPBOP_ALPHA(T), const T* __a, __CUPBOP_PRODUCT_TAIL(T)), \
                   fill(__fill), size(__n), scalar(__alpha), __a, __CUPBOP_PRODUCT_TAIL_ARGUMENTS) \
  __CUPBOP_ROUTINE(P##full##r, p##full##r, (__CUPBOP_FILL, int __n, __CUPBOP_ALPHA(R), __CUPBOP_X(const T), __CUPBOP_A(T)), \
                   fill(__fill), size(__n), scalar(__alpha), __x, step(__incx), __a, lead(__lda, __n)) \
  __CUPBOP_ROUTINE(P##letter##pr, p##letter##pr, (__CUPBOP_FILL, int __n, __CUPBOP_ALPHA(R), __CUPBOP_X(const T), T* __a), \
                   fill(__fill), size(__n), scalar(__alpha), __x, step(__incx), __a) \
  __CUPBOP_ROUTINE(P##full##r2, p##full##r2, (__CUPBOP_FILL, int __n, __CUPBOP_ALPHA(T), __CUPBOP_X(const T), __CUPBOP_Y(const T), __CUPBOP_A(T)), \
                   fill(__fill), size(__n), scalar(__alpha), __x, step(__incx), __y, step(__incy), __a, lead(__lda, __n)) \
  __CUPBOP_ROUTINE(P##letter##pr2, p##letter##pr2, (__CUPBOP_FILL, int __n, __CUPBOP_ALPHA(T), __CUPBOP_X(const T), __CUPBOP_Y(const T), T* __a), \
                   fill(__fill), size(__n), scalar(__alpha), __x, step(__incx), __y, step(__incy), __a)

/* The routines of each type. P is the type's letter in cuBLAS, and p its letter in Fortran. */

#define __CUPBOP_OF_ANY_TYPE(P, p, T, R) \
  __CUPBOP_MEASURE(I##p##amax, i##p##amax, int, T, Argument) \
  __CUPBOP_MEASURE(I##p##amin, i##p##amin, int, T, Argument) \
  __CUPBOP_SCAL(P##scal, p##scal, T, T) \
  __CUPBOP_ROT(P##rot, p##rot, T, R, T) \
  __CUPBOP_ROTATION(P##rotg, p##rotg, (T* __a, T* __b, R* __cosine, T* __sine), __a, __b, __cosine, __sine) \
  __CUPBOP_ROUTINE(P##axpy, p##axpy, (int __n, __CUPBOP_ALPHA(T), __CUPBOP_X(const T), __CUPBOP_Y(T)), \
                   __n, scalar(__alpha), __x, __incx, __y, __incy) \
  __CUPBOP_ROUTINE(P##copy, p##copy, (int __n, __CUPBOP_X(const T), __CUPBOP_Y(T)), __n, __x, __incx, __y, __incy) \
  __CUPBOP_ROUTINE(P##swap, p##swap, (int __n, __CUPBOP_X(T), __CUPBOP_Y(T)), __n, __x, __incx, __y, __incy) \
  __CUPBOP_ROUTINE(P##gemv, p##gemv, (__CUPBOP_OP __op, int __m, int __n, __CUPBOP_ALPHA(T), __CUPBOP_A(const T), __CUPBOP_PRODUCT_TAIL(T)), \
                   op(__op), size(__m), size(__n), scalar(__alpha), columns(__a), lead(__lda, __m), __CUPBOP_PRODUCT_TAIL_ARGUMENTS) \
  __CUPBOP_ROUTINE(P##gbmv, p##gbmv, \
                   (__CUPBOP_OP __op, int __m, int __n, int __below, int __above, __CUPBOP_ALPHA(T), __CUPBOP_A(const T), __CUPBOP_PRODUCT_TAIL(T)), \
                   op(__op), size(__m), size(__n), size(__below), size(__above), scalar(__alpha), __a, lead(__lda, __below + __above + 1), \
                   __CUPBOP_PRODUCT_TAIL_ARGUMENTS) \
  __CUPBOP_TRIANGULAR(P, p, T, mv) \
  __CUPBOP_TRIANGULAR(P, p, T, sv) \
  __CUPBOP_TRMM(P, p, T) \
  __CUPBOP_ROUTINE(P##gemm, p##gemm, \
                   (__CUPBOP_OP __opA, __CUPBOP_OP __opB, int __m, int __n, int __k, __CUPBOP_ALPHA(T), __CUPBOP_A(const T), __CUPBOP_B(const T), __CUPBOP_BETA(T), __CUPBOP_C(T)), \
                   op(__opA), op(__opB), size(__m), size(__n), size(__k), scalar(__alpha), __a, lead(__lda, rows(__opA, __m, __k)), \
                   __b, lead(__ldb, rows(__opB, __k, __n)), scalar(__beta), __c, lead(__ldc, __m)) \
  __CUPBOP_ROUTINE(P##trsm, p##trsm, (__CUPBOP_SIDE, __CUPBOP_TRIANGLE, int __m, int __n, __CUPBOP_ALPHA(T), __CUPBOP_A(const T), __CUPBOP_B(T)), \
                   side(__side), __CUPBOP_TRIANGLE_ARGUMENTS, size(__m), size(__n), scalar(__alpha), \
                   __a, lead(__lda, order(__side, __m, __n)), __b, lead(__ldb, __m))

#define __CUPBOP_OF_REAL_TYPE(P, p, T) \
  __CUPBOP_OF_ANY_TYPE(P, p, T, T) \
  __CUPBOP_MEASURE(P##asum, p##asum, T, T, terms) \
  __CUPBOP_MEASURE(P##nrm2, p##nrm2, T, T, Argument) \
  __CUPBOP_DOT(P, p, T, dot) \
  __CUPBOP_ROTATION(P##rotm, p##rotm, (int __n, __CUPBOP_X(T), __CUPBOP_Y(T), const T* __matrix), __n, __x, __incx, __y, __incy, __matrix) \
  __CUPBOP_ROTATION(P##rotmg, p##rotmg, (T* __d1, T* __d2, T* __x, const T* __y, T* __matrix), __d1, __d2, __x, __y, __matrix) \
  __CUPBOP_GER(P, p, T, ger) \
  __CUPBOP_SYMMETRIC_2(P, p, T, T, sy, s) \
  __CUPBOP_SYMMETRIC_3(P, p, T, T, sy, "NTC")

/* Q and q are the letters of its real type R. */
#define __CUPBOP_OF_COMPLEX_TYPE(P, p, T, Q, q, R) \
  __CUPBOP_OF_ANY_TYPE(P, p, T, R) \
  __CUPBOP_MEASURE(Q##p##asum, q##p##asum, R, T, terms) \
  __CUPBOP_MEASURE(Q##p##nrm2, q##p##nrm2, R, T, Argument) \
  __CUPBOP_DOT(P, p, T, dotu) \
  __CUPBOP_DOT(P, p, T, dotc) \
  __CUPBOP_SCAL(P##q##scal, p##q##scal, T, R) \
  __CUPBOP_ROT(P##q##rot, p##q##rot, T, R, R) \
  __CUPBOP_GER(P, p, T, geru) \
  __CUPBOP_GER(P, p, T, gerc) \
  __CUPBOP_SYMV(P, p, T, symv) \
  __CUPBOP_SYMMETRIC_2(P, p, T, R, he, h) \
  __CUPBOP_SYMMETRIC_3(P, p, T, T, sy, "NT") \
  __CUPBOP_SYMMETRIC_3(P, p, T, R, he, "NC")

/* A macro's arguments are expanded before they are passed on, so these names must not be the program's macros. */
#pragma push_macro("S")
#pragma push_macro("D")
#pragma push_macro("C")
#pragma push_macro("Z")
#pragma push_macro("s")
#pragma push_macro("d")
#pragma push_macro("c")
#pragma push_macro("z")
#undef S
#undef D
#undef C
#undef Z
#undef s
#undef d
#undef c
#undef z

__CUPBOP_OF_REAL_TYPE(S, s, float)
__CUPBOP_OF_REAL_TYPE(D, d, double)
__CUPBOP_OF_COMPLEX_TYPE(C, c, cuComplex, S, s, float)
__CUPBOP_OF_COMPLEX_TYPE(Z, z, cuDoubleComplex, D, d, double)

#pragma pop_macro("S")
#pragma pop_macro("D")
#pragma pop_macro("C")
#pragma pop_macro("Z")
#pragma pop_macro("s")
#pragma pop_macro("d")
#pragma pop_macro("c")
#pragma pop_macro("z")

#undef __CUPBOP_ROUTINE
#undef __CUPBOP_BLAS_FUNCTION
#undef __CUPBOP_ROTATION
#undef __CUPBOP_TRMM
#undef __CUPBOP_SCALAR
#undef __CUPBOP_CHOICE
