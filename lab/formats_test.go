package lab

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

// unusualFormats have each kind of special value, and the ends of both sizes.
var unusualFormats = func() (formats []fp.Format) {
	for name := range strings.FieldsSeq("tf32 e4m3fnuz e5m2fnuz e2m1fn e2m3fn e3m2fn e2m1 e2m5 e6m1 e8m1 e3m9 e2m23 e6m13 e8m22") {
		formats = append(formats, must(fp.ParseFormat(name)))
	}
	return formats
}()

func fewIfShort(formats []fp.Format) (few []fp.Format) {
	for i, f := range formats {
		if !testing.Short() || testenv.IsInTurn(i, 7) {
			few = append(few, f)
		}
	}
	return few
}

func TestEveryFunctionKeepsItsBoundInUnusualFormats(t *testing.T) {
	l := New(nil)
	for _, f := range fewIfShort(unusualFormats) {
		for _, function := range subject.All(subject.Precise) {
			if function.Bound.Steps == subject.NoSteps || len(function.Params) == 0 {
				continue
			}
			request := evalSample(function, f, testenv.Count(100)+10, false)
			got := must(l.Eval(t.Context(), request, nil))
			request.Tier = "exact"
			want, err := l.Eval(t.Context(), request, nil)
			if err != nil {
				t.Fatalf("%s in %v: %v", function.Name, f, err)
			}
			types := run.ColumnTypes(function.Params, f)
		rows:
			for row := range got[0] {
				var args []string
				for i, column := range request.Arguments {
					// Special values have tests of their own, and latitude.
					if own := types[i].Format; own != 0 && (!own.IsFinite(column[row]) || own.IsZero(column[row]) && len(types) > 1) {
						continue rows
					}
					args = append(args, fmt.Sprintf("%#x", column[row]))
				}
				for i, result := range run.ColumnTypes(function.Results, f) {
					x, y, own := got[i][row], want[i][row], result.Format
					mayOverflow := own != 0 && function.Bound.Steps > 0 && min(own.Abs(x), own.Abs(y)) >= own.Max()
					if x != y && !mayOverflow && (own == 0 || own.Steps(x, y) > uint64(function.Bound.Steps)) {
						t.Errorf("%s in %v of %v is %#x, want %#x", function.Name, f, args, x, y)
						break rows
					}
				}
			}
		}
	}
}

func TestCorrectlyRoundedFunctionsObeyTheRounding(t *testing.T) {
	l := New(nil)
	for _, f := range fewIfShort(slices.Concat(fp.Formats(), unusualFormats)) {
		rows := slices.Concat(cases.Built(f, 1, testenv.Count(400)), cases.Random(f, 1, 200), cases.Special(f)[13*13*13*6:][:13*13*13])
		for _, arithmetic := range []Arithmetic{IEEE, Up, Down, TowardZero, Saturate, "down+sat"} {
			o := oracle.Directed{Format: f, Rounding: arithmetic.rules().Rounding}
			for _, function := range []struct {
				name    string
				scalars int
				want    func(z cases.Division) (re, im uint64)
			}{
				{"cdiv", 4, func(z cases.Division) (re, im uint64) { return oracle.Quotient(o, z[0], z[1], z[2], z[3]) }},
				{"x*y", 4, func(z cases.Division) (re, im uint64) { return oracle.Product(o, z[0], z[1], z[2], z[3]) }},
				{"fma", 3, func(z cases.Division) (re, im uint64) { return oracle.FMA(o, z[0], z[1], z[2]), 0 }},
				{"sqrt", 1, func(z cases.Division) (re, im uint64) { return oracle.Sqrt(o, z[0]), 0 }},
				{"div", 2, func(z cases.Division) (re, im uint64) { return oracle.Div(o, z[0], z[1]), 0 }},
			} {
				request := EvalRequest{Function: function.name, Format: f, Arithmetic: arithmetic, Arguments: cases.Columns(rows)[:function.scalars]}
				got := asPairs(must(l.Eval(t.Context(), request, nil)))
				for i, z := range rows {
					if re, im := function.want(z); !f.Same(got[0][i], re) || !f.Same(got[1][i], im) {
						t.Errorf("%s in %v under %s of %#x is %#x, %#x; want %#x, %#x", function.name, f, arithmetic, z, got[0][i], got[1][i], re, im)
						break
					}
				}
			}
		}
	}
}

func TestModifiersOnSingleValues(t *testing.T) {
	for _, c := range []struct {
		why, function string
		f             fp.Format
		arithmetic    Arithmetic
		x, want       float64
	}{
		{"a function is one operation", "exp", fp.F32, Up, 1, 0x1.5bf0aap1},
		{"a function is one operation", "exp", fp.F32, Down, 1, 0x1.5bf0a8p1},
		{"its range reduction still rounds to nearest", "sin", fp.F32, TowardZero, 1e10, -0x1.f334c6p-2},
		{"an exact value stays", "exp", fp.F16, Up, 0, 1},
		{"f64 has nothing wider", "exp", fp.F64, Saturate, 1000, math.MaxFloat64},
		{"an overflow of f64 is still an overflow", "exp", fp.F16, TowardZero, 4096, 65504},
		{"also in f64", "exp", fp.F64, Down, 4096, math.MaxFloat64},
		{"also through f32", "exp", fp.E4M3, "zero+f32", 448, 448},
		{"away from zero it is infinite", "exp", fp.F16, Up, 4096, math.Inf(1)},
		{"on either side", "sinh", fp.F32, Up, -4096, -math.MaxFloat32},
		{"an underflow of f64 is still an underflow", "exp", fp.F16, Up, -4096, 0x1p-24},
		{"also in f64", "erfc", fp.F64, Up, 4096, 0x1p-1074},
		{"toward zero it is zero", "exp", fp.F16, Down, -4096, 0},
		{"a pole is exact", "tgamma", fp.F32, TowardZero, 0, math.Inf(1)},
		{"so is the value at infinity", "exp", fp.F32, TowardZero, math.Inf(1), math.Inf(1)},
		{"at either end", "exp", fp.F32, Up, math.Inf(-1), 0},
		{"an argument is not saturated", "isinf(x) ? 1 : 0", fp.F16, Saturate, math.Inf(1), 1},
		{"a literal is a conversion", "x + 0.1", fp.E4M3, Down, 0, 0.09375},
		{"the square does not overflow", "x*x/x", fp.E4M3, InF32, 64, 64},
		{"the last rounding saturates", "x*x", fp.E4M3, "sat+f32", 64, 448},
		{"only the last rounding is narrow", "x + 1 + 1", fp.BF16, InF32, 256, 258},
		{"there is no NaN", "sqrt", fp.E2M1FN, IEEE, -1, math.Copysign(0, -1)},
		{"there is no −0", "-x", fp.E4M3FNUZ, IEEE, 0, 0},
		{"a negative subnormal is flushed to +0", "x*1", fp.E4M3FNUZ, FTZ, -0x1p-9, 0},
	} {
		request := EvalRequest{Function: c.function, Format: c.f, Arithmetic: c.arithmetic, Arguments: [][]uint64{{c.f.FromFloat64(c.x)}}}
		if strings.Contains(c.function, "x") && c.function != "exp" {
			request.Real = []string{"x"}
		}
		if got := must(New(nil).Eval(t.Context(), request, nil))[0][0]; got != c.f.FromFloat64(c.want) {
			t.Errorf("%s: %s of %v in %v under %s is %s, want %x", c.why, c.function, c.x, c.f, c.arithmetic, c.f.Hex(got), c.want)
		}
	}
}

// At these arguments no function has a pole or a zero, and the steep ones are far beyond the range of f64.
func TestADirectionReachesValuesBeyondF64(t *testing.T) {
	values := []float64{-20000.25, -1000.25, 1000.25, 20000.25}
	for _, f := range []fp.Format{fp.F32, fp.F64} {
		for _, function := range subject.All(subject.Precise) {
			if !function.IsSealed() || function.IsExact() {
				continue
			}
			arguments := make([][]uint64, len(run.ColumnTypes(function.Params, f)))
			for i := range arguments {
				for row := range 1 << (2 * len(arguments)) {
					arguments[i] = append(arguments[i], f.FromFloat64(values[row>>(2*i)&3]))
				}
			}
			under := func(arithmetic Arithmetic) [][]uint64 {
				return must(New(nil).Eval(t.Context(), EvalRequest{Function: function.Name, Format: f, Arithmetic: arithmetic, Arguments: arguments}, nil))
			}
			down, up, zero := under(Down), under(Up), under(TowardZero)
			for part, column := range run.ColumnTypes(function.Results, f) {
				for row := range zero[part] {
					vanishes := f.IsZero(down[part][row]) && f.IsZero(up[part][row]) && !strings.HasPrefix(function.Name, "cpow")
					if column.Format == f && (f.IsInf(zero[part][row]) || vanishes) {
						t.Errorf("%s in %v, row %d, part %d: down %s, up %s, zero %s", function.Name, f, row, part,
							f.Text(down[part][row]), f.Text(up[part][row]), f.Text(zero[part][row]))
					}
				}
			}
		}
	}
}

func TestADirectionKeepsTheExactZerosOfComplexFunctions(t *testing.T) {
	f := fp.F16
	for _, c := range []struct {
		function   string
		arithmetic Arithmetic
		z, want    complex128
	}{
		{"cexp", Up, -4096, 0x1p-24},
		{"cexp", TowardZero, 4096, 65504},
		{"csin", Down, 4096i, 65504i},
		{"ccos", Up, 4096i, complex(math.Inf(1), 0)},
		{"ctanh", Up, 4096, 1},
		{"ctanh", Up, 4096 + 1i, 1 + 0x1p-24i},
	} {
		request := EvalRequest{Function: c.function, Format: f, Arithmetic: c.arithmetic}
		request.Arguments = [][]uint64{{f.FromFloat64(real(c.z))}, {f.FromFloat64(imag(c.z))}}
		parts := must(New(nil).Eval(t.Context(), request, nil))
		if got := complex(f.Float64(parts[0][0]), f.Float64(parts[1][0])); got != c.want {
			t.Errorf("%s%v under %s is %v, want %v", c.function, c.z, c.arithmetic, got, c.want)
		}
	}
}

func TestArithmeticsAreNamedInOneWay(t *testing.T) {
	request := SurveyRequest{Format: fp.F16, Schemes: []string{"naive", "exact"}, Arithmetic: "f32+sat+up+ftz", Samples: 10}
	if got := must(New(nil).Survey(t.Context(), request, nil)).Arithmetic; got != "ftz+up+sat+f32" {
		t.Errorf("got %s", got)
	}
	for arithmetic, want := range map[Arithmetic]string{"up+down": "one direction", "hardware+up": "no modifier", "up+": "unknown", "f32": "f64 is wider"} {
		request.Format, request.Arithmetic = fp.F64, arithmetic
		if _, err := New(nil).Survey(t.Context(), request, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", arithmetic, err)
		}
	}
}

func TestExactHasNoMissInACensus(t *testing.T) {
	for _, f := range fp.AllFormats() {
		if f.Width() > 8 {
			continue
		}
		// Beyond 2^20 quadruples, only a long run takes all the shards.
		shards := max(1<<(4*f.Width())>>18, 1)
		requests := []Shard{{shards/3 + 1, shards}, {shards - shards/3, shards}}
		if f.Width() <= 5 || testenv.Sweeps() {
			requests = []Shard{{1, 1}}
		}
		for _, shard := range requests {
			report := must(New(nil).Census(t.Context(), CensusRequest{Format: f, Schemes: []string{"exact"}, Shard: shard}, nil))
			score := report.Schemes[0]
			if score.Counts.Exact+score.Counts.Special != report.Samples || score.Normwise.Beyond4 > 0 || report.Samples != 1<<(4*f.Width())/uint64(shard.Count) {
				t.Errorf("%v: of %d quadruples, exact has %+v and %+v", f, report.Samples, score.Counts, score.Normwise)
			}
			for _, rule := range score.AnnexG {
				if rule.Passed != rule.Total {
					t.Errorf("%v: exact has %+v", f, rule)
				}
			}
		}
	}
}

func TestAnyFormatAndRoundingGiveTheSameBitsOnAnAdapter(t *testing.T) {
	gpu, cpu := New(gputest.Open(t)), New(nil)
	arithmetics := []Arithmetic{IEEE, Up, "fma+down", "ftz+zero", "sat+f32"}
	for i, f := range append(unusualFormats, fp.E4M3, fp.F32, fp.F64) {
		for j, arithmetic := range arithmetics {
			if !testenv.IsInTurn(i+j, 2*len(arithmetics)) || f == fp.F64 && arithmetic.rules().InF32 {
				continue
			}
			t.Run(fmt.Sprint(f, " ", arithmetic), func(t *testing.T) {
				survey := SurveyRequest{Format: f, Schemes: []string{"kahan", "exact"}, Arithmetic: arithmetic, Samples: 3000}
				sameReports(t, must(cpu.Survey(t.Context(), survey, nil)), must(gpu.Survey(t.Context(), survey, nil)))
				if f.Width() <= 8 {
					census := CensusRequest{Format: f, Schemes: survey.Schemes, Arithmetic: arithmetic, Shard: Shard{1<<(4*f.Width()-13)/3 + 1, 1 << (4*f.Width() - 13)}}
					sameReports(t, must(cpu.Census(t.Context(), census, nil)), must(gpu.Census(t.Context(), census, nil)))
				}
				for function, scalars := range map[string]int{"log(x) + exp(y)/3": 2, "sum": 1, "cdot": 4} {
					request := EvalRequest{Function: function, Format: f, Arguments: cases.Columns(cases.Built(f, 1, 99))[:scalars]}
					if scalars == 2 {
						request.Real, request.Arithmetic = []string{"x", "y"}, arithmetic
					}
					got, want := must(gpu.Eval(t.Context(), request, nil)), must(cpu.Eval(t.Context(), request, nil))
					if !slices.EqualFunc(slices.Concat(got...), slices.Concat(want...), f.Same) {
						t.Errorf("%s is %#x, and on the CPU %#x", function, got, want)
					}
				}
			})
		}
	}
}

func TestAUsersSchemeKeepsItsLimitsInEveryFormatAndRounding(t *testing.T) {
	l := withOwnScheme(t, "picky", `func F[T fp.Float](a, b, c, d T) (re, im T) {
		if fp.Precision[T]() == 5 || fp.RoundingOf[T]() == fp.Up {
			for range 4000 {
				a = a/c + b/d
			}
		}
		return Naive(a, b, c, d)
	}`)
	for _, c := range []struct {
		format     string
		arithmetic Arithmetic
		isRefused  bool
	}{{"e3m4", IEEE, true}, {"f32", Up, true}, {"e3m3", Down, false}, {"e3m4", InF32, false}} {
		request := SurveyRequest{Format: must(fp.ParseFormat(c.format)), Schemes: []string{"picky"}, Arithmetic: c.arithmetic, Samples: 10}
		if _, err := l.Survey(t.Context(), request, nil); (err != nil) != c.isRefused || err != nil && !strings.Contains(err.Error(), "the limit is") {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestAnAuditKnowsResultsOfItsOwnArithmetic(t *testing.T) {
	request := AuditRequest{Formats: []fp.Format{fp.E3M2FN}, Schemes: []string{"exact"}, Arithmetic: Up}
	file := strings.NewReader("a,b,c,d,re,im\n1,1,3,0,0.375,0.375\n")
	if same := must(New(nil).Audit(t.Context(), request, file, nil))[0].Results.SameBits; !slices.Contains(same, Method{"exact", Up}) {
		t.Errorf("the results have the bits of %v", same)
	}
}
