package probe

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/argand/argand/gpu"
)

// builtinSamples is the number of arguments on which each built-in is tried.
const builtinSamples = 1 << 13

// A Builtin is an operator or a built-in function, held against the accuracy that WGSL requires of it.
type Builtin struct {
	Expression string
	Required   string // the specification's words, shortened
	Tried      string // the arguments
	// Judged counts the samples of which WGSL promises anything, and Broken those that were not as it promises.
	Judged, Broken int
	Ulps, Absolute float64
	// Worst has the most ulps: among the broken samples, if there are any.
	Worst Sample
}

// A Sample is some arguments with the adapter's result and the true one.
type Sample struct {
	Args  []float32
	Got   float32
	Truth float64
}

// A span is where an argument is drawn from: half the time evenly, and half with every binade as likely as any other.
type span struct {
	low, high float64
	text      string
}

func (s span) draw(random *rand.Rand) float32 {
	x := s.low + float64((s.high-s.low)*random.Float64())
	if random.IntN(2) == 0 {
		least := max(s.low, 0x1p-20)
		if s.low > 0 {
			least = s.low
		}
		binade := math.Ilogb(least) + random.IntN(math.Ilogb(s.high)-math.Ilogb(least)+1)
		if scaled := math.Copysign(math.Ldexp(1+random.Float64(), binade), x); s.low <= scaled && scaled <= s.high {
			x = scaled
		}
	}
	return float32(x)
}

var (
	moderate = span{-0x1p8, 0x1p8, "±256"}
	wide     = span{-0x1p60, 0x1p60, "±2^60"}
	positive = span{0x1p-126, 0x1p127, "2^−126 to 2^127"}
	unit     = span{-1, 1, "±1"}
	circle   = span{-math.Pi, math.Pi, "±π"}
	exponent = span{-87, 87, "±87"}
)

// A requirement is a row of the table in the WGSL specification's "Floating Point Accuracy", for f32.
type requirement struct {
	expression, required string
	spans                []span
	truth                func(a, b, c float64) float64
	allowed              func(a, b, c interval) interval
}

func unary(expression, required string, s span, truth func(float64) float64, allowed func(a interval) interval) requirement {
	return requirement{expression, required, []span{s},
		func(a, _, _ float64) float64 { return truth(a) }, func(a, _, _ interval) interval { return allowed(a) }}
}

func binary(expression, required string, s, t span, truth func(a, b float64) float64, allowed func(a, b interval) interval) requirement {
	return requirement{expression, required, []span{s, t},
		func(a, b, _ float64) float64 { return truth(a, b) }, func(a, b, _ interval) interval { return allowed(a, b) }}
}

func rounding(expression string, truth func(float64) float64) requirement {
	return unary(expression, "exact", span{-0x1p24, 0x1p24, "±2^24"}, truth, func(a interval) interval { return a.through(truth) })
}

const (
	eitherWay   = "rounded up or down"
	likeALog    = "2^−21 absolute from ½ to 2, else 3 ulp"
	likeAPower  = "3 + 2|a| ulp"
	likeASine   = "2^−11 absolute within ±π"
	likeAnAngle = "4096 ulp"
)

func requirements() []requirement {
	return []requirement{
		binary("a + b", eitherWay, moderate, moderate, add, interval.plus),
		binary("a - b", eitherWay, moderate, moderate, subtract, interval.minus),
		binary("a * b", eitherWay, wide, wide, multiply, interval.times),
		binary("a / b", "2.5 ulp", wide, wide, divide, interval.over),
		binary("a % b", "as a − b·trunc(a/b)", moderate, moderate, math.Mod, func(a, b interval) interval {
			return a.minus(b.times(a.over(b).through(math.Trunc)))
		}),
		{"fma(a, b, c)", "as a·b + c", []span{moderate, moderate, moderate}, math.FMA, func(a, b, c interval) interval {
			return a.times(b).plus(c)
		}},
		unary("sqrt(a)", "as 1/inverseSqrt(a)", positive, math.Sqrt, interval.sqrt),
		unary("inverseSqrt(a)", "2 ulp", positive, inverseSqrt, interval.inverseSqrt),
		unary("exp(a)", likeAPower, exponent, math.Exp, interval.exp),
		unary("exp2(a)", likeAPower, span{-126, 126, "±126"}, math.Exp2, func(a interval) interval { return a.power(math.Exp2) }),
		unary("log(a)", likeALog, positive, math.Log, interval.log),
		unary("log2(a)", likeALog, positive, math.Log2, func(a interval) interval { return a.logarithm(math.Log2) }),
		binary("pow(a, b)", "as exp2(b·log2(a))", span{0x1p-8, 0x1p8, "2^−8 to 2^8"}, span{-15, 15, "±15"}, math.Pow, func(a, b interval) interval {
			return b.times(a.logarithm(math.Log2)).power(math.Exp2)
		}),
		unary("sin(a)", likeASine, circle, math.Sin, func(a interval) interval { return a.circular(math.Sin) }),
		unary("cos(a)", likeASine, circle, math.Cos, func(a interval) interval { return a.circular(math.Cos) }),
		unary("tan(a)", "as sin(a)/cos(a)", circle, math.Tan, func(a interval) interval {
			return a.circular(math.Sin).over(a.circular(math.Cos))
		}),
		unary("asin(a)", "6.81e-5 absolute, or as atan2(a, sqrt(1 − a²))", unit, math.Asin, func(a interval) interval {
			return a.through(math.Asin).within(6.81e-5).or(atan2(a, a.cathetus()))
		}),
		unary("acos(a)", "6.77e-5 absolute, or as atan2(sqrt(1 − a²), a)", unit, math.Acos, func(a interval) interval {
			return a.through(math.Acos).within(6.77e-5).or(atan2(a.cathetus(), a))
		}),
		unary("atan(a)", likeAnAngle, wide, math.Atan, func(a interval) interval { return a.through(math.Atan).withinUlps(4096) }),
		binary("atan2(a, b)", likeAnAngle, moderate, moderate, math.Atan2, atan2),
		unary("sinh(a)", "as (exp(a) − exp(−a))/2", exponent, math.Sinh, interval.sinh),
		unary("cosh(a)", "as (exp(a) + exp(−a))/2", exponent, math.Cosh, interval.cosh),
		unary("tanh(a)", "1e-5 absolute, or as sinh(a)/cosh(a)", exponent, math.Tanh, func(a interval) interval {
			return a.through(math.Tanh).within(1e-5).or(a.sinh().over(a.cosh()))
		}),
		unary("asinh(a)", "as log(a + sqrt(a² + 1))", moderate, math.Asinh, func(a interval) interval {
			return a.plus(a.times(a).plus(one).sqrt()).log()
		}),
		unary("acosh(a)", "as log(a + sqrt(a² − 1))", span{1, 0x1p8, "1 to 256"}, math.Acosh, func(a interval) interval {
			return a.plus(a.times(a).minus(one).sqrt()).log()
		}),
		unary("atanh(a)", "as log((1 + a)/(1 − a))/2", unit, math.Atanh, func(a interval) interval {
			return one.plus(a).over(one.minus(a)).log().times(half)
		}),
		rounding("floor(a)", math.Floor),
		rounding("ceil(a)", math.Ceil),
		rounding("trunc(a)", math.Trunc),
		rounding("round(a)", math.RoundToEven),
	}
}

func (r requirement) draw(count int) []operands {
	random, rows := rand.New(rand.NewPCG(1, 2)), make([]operands, count)
	for row := range rows {
		for i, s := range r.spans {
			rows[row][i] = s.draw(random)
		}
	}
	return rows
}

func (r requirement) try(ctx context.Context, device gpu.Device) (Builtin, error) {
	rows := r.draw(builtinSamples)
	results, err := evaluate(ctx, device, r.expression, rows...)
	if err != nil {
		return Builtin{}, err
	}
	return r.judge(rows, results), nil
}

func (r requirement) judge(rows []operands, results []float32) Builtin {
	found := Builtin{Expression: r.expression, Required: r.required, Tried: r.spans[0].text}
	if last := r.spans[len(r.spans)-1]; last != r.spans[0] {
		found.Tried += ", and " + last.text
	}
	worst := -1.0
	for i, row := range rows {
		a, b, c, got := float64(row[0]), float64(row[1]), float64(row[2]), float64(results[i])
		allowed := r.allowed(exactly(a), exactly(b), exactly(c))
		if allowed == anything {
			continue
		}
		truth := r.truth(a, b, c)
		gap := math.Abs(got - truth)
		if math.IsNaN(gap) {
			gap = math.Inf(1)
		}
		ulps, broken := gap/ulp(truth), !allowed.holds(got)
		if broken && found.Broken == 0 || broken == (found.Broken > 0) && ulps > worst {
			worst, found.Worst = ulps, Sample{rows[i][:len(r.spans)], results[i], truth}
		}
		found.Judged, found.Ulps, found.Absolute = found.Judged+1, max(found.Ulps, ulps), max(found.Absolute, gap)
		if broken {
			found.Broken++
		}
	}
	return found
}
