package compiled

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/products"
	"github.com/argand/argand/internal/subject"
)

// A Tape runs a recipe on slices in f32 or f64. It takes a block of elements through all the steps before the next, so the
// values on the way stay in the cache. It gives the bits of the recipe's kernel, but for the sign and payload of a NaN.
// Goroutines may share it.
type Tape struct {
	format     fp.Format
	values     []value // the parameters first
	parameters int
	result     int
	// once are the instructions whose results are the same in every block, and code is the rest.
	once, code []instruction
	registers  int

	columns func() (*column.Program, error)
	runners sync.Pool
}

// A value is an array of a block's length.
type value struct {
	kind      subject.Kind
	size      int // of an element, in bytes
	register  int
	isUniform bool   // every element is the same
	bits      uint64 // of a number
	isNumber  bool
}

// An instruction has a kernel or a loop.
type instruction struct {
	kernel        *lanes.Kernel
	loop          Loop
	args, results []int // values
	// readsNaNs says that the sign of a NaN among the arguments may show in a result that is not one.
	readsNaNs bool
}

// Vectors returns a kernel function's code for slices in f32 or f64, or nil.
func Vectors(name string, f fp.Format) *lanes.Kernel {
	switch function := products.Find(name); {
	case function != nil && f == fp.F32:
		return &function.F32
	case function != nil && f == fp.F64:
		return &function.F64
	}
	return nil
}

// NewTape takes the library that has the recipe's kernel. Bit i of uniform says that parameter i is one number, and not a
// slice.
func NewTape(library *kernel.Library, recipe *subject.Recipe, f fp.Format, uniform uint) (*Tape, error) {
	t := &Tape{format: f}
	t.columns = sync.OnceValues(func() (*column.Program, error) {
		return column.Compile(library, recipe.Kernel, kernel.Target{Format: f})
	})
	t.runners.New = func() any { return t.newRunner() }

	isNeeded, valueOf := make([]bool, len(recipe.Steps)), make([]int, len(recipe.Steps))
	isNeeded[len(isNeeded)-1] = true
	for i, step := range slices.Backward(recipe.Steps) {
		for _, arg := range step.Args {
			isNeeded[arg] = isNeeded[arg] || isNeeded[i]
		}
	}
	for i, step := range recipe.Steps {
		var err error
		switch {
		case step.Kernel == subject.ParameterStep:
			valueOf[i] = t.newValue(step.Kind(), uniform>>i&1 != 0)
			t.parameters++
		case !isNeeded[i]:
		case step.Kernel == subject.NumberStep:
			valueOf[i] = t.newValue(subject.Real, true)
			t.values[valueOf[i]].isNumber = true
			t.values[valueOf[i]].bits, err = f.Parse(step.Text)
		default:
			args := make([]int, len(step.Args))
			for k, arg := range step.Args {
				args[k] = valueOf[arg]
			}
			valueOf[i], err = t.add(step, args...)
		}
		if err != nil {
			return nil, err
		}
	}
	t.result = valueOf[len(valueOf)-1]
	t.allocate()
	return t, nil
}

func (t *Tape) newValue(kind subject.Kind, isUniform bool) int {
	size := kind.Scalars() * t.format.Width() / 8
	switch kind {
	case subject.Integer:
		size = 4
	case subject.Boolean:
		size = 1
	}
	t.values = append(t.values, value{kind: kind, size: size, isUniform: isUniform})
	return len(t.values) - 1
}

// add returns a step's value. The loop of a function takes and gives the parts of complex values in arrays of their own.
func (t *Tape) add(step subject.Step, args ...int) (int, error) {
	in := instruction{kernel: Vectors(step.Kernel, t.format), readsNaNs: readsNaNs(step)}
	if in.kernel == nil {
		in.loop = ownLoop(step.Kernel, t.format, t.values[args[len(args)-1]].size)
	}
	if in.kernel != nil || in.loop != nil {
		return t.emit(in, args, step.Results...)[step.Result], nil
	}
	if in.loop = Kernel(step.Kernel, t.format); in.loop == nil {
		return 0, fmt.Errorf("%s has no compiled code in %v", step.Kernel, t.format)
	}
	move := func(name string, kind subject.Kind, args ...int) int {
		return t.emit(instruction{kernel: Vectors("operators."+name, t.format)}, args, kind)[0]
	}
	var parts []int
	for _, arg := range args {
		if t.values[arg].kind == subject.Complex {
			parts = append(parts, move("Real", subject.Real, arg), move("Imag", subject.Real, arg))
		} else {
			parts = append(parts, arg)
		}
	}
	if step.Kind() == subject.Complex {
		return move("Complex", subject.Complex, t.emit(in, parts, subject.Real, subject.Real)...), nil
	}
	return t.emit(in, parts, step.Results...)[step.Result], nil
}

func (t *Tape) emit(in instruction, args []int, results ...subject.Kind) []int {
	isUniform := !slices.ContainsFunc(args, func(arg int) bool { return !t.values[arg].isUniform })
	for _, kind := range results {
		in.results = append(in.results, t.newValue(kind, isUniform))
	}
	// A parameter's NaN has the same sign for every runner.
	in.args, in.readsNaNs = args, in.readsNaNs && slices.Max(args) >= t.parameters
	if isUniform {
		t.once = append(t.once, in)
	} else {
		t.code = append(t.code, in)
	}
	return in.results
}

// blindToNaNs are the complex functions that pass a NaN on or ignore its sign. The others may give that sign to a zero or an
// infinity, where C's Annex G leaves it open.
var blindToNaNs = strings.Fields("Neg Conj Add Sub AddReal SubReal RealSub MulReal DivReal MulRealAdd Mul MulAdd Norm Abs Arg")

func readsNaNs(step subject.Step) bool {
	folder, name, _ := strings.Cut(step.Kernel, ".")
	return folder == "divide" || folder == "cmath" && !slices.Contains(blindToNaNs, name) ||
		name == "Copysign" || name == "Signbit" || step.Kind() == subject.Integer
}

// allocate gives a register again once its value has been read for the last time, unless that value serves every block.
func (t *Tape) allocate() {
	lastUse := make([]int, len(t.values))
	for i, in := range t.code {
		for _, v := range slices.Concat(in.args, in.results) {
			lastUse[v] = i
		}
	}
	lastUse[t.result] = len(t.code)
	for i := range t.values {
		if t.values[i].isUniform {
			t.values[i].register, t.registers = t.registers, t.registers+1
		}
	}
	var free []int
	for i, in := range t.code {
		for _, v := range in.results {
			if len(free) == 0 {
				free, t.registers = append(free, t.registers), t.registers+1
			}
			t.values[v].register, free = free[len(free)-1], free[:len(free)-1]
		}
		for _, v := range slices.Concat(in.args, in.results) {
			if lastUse[v] == i && v >= t.parameters && !t.values[v].isUniform {
				free, lastUse[v] = append(free, t.values[v].register), -1
			}
		}
	}
}
