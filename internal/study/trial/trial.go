// Package trial holds the bulk of the studies of a function or a formula. Its candidates run where the runner computes, and
// the CPU finds the true values and judges, so the counts are the same on every device.
package trial

import (
	"context"
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// A Trial is a subject in a format, with its reference. Results that are integers are left out.
type Trial struct {
	*formula.Formula
	*truth.Reference
	Format fp.Format
	Output fp.Format // another only in a conversion
	Parts  int       // of a result: one or two

	// only is the function that the subject is a lone call of, if it is. Only then does Annex G speak of it.
	only *subject.Function
}

// New returns the trial of a subject.
func New(f *formula.Formula, format fp.Format) (*Trial, error) {
	floats := *f
	floats.Results = slices.DeleteFunc(slices.Clone(f.Results), func(node int) bool { return f.Nodes[node].Kind > subject.Complex })
	if len(floats.Results) == 0 {
		return nil, fmt.Errorf("%s does not compute a real or complex function, so it has no error to measure", f.Text)
	}
	t := &Trial{Formula: &floats, Reference: truth.New(&floats, format), Format: format, Output: format}
	t.Parts = len(floats.Results) * f.Kind().Scalars()
	if node := f.Nodes[f.Results[0]]; f.Results[0] == len(f.Variables) && node.Op == formula.Call {
		if t.only = node.Function; t.only.Results[0].F32 {
			t.Output = fp.F32
		}
	}
	return t, nil
}

// IsLoneCall reports whether the subject is one function of its variables, so that Annex G says what its special values are.
func (t *Trial) IsLoneCall() bool { return t.only != nil }

// FormatOf returns the format of a variable's scalars, which is zero for an integer.
func (t *Trial) FormatOf(variable subject.Value) fp.Format {
	return arrays.TypeOf(variable, t.Format).Format
}

// Scalars returns how many scalars the variables are.
func (t *Trial) Scalars() int { return len(run.ColumnTypes(t.Variables, t.Format)) }

// Job returns the job of a candidate.
func (t *Trial) Job(c subject.Candidate) plan.Job {
	return plan.Job{Candidate: c, Format: t.Format, AnyNaN: true}
}

// ResultAt returns one row of a candidate's results.
func (t *Trial) ResultAt(results [][]uint64, row int) (result [2]uint64) {
	for part := range t.Parts {
		result[part] = results[part][row]
	}
	return result
}

// Classify returns the class of a result, and the steps of its worse part.
func (t *Trial) Classify(value *truth.Value, result [2]uint64) (class uint32, steps uint64) {
	if value.Status == truth.Undecided {
		return study.Undecided, 0
	}
	return study.ClassifyParts[uint64](soft.Format(t.Output), value.Status == truth.Special, value.Rounded, result)
}

// Grade returns the normwise error of a result whose true value is decided.
func (t *Trial) Grade(value *truth.Value, result [2]uint64) uint32 {
	return study.Grade(value.Roundoffs(t.Output, result))
}

// NormwiseClass is the class with the line between close and wrong drawn at four roundoffs, normwise.
func (t *Trial) NormwiseClass(value *truth.Value, result [2]uint64) uint32 {
	class, _ := t.Classify(value, result)
	switch {
	case class == study.Exact || class >= study.Overflow:
		return class
	case t.Grade(value, result) > study.FourRoundoffs:
		return max(class, study.Wrong)
	}
	return study.Close
}

// KeepsAnnexG reports whether a result is allowed for a special value. A formula of several operations may give anything.
func (t *Trial) KeepsAnnexG(value *truth.Value, result [2]uint64) bool {
	return t.only == nil || value.Conforms(t.Output, result, uint64(study.CloseLimit(soft.Format(t.Output))))
}

// LosesSignOfZero reports whether a result has a zero of the wrong sign where C gives the sign: in a function of one
// argument that has a zero part. That sign is what puts a later operation on the right side of its cut.
func (t *Trial) LosesSignOfZero(args []uint64, value *truth.Value, result [2]uint64) bool {
	f := t.Output
	if t.only == nil || len(t.only.Params) != 1 || t.only.Soft || value.Status != truth.Decided || !slices.ContainsFunc(args, t.Format.IsZero) {
		return false
	}
	for part := range t.Parts {
		if want := value.Rounded[part]; f.IsZero(want) && !value.SignIsFree[part] && result[part] == f.Neg(want) {
			return true
		}
	}
	return false
}

// Mark judges a result, in the form that a tally takes. All special values count under the first rule.
func (t *Trial) Mark(value *truth.Value, result [2]uint64) [5]uint32 {
	switch class, steps := t.Classify(value, result); class {
	case study.Undecided:
		return [5]uint32{class, study.UnusedCounter, study.UnusedCounter}
	case study.Special:
		return [5]uint32{class, study.RuleCounter(0, t.KeepsAnnexG(value, result)), study.UnusedCounter}
	default:
		return study.OrdinaryMarks(class, steps, t.Grade(value, result))
	}
}

// A true value can take milliseconds, so the cores take few rows at once, and a first slice is short.
const rowsAtOnce, mostRows = 16, 1 << 16

// InSlices does work that finds true values for so many rows, in slices between which it can be cancelled.
func InSlices(ctx context.Context, rows uint64, progress run.Progress, work func(first, count uint64) error) error {
	return run.Paced(ctx, rows, 2*rowsAtOnce, mostRows, progress, work)
}

// EachRow visits some rows on all cores. Each worker has so many arguments of its own to fill.
func EachRow(rows uint64, scalars int, visit func(worker int, row uint64, args []uint64)) {
	_ = run.Each(run.Workers(plan.Endless), rows, rowsAtOnce, func(worker int, first, count uint64) error { // it cannot fail
		args := make([]uint64, scalars)
		for row := first; row < first+count; row++ {
			visit(worker, row, args)
		}
		return nil
	})
}

// Points fills in the scalars of the sample with an index.
type Points func(index uint64, args []uint64)

// Columns returns some samples as a column for each scalar.
func (t *Trial) Columns(points Points, first, count uint64) [][]uint64 {
	columns := column.New(t.Scalars(), int(count))
	EachRow(count, t.Scalars(), func(_ int, row uint64, args []uint64) {
		points(first+row, args)
		for i, x := range args {
			columns[i][row] = x
		}
	})
	return columns
}

// Values returns the true values of the first so many samples.
func (t *Trial) Values(ctx context.Context, points Points, count uint64, progress run.Progress) ([]truth.Value, error) {
	values := make([]truth.Value, count)
	return values, InSlices(ctx, count, progress, func(first, count uint64) error {
		EachRow(count, t.Scalars(), func(_ int, row uint64, args []uint64) {
			points(first+row, args)
			values[first+row] = t.At(args)
		})
		return nil
	})
}
