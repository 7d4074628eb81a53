package fp_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/truth/oracle"
)

func TestComparisonsEqualTheCPU(t *testing.T) {
	inEachFormat(t, func(t *testing.T, f fp.Format) {
		eachPair(f, 50_000, func(x, y uint64) {
			a, b := oracle.Decode(f, x), oracle.Decode(f, y)
			absolute := a == b
			switch f {
			case fp.F32:
				absolute = math.Abs(float64(float32(a)-float32(b))) <= 0x1p-22
			case fp.F64:
				absolute = math.Abs(a-b) <= 0x1p-51
			}
			same := math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
			got := [...]bool{f.Less(x, y), f.LessEqual(x, y), f.Equal(x, y), f.Within(x, y, 0), f.EqualAbsolute(x, y), f.Same(x, y)}
			if want := [...]bool{a < b, a <= b, a == b, a == b, absolute, same}; got != want {
				t.Fatalf("%x, %x: Less, LessEqual, Equal, Within 0, EqualAbsolute and Same are %v, want %v", a, b, got, want)
			}
		})
	})
}

func TestStepsCountTheValuesBetween(t *testing.T) {
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2} {
		var ladder []uint64
		eachValue(f, 0, func(x uint64) {
			if !math.IsNaN(oracle.Decode(f, x)) && x != 0x80 {
				ladder = append(ladder, x)
			}
		})
		slices.SortFunc(ladder, func(x, y uint64) int { return cmp.Compare(oracle.Decode(f, x), oracle.Decode(f, y)) })
		for i, x := range ladder {
			for j, y := range ladder {
				want := uint64(max(i-j, j-i))
				if got := f.Steps(x, y); got != want || !f.Within(x, y, want) || want > 0 && f.Within(x, y, want-1) {
					t.Fatalf("%v: %s and %s are %d steps apart, or Within disagrees; want %d", f, f.Hex(x), f.Hex(y), got, want)
				}
				if got := f.Next(x, int64(j-i)); !f.Equal(got, y) {
					t.Fatalf("%v: %d steps from %s is %s, want %s", f, j-i, f.Hex(x), f.Hex(got), f.Hex(y))
				}
			}
		}
	}
}

func TestNextEqualsNextafter(t *testing.T) {
	eachValue(fp.F64, 10_000, func(x uint64) {
		for _, n := range []int{-1, 1} {
			want := math.Nextafter(math.Float64frombits(x), math.Inf(n))
			requireSame(t, fp.F64, fp.F64.Next(x, int64(n)), math.Float64bits(want), "a step from", x)
		}
	})
}

func TestStepsAtTheEnds(t *testing.T) {
	inEachFormat(t, func(t *testing.T, f fp.Format) {
		if f.Steps(0, f.Neg(0)) != 0 || f.Steps(f.NaN(), f.Neg(f.NaN())) != 0 || f.Steps(f.NaN(), f.Max()) != math.MaxUint64 {
			t.Error("want the zeros 0 steps apart, the NaNs too, and a NaN the greatest distance from a number")
		}
		if f.Within(f.NaN(), f.NaN(), math.MaxUint64) {
			t.Error("a NaN is within reach of a NaN")
		}
		if f.HasInfinity() && f.Steps(f.Neg(f.Inf()), f.Inf()) != 2*f.Max()+2 {
			t.Error("the infinities are not each one step past the largest value")
		}
		if f.Next(f.Max(), math.MaxInt64) != f.Inf() || f.Next(1, math.MinInt64) != f.Neg(f.Inf()) {
			t.Error("Next does not stop at the infinities")
		}
	})
}
