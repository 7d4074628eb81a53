//argand:kernel

// Package textbook has the complex functions as a first course states them, to show beside package cmath what they do in
// floating point. Every operation rounds to the format. The real functions are package precise's, so that whatever goes
// wrong is the formula's doing.
package textbook

import (
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
)

const ln10 = 2.30258509299404568401799145468436421

func modulus[T fp.Float](x, y T) T { return fp.Sqrt(T(x*x) + T(y*y)) }

func product[T fp.Float](a, b, c, d T) (re, im T) { return T(a*c) - T(b*d), T(a*d) + T(b*c) }

func polar[T fp.Float](r, angle T) (re, im T) {
	sin, cos := precise.Sincos(angle)
	return T(r * cos), T(r * sin)
}

// Sqrt returns √((r + x)/2) ± i·√((r − x)/2), where r = |z| and the sign is that of y.
func Sqrt[T fp.Float](x, y T) (re, im T) {
	r := modulus(x, y)
	return fp.Sqrt((r + x) / 2), fp.CopySign(fp.Sqrt((r-x)/2), y)
}

// SqrtByAtan halves the angle atan(y/x), which is the argument of z only where x is positive.
func SqrtByAtan[T fp.Float](x, y T) (re, im T) {
	return polar(fp.Sqrt(modulus(x, y)), T(precise.Atan(y/x)/2))
}

// Exp returns e^x·(cos y + i·sin y).
func Exp[T fp.Float](x, y T) (re, im T) { return polar(precise.Exp(x), y) }

// Log returns ln |z| + i·atan2(y, x).
func Log[T fp.Float](x, y T) (re, im T) { return precise.Log(modulus(x, y)), precise.Atan2(y, x) }

// Log10 returns log z / ln 10.
func Log10[T fp.Float](x, y T) (re, im T) {
	re, im = Log(x, y)
	return T(re / ln10), T(im / ln10)
}

// Pow returns exp(w·log z), for z = a + bi and w = c + di.
func Pow[T fp.Float](a, b, c, d T) (re, im T) {
	re, im = Log(a, b)
	re, im = product(c, d, re, im)
	return Exp(re, im)
}

// halves returns (e^z − e^−z)/2 and (e^z + e^−z)/2.
func halves[T fp.Float](x, y T) (sinhRe, sinhIm, coshRe, coshIm T) {
	sin, cos := precise.Sincos(y)
	up, down := precise.Exp(x), precise.Exp(-x)
	a, b, c, d := T(up*cos), T(up*sin), T(down*cos), T(down*-sin)
	return T((a - c) / 2), T((b - d) / 2), T((a + c) / 2), T((b + d) / 2)
}

// Sinh returns (e^z − e^−z)/2.
func Sinh[T fp.Float](x, y T) (re, im T) {
	re, im, _, _ = halves(x, y)
	return re, im
}

// Cosh returns (e^z + e^−z)/2.
func Cosh[T fp.Float](x, y T) (re, im T) {
	_, _, re, im = halves(x, y)
	return re, im
}

// Tanh returns sinh z / cosh z.
func Tanh[T fp.Float](x, y T) (re, im T) {
	a, b, c, d := halves(x, y)
	return divide.Naive(a, b, c, d)
}

// Sin returns (e^iz − e^−iz)/2i.
func Sin[T fp.Float](x, y T) (re, im T) {
	a, b := Sinh(-y, x)
	return b, -a
}

// Cos returns (e^iz + e^−iz)/2.
func Cos[T fp.Float](x, y T) (re, im T) { return Cosh(-y, x) }

// Tan returns sin z / cos z.
func Tan[T fp.Float](x, y T) (re, im T) {
	a, b, c, d := halves(-y, x)
	return divide.Naive(b, -a, c, d)
}
