package lab

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

func briefBench(f fp.Format, names ...string) BenchRequest {
	return BenchRequest{Format: f, Names: names, Distributions: []string{"bits"}, Rounds: 1, Mebibytes: 1}
}

func entrantsOf(report *BenchReport) (entrants []string) {
	for _, row := range report.Rows {
		if entrant := strings.TrimSpace(row.Name + " " + row.Variant); !slices.Contains(entrants, entrant) && !strings.HasSuffix(entrant, "cores") {
			entrants = append(entrants, entrant)
		}
	}
	return entrants
}

// checkBenchRows holds each accuracy to a survey of the same operands, and each ratio to the rates of its one round.
func checkBenchRows(t *testing.T, l *Lab, report *BenchReport) {
	t.Helper()
	var baseline BenchRow
	for _, row := range report.Rows {
		if row.Name == row.Baseline {
			baseline = row
		}
		if row.Baseline != baseline.Name || row.Place != baseline.Place || !(row.Rate.Median > 0) || row.Ratio.Median != row.Rate.Median/baseline.Rate.Median {
			t.Errorf("%+v does not follow from %+v", row, baseline)
		}
		if row.Distribution == "" || row.Name == row.Baseline {
			continue
		}
		survey := SurveyRequest{Format: report.Format, Schemes: []string{row.Name}, Samples: 1 << 14}
		if row.Variant == string(Hardware) {
			survey.Arithmetic = Hardware
		}
		score := must(l.Survey(t.Context(), survey, nil)).Schemes[0]
		if got := *row.Accuracy; got.Exact != score.Rates[Exact].Share || got.Failed != score.Failed.Share {
			t.Errorf("%s %s has the accuracy %+v, and a survey counts %+v", row.Name, row.Variant, got, score.Counts)
		}
	}
}

func TestBenchOnTheCPU(t *testing.T) {
	l := New(nil)
	names, want := []string{"cdiv", "CUDA", "cdiv_cuda", "Thrust"}, []string{"Go's /", "exact scalar", "exact slice", "cuda", "thrust"}
	if runtime.GOOS != "js" {
		names, want = append(names, "csqrt", "d/(e*d + t)"), append(want, "cmplx.Sqrt", "csqrt", "csqrt slice", "copy", "d/(e*d + t) slice")
	}
	for _, f := range []fp.Format{fp.F32, fp.F64} {
		var reached, whole uint64
		report := must(l.Bench(t.Context(), briefBench(f, names...), func(done, total uint64) {
			if done < reached {
				t.Errorf("progress went back from %d to %d", reached, done)
			}
			reached, whole = done, total
		}))
		if got := entrantsOf(report); !slices.Equal(got, want) || reached != whole {
			t.Errorf("timed %q, want %q; progress ended at %d of %d", got, want, reached, whole)
		}
		checkBenchRows(t, l, report)
	}
}

func TestBenchOnTheAdapter(t *testing.T) {
	l := onGPU(t)
	if err := l.AddScheme("own", lowered("func Own[T fp.Float](a, b, c, d T) (re, im T) { return a / c, b / c }")); err != nil {
		t.Fatal(err)
	}
	for f, test := range map[fp.Format]struct{ names, want []string }{
		fp.F32: {
			[]string{"exact", "own", "fast.exp"},
			[]string{"copy", "exact integer", "exact tuned", "exact Array.Set", "own hardware", "own ieee", "fast.exp hardware"},
		},
		fp.E5M2: {[]string{"own", "frexp"}, []string{"copy", "own ieee", "frexp soft"}},
	} {
		report := must(l.Bench(t.Context(), briefBench(f, test.names...), nil))
		if got := entrantsOf(report); !slices.Equal(got, test.want) {
			t.Errorf("timed %q, want %q", got, test.want)
		}
		checkBenchRows(t, l, report)
	}
}

func TestSparseOperandsHaveZeroPartsButNoZeroDivisor(t *testing.T) {
	z, zeros := must(drawBenchSample(fp.F32, sparse)).columns, 0
	for i := range z[0] {
		for _, column := range z {
			if column[i] == 0 {
				zeros++
			}
		}
		if z[2][i]|z[3][i] == 0 {
			t.Fatalf("divisor %d is zero", i)
		}
	}
	if share := float64(zeros) / float64(4*len(z[0])); share < 0.12 || share > 0.13 {
		t.Errorf("a share of %g of the parts is zero, want an eighth", share)
	}
}

func TestBenchStopsWhenCancelled(t *testing.T) {
	for _, l := range []*Lab{New(nil), onGPU(t)} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		_, err := l.Bench(ctx, briefBench(fp.F32), func(_, _ uint64) { calls++; cancel() })
		if !errors.Is(err, context.Canceled) || calls != 1 {
			t.Errorf("on %s: %v, after %d reports", l.Device().Name, err, calls)
		}
	}
}

func TestBenchSaysWhatItCannotTime(t *testing.T) {
	l := withOwnScheme(t, "own", "func Own[T fp.Float](a, b, c, d T) (re, im T) { return a / c, b / c }")
	for want, request := range map[string]BenchRequest{
		"no format":                    {},
		"has no f16":                   {Format: fp.F16},
		`no function "sine"`:           briefBench(fp.F32, "sine"),
		"the fast tier has no erf":     briefBench(fp.F32, "fast.erf"),
		"does not run in f64":          briefBench(fp.F64, "fast.sin"),
		"widen does not run":           briefBench(fp.F64, "widen"),
		"own is not compiled":          briefBench(fp.F32, "own"),
		"timed only on":                briefBench(fp.F32, "add"),
		"for ftz use a WebGPU adapter": {Format: fp.F32, Arithmetics: []Arithmetic{FTZ}},
		`no distribution "range"`:      {Format: fp.F32, Distributions: []string{"range"}},
		"cannot have -1 rounds":        {Format: fp.F32, Rounds: -1},
		"cannot take 1000000000 MiB":   {Format: fp.F32, Mebibytes: 1e9},
	} {
		if _, err := l.Bench(t.Context(), request, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", request, err, want)
		}
	}
}
