package bigmath

import (
	"math"
	"math/big"
	"sync"
)

var rootPi = sync.OnceValue(func() number { return pi().sqrt() })

// density is the derivative of erf.
func density(x number) number { return exp(x.square().neg()).scale(1).div(rootPi()) }

// tailStart is where 1 − erf has lost 26 bits, and the continued fraction has become quick.
var tailStart = of(4)

// erf is density(x)·(x + 2x³/3 + 4x⁵/(3·5) + …), whose terms have one sign.
func erf(x number) number {
	if tailStart.less(x.abs()) {
		return one.sub(erfc(x.abs())).withSignOf(x)
	}
	ratio := x.square().scale(1)
	return density(x).mul(series(x, func(term number, n float64) number { return term.mul(ratio).div(of(2*n + 1)) }))
}

// erfc is, in its tail, Laplace's density(x)/2 / (x + ½/(x + 1/(x + 1½/(x + …)))). While n is above x², cutting that
// off after n terms errs by about exp(−2x·√(2n)).
func erfc(x number) number {
	if !tailStart.less(x) {
		return one.sub(erf(x))
	}
	root := workingBits * math.Ln2 / (2 * x.float())
	fraction := x
	for n := math.Ceil(root*root/2) + workingBits/4; n > 0; n-- {
		fraction = x.add(of(n / 2).div(fraction))
	}
	return density(x).scale(-1).div(fraction)
}

// newton adds steps to x until one is so small that the next, its square, would not matter.
func newton(x number, step func(x number) number) number {
	for {
		change := step(x)
		if x = x.add(change); change.negligible(x, workingBits/3) {
			return x
		}
	}
}

// erfinv solves erf x = y. Since erf is concave on the side of y, Newton's method from 0 cannot overshoot.
func erfinv(y number) number {
	if of(0.5).less(y.abs()) {
		return erfcinv(one.sub(y.abs())).withSignOf(y)
	}
	return newton(zero, func(x number) number { return y.sub(erf(x)).div(density(x)) })
}

// erfcinv solves ln erfc x = ln y in the tail. That is concave too, and √(−ln y) is above the root.
func erfcinv(y number) number {
	switch {
	case y.Sign() == 0:
		return of(math.Inf(1))
	case !y.less(of(0.5)):
		return erfinv(one.sub(y))
	}
	return newton(log(y).neg().sqrt(), func(x number) number {
		tail := erfc(x)
		return log(tail.div(y)).mul(tail).div(density(x))
	})
}

// From stirlingStart on, the first term that Stirling's series leaves out is below 2^−160.
const stirlingStart, stirlingTerms = 40, 21

// stirling holds B(2k)/(2k·(2k − 1)). Bernoulli's numbers come from Σ C(m + 1, j)·B(j) = 0, for j from 0 to m.
var stirling = sync.OnceValue(func() (coefficients []number) {
	bernoulli := []*big.Rat{big.NewRat(1, 1)}
	for m := int64(1); m <= 2*stirlingTerms; m++ {
		sum := new(big.Rat)
		for j, b := range bernoulli {
			binomial := new(big.Rat).SetInt(new(big.Int).Binomial(m+1, int64(j)))
			sum.Add(sum, binomial.Mul(binomial, b))
		}
		bernoulli = append(bernoulli, sum.Mul(sum, big.NewRat(-1, m+1)))
		if m%2 == 0 {
			coefficients = append(coefficients, number{new(big.Float).SetPrec(workingBits).SetRat(sum)}.div(of(float64(m*(m-1)))))
		}
	}
	return coefficients
})

// lgamma returns ln|Γ(x)|, by Γ(x)·Γ(1 − x) = π/sin πx, by Γ(x + 1) = x·Γ(x), and by Stirling's series.
func lgamma(x number) number {
	switch {
	case x.Sign() <= 0:
		sin, _ := sincospi(x)
		return log(pi().div(sin.abs())).sub(lgamma(one.sub(x)))
	case x.is(one) || x.is(two):
		return zero
	}
	product := one
	for ; x.less(of(stirlingStart)); x = x.add(one) {
		product = product.mul(x)
	}
	sum := x.sub(of(0.5)).mul(log(x)).sub(x).add(log(pi().scale(1).sqrt().div(product)))
	power, square := x, x.square()
	for _, coefficient := range stirling() {
		sum, power = sum.add(coefficient.div(power)), power.mul(square)
	}
	return sum
}

func tgamma(x number) number {
	switch {
	case x.Sign() == 0:
		return one.div(x)
	case x.Sign() > 0:
		return exp(lgamma(x))
	case x.IsInt():
		return undefined()
	}
	sin, _ := sincospi(x)
	return exp(lgamma(x)).withSignOf(sin)
}
