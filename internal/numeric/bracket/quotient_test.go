package bracket_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/bracket"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

func TestEveryPathEqualsTheOracle(t *testing.T) {
	t.Run("complex64", width64.testOracle)
	t.Run("complex128", width128.testOracle)
}

func (w width[Z]) testOracle(t *testing.T) {
	check := func(name string, divisions []cases.Division) {
		t.Run(name, func(t *testing.T) { w.checkEveryPath(t, divisions, w.expect(oracle.Quotient, divisions)) })
	}
	check("special", cases.Special(w.format))
	check("hard", cases.Hard(w.format))
	check("random", cases.Random(w.format, 2, testenv.Count(20_000)))
	check("at the margin of a tie", family{draw: maker.atMargin}.divisions(w.format, 2, testenv.Count(30_000)))
	for _, kind := range cases.Kinds() {
		check(kind.Name, kind.Divisions(w.format, 2, testenv.Count(10_000)))
	}
	for _, k := range slices.Concat(everyday, straining) {
		check(k.name, k.divisions(w.format, 2, testenv.Count(30_000)))
	}
}

func TestEverydayOperandsStayOnTheFastPath(t *testing.T) {
	t.Run("complex64", width64.testFastPath)
	t.Run("complex128", width128.testFastPath)
}

func (w width[Z]) testFastPath(t *testing.T) {
	needVectors(t)
	for _, k := range everyday {
		divisions := k.divisions(w.format, 3, 10_000)
		x, y := w.operands(divisions)
		for i, z := range divisions {
			if w.stageOf(i, x[i], y[i]) != 1 {
				t.Fatalf("%s: the first stage leaves undecided: %s", k.name, cases.Command(w.format, z))
			}
		}
	}
}

func TestTiesOverShortDivisorsNeedNoIntegerCode(t *testing.T) {
	needVectors(t)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 10_000 {
		x, y := complex(1+random.Float64(), 1+random.Float64()), complex(float64(1+random.IntN(9)), float64(random.IntN(9)-4))
		narrow, wide, huge := width64.stageOf(i, complex64(x), complex64(y)), width128.stageOf(i, x, y), width128.stageOf(i, x*0x1p900, y)
		if narrow == 0 || wide == 0 || wide == 3 || huge != 3 {
			t.Fatalf("%x / %g takes stage %d in complex64 and %d in complex128, and %d with a huge dividend", x, y, narrow, wide, huge)
		}
	}
}

// Just outside the range of the proof, the results would still be right, so only this test sees the guard move.
func TestGuardsAdmitOnlyModerateOperands(t *testing.T) {
	needVectors(t)
	low, high := math.Ldexp(1, -reach), math.Ldexp(1, reach)
	for size, want := range map[float64]int{
		0: 1, low: 1, math.Nextafter(high, 1): 1,
		5e-324: 3, 0x1p-1040: 3, math.Nextafter(low, 0): 3, high: 3, math.Inf(1): 0,
	} {
		for place := range 8 * laneCount {
			z := [4]float64{3, 5, 7, 11}
			z[place%4] = math.Copysign(size, float64(place&4-1))
			if got := width128.stageOf(place/8, complex(z[0], z[1]), complex(z[2], z[3])); got != want {
				t.Errorf("%x takes stage %d in lane %d, want %d", z, got, place/8, want)
			}
		}
	}
}

func TestOperandsOfAnySizeNeedNoIntegerCode(t *testing.T) {
	needVectors(t)
	for _, scale := range []float64{0x1p-1074, 1e-300, 1e-70, 1e70, 1e307} {
		for _, x := range []complex128{0, complex(scale, 0), complex(3*scale, -5*scale)} {
			if y := complex(7*scale, 2*scale); width128.stageOf(0, x, y) == 0 {
				t.Errorf("%g / %g is left undecided", x, y)
			}
		}
	}
	const n = 10_000
	x, y := width128.operands(family{draw: maker.anyBits}.divisions(fp.F64, 3, n))
	undecided := 0
	for i := range x {
		if width128.stageOf(i, x[i], y[i]) == 0 {
			undecided++
		}
	}
	if undecided > n/100 {
		t.Errorf("%d of %d divisions of any bits are left undecided", undecided, n)
	}
}

// Operands that missed the margin would leave the tests that use them passing, and blind.
func TestMarginsAreApproachedFromBothSides(t *testing.T) {
	t.Run("complex64", width64.testMargin)
	t.Run("complex128", width128.testMargin)
}

func (w width[Z]) testMargin(t *testing.T) {
	needVectors(t)
	const n = 2000
	x, y := w.operands(family{draw: maker.atMargin}.divisions(w.format, 4, n))
	decided := 0
	for i := range x {
		if w.stageOf(i, x[i], y[i]) != 0 {
			decided++
		}
	}
	if decided < n/5 || decided > n*4/5 {
		t.Errorf("%d of %d are decided, want between a fifth and four fifths", decided, n)
	}
}

// A quotient shows an error in its numerator only near a tie, so the bounds that the proof rests on are checked apart.
func TestSumOfProductsKeepsItsBounds(t *testing.T) {
	const u = 0x1p-53
	exact := func(x float64) *big.Float { return new(big.Float).SetPrec(1000).SetFloat64(x) }
	product := func(x, y float64) *big.Float { return exact(0).Mul(exact(x), exact(y)) }
	for _, draw := range []func(maker) cases.Division{maker.ordinary, maker.zeroParts, maker.nearlyReal, maker.straddling} {
		for _, z := range (family{draw: draw}).divisions(fp.F64, 5, testenv.Count(20_000)) {
			a, b, c, d := fp.F64.Float64(z[0]), fp.F64.Float64(z[1]), fp.F64.Float64(z[2]), fp.F64.Float64(z[3])
			for range 2 {
				head, excess := bracket.SumOfProducts(a, c, b, d)
				miss := exact(0).Add(product(a, c), product(b, d))
				size, _ := miss.Sub(miss, exact(head)).Add(miss, exact(excess)).Abs(miss).Float64()
				if math.Abs(excess) > 5*u*math.Abs(head) || size > 10*u*u*math.Abs(head) {
					t.Fatalf("%x·%x + %x·%x is held as %x − %x, which is off by %x", a, c, b, d, head, excess, size)
				}
				a, b = b, -a
			}
		}
	}
}

func TestSplittingGivesTheBitsOfAnFMA(t *testing.T) {
	moderate := func(x float64) bool { return x == 0 || fp.Exponent(x) >= -reach && fp.Exponent(x) < reach }
	for _, k := range []family{{draw: maker.zeroParts}, {draw: maker.atReach}, {draw: maker.straddling}} {
		for _, z := range k.divisions(fp.F64, 6, testenv.Count(50_000)) {
			x, y := fp.F64.Float64(z[0]), fp.F64.Float64(z[2])
			if !moderate(x) || !moderate(y) {
				continue
			}
			product := float64(x * y)
			if got, want := bracket.ProductExcessBySplitting(product, x, y), math.FMA(-x, y, product); fp.Bits(got) != fp.Bits(want) {
				t.Fatalf("the excess of %x·%x is %x, want %x", x, y, got, want)
			}
		}
	}
}
