package probe

import "math"

// An interval holds the results that WGSL allows. The specification gives many a function the accuracy of some
// expression, so those are evaluated here over intervals, in float64, whose own error is 2^−29 of an f32's last place.
type interval struct{ low, high float64 }

// anything is allowed where a step overflows, has no value, or is outside the range that its accuracy is given for.
var anything = interval{math.Inf(-1), math.Inf(1)}

const minNormal = 0x1p-126

func exactly(x float64) interval { return interval{x, x} }

// spanning returns the least interval that holds some values, and zero too if one of them may be flushed.
func spanning(values ...float64) interval {
	x := exactly(values[0])
	for _, value := range values {
		if !(math.Abs(value) <= math.MaxFloat32) {
			return anything
		}
		if x = (interval{min(x.low, value), max(x.high, value)}); math.Abs(value) < minNormal {
			x = interval{min(x.low, 0), max(x.high, 0)}
		}
	}
	return x
}

func (x interval) holds(value float64) bool { return x.low <= value && value <= x.high }

func (x interval) or(y interval) interval { return spanning(x.low, x.high, y.low, y.high) }

// ulp returns the gap between the f32s around x.
func ulp(x float64) float64 { return math.Ldexp(1, max(math.Ilogb(x), -126)-23) }

// rounded is what the specification calls correctly rounded: either way.
func (x interval) rounded() interval {
	return spanning(math.Floor(x.low/ulp(x.low))*ulp(x.low), math.Ceil(x.high/ulp(x.high))*ulp(x.high))
}

func (x interval) withinUlps(n float64) interval {
	return spanning(x.low-n*ulp(x.low), x.high+n*ulp(x.high))
}

func (x interval) within(gap float64) interval { return spanning(x.low-gap, x.high+gap) }

func (x interval) magnitude() float64 { return max(-x.low, x.high) }

// through applies a monotonic function, exactly.
func (x interval) through(f func(float64) float64) interval {
	if x == anything {
		return anything
	}
	return spanning(f(x.low), f(x.high))
}

// corners applies a function that is monotonic in each argument, exactly.
func corners(x, y interval, f func(x, y float64) float64) interval {
	if x == anything || y == anything {
		return anything
	}
	return spanning(f(x.low, y.low), f(x.low, y.high), f(x.high, y.low), f(x.high, y.high))
}

func (x interval) isModerate() bool {
	return x.magnitude() <= 1/minNormal && (x.low >= minNormal || x.high <= -minNormal)
}

func add(x, y float64) float64      { return x + y }
func subtract(x, y float64) float64 { return x - y }
func multiply(x, y float64) float64 { return x * y }
func divide(x, y float64) float64   { return x / y }

func (x interval) plus(y interval) interval  { return corners(x, y, add).rounded() }
func (x interval) minus(y interval) interval { return corners(x, y, subtract).rounded() }
func (x interval) times(y interval) interval { return corners(x, y, multiply).rounded() }
func (x interval) negated() interval         { return interval{-x.high, -x.low} }

func (x interval) over(y interval) interval {
	if !y.isModerate() {
		return anything
	}
	return corners(x, y, divide).withinUlps(2.5)
}

var one, half = exactly(1), exactly(0.5)

func inverseSqrt(x float64) float64 { return 1 / math.Sqrt(x) }

func (x interval) inverseSqrt() interval { return x.through(inverseSqrt).withinUlps(2) }
func (x interval) sqrt() interval        { return one.over(x.inverseSqrt()) }

func (x interval) power(f func(float64) float64) interval {
	return x.through(f).withinUlps(3 + 2*x.magnitude())
}

func (x interval) logarithm(f func(float64) float64) interval {
	near, far := x.through(f).within(0x1p-21), x.through(f).withinUlps(3)
	switch {
	case x.high < 0.5 || x.low > 2:
		return far
	case x.low >= 0.5 && x.high <= 2:
		return near
	}
	return near.or(far)
}

// circular is for a single argument, at which neither the sine nor the cosine need be monotonic.
func (x interval) circular(f func(float64) float64) interval {
	if x.magnitude() > math.Pi {
		return anything
	}
	return x.through(f).within(0x1p-11)
}

func atan2(y, x interval) interval {
	if !x.isModerate() || !y.isModerate() {
		return anything
	}
	return corners(y, x, math.Atan2).withinUlps(4096)
}

func (x interval) exp() interval      { return x.power(math.Exp) }
func (x interval) log() interval      { return x.logarithm(math.Log) }
func (x interval) sinh() interval     { return x.exp().minus(x.negated().exp()).times(half) }
func (x interval) cosh() interval     { return x.exp().plus(x.negated().exp()).times(half) }
func (x interval) cathetus() interval { return one.minus(x.times(x)).sqrt() }
