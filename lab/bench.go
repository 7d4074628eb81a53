package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/files/setting"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/bench"
	"github.com/argand/argand/internal/study/timing"
)

const (
	sparse         = "sparse"
	mostRounds     = 1000
	mostMebibytes  = 1 << 13
	stepsOfEntrant = 100 // of progress
)

// Bench times schemes and functions, each beside a baseline. They take turns, so that a change in the machine's load falls
// on all alike. On the CPU they are compiled Go, in f32 or f64, beside Go's own division, math and math/cmplx. On a GPU
// they are the shaders of gpu.Array on data that stays there, beside a copy of the same bytes.
func (l *Lab) Bench(ctx context.Context, request BenchRequest, progress Progress) (*BenchReport, error) {
	return onDevice(ctx, l, !slices.Contains(request.Arithmetics, Hardware), func(l *Lab) (*BenchReport, error) { return l.timeField(ctx, request, progress) })
}

func (l *Lab) timeField(ctx context.Context, request BenchRequest, progress Progress) (*BenchReport, error) {
	f, track := request.Format, bench.Track(new(bench.CPU))
	if l.device != nil {
		track = bench.GPU{Guard: l.device}
	}
	if err := l.checkBench(request); err != nil {
		return nil, err
	}
	field, err := l.benchField(request, track)
	if err != nil {
		return nil, err
	}
	samples, err := benchSamples(f, request.Distributions)
	if err != nil {
		return nil, err
	}
	if len(field.schemes) == 0 {
		samples = nil
	}

	report := &BenchReport{Version: Version, Study: "bench", Format: f, Device: l.place().Name, Rounds: cmp.Or(request.Rounds, 9)}
	before, total := 0, len(samples)*(1+len(field.schemes))+2*len(field.functions)
	nextHeat := func(entrants int) bench.Heat {
		plan, start := timing.Plan{Rounds: report.Rounds}, before
		if before += entrants; progress != nil {
			plan.Progress = func(done, turns int) {
				progress(uint64(stepsOfEntrant*start+stepsOfEntrant*entrants*done/turns), uint64(stepsOfEntrant*total))
			}
		}
		return bench.Heat{Format: f, Bytes: request.Mebibytes << 20, Plan: plan}
	}
	for _, sample := range samples {
		results, err := track.Divisions(ctx, nextHeat(1+len(field.schemes)), field.schemes, sample.columns)
		if err != nil {
			return nil, err
		}
		for _, result := range results {
			row := benchRow(result)
			row.Distribution, row.Accuracy = sample.name, sample.judge(f, result.Quotients)
			report.Rows = append(report.Rows, row)
		}
	}
	for _, function := range field.functions {
		results, err := track.Function(ctx, nextHeat(2), function)
		if err != nil {
			return nil, err
		}
		for _, result := range results {
			report.Rows = append(report.Rows, benchRow(result))
		}
	}
	return report, nil
}

func (l *Lab) checkBench(request BenchRequest) error {
	f := request.Format
	switch err := numeral.CheckFormat(f); {
	case err != nil:
		return err
	case l.device == nil && f != fp.F32 && f != fp.F64:
		return fmt.Errorf("the CPU's benchmark times compiled Go, which has no %v; choose f32 or f64, or "+setting.Adapter, f)
	case request.Rounds < 0 || request.Rounds > mostRounds:
		return fmt.Errorf("a benchmark cannot have %d rounds; choose from 1 to %d", request.Rounds, mostRounds)
	case request.Mebibytes < 0 || request.Mebibytes > mostMebibytes:
		return fmt.Errorf("a benchmark cannot take %d MiB; choose from 1 to %d", request.Mebibytes, mostMebibytes)
	}
	return nil
}

func benchRow(r bench.Result) BenchRow {
	return BenchRow{
		Name: r.Name, Variant: r.Variant, Place: r.Place, Elements: r.Elements,
		Rate: Quartiles(r.Rate), Baseline: r.Baseline, Ratio: Quartiles(r.Ratio),
	}
}

// A benchSample is the operands of one distribution, with the exact quotients of those that are judged.
type benchSample struct {
	name    string
	columns [4][]uint64
	exact   [][2]uint64
}

func benchSamples(f fp.Format, distributions []string) ([]benchSample, error) {
	if len(distributions) == 0 {
		distributions = []string{sparse, "bits"}
	}
	var drawn []benchSample
	for _, name := range distributions {
		name = strings.ToLower(strings.TrimSpace(name))
		if slices.ContainsFunc(drawn, func(other benchSample) bool { return other.name == name }) {
			continue
		}
		sample, err := drawBenchSample(f, name)
		if err != nil || name == "" {
			return nil, fmt.Errorf("a benchmark has no distribution %.40q; choose sparse, bits, powers, moderate, gaussian, circle or cancel", name)
		}
		drawn = append(drawn, sample)
	}
	return drawn, nil
}

func drawBenchSample(f fp.Format, name string) (benchSample, error) {
	sample, sampling := benchSample{name: name}, Sampling{Distribution: name}
	if name == sparse {
		sampling.Distribution = "moderate"
	}
	samples, err := sampling.samples(f)
	if err != nil {
		return sample, err
	}
	for index := range uint64(bench.SampleSize) {
		z := samples.At(index)
		// Half of the rows lose one part, so no divisor is zero.
		if part := study.Scramble(index) % 8; name == sparse && part < 4 {
			z[part] = 0
		}
		for i, x := range z {
			sample.columns[i] = append(sample.columns[i], x)
		}
		if index < bench.JudgedSize {
			sample.exact = append(sample.exact, exactQuotient(f, z))
		}
	}
	return sample, nil
}

// judge returns nil if there are no quotients, as for a copy. It leaves out special operands, as a survey's rates do.
func (s benchSample) judge(f fp.Format, quotients [][]uint64) *Accuracy {
	if quotients == nil {
		return nil
	}
	var counts [study.Classes]int
	for i := range quotients[0] {
		z := [4]uint64{s.columns[0][i], s.columns[1][i], s.columns[2][i], s.columns[3][i]}
		counts[study.Class(soft.Format(f), z, s.exact[i], [2]uint64{quotients[0][i], quotients[1][i]})]++
	}
	judged := len(quotients[0]) - counts[study.Special]
	share := func(count int) float64 { return float64(count) / float64(judged) }
	return &Accuracy{judged, share(counts[study.Exact]), share(judged - counts[study.Exact] - counts[study.Close])}
}
