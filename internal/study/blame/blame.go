package blame

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// A Run is a formula as it was computed at a point.
type Run struct {
	*Point
	Computed [][]uint64 // the scalars of each node
	Flushes  bool
}

// A Finding names the operation that is to blame.
type Finding struct {
	Node  int // −1 if there is none
	Event string
	Note  string
}

// FormatOfNode returns the format of a node's scalars, which is zero for an integer or a boolean.
func (r *Run) FormatOfNode(node int) fp.Format {
	return r.FormatOf(subject.Value{Kind: r.Nodes[node].Kind})
}

func (r *Run) computed(node int) parts { return partsOf(r.FormatOfNode(node), r.Computed[node]) }

// Roundoffs returns the normwise error of a node, in units of half the epsilon.
func (r *Run) Roundoffs(node int) float64 {
	got := [2]uint64{}
	copy(got[:], r.Computed[node])
	size := r.Exact[node].Roundoffs(r.Format, got)
	if isZero(r.Exact[node].Parts) && size > 0 {
		return math.Inf(1)
	}
	return size
}

// PartRoundoffs returns the relative error of one part of the result, in those units.
func (r *Run) PartRoundoffs(part Measure) float64 {
	return part.distance(r.computed(r.Results[0]), r.Exact[r.Results[0]].Parts, r.Format.Precision())
}

// operands returns the nodes that a node's computed value came from.
func (r *Run) operands(node int) []int {
	n := r.Nodes[node]
	if n.Op == formula.Choose {
		return []int{n.Args[0], n.Args[2-r.Computed[n.Args[0]][0]]}
	}
	return n.Args
}

// Used reports, for each node, whether the computed result came from it.
func (r *Run) Used() []bool {
	used := make([]bool, len(r.Nodes))
	for node := range slices.Backward(used) {
		if used[node] = used[node] || slices.Contains(r.Results, node); used[node] {
			for _, operand := range r.operands(node) {
				used[operand] = true
			}
		}
	}
	return used
}

// tiny stands for any number that is too small for the reference to write down.
var tiny = new(big.Float).SetMantExp(big.NewFloat(1), -1<<20)

// Local describes what an operation does to its computed operands, beyond rounding their exact result.
func (r *Run) Local(node int) (event, note string) {
	n, f, known := r.Nodes[node], r.FormatOfNode(node), r.variables
	if f == 0 || n.Op != formula.Number && !n.Rounds() {
		return "", ""
	}
	for _, operand := range n.Args {
		known = with(known, operand, r.computed(operand))
		for _, x := range r.Computed[operand] {
			switch from := r.FormatOfNode(operand); {
			case from != 0 && from.IsNaN(x):
				return "", ""
			case from != 0 && r.Flushes && from.IsSubnormal(x):
				return Underflow, numeral.Decimal(from, x) + " is subnormal, and this arithmetic reads it as zero"
			}
		}
	}
	exact := r.Trace(known, tracedBits)[node]
	for part, x := range r.Computed[node] {
		want, rounded := exact.Parts[part], exact.Rounded[part]
		switch {
		case want == nil && (f.IsNaN(x) || !f.HasNaN()):
			return Invalid, "it has no value for these operands"
		case want == nil:
		case exact.Vanished[part] && f.IsZero(x):
			return OutOfRange(f, x, tiny, r.Flushes)
		case want.IsInf() && exact.Status == truth.Special && !slices.ContainsFunc(n.Args, func(operand int) bool { return slices.ContainsFunc(known[operand], (*big.Float).IsInf) }):
			return Overflow, "its operands are at a pole, such as a division by zero"
		case want.IsInf() && exact.Status == truth.Special:
		case f.Same(x, rounded) || isOverflowOf(f, x, want) || f.IsFinite(x) && (f.Steps(x, rounded) <= 4 || r.Flushes && f.IsZero(x) && f.IsSubnormal(rounded)):
			if event, note = OutOfRange(f, x, want, r.Flushes); event != "" && (f.IsZero(rounded) || !f.IsZero(x) || r.Flushes) {
				return event, note
			}
		default:
			return Inaccuracy, fmt.Sprintf("it gives %s where these operands should give %s", numeral.Decimal(f, x), numeral.Decimal(f, rounded))
		}
	}
	return "", ""
}

// isOverflowOf reports whether some rounding makes x of an exact result beyond the largest value.
func isOverflowOf(f fp.Format, x uint64, exact *big.Float) bool {
	end := f.Max()
	if !f.IsFinite(x) {
		end = f.Inf()
	}
	if exact.Signbit() {
		end = f.Neg(end)
	}
	return f.Same(x, end) && new(big.Float).Abs(exact).Cmp(big.NewFloat(f.Float64(f.Max()))) > 0
}

// Blame finds the operation that spoiled the result. It walks back from the result, each time to the operand whose error
// does the most harm, and stops where the harm is the operation's own doing. If that was no ordinary rounding, it is the
// cause. Otherwise the cause is the operation on the way that did most to let that rounding matter.
func (r *Run) Blame(ctx context.Context, m Measure) (Finding, error) {
	ideal := r.result(r.variables, tracedBits)
	harmOf := func(known given) float64 { return m.distance(r.result(known, tracedBits), ideal, 0) }
	at := r.Results[0]
	grave := min(harmOf(with(r.variables, at, r.computed(at))), 1) / 4

	base := r.variables
	for node, used := range r.Used() {
		if n := r.Nodes[node]; used && n.Op == formula.Choose {
			if base = with(base, n.Args[0], r.computed(n.Args[0])); harmOf(base) >= grave {
				return Finding{node, Jump, "rounding has changed the answer of its comparison"}, nil
			}
		}
	}
	path := []int{at}
	for ctx.Err() == nil {
		next, most := -1, grave
		for _, operand := range r.operands(at) {
			if operand < len(r.Variables) {
				continue
			}
			if harm := m.distance(r.resultThrough(base, operand, at), ideal, 0); harm >= most && (harm > most || next < 0) {
				next, most = operand, harm
			}
		}
		if next < 0 {
			break
		}
		at, path = next, append(path, next)
	}
	slices.Reverse(path)
	return r.blameAlong(ctx, path, base, m), ctx.Err()
}

// resultThrough returns the formula's true value if one node took an operand as it was computed. The operand's other uses
// keep its true value, since the harm that it does there does not pass through this node.
func (r *Run) resultThrough(base given, operand, node int) parts {
	split, standIn := *r.Formula, len(r.Nodes)
	split.Nodes = append(slices.Clone(r.Nodes), formula.Node{Op: formula.Number, Kind: r.Nodes[operand].Kind, Text: "0"})
	// The reference finds both results of a call from the arguments of the first.
	user := &split.Nodes[node-r.Nodes[node].Result]
	user.Args = slices.Clone(user.Args)
	for i := range user.Args {
		if user.Args[i] == operand {
			user.Args[i] = standIn
		}
	}
	return r.resultIn(truth.New(&split, r.Format).Trace(with(base, standIn, r.computed(operand)), tracedBits))
}

// blameAlong takes the nodes from the origin of an error up to the result.
func (r *Run) blameAlong(ctx context.Context, path []int, base given, m Measure) Finding {
	for i := 1; i < len(path); i++ {
		if note := r.crossing(base, path[i-1], path[i]); note != "" {
			return Finding{path[i], BranchCut, note}
		}
	}
	if event, note := r.Local(path[0]); event != "" {
		return Finding{path[0], event, note}
	}
	const bits, leastGain = 200, 4
	found, most := Finding{Node: -1}, float64(leastGain)
	exact := r.Trace(base, tracedBits+bits)
	before := r.sensitivity(base, path[0], exact[path[0]].Parts, m, bits)
	for i := 1; i < len(path) && ctx.Err() == nil; i++ {
		node, after := path[i], r.sensitivity(base, path[i], exact[path[i]].Parts, m, bits)
		if n := r.Nodes[node]; before == 0 && after > 0 && !isZero(exact[path[i-1]].Parts) && n.Op == formula.Call && n.Source != nil {
			return Finding{node, Jump, "rounding has moved " + r.textOf(path[i-1]) + " across a point where it jumps"}
		}
		// No gain can do more harm than the loss of every bit, and of those that do so much the first is the cause.
		if gain := min(before/after, math.Ldexp(1, r.Format.Precision())); gain > most && r.Nodes[node].Source != nil {
			found, most = r.magnifier(node, path[i-1], before/after), gain
		}
		before = after
	}
	return found
}

// textOf returns what the formula calls a node.
func (p *Point) textOf(node int) string {
	switch n := p.Nodes[node]; {
	case n.Name != "":
		return n.Name
	case n.Source != nil:
		return n.Source.String()
	}
	return "its operand"
}

func (r *Run) magnifier(node, operand int, gain float64) Finding {
	name, precision := strings.TrimSuffix(r.Nodes[node].Function.Name, "_real"), r.Format.Precision()
	if !slices.Contains([]string{"add", "sub", "cadd", "csub", "real_csub", "fdim", "fma", "cmul", "cdiv", "real_cdiv", "cmuladd"}, name) {
		return Finding{node, Magnification, fmt.Sprintf("a relative error in %s becomes %s times as large", r.textOf(operand), Factor(gain))}
	}
	lost := fmt.Sprintf("%.0f of the terms' %d bits cancel", math.Log2(gain), precision)
	if math.Log2(gain) >= float64(precision) {
		lost = fmt.Sprintf("all %d of the terms' bits cancel", precision)
	}
	return Finding{node, Cancellation, lost + ", which lays bare the rounding error in " + r.textOf(operand)}
}

// crossing describes an operand that has a part of the wrong sign, if the operation jumps where that part is zero.
func (r *Run) crossing(base given, operand, node int) string {
	n, exact := r.Nodes[node], r.Exact[operand].Parts
	if n.Op != formula.Call || n.Function.Bound.Steps == 0 {
		return ""
	}
	for part, x := range r.computed(operand) {
		if x == nil || exact[part] == nil || x.Signbit() == exact[part].Signbit() {
			continue
		}
		var sides [2]parts
		for i, zero := range []float64{0, math.Copysign(0, -1)} {
			onAxis := slices.Clone(exact)
			onAxis[part] = big.NewFloat(zero)
			sides[i] = r.Trace(with(base, operand, onAxis), tracedBits)[node].Parts
		}
		if jump := Normwise.distance(sides[0], sides[1], 0); jump > 0 && !math.IsInf(jump, 0) {
			what := r.textOf(operand)
			if len(exact) == 2 {
				what = "the " + numeral.PartNames[part] + " part of " + what
			}
			return fmt.Sprintf("%s is computed as %s, and is really %s", what, Roughly(x), Roughly(exact[part]))
		}
	}
	return ""
}
