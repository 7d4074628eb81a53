package subject

import (
	"runtime"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
)

// A Candidate is one way to compute a subject: a function of the kernel language, under an arithmetic.
type Candidate struct {
	Library    *kernel.Library
	Kernel     string
	Arithmetic kernel.Arithmetic
	// Function is set where all that is asked for is the promise of this entry of the catalogue. Whatever keeps that
	// promise may then run, and the arithmetic does not matter.
	Function *Function
	// CallsPrecise says that the kernel may call the precise tier, which must know whether an adapter's fma is fused.
	CallsPrecise bool
	// Recipe may be set for a formula. It holds only while Kernel is the function that it stands for.
	Recipe *Recipe
}

// In returns a function that is not in the catalogue, whose kernel is in this library. Its recipe may be nil.
func (f Function) In(library *kernel.Library, recipe *Recipe) Function {
	f.own = &Candidate{Library: library, Kernel: f.Kernel, Function: &f, Recipe: recipe}
	return f
}

// IsFormula reports whether the function came from In, and so has its text for a name.
func (f Function) IsFormula() bool { return f.own != nil }

// Candidate returns the function as the library computes it.
func (f Function) Candidate() Candidate {
	if f.own != nil {
		return *f.own
	}
	all := All(f.Tier)
	entry := &all[slices.IndexFunc(all, func(other Function) bool { return other.Name == f.Name })]
	return Candidate{Library: library.Builtin(), Kernel: entry.Kernel, Function: entry}
}

// Builtin returns one of Argand's own kernel functions as it is written, in IEEE arithmetic.
func Builtin(name string) Candidate { return Candidate{Library: library.Builtin(), Kernel: name} }

// Quotient returns the correctly rounded quotient, which is division's true value.
func Quotient() Candidate { return Function{Name: "cdiv", Tier: Precise}.Candidate() }

// IsQuotient reports whether the candidate is asked only for the correctly rounded quotient.
func (c Candidate) IsQuotient() bool { return c.Function != nil && c.Kernel == "divide.Exact" }

// Compiled returns the entry of the catalogue whose compiled Go is the candidate's kernel in a format, if there is such.
func (c Candidate) Compiled(f fp.Format) (Function, bool) {
	if c.Library == library.Builtin() && (f == fp.F32 || f == fp.F64) {
		for _, tier := range []Tier{Precise, Fast} {
			for _, entry := range All(tier) {
				if entry.Kernel == c.Kernel && entry.IsCompiled() && entry.Check(f) == nil {
					return entry, true
				}
			}
		}
	}
	return Function{}, false
}

// IsWorthCompiling is false of Go's own operators and of constants, which the column runner does as quickly.
func (f Function) IsWorthCompiling() bool {
	return !strings.HasPrefix(f.Kernel, "operators.") && len(f.Params) > 0
}

// IsCompiledForBrowsers is true of what the page runs most: schemes and the precise tier's real functions. Every visitor
// would have to download the rest, and the column runner gives the same bits.
func (f Function) IsCompiledForBrowsers() bool {
	return strings.HasPrefix(f.Kernel, "divide.") || strings.HasPrefix(f.Kernel, "precise.") || strings.HasPrefix(f.Kernel, "fp.")
}

// IsCompiled reports whether this program holds the function as compiled Go.
func (f Function) IsCompiled() bool {
	return f.IsWorthCompiling() && (runtime.GOOS != "js" || f.IsCompiledForBrowsers())
}
