//go:build !js

package elementary

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/mpfr"
	"github.com/argand/argand/internal/testing/testenv"
)

// The callers' error budgets rest on the bounds in the cores' comments, which a result that is already rounded would
// hide. These rows check them on the unrounded pairs.
var cores = []struct {
	name, truth string
	low, high   float64
	zeros       int // the inputs after the argument: tails and scales
	result      int // the column of the result's head
	scaled      bool
	onlyF64     bool
	limit       float64 // in u
}{
	{name: "Exp", truth: "exp", low: -80, high: 80, zeros: 1, scaled: true, limit: 0.1},
	{name: "Expm1", truth: "expm1", low: -1.1, high: 1.1, limit: 0.25},
	{name: "Hyperbolic", truth: "sinh", low: 0, high: 1.1, scaled: true, limit: 0.4},
	{name: "Hyperbolic", truth: "cosh", low: 0, high: 1.1, result: 2, scaled: true, limit: 0.3},
	{name: "Log", truth: "log", low: 0.6, high: 1.6, zeros: 2, limit: 0x1p-9},
	{name: "Log", truth: "log", low: 0.98, high: 1.02, zeros: 2, limit: 0x1p-9},
	{name: "LogByTable", truth: "log", low: 0.6, high: 1.6, zeros: 2, onlyF64: true, limit: 0.04},
	{name: "LogByTable", truth: "log", low: 0.98, high: 1.02, zeros: 2, onlyF64: true, limit: 0.04},
	{name: "Exp", truth: "exp", low: -600, high: 700, zeros: 1, scaled: true, onlyF64: true, limit: 0.03},
	{name: "Expm1", truth: "expm1", low: -0.05, high: 0.05, onlyF64: true, limit: 0.1},
	{name: "Expm1", truth: "expm1", low: -80, high: 80, onlyF64: true, limit: 0.1},
	{name: "Hyperbolic", truth: "sinh", low: 0, high: 0.05, scaled: true, limit: 0.1},
	{name: "Sincospi", truth: "sinpi", low: -2, high: 2, limit: 0.65},
	{name: "Sincospi", truth: "cospi", low: -2, high: 2, result: 2, limit: 0.65},
	{name: "FineExp", truth: "exp", low: -48, high: 48, limit: 0x1p-10},
	{name: "FineExp", truth: "expm1", low: -1.1, high: 1.1, result: 2, limit: 0x1p-10},
	{name: "Angle.FineSincos", truth: "sin", low: -0.8, high: 0.8, zeros: 2, limit: 0x1p-10},
	{name: "Angle.FineSincos", truth: "cos", low: -0.8, high: 0.8, zeros: 2, result: 2, limit: 0x1p-10},
	{name: "FineAtan2", truth: "atan", low: 0, high: 0.71, zeros: 1, result: 1, limit: 0x1p-10},
	{name: "Hyperbolic", truth: "sinh", low: 0, high: 0.34, scaled: true, limit: 0.2},
	{name: "Atan2", truth: "atan", low: 0, high: 3, zeros: 1, limit: 0.35},
}

func TestBoundsOfTheCores(t *testing.T) {
	mpfr.Require(t)
	samples := 5000
	if testenv.Sweeps() {
		samples = 500_000
	}
	for _, core := range cores {
		for _, target := range []kernel.Target{
			{Format: fp.F64},
			{Format: fp.F32, Arithmetic: kernel.Arithmetic{Flush: true, Contract: true, LooseDivision: true}},
			{Format: fp.F32, Arithmetic: kernel.Arithmetic{Flush: true, UnfusedFMA: true, LooseDivision: true}},
		} {
			if core.onlyF64 && target.Format != fp.F64 {
				continue
			}
			f, random := target.Format, rand.New(rand.NewPCG(1, 2))
			program, err := column.Compile(library.Builtin(), "elementary."+core.name, target)
			if err != nil {
				t.Fatal(err)
			}
			in, out := columns(1+core.zeros, samples), columns(len(program.Outputs), samples)
			for i := range samples {
				in[0][i] = f.FromFloat64(core.low + (core.high-core.low)*random.Float64())
				if core.truth == "atan" {
					in[1][i] = f.FromFloat64(1)
				}
			}
			program.NewRunner().Run(in, out)

			var worst, worstAt float64
			for i := range samples {
				x, scale := f.Float64(in[0][i]), 0
				if core.scaled {
					scale = int(int32(out[len(out)-1][i]))
				}
				head, tail := math.Ldexp(f.Float64(out[core.result][i]), scale), math.Ldexp(f.Float64(out[core.result+1][i]), scale)
				if miss := math.Ldexp(math.Abs((mpfr.Minus(head, core.truth, x)-tail)/head), f.Precision()); !(miss <= worst) {
					worst, worstAt = miss, x
				}
			}
			t.Logf("%s in %+v: %.4fu at %x", core.truth, target, worst, worstAt)
			if !(worst <= core.limit) {
				t.Errorf("%s in %+v errs by %.4fu at %x, past its bound of %vu", core.truth, target, worst, worstAt, core.limit)
			}
		}
	}
}

func columns(count, length int) [][]uint64 {
	made := make([][]uint64, count)
	for i := range made {
		made[i] = make([]uint64, length)
	}
	return made
}
