package emit

import (
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// OwnF32 is a shader's own f32, even where the arithmetic makes kernel.F32 an encoding. Only ToWord and FromWord apply to it.
const OwnF32 kernel.Type = "own_f32"

// Unset is the Name of the Zero that a local is declared with, if the local is assigned before it is read.
const Unset = "unset"

// Vector returns the type of a pair that a shader holds as one vector: of two components, or four if each part is wide.
// A wide part cannot be assigned by itself.
func Vector(part kernel.Type) kernel.Type {
	return kernel.StructOf("vector", []kernel.Field{{Name: "x", Type: part}, {Name: "y", Type: part}})
}

// IsVector reports whether t came from Vector. Any struct of the source has a package in its name.
func IsVector(t kernel.Type) bool { return strings.HasPrefix(string(t), "vector{") }

// Components returns the type in which a shader holds each component of a scalar or a vector, and how many there are.
// A 64-bit integer is two, low word first. A float is its encoding or, under hardware arithmetic, the adapter's own type.
func (u *Unit) Components(t kernel.Type) (component kernel.Type, count int) {
	switch {
	case IsVector(t):
		component, count = u.Components(t.Members()[0])
		return component, 2 * count
	case t.IsWide():
		return kernel.U32, 2
	case t == OwnF32:
		return kernel.F32, 1
	case t == kernel.Bool || t == kernel.I32 || u.Arithmetic.IsNative(t):
		return t, 1
	}
	return kernel.U32, 1
}
