package lab_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/lab"
)

var onlyF64 = []fp.Format{fp.F64}

func audited(t *testing.T, request lab.AuditRequest, text string) []*lab.AuditReport {
	t.Helper()
	// MultiReader cannot seek, so one pass must do.
	reports, err := lab.New(nil).Audit(t.Context(), request, io.MultiReader(strings.NewReader(text)), nil)
	if err != nil {
		t.Fatal(err)
	}
	return reports
}

func auditScoreOf(t *testing.T, report *lab.AuditReport, name string) lab.AuditScore {
	t.Helper()
	at := slices.IndexFunc(report.Schemes, func(s lab.AuditScore) bool { return s.Name == name })
	if at < 0 {
		t.Fatalf("%v has no score for %s", report.Format, name)
	}
	return report.Schemes[at]
}

func gaussianOperands(n int) [][4]float64 {
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([][4]float64, n)
	for i := range rows {
		rows[i] = [4]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
	}
	return rows
}

func fileWithResults(rows [][4]float64, code func(a, b, c, d float64) (re, im float64)) string {
	var text strings.Builder
	text.WriteString("a,b,c,d,re,im\n")
	for _, z := range rows {
		re, im := code(z[0], z[1], z[2], z[3])
		fmt.Fprintf(&text, "%v,%v,%v,%v,%v,%v\n", z[0], z[1], z[2], z[3], re, im)
	}
	return text.String()
}

func textbookQuotient(a, b, c, d float64) (re, im float64) {
	norm := float64(c*c) + float64(d*d)
	return (float64(a*c) + float64(b*d)) / norm, (float64(b*c) - float64(a*d)) / norm
}

func fusedTextbookQuotient(a, b, c, d float64) (re, im float64) {
	norm := math.FMA(c, c, float64(d*d))
	return math.FMA(a, c, float64(b*d)) / norm, math.FMA(b, c, -float64(a*d)) / norm
}

// rationalErrors measures a result against the exact rational quotient: in roundoffs, and in steps of the worse part.
func rationalErrors(z [4]float64, re, im float64) (roundoffs, steps float64) {
	rat := func(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }
	dot := func(p, q, r, s float64) *big.Rat {
		return new(big.Rat).Add(new(big.Rat).Mul(rat(p), rat(q)), new(big.Rat).Mul(rat(r), rat(s)))
	}
	a, b, c, d := z[0], z[1], z[2], z[3]
	var exact, off [2]float64
	for i, numerator := range []*big.Rat{dot(a, c, b, d), dot(b, c, -a, d)} {
		got, part := []float64{re, im}[i], numerator.Quo(numerator, dot(c, c, d, d))
		exact[i], _ = part.Float64()
		off[i], _ = part.Sub(part, rat(got)).Float64()
		steps = max(steps, math.Abs(float64(int64(math.Float64bits(got)-math.Float64bits(exact[i])))))
	}
	return math.Hypot(off[0], off[1]) / math.Hypot(exact[0], exact[1]) * 0x1p53, steps
}

func TestAuditMissesAreThoseOfExactRationals(t *testing.T) {
	rows := gaussianOperands(2500)
	text := fileWithResults(rows, textbookQuotient)
	measured := map[lab.Measure][]float64{}
	for _, z := range rows {
		re, im := textbookQuotient(z[0], z[1], z[2], z[3])
		roundoffs, steps := rationalErrors(z, re, im)
		measured[lab.Normwise], measured[lab.ByPart] = append(measured[lab.Normwise], roundoffs), append(measured[lab.ByPart], steps)
	}
	for _, tolerance := range []lab.Tolerance{{By: lab.Normwise, Limit: 2}, {By: lab.ByPart, Limit: 4}, {By: lab.ByPart, Limit: 0}} {
		sizes := measured[tolerance.By]
		var want []uint64
		for i, size := range sizes {
			if size > tolerance.Limit {
				want = append(want, uint64(i+2))
			}
		}
		worst := uint64(slices.Index(sizes, slices.Max(sizes)) + 2)
		report := audited(t, lab.AuditRequest{Formats: onlyF64, Schemes: []string{"naive", "exact"}, Tolerance: tolerance, Listed: len(rows)}, text)[0]
		for _, score := range []lab.AuditScore{report.Results.AuditScore, auditScoreOf(t, report, "naive")} {
			if !slices.Equal(score.Rows, want) || score.Misses != uint64(len(want)) || score.WorstMiss.Index != worst {
				t.Errorf("%+v: %s misses %d rows, want %d, of which row %d is the worst", tolerance, score.Name, score.Misses, len(want), worst)
			}
		}
		if report.Recommended != "exact" || report.Schemes[0].Name != "exact" {
			t.Errorf("%+v: %s is recommended, and %s first", tolerance, report.Recommended, report.Schemes[0].Name)
		}
	}
}

func TestAuditRecommendsTheCheapestInEachFormat(t *testing.T) {
	// The square of 1e30 overflows in f32 only. The last row has a value that f32 cannot hold.
	reports := audited(t, lab.AuditRequest{Schemes: []string{"exact", "smith", "naive", "widen"}}, "1 2 3 4\n\n1e30 1e30 1e30 2e30\n1 1e-60 1 0\n")
	if len(reports) != 2 || reports[0].Format != fp.F32 || reports[1].Format != fp.F64 || reports[0].Results != nil {
		t.Fatalf("got %+v", reports)
	}
	single, double := reports[0], reports[1]
	naive := auditScoreOf(t, single, "naive")
	if single.Recommended != "smith" || double.Recommended != "naive" || single.Schemes[3].Name != "naive" || len(double.Schemes) != 3 {
		t.Errorf("recommended %s and %s, from %+v", single.Recommended, double.Recommended, reports)
	}
	if !slices.Equal(naive.Rows, []uint64{3}) || naive.Counts.NaN != 1 || naive.Worst[0].Index != 3 || naive.Worst[0].Divisor.Text != "1e+30+2e+30i" {
		t.Errorf("naive in f32: %+v", naive)
	}
	if single.Samples != 3 || single.Vanished != 1 || double.Vanished != 0 || len(single.Notes) != 1 {
		t.Errorf("%d rows, %d and %d vanished, notes %q", single.Samples, single.Vanished, double.Vanished, single.Notes)
	}
}

func TestAuditHoldsSpecialOperandsToAnnexG(t *testing.T) {
	report := audited(t, lab.AuditRequest{Formats: onlyF64, Schemes: []string{"naive", "annex-g"}}, "x,y,result\n1+i,0,inf\n1+i,inf,nan\n")[0]
	if own := report.Results; !slices.Equal(own.Rows, []uint64{3}) || own.Counts.Special != 2 || report.Recommended != "annex-g" {
		t.Errorf("got %+v, and %q is recommended", own, report.Recommended)
	}
}

func TestAuditNamesTheMethodBehindResults(t *testing.T) {
	plain, fused := lab.Method{Scheme: "naive", Arithmetic: lab.IEEE}, lab.Method{Scheme: "naive", Arithmetic: lab.FMA}
	flushing := lab.Method{Scheme: "naive", Arithmetic: lab.FTZ}
	// Only the last row, which is in a later batch than the first, tells flushing apart.
	rows := append(gaussianOperands(17_000), [4]float64{0x1p-1040, 0, 1, 0})
	request := lab.AuditRequest{Formats: onlyF64, Schemes: []string{"exact"}}
	for _, c := range []struct {
		file      string
		want, not []lab.Method
	}{
		{fileWithResults(rows[:200], textbookQuotient), []lab.Method{plain, flushing}, []lab.Method{fused}},
		{fileWithResults(rows, textbookQuotient), []lab.Method{plain}, []lab.Method{fused, flushing}},
		{fileWithResults(rows[:200], fusedTextbookQuotient), []lab.Method{fused}, []lab.Method{plain, {Scheme: "smith", Arithmetic: lab.FMA}}},
	} {
		own := audited(t, request, c.file)[0].Results
		for _, m := range append(c.want, c.not...) {
			if slices.Contains(own.SameBits, m) != slices.Contains(c.want, m) || own.Closest != nil {
				t.Errorf("got %v, want %v and not %v", own.SameBits, c.want, c.not)
			}
		}
	}

	own := audited(t, request, fileWithResults(rows[:200], fusedTextbookQuotient)+"1,0,1,0,2,0\n")[0].Results
	if want := (lab.Resemblance{Method: fused, Agreed: 200, Of: 201}); len(own.SameBits) > 0 || *own.Closest != want {
		t.Errorf("with one row spoilt: got %v and %+v", own.SameBits, own.Closest)
	}
}

func TestAuditReportsProgressAndCanBeCancelled(t *testing.T) {
	text := strings.Repeat("1,2,3,4\n", 60_000)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := lab.New(nil).Audit(ctx, lab.AuditRequest{}, strings.NewReader(text), func(done, total uint64) {
		if calls++; done == 0 || done >= total || total != uint64(len(text)) {
			t.Errorf("progress is %d of %d", done, total)
		}
		cancel()
	})
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d reports", err, calls)
	}
}

func TestAuditRefusesBadRequests(t *testing.T) {
	for want, request := range map[string]lab.AuditRequest{
		"choose normwise or part":      {Tolerance: lab.Tolerance{By: "ulps"}},
		"the tolerance is -1":          {Tolerance: lab.Tolerance{Limit: -1}},
		"the tolerance is NaN":         {Tolerance: lab.Tolerance{Limit: math.NaN()}},
		"cannot list -1":               {Listed: -1},
		"smyth":                        {Schemes: []string{"smyth"}},
		"does not run in f64":          {Schemes: []string{"widen"}, Formats: onlyF64},
		"running on the CPU":           {Arithmetic: lab.Hardware},
		"run7.csv: there is no column": {File: "run7.csv", Columns: []string{"v"}},
	} {
		if _, err := lab.New(nil).Audit(t.Context(), request, strings.NewReader("1,2,3,4"), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", request, err, want)
		}
	}
}

func TestAuditRecommendsNothingOnRowsThatTheFormatLost(t *testing.T) {
	for text, lost := range map[string]uint64{
		"1e50 1e50 1e50 2e50\n1 2 3 4\n1 1 1e39 0\n": 2,
		"1e-60 0 1e-60 1e-70\n":                      1,
		"1 1e-60 1 0\n":                              0, // only rounded
		"inf 0 1 0\n":                                0, // as the file says
		"1e30 0 1e-30 0 1e60 0\n":                    0, // the result is no operand
	} {
		reports := audited(t, lab.AuditRequest{}, text)
		if single, double := reports[0], reports[1]; single.LostRows != lost || (single.Recommended == "") != (lost > 0) || double.LostRows != 0 || double.Recommended == "" {
			t.Errorf("%q: f32 lost %d rows and recommends %q, and f64 %d and %q", text, single.LostRows, single.Recommended, double.LostRows, double.Recommended)
		}
	}
}

func TestAuditRunsALibraryAsItComputes(t *testing.T) {
	// JAX flushes the subnormal dividend, and CPython has no f32.
	reports := audited(t, lab.AuditRequest{Schemes: []string{"jax", "xla", "python"}}, "1e-40 0 1 0\n")
	jax := auditScoreOf(t, reports[0], "jax")
	if jax.Misses != 1 || jax.Arithmetic != lab.FTZFMA || auditScoreOf(t, reports[0], "xla").Misses != 0 || reports[0].Arithmetic != lab.Mixed ||
		len(reports[0].Schemes) != 2 || len(reports[1].Schemes) != 3 {
		t.Errorf("got %+v", reports[0])
	}
}
