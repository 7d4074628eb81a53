package divide_test

import (
	"math"
	"math/big"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

var promisedBound = regexp.MustCompile(`^Within (\d+) roundoffs (normwise|in each part)`)

const partPromise = "Below f64, each part is within a step for all finite operands."

func TestPromisedBounds(t *testing.T) {
	for _, f := range compiledFormats {
		operands := moderateQuads(f, 8, 20_000)
		truths := make([]trueQuotient, len(operands))
		for i, q := range operands {
			truths[i] = trueQuotientOf(f, q)
		}
		for _, scheme := range divide.Schemes() {
			promise := promisedBound.FindStringSubmatch(scheme.Promise)
			if promise == nil && scheme.Name != "exact" && scheme.Promise != partPromise {
				t.Errorf("no test reads the promise of %s", scheme.Name)
			}
			if promise == nil {
				continue
			}
			bound, _ := strconv.ParseFloat(promise[1], 64)
			for i, q := range operands {
				normwise, byPart := truths[i].roundoffsFrom(f, compiled(scheme, f, q))
				got := normwise
				if promise[2] == "in each part" {
					got = byPart
				}
				if !(got <= bound) {
					t.Fatalf("%s is %.2f roundoffs off %s; see: %s", scheme.Name, got, promise[2], cases.Command(f, q))
				}
			}
		}
	}
}

// trueQuotient holds each part as a head and a tail, together good to about 106 bits.
type trueQuotient [2]struct{ head, tail float64 }

func trueQuotientOf(f fp.Format, q quad) (truth trueQuotient) {
	const bits = 400
	product := func(x, y uint64) *big.Float {
		return new(big.Float).SetPrec(bits).Mul(big.NewFloat(f.Float64(x)), big.NewFloat(f.Float64(y)))
	}
	dot := func(p, q, r, s uint64) *big.Float { return new(big.Float).Add(product(p, q), product(r, s)) }
	a, b, c, d := q[0], q[1], q[2], q[3]
	for i, part := range []*big.Float{dot(a, c, b, d), dot(b, c, f.Neg(a), d)} {
		truth[i].head, _ = part.Quo(part, dot(c, c, d, d)).Float64()
		truth[i].tail, _ = part.Sub(part, big.NewFloat(truth[i].head)).Float64()
	}
	return truth
}

func (truth trueQuotient) roundoffsFrom(f fp.Format, got quotient) (normwise, byPart float64) {
	roundoff := f.Float64(f.Eps()) / 2
	var miss [2]float64
	for i, part := range truth {
		if miss[i] = (f.Float64(got[i]) - part.head) - part.tail; miss[i] != 0 {
			byPart = max(byPart, math.Abs(miss[i]/part.head))
		}
	}
	return math.Hypot(miss[0], miss[1]) / math.Hypot(truth[0].head, truth[1].head) / roundoff, byPart / roundoff
}

func TestWideningKeepsEachPartWithinAStep(t *testing.T) {
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2, fp.F16, fp.BF16, fp.F32} {
		operands := slices.DeleteFunc(slices.Concat(cases.Random(f, 1, 3000), cases.Built(f, 1, 1000), cases.Hard(f)), func(q quad) bool {
			return slices.ContainsFunc(q[:], func(x uint64) bool { return !f.IsFinite(x) }) || f.IsZero(q[2]) && f.IsZero(q[3])
		})
		want := make([]quotient, len(operands))
		for i, q := range operands {
			want[i][0], want[i][1] = oracle.Quotient(f, q[0], q[1], q[2], q[3])
		}
		for _, scheme := range divide.Schemes() {
			if !strings.Contains(scheme.Promise, partPromise) {
				continue
			}
			for i, got := range evaluate(t, scheme, f, "", operands) {
				if got.steps(f, want[i]) > 1 {
					t.Fatalf("%s gives %s for %s; see: %s", scheme.Name, got.text(f), want[i].text(f), cases.Command(f, operands[i]))
				}
			}
		}
	}
}

func (q quotient) steps(f fp.Format, other quotient) uint64 {
	return max(f.Steps(q[0], other[0]), f.Steps(q[1], other[1]))
}

func TestLAPACKOnBaudinAndSmithsCases(t *testing.T) {
	text, err := os.ReadFile(testenv.Shared(t, "data/baudin-smith.csv"))
	if err != nil {
		t.Fatal(err)
	}
	records := csvRecords(t, string(text))[1:]
	if len(records) != 10 {
		t.Fatalf("read %d cases, want 10", len(records))
	}
	for _, record := range records {
		row := rowOf(t, fp.F64, record)
		if got := compiled(mustLookup(t, "lapack"), fp.F64, row.operands); got.steps(fp.F64, row.answer) > 1 {
			t.Errorf("got %s, want %s; see: %s", got.text(fp.F64), row.answer.text(fp.F64), cases.Command(fp.F64, row.operands))
		}
	}
}

func TestKnownFailures(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	for _, test := range []struct {
		why, failing, sound string
		a, b, c, d, re, im  float64 // re and im are what the failing schemes give
	}{
		{"the squares overflow", "naive kahan", "smith swift", 0x1p600, 0, 0x1p600, 0, nan, 0},
		{"d/c underflows", "smith eigen eigen-cpu numpy dotnet xla go", "baudin-smith libgcc", 0x1p1023, 0x1p-1023, 0x1p677, 0x1p-677, 0x1p346, 0},
		{"a numerator overflows", "smith eigen-cpu annex-g baudin-smith libgcc", "lapack julia kokkos", 0x1p1023, 0x1p1023, 1, 1, inf, 0},
		{"one part overflows and takes the other", "kokkos cuda", "smith", 0x1p1000, 1, 0x1p-100, 0, inf, nan},
		{"|c| + |d| overflows", "kokkos cuda", "lapack swift", 0x1p1023, 0, 0x1p1023, 0x1p1023, nan, nan},
		{"the reciprocal overflows", "numpy baudin-smith", "smith lapack annex-g", 0x1p-1074, 0, 0x1p-1074, 0, inf, nan},
		{"the scale overflows", "cuda", "kokkos", 0x1p-1074, 0, 0x1p-1074, 0, nan, nan},
		{"the divisor is scaled too little", "libcudacxx", "annex-g", 0x1p-1074, 0, 0x1p-1074, 0, 0, 0},
		{"3c rounds to 1, so the real part cancels", "smith lapack julia", "kahan", 3, -1, 1.0 / 3, 1, 0, -3},
		{"the tie takes the other branch", "dotnet", "smith", 1, 1, 1, -1, minusZero, 1},
		{"nothing recovers a zero divisor", "smith julia lapack", "xla go annex-g libgcc numpy kokkos", 1, -1, 0, 0, nan, nan},
		{"nothing recovers an infinite dividend", "smith numpy", "xla go annex-g libgcc", inf, -inf, 1, 0, nan, nan},
		{"nothing recovers an infinite divisor", "smith numpy", "xla go annex-g libgcc", 2, 1, inf, inf, nan, nan},
		{"any dividend over zero is the one infinity", "swift", "smith", 0, 0, 0, 0, inf, 0},
		{"a NaN divisor counts as infinite", "swift", "smith", 1, 0, nan, 0, 0, 0},
	} {
		f := fp.F64
		q, wrong := quadOf(f, test.a, test.b, test.c, test.d), quotient{f.FromFloat64(test.re), f.FromFloat64(test.im)}
		right := compiled(mustLookup(t, "exact"), f, q)
		for name := range strings.FieldsSeq(test.failing) {
			if got := compiled(mustLookup(t, name), f, q); !got.same(f, wrong) || got.same(f, right) {
				t.Errorf("%s: %s gives %s, want the wrong %s; see: %s", test.why, name, got.text(f), wrong.text(f), cases.Command(f, q))
			}
		}
		for name := range strings.FieldsSeq(test.sound) {
			if got := compiled(mustLookup(t, name), f, q); got.steps(f, right) > 1 {
				t.Errorf("%s: %s gives %s, want %s; see: %s", test.why, name, got.text(f), right.text(f), cases.Command(f, q))
			}
		}
	}
}

// Each scheme is listed apart from its twin for a stated reason, and must agree with it wherever that does not apply.
func TestTwinsPartOnlyWherePromised(t *testing.T) {
	for _, f := range compiledFormats {
		operands := mixedQuads(f)
		for _, test := range []struct {
			name, twin string
			mayPart    func(q quad, got, twins quotient) bool
		}{
			{"eigen", "smith", func(quad, quotient, quotient) bool { return false }},
			{"dotnet", "smith", func(q quad, got, twins quotient) bool { return f.Abs(q[2]) == f.Abs(q[3]) && got.steps(f, twins) == 0 }},
			{"xla", "smith", func(_ quad, _, twins quotient) bool { return f.IsNaN(twins[0]) && f.IsNaN(twins[1]) }},
			{"libcudacxx", "annex-g", func(q quad, _, _ quotient) bool { return max(f.Abs(q[2]), f.Abs(q[3])) < f.MinNormal() }},
		} {
			twins := evaluate(t, mustLookup(t, test.twin), f, "", operands)
			for i, got := range evaluate(t, mustLookup(t, test.name), f, "", operands) {
				if !got.same(f, twins[i]) && !test.mayPart(operands[i], got, twins[i]) {
					t.Fatalf("%s gives %s and %s gives %s; see: %s", test.name, got.text(f), test.twin, twins[i].text(f), cases.Command(f, operands[i]))
				}
			}
		}
	}
}
