package ball

import (
	"math/big"
	"slices"
	"sync/atomic"
)

// gammaGuardBits make up for the size of ln Γ, whose absolute error is the relative error of Γ.
const gammaGuardBits = 12

// Gamma returns Γ(x).
func (x *Ball) Gamma() *Ball {
	c := x.c
	if n, isWhole := x.Int64(8); isWhole && n > 0 {
		factorial := c.One
		for k := int64(2); k < n; k++ {
			factorial = factorial.Mul(c.Int(k))
		}
		return factorial
	}
	switch {
	case x.kind == zero:
		return x.Recip()
	case x.IsNegative():
		// Γ(x)·Γ(1 − x) = π/sin πx
		if sin := x.SinPi(); !sin.IsZero() {
			return c.Pi().Div(sin.Mul(c.One.Sub(x).Gamma()))
		}
		return c.NaN
	case !x.IsFinite():
		return x
	}
	defer c.restore(c.limited(gammaGuardBits))
	logarithm, divisor := x.stirling()
	return logarithm.Exp().Div(divisor)
}

// LogGamma returns ln|Γ(x)|.
func (x *Ball) LogGamma() *Ball {
	c := x.c
	switch n, _ := x.Int64(2); {
	case x.kind == zero || x.kind == infinite:
		return c.Inf
	case !x.IsFinite():
		return x
	case n == 1 || n == 2:
		return c.Zero
	case x.IsNegative():
		return c.Pi().Div(x.SinPi().Abs()).Log().Sub(c.One.Sub(x).LogGamma())
	}
	defer c.restore(c.limited(gammaGuardBits))
	logarithm, divisor := x.stirling()
	return logarithm.Sub(divisor.Log())
}

// stirling returns Γ(x), for x > 0, as e^logarithm/divisor. It raises x by Γ(x + 1) = x·Γ(x) until Stirling's series reaches
// the goal. For a real x, the error of that series is less than the first term that is left out.
func (x *Ball) stirling() (logarithm, divisor *Ball) {
	c := x.c
	if !x.IsPositive() || x.Accuracy() < 10 {
		return c.Unknown, c.Unknown
	}
	x, divisor = x.clone(), c.One
	if x.Upper() < 10*bit {
		for range c.goal/5 + 2 - int64(x.estimate()) {
			x, divisor = x.Add(c.One), divisor.Mul(x)
		}
	}
	power := x.Recip().clone()
	ratio, sum, table := power.Square(), c.constant(halfLnTwoPi), stirlingCoefficients(levelOf(c.bits))
	for k, coefficient := range table {
		term := power.Mul(c.adopted(coefficient))
		if term.Upper() < Pow2(-c.goal) || k == len(table)-1 {
			sum = sum.widened(term.Upper())
			break
		}
		sum, power = sum.Add(term), power.Mul(ratio)
	}
	return x.Sub(c.Half).Mul(x.Log()).Sub(x).Add(sum), divisor
}

var stirlingTables [levels]atomic.Pointer[[]*Ball]

// stirlingCoefficients returns B₂ₖ/(2k·(2k − 1)), which is ±Tₖ/((2k − 1)·4ᵏ·(4ᵏ − 1)). The tangent number Tₖ ends row 2k − 1 of
// Seidel's triangle, in which each row is the running sums of the one before, read backwards.
func stirlingCoefficients(level int) []*Ball {
	if table := stirlingTables[level].Load(); table != nil {
		return *table
	}
	c := contextAt(level)
	table := make([]*Ball, min(c.bits, MaxErfGammaBits+64)/6)
	row := []*big.Int{big.NewInt(1)}
	for n := 1; n < 2*len(table); n++ {
		slices.Reverse(row)
		row = slices.Insert(row, 0, new(big.Int))
		for i := 1; i <= n; i++ {
			row[i].Add(row[i], row[i-1])
		}
		if n%2 == 1 {
			power := c.One.Scale(int64(n + 1))
			table[n/2] = c.Big(row[n], 0).Div(power.Sub(c.One).Mul(power).Mul(c.Int(int64(n)))).NegIf(n%4 == 3).detached()
		}
	}
	stirlingTables[level].Store(&table)
	return table
}
