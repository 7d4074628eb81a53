// Package formula evaluates a typed formula on Go's own slices.
//
//	f, err := formula.Compile("d/(e*d + t)")
//	err = f.Eval(dst, d, e, 0.01)    // the operands, in alphabetical order
//
// Each operation rounds once, as written, so the results have the bits that the command argand eval and GPU arrays give.
// Only the sign and payload of a NaN may differ. The elements go through all the operations in blocks that stay in the
// cache, by the vector code of package vec, so there is one pass over memory and no slice for the values on the way.
package formula

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
	language "github.com/argand/argand/internal/subject/formula"
)

// An Error says where a formula cannot be read, and why. Its Character counts from 1, and its Reason is the message without
// the place.
type Error = language.Error

// A Formula is ready to be evaluated. It is safe for concurrent use.
type Formula struct {
	text      string
	variables []string

	mutex    sync.RWMutex
	programs map[form]*program
}

// A form is what a formula is compiled for. Bit i of each set is about operand i.
type form struct {
	format          fp.Format
	reals, uniforms uint
}

type program struct {
	*compiled.Tape
	kind subject.Kind // of the result
}

// Compile reads a formula. A mistake in its text is an [*Error].
//
// A variable is real or complex as its operand is, so a mistake such as erf of a complex number shows only in Eval.
func Compile(text string) (*Formula, error) {
	if name := strings.TrimSpace(text); name != "" && language.IsName(name) {
		reason := fmt.Sprintf("%.40q is a name, and not a formula; call a function as in exp(z), and put a lone variable in brackets", name)
		return nil, &Error{Source: text, Character: 1 + utf8.RuneCountInString(text[:strings.Index(text, name)]), Reason: reason}
	}
	// Whatever takes a complex number takes a real one too.
	variables := language.VariablesIn(text)
	if _, err := language.Parse(text, language.Options{Real: variables}); err != nil {
		return nil, err
	}
	return &Formula{text: text, variables: variables, programs: map[form]*program{}}, nil
}

// String returns the formula as it was typed.
func (f *Formula) String() string { return f.text }

// Variables returns the names of the variables, in the order in which Eval takes their operands. That is alphabetical, unless
// the formula begins with a head such as "f(y, x) =".
func (f *Formula) Variables() []string { return slices.Clone(f.variables) }

// Eval sets each element of dst to the formula's value at that element of the operands.
//
// dst is a []float32 or a []float64 if the value is real, and otherwise a []complex64 or a []complex128. Its precision is
// that of every operation. An operand is a slice of that precision and length, or one number for all the elements: an int or
// a value of those four types, which is rounded once. A variable is real unless its operand is complex.
//
// dst may be an operand, but must not overlap one in any other way. If a rule is broken, Eval returns an error and writes
// nothing. It allocates only when it meets new types of operands or needs working memory, which it keeps in a [sync.Pool]. It
// shares 131,072 elements or more among GOMAXPROCS cores.
func (f *Formula) Eval(dst any, operands ...any) error {
	results, err := operandOf(dst)
	switch {
	case err != nil || results.isUniform:
		return fmt.Errorf("dst must be a slice of float32, float64, complex64 or complex128, and is %s", typeOf(dst))
	case len(operands) != len(f.variables):
		return fmt.Errorf("the formula takes an operand for each of its %d variables (%s), and has %d", len(f.variables), strings.Join(f.variables, ", "), len(operands))
	}
	job, shape := evaluation{dst: results.Start}, form{format: results.format}
	for i, given := range operands {
		x, err := operandOf(given)
		if err == nil {
			err = x.check(results)
		}
		if err != nil {
			return fmt.Errorf("the operand of %s %w", f.variables[i], err)
		}
		if job.operands[i] = x.in(results.format); x.isUniform {
			shape.uniforms |= 1 << i
		}
		if x.kind == subject.Real {
			shape.reals |= 1 << i
		}
	}
	p, err := f.programFor(shape)
	switch {
	case err != nil:
		return err
	case p.kind != results.kind:
		return fmt.Errorf("the formula's value is %v for these operands, so dst must be %s, and not %s", p.kind, sliceType(p.kind, results.format), typeOf(dst))
	}
	job.tape, job.failure = p.Tape, failures.Get().(*atomic.Pointer[error])
	crew.Share(job, results.Length, lanes.WorkersFor(results.Length))
	defer failures.Put(job.failure)
	if failure := job.failure.Swap(nil); failure != nil {
		return *failure
	}
	return nil
}

func (f *Formula) programFor(shape form) (*program, error) {
	f.mutex.RLock()
	p := f.programs[shape]
	f.mutex.RUnlock()
	if p != nil {
		return p, nil
	}
	var options language.Options
	for i, name := range f.variables {
		if shape.reals>>i&1 != 0 {
			options.Real = append(options.Real, name)
		}
	}
	parsed, err := language.Parse(f.text, options)
	if err != nil {
		return nil, err
	}
	function, err := parsed.Function(language.Way{})
	if err != nil {
		return nil, err
	}
	tape, err := compiled.NewTape(function.Candidate().Library, parsed.Recipe(language.Way{}), shape.format, shape.uniforms)
	if err != nil {
		return nil, err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.programs[shape] = &program{tape, parsed.Kind()}
	return f.programs[shape], nil
}

// An evaluation is one call of Eval.
type evaluation struct {
	tape     *compiled.Tape
	dst      unsafe.Pointer
	operands [language.MaxVariables]compiled.Operand
	failure  *atomic.Pointer[error]
}

var (
	crew     lanes.Crew[evaluation]
	failures = sync.Pool{New: func() any { return new(atomic.Pointer[error]) }}
)

func (e evaluation) Do(start, end int) {
	if err := e.tape.Run(e.dst, e.operands[:], start, end); err != nil {
		e.failure.Store(new(err))
	}
}
