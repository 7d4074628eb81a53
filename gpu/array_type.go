package gpu

import (
	"unsafe"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
)

// Kind is the kind of an Array's elements.
type Kind uint8

// The kinds.
const (
	Real    Kind = iota // a float, in the low bits of its format's Size
	Complex             // two floats, the real part first
	Integer             // an int32
	Boolean             // a byte, 0 or 1
)

// Type is the type of an Array's elements.
type Type struct {
	Kind   Kind
	Format fp.Format // zero for Integer and Boolean
}

// String names the type, as in "complex f32".
func (t Type) String() string {
	if t.Kind > Boolean {
		return "an unknown kind"
	}
	return t.inner().String()
}

// inner relies on Kind and subject.Kind having the same values.
func (t Type) inner() arrays.Type { return arrays.Type{Kind: subject.Kind(t.Kind), Format: t.Format} }

func typeFor(value subject.Value, format fp.Format) Type {
	return Type{Kind(value.Kind), arrays.TypeOf(value, format).Format}
}

func (t Type) isFloat() bool { return t.Kind == Real || t.Kind == Complex }

func (t Type) check() error {
	switch {
	case t.Kind > Boolean:
		return invalid("%d is not a Kind", t.Kind)
	case t.isFloat() && !t.Format.IsValid():
		return invalid("a real or complex array needs one of the formats of package fp")
	case !t.isFloat() && t.Format != 0:
		return invalid("an integer or boolean array has no format")
	}
	return nil
}

// Element is the Go types that have the layout of an Array's elements.
type Element interface {
	float32 | float64 | core.F16 | core.BF16 | core.E4M3 | core.E5M2 |
		complex64 | complex128 | core.Complex[float32] | core.Complex[float64] |
		core.Narrow[core.F16] | core.Narrow[core.BF16] | core.Narrow[core.E4M3] | core.Narrow[core.E5M2] |
		int32 | bool
}

// TypeOf returns the Type that has the layout of E.
func TypeOf[E Element]() Type {
	var element E
	t, _, _ := inspect(element)
	return t
}

// inspect returns the type and the exact value of an Element or an int. A boolean has no value.
func inspect(element any) (t Type, value complex128, ok bool) {
	encoded := func(format fp.Format, bits uint64) (Type, complex128, bool) {
		return Type{Real, format}, complex(format.Float64(bits), 0), true
	}
	switch x := element.(type) {
	case float32:
		return Type{Real, fp.F32}, complex(float64(x), 0), true
	case float64:
		return Type{Real, fp.F64}, complex(x, 0), true
	case core.F16:
		return encoded(fp.F16, uint64(x))
	case core.BF16:
		return encoded(fp.BF16, uint64(x))
	case core.E4M3:
		return encoded(fp.E4M3, uint64(x))
	case core.E5M2:
		return encoded(fp.E5M2, uint64(x))
	case complex64:
		return Type{Complex, fp.F32}, complex128(x), true
	case complex128:
		return Type{Complex, fp.F64}, x, true
	case core.Complex[float32]:
		return Type{Complex, fp.F32}, x.Complex128(), true
	case core.Complex[float64]:
		return Type{Complex, fp.F64}, x.Complex128(), true
	case core.Narrow[core.F16]:
		return Type{Complex, fp.F16}, x.Complex128(), true
	case core.Narrow[core.BF16]:
		return Type{Complex, fp.BF16}, x.Complex128(), true
	case core.Narrow[core.E4M3]:
		return Type{Complex, fp.E4M3}, x.Complex128(), true
	case core.Narrow[core.E5M2]:
		return Type{Complex, fp.E5M2}, x.Complex128(), true
	case int32:
		return Type{Kind: Integer}, complex(float64(x), 0), true
	case int:
		return Type{Kind: Integer}, complex(float64(x), 0), true
	case bool:
		return Type{Kind: Boolean}, 0, true
	}
	return Type{}, 0, false
}

// memoryOf views values that hold no pointers as bytes.
func memoryOf[T any](values []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(element)))
}
