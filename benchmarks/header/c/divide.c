// Times loops of Argand's division beside the compiler's own, in turns, and prints a row for each type:
// its name, and the medians of the two times and of their ratio.
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "argand.h"

enum { length = 4096, repeats = 20, rounds = 101 };

// A normal variate, by Box and Muller's method.
static double normal(void) { return sqrt(-2 * log(1 - drand48())) * cos(2 * M_PI * drand48()); }

static double nanoseconds(void (*loop)(void)) {
	struct timespec start, end;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
	for (int i = 0; i < repeats; i++) {
		loop();
		__asm__ volatile("" ::: "memory");
	}
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
	return (1e9 * (end.tv_sec - start.tv_sec) + (end.tv_nsec - start.tv_nsec)) / (repeats * length);
}

static int ascending(const void *x, const void *y) {
	const double a = *(const double *)x, b = *(const double *)y;
	return (a > b) - (a < b);
}

static double median(double *values) {
	qsort(values, rounds, sizeof *values, ascending);
	return values[rounds / 2];
}

static void race(const char *name, void (*argand)(void), void (*own)(void)) {
	double ours[rounds], theirs[rounds], ratios[rounds];
	for (int i = 0; i < rounds; i++) {
		ours[i] = nanoseconds(argand);
		theirs[i] = nanoseconds(own);
		ratios[i] = theirs[i] / ours[i];
	}
	printf("%s %g %g %g\n", name, median(ours), median(theirs), median(ratios));
}

// Both loops use the same memory. It is not static, so that neither can be dropped.
#define LOOPS(real, divide) \
	union { real parts[2 * length]; real complex own[length]; argand_c##real ours[length]; } real##s[3]; \
	__attribute__((noinline)) static void own_##real(void) { \
		for (int i = 0; i < length; i++) real##s[0].own[i] = real##s[1].own[i] / real##s[2].own[i]; \
	} \
	__attribute__((noinline)) static void our_##real(void) { \
		for (int i = 0; i < length; i++) real##s[0].ours[i] = divide(real##s[1].ours[i], real##s[2].ours[i]); \
	}

LOOPS(float, argand_cdivf)
LOOPS(double, argand_cdiv)

int main(void) {
	for (int operand = 1; operand <= 2; operand++) {
		for (int i = 0; i < 2 * length; i++) {
			floats[operand].parts[i] = doubles[operand].parts[i] = normal();
		}
	}
	race("argand_cdivf", our_float, own_float);
	race("argand_cdiv", our_double, own_double);
}
