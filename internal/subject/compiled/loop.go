// Package compiled leads from the catalogue to the code that the Go compiler made of it. A [Tape] runs a function
// or a formula through that code and the vector code, a block of elements at a time.
package compiled

import (
	"unsafe"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
)

// A Loop applies compiled Go to arrays of one length: one for each scalar of the parameters, and then of the results.
type Loop func(arrays [][]byte)

// Kernel returns the loop of a kernel function in f32 or f64. It is nil unless subject.Candidate.Compiled finds the kernel.
func Kernel(name string, f fp.Format) Loop {
	if f == fp.F64 {
		return LoopOf[float64, float64, int32](function[float64](name))
	}
	return LoopOf[float32, float32, int32](function[float32](name))
}

// scheme returns a division scheme's function on T, or nil.
func scheme[T fp.Float](kernel string) any {
	for _, s := range divide.Schemes() {
		switch {
		case "divide."+s.Function != kernel:
		case fp.IsF64[T]():
			return s.F64
		default:
			return s.F32
		}
	}
	return nil
}

// View returns an array's bytes as its elements.
func View[E any](array []byte) []E {
	var element E
	return unsafe.Slice((*E)(unsafe.Pointer(unsafe.SliceData(array))), len(array)/int(unsafe.Sizeof(element)))
}

// LoopOf returns the loop of a function on floats of type U and integers of type N, for arrays of T and int32. Every
// element costs one indirect call. An unknown signature gives nil.
func LoopOf[T, U fp.Float, N int32 | int](function any) Loop {
	switch f := function.(type) {
	case func(U) U:
		return func(x [][]byte) {
			a, r := View[T](x[0]), View[T](x[1])
			for i := range r {
				r[i] = T(f(U(a[i])))
			}
		}
	case func(U, U) U:
		return func(x [][]byte) {
			a, b, r := View[T](x[0]), View[T](x[1]), View[T](x[2])
			for i := range r {
				r[i] = T(f(U(a[i]), U(b[i])))
			}
		}
	case func(U, U, U) U:
		return func(x [][]byte) {
			a, b, c, r := View[T](x[0]), View[T](x[1]), View[T](x[2]), View[T](x[3])
			for i := range r {
				r[i] = T(f(U(a[i]), U(b[i]), U(c[i])))
			}
		}
	case func(U, N) U:
		return func(x [][]byte) {
			a, b, r := View[T](x[0]), View[int32](x[1]), View[T](x[2])
			for i := range r {
				r[i] = T(f(U(a[i]), N(b[i])))
			}
		}
	case func(U) N:
		return func(x [][]byte) {
			a, r := View[T](x[0]), View[int32](x[1])
			for i := range r {
				r[i] = int32(f(U(a[i])))
			}
		}
	case func(U) precise.Class:
		return LoopOf[T, U, int32](func(x U) int32 { return int32(f(x)) })
	case func(U) bool:
		return func(x [][]byte) {
			a, r := View[T](x[0]), View[bool](x[1])
			for i := range r {
				r[i] = f(U(a[i]))
			}
		}
	case func(U) (U, N):
		return func(x [][]byte) {
			a, r, s := View[T](x[0]), View[T](x[1]), View[int32](x[2])
			for i := range r {
				r[i], s[i] = both[T, int32](f(U(a[i])))
			}
		}
	case func(U, U) (U, N):
		return func(x [][]byte) {
			a, b, r, s := View[T](x[0]), View[T](x[1]), View[T](x[2]), View[int32](x[3])
			for i := range r {
				r[i], s[i] = both[T, int32](f(U(a[i]), U(b[i])))
			}
		}
	case func(U) (U, U):
		return func(x [][]byte) {
			a, r, s := View[T](x[0]), View[T](x[1]), View[T](x[2])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i])))
			}
		}
	case func(U, U) (U, U):
		return func(x [][]byte) {
			a, b, r, s := View[T](x[0]), View[T](x[1]), View[T](x[2]), View[T](x[3])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i])))
			}
		}
	case func(U, U, U) (U, U):
		return func(x [][]byte) {
			a, b, c, r, s := View[T](x[0]), View[T](x[1]), View[T](x[2]), View[T](x[3]), View[T](x[4])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i]), U(c[i])))
			}
		}
	case func(U, U, U, U) (U, U):
		return func(x [][]byte) {
			a, b, c, d, r, s := View[T](x[0]), View[T](x[1]), View[T](x[2]), View[T](x[3]), View[T](x[4]), View[T](x[5])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i]), U(c[i]), U(d[i])))
			}
		}
	case func(U, U, U, U, U) (U, U):
		return func(x [][]byte) {
			a, b, c, d, e, r, s := View[T](x[0]), View[T](x[1]), View[T](x[2]), View[T](x[3]), View[T](x[4]), View[T](x[5]), View[T](x[6])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i]), U(c[i]), U(d[i]), U(e[i])))
			}
		}
	case func(U, U, U, U, U, U) (U, U):
		return func(x [][]byte) {
			a, b, c, d, e, g, r, s := View[T](x[0]), View[T](x[1]), View[T](x[2]), View[T](x[3]), View[T](x[4]), View[T](x[5]), View[T](x[6]), View[T](x[7])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i]), U(c[i]), U(d[i]), U(e[i]), U(g[i])))
			}
		}
	}
	return nil
}

type number interface{ fp.Float | int32 | int }

func both[R, S, X, Y number](x X, y Y) (R, S) { return R(x), S(y) }
