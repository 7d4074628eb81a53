package core_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/cmplx"
	"sync"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/divide"
)

func Example() {
	z := core.New[float32](3, 4)
	w := core.New[float32](1, -2)
	fmt.Println(z.Div(w), z.Abs(), z.Sqrt())

	z.MulAssign(w)
	z.Im = 0
	fmt.Println(z, z.EqualReal(11))
	// Output:
	// (-1+2i) 5 (2+1i)
	// (11+0i) true
}

func ExampleComplex_DivWith() {
	z := core.New(0x1p1023, 0x1p-1023)
	w := core.New(0x1p677, 0x1p-677)
	fmt.Printf("exact %x\n", z.Div(w))
	fmt.Printf("smith %x\n", z.DivWith(w, divide.Smith))

	scheme, err := divide.Lookup("lapack")
	if err != nil {
		panic(err)
	}
	fmt.Printf("%s %x\n", scheme.Name, z.DivWith(w, scheme.F64))
	// Output:
	// exact (0x1p+346-0x1p-1008i)
	// smith (0x1p+346+0x0p+00i)
	// lapack (0x1p+346-0x1p-1008i)
}

func ExampleComplex_Mul() {
	z := core.New[float32](4097, 4096)
	w := core.New[float32](4097, 4098)
	fmt.Println(float32(z.Re*w.Re)-float32(z.Im*w.Im), z.Mul(w).Re)
	// Output: 0 1
}

func ExampleComplex_Sqrt() {
	z := core.New(-4.0, 0)
	fmt.Println(z.Sqrt(), z.Conj().Sqrt())
	// Output: (0+2i) (0-2i)
}

func ExampleComplex_Log() {
	// Neither 0.6 nor 0.8 is a float, so this point lies just off the unit circle.
	fmt.Println(core.New(0.6, 0.8).Log().Re, real(cmplx.Log(0.6+0.8i)))
	// Output: 2.2204460492503132e-17 0
}

func ExampleComplex_Pow() {
	i := core.New(0.0, 1)
	fmt.Println(i.PowReal(2), core.New(-3.0, 1).PowReal(3))
	fmt.Printf("%.6f\n", i.Pow(i))
	// Output:
	// (-1+0i) (-18+26i)
	// (0.207880+0.000000i)
}

func ExampleComplex_MarshalJSON() {
	data, err := json.Marshal([]core.Complex[float64]{{Re: 1.5, Im: -2}, {Re: math.Inf(1)}})
	fmt.Println(string(data), err)
	// Output: [{"re":1.5,"im":-2},{"re":"inf","im":0}] <nil>
}

func ExampleParse() {
	for _, text := range []string{"(1.5,-2)", "(3)", "1+2j", "1e39"} {
		z, err := core.Parse[float32](text)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(z, z.StreamString())
	}
	// Output:
	// (1.5-2i) (1.5,-2)
	// (3+0i) (3,0)
	// (1+2i) (1,2)
	// "1e39" is out of range for f32, whose largest value is 3.4028235e+38
}

func ExampleNarrow() {
	// The textbook formula would overflow: 300² is past the largest f16.
	z := core.NewNarrow[core.F16](100, 200)
	w := core.NewNarrow[core.F16](300, 400)
	fmt.Println(z.Div(w))
	fmt.Println(core.ToNarrow[core.F16](z.Widen().Sqrt()))
	// Output:
	// (0.44+0.08i)
	// (12.72+7.863i)
}

func ExampleView64() {
	samples := []complex64{-1, 2i}
	view := core.View64(samples)
	for i, z := range view {
		view[i] = z.Sqrt()
	}
	fmt.Println(samples)
	// Output: [(0+1i) (1+1i)]
}

func ExampleSum() {
	terms := core.View128([]complex128{1e100, 1 + 2i, -1e100})
	fmt.Println(core.Sum(terms), core.Sum(terms[:0]), core.Product(terms[:0]))
	// Output: (1+2i) (0+0i) (1+0i)
}

func ExampleAccumulator() {
	var total core.Accumulator[float64]
	var group sync.WaitGroup
	for range 10 {
		group.Go(func() { total.Add(core.New(0.1, -0.1)) })
	}
	group.Wait()
	fmt.Println(total.Load())
	// Output: (1-1i)
}
