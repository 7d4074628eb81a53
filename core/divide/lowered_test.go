package divide_test

import (
	"math"
	"strings"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/library"
)

// evaluate runs a scheme in any format and arithmetic; "" is IEEE, which f32 and f64 take as compiled Go.
func evaluate(t *testing.T, s divide.Scheme, f fp.Format, arithmetic string, operands []quad) []quotient {
	t.Helper()
	results := make([]quotient, len(operands))
	if arithmetic == "" && (f == fp.F32 || f == fp.F64) {
		for i, q := range operands {
			results[i] = compiled(s, f, q)
		}
		return results
	}
	program, err := column.Compile(library.Builtin(), "divide."+s.Function, targetOf(f, arithmetic))
	if err != nil {
		t.Fatal(err)
	}
	re, im := make([]uint64, len(operands)), make([]uint64, len(operands))
	program.NewRunner().Run(cases.Columns(operands), [][]uint64{re, im})
	for i := range results {
		results[i] = quotient{re[i], im[i]}
	}
	return results
}

func targetOf(f fp.Format, arithmetic string) kernel.Target {
	target := kernel.Target{Format: f}
	target.Flush, target.Contract = strings.Contains(arithmetic, "ftz"), strings.Contains(arithmetic, "fma")
	return target
}

func traceOf(t *testing.T, s divide.Scheme, target kernel.Target, q quad) trace.Trace {
	t.Helper()
	tracer, err := trace.New(library.Builtin(), "divide."+s.Function, target)
	if err != nil {
		t.Fatal(err)
	}
	return tracer.Run(q[:]...)
}

func TestCostsMatchATrace(t *testing.T) {
	for _, scheme := range divide.Schemes() {
		for _, f := range scheme.Formats {
			ordinary := quadOf(f, 1, 2, 4, 3)
			run := traceOf(t, scheme, kernel.Target{Format: f}, ordinary)
			if got := costOf(f, run.Steps); got != scheme.CostIn(f) {
				t.Errorf("%s in %v costs %v, but the catalogue says %v", scheme.Name, f, got, scheme.CostIn(f))
			}
			if got, want := quotient(run.Results), (quotient{f.FromFloat64(0.4), f.FromFloat64(0.2)}); got.steps(f, want) > 2 {
				t.Errorf("%s gives %s; see: %s", scheme.Name, got.text(f), cases.Command(f, ordinary))
			}
		}
	}
}

func costOf(f fp.Format, steps []trace.Step) (cost divide.Cost) {
	counters := map[kernel.Op]*int{
		kernel.Add: &cost.Add, kernel.Sub: &cost.Add, kernel.Mul: &cost.Mul, kernel.Div: &cost.Div, kernel.FMA: &cost.FMA, kernel.Scale: &cost.Scale,
	}
	for _, step := range steps {
		if counter := counters[step.Op]; counter != nil {
			*counter++
			cost.Wide = cost.Wide || step.Result.Format() != f
		}
	}
	cost.Integer = cost == divide.Cost{}
	return cost
}

// A scheme's constants must suit every format: each that scales for subnormals must divide one by itself.
func TestScalingReachesTheSubnormalsOfEveryFormat(t *testing.T) {
	for _, name := range []string{"lapack", "julia", "libgcc", "swift", "annex-g"} {
		for _, f := range fp.Formats() {
			q := quad{1, 0, 1, 0}
			if got := evaluate(t, mustLookup(t, name), f, "", []quad{q})[0]; got != (quotient{f.FromFloat64(1), 0}) {
				t.Errorf("%s gives %s; see: %s", name, got.text(f), cases.Command(f, q))
			}
		}
	}
}

func TestRecoveryInEveryFormatAndArithmetic(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, f := range fp.Formats() {
		if !f.HasInfinity() {
			continue
		}
		var operands []quad
		var want []quotient
		for _, v := range [][6]float64{
			{1, -2, 0, 0, inf, -inf},
			{1, 0, math.Copysign(0, -1), 0, -inf, nan},
			{inf, nan, 1, 2, inf, -inf},
			{2, -1, inf, -inf, 0, 0},
			{-2, 1, nan, inf, 0, 0},
			{inf, 0, inf, 0, nan, nan},
			{nan, 1, 1, 1, nan, nan},
		} {
			operands = append(operands, quadOf(f, v[0], v[1], v[2], v[3]))
			want = append(want, quotient{f.FromFloat64(v[4]), f.FromFloat64(v[5])})
		}
		for _, name := range []string{"xla", "go", "annex-g", "libcudacxx", "libgcc"} {
			for _, arithmetic := range []string{"", "ftz+fma"} {
				for i, got := range evaluate(t, mustLookup(t, name), f, arithmetic, operands) {
					if !got.same(f, want[i]) {
						t.Errorf("%s %s gives %s, want %s; see: %s", name, arithmetic, got.text(f), want[i].text(f), cases.Command(f, operands[i]))
					}
				}
			}
		}
	}
}

func TestContractionPartsEigenFromSmith(t *testing.T) {
	// 3c rounds to 1. Smith fuses that product, and keeps the real part; Eigen's left product is the exact one.
	f := fp.F64
	operands := []quad{quadOf(f, -1, 3, 1, 1.0/3)}
	smith := evaluate(t, mustLookup(t, "smith"), f, "fma", operands)[0]
	eigen := evaluate(t, mustLookup(t, "eigen"), f, "fma", operands)[0]
	if exact := compiled(mustLookup(t, "exact"), f, operands[0]); smith.steps(f, exact) > 1 || !f.IsZero(eigen[0]) {
		t.Errorf("smith gives %s and eigen %s, for %s", smith.text(f), eigen.text(f), exact.text(f))
	}
}
