package lab

import (
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

// toldBy returns a division's asides, each with the source of the step that follows it.
func toldBy(t *testing.T, l *Lab, f fp.Format, scheme, x, y string) (lines []string) {
	attempt := must(l.Explain(t.Context(), ExplainRequest{Format: f, Dividend: x, Divisor: y, Schemes: []string{scheme}})).Schemes[0]
	for _, step := range append(attempt.Trace, Step{Source: "the end", Before: attempt.After}) {
		for _, aside := range step.Before {
			lines = append(lines, strings.TrimSpace(aside.Source+" "+aside.Text)+" @ "+step.Source)
		}
	}
	return lines
}

func TestAsidesLeadFromTheOperandsToTheSteps(t *testing.T) {
	l := withOwnScheme(t, "mine", `func twice[T fp.Float](a T) T { return a + a }
func Mine[T fp.Float](a, b, c, d T) (re, im T) {
	if fp.IsNaN(a) {
		return a, a
	}
	larger := max(fp.Abs(c), fp.Abs(d))
	if larger > 8 {
		c = -c
	} else {
		c, d = d, c
	}
	sum := twice(b)
	return a / c, -(sum / d)
}`)
	for _, row := range []struct {
		scheme, x, y string
		want         []string
	}{
		{"smith", "64+32i", "24+32i", []string{"|c| < |d| holds: 24 < 32 @ d/c", "a, b, c, d = b, -a, d, -c now a = 32, b = -64, c = 32, d = -24 @ d/c"}},
		{"xla", "1+2i", "4+3i", []string{"|c| < |d| does not hold: 4 ≥ 3 @ d/c"}},
		{"naive", "1+2i", "4+3i", nil},
		{"annex-g", "1+2i", "4+3i", []string{"withDivisorScaled(a, b, c, d, largerExponent(c, d)) has exponent = 2 @ Scale(c, -exponent)"}},
		{"mine", "1+3i", "4+2i", []string{
			"larger = max(|c|, |d|) now larger = 4 @ a + a", "larger > 8 does not hold: 4 ≤ 8 @ a + a", "c, d = d, c now c = 2, d = 4 @ a + a",
			"twice(b) has a = 3 @ a + a", "sum = twice(b) now sum = 6 @ a/c", "here a = 1 @ a/c", "re, im = a/c, -(sum/d) now re = 0.5, im = -1.5 @ the end",
		}},
	} {
		if got := toldBy(t, l, fp.E4M3, row.scheme, row.x, row.y); !slices.Equal(got, row.want) {
			t.Errorf("%s tells\n%s\nand not\n%s", row.scheme, strings.Join(got, "\n"), strings.Join(row.want, "\n"))
		}
	}
}

func TestEverySchemeHasFewAsidesAndNoTemporaries(t *testing.T) {
	l := New(nil)
	for _, scheme := range l.Schemes() {
		for _, f := range []fp.Format{fp.F16, fp.F64} {
			for _, y := range []string{"3+4i", "0", "inf+1i", "nan", "1e308+1e-308i"} {
				if !scheme.Supports(f) {
					continue
				}
				if told := toldBy(t, l, f, scheme.Name, "1+2i", y); len(told) > 24 || strings.Contains(strings.Join(told, ""), "results") {
					t.Errorf("%s in %v, dividing by %s, tells\n%s", scheme.Name, f, y, strings.Join(told, "\n"))
				}
			}
		}
	}
}

func TestOperandsThatWereVisiblyRoundedSaySo(t *testing.T) {
	for _, row := range []struct {
		format        fp.Format
		operand, want string
	}{
		{fp.F16, "0.1", ""},
		{fp.F16, "0.0999755859375-2^-24i", ""},
		{fp.F32, "+00.10f", ""},
		{fp.F16, "1-0.12345i", "'s imaginary part, -0.12345, was rounded to -0.1235 in f16."},
		{fp.F16, "65500", ", 65500, was rounded to 65504 in f16."},
		{fp.E4M3, "300", ", 300, was rounded to 288 in e4m3."},
		{fp.F64, "9007199254740993", ", 9007199254740993, was rounded to 9.007199254740992e+15 in f64."},
		{fp.F64, "0.1f", ", 0.1, was rounded to 0.10000000149011612 in f32."},
	} {
		for role, request := range map[string]ExplainRequest{
			"The dividend":   {Dividend: row.operand, Divisor: "1", Schemes: []string{"smith"}},
			"The variable z": {Subject: Subject{Text: "-z"}, Arguments: map[string]string{"z": row.operand}},
		} {
			request.Format = row.format
			notes := must(New(nil).Explain(t.Context(), request)).Notes
			if got := strings.TrimPrefix(strings.Join(notes, " "), role); got != row.want {
				t.Errorf("%s in %v has the notes %q", row.operand, row.format, notes)
			}
		}
	}
}
