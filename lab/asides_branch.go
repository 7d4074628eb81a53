package lab

import (
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
)

// A fact is what one test of floats found, put so that it is true: "32 ≥ 24".
type fact struct {
	text string
	kind factKind
}

type factKind uint8

const (
	ordinaryValue factKind = iota // a test for a special value found none
	specialValue
	equality  // with a constant, or a test of the sign
	threshold // an order with a constant
	choice    // between two values that both vary
)

func factOf(step trace.Step) fact {
	f, holds := step.Operands[0].Format(), int(step.Value)
	x := numeral.Decimal(f, step.Args[0])
	switch step.Op {
	case kernel.SignBit:
		return fact{x + [2]string{" has no minus sign", " has a minus sign"}[holds], equality}
	case kernel.IsNaN, kernel.IsInf, kernel.IsZero, kernel.IsFinite, kernel.IsNormal:
		class := strings.NewReplacer("fp.IsNaN", "NaN", "fp.IsInf", "infinite", "fp.IsZ", "z", "fp.IsF", "f", "fp.IsN", "n").Replace(string(step.Op))
		found := fact{x + [2]string{" is not ", " is "}[holds] + class, ordinaryValue}
		if (holds == 1) != (step.Op == kernel.IsFinite || step.Op == kernel.IsNormal) {
			found.kind = specialValue
		}
		return found
	}
	y := numeral.Decimal(f, step.Args[1])
	if f.IsNaN(step.Args[0]) || f.IsNaN(step.Args[1]) {
		return fact{x + " and " + y + " are unordered", equality}
	}
	// Each relation stands beside its opposite.
	at := slices.Index([]kernel.Op{kernel.Equal, kernel.NotEqual, kernel.Less, kernel.GreaterEqual, kernel.Greater, kernel.LessEqual}, step.Op)
	found := fact{x + [...]string{" = ", " ≠ ", " < ", " ≥ ", " > ", " ≤ "}[at^1^holds] + y, choice}
	if step.Source.Args[0].Op == kernel.Constant || step.Source.Args[1].Op == kernel.Constant {
		if found.kind = threshold; at < 2 {
			found.kind = equality
		}
	}
	return found
}

// judgeBranch gives a branch its aside, if it helps to explain the path. A guard that ordinary values pass does not.
func (t *timeline) judgeBranch(m *moment, sight trace.Sight) {
	source := sourceText(m.source)
	for _, read := range m.reads {
		if m.source.Op == kernel.Local && read.facts != nil {
			source += ", which is " + sourceText(read.source) + ","
		}
		m.facts, read.facts = append(m.facts, read.facts...), nil
	}
	has := func(kinds ...factKind) bool {
		return slices.ContainsFunc(m.facts, func(f fact) bool { return slices.Contains(kinds, f.kind) })
	}
	holds, hasElse, text := sight.Values[0] != 0, len(m.taker.Args[2].Args) > 0, "holds"
	switch {
	case t.isHelper(sight.Function):
		// A limit that settles a helper's result is the reason for a scaling.
		m.needed, m.reads = holds && has(threshold) && kernel.Leaves(m.taker.Args[1]), nil
		text += " in " + m.function[strings.LastIndex(m.function, ".")+1:]
	case holds:
		m.needed = m.facts == nil || has(specialValue, equality, threshold, choice)
	default:
		m.needed, text = has(specialValue, choice) || hasElse && (m.facts == nil || has(threshold)), "does not hold"
	}
	for i, f := range m.facts {
		text += [2]string{": ", ", "}[min(i, 1)] + f.text
	}
	if m.needed {
		m.branch = &Aside{"branch", source, text}
	}
}
