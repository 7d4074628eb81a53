package kernel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
)

// Type is a type of the kernel language, held as its own spelling so that types compare with == and need no table:
// a scalar's name, "$0" for a type parameter, "[4]u32", or "package.Type{head $0;tail $0}". Several results are a
// struct without a name.
type Type string

// The scalar types, apart from the floats, which go by their formats' names.
const (
	Bool Type = "bool"
	I32  Type = "i32"
	U32  Type = "u32"
	I64  Type = "i64"
	U64  Type = "u64"
	// FormatValue is a u32 that holds an fp.Format. A function is specialised for each constant of this type.
	FormatValue Type = "format"
)

// The float types that Go can name.
const (
	F32 Type = "f32"
	F64 Type = "f64"
)

var floatTypes = func() map[Type]fp.Format {
	types := map[Type]fp.Format{}
	for _, format := range fp.AllFormats() {
		types[FloatType(format)] = format
	}
	return types
}()

// MaxScalars bounds any one value; WGSL promises a shader only 8 KiB of variables, and tables are not among those.
const MaxScalars = 2048

// Field is a field of a struct, or a parameter of a function.
type Field struct {
	Name string `json:"n"`
	Type Type   `json:"t"`
}

// FloatType returns the type of a format's values.
func FloatType(format fp.Format) Type { return Type(format.String()) }

// WordType returns the unsigned type that holds a format's encodings.
func WordType(format fp.Format) Type {
	if format == fp.F64 {
		return U64
	}
	return U32
}

// TypeParameter returns the placeholder for a function's type parameter.
func TypeParameter(index int) Type { return Type("$" + strconv.Itoa(index)) }

// ArrayOf returns the type of an array.
func ArrayOf(length int, element Type) Type { return Type(fmt.Sprintf("[%d]%s", length, element)) }

// StructOf returns the type of a struct.
func StructOf(name string, fields []Field) Type {
	spelled := make([]string, len(fields))
	for i, field := range fields {
		spelled[i] = field.Name + " " + string(field.Type)
	}
	return Type(name + "{" + strings.Join(spelled, ";") + "}")
}

// Format returns a float type's format, and zero for any other type.
//
//go:noinline
func (t Type) Format() fp.Format { return floatTypes[t] }

// IsFloat reports whether t is a float type.
func (t Type) IsFloat() bool { return t.Format() != 0 }

// IsSigned reports whether t is a signed integer type.
func (t Type) IsSigned() bool { return t == I32 || t == I64 }

// IsWide reports whether t is a scalar of 64 bits.
//
//go:noinline
func (t Type) IsWide() bool { return t == U64 || t == I64 || t == F64 }

// IsArray reports whether t is an array.
func (t Type) IsArray() bool { return strings.HasPrefix(string(t), "[") }

// IsStruct reports whether t is a struct.
func (t Type) IsStruct() bool { return !t.IsArray() && strings.HasSuffix(string(t), "}") }

// IsScalar reports whether t is neither an array nor a struct.
func (t Type) IsScalar() bool { return !t.IsArray() && !t.IsStruct() }

// Array returns an array's length and the type of its elements.
func (t Type) Array() (length int, element Type) {
	digits, rest, _ := strings.Cut(string(t[1:]), "]")
	length, _ = strconv.Atoi(digits)
	return length, Type(rest)
}

// Struct returns a struct's name and fields.
func (t Type) Struct() (name string, fields []Field) {
	name, body, _ := strings.Cut(string(t), "{")
	depth, start := 0, 0
	for i, letter := range body {
		if depth == 0 && (letter == ';' || letter == '}') {
			fieldName, fieldType, _ := strings.Cut(body[start:i], " ")
			fields = append(fields, Field{fieldName, Type(fieldType)})
			start = i + 1
		}
		switch letter {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	return name, fields
}

// Members returns the types of a struct's fields or an array's elements.
func (t Type) Members() []Type {
	var members []Type
	if t.IsArray() {
		length, element := t.Array()
		return slices.Repeat([]Type{element}, length)
	}
	_, fields := t.Struct()
	for _, field := range fields {
		members = append(members, field.Type)
	}
	return members
}

// Scalars returns the types of the scalars in a value of t, in order.
func (t Type) Scalars() []Type {
	if t.IsScalar() {
		return []Type{t}
	}
	var scalars []Type
	for _, member := range t.Members() {
		scalars = append(scalars, member.Scalars()...)
	}
	return scalars
}

// Instantiate replaces the type parameters in t. The front end allows few enough that each has one digit.
func (t Type) Instantiate(arguments []Type) Type {
	before, after, _ := strings.Cut(string(t), "$")
	if after == "" || int(after[0]-'0') >= len(arguments) {
		return t
	}
	return Type(before) + arguments[after[0]-'0'] + Type(after[1:]).Instantiate(arguments)
}

// Shape returns t without the name of its struct. As in Go, a struct without a name can stand for any of its shape.
func (t Type) Shape() Type {
	if !t.IsStruct() {
		return t
	}
	return t[max(strings.IndexByte(string(t), '{'), 0):]
}
