// The loops that a C programmer would write. With -fcx-limited-range they are the naive formula, vectorised.
#include <complex.h>
#include <stddef.h>

void divide64(float complex *restrict dst, const float complex *restrict x, const float complex *restrict y, size_t n) {
	for (size_t i = 0; i < n; i++)
		dst[i] = x[i] / y[i];
}

void divide128(double complex *restrict dst, const double complex *restrict x, const double complex *restrict y, size_t n) {
	for (size_t i = 0; i < n; i++)
		dst[i] = x[i] / y[i];
}
