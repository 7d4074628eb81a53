// The operations that package fp exports are tested there. These are the others.

package soft_test

import (
	"math"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/truth/oracle"
)

type formatTest func(t *testing.T, f fp.Format)

func inEachFormat(t *testing.T, narrow, wide formatTest) {
	shortRange, _ := fp.NewFormat(2, 9)
	for _, f := range append(fp.NamedFormats(), shortRange) {
		test := narrow
		if f == fp.F64 {
			test = wide
		}
		t.Run(f.String(), func(t *testing.T) { test(t, f) })
	}
}

// values returns every encoding of up to 16 bits, and for a wider format its edges and a sample.
func values(f fp.Format) []uint64 {
	all := cases.Edges(f)
	source := cases.NewSource(f, 1)
	for i := range uint64(1) << min(f.Width(), 16) {
		if f.Width() <= 16 {
			all = append(all, i)
		} else {
			all = append(all, source.Value(), source.Near(31, 1))
		}
	}
	return all
}

func require[W word.Word](t *testing.T, f fp.Format, got W, want float64, operation string, operands ...float64) {
	// Without a NaN, the sign of the zero that stands for one is not promised.
	if !f.Same(uint64(got), oracle.Encode(f, want)) && (f.HasNaN() || !math.IsNaN(want) || !f.IsZero(uint64(got))) {
		t.Helper()
		t.Fatalf("%v: %s of %x is %s, want %x", f, operation, operands, f.Hex(uint64(got)), want)
	}
}

func TestOneOperand(t *testing.T) { inEachFormat(t, oneOperand[uint32], oneOperand[uint64]) }

func oneOperand[W word.Word](t *testing.T, format fp.Format) {
	f := soft.Format(format)
	require(t, format, soft.One[W](f), 1, "One")
	for _, bits := range values(format) {
		x, v := W(bits), oracle.Decode(format, bits)
		require(t, format, soft.RoundToEven(f, x), math.RoundToEven(v), "RoundToEven", v)

		flushed := v
		if math.Abs(v) < math.Ldexp(1, format.MinExponent()) {
			flushed = math.Copysign(0, v)
		}
		require(t, format, soft.Flush(f, x), flushed, "Flush", v)

		var whole int32
		if !math.IsNaN(v) {
			whole = int32(min(max(v, math.MinInt32), math.MaxInt32))
		}
		if got := soft.ToInt32(f, x); got != whole {
			t.Fatalf("ToInt32 of %x is %d, want %d", v, got, whole)
		}
		require(t, format, soft.FromInt32[W](f, whole), float64(whole), "FromInt32", float64(whole))
		require(t, format, soft.FromInt32[W](f, whole^int32(bits)), float64(whole^int32(bits)), "FromInt32")

		// Package fp converts in the wide word only.
		require(t, fp.F64, soft.Convert[uint64](soft.Format(fp.F64), f, x), v, "Convert", v)
		require(t, format, soft.Scale(f, x, -3), v/8, "Scale by -3", v)
		for _, to := range []fp.Format{fp.E4M3, fp.E5M2, fp.F16, fp.BF16, fp.F32, fp.E5M2FNUZ, fp.E2M3FN} {
			require(t, to, soft.Convert[uint32](soft.Format(to), f, x), v, "Convert", v)
		}
	}
}

func TestTwoOperands(t *testing.T) { inEachFormat(t, twoOperands[uint32], twoOperands[uint64]) }

func twoOperands[W word.Word](t *testing.T, format fp.Format) {
	f := soft.Format(format)
	for _, first := range cases.Edges(format) {
		for _, second := range cases.Edges(format) {
			x, y := W(first), W(second)
			a, b := oracle.Decode(format, first), oracle.Decode(format, second)
			require(t, format, soft.Min(f, x, y), min(a, b), "Min", a, b)
			require(t, format, soft.Max(f, x, y), max(a, b), "Max", a, b)
			got := [...]bool{soft.Less(f, x, y), soft.LessEqual(f, x, y), soft.Equal(f, x, y)}
			if want := [...]bool{a < b, a <= b, a == b}; got != want {
				t.Fatalf("Less, LessEqual and Equal of %x, %x are %v, want %v", a, b, got, want)
			}
			if got, want := uint64(soft.Steps(f, x, y)), format.Steps(first, second); !math.IsNaN(a) && !math.IsNaN(b) && got != want {
				t.Fatalf("%x and %x are %d steps apart, want %d", a, b, got, want)
			}
		}
	}
}

func TestAnOverflowInE4M3IsOneStepPastTheLargestValue(t *testing.T) {
	const f, minus448 = soft.Format(fp.E4M3), uint32(0xfe)
	if got := soft.Steps(f, soft.Add(f, minus448, minus448), minus448); got != 1 {
		t.Errorf("got %d steps, want 1", got)
	}
}

func TestSumOfProducts(t *testing.T) { inEachFormat(t, sumOfProducts[uint32], sumOfProducts[uint64]) }

func sumOfProducts[W word.Word](t *testing.T, f fp.Format) {
	for _, z := range cases.Divisions(f, 1, 20_000) {
		if !f.IsFinite(max(f.Abs(z[0]), f.Abs(z[1]), f.Abs(z[2]), f.Abs(z[3]))) {
			continue
		}
		got := uint64(soft.SumOfProducts(soft.Format(f), W(z[0]), W(z[2]), W(z[1]), W(z[3])))
		if want := oracle.SumOfProducts(f, z[0], z[2], z[1], z[3]); got != want {
			t.Fatalf("ac + bd is %s, want %s; see: %s", f.Hex(got), f.Hex(want), cases.Command(f, z))
		}
	}
}
