package vec_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/vec"
	"github.com/argand/argand/internal/testing/testenv"
)

func ExampleSum() {
	fmt.Println(vec.Sum([]float64{1e100, 1, -1e100}))
	// Output: 1
}

// Package reduce holds the sums to math/big. This is about which sum each function asks it for.
func TestReductionsInEveryType(t *testing.T) {
	checkReductions(t, []float32{1, -2, 3}, []float32{4, 5, 6}, [4]float32{2, 12, 12, -6}, 14)
	checkReductions(t, []float64{1, -2, 3}, []float64{4, 5, 6}, [4]float64{2, 12, 12, -6}, 14)
	checkReductions(t, []complex64{1 + 2i, 3 - 1i}, []complex64{2 + 1i, 1i}, [4]complex64{4 + 1i, 1 + 8i, 3, 5 + 5i}, 15)
	checkReductions(t, []complex128{1 + 2i, 3 - 1i}, []complex128{2 + 1i, 1i}, [4]complex128{4 + 1i, 1 + 8i, 3, 5 + 5i}, 15)
}

func checkReductions[E vec.Number](t *testing.T, x, y []E, want [4]E, wantNorm float64) {
	if got := vec.Product(x); got != want[3] || vec.Product[E](nil) != 1 || vec.Sum[E](nil) != 0 {
		t.Errorf("the product of %v is %v, want %v; that of nothing is %v, and the sum of nothing %v", x, got, want[3], vec.Product[E](nil), vec.Sum[E](nil))
	}
	for copies, times := range map[int]E{1: 1, 100: 100, 10_000: 10_000} {
		x, y := slices.Repeat(x, copies), slices.Repeat(y, copies)
		var got [3]E
		var norm float64
		allocations := testing.AllocsPerRun(3, func() {
			got[0], norm = vec.Sum(x), vec.SumNorm(x)
			got[1], _ = vec.Dot(x, y)
			got[2], _ = vec.DotConj(x, y)
		})
		if got != [3]E{times * want[0], times * want[1], times * want[2]} || norm != float64(copies)*wantNorm || allocations != 0 {
			t.Errorf("%d copies in %T give %v and %v, with %v allocations; one copy should give %v and %v", copies, x, got, norm, allocations, want[:3], wantNorm)
		}
	}
	if _, err := vec.DotConj(x, y[:1]); err == nil || !strings.Contains(err.Error(), fmt.Sprint("vec.DotConj needs slices of one length, and x and y have ", len(x), " and 1")) {
		t.Errorf("unequal lengths give the error %v", err)
	}
}

func TestSharedSumsAllocateNothing(t *testing.T) {
	x := make([]float32, 1<<17)
	if count := testenv.Allocations(func() { x[0] = vec.Sum(x) }); count != 0 {
		t.Errorf("a long sum allocates %d times, want none", count)
	}
}

func TestProductsHaveTheBitsOfCore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const n = 301
	x, y, z, r := make([]complex128, n), make([]complex128, n), make([]complex128, n), make([]float64, n)
	for i := range x {
		draw := func() complex128 { return complex(random.NormFloat64(), random.NormFloat64()) }
		x[i], y[i], z[i], r[i] = draw(), draw(), draw(), random.NormFloat64()
	}
	dst, norms, a, b, c := make([]complex128, n), make([]float64, n), core.View128(x), core.View128(y), core.View128(z)
	check := func(name string, err error, want func(i int) core.Complex[float64]) {
		for i := range dst {
			if err != nil || dst[i] != want(i).Complex128() {
				t.Fatalf("%s gives %v at %d and the error %v, want %v", name, dst[i], i, err, want(i))
			}
		}
	}
	check("Mul", vec.Mul(dst, x, y), func(i int) core.Complex[float64] { return a[i].Mul(b[i]) })
	check("Div", vec.Div(dst, x, y), func(i int) core.Complex[float64] { return a[i].Div(b[i]) })
	check("MulAdd", vec.MulAdd(dst, x, y, z), func(i int) core.Complex[float64] { return a[i].MulAdd(b[i], c[i]) })
	check("Recip", vec.Recip(dst, x), func(i int) core.Complex[float64] { return a[i].Recip() })
	check("DivIntoReal", vec.DivIntoReal(dst, r, y), func(i int) core.Complex[float64] { return b[i].DivIntoReal(r[i]) })
	if err := vec.Norm(norms, x); err != nil || norms[7] != a[7].Norm() {
		t.Errorf("Norm gives %v and the error %v, want %v", norms[7], err, a[7].Norm())
	}
	if err := vec.MulAdd(norms, r, r, r); err != nil || norms[7] != math.FMA(r[7], r[7], r[7]) {
		t.Errorf("MulAdd of reals gives %v and the error %v", norms[7], err)
	}
	if got, want := vec.Product(x), core.Product(a).Complex128(); got != want {
		t.Errorf("the product is %v, and in core %v", got, want)
	}
}
