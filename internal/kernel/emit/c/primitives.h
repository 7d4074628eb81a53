// Returns the encoding of x.
ARGAND_INLINE uint$W_t f$W_bits($REAL x) {
    uint$W_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

// Returns the $REAL with this encoding.
ARGAND_INLINE $REAL f$W_from_bits(uint$W_t bits) {
    $REAL x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// Returns x, in a way that keeps the compiler from fusing the product that made it with a later sum.
ARGAND_INLINE $REAL f$W_keep($REAL x) {
#if defined(__CUDA_ARCH__)
    opaque_require_ieee();
    return __$Radd_rn(x, -0.0$F);
#elif defined(__AMDGCN__)
    __asm__("" : "+v"(x));
    return x;
#elif defined(__GNUC__) && defined(__SSE2__)
    __asm__("" : "+x"(x));
    return x;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(x));
    return x;
#else
    volatile $REAL kept = x;
    return kept;
#endif
}

// Returns x * y, rounded even where a sum follows.
ARGAND_INLINE $REAL f$W_mul($REAL x, $REAL y) {
#ifdef __CUDA_ARCH__
    return __$Rmul_rn(x, y);
#else
    return f$W_keep(x * y);
#endif
}

// Returns x without its fraction. A value out of range gives the nearest int32_t, and a NaN gives 0.
ARGAND_INLINE int32_t i32_from_f$W($REAL x) {
    if (x >= 2147483648.0$F) {
        return 2147483647;
    }
    return x > -2147483648.0$F ? (int32_t)x : x < 0 ? -2147483647 - 1 : 0;
}

// Returns the number of zeros above the highest set bit of x.
ARGAND_INLINE int32_t u$W_leading_zeros(uint$W_t x) {
#if defined(__CUDA_ARCH__)
    return __clz$LL((int$W_t)x);
#elif defined(__GNUC__)
    return x == 0 ? $W : __builtin_clz$LL(x);
#else
    int32_t zeros = $W;
    for (; x != 0; x >>= 1) {
        zeros--;
    }
    return zeros;
#endif
}

// Returns the upper half of the full product.
ARGAND_INLINE uint32_t u32_mul_high(uint32_t x, uint32_t y) {
    return (uint32_t)((uint64_t)x * y >> 32);
}

// Returns the upper half of the full product.
ARGAND_INLINE uint64_t u64_mul_high(uint64_t x, uint64_t y) {
#if defined(__CUDA_ARCH__)
    return __umul64hi(x, y);
#elif defined(__SIZEOF_INT128__)
    return (uint64_t)(__extension__(unsigned __int128)x * y >> 64);
#else
    const uint64_t half = 0xffffffff;
    const uint64_t middle = (x >> 32) * (y & half) + ((x & half) * (y & half) >> 32);
    const uint64_t other = (x & half) * (y >> 32) + (middle & half);
    return (x >> 32) * (y >> 32) + (middle >> 32) + (other >> 32);
#endif
}

// Stops a build for CUDA with --use_fast_math, --ftz=true, --prec-div=false or --prec-sqrt=false. No macro tells of those.
ARGAND_INLINE void opaque_require_ieee(void) {
#if defined(__CUDA_ARCH__) && (defined(__NVCC__) || defined(__CUDACC_RTC__))
    if (__nvvm_reflect("__CUDA_FTZ") || !__nvvm_reflect("__CUDA_PREC_DIV") || !__nvvm_reflect("__CUDA_PREC_SQRT")) {
        asm volatile("Argand_needs_IEEE_754_arithmetic_and_not_fast_math;");
    }
#endif
}
