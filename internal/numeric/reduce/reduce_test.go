package reduce

import (
	"math"
	"math/big"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
)

func TestCarriesKeepTheSum(t *testing.T) {
	total := Sum{deposits: depositsPerCarry - 2}
	for _, x := range []float64{-0x1.fffffffffffffp40, 0x1p-900, 0x1p41, -0x1p-900} {
		total.Add(x)
	}
	if got := math.Float64frombits(total.Round(fp.F64)); got != 0x1p-12 || total.deposits != 2 {
		t.Errorf("the sum is %x, with %d deposits since the carry", got, total.deposits)
	}
}

func (x long) exact() *big.Float {
	significand := new(big.Int).Lsh(new(big.Int).SetUint64(x.high), 64)
	value := new(big.Float).SetInt(significand.Or(significand, new(big.Int).SetUint64(x.low))).SetPrec(20_000)
	if x.sign != 0 {
		value.Neg(value)
	}
	return value.SetMantExp(value, int(x.exponent))
}

func TestEachPartOfAPartialKeeps120BitsOfItsLargerTerm(t *testing.T) {
	source := cases.NewSource(fp.F64, 1)
	for i := range testenv.Count(2000) {
		spread := []int{1, 70, 900}[i%3]
		factor := func() Partial { return Factor(f64, source.Near(0, spread), source.Near(0, spread)) }
		x, y := Times(factor(), factor()), Times(Times(factor(), factor()), factor())
		if i%2 == 0 { // the real part cancels, all but the low words
			y.re, y.im = x.im, x.re
			y.re.low = 0
		}
		ac, bd := new(big.Float).Mul(x.re.exact(), y.re.exact()), new(big.Float).Mul(x.im.exact(), y.im.exact())
		miss := new(big.Float).Sub(new(big.Float).Sub(ac, bd), Times(x, y).re.exact())
		if miss.Sign() != 0 && miss.MantExp(nil) > max(ac.MantExp(nil), bd.MantExp(nil))-120 {
			t.Fatalf("the real part of %+v times %+v is off by %.3g", x, y, miss)
		}
	}
}
