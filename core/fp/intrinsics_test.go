package fp_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// Compiled Go runs the intrinsics, and a shader runs package soft in their place, so the two must agree.
func TestIntrinsicsEqualTheSoftArithmetic(t *testing.T) {
	t.Run("f32", intrinsicsEqualSoft[float32, uint32])
	t.Run("f64", intrinsicsEqualSoft[float64, uint64])
}

func intrinsicsEqualSoft[T fp.Float, W word.Word](t *testing.T) {
	format := fp.FormatOf[T]()
	f := soft.Format(format)

	constants := [...]uint64{fp.Bits(fp.Max[T]()), fp.Bits(fp.MinNormal[T]()), fp.Bits(fp.Eps[T]()), fp.Bits(fp.Inf[T]()), fp.Bits(fp.NaN[T]())}
	if want := [...]uint64{format.Max(), format.MinNormal(), format.Eps(), format.Inf(), format.NaN()}; constants != want {
		t.Errorf("Max, MinNormal, Eps, Inf and NaN are %#x, want %#x", constants, want)
	}
	limits := [...]int{int(fp.Precision[T]()), int(fp.MinExponent[T]()), int(fp.MaxExponent[T]())}
	if want := [...]int{format.Precision(), format.MinExponent(), format.MaxExponent()}; limits != want || fp.IsF64[T]() != (format == fp.F64) {
		t.Errorf("Precision, MinExponent and MaxExponent are %d, want %d", limits, want)
	}

	count := int32(0)
	eachValue(format, 100_000, func(bits uint64) {
		v, x := fp.FromBits[T](bits), W(bits)
		got := [...]bool{fp.SignBit(v), fp.IsNaN(v), fp.IsInf(v), fp.IsFinite(v), fp.IsNormal(v), fp.IsZero(v)}
		want := [...]bool{soft.SignBit(f, x), soft.IsNaN(f, x), soft.IsInf(f, x), soft.IsFinite(f, x), soft.IsNormal(f, x), soft.IsZero(f, x)}
		if got != want {
			t.Fatalf("SignBit, IsNaN, IsInf, IsFinite, IsNormal and IsZero of %x are %v, want %v", v, got, want)
		}
		if got, want := fp.Exponent(v), soft.Exponent(f, x); got != want {
			t.Fatalf("the exponent of %x is %d, want %d", v, got, want)
		}
		requireSame(t, format, fp.Bits(fp.Keep(v)), bits, "Keep", bits)
		requireSame(t, format, fp.Bits(fp.Abs(v)), uint64(soft.Abs(f, x)), "Abs", bits)
		requireSame(t, format, fp.Bits(fp.RoundToEven(v)), uint64(soft.RoundToEven(f, x)), "RoundToEven", bits)
		requireSame(t, format, fp.Bits(fp.Sqrt(v)), uint64(soft.Sqrt(f, x)), "Sqrt", bits)

		count++
		toSubnormal := fp.MinExponent[T]() - count%(fp.Precision[T]()+3) - fp.Exponent(v)
		for _, n := range []int32{count%4600 - 2300, toSubnormal, math.MinInt32, math.MaxInt32} {
			if got, want := fp.Bits(fp.Scale(v, n)), uint64(soft.Scale(f, x, n)); got != want {
				requireSame(t, format, got, want, fmt.Sprint("Scale by ", n), bits)
			}
		}
	})

	eachTriple(format, 300_000, func(a, b, c uint64) {
		u, v, w := fp.FromBits[T](a), fp.FromBits[T](b), fp.FromBits[T](c)
		x, y, z := W(a), W(b), W(c)
		product := soft.Mul(f, x, y)
		requireSame(t, format, fp.Bits(fp.CopySign(u, v)), uint64(soft.CopySign(f, x, y)), "CopySign", a, b)
		requireSame(t, format, fp.Bits(fp.FMA(u, v, w)), uint64(soft.FMA(f, x, y, z)), "FMA", a, b, c)
		requireSame(t, format, fp.Bits(fp.MulAdd(u, v, w)), uint64(soft.Add(f, product, z)), "MulAdd", a, b, c)
		head, lost := fp.TwoProduct(u, v)
		requireSame(t, format, fp.Bits(head), uint64(product), "TwoProduct", a, b)
		requireSame(t, format, fp.Bits(lost), uint64(soft.FMA(f, x, y, soft.Neg(f, product))), "TwoProduct's loss", a, b)
	})
}
