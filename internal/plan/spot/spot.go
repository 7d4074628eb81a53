// Package spot holds what a shader gives on a few telling rows against the CPU. It needs no device: a caller takes the
// rows, runs its shader on them, and hands back the results.
package spot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject"
)

// Few is how many rows a new pipeline is tried on.
const Few = 64

// A promise is how near a shader's results must be to the CPU's.
type promise int

const (
	sameBits promise = iota
	// withinSteps is judged by the same function in f64, rounded.
	withinSteps
	// roughly is for the adapter's own floats where no bound in steps is promised, and holds on mild rows only.
	roughly
	// nothing is for any other code on those floats: whatever they give is the observation that was asked for.
	nothing
)

// A Subject is what a shader computes, with what it promises.
type Subject struct {
	name    string // in messages
	library *kernel.Library
	kernel  string
	target  kernel.Target // the CPU's
	// stored is the format of the floats that the shader reads and writes, where it is not the target's.
	stored  fp.Format
	promise promise
	steps   uint64
}

// Kernel returns the subject of any function of the kernel language.
func Kernel(of *kernel.Library, name string, target kernel.Target) Subject {
	s := Subject{name: fmt.Sprintf("%s in %v", name, target.Format), library: of, kernel: name, target: target}
	if target.Hardware {
		s.target.Arithmetic, s.promise = kernel.Arithmetic{}, nothing
		isIt := func(f subject.Function) bool { return f.Kernel == name }
		if slices.ContainsFunc(subject.All(subject.Precise), isIt) || slices.ContainsFunc(subject.All(subject.Fast), isIt) {
			s.promise = roughly
		}
	}
	return s
}

// Function returns the subject of a function of the catalogue on values of a format, with the bound that it promises.
func Function(f subject.Function, format fp.Format, target kernel.Target) Subject {
	s := Kernel(f.Candidate().Library, f.Kernel, target)
	if s.name = fmt.Sprintf("%s in %v", f.Name, format); f.Tier == subject.Fast {
		s.name = "fast." + s.name
	}
	if format != target.Format {
		s.stored = format
	}
	switch {
	case !target.Hardware || f.Tier == subject.Fast || f.Soft || f.Bound.Steps == subject.NoSteps:
	case f.Bound.Steps == 0:
		s.promise = sameBits
	default:
		s.promise, s.steps, s.stored, s.target.Format = withinSteps, uint64(f.Bound.Steps), format, fp.F64
	}
	return s
}

// A Trial is some rows for a subject.
type Trial struct {
	// In has a column of bits for each scalar argument. A caller may copy values within it before running them.
	In [][]uint64

	subject Subject
	program *column.Program
}

// Trial returns so many rows.
func (s Subject) Trial(rows int) (Trial, error) {
	program, err := column.Compile(s.library, s.kernel, s.target)
	if err != nil {
		return Trial{}, err
	}
	inputs := make([]kernel.Type, len(program.Inputs))
	for i, t := range program.Inputs {
		inputs[i] = s.asStored(t)
	}
	if len(inputs) == 0 {
		return Trial{nil, s, program}, nil
	}
	if s.promise >= roughly {
		return Trial{mildRows(inputs, rows), s, program}, nil
	}
	return Trial{Rows(inputs, rows), s, program}, nil
}

func (s Subject) asStored(t kernel.Type) kernel.Type {
	if t.IsFloat() && s.stored != 0 {
		return kernel.FloatType(s.stored)
	}
	return t
}

// Judge takes a column for each scalar of the shader's results, and describes the first row that breaks the promise.
func (t Trial) Judge(got [][]uint64) error {
	s := t.subject
	if s.promise == nothing {
		return nil
	}
	want := t.onCPU(len(got[0]))
	for row := range got[0] {
		for i, output := range t.program.Outputs {
			f, result := s.asStored(output).Format(), got[i][row]
			if s.promise == withinSteps && f != 0 && t.hasNaN(row) {
				// Annex G lets a part take the sign of a NaN, and that sign is not promised.
				result = f.CopySign(result, want[i][row])
			}
			if !s.keepsPromise(f, result, want, i, row) {
				return fmt.Errorf("%s of (%s) is %s, and the CPU gives %s", s.name,
					s.text(t.program.Inputs, t.In, row), s.text(t.program.Outputs, got, row), s.text(t.program.Outputs, want, row))
			}
		}
	}
	return nil
}

func (t Trial) hasNaN(row int) bool {
	for i, input := range t.program.Inputs {
		if input.IsFloat() && t.subject.asStored(input).Format().IsNaN(t.In[i][row]) {
			return true
		}
	}
	return false
}

func (t Trial) onCPU(rows int) [][]uint64 {
	converted := func(to, from kernel.Type, values []uint64) []uint64 {
		if to != from {
			values = slices.Clone(values)
			for row, x := range values {
				values[row] = to.Format().Convert(from.Format(), x)
			}
		}
		return values
	}
	in, out := make([][]uint64, len(t.In)), column.New(len(t.program.Outputs), rows)
	for i, input := range t.program.Inputs {
		in[i] = converted(input, t.subject.asStored(input), t.In[i])
	}
	t.program.NewRunner().Run(in, out)
	for i, output := range t.program.Outputs {
		out[i] = converted(t.subject.asStored(output), output, out[i])
	}
	return out
}

// roughness is 32 times the largest error that WGSL allows a built-in on mild arguments, and 32 roundoffs of f16.
const roughness = 0x1p-6

// keepsPromise judges one scalar of a row, whose format is zero if it is not a float.
func (s Subject) keepsPromise(f fp.Format, got uint64, want [][]uint64, scalar, row int) bool {
	own := want[scalar][row]
	switch {
	case f == 0:
		return got == own
	case f.Same(got, own):
		return true
	case s.promise == sameBits:
		return false
	case s.promise == withinSteps:
		return !f.IsNaN(got) && !f.IsNaN(own) && f.Steps(got, own) <= s.steps
	}
	size := 1.0
	for _, column := range want {
		size = max(size, math.Abs(f.Float64(column[row])))
	}
	// A narrow format can round two close values apart. WGSL promises nothing where a result is not finite.
	isNext := !f.IsNaN(got) && f.Steps(got, own) <= 1
	return isNext || math.IsNaN(size) || math.IsInf(size, 0) || math.Abs(f.Float64(got)-f.Float64(own)) <= roughness*size
}

func (s Subject) text(types []kernel.Type, columns [][]uint64, row int) string {
	texts := make([]string, len(types))
	for i, t := range types {
		switch x := columns[i][row]; {
		case t.IsFloat():
			texts[i] = s.asStored(t).Format().Text(x)
		case t == kernel.I32:
			texts[i] = fmt.Sprint(int32(x))
		default:
			texts[i] = fmt.Sprintf("%#x", x)
		}
	}
	return strings.Join(texts, ", ")
}
