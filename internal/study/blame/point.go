package blame

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/trial"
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
func (p *Point) result(known given, bits uint) parts { return p.resultIn(p.Trace(known, bits)) }

func (p *Point) resultIn(exact []truth.Exact) (value parts) {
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
			gaps, sizes = append(gaps, minus(got, want)), append(sizes, want)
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

// minus returns x − y. Subtracting a number that is far smaller would cost a bit of memory for each binade between them.
func minus(x, y *big.Float) *big.Float {
	difference := new(big.Float).SetPrec(64)
	switch binades := x.MantExp(nil) - y.MantExp(nil); {
	case x.Sign() == 0 || y.Sign() != 0 && binades < -64:
		return difference.Neg(y)
	case y.Sign() == 0 || binades > 64:
		return difference.Set(x)
	}
	return difference.Sub(x, y)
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

// HugeOperand returns the operation at which the true value became undecided, and its operand, if that is so large that the
// highest precision leaves its units in doubt. Otherwise both are empty.
func (p *Point) HugeOperand() (operation, operand string) {
	isHuge := func(x *big.Float) bool { return x != nil && (x.IsInf() || x.MantExp(nil) > truth.MaxBits/2) }
	node := slices.IndexFunc(p.Exact, func(e truth.Exact) bool { return e.Status == truth.Undecided })
	if node < 0 {
		return "", ""
	}
	for _, arg := range p.Nodes[node].Args {
		if p.Exact[arg].Status == truth.Decided && slices.ContainsFunc(p.Exact[arg].Parts, isHuge) {
			return p.textOf(node), p.textOf(arg)
		}
	}
	return "", ""
}

// OtherBranch returns a node of which another branch would make the formula's true value this one, or −1.
func (p *Point) OtherBranch(want *Point) int {
	ideal := want.result(want.variables, tracedBits)
	// What is left of the gap is measured against the gap, since the value that is wanted may be 0.
	gap := func(value parts) (fraction float64, exponent int) {
		var gaps parts
		for i, x := range value {
			if x == nil || ideal[i] == nil || x.IsInf() || ideal[i].IsInf() {
				return math.NaN(), 0
			}
			gaps = append(gaps, minus(x, ideal[i]))
		}
		return norm(gaps)
	}
	const closedBits = 40
	whole, wholeExponent := gap(p.resultIn(p.Exact))
	for node, n := range p.Nodes {
		value := p.Exact[node].Parts
		if n.Op != formula.Call || slices.Contains(value, nil) || slices.ContainsFunc(value, (*big.Float).IsInf) {
			continue
		}
		for _, other := range branches(n.Function.Name, value) {
			left, exponent := gap(p.result(with(p.variables, node, other), tracedBits))
			if math.Ldexp(left, max(exponent, wholeExponent-1000)-wholeExponent+closedBits) < whole {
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
	negated := make(parts, len(value))
	for i, x := range value {
		negated[i] = new(big.Float).Neg(x)
	}
	switch function {
	case "csqrt", "crsqrt", "cpow", "cpow_real", "cacosh", "sqrt":
		others = append(others, negated)
	case "clog", "clog1p":
		shifted(1, 2, 4)
	case "clog10":
		shifted(1, 2/math.Ln10, 4/math.Ln10)
	case "catanh":
		shifted(1, 1, 2)
	case "atan2", "carg":
		shifted(0, 2, 4)
	case "atan", "catan":
		shifted(0, 1, 2)
	case "asin", "casin":
		value = negated
		shifted(0, 1)
	case "casinh":
		value = negated
		shifted(1, 1)
	case "acos", "cacos":
		others, value = append(others, negated), negated
		shifted(0, 2)
	}
	return others
}
