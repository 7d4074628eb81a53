package oracle

import (
	"math"
	"math/big"

	"github.com/argand/argand/core/fp"
)

// Add returns x + y.
func Add[F Target](f F, x, y uint64) uint64 { return fma(f, Decode(f, x), 1, Decode(f, y)) }

// Sub returns x − y.
func Sub[F Target](f F, x, y uint64) uint64 { return fma(f, Decode(f, y), -1, Decode(f, x)) }

// Mul returns x·y.
func Mul[F Target](f F, x, y uint64) uint64 {
	a, b := Decode(f, x), Decode(f, y)
	if !finite(a, b) {
		return Encode(f, a*b)
	}
	return Round(f, product(a, b))
}

// FMA returns x·y + z.
func FMA[F Target](f F, x, y, z uint64) uint64 {
	return fma(f, Decode(f, x), Decode(f, y), Decode(f, z))
}

func fma[F Target](f F, x, y, z float64) uint64 {
	switch {
	case !finite(x, y):
		return Encode(f, x*y+z)
	case !finite(z):
		return Encode(f, z)
	}
	return Round(f, sum(f, product(x, y), big.NewFloat(z)))
}

// Div returns x / y.
func Div[F Target](f F, x, y uint64) uint64 {
	a, b := Decode(f, x), Decode(f, y)
	if !finite(a, b) || b == 0 {
		return Encode(f, a/b)
	}
	return Ratio(f, big.NewFloat(a), big.NewFloat(b))
}

// Sqrt returns √x.
func Sqrt[F Target](f F, x uint64) uint64 {
	v := Decode(f, x)
	if !finite(v) || v <= 0 {
		return Encode(f, math.Sqrt(v))
	}
	// The square of a value or a midpoint is v, or has too few bits to be within 2^−110 of it.
	if root := math.Sqrt(v); product(root, root).Cmp(big.NewFloat(v)) == 0 {
		return Encode(f, root)
	}
	return Round(f, new(big.Float).SetPrec(192).Sqrt(big.NewFloat(v)))
}

// SumOfProducts returns a·b + c·d for finite operands.
func SumOfProducts[F Target](f F, a, b, c, d uint64) uint64 {
	return Round(f, sum(f, product(Decode(f, a), Decode(f, b)), product(Decode(f, c), Decode(f, d))))
}

// Product returns (a + bi)·(c + di), with each part rounded once. Other operands than finite ones follow the example in
// C's Annex G, evaluated without overflow.
func Product[F Target](f F, a, b, c, d uint64) (re, im uint64) {
	// This is the zero whose sum with any other is that other.
	zero := math.Copysign(0, -1)
	if layoutOf(f).rounding&^fp.Saturate == fp.Down {
		zero = 0
	}
	return productPlus(f, Decode(f, a), Decode(f, b), Decode(f, c), Decode(f, d), zero, zero)
}

// ProductPlus returns (a + bi)·(c + di) + (x + yi), where the product is Product's before it is rounded.
func ProductPlus[F Target](f F, a, b, c, d, x, y uint64) (re, im uint64) {
	return productPlus(f, Decode(f, a), Decode(f, b), Decode(f, c), Decode(f, d), Decode(f, x), Decode(f, y))
}

func productPlus[F Target](f F, a, b, c, d, x, y float64) (re, im uint64) {
	if !finite(a, b, c, d) {
		// Sizes no longer matter, so nothing need overflow.
		shrunk := func(v float64) float64 {
			if finite(v) {
				return max(-1, min(v, 1))
			}
			return v
		}
		u, v := annexGProduct(shrunk(a), shrunk(b), shrunk(c), shrunk(d))
		return Encode(f, u+x), Encode(f, v+y)
	}
	part := func(p, q *big.Float, addend float64) uint64 {
		if !finite(addend) {
			return Encode(f, addend)
		}
		return Round(f, sum(f, sum(f, p, q), big.NewFloat(addend)))
	}
	return part(product(a, c), product(-b, d), x), part(product(a, d), product(b, c), y)
}

func annexGProduct(a, b, c, d float64) (re, im float64) {
	re, im = a*c-b*d, a*d+b*c
	firstIsInf, secondIsInf := math.IsInf(a, 0) || math.IsInf(b, 0), math.IsInf(c, 0) || math.IsInf(d, 0)
	if !math.IsNaN(re) || !math.IsNaN(im) || !firstIsInf && !secondIsInf {
		return re, im
	}
	boxed := func(x float64, operandIsInf bool) float64 {
		if operandIsInf || math.IsNaN(x) {
			return unit(x)
		}
		return x
	}
	a, b, c, d = boxed(a, firstIsInf), boxed(b, firstIsInf), boxed(c, secondIsInf), boxed(d, secondIsInf)
	return math.Inf(1) * (a*c - b*d), math.Inf(1) * (a*d + b*c)
}

// Quotient returns (a + bi) / (c + di), with each part rounded once. Other operands than finite ones with a divisor
// that is not zero follow the example in C's Annex G, evaluated without overflow.
func Quotient[F Target](f F, a, b, c, d uint64) (re, im uint64) {
	return quotient(f, Decode(f, a), Decode(f, b), Decode(f, c), Decode(f, d))
}

func quotient[F Target](f F, a, b, c, d float64) (re, im uint64) {
	switch {
	case c == 0 && d == 0:
		inf := math.Copysign(math.Inf(1), c)
		return Encode(f, inf*a), Encode(f, inf*b)
	case finite(a, b, c, d):
		x, y := numerators(f, a, b, c, d)
		norm := sum(f, product(c, c), product(d, d))
		return Ratio(f, x, norm), Ratio(f, y, norm)
	case finite(c, d) && (math.IsInf(a, 0) || math.IsInf(b, 0)):
		x, y := numerators(f, unit(a), unit(b), c, d)
		return Encode(f, math.Inf(1)*signOf(x)), Encode(f, math.Inf(1)*signOf(y))
	case finite(a, b) && (math.IsInf(c, 0) || math.IsInf(d, 0)):
		x, y := numerators(f, a, b, unit(c), unit(d))
		return Encode(f, 0*signOf(x)), Encode(f, 0*signOf(y))
	}
	return Encode(f, math.NaN()), Encode(f, math.NaN())
}

func numerators[F Target](f F, a, b, c, d float64) (re, im *big.Float) {
	return sum(f, product(a, c), product(b, d)), sum(f, product(b, c), product(-a, d))
}

func unit(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Copysign(1, x)
	}
	return math.Copysign(0, x)
}

// signOf returns ±1, or ±0 for a zero.
func signOf(x *big.Float) float64 {
	if x.Signbit() {
		return math.Copysign(float64(x.Sign()), -1)
	}
	return float64(x.Sign())
}
