package blame

import (
	"math"
	"math/big"
	"slices"

	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth"
)

// Condition returns the problem's normwise relative condition number: for each variable z, the largest singular value of
// the Jacobian times |z|/|f|, and their sum. Of two results the worse one counts. It is NaN if it is not known, or if there is
// no variable.
func (p *Point) Condition() float64 { return p.condition(Normwise, false) }

// ConditionByParts is Condition for changes that are relative to each part of an argument, as those of rounding it are. For
// an analytic function, measured normwise, the two are equal.
func (p *Point) ConditionByParts(m Measure) float64 { return p.condition(m, true) }

func (p *Point) condition(m Measure, byParts bool) (worst float64) {
	// The change must be small even in sin(1e308), and yet far above the doubt in the true value.
	const mostBits, spareBits = 1200, 60
	if len(p.Variables) == 0 {
		return math.NaN()
	}
	exact := p.Trace(p.variables, mostBits+tracedBits)
	for _, result := range p.Results {
		ideal, sum := exact[result], 0.0
		bits := int(min(mostBits, ideal.Bits-spareBits))
		if ideal.Fractions == nil || bits < spareBits {
			return math.NaN()
		}
		for node, v := range p.Variables {
			value := p.variables[node]
			if v.Kind == subject.Integer || isZero(value) {
				continue
			}
			var columns [2][2]float64
			for part, x := range value {
				size := x
				if !byParts {
					// A change away from zero crosses no axis, and so no cut along one.
					fraction, exponent := norm(value)
					if size = new(big.Float).SetMantExp(big.NewFloat(fraction), exponent); x.Signbit() {
						size.Neg(size)
					}
				}
				if size.Sign() == 0 {
					continue
				}
				nudged := slices.Clone(value)
				nudged[part] = new(big.Float).SetPrec(mostBits+tracedBits).Add(x, new(big.Float).SetMantExp(size, -bits))
				column := m.change(p.Trace(with(p.variables, node, nudged), mostBits+tracedBits)[result], ideal, bits)
				// A formula may lose the sign of a zero, and then a step off the axis is a jump that no rounding can cause.
				if x.Sign() != 0 || math.Hypot(column[0], column[1]) < math.Ldexp(1, min(bits/2, 1000)) || isZero(ideal.Fractions) {
					columns[part] = column
				}
			}
			sum += gainOf(columns, byParts)
		}
		worst = max(worst, sum)
	}
	return worst
}

// change returns how each part differs from an ideal that has Fractions, relative to its size and times 2^scale.
func (m Measure) change(value, ideal truth.Exact, scale int) (column [2]float64) {
	if value.Fractions == nil {
		return [2]float64{math.NaN()}
	}
	got, want := value.Fractions, ideal.Fractions
	if m != Normwise {
		got, want = got[m:m+1], want[m:m+1]
	}
	size, exponent := norm(want)
	shift := int(max(-1<<20, min(value.Exponent-ideal.Exponent, 1<<20)))
	for i := range want {
		switch gap := minus(new(big.Float).SetMantExp(got[i], shift), want[i]); {
		case gap.Sign() == 0:
		case size == 0:
			column[i] = math.Inf(1)
		default:
			column[i], _ = gap.SetMantExp(gap.Quo(gap, big.NewFloat(size)), scale-exponent).Float64()
		}
	}
	return column
}

// gainOf returns the largest singular value of a matrix or, for changes by parts, its Frobenius norm.
func gainOf(columns [2][2]float64, byParts bool) float64 {
	a, b, c, d := columns[0][0]/2, columns[1][0]/2, columns[0][1]/2, columns[1][1]/2
	if frobenius := 2 * math.Hypot(math.Hypot(a, b), math.Hypot(c, d)); byParts || math.IsInf(frobenius, 0) {
		return frobenius
	}
	return math.Hypot(a+d, b-c) + math.Hypot(a-d, b+c)
}
