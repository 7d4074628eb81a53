#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST)
#error "Argand needs IEEE 754 arithmetic. Compile the file that includes this header without -ffast-math, -Ofast or their parts."
#endif
#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16
#error "Argand needs each operation to round to its own type. On 32-bit x86, compile with -msse2 -mfpmath=sse."
#endif

#ifdef __CUDACC_RTC__ // which has no standard headers
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
#else
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#endif
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#ifndef ARGAND_INLINE
#if defined(__CUDACC__) || defined(__HIP__)
#define ARGAND_ANYWHERE __host__ __device__
#else
#define ARGAND_ANYWHERE
#endif
#if defined(__GNUC__) || defined(__CUDACC_RTC__)
#define ARGAND_INLINE static inline ARGAND_ANYWHERE __attribute__((unused))
#define ARGAND_LARGE static ARGAND_ANYWHERE __attribute__((unused, noinline))
#else
#define ARGAND_INLINE static inline ARGAND_ANYWHERE
#define ARGAND_LARGE ARGAND_INLINE
#endif
#ifdef __cplusplus
#define ARGAND_NEW(type) type
#else
#define ARGAND_NEW(type) (type)
#endif
#if defined(__CUDA_ARCH__) && (defined(__NVCC__) || defined(__CUDACC_RTC__))
extern "C" __device__ int __nvvm_reflect(const char *);
#endif
#endif

// Clang has no macro for some parts of -ffast-math, so they are turned off here.
#if defined(__clang__) && !defined(__NVCC__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(precise, on, push)
#endif
