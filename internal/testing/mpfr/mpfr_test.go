//go:build !js

package mpfr

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/fp"
)

// The processor's own products and quotients are correctly rounded, through overflow and underflow.
func TestRoundingMatchesTheProcessor(t *testing.T) {
	Require(t)
	random := rand.New(rand.NewPCG(1, 2))
	check := func(f fp.Format, name string, x, y, want float64) {
		if got := Real(name, x, y).Round(f); math.Float64bits(got) != math.Float64bits(want) && !math.IsNaN(got+want) {
			t.Errorf("%v %s(%x, %x) = %x, want %x", f, name, x, y, got, want)
		}
	}
	for range 3000 {
		x, y := math.Float64frombits(random.Uint64()), math.Float64frombits(random.Uint64())
		check(fp.F64, "mul", x, y, x*y)
		check(fp.F64, "div", x, y, x/y)
		a, b := math.Float32frombits(random.Uint32()), math.Float32frombits(random.Uint32())
		check(fp.F32, "mul", float64(a), float64(b), float64(a*b))
		check(fp.F32, "div", float64(a), float64(b), float64(a/b))
	}
}

func TestKnownValues(t *testing.T) {
	Require(t)
	logRe, logIm := Complex("log", complex(-2, math.Copysign(0, -1)))
	for why, c := range map[string]struct {
		got  Value
		want float64
	}{
		"a tie below the least subnormal": {Real("exp2", -1075), 0},
		"just above that tie":             {Real("exp2", -1074.999), 0x1p-1074},
		"past MPFR's own range":           {Real("exp", 1e300), math.Inf(1)},
		"a renamed function":              {Real("tgamma", 5), 24},
		"a composite":                     {Real("rcbrt", -8), -0.5},
		"a result with a sign apart":      {Real("lgamma", 3), math.Ln2},
		"a real part":                     {logRe, math.Ln2},
		"the lower side of a cut":         {logIm, -math.Pi},
	} {
		if got := c.got.Round(fp.F64); got != c.want {
			t.Errorf("%s: got %x, want %x", why, got, c.want)
		}
	}
	if got := Real("add", 1, 0x1p-54).Ulps(fp.F64, 1); got != 0.25 {
		t.Errorf("1 is %v ulps from 1 + 2^-54, want 0.25", got)
	}
}
