// Loops that apply a function of AVX2 vectors, such as one of SLEEF's, to arrays. Each array has room for its last vector.
#include <immintrin.h>
#include <stddef.h>

void float32_1(float *dst, const float *x, const float *y, size_t n, __m256 f(__m256)) {
	for (size_t i = 0; i < n; i += 8)
		_mm256_storeu_ps(dst + i, f(_mm256_loadu_ps(x + i)));
}

void float32_2(float *dst, const float *x, const float *y, size_t n, __m256 f(__m256, __m256)) {
	for (size_t i = 0; i < n; i += 8)
		_mm256_storeu_ps(dst + i, f(_mm256_loadu_ps(x + i), _mm256_loadu_ps(y + i)));
}

void float64_1(double *dst, const double *x, const double *y, size_t n, __m256d f(__m256d)) {
	for (size_t i = 0; i < n; i += 4)
		_mm256_storeu_pd(dst + i, f(_mm256_loadu_pd(x + i)));
}

void float64_2(double *dst, const double *x, const double *y, size_t n, __m256d f(__m256d, __m256d)) {
	for (size_t i = 0; i < n; i += 4)
		_mm256_storeu_pd(dst + i, f(_mm256_loadu_pd(x + i), _mm256_loadu_pd(y + i)));
}
