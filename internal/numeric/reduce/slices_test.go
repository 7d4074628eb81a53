package reduce

import (
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

var forms = []Form{RealTerms, ComplexTerms, RealProducts, ComplexProducts, ConjugateProducts}

func needVectors(t *testing.T) {
	if !lanes.HasVectors {
		t.Skip("this build or this processor has no vector code, so terms are added one at a time")
	}
}

func inBothFormats(t *testing.T, narrow, wide func(*testing.T)) {
	needVectors(t)
	t.Run("f32", narrow)
	t.Run("f64", wide)
}

// requireEveryBit compares all the digits of the sums, where rounding would hide a lost one, and then the signs of zeros.
func requireEveryBit[T fp.Float](t *testing.T, why string, x, y []T) {
	t.Helper()
	for _, form := range forms {
		var got, want ComplexSum
		AddSlices(&got, form, x, y)
		terms[T]{form, x, y}.addEach(&want)
		for part := range got {
			got[part].carry()
			want[part].carry()
			if g, w := got[part].Round(fp.F64), want[part].Round(fp.F64); got[part].limbs != want[part].limbs || !fp.F64.Same(g, w) {
				t.Fatalf("%s, %d parts in form %d: part %d is %x, and one term at a time %x, or they differ further down", why, len(x), form, part, fp.F64.Float64(g), fp.F64.Float64(w))
			}
		}
	}
}

func drawn[T fp.Float](n int, draw func() float64) []T {
	x := make([]T, n)
	for i := range x {
		x[i] = T(draw())
	}
	return x
}

func TestBlocksLoseNoBit(t *testing.T) { inBothFormats(t, testBlocks[float32], testBlocks[float64]) }

func testBlocks[T fp.Float](t *testing.T) {
	random, eps := rand.New(rand.NewPCG(1, 2)), float64(fp.Eps[T]())
	for range testenv.Count(600) {
		n := 2 * []int{random.IntN(40), blockParts/2 + random.IntN(9) - 4, random.IntN(3 * blockParts / 2)}[random.IntN(3)]
		draw := func() []T {
			reach := int(fp.MaxExponent[T]())
			centre, spread := random.IntN(2*reach)-reach>>random.IntN(2), 1+random.IntN([]int{4, 40, 200, reach}[random.IntN(4)])
			centre, style := centre>>(2*random.IntN(3)), random.IntN(3)
			return drawn[T](n, func() float64 {
				switch style {
				case 0:
					return math.Ldexp(random.NormFloat64(), centre-random.IntN(spread))
				case 1: // the largest terms, all of one sign, and now and then the least
					return math.Ldexp(2-eps*float64(1+random.IntN(4)), centre-spread*(random.IntN(50)/49))
				}
				return math.Ldexp(float64(random.IntN(3)-1)*(1+eps*float64(random.IntN(3)-1)), centre-random.IntN(spread))
			})
		}
		requireEveryBit(t, "random terms", draw(), draw())
	}
}

// The fine part of a bin is fullest when each term leaves it nearly half of the coarse part's last place, and is then given
// the lowest bit of the window.
func TestFullBinsKeepTheLowestBit(t *testing.T) {
	inBothFormats(t, testFull[float32], testFull[float64])
}

func testFull[T fp.Float](t *testing.T) {
	eps := fp.Eps[T]()
	for depth := range int32(130) {
		for _, filler := range []T{1 + 0x1p-41 - eps, 0x1p-41 - 0x1p-41*eps, 2 - eps} {
			x, y := slices.Repeat([]T{filler}, blockParts), slices.Repeat([]T{1}, blockParts)
			x[0] = 1
			for i := blockParts - 4; i < blockParts; i++ {
				x[i] = fp.Scale(1+eps, -depth)
			}
			requireEveryBit(t, "full bins", x, y)
			requireEveryBit(t, "full bins of losses", x, slices.Repeat([]T{1 + 1<<11*eps + eps}, blockParts))
		}
	}
}

func TestZerosAndSpecialValuesInEveryLane(t *testing.T) {
	inBothFormats(t, testSpecial[float32], testSpecial[float64])
}

func testSpecial[T fp.Float](t *testing.T) {
	minusZero := fp.CopySign[T](0, -1)
	values := []T{0, minusZero, 1, -1, fp.Inf[T](), -fp.Inf[T](), fp.NaN[T](), fp.Max[T](), fp.MinNormal[T]() * fp.Eps[T]()}
	for _, re := range values[:4] {
		for _, im := range values[:4] {
			for _, factor := range values[:4] {
				for place := range 8 * len(values) {
					x, y := slices.Repeat([]T{re, im}, 20), slices.Repeat([]T{factor, re}, 20)
					x[32+place%8] = values[place/8]
					requireEveryBit(t, "one special term", x, y)
					requireEveryBit(t, "one special factor", y, x)
				}
			}
		}
	}
	requireEveryBit(t, "terms that cancel in each lane", slices.Concat(slices.Repeat([]T{-1}, 32), slices.Repeat([]T{1}, 32)), slices.Repeat([]T{1}, 64))
}

func TestOrdinaryBlocksTakeTheBins(t *testing.T) {
	needVectors(t)
	random := rand.New(rand.NewPCG(3, 4))
	for name, draw := range map[string]func() float64{
		"normal": random.NormFloat64, "zero": func() float64 { return 0 },
		"within 2^±40": func() float64 { return math.Ldexp(1+random.Float64(), random.IntN(80)-40) },
	} {
		for _, form := range forms {
			narrow, wide := terms[float32]{form, drawn[float32](blockParts, draw), drawn[float32](blockParts, draw)}, terms[float64]{form, drawn[float64](blockParts, draw), drawn[float64](blockParts, draw)}
			if !narrow.addBlock(new(ComplexSum), new(scratch)) || !wide.addBlock(new(ComplexSum), new(scratch)) {
				t.Errorf("%s terms in form %d are added one at a time", name, form)
			}
		}
	}
}

func TestCoresShareALongSum(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	random := rand.New(rand.NewPCG(5, 6))
	x, y := drawn[float64](2*(8*lanes.Chunk+3), random.NormFloat64), drawn[float64](2*(8*lanes.Chunk+3), random.NormFloat64)
	requireEveryBit(t, "a long slice", x, y)
	want := new(big.Float).SetPrec(500)
	for i := range x {
		want.Add(want, new(big.Float).SetPrec(106).Mul(big.NewFloat(x[i]), big.NewFloat(y[i])))
	}
	var total ComplexSum
	if AddSlices(&total, RealProducts, x, y); total[0].Round(fp.F64) != oracle.Round(fp.F64, want) {
		t.Errorf("the dot product is %x, want %x", fp.F64.Float64(total[0].Round(fp.F64)), want)
	}
	x[len(x)/2] = math.Inf(-1)
	requireEveryBit(t, "a long slice with an infinity", x, y)
	requireEveryBit(t, "a long slice of −0", slices.Repeat([]float64{math.Copysign(0, -1)}, len(y)), y)
}
