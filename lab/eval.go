package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// EvalRequest asks for a function or a formula of many rows.
type EvalRequest struct {
	// Function is a name that wgsl.Functions lists; a reduction: sum, product, dot, csum, cproduct, cdot or cdot_conj;
	// or a formula, whose arguments are its variables, in alphabetical order or in that of a head such as "f(y, x) =".
	Function string
	Real     []string // the variables of a formula that are not complex
	Tier     string   // "precise", which is the default; "fast"; or "exact" for the true value, with each part correctly rounded
	Format   fp.Format
	// Scheme is what a formula's "/" does with a complex divisor, as in a [Method]. By default it is correctly rounded.
	Scheme string
	// Arithmetic is how each operation rounds, in the precise tier. A reduction takes only a direction and Saturate.
	Arithmetic Arithmetic
	// Arguments has two columns for each complex argument and one for each other, all of one length. They hold
	// encodings or, for an integer, the 32 bits of an int32.
	Arguments [][]uint64
}

// Eval returns a function's results for each row, in columns like the arguments'; a boolean is 0 or 1. A reduction, or a
// function without arguments, gives one row.
//
// The CPU and every adapter give the same bits, except that the fast tier and the precise tier's f32 functions run on an
// adapter's own floats. A formula in the precise tier does so only under the arithmetic Hardware.
func (l *Lab) Eval(ctx context.Context, request EvalRequest, progress Progress) ([][]uint64, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) ([][]uint64, error) { return l.eval(ctx, request, progress) })
}

func (l *Lab) eval(ctx context.Context, request EvalRequest, progress Progress) ([][]uint64, error) {
	e, err := newEvaluation(request)
	if err != nil {
		return nil, err
	}
	candidate, err := l.candidateFor(e, request)
	if err != nil {
		return nil, err
	}
	if e.IsReduction() {
		total, err := l.fold(ctx, runningTotal{}, e, progress)
		if err != nil {
			return nil, err
		}
		return e.rounded(total, request.Arithmetic.rules().Rounding), nil
	}
	if formula.IsExactTier(request.Tier) {
		return e.trueValues(ctx, progress)
	}
	return l.runner.Run(ctx, plan.Job{Candidate: candidate, Format: e.format, Rows: plan.Endless}, e.arguments, progress)
}

// candidateFor returns what computes an evaluation under a request's scheme and arithmetic. A reduction needs none.
func (l *Lab) candidateFor(e evaluation, request EvalRequest) (none subject.Candidate, err error) {
	switch {
	case formula.IsExactTier(request.Tier) && request.Scheme+string(request.Arithmetic) != "":
		return none, errors.New("the true value is the same under every scheme and arithmetic, so the tier exact takes neither")
	case request.Scheme != "" && !e.IsFormula():
		return none, fmt.Errorf(`a scheme says what "/" does in a formula, such as x/y, and %s is a function`, e.Name)
	case request.Arithmetic != "" && e.Tier == subject.Fast:
		return none, errors.New("the fast tier runs on the adapter's own floats; only the precise tier takes an arithmetic")
	case e.IsReduction():
		_, err := e.lastRounding(request.Arithmetic)
		return none, err
	case request.Scheme == "" && request.Arithmetic == "":
		return e.Candidate(), nil
	}
	m, err := l.method(e.format, Method{request.Scheme, request.Arithmetic})
	if err := cmp.Or(err, checkDivides([]string{request.Scheme}, e.formula)); err != nil {
		return none, err
	}
	return e.formula.Under(formula.Way{Tier: e.Tier, Scheme: m.inFormula()}, m.arithmetic.rules())
}

// An evaluation is an EvalRequest that has been checked.
type evaluation struct {
	subject.Function
	formula   *formula.Formula // nil for a reduction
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
	function, parsed, err := formula.Lookup(request.Function, request.Tier, formula.Options{Real: request.Real})
	if err != nil {
		return evaluation{}, err
	}
	if err := numeral.CheckFormat(request.Format); err != nil {
		return evaluation{}, err
	}
	return evaluation{Function: function, formula: parsed, format: request.Format}, function.Check(request.Format)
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
		if f := types[i].Format; f != 0 {
			width = f.Width()
		}
		if row := firstWiderThan(width, column); row >= 0 {
			return e, fmt.Errorf("column %d, index %d: %#x has more than the %d bits of its type", i+1, row, column[row], width)
		}
	}
	return e, nil
}
