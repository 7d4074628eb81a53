//go:build js && wasm

package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hack-pad/safejs"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/wasm/internal/bridge"
)

// The classes of argument that are not typed arrays.
const (
	scalarClass = "scalar" // one float64, or two
	stringClass = "string"
	bufferClass = "GPUBuffer"
)

// argumentsRequest describes the list that is a call's attachment, as web/module/arguments.ts makes it.
type argumentsRequest struct {
	Classes []string `json:"classes"`
	// Repeats is null for each argument that is not marked to repeat.
	Repeats []*repetition `json:"repeats,omitempty" ts:"({ length?: number } | null)[]"`
	Format  string        `json:"format,omitempty"` // empty if the arrays are to decide
}

type repetition struct {
	Length *int `json:"length,omitempty"`
}

// An argument is a caller's value for one parameter or result of a function.
type argument struct {
	arrays.Type
	role    string // in a message: "the divisor"
	class   string
	value   safejs.Value // of a typed array or a scalar, its bytes
	repeats *repetition
}

// A binding is a function with arguments that suit it.
type binding struct {
	subject.Function
	format    fp.Format
	arguments []argument
}

// bind matches a call's arguments to the function's parameters, and settles the format.
func bind(call *bridge.Call, request argumentsRequest, function subject.Function, roles ...string) (*binding, error) {
	if len(request.Classes) != len(function.Params) {
		return nil, fmt.Errorf("the number of arguments to %s must be %d, not %d", function.Name, len(function.Params), len(request.Classes))
	}
	var err error
	b := &binding{Function: function}
	for i, class := range request.Classes {
		a := argument{role: fmt.Sprintf("argument %d", i+1), class: class}
		if function.IsFormula() {
			a.role += " (" + function.Params[i].Name + ")"
		}
		if i < len(request.Repeats) {
			a.repeats = request.Repeats[i]
		}
		if i < len(roles) {
			a.role = roles[i]
		}
		if a.value, err = call.Attachment().Index(i); err != nil {
			return nil, err
		}
		b.arguments = append(b.arguments, a)
	}
	if b.format, err = b.chooseFormat(request.Format); err != nil {
		return nil, err
	}
	for i, param := range function.Params {
		b.arguments[i].Type = arrays.TypeOf(param, b.format)
	}
	return b, function.Check(b.format)
}

func (b *binding) chooseFormat(name string) (fp.Format, error) {
	if name != "" {
		return fp.ParseFormat(name)
	}
	for i, a := range b.arguments {
		if param := b.Params[i]; a.class != bufferClass && (param.F32 || param.Kind == subject.Integer) {
			continue
		}
		switch a.class {
		case "Float32Array":
			return fp.F32, nil
		case "Float64Array":
			return fp.F64, nil
		case "Uint8Array", "Uint16Array", "Uint32Array":
			examples := map[string]string{"Uint8Array": "e4m3 or e5m2", "Uint16Array": "f16 or bf16", "Uint32Array": "tf32"}
			return 0, fmt.Errorf("%s is a %s, so it needs the option format: %s, or another of that size", a.role, a.class, examples[a.class])
		case bufferClass:
			return 0, fmt.Errorf("%s is a GPUBuffer, which only evaluateInto and reduce take, with the option format", a.role)
		}
	}
	return fp.F64, nil
}

// classOf names the typed array that holds elements of a type.
func classOf(t arrays.Type) string {
	if t.Kind == subject.Integer {
		return "Int32Array"
	}
	if t.Format == fp.F32 || t.Format == fp.F64 {
		return fmt.Sprintf("Float%dArray", t.Format.Width())
	}
	return fmt.Sprintf("Uint%dArray", 8*t.ScalarSize())
}

// length returns the number of elements that the typed arrays share, but for those that repeat. It is 1 if there are only
// scalars.
func (b *binding) length() (length int, err error) {
	length = 1
	model := slices.IndexFunc(b.arguments, func(a argument) bool { return a.class != scalarClass && a.repeats == nil })
	if model >= 0 {
		if length, err = b.arguments[model].length(); err != nil {
			return 0, err
		}
	}
	for _, a := range b.arguments {
		if a.class == scalarClass {
			continue
		}
		switch n, err := a.length(); {
		case err != nil:
			return 0, err
		case model < 0:
			return 0, errors.New("every array repeats, so none gives the length; leave the long one unmarked")
		case n == length:
		case a.repeats == nil:
			return 0, fmt.Errorf("the lengths differ: %s holds %d × %v, and %s holds %d; to repeat a short array, pass repeat(array)",
				a.role, n, a.Type, b.arguments[model].role, length)
		case n == 0 || length%n != 0:
			return 0, fmt.Errorf("%s repeats %d × %v, and the %d of %s is no multiple of that", a.role, n, a.Type, length, b.arguments[model].role)
		}
	}
	return length, nil
}

func (a argument) length() (int, error) {
	if a.class == bufferClass {
		return 0, fmt.Errorf("%s is a GPUBuffer, which only evaluateInto and reduce take", a.role)
	}
	if want := classOf(a.Type); a.class != want {
		return 0, fmt.Errorf("%s must be of the type %s, which holds %v, and not %s", a.role, want, a.Type, a.class)
	}
	size, err := a.value.Length()
	if err == nil && size%a.Size() != 0 {
		err = fmt.Errorf("%s is complex, so it holds pairs of a real and an imaginary part, but its length is %d", a.role, size/a.ScalarSize())
	}
	return size / a.Size(), err
}

// scalar returns the value of a scalar argument, not yet rounded to the format.
func (a argument) scalar() (complex128, error) {
	var parts [2]float64
	data := make([]byte, 16)
	size, err := safejs.CopyBytesToGo(data, a.value)
	for i, encoding := range (arrays.Type{Format: fp.F64}).Unpack(data)[0] {
		parts[i] = math.Float64frombits(encoding)
	}
	switch isPair := size == len(data); {
	case err != nil:
		return 0, err
	case a.Kind == subject.Complex && !isPair:
		return 0, fmt.Errorf("%s is complex; write [%v, 0], not %[2]v", a.role, parts[0])
	case a.Kind != subject.Complex && isPair:
		return 0, fmt.Errorf("%s is %v, so it must be a number or a typed array, and not a pair", a.role, a.Kind)
	case a.Kind == subject.Integer && (math.Trunc(parts[0]) != parts[0] || parts[0] < math.MinInt32 || parts[0] > math.MaxInt32):
		return 0, fmt.Errorf("%s must be a 32-bit integer, not %v", a.role, parts[0])
	}
	return complex(parts[0], parts[1]), nil
}

// columns returns the encodings of the elements from first up to end, in a column for each part. A scalar is repeated.
func (a argument) columns(first, end int) ([][]uint64, error) {
	if a.class != scalarClass {
		data, err := a.bytes(first*a.Size(), end*a.Size())
		return a.Unpack(data), err
	}
	z, err := a.scalar()
	if err != nil {
		return nil, err
	}
	var columns [][]uint64
	for _, part := range []float64{real(z), imag(z)}[:a.Kind.Scalars()] {
		encoding := uint64(uint32(int32(part)))
		if a.Kind != subject.Integer {
			encoding = a.Format.FromFloat64(part)
		}
		columns = append(columns, slices.Repeat([]uint64{encoding}, end-first))
	}
	return columns, nil
}

// bytes returns a stretch of a typed array, which starts again if it ends.
func (a argument) bytes(first, end int) ([]byte, error) {
	data := make([]byte, end-first)
	size, err := a.value.Length()
	done := 0
	for err == nil && done < min(size, len(data)) {
		var rest safejs.Value
		if rest, err = a.value.Call("subarray", (first+done)%size); err == nil {
			var copied int
			copied, err = safejs.CopyBytesToGo(data[done:min(size, len(data))], rest)
			done += copied
		}
	}
	for 0 < done && done < len(data) {
		done += copy(data[done:], data[:done])
	}
	return data, err
}

// columns returns those of all the arguments.
func (b *binding) columns(first, end int) ([][]uint64, error) {
	var all [][]uint64
	for _, a := range b.arguments {
		columns, err := a.columns(first, end)
		if err != nil {
			return nil, err
		}
		all = append(all, columns...)
	}
	return all, nil
}
