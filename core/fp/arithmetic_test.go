package fp_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

var operations = []struct {
	name         string
	soft, oracle func(f fp.Format, x, y uint64) uint64
}{
	{"+", fp.Format.Add, oracle.Add[fp.Format]},
	{"-", fp.Format.Sub, oracle.Sub[fp.Format]},
	{"*", fp.Format.Mul, oracle.Mul[fp.Format]},
	{"/", fp.Format.Div, oracle.Div[fp.Format]},
}

func inEachFormat(t *testing.T, test func(t *testing.T, f fp.Format)) {
	for _, f := range fp.Formats() {
		t.Run(f.String(), func(t *testing.T) { test(t, f) })
	}
}

// eachValue visits every encoding of up to 16 bits, and for a wider format its edges and n more.
func eachValue(f fp.Format, n int, visit func(x uint64)) {
	if f.Width() <= 16 {
		for x := range uint64(1) << f.Width() {
			visit(x)
		}
		return
	}
	for _, x := range cases.Edges(f) {
		visit(x)
	}
	source := cases.NewSource(f, 1)
	for range testenv.Count(n) {
		visit(source.Value())
	}
}

// eachPair visits every pair of encodings of up to 8 bits, and for a wider format every pair of edges and n more.
func eachPair(f fp.Format, n int, visit func(x, y uint64)) {
	if f.Width() <= 8 {
		for i := range uint64(1) << (2 * f.Width()) {
			visit(i>>f.Width(), i&(1<<f.Width()-1))
		}
		return
	}
	edges := cases.Edges(f)
	for _, x := range edges {
		for _, y := range edges {
			visit(x, y)
		}
	}
	source := cases.NewSource(f, 1)
	for range testenv.Count(n) {
		visit(source.Pair())
	}
}

// eachTriple visits every triple of special values, and n more.
func eachTriple(f fp.Format, n int, visit func(x, y, z uint64)) {
	edges := cases.Specials(f)
	for _, x := range edges {
		for _, y := range edges {
			for _, z := range edges {
				visit(x, y, z)
			}
		}
	}
	source := cases.NewSource(f, 1)
	for range testenv.Count(n) {
		visit(source.Triple())
	}
}

func requireSame(t *testing.T, f fp.Format, got, want uint64, operation string, operands ...uint64) {
	if got == want || math.IsNaN(oracle.Decode(f, got)) && math.IsNaN(oracle.Decode(f, want)) {
		return
	}
	t.Helper()
	for _, x := range operands {
		operation += " " + f.Hex(x)
	}
	t.Fatalf("%v: %s gives %s (%#x), want %s (%#x)", f, operation, f.Hex(got), got, f.Hex(want), want)
}

func TestArithmeticEqualsTheOracle(t *testing.T) {
	inEachFormat(t, func(t *testing.T, f fp.Format) {
		eachPair(f, 50_000, func(x, y uint64) {
			for _, op := range operations {
				requireSame(t, f, op.soft(f, x, y), op.oracle(f, x, y), op.name, x, y)
			}
		})
		eachValue(f, 20_000, func(x uint64) { requireSame(t, f, f.Sqrt(x), oracle.Sqrt(f, x), "sqrt", x) })
	})
}

func TestFMAEqualsTheOracle(t *testing.T) {
	inEachFormat(t, func(t *testing.T, f fp.Format) {
		eachTriple(f, 100_000, func(x, y, z uint64) {
			requireSame(t, f, f.FMA(x, y, z), oracle.FMA(f, x, y, z), "fma", x, y, z)
		})
	})
}

func TestArithmeticEqualsTheCPU(t *testing.T) {
	t.Run("f32", equalsTheCPU[float32])
	t.Run("f64", equalsTheCPU[float64])
}

func equalsTheCPU[T fp.Float](t *testing.T) {
	f := fp.FormatOf[T]()
	var total, subnormal, special, ties int
	eachPair(f, 10_000_000, func(x, y uint64) {
		a, b := fp.FromBits[T](x), fp.FromBits[T](y)
		requireSame(t, f, f.Add(x, y), fp.Bits(a+b), "+", x, y)
		requireSame(t, f, f.Sub(x, y), fp.Bits(a-b), "-", x, y)
		requireSame(t, f, f.Mul(x, y), fp.Bits(a*b), "*", x, y)
		requireSame(t, f, f.Div(x, y), fp.Bits(a/b), "/", x, y)
		requireSame(t, f, f.Sqrt(x), fp.Bits(fp.Sqrt(a)), "sqrt", x)

		total++
		switch sum := a + b; {
		case !fp.IsFinite(a) || !fp.IsFinite(b) || a == 0 || b == 0:
			special++
		case f.IsSubnormal(fp.Bits(a*b)) || f.IsSubnormal(fp.Bits(a/b)):
			subnormal++
		case fp.Abs(a) >= fp.Abs(b) && 2*(b-(sum-a)) == fp.FromBits[T](fp.Bits(sum)^1)-sum:
			ties++
		}
	})
	if min(subnormal, special, ties) < total/200 {
		t.Errorf("of %d cases, %d are subnormal, %d special and %d ties; want 0.5%% of each", total, subnormal, special, ties)
	}
}

// A root is hardest to round where it is exact or next to exact, which random operands seldom are.
func TestSqrtNearSquares(t *testing.T) {
	for _, f := range []fp.Format{fp.F32, fp.F64} {
		eachValue(f, 200_000, func(root uint64) {
			for _, square := range []uint64{f.Mul(root, root), f.Mul(root, f.Next(root, 1))} {
				for n := int64(-1); n <= 1; n++ {
					x := f.Next(square, n)
					requireSame(t, f, f.Sqrt(x), f.FromFloat64(math.Sqrt(f.Float64(x))), "sqrt", x)
				}
			}
		})
	}
}

func TestConvertRoundsOnce(t *testing.T) {
	inEachFormat(t, func(t *testing.T, from fp.Format) {
		eachValue(from, 50_000, func(x uint64) {
			v := oracle.Decode(from, x)
			requireSame(t, fp.F64, math.Float64bits(from.Float64(x)), math.Float64bits(v), "Float64")
			for _, to := range fp.Formats() {
				want := oracle.Encode(to, v)
				if got, viaFloat := to.Convert(from, x), to.FromFloat64(v); got != want || viaFloat != want {
					t.Fatalf("%x to %v: Convert gives %#x and FromFloat64 %#x, want %#x", v, to, got, viaFloat, want)
				}
			}
		})
	})
}

func TestScaleAndExponent(t *testing.T) {
	inEachFormat(t, func(t *testing.T, f fp.Format) {
		span := f.MaxExponent() - f.MinExponent() + f.Precision()
		i := 0
		eachValue(f, 20_000, func(x uint64) {
			v := oracle.Decode(f, x)
			i++
			for _, n := range []int{0, i%(2*span) - span, math.MinInt, math.MaxInt} {
				want := oracle.Encode(f, math.Ldexp(v, min(max(n, -5000), 5000)))
				requireSame(t, f, f.Scale(x, n), want, fmt.Sprint("scale by ", n), x)
			}
			if got, want := f.Exponent(x), min(max(math.Ilogb(v), -1<<30), 1<<30); got != want {
				t.Fatalf("the exponent of %x is %d, want %d", v, got, want)
			}
		})
	})
}

func BenchmarkArithmetic(b *testing.B) {
	const n = 1 << 12
	for _, f := range []fp.Format{fp.F16, fp.F32, fp.F64} {
		source := cases.NewSource(f, 1)
		var values [n]uint64
		for i := range values {
			values[i] = source.Near(0, 6)
		}
		run := func(name string, operation func(f fp.Format, x, y uint64) uint64) {
			b.Run(f.String()+"/"+name, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					operation(f, values[i%n], values[(i+1)%n])
				}
			})
		}
		run("add", fp.Format.Add)
		run("mul", fp.Format.Mul)
		run("div", fp.Format.Div)
		run("sqrt", func(f fp.Format, x, _ uint64) uint64 { return f.Sqrt(x) })
		run("fma", func(f fp.Format, x, y uint64) uint64 { return f.FMA(x, y, x) })
	}
}
