package formula

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
)

// An operand is a slice, or one number.
type operand struct {
	lanes.Slice
	kind   subject.Kind
	format fp.Format // of a slice

	isUniform bool
	// The number is rounded to each format from what was given, since an int could be rounded twice on the way.
	narrow complex64
	wide   complex128
}

func operandOf(given any) (operand, error) {
	switch x := given.(type) {
	case []float32:
		return operand{Slice: lanes.Of(x), kind: subject.Real, format: fp.F32}, nil
	case []float64:
		return operand{Slice: lanes.Of(x), kind: subject.Real, format: fp.F64}, nil
	case []complex64:
		return operand{Slice: lanes.Of(x), kind: subject.Complex, format: fp.F32}, nil
	case []complex128:
		return operand{Slice: lanes.Of(x), kind: subject.Complex, format: fp.F64}, nil
	case int:
		return operand{kind: subject.Real, isUniform: true, narrow: complex(float32(x), 0), wide: complex(float64(x), 0)}, nil
	case float32:
		return number(subject.Real, complex(float64(x), 0)), nil
	case float64:
		return number(subject.Real, complex(x, 0)), nil
	case complex64:
		return number(subject.Complex, complex128(x)), nil
	case complex128:
		return number(subject.Complex, x), nil
	}
	return operand{}, fmt.Errorf("is %s; pass a float32, float64, complex64 or complex128, a slice of those, or an int", typeOf(given))
}

func number(kind subject.Kind, z complex128) operand {
	return operand{kind: kind, isUniform: true, narrow: complex64(z), wide: z}
}

// check returns what keeps an operand from going with dst, as the rest of a sentence about it.
func (x operand) check(dst operand) error {
	switch {
	case x.isUniform:
	case x.format != dst.format:
		return fmt.Errorf("is %s, and dst is %s; the slices must have one precision", sliceType(x.kind, x.format), sliceType(dst.kind, dst.format))
	case x.Length != dst.Length:
		return fmt.Errorf("has %d elements, and dst has %d", x.Length, dst.Length)
	case x.Clashes(dst.Slice):
		return errors.New("overlaps dst at an offset, so results would overwrite operands; pass the same slice or a separate one")
	}
	return nil
}

func (x operand) in(f fp.Format) compiled.Operand {
	element := x.wide
	if f == fp.F32 {
		*(*complex64)(unsafe.Pointer(&element)) = x.narrow
	}
	return compiled.Operand{Start: x.Start, Element: *(*[16]byte)(unsafe.Pointer(&element))}
}

// typeOf is the verb %T, which would make every caller allocate its operands.
func typeOf(x any) string { return fmt.Sprint(reflect.TypeOf(x)) }

func sliceType(kind subject.Kind, f fp.Format) string {
	return fmt.Sprint("[]", []string{"float", "complex"}[kind], kind.Scalars()*f.Width())
}
