//go:build !race

package formula

import (
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

// The race detector empties pools at random, so this cannot run under it.
func TestEvalAllocatesNothing(t *testing.T) {
	for text, length := range map[string]int{"x < 0 ? erf(x) : d/(e*d + 0.1)": 1000, "d + e*x": 1 << 17} {
		f, d, e := must(Compile(text)), make([]complex128, length), make([]complex128, length)
		x := float64(length) / 3
		var err error
		if count := testenv.Allocations(func() { err = f.Eval(d, d, e, x) }); count != 0 || err != nil {
			t.Errorf("%s on %d elements allocates %d times, want none; the error is %v", text, length, count, err)
		}
	}
}
