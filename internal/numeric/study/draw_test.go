package study

import (
	"math"
	"math/bits"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/truth/oracle"
)

func TestTheFirstSampleIsSplitMix64FromZero(t *testing.T) {
	want := [3]uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f}
	if got := randomWords(0, 0); [3]uint64(got[:3]) != want {
		t.Errorf("got %x, not %x", got, want)
	}
}

// checkUniform fails unless there are so many kinds, with counts within five deviations of equal by Pearson's χ².
func checkUniform(t *testing.T, counts map[float64]float64, kinds int) {
	t.Helper()
	var total, chi float64
	for _, count := range counts {
		total += count
	}
	expected := total / float64(kinds)
	for _, count := range counts {
		chi += (count - expected) * (count - expected) / expected
	}
	if len(counts) != kinds || chi > float64(kinds)+5*math.Sqrt(2*float64(kinds)) {
		t.Errorf("%d kinds of %d occur, with χ² = %.0f", len(counts), kinds, chi)
	}
}

func TestPowersAreUniformOverEveryExponent(t *testing.T) {
	for f, exponents := range map[fp.Format]int{fp.E4M3: 18, fp.E5M2: 32, fp.F16: 40, fp.BF16: 261, fp.F32: 277, fp.F64: 2098} {
		counts := map[float64]float64{}
		for i := range uint64(30_000) {
			for _, x := range Powers(soft.Format(f), 1, i) {
				v := oracle.Decode(f, x)
				if fraction, _ := math.Frexp(v); math.Abs(fraction) != 0.5 {
					t.Fatalf("%v: %v is no power of two", f, v)
				}
				counts[v]++
			}
		}
		checkUniform(t, counts, 2*exponents)
	}
}

func TestBetweenIsUniformOverEncodingsWithBothEnds(t *testing.T) {
	counts := map[float64]float64{}
	for i := range uint64(10_000) {
		for _, x := range Between(soft.Format(fp.F64), 2, i, math.Float64bits(1)-20, math.Float64bits(1)+29) {
			counts[math.Float64frombits(x)]++
		}
	}
	checkUniform(t, counts, 100)
}

func values(f fp.Format, z [4]uint64) (a, b, c, d float64) {
	return oracle.Decode(f, z[0]), oracle.Decode(f, z[1]), oracle.Decode(f, z[2]), oracle.Decode(f, z[3])
}

func TestCircleGoesAllRoundTheUnitCircle(t *testing.T) {
	for _, f := range fp.Formats() {
		octants := map[float64]bool{}
		for i := range uint64(2000) {
			a, b, c, d := values(f, Circle(soft.Format(f), 3, i))
			if worst := max(math.Abs(math.Hypot(a, b)-1), math.Abs(math.Hypot(c, d)-1)); !(worst <= 2*f.Float64(f.Eps())) {
				t.Fatalf("%v: %v%+vi or %v%+vi is %g off the circle", f, a, b, c, d, worst)
			}
			octants[math.Floor(math.Atan2(d, c)*4/math.Pi)] = true
		}
		if len(octants) < 8 {
			t.Errorf("%v: only the octants %v occur", f, octants)
		}
	}
}

func TestCancellingLosesHalfOfTheDigitsOfEitherNumerator(t *testing.T) {
	for _, f := range []fp.Format{fp.F16, fp.F32, fp.F64} {
		var inRe, inIm int
		limit := math.Ldexp(4, -f.Precision()/2)
		for i := range uint64(2000) {
			a, b, c, d := values(f, Cancelling(soft.Format(f), 4, i, f.FromFloat64(0.25), f.FromFloat64(4)))
			switch {
			case math.Abs(a*c+b*d) <= limit*math.Abs(a*c):
				inRe++
			case math.Abs(b*c-a*d) <= limit*math.Abs(a*d):
				inIm++
			default:
				t.Fatalf("%v: nothing cancels in %v", f, []float64{a, b, c, d})
			}
		}
		if min(inRe, inIm) < 800 {
			t.Errorf("%v: the real part cancels %d times, and the imaginary %d", f, inRe, inIm)
		}
	}
}

// TestEachQuadrupleHasOneIndex rests on Quadruple being linear over GF(2): it is then one to one if no sum of the
// images of single bits is zero.
func TestEachQuadrupleHasOneIndex(t *testing.T) {
	packed := func(index uint32) uint32 {
		z := Quadruple(soft.Format(fp.E4M3), index)
		return uint32(z[0]<<24 | z[1]<<16 | z[2]<<8 | z[3])
	}
	for i := range uint64(1000) {
		if x, y := uint32(Scramble(i)), uint32(Scramble(i)>>32); packed(x^y) != packed(x)^packed(y) {
			t.Fatalf("not linear at %#x and %#x", x, y)
		}
	}
	var byLength [33]uint32
	for bit := range 32 {
		image := packed(1 << bit)
		for byLength[bits.Len32(image)] != 0 {
			image ^= byLength[bits.Len32(image)]
		}
		if image == 0 {
			t.Fatalf("bit %d adds no new quadruple", bit)
		}
		byLength[bits.Len32(image)] = image
	}
}
