//go:build !js

package bench

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/compiled"
)

// baselineLoop is compiled.LoopOf for the signatures of math and math/cmplx.
func baselineLoop[T, U fp.Float](function any) compiled.Loop {
	switch f := function.(type) {
	case func(complex128) U:
		return func(x [][]byte) {
			a, b, r := compiled.View[T](x[0]), compiled.View[T](x[1]), compiled.View[T](x[2])
			for i := range r {
				r[i] = T(f(widen(a[i], b[i])))
			}
		}
	case func(complex128) complex128:
		return func(x [][]byte) {
			a, b, r, s := compiled.View[T](x[0]), compiled.View[T](x[1]), compiled.View[T](x[2]), compiled.View[T](x[3])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i])))
			}
		}
	case func(U, U) complex128:
		return func(x [][]byte) {
			a, b, r, s := compiled.View[T](x[0]), compiled.View[T](x[1]), compiled.View[T](x[2]), compiled.View[T](x[3])
			for i := range r {
				r[i], s[i] = narrow[T](f(U(a[i]), U(b[i])))
			}
		}
	case func(complex128, U) complex128:
		return func(x [][]byte) {
			a, b, c, r, s := compiled.View[T](x[0]), compiled.View[T](x[1]), compiled.View[T](x[2]), compiled.View[T](x[3]), compiled.View[T](x[4])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i]), U(c[i])))
			}
		}
	case func(U, complex128) complex128:
		return func(x [][]byte) {
			a, b, c, r, s := compiled.View[T](x[0]), compiled.View[T](x[1]), compiled.View[T](x[2]), compiled.View[T](x[3]), compiled.View[T](x[4])
			for i := range r {
				r[i], s[i] = narrow[T](f(U(a[i]), widen(b[i], c[i])))
			}
		}
	case func(complex128, complex128) complex128:
		return func(x [][]byte) {
			a, b, c, d, r, s := compiled.View[T](x[0]), compiled.View[T](x[1]), compiled.View[T](x[2]), compiled.View[T](x[3]), compiled.View[T](x[4]), compiled.View[T](x[5])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i]), widen(c[i], d[i])))
			}
		}
	case func(complex128, U, complex128) complex128:
		return func(x [][]byte) {
			a, b, c, d, e, r, s := compiled.View[T](x[0]), compiled.View[T](x[1]), compiled.View[T](x[2]), compiled.View[T](x[3]), compiled.View[T](x[4]), compiled.View[T](x[5]), compiled.View[T](x[6])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i]), U(c[i]), widen(d[i], e[i])))
			}
		}
	case func(complex128, complex128, complex128) complex128:
		return func(x [][]byte) {
			a, b, c, d, e, g, r, s := compiled.View[T](x[0]), compiled.View[T](x[1]), compiled.View[T](x[2]), compiled.View[T](x[3]), compiled.View[T](x[4]), compiled.View[T](x[5]), compiled.View[T](x[6]), compiled.View[T](x[7])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i]), widen(c[i], d[i]), widen(e[i], g[i])))
			}
		}
	}
	return compiled.LoopOf[T, U, int](function)
}

func widen[T fp.Float](re, im T) complex128      { return complex(float64(re), float64(im)) }
func narrow[T fp.Float](z complex128) (re, im T) { return T(real(z)), T(imag(z)) }
