package lab

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/study/blame"
)

// idealPrecision holds a sum of f64 products exactly, wherever its terms are near enough to cancel.
const idealPrecision = 256

// exactly returns a scalar as a number; nil if it is infinite or a NaN.
func exactly(t kernel.Type, x uint64) *big.Float {
	f := t.Format()
	switch {
	case t == kernel.I32:
		return big.NewFloat(float64(int32(x)))
	case !t.IsFloat() || !f.IsFinite(x):
		return nil
	}
	return big.NewFloat(f.Float64(x))
}

func actualOperands(step trace.Step) []*big.Float {
	operands := make([]*big.Float, len(step.Args))
	for i, x := range step.Args {
		operands[i] = exactly(step.Operands[i], x)
	}
	return operands
}

// evaluate applies a step's operation to real numbers. It returns nil where that gives none.
func evaluate(step trace.Step, x []*big.Float) *big.Float {
	if !step.Result.IsFloat() {
		return nil
	}
	// A user's loop can square a value until it outgrows even a big.Float.
	z := applied(step, x)
	if z == nil || max(z.MantExp(nil), -z.MantExp(nil)) > 1<<14 {
		return nil
	}
	return z
}

func applied(step trace.Step, x []*big.Float) *big.Float {
	z := new(big.Float).SetPrec(idealPrecision)
	if step.Op == kernel.FromBits || step.Op == kernel.RoundToEven || step.Op == kernel.Convert && !step.Operands[0].IsFloat() {
		return exactly(step.Result, step.Value)
	}
	if slices.Contains(x, nil) {
		return nil
	}
	switch step.Op {
	case kernel.Add:
		return z.Add(x[0], x[1])
	case kernel.Sub:
		return z.Sub(x[0], x[1])
	case kernel.Mul:
		return z.Mul(x[0], x[1])
	case kernel.FMA:
		return z.Add(z.Mul(x[0], x[1]), x[2])
	case kernel.Div:
		if x[1].Sign() != 0 {
			return z.Quo(x[0], x[1])
		}
	case kernel.Sqrt:
		if x[0].Sign() >= 0 {
			return z.Sqrt(x[0])
		}
	case kernel.Scale:
		return z.SetMantExp(x[0], min(max(int(int32(step.Args[1])), -1<<15), 1<<15))
	case kernel.Negate:
		return z.Neg(x[0])
	case kernel.Abs:
		return z.Abs(x[0])
	case kernel.CopySign:
		return z.Mul(z.Abs(x[0]), big.NewFloat(math.Copysign(1, step.Operands[1].Format().Float64(step.Args[1]))))
	case kernel.Min:
		return slices.MinFunc(x, (*big.Float).Cmp)
	case kernel.Max:
		return slices.MaxFunc(x, (*big.Float).Cmp)
	case kernel.Convert, kernel.Keep:
		return x[0]
	}
	return nil
}

// relativeError returns |value − ideal| / |ideal|. It is infinite where there is no value, and 0 where there is no ideal.
func relativeError(value, ideal *big.Float) float64 {
	switch {
	case value == nil:
		return math.Inf(1)
	case ideal == nil || value.Cmp(ideal) == 0:
		return 0
	case ideal.Sign() == 0:
		return 1
	}
	difference := new(big.Float).SetPrec(idealPrecision).Sub(value, ideal)
	ratio, _ := difference.Quo(difference, ideal).Float64()
	return min(math.Abs(ratio), math.MaxFloat64)
}

// blame finds the step that spoiled a part of the result, and returns a sentence on it. It walks back from the result,
// each time to the operand whose error does the most harm, and stops where the harm is the step's own doing.
func (s *story) blame(part int) string {
	for at := s.From[part]; at >= 0; at = s.worstSource(at) {
		if event, _ := s.event(at); event != "" {
			s.culprit = at
		}
	}
	if s.culprit < 0 {
		return " No one step is to blame: roundings add up, or the formula itself is off."
	}
	step := s.Steps[s.culprit]
	event, note := s.event(s.culprit)
	return fmt.Sprintf(" The step %s %s: %s.", step.Text, blame.Verb(event), note)
}

// worstSource returns the earlier step that this one has most of its error from, or −1 if that error is its own.
func (s *story) worstSource(at int) int {
	step := s.Steps[at]
	total := relativeError(exactly(step.Result, step.Value), s.ideals[at])
	source, most := -1, 0.0
	for i, from := range step.From {
		if from < 0 || !step.Operands[i].IsFloat() {
			continue
		}
		// The harm of one operand is the error that there would be if all else were ideal.
		operands := s.idealOperands(step)
		operands[i] = exactly(step.Operands[i], step.Args[i])
		harm := relativeError(evaluate(step, operands), s.ideals[at])
		if harm > most || harm == most && harm > 0 && from < source {
			source, most = from, harm
		}
	}
	if most < total/4 {
		return -1
	}
	return source
}
