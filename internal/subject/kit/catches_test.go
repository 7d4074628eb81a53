//go:build !js

package kit

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/testing/mpfr"
)

// grossErrors counts the rows in a region at which a complex function has lost half the digits of a part.
func grossErrors(t *testing.T, f *formula.Formula, name string, in [][]uint64, within func(x, y float64) bool) (count int) {
	c, err := f.Under(formula.Way{}, kernel.Arithmetic{})
	if err != nil {
		t.Fatal(err)
	}
	program, err := column.Compile(c.Library, c.Kernel, kernel.Target{Format: fp.F64})
	if err != nil {
		t.Fatal(err)
	}
	out := column.New(2, len(in[0]))
	program.NewRunner().Run(in, out)
	for i := range in[0] {
		if x, y := math.Float64frombits(in[0][i]), math.Float64frombits(in[1][i]); within(math.Abs(x), math.Abs(y)) {
			re, im := mpfr.Complex(name, complex(x, y))
			if !fp.F64.Within(out[0][i], re.Bits(fp.F64), 1<<26) || !fp.F64.Within(out[1][i], im.Bits(fp.F64), 1<<26) {
				count++
			}
		}
	}
	return count
}

func TestTheKitCatchesWhatRandomArgumentsMiss(t *testing.T) {
	mpfr.Require(t)
	const count = 1000
	random, gaussian := rand.New(rand.NewPCG(1, 1)), column.New(2, count)
	for i := range count {
		gaussian[0][i], gaussian[1][i] = math.Float64bits(random.NormFloat64()), math.Float64bits(random.NormFloat64())
	}
	// The regions also keep MPC from parts so far apart that it would take seconds.
	mild := func(x, y float64) bool { return min(x, y) > 1e-30 && max(x, y) < 10 }
	for _, test := range []struct {
		why, name string
		within    func(x, y float64) bool
	}{
		{"the modulus rounds to nearly 1", "log", func(x, y float64) bool { return mild(x, y) && math.Abs(math.Hypot(x, y)-1) < 0.5 }},
		{"1 + z rounds", "log1p", mild},
		{"e^z rounds to nearly 1", "expm1", mild},
		{"r − x cancels beside the axis", "sqrt", mild},
		{"1 − z² cancels", "acos", mild},
		{"e^x alone overflows", "exp", func(x, y float64) bool { return x < 720 && y > 1e-30 && y < 10 }},
	} {
		ours := find(t, "c"+test.name)
		hard := Arguments(ours, fp.F64, 0, count)
		caught, byChance := grossErrors(t, ours.Textbook(), test.name, hard, test.within), grossErrors(t, ours.Textbook(), test.name, gaussian, test.within)
		if wrong := grossErrors(t, ours, test.name, hard, test.within); caught < 3 || byChance > 0 || wrong > 0 {
			t.Errorf("%s, where %s: the textbook form fails at %d hard arguments and %d random ones, and Argand's at %d", test.name, test.why, caught, byChance, wrong)
		}
	}
}
