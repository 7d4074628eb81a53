// Package userscheme links a user's own division scheme to the kernel library, once package lower has made IR of it.
package userscheme

import (
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
)

// Form is how a scheme is declared.
const Form = "func Name[T fp.Float](a, b, c, d T) (re, im T)"

// Scheme is a user's scheme, lowered. Saved census shards hold a digest of its Module.
type Scheme struct {
	Name     string        `json:"name"`     // of its Go function
	Function string        `json:"function"` // the name by which it is linked
	Module   kernel.Module `json:"module"`
}

// The limits on a user's scheme, in soft additions, with every call inlined and both sides of every branch counted.
const (
	maxSchemeSize = 200  // each loop counted once, which bounds the time to compile
	maxSchemeWork = 2000 // each loop counted by its trips, which bounds the time of a dispatch
)

// maxSchemeSteps bounds what kernel.Cost takes to be free: the copies and calls that a compiler removes, but only after it has
// inlined them. It also keeps all loops together well below the 65,535 trips at which lavapipe silently ends them.
const maxSchemeSteps = 20_000

// HasForm reports whether a generic function is declared as Form is.
func HasForm(f *kernel.Function) bool {
	t := kernel.TypeParameter(0)
	return slices.Equal(f.TypeParams, []kernel.Constraint{kernel.AnyFloat}) &&
		len(f.Params) == 4 && slices.Equal(f.Inputs(), []kernel.Type{t, t, t, t}) &&
		f.Result.IsStruct() && slices.Equal(f.Result.Members(), []kernel.Type{t, t})
}

// Link returns the library with the scheme in it. It fails unless the IR is well formed, and the scheme specialises for
// the usual six formats, within the limits that keep it from hanging a page or a GPU.
func (s *Scheme) Link() (*kernel.Library, error) {
	linked, err := library.Builtin().WithForeign(s.Module)
	if err != nil {
		return nil, err
	}
	return linked, s.check(linked)
}

func (s *Scheme) check(linked *kernel.Library) error {
	generic, err := linked.Generic(s.Function)
	if err != nil {
		return err
	}
	if !HasForm(generic) {
		return &kernel.Error{File: generic.File, Line: generic.Line, Reason: fmt.Sprintf("%s is not of the form %s", s.Name, Form)}
	}
	return CheckLimits(linked, s.Function, kernel.Arithmetic{}, fp.Formats()...)
}

// CheckLimits holds a scheme to its limits in some formats. A scheme can ask what its format and its rounding are, so it
// must pass again for any that Link has not tried.
func CheckLimits(linked *kernel.Library, name string, arithmetic kernel.Arithmetic, formats ...fp.Format) error {
	specializer := kernel.NewSpecializer(linked, arithmetic)
	addition := kernel.Arithmetic{}.OwnCost(kernel.NewNode(kernel.Add, kernel.F64, kernel.NewLocal("x", kernel.F64)))
	for _, format := range formats {
		function, err := specializer.Entry(name, format)
		if err != nil {
			return err
		}
		refuse := func(reason string, args ...any) error {
			return &kernel.Error{File: function.File, Line: function.Line, Reason: fmt.Sprintf(reason, args...)}
		}
		if size := function.Cost.Size / addition; size > maxSchemeSize {
			return refuse("in %s this scheme is as large as %.4g f64 additions once its calls are inlined; the limit is %d", format, size, maxSchemeSize)
		}
		if work := function.Cost.Work / addition; work > maxSchemeWork {
			return refuse("in %s this scheme's loops do the work of %.4g f64 additions; the limit is %d", format, work, maxSchemeWork)
		}
		if steps := countSteps(function.Body, map[*kernel.Function]float64{}); steps > maxSchemeSteps {
			return refuse("in %s this scheme takes %.6g steps once its calls are inlined and its loops run; the limit is %d", format, steps, maxSchemeSteps)
		}
	}
	return nil
}

// countSteps counts operations, calls and the scalars that statements copy. It remembers each callee's count in known.
func countSteps(n *kernel.Node, known map[*kernel.Function]float64) float64 {
	steps := 1.0
	switch n.Op {
	case kernel.Block, kernel.Constant, kernel.Local, kernel.Table, kernel.Member, kernel.Compose:
		steps = 0
	case kernel.Declare, kernel.Assign, kernel.Return:
		steps = float64(len(n.Args[len(n.Args)-1].Type.Scalars()))
	case kernel.Call:
		if _, found := known[n.Callee]; !found {
			known[n.Callee] = countSteps(n.Callee.Body, known)
		}
		steps += float64(len(n.Callee.Inputs())) + known[n.Callee]
	}
	for _, arg := range n.Args {
		steps += countSteps(arg, known)
	}
	if n.Op == kernel.For {
		steps *= float64(n.Value)
	}
	return steps
}
