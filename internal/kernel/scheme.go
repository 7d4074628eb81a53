package kernel

import (
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
)

// The limits on a user's scheme, in soft additions, with every call inlined and both sides of every branch counted.
const (
	maxSchemeSize = 200  // each loop counted once, which bounds the time to compile
	maxSchemeWork = 2000 // each loop counted by its trips, which bounds the time of a dispatch
)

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
	}
	return nil
}
