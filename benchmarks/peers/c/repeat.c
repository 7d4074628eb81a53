// This is built into each library. A call from Go into C takes about 100 ns, which a C program would not spend, so the runs
// that are timed together share one.
#include <stddef.h>

void repeat(size_t runs, void loop(void *, void *, void *, size_t, void *), void *dst, void *x, void *y, size_t n, void *f) {
	while (runs--)
		loop(dst, x, y, n, f);
}
