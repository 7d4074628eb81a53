package lab

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/truth"
)

// A referee judges the results of one subject in one format. The arguments are the scalars of its variables.
type referee interface {
	trueValue(args []uint64) truth.Value
	mark(args []uint64, value *truth.Value, result [2]uint64) [5]uint32
	verdict(args []uint64, value *truth.Value, result [2]uint64) Verdict
	// written returns a result as the subject's kind of number.
	written(result [2]uint64) Complex
	operands(args []uint64) Point
	// rules names the rules of Annex G that a tally counts.
	rules() []string
}

// Point is where a subject was computed: the operands of a division, or else the variables.
type Point struct {
	Dividend  Complex    `json:"dividend,omitzero" ts:"division"`
	Divisor   Complex    `json:"divisor,omitzero" ts:"division"`
	Arguments []Argument `json:"arguments,omitempty"`
}

type ofDivision struct{ format fp.Format }

func (d ofDivision) trueValue(z []uint64) truth.Value {
	return truth.Value{Rounded: exactQuotient(d.format, [4]uint64(z))}
}

func (d ofDivision) mark(z []uint64, value *truth.Value, result [2]uint64) [5]uint32 {
	return study.Mark(soft.Format(d.format), [4]uint64(z), value.Rounded, result)
}

func (d ofDivision) verdict(z []uint64, value *truth.Value, result [2]uint64) Verdict {
	return judge(d.format, [4]uint64(z), value.Rounded, result)
}

func (d ofDivision) written(result [2]uint64) Complex { return valueOf(d.format, result[:]) }

func (d ofDivision) operands(z []uint64) Point {
	return Point{Dividend: valueOf(d.format, z[:2]), Divisor: valueOf(d.format, z[2:])}
}

func (ofDivision) rules() []string { return rules[:] }

type ofFormula struct{ *trial.Trial }

// The rules that a function can break.
const (
	specialValues = "special values"
	signsOfZeros  = "signs of zeros"
)

func (t ofFormula) trueValue(args []uint64) truth.Value { return t.At(args) }

func (t ofFormula) mark(_ []uint64, value *truth.Value, result [2]uint64) [5]uint32 {
	return t.Mark(value, result)
}

func (t ofFormula) verdict(args []uint64, value *truth.Value, result [2]uint64) Verdict {
	class, steps := t.Classify(value, result)
	v := Verdict{Class: classes[class], Steps: steps}
	switch {
	case class == study.Special && t.IsLoneCall():
		v.Rule, v.Conforms = specialValues, t.KeepsAnnexG(value, result)
	case class < study.Special:
		if v.Normwise = Roundoffs(study.Roundoffs(t.Grade(value, result))); t.LosesSignOfZero(args, value, result) {
			v.Rule = signsOfZeros
		}
	}
	return v
}

func (t ofFormula) written(result [2]uint64) Complex {
	z := valueOf(t.Output, result[:t.Parts])
	if len(t.Results) == 2 {
		z.Text, z.Hex = z.Re.Text+", "+z.Im.Text, z.Re.Hex+", "+z.Im.Hex
	}
	return z
}

func (t ofFormula) operands(args []uint64) Point {
	return Point{Arguments: argumentsOf(t.Variables, t.Format, args)}
}

func (t ofFormula) rules() []string {
	if !t.IsLoneCall() {
		return nil
	}
	return []string{specialValues}
}

// newCase judges one result again, and writes it down.
func (c *contest) newCase(worst string, index uint64, args []uint64, result [2]uint64) Case {
	value := c.trueValue(args)
	return Case{worst, index, c.operands(args), c.written(result), c.written(value.Rounded), c.verdict(args, &value, result)}
}
