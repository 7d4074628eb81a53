package bigmath

import (
	"math"
	"math/big"
)

// farOut is an argument of exp beyond which no float64 factor brings the result back into any format's range.
var farOut = of(5000)

// expm1 halves its argument until Taylor's series is quick, by e^2x − 1 = (e^x − 1)·(e^x + 1).
func expm1(x number) number {
	switch {
	case farOut.less(x.abs()):
		return expm1(farOut.withSignOf(x))
	case x.Sign() != 0 && x.exponent() > -6:
		half := expm1(x.scale(-1))
		return half.mul(half.add(two))
	}
	return series(x, func(term number, n float64) number { return term.mul(x).div(of(n + 1)) })
}

func exp(x number) number {
	if x.Sign() < 0 {
		return one.div(exp(x.neg()))
	}
	return expm1(x).add(one)
}

// log takes x as m·2^k with m in [¾, 1½), and ln m as 2·atanh((m − 1)/(m + 1)). It uses every bit of a longer x.
func log(x number) number {
	switch {
	case x.Sign() < 0:
		return undefined()
	case x.Sign() == 0:
		return of(math.Inf(-1))
	case x.IsInf():
		return x
	}
	k := x.exponent()
	if x.scale(-k).less(of(0.75)) {
		k--
	}
	m := x.scale(-k)
	t := m.sub(one).to(workingBits).div(m.add(one).to(workingBits))
	return smallAtanh(t).scale(1).add(of(float64(k)).mul(ln2()))
}

func log1p(x number) number {
	if x.abs().less(of(0.25)) {
		return smallAtanh(x.div(x.add(two))).scale(1)
	}
	return log(x.add(one))
}

func pow(x, y number) number {
	switch {
	case y.Sign() == 0:
		return one
	case !x.Signbit():
		return exp(y.mul(log(x)))
	case y.IsInt() && !y.scale(-1).IsInt():
		return pow(x.neg(), y).neg()
	case y.IsInt() || x.Sign() == 0:
		return pow(x.neg(), y)
	}
	return undefined()
}

func cbrt(x number) number {
	if x.Sign() == 0 {
		return x
	}
	return exp(log(x.abs()).div(of(3))).withSignOf(x)
}

func hypot(x, y number) number { return x.square().add(y.square()).sqrt() }

func sinh(x number) number { return expm1(x).sub(expm1(x.neg())).scale(-1) }
func cosh(x number) number { return exp(x).add(exp(x.neg())).scale(-1) }

// asinh is ln(|x| + √(x² + 1)), with the 1 taken out so that nothing cancels.
func asinh(x number) number {
	return log1p(x.abs().add(x.square().div(hypot(x, one).add(one)))).withSignOf(x)
}

func acosh(x number) number { return log(x.add(x.sub(one).sqrt().mul(x.add(one).sqrt()))) }

func atanh(x number) number {
	return log1p(x.abs().scale(1).div(one.sub(x.abs()))).scale(-1).withSignOf(x)
}

// atan halves its angle until the series is quick.
func atan(x number) number {
	if x.abs().less(of(0.25)) {
		return smallAtan(x)
	}
	return atan(x.div(hypot(x, one).add(one))).scale(1)
}

func atan2(y, x number) number {
	var angle number
	switch {
	case y.Sign() == 0:
		angle = zero
	case x.Sign() == 0:
		angle = pi().scale(-1)
	default:
		angle = atan(y.div(x).abs())
	}
	if x.Signbit() {
		angle = pi().sub(angle)
	}
	return angle.withSignOf(y)
}

// cathetus returns √(1 − x²).
func cathetus(x number) number { return one.sub(x).mul(one.add(x)).sqrt().abs() }

func sincos(x number) (sin, cos number) { return sincosTo(x, workingBits) }

func sincosTo(x number, bits uint) (sin, cos number) {
	return sincospiTo(x.div(longPi().to(uint(max(x.exponent(), 0))+bits)), bits)
}

func sincospi(x number) (sin, cos number) { return sincospiTo(x, workingBits) }

// sincospiTo takes whole quarter turns away, exactly, which leaves at most π/4 for Taylor's series.
func sincospiTo(x number, bits uint) (sin, cos number) {
	quarters, _ := x.scale(1).add(of(0.5).withSignOf(x)).Int(nil)
	r := x.sub(number{new(big.Float).SetInt(quarters)}.scale(-1)).to(bits).mul(longPi().to(bits))
	ratio := r.square().neg()
	sin = series(r, func(term number, n float64) number { return term.mul(ratio).div(of(2 * n * (2*n + 1))) })
	cos = series(one.to(bits), func(term number, n float64) number { return term.mul(ratio).div(of(2 * n * (2*n - 1))) })
	for range quarters.Bit(0) + 2*quarters.Bit(1) {
		sin, cos = cos, sin.neg()
	}
	// The sign of a zero cosine is that of the tangent's pole.
	if cos.Sign() == 0 {
		cos = zero
	}
	return sin, cos
}
