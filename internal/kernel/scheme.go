package kernel

import (
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
)

// UserPackage is the package under which the functions of a user's scheme are linked.
const UserPackage = "user"

// The limits on a user's scheme, in soft additions, with every call inlined and both sides of every branch counted.
const (
	maxSchemeSize = 200  // each loop counted once, which bounds the time to compile
	maxSchemeWork = 2000 // each loop counted by its trips, which bounds the time of a dispatch
)

// maxSchemeSteps bounds what Cost takes to be free: the copies and calls that a compiler removes, but only after it has
// inlined them. It also keeps all loops together well below the 65,535 trips at which lavapipe silently ends them.
const maxSchemeSteps = 20_000

// IsScheme reports whether a generic function has the form func[T fp.Float](a, b, c, d T) (re, im T).
func (f *Function) IsScheme() bool {
	t := TypeParameter(0)
	return slices.Equal(f.TypeParams, []Constraint{AnyFloat}) &&
		len(f.Params) == 4 && slices.Equal(f.Inputs(), []Type{t, t, t, t}) &&
		f.Result.IsStruct() && slices.Equal(f.Result.Members(), []Type{t, t})
}

// CheckScheme returns an error unless a function is a scheme that specialises for every format, within the limits that
// keep it from hanging a page or a GPU.
func (l *Library) CheckScheme(name string) error {
	generic, err := l.Generic(name)
	if err != nil {
		return err
	}
	refuse := func(reason string, args ...any) error {
		return &Error{File: generic.File, Line: generic.Line, Reason: fmt.Sprintf(reason, args...)}
	}
	if !generic.IsScheme() {
		return refuse("%s is not of the form func[T fp.Float](a, b, c, d T) (re, im T)", unqualified(name))
	}
	specializer := NewSpecializer(l, Arithmetic{})
	for _, format := range fp.Formats() {
		function, err := specializer.Entry(name, format)
		if err != nil {
			return err
		}
		addition := softCosts[Add] * wideFactor
		if size := function.Cost.Size / addition; size > maxSchemeSize {
			return refuse("in %s this scheme is as large as %.4g f64 additions once its calls are inlined; the limit is %d", format, size, maxSchemeSize)
		}
		if work := function.Cost.Work / addition; work > maxSchemeWork {
			return refuse("in %s this scheme's loops do the work of %.4g f64 additions; the limit is %d", format, work, maxSchemeWork)
		}
		if steps := countSteps(function.Body, map[*Function]float64{}); steps > maxSchemeSteps {
			return refuse("in %s this scheme takes %.6g steps once its calls are inlined and its loops run; the limit is %d", format, steps, maxSchemeSteps)
		}
	}
	return nil
}

// countSteps counts operations, calls and the scalars that statements copy. It remembers each callee's count in known.
func countSteps(n *Node, known map[*Function]float64) float64 {
	steps := 1.0
	switch n.Op {
	case Block, Constant, Local, Table, Member, Compose:
		steps = 0
	case Declare, Assign, Return:
		steps = float64(len(n.Args[len(n.Args)-1].Type.Scalars()))
	case Call:
		if _, found := known[n.Callee]; !found {
			known[n.Callee] = countSteps(n.Callee.Body, known)
		}
		steps += float64(len(n.Callee.Inputs())) + known[n.Callee]
	}
	for _, arg := range n.Args {
		steps += countSteps(arg, known)
	}
	if n.Op == For {
		steps *= float64(n.Value)
	}
	return steps
}
