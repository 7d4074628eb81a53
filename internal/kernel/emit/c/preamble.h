#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST)
#error "Argand needs IEEE 754 arithmetic. Compile and link without -ffast-math, -Ofast or their parts."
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
// No macro tells of -fsingle-precision-constant, which would round every constant to a float.
typedef char Argand_needs_IEEE_754_constants_in_double[sizeof 0.1 == sizeof(double) ? 1 : -1];
#if defined(__CUDA_ARCH__) && (defined(__NVCC__) || defined(__CUDACC_RTC__))
extern "C" __device__ int __nvvm_reflect(const char *);
#endif

// Clang has no macro for the parts of -ffast-math. Most of them make this pragma an error, on the targets that have it.
#if defined(__clang__) && !defined(__NVCC__) && !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(except, on, push) // Argand needs IEEE 754 arithmetic, and no part of -ffast-math.
#pragma float_control(pop)
#pragma clang diagnostic pop

// The rest let the optimiser take one of these terms for a constant.
#if __has_attribute(error)
__attribute__((error("Argand needs IEEE 754 arithmetic. Compile and link without the parts of -ffast-math.")))
#endif
void Argand_needs_IEEE_754_arithmetic(void);

__attribute__((used)) static void Argand_checks_the_arithmetic(double x) {
    const double values[] = {x, x + 0.0, x / 3.0, x * (1.0 / 3.0)};
    uint64_t bits[4];
    memcpy(bits, values, sizeof bits);
    if (__builtin_constant_p((x + 1.0) - x) || __builtin_constant_p(bits[0] ^ bits[1]) ||
        __builtin_constant_p(bits[2] ^ bits[3]) || __builtin_constant_p(x <= x) ||
        __builtin_constant_p(fabs(x) * 2.0 == __builtin_inf())) {
        Argand_needs_IEEE_754_arithmetic();
    }
}
#endif
#endif
