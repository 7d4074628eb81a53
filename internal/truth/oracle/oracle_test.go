package oracle_test

import (
	"math"
	"math/big"
	"math/cmplx"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/truth/oracle"
)

// The oracle is the same code in every format, so it is checked in the two that the CPU and big.Rat can judge.

func TestOracleEqualsTheCPU(t *testing.T) {
	t.Run("f32", equalsTheCPU[float32])
	t.Run("f64", equalsTheCPU[float64])
}

func equalsTheCPU[T fp.Float](t *testing.T) {
	f := fp.FormatOf[T]()
	source := cases.NewSource(f, 1)
	for range 20_000 {
		x, y := source.Pair()
		a, b := fp.FromBits[T](x), fp.FromBits[T](y)
		got := []uint64{oracle.Add(f, x, y), oracle.Sub(f, x, y), oracle.Mul(f, x, y), oracle.Div(f, x, y), oracle.Sqrt(f, x)}
		for i, want := range []T{a + b, a - b, a * b, a / b, T(math.Sqrt(float64(a)))} {
			if !f.Same(got[i], fp.Bits(want)) {
				t.Fatalf("%x %c %x is %s, want %x", a, []rune("+−×÷√")[i], b, f.Hex(got[i]), want)
			}
		}
	}
}

func TestQuotientEqualsRationalArithmetic(t *testing.T) {
	for _, f := range []fp.Format{fp.F32, fp.F64} {
		for _, z := range cases.Built(f, 1, 4000) {
			product := func(i, j int) *big.Rat {
				x, y := new(big.Rat).SetFloat64(f.Float64(z[i])), new(big.Rat).SetFloat64(f.Float64(z[j]))
				return x.Mul(x, y)
			}
			norm := new(big.Rat).Add(product(2, 2), product(3, 3))
			re, im := oracle.Quotient(f, z[0], z[1], z[2], z[3])
			numerators := []*big.Rat{new(big.Rat).Add(product(0, 2), product(1, 3)), new(big.Rat).Sub(product(1, 2), product(0, 3))}
			for i, got := range []uint64{re, im} {
				q := numerators[i].Quo(numerators[i], norm)
				want, _ := q.Float64()
				if narrow, _ := q.Float32(); f == fp.F32 {
					want = float64(narrow)
				}
				if f.Float64(got) != want {
					t.Fatalf("part %d is %s, want %x; see: %s", i, f.Hex(got), want, cases.Command(f, z))
				}
			}
		}
	}
}

func TestSpecialQuotientsEqualGos(t *testing.T) {
	// Go follows Annex G's example, in floats: these finite values neither overflow nor round there.
	values := []float64{0, math.Copysign(0, -1), 1, -2, math.Inf(1), math.Inf(-1), math.NaN()}
	class := func(z complex128) string {
		switch {
		case math.IsInf(real(z), 0) || math.IsInf(imag(z), 0):
			return "infinite"
		case z == 0:
			return "zero"
		case cmplx.IsNaN(z):
			return "NaN"
		}
		return "finite"
	}
	n := len(values)
	for i := range n * n * n * n {
		a, b, c, d := values[i/n/n/n], values[i/n/n%n], values[i/n%n], values[i%n]
		re, im := oracle.Quotient(fp.F64, fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d))
		got, want := complex(math.Float64frombits(re), math.Float64frombits(im)), complex(a, b)/complex(c, d)
		if class(got) != class(want) {
			t.Errorf("%v / %v is %v, and Go gives %v", complex(a, b), complex(c, d), got, want)
		}
	}
}
