package lab

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/blame"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// A Cause says why a formula fails at a point.
type Cause string

// The causes.
const (
	Unstable       Cause = "unstable"        // the error is far more than the condition number accounts for
	IllConditioned Cause = "ill-conditioned" // rounding the arguments could do as much
	BranchCut      Cause = "branch cut"      // it is the value from the other side of a cut
	Jump           Cause = "jump"            // rounding has changed a comparison, or a function such as floor
	OtherValue     Cause = "other value"     // a rewrite's own true value is not the subject's
	Rounding       Cause = "rounding"        // a few roundings add up
)

// worked is a candidate computed at a point, operation by operation.
type worked struct {
	result [2]uint64
	run    *blame.Run // nil for a function of the library, and where an adapter's operations cannot be shown
}

func (l *Lab) work(ctx context.Context, p problem, m method) (w worked, err error) {
	l = l.soonest(m)
	results, err := l.resultsAt(ctx, p.contest, m, [][]uint64{p.args})
	if err != nil {
		return w, err
	}
	if w.result = results[0]; m.formula.Named != nil || p.isComputedInF32(m) {
		return w, nil
	}
	job := p.trial.Job(m.Candidate)
	if job.Kernel = formula.NodesKernel; job.Function != nil {
		// The fast tier, which works in f32.
		if job.Function, job.Arithmetic = nil, Hardware.rules(); p.format != fp.F32 {
			return w, nil
		}
	}
	var columns [][]uint64
	for _, x := range p.args {
		columns = append(columns, []uint64{x})
	}
	if columns, err = l.runner.Run(ctx, job, columns, nil); err != nil {
		return w, err
	}
	run, scalars := &blame.Run{Point: p.point, Flushes: m.Arithmetic.Flush}, slices.Concat(columns...)
	if m.formula != p.trial.Formula {
		own, err := trial.New(m.formula, p.format)
		if err != nil {
			return w, err
		}
		run.Point = blame.At(own, p.args)
	}
	for _, n := range run.Nodes {
		run.Computed, scalars = append(run.Computed, scalars[:n.Kind.Scalars()]), scalars[n.Kind.Scalars():]
	}
	// A driver may treat its floats differently in a shader that keeps every value.
	if slices.EqualFunc(run.Computed[run.Results[0]], w.result[:p.trial.Parts], p.format.Same) {
		w.run = run
	}
	return w, nil
}

// measureOf returns how a failure is best measured: as a whole, unless only a small part of the result is wrong.
func measureOf(a Attempt) blame.Measure {
	if a.Normwise > 64 || float64(a.Steps) < 16*float64(a.Normwise) && a.Class == Wrong || a.Result.Text == a.Result.Re.Text {
		return blame.Normwise
	}
	return blame.Measure(worsePart(a))
}

func (l *Lab) attemptFormula(ctx context.Context, p problem, m method) (Attempt, error) {
	w, err := l.work(ctx, p, m)
	if err != nil {
		return Attempt{}, err
	}
	a, found := p.judged(m, w.result), blame.Finding{Node: -1}
	switch {
	case m.formula.Named == nil && p.isComputedInF32(m):
		return l.withTraceInF32(ctx, p, m, a)
	case w.run == nil && m.formula.Named == nil:
		a.Diagnosis += " The adapter does not show its operations."
	case w.run != nil && a.fails():
		if found, err = p.diagnose(ctx, &a, w.run); err != nil {
			return a, err
		}
	}
	if w.run != nil {
		a.Trace = operationsOf(w.run, found)
	}
	return a, nil
}

func (p problem) isComputedInF32(m method) bool { return m.Arithmetic.InF32 && p.format != fp.F32 }

// withTraceInF32 gives an attempt the operations of the same formula in f32, whose result it only rounds.
func (l *Lab) withTraceInF32(ctx context.Context, p problem, m method, a Attempt) (Attempt, error) {
	c, err := newContest(fp.F32, p.subject)
	if err != nil {
		return a, err
	}
	args := make([]uint64, len(p.args))
	for i, x := range p.args {
		if m.Arithmetic.Flush && p.format.IsSubnormal(x) {
			x = p.format.CopySign(0, x)
		}
		args[i] = fp.F32.Convert(p.format, x)
	}
	wide, err := l.attemptFormula(ctx, c.problemAt(args), m)
	a.Trace = wide.Trace
	a.Diagnosis += fmt.Sprintf(" It was rounded to %v from %s in f32.", p.format, wide.Result.Text)
	if a.fails() && wide.fails() {
		a.Cause = wide.Cause
		a.Diagnosis += " There, " + strings.ToLower(wide.Diagnosis[:1]) + wide.Diagnosis[1:]
	}
	return a, err
}

// diagnose gives a failing attempt its cause, and returns the operation to blame.
func (p problem) diagnose(ctx context.Context, a *Attempt, run *blame.Run) (blame.Finding, error) {
	if own := run.Exact[run.Results[0]].Value; p.trial.Differs(*p.value, own) {
		node := run.OtherBranch(p.point)
		if node < 0 {
			return p.diagnoseOtherValue(a, run), nil
		}
		a.Cause = BranchCut
		a.Diagnosis += fmt.Sprintf(" That is no rounding error: its own true value here is %s, from the wrong side of a branch cut. "+
			"The other branch of %s would give the right answer.", p.written(own.Rounded).Text, run.Nodes[node].Source)
		return blame.Finding{Node: node, Event: blame.BranchCut, Note: "its other branch would give the right answer"}, nil
	}
	measure := measureOf(*a)
	found, err := run.Blame(ctx, measure)
	if found.Node < 0 {
		a.Diagnosis += " No one operation is to blame: roundings add up."
	} else {
		a.Diagnosis += fmt.Sprintf(" The operation %s %s: %s.", run.Nodes[found.Node].Source, blame.Verb(found.Event), found.Note)
	}

	// A backward stable formula errs by a few times the condition number.
	const slack = 8
	condition, size, whose := p.point.ConditionByParts(measure), float64(a.Normwise), "Part by part, the problem's"
	if _, names := p.output(); measure != blame.Normwise {
		size, whose = run.PartRoundoffs(measure), "The "+names[measure]+"'s"
	} else if normwise := p.point.Condition(); normwise <= slack*condition {
		// Beyond that it would excuse errors which rounding the arguments, part by part, cannot cause.
		condition, whose = normwise, "The problem's"
	}
	switch {
	case found.Event == blame.BranchCut:
		a.Cause = BranchCut
		a.Diagnosis += " So the result is not a few digits off, but another branch's value."
	case found.Event == blame.Jump:
		a.Cause = Jump
	case len(p.trial.Variables) == 0:
		a.Cause = Unstable
	case math.IsNaN(condition): // whose fault it is cannot be said
	case size > slack*max(condition, 1):
		a.Cause = Unstable
		a.Diagnosis += fmt.Sprintf(" %s condition number is %s, which does not account for that, so the formula is unstable here.", whose, blame.Factor(condition))
	case condition > slack:
		a.Cause = IllConditioned
		a.Diagnosis += fmt.Sprintf(" %s condition number is %s, so it is ill-conditioned: rounding the arguments could do as much harm.", whose, blame.Factor(condition))
	default:
		a.Cause = Rounding
	}
	return found, err
}

// diagnoseOtherValue is for a rewrite whose true value is not the subject's, whichever branch one of its functions takes.
func (p problem) diagnoseOtherValue(a *Attempt, run *blame.Run) blame.Finding {
	a.Diagnosis += " That is no rounding error: its own true value here is " + p.written(run.Exact[run.Results[0]].Rounded).Text
	theirs := p.point.OtherBranch(run.Point)
	if theirs < 0 {
		a.Cause, a.Diagnosis = OtherValue, a.Diagnosis+", so it is another function."
		return blame.Finding{Node: -1}
	}
	crossed := p.trial.Nodes[theirs]
	a.Cause = BranchCut
	a.Diagnosis += fmt.Sprintf(". The subject would have that value on another branch of %s, across its cut.", crossed.Source)
	for node, n := range run.Nodes {
		if n.Function == crossed.Function && run.Exact[node].Rounded != p.point.Exact[theirs].Rounded {
			return blame.Finding{Node: node, Event: blame.BranchCut, Note: fmt.Sprintf("it is not on the branch of the subject's %s", crossed.Source)}
		}
	}
	return blame.Finding{Node: -1}
}

// operationsOf lists the operations that the result came from: those that can round, and the one to blame.
func operationsOf(run *blame.Run, found blame.Finding) []Step {
	steps := []Step{}
	for node, used := range run.Used() {
		n := run.Nodes[node]
		if !used || n.Source == nil || n.Kind > subject.Complex {
			continue
		}
		if isRounded := (n.Op == formula.Number || n.Op == formula.Pi) && run.Roundoffs(node) > 0; !n.Rounds() && !isRounded && node != found.Node && node != run.Results[0] {
			continue
		}
		step := Step{Name: n.Name, Source: n.Source.String(), Result: scalarsOf(run, node, run.Computed[node]), Operands: []Number{}}
		var texts []string
		for _, operand := range n.Args {
			x := scalarsOf(run, operand, run.Computed[operand])
			step.Operands = append(step.Operands, x)
			if finer := finerOf(run, operand); finer != nil {
				x.Text = finer.Result
			}
			if n.IsOperator && (run.Nodes[operand].Kind == subject.Complex || len(texts) > 0 && x.Text[0] == '-') {
				x.Text = "(" + x.Text + ")"
			}
			texts = append(texts, x.Text)
		}
		switch {
		case n.IsOperator:
			step.Values = texts[0] + " " + signOf(n.Function.Name) + " " + texts[1]
		case n.Op == formula.Call:
			step.Values = n.Function.Name + "(" + strings.Join(texts, ", ") + ")"
		}
		if exact := run.Exact[node]; exact.Status != truth.Undecided {
			if step.True = new(scalarsOf(run, node, exact.Rounded[:n.Kind.Scalars()])); exact.Status == truth.Decided {
				step.Error, step.Finer = new(Roundoffs(run.Roundoffs(node))), finerOf(run, node)
			}
		}
		if step.Event, step.Note = run.Local(node); node == found.Node {
			step.Event, step.Note, step.Culprit = found.Event, found.Note, true
		}
		// Powers of one base begin with the same squares.
		if step.Culprit || !slices.ContainsFunc(steps, func(earlier Step) bool { return earlier.Source == step.Source && earlier.Name == step.Name }) {
			steps = append(steps, step)
		}
	}
	return steps
}

// signOf returns the sign of one of the four operators, by the name of its function.
func signOf(function string) string {
	at := slices.IndexFunc([]string{"add", "sub", "mul", "div"}, func(stem string) bool { return strings.Contains(function, stem) })
	return []string{"+", "-", "×", "/"}[at]
}

// scalarsOf writes a value of a node, with the i that the node's expression has beside it.
func scalarsOf(run *blame.Run, node int, scalars []uint64) Number {
	f := run.FormatOfNode(node)
	if f == 0 {
		text := fmt.Sprint(int32(scalars[0]))
		return Number{text, text, fmt.Sprintf("%#x", scalars[0])}
	}
	z := valueOf(f, scalars)
	switch {
	case len(scalars) == 2:
		return Number{z.Text, z.Hex, z.Re.Bits + " " + z.Im.Bits}
	case run.Nodes[node].Imaginary:
		return Number{z.Text + "i", z.Hex + "i", z.Re.Bits}
	}
	return z.Re
}
