package truth

import (
	"math/big"

	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth/ball"
)

// An Exact is the true value of one node of a formula.
type Exact struct {
	Value
	// Parts has a number for each of the node's scalars, or nil for a NaN or a part that is not known. A part that rounds to
	// zero and cannot be told from it is 0. Beyond 2^±ball.FloatRange a part is an infinity or a zero.
	Parts []*big.Float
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
		for _, x := range e.partsOf(node) {
			exacts[node].Parts = append(exacts[node].Parts, floatOf(x, r.steps[node].format))
		}
	}
	return exacts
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
