//argand:kernel

package textbook

import (
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
)

// cosineOf returns √(1 − z²).
func cosineOf[T fp.Float](x, y T) (re, im T) {
	re, im = product(x, y, x, y)
	return Sqrt(1-re, -im)
}

// Asin returns −i·log(iz + √(1 − z²)).
func Asin[T fp.Float](x, y T) (re, im T) {
	a, b := cosineOf(x, y)
	a, b = Log(a-y, b+x)
	return b, -a
}

// Acos returns −i·log(z + i·√(1 − z²)).
func Acos[T fp.Float](x, y T) (re, im T) {
	a, b := cosineOf(x, y)
	a, b = Log(x-b, y+a)
	return b, -a
}

// Atan returns (i/2)·log((i + z)/(i − z)).
func Atan[T fp.Float](x, y T) (re, im T) {
	a, b := divide.Naive(x, 1+y, -x, 1-y)
	a, b = Log(a, b)
	return T(-b / 2), T(a / 2)
}

// logOfSumWithRoot returns log(z + √(z² + k)).
func logOfSumWithRoot[T fp.Float](x, y, k T) (re, im T) {
	a, b := product(x, y, x, y)
	a, b = Sqrt(a+k, b)
	return Log(x+a, y+b)
}

// Asinh returns log(z + √(z² + 1)).
func Asinh[T fp.Float](x, y T) (re, im T) { return logOfSumWithRoot(x, y, 1) }

// Acosh returns log(z + √(z² − 1)). Where x is negative, that is the principal value negated.
func Acosh[T fp.Float](x, y T) (re, im T) { return logOfSumWithRoot(x, y, -1) }

// Atanh returns ½·log((1 + z)/(1 − z)).
func Atanh[T fp.Float](x, y T) (re, im T) {
	a, b := divide.Naive(1+x, y, 1-x, -y)
	a, b = Log(a, b)
	return T(a / 2), T(b / 2)
}
