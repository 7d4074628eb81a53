package truth

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth/ball"
)

// An Exact is the true value of one node of a formula.
type Exact struct {
	Value
	// Parts has a number for each of the node's scalars, or nil for a NaN or a part that is not known. A part that rounds to
	// zero and cannot be told from it is 0. Beyond 2^±ball.FloatRange a part is an infinity or a zero.
	Parts []*big.Float
	// Vanished marks a part that is zero in Parts only because it is too small.
	Vanished [2]bool
	// Fractions are the parts divided by 2^Exponent, which is 0 unless they are near or beyond that range. The larger one is
	// good to so many Bits. They are nil where the value is not finite, or has no known digits.
	Fractions      []*big.Float
	Exponent, Bits int64
}

// Trace returns the true value of every node, each part good to so many bits where the highest precision allows. Given has
// the parts of each variable, by its node, and of any other node that is to be taken as given and not computed. A nil part
// is a NaN. A node is Special only if it depends on what is not finite.
func (r *Reference) Trace(given map[int][]*big.Float, bits uint) []Exact {
	e := r.evaluation()
	defer evaluations.Put(e)
	exacts, wanted := make([]Exact, len(r.steps)), int64(min(bits, MaxBits))
	for precision := min(max(wanted, ball.ShortBits)+64, r.highest); ; {
		e.start(precision)
		e.giveFloats(given)
		var lack shortfall
		for node := range exacts {
			exacts[node].Value = Value{}
			lacks := e.round(&exacts[node].Value, []int{node}, true)
			lack = shortfall{max(lack.bits, lacks.bits), max(lack.blind, lacks.blind)}
			for _, x := range e.partsOf(node) {
				if x.IsNonzero() {
					lack.bits = max(lack.bits, wanted-x.Accuracy())
				}
			}
		}
		if lack == (shortfall{}) || precision == r.highest {
			break
		}
		precision = e.after(precision, lack)
	}
	for node := range exacts {
		e.write(&exacts[node], node)
	}
	return exacts
}

// write fills in the numbers of a node's value.
func (e *evaluation) write(exact *Exact, node int) {
	parts, format := e.partsOf(node), e.steps[node].format
	for i, x := range parts {
		part := floatOf(x, format)
		exact.Parts, exact.Vanished[i] = append(exact.Parts, part), part != nil && part.Sign() == 0 && x.IsNonzero()
	}
	if slices.ContainsFunc(parts, func(x *ball.Ball) bool { return isSingular(x) || x.IsUnknown() }) {
		return
	}
	larger := slices.MaxFunc(parts, func(x, y *ball.Ball) int { return cmp.Compare(x.Upper(), y.Upper()) })
	if exact.Bits = MaxBits; larger.IsNonzero() {
		exact.Bits = min(larger.Accuracy(), MaxBits)
		if size := larger.Upper().Log2(); max(size, -size) > ball.FloatRange/2 {
			exact.Exponent = size
		}
	}
	fractions := exact.Parts
	if exact.Exponent != 0 {
		fractions = nil
		for _, x := range parts {
			fractions = append(fractions, floatOf(x.Mul(e.Big(big.NewInt(1), -exact.Exponent)), format))
		}
	}
	isLost := func(x *big.Float) bool { return x == nil || x.IsInf() }
	hasDigits := func(x *big.Float) bool { return x.Sign() != 0 }
	if !slices.ContainsFunc(fractions, isLost) && (!larger.IsNonzero() || slices.ContainsFunc(fractions, hasDigits)) {
		exact.Fractions = fractions
	}
}

func (e *evaluation) giveFloats(given map[int][]*big.Float) {
	for node, parts := range given {
		var im *ball.Ball
		if len(parts) > 1 {
			im = e.Float(parts[1])
		}
		e.give(node, e.Float(parts[0]), im)
	}
}

func (e *evaluation) partsOf(node int) []*ball.Ball {
	v := e.valueOf(node)
	if e.steps[node].kind == subject.Complex {
		return []*ball.Ball{v.Re, v.Im}
	}
	return []*ball.Ball{v.Re}
}

func floatOf(x *ball.Ball, f *ball.Format) *big.Float {
	switch {
	case x.HasSign() && x.Accuracy() >= ball.SharpBits:
		midpoint, _ := x.Float()
		return midpoint
	case x.Upper() < ball.Pow2(f.Least-1):
		return new(big.Float)
	}
	return nil
}
