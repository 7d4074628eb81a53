package ulps

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/testenv"
)

// cuda is the most error, in ulps of f32, that the CUDA C++ Programming Guide gives for each function.
var cuda = map[int]string{
	1: "expm1 log log2 log1p sinpi cospi", 2: "exp2 exp10 log10 sin cos asin acos atan cosh tanh erf erfinv",
	3: "atan2 sinh asinh atanh", 4: "tan acosh pow erfc erfcinv", 5: "phi probit tgamma", 6: "lgamma",
}

var goMath = map[string]evaluator{
	"acos": oneArgument(math.Acos), "acosh": oneArgument(math.Acosh), "asin": oneArgument(math.Asin), "asinh": oneArgument(math.Asinh),
	"atan": oneArgument(math.Atan), "atanh": oneArgument(math.Atanh), "cbrt": oneArgument(math.Cbrt), "cos": oneArgument(math.Cos),
	"cosh": oneArgument(math.Cosh), "exp": oneArgument(math.Exp), "exp2": oneArgument(math.Exp2), "expm1": oneArgument(math.Expm1),
	"log": oneArgument(math.Log), "log10": oneArgument(math.Log10), "log2": oneArgument(math.Log2), "log1p": oneArgument(math.Log1p),
	"sin": oneArgument(math.Sin), "sinh": oneArgument(math.Sinh), "tan": oneArgument(math.Tan), "tanh": oneArgument(math.Tanh),
	"erf": oneArgument(math.Erf), "erfc": oneArgument(math.Erfc), "erfinv": oneArgument(math.Erfinv), "erfcinv": oneArgument(math.Erfcinv),
	"atan2": twoArguments(math.Atan2), "hypot": twoArguments(math.Hypot), "pow": twoArguments(math.Pow), "tgamma": oneArgument(math.Gamma),
	"lgamma": oneArgument(func(x float64) float64 {
		value, _ := math.Lgamma(x)
		return value
	}),
}

// TestTable checks the real functions' bounds. With ARGAND_LONG=1 and -v it prints the table of docs/functions.md.
func TestTable(t *testing.T) {
	counts := map[fp.Format]uint64{fp.F32: 2000, fp.F64: 20}
	if testenv.Sweeps() {
		counts = map[fp.Format]uint64{fp.F32: 1e6, fp.F64: 1e4}
	}
	published := map[string]string{}
	for ulps, names := range cuda {
		for name := range strings.FieldsSeq(names) {
			published[name] = strconv.Itoa(ulps)
		}
	}
	table := "\n| function | bound, steps | f32 | CUDA's f32 | f64 | Go's math, f64 |\n|---|--:|--:|--:|--:|--:|\n"
	for _, function := range subject.All(subject.Precise) {
		if function.Bound.Steps <= 0 || !strings.HasPrefix(function.Kernel, "precise.") || function.Name == "sincos" {
			continue
		}
		cells := map[fp.Format]string{}
		peer := ""
		for format, count := range counts {
			s := subjectOf(t, function.Name, subject.Precise, format)
			samples := s.Random(s.Domain(), count, 0)
			findings := measure(t, samples, nil)
			checkBound(t, samples, findings)
			cells[format] = fmt.Sprintf("%.2f", findings[0].Worst.Ulps)
			if evaluate := goMath[s.Name]; evaluate != nil && format == fp.F64 && testenv.Sweeps() {
				findings, err := samples.measure(t.Context(), evaluate, cpuRows, nil)
				if err != nil {
					t.Fatal(err)
				}
				peer = strings.Replace(fmt.Sprintf("%.3g", findings[0].Worst.Ulps), "+Inf", "∞", 1)
			}
		}
		table += fmt.Sprintf("| %s | %d | %s | %s | %s | %s |\n",
			function.Name, function.Bound.Steps, cells[fp.F32], cmp.Or(published[function.Name], "–"), cells[fp.F64], cmp.Or(peer, "–"))
	}
	t.Log(table)
}

func twoArguments(f func(x, y float64) float64) evaluator {
	return func(_ context.Context, in, out [][]uint64) error {
		for row, x := range in[0] {
			out[0][row] = math.Float64bits(f(math.Float64frombits(x), math.Float64frombits(in[1][row])))
		}
		return nil
	}
}
