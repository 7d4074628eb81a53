package lab

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/view/scene"
)

func scoreNamed(report *Report, name string) Score {
	return report.Schemes[slices.IndexFunc(report.Schemes, func(s Score) bool { return s.Name == name })]
}

// TestPowersOfTwoGiveTheKnownRates compares with an experiment on 10^5 operands that was judged by exact rationals.
func TestPowersOfTwoGiveTheKnownRates(t *testing.T) {
	known := map[string]float64{
		"naive": 0.488, "cuda": 0.062, "kokkos": 0.061, "numpy": 0.0134, "smith": 0.0132, "eigen": 0.0132, "go": 0.0132,
		"annex-g": 0.0132, "libgcc": 0.0056, "baudin-smith": 0.0002, "lapack": 0,
	}
	samples := uint64(testenv.Count(400_000))
	report := must(New(nil).Survey(t.Context(), SurveyRequest{Format: fp.F64, Samples: samples, Sampling: Sampling{Distribution: "powers"}}, nil))
	for name, rate := range known {
		// Both rates are of samples, so this is the test of two proportions.
		got, n := scoreNamed(report, name).Failed.Share, float64(samples)
		pooled := (rate*1e5 + got*n) / (1e5 + n)
		if math.Abs(got-rate) > 4*math.Sqrt(pooled*(1-pooled)*(1/1e5+1/n)) {
			t.Errorf("%s fails on %.4g, not %.4g", name, got, rate)
		}
	}
	if best, worst := report.Schemes[0], report.Schemes[len(report.Schemes)-1]; best.Name != "exact" || best.Counts.Exact != samples || worst.Failed.Share < 0.4 {
		t.Errorf("the ranking runs from %s to %s", best.Name, worst.Name)
	}
}

// TestNaiveKeepsItsPublishedBound uses Higham's bound for the textbook formula, √2·γ₄, which holds where nothing
// overflows or underflows; by part there is no bound.
func TestNaiveKeepsItsPublishedBound(t *testing.T) {
	for _, distribution := range []string{"moderate", "circle", "cancel"} {
		request := SurveyRequest{Format: fp.F32, Schemes: []string{"naive", "exact"}, Samples: 20_000, Sampling: Sampling{Distribution: distribution}}
		report := must(New(nil).Survey(t.Context(), request, nil))
		naive, exact := scoreNamed(report, "naive"), scoreNamed(report, "exact")
		if worst := naive.Normwise.WorstFinite; worst < 1.5 || worst > 4*math.Sqrt2 || naive.Counts.Wrong == 0 || naive.Normwise.Infinite > 0 {
			t.Errorf("%s: naive has %+v and %+v", distribution, naive.Normwise, naive.Counts)
		}
		// Correct rounding errs by up to one roundoff, and by up to √½ of one on the unit circle.
		if worst := exact.Normwise.WorstFinite; worst < 0.65 || worst > 1 || exact.Counts.Exact != report.Samples {
			t.Errorf("%s: exact has %+v and %+v", distribution, exact.Normwise, exact.Counts)
		}
	}
}

func TestWorstCasesReplayFromTheirIndex(t *testing.T) {
	l, sampling := New(nil), Sampling{Seed: math.MaxUint64}
	score := must(l.Survey(t.Context(), SurveyRequest{Format: fp.F16, Schemes: []string{"naive"}, Samples: 5000, Sampling: sampling}, nil)).Schemes[0]
	var kinds []string
	for _, worst := range score.Worst {
		kinds = append(kinds, worst.Worst)
		dividend, divisor, err := sampling.Sample(fp.F16, worst.Index)
		again := must(l.Explain(t.Context(), ExplainRequest{Format: fp.F16, Dividend: dividend.Text, Divisor: divisor.Hex, Schemes: []string{"naive"}})).Schemes[0]
		if err != nil || again.Verdict != worst.Verdict || again.Result != worst.Result || worst.Worst != "normwise" && worst.Worst != string(worst.Class) {
			t.Errorf("%+v replays as %+v, %v", worst, again, err)
		}
	}
	if got := strings.Join(kinds, " "); got != "nan overflow underflow wrong close normwise" {
		t.Errorf("the worst cases are %s", got)
	}
	var binned uint64
	for i, bin := range score.Histogram {
		if binned += bin.Count; i > 0 && bin.From != score.Histogram[i-1].To+1 {
			t.Errorf("the bin %+v does not follow %+v", bin, score.Histogram[i-1])
		}
	}
	if binned != 5000-score.Counts.NaN || score.Histogram[0].Count != score.Counts.Exact {
		t.Errorf("the histogram %v does not fit the counts %+v", score.Histogram, score.Counts)
	}
}

func TestAnnexGTellsRecoveryFromNone(t *testing.T) {
	report := must(New(nil).Survey(t.Context(), SurveyRequest{Format: fp.F32, Schemes: []string{"naive", "exact"}, Samples: 1}, nil))
	// Of the 121 complex values, 4 are zeros, 60 are finite besides, and 40 are infinities.
	for i, total := range []uint64{(60 + 40) * 4, 40 * 60, (4 + 60) * 40} {
		if exact, naive := scoreNamed(report, "exact").AnnexG[i], scoreNamed(report, "naive").AnnexG[i]; exact.Total != total || exact.Passed != total || naive.Passed == total {
			t.Errorf("exact has %+v and naive %+v, of %d", exact, naive, total)
		}
	}
}

// TestWilsonIntervals has the examples of Newcombe, "Two-sided confidence intervals for the single proportion".
func TestWilsonIntervals(t *testing.T) {
	for _, row := range []struct {
		count, total uint64
		low, high    float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}} {
		if got := wilson(row.count, row.total, confidence95); math.Abs(got.Low-row.low) > 5e-5 || math.Abs(got.High-row.high) > 5e-5 {
			t.Errorf("%+v: got %+v", row, got)
		}
	}
}

func TestJSONSurvivesJavaScript(t *testing.T) {
	l := New(nil)
	survey := must(l.Survey(t.Context(), SurveyRequest{Format: fp.F64, Schemes: []string{"naive"}, Samples: 2000, Sampling: Sampling{Seed: 1<<63 + 1}}, nil))
	var generic any
	var back Report
	// A detour through float64 is what JSON.parse does.
	if err := errors.Join(json.Unmarshal(must(json.Marshal(survey)), &generic), json.Unmarshal(must(json.Marshal(generic)), &back)); err != nil {
		t.Fatal(err)
	}
	sameReports(t, survey, &back)
}

func TestStudiesReportProgressAndStopWhenCancelled(t *testing.T) {
	for _, l := range []*Lab{New(nil), onGPU(t)} {
		schemes := []string{"naive"}
		for name, start := range map[string]func(context.Context, Progress) error{
			"survey": func(ctx context.Context, p Progress) error {
				_, err := l.Survey(ctx, SurveyRequest{Format: fp.E4M3, Schemes: schemes, Samples: 1 << 53}, p)
				return err
			},
			"census": func(ctx context.Context, p Progress) error {
				_, err := l.Census(ctx, CensusRequest{Format: fp.E4M3, Schemes: schemes}, p)
				return err
			},
			"map": func(ctx context.Context, p Progress) error {
				_, err := l.Map(ctx, MapRequest{Scene: scene.Scene{Format: fp.E4M3}, Method: Method{Scheme: "naive"}}, p)
				return err
			},
		} {
			ctx, cancel := context.WithCancel(t.Context())
			late := 0
			err := start(ctx, func(done, total uint64) {
				if ctx.Err() != nil || done >= total {
					late++
				}
				if done > 0 {
					cancel()
				}
			})
			if cancel(); !errors.Is(err, context.Canceled) || late > 0 {
				t.Errorf("%s on %s: %v, after %d more slices", name, l.Device().Name, err, late)
			}
		}
	}
}
