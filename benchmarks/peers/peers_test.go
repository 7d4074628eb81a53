//go:build (linux || darwin) && (amd64 || arm64)

package main

import (
	"math/cmplx"
	"strings"
	"testing"
	"time"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/timing"
	"github.com/argand/argand/internal/testing/testenv"
)

// A contender that did less than divide would win unfairly.
func TestEveryContenderDivides(t *testing.T) {
	plain, err := compileC(t.Context())
	if err != nil {
		testenv.Missing(t, err)
	}
	naive, err := compileC(t.Context(), "-fcx-limited-range")
	if err != nil {
		testenv.Missing(t, err)
	}
	c := map[string]*cLoops{cName: plain, cNaiveName: naive}
	requireQuotients(t, fp.F32, contenders64(c))
	requireQuotients(t, fp.F64, contenders128(c))

	dst, huge := make([]complex128, 1), []complex128{1e300}
	for loops, overflows := range map[*cLoops]bool{plain: false, naive: true} {
		if err := loops.divide128(dst, huge, huge); err != nil || cmplx.IsNaN(dst[0]) != overflows {
			t.Errorf("%s gives %v for 1e300/1e300, and the error %v; only the naive formula should overflow", loops.compiler, dst[0], err)
		}
	}
}

func requireQuotients[Z number](t *testing.T, f fp.Format, contenders []contender[Z]) {
	x, y := operands[Z](kinds[0], f, 37)
	for _, c := range contenders {
		dst := make([]Z, len(x))
		if err := c.loop(dst, x, y); err != nil {
			t.Fatal(err)
		}
		for i, z := range dst {
			if miss := cmplx.Abs(complex128(z)*complex128(y[i])/complex128(x[i]) - 1); !(miss < 16*f.Float64(f.Eps())) {
				t.Fatalf("%s gives %v for %v/%v", c.name, z, x[i], y[i])
			}
		}
	}
}

func TestWithoutACompilerTheRestStillRuns(t *testing.T) {
	t.Setenv("CC", "no-such-compiler")
	var out strings.Builder
	if err := run(t.Context(), &out, settings{timing.Plan{Rounds: 1, Turn: time.Microsecond}, 8, 16}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"C is left out", "no-such-compiler", "complex64, out of cache: 16 quotients", "gonum", "any bits"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}
