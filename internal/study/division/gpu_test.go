package division

import (
	"context"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/argand/argand"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/subject/userscheme/lower"
	"github.com/argand/argand/internal/testing/gputest"
)

func builtin(names ...string) (methods []subject.Candidate) {
	for _, name := range names {
		methods = append(methods, subject.Builtin("divide."+name))
	}
	return methods
}

// A watched device counts what a study asks of it.
type watched struct {
	gpu.Device
	pipelines    map[gpu.Pipeline]bool // those dispatched
	compilations int
	bytes        int
}

func (w *watched) Compile(ctx context.Context, source, entry string) (gpu.Pipeline, error) {
	w.compilations++
	return w.Device.Compile(ctx, source, entry)
}

func (w *watched) NewBuffer(size int) (gpu.Buffer, error) {
	w.bytes += size
	return w.Device.NewBuffer(size)
}

func (w *watched) Dispatch(p gpu.Pipeline, groups gpu.Grid, params []byte, buffers ...gpu.Buffer) error {
	w.pipelines[p] = true
	return w.Device.Dispatch(p, groups, params, buffers...)
}

// fusing returns an engine that fuses whatever it can, in batches so short that a slice has many.
func fusing(t *testing.T) (*GPU, *watched) {
	device := &watched{Device: gputest.Open(t), pipelines: map[gpu.Pipeline]bool{}}
	g := &GPU{run.On(device)}
	g.Adapter.FusedRows, g.Adapter.BatchRows = 0, 300
	return g, device
}

// longestLoop returns a scheme with about the most trips that a software adapter fuses. Its result shows if one is lost.
func longestLoop(t *testing.T) []subject.Candidate {
	const workPerTrip = 6
	scheme, err := lower.Scheme(argand.Sources, "loop.go", fmt.Appendf(nil, `package mine

import "github.com/argand/argand/core/fp"

func Looping[T fp.Float](a, b, c, d T) (re, im T) {
	n := uint32(fp.Bits(a))
	for range %d {
		n = n*5 + 1
	}
	return fp.FromBits[T](uint64(n)), b
}`, int(mostFusedWork(plan.For(true)))/workPerTrip-5))
	if err != nil {
		t.Fatal(err)
	}
	return []subject.Candidate{{Library: library.Builtin().With(scheme.Module), Kernel: scheme.Function}}
}

func TestFusedPassesTallyAsTheCPUDoes(t *testing.T) {
	flushing := builtin("Smith")
	flushing[0].Arithmetic = kernel.Arithmetic{Flush: true, Contract: true}
	for _, test := range []struct {
		samples Samples
		methods []subject.Candidate
		shaders int
	}{
		{Samples{Format: fp.E4M3, Law: Orbits, First: 1 << 28}, []subject.Candidate{subject.Quotient()}, 2},
		{Samples{Format: fp.E5M2, Law: Quadruples, First: 1<<32 - 20_011}, builtin("Naive"), 2},
		{Samples{Format: fp.F32, High: fp.F32.Max(), Key: 7, First: 1<<32 - 5000}, flushing, 2},
		{Samples{Format: fp.F64, Law: Powers}, builtin("Smith"), 2},
		{Samples{Format: fp.BF16, Law: Powers}, longestLoop(t), 2},
		// Samples and their reference are stored for the two to share.
		{Samples{Format: fp.F16, Law: Circle}, builtin("Naive", "CUDA"), 5},
	} {
		t.Run(fmt.Sprint(test.samples.Format), func(t *testing.T) {
			test.samples.Count = 20_011
			g, device := fusing(t)
			got, err := g.Tally(t.Context(), test.samples, test.methods, nil)
			if err != nil {
				t.Fatal(err)
			}
			want, err := CPU{}.Tally(t.Context(), test.samples, test.methods, nil)
			if err != nil {
				t.Fatal(err)
			}
			want[0].Counters[study.UnusedCounter] = got[0].Counters[study.UnusedCounter]
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
			if len(device.pipelines) != test.shaders {
				t.Errorf("%d shaders ran, want %d", len(device.pipelines), test.shaders)
			}
		})
	}
}

func TestWhatIsNotFused(t *testing.T) {
	hardware := builtin("Smith")[0]
	hardware.Arithmetic.Hardware = true
	g := &GPU{run.On(gputest.Open(t))}
	long := Samples{Format: fp.F64, Count: g.Adapter.FusedRows}
	ofGreatWork := withAll
	if g.Device.Info().Software {
		ofGreatWork = countOnly
	}
	for name, test := range map[string]struct {
		samples Samples
		method  subject.Candidate
		want    fusion
	}{
		"a long tally":           {long, builtin("Smith")[0], withAll},
		"a short one":            {Samples{Format: fp.F64, Count: g.Adapter.FusedRows - 1}, builtin("Smith")[0], countOnly},
		"the adapter's floats":   {Samples{Format: fp.F32, Count: g.Adapter.FusedRows}, hardware, countOnly},
		"a scheme of great work": {long, builtin("LAPACK")[0], ofGreatWork},
	} {
		if got := g.newJob(t.Context()).fusionOf(test.samples, test.method, true); got != test.want {
			t.Errorf("%s: got the fusion %d, want %d", name, got, test.want)
		}
	}
}

func TestTenTimesTheSamplesTakeNoMoreMemoryOrShaders(t *testing.T) {
	g, device := fusing(t)
	samples := Samples{Format: fp.F16, Law: Circle, Count: 2000}
	run := func() (bytes, compilations int) {
		device.bytes, device.compilations = 0, 0
		if _, err := g.Tally(t.Context(), samples, builtin("Naive", "CUDA"), nil); err != nil {
			t.Fatal(err)
		}
		return device.bytes, device.compilations
	}
	run() // the first also checks its new pipelines
	want, _ := run()
	samples.Count *= 10
	if got, compilations := run(); got != want || compilations != 0 {
		t.Errorf("it took %d bytes for %d, and compiled %d shaders", got, want, compilations)
	}
}
