//go:build !js

package truth

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/testing/mpfr"
	"github.com/argand/argand/internal/truth/oracle"
)

// A peer computes the nodes of a formula in MPFR and MPC, each to the calculator's precision.
type peer struct {
	*mpfr.Calculator
	format fp.Format
}

type point = [2]mpfr.Number

// reach is the greatest binary exponent of an argument for which the peer reduces an angle, or cancels by brute force.
const reach = 2300

// outOfReach is the panic of a peer that would take too long.
type outOfReach struct{}

func spreadOf(xs ...mpfr.Number) (spread int64) {
	for _, x := range xs {
		spread = max(spread, x.Exponent(), -x.Exponent())
	}
	return spread
}

// with raises the precision until the function that it returns is called.
func (p peer) with(extra int64) func() {
	if extra > 4*reach+64 {
		panic(outOfReach{})
	}
	p.Bits += int(extra)
	return func() { p.Bits -= int(extra) }
}

func (p peer) bool(b bool) mpfr.Number {
	if b {
		return p.Float(1)
	}
	return p.Float(0)
}

func (p peer) isZero(x mpfr.Number) bool { return p.Holds("zero_p", x) }

func (p peer) rounded(x mpfr.Number) uint64 {
	if exact := x.Big(1 << 20); exact != nil {
		return oracle.Round(p.format, exact)
	}
	return p.format.NaN()
}

// node returns the scalars of a node other than a variable, or nil if they are out of reach.
func (p peer) node(n formula.Node, args [][]mpfr.Number) (scalars []mpfr.Number) {
	defer func(bits int) {
		if p.Bits = bits; p.LeftRange() {
			scalars = nil
		}
		if failure := recover(); failure != nil && failure != (outOfReach{}) {
			panic(failure)
		}
	}(p.Bits)
	switch n.Op {
	case formula.Number:
		ratio, _ := new(big.Rat).SetString(n.Text)
		numerator, _ := new(big.Float).SetInt(ratio.Num()).Float64()
		denominator, _ := new(big.Float).SetInt(ratio.Denom()).Float64()
		return []mpfr.Number{p.Real("div", p.Float(numerator), p.Float(denominator))}
	case formula.Pi:
		return []mpfr.Number{p.Real("const_pi")}
	case formula.Not:
		return []mpfr.Number{p.bool(p.isZero(args[0][0]))}
	case formula.Choose:
		if p.isZero(args[0][0]) {
			return args[2]
		}
		return args[1]
	}
	var flat []mpfr.Number
	for _, arg := range args {
		flat = append(flat, arg...)
	}
	if isOnComplex(n.Function) {
		return p.complexCall(n.Function.Name, flat)
	}
	return []mpfr.Number{p.realCall(n.Function.Name, n.Result, flat)}
}

func (p peer) realCall(name string, result int, args []mpfr.Number) mpfr.Number {
	if name == "nan" {
		return p.Float(math.NaN())
	}
	x, y, one := args[0], args[len(args)-1], p.Float(1)
	if result == 1 {
		return p.secondResult(name, x, y)
	}
	switch name {
	case "sin", "cos", "tan", "sincos", "sinpi", "cospi", "tanpi", "fmod", "remainder", "remquo", "lgamma", "tgamma", "erfc", "phi":
		if spreadOf(args...) > reach {
			panic(outOfReach{})
		}
	}
	switch name {
	case "from_f32", "to_f32", "from_i32":
		return x
	case "equal", "less", "less_equal":
		return p.bool(p.Holds(strings.ReplaceAll(name, "_", "")+"_p", x, y))
	case "isfinite", "isinf", "isnan", "signbit":
		return p.bool(p.Holds(map[string]string{"isfinite": "number_p", "isinf": "inf_p", "isnan": "nan_p", "signbit": "signbit"}[name], x))
	case "isnormal":
		return p.bool(p.format.IsNormal(p.rounded(x)))
	case "fpclassify":
		f, r := p.format, p.rounded(x)
		for class, holds := range []bool{f.IsNaN(r), f.IsInf(r), f.IsZero(r), f.IsSubnormal(r), true} {
			if holds {
				return p.Float(float64(class))
			}
		}
	case "nextafter":
		f, from, to := p.format, p.format.Float64(p.rounded(x)), p.format.Float64(p.rounded(y))
		switch {
		case !fp.IsFinite(from) || !fp.IsFinite(to):
			panic(outOfReach{})
		case from == to:
			return p.Float(to)
		}
		return p.Float(f.Float64(f.Next(p.rounded(x), int64(math.Copysign(1, to-from)))))
	case "rsqrt", "rcbrt":
		return p.Real("div", one, p.Real(name[1:], x))
	case "sincos":
		return p.Real("sin", x)
	case "remquo":
		return p.Real("remainder", x, y)
	case "modf":
		return p.Real("frac", x)
	case "frexp":
		return p.Real("div", x, p.Real("exp2", p.Float(float64(x.Exponent()))))
	case "logb", "ilogb":
		if p.isZero(x) {
			return p.Float(map[string]float64{"logb": math.Inf(-1), "ilogb": math.MinInt32}[name])
		}
		return p.Float(float64(x.Exponent() - 1))
	case "ldexp", "scalbn", "scalb":
		if !p.Holds("integer_p", y) {
			return p.Float(math.NaN())
		}
		return p.Real("mul", x, p.Real("exp2", y))
	case "phi":
		defer p.with(128)()
		return p.Real("div", p.erfc(p.Real("div", p.Real("neg", x), p.Real("sqrt", p.Float(2)))), p.Float(2))
	case "erfc":
		return p.erfc(x)
	case "erfinv":
		defer p.with(spreadOf(x))()
		return p.Real("copysign", p.erfcinv(p.Real("sub", one, p.Real("abs", x))), x)
	case "erfcinv":
		return p.erfcinv(x)
	case "probit":
		return p.Real("sub", p.Float(0), p.Real("mul", p.erfcinv(p.Real("add", x, x)), p.Real("sqrt", p.Float(2))))
	}
	return p.Real(name, args...)
}

func (p peer) secondResult(name string, x, y mpfr.Number) mpfr.Number {
	if spreadOf(x, y) > reach {
		panic(outOfReach{})
	}
	switch name {
	case "sincos":
		return p.Real("cos", x)
	case "modf":
		return p.Real("trunc", x)
	case "frexp":
		return p.Float(float64(x.Exponent()))
	case "lgamma":
		isOdd := !p.isZero(p.Real("fmod", p.Real("floor", x), p.Float(2)))
		if p.Holds("signbit", x) && (p.isZero(x) || isOdd && !p.Holds("integer_p", x)) {
			return p.Float(-1)
		}
		return p.Float(1)
	}
	if p.isZero(y) {
		return p.Float(0)
	}
	defer p.with(2 * spreadOf(x, y))()
	quotient := p.Real("nearbyint", p.Real("div", x, y))
	return p.Real("add", p.Real("fmod", quotient, p.Float(1<<31)), p.Float(0))
}

// erfc spares MPFR's own, which is slow until x is large enough for its asymptotic series.
func (p peer) erfc(x mpfr.Number) mpfr.Number {
	if size, _ := x.Big(64).Float64(); 0 < size && size*size < float64(p.Bits) {
		defer p.with(int64(1.5*size*size) + 16)()
		return p.Real("sub", p.Float(1), p.Real("erf", x))
	}
	return p.Real("erfc", x)
}

// erfcinv runs Newton's method on ln erfc, which is concave, from above the root.
func (p peer) erfcinv(y mpfr.Number) mpfr.Number {
	one := p.Float(1)
	switch {
	case p.Holds("less_p", y, p.Float(0)):
		return p.Float(math.NaN())
	case p.Holds("less_p", one, y):
		return p.Real("neg", p.erfcinv(p.Real("sub", p.Float(2), y)))
	case p.isZero(y) || p.Holds("equal_p", y, one):
		return p.Real("abs", p.Real("log", y))
	}
	wanted := int64(p.Bits)
	defer p.with(spreadOf(p.Real("sub", one, y)) + 32)()
	if spreadOf(y) > reach {
		panic(outOfReach{})
	}
	z := p.Real("sqrt", p.Real("neg", p.Real("log", y)))
	if y.Exponent() == 0 {
		z = p.Real("sub", one, y)
	}
	for {
		value := p.erfc(z)
		run := p.Real("mul", p.Real("mul", value, p.Real("exp", p.Real("sqr", z))), p.Real("sqrt", p.Real("const_pi")))
		step := p.Real("mul", p.Real("log", p.Real("div", value, y)), p.Real("div", run, p.Float(2)))
		if z = p.Real("add", z, step); p.isZero(step) || 2*(z.Exponent()-step.Exponent()) > wanted+16 {
			return z
		}
	}
}

func (p peer) product(z, w point) point {
	return point{p.Real("fmms", z[0], w[0], z[1], w[1]), p.Real("fmma", z[0], w[1], z[1], w[0])}
}

func (p peer) quotient(z, w point) point {
	return p.each("div", point{p.Real("fmma", z[0], w[0], z[1], w[1]), p.Real("fmms", z[1], w[0], z[0], w[1])}, p.norm(w))
}

func (p peer) norm(z point) mpfr.Number { return p.Real("fmma", z[0], z[0], z[1], z[1]) }
func (p peer) conj(z point) point       { return point{z[0], p.Real("neg", z[1])} }
func (p peer) timesI(z point) point     { return point{p.Real("neg", z[1]), z[0]} }
func (p peer) overI(z point) point      { return point{z[1], p.Real("neg", z[0])} }

func (p peer) each(name string, z point, x mpfr.Number) point {
	return point{p.Real(name, z[0], x), p.Real(name, z[1], x)}
}

func (p peer) both(name string, z, w point) point {
	return point{p.Real(name, z[0], w[0]), p.Real(name, z[1], w[1])}
}

func (p peer) plus(z point, x float64) point { return point{p.Real("add", z[0], p.Float(x)), z[1]} }

func (p peer) complexCall(name string, args []mpfr.Number) []mpfr.Number {
	z, last := point(args[:2]), point(args[len(args)-2:])
	var result point
	switch name {
	case "creal":
		return args[:1]
	case "cimag":
		return args[1:]
	case "cabs":
		return []mpfr.Number{p.Real("hypot", z[0], z[1])}
	case "carg":
		return []mpfr.Number{p.Real("atan2", z[1], z[0])}
	case "cnorm":
		return []mpfr.Number{p.norm(z)}
	case "cequal", "cequal_real":
		args = append(args, p.Float(0))
		return []mpfr.Number{p.bool(p.Holds("equal_p", args[0], args[2]) && p.Holds("equal_p", args[1], args[3]))}
	case "cmplx", "cfrom_f32", "cto_f32", "cproj":
		result = z
	case "cneg":
		result = p.timesI(p.timesI(z))
	case "conj":
		result = p.conj(z)
	case "cadd", "csub":
		result = p.both(name[1:], z, last)
	case "cadd_real", "csub_real":
		result = point{p.Real(name[1:4], z[0], args[2]), z[1]}
	case "cmul_real", "cdiv_real":
		result = p.each(name[1:4], z, args[2])
	case "real_csub":
		result = p.conj(point{p.Real("sub", args[0], last[0]), last[1]})
	case "cmul", "cmul_accurate":
		result = p.product(z, last)
	case "cmuladd":
		result = p.both("add", p.product(z, point(args[2:4])), last)
	case "cmuladd_real":
		result = p.both("add", p.each("mul", z, args[2]), last)
	case "crecip":
		result = p.each("div", p.conj(z), p.norm(z))
	case "real_cdiv":
		result = p.each("div", p.each("mul", p.conj(last), args[0]), p.norm(last))
	case "cpolar":
		result = p.each("mul", p.turn(z[1]), z[0])
	case "cpow":
		result = p.power(z, last)
	case "cpow_real":
		result = p.power(z, point{args[2], p.Float(0)})
	default:
		if strings.HasPrefix(name, "cdiv") {
			result = p.quotient(z, last)
		} else {
			result = p.elementary(name[1:], z)
		}
	}
	return result[:]
}

func (p peer) turn(angle mpfr.Number) point {
	return point{p.realCall("cos", 0, []mpfr.Number{angle}), p.realCall("sin", 0, []mpfr.Number{angle})}
}

// mpcSpread is the greatest exponent that MPC is given. It can take seconds beyond that, so textbook formulas in MPFR take
// over, with enough bits for all that they cancel.
const mpcSpread = 64

func (p peer) power(z, w point) point {
	spread := spreadOf(z[0], z[1], w[0], w[1])
	if p.isZero(z[0]) && p.isZero(z[1]) {
		panic(outOfReach{}) // MPC's choices here are its own
	}
	hasNoSpin := p.isZero(w[1]) || (p.isZero(z[0]) || p.isZero(z[1])) && p.Holds("equal_p", p.norm(z), p.Float(1))
	if hasNoSpin && (p.isZero(z[0]) || p.isZero(z[1]) || p.Holds("equal_p", p.Real("abs", z[0]), p.Real("abs", z[1]))) {
		// No precision would find the exact zeros on the axes and diagonals, so this angle is in half turns. MPC
		// finds them, but 1.3.1 takes the wrong side of the cut for an exact power such as (−¼ − 0i)^−¼.
		angle := p.Real("mul", p.Real("atan2pi", z[1], z[0]), w[0])
		modulus := p.Real("pow", p.norm(z), p.Real("div", w[0], p.Float(2)))
		modulus = p.Real("div", modulus, p.Real("exp", p.Real("mul", w[1], p.Real("atan2", z[1], z[0]))))
		return p.each("mul", point{p.realCall("cospi", 0, []mpfr.Number{angle}), p.realCall("sinpi", 0, []mpfr.Number{angle})}, modulus)
	}
	if spread <= mpcSpread && max(w[0].Exponent(), w[1].Exponent()) < 10 {
		return p.Complex("pow", z, w)
	}
	defer p.with(4 * spread)()
	return p.elementary("exp", p.product(w, p.elementary("log", z)))
}

func (p peer) elementary(name string, z point) point {
	x, y, spread := z[0], z[1], spreadOf(z[0], z[1])
	switch name {
	case "log1p", "expm1":
		if p.isZero(y) && p.Holds("less_p", p.Float(-1), x) {
			return point{p.Real(name, x), y}
		}
		defer p.with(2*spread + 64)()
		if name == "log1p" {
			return p.elementary("log", p.plus(z, 1))
		}
		return p.plus(p.elementary("exp", z), -1)
	case "rsqrt":
		return p.each("div", p.conj(p.elementary("sqrt", z)), p.Real("hypot", x, y))
	case "log10":
		return p.each("div", p.elementary("log", z), p.Real("log", p.Float(10)))
	}
	isQuick := spread <= mpcSpread && (max(x.Exponent(), y.Exponent()) < 8 || name[0] == 'a' || name == "log")
	// MPC 1.3.1 did not return from asinh(−0.75 + 1.25i), where the real part of 1 + z² is exactly 0.
	mayHang := name[0] == 'a' && !p.isZero(x) && !p.isZero(y) && p.Holds("equal_p", p.Real("abs", p.product(z, z)[0]), p.Float(1))
	if isQuick && !mayHang || name == "sqrt" && spread < 2*reach {
		return p.Complex(name, z)
	}
	switch name {
	case "exp":
		return p.each("mul", p.turn(y), p.Real("exp", x))
	case "sinh":
		return p.both("mul", point{p.Real("sinh", x), p.Real("cosh", x)}, p.turn(y))
	case "cosh":
		return p.both("mul", point{p.Real("cosh", x), p.Real("sinh", x)}, p.turn(y))
	case "tanh":
		sinh, turn := p.Real("sinh", x), p.turn(y)
		return p.each("div", point{p.Real("mul", sinh, p.Real("cosh", x)), p.Real("mul", turn[0], turn[1])}, p.norm(point{sinh, turn[0]}))
	case "cos":
		return p.elementary("cosh", p.timesI(z))
	case "sin", "tan", "asin", "atan":
		return p.overI(p.elementary(name+"h", p.timesI(z)))
	case "log":
		defer p.with(2 * min(spread, reach))()
		return point{p.Real("log", p.Real("hypot", x, y)), p.Real("atan2", y, x)}
	}
	// On these stretches of the axes, the formulas below would leave noise for a zero.
	switch one := p.Float(1); {
	case name == "asinh" && p.isZero(x) && p.Holds("less_p", p.Real("abs", y), one):
		return point{x, p.Real("asin", y)}
	case name == "acosh" && p.isZero(y) && p.Holds("less_p", p.Real("abs", x), one):
		return point{p.Float(0), p.Real("copysign", p.Real("acos", x), y)}
	case name == "atanh" && p.isZero(x):
		return point{x, p.Real("atan", y)}
	}
	defer p.with(4*spread + 64)()
	switch name {
	case "asinh":
		w := point{p.Real("abs", x), y}
		w = p.elementary("log", p.both("add", w, p.Complex("sqrt", p.plus(p.product(w, w), 1))))
		return point{p.Real("copysign", w[0], x), w[1]}
	case "acosh":
		return p.elementary("log", p.both("add", z, p.product(p.Complex("sqrt", p.plus(z, 1)), p.Complex("sqrt", p.plus(z, -1)))))
	case "acos":
		w := p.elementary("acosh", z)
		return point{p.Real("abs", w[1]), p.Real("neg", p.Real("copysign", w[0], y))}
	}
	w := p.elementary("log", p.quotient(p.plus(z, 1), p.plus(p.timesI(p.timesI(z)), 1)))
	return p.each("div", point{w[0], p.Real("copysign", w[1], y)}, p.Float(2))
}

func isOnComplex(f *subject.Function) bool {
	return slices.ContainsFunc(slices.Concat(f.Params, f.Results), func(v subject.Value) bool { return v.Kind == subject.Complex })
}
