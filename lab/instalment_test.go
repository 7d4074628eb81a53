package lab

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

func TestInstalmentsAddUpToAnUnbrokenRun(t *testing.T) {
	l := New(nil)
	survey := func(request SurveyRequest) func(Instalment) (*Report, error) {
		return func(part Instalment) (*Report, error) {
			request.Instalment = part
			return l.Survey(t.Context(), request, nil)
		}
	}
	census := func(arithmetic Arithmetic) func(Instalment) (*Report, error) {
		return func(part Instalment) (*Report, error) {
			request := CensusRequest{Format: fp.E4M3, Schemes: []string{"smith", "naive"}, Arithmetic: arithmetic, Shard: Shard{30_000, 1 << 17}, Instalment: part}
			return l.Census(t.Context(), request, nil)
		}
	}
	foreign := must(survey(SurveyRequest{Format: fp.F16, Schemes: []string{"smith", "naive"}, Samples: 5000, Sampling: Sampling{Seed: 9}})(Instalment{Until: 8})).Partial
	for name, run := range map[string]func(Instalment) (*Report, error){
		"division": survey(SurveyRequest{Format: fp.F16, Schemes: []string{"smith", "naive"}, Samples: 5000}),
		"formula":  survey(SurveyRequest{Subject: Subject{Text: "sqrt(x+1) - sqrt(x)", Real: []string{"x"}}, Format: fp.F32, Samples: 1000}),
		"folded":   census(IEEE),
		"unfolded": census(FTZ),
	} {
		whole := must(run(Instalment{}))
		part := Instalment{Until: 3}
		report := must(run(part))
		for report.Partial != nil {
			if report.Partial.Of != whole.Samples || report.Samples < part.Until || report.Samples >= part.Until+8 {
				t.Fatalf("%s until %d has %d of %d samples", name, part.Until, report.Samples, report.Partial.Of)
			}
			if _, err := Merge([]*Report{report}); err == nil {
				t.Errorf("%s: a partial report was merged", name)
			}
			part = Instalment{5*report.Samples + 1, report.Partial.Checkpoint}
			report = must(run(part))
		}
		if part.Resume == "" || !reflect.DeepEqual(report, whole) {
			t.Errorf("%s in instalments is\n%+v, and unbroken\n%+v", name, report, whole)
		}
		for _, bad := range []Instalment{{Resume: foreign.Checkpoint}, {Resume: "{"}, {1, part.Resume}} {
			if _, err := run(bad); err == nil {
				t.Errorf("%s took the instalment %.60v", name, bad)
			}
		}
	}
}

func TestPagesOfMissesHoldEveryFailingRow(t *testing.T) {
	// The squares overflow in every 5000th row, and the file's own result is wrong in the row after it.
	text, want := []string{"a,b,c,d,re,im"}, map[string][]uint64{}
	for row := uint64(2); row < 2*auditBatch+5000; row++ {
		switch row % 5000 {
		case 0:
			text, want["naive"] = append(text, "2e30,0,1e30,0,2,0"), append(want["naive"], row)
		case 1:
			text, want[""] = append(text, fmt.Sprintf("4,2,2,0,%d,1", row)), append(want[""], row)
		default:
			text = append(text, "4,2,2,0,2,1")
		}
	}
	for candidate, rows := range want {
		request := MissesRequest{AuditRequest: AuditRequest{Formats: []fp.Format{fp.F32}, Listed: 3}, Candidate: candidate}
		var got []uint64
		for more := true; more; {
			page := must(New(nil).Misses(t.Context(), request, strings.NewReader(strings.Join(text, "\n")), nil))
			for _, miss := range page {
				got, request.From = append(got, miss.Index), miss.Index+1
				if candidate == "" && miss.Result.Text != fmt.Sprintf("%d+1i", miss.Index) {
					t.Errorf("row %d has the result %s", miss.Index, miss.Result.Text)
				}
			}
			more = len(page) == request.Listed
		}
		if !reflect.DeepEqual(got, rows) {
			t.Errorf("%q misses %v, want %v", candidate, got, rows)
		}
	}
}
