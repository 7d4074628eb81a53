package core

import (
	"math"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/cases"
	"github.com/argand/argand/internal/oracle"
	"github.com/argand/argand/internal/testenv"
)

var (
	inf, nan  = math.Inf(1), math.NaN()
	minusZero = math.Copysign(0, -1)
)

// same compares encodings, so it tells the zeros apart, but takes all NaNs as one.
func same[Z Number[Z]](z, w Z) bool {
	a, b := z.encodings()
	c, d := w.encodings()
	return z.format().Same(a, c) && z.format().Same(b, d)
}

func fromEncodings[Z Number[Z]](re, im uint64) (z Z) { return z.withEncodings(re, im) }

func formatOf[Z Number[Z]]() fp.Format {
	var z Z
	return z.format()
}

// arithmetic is what Complex and Narrow share. R is the type of a real operand.
type arithmetic[Z any, R fp.Float] interface {
	Number[Z]
	IsFinite() bool
	Pos() Z
	Neg() Z
	Conj() Z
	Recip() Z
	Add(Z) Z
	Sub(Z) Z
	Mul(Z) Z
	MulAdd(Z, Z) Z
	Div(Z) Z
	AddReal(R) Z
	SubReal(R) Z
	SubFromReal(R) Z
	MulReal(R) Z
	DivReal(R) Z
	DivIntoReal(R) Z
}

func TestEachPartIsRoundedOnce(t *testing.T) {
	checkRounding[Complex[float32], float32](t)
	checkRounding[Complex[float64], float64](t)
	checkRounding[Narrow[F16], float64](t)
	checkRounding[Narrow[BF16], float64](t)
	checkRounding[Narrow[E4M3], float64](t)
	checkRounding[Narrow[E5M2], float64](t)
}

func checkRounding[Z arithmetic[Z, R], R fp.Float](t *testing.T) {
	f := formatOf[Z]()
	special := cases.Special(f)
	operands := append(cases.Built(f, 1, testenv.Count(1500)), cases.Random(f, 1, testenv.Count(1500))...)
	for i := range testenv.Count(1500) {
		operands = append(operands, special[i*19%len(special)])
	}
	for _, operand := range operands {
		a, b, c, d := operand[0], operand[1], operand[2], operand[3]
		z, w, x := fromEncodings[Z](a, b), fromEncodings[Z](c, d), R(f.Float64(c))
		check := func(name string, got Z, re, im uint64) {
			if want := fromEncodings[Z](re, im); !same(got, want) {
				t.Fatalf("%v %s of %x and %x = %x, want %x", f, name, z.Complex128(), w.Complex128(), got.Complex128(), want.Complex128())
			}
		}
		check("Pos", z.Pos(), a, b)
		check("Neg", z.Neg(), f.Neg(a), f.Neg(b))
		check("Conj", z.Conj(), a, f.Neg(b))
		check("Add", z.Add(w), oracle.Add(f, a, c), oracle.Add(f, b, d))
		check("Sub", z.Sub(w), oracle.Sub(f, a, c), oracle.Sub(f, b, d))
		check("AddReal", z.AddReal(x), oracle.Add(f, a, c), b)
		check("SubReal", z.SubReal(x), oracle.Sub(f, a, c), b)
		check("SubFromReal", z.SubFromReal(x), oracle.Sub(f, c, a), f.Neg(b))
		check("MulReal", z.MulReal(x), oracle.Mul(f, a, c), oracle.Mul(f, b, c))
		check("DivReal", z.DivReal(x), oracle.Div(f, a, c), oracle.Div(f, b, c))
		re, im := oracle.Quotient(f, a, b, c, d)
		check("Div", z.Div(w), re, im)
		// Conjugating w turns the operands built to cancel in a quotient into ones that cancel in a product.
		re, im = oracle.Product(f, a, b, c, f.Neg(d))
		check("Mul", z.Mul(w.Conj()), re, im)
		addend := fromEncodings[Z](f.Neg(re), a)
		re, im = oracle.ProductPlus(f, a, b, c, f.Neg(d), f.Neg(re), a)
		check("MulAdd", z.MulAdd(w.Conj(), addend), re, im)
		if !z.IsFinite() || !w.IsFinite() || z.Complex128() == 0 {
			continue
		}
		re, im = oracle.Quotient(f, c, 0, a, b)
		check("DivIntoReal", z.DivIntoReal(x), f.CopySign(re, a^c), f.CopySign(im, f.Neg(b^c)))
		re, im = oracle.Quotient(f, f.FromFloat64(1), 0, a, b)
		check("Recip", z.Recip(), f.CopySign(re, a), f.CopySign(im, f.Neg(b)))
	}
}

func TestSpecialValues(t *testing.T) {
	z := New[float64]
	for _, row := range []struct {
		why       string
		got, want Complex[float64]
	}{
		{"a promoted addend would clear the sign of −0", z(1, minusZero).AddReal(1), z(2, minusZero)},
		{"a promoted minuend would leave +0", z(1, 0).SubFromReal(3), z(2, minusZero)},
		{"a promoted factor would make NaNs", z(inf, inf).MulReal(2), z(inf, inf)},
		{"a promoted divisor would make a NaN", z(inf, 1).DivReal(2), z(inf, 0.5)},
		{"a promoted dividend would leave +0", z(2, 0).DivIntoReal(1), z(0.5, minusZero)},
		{"a promoted dividend would make a NaN", z(2, 0).DivIntoReal(inf), z(inf, minusZero)},
		{"the same on the other axis", z(0, 2).DivIntoReal(inf), z(0, -inf)},
		{"the reciprocal of zero", z(0, 0).Recip(), z(inf, minusZero)},
		{"the reciprocal of infinity", z(-inf, 3).Recip(), z(minusZero, minusZero)},
		{"0/0", z(0, 0).DivIntoReal(0), z(nan, nan)},
		{"a product keeps an infinity", z(inf, inf).Mul(z(1, 0)), z(inf, inf)},
		{"beside a NaN too", z(-inf, nan).Mul(z(2, 3)), z(-inf, -inf)},
		{"two infinities", z(0, inf).Mul(z(inf, inf)), z(-inf, inf)},
		{"Annex G recovers nothing while one part is infinite", z(inf, inf).Mul(z(2, 1)), z(nan, inf)},
		{"nor drops a finite part", z(inf, 1).Mul(z(inf, 1)), z(inf, inf)},
		{"infinity times zero", z(inf, 1).Mul(z(0, 0)), z(nan, nan)},
		{"a NaN", z(nan, 1).Mul(z(1, 0)), z(nan, nan)},
		{"a term of a product overflows", z(0x1p512, 0x1p511).Mul(z(0x1p512, 0x1p510)), z(0x7p1021, 0x3p1022)},
		{"two do, and cancel", z(1e200, 1e200).Mul(z(1e200, 1e200)), z(0, inf)},
		{"the terms cancel", z(1+0x1p-30, 1).Mul(z(1-0x1p-30, 1)), z(-0x1p-60, 2)},
		{"under its other name", z(1+0x1p-30, 1).MulAccurate(z(1-0x1p-30, 1)), z(-0x1p-60, 2)},
		{"an addend cancels", z(1+0x1p-30, 0).MulAdd(z(1-0x1p-30, 0), z(-1, 5)), z(-0x1p-60, 5)},
		{"an addend outlasts terms that cancel", z(1e200, 1e200).MulAdd(z(1e200, 1e200), z(3, 4)), z(3, inf)},
		{"a multiply-add keeps an infinity", z(inf, inf).MulAdd(z(1, 0), z(1, -inf)), z(inf, nan)},
		{"every term of a multiply-add", z(1, 2).MulAdd(z(3, 5), z(100, 200)), z(93, 211)},
		{"a real multiply-add", z(1+0x1p-30, 2).MulRealAdd(1-0x1p-30, z(-1, 0x1p-29)), z(-0x1p-60, 2)},
		{"all infinities project to one", z(nan, -inf).Proj(), z(inf, minusZero)},
		{"a finite number is its own projection", z(3, -4).Proj(), z(3, -4)},
		{"a norm is rounded once", FromReal(z(1+0x1p-27, 0x1p-27+0x1p-60).Norm()), z(1+0x1p-26+0x1p-52, 0)},
		{"an infinite norm", FromReal(z(nan, -inf).Norm()), z(inf, 0)},
		{"the norm of a NaN", FromReal(z(nan, 0).Norm()), z(nan, 0)},
		{"another scheme", z(0x1p600, 0).DivWith(z(0x1p600, 0), divide.Naive), z(nan, 0)},
		{"mixed sums are wide", AddMixed(New[float32](1, 0), z(0x1p-40, 2)), z(1+0x1p-40, 2)},
		{"in either order", SubMixed(z(0x1p-40, 2), New[float32](1, 0)), z(0x1p-40-1, 2)},
		{"mixed products", MulMixed(New[float32](0, 3), z(1+0x1p-40, 0)), z(0, 3+0x3p-40)},
		{"mixed quotients", DivMixed(New[float32](1, 0), z(3, 0)), z(1.0/3, 0)},
	} {
		if !same(row.got, row.want) {
			t.Errorf("%s: got %x, want %x", row.why, row.got, row.want)
		}
	}
}

func TestNarrowSpecialValues(t *testing.T) {
	half, byte8 := NewNarrow[F16], NewNarrow[E4M3]
	for _, row := range []struct {
		why string
		ok  bool
	}{
		{"1 − 2i has its standard encoding", half(1, -2) == NarrowFromBits[F16](0x3c00, 0xc000)},
		{"in bf16 too", NewNarrow[BF16](1, -2) == NarrowFromBits[BF16](0x3f80, 0xc000)},
		{"and in e4m3", byte8(1, 448) == NarrowFromBits[E4M3](0x38, 0x7e)},
		{"and in e5m2", NewNarrow[E5M2](1, inf) == NarrowFromBits[E5M2](0x3c, 0x7c)},
		{"f64 is rounded once, not through f32", half(1+0x1p-11+0x1p-40, 0).Real() == 1+0x1p-10},
		{"e4m3 overflows to NaN", byte8(448, 0).MulReal(2).IsNaN()},
		{"Annex G's infinities", half(inf, inf).Mul(half(1, 0)) == half(inf, inf) && half(inf, nan).IsInf()},
		{"the reciprocal of zero", same(half(0, 0).Recip(), half(inf, minusZero))},
		{"a multiply-add is rounded once", half(300, 0).MulAdd(half(300, 1), half(-60000, 1)) == half(30000, 301)},
		{"zeros are equal", half(0, 0).Equal(half(minusZero, 0))},
		{"NaNs are not", !half(nan, 0).Equal(half(nan, 0))},
		{"a real operand is rounded", half(0.1, 0).EqualReal(0.1) && !half(0.1, 1).EqualReal(0.1)},
		{"between narrow formats", ToNarrow[E4M3](half(1.0625, 1.1875)) == byte8(1, 1.25)},
		{"widening is exact", half(0.1, 3).Widen() == New[float32](0x1.998p-4, 3)},
	} {
		if !row.ok {
			t.Error(row.why)
		}
	}
	z := half(1, 2)
	z.SetReal(-2)
	z.SetImag(1)
	if re, im := z.Bits(); re != 0xc000 || im != 0x3c00 {
		t.Errorf("after setting the parts, the bits are %#x and %#x", re, im)
	}
}

func TestEqualityAndClasses(t *testing.T) {
	for _, row := range []struct {
		why string
		ok  bool
	}{
		{"zeros are equal", New(0, minusZero).Equal(Complex[float64]{})},
		{"NaNs are not", !New(nan, 0).Equal(New(nan, 0))},
		{"a real", New(2, minusZero).EqualReal(2) && !New(2, 0x1p-1074).EqualReal(2) && !New(3.0, 0).EqualReal(2)},
		{"mixed equality does not round", !EqualMixed(New[float32](0.1, 0), New(0.1, 0))},
		{"mixed equality", EqualMixed(NewNarrow[BF16](0.5, 1), New(0.5, 1))},
		{"an infinity with a NaN part", New(nan, -inf).IsInf() && !New(nan, -inf).IsNaN()},
		{"a NaN", New(1, nan).IsNaN() && !New(1, nan).IsFinite() && !New(1.0, 2).IsNaN()},
		{"Go's own types", FromComplex64(1+2i).Complex128() == 1+2i && FromComplex128(0.1+2i).Complex64() == 0.1+2i},
	} {
		if !row.ok {
			t.Error(row.why)
		}
	}
}

type assigner[Z any] interface {
	*Z
	AddAssign(Z)
	SubAssign(Z)
	MulAssign(Z)
	DivAssign(Z)
	AddRealAssign(float64)
	SubRealAssign(float64)
	MulRealAssign(float64)
	DivRealAssign(float64)
}

func TestInPlaceForms(t *testing.T) {
	checkInPlace[Complex[float64]](t)
	checkInPlace[Narrow[F16]](t)
}

func checkInPlace[Z Number[Z], P assigner[Z]](t *testing.T) {
	w := rounded[Z](1, 2)
	for want, apply := range map[complex128]func(P){
		6 + 12i:   func(z P) { z.AddAssign(w) },
		4 + 8i:    func(z P) { z.SubAssign(w) },
		-15 + 20i: func(z P) { z.MulAssign(w) },
		5:         func(z P) { z.DivAssign(w) },
		7 + 10i:   func(z P) { z.AddRealAssign(2) },
		3 + 10i:   func(z P) { z.SubRealAssign(2) },
		10 + 20i:  func(z P) { z.MulRealAssign(2) },
		2.5 + 5i:  func(z P) { z.DivRealAssign(2) },
	} {
		z := rounded[Z](5, 10)
		if apply(&z); z.Complex128() != want {
			t.Errorf("%T: got %v, want %v", z, z, want)
		}
	}
}
