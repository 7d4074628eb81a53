package agreement

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/cases"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/library"
	"github.com/argand/argand/internal/oracle"
	"github.com/argand/argand/internal/testenv"
)

type operands struct{ all, few [][]uint64 }

// operandsOf holds, for each format, special values, hard and built cases and 10^5 random bit patterns; and every 23rd
// of those, a stride that shares no factor with the number of special values.
var operandsOf = sync.OnceValue(func() map[fp.Format]operands {
	byFormat := map[fp.Format]operands{}
	for _, format := range fp.Formats() {
		all := cases.Divisions(format, 1, 100_000)
		var few []cases.Division
		for chunk := range slices.Chunk(all, 23) {
			few = append(few, chunk[0])
		}
		if testing.Short() && !testenv.Long() {
			all = few
		}
		byFormat[format] = operands{cases.Columns(all), cases.Columns(few)}
	}
	return byFormat
})

var arithmetics = []struct {
	name string
	kernel.Arithmetic
}{
	{"ftz", kernel.Arithmetic{Flush: true}},
	{"fma", kernel.Arithmetic{Contract: true}},
	{"ftz+fma", kernel.Arithmetic{Flush: true, Contract: true}},
}

func eachScheme(t *testing.T, test func(t *testing.T, scheme divide.Scheme, format fp.Format, turn int)) {
	for i, scheme := range divide.Schemes() {
		for k, format := range scheme.Formats {
			t.Run(scheme.Name+"/"+format.String(), func(t *testing.T) {
				t.Parallel()
				test(t, scheme, format, i+k)
			})
		}
	}
}

func schemeJob(t *testing.T, scheme divide.Scheme, target kernel.Target, in [][]uint64) *job {
	j := newJob(t, library.Builtin(), "divide."+scheme.Function, target, in)
	j.describe = func(row []uint64) string {
		return fmt.Sprintf("%s, under %+v", cases.Command(target.Format, cases.Division(row)), target.Arithmetic)
	}
	return j
}

func onBits[T fp.Float](scheme func(a, b, c, d T) (T, T)) func([]uint64) []uint64 {
	return func(z []uint64) []uint64 {
		re, im := scheme(fp.FromBits[T](z[0]), fp.FromBits[T](z[1]), fp.FromBits[T](z[2]), fp.FromBits[T](z[3]))
		return []uint64{fp.Bits(re), fp.Bits(im)}
	}
}

func TestSchemesOnTheCPU(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme divide.Scheme, format fp.Format, _ int) {
		j := schemeJob(t, scheme, kernel.Target{Format: format}, operandsOf()[format].all)
		switch format {
		case fp.F32:
			j.checkEachRow(t, "compiled Go", onBits(scheme.F32))
		case fp.F64:
			j.checkEachRow(t, "compiled Go", onBits(scheme.F64))
		}
		if !testenv.Long() { // the tracer records every step, which is slow
			j = schemeJob(t, scheme, j.target, operandsOf()[format].few)
		}
		j.checkTracer(t)
	})
}

func TestOtherArithmeticsOnTheCPU(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme divide.Scheme, format fp.Format, turn int) {
		for i, arithmetic := range arithmetics {
			if testenv.IsInTurn(turn+i, len(arithmetics)) {
				schemeJob(t, scheme, kernel.Target{Format: format, Arithmetic: arithmetic.Arithmetic}, operandsOf()[format].few).checkTracer(t)
			}
		}
	})
}

// A shader takes most of a second to compile. So under -short, as in the browser, each scheme takes two of its formats.
const shareInBrowser = 3

func TestSchemesOnWebGPU(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme divide.Scheme, format fp.Format, turn int) {
		if testenv.IsInTurn(turn, shareInBrowser) || !testing.Short() {
			schemeJob(t, scheme, kernel.Target{Format: format}, operandsOf()[format].all).checkWebGPU(t, compiled)
		}
	})
}

// Outside a long run, each scheme takes about one format and arithmetic.
func takesArithmetic(turn, arithmetic int) bool {
	return testenv.IsInTurn(turn+arithmetic*len(fp.Formats()), len(arithmetics)*len(fp.Formats()))
}

func TestOtherArithmeticsOnWebGPU(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme divide.Scheme, format fp.Format, turn int) {
		for i, arithmetic := range arithmetics {
			if takesArithmetic(turn, i) {
				schemeJob(t, scheme, kernel.Target{Format: format, Arithmetic: arithmetic.Arithmetic}, operandsOf()[format].few).checkWebGPU(t, compiled)
			}
		}
	})
}

// scripts/test prints what this logs.
func TestEveryShaderHasItsTurn(t *testing.T) {
	list := func() (inBrowser, others []string, schemes int) {
		for i, scheme := range divide.Schemes() {
			for k, format := range scheme.Formats {
				if schemes++; testenv.IsInTurn(i+k, shareInBrowser) {
					inBrowser = append(inBrowser, fmt.Sprint(scheme.Name, "/", format))
				}
				for a, arithmetic := range arithmetics {
					if takesArithmetic(i+k, a) {
						others = append(others, fmt.Sprint(scheme.Name, "/", format, "/", arithmetic.name))
					}
				}
			}
		}
		return inBrowser, others, schemes
	}
	inBrowser, others, schemes := list()
	t.Logf("under ieee, all %d schemes' shaders run natively, and %d in the browser: %v", schemes, len(inBrowser), inBrowser)
	t.Logf("under other arithmetics, %d of %d run: %v", len(others), schemes*len(arithmetics), others)

	seen := map[string]bool{}
	for turn := range len(arithmetics) * len(fp.Formats()) {
		t.Setenv("ARGAND_TURN", fmt.Sprint(turn))
		inBrowser, others, _ := list()
		for _, name := range slices.Concat(inBrowser, others) {
			seen[name] = true
		}
	}
	if want := schemes * (1 + len(arithmetics)); len(seen) != want {
		t.Errorf("%d of %d shaders run in some turn", len(seen), want)
	}
}

// The runners could agree on a wrong idea of an arithmetic, so here is the textbook formula in each, by the oracle.
func TestArithmeticsMeanWhatTheDocsSay(t *testing.T) {
	naive, err := divide.Lookup("naive")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range fp.Formats() {
		for _, arithmetic := range arithmetics {
			flush := func(x uint64) uint64 {
				if arithmetic.Flush && f.IsSubnormal(x) {
					return x ^ f.Abs(x)
				}
				return x
			}
			mul := func(x, y uint64) uint64 { return flush(oracle.Mul(f, flush(x), flush(y))) }
			dot := func(p, q, r, s uint64) uint64 {
				if arithmetic.Contract {
					return flush(oracle.FMA(f, flush(p), flush(q), mul(r, s)))
				}
				return flush(oracle.Add(f, mul(p, q), mul(r, s)))
			}
			j := schemeJob(t, naive, kernel.Target{Format: f, Arithmetic: arithmetic.Arithmetic}, operandsOf()[f].few)
			j.checkEachRow(t, "the oracle under "+arithmetic.name, func(z []uint64) []uint64 {
				a, b, c, d := z[0], z[1], z[2], z[3]
				denominator := dot(c, c, d, d)
				return []uint64{flush(oracle.Div(f, dot(a, c, b, d), denominator)), flush(oracle.Div(f, dot(b, c, f.Neg(a), d), denominator))}
			})
		}
	}
}
