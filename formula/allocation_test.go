//go:build !race

package formula

import "testing"

// The race detector empties pools at random, so this cannot run under it.
func TestEvalAllocatesNothing(t *testing.T) {
	f, d, e := must(Compile("x < 0 ? erf(x) : d/(e*d + 0.1)")), make([]complex128, 1000), make([]complex128, 1000)
	x := float64(len(d)) / 3
	if count := testing.AllocsPerRun(5, func() { _ = f.Eval(d, d, e, x) }); count != 0 {
		t.Errorf("a call allocates %v times, want none", count)
	}
}
