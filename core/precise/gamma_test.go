//go:build !js

package precise

import (
	"math/big"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/testing/mpfr"
)

// Next to a zero the bound depends on how close the floats happen to come, so sampling is not enough.
func TestLgammaAtEveryFloatNextToANegativeZero(t *testing.T) {
	mpfr.Require(t)
	s := subject{name: "Lgamma", f32: Lgamma[float32], f64: Lgamma[float64], limit: 2, truth: lgammaAndSign}
	for _, f := range []fp.Format{fp.F32, fp.F64} {
		const reach = 16
		var trials []trial
		for _, zero := range negativeZeros() {
			for step := range uint64(2*reach + 1) {
				trials = append(trials, s.trial(f, "next to a zero", f.Float64(f.FromFloat64(zero)+step-reach)))
			}
		}
		s.judge(t, f, trials, func(index int) []float64 { return s.call(f, trials[index].args) })
		if f == fp.F32 {
			for _, liberty := range liberties {
				s.judge(t, f, trials, s.fromColumns(f, s.runColumns(t, kernel.Target{Format: f, Arithmetic: liberty.Arithmetic}, trials)))
			}
		}
	}
}

func TestRepresentableFactorialsAreExact(t *testing.T) {
	for n := range int64(23) {
		factorial := new(big.Float).SetInt(new(big.Int).MulRange(1, n))
		if want, _ := factorial.Float64(); Tgamma(float64(n+1)) != want {
			t.Errorf("%d! is %v in f64, want %v", n, Tgamma(float64(n+1)), want)
		}
		if want, accuracy := factorial.Float32(); accuracy == big.Exact && Tgamma(float32(n+1)) != want {
			t.Errorf("%d! is %v in f32, want %v", n, Tgamma(float32(n+1)), want)
		}
	}
}
