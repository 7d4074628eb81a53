package cmath

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/cases"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/oracle"
	"github.com/argand/argand/internal/testenv"
)

// hardFactors returns 8n sets of the parts a, b, c and d of a product. Their terms cancel, overflow, are subnormal, or
// add up to a midpoint or nearly.
func hardFactors(f fp.Format, n int) (all [][4]uint64) {
	source, random, p := cases.NewSource(f, 2), rand.New(rand.NewPCG(2, uint64(f))), f.Precision()
	// A quotient that cancels becomes a product that does when its divisor is conjugated.
	for _, z := range cases.Built(f, 2, n) {
		all = append(all, [4]uint64{z[0], z[1], z[2], f.Neg(z[3])})
	}
	for range n {
		// The terms are about 2^size: ordinary, at an end of the range, or where their rounding errors underflow.
		size := []int{0, 0, f.MaxExponent(), f.MinExponent() - p/2, f.MinExponent() + p}[random.IntN(5)]
		near := func() uint64 { return source.Near(size/2, 2) }
		a, b, c, d := near(), near(), near(), near()
		balance := f.Next(f.Mul(f.Div(a, b), c), random.Int64N(5)-2)
		// One odd integer of p bits in three has a triple that is a midpoint.
		odd := f.Scale(f.FromFloat64(float64(1<<(p-1)|random.Uint64N(1<<(p-1))|1)), size-p)
		short, far := f.FromFloat64(float64(random.IntN(7)-3)), func() uint64 { return source.Near(f.MinExponent()/2, f.MaxExponent()) }
		// Here bd is all but the distance from ac down to the midpoint below.
		ac := f.Mul(a, c)
		toMidpoint := f.Add(f.FMA(a, c, f.Neg(ac)), f.Scale(f.Sub(ac, f.Next(ac, -1)), -1))
		all = append(all,
			[4]uint64{a, b, c, d},
			[4]uint64{a, b, c, balance},
			[4]uint64{a, b, b, a},
			[4]uint64{a, b, short, f.FromFloat64(1)},
			[4]uint64{odd, far(), f.FromFloat64(3), far()},
			[4]uint64{a, b, c, f.Div(toMidpoint, b)},
			[4]uint64{source.Value(), source.Value(), source.Value(), source.Value()},
		)
	}
	// Times i, the hard part is the imaginary one.
	for i, z := range all {
		if random.IntN(2) == 0 {
			all[i] = [4]uint64{f.Neg(z[1]), z[0], z[2], z[3]}
		}
	}
	return all
}

// hardAddend returns one for the part ac + bd: special, cancelling all of it or one term, making a tie or breaking one.
func hardAddend(f fp.Format, source *cases.Source, a, c, b, d uint64) uint64 {
	part := f.FMA(a, c, f.Mul(b, d))
	lost, _ := oracle.ProductPlus(f, a, f.Neg(b), c, d, f.Neg(part), 0)
	_, exponent := math.Frexp(f.Float64(part))
	choices := []uint64{
		source.Value(), cases.Specials(f)[source.Bits()%13], f.Neg(part), f.Neg(f.Mul(a, c)), f.Neg(f.Mul(b, d)),
		f.Sub(f.Scale(f.Sub(f.Next(part, 1), part), -1), lost), source.Near(exponent, 5), source.Near(exponent, 3*f.Precision()),
	}
	return choices[source.Bits()%8]
}

// A productTable has columns of encodings: the arguments of a function, and the oracle's results.
type productTable struct{ in, want [][]uint64 }

func (p *productTable) add(re, im uint64, args ...uint64) {
	if p.in == nil {
		p.in, p.want = make([][]uint64, len(args)), make([][]uint64, 2)
	}
	for i, arg := range args {
		p.in[i] = append(p.in[i], arg)
	}
	p.want[0], p.want[1] = append(p.want[0], re), append(p.want[1], im)
}

var knownProducts = map[fp.Format]map[string]*productTable{}

// productsOf returns the tables of Mul and MulAdd. Mul's has every choice of four special values, and both orders of
// all its factors.
func productsOf(f fp.Format) map[string]*productTable {
	if knownProducts[f] != nil {
		return knownProducts[f]
	}
	var mul, mulAdd productTable
	source, hard := cases.NewSource(f, 3), hardFactors(f, testenv.Count(400))
	for _, z := range cases.Special(f) {
		if source.Bits()%16 == 0 {
			hard = append(hard, z)
		} else if !testing.Short() {
			re, im := oracle.Product(f, z[0], z[1], z[2], z[3])
			mul.add(re, im, z[:]...)
		}
	}
	for _, z := range hard {
		a, b, c, d := z[0], z[1], z[2], z[3]
		re, im := oracle.Product(f, a, b, c, d)
		mul.add(re, im, a, b, c, d)
		mul.add(re, im, c, d, a, b)
		x, y := hardAddend(f, source, a, c, f.Neg(b), d), hardAddend(f, source, a, d, b, c)
		re, im = oracle.ProductPlus(f, a, b, c, d, x, y)
		mulAdd.add(re, im, a, b, c, d, x, y)
	}
	knownProducts[f] = map[string]*productTable{"Mul": &mul, "MulAdd": &mulAdd}
	return knownProducts[f]
}

func (m Machine) checkProducts(t *testing.T, target kernel.Target) {
	f := target.Format
	for name, table := range productsOf(f) {
		got := column.New(2, len(table.in[0]))
		if err := m("cmath."+name, target, table.in, got); err != nil {
			t.Fatal(err)
		}
		for row := range got[0] {
			if !f.Same(got[0][row], table.want[0][row]) || !f.Same(got[1][row], table.want[1][row]) {
				t.Fatalf("%v %s%x = %x, want %x", f, name, rowOf(f, table.in, row), rowOf(f, got, row), rowOf(f, table.want, row))
			}
		}
	}
}

func rowOf(f fp.Format, columns [][]uint64, row int) (values []float64) {
	for _, column := range columns {
		values = append(values, f.Float64(column[row]))
	}
	return values
}

// compiledProducts is the Machine that the Go compiler makes of Mul and MulAdd.
func compiledProducts[T fp.Float](name string, _ kernel.Target, in, out [][]uint64) error {
	for row := range in[0] {
		arg := func(i int) T { return fp.FromBits[T](in[i][row]) }
		re, im := Mul(arg(0), arg(1), arg(2), arg(3))
		if name == "cmath.MulAdd" {
			re, im = MulAdd(arg(0), arg(1), arg(2), arg(3), arg(4), arg(5))
		}
		out[0][row], out[1][row] = fp.Bits(re), fp.Bits(im)
	}
	return nil
}

func TestProductsEqualTheOracle(t *testing.T) {
	Machine(compiledProducts[float32]).checkProducts(t, kernel.Target{Format: fp.F32})
	Machine(compiledProducts[float64]).checkProducts(t, kernel.Target{Format: fp.F64})
	for _, f := range fp.Formats() {
		Machine(columnRunner).checkProducts(t, kernel.Target{Format: f})
	}
}

// Annex G's rule itself, apart from its example, which the oracle follows.
func TestAnInfinityTimesANonzeroNumberIsAnInfinity(t *testing.T) {
	values := specialInputs(fp.F64)
	for _, z := range values {
		for _, w := range values {
			if !eitherIsInf(real(z), imag(z)) || !eitherIsInf(real(w), imag(w)) && (!isFinite(w) || w == 0) {
				continue
			}
			if re, im := Mul(real(z), imag(z), real(w), imag(w)); !math.IsInf(re, 0) && !math.IsInf(im, 0) {
				t.Fatalf("%v·%v = %v", z, w, complex(re, im))
			}
		}
	}
}

func TestNarrowProductsOnTheAdapter(t *testing.T) {
	formats := []fp.Format{fp.E4M3}
	if testenv.Long() {
		formats = append(formats, fp.E5M2, fp.F16, fp.BF16)
	}
	for _, f := range formats {
		WebGPU(t).checkProducts(t, kernel.Target{Format: f})
	}
}
