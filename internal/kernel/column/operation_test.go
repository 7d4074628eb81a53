package column

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
)

var (
	arithmetics = []kernel.Arithmetic{{}, {Flush: true}}
	byteFormats = []fp.Format{fp.E4M3, fp.E5M2}
	comparisons = []kernel.Op{kernel.Equal, kernel.NotEqual, kernel.Less, kernel.LessEqual, kernel.Greater, kernel.GreaterEqual}
)

func signature(op kernel.Op, result kernel.Type, operands ...kernel.Type) kernel.Signature {
	s := kernel.Signature{Op: op, Result: result}
	copy(s.Operands[:], operands)
	return s
}

// check holds an operation to its evaluator on count rows. It runs each batch on all lanes into a register of its own,
// and then on some lanes, out of order, over its first operand.
func check(t *testing.T, s kernel.Signature, arithmetic kernel.Arithmetic, count int, row func(i int) (x, y, z uint64)) {
	t.Helper()
	apply, evaluate, random := operationFor(s, arithmetic), arithmetic.Evaluator(s), rand.New(rand.NewPCG(1, 2))
	lanes := everyLane
	random.Shuffle(laneCount, func(i, j int) { lanes[i], lanes[j] = lanes[j], lanes[i] })
	var x, y, z, want, got register
	for first := 0; first < count; first += laneCount {
		for i := range laneCount {
			x[i], y[i], z[i] = row((first + i) % count)
			want[i] = evaluate(x[i], y[i], z[i])
		}
		compare := func(active []uint8) {
			t.Helper()
			for i := range laneCount {
				if got[i] != want[i] {
					t.Fatalf("%v under %+v on %d lanes: %#x, %#x, %#x give %#x, not %#x", s, arithmetic, len(active), x[i], y[i], z[i], got[i], want[i])
				}
			}
		}
		apply(view{lanes[:], &got, &x, &y, &z})
		compare(lanes[:])

		active := lanes[:random.IntN(laneCount)]
		for _, idle := range lanes[len(active):] {
			want[idle] = x[idle]
		}
		got = x
		apply(view{active, &got, &got, &y, &z})
		compare(active)
	}
}

// checkPairs tries every x with every y.
func checkPairs(t *testing.T, s kernel.Signature, arithmetic kernel.Arithmetic, xs, ys []uint64) {
	t.Helper()
	check(t, s, arithmetic, len(xs)*len(ys), func(i int) (x, y, z uint64) { return xs[i%len(xs)], ys[i/len(xs)], 0 })
}

var none = []uint64{0}

func integersOf(t kernel.Type) []uint64 {
	if t == kernel.Bool {
		return []uint64{0, 1}
	}
	mask, random := maskOf(t), rand.New(rand.NewPCG(3, 4))
	values := []uint64{mask >> 1, mask>>1 + 1, 1 << 31, 1<<31 - 1}
	for _, n := range []uint64{0, 1, 2, 5, 31, 32, 33, 63, 64, 65, 127, 128, 129, 256} {
		values = append(values, n, -n&mask, random.Uint64()&mask>>random.IntN(32))
	}
	return values
}

// floatsOf returns every value of an 8-bit format, and the edges and some others of a wider one.
func floatsOf(f fp.Format) (values []uint64) {
	if f.Width() == 8 {
		for x := range uint64(256) {
			values = append(values, x)
		}
		return values
	}
	source := cases.NewSource(f, 5)
	for range 40 {
		values = append(values, source.Value())
	}
	return append(values, cases.Edges(f)...)
}

func TestOperationsOnIntegers(t *testing.T) {
	var ieee kernel.Arithmetic
	types, booleans := []kernel.Type{kernel.I32, kernel.U32, kernel.I64, kernel.U64}, integersOf(kernel.Bool)
	checkPairs(t, signature(kernel.Not, kernel.Bool, kernel.Bool), ieee, booleans, none)
	for _, op := range []kernel.Op{kernel.Equal, kernel.NotEqual} {
		checkPairs(t, signature(op, kernel.Bool, kernel.Bool, kernel.Bool), ieee, booleans, booleans)
	}
	for _, integer := range types {
		values := integersOf(integer)
		checkPairs(t, signature(kernel.Negate, integer, integer), ieee, values, none)
		checkPairs(t, signature(kernel.Invert, integer, integer), ieee, values, none)
		checkPairs(t, signature(kernel.LeadingZeros, kernel.I32, integer), ieee, values, none)
		for _, op := range []kernel.Op{
			kernel.Add, kernel.Sub, kernel.Mul, kernel.Div, kernel.Remainder, kernel.And, kernel.Or, kernel.Xor, kernel.AndNot, kernel.Min, kernel.Max,
		} {
			checkPairs(t, signature(op, integer, integer, integer), ieee, values, values)
		}
		for _, op := range comparisons {
			checkPairs(t, signature(op, kernel.Bool, integer, integer), ieee, values, values)
		}
		for _, other := range types {
			checkPairs(t, conversion(other, integer), ieee, values, none)
			checkPairs(t, signature(kernel.ShiftLeft, integer, integer, other), ieee, values, integersOf(other))
			checkPairs(t, signature(kernel.ShiftRight, integer, integer, other), ieee, values, integersOf(other))
		}
	}
}

func TestOperationsOnFloats(t *testing.T) {
	for _, f := range fp.Formats() {
		float, values := kernel.FloatType(f), floatsOf(f)
		for _, arithmetic := range arithmetics {
			for _, op := range []kernel.Op{kernel.Negate, kernel.Abs, kernel.Keep, kernel.Sqrt, kernel.RoundToEven} {
				checkPairs(t, signature(op, float, float), arithmetic, values, none)
			}
			for _, op := range []kernel.Op{kernel.SignBit, kernel.IsZero, kernel.IsNormal, kernel.IsFinite, kernel.IsInf, kernel.IsNaN} {
				checkPairs(t, signature(op, kernel.Bool, float), arithmetic, values, none)
			}
			for _, op := range []kernel.Op{kernel.Add, kernel.Sub, kernel.Mul, kernel.Div, kernel.Min, kernel.Max, kernel.CopySign} {
				checkPairs(t, signature(op, float, float, float), arithmetic, values, values)
			}
			for _, op := range comparisons {
				checkPairs(t, signature(op, kernel.Bool, float, float), arithmetic, values, values)
			}
			for _, to := range fp.Formats() {
				checkPairs(t, conversion(kernel.FloatType(to), float), arithmetic, values, none)
			}
			checkPairs(t, signature(kernel.Bits, kernel.U64, float), arithmetic, values, none)
			checkPairs(t, signature(kernel.Exponent, kernel.I32, float), arithmetic, values, none)
			checkPairs(t, signature(kernel.Scale, float, float, kernel.I32), arithmetic, values, integersOf(kernel.I32))
		}
	}
}

func TestFusedMultiplyAdds(t *testing.T) {
	for _, f := range append([]fp.Format{fp.F32, fp.F64}, byteFormats...) {
		float, source := kernel.FloatType(f), cases.NewSource(f, 6)
		fma := signature(kernel.FMA, float, float, float, float)
		checkTriples := func(arithmetic kernel.Arithmetic, values []uint64) {
			n := len(values)
			check(t, fma, arithmetic, n*n*n, func(i int) (x, y, z uint64) { return values[i%n], values[i/n%n], values[i/n/n] })
		}
		for _, arithmetic := range arithmetics {
			check(t, fma, arithmetic, testenv.Count(50_000), func(int) (x, y, z uint64) { return source.Triple() })
			checkTriples(arithmetic, cases.Edges(f))
			if testenv.Sweeps() {
				checkTriples(arithmetic, floatsOf(f))
			}
		}
	}
}

// Every midpoint of an 8-bit format has at most four bits of fraction, so this tries each from both sides.
func TestNarrowingToEightBits(t *testing.T) {
	for _, from := range []fp.Format{fp.F32, fp.F64} {
		shift, mask := from.Precision()-1-4, uint64(math.MaxUint64)>>(64-from.Width())
		offsets := []uint64{0, 1, 1 << (shift - 1), math.MaxUint64}
		for _, to := range byteFormats {
			for _, arithmetic := range arithmetics {
				check(t, conversion(kernel.FloatType(to), kernel.FloatType(from)), arithmetic, int(mask>>shift+1)*len(offsets),
					func(i int) (x, y, z uint64) {
						return (uint64(i/len(offsets))<<shift + offsets[i%len(offsets)]) & mask, 0, 0
					})
			}
		}
	}
}

// The list is the language's own, so that a new operation is tried too.
func TestOperationsOfThreeOperands(t *testing.T) {
	types := []kernel.Type{kernel.Bool, kernel.I32, kernel.U32, kernel.I64, kernel.U64}
	for _, f := range fp.Formats() {
		types = append(types, kernel.FloatType(f))
	}
	random, choices := rand.New(rand.NewPCG(5, 6)), 0
	for _, s := range kernel.Signatures(types...) {
		if s.Operands[2] == "" {
			continue
		}
		if s.Op == kernel.Select {
			choices++
		}
		var values [3][]uint64
		for i, operand := range s.Operands {
			if operand.IsFloat() {
				values[i] = floatsOf(operand.Format())
			} else {
				values[i] = integersOf(operand)
			}
		}
		draw := func(i int) uint64 { return values[i][random.IntN(len(values[i]))] }
		for _, arithmetic := range arithmetics {
			check(t, s, arithmetic, 2000, func(int) (x, y, z uint64) { return draw(0), draw(1), draw(2) })
		}
	}
	if choices != len(types) {
		t.Errorf("a choice was tried in %d of %d types", choices, len(types))
	}
}
