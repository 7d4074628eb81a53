package cmath

import (
	"fmt"
	"math"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/regroup"
	"github.com/argand/argand/internal/testing/testenv"
)

// A Machine runs a lowered function of this package over columns of encodings.
type Machine func(name string, target kernel.Target, in, out [][]uint64) error

func columnRunner(name string, target kernel.Target, in, out [][]uint64) error {
	program, err := column.Compile(library.Builtin(), name, target)
	if err == nil {
		program.NewRunner().Run(in, out)
	}
	return err
}

// WebGPU is set in dispatch_test.go. Package gpu imports this one, so only an external test can reach it.
var WebGPU func(t *testing.T) Machine

// evaluate applies a function to complex arguments, given as one slice for each.
func (m Machine) evaluate(t *testing.T, name string, target kernel.Target, args ...[]complex128) []complex128 {
	f, rows := target.Format, len(args[0])
	var in [][]uint64
	for _, arg := range args {
		re, im := make([]uint64, rows), make([]uint64, rows)
		for i, z := range arg {
			re[i], im[i] = f.FromFloat64(real(z)), f.FromFloat64(imag(z))
		}
		in = append(in, re, im)
	}
	out := [][]uint64{make([]uint64, rows), make([]uint64, rows)}
	results := out
	if name == "Abs" || name == "Arg" || name == "Norm" {
		results = out[:1]
	}
	if err := m("cmath."+name, target, in, results); err != nil {
		t.Fatal(err)
	}
	values := make([]complex128, rows)
	for i := range values {
		values[i] = complex(f.Float64(out[0][i]), f.Float64(out[1][i]))
	}
	return values
}

// checkBounds holds every function to its bound on the regions, and to the compiled special values.
func (m Machine) checkBounds(t *testing.T, target kernel.Target) {
	f, worst := target.Format, uint64(0)
	for _, fn := range functions {
		var args, want []complex128
		for _, sample := range samplesOf(t, fn, f) {
			args, want = append(args, sample.z), append(want, sample.want)
		}
		for _, z := range specialInputs(f) {
			args, want = append(args, z), append(want, roundTo(f, fn.at(fp.F64, z)))
		}
		for i, got := range m.evaluate(t, fn.name, target, args) {
			if !agrees(f, got, want[i], fn.steps) {
				t.Errorf("%s%x = %x, want %x", fn.name, args[i], got, want[i])
				break
			}
			worst = max(worst, steps(f, got, want[i]))
		}
	}
	t.Logf("the worst part is %d steps off", worst)
}

func (m Machine) checkPowBound(t *testing.T, target kernel.Target) {
	samples := powSamplesOf(t, target.Format)
	var bases, exponents []complex128
	for _, sample := range samples {
		bases, exponents = append(bases, sample.z), append(exponents, sample.w)
	}
	for _, row := range powSpecialValues {
		bases, exponents = append(bases, row.z), append(exponents, row.w)
	}
	results := m.evaluate(t, "Pow", target, bases, exponents)
	for i, sample := range samples {
		if !sample.accepts(target.Format, results[i]) {
			t.Fatalf("Pow(%x, %x) = %x, want %x", sample.z, sample.w, results[i], sample.want)
		}
	}
	for i, row := range powSpecialValues {
		if got := results[len(samples)+i]; !agrees(target.Format, got, row.want, 1) {
			t.Errorf("%s: Pow(%v, %v) = %v, want %v", row.why, row.z, row.w, got, row.want)
		}
	}
	m.checkWholePowers(t, target)
}

func (m Machine) checkCPythonSet(t *testing.T, target kernel.Target) {
	t.Run("CPython", func(t *testing.T) {
		checkCPythonSet(t, target.Format, func(name string, args []complex128) []complex128 {
			return m.evaluate(t, name, target, args)
		})
	})
}

// checkBits compares every function with the compiled one.
func (m Machine) checkBits(t *testing.T, target kernel.Target) {
	f := target.Format
	for _, fn := range functions {
		args := append(fn.inputs(f, testenv.Count(40)), specialInputs(f)...)
		for i, got := range m.evaluate(t, fn.name, target, args) {
			if want := fn.at(f, args[i]); !agrees(f, got, want, 0) {
				t.Errorf("%s%x = %x, and compiled it is %x", fn.name, args[i], got, want)
				break
			}
		}
	}
	var bases, exponents []complex128
	for _, pair := range powInputs(f, testenv.Count(40)) {
		bases, exponents = append(bases, pair[0]), append(exponents, pair[1])
	}
	for _, power := range wholePowers(f, testenv.Count(20)) {
		bases, exponents = append(bases, power.z), append(exponents, power.w)
	}
	for i, got := range m.evaluate(t, "Pow", target, bases, exponents) {
		if want := powAt(f, bases[i], exponents[i]); !agrees(f, got, want, 0) {
			t.Fatalf("Pow(%x, %x) = %x, and compiled it is %x", bases[i], exponents[i], got, want)
		}
	}
}

// checkExactOperations covers those that promise the compiled bits whatever the arithmetic.
func checkExactOperations[T fp.Float](t *testing.T, m Machine, arithmetic kernel.Arithmetic) {
	f := fp.FormatOf[T]()
	var zs []complex128
	for _, d := range append(cases.Built(f, 1, 200), cases.Special(f)[:2500]...) {
		zs = append(zs, complex(f.Float64(d[2]), f.Float64(d[3])))
	}
	target := kernel.Target{Format: f, Arithmetic: arithmetic}
	check := func(name string, got complex128, row int, re, im T) {
		if want := complex(float64(re), float64(im)); !agrees(f, got, want, 0) {
			t.Fatalf("%s%x = %x, and compiled it is %x", name, zs[row], got, want)
		}
	}
	m.checkProducts(t, target)
	for name, compiled := range map[string]func(re, im T) (T, T){"Recip": Recip[T], "Proj": Proj[T], "Norm": asPair(Norm[T])} {
		for i, got := range m.evaluate(t, name, target, zs) {
			re, im := compiled(T(real(zs[i])), T(imag(zs[i])))
			check(name, got, i, re, im)
		}
	}
}

func TestBoundsUnderHostileArithmetic(t *testing.T) {
	for _, arithmetic := range []kernel.Arithmetic{
		{Flush: true, UnfusedFMA: true},
		{Flush: true, Contract: true, LooseDivision: true},
		{Flush: true, Contract: true, UnfusedFMA: true, LooseDivision: true},
	} {
		t.Run(fmt.Sprintf("%+v", arithmetic), func(t *testing.T) {
			target := kernel.Target{Format: fp.F32, Arithmetic: arithmetic}
			Machine(columnRunner).checkBounds(t, target)
			Machine(columnRunner).checkPowBound(t, target)
			checkExactOperations[float32](t, columnRunner, arithmetic)
		})
	}
}

func TestBoundsWhenReassociated(t *testing.T) {
	for i, way := range regroup.Ways {
		if !testenv.IsInTurn(i, len(regroup.Ways)) {
			continue
		}
		t.Run(way.Name, func(t *testing.T) {
			t.Parallel()
			m := Machine(func(name string, target kernel.Target, in, out [][]uint64) error {
				return regroup.Run(library.Builtin(), name, target, way.Order, in, out)
			})
			target := kernel.Target{Format: fp.F32, Arithmetic: way.Arithmetic}
			m.checkBounds(t, target)
			m.checkPowBound(t, target)
		})
	}
}

func TestLoweredBitsAreTheCompiledOnes(t *testing.T) {
	for _, f := range workingFormats {
		Machine(columnRunner).checkBits(t, kernel.Target{Format: f})
	}
}

func TestNarrowFormatsGoThroughF32(t *testing.T) {
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2, fp.F16, fp.BF16} {
		source, args := cases.NewSource(f, 1), specialInputs(f)
		for range 200 {
			args = append(args, complex(f.Float64(source.Bits()), f.Float64(source.Bits())))
		}
		for _, fn := range functions {
			for i, got := range Machine(columnRunner).evaluate(t, fn.name, kernel.Target{Format: f}, args) {
				// A NaN argument's sign, which the columns do not keep, can reach a zero or an infinity.
				want := roundTo(f, fn.at(fp.F32, args[i]))
				if !agrees(f, got, want, 0) && !(math.IsNaN(real(args[i])+imag(args[i])) && steps(f, got, want) == 0) {
					t.Fatalf("%v %s%x = %x, want %x", f, fn.name, args[i], got, want)
				}
			}
		}
	}
}

func TestF32OnTheAdaptersOwnFloats(t *testing.T) {
	adapter, arithmetic := WebGPU(t), kernel.Arithmetic{Hardware: true, UnfusedFMA: true}
	adapter.checkBounds(t, kernel.Target{Format: fp.F32, Arithmetic: arithmetic})
	adapter.checkPowBound(t, kernel.Target{Format: fp.F32, Arithmetic: arithmetic})
	adapter.checkCPythonSet(t, kernel.Target{Format: fp.F32, Arithmetic: arithmetic})
	checkExactOperations[float32](t, adapter, arithmetic)
}

func TestF64OnTheAdapterHasTheCPUsBits(t *testing.T) {
	adapter := WebGPU(t)
	adapter.checkBits(t, kernel.Target{Format: fp.F64})
	adapter.checkCPythonSet(t, kernel.Target{Format: fp.F64})
	checkExactOperations[float64](t, adapter, kernel.Arithmetic{})
}
