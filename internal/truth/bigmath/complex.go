package bigmath

import "math"

// A point is a complex number. The formulas here are those in which neither part cancels, and the sign of a zero picks
// the side of a branch cut.
type point struct{ re, im number }

func (z point) add(w point) point { return point{z.re.add(w.re), z.im.add(w.im)} }
func (z point) neg() point        { return point{z.re.neg(), z.im.neg()} }
func (z point) conj() point       { return point{z.re, z.im.neg()} }
func (z point) timesI() point     { return point{z.im.neg(), z.re} }
func (z point) overI() point      { return point{z.im, z.re.neg()} }
func (z point) norm() number      { return z.re.square().add(z.im.square()) }

func (z point) times(x number) point { return point{z.re.mul(x), z.im.mul(x)} }
func (z point) over(x number) point  { return point{z.re.div(x), z.im.div(x)} }
func (z point) plus(x number) point  { return point{z.re.add(x), z.im} }

func (z point) mul(w point) point {
	return point{z.re.mul(w.re).sub(z.im.mul(w.im)), z.re.mul(w.im).add(z.im.mul(w.re))}
}

func (z point) div(w point) point { return z.mul(w.conj()).over(w.norm()) }

func polar(r, theta number) point {
	sin, cos := sincos(theta)
	return point{cos, sin}.times(r)
}

func cexp(z point) point { return polar(exp(z.re), z.im) }

// clog forms |z|² exactly, since near the unit circle all but its last bits cancel.
func clog(z point) point {
	norm := point{z.re.to(exactBits), z.im.to(exactBits)}.norm()
	return point{log(norm).scale(-1), atan2(z.im, z.re)}
}

func clog1p(z point) point {
	across := z.re.to(exactBits).add(one)
	return point{log(point{across, z.im}.norm()).scale(-1), atan2(z.im, across.to(workingBits))}
}

// cexpm1 takes the real part as (e^x − 1)·cos y − 2·sin²(y/2), with more and more bits until enough of them survive.
func cexpm1(z point) point {
	for bits := uint(2 * workingBits); ; bits *= 2 {
		sin, _ := sincosTo(z.im.scale(-1), bits)
		_, cos := sincosTo(z.im, bits)
		versine := sin.square().scale(1)
		re := expm1(z.re.to(bits)).mul(cos).sub(versine)
		if versine.Sign() == 0 || !re.negligible(versine, bits-workingBits) || bits > exactBits {
			return point{re, cexp(z).im}
		}
	}
}

// cpow turns z, exactly, from the nearest axis or diagonal onto the positive real axis. The small angle that is left
// would be lost in a sum with the large one, so each gives its own factor.
func cpow(z, w point) point {
	if z.norm().Sign() == 0 {
		undefined()
	}
	logarithm := clog(z)
	eighths := math.Round(logarithm.im.div(pi()).scale(2).float())
	turned, back := point{z.re.to(exactBits), z.im.to(exactBits)}, point{one, one.withSignOf(of(-eighths))}
	for range int(math.Abs(eighths)) {
		turned = turned.mul(back)
	}
	offset := atan2(turned.im.to(workingBits), turned.re.to(workingBits))
	sin, cos := sincospi(w.re.mul(of(eighths / 4)))
	return polar(exp(w.mul(logarithm).re), w.re.mul(offset).add(w.im.mul(logarithm.re))).mul(point{cos, sin})
}

func csqrt(z point) point {
	larger := hypot(z.re, z.im).add(z.re.abs()).scale(-1).sqrt()
	if larger.Sign() == 0 {
		return point{zero, z.im}
	}
	smaller := z.im.abs().div(larger).scale(-1)
	if z.re.Sign() < 0 {
		larger, smaller = smaller, larger
	}
	return point{larger, smaller.withSignOf(z.im)}
}

func csinh(z point) point {
	sin, cos := sincos(z.im)
	return point{sinh(z.re).mul(cos), cosh(z.re).mul(sin)}
}

func ccosh(z point) point {
	sin, cos := sincos(z.im)
	return point{cosh(z.re).mul(cos), sinh(z.re).mul(sin)}
}

func ctanh(z point) point {
	sin, cos := sincos(z.im)
	sh := sinh(z.re)
	return point{sh.mul(cosh(z.re)), sin.mul(cos)}.over(sh.square().add(cos.square()))
}

// roots returns √(1 − z) and √(1 + z), from which Kahan's formulas make the inverse sine and cosine.
func roots(z point) (minus, plus point) { return csqrt(z.neg().plus(one)), csqrt(z.plus(one)) }

func casin(z point) point {
	minus, plus := roots(z)
	return point{atan2(z.re, minus.mul(plus).re.abs()), asinh(minus.conj().mul(plus).im)}
}

func cacos(z point) point {
	minus, plus := roots(z)
	return point{atan2(minus.re, plus.re).scale(1), asinh(plus.conj().mul(minus).im)}
}

func cacosh(z point) point {
	w := cacos(z)
	return point{w.im.abs(), w.re.withSignOf(z.im)}
}

// catanh is ½·ln((1 + z)/(1 − z)).
func catanh(z point) point {
	x, y := z.re.abs(), z.im
	re := log1p(x.scale(2).div(point{one.sub(x), y}.norm())).scale(-2)
	im := atan2(y.scale(1), one.sub(x).mul(one.add(x)).sub(y.square())).scale(-1)
	return point{re.withSignOf(z.re), im}
}
