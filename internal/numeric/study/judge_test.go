package study

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

// TestEveryPairOf8BitPartsHasTheClassOfTheRule states the rule again, on values in a sorted list.
func TestEveryPairOf8BitPartsHasTheClassOfTheRule(t *testing.T) {
	for f, rule := range map[fp.Format]struct {
		limit     int
		minNormal float64
	}{fp.E4M3: {2, 0x1p-6}, fp.E5M2: {1, 0x1p-14}} {
		line := []float64{math.Inf(-1), math.Inf(1)}
		for x := range uint64(256) {
			if v := oracle.Decode(f, x); !math.IsNaN(v) && !slices.Contains(line, v) {
				line = append(line, v)
			}
		}
		slices.Sort(line)
		for pair := range uint64(1 << 16) {
			exact, result := oracle.Decode(f, pair>>8), oracle.Decode(f, pair&255)
			overflowsE4M3 := f == fp.E4M3 && math.IsNaN(exact)
			if overflowsE4M3 {
				exact = math.Inf(127 - int(pair>>8))
			}
			steps := slices.Index(line, exact) - slices.Index(line, result)
			steps = max(steps, -steps)
			var class uint32
			switch {
			case math.IsNaN(exact):
				continue
			case math.IsNaN(result) && overflowsE4M3:
				class, steps = Exact, 0
			case math.IsNaN(result):
				class, steps = NaN, 0
			case math.IsInf(result, 0) && !math.IsInf(exact, 0):
				class = Overflow
			case result == 0 && math.Abs(exact) >= rule.minNormal && !math.IsInf(exact, 0):
				class = Underflow
			case steps > rule.limit:
				class = Wrong
			case steps > 0:
				class = Close
			}
			if gotClass, gotSteps := ClassifyPart(soft.Format(f), pair>>8, pair&255); gotClass != class || gotSteps != uint64(steps) {
				t.Fatalf("%v: %v for %v has class %d at %d steps, not %d at %d", f, result, exact, gotClass, gotSteps, class, steps)
			}
		}
	}
}

func encoded(f fp.Format, values ...float64) []uint64 {
	var encodings []uint64
	for _, v := range values {
		encodings = append(encodings, oracle.Encode(f, v))
	}
	return encodings
}

func TestAResultTakesTheClassOfItsWorsePart(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, row := range []struct {
		why           string
		f             fp.Format
		exact, result []float64
		class         uint32
		steps         uint64
	}{
		{"zeros are 0 apart", fp.F64, []float64{0, 1}, []float64{math.Copysign(0, -1), 1}, Exact, 0},
		{"4 steps are close", fp.F64, []float64{1, 1}, []float64{1, 1 + 0x4p-52}, Close, 4},
		{"5 are not", fp.F32, []float64{1, 1}, []float64{1 + 0x5p-23, 1 + 0x1p-23}, Wrong, 5},
		{"bf16 allows 4 too", fp.BF16, []float64{1, 1}, []float64{1 - 0x4p-8, 1}, Close, 4},
		{"zero for a subnormal is a matter of steps", fp.F16, []float64{0x3p-24, 1}, []float64{0, 1}, Close, 3},
		{"the largest value is a step from infinity", fp.F32, []float64{inf, 1}, []float64{math.MaxFloat32, 1}, Close, 1},
		{"but infinity for it is an overflow", fp.F32, []float64{math.MaxFloat32, 1}, []float64{inf, 1}, Overflow, 1},
		{"the longest distance does not wrap", fp.F64, []float64{inf, 1}, []float64{-inf, 1}, Wrong, 0xffe << 52},
		{"overflow comes before underflow", fp.F32, []float64{1, 1}, []float64{0, inf}, Overflow, 1 << 30},
		{"a NaN comes first, and has no steps", fp.F64, []float64{1, 1}, []float64{inf, nan}, NaN, 0},
	} {
		operands := [4]uint64(encoded(row.f, 1, 1, 1, 1))
		class, steps := Classify(soft.Format(row.f), operands, [2]uint64(encoded(row.f, row.exact...)), [2]uint64(encoded(row.f, row.result...)))
		if class != row.class || steps != row.steps {
			t.Errorf("%s: class %d at %d steps, not %d at %d", row.why, class, steps, row.class, row.steps)
		}
	}
}

func TestSpecialOperandsAreHeldToAnnexG(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, row := range []struct {
		f                fp.Format
		operands, result []float64
		rule             uint32
		kept             bool
	}{
		{fp.F64, []float64{1, 0, 0, 0}, []float64{inf, nan}, NonzeroOverZero, true},
		{fp.F64, []float64{inf, nan, 0, 0}, []float64{nan, nan}, NonzeroOverZero, false},
		{fp.E4M3, []float64{1, 0, 0, 0}, []float64{nan, nan}, NonzeroOverZero, true},
		{fp.F32, []float64{nan, -inf, 1, 1}, []float64{-inf, -inf}, InfiniteOverFinite, true},
		{fp.F32, []float64{inf, inf, 1, 0}, []float64{nan, nan}, InfiniteOverFinite, false},
		{fp.F16, []float64{0, 0, nan, inf}, []float64{0, math.Copysign(0, -1)}, FiniteOverInfinite, true},
		{fp.F16, []float64{1, 1, inf, inf}, []float64{0, nan}, FiniteOverInfinite, false},
		{fp.E5M2, []float64{0, 0, 0, 0}, []float64{nan, nan}, NoValue, true},
		{fp.E5M2, []float64{inf, 0, inf, 0}, []float64{0, 0}, NoValue, false},
		{fp.F64, []float64{nan, 1, 1, 1}, []float64{1, 1}, NoValue, false},
	} {
		f, operands, result := soft.Format(row.f), [4]uint64(encoded(row.f, row.operands...)), [2]uint64(encoded(row.f, row.result...))
		if rule, kept := Conformance(f, operands, result); rule != row.rule || kept != row.kept || Class(f, operands, result, result) != Special {
			t.Errorf("%+v: got rule %d, kept %v", row, rule, kept)
		}
	}
}

// trueRoundoffs computes the normwise error from its definition.
func trueRoundoffs(f fp.Format, z [4]uint64, result [2]uint64) float64 {
	number := func() *big.Float { return new(big.Float).SetPrec(300) }
	value := func(x uint64) *big.Float { return big.NewFloat(oracle.Decode(f, x)) }
	dot := func(p, q, r, s *big.Float) *big.Float { return number().Add(number().Mul(p, q), number().Mul(r, s)) }
	a, b, c, d := value(z[0]), value(z[1]), value(z[2]), value(z[3])
	re, im := number().Quo(dot(a, c, b, d), dot(c, c, d, d)), number().Quo(dot(b, c, number().Neg(a), d), dot(c, c, d, d))
	reMiss, imMiss := number().Sub(value(result[0]), re), number().Sub(value(result[1]), im)
	size := slices.MaxFunc([]*big.Float{number().Sqrt(dot(re, re, im, im)), value(f.MinNormal())}, (*big.Float).Cmp)
	ratio, _ := number().Quo(number().Sqrt(dot(reMiss, reMiss, imMiss, imMiss)), size).Float64()
	return math.Ldexp(ratio, f.Precision())
}

func TestNormwiseErrorsAreThoseOfLongFloats(t *testing.T) {
	for _, f := range fp.Formats() {
		n, checked := testenv.Count(600), 0
		for i, z := range slices.Concat(cases.Random(f, 1, n), cases.Built(f, 2, n)) {
			re, im := oracle.Quotient(f, z[0], z[1], z[2], z[3])
			exact := [2]uint64{re, im}
			for _, result := range [][2]uint64{exact, {f.Next(re, int64(i%7-3)), f.Next(im, int64(i%5))}, {0, im}, {z[0], z[3]}} {
				if class := Class(soft.Format(f), z, exact, result); class == Special || !f.IsFinite(result[0]) || !f.IsFinite(result[1]) {
					continue
				}
				checked++
				got, want := Roundoffs(Normwise(soft.Format(f), z, exact, result)), trueRoundoffs(f, z, result)
				if !(math.Abs(got-want) <= 2e-6*want+0x1p-30) && !(math.IsInf(got, 1) && want >= 0x1p1019) {
					t.Fatalf("%x is %g roundoffs off, not %g; see: %s", result, want, got, cases.Command(f, z))
				}
			}
		}
		if checked < n {
			t.Errorf("%v: only %d results were finite", f, checked)
		}
	}
}

func TestOnlyAFalseInfinityIsUnbounded(t *testing.T) {
	f, inf := fp.F32, math.Inf(1)
	z, exact := [4]uint64(encoded(f, 0x1p100, 0, 0x1p-100, 0)), [2]uint64(encoded(f, inf, 0))
	for result, want := range map[[2]float64]uint32{{inf, 0}: 0, {-inf, 0}: Unbounded, {inf, inf}: Unbounded, {inf, math.NaN()}: Unbounded} {
		if got := Normwise(soft.Format(f), z, exact, [2]uint64(encoded(f, result[:]...))); got != want {
			t.Errorf("%v has the grade %#x, not %#x", result, got, want)
		}
	}
}

func TestCompare(t *testing.T) {
	f, one := fp.F32, oracle.Encode(fp.F32, 1)
	for _, row := range []struct {
		first, second uint64
		want          uint32
	}{
		{one + 9, one + 9, Same}, {f.NaN(), f.Neg(f.NaN()), Same}, {one + 1, one - 1, Level},
		{one, one + 4, FirstCloser}, {one + 2, one - 1, SecondCloser},
		{one + 4, one + 5, OnlySecondFails}, {f.NaN(), one, OnlyFirstFails}, {0, f.Inf(), BothFail},
	} {
		if got := Compare(soft.Format(f), [4]uint64{one, 0, one, 0}, [2]uint64{one}, [2]uint64{row.first}, [2]uint64{row.second}); got != row.want {
			t.Errorf("%#x against %#x gives %d, not %d", row.first, row.second, got, row.want)
		}
	}
}

func TestBisectIsTheOracle(t *testing.T) {
	for _, f := range slices.DeleteFunc(fp.AllFormats(), func(f fp.Format) bool { return f.Width() > CensusWidth }) {
		for _, z := range slices.Concat(cases.Random(f, 3, testenv.Count(20_000)), cases.Built(f, 4, testenv.Count(5000)), cases.Hard(f)) {
			re, im := oracle.Quotient(f, z[0], z[1], z[2], z[3])
			got := Bisect(soft.Format(f), z)
			if Class(soft.Format(f), z, got, got) != Special && soft.Steps(soft.Format(f), got[0], re)+soft.Steps(soft.Format(f), got[1], im) != 0 {
				t.Fatalf("got %x, not %x; see: %s", got, [2]uint64{re, im}, cases.Command(f, z))
			}
		}
	}
}
