package bracket

import (
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

// Package cmath holds the results to the oracle. This is about their speed.
func TestEverydayProductsNeedNoIntegerCode(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range testenv.Count(2000) {
		a, b, c, d := random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()
		for why, z := range map[string][5]float64{
			"any":                     {a, c, b, d, random.NormFloat64()},
			"real operands":           {a, 0, 0, d, 0},
			"a conjugate":             {a, -b, b, a, 0},
			"the ties of 1 + i":       {a, 1, b, 1, 0},
			"the ties of 3 + 5i":      {a, 3, b, 5, 0},
			"the ties of an addition": {a, 1, b, 0, c},
		} {
			if _, decided := roundedSum128(z[0], z[1], z[2], z[3], z[4]); !decided {
				t.Fatalf("%s: f64 %x is undecided", why, z)
			}
			short := func(i int) float64 { return float64(float32(z[i])) }
			if _, decided := roundedSum64(short(0)*short(1), short(2)*short(3), short(4)); !decided {
				t.Fatalf("%s: f32 %x is undecided", why, z)
			}
		}
	}
}
