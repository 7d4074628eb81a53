//argand:kernel

package study

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/soft"
)

// These are what the shaders call. A shader is linked for one format, which reaches them as T.

func formatOf[T fp.Float]() soft.Format { return soft.Format(fp.FormatOf[T]()) }

// BetweenIn is Between in T's format.
func BetweenIn[T fp.Float](key, index, low, high uint64) [4]uint64 {
	return Between(formatOf[T](), key, index, low, high)
}

// PowersIn is Powers in T's format.
func PowersIn[T fp.Float](key, index uint64) [4]uint64 { return Powers(formatOf[T](), key, index) }

// CircleIn is Circle in T's format.
func CircleIn[T fp.Float](key, index uint64) [4]uint64 { return Circle(formatOf[T](), key, index) }

// CancellingIn is Cancelling in T's format.
func CancellingIn[T fp.Float](key, index, low, high uint64) [4]uint64 {
	return Cancelling(formatOf[T](), key, index, low, high)
}

// PixelIn is Pixel in T's format.
func PixelIn[T fp.Float](meaning uint32, key, index uint64, across, up, fixed [2]uint64) [4]uint64 {
	return Pixel(formatOf[T](), meaning, key, index, across, up, fixed)
}

// BisectIn is Bisect in T's format.
func BisectIn[T fp.Float](operands [4]uint64) [2]uint64 { return Bisect(formatOf[T](), operands) }

// ClassIn is the class that Classify gives in T's format.
func ClassIn[T fp.Float](operands [4]uint64, exact, result [2]uint64) uint32 {
	class, _ := Classify(formatOf[T](), operands, exact, result)
	return class
}

// CompareIn is Compare in T's format.
func CompareIn[T fp.Float](operands [4]uint64, exact, first, second [2]uint64) uint32 {
	return Compare(formatOf[T](), operands, exact, first, second)
}

// MarkIn is Mark in T's format.
func MarkIn[T fp.Float](operands [4]uint64, exact, result [2]uint64) [5]uint32 {
	return Mark(formatOf[T](), operands, exact, result)
}
