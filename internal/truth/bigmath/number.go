package bigmath

import (
	"math/big"
	"sync"
)

const (
	// workingBits leaves 90 good ones after the worst cancellation in any formula here: 62 bits in the reduction of an
	// angle, or about as many near a zero of lgamma.
	workingBits = 160
	// exactBits holds any sum of products of float64s.
	exactBits = 4400
)

// A number is a value that no operation changes. A result has the precision of its more precise operand. An operation
// that has no value, such as 0/0 or √−1, panics with big.ErrNaN.
type number struct{ *big.Float }

func of(x float64) number { return number{new(big.Float).SetPrec(workingBits).SetFloat64(x)} }

var zero, one, two = of(0), of(1), of(2)

func undefined() number { panic(big.ErrNaN{}) }

func (x number) add(y number) number { return number{new(big.Float).Add(x.Float, y.Float)} }
func (x number) sub(y number) number { return number{new(big.Float).Sub(x.Float, y.Float)} }
func (x number) mul(y number) number { return number{new(big.Float).Mul(x.Float, y.Float)} }
func (x number) div(y number) number { return number{new(big.Float).Quo(x.Float, y.Float)} }
func (x number) square() number      { return x.mul(x) }
func (x number) sqrt() number        { return number{new(big.Float).Sqrt(x.Float)} }
func (x number) neg() number         { return number{new(big.Float).Neg(x.Float)} }
func (x number) abs() number         { return number{new(big.Float).Abs(x.Float)} }
func (x number) scale(n int) number  { return number{new(big.Float).SetMantExp(x.Float, n)} }
func (x number) to(bits uint) number { return number{new(big.Float).SetPrec(bits).Set(x.Float)} }
func (x number) less(y number) bool  { return x.Cmp(y.Float) < 0 }
func (x number) is(y number) bool    { return x.Cmp(y.Float) == 0 }

// exponent returns the e with 2^(e−1) ≤ |x| < 2^e.
func (x number) exponent() int { return x.MantExp(nil) }

func (x number) float() float64 {
	value, _ := x.Float64()
	return value
}

func (x number) withSignOf(y number) number {
	if x.Signbit() != y.Signbit() {
		return x.neg()
	}
	return x
}

// negligible reports whether x is below 2^−bits of total.
func (x number) negligible(total number, bits uint) bool {
	return x.Sign() == 0 || x.exponent() < total.exponent()-int(bits)
}

// series sums first, and the terms that next makes each from the one before, until they no longer matter. n counts
// from 1.
func series(first number, next func(term number, n float64) number) number {
	total := first
	for term, n := first, 1.0; !term.negligible(total, total.Prec()); n++ {
		term = next(term, n)
		total = total.add(term)
	}
	return total
}

// oddSeries returns t + ratio·t/3 + ratio²·t/5 + …: atanh t where ratio is t², and atan t where it is −t².
func oddSeries(t, ratio number) number {
	power := t
	return series(t, func(_ number, n float64) number {
		power = power.mul(ratio)
		return power.div(of(2*n + 1))
	})
}

func smallAtan(t number) number  { return oddSeries(t, t.square().neg()) }
func smallAtanh(t number) number { return oddSeries(t, t.square()) }

// longPi, by Machin's formula, is long enough to reduce any float64.
var longPi = sync.OnceValue(func() number {
	unit := one.to(1024 + 2*workingBits)
	return smallAtan(unit.div(of(5))).scale(4).sub(smallAtan(unit.div(of(239))).scale(2))
})

var (
	pi   = sync.OnceValue(func() number { return longPi().to(workingBits) })
	ln2  = sync.OnceValue(func() number { return smallAtanh(one.div(of(3))).scale(1) })
	ln10 = sync.OnceValue(func() number { return log(of(10)) })
)
