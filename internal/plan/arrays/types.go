// Package arrays is the part of package gpu's arrays that needs no device: how elements are packed, and the shaders that
// work on them.
package arrays

import (
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
)

// Type is the type of an element. The format is zero for integers and booleans.
type Type struct {
	Kind   subject.Kind
	Format fp.Format
}

// TypeOf returns the type of a function's argument or result, when it runs in a format.
func TypeOf(value subject.Value, format fp.Format) Type {
	switch {
	case value.Kind == subject.Integer || value.Kind == subject.Boolean:
		format = 0
	case value.F32:
		format = fp.F32
	}
	return Type{value.Kind, format}
}

// ScalarSize returns the bytes of a part of a complex element, or of a whole element of another kind.
func (t Type) ScalarSize() int {
	switch t.Kind {
	case subject.Integer:
		return 4
	case subject.Boolean:
		return 1
	}
	return t.Format.Size()
}

// Size returns the bytes of an element: a power of two, from 1 to 16.
func (t Type) Size() int { return t.Kind.Scalars() * t.ScalarSize() }

func (t Type) String() string {
	if t.Format == 0 {
		return t.Kind.String()
	}
	return fmt.Sprintf("%v %v", t.Kind, t.Format)
}

// Pack returns the bytes of the elements whose scalars have these encodings, a column for each.
func (t Type) Pack(columns ...[]uint64) []byte {
	size := t.ScalarSize()
	data := make([]byte, 0, len(columns[0])*t.Size())
	for row := range columns[0] {
		for _, column := range columns {
			for i := range size {
				data = append(data, byte(column[row]>>(8*i)))
			}
		}
	}
	return data
}

// Unpack is the inverse of Pack.
func (t Type) Unpack(data []byte) [][]uint64 {
	size, columns := t.ScalarSize(), make([][]uint64, t.Kind.Scalars())
	for part := range columns {
		columns[part] = make([]uint64, len(data)/t.Size())
		for row := range columns[part] {
			for i, b := range data[(row*len(columns)+part)*size:][:size] {
				columns[part][row] |= uint64(b) << (8 * i)
			}
		}
	}
	return columns
}
