package divide_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/subject/cases"
)

// checkAgreement wants a library's answers from its scheme, bit for bit, under its arithmetic.
func checkAgreement(t *testing.T, library divide.Library, f fp.Format, operands []quad, answers []quotient) {
	t.Helper()
	scheme, target := mustLookup(t, library.Scheme), targetOf(f, library.Arithmetic)
	differences, flushedByX86 := 0, 0
	for i, ours := range evaluate(t, scheme, f, library.Arithmetic, operands) {
		switch {
		case ours.same(f, answers[i]):
		case target.Flush && slices.ContainsFunc(traceOf(t, scheme, target, operands[i]).Steps, onlyX86Flushes):
			flushedByX86++
		default:
			t.Errorf("%v gave %s, and %s gives %s; see: %s", library, answers[i].text(f), scheme.Name, ours.text(f), cases.Command(f, operands[i]))
			if differences++; differences == 3 {
				t.FailNow()
			}
		}
	}
	t.Logf("%v, %v: %d of %d quotients differ, and %d more by x86's flushing", library, f, differences, len(operands), flushedByX86)
}

// onlyX86Flushes reports whether a step rounded to the smallest normal value, but would have fallen short of it with
// no lower limit on the exponent. That is how x86 decides to flush.
func onlyX86Flushes(step trace.Step) bool {
	if step.Op != kernel.Mul && step.Op != kernel.Div && step.Op != kernel.FMA {
		return false
	}
	f := step.Result.Format()
	if f.Abs(step.Value) != f.MinNormal() {
		return false
	}
	operand := func(i int) *big.Float { return big.NewFloat(f.Float64(step.Args[i])) }
	unlimited := new(big.Float).SetPrec(uint(f.Precision()))
	switch step.Op {
	case kernel.Mul:
		unlimited.Mul(operand(0), operand(1))
	case kernel.Div:
		unlimited.Quo(operand(0), operand(1))
	default:
		unlimited.Add(new(big.Float).SetPrec(2*unlimited.Prec()).Mul(operand(0), operand(1)), operand(2))
	}
	return unlimited.Abs(unlimited).Cmp(big.NewFloat(f.Float64(f.MinNormal()))) < 0
}
