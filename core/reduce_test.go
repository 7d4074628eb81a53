package core

import (
	"math"
	"math/big"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

// exactComplex is complex arithmetic in enough bits for any sum of products of two float64 values.
type exactComplex struct{ re, im *big.Float }

func exactOf(z complex128) exactComplex {
	return exactComplex{big.NewFloat(real(z)).SetPrec(4400), big.NewFloat(imag(z)).SetPrec(4400)}
}

func (z exactComplex) plus(w exactComplex) exactComplex {
	return exactComplex{new(big.Float).Add(z.re, w.re), new(big.Float).Add(z.im, w.im)}
}

func (z exactComplex) times(w exactComplex) exactComplex {
	mul := func(x, y *big.Float) *big.Float { return new(big.Float).Mul(x, y) }
	return exactComplex{new(big.Float).Sub(mul(z.re, w.re), mul(z.im, w.im)), new(big.Float).Add(mul(z.re, w.im), mul(z.im, w.re))}
}

func roundExact[Z Number[Z]](z exactComplex) Z {
	return fromEncodings[Z](oracle.Round(formatOf[Z](), z.re), oracle.Round(formatOf[Z](), z.im))
}

func TestSumsAreRoundedOnce(t *testing.T) {
	checkSums[Complex[float32]](t)
	checkSums[Complex[float64]](t)
	checkSums[Narrow[F16]](t)
	checkSums[Narrow[BF16]](t)
	checkSums[Narrow[E4M3]](t)
	checkSums[Narrow[E5M2]](t)
}

func checkSums[Z Number[Z]](t *testing.T) {
	f := formatOf[Z]()
	source, random := cases.NewSource(f, 2), rand.New(rand.NewPCG(2, 2))
	for range testenv.Count(600) {
		centre := f.MinExponent() + random.IntN(f.MaxExponent()-f.MinExponent())
		spread := []int{1, f.Precision(), 3000}[random.IntN(3)]
		var x, y []Z
		for range 1 + random.IntN(5) {
			a, b := source.Near(centre, spread), source.Near(centre, spread)
			w := fromEncodings[Z](source.Near(0, spread), source.Near(0, spread))
			x, y = append(x, fromEncodings[Z](a, b)), append(y, w)
			if random.IntN(3) == 0 { // a term that cancels the last, or nearly
				x, y = append(x, fromEncodings[Z](f.Neg(a), f.Neg(b&^1))), append(y, w)
			}
		}
		sum, dot, inner, norm := exactOf(0), exactOf(0), exactOf(0), exactOf(0)
		for i := range x {
			z, conjugate, w := exactOf(x[i].Complex128()), exactOf(cmplx.Conj(x[i].Complex128())), exactOf(y[i].Complex128())
			sum, dot, inner, norm = sum.plus(z), dot.plus(z.times(w)), inner.plus(conjugate.times(w)), norm.plus(z.times(conjugate))
		}
		gotDot, _ := Dot(x, y)
		gotInner, _ := DotConj(x, y)
		for name, pair := range map[string][2]Z{
			"Sum": {Sum(x), roundExact[Z](sum)}, "Dot": {gotDot, roundExact[Z](dot)}, "DotConj": {gotInner, roundExact[Z](inner)},
		} {
			if !same(pair[0], pair[1]) && !EqualMixed(pair[0], pair[1]) {
				t.Fatalf("%v %s of %x and %x = %x, want %x", f, name, any(x), any(y), pair[0].Complex128(), pair[1].Complex128())
			}
		}
		if got, want := SumNorm(x), math.Float64frombits(oracle.Round(fp.F64, norm.re)); got != want {
			t.Fatalf("%v SumNorm of %x = %x, want %x", f, any(x), got, want)
		}
	}
}

func TestReductionsAtTheEdges(t *testing.T) {
	sum := func(terms ...complex128) Complex[float64] { return Sum(View128(terms)) }
	product := func(factors ...complex128) Complex[float64] { return Product(View128(factors)) }
	const huge = math.MaxFloat64
	for _, row := range []struct {
		why       string
		got, want Complex[float64]
	}{
		{"the empty sum", sum(), New(0.0, 0)},
		{"only −0 sums to −0", sum(complex(minusZero, minusZero), complex(minusZero, 0)), New(minusZero, 0)},
		{"cancellation gives +0", sum(-1, 1), New(0.0, 0)},
		{"no overflow on the way", sum(huge, huge, -huge, 5e-324i), New(huge, 5e-324)},
		{"a far term breaks a tie", sum(1, 0x1p-53, 5e-324), New(1+0x1p-52, 0)},
		{"an infinity stays in its part", sum(complex(inf, 1), 1i), New(inf, 2)},
		{"opposite infinities", sum(complex(inf, 1), complex(-inf, 1)), New(nan, 2)},
		{"the empty product", product(), New(1.0, 0)},
		{"one factor is itself", product(complex(1e300, 1e-300)), New(1e300, 1e-300)},
		{"with its zero's sign", product(complex(-2, minusZero)), New(-2, minusZero)},
		{"even if infinite", product(complex(inf, 0)), New(inf, 0)},
		{"no overflow or underflow on the way", product(0x1p1000, 0x1p1000i, 0x1p-1074, 0x1p-926i, 1+1i), New(-1.0, -1)},
		{"a zero beats any overflow", product(append(slices.Repeat([]complex128{huge}, 5000), 0)...), New(0.0, 0)},
		{"an overflow leaves a zero part alone", product(slices.Repeat([]complex128{huge}, 5000)...), New(inf, 0)},
		{"an infinity beats any underflow", product(1e-300, 1e-300, complex(inf, inf)), New(inf, inf)},
		{"zero times infinity", product(0, 2, complex(inf, 0)), New(nan, nan)},
	} {
		if !same(row.got, row.want) {
			t.Errorf("%s: got %v, want %v", row.why, row.got, row.want)
		}
	}
	if _, err := Dot(make([]Complex[float32], 2), make([]Complex[float32], 3)); err == nil || !strings.Contains(err.Error(), "2 and 3") {
		t.Errorf("unequal lengths gave the error %v", err)
	}
}

func TestLongProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	factors, want := make([]Complex[float64], testenv.Count(4000)), exactOf(1)
	for i := range factors {
		factors[i] = Polar(math.Exp(random.NormFloat64()), 7*random.Float64())
		want = want.times(exactOf(factors[i].Complex128()))
	}
	if got := Product(factors); got != roundExact[Complex[float64]](want) {
		t.Errorf("got %x, want %x", got, roundExact[Complex[float64]](want))
	}
}

func TestAccumulatorIsAtomic(t *testing.T) {
	const writers, rounds = 8, 500
	var accumulator Accumulator[float32]
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			for range rounds {
				accumulator.Add(New[float32](1e30, 1), New[float32](1, -1e30), New[float32](-1e30, 1e30))
				accumulator.AddProduct(New[float32](1, -1), New[float32](0, 1))
				if seen := accumulator.Load(); seen.Re != seen.Im {
					t.Errorf("saw the half-done sum %v", seen)
				}
			}
		})
	}
	group.Wait()
	if got := accumulator.Reset(); got != New[float32](2*writers*rounds, 2*writers*rounds) {
		t.Errorf("the sum is %v", got)
	}
	if got := accumulator.Load(); got != (Complex[float32]{}) {
		t.Errorf("after a reset the sum is %v", got)
	}
}

func TestATermOfADotProductHasMulsSpecialValues(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	same := func(z, w Complex[float64]) bool {
		return fp.F64.Same(fp.Bits(z.Re), fp.Bits(w.Re)) && fp.F64.Same(fp.Bits(z.Im), fp.Bits(w.Im))
	}
	if got, _ := Dot([]Complex[float64]{{inf, inf}, {1, 2}}, []Complex[float64]{{1, 0}, {3, 4}}); got != New(inf, inf) {
		t.Errorf("(∞ + ∞i)·1 and a finite term come to %v", got)
	}
	var numbers []Complex[float64]
	parts := []float64{0, math.Copysign(0, -1), 2, -math.MaxFloat64, inf, -inf, nan}
	for _, re := range parts {
		for _, im := range parts {
			numbers = append(numbers, New(re, im))
		}
	}
	for i, z := range numbers {
		for k, w := range numbers {
			dot, _ := Dot(numbers[i:i+1], numbers[k:k+1])
			inner, _ := DotConj(numbers[i:i+1], numbers[k:k+1])
			if !same(dot, z.Mul(w)) || !same(inner, z.Conj().Mul(w)) {
				t.Fatalf("of %v and %v, Dot is %v and DotConj %v, want %v and %v", z, w, dot, inner, z.Mul(w), z.Conj().Mul(w))
			}
		}
	}
}
