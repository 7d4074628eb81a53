package lab

import (
	"context"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// EvalRequest asks for a function of many rows.
type EvalRequest struct {
	// Function is a name that wgsl.Functions lists, or a reduction: sum, product, dot, csum, cproduct, cdot or cdot_conj.
	Function string
	Tier     string // "precise", which is the default, or "fast"
	Format   fp.Format
	// Arguments has two columns for each complex argument and one for each other, all of one length. They hold
	// encodings or, for an integer, the 32 bits of an int32.
	Arguments [][]uint64
}

// Eval returns a function's results for each row, in columns like the arguments'; a boolean is 0 or 1. A reduction, or a
// function without arguments, gives one row.
//
// The CPU and every adapter give the same bits, except that the fast tier and the precise tier's f32 functions run on an
// adapter's own floats.
func (l *Lab) Eval(ctx context.Context, request EvalRequest, progress Progress) ([][]uint64, error) {
	return onDevice(ctx, l, true, func(l *Lab) ([][]uint64, error) { return l.eval(ctx, request, progress) })
}

func (l *Lab) eval(ctx context.Context, request EvalRequest, progress Progress) ([][]uint64, error) {
	e, err := newEvaluation(request)
	if err != nil {
		return nil, err
	}
	if e.IsReduction() {
		total, err := l.fold(ctx, runningTotal{}, e, progress)
		if err != nil {
			return nil, err
		}
		return e.rounded(total), nil
	}
	return l.runner.Run(ctx, plan.Job{Candidate: e.Candidate(), Format: e.format, Rows: plan.Endless}, e.arguments, progress)
}

// An evaluation is an EvalRequest that has been checked.
type evaluation struct {
	subject.Function
	format    fp.Format
	arguments [][]uint64
	rows      int
}

func newEvaluation(request EvalRequest) (evaluation, error) {
	e, err := lookUpEvaluation(request)
	if err != nil {
		return e, err
	}
	return e.with(request.Arguments)
}

// lookUpEvaluation checks all of a request but its arguments.
func lookUpEvaluation(request EvalRequest) (evaluation, error) {
	function, err := subject.LookupForEval(request.Function, request.Tier)
	if err != nil {
		return evaluation{}, err
	}
	if err := numeral.CheckFormat(request.Format); err != nil {
		return evaluation{}, err
	}
	return evaluation{Function: function, format: request.Format}, function.Check(request.Format)
}

// with returns the evaluation of these arguments, which it checks.
func (e evaluation) with(arguments [][]uint64) (evaluation, error) {
	e.arguments, e.rows = arguments, 1
	types := run.ColumnTypes(e.Params, e.format)
	if len(e.arguments) != len(types) {
		return e, fmt.Errorf("the number of columns for %s must be %d, not %d", e.Name, len(types), len(e.arguments))
	}
	for i, column := range e.arguments {
		if e.rows = len(e.arguments[0]); len(column) != e.rows {
			return e, fmt.Errorf("column %d has %d values, but column 1 has %d", i+1, len(column), e.rows)
		}
		width := 8 * types[i].ScalarSize()
		if row := firstWiderThan(width, column); row >= 0 {
			return e, fmt.Errorf("column %d, index %d: %#x has more than the %d bits of its type", i+1, row, column[row], width)
		}
	}
	return e, nil
}
