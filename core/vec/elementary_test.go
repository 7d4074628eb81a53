package vec_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/core/vec"
	"github.com/argand/argand/internal/testing/testenv"
)

// pairs has each function on slices beside the one for a single value, which takes a complex number as a core.Complex.
func pairs[R vec.Float, C vec.Complex]() map[string][2]any {
	type z = core.Complex[R]
	return map[string][2]any{
		"Sqrt": {vec.Sqrt[R], precise.Sqrt[R]}, "complex Sqrt": {vec.Sqrt[C], z.Sqrt},
		"Rsqrt": {vec.Rsqrt[R], precise.Rsqrt[R]}, "complex Rsqrt": {vec.Rsqrt[C], z.Rsqrt},
		"Exp": {vec.Exp[R], precise.Exp[R]}, "complex Exp": {vec.Exp[C], z.Exp},
		"Expm1": {vec.Expm1[R], precise.Expm1[R]}, "complex Expm1": {vec.Expm1[C], z.Expm1},
		"Log": {vec.Log[R], precise.Log[R]}, "complex Log": {vec.Log[C], z.Log},
		"Log10": {vec.Log10[R], precise.Log10[R]}, "complex Log10": {vec.Log10[C], z.Log10},
		"Log1p": {vec.Log1p[R], precise.Log1p[R]}, "complex Log1p": {vec.Log1p[C], z.Log1p},
		"Sin": {vec.Sin[R], precise.Sin[R]}, "complex Sin": {vec.Sin[C], z.Sin},
		"Cos": {vec.Cos[R], precise.Cos[R]}, "complex Cos": {vec.Cos[C], z.Cos},
		"Tan": {vec.Tan[R], precise.Tan[R]}, "complex Tan": {vec.Tan[C], z.Tan},
		"Asin": {vec.Asin[R], precise.Asin[R]}, "complex Asin": {vec.Asin[C], z.Asin},
		"Acos": {vec.Acos[R], precise.Acos[R]}, "complex Acos": {vec.Acos[C], z.Acos},
		"Atan": {vec.Atan[R], precise.Atan[R]}, "complex Atan": {vec.Atan[C], z.Atan},
		"Sinh": {vec.Sinh[R], precise.Sinh[R]}, "complex Sinh": {vec.Sinh[C], z.Sinh},
		"Cosh": {vec.Cosh[R], precise.Cosh[R]}, "complex Cosh": {vec.Cosh[C], z.Cosh},
		"Tanh": {vec.Tanh[R], precise.Tanh[R]}, "complex Tanh": {vec.Tanh[C], z.Tanh},
		"Asinh": {vec.Asinh[R], precise.Asinh[R]}, "complex Asinh": {vec.Asinh[C], z.Asinh},
		"Acosh": {vec.Acosh[R], precise.Acosh[R]}, "complex Acosh": {vec.Acosh[C], z.Acosh},
		"Atanh": {vec.Atanh[R], precise.Atanh[R]}, "complex Atanh": {vec.Atanh[C], z.Atanh},
		"Pow": {vec.Pow[R], precise.Pow[R]}, "complex Pow": {vec.Pow[C], z.Pow},
		"Cbrt":  {vec.Cbrt[R], precise.Cbrt[R]},
		"Rcbrt": {vec.Rcbrt[R], precise.Rcbrt[R]},
		"Exp2":  {vec.Exp2[R], precise.Exp2[R]},
		"Exp10": {vec.Exp10[R], precise.Exp10[R]},
		"Log2":  {vec.Log2[R], precise.Log2[R]},
		"Sinpi": {vec.Sinpi[R], precise.Sinpi[R]},
		"Cospi": {vec.Cospi[R], precise.Cospi[R]},
		"Tanpi": {vec.Tanpi[R], precise.Tanpi[R]},
		"Hypot": {vec.Hypot[R], precise.Hypot[R]},
		"Atan2": {vec.Atan2[R], precise.Atan2[R]},
		"Add":   {vec.Add[R], func(x, y R) R { return x + y }}, "complex Add": {vec.Add[C], z.Add},
		"Sub": {vec.Sub[R], func(x, y R) R { return x - y }}, "complex Sub": {vec.Sub[C], z.Sub},
		"Neg": {vec.Neg[R], func(x R) R { return -x }}, "complex Neg": {vec.Neg[C], z.Neg},
		"Abs": {vec.Abs[R, R], precise.Fabs[R]}, "complex Abs": {vec.Abs[R, C], z.Abs},
		"Conj": {vec.Conj[C], z.Conj}, "Arg": {vec.Arg[R, C], z.Arg}, "Polar": {vec.Polar[C, R], core.Polar[R]},
		"Real": {vec.Real[R, C], func(x z) R { return x.Re }}, "Imag": {vec.Imag[R, C], func(x z) R { return x.Im }},
		"FromParts": {vec.FromParts[C, R], core.New[R]}, "PowReal": {vec.PowReal[C, R], z.PowReal},
		"AddReal": {vec.AddReal[C, R], z.AddReal}, "SubReal": {vec.SubReal[C, R], z.SubReal},
		"SubFromReal": {vec.SubFromReal[C, R], func(x R, y z) z { return y.SubFromReal(x) }},
		"MulReal":     {vec.MulReal[C, R], z.MulReal}, "DivReal": {vec.DivReal[C, R], z.DivReal}, "MulRealAdd": {vec.MulRealAdd[C, R], z.MulRealAdd},
	}
}

func TestEachFunctionGivesTheBitsOfOneValue(t *testing.T) {
	t.Run("f32", checkFunctions[float32, complex64])
	t.Run("f64", checkFunctions[float64, complex128])
}

func checkFunctions[R vec.Float, C vec.Complex](t *testing.T) {
	const length = 83
	random := rand.New(rand.NewPCG(1, 6))
	draw := func() R {
		return R([]float64{random.NormFloat64(), random.Float64(), 1 / random.Float64(), 0, 1e-40, math.Inf(-1)}[random.IntN(1+random.IntN(6))])
	}
	single := func(element reflect.Value) reflect.Value {
		if element.CanComplex() {
			return reflect.ValueOf(core.New(R(real(element.Complex())), R(imag(element.Complex()))))
		}
		return element
	}
	for name, pair := range pairs[R, C]() {
		onSlices := reflect.ValueOf(pair[0])
		var slices []reflect.Value
		for sliceType := range onSlices.Type().Ins() {
			s := reflect.MakeSlice(sliceType, length, length)
			for _, element := range s.Seq2() {
				if element.CanComplex() {
					element.SetComplex(complex(float64(draw()), float64(draw())))
				} else {
					element.SetFloat(float64(draw()))
				}
			}
			slices = append(slices, s)
		}
		if err := onSlices.Call(slices)[0]; !err.IsNil() {
			t.Fatal(err)
		}
		for i := range length {
			var args []reflect.Value
			for _, s := range slices[1:] {
				args = append(args, single(s.Index(i)))
			}
			if got, want := fmt.Sprintf("%x", single(slices[0].Index(i))), fmt.Sprintf("%x", reflect.ValueOf(pair[1]).Call(args)[0]); got != want {
				t.Fatalf("%s, element %d: got %s, want %s", name, i, got, want)
			}
		}
	}
}

func TestBadSlicesAreRefusedAndLeftAlone(t *testing.T) {
	x := []complex64{1, 2, 3, 4}
	for want, err := range map[string]error{
		"vec.Exp needs slices of one length, and dst and x have 3 and 4 elements":                                          vec.Exp(x[:3], x),
		"vec.Pow needs slices of one length, and dst, x and y have 4, 4 and 0 elements":                                    vec.Pow(x, x, nil),
		"vec.Abs needs slices of one precision, and has []float64 with []complex64":                                        vec.Abs(make([]float64, 4), x),
		"vec.Add: dst overlaps y at an offset, so results would overwrite operands; pass the same slice or a separate one": vec.Add(x[1:], x[1:], x[:3]),
		"vec.Arg: dst overlaps x at an offset, so results would overwrite operands; pass the same slice or a separate one": vec.Arg(core.AsParts(core.View64(x))[:4], x),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if [4]complex64(x) != [4]complex64{1, 2, 3, 4} {
		t.Errorf("the slice has become %v", x)
	}
	if err := vec.Sin[float32](nil, nil); err != nil {
		t.Error(err)
	}
}

func TestFunctionsAllocateNothing(t *testing.T) {
	for _, length := range []int{5, 1000, 1 << 17} {
		x, sizes := make([]complex128, length), make([]float64, length)
		x[1] = 1e300
		if count := testenv.Allocations(func() { _, _ = vec.Abs(sizes, x), vec.Sqrt(x, x) }); count != 0 {
			t.Errorf("%d elements take %d allocations", length, count)
		}
	}
}

func Example() {
	z := []complex128{-4, -7 + 24i}
	sizes := make([]float64, len(z))
	if err := vec.Sqrt(z, z); err != nil {
		panic(err)
	}
	if err := vec.Abs(sizes, z); err != nil {
		panic(err)
	}
	fmt.Println(z, sizes)
	// Output: [(0+2i) (3+4i)] [2 5]
}
