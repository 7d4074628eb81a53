package quick

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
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
	for _, k := range everyday {
		divisions := k.divisions(w.format, 3, 10_000)
		x, y := w.operands(divisions)
		for i, z := range divisions {
			if !w.decides(x[i], y[i]) {
				t.Fatalf("%s: the scalar code leaves undecided: %s", k.name, cases.Command(w.format, z))
			}
		}
		if !hasVectors {
			continue
		}
		if done := w.crew.path.vector(x, x, y); done != len(x) {
			t.Errorf("%s: the vector code stops at %d of %d", k.name, done, len(x))
		}
	}
}

func TestTiesOverShortDivisorsStayOnTheFastPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 10_000 {
		x, y := complex(1+random.Float64(), 1+random.Float64()), complex(float64(1+random.IntN(9)), float64(random.IntN(9)-4))
		if !width64.decides(complex64(x), complex64(y)) || !width128.decides(x, y) {
			t.Fatalf("%x / %g is left undecided", x, y)
		}
		if !hasVectors {
			continue
		}
		_, narrow := width64.inLane(i%lanes, complex64(x), complex64(y))
		if _, wide := width128.inLane(i%lanes, x, y); !narrow || !wide {
			t.Fatalf("the vector code decides %x / %g in complex64: %v, and in complex128: %v", x, y, narrow, wide)
		}
	}
}

// Just outside the range of the proof, the results would still be right, so only this test sees the guard move.
func TestGuardsAdmitOnlyModerateOperands(t *testing.T) {
	low, high := math.Ldexp(1, -reach), math.Ldexp(1, reach)
	for size, want := range map[float64]bool{
		0: true, math.Nextafter(low, 1): true, math.Nextafter(high, 1): true,
		5e-324: false, 0x1p-1040: false, math.Nextafter(low, 0): false, high: false, math.Inf(1): false,
	} {
		for place := range 8 * lanes {
			z := [4]float64{3, 5, 7, 11}
			z[place%4] = math.Copysign(size, float64(place&4-1))
			if moderate(z[place%4]) != want {
				t.Errorf("%x is moderate: %v, want %v", z[place%4], !want, want)
			}
			if !hasVectors {
				continue
			}
			if _, decided := width128.inLane(place/8, complex(z[0], z[1]), complex(z[2], z[3])); decided != want {
				t.Errorf("the vector code takes %x in lane %d: %v, want %v", z, place/8, decided, want)
			}
		}
	}
}

func TestRescalingKeepsHugeAndTinyOperandsOffTheIntegerPath(t *testing.T) {
	for _, scale := range []float64{0x1p-1074, 1e-300, 1e-70, 1e70, 1e307} {
		for _, x := range []complex128{0, complex(scale, 0), complex(3*scale, -5*scale)} {
			if y := complex(7*scale, 2*scale); !width128.decides(x, y) {
				t.Errorf("%g / %g is left undecided", x, y)
			}
		}
	}
}

// Operands that missed the margin would leave the tests that use them passing, and blind.
func TestMarginsAreApproachedFromBothSides(t *testing.T) {
	t.Run("complex64", width64.testMargin)
	t.Run("complex128", width128.testMargin)
}

func (w width[Z]) testMargin(t *testing.T) {
	const n = 2000
	x, y := w.operands(family{draw: maker.atMargin}.divisions(w.format, 4, n))
	decided := 0
	for i := range x {
		if w.decides(x[i], y[i]) {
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
				head, excess := sumOfProducts(a, c, b, d)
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
	for _, k := range []family{{draw: maker.zeroParts}, {draw: maker.atReach}, {draw: maker.straddling}} {
		for _, z := range k.divisions(fp.F64, 6, testenv.Count(50_000)) {
			x, y := fp.F64.Float64(z[0]), fp.F64.Float64(z[2])
			if !moderate(x) || !moderate(y) {
				continue
			}
			product := float64(x * y)
			if got, want := productExcessBySplitting(product, x, y), math.FMA(-x, y, product); fp.Bits(got) != fp.Bits(want) {
				t.Fatalf("the excess of %x·%x is %x, want %x", x, y, got, want)
			}
		}
	}
}
