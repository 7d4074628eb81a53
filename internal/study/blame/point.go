package blame

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// parts are the scalars of a value. Nil stands for a NaN.
type parts = []*big.Float

// given has the nodes whose values are taken as they are, and not computed.
type given = map[int]parts

// tracedBits is enough to measure the error of any format's result.
const tracedBits = 96

// A Point is a formula at some arguments.
type Point struct {
	*trial.Trial
	Exact []truth.Exact // of each node

	variables given
}

// At returns the point with these scalars.
func At(t *trial.Trial, args []uint64) *Point {
	p := &Point{Trial: t, variables: given{}}
	for i, v := range t.Variables {
		p.variables[i], args = partsOf(t.FormatOf(v), args[:v.Kind.Scalars()]), args[v.Kind.Scalars():]
	}
	p.Exact = t.Trace(p.variables, tracedBits)
	return p
}

// partsOf takes the zero format for integers and booleans.
func partsOf(f fp.Format, scalars []uint64) parts {
	values := make(parts, len(scalars))
	for i, x := range scalars {
		if f == 0 {
			values[i] = big.NewFloat(float64(int32(x)))
		} else if !f.IsNaN(x) {
			values[i] = big.NewFloat(f.Float64(x))
		}
	}
	return values
}

func isZero(value parts) bool {
	return !slices.ContainsFunc(value, func(x *big.Float) bool { return x == nil || x.Sign() != 0 })
}

func with(base given, node int, value parts) given {
	changed := maps.Clone(base)
	changed[node] = value
	return changed
}

// result returns the formula's true value, where some nodes are given.
func (p *Point) result(known given, bits uint) (value parts) {
	exact := p.Trace(known, bits)
	for _, node := range p.Results {
		value = append(value, exact[node].Parts...)
	}
	return value
}

// A Measure is the part whose relative error counts, or else Normwise.
type Measure int

// Normwise measures a value as a whole.
const Normwise Measure = -1

// distance returns the relative error of a value, times 2^scale. That of any other number from zero is 1.
func (m Measure) distance(value, ideal parts, scale int) float64 {
	if m != Normwise {
		value, ideal = value[m:m+1], ideal[m:m+1]
	}
	var gaps, sizes parts
	for i, want := range ideal {
		switch got := value[i]; {
		case want == nil && got == nil || want != nil && got != nil && want.IsInf() && want.Cmp(got) == 0:
		case want == nil || got == nil || want.IsInf() || got.IsInf():
			return math.Inf(1)
		default:
			gaps, sizes = append(gaps, apart(got, want)), append(sizes, want)
		}
	}
	gap, gapExponent := norm(gaps)
	size, sizeExponent := norm(sizes)
	if size == 0 {
		return math.Ldexp(math.Ceil(min(gap, 1)), scale)
	}
	return min(math.Ldexp(gap/size, max(-1<<20, min(gapExponent-sizeExponent, 1<<20))+scale), math.MaxFloat64)
}

// norm returns the Euclidean norm of finite parts, as fraction·2^exponent.
func norm(value parts) (fraction float64, exponent int) {
	exponent = math.MinInt32
	for _, x := range value {
		if x.Sign() != 0 {
			exponent = max(exponent, x.MantExp(nil))
		}
	}
	for _, x := range value {
		scaled, _ := new(big.Float).SetMantExp(x, -exponent).Float64()
		fraction = math.Hypot(fraction, scaled)
	}
	return fraction, exponent
}

// apart returns |x − y|. Subtracting a number that is far smaller would cost a bit of memory for each binade between them.
func apart(x, y *big.Float) *big.Float {
	difference := new(big.Float).SetPrec(64)
	switch binades := x.MantExp(nil) - y.MantExp(nil); {
	case x.Sign() == 0 || y.Sign() != 0 && binades < -64:
		return difference.Abs(y)
	case y.Sign() == 0 || binades > 64:
		return difference.Abs(x)
	}
	return difference.Abs(difference.Sub(x, y))
}

// sensitivity returns how many times a small relative change in a node is magnified in the result. It changes each part by
// 2^−bits, and joins the two effects so that an analytic function f has |z·f′(z)/f(z)|.
func (p *Point) sensitivity(base given, node int, value parts, m Measure, bits uint) (sum float64) {
	ideal := p.result(with(base, node, value), bits+tracedBits)
	for part, x := range value {
		if x == nil || x.IsInf() || x.Sign() == 0 {
			continue
		}
		nudged := slices.Clone(value)
		nudged[part] = new(big.Float).SetPrec(x.Prec()+bits).Add(x, new(big.Float).SetMantExp(x, -int(bits)))
		sum = math.Hypot(sum, m.distance(p.result(with(base, node, nudged), bits+tracedBits), ideal, int(bits)))
	}
	return sum
}

// Condition returns the problem's relative condition number: the sum of the true value's sensitivities to its arguments. A
// zero part stays as it is, so no change crosses a cut. It is NaN if there is no variable.
func (p *Point) Condition(m Measure) (sum float64) {
	const bits = 1200 // so that the change is small even in sin(1e308)
	for node, v := range p.Variables {
		if v.Kind != subject.Integer {
			sum += p.sensitivity(p.variables, node, p.variables[node], m, bits)
		}
	}
	if len(p.Variables) == 0 {
		return math.NaN()
	}
	return sum
}

// OtherBranch returns a node of which another branch would make the formula's true value this one, or −1.
func (p *Point) OtherBranch(want *Point) int {
	const near = 0x1p-40
	ideal := want.result(want.variables, tracedBits)
	for node, n := range p.Nodes {
		value := p.Exact[node].Parts
		if n.Op != formula.Call || slices.Contains(value, nil) || slices.ContainsFunc(value, (*big.Float).IsInf) {
			continue
		}
		for _, other := range branches(n.Function.Name, value) {
			if Normwise.distance(p.result(with(p.variables, node, other), tracedBits), ideal, 0) < near {
				return node
			}
		}
	}
	return -1
}

// branches returns the neighbouring values of a function that has many.
func branches(function string, value parts) (others []parts) {
	shifted := func(part int, periods ...float64) {
		for _, period := range periods {
			for _, sign := range []float64{-1, 1} {
				other := slices.Clone(value)
				other[part] = new(big.Float).Add(value[part], big.NewFloat(sign*period*math.Pi))
				others = append(others, other)
			}
		}
	}
	switch function {
	case "csqrt", "crsqrt", "cpow", "cpow_real", "cacos", "cacosh", "sqrt":
		negated := make(parts, len(value))
		for i, x := range value {
			negated[i] = new(big.Float).Neg(x)
		}
		others = append(others, negated)
	case "clog", "clog1p", "catanh":
		shifted(1, 1, 2)
	case "atan", "atan2", "carg", "catan":
		shifted(0, 1, 2)
	}
	return others
}
