package division

import (
	"math"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/study/timing"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/gputest"
)

// BenchmarkFusion alternates a tally in fused passes with the same in separate ones, both compiled beforehand. Run it
// with -benchtime 1x. On lavapipe, with the machine of docs/performance.md, it gives:
//
//	study                         fused, millions of samples a second   over separate passes
//	census, smith in e4m3         7.6                                   1.99× ±4%
//	survey, smith in f32          7.7                                   1.96× ±2%
//	survey, smith in f64          4.3                                   1.94× ±3%
//	survey, four schemes in f32   1.5                                   1.24× ±3%
func BenchmarkFusion(b *testing.B) {
	device := gputest.Open(b)
	b.Log(device.Info())
	fused, separate := &GPU{run.On(device)}, &GPU{run.On(device)}
	fused.Adapter.FusedRows, separate.Adapter.FusedRows = 0, math.MaxUint64
	count := 8 * fused.Adapter.BatchRows
	for _, study := range []struct {
		name    string
		samples Samples
		methods []subject.Candidate
	}{
		{"census", Samples{Format: fp.E4M3, Law: Orbits, First: 1 << 27}, builtin("Smith")},
		{"f32", Samples{Format: fp.F32, High: fp.F32.Max()}, builtin("Smith")},
		{"f64", Samples{Format: fp.F64, High: fp.F64.Max()}, builtin("Smith")},
		{"f32-four", Samples{Format: fp.F32, High: fp.F32.Max()}, builtin("Naive", "Smith", "CUDA", "LAPACK")},
	} {
		b.Run(study.name, func(b *testing.B) {
			study.samples.Count = count
			contender := func(name string, g *GPU) timing.Contender {
				return timing.Contender{Name: name, Items: int(count), Run: func() error {
					_, err := g.Tally(b.Context(), study.samples, study.methods, nil)
					return err
				}}
			}
			for b.Loop() {
				results, err := timing.Compare(b.Context(), timing.Plan{Rounds: 9}, contender("fused", fused), contender("separate", separate))
				if err != nil {
					b.Fatal(err)
				}
				ratio := results[0].Over(results[1])
				b.ReportMetric(results[0].Rate().Median/1e6, "Msamples/s")
				b.ReportMetric(ratio.Median, "×separate")
				b.ReportMetric(100*ratio.Spread(), "±%")
			}
		})
	}
}
