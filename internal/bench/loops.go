//go:build !js

package bench

import "github.com/argand/argand/core/fp"

// loopOf returns the loop of a function on floats of type U and integers of type N. The arrays hold T and int32, and
// there is one for each scalar. Every element costs one indirect call. An unknown signature gives nil.
func loopOf[T, U fp.Float, N int32 | int](function any) loop {
	switch f := function.(type) {
	case func(U) U:
		return func(x [][]byte) {
			a, r := view[T](x[0]), view[T](x[1])
			for i := range r {
				r[i] = T(f(U(a[i])))
			}
		}
	case func(U, U) U:
		return func(x [][]byte) {
			a, b, r := view[T](x[0]), view[T](x[1]), view[T](x[2])
			for i := range r {
				r[i] = T(f(U(a[i]), U(b[i])))
			}
		}
	case func(U, U, U) U:
		return func(x [][]byte) {
			a, b, c, r := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3])
			for i := range r {
				r[i] = T(f(U(a[i]), U(b[i]), U(c[i])))
			}
		}
	case func(U, N) U:
		return func(x [][]byte) {
			a, b, r := view[T](x[0]), view[int32](x[1]), view[T](x[2])
			for i := range r {
				r[i] = T(f(U(a[i]), N(b[i])))
			}
		}
	case func(U) N:
		return func(x [][]byte) {
			a, r := view[T](x[0]), view[int32](x[1])
			for i := range r {
				r[i] = int32(f(U(a[i])))
			}
		}
	case func(U) bool:
		return func(x [][]byte) {
			a, r := view[T](x[0]), view[bool](x[1])
			for i := range r {
				r[i] = f(U(a[i]))
			}
		}
	case func(U) (U, N):
		return func(x [][]byte) {
			a, r, s := view[T](x[0]), view[T](x[1]), view[int32](x[2])
			for i := range r {
				r[i], s[i] = both[T, int32](f(U(a[i])))
			}
		}
	case func(U, U) (U, N):
		return func(x [][]byte) {
			a, b, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[int32](x[3])
			for i := range r {
				r[i], s[i] = both[T, int32](f(U(a[i]), U(b[i])))
			}
		}
	case func(U) (U, U):
		return func(x [][]byte) {
			a, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i])))
			}
		}
	case func(U, U) (U, U):
		return func(x [][]byte) {
			a, b, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i])))
			}
		}
	case func(U, U, U) (U, U):
		return func(x [][]byte) {
			a, b, c, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i]), U(c[i])))
			}
		}
	case func(U, U, U, U) (U, U):
		return func(x [][]byte) {
			a, b, c, d, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4]), view[T](x[5])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i]), U(c[i]), U(d[i])))
			}
		}
	case func(U, U, U, U, U) (U, U):
		return func(x [][]byte) {
			a, b, c, d, e, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4]), view[T](x[5]), view[T](x[6])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i]), U(c[i]), U(d[i]), U(e[i])))
			}
		}
	case func(U, U, U, U, U, U) (U, U):
		return func(x [][]byte) {
			a, b, c, d, e, g, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4]), view[T](x[5]), view[T](x[6]), view[T](x[7])
			for i := range r {
				r[i], s[i] = both[T, T](f(U(a[i]), U(b[i]), U(c[i]), U(d[i]), U(e[i]), U(g[i])))
			}
		}
	}
	return complexLoopOf[T, U](function)
}

// complexLoopOf is loopOf for the signatures of math/cmplx.
func complexLoopOf[T, U fp.Float](function any) loop {
	switch f := function.(type) {
	case func(complex128) U:
		return func(x [][]byte) {
			a, b, r := view[T](x[0]), view[T](x[1]), view[T](x[2])
			for i := range r {
				r[i] = T(f(widen(a[i], b[i])))
			}
		}
	case func(complex128) complex128:
		return func(x [][]byte) {
			a, b, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i])))
			}
		}
	case func(U, U) complex128:
		return func(x [][]byte) {
			a, b, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3])
			for i := range r {
				r[i], s[i] = narrow[T](f(U(a[i]), U(b[i])))
			}
		}
	case func(complex128, U) complex128:
		return func(x [][]byte) {
			a, b, c, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i]), U(c[i])))
			}
		}
	case func(U, complex128) complex128:
		return func(x [][]byte) {
			a, b, c, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4])
			for i := range r {
				r[i], s[i] = narrow[T](f(U(a[i]), widen(b[i], c[i])))
			}
		}
	case func(complex128, complex128) complex128:
		return func(x [][]byte) {
			a, b, c, d, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4]), view[T](x[5])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i]), widen(c[i], d[i])))
			}
		}
	case func(complex128, U, complex128) complex128:
		return func(x [][]byte) {
			a, b, c, d, e, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4]), view[T](x[5]), view[T](x[6])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i]), U(c[i]), widen(d[i], e[i])))
			}
		}
	case func(complex128, complex128, complex128) complex128:
		return func(x [][]byte) {
			a, b, c, d, e, g, r, s := view[T](x[0]), view[T](x[1]), view[T](x[2]), view[T](x[3]), view[T](x[4]), view[T](x[5]), view[T](x[6]), view[T](x[7])
			for i := range r {
				r[i], s[i] = narrow[T](f(widen(a[i], b[i]), widen(c[i], d[i]), widen(e[i], g[i])))
			}
		}
	}
	return nil
}

type number interface{ fp.Float | int32 | int }

func both[R, S, X, Y number](x X, y Y) (R, S)    { return R(x), S(y) }
func widen[T fp.Float](re, im T) complex128      { return complex(float64(re), float64(im)) }
func narrow[T fp.Float](z complex128) (re, im T) { return T(real(z)), T(imag(z)) }
