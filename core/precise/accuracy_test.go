//go:build !js

package precise

import (
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/regroup"
	"github.com/argand/argand/internal/testing/testenv"
)

func TestCompiled(t *testing.T) {
	eachSubject(t, func(t *testing.T, s subject) {
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			t.Run(f.String(), func(t *testing.T) {
				var trials []trial
				if testenv.Sweeps() { // these are not shared, since together they would take tens of gigabytes
					trials = s.newTrials(t, f, 100_000)
				} else {
					trials = s.trials(t, f)
				}
				s.judge(t, f, trials, func(index int) []float64 { return s.call(f, trials[index].args) })
			})
		}
	})
}

func (s subject) runColumns(t *testing.T, target kernel.Target, trials []trial) [][]uint64 {
	t.Helper()
	program, err := column.Compile(library.Builtin(), "precise."+s.name, target)
	if err != nil {
		t.Fatal(err)
	}
	in, out := s.columns(target.Format, trials)
	program.NewRunner().Run(in, out)
	return out
}

// What WGSL allows an adapter to do with f32: each liberty alone, and together as adapters take them.
var liberties = []struct {
	name string
	kernel.Arithmetic
}{
	{"flushed", kernel.Arithmetic{Flush: true}},
	{"contracted", kernel.Arithmetic{Contract: true}},
	{"unfused", kernel.Arithmetic{UnfusedFMA: true}},
	{"loose", kernel.Arithmetic{LooseDivision: true}},
	{"all but unfused", kernel.Arithmetic{Flush: true, Contract: true, LooseDivision: true}},
	{"all but contracted", kernel.Arithmetic{Flush: true, UnfusedFMA: true, LooseDivision: true}},
	{"all", kernel.Arithmetic{Flush: true, Contract: true, UnfusedFMA: true, LooseDivision: true}},
}

func TestF32UnderEveryLiberty(t *testing.T) {
	eachSubject(t, func(t *testing.T, s subject) {
		for _, liberty := range liberties {
			t.Run(liberty.name, func(t *testing.T) {
				trials := s.trials(t, fp.F32)
				out := s.runColumns(t, kernel.Target{Format: fp.F32, Arithmetic: liberty.Arithmetic}, trials)
				s.judge(t, fp.F32, trials, s.fromColumns(fp.F32, out))
			})
		}
	})
}

func TestF32Reassociated(t *testing.T) {
	eachSubject(t, func(t *testing.T, s subject) {
		for i, way := range regroup.Ways {
			if !testenv.IsInTurn(i, len(regroup.Ways)) {
				continue
			}
			t.Run(way.Name, func(t *testing.T) {
				trials := s.trials(t, fp.F32)
				in, out := s.columns(fp.F32, trials)
				if err := regroup.Run(library.Builtin(), "precise."+s.name, kernel.Target{Format: fp.F32, Arithmetic: way.Arithmetic}, way.Order, in, out); err != nil {
					t.Fatal(err)
				}
				s.judge(t, fp.F32, trials, s.fromColumns(fp.F32, out))
			})
		}
	})
}

func TestLoweredF64HasTheSameBits(t *testing.T) {
	eachSubject(t, func(t *testing.T, s subject) {
		trials := s.trials(t, fp.F64)
		s.sameBits(t, trials, s.runColumns(t, kernel.Target{Format: fp.F64}, trials))
	})
}

func TestNarrowFormats(t *testing.T) {
	eachSubject(t, func(t *testing.T, s subject) {
		for _, f := range []fp.Format{fp.E4M3, fp.E5M2, fp.F16, fp.BF16} {
			t.Run(f.String(), func(t *testing.T) {
				trials := s.trials(t, f)
				s.judge(t, f, trials, s.fromColumns(f, s.runColumns(t, kernel.Target{Format: f}, trials)))
			})
		}
	})
}

func TestNan(t *testing.T) {
	const quiet32, quiet64 = 0x7fc << 20, 0x7ff8 << 48
	if f32, f64 := fp.Bits(Nan[float32]()), fp.Bits(Nan[float64]()); f32&quiet32 != quiet32 || f64&quiet64 != quiet64 {
		t.Errorf("got %#x and %#x, want quiet NaNs", f32, f64)
	}
}
