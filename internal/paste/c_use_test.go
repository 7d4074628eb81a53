//go:build !js

package paste_test

import (
	"strings"
	"testing"

	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/testing/ctest"
)

func expectOutput(t *testing.T, command, header, program, want string) {
	t.Helper()
	if got := string(ctest.Output(t, command, header, program, nil)); got != want {
		t.Errorf("%s: the program prints\n%s\nand not\n%s", command, got, want)
	}
}

func TestCPlusPlusTakesAnyComplexType(t *testing.T) {
	t.Parallel()
	const program = `#include <complex>
#include <cstdio>
extern "C" { // as a library's own header would
#include "argand.h"
}

struct View { // which cannot be made from its parts
	const double *parts;
	const double &real() const { return parts[0]; }
	const double &imag() const { return parts[1]; }
};

int main() {
	const std::complex<double> z(1e308, 1e308), q = argand_cdiv(z, std::conj(z));
	const std::complex<float> r = argand_cdivf(std::complex<float>(-5, 10), argand_cfloat{3, 4});
	const double parts[] = {3, 4};
	const argand_cdouble s = argand_real_cdiv(25, View{parts}), braced = argand_cdiv({-5, 10}, {3, 4});
	std::printf("%g %g, %g %g, ", q.real(), q.imag(), (double)r.real(), (double)r.imag());
	std::printf("%g %g, %g %g, %g", s.re, s.im, braced.re, braced.im, argand_cabs(View{parts}));
	const std::complex<double> overBraces = argand_cdiv(std::complex<double>(-5, 10), {3, 4});
	std::printf(", %g %g", overBraces.real(), argand_cdiv({-5, 10}, std::complex<double>(3, 4)).im);
}`
	header := source(t, paste.C, paste.Options{}, "cdiv", "real_cdiv", "cabs")
	for _, compiler := range []string{"g++", "clang++"} {
		expectOutput(t, compiler+" -std=c++11 "+ctest.Strict, header, program, "0 1, 1 2, 3 -4, 1 2, 5, 1 2")
	}
}

// The square of 1 + 2^−30 loses its last bit, 2^−60, unless it is fused with the sum that takes the rest away.
func TestNothingIsFusedAcrossACall(t *testing.T) {
	t.Parallel()
	const program = `#include <stdio.h>
#include "argand.h"

int main(void) {
	volatile double x = 1 + 0x1p-30, rest = 1 + 0x1p-29;
	printf("%g %g", argand_sub(x * x, rest), argand_mul(x, x) - rest);
}`
	for _, compiler := range []string{"gcc", "clang"} {
		expectOutput(t, compiler+optimised, source(t, paste.C, paste.Options{}, "sub", "mul"), program, "0 0")
	}
}

// A compiler that sees a value added to itself doubles it instead, and a fused product does not overflow as the sum does.
func TestNoSumBecomesAFusedProduct(t *testing.T) {
	t.Parallel()
	const program = `#include <stdio.h>
#include "argand.h"

volatile double huge = 1e308;
#define Z ((argand_cdouble){huge, huge})
#define W ((argand_cdouble){-huge, -huge})

int main(void) {
	printf("%g %g %g ", argand_f(huge, -huge), argand_g(Z, W).re, argand_h(Z, W).im);
	printf("%g %g %g", argand_k(Z, W).re, argand_m(huge, -huge).re, argand_n(huge, -huge).re);
}`
	header := source(t, paste.C, paste.Options{Real: []string{"x", "y"}}, "f(x, y) = x - (-x) + y", "g(z, w) = z + conj(z) + w",
		"h(z, w) = z - conj(z) + w", "k(z, w) = z + z + w", "m(x, y) = complex(x, y) + x + y", "n(x, y) = x - complex(-x, y) + y")
	for _, compiler := range []string{"gcc", "clang"} {
		expectOutput(t, compiler+optimised, header, program, "inf inf inf inf inf inf")
	}
}

func TestFastMathIsRefused(t *testing.T) {
	t.Parallel()
	header := source(t, paste.C, paste.Options{}, "add")
	for _, command := range []string{
		"gcc -ffast-math", "gcc -Ofast", "gcc -ffinite-math-only", "gcc -funsafe-math-optimizations", "gcc -fno-signed-zeros", "gcc -freciprocal-math",
		"gcc -ffast-math -fno-finite-math-only", "g++ -ffast-math", "clang -ffast-math", "clang++ -Ofast", "clang -ffinite-math-only",
		"clang -O2 -ffast-math -fno-finite-math-only", "clang -O0 -funsafe-math-optimizations", "clang++ -O2 -fno-signed-zeros",
		"clang -O3 -freciprocal-math", "clang -O2 -fno-honor-nans", "clang -O2 -fno-honor-infinities",
	} {
		if _, err := ctest.Compile(t, command+" -c", header, `#include "argand.h"`); err == nil || !strings.Contains(err.Error(), "Argand needs IEEE 754") {
			t.Errorf("%s: got %v", command, err)
		}
	}
}

func TestConstantsInFloatAreRefused(t *testing.T) {
	t.Parallel()
	_, err := ctest.Compile(t, "gcc -fsingle-precision-constant -c", source(t, paste.C, paste.Options{}, "exp"), `#include "argand.h"`)
	if err == nil || !strings.Contains(err.Error(), "Argand_needs_IEEE_754_constants") {
		t.Errorf("got %v", err)
	}
}

func TestASecondHeaderOfOnePrefixSaysWhatToDo(t *testing.T) {
	t.Parallel()
	both := source(t, paste.C, paste.Options{}, "cadd") + source(t, paste.C, paste.Options{}, "csub")
	if _, err := ctest.Compile(t, "gcc -c -Wfatal-errors", both, `#include "argand.h"`); err == nil || !strings.Contains(err.Error(), "a prefix of its own") {
		t.Errorf("got %v", err)
	}
}

func TestAnyNamesGiveValidC(t *testing.T) {
	t.Parallel()
	header := source(t, paste.C, paste.Options{Real: []string{"_", "zRe", "errno"}},
		"φ(int, __x, _, α, I, errno) = class = int + 2*__x; fma = class - _; EOF = fma + α; _ < 9 ? EOF*I + errno : 1/0",
		"__f(z, zRe, z_re, z_type, Z, unread) = z + zRe + z_re + z_type + Z", "Nodes() = 2")
	other := source(t, paste.C, paste.Options{Prefix: "my"}, "cadd")
	const program = `#include <errno.h>
#include <stdio.h>
#ifndef __cplusplus
#include <complex.h>
#endif
#include "argand.h"
#include "argand.h"

int main(void) {
	const argand_cdouble z = {1, 2}, w = {3, 0};
	const argand_cdouble r = argand___f(argand_u3c6(z, z, 1, w, w, 1), argand_Nodes(), w, w, w, z);
	const my_cdouble one = {1, 0};
	printf("%g %g %g", r.re, r.im, my_cadd(one, one).re);
}`
	for _, compiler := range []string{"gcc", "clang++"} {
		expectOutput(t, compiler+" "+ctest.Strict, header+other, program, "27 18 2")
	}
}
