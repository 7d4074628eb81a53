package lab

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/userscheme/lower"
	"github.com/argand/argand/internal/testing/testenv"
)

func lowered(code string) []byte {
	text := "package divide\nimport \"github.com/argand/argand/core/fp\"\n" + code
	return must(json.Marshal(must(lower.Scheme(argand.Sources, "own.go", []byte(text)))))
}

func withOwnScheme(t *testing.T, name, code string) *Lab {
	l := New(nil)
	if err := l.AddScheme(name, lowered(code)); err != nil {
		t.Fatal(err)
	}
	return l
}

func TestExplainBlamesTheStepThatMattered(t *testing.T) {
	for _, row := range []struct {
		why                      string
		format                   fp.Format
		arithmetic               Arithmetic
		scheme, x, y             string
		class                    Class
		source, event, diagnosis string
	}{
		{"the square overflows first", fp.F64, IEEE, "naive", "1e300+1e300i", "1e300-1e300i", NaN, "c*c", "overflow", "1e+600 is beyond the largest f64"},
		{"an underflow causes a division by zero", fp.F32, IEEE, "naive", "1+1i", "1e-30", Overflow, "c*c", "underflow", "becomes zero"},
		{"d*d underflows too, harmlessly", fp.F32, IEEE, "naive", "1e-30", "1e-18+1e-30i", Underflow, "a*c", "underflow", "1e-48 is below"},
		{"the ratio, not the last division", fp.F64, IEEE, "smith", "2^1023+2^-1023i", "2^677+2^-677i", Underflow, "d/c", "underflow", "imaginary part is 0"},
		{"a subnormal ratio keeps few bits", fp.F32, IEEE, "smith", "1e38", "3e10+1e-32i", Wrong, "d/c", "underflow", "keeps 8 of 24 bits"},
		{"flushing takes it all", fp.F32, FTZ, "smith", "1e38", "3e10+1e-32i", Underflow, "d/c", "underflow", "flushed to zero"},
		{"flushing reads an operand as zero", fp.F32, FTZ, "smith", "1e-40", "1e-30", Underflow, "a + b*ratio", "underflow", "reads it as zero"},
		{"the numerator cancels", fp.F32, IEEE, "naive", "1.1+0.7i", "-0.7000001+1.1i", Wrong, "a*c + b*d", "cancellation", "normwise error is small"},
		{"e4m3 has no infinity", fp.E4M3, IEEE, "naive", "1", "32", NaN, "c*c", "overflow", "an overflow is a NaN"},
	} {
		request := ExplainRequest{Format: row.format, Dividend: row.x, Divisor: row.y, Schemes: []string{row.scheme}, Arithmetic: row.arithmetic}
		attempt := must(New(nil).Explain(t.Context(), request)).Schemes[0]
		culprits := slices.DeleteFunc(attempt.Trace, func(s Step) bool { return !s.Culprit })
		if attempt.Class != row.class || len(culprits) != 1 || culprits[0].Source != row.source || culprits[0].Event != row.event ||
			!strings.Contains(attempt.Diagnosis, row.diagnosis) {
			t.Errorf("%s: %s, %q, %+v", row.why, attempt.Class, attempt.Diagnosis, culprits)
		}
	}
}

func TestExplainAgreesWithDivideOnHardOperands(t *testing.T) {
	l := New(nil)
	for i, f := range fp.Formats() {
		arithmetic := []Arithmetic{FTZ, FMA, FTZFMA, IEEE, IEEE, IEEE}[i]
		operands, methods := slices.Concat(cases.Special(f), cases.Hard(f), cases.Random(f, 5, 9000)), must(l.choose(f, nil, arithmetic))
		for n := range testenv.Count(200) {
			z, m := operands[n*7919%len(operands)], methods[n%len(methods)]
			explanation := must(l.Explain(t.Context(), ExplainRequest{
				Format: f, Dividend: ComplexOf(f, z[0], z[1]).Text, Divisor: ComplexOf(f, z[2], z[3]).Text, Schemes: []string{m.scheme.Name}, Arithmetic: arithmetic,
				OnDevice: n%2 == 0,
			}))
			must(json.Marshal(explanation))
			want := must(l.resultsAt(t.Context(), divisionContest(f), m, [][]uint64{z[:]}))[0]
			if got := explanation.Schemes[0].Result; got != ComplexOf(f, want[0], want[1]) {
				t.Fatalf("%v gives %s and not %x; see: %s", m, got.Hex, want, cases.Command(f, z))
			}
		}
	}
}

func TestWrongDigitsBeginWhereTheDecimalsPart(t *testing.T) {
	for _, row := range [][3]string{
		{"1.2345678e-20", "1.2345699e-20", "1.23456|99|e-20"},
		{"0.25", "0.25", "0.25||"},
		{"1.5", "1.5000001", "1.500000|1|"},
		{"1.5000001", "1.5", "1.500000|0|"},
		{"3.0000002", "3", "3.000000|0|"},
		{"-7.7735436e28", "-7.773543e28", "-7.773543|2|e+28"}, // which is −7.77354321…e28
		{"0.70000005", "0.7", "0.|69999999|"},                 // 0.699999988…
		{"1.1012", "1.1", "1.10|0|"},
		{"12.5", "125", "|125|"},
		{"1e-20", "1e-21", "|1e-21|"},
		{"1", "-1", "|-1|"},
		{"1e-45", "0", "|0|"},
		{"0.5", "0", "|0|"},
		{"inf", "123", "|123|"},
		{"123", "nan", "|nan|"},
	} {
		part := partError(fp.F32, must(fp.F32.Parse(row[0])), must(fp.F32.Parse(row[1])))
		if got := part.Right + "|" + part.Wrong + "|" + part.Tail; got != row[2] {
			t.Errorf("%s for %s is marked %s, not %s", row[1], row[0], got, row[2])
		}
	}
}

func TestHardwareResultsComeFromTheAdapterWithNoTrace(t *testing.T) {
	l := onGPU(t)
	for _, f := range []fp.Format{fp.F32, fp.F16} {
		explanation, err := l.Explain(t.Context(), ExplainRequest{Format: f, Dividend: "3+4i", Divisor: "1+2i", Schemes: []string{"naive"}, Arithmetic: Hardware})
		if f == fp.F16 && !l.device.Info().ShaderF16 {
			if err == nil || !strings.Contains(err.Error(), "has no hardware f16") {
				t.Errorf("without f16: %v", err)
			}
		} else if attempt := must(explanation, err).Schemes[0]; attempt.Class != Exact && attempt.Class != Close || len(attempt.Trace) > 0 {
			t.Errorf("%v: %+v", f, attempt)
		}
	}
}

func TestAnAddedSchemeIsRankedLikeTheRest(t *testing.T) {
	const textbook = `func F[T fp.Float](a, b, c, d T) (T, T) { n := c*c + d*d; return (a*c + b*d) / n, (b*c - a*d) / n }`
	for _, l := range []*Lab{New(nil), onGPU(t)} {
		// The second replaces the first, also among the compiled shaders.
		for _, row := range [][2]string{{`func F[T fp.Float](a, b, c, d T) (T, T) { return Exact(a, b, c, d) }`, "exact"}, {textbook, "naive"}} {
			must(0, l.AddScheme("mine", lowered(row[0])))
			report := must(l.Survey(t.Context(), SurveyRequest{Format: fp.E4M3, Schemes: []string{"Mine", row[1]}, Samples: 2000}, nil))
			if own, twin := scoreNamed(report, "mine"), scoreNamed(report, row[1]); own.Counts != twin.Counts {
				t.Errorf("mine has %+v, and %s %+v", own.Counts, row[1], twin.Counts)
			}
		}
		if own, naive := must(l.Scheme("mine")), must(l.Scheme("naive")); own.Cost != naive.Cost {
			t.Errorf("mine costs %v, not %v", own.Cost, naive.Cost)
		}
		for _, name := range []string{"NumPy", "a,b", ""} {
			if l.AddScheme(name, lowered(textbook)) == nil {
				t.Errorf("a scheme was named %q", name)
			}
		}
	}
}
